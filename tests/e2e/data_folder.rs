//! Backups, and data folders that are old, too new or damaged.

use std::fs;
use std::path::Path;
use std::process::Command;

use filewright_rig::{Receiver, output, put, tree};
use serde_json::json;

use crate::app::{App, assert_says, watch, with};

/// One run has succeeded, and a large file that was sent waits in the queue.
fn in_use(receiver: &Receiver) -> App {
    let app = App::new();
    let hook = with(receiver.step("file.size"), json!({"authorization": "Bearer hush-7731"}));
    app.define(json!({"type": "upload"}), json!([hook, {"type": "copy", "to": "/out/"}]));
    app.call(0, &["send", "Job", put(app.disk.join("a"), "1").to_str().unwrap()]);
    app.call(0, &["pause", "Job"]);
    app.call(0, &["send", "Job", put(app.disk.join("b"), "2".repeat(300_000)).to_str().unwrap()]);
    app
}

/// Without the lock and the socket.
fn stored(app: &App) -> Vec<Vec<u8>> {
    ["filewright.db", "master.key"].iter().filter_map(|name| fs::read(app.home.join(name)).ok()).collect()
}

#[test]
fn a_backup_brings_everything_to_another_machine_and_nothing_runs_unasked() {
    let receiver = Receiver::start();
    let (app, other) = (in_use(&receiver), App::new());
    let (serving, file) = (app.serve(), app.disk.join("backup.zip").display().to_string());
    app.call(0, &["backup", &file]);
    assert_says(app.call(1, &["backup", &format!("{file}/nowhere")]).err, "cannot back up");
    assert_says(app.call(2, &["backup", &file]).err, "exists");
    assert_says(app.call(2, &["restore", &file]).err, "is running");
    assert_eq!(output(Command::new("stat").args(["-c", "%a", &file])), "600");
    drop(serving);

    other.define(watch("disk:/in", json!({})), json!([]));
    let before = stored(&other);
    let kept = other.call(0, &["restore", &file]).err;
    assert_says(&kept, "1 run unfinished: 2.");
    let kept = Path::new(kept.split_once("is now in ").unwrap().1.split_once(".\n").unwrap().0);
    assert_eq!(["filewright.db", "master.key"].map(|name| fs::read(kept.join(name)).unwrap()).to_vec(), before);
    other.call(0, &["resume", "Job"]);
    other.poll(0);
    assert_eq!(other.history("status"), json!(["succeeded", "queued"]));
    other.call(0, &["settings", "enabled=true"]);
    other.poll(0);
    assert_eq!(receiver.requests()[1].headers["authorization"], "Bearer hush-7731");
    assert_eq!(fs::read(app.disk.join("out/b")).unwrap().len(), 300_000);
}

#[test]
fn a_lost_master_key_is_never_passed_over_and_secrets_can_begin_anew() {
    let (app, other, receiver) = (App::new(), App::new(), Receiver::start());
    let steps = json!([{"type": "script", "code": "GetSecret('k').length"}, receiver.step("steps.script")]);
    app.feed(0, &["secret", "set", "k"], "old");
    app.perform(0, steps);
    assert_says(app.call(2, &["secret", "reset"]).err, "nothing to reset");
    put(app.home.join("master.key"), "07".repeat(32));
    assert_says(app.call(1, &["run", "Job"]).err, "master key");
    let folder = format!("{}/new/", app.disk.display());
    assert_says(app.call(1, &["backup", &folder]).err, "would not open");
    let keyless = app.call(0, &["backup", "--without-key", &folder]).out;
    assert_says(other.call(0, &["restore", keyless.trim()]).err, "warning: the master key");

    for app in [app, other] {
        app.call(0, &["secret", "reset"]);
        app.feed(0, &["secret", "set", "k"], "newer");
        app.call(0, &["run", "Job"]);
    }
    assert_eq!(receiver.bodies(), json!([3, 5, 5]));
}

#[test]
fn a_damaged_database_is_named_and_left_and_a_backup_mends_it() {
    let receiver = Receiver::start();
    let app = in_use(&receiver);
    let file = app.call(0, &["backup", "--without-key", app.disk.to_str().unwrap()]).out.trim().to_owned();
    assert!(!output(Command::new("unzip").args(["-l", &file])).contains("master.key"));
    let (database, good) = (app.home.join("filewright.db"), stored(&app).remove(0));
    let scrambled = [&good[..8192], &vec![7; good.len() - 8192]].concat();
    for (bytes, cause) in [
        (&b"no database, but long enough to be taken for one"[..], "damaged"),
        (&good[..good.len() / 2], "damaged"),
        (&scrambled, "damaged"),
        (b"", "missing or empty"),
    ] {
        put(&database, bytes);
        assert_says(app.poll(1), cause);
        assert!(fs::read(&database).unwrap() == bytes);
    }
    fs::remove_file(&database).unwrap();
    assert_says(app.poll(1), "missing or empty");

    let backup = fs::read(&file).unwrap();
    for bytes in [&backup[..backup.len() - 9], &[&backup[..500], &[7; 9], &backup[509..]].concat()] {
        assert_says(
            app.call(2, &["restore", put(app.disk.join("bad.zip"), bytes).to_str().unwrap()]).err,
            "nothing was changed",
        );
    }
    app.call(0, &["restore", &file]);
    app.call(0, &["rerun", "1"]);
    assert_eq!(receiver.requests()[1].headers["authorization"], "Bearer hush-7731");
}

#[test]
fn a_master_key_that_is_missing_or_wrong_is_never_replaced_and_the_work_waits() {
    let receiver = Receiver::start();
    let app = in_use(&receiver);
    let (file, key) = (app.home.join("master.key"), stored(&app).remove(1));
    app.call(0, &["resume", "Job"]);
    fs::remove_file(&file).unwrap();
    assert_says(app.poll(1), "master key");
    assert_says(app.feed(1, &["secret", "set", "new"], "text").err, "master key");
    assert!(!file.exists());
    put(&file, "ab".repeat(32));
    assert_says(app.poll(1), "does not open the stored secrets");
    put(&file, key);
    app.poll(0);
    assert_eq!((app.history("status"), &app.summary()["problem"]), (json!(["succeeded", "succeeded"]), &json!(null)));
}

#[test]
fn a_folder_from_a_newer_version_is_refused_untouched() {
    let app = in_use(&Receiver::start());
    let mut database = stored(&app).remove(0);
    // SQLite's `user_version`.
    database[63] = 99;
    put(app.home.join("filewright.db"), database);
    let before = tree(&app.home);
    assert_says(app.call(1, &["list"]).err, "a newer Filewright");
    assert!(tree(&app.home) == before);
}

/// `tests/formats/make` says what each holds.
#[test]
fn the_data_folder_of_every_format_opens_whole() {
    let formats = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/formats")).unwrap();
    let folders: Vec<_> = formats.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let app = App::new();
        output(Command::new("cp").arg("-R").arg(&folder).arg(&app.home));
        assert_eq!(app.history("status"), json!(["failed", "succeeded", "waiting", "queued"]));
        assert_eq!(app.json(&["show", "1"])[0]["failed_lines"][0]["line"], 2);
        assert_says(app.call(0, &["log", "1"]).out, "Line 2 failed");
        assert_says(app.call(0, &["audit"]).out, "automation.created");
        assert_says(app.call(0, &["key", "export", "own"]).out, "PUBLIC KEY");
        assert_says(&app.json(&["next", "Monthly"])[0]["description"], "09:00");
        let export = app.call(0, &["export"]).out;
        app.feed(0, &["apply", "-"], &export);
        assert_eq!(app.call(0, &["export"]).out, export);

        app.apply(0, json!([]));
        app.call(0, &["resume", "Waiting"]);
        app.call(0, &["poll", "Waiting"]);
        app.call(0, &["run", "Reveal"]);
        app.call(1, &["rerun", "1", "--failed"]);
        assert_eq!(app.last_run()["lines"], json!({"total": 1, "succeeded": 0, "failed": 1}));
        assert_eq!(tree(&app.disk), ["orders.csv=id\n1\n2\n3\n", "orders.csv.done=", "secret=an example"]);
    }
}
