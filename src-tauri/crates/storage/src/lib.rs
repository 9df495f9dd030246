//! Places with files. Each backend implements [`Storage`]; everything that makes a change safe is in [`Files`].

mod address;
mod backend;
mod cloud;
mod content;
mod errands;
mod files;
mod ftp;
pub mod gated;
mod inbox;
mod listen;
mod local;
mod location;
mod mail;
mod no_files;
mod path;
mod remote;
mod sftp;

#[cfg(test)]
mod tests;
pub mod tls;
mod tree;
mod turns;

pub use backend::{Abilities, Entry, Kind, Meta, Storage, Version, Writers, Writing};
pub use content::{Content, Meter};
pub use errands::Errands;
pub use files::{
    AtHand, Clash, Delivery, Files, Held, IfExists, Intent, Journal, Locations, Original, Pinned, Seekable, Source,
    Streamed,
};
pub use inbox::{Deed, HOST_KEY, InboxLocation, InboxUser, Reception, host_fingerprint};
pub use listen::Listen;
pub use local::{Flushing, Local};
pub use location::{Location, Stage, Surroundings, Trial};
pub use mail::{Heading, Imap, ImapLocation, Mailbox, SmtpLocation, Token};
pub use no_files::NoFiles;
pub use path::{FileName, Place, RootedPath, shown};
pub use remote::reach;
pub use tree::{Depth, Tree};
pub use turns::Turns;

/// For what is stored or must be found again: the standard hasher may change with the compiler.
fn lasting_hash(text: &str) -> i64 {
    let digest = ring::digest::digest(&ring::digest::SHA256, text.as_bytes());
    i64::from_be_bytes(digest.as_ref().first_chunk().copied().unwrap_or_default())
}
