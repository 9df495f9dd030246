//! The real `filewright` program against real servers on loopback.

#![allow(clippy::unwrap_used, reason = "a helper that fails has failed its test")]

mod apis;
mod app;
mod archives;
mod crashes;
mod crontab;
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
mod manual;
mod messages;
mod pgp;
mod reading;
mod recipes;
mod reference;
mod remote;
mod scripts;
mod server;
mod soak;
mod steps;
mod terminal;
mod uploads;
mod watching;
mod webhook;
mod workspace;
