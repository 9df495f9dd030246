use filewright_rig::{Answer, Receiver, put, tree};
use ring::hmac;
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch, with};

#[test]
fn the_envelope_describes_the_line_and_is_signed_with_the_newest_secret() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/my file.csv"), "id\n7\n");
    app.define(
        watch("disk:/in", json!({"read": {"mode": "per_line"}})),
        json!([with(receiver.step(""), json!({"body": null}))]),
    );
    let secret = [(); 2].map(|()| app.call(0, &["rotate", "Job"]).out)[1].trim().to_owned();
    app.poll(0);
    let request = &receiver.requests()[0];
    let signature = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), request.body.as_bytes());
    assert_eq!(request.headers["x-hub-signature"], format!("sha256={}", hex::encode(signature)));
    let body = request.json();
    assert_eq!(body["Data"], json!({"Path": "/in/my file.csv", "Size": 5, "Content": {"id": "7"}, "Line": 1}));
    assert_eq!([&body["Topic"], &body["Metadata"]["IdempotencyKey"]], ["file.created", request.key()]);
}

#[test]
fn values_stay_text_in_a_url_and_the_answer_feeds_the_next_step() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|_| {
        Answer(201, String::new(), r#"{"id": 123456789012345678901, "name": "a/b?c&d", "up": ".."}"#.to_owned())
    });
    let to = |path: &str| with(receiver.step("steps.first"), json!({"url": receiver.url.clone() + path}));
    let run = app.perform(
        1,
        json!([
            with(receiver.step("1"), json!({"id": "first"})),
            to("/{{steps.first.body.name}}"),
            to("/a/{{steps.first.body.up}}/b")
        ]),
    );
    let requests = receiver.requests();
    assert_eq!((requests.len(), requests[1].path.as_str()), (2, "/a%2Fb%3Fc%26d"));
    assert_says(&requests[1].body, r#"{"status":201,"body":{"id":123456789012345678901,"#);
    assert_ne!(requests[0].key(), requests[1].key());
    assert_says(&run["error"], "`..`");
}

#[test]
fn a_refusal_or_a_redirect_is_not_tried_again() {
    let (app, receiver) = (App::new(), Receiver::start());
    for (status, said) in [(404, "404 Not Found: no such shop"), (307, "redirects are not followed")] {
        let location = format!("Location: {}/elsewhere\r\n", receiver.url);
        receiver.answer(move |_| Answer(status, location.clone(), "no such shop".to_owned()));
        assert_says(&app.perform(1, json!([receiver.step("1")]))["error"], said);
    }
    assert_eq!(receiver.count(), 2);
}

#[test]
fn a_private_address_needs_local_network() {
    let (app, receiver) = (App::new(), Receiver::start());
    let step = with(receiver.step("1"), json!({"local_network": false}));
    assert_says(
        app.apply(2, json!([{"name": "Job", "trigger": {"type": "manual"}, "steps": [step]}])),
        "steps[0].url: 127.0.0.1 is on this machine",
    );
}

#[test]
fn a_secret_is_sent_and_is_nowhere_else_even_when_echoed() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver
        .answer(|request| Answer(401, String::new(), json!({"seen": request.headers["authorization"]}).to_string()));
    app.feed(0, &["secret", "set", "token"], "Bearer stored-4471\n");
    let step = |secret: Value| with(receiver.step("1"), json!({"authorization": secret, "allow_failure": true}));
    let run = app.perform(0, json!([step(json!({"secret": "token"})), step(json!("Bearer literal-9920"))]));
    let sent: Vec<String> =
        receiver.requests().iter().map(|request| request.headers["authorization"].clone()).collect();
    assert_eq!(sent, ["Bearer stored-4471", "Bearer literal-9920"]);
    let everything = format!("{run}{}{}", app.call(0, &["export"]).out, tree(&app.home).concat());
    assert!(
        everything.contains("[secret]") && !everything.contains("stored-4471") && !everything.contains("literal-9920")
    );
}
