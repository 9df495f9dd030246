use proptest::prelude::*;

use super::*;

fn next(source: &str, zone: &str, after: &str) -> Vec<String> {
    let (cron, zone) = (source.parse::<Cron>().unwrap(), zone.parse().unwrap());
    let times = std::iter::successors(Some(after.parse().unwrap()), |after| cron.next_after(*after, &zone));
    times.skip(1).take(3).map(|time| time.strftime("%m-%d %H:%M").to_string()).collect()
}

#[test]
fn names_steps_and_special_days_fire_when_they_say() {
    let after = "2030-01-01T00:00:00.5Z";
    assert_eq!(next("5/20 * * * *", "UTC", after), ["01-01 00:05", "01-01 00:25", "01-01 00:45"]);
    assert_eq!(next("0 0 L * *", "UTC", after), ["01-31 00:00", "02-28 00:00", "03-31 00:00"]);
    assert_eq!(next("0 0 * jan tue#2,fri#L", "UTC", after), ["01-08 00:00", "01-25 00:00", "01-14 00:00"]);
    assert_eq!(next("0 0 * * SAT-SUN", "UTC", after), ["01-05 00:00", "01-06 00:00", "01-12 00:00"]);
}

#[test]
fn a_time_of_day_fires_once_across_a_clock_change() {
    assert_eq!(
        next("15,30 2 * * *", "Europe/Paris", "2030-03-31T00:00Z"),
        ["03-31 01:00", "04-01 00:15", "04-01 00:30"]
    );
    assert_eq!(next("30 2 * * *", "Europe/Paris", "2030-10-27T00:00Z"), ["10-27 00:30", "10-28 01:30", "10-29 01:30"]);
}

#[test]
fn a_gap_that_ends_on_the_next_day_keeps_its_time() {
    assert_eq!(next("30 23 * * SAT", "America/Nuuk", "2030-03-30T00:00Z")[0], "03-31 01:00");
}

#[test]
fn a_wildcard_fires_at_every_real_instant() {
    assert_eq!(next("@hourly", "Europe/Paris", "2030-10-26T23:30Z"), ["10-27 00:00", "10-27 01:00", "10-27 02:00"]);
    assert_eq!(
        next("*/30 2 * * *", "Europe/Paris", "2030-03-31T00:00Z"),
        ["04-01 00:00", "04-01 00:30", "04-02 00:00"]
    );
}

#[test]
fn a_refusal_gives_the_reason_and_a_correction() {
    for (source, said) in [
        ("0 30 9 * * *", "`30 9 * * *` means at 09:30, every day"),
        ("0 9 ? * MON", "`0 9 * * MON` means"),
        ("0 0 9 ? * 2", "Quartz numbers them differently"),
        ("0 9 1 * 1", "`0 9 1 * *` or `0 9 * * 1`"),
        ("0 0 31 4,6 *", "never comes"),
        ("0 22-2 * * *", "`22-23,0-2`"),
        ("*/90 * * * *", "1 to 60"),
        ("60 * * * *", "0 to 59"),
        ("@dayly", "`@daily`"),
        ("* * *", "has 3"),
    ] {
        let message = source.parse::<Cron>().unwrap_err().message;
        assert!(message.contains(said), "{source}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_grids_of_an_expression_spell_one_with_the_same_meaning(
        time in r"(\*|\*/[1-9]|[0-9]-5[0-9]/[1-9]|[0-9],[1-5][0-9]) (\*|\*/[1-9]|[0-9]-2[0-3]|[0-9],1[0-9])",
        date in r"(\*|L|[1-9],L|1-2[0-8]/[1-5]) (\*|[1-9]|\*/[2-6]) \*|\* \* ([0-7]|1-[2-7]|[0-6]#[1-5L]|1,5#2)",
    ) {
        let cron: Cron = format!("{time} {date}").parse().unwrap();
        let again: Cron = cron.grids().to_expression().parse().unwrap();
        prop_assert_eq!((again.grids(), again.in_words()), (cron.grids(), cron.in_words()));
    }
}

#[test]
fn the_sentence_says_what_fires() {
    for (source, sentence) in [
        ("* * * * *", "every minute"),
        ("*/15 8-17 * * 1-5", "every 15 minutes from 08:00 to 17:45, Monday to Friday"),
        ("*/25 * * * *", "at minutes 0, 25 and 50 of every hour"),
        ("5,55 4 * * 1,4", "at 04:05 and 04:55, on Monday and Thursday"),
        ("*/7 * * * *", "every 7 minutes from minute 0 to 56 of every hour"),
        ("2/5 8-9 * * *", "every 5 minutes from 08:02 to 09:57"),
        ("10-40 9,19 * * *", "every minute from 09:10 to 09:40 and from 19:10 to 19:40"),
        ("0 9 L 2-7 *", "at 09:00, on the last day of every month from February to July"),
        ("30 */2 * * *", "every 2 hours from 00:30"),
        ("0 9 1,15,L * *", "at 09:00, on the 1st, 15th and last day of every month"),
        ("0 9 * 3,9 2#2", "at 09:00, on the second Tuesday of March and September"),
        ("0 0 * 6-8 *", "at 00:00, every day, in June to August"),
    ] {
        assert_eq!(source.parse::<Cron>().unwrap().in_words(), sentence);
    }
}
