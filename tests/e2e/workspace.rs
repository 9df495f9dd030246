//! The workspace file, the vault and the data folder.

use std::fs;

use serde_json::{Value, json};

use crate::app::{App, assert_says, watch, with};

fn job(more: Value) -> Value {
    with(json!({"name": "Job", "trigger": watch("disk:/in", json!({})), "steps": []}), more)
}

#[test]
fn a_mistake_refuses_the_whole_file_and_names_its_field() {
    let app = App::new();
    let step = |step: Value| json!({"steps": [{"type": "if", "condition": "true", "else": [step]}]});
    for (mistake, said) in [
        (
            json!({"trigger": watch("disk:/in", json!({"read": {"mode": "perline"}}))}),
            "trigger.read.mode: `perline` is not a choice here; did you mean `per_line`?",
        ),
        (
            json!({"trigger": watch("dsk:/in", json!({}))}),
            "trigger.folder: there is no location `dsk`; did you mean `disk`?",
        ),
        (json!({"trigger": watch("disk:/in", json!({"settle": 10}))}), "trigger.settle: `10` is not a length of time"),
        (
            json!({"trigger": watch("disk:/in", json!({"extensions": "csv"}))}),
            "trigger.extensions: this must be a list",
        ),
        (
            json!({"trigger": watch("disk:/in", json!({"concurrency": 0}))}),
            "trigger.concurrency: this must be a whole number, 1 or more",
        ),
        (
            json!({"trigger": watch("disk:/in", json!({"archive": {"to": "/in/"}}))}),
            "trigger.archive.to: this is the watched folder itself",
        ),
        (
            json!({"zone": "Paris"}),
            "zone: `Paris` is not a time zone such as Europe/Paris; did you mean `Europe/Paris`?",
        ),
        (step(json!({"type": "cpy"})), "steps[0].else[0].type: there is no type `cpy`; did you mean `copy`?"),
        (step(json!({"type": "copy"})), "steps[0].else[0]: `to` is missing"),
        (
            step(json!({"type": "delete", "allow_falure": true})),
            "steps[0].else[0].allow_falure: unknown field `allow_falure`; did you mean `allow_failure`?",
        ),
        (
            step(json!({"type": "copy", "to": "/{{error.message}}"})),
            "steps[0].else[0].to: at character 4: there is no variable `error`",
        ),
        (
            step(json!({"type": "copy", "to": "{{file.path}}"})),
            "steps[0].else[0].to: `{{file.path}}` must start with `/`",
        ),
        (json!({"name": "Good"}), "name: `Good` is in the file twice"),
    ] {
        assert_says(
            app.apply(2, json!([job(json!({"name": "Good"})), job(mistake)])),
            &format!("automations[1].{said}"),
        );
    }
    let unclosed = app.feed(2, &["apply", "-"], "version: 1\nlocations: {a: {password: 'hush\n").err;
    assert!(unclosed.contains("line") && !unclosed.contains("hush"), "{unclosed}");
    for slip in ["password:hush", "password: a,hush"] {
        assert!(
            !app.feed(2, &["check", "-"], &format!("version: 1\nlocations: {{a: {{type: sftp, {slip}}}}}"))
                .err
                .contains("hush")
        );
    }
    assert!(app.json(&["list"]).is_empty());
}

#[test]
fn an_export_applies_again_unchanged_and_shows_a_pause() {
    let (app, _server) = App::with_server();
    let steps = json!([{"type": "webhook", "url": "https://example.com/", "body": "{\n  \"on\": \"no\"\n}"}]);
    app.apply(0, json!([job(json!({"tags": ["no", "007", "1e3"], "steps": steps})), job(json!({"name": "Other"}))]));
    app.call(0, &["pause", "Job"]);
    let exported = app.call(0, &["export"]).out;
    assert_says(&exported, "enabled: false");
    app.feed(0, &["apply", "-"], &exported);
    assert_eq!(app.call(0, &["export"]).out, exported);
    app.call(0, &["location", "test", "far"]);
    assert!(!app.call(0, &["export", "Other"]).out.contains("sftp"));
    assert_says(
        App::new().feed(0, &["check", "-"], &exported).err,
        "there is no secret `locations/far/private_key` yet",
    );
}

#[test]
fn a_pause_by_hand_outlasts_an_edit_and_one_by_the_file_ends_with_it() {
    let app = App::new();
    let state_after = |more: Value| {
        app.apply(0, json!([job(more)]));
        app.summary()["state"].clone()
    };
    assert_eq!([state_after(json!({"enabled": false})), state_after(json!({}))], ["paused", "active"]);
    app.call(0, &["pause", "Job"]);
    assert_eq!(
        [state_after(json!({"description": "Edited"})), state_after(json!({"enabled": true}))],
        ["paused", "active"]
    );
    state_after(json!({"enabled": false}));
    app.call(0, &["resume", "Job"]);
    app.call(0, &["pause", "Job"]);
    assert_eq!(state_after(json!({})), "paused");
}

#[test]
fn moving_a_location_under_another_automation_is_told_and_a_misspelt_name_removes_nothing() {
    let mut app = App::new();
    app.apply(0, json!([job(json!({}))]));
    app.locations["disk"]["root"] = json!(app.disk.join("in"));
    assert_says(app.apply(0, json!([job(json!({"name": "Other"}))])), "also for `Job`");
    app.feed(0, &["secret", "set", "token"], "1");
    assert_says(app.call(2, &["secret", "remove", "tokne"]).err, "did you mean `token`");
    assert_says(app.call(2, &["location", "remove", "dsk"]).err, "did you mean `disk`");
}

#[test]
fn a_lost_or_wrong_master_key_is_an_error_and_is_never_replaced() {
    let app = App::new();
    app.feed(0, &["secret", "set", "a"], "1");
    let key = app.home.join("master.key");
    fs::remove_file(&key).unwrap();
    assert_says(app.feed(1, &["secret", "set", "b"], "2").err, "master key");
    assert!(!key.exists());
    fs::write(&key, "00".repeat(32)).unwrap();
    assert_says(app.feed(1, &["secret", "set", "b"], "2").err, "does not open the stored secrets");
}

#[cfg(unix)]
#[test]
fn only_the_user_can_open_the_data_folder() {
    use std::os::unix::fs::PermissionsExt;
    let app = App::new();
    app.json(&["list"]);
    assert_eq!(fs::metadata(&app.home).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn an_unquoted_password_that_yaml_takes_for_a_tag_is_refused_and_not_shown() {
    let file = "version: 1\nlocations:\n  far:\n    type: ftp\n    host: a\n    user: b\n    password: !Pw1234\n";
    let said = App::new().feed(2, &["apply", "-"], file).err;
    assert!(said.contains("needs quotes") && !said.contains("Pw1234"), "{said}");
}
