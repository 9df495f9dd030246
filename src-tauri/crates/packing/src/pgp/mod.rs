//! OpenPGP, as GnuPG and partners' tools speak it.

mod key;
mod messages;
mod validity;

pub use key::{Algorithm, Key, KeyFacts};
pub use messages::{Opening, Sealing};
