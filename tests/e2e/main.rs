//! The real `filewright` program against real servers on loopback.

#![allow(clippy::unwrap_used, reason = "a helper that fails has failed its test")]

mod app;
mod crashes;
mod engine;
mod finding;
mod flow;
mod history;
mod main_job;
mod reading;
mod steps;
mod watching;
mod webhook;
mod workspace;
