use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use filewright_engine::api::{FileEvent, Listen};
use jiff::Timestamp;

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
        /// What happened to the file; by default, the trigger's first event
        #[arg(long, value_name = "created|deleted|downloaded|infected", value_parser = event, conflicts_with = "dry_run")]
        event: Option<FileEvent>,
        /// Replace one of the automation's params
        #[arg(long = "param", value_name = "K=V", value_parser = name_and_value)]
        params: Vec<(String, String)>,
        /// Show what each step would do, and change and send nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Run a finished run again, with the automation as it is now, and wait for the end
    Rerun {
        id: i64,
        /// Only the lines that failed, with the same idempotency keys
        #[arg(long)]
        failed: bool,
    },
    /// Stop a run after its current step; a delay ends at once
    Halt { id: i64 },
    /// List the files of a watched folder, each with its state and the reason
    Files {
        name: String,
        /// Process this file again, and wait
        #[arg(long, value_name = "PATH")]
        again: Option<String>,
    },
    /// Go on with interrupted runs, look at the source now, and work off the queue
    Poll { name: String },
    /// Run all triggers until stopped
    Serve {
        /// Take HTTP for upload and api triggers: a port, for this machine only, or an address such as 0.0.0.0:8443
        #[arg(long, value_name = "ADDR")]
        listen: Option<Listen>,
    },
    /// Hand local files to an upload trigger, and wait for their runs
    Send {
        name: String,
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Make and print a new HTTP token for an upload or api trigger
    Token { name: String },
    /// List runs, newest first
    Runs {
        name: Option<String>,
        #[arg(long, default_value_t = 20, value_name = "N")]
        limit: u32,
    },
    /// Show one run
    Show { id: i64 },
    /// Print a run's log
    Log {
        id: i64,
        /// Keep printing until the run ends
        #[arg(long, short)]
        follow: bool,
    },
    /// List edits, runs by hand, reruns and steps, newest first
    Audit {
        #[arg(long, default_value_t = 200, value_name = "N")]
        limit: u32,
    },
    /// Show the settings, or change some: settings keep_history=90d
    Settings {
        #[arg(value_name = "K=V", value_parser = name_and_value)]
        changes: Vec<(String, String)>,
    },
    /// Say a cron expression in words, with its next times
    Cron {
        expression: String,
        /// By default, the machine's
        #[arg(long)]
        zone: Option<String>,
        #[command(flatten)]
        window: Window,
    },
    /// Say an automation's schedule in words, with its next times
    Next {
        name: String,
        #[command(flatten)]
        window: Window,
    },
    /// Check and render a template; it touches no file
    Eval {
        #[arg(allow_hyphen_values = true)]
        template: String,
        /// The path that file.* describes
        #[arg(long, value_name = "PATH")]
        file: Option<String>,
        #[arg(long, value_name = "N")]
        size: Option<u64>,
        /// The run's start, such as 2027-03-14T07:00:00Z
        #[arg(long, value_name = "T")]
        at: Option<Timestamp>,
        #[arg(long, value_name = "JSON", allow_hyphen_values = true)]
        data: Option<String>,
    },
    /// Check a file, and print each of its records as one line of JSON
    Read {
        file: PathBuf,
        /// Those of a trigger's `read`, such as '{sheet: Orders, columns: {qty: number}}'
        #[arg(long, value_name = "YAML")]
        options: Option<String>,
    },
    /// Make and print a new signing secret for an automation's webhooks
    Rotate { name: String },
    /// Write the data folder to one file, also while the studio or serve is running
    Backup {
        /// The new file, or a folder for it
        to: PathBuf,
        /// Leave the master key out; the backup's secrets then open only beside that key
        #[arg(long)]
        without_key: bool,
    },
    /// Put a backup in the place of the data folder, and keep what was there beside it
    Restore { file: PathBuf },
    /// Store secrets
    #[command(subcommand)]
    Secret(SecretCommand),
    /// Import, make and list PGP keys
    #[command(subcommand)]
    Key(KeyCommand),
    /// List or remove saved scripts; `apply` saves them
    #[command(subcommand)]
    Script(ScriptCommand),
    /// Test a location, or trust its host key
    #[command(subcommand)]
    Location(LocationCommand),
}

#[derive(Args)]
pub struct Window {
    /// An instant such as 2027-03-14T07:00:00Z; by default, now
    #[arg(long, value_name = "T")]
    pub after: Option<Timestamp>,
    #[arg(long, default_value_t = 5, value_name = "N")]
    pub count: u32,
}

#[derive(Subcommand)]
pub enum SecretCommand {
    /// Store standard input, without its last line end, as {secret: NAME}
    Set { name: String },
}

#[derive(Subcommand)]
pub enum KeyCommand {
    /// Import a public or private key, armored or binary
    Import {
        name: String,
        /// The file, or - for standard input
        file: PathBuf,
        /// The stored secret that unlocks it
        #[arg(long, value_name = "SECRET_NAME")]
        passphrase: Option<String>,
        /// Give up a private key that has this name
        #[arg(long)]
        replace: bool,
    },
    /// Make a key pair, by default RSA of 3,072 bits
    Generate {
        name: String,
        /// Its user id, such as 'Acme <ops@example.com>'
        #[arg(long)]
        owner: Option<String>,
        #[arg(long)]
        curve25519: bool,
    },
    /// List the keys, with fingerprint and expiry
    List,
    /// Print a key's public half
    Export { name: String },
    /// Remove a key that no step names
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum ScriptCommand {
    List,
    /// Remove a script that no step names
    Remove {
        name: String,
    },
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

fn event(text: &str) -> Result<FileEvent, String> {
    filewright_base::definition::read(text.trim_start_matches("file.").into()).map_err(|error| error.message)
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}
