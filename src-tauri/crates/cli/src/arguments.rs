use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// File automations: watch a folder, read each file, and act on it.
///
/// Exit status: 0 done, 1 the work failed, 2 the call or the definition was refused.
#[derive(Parser)]
#[command(
    name = "filewright",
    version,
    after_help = "Data is kept in FILEWRIGHT_HOME, else in the platform's data folder."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Set up an example on a local folder, run it, and print the run
    Example,
    /// Validate a workspace file, and change nothing
    Check {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Add or update a workspace file's locations and automations, all or nothing
    Apply {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Print the workspace, or one automation, as YAML without secrets
    Export { name: Option<String> },
    /// Print the JSON Schema of the workspace file
    Schema,
    /// List the automations
    List,
    /// Stop starting runs; the queue is kept
    Pause { name: String },
    /// Start runs again
    Resume { name: String },
    /// Remove an automation; its history and its files stay
    Remove { name: String },
    /// Run now, and wait for the end
    Run {
        name: String,
        /// The file to run on, as /path or location:/path
        #[arg(long, value_name = "PATH")]
        file: Option<String>,
        /// Replace one of the automation's params
        #[arg(long = "param", value_name = "K=V", value_parser = name_and_value)]
        params: Vec<(String, String)>,
    },
    /// Go on with interrupted runs, look at the source now, and work off the queue
    Poll { name: String },
    /// Run all triggers until stopped
    Serve,
    /// List runs, newest first
    Runs {
        name: Option<String>,
        #[arg(long, default_value_t = 20, value_name = "N")]
        limit: u32,
    },
    /// Show one run
    Show { id: i64 },
    /// Make and print a new signing secret for an automation's webhooks
    Rotate { name: String },
    /// Store secrets
    #[command(subcommand)]
    Secret(SecretCommand),
    /// Test a location, or trust its host key
    #[command(subcommand)]
    Location(LocationCommand),
}

#[derive(Subcommand)]
pub enum SecretCommand {
    /// Store standard input, without its last line end, as {secret: NAME}
    Set { name: String },
}

#[derive(Subcommand)]
pub enum LocationCommand {
    /// Connect and list, naming the stage that fails
    Test { name: String },
    /// Pin the host key that the server shows
    Trust {
        name: String,
        /// Pin it only if it is this one
        #[arg(long, value_name = "SHA256:...")]
        fingerprint: Option<String>,
    },
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}
