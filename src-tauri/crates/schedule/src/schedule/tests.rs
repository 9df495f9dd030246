use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn schedule(fields: Value) -> Result<Schedule> {
    filewright_base::definition::read::<Schedule>(fields).and_then(|schedule| schedule.check().map(|()| schedule))
}

/// In Paris, as UTC.
fn upcoming(fields: Value) -> Upcoming {
    let (schedule, saved) = (schedule(fields).unwrap(), "2030-01-01T00:00:00.4Z".parse().unwrap());
    let timetable = schedule.in_zone("Europe/Paris".parse().unwrap(), saved);
    timetable.describe(timetable.times_after(saved).take(3).collect())
}

#[test]
fn each_kind_of_schedule_fires_when_its_sentence_says() {
    for (fields, sentence, times) in [
        (
            json!({"repeat": "never", "starts": "2030-05-01 08:00:30"}),
            "Once, on 1 May 2030 at 08:00:30",
            "05-01 06:00:30",
        ),
        (json!({"every": "90m"}), "Every 90 minutes", "01-01 01:30:00, 01-01 03:00:00, 01-01 04:30:00"),
        (
            json!({"every": "1d", "starts": "2030-03-30T09:00", "ends": {"on": "2030-03-31"}}),
            "Every 24 hours, starting 30 March 2030 at 09:00, until 31 March 2030",
            "03-30 08:00:00, 03-31 08:00:00",
        ),
        (
            json!({"repeat": "hourly", "starts": "2030-10-27T01:15:20"}),
            "At minute 15 and second 20 of every hour, starting 27 October 2030 at 01:15:20",
            "10-26 23:15:20, 10-27 00:15:20, 10-27 01:15:20",
        ),
        (
            json!({"repeat": "weekly", "days": ["sun", "tue"], "starts": "2030-01-02T00:30", "except": ["2030-01-08"]}),
            "At 00:30, every Tuesday and Sunday, starting 2 January 2030, except on 8 January 2030",
            "01-05 23:30:00, 01-12 23:30:00, 01-14 23:30:00",
        ),
        (
            json!({"repeat": "monthly", "starts": "2030-01-30T12:00"}),
            "At 12:00, on the 30th of every month, or the last day of a shorter one, starting 30 January 2030",
            "01-30 11:00:00, 02-28 11:00:00, 03-30 11:00:00",
        ),
        (
            json!({"repeat": "monthly", "by": "weekday", "starts": "2030-01-29T12:00"}),
            "At 12:00, on the last Tuesday of every month, starting 29 January 2030",
            "01-29 11:00:00, 02-26 11:00:00, 03-26 11:00:00",
        ),
        (
            json!({"repeat": "annually", "starts": "2028-02-29T12:00"}),
            "At 12:00, on the last day of every February, starting 29 February 2028",
            "02-28 11:00:00, 02-28 11:00:00, 02-29 11:00:00",
        ),
    ] {
        let found = upcoming(fields);
        let next: Vec<String> = found.next.iter().map(|time| time.strftime("%m-%d %T").to_string()).collect();
        assert_eq!((found.description.as_str(), next.join(", ").as_str()), (sentence, times));
    }
}

#[test]
fn a_time_that_a_clock_change_touches_fires_once_and_has_a_note() {
    let spring = upcoming(json!({"repeat": "daily", "starts": "2030-03-30T02:30"}));
    assert_eq!(spring.next[1].to_string(), "2030-03-31T01:00:00Z");
    assert!(
        spring.notes[0].is_none() && spring.notes[1].as_ref().unwrap().contains("skip") && spring.notes[2].is_none()
    );
    let autumn = upcoming(json!({"cron": "30 2 * * *", "starts": "2030-10-26T00:00"}));
    assert_eq!(autumn.next[2].to_string(), "2030-10-28T01:30:00Z");
    assert!(autumn.notes[1].as_ref().unwrap().contains("twice"));
}

#[test]
fn a_schedule_that_is_unclear_or_never_fires_is_refused_on_its_field() {
    for (fields, field) in [
        (json!({}), "cron"),
        (json!({"cron": "@daily", "every": "1h"}), "every"),
        (json!({"every": "10ms"}), "every"),
        (json!({"repeat": "daily"}), "starts"),
        (json!({"repeat": "daily", "starts": "2030-01-01T09:00+02:00"}), "starts"),
        (json!({"repeat": "daily", "starts": "2030-02-30T09:00"}), "starts"),
        (json!({"cron": "@daily", "days": ["mon"]}), "days"),
        (json!({"cron": "@daily", "starts": "2030-01-02", "ends": {"on": "2030-01-01"}}), "ends.on"),
        (json!({"cron": "@daily", "ends": {"after": 0}}), "ends.after"),
        (json!({"cron": "@daily", "except": ["01/02/2030"]}), "except[0]"),
    ] {
        assert_eq!(schedule(fields).unwrap_err().field.as_deref(), Some(field));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]


    #[test]
    fn a_daily_repeat_and_its_cron_agree_around_every_clock_change(
        zone in "Europe/Paris|America/Havana|America/Santiago|Australia/Lord_Howe|Africa/Cairo|America/Nuuk",
        change in 0..8_usize,
        hour in prop::sample::select(&[23, 0, 1, 2, 3][..]),
        minute in 0..60,
    ) {
        let zone: Zone = zone.parse().unwrap();
        let change = zone.rules().following("2030-01-01T00:00Z".parse().unwrap()).nth(change).unwrap().timestamp();
        let times = |fields: Value| -> Vec<Timestamp> {
            schedule(fields).unwrap().in_zone(zone.clone(), change).times_after(change - SignedDuration::from_hours(30)).take(4).collect()
        };
        let repeat = times(json!({"repeat": "daily", "starts": format!("2029-01-01T{hour:02}:{minute:02}")}));
        prop_assert_eq!(repeat, times(json!({"cron": format!("{minute} {hour} * * *")})));
    }
}
