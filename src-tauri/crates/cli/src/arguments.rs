use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use filewright_engine::api::{FileEvent, Listen};
use jiff::Timestamp;

use crate::server_log::LogFormat;

/// The end of a command's help.
macro_rules! examples {
    ($($line:literal),+) => {
        concat!("Examples:" $(, "\n  ", $line)+)
    };
}

/// File automations: watch a folder, read each file, and act on it.
///
/// Exit status: 0 done, 1 the work failed, 2 the call or the definition was refused.
#[derive(Parser)]
#[command(
    name = "filewright",
    version,
    after_help = concat!(
        examples!(
            "filewright example",
            "filewright recipes orders-to-api > orders.yaml",
            "filewright apply orders.yaml",
            "filewright serve"
        ),
        "\n\nData is kept in FILEWRIGHT_HOME, else in the platform's data folder."
    )
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: AnyCommand,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum AnyCommand {
    #[command(flatten)]
    OnDataFolder(Command),
    /// Check a file, and print each of its records as one line of JSON
    #[command(after_help = examples!(
        "filewright read orders.csv",
        "filewright read orders.xlsx --options '{sheet: Orders, columns: {qty: number}}'"
    ))]
    Read {
        file: PathBuf,
        /// Those of a trigger's `read`
        #[arg(long, value_name = "YAML")]
        options: Option<String>,
    },
    /// Print the script that completes commands in a shell
    #[command(after_help = examples!("filewright completions bash > ~/.local/share/bash-completion/completions/filewright"))]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

#[derive(Subcommand)]
pub enum Command {
    /// Set up an example on a local folder, run it, and print the run
    Example,
    /// List the ready-made automations, or print one as a workspace file
    #[command(after_help = examples!("filewright recipes sort-by-date > sort.yaml"))]
    Recipes { name: Option<String> },
    /// Add each job of a crontab as a paused automation
    #[command(after_help = examples!("crontab -l | filewright import-crontab -"))]
    ImportCrontab {
        /// The file, or - for standard input
        file: PathBuf,
        /// Print them as a workspace file, and save nothing
        #[arg(long)]
        print: bool,
    },
    /// Validate a workspace file, and change nothing
    #[command(after_help = examples!("filewright check orders.yaml"))]
    Check {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Add or update a workspace file's locations and automations, all or nothing
    #[command(after_help = examples!("filewright apply orders.yaml", "filewright export Orders | filewright apply -"))]
    Apply {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Print the workspace, or one automation, as YAML without secrets
    #[command(after_help = examples!("filewright export > workspace.yaml", "filewright export Orders"))]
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
    /// Make a paused copy of an automation, and print its name
    Duplicate { name: String },
    /// Run now, and wait for the end
    #[command(after_help = examples!(
        "filewright run Orders --file partner:/orders/a.csv --dry-run",
        "filewright run 'Nightly export' --param day=2027-01-31"
    ))]
    Run {
        /// The automation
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
    #[command(after_help = examples!("filewright rerun 42 --failed"))]
    Rerun {
        id: i64,
        /// Only the lines that failed, with the same idempotency keys
        #[arg(long)]
        failed: bool,
    },
    /// Stop a run after its current step; a delay ends at once
    Halt { id: i64 },
    /// List the files of a watched folder, each with its state and the reason
    #[command(after_help = examples!("filewright files Orders --again /orders/a.csv"))]
    Files {
        name: String,
        /// Process this file again, and wait
        #[arg(long, value_name = "PATH")]
        again: Option<String>,
    },
    /// Go on with interrupted runs, look at the source now, and work off the queue
    Poll { name: String },
    /// Run all triggers until stopped
    #[command(after_help = examples!("filewright serve", "filewright serve --listen 8080 --log json"))]
    Serve {
        /// Take HTTP for triggers and monitoring: a port, for this machine only, or an address such as 0.0.0.0:8443
        #[arg(long, value_name = "ADDR")]
        listen: Option<Listen>,
        /// How to write what happens to standard error; by default, as text
        #[arg(long, value_name = "FORMAT")]
        log: Option<LogFormat>,
    },
    /// Check the data folder, the keychain, the tray and each location, and say what to do
    Doctor,
    /// Hand local files to an upload trigger, and wait for their runs
    #[command(after_help = examples!("filewright send Orders monday.csv tuesday.csv"))]
    Send {
        name: String,
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Make and print a new HTTP token for an upload or api trigger
    Token { name: String },
    /// List runs, newest first
    #[command(after_help = examples!("filewright runs Orders --limit 100 --json"))]
    Runs {
        name: Option<String>,
        #[arg(long, default_value_t = 20, value_name = "N")]
        limit: u32,
    },
    /// Show one run
    #[command(after_help = examples!("filewright show 42 --json"))]
    Show {
        /// As `runs` lists it
        id: i64,
    },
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
    /// Show the settings, or change some
    #[command(after_help = examples!("filewright settings keep_history=90d concurrent_runs=16"))]
    Settings {
        #[arg(value_name = "K=V", value_parser = name_and_value)]
        changes: Vec<(String, String)>,
    },
    /// Say a cron expression in words, with its next times
    #[command(after_help = examples!("filewright cron '30 6 * * mon-fri' --zone Europe/Paris"))]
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
    #[command(after_help = examples!("filewright eval '/archive/{{date.year}}/{{file.name}}' --file /in/a.csv"))]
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

    /// Make and print a new signing secret for an automation's webhooks
    Rotate { name: String },
    /// Write the data folder to one file, also while the studio or serve is running
    #[command(after_help = examples!("filewright backup /var/backups/filewright/"))]
    Backup {
        /// The new file, or a folder for it
        to: PathBuf,
        /// Leave the master key out; the backup's secrets then open only beside that key
        #[arg(long)]
        without_key: bool,
    },
    /// Put a backup in the place of the data folder, and keep what was there beside it
    #[command(after_help = examples!("filewright restore filewright.backup"))]
    Restore { file: PathBuf },
    /// Store, list and remove secrets
    #[command(subcommand)]
    Secret(SecretCommand),
    /// Import, make and list PGP keys
    #[command(subcommand)]
    Key(KeyCommand),
    /// List or remove saved scripts; `apply` saves them
    #[command(subcommand)]
    Script(ScriptCommand),
    /// List, test or remove locations, or trust a host key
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
    #[command(after_help = examples!("filewright secret set partner-key < ~/.ssh/partner"))]
    Set { name: String },
    /// List the names, and what uses each
    List,
    /// If the master key is gone for good: drop every secret and PGP key, so that they can be stored anew
    Reset,
    /// Remove a secret that nothing names
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum KeyCommand {
    /// Import a public or private key, armored or binary
    #[command(after_help = examples!("filewright key import bank bank.asc"))]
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
        /// Make a Curve25519 key, which old programs may not take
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
    /// List the scripts, and what uses each
    List,
    /// Remove a script that no step names
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum LocationCommand {
    /// List the locations, and what uses each
    List,
    /// Remove a location that nothing uses; its files stay
    Remove { name: String },
    /// Connect and list, naming the stage that fails
    #[command(after_help = examples!("filewright location test partner"))]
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
