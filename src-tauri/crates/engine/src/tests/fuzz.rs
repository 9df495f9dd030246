//! Damaged definitions and mail are taken or refused, and nothing panics.

use filewright_base::{Duration, Size};
use filewright_rig::fuzz;
use filewright_schedule::{Cron, Zone};
use filewright_steps::{Facts, Frame, Named, Scope};
use filewright_storage::{Heading, Listen, Mailbox};
use filewright_template::Template;
use serde_json::json;

use crate::model::Workspace;
use crate::triggers::email::letter;

fn fuzz_text(samples: &[&str], parse: impl Fn(&str)) {
    fuzz(samples, |bytes| parse(&String::from_utf8_lossy(bytes)));
}

/// What was taken is written in a way that reads the same.
fn round_trip<T: std::str::FromStr + ToString>(text: &str) -> Option<T> {
    let read: T = text.parse().ok()?;
    assert_eq!(read.to_string().parse::<T>().ok().map(|again| again.to_string()), Some(read.to_string()));
    Some(read)
}

#[test]
fn cron() {
    fuzz_text(&["5/15 9-17 * jan-mar MON-FRI", "0,30 */4 L * *", "0 0 * * tue#2,fri#L", "@hourly"], |text| {
        let (zone, now) = ("Europe/Paris".parse::<Zone>().unwrap(), "2030-03-31T00:00Z".parse().unwrap());
        round_trip::<Cron>(text).into_iter().for_each(|cron| {
            assert!(!cron.in_words().is_empty() && cron.next_after(now, &zone).is_some_and(|next| next > now))
        });
    });
}

#[test]
fn small_fields() {
    fuzz_text(&["250ms", "1.5 GB", "[::1]:8080", "Ann <ann@exämple.com>"], |text| {
        let _ = (
            round_trip::<Duration>(text),
            round_trip::<Size>(text),
            round_trip::<Listen>(text),
            round_trip::<Mailbox>(text),
        );
    });
}

#[test]
fn templates() {
    let samples = [
        "a {{ $uppercase(data.name) & '}}' }} {{data.`b c` ?? 1.5e3}} é",
        "{{ $map(data.list[n > 1], function($v) { {\"k\": $v.n * 2} }) }}",
        "{{ $replace(data.name, /a(.)/i, \"$1\") ~> $pad(-9) /* c */ }}{{ [1..3] }}{{date.iso}}",
    ];
    let facts = Facts {
        run: 1,
        automation: 1,
        seed: Default::default(),
        started: jiff::Timestamp::UNIX_EPOCH.to_zoned_datetime(jiff::tz::TimeZone::UTC),
        origin: filewright_steps::Origin::Manual,
        actor: filewright_steps::Actor::User,
        event: Default::default(),
        particulars: Default::default(),
        file: None,
        location: None,
        params: Default::default(),
        read: None,
    };
    let frame = Frame {
        data: filewright_base::Value::from_json(br#"{"name": "Ann", "list": [{"n": 2}]}"#).unwrap(),
        ..Frame::default()
    };
    fuzz_text(&samples, |text| {
        let Some(template) = round_trip::<Template>(text) else { return };
        let _ = (
            template.check(&filewright_steps::names(None::<&str>)),
            template.render(&Scope::new(&facts, &frame, None)),
        );
    });
}

#[test]
fn workspaces() {
    let samples = [
        include_str!("../../../../../examples/orders-to-api.yaml"),
        include_str!("../../../../../examples/back-up-orders.yaml"),
    ];
    fuzz_text(&samples, |text| drop(Workspace::from_yaml(text).map(|workspace| workspace.check(&Named::default()))));
}

#[test]
fn mail() {
    let sample = "From: A <a@example.com>\r\nAuthentication-Results: mx; spf=fail (c) x=\"y\"\r\nSubject: =?utf-8?q?a=C3?=\r\nMessage-ID: <1@a>\r\n\
        Date: Sat, 2 Jan 2027 10:00:00 +0100\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/csv; name*0*=utf-8''a%C3; name*1=.csv\r\n\
        Content-Transfer-Encoding: base64\r\n\r\nYQo=\r\n--b\r\nContent-Type: message/rfc822\r\nContent-Disposition: attachment\r\n\r\nSubject: x\r\n\r\na=3D\r\n--b--\r\n";
    let trigger = serde_json::from_value(json!({"mailbox": "a", "senders": ["@example.com"]})).unwrap();
    // Its parser panics on this one in a build with debug assertions.
    let twisted = sample.replace(
        "--b\r\nContent-Type: message",
        "--b\r\nContent-Type: message/rfc822\r\nA: b\r\n\r\nYQo=\r\n--b\r\nContent-Type: message",
    );
    fuzz(&[sample, &twisted], |bytes| {
        let heading = Heading { uid: 1, size: 1, received: 0, header: bytes.to_vec() };
        let _ = (letter::mark(&heading), letter::judge(&trigger, &heading));
        assert!(letter::attachments(&trigger, bytes).iter().flatten().all(|(name, _)| name.as_str().len() <= 255));
    });
}
