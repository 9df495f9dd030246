//! The engine: the workspace, triggers, the ledger, the runner, the store, the vault, and the API to all of them.
//!
//! ```text
//! trigger → arrival → ledger + queue → runner → local copy → records → steps
//!                                         └→ journal → history → API → studio, CLI
//! ```
//!
//! Programs use it through a [`Client`].

pub mod api;
mod backup;
mod catalog;
mod desktop;
mod engine;
mod home;
mod library;
mod link;
mod listening;
pub mod model;
mod queue;
mod retention;
mod runner;
mod store;
#[cfg(test)]
mod tests;
mod triggers;
mod vault;

pub use backup::Restored;
pub use desktop::has_tray;
pub use home::Home;
pub use link::Client;
