//! `filewright`: every command is a call to the engine's API.

mod arguments;
mod commands;
mod documents;
mod library;
mod locations;
mod output;
mod progress;
mod read;
mod report;
mod serve;
mod server_log;
mod table;
mod workspace;

use std::process::ExitCode;

use clap::Parser;
use filewright_base::{Clock, Code, Error, Result};
use filewright_engine::api::Finding;
use filewright_engine::{Client, Home};

use self::arguments::{AnyCommand, Arguments, Command};
use self::output::Output;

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
    let (out, command) = match arguments.command {
        AnyCommand::Completions { shell } => return documents::completions(shell).map(|()| Exit::Done),
        AnyCommand::ManPages { folder } => return documents::man_pages(&folder).map(|()| Exit::Done),
        AnyCommand::Read { file, options } => return read::read(&file, options.as_deref()),
        AnyCommand::OnDataFolder(command) => (Output { json: arguments.json }, command),
    };
    let client = match (Home::locate(), &command) {
        (Err(error), Command::Doctor) => return commands::show_findings(out, &[Finding::of_unusable_folder(error)]),
        (home, _) => Client::new(home?, Clock::default()),
    };
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let exit = runtime.block_on(async {
        let exit = commands::perform(&client, out, command).await;
        client.close().await;
        exit
    });
    // A look at a share that hangs must not keep the program from ending.
    runtime.shutdown_background();
    exit
}
