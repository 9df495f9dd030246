//! One `serve` through many runs and lines. `FILEWRIGHT_RUNS` says how many, with ten lines each.

use filewright_rig::{Receiver, put, setting, until};
use serde_json::json;

use crate::app::{App, watch};

#[test]
fn memory_and_open_files_stay_flat() {
    let (app, receiver, runs) = (App::new(), Receiver::start(), setting("RUNS", 600));
    let trigger = json!({"concurrency": 4, "read": {"mode": "per_line"}, "archive": {"to": "/done/{{$substring(file.name, 0, 3)}}/"}});
    app.define(watch("disk:/in", trigger), json!([receiver.step("data.id")]));
    let serving = app.serve();
    let process = std::path::PathBuf::from(format!("/proc/{}", serving.0.id()));
    let (mut samples, mut posted) = (Vec::new(), 0);
    for start in (0..runs).step_by(100) {
        for number in start..start + 100 {
            std::fs::rename(
                put(app.disk.join("next"), format!("id\n{}", "1\n".repeat(10))),
                app.disk.join(format!("in/{number:06}.csv")),
            )
            .unwrap();
        }
        until(|| std::fs::read_dir(app.disk.join("in")).unwrap().count() == 0);
        posted += receiver.take().len();
        let status = std::fs::read_to_string(process.join("status")).unwrap();
        let kilobytes: usize =
            status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
        samples.push((kilobytes >> 10, std::fs::read_dir(process.join("fd")).unwrap().count()));
    }
    let (early, late) = (samples[samples.len() / 5], samples[samples.len() - 1]);
    println!("{runs} runs: MB and open files were {early:?} after a fifth, and {late:?} at the end");
    assert!(posted == runs * 10 && late.0 <= early.0 + 24 && late.1 <= early.1 + 24, "{samples:?}");
}
