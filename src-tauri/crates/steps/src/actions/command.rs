use std::process::Stdio;

use async_trait::async_trait;
use filewright_base::definition::is_default;
use filewright_base::{Code, Duration, Error, Result, Secret, SecretField, Value, words};
use filewright_template::Template;
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;
use ts_rs::TS;

use crate::named_values::{NamedValues, TextOrSecret};
use crate::{Action, CHARS_SHOWN, Check, Context, Level, Outcome, Traits};

const USUAL_TIMEOUT: Duration = Duration::from_millis(10 * 60 * 1000);
const MOST_OUTPUT_BYTES: usize = 1 << 20;
const LINES_LOGGED: usize = 20;
const ERROR_BYTES_SHOWN: usize = 1000;
/// More than is shown, since a secret that is cut in two cannot be hidden.
const ERROR_BYTES_KEPT: usize = 16 << 10;
/// A program that it started may hold the pipes open for ever.
const OUTPUT_ENDS_WITHIN: std::time::Duration = std::time::Duration::from_secs(1);

/// Runs a program on this machine, in the user's home folder. No shell sees its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct CommandStep {
    /// Its full path, or a name on the PATH.
    pub program: String,
    /// Each is one argument, whatever it holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Template>,
    /// Further variables for its environment. Unlike arguments, they do not show in the list of processes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub env: NamedValues,
    /// It is then ended, with all that it started. By default, 10m.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
}

#[async_trait]
impl Action for CommandStep {
    fn traits(&self) -> Traits {
        Traits::ONCE
    }

    fn check(&self, check: &mut Check<'_>) {
        check.require("program", !self.program.trim().is_empty(), "name the program");
        check.require(
            "program",
            !self.program.contains("{{"),
            "the program must be written out; `{{ }}` can stand in `args`",
        );
        self.args.iter().enumerate().for_each(|(index, arg)| check.template(&format!("args[{index}]"), arg));
        for (name, value) in &self.env.0 {
            let field = &format!("env.{name}");
            check.require(field, !name.is_empty() && !name.contains(['=', '\0']), "a variable's name has no `=`");
            if let TextOrSecret::Text(template) = value {
                check.template(field, template);
            }
        }
    }

    fn secrets(&mut self) -> Vec<(String, &mut SecretField)> {
        self.env.secrets("env").collect()
    }

    fn in_words(&self) -> String {
        format!("Run {}", words::in_short(&self.line(self.args.iter().map(Template::to_string))))
    }

    fn code(&self) -> Option<String> {
        // A variable such as LD_PRELOAD decides what runs as much as the program does.
        let variables = self.env.0.iter().map(|(name, value)| match value {
            TextOrSecret::Text(template) => format!("{name}={template} "),
            TextOrSecret::Secret(_) => format!("{name}=[secret] "),
        });
        Some(variables.chain([self.line(self.args.iter().map(Template::to_string))]).collect())
    }

    async fn run(&self, step: &Context<'_>) -> Result<Outcome> {
        let scope = step.scope(step.previous());
        let args = self.args.iter().map(|arg| arg.render(&scope)).collect::<Result<Vec<_>>>()?;
        let line = self.line(args.iter().cloned());
        if step.services.is_dry() {
            step.show_detail(|| line);
            return Ok(Outcome::unknown());
        }
        let (mut variables, mut secrets) = (Vec::new(), Vec::<Secret>::new());
        for (name, value) in &self.env.0 {
            let text = match value {
                TextOrSecret::Text(template) => template.render(&scope)?,
                TextOrSecret::Secret(field) => {
                    let secret = step.services.secrets().reveal(field)?;
                    secrets.push(secret.clone());
                    secret.expose().to_owned()
                }
            };
            variables.push((name.as_str(), text));
        }
        let as_text = |bytes: &[u8]| {
            secrets.iter().fold(String::from_utf8_lossy(bytes).into_owned(), |text, secret| secret.redact(&text))
        };
        step.show_request(&line);
        step.begin_once().await?;
        let (mut family, mut out, mut errors) = (self.start(&args, variables)?, Vec::new(), Vec::new());
        let (out_pipe, error_pipe, limit) = (family.stdout(), family.stderr(), self.timeout.unwrap_or(USUAL_TIMEOUT));
        let status = {
            let mut reading = std::pin::pin!(futures::future::maybe_done(async {
                let keep_start = |kept: &mut Vec<u8>| kept.truncate(MOST_OUTPUT_BYTES + 1);
                let keep_end = |kept: &mut Vec<u8>| drop(kept.drain(..kept.len().saturating_sub(ERROR_BYTES_KEPT)));
                tokio::join!(read(out_pipe, &mut out, keep_start), read(error_pipe, &mut errors, keep_end))
            }));
            let status = tokio::select! {
                status = timeout(limit.get(), family.wait()) => status,
                never = async { reading.as_mut().await; std::future::pending().await } => never,
            };
            let late = |_| {
                Error::failed(format!(
                    "{} took longer than its `timeout`, {}, and was ended",
                    self.program,
                    limit.in_words()
                ))
            };
            let status = status.map_err(late)??;
            let _ = timeout(OUTPUT_ENDS_WITHIN, reading).await;
            status
        };
        let (errors, is_cut) = (as_text(&errors), out.len() > MOST_OUTPUT_BYTES);
        let errors = errors[errors.ceil_char_boundary(errors.len().saturating_sub(ERROR_BYTES_SHOWN))..].trim();
        let out = as_text(&out[..out.len().min(MOST_OUTPUT_BYTES)]);
        if step.frame.line.is_none() {
            let before = out.lines().count().saturating_sub(LINES_LOGGED);
            out.lines()
                .skip(before)
                .for_each(|line| step.services.log(Level::Info, words::shortened(line, CHARS_SHOWN)));
        }
        if !status.success() {
            let ending = status
                .code()
                .map_or_else(|| format!("was ended ({status})"), |code| format!("ended with status {code}"));
            return Err(Error::failed(format!(
                "{} {ending}{}{errors}",
                self.program,
                if errors.is_empty() { "" } else { ": " }
            )));
        }
        if is_cut {
            step.services
                .log(Level::Warning, format!("Only the first {} MB of the output is kept", MOST_OUTPUT_BYTES >> 20));
        }
        let (status, texts) = (("status", Value::Number(0.0)), [("stdout", out.into()), ("stderr", errors.into())]);
        Ok(Outcome::of(Value::object([status].into_iter().chain(texts).chain([("truncated", Value::Bool(is_cut))]))))
    }
}

impl CommandStep {
    /// Only for people to read.
    fn line(&self, args: impl Iterator<Item = String>) -> String {
        let quoted = |word: String| {
            if word.is_empty() || word.contains(char::is_whitespace) { format!("{word:?}") } else { word }
        };
        std::iter::once(self.program.clone()).chain(args).map(quoted).collect::<Vec<_>>().join(" ")
    }

    fn start(&self, args: &[String], variables: Vec<(&str, String)>) -> Result<Family> {
        let mut command = CommandWrap::with_new(&self.program, |command| {
            command.args(args).envs(variables).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
            std::env::home_dir().filter(|home| home.is_dir()).map(|home| command.current_dir(home));
        });
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::tokio::PropagateThreadDeath::default());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let child = command.spawn().map_err(|error| match Error::from(error) {
            Error { code: Code::Missing, .. } => Error::failed(format!(
                "there is no program `{}`; give its full path, and its arguments in `args`",
                self.program
            )),
            error => error.during(format!("cannot start {}", self.program)),
        });
        Ok(Family { child: child?, has_ended: false })
    }
}

/// A program and all that it starts. They are ended if it is dropped before its own end.
struct Family {
    child: Box<dyn ChildWrapper>,
    has_ended: bool,
}

impl Family {
    fn stdout(&mut self) -> Option<impl AsyncRead + Unpin + use<>> {
        self.child.stdout().take()
    }

    fn stderr(&mut self) -> Option<impl AsyncRead + Unpin + use<>> {
        self.child.stderr().take()
    }

    async fn wait(&mut self) -> std::io::Result<std::process::ExitStatus> {
        self.child.inner_mut().wait().await.inspect(|_| self.has_ended = true)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = (!self.has_ended).then(|| self.child.start_kill());
    }
}

/// It reads to the end, so that the program never waits, and `bound` drops what is too much.
async fn read(pipe: Option<impl AsyncRead + Unpin>, kept: &mut Vec<u8>, bound: impl Fn(&mut Vec<u8>)) {
    let Some(mut pipe) = pipe else { return };
    kept.reserve(64 << 10);
    while let Ok(1..) = pipe.read_buf(kept).await {
        bound(kept);
    }
}
