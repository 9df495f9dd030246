//! `filewright read`, which needs no engine and no data folder.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

use filewright_base::{Code, Error, Result};
use filewright_formats::{Input, Reader, Source};
use indicatif::ProgressBar;

use crate::{Exit, output, progress};

pub fn read(file: &Path, options: Option<&str>) -> Result<Exit> {
    let options =
        filewright_engine::model::read_options(options.unwrap_or("{}")).map_err(|error| error.at("--options"))?;
    let failed = |error: Error| error.during(format!("cannot read {}", file.display()));
    let metadata = file.metadata().map_err(Error::from).map_err(failed)?;
    if !metadata.is_file() {
        return Err(failed(Error::refused("it is not a plain file")));
    }
    let (name, meter) = (file.file_name().unwrap_or_default().to_string_lossy(), Arc::new(AtomicU64::new(0)));
    let input = Input::new(name, metadata.len(), Source::File(file.to_owned())).metered(Some(meter.clone()));
    let (bar, mut exit) = (ProgressBar::no_length(), Exit::Done);
    let print = |lines: &[u8], problems: &[String]| {
        problems.iter().for_each(|problem| bar.suspend(|| output::tell(&format!("error: {problem}"))));
        exit = if problems.is_empty() { exit } else { Exit::Failed };
        // A reader that has seen enough, such as `head`, is no error.
        io::stdout()
            .write_all(lines)
            .map_err(|error| if error.kind() == ErrorKind::BrokenPipe { Error::stopping() } else { error.into() })
    };
    let outcome = std::thread::scope(|scope| {
        let (_going, ended) = mpsc::channel::<()>();
        // Among the records themselves, a bar would only be in the way.
        if io::stderr().is_terminal() && !io::stdout().is_terminal() {
            let (bar, input, meter) = (&bar, &input, &meter);
            scope.spawn(move || {
                while ended.recv_timeout(progress::BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                    progress::show(bar, progress::BYTES, &input.name, meter.load(Ordering::Relaxed), input.size);
                }
            });
        }
        Reader::check(&input, &options)?.print(print)
    });
    bar.finish_and_clear();
    outcome.or_else(|error| if error.code == Code::Stopping { Ok(()) } else { Err(failed(error)) }).map(|()| exit)
}
