//! One data folder, used through the command line as a person would.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use filewright_rig::{Server, Sshd, put};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct App {
    pub home: PathBuf,
    /// The root of the location `disk`.
    pub disk: PathBuf,
    pub locations: Value,
    /// For the program's environment.
    pub variables: Vec<(&'static str, String)>,
    /// A program with its arguments, through which Filewright is started.
    pub wrapper: Vec<String>,
    folder: TempDir,
}

pub struct Said {
    pub out: String,
    pub err: String,
}

/// A program that is ended when the test is.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Running {
    pub fn terminate(&mut self) {
        assert!(Command::new("kill").arg(self.0.id().to_string()).status().unwrap().success());
    }
}

/// `base` with the fields of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn watch(folder: &str, more: Value) -> Value {
    with(json!({"type": "file", "folder": folder, "settle": "0s"}), more)
}

impl App {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (home, disk) = (folder.path().join("home"), folder.path().join("disk"));
        std::fs::create_dir_all(disk.join("in")).unwrap();
        Self {
            locations: json!({"disk": {"type": "local", "root": disk}}),
            variables: Vec::new(),
            wrapper: Vec::new(),
            home,
            disk,
            folder,
        }
    }

    /// With the location `far` too.
    pub fn with_server() -> (Self, Server) {
        let (mut app, server) = (Self::new(), Sshd::start());
        app.locations["far"] = server.location.clone();
        (app, server)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut words = self.wrapper.iter().map(String::as_str).chain([env!("CARGO_BIN_EXE_filewright")]);
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .args(arguments)
            .env("FILEWRIGHT_HOME", &self.home)
            .env("FILEWRIGHT_KEY_STORE", "file")
            .env("TZ", "UTC");
        command.envs(self.variables.clone());
        command.env_remove("SSH_AUTH_SOCK").stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    pub fn attempt(&self, arguments: &[&str], input: &str) -> (Option<i32>, Said) {
        let mut child = self.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let said =
            Said { out: String::from_utf8(output.stdout).unwrap(), err: String::from_utf8(output.stderr).unwrap() };
        (output.status.code(), said)
    }

    #[track_caller]
    pub fn feed(&self, status: i32, arguments: &[&str], input: &str) -> Said {
        let (ended, said) = self.attempt(arguments, input);
        assert_eq!(ended, Some(status), "{arguments:?}: {}", said.err);
        said
    }

    #[track_caller]
    pub fn call(&self, status: i32, arguments: &[&str]) -> Said {
        self.feed(status, arguments, "")
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        self.call(0, &[arguments, &["--json"]].concat())
            .out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        Running(self.command(arguments).spawn().unwrap())
    }

    pub fn serve(&self) -> Running {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, options: &[&str]) -> Running {
        let quiet: &[&str] = if options.contains(&"--log") { &[] } else { &["--log", "off"] };
        let (mut serving, mut line) = (self.start(&[&["serve"], options, quiet].concat()), String::new());
        BufReader::new(serving.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, "ready\n");
        serving
    }

    /// Returns the messages.
    #[track_caller]
    pub fn apply(&self, status: i32, automations: Value) -> String {
        let workspace = json!({"version": 1, "locations": self.locations, "automations": automations});
        self.call(
            status,
            &["apply", put(self.folder.path().join("workspace.yaml"), workspace.to_string()).to_str().unwrap()],
        )
        .err
    }

    /// Saves the automation `Job`.
    #[track_caller]
    pub fn define(&self, trigger: Value, steps: Value) {
        self.apply(0, json!([{"name": "Job", "location": "disk", "trigger": trigger, "steps": steps}]));
    }

    /// Runs the steps once by hand, and returns the run.
    #[track_caller]
    pub fn perform(&self, status: i32, steps: Value) -> Value {
        self.define(json!({"type": "manual"}), steps);
        serde_json::from_str(&self.call(status, &["run", "Job", "--json"]).out).unwrap()
    }

    #[track_caller]
    pub fn poll(&self, status: i32) -> String {
        self.call(status, &["poll", "Job"]).err
    }

    /// One field of each run, oldest first.
    pub fn history(&self, field: &str) -> Value {
        self.json(&["runs", "--limit", "100000"]).into_iter().rev().map(|run| run[field].clone()).collect()
    }

    pub fn last_run(&self) -> Value {
        self.json(&["show", &self.json(&["runs"])[0]["id"].to_string()]).remove(0)
    }

    pub fn summary(&self) -> Value {
        self.json(&["list"]).remove(0)
    }
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &str) {
    assert!(text.to_string().contains(words), "`{words}` is not in: {}", text.to_string());
}
