//! Places with files. Each backend implements [`Storage`]; everything that makes a change safe is in [`Files`].

mod address;
mod backend;
mod cloud;
mod content;
mod files;
mod ftp;
mod local;
mod location;
mod mailbox;
mod path;
mod remote;
mod sftp;
mod smtp;
#[cfg(test)]
mod tests;
pub mod tls;
mod tree;
mod turns;

pub use backend::{Abilities, Entry, Kind, Meta, Storage, Version, Writers, Writing};
pub use content::{Content, Meter};
pub use files::{
    AtHand, Clash, Delivery, Files, Held, IfExists, Intent, Journal, Locations, Original, Pinned, Seekable, Source,
    Streamed,
};
pub use local::{Flushing, Local};
pub use location::{Location, Stage, Surroundings, Trial};
pub use mailbox::Mailbox;
pub use path::{FileName, Place, RootedPath, shown};
pub use smtp::SmtpLocation;
pub use tree::{Depth, Tree};
pub use turns::Turns;
