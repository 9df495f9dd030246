//! Results go to standard output, and messages to standard error.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use console::style;
use filewright_base::Result;
use serde::Serialize;

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// What `in_words` gives must be [`harmless`], as a table is.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn one<T: Serialize>(self, item: &T, in_words: impl FnOnce(&T) -> String) -> Result<()> {
        print(&if self.json { serde_json::to_string(item)? } else { in_words(item) })
    }

    pub fn list<T: Serialize>(self, items: &[T], in_words: impl FnOnce(&[T]) -> String) -> Result<()> {
        match self.json {
            true => items.iter().try_for_each(|item| self.only_json(item)),
            false if items.is_empty() => {
                tell("There are none yet.");
                Ok(())
            }
            false => print(&in_words(items)),
        }
    }

    pub fn only_json(self, item: &impl Serialize) -> Result<()> {
        if self.json { print(&serde_json::to_string(item)?) } else { Ok(()) }
    }
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => READER_HAS_LEFT.store(true, Ordering::Relaxed),
        written => written?,
    }
    Ok(())
}

pub fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Ordering::Relaxed)
}

pub fn tell(message: &str) {
    let message = harmless(message);
    let line = match message.split_once(": ") {
        Some(("error", rest)) => format!("{} {rest}\n", style("error:").for_stderr().red().bold()),
        Some(("warning", rest)) => format!("{} {rest}\n", style("warning:").for_stderr().yellow().bold()),
        _ => message + "\n",
    };
    let _ = io::stderr().write_all(line.as_bytes());
}

/// File names and servers' answers must not steer the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|char: char| char.is_control() && char != '\n', "\u{fffd}")
}
