//! A bar on the terminal for the lines of the run that is going.

use std::io::{self, IsTerminal};
use std::time::Duration;

use filewright_engine::Client;
use filewright_engine::api::{ListRunning, Run};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::harmless;

const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

pub async fn showing<T>(client: &Client, automation: Option<&str>, work: impl Future<Output = T>) -> T {
    let Some(name) = automation.filter(|_| io::stderr().is_terminal()) else { return work.await };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} lines, {eta} left");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let follow = async {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            let running = client.call(ListRunning { name: name.to_owned() }).await.unwrap_or_default();
            if let Some(Run { lines, file, .. }) = running.into_iter().find(|run| run.lines.total > 0) {
                bar.set_length(lines.total);
                bar.set_position(lines.succeeded + lines.failed);
                bar.set_message(harmless(&file.unwrap_or_default()));
            }
        }
    };
    let done = tokio::select! {
        done = work => done,
        never = follow => never,
    };
    bar.finish_and_clear();
    done
}
