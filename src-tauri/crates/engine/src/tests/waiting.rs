//! Settling, and the waits between retries.

use filewright_rig::{Answer, put};

use super::*;
use crate::api::{RunStatus, StartRun};

#[tokio::test]
async fn a_file_runs_only_once_it_has_held_still_for_its_settle_time() {
    let bench = Bench::new();
    bench
        .define(json!({"type": "file", "folder": "/in", "poll": "1h"}), json!([bench.receiver.step("file.size")]))
        .await;
    put(bench.disk.join("in/a"), "1");
    bench.arm();
    for content in ["12", "123"] {
        until(async || bench.summary().await.last_checked == Some(bench.clock.now())).await;
        put(bench.disk.join("in/a"), content);
        bench.pass(10);
    }
    until(async || bench.summary().await.last_checked == Some(bench.clock.now())).await;
    assert!(bench.runs().await.is_empty());
    bench.pass(10);
    until(async || bench.receiver.count() == 1).await;
    assert_eq!(bench.receiver.bodies(), json!(["3"]));
}

#[tokio::test]
async fn retries_keep_their_key_wait_longer_each_time_and_honour_retry_after() {
    let bench = Bench::new();
    let (clock, times) = (bench.clock.clone(), Arc::new(parking_lot::Mutex::new(Vec::new())));
    let seen = times.clone();
    bench.receiver.answer(move |request| {
        seen.lock().push(clock.now().as_second());
        if request.headers["x-automation-attempt"] == "1" {
            Answer(429, "Retry-After: 30\r\n".to_owned(), String::new())
        } else {
            503.into()
        }
    });
    bench.define(json!({"type": "manual"}), json!([bench.receiver.step("1")])).await;
    bench
        .client
        .call(StartRun { event: None, name: "Job".to_owned(), file: None, params: Default::default() })
        .await
        .unwrap();
    until(async || {
        bench.pass(1);
        bench.runs().await[0].status == RunStatus::Failed
    })
    .await;
    let (times, requests) = (times.lock().clone(), bench.receiver.requests());
    assert!(
        times.len() == 4 && times.windows(2).zip([1, 30, 4]).all(|(pair, least)| pair[1] - pair[0] >= least),
        "{times:?}"
    );
    assert!(requests.iter().all(|request| request.key() == requests[0].key()));
    assert!(bench.runs().await[0].error.as_ref().unwrap().starts_with("after 4 tries"));
}

#[tokio::test]
async fn stopping_does_not_wait_out_a_retry_and_the_next_engine_goes_on() {
    let mut bench = Bench::new();
    bench.receiver.answer(|_| 503);
    bench.define(json!({"type": "manual"}), json!([bench.receiver.step("1")])).await;
    bench
        .client
        .call(StartRun { event: None, name: "Job".to_owned(), file: None, params: Default::default() })
        .await
        .unwrap();
    until(async || bench.receiver.count() == 1).await;
    bench.restart().await;
    bench.receiver.answer(|_| 200);
    bench.arm();
    until(async || bench.runs().await[0].status == RunStatus::Succeeded).await;
}
