//! What a step that tells someone says, if it has no text of its own.

use std::borrow::Cow;

use filewright_base::{Result, words};
use filewright_template::Template;

use crate::paths::Source;
use crate::{Context, FileEvent, FileFacts, Origin, Particulars};

/// The file that a message is about.
pub struct Subject {
    pub file: Option<FileFacts>,
    pub event: FileEvent,
}

pub struct Message {
    /// `None` for a text of the user's own.
    pub title: Option<String>,
    pub text: String,
}

pub fn on_one_line(text: &str) -> String {
    text.replace("\r\n", " ").replace(char::is_control, " ")
}

impl Context<'_> {
    /// By default, what the last step made or deleted.
    pub(crate) fn subject(&self, source: &Source) -> Result<Subject> {
        let deleted = self.frame.deleted.clone().filter(|_| *source == Source::Previous);
        let file = deleted.clone().map_or_else(|| self.file(source), |file| Ok(Some(file)))?;
        let own_event = if file == self.facts.file { self.facts.event } else { FileEvent::Created };
        Ok(Subject { file, event: deleted.map_or(own_event, |_| FileEvent::Deleted) })
    }

    pub(crate) fn event_in_words(&self, Subject { file, event }: &Subject) -> String {
        let Particulars { partner, from, virus, .. } = &self.facts.particulars;
        let who =
            |word: &str| partner.as_ref().or(from.as_ref()).map(|name| format!(" {word} {name}")).unwrap_or_default();
        let time = self.facts.started.strftime("%H:%M on %-d %B %Y (%:Q)");
        match (&self.frame.failure, file) {
            (Some(failure), _) => match self.frame.original(self.facts) {
                Some(file) => format!("{} failed: {}", file.place, failure.message),
                None => format!("The run failed: {}", failure.message),
            },
            (_, Some(file)) if *event == FileEvent::Infected => {
                format!("{} is infected with {}", file.place, virus.as_deref().unwrap_or("a virus"))
            }
            (_, Some(file)) if *event == FileEvent::Deleted && self.frame.deleted.is_some() => {
                format!("{} was deleted", file.place)
            }
            (_, Some(file)) if *event != FileEvent::Created => {
                format!("{} was {}{}", file.place, event.name(), who("by"))
            }
            (_, Some(file)) if Some(file) != self.frame.original(self.facts) => format!("{} is ready", file.place),
            (_, Some(file)) if self.frame.found.is_some() => format!("{} was found", file.place),
            (_, Some(file)) => format!("{} has arrived{}", file.place, who("from")),
            _ if self.facts.origin == Origin::Email => format!("A mail has arrived{}", who("from")),
            _ if self.facts.origin == Origin::Schedule => format!("It ran on schedule at {time}"),
            _ => format!("It was run by hand at {time}"),
        }
    }

    /// `escape` sees all that is not the user's own text.
    pub(crate) fn message(
        &self,
        text: Option<&Template>,
        subject: &Subject,
        escape: fn(&str) -> Cow<'_, str>,
    ) -> Result<Message> {
        if let Some(text) = text {
            let text = text.render_escaped(&self.scope(subject.file.as_ref()), |value| Ok(escape(value)))?;
            return Ok(Message { title: None, text });
        }
        let (size, time) =
            (subject.file.as_ref().and_then(|file| file.size), self.facts.started.strftime("%-d %b %Y, %H:%M"));
        let details = [
            size.map(words::size),
            self.frame.line.map(|line| format!("line {line}")),
            Some(format!("run {}", self.facts.run)).filter(|_| !self.services.is_dry()),
            subject.file.as_ref().map(|_| time.to_string()),
        ];
        let text = format!(
            "{}\n{}",
            self.event_in_words(subject),
            details.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        );
        Ok(Message {
            title: Some(escape(self.services.automation_name()).into_owned()),
            text: escape(text.trim_end()).into_owned(),
        })
    }
}
