//! One run for each planned instant, whatever the clock and the program do.

use super::*;
use crate::api::{AutomationState, Pause, Resume, RunStatus};

impl Bench {
    async fn hourly(more: Value) -> Self {
        let (bench, mut trigger) = (Self::new(), json!({"type": "schedule", "cron": "@hourly"}));
        trigger.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        bench.define(trigger, json!([bench.receiver.step("date.iso")])).await;
        bench.arm();
        bench
    }

    /// Waits until the history reads as expected: each run's planned hour and its status.
    async fn comes_to(&self, expected: &str) {
        let history = async || {
            let line = |run: &Run| format!("{} {:?}", run.planned_at.unwrap().strftime("%H"), run.status);
            self.runs().await.iter().map(line).collect::<Vec<_>>().join(", ")
        };
        let _ = tokio::time::timeout(Duration::from_secs(30), until(async || history().await == expected)).await;
        assert_eq!(history().await, expected);
    }
}

#[tokio::test]
async fn a_clock_that_is_set_back_fires_no_time_twice() {
    let bench = Bench::hourly(json!({})).await;
    bench.pass(3600);
    bench.comes_to("01 Succeeded").await;
    for seconds in [-1800, 1800, 3600] {
        bench.pass(seconds);
        bench.runs().await;
    }
    bench.comes_to("01 Succeeded, 02 Succeeded").await;
}

#[tokio::test]
async fn a_clock_that_was_years_ahead_does_not_silence_the_schedule() {
    let bench = Bench::hourly(json!({"missed": "skip"})).await;
    bench.pass(86_400 * 1000 + 60);
    bench.comes_to("01 Missed").await;
    bench.pass(-86_400 * 1000);
    until(async || bench.summary().await.next_run.is_some_and(|next| next.to_string() == "2030-01-01T01:00:00Z")).await;
    bench.pass(3540);
    bench.comes_to("01 Missed, 01 Succeeded").await;
}

#[tokio::test]
async fn times_that_passed_in_sleep_run_once_or_are_skipped_and_leave_a_record() {
    for (missed, after_sleep) in [("run_once", "02 Missed, 01 Succeeded"), ("skip", "01 Missed")] {
        let bench = Bench::hourly(json!({"missed": missed})).await;
        bench.pass(5 * 3600 + 600);
        bench.comes_to(after_sleep).await;
        bench.pass(3000);
        bench.comes_to(&format!("{after_sleep}, 06 Succeeded")).await;
    }
}

#[tokio::test]
async fn a_restart_at_the_very_moment_of_firing_gives_one_run() {
    let mut bench = Bench::hourly(json!({"missed": "skip", "overlap": "allow"})).await;
    for turns in 0..12 {
        bench.pass(3600);
        // Each time, the old engine gets a little further with firing before it stops.
        for _ in 0..turns {
            bench.runs().await;
        }
        bench.restart().await;
        bench.arm();
        until(async || bench.runs().await.len() > turns).await;
    }
    bench.comes_to(&(1..=12).map(|hour| format!("{hour:02} Succeeded")).collect::<Vec<_>>().join(", ")).await;
    assert_eq!(bench.receiver.count(), 12);
}

#[tokio::test]
async fn times_during_a_pause_are_not_missed() {
    let bench = Bench::hourly(json!({})).await;
    bench.client.call(Pause { name: "Job".to_owned() }).await.unwrap();
    bench.pass(2 * 3600 + 600);
    bench.client.call(Resume { name: "Job".to_owned() }).await.unwrap();
    bench.pass(3000);
    bench.comes_to("03 Succeeded").await;
}

#[tokio::test]
async fn a_count_ends_the_schedule_and_only_a_change_of_its_times_restarts_it() {
    let bench = Bench::hourly(json!({"ends": {"after": 1}})).await;
    bench.pass(3600);
    bench.comes_to("01 Succeeded").await;
    bench
        .define(json!({"type": "schedule", "cron": "@hourly", "ends": {"after": 1}, "overlap": "allow"}), json!([]))
        .await;
    assert_eq!(bench.summary().await.state, AutomationState::Finished);
    bench.define(json!({"type": "schedule", "every": "1h", "ends": {"after": 1}}), json!([])).await;
    bench.pass(3600);
    bench.comes_to("01 Succeeded, 02 Succeeded").await;
}

#[tokio::test]
async fn a_waiting_run_counts_as_an_overlap() {
    for (overlap, expected) in
        [("skip", "01 Waiting, 02 Skipped"), ("replace", "01 Halted, 02 Waiting"), ("allow", "01 Waiting, 02 Waiting")]
    {
        let bench = Bench::new();
        bench
            .define(
                json!({"type": "schedule", "cron": "@hourly", "overlap": overlap}),
                json!([{"type": "delay", "for": "1d"}]),
            )
            .await;
        bench.arm();
        bench.pass(3600);
        until(async || bench.runs().await.first().is_some_and(|run| run.status == RunStatus::Waiting)).await;
        bench.pass(3600);
        bench.comes_to(expected).await;
    }
}
