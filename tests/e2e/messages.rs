//! Chat and mail.

use std::sync::atomic::{AtomicBool, Ordering};

use filewright_rig::{Answer, PASSWORD, Receiver, Smtpd, chat_service, put, tree};
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch, with};

const TOKEN: &str = "4410:AAH-token_of_the_bot";

fn chats(service: &Receiver, more: &Value) -> Value {
    let url = |path: &str| format!("{}/{path}", service.url);
    let steps = [
        json!({"type": "slack", "url": url("services/T1/B1/slack-secret-9921")}),
        json!({"type": "teams", "url": url("workflows/1/invoke?sig=teams-secret-6610")}),
        json!({"type": "telegram", "api": service.url, "token": TOKEN, "chat": 77}),
    ];
    steps.map(|step| with(with(step, json!({"local_network": true, "retries": 0})), more.clone())).into()
}

#[test]
fn each_service_is_told_what_happened_in_its_own_shape() {
    let (app, service) = (App::new(), chat_service());
    put(app.disk.join("in/<!here> [a](b).csv"), "12345");
    app.define(watch("disk:/in", json!({})), chats(&service, &json!({})));
    app.poll(0);
    let bodies = service.bodies();
    assert_says(
        bodies[0]["text"].as_str().unwrap(),
        "*Job*\ndisk:/in/&lt;!here&gt; [a](b).csv has arrived\n5 bytes · run 1",
    );
    let run = &bodies[1]["attachments"][0]["content"]["body"][1]["inlines"][0];
    assert_eq!(*run, json!({"type": "TextRun", "text": "disk:/in/<!here> [a](b).csv has arrived"}));
    assert_eq!(bodies[2]["chat_id"], 77);

    let service = chat_service();
    app.define(json!({"type": "schedule", "cron": "0 9 * * *"}), chats(&service, &json!({})));
    app.call(0, &["run", "Job"]);
    assert_says(&service.bodies()[2]["text"], "It ran on schedule at");
}

#[test]
fn long_messages_are_cut_and_many_are_paced_as_the_services_demand() {
    let (app, service) = (App::new(), chat_service());
    let steps = chats(&service, &json!({"text": "{{$pad('', 60000, '😀\"\\n')}}"}));
    app.perform(0, json!([{"type": "for_each", "items": "[1, 2]", "steps": steps}]));
    assert_eq!(service.count(), 6);
}

#[test]
fn a_flood_error_is_waited_out_and_no_url_or_token_shows_in_a_refusal() {
    let (app, service, has_waited) = (App::new(), Receiver::start(), AtomicBool::new(false));
    service.answer(move |request| match request.path.contains("/bot") && !has_waited.swap(true, Ordering::Relaxed) {
        true => Answer(429, String::new(), json!({"parameters": {"retry_after": 2}}).to_string()),
        false => Answer(404, String::new(), format!("no {}", request.path)),
    });
    let run = app.perform(0, chats(&service, &json!({"allow_failure": true, "retries": 1})));
    let everything = format!("{run}{}{}", app.call(0, &["export"]).out, tree(&app.home).concat());
    assert_says(&everything, "trying again in 2 seconds");
    assert_says(&run["steps"][2]["error"], "404");
    assert!(["slack-secret", "teams-secret", "token_of_the_bot"].iter().all(|secret| !everything.contains(secret)));
}

#[test]
fn mail_goes_over_each_kind_of_tls_with_its_attachment() {
    for tls in ["explicit", "implicit", "none"] {
        let (mut app, server) = (App::new(), Smtpd::start(tls));
        app.locations["post"] = server.location.clone();
        put(app.disk.join("in/März.csv"), "who\n\"Zoë\nBcc: x@example.com\"\n");
        let mail = json!({
            "type": "email", "via": "post", "to": ["\"Ops, night\" <ops@example.com>", "b@example.com"],
            "subject": "From {{data.who}}", "text": ".\n.dot", "attach": true,
        });
        app.define(watch("disk:/in", json!({"read": {"mode": "per_line"}})), json!([mail]));
        app.call(0, &["location", "test", "post"]);
        app.poll(0);
        let mail = &server.mails()[0];
        assert_eq!(mail["to"], json!(["ops@example.com", "b@example.com"]));
        assert_eq!(
            [&mail["headers"]["subject"], &mail["headers"]["bcc"]],
            [&json!("From Zoë Bcc: x@example.com"), &Value::Null]
        );
        assert_eq!(mail["text"].as_str().unwrap().lines().collect::<Vec<_>>(), [".", ".dot"]);
        assert_eq!(mail["files"], json!({"März.csv": "who\n\"Zoë\nBcc: x@example.com\"\n"}));
    }
}

#[test]
fn a_mail_that_is_put_off_goes_once_and_one_that_is_refused_goes_to_nobody() {
    let (mut app, server) = (App::new(), Smtpd::start("explicit"));
    app.locations["post"] = server.location.clone();
    let mail = |to: &str| json!([{"type": "email", "via": "post", "to": to}]);
    assert_says(
        &app.perform(1, mail("a@example.com, nobody@example.com"))["error"],
        "nobody@example.com: the server says 550",
    );
    assert_says(&app.perform(1, mail("{{'a@example.com>\\r\\nDATA'}}"))["error"], "not a mail address");
    app.perform(0, mail("busy@example.com"));
    assert_eq!(server.mails().len(), 1);
    for (field, value, cause) in [("password", json!("wrong"), "login stage"), ("ca_file", Value::Null, "not trusted")]
    {
        app.locations["post"] = with(server.location.clone(), json!({field: value}));
        app.apply(0, json!([]));
        assert_says(app.call(1, &["location", "test", "post"]).err, cause);
    }
    assert_says(app.apply(2, json!([{"name": "A", "trigger": watch("post:/", json!({}))}])), "holds no files");
    assert!(!tree(&app.home).concat().contains(PASSWORD));
}

#[test]
fn an_automatic_pause_is_mailed_and_scripts_use_the_accounts_in_the_settings() {
    let (mut app, server, service) = (App::new(), Smtpd::start("explicit"), chat_service());
    app.locations["post"] = server.location.clone();
    (0..11).for_each(|number| drop(put(app.disk.join(format!("in/{number}")), "x")));
    app.define(watch("disk:/in", json!({})), json!([{"type": "fail", "message": "no good"}]));
    let (token, api) = (format!("telegram_token={TOKEN}"), format!("telegram_api={}", service.url));
    let settings =
        app.call(0, &["settings", "mail_via=post", "alert_to=ops@example.com", "telegram_chat=5", &token, &api]);
    assert!(!settings.out.contains(TOKEN));
    app.poll(1);
    assert_eq!(server.mails()[0]["headers"]["subject"], "Filewright has paused Job");
    assert_says(&server.mails()[0]["text"], "no good");

    let code = r#"SendMail("", "a@example.com", "Hi", "Text", "disk:/in/0"); NotifyViaTelegramBot("Hello")"#;
    app.perform(0, json!([{"type": "script", "code": code}]));
    assert_eq!(
        (&server.mails()[1]["files"], service.bodies()),
        (&json!({"0": "x"}), json!([{"chat_id": 5, "text": "Hello"}]))
    );
    app.call(0, &["settings", "telegram_token="]);
    assert_says(
        &app.perform(1, json!([{"type": "script", "code": "NotifyViaTelegramBot(1)"}]))["error"],
        "`telegram_token`",
    );
}
