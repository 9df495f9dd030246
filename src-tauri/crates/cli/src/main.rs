//! `filewright`: every command is a call to the engine's API.

mod arguments;
mod commands;
mod library;
mod output;
mod progress;
mod read;
mod report;
mod serve;

use std::process::ExitCode;

use clap::Parser;
use filewright_base::{Clock, Code, Error, Result};
use filewright_engine::{Client, Home};

use self::arguments::Arguments;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ends. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    Failed = 1,
    Refused = 2,
}

fn main() -> ExitCode {
    filewright_base::hush_caught_panics();
    let arguments = Arguments::parse();
    let exit = run(arguments).unwrap_or_else(|error| {
        output::tell(&format!("error: {error}"));
        if error.code == Code::Refused { Exit::Refused } else { Exit::Failed }
    });
    ExitCode::from(exit as u8)
}

fn run(arguments: Arguments) -> Result<Exit, Error> {
    if let arguments::Command::Read { file, options } = &arguments.command {
        return read::read(file, options.as_deref());
    }
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let client = Client::new(Home::locate()?, Clock::default());
    let exit = runtime.block_on(async {
        let exit = commands::perform(&client, arguments).await;
        client.close().await;
        exit
    });
    // A look at a share that hangs must not keep the program from ending.
    runtime.shutdown_background();
    exit
}
