//! A bar on the terminal for the run that is going: its long transfers, or else its lines.

use std::io::{self, IsTerminal};
use std::time::Duration;

use filewright_engine::Client;
use filewright_engine::api::{ListRunning, ListTransfers, Run};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::harmless;

pub const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

pub const BYTES: &str = "{msg} {wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left";
const LINES: &str = "{msg} {wide_bar} {human_pos}/{human_len} lines, {eta} left";

pub fn show(bar: &ProgressBar, template: &str, subject: &str, done: u64, total: u64) {
    ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
    bar.set_length(total);
    bar.set_position(done);
    bar.set_message(harmless(subject));
}

pub async fn showing<T>(client: &Client, automation: Option<&str>, work: impl Future<Output = T>) -> T {
    let Some(name) = automation.filter(|_| io::stderr().is_terminal()) else { return work.await };
    let bar = ProgressBar::no_length();
    let follow = async {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            let running = client.call(ListRunning { name: name.to_owned() }).await.unwrap_or_default();
            let mut transfers = client.call(ListTransfers {}).await.unwrap_or_default();
            transfers.retain(|transfer| running.iter().any(|run| run.id == transfer.run));
            if let Some(largest) = transfers.iter().max_by_key(|transfer| transfer.total) {
                show(&bar, BYTES, &largest.path, largest.done, largest.total);
            } else if let Some(Run { lines, file, .. }) = running.into_iter().find(|run| run.lines.total > 0) {
                show(&bar, LINES, &file.unwrap_or_default(), lines.succeeded + lines.failed, lines.total);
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
