//! The real `filewright` program against real servers on loopback.

#![allow(clippy::unwrap_used, reason = "a helper that fails has failed its test")]

mod apis;
mod app;
mod archives;
mod crashes;
mod data_folder;
mod durability;
mod engine;
mod faults;
mod finding;
mod flow;
mod history;
mod inbox;
mod kills;
mod mailbox;
mod main_job;
mod messages;
mod pgp;
mod reading;
mod scripts;
mod soak;
mod steps;
mod uploads;
mod watching;
mod webhook;
mod workspace;
