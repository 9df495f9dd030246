//! From the run's file to `data`.

use filewright_base::{Error, Result, Value};
use filewright_formats::{Mode, ReadOptions, Table};
use filewright_steps::{self as steps, Failure};

use super::services::Run;
use super::walk::Walk;

/// Reading this much takes less time than handing it to another thread.
const MOST_INLINE_BYTES: u64 = 16 << 10;

enum Read {
    Whole(Value),
    ByLine,
}

impl<'a> Run<'a> {
    pub async fn read_and_walk(&'a self, walk: &mut Walk<'a>) -> Result<Result<(), Failure>> {
        let name = self.facts.file.as_ref().and_then(|file| file.place.path.name()).map(|name| name.to_string());
        let filename = name.as_deref().map(|name| ("filename", Value::from(name)));
        walk.frame.data = Value::object(filename.clone());
        let Some(options) = self.automation.trigger.read() else { return walk.steps(&self.automation.steps).await };
        let name = name.unwrap_or_default();
        match self.read(name.clone(), options.clone()).await {
            Ok((table, Read::ByLine)) => self.each_line(table, options.concurrency.map_or(1, usize::from)).await,
            Ok((table, Read::Whole(content))) => {
                walk.frame.data = Value::object(filename.into_iter().chain([("content", content)]));
                walk.frame.table = Some(steps::Table { columns: table.columns().clone(), per_line: false });
                walk.steps(&self.automation.steps).await
            }
            Err(error) => self.failure_at("read", error.during(format!("cannot read {name}").trim_end())).map(Err),
        }
    }

    async fn read(&self, name: String, options: ReadOptions) -> Result<(Table, Read)> {
        let original = self.original.ok_or_else(|| Error::failed("this run has no file"))?;
        let (source, size) = (original.source().await?, original.version.size);
        let read = move || {
            let table = Table::check(&name, size, source, &options)?;
            let read = match options.mode {
                Mode::Whole => Read::Whole(Value::List(table.records()?.collect::<Result<_>>()?)),
                Mode::PerLine => Read::ByLine,
            };
            Ok((table, read))
        };
        if size <= MOST_INLINE_BYTES { read() } else { tokio::task::spawn_blocking(read).await? }
    }
}
