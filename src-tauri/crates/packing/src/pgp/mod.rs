//! OpenPGP, as GnuPG and partners' tools speak it.

mod armor;
mod key;
mod opening;
mod sealing;
mod validity;

pub use key::{Algorithm, Key, KeyFacts};
pub use opening::Opening;
pub use sealing::Sealing;
