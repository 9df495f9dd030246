//! What every other crate shares: errors, secrets, time, and the value type that records are made of.

mod clock;
pub mod definition;
mod duration;
mod error;
mod json;
mod panics;
mod secret;
mod size;
mod value;
pub mod words;

pub use clock::Clock;
pub use duration::Duration;
pub use error::{Code, Error, Result};
pub use json::{JsonParser, MOST_DEPTH};
pub use panics::{catch_panic, hush_caught_panics};
pub use secret::{RESERVED, Secret, SecretField, Secrets};
pub use size::Size;
pub use value::{Object, Text, Value};
