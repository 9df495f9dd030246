//! Files that come by mail.

use filewright_rig::{Answer, Dovecot, PASSWORD, Receiver, Smtpd, certify, tree, until};
use serde_json::{Value, json};

use crate::app::{App, assert_says, with};

/// Each part is its headers, an empty line and its body.
fn mail(headers: &str, parts: &[&str]) -> String {
    let parts: String = parts.iter().map(|part| format!("--cut\n{part}\n")).collect();
    format!("{headers}\nContent-Type: multipart/mixed; boundary=cut\n\n--cut\n\nHello\n{parts}--cut--\n")
}

fn file(name: &str, text: &str) -> String {
    format!("Content-Disposition: attachment; filename=\"{name}\"\n\n{text}")
}

fn armed(server: &Dovecot, trigger: Value, steps: Value) -> App {
    let mut app = App::new();
    app.locations["post"] = server.location.clone();
    app.define(with(json!({"type": "email", "mailbox": "post"}), trigger), steps);
    app.poll(0);
    app
}

const ANN: &str = "From: Ann <ANN@example.com>\nSubject: =?utf-8?q?Gr=C3=BC=C3=9Fe?=";

#[test]
fn attachments_keep_their_bytes_and_names_and_the_mail_stays_unread() {
    let (server, receiver) = (Dovecot::start(), Receiver::start());
    server.deliver("INBOX", &mail(ANN, &[&file("old.csv", "0")]));
    let steps =
        json!([receiver.step("[context.source, context.from, context.subject]"), {"type": "copy", "to": "/out/"}]);
    let app = armed(&server, json!({"extensions": ["csv"], "senders": ["@example.com"]}), steps);
    let parts = [
        "Content-Type: text/csv; charset=utf-8\nContent-Disposition: inline; filename*=utf-8''M%C3%A4rz.csv\nContent-Transfer-Encoding: base64\n\nY2Fm6Qo",
        "Content-Type: application/applefile; name=März.csv\n\nfork",
        "Content-Type: text/csv; name=\"=?utf-8?B?w6k=?=.csv\"\nContent-Transfer-Encoding: quoted-printable\n\na=3D=\n1\nb=0D=0A",
        &file("../..\\\\up.csv", "x\ny"),
        &file("logo.png", "p"),
    ];
    server.deliver("INBOX", &mail(ANN, &parts));
    app.poll(0);
    app.poll(0);
    assert_eq!(tree(&app.disk), ["out/März.csv=caf\u{fffd}\n", "out/up.csv=x\r\ny", "out/é.csv=a=1\r\nb\r\n"]);
    assert_eq!(std::fs::read(app.disk.join("out/März.csv")).unwrap(), b"caf\xe9\n");
    assert_eq!(receiver.bodies(), json!(vec![["EMAIL", "ANN@example.com", "Grüße"]; 3]));
    assert_says(server.say(&["STATUS INBOX (UNSEEN)"]), "UNSEEN 2");
}

#[test]
fn a_mail_is_refused_whole_with_one_run_that_says_why() {
    let server = Dovecot::start();
    let app = armed(&server, json!({"senders": ["ann@example.com"], "max_files": 2, "max_size": 10}), json!([]));
    let (good, forged) = (
        file("a.csv", "1"),
        format!("Authentication-Results: mx; dmarc=fail\nAuthentication-Results: mx; dmarc=pass\n{ANN}"),
    );
    let mails = [
        (mail("From: \"ann@example.com\" <eve@example.net>", &[&good]), "eve@example.net is not among"),
        (mail(&format!("From: eve@example.net\n{ANN}"), &[&good]), "eve@example.net is not among"),
        (mail("Subject: x", &[&good]), "names no sender"),
        (mail(&forged, &[&good]), "DMARC"),
        (mail(ANN, &[&good, &good, &good]), "`max_files` is 2"),
        (mail(ANN, &[&good, &file("b.csv", "12345678901")]), "b.csv is past `max_size`"),
        (mail(ANN, &[&good, &file("b.csv", &format!("{}\n", "x".repeat(999)).repeat(27_000))]), "more than `max_size`"),
        (mail(ANN, &[]), "has no attachment"),
        (mail(ANN, &[&good]).replace("--cut--\n", ""), "cut off"),
    ];
    mails.iter().for_each(|(mail, _)| server.deliver("INBOX", mail));
    app.poll(0);
    assert_eq!(app.history("status"), json!(vec!["skipped"; mails.len()]));
    app.history("error").as_array().unwrap().iter().zip(mails).for_each(|(error, (_, why))| assert_says(error, why));
    assert_says(app.call(2, &["rerun", "1"]).err, "was refused");
}

#[test]
fn when_the_uids_turn_void_only_new_mail_runs() {
    let (server, receiver) = (Dovecot::start(), Receiver::start());
    server.say(&["CREATE Entw&APw-rfe"]);
    let deliver = |headers: &str, name| server.deliver("Entw&APw-rfe", &mail(headers, &[&file(name, "1")]));
    deliver(ANN, "old");
    let app = armed(&server, json!({"folder": "Entwürfe"}), json!([receiver.step("file.name")]));
    deliver(ANN, "one");
    deliver("Message-ID: <2@example.com>", "two");
    app.poll(0);
    server.say(&["RENAME Entw&APw-rfe Before", "CREATE Entw&APw-rfe", "SELECT Before", "COPY 1:* Entw&APw-rfe"]);
    // Its headers and size are those of two that are known.
    deliver(ANN, "new");
    app.poll(0);
    app.poll(0);
    assert_eq!(receiver.bodies(), json!(["one", "two", "new"]));
}

#[test]
fn new_mail_is_heard_of_at_once_also_one_with_no_file() {
    let (server, receiver) = (Dovecot::start(), Receiver::start());
    let hook = json!({"type": "webhook", "url": receiver.url, "local_network": true});
    let app = armed(&server, json!({"poll": "1h", "allow_no_files": true, "read": {}}), json!([hook]));
    let _serving = app.serve();
    for (count, parts) in [(1, &[&*file("a.csv", "id\n1")][..]), (2, &[])] {
        server.deliver("INBOX", &mail(ANN, parts));
        until(|| receiver.count() == count);
    }
    let bodies = receiver.bodies();
    assert_eq!(
        [&bodies[0]["Topic"], &bodies[1]["Topic"], &bodies[1]["Data"]["Subject"]],
        ["file.created", "email.received", "Grüße"]
    );
}

#[test]
fn each_kind_of_tls_works_and_a_failure_names_its_stage() {
    let (server, mut app) = (Dovecot::start(), App::new());
    let other = app.disk.join("other.pem");
    certify(&other, &app.disk.join("key.pem"));
    for (change, failure) in [
        (json!({}), ""),
        (json!({"port": server.plain_port, "tls": "explicit"}), ""),
        (json!({"port": server.plain_port, "tls": "none"}), ""),
        (json!({"ca_file": other}), "identity stage failed"),
        (
            json!({"password": "wrông"}),
            "login stage failed: the login of `orders` was not accepted: the server says [AUTH",
        ),
    ] {
        app.locations["post"] = with(server.location.clone(), change);
        app.define(json!({"type": "email", "mailbox": "post", "folder": "Nowhere"}), json!([]));
        assert_says(app.call((!failure.is_empty()).into(), &["location", "test", "post"]).err, failure);
        assert_says(app.poll(1), "cannot look in Nowhere of post");
    }
}

#[test]
fn oauth2_logs_in_to_both_kinds_of_server_and_keeps_the_newest_refresh_token() {
    let (imap, smtp, provider, mut app) = (Dovecot::start(), Smtpd::start("explicit"), Receiver::start(), App::new());
    provider.answer(|request| match request.body.rsplit_once("refresh_token=").map(|(_, token)| token) {
        Some("lapsed-1") => Answer(
            400,
            String::new(),
            json!({"error": "invalid_grant", "error_description": "lapsed-1 is old"}).to_string(),
        ),
        old => {
            let new = old.map(|old| format!("{old}x"));
            Answer(
                200,
                String::new(),
                json!({"access_token": PASSWORD, "expires_in": 3600, "refresh_token": new}).to_string(),
            )
        }
    });
    let by = |location: &Value, more| {
        with(
            location.clone(),
            json!({"password": null, "oauth2": with(json!({"token_url": provider.url, "client_id": "id"}), more)}),
        )
    };
    app.locations["post"] = by(&imap.location, json!({"refresh_token": "first"}));
    app.locations["stale"] = by(&imap.location, json!({"refresh_token": "lapsed-1"}));
    app.locations["out"] = by(&smtp.location, json!({"client_secret": "hush", "scope": "mail"}));
    let send = json!({"type": "email", "via": "out", "to": "ops@example.com"});
    app.perform(0, json!([send, send]));
    assert_eq!((smtp.mails().len(), provider.count()), (2, 1));
    app.call(0, &["location", "test", "post"]);
    app.apply(0, json!([]));
    app.call(0, &["location", "test", "post"]);
    assert_says(&provider.requests()[2].body, "refresh_token=firstx");
    assert_says(app.call(1, &["location", "test", "stale"]).err, "invalid_grant: [secret] is old");
}
