//! Moving over from cron.

use filewright_rig::tree;
use serde_json::{Value, json};

use crate::app::{App, assert_says};

fn field(app: &App, name: &str) -> Value {
    app.json(&["list"]).into_iter().map(|automation| automation[name].clone()).collect()
}

#[test]
fn jobs_come_in_paused_and_run_as_cron_would_run_them() {
    let app = App::new();
    let crontab = format!(
        "# m h  dom mon dow   command\r\nOUT = \"{}\"\r\nDB_PASSWORD=hunter-22\r\nCRON_TZ=Asia/Tokyo\r\n\r\n# Nightly dump\r\n\
         30\t2 * * 1-5  echo \"$DB_PASSWORD {{{{x}}}} 5\\%\" | tee $OUT/dump\r\n@hourly true\r\n@hourly true\r\n",
        app.disk.display()
    );
    assert_says(app.feed(0, &["import-crontab", "-"], &crontab).err, "They are paused");
    assert_eq!(field(&app, "name"), json!(["Nightly dump", "true", "true 2"]));
    assert_eq!(field(&app, "state"), json!(["paused", "paused", "paused"]));
    assert_eq!(
        app.json(&["next", "Nightly dump", "--after", "2027-01-02T00:00:00Z"])[0]["next"][0],
        "2027-01-03T17:30:00Z"
    );
    let run = app.call(0, &["run", "Nightly dump", "--json"]).out;
    assert_eq!(tree(&app.disk), ["dump=hunter-22 {{x}} 5%\n"]);
    assert!(!(run + &app.call(0, &["export"]).out).contains("hunter-22"));
}

#[test]
fn a_line_that_cannot_be_taken_over_is_named_and_nothing_is_replaced() {
    let app = App::new();
    app.define(json!({"type": "manual"}), json!([{"type": "notify"}]));
    let crontab = "MAILTO=ops\n@reboot a\n0 0 1 * mon b\n* * * * * date +%F\n0 0 * * * root c\n61 * * * * d\nnonsense\n# Job\n@daily e\n";
    let said = app.feed(0, &["import-crontab", "-"], crontab).err;
    (1..=7).for_each(|line| assert_says(&said, &format!("line {line} is left out")));
    assert_eq!((field(&app, "name"), field(&app, "state")), (json!(["Job", "Job 2"]), json!(["active", "paused"])));
    assert_says(app.feed(2, &["import-crontab", "-"], "# nothing\n").err, "no job");
    assert_says(app.feed(0, &["import-crontab", "-", "--print"], "@daily f").out, "type: command");
    assert_eq!(field(&app, "name"), json!(["Job", "Job 2"]));
}

#[test]
fn a_job_is_named_without_its_passwords_and_its_output_is_in_the_log() {
    let app = App::new();
    app.feed(0, &["import-crontab", "-"], "@daily PGPASSWORD=hunter3 echo /dumped -p hunter4\n");
    assert_eq!(field(&app, "name"), json!(["echo /dumped"]));
    app.call(0, &["run", "echo /dumped"]);
    assert_says(app.call(0, &["log", "1"]).out, "/dumped -p");
}
