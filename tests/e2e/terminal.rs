//! The command line's manners.

use std::process::Command;

use filewright_rig::{output, put, python};
use serde_json::json;

use crate::app::{App, assert_says, watch};

#[test]
fn colour_is_for_a_terminal_alone_and_a_files_name_cannot_steer_one() {
    let mut app = App::new();
    put(app.disk.join("in/\u{1b}[2J"), "1");
    app.define(watch("disk:/in", json!({})), json!([{"type": "notify"}]));
    app.poll(0);
    let commands: [&[&str]; 4] = [&["runs"], &["show", "1"], &["log", "1"], &["files", "Job"]];
    assert!(commands.iter().all(|command| !app.call(0, command).out.contains('\u{1b}')));
    app.wrapper =
        [python().to_str().unwrap(), "-c", "import pty, sys; pty.spawn(sys.argv[1:])"].map(str::to_owned).into();
    app.wrapper.extend("env -u NO_COLOR -u CLICOLOR TERM=xterm".split(' ').map(str::to_owned));
    assert_says(app.call(0, &["runs"]).out, "\u{1b}[32msucceeded");
    assert!(commands.iter().all(|command| !app.call(0, command).out.contains("\u{1b}[2J")));
}

#[test]
fn a_reader_that_leaves_ends_the_output_quietly() {
    let mut app = App::new();
    let file = put(app.disk.join("a.csv"), "n\n".to_owned() + &"1\n".repeat(200_000));
    app.wrapper = ["bash", "-c", "set -o pipefail; \"$@\" | head -c 1", "-"].map(str::to_owned).into();
    for command in [&["read", file.to_str().unwrap()][..], &["schema"], &["completions", "zsh"]] {
        assert_eq!(app.call(0, command).err, "");
    }
}

#[test]
fn a_misspelt_name_is_answered_with_the_nearest() {
    let app = App::new();
    app.define(json!({"type": "manual"}), json!([{"type": "notify"}]));
    assert_says(app.call(2, &["run", "job"]).err, "did you mean `Job`?");
    assert_says(app.call(2, &["location", "test", "dusk"]).err, "did you mean `disk`?");
    assert_says(app.call(2, &["aply"]).err, "'apply'");
}

#[test]
fn secrets_and_locations_are_listed_and_removed_once_nothing_uses_them() {
    let mut app = App::new();
    app.locations["far"] =
        json!({"type": "ftp", "host": "ftp.example.com", "user": "a", "password": {"secret": "far"}});
    app.feed(0, &["secret", "set", "far"], "hunter-22");
    app.define(json!({"type": "manual"}), json!([{"type": "notify"}]));
    assert_eq!(app.call(0, &["duplicate", "Job"]).out, "Job copy\n");
    assert_says(app.call(0, &["location", "list"]).out, "far   ftp    ftp.example.com");
    assert_says(app.call(0, &["secret", "list"]).out, "far   stored  far");
    app.call(2, &["location", "remove", "disk"]);
    app.call(2, &["secret", "remove", "far"]);
    app.call(0, &["location", "remove", "far"]);
    app.call(0, &["secret", "remove", "far"]);
    assert!(app.json(&["secret", "list"]).is_empty());
}

#[test]
fn bash_completes_commands_and_each_has_a_man_page() {
    let app = App::new();
    let script = put(app.disk.join("complete"), app.call(0, &["completions", "bash"]).out);
    let complete =
        "source $0; COMP_WORDS=(filewright doc); COMP_CWORD=1; _filewright filewright doc filewright; echo $COMPREPLY";
    assert_eq!(output(Command::new("bash").args(["-c", complete]).arg(script)), "doctor");
    app.call(0, &["man-pages", app.disk.to_str().unwrap()]);
    assert_says(std::fs::read_to_string(app.disk.join("filewright-key-import.1")).unwrap(), "passphrase");
}
