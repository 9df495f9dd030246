//! PGP, zip and gzip, at any size. No async and no network.

//!
//! PGP takes `dyn` streams, so that its ciphers are compiled here, for speed, and not in a caller that is built small.

mod bounded;
pub mod gzip;
pub mod pgp;
pub mod zip;

pub use bounded::Ratio;
use filewright_base::{Code, Error};

const BUFFER_BYTES: usize = 256 << 10;

fn unreadable(message: impl Into<String>) -> Error {
    Error::new(Code::Unreadable, message)
}
