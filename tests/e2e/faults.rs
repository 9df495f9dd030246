//! Full disks and broken networks.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use filewright_rig::{Dovecot, Ftpd, Receiver, Server, Sshd, Wire, put, tree, until};
use serde_json::{Value, json};

use crate::app::{App, Running, assert_says, watch};

/// A disk of 4 MB that only the app sees at `folder`.
struct SmallDisk {
    /// The same, for the test.
    seen: PathBuf,
    _holder: Running,
}

impl SmallDisk {
    fn at(folder: &Path, app: &mut App) -> Self {
        std::fs::create_dir_all(folder).unwrap();
        let mut holder = Command::new("unshare");
        holder
            .args(["-rm", "sh", "-c", "mount -t tmpfs -o size=4m small \"$0\" && echo mounted && read -r _"])
            .arg(folder);
        let mut holder = Running(holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        BufReader::new(holder.0.stdout.take().unwrap())
            .lines()
            .next()
            .expect("this system allows no user namespace")
            .unwrap();
        let id = holder.0.id().to_string();
        app.wrapper = ["nsenter", "-U", "-m", "--preserve-credentials", "-t", &id].map(Into::into).into();
        Self { seen: format!("/proc/{id}/root{}", folder.display()).into(), _holder: holder }
    }

    fn fill(&self) {
        assert!(std::fs::write(self.seen.join("filler"), vec![1; 5 << 20]).is_err());
    }

    fn free(&self) {
        std::fs::remove_file(self.seen.join("filler")).unwrap();
    }
}

#[test]
fn a_full_target_fails_the_run_and_keeps_the_source_and_no_part() {
    let mut app = App::new();
    let disk = SmallDisk::at(&app.disk.join("out"), &mut app);
    let text = format!("id\n{}", "1234567\n".repeat(50_000));
    put(app.disk.join("in/a.csv"), &text);
    let steps = [
        json!({"type": "convert", "to": "/out/a.json"}),
        json!({"type": "zip", "to": "/out/"}),
        json!({"type": "write", "path": "/out/w", "content": "text"}),
        json!({"type": "move", "to": "/out/"}),
    ];
    disk.fill();
    for step in steps {
        app.define(watch("disk:/in", json!({})), json!([step]));
        assert_says(app.call(1, &["run", "Job", "--file", "/in/a.csv"]).err, "No space left");
        assert!(tree(&disk.seen).len() == 1 && tree(&app.disk) == [format!("in/a.csv={text}")]);
    }
    disk.free();
    app.call(0, &["rerun", "4"]);
    assert!(tree(&disk.seen) == [format!("a.csv={text}")] && tree(&app.disk).is_empty());
}

#[test]
fn a_full_data_folder_holds_the_work_until_there_is_room() {
    let (mut app, receiver) = (App::new(), Receiver::start());
    let disk = std::sync::Arc::new(SmallDisk::at(&app.home.clone(), &mut app));
    let note = json!({"type": "write", "path": "/log", "content": "{{data.id}} ", "append": true});
    let trigger = json!({"poll": "200ms", "read": {"mode": "per_line"}, "archive": {"to": "/done/"}});
    app.define(watch("disk:/in", trigger), json!([receiver.step("data.id"), note]));
    let (own, is_first) = (disk.clone(), std::sync::Once::new());
    receiver.answer(move |request| {
        (request.body == "\"3\"").then(|| is_first.call_once(|| own.fill()));
        200
    });
    let (_serving, ids) = (app.serve(), (0..40).map(|id| format!("{id} ")).collect::<String>());
    std::fs::rename(put(app.disk.join("a"), format!("id\n{}", ids.replace(' ', "\n"))), app.disk.join("in/a.csv"))
        .unwrap();
    until(|| app.summary()["problem"].as_str().is_some_and(|problem| problem.contains("disk is full")));
    disk.free();
    until(|| app.disk.join("done/a.csv").exists());
    assert_eq!(std::fs::read_to_string(app.disk.join("log")).unwrap(), ids);

    // There is room for commits, and not for this file's copy.
    put(disk.seen.join("filler"), vec![1; 1 << 20]);
    std::fs::rename(put(app.disk.join("b"), format!("id,text\n40,{}", "x".repeat(4 << 20))), app.disk.join("in/b.csv"))
        .unwrap();
    until(|| app.call(0, &["log", "1"]).out.contains("Succeeded") && app.history("id") == json!([1, 2]));
    until(|| app.call(0, &["log", "2"]).out.contains("no room for a copy"));
    assert_eq!((&app.history("status")[0], app.disk.join("in/b.csv").exists()), (&json!("succeeded"), true));
}

/// `far` is the server, by way of the wire.
fn wired(location: &Value) -> (App, Wire) {
    let (mut app, wire) = (App::new(), Wire::to(location["port"].as_u64().unwrap() as u16));
    app.locations["far"] = location.clone();
    app.locations["far"]["port"] = wire.port.into();
    (app, wire)
}

fn cut_anywhere(server: &Server) {
    const CUTS: i64 = 20;
    let (app, wire) = wired(&server.location);
    let fetch = json!({"name": "Job", "trigger": watch("far:/in", json!({"archive": {"to": "/done/"}, "read": {"format": "raw"}}))});
    let send = json!({"name": "Send", "trigger": watch("disk:/in", json!({})), "steps": [{"type": "move", "to": "far:/out/"}]});
    app.apply(0, json!([fetch, send]));
    for (name, from, to) in [("Job", &server.root, "done"), ("Send", &app.disk, "out")] {
        let (mut whole, mut expected) = (0, Vec::new());
        for cut in (0..=CUTS).rev() {
            let text = format!("{cut:02}").repeat(500);
            put(from.join(format!("in/{cut:02}")), &text);
            expected.insert(0, format!("{cut:02}={text}"));
            // Half of the cuts fall in the last quarter, since the login takes most of the bytes.
            (cut < CUTS).then(|| wire.cut_after(whole - whole * (CUTS - cut).pow(2) / CUTS.pow(2)));
            let _ = app.start(&["poll", name]).0.wait();
            let carried = wire.mend();
            whole = if cut == CUTS { carried } else { whole };
            let is_there = |folder: &Path| {
                std::fs::read_to_string(folder.join(format!("{cut:02}")))
                    .ok()
                    .inspect(|now| assert_eq!(*now, text))
                    .is_some()
            };
            assert!(is_there(&server.root.join(to)) | is_there(&from.join("in")));
            app.call(0, &["poll", name]);
            // A step whose target went away has failed its run. A source that did is only a problem.
            let run = app.last_run();
            (name == "Send" && run["status"] == "failed").then(|| app.call(0, &["rerun", &run["id"].to_string()]));
            assert_eq!(app.last_run()["status"], "succeeded", "{name} cut at {cut}");
            assert!(
                tree(&server.root.join(to)) == expected && tree(&from.join("in")).is_empty(),
                "{name} cut at {cut}"
            );
            wire.mend();
        }
    }
}

#[test]
fn an_sftp_connection_that_is_cut_at_any_stage_loses_and_doubles_nothing() {
    cut_anywhere(&Sshd::start());
}

#[test]
fn an_ftp_connection_that_is_cut_at_any_stage_loses_and_doubles_nothing() {
    cut_anywhere(&Ftpd::vsftpd("explicit", ""));
}

#[test]
fn a_mailbox_connection_that_is_cut_at_any_stage_loses_and_doubles_nothing() {
    let (server, receiver) = (Dovecot::start(), Receiver::start());
    let (app, wire) = wired(&server.location);
    app.define(json!({"type": "email", "mailbox": "far"}), json!([receiver.step("file.name")]));
    app.poll(0);
    let (mut whole, mut names) = (wire.mend(), Vec::new());
    for cut in (0..=20).rev() {
        names.push(cut.to_string());
        server.deliver("INBOX", &format!("Content-Disposition: attachment; filename={cut}\n\ntext\n"));
        (cut < 20).then(|| wire.cut_after(whole * cut / 20));
        let _ = app.start(&["poll", "Job"]).0.wait();
        whole = Some(wire.mend()).filter(|_| cut == 20).unwrap_or(whole);
        app.poll(0);
        wire.mend();
    }
    assert_eq!(receiver.bodies(), json!(names));
}

/// The time limits are real ones, so all wait side by side.
#[test]
fn a_connection_that_stalls_at_any_stage_is_given_up_in_the_stated_time() {
    std::thread::scope(|scope| {
        for (is_ftp, percent) in
            [false, true].into_iter().flat_map(|is_ftp| [0, 20, 50, 70, 85].map(|percent| (is_ftp, percent)))
        {
            scope.spawn(move || {
                let server = if is_ftp { Ftpd::vsftpd("explicit", "") } else { Sshd::start() };
                let (app, wire) = wired(&server.location);
                app.define(
                    watch("far:/in", json!({"archive": {"to": "/done/"}})),
                    json!([{"type": "copy", "to": "disk:/out/"}]),
                );
                put(server.root.join("in/a"), "1");
                app.poll(0);
                put(server.root.join("in/b"), "2");
                let (whole, began) = (wire.mend(), Instant::now());
                wire.stall_after(whole * percent / 100);
                // Polls differ in length, so a late stall may come after the end.
                let (status, said) = app.attempt(&["poll", "Job"], "");
                assert!(status == Some(1) && said.err.contains("seconds") || status == Some(0) && percent >= 50);
                assert!(began.elapsed() < Duration::from_secs(300));
                wire.mend();
                app.poll(0);
                assert_eq!(tree(&server.root), ["done/a=1", "done/b=2"]);
                assert_eq!(tree(&app.disk), ["out/a=1", "out/b=2"]);
            });
        }
    });
}
