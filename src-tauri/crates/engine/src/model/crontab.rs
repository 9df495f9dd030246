//! A user's crontab, as paused automations.

use filewright_base::{Error, Result, words};
use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::Automation;

/// Cron sets no limit, so a job gets as long as any run.
const TIMEOUT: &str = "24h";
const NAME_CHARS: usize = 60;

#[derive(Default)]
pub struct Crontab {
    /// As a workspace file holds them.
    pub automations: Vec<Json>,
    /// What was left out, and why.
    pub warnings: Vec<String>,
    /// As the lines so far have set them.
    variables: IndexMap<String, String>,
}

impl Crontab {
    pub fn read(text: &str, is_taken: impl Fn(&str) -> bool) -> Self {
        let (mut crontab, mut comments) = (Self::default(), Vec::new());
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
            if let Some(comment) = line.strip_prefix('#') {
                comments.push(comment.trim_matches(['#', ' ', '\t']));
                continue;
            }
            let read = match variable(line) {
                _ if line.is_empty() => Ok(()),
                Some((name, value)) => crontab.set(name, value),
                None => crontab.add(line, title(&comments), &is_taken),
            };
            crontab.warnings.extend(read.err().map(|error| format!("line {number} is left out: {}", error.message)));
            comments.clear();
        }
        crontab
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "MAILTO" if !value.is_empty() => {
                return Err(Error::refused(
                    "`MAILTO` has no effect, as output goes to the run's log; to be mailed, add an email step to \"If anything fails\" (`on_error`)",
                ));
            }
            "MAILTO" | "MAILFROM" => {}
            _ => drop(self.variables.insert(name.to_owned(), value.to_owned())),
        }
        Ok(())
    }

    fn add(&mut self, line: &str, title: Option<&str>, is_taken: impl Fn(&str) -> bool) -> Result<()> {
        let (cron, command) = job(line)?;
        let wanted = words::shortened(&words::in_short(title.unwrap_or(&without_values(&command))), NAME_CHARS);
        let name = Automation::free_name(&wanted, |name| {
            is_taken(name) || self.automations.iter().any(|automation| automation["name"] == name)
        });
        let mut variables = self.variables.clone();
        let (zone, shell) =
            (variables.shift_remove("CRON_TZ"), variables.get("SHELL").map_or("/bin/sh", String::as_str));
        let mut step =
            json!({"type": "command", "program": shell, "args": ["-c", literal(&command)], "timeout": TIMEOUT});
        if !variables.is_empty() {
            step["env"] = variables.iter().map(|(name, value)| (name.clone(), literal(value))).collect();
        }
        let mut automation = json!({
            "name": name, "tags": ["cron"], "enabled": false,
            "trigger": {"type": "schedule", "cron": cron, "missed": "skip"}, "steps": [step],
        });
        zone.into_iter().for_each(|zone| automation["zone"] = zone.into());
        Automation::from_json(automation.clone())?.check(&Default::default()).into_iter().try_for_each(Err)?;
        self.automations.push(automation);
        Ok(())
    }
}

/// A lone comment above a job names it, unless it is a job that was switched off or the heading of the columns.
fn title<'a>(comments: &[&'a str]) -> Option<&'a str> {
    let [comment] = *comments else { return None };
    Some(comment).filter(|text| text.starts_with(char::is_alphabetic) && !text.contains("dom mon"))
}

/// Its program and its paths. A name shows in logs and metrics, and any other word may be a password.
fn without_values(command: &str) -> String {
    let mut words = command.split_whitespace().filter(|word| !word.contains(['=', ':', '@', '"', '\'']));
    let program = words.next().unwrap_or("Job");
    let paths = words.take_while(|word| *word == "&&" || word.starts_with(['/', '.', '~']));
    std::iter::once(program).chain(paths).collect::<Vec<_>>().join(" ")
}

fn variable(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=').map(|(name, value)| (name.trim(), value.trim()))?;
    let unquoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    let is_name = !name.is_empty() && name.chars().all(|char| char.is_ascii_alphanumeric() || char == '_');
    is_name.then_some((name, unquoted.unwrap_or(value)))
}

/// Its times and its command.
fn job(line: &str) -> Result<(String, String)> {
    let (mut times, mut rest) = (Vec::new(), line);
    for _ in 0..if line.starts_with('@') { 1 } else { 5 } {
        let (field, after) =
            rest.split_once([' ', '\t']).ok_or_else(|| Error::refused("a job has five times and then a command"))?;
        times.push(field);
        rest = after.trim_start();
    }
    let cause = match rest.split_whitespace().next() {
        _ if times == ["@reboot"] => "Filewright has no trigger for the machine's start",
        Some("root" | "nobody" | "www-data") => "it names a user, as the system's crontab does; remove that word",
        _ if rest.replace(r"\%", "").contains('%') => {
            r"cron gives what follows a `%` to the command as its input; if you meant the sign, write `\%`"
        }
        _ => return Ok((times.join(" "), rest.replace(r"\%", "%"))),
    };
    Err(Error::refused(cause))
}

/// As a template that gives this very text.
fn literal(text: &str) -> String {
    text.replace("{{", r#"{{"{{"}}"#)
}
