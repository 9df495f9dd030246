//! Places with files. Each backend implements [`Storage`]; everything that makes a change safe is in [`Files`].

mod backend;
mod content;
mod files;
mod local;
mod location;
mod path;
mod sftp;
#[cfg(test)]
mod tests;

pub use backend::{Abilities, Entry, Kind, Meta, Storage, Version};
pub use content::Content;
pub use files::{Clash, Delivery, Files, IfExists, Intent, Journal, Locations, Original, Source};
pub use local::{Local, LocalLocation};
pub use location::{Location, Stage, Trial};
pub use path::{FileName, Place, RootedPath, shown};
pub use sftp::SftpLocation;
