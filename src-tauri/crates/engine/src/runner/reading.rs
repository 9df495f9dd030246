//! From the run's file to `data`.

use filewright_base::{Error, Result, Value, words};
use filewright_formats::{Mode, ReadOptions, Table};
use filewright_steps::{self as steps, FileEvent, Frame};

use super::services::Run;
use super::walk::{Walk, Walked};
use crate::api::Level;

/// Reading this much takes less time than handing it to another thread.
const MOST_INLINE_BYTES: u64 = 16 << 10;

pub fn line_frame(table: &Table, number: u64, record: Value) -> Frame {
    let table = table.columns().map(|columns| steps::Table { columns: columns.clone(), per_line: true });
    Frame { line: Some(number), data: record, has_content: true, table, ..Frame::default() }
}

impl<'a> Run<'a> {
    pub async fn read_and_walk(&'a self, walk: &mut Walk<'a>) -> Walked {
        match self.read(&mut walk.frame).await {
            Ok(None) => walk.steps(&self.automation.steps).await,
            Ok(Some((table, options))) => self.each_line(table, options.concurrency.map_or(1, usize::from)).await,
            Err(error) => self.failure_at("read", error).map(Err),
        }
    }

    /// Fills in the run's own frame. Returns the table if it is to be taken line by line.
    pub async fn read(&self, frame: &mut Frame) -> Result<Option<(Table, &'a ReadOptions)>> {
        let name = self.facts.file.as_ref().and_then(|file| file.place.path.name()).map(|name| name.to_string());
        let filename = name.as_deref().map(|name| ("filename", Value::from(name)));
        frame.data = Value::object(filename.clone());
        let has_bytes = self.row.event != FileEvent::Deleted && !self.row.is_folder;
        let Some(options) = self.automation.trigger.read().filter(|_| has_bytes) else { return Ok(None) };
        let (original, name) = self.original.zip(name).ok_or_else(|| Error::failed("this run has no file to read"))?;
        let (source, size, own) = (original.source().await?, original.version.size, options.clone());
        let read = move || {
            let table =
                Table::check(&name, size, source, &own).map_err(|error| error.during(format!("cannot read {name}")))?;
            let content = (own.mode == Mode::Whole).then(|| table.content()).transpose()?;
            Result::<_>::Ok((table, content))
        };
        let (table, content) =
            if size <= MOST_INLINE_BYTES { read()? } else { tokio::task::spawn_blocking(read).await?? };
        self.note(Level::Info, format!("Read {}", words::count(table.count(), "record")));
        let Some(content) = content else { return Ok(Some((table, options))) };
        frame.data = Value::object(filename.into_iter().chain([("content", content)]));
        (frame.table, frame.has_content) =
            (table.columns().map(|columns| steps::Table { columns: columns.clone(), per_line: false }), true);
        Ok(None)
    }
}
