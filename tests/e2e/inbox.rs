//! Partners at the built-in SFTP server, with the clients that they use.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use filewright_rig::{PASSWORD, Receiver, free_port, make_key, output, put, python, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, with};

struct Inbox {
    app: App,
    receiver: Receiver,
    port: u16,
    root: PathBuf,
    /// The partner's own folder, with the key `key`.
    desk: PathBuf,
}

impl Inbox {
    /// It has the usual `settle`, and only its rare poll beside the partners' deeds.
    fn with(trigger: Value, more_steps: &[Value]) -> Self {
        let (mut app, receiver, port) = (App::new(), Receiver::start(), free_port());
        let (root, desk) = (app.disk.with_file_name("inbox"), app.disk.with_file_name("desk"));
        put(desk.join("a.csv"), "id\n1\n");
        make_key(&desk.join("key"));
        let key = std::fs::read_to_string(desk.join("key.pub")).unwrap();
        let users =
            json!([{"name": "acme", "public_key": key}, {"name": "bolt", "password": PASSWORD, "folder": "/other"}]);
        app.locations["inbox"] = json!({"type": "inbox", "root": root, "listen": port, "users": users});
        let told = receiver.step("context.event & ' ' & file.path & ' ' & actor.id");
        let trigger = with(
            json!({"type": "file", "folder": "inbox:/", "recursive": true, "poll": "1h", "settle": "1h"}),
            trigger,
        );
        app.define(trigger, [&[told], more_steps].concat().into());
        Self { app, receiver, port, root, desk }
    }

    fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.desk).env("HOME", &self.desk).env_remove("SSH_AUTH_SOCK");
        command
    }

    fn ssh_options(&self) -> Vec<String> {
        let options =
            "-Fnone -oBatchMode=yes -oStrictHostKeyChecking=no -oUserKnownHostsFile=known -oIdentitiesOnly=yes -ikey";
        format!("{options} -oPort={}", self.port).split(' ').map(Into::into).collect()
    }

    /// What it prints, if all commands succeed.
    fn sftp(&self, commands: &str) -> Option<String> {
        let mut sftp = self.client("sftp");
        sftp.args(self.ssh_options()).args(["-b-", "acme@127.0.0.1"]);
        let mut sftp = sftp.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let _ = sftp.stdin.take().unwrap().write_all(commands.as_bytes());
        let said = sftp.wait_with_output().unwrap();
        said.status.success().then(|| String::from_utf8_lossy(&said.stdout).into_owned())
    }

    /// `code` has the transport `ssh` and the client `sftp`, as `bolt`.
    fn paramiko(&self, code: &str) -> Command {
        let login = format!(
            "ssh = paramiko.Transport(('127.0.0.1', {}))\nssh.connect(username='bolt', password='{PASSWORD}')",
            self.port
        );
        let mut command = self.client(python().to_str().unwrap());
        command.arg("-c").arg(format!("import os, paramiko\n{login}\nsftp = ssh.open_sftp_client()\n{code}"));
        command
    }

    /// In any order, since some clients keep their files' times.
    #[track_caller]
    fn hears(&self, events: &[&str]) {
        until(|| self.receiver.count() >= events.len());
        self.app.poll(0);
        let (mut heard, mut events): (Vec<String>, _) =
            (serde_json::from_value(self.receiver.bodies()).unwrap(), events.to_vec());
        heard.sort();
        events.sort_unstable();
        assert_eq!(heard, events);
    }
}

#[test]
fn every_client_raises_one_event_for_an_upload() {
    let inbox = Inbox::with(json!({}), &[]);
    let _serving = inbox.app.serve();
    inbox
        .sftp("put -p a.csv sftp.filepart\nrename sftp.filepart x.uploading\n!sleep 0.2\nrename x.uploading sftp")
        .unwrap();
    until(|| inbox.receiver.count() == 1);
    output(inbox.client("scp").args(inbox.ssh_options()).args(["-p", "a.csv", "acme@127.0.0.1:scp"]));
    let connect =
        format!("set sftp:connect-program 'ssh {}'; open -u acme, sftp://127.0.0.1", inbox.ssh_options().join(" "));
    output(inbox.client("lftp").arg("-c").arg(format!("{connect}; set xfer:use-temp-file yes; put a.csv -o lftp")));
    let remote = format!(":sftp,host=127.0.0.1,port={},user=acme,key_file=key:new/rclone", inbox.port);
    output(inbox.client("touch").args(["-d", "2020-01-01", "a.csv"]));
    for _ in 0..2 {
        output(inbox.client("rclone").args(["copyto", "--config=", "a.csv", &remote]));
    }
    output(
        &mut inbox
            .paramiko("sftp.put('a.csv', 'paramiko')\nsftp.utime('paramiko', (9, 9))\nsftp.chmod('paramiko', 0o600)"),
    );
    inbox.hears(&[
        "created acme/sftp acme",
        "created acme/scp acme",
        "created acme/lftp acme",
        "created acme/new/rclone acme",
        "created other/paramiko bolt",
    ]);
    assert!(tree(&inbox.root).iter().all(|file| file.ends_with("=id\n1\n")));
}

#[test]
fn a_file_runs_even_if_its_partner_replaces_and_deletes_it_at_once() {
    let inbox = Inbox::with(json!({}), &[json!({"type": "copy", "to": "disk:/", "if_exists": "keep_both"})]);
    let _serving = inbox.app.serve();
    inbox.app.call(0, &["pause", "Job"]);
    put(inbox.desk.join("b.csv"), "id\n2\n");
    output(inbox.client("touch").args(["-r", "a.csv", "b.csv"]));
    inbox.sftp("put -p a.csv x\nput -p b.csv x\nrm x").unwrap();
    inbox.app.call(0, &["resume", "Job"]);
    inbox.hears(&["created acme/x acme"; 2]);
    assert_eq!(tree(&inbox.app.disk), ["x=id\n1\n", "x (2)=id\n2\n"]);
}

#[test]
fn downloads_and_deletions_name_their_partner_and_pass_the_filter() {
    let filter = json!([{"field": "actor_id", "op": "is", "value": "acme"}]);
    let inbox = Inbox::with(json!({"events": ["downloaded", "deleted"], "filter": filter}), &[]);
    let _serving = inbox.app.serve();
    let large = "0123456789abcde\n".repeat(1 << 20);
    put(inbox.root.join("other/report"), &large);
    output(&mut inbox.paramiko("sftp.get('report', 'back')\nsftp.remove('report')"));
    assert!(std::fs::read_to_string(inbox.desk.join("back")).unwrap() == large);
    assert_says(inbox.sftp("put a.csv\nls -l\nget a.csv\nget a.csv\nrm a.csv").unwrap(), "5 ");
    inbox.hears(&["downloaded acme/a.csv acme", "downloaded acme/a.csv acme", "deleted acme/a.csv acme"]);
}

#[test]
fn a_partner_gets_nothing_outside_their_folder_and_a_stranger_nothing_at_all() {
    let mut inbox = Inbox::with(json!({}), &[]);
    let _serving = inbox.app.serve();
    put(inbox.root.join("other/secret"), "hush");
    output(Command::new("ln").args(["-s", "../other"]).arg(inbox.root.join("acme/link")));
    for command in [
        "get ../other/secret",
        "get link/secret",
        "put a.csv ../a",
        "put a.csv link/a",
        "mkdir /../x",
        "ln -s / up",
        "rmdir /",
    ] {
        assert_eq!(inbox.sftp(command), None, "{command}");
    }
    assert_says(inbox.sftp("cd ..\npwd").unwrap(), "directory: /\n");
    assert!(
        !inbox
            .client("ssh")
            .args(inbox.ssh_options())
            .args(["acme@127.0.0.1", "true"])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(tree(&inbox.root), ["other/secret=hush"]);

    let export = inbox.app.call(0, &["export"]).out;
    inbox.app.apply(0, json!([]));
    assert!(!export.contains(PASSWORD) && inbox.app.call(0, &["export"]).out == export);
    output(&mut inbox.paramiko(""));
    inbox.app.locations["inbox"]["users"] =
        json!([{"name": "acme", "password": PASSWORD}, {"name": "bolt", "password": "another"}]);
    inbox.app.apply(0, json!([]));
    assert_eq!(inbox.sftp("ls"), None);
    assert_says(String::from_utf8_lossy(&inbox.paramiko("").output().unwrap().stderr), "Authentication failed");
}

#[test]
fn a_closed_upload_survives_a_kill_and_a_broken_one_leaves_nothing() {
    let inbox = Inbox::with(json!({}), &[]);
    inbox.app.call(0, &["pause", "Job"]);
    let serving = inbox.app.serve();
    let half = "half = sftp.open('half', 'w')\nhalf.write('x')\nhalf.flush()";
    output(&mut inbox.paramiko(&format!("{half}\nos._exit(0)")));
    until(|| tree(&inbox.root).is_empty());
    inbox.sftp("ls").unwrap();
    output(&mut inbox.paramiko(&format!(
        "{half}\nsftp.put('a.csv', 'whole', confirm=False)\nos.kill({}, 9)\nos._exit(0)",
        serving.0.id()
    )));
    drop(serving);

    inbox.app.call(0, &["resume", "Job"]);
    let _serving = inbox.app.serve();
    inbox.hears(&["created other/whole bolt"]);
    assert_eq!(tree(&inbox.root), ["other/whole=id\n1\n"]);
    let known = output(inbox.client("ssh-keygen").args(["-lf", "known"]));
    assert_says(known, inbox.app.json(&["location", "test", "inbox"])[0]["host_key"].as_str().unwrap());
}

#[test]
fn filewright_itself_can_be_the_partner() {
    let (inbox, mut partner) = (Inbox::with(json!({}), &[]), App::new());
    let _serving = inbox.app.serve();
    partner.locations["far"] =
        json!({"type": "sftp", "host": "127.0.0.1", "port": inbox.port, "user": "bolt", "password": PASSWORD});
    partner.apply(0, json!([]));
    partner.call(0, &["location", "trust", "far"]);
    let large = "0123456789abcde\n".repeat(600_000);
    put(partner.disk.join("large"), &large);
    let add = json!({"type": "write", "path": "far:/deep/large", "content": "more", "append": true});
    partner.perform(0, json!([{"type": "copy", "source": "/large", "to": "far:/deep/"}, add]));
    inbox.hears(&["created other/deep/large bolt"; 2]);
    assert!(tree(&inbox.root) == [format!("other/deep/large={large}more")]);
}
