//! From the run's file to `data`.

use filewright_base::{Error, Result, Value, words};
use filewright_formats::{ReadOptions, Reader};
use filewright_steps::{FileEvent, Frame, Table};

use super::services::Run;
use super::walk::{Walk, Walked};
use crate::api::Level;

/// Reading this much takes less time than handing it to another thread.
const MOST_INLINE_BYTES: u64 = 16 << 10;

pub fn line_frame(reader: &Reader, number: u64, record: Value) -> Frame {
    let table = reader.columns().map(|columns| Table { columns: columns.clone(), per_line: true });
    Frame { line: Some(number), data: record, has_content: true, table, ..Frame::default() }
}

enum Read {
    Whole(Value, Option<filewright_formats::Names>),
    ByLine(Reader),
}

impl<'a> Run<'a> {
    pub async fn read_and_walk(&'a self, walk: &mut Walk<'a>) -> Walked {
        match self.read(&mut walk.frame).await {
            Ok(None) => walk.steps(&self.automation.steps).await,
            Ok(Some((reader, options))) => self.each_line(reader, options).await,
            Err(error) => self.failure_at("read", error).map(Err),
        }
    }

    /// Fills in the run's own frame. Returns the reader if the file is to be taken line by line.
    pub async fn read(&self, frame: &mut Frame) -> Result<Option<(Reader, &'a ReadOptions)>> {
        let name = self.facts.file.as_ref().and_then(|file| file.place.path.name());
        frame.data = Value::object(name.map(|name| ("filename", name.to_string().into())));
        let is_bare_mail = self.row.file.is_none() && self.row.particulars.from.is_some();
        let has_bytes = matches!(self.row.event, FileEvent::Created | FileEvent::Downloaded)
            && !self.row.is_folder
            && !is_bare_mail;
        let Some(options) = self.automation.trigger.read().filter(|_| has_bytes) else { return Ok(None) };
        let (original, file) =
            self.original.zip(self.facts.file.as_ref()).ok_or_else(|| Error::failed("this run has no file to read"))?;
        let (size, own) = (original.version.size, options.clone());
        let input = filewright_steps::input(&file.place, original.held().await?, size);
        let input = input.metered(self.engine.active.transfers.meter(self.row.id, &file.place, size));
        // A small workbook can unpack to much.
        let is_quick = size <= MOST_INLINE_BYTES && filewright_steps::bytes_to_sample(&file.place, options, 0) == 0;
        let read = move || {
            let read = match own.is_by_line() {
                true => Reader::check(&input, &own).map(|reader| (reader.count(), Read::ByLine(reader))),
                false => Reader::whole(&input, &own).map(|(data, columns, count)| (count, Read::Whole(data, columns))),
            };
            read.map_err(|error| error.during(format!("cannot read {}", input.name)))
        };
        let (count, read) = if is_quick { read()? } else { tokio::task::spawn_blocking(read).await?? };
        self.note(Level::Info, format!("Read {}", words::count(count, "record")));
        match read {
            Read::ByLine(reader) => return Ok(Some((reader, options))),
            Read::Whole(data, columns) => frame.take_file(data, columns),
        }
        Ok(None)
    }
}
