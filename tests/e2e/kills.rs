//! `kill -9` at seeded moments, while files keep coming. `FILEWRIGHT_KILLS` says how often.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use filewright_rig::{Ftpd, Receiver, put, seeded, setting, tree};
use serde_json::json;

use crate::app::{App, watch};

#[test]
fn no_file_or_line_is_lost_and_no_effect_is_doubled() {
    let ((mut app, sftp), ftp, receiver) = (App::with_server(), Ftpd::vsftpd("explicit", ""), Receiver::start());
    app.locations["bank"] = ftp.location.clone();
    let trigger = watch(
        "far:/in",
        json!({"concurrency": 3, "read": {"mode": "per_line", "concurrency": 2}, "archive": {"to": "disk:/done/"}}),
    );
    let deliver = json!([
        {"type": "copy", "source": "trigger", "to": "bank:/out/", "if_exists": "keep_both"},
        {"type": "convert", "source": "trigger", "to": "disk:/made/{{file.basename}}.json", "if_exists": "keep_both"},
        {"type": "move", "to": "far:/out/", "if_exists": "keep_both"},
    ]);
    let note = json!({"type": "write", "path": "disk:/lines", "content": "{{data.id}} ", "append": true});
    app.define(
        trigger,
        json!([receiver.step("data.id"), note, {"type": "if", "condition": "context.line = 2", "then": deliver}]),
    );

    let (mut chance, mut files, mut ids) = (seeded(), BTreeMap::new(), Vec::new());
    let mut top_up = |chance: &mut filewright_rig::Rng| {
        while std::fs::read_dir(sftp.root.join("in")).unwrap().count() < 8 {
            let (name, padding) =
                (format!("{:05}.csv", files.len()), "x".repeat(chance.choice([1, 1, 1, 150_000]).unwrap()));
            let own: Vec<String> = (0..chance.usize(2..6)).map(|line| format!("{name}-{line}")).collect();
            let text = own.iter().fold("id,padding\n".to_owned(), |text, id| format!("{text}{id},{padding}\n"));
            std::fs::rename(put(sftp.root.join("next"), &text), sftp.root.join("in").join(&name)).unwrap();
            files.insert(name, text);
            ids.extend(own);
        }
    };
    // The moments spread over what a whole poll takes on this machine.
    top_up(&mut chance);
    let began = Instant::now();
    app.poll(0);
    let (span, mut kills) = (began.elapsed().min(Duration::from_secs(3)), 0);
    while kills < setting("KILLS", 15) {
        top_up(&mut chance);
        let mut polling = app.start(&["poll", "Job"]);
        std::thread::sleep(span.mul_f64(chance.f64()));
        kills += usize::from(polling.0.try_wait().unwrap().is_none());
    }
    app.poll(0);

    let whole: Vec<String> = files.iter().map(|(name, text)| format!("{name}={text}")).collect();
    let names =
        |files: Vec<String>| files.iter().map(|file| file[..file.find('=').unwrap()].to_owned()).collect::<Vec<_>>();
    assert_eq!(names(tree(&app.disk.join("done"))), names(whole.clone()));
    assert_eq!(names(tree(&ftp.root.join("out"))), names(whole.clone()));
    assert!(tree(&app.disk.join("done")) == whole && tree(&ftp.root.join("out")) == whole);
    assert_eq!(
        names(tree(&sftp.root)),
        files.keys().map(|name| format!("out/{}.json", &name[..5])).collect::<Vec<_>>()
    );
    assert_eq!(names(tree(&app.disk.join("made"))), [""; 0]);
    let noted = std::fs::read_to_string(app.disk.join("lines")).unwrap();
    let mut noted: Vec<&str> = noted.split_whitespace().collect();
    noted.sort_unstable();
    assert_eq!(noted, ids);
    let posted: BTreeSet<_> = receiver
        .requests()
        .iter()
        .map(|request| (request.json().as_str().unwrap().to_owned(), request.key().to_owned()))
        .collect();
    assert_eq!(posted.into_iter().map(|(id, _)| id).collect::<Vec<_>>(), ids);
    assert_eq!(app.history("status"), json!(vec!["succeeded"; files.len()]));
    println!("{kills} kills, {} files, {} lines, {} requests", files.len(), ids.len(), receiver.count());
}
