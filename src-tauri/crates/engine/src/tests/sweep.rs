//! Each failure point in turn, for every type of step. The outcome must be that of an undisturbed run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering;

use filewright_rig::{Smtpd, put, tree};

use super::probe::{Fault, Probe};
use super::*;
use crate::api::{FileToSend, GenerateKey, Poll, RunStatus, SendFiles};

const TABLE: &str = "id,city\n1,Oslo\n2,Rome\n3,Oslo\n";

/// The trigger's fields and the steps. In `url`, `URL` is the receiver's.
fn scenarios() -> BTreeMap<&'static str, (Value, Value)> {
    let hook = |body: &str| json!({"type": "webhook", "url": "URL", "local_network": true, "body": body});
    let add = |text: &str| json!({"type": "write", "path": "/out/log", "content": text, "append": true});
    let archive = json!({"archive": {"to": "/out/"}});
    let chat = |kind: &str| json!({"type": kind, "url": format!("URL/{kind}"), "local_network": true, "text": kind});
    BTreeMap::from([
        (
            "files",
            (
                json!({}),
                json!([
                    {"type": "copy", "to": "/out/", "if_exists": "keep_both"},
                    {"type": "rename", "to": "b.csv"},
                    {"type": "move", "source": "trigger", "to": "twin:/out/", "if_exists": "overwrite"},
                    {"type": "create", "path": "/out/empty"},
                    {"type": "delete", "source": "/out/b.csv"},
                ]),
            ),
        ),
        (
            "flow",
            (
                json!({}),
                json!([
                    {"type": "inspect", "id": "seen", "source": "/out/log"},
                    {"type": "if", "condition": "steps.seen.exists", "then": [add("else")], "else": [add("then")]},
                    {"type": "read", "source": "trigger"},
                    {"type": "transform", "expression": "data.content[city = 'Oslo']"},
                    {"type": "for_each", "items": "data", "steps": [add("{{data.id}}")]},
                    {"type": "delay", "for": "1ms"},
                    {"type": "find", "root": "/old", "settle": "0s", "steps": [{"type": "move", "to": "/old/moved-{{file.name}}"}]},
                    {"type": "notify"},
                ]),
            ),
        ),
        (
            "lines",
            (
                json!({"read": {"mode": "per_line", "concurrency": 2}, "failed_to": "/out/"}),
                json!([
                    hook("data.id"),
                    {"type": "write", "path": "/out/line", "content": "line", "if_exists": "keep_both"},
                    {"type": "if", "condition": "data.id = '2'", "then": [{"type": "fail", "message": "Not {{data.city}}"}]},
                ]),
            ),
        ),
        (
            "archiving",
            (
                json!({"archive": {"to": "twin:/out/"}, "done_file": "READY", "read": {"mode": "per_line"}}),
                json!([hook("data.id")]),
            ),
        ),
        (
            "converting",
            (
                archive.clone(),
                json!([
                    {"type": "convert", "id": "whole", "to": "/out/a.csv", "if_exists": "keep_both"},
                    add("{{steps.whole.records}}"),
                    {"type": "convert", "source": "trigger", "to": "/out/{{data.city}}.json", "if_exists": "keep_both"},
                ]),
            ),
        ),
        (
            "packing",
            (
                json!({}),
                json!([
                    {"type": "zip", "source": "/old", "to": "/out/old.zip", "if_exists": "keep_both"},
                    {"type": "pgp_encrypt", "key": "own", "if_exists": "keep_both"},
                    {"type": "pgp_decrypt", "key": "own", "if_exists": "keep_both"},
                    {"type": "unzip", "to": "/out/", "if_exists": "keep_both"},
                ]),
            ),
        ),
        (
            "messages",
            (
                json!({}),
                json!([
                    chat("slack"),
                    chat("teams"),
                    {"type": "telegram", "api": "URL", "local_network": true, "token": "1:a", "chat": 7, "text": "telegram"},
                    {"type": "email", "via": "post", "to": "ops@example.com", "attach": true},
                ]),
            ),
        ),
        (
            "code",
            (
                archive,
                json!([
                    {"type": "script", "code": "GetVFSByName('disk').WriteFileAsText('/out/script', 'x', 0, FromEnd)"},
                    {"type": "command", "program": "sh", "args": ["-c", "printf x >> DISK/command"]},
                ]),
            ),
        ),
        (
            "sent",
            (
                json!({"type": "upload"}),
                json!([{"type": "move", "to": "/out/", "if_exists": "keep_both"}, hook("file.name")]),
            ),
        ),
    ])
}

struct Stage {
    bench: Bench,
    smtp: Smtpd,
    is_sent: bool,
}

#[derive(Debug, PartialEq)]
struct Outcome {
    files: Vec<String>,
    runs: Vec<(String, RunStatus, Option<String>, u64)>,
    /// One for each idempotency key, or for each message.
    sent: Vec<String>,
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.file_type().unwrap() {
            kind if kind.is_dir() => copy_folder(&entry.path(), &to.join(entry.file_name())),
            kind if kind.is_file() && !entry.file_name().to_string_lossy().ends_with("-shm") => {
                drop(fs::copy(entry.path(), to.join(entry.file_name())))
            }
            _ => {}
        }
    }
}

impl Stage {
    async fn new((trigger, steps): (Value, Value)) -> Self {
        let (bench, smtp, is_sent) = (Bench::new(), Smtpd::start("none"), trigger["type"] == "upload");
        bench.receiver.answer(|_| filewright_rig::Answer(200, String::new(), r#"{"ok": true}"#.to_owned()));
        let mut watch = json!({"type": "file", "folder": "disk:/in", "settle": "0s", "extensions": ["csv"]});
        watch.as_object_mut().unwrap().extend(trigger.as_object().unwrap().clone());
        let disk = json!({"type": "local", "root": bench.disk});
        let on_error = json!([{"type": "write", "path": "/out/errors", "content": "{{error.step}}", "append": true}]);
        // The second must never take what the first writes for an arrival.
        let automations = json!([
            {"name": "Job", "location": "disk", "trigger": if is_sent { trigger } else { watch }, "steps": steps, "on_error": on_error},
            {"name": "Next", "trigger": {"type": "file", "folder": "disk:/out", "settle": "0s", "existing": "ignore"}},
        ]);
        let text = json!({"version": 1, "locations": {"disk": disk, "twin": disk, "post": smtp.location}, "automations": automations});
        let text = text.to_string().replace("URL", &bench.receiver.url).replace("DISK", bench.disk.to_str().unwrap());
        assert_eq!(bench.client.call(Apply { text, only_check: false }).await.unwrap().errors, []);
        bench
            .client
            .call(GenerateKey { name: "own".to_owned(), owner: None, algorithm: crate::api::KeyAlgorithm::Curve25519 })
            .await
            .unwrap();
        let stage = Self { bench, smtp, is_sent };
        stage.lay_files();
        poll(&stage.bench.client, "Next").await.unwrap();
        stage.bench.client.close().await;
        stage
    }

    fn lay_files(&self) {
        fs::remove_dir_all(&self.bench.disk).unwrap();
        for (name, text) in
            [("in/a.csv", TABLE), ("in/READY", ""), ("out/a.csv", "older"), ("old/x", "1"), ("old/y", "2")]
        {
            let file = fs::File::options().write(true).open(put(self.bench.disk.join(name), text)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
        }
    }

    /// `None` if the work ended before it came to that point. Beside the outcome is how many messages were repeated.
    async fn play(&self, fault: Fault, at: u64) -> Option<(Outcome, usize)> {
        let (folder, before) = (TempDir::new().unwrap(), (self.bench.receiver.count(), self.smtp.mails().len()));
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
        copy_folder(&self.bench.folder.path().join("home"), &first);
        self.lay_files();
        let probe = Probe::new(fault, at, &first);
        let mut home = Home::at(&first).unwrap();
        home.probe = Some(probe.clone());
        let mut client = Client::new(home, Clock::default());
        let large = put(folder.path().join("a.csv"), TABLE.repeat(10_000));
        let send = || SendFiles { name: "Job".to_owned(), files: vec![FileToSend::Path { path: large.clone() }] };
        let is_stored = !self.is_sent || client.call(send()).await.is_ok();
        let _ = poll(&client, "Job").await;
        if fault != Fault::StoreFails {
            copy_folder(&first, &second);
            probe.lose_unflushed(&second, &self.bench.folder.path().join("home"));
            client.close().await;
            client = Client::new(Home::at(&second).unwrap(), Clock::default());
        }
        if !probe.has_tripped.load(Ordering::SeqCst) && at != u64::MAX {
            client.close().await;
            return None;
        }
        if !is_stored {
            client.call(send()).await.unwrap();
        }
        for name in ["Job", "Next", "Job"] {
            poll(&client, name).await.unwrap();
        }
        let runs = client.call(ListRuns { limit: 10, ..ListRuns::default() }).await.unwrap();
        client.close().await;

        let requests = self.bench.receiver.requests().split_off(before.0);
        let repeats = requests.iter().filter(|request| !request.headers.contains_key("x-idempotency-key")).count();
        let requests: BTreeSet<_> = requests
            .into_iter()
            .map(|mut request| (request.headers.remove("x-idempotency-key"), request.body))
            .collect();
        let mails = self.smtp.mails().split_off(before.1);
        let repeats = repeats + mails.len();
        let mails: BTreeSet<_> = mails
            .iter()
            .map(|mail| (Some(mail["headers"]["message-id"].to_string()), mail["files"].to_string()))
            .collect();
        let repeats = repeats - mails.len() - requests.iter().filter(|(key, _)| key.is_none()).count();
        let mut sent: Vec<String> = requests.into_iter().chain(mails).map(|(_, body)| body).collect();
        sent.sort();
        let short = |file: String| match file.split_once('=') {
            Some((name, _)) if name.ends_with(".zip") || name.ends_with(".pgp") => name.to_owned(),
            _ if file.len() > 1000 => format!("{} {}", &file[..30], file.len()),
            _ => file,
        };
        let runs = runs.into_iter().map(|run| (run.automation, run.status, run.error, run.lines.succeeded)).collect();
        Some((Outcome { files: tree(&self.bench.disk).into_iter().map(short).collect(), runs, sent }, repeats))
    }
}

async fn poll(client: &Client, name: &str) -> filewright_base::Result<()> {
    client.call(Poll { name: name.to_owned(), since: None }).await.map(drop)
}

/// A script or a command that was cut off fails its run, leaves the file, and has not run twice.
fn is_cut_off(outcome: &Outcome) -> bool {
    matches!(&outcome.runs[..], [(_, RunStatus::Failed, Some(error), _)] if error.contains("cut off in the middle"))
        && outcome.files.contains(&format!("in/a.csv={TABLE}"))
        && !outcome.files.iter().any(|file| file.ends_with("xx") || file.contains(".part"))
}

async fn sweep(name: &str) {
    let stage = Stage::new(scenarios().remove(name).unwrap()).await;
    let (expected, _) = stage.play(Fault::Kill, u64::MAX).await.unwrap();
    assert_eq!(
        expected.runs.iter().map(|run| run.1 == RunStatus::Succeeded).collect::<Vec<_>>(),
        [name != "lines"],
        "{expected:?}"
    );
    for fault in [Fault::Kill, Fault::PowerCut, Fault::StoreFails] {
        let mut at = 0;
        while let Some((outcome, repeats)) = stage.play(fault, at).await {
            if !is_cut_off(&outcome) {
                assert_eq!(outcome, expected, "{fault:?} at {at}");
            }
            assert!(repeats <= 1, "{fault:?} at {at} repeated {repeats} messages");
            at += 1;
        }
        assert!(at > 5);
        println!("{name}: {at} points for {fault:?}");
    }
}

macro_rules! sweeps {
    ($($name:ident),+) => {
        $(#[tokio::test]
        async fn $name() {
            sweep(stringify!($name)).await;
        })+

        #[test]
        fn every_type_of_step_is_swept() {
            let all = scenarios();
            assert_eq!(BTreeSet::from([$(stringify!($name)),+]), all.keys().copied().collect());
            let swept = json!(all).to_string();

            for kind in filewright_steps::StepKind::TYPES {
                assert!(swept.contains(&format!(r#""type":"{kind}""#)), "{kind}");
            }
        }
    };
}

sweeps!(files, flow, lines, archiving, converting, packing, messages, code, sent);
