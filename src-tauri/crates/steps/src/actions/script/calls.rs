//! What a script asks of the world.

use std::time::Duration;

use filewright_base::{Code, Error, Result, Secret, Value, words};
use filewright_storage::{Mailbox, Place, RootedPath, SmtpLocation};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::files::FileCall;
use crate::{CHARS_SHOWN, Context, FileFacts, Frame, Letter, Level, retry};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
enum Call {
    Log {
        level: Level,
        text: String,
    },
    Secret {
        name: String,
    },
    IsHalted,
    WaitForHalt,
    Sleep {
        milliseconds: u64,
    },
    /// With no type, `target` is a location's name.
    Open {
        r#type: String,
        target: String,
    },
    File {
        path: String,
        #[serde(flatten)]
        action: FileCall,
    },
    Mail {
        from: String,
        to: String,
        subject: String,
        text: String,
        attachment: String,
    },
    Telegram {
        text: String,
    },
}

pub struct Host<'a> {
    step: &'a Context<'a>,
    /// Those that the script has asked for, which must show nowhere.
    secrets: Vec<Secret>,
    /// Why it was told to stop, if it asked.
    told: Option<Error>,
    mails: u32,
    /// The run's own file, once the script has written to it. The run's copy of it is then out of date.
    pub rewritten: Option<FileFacts>,
}

impl<'a> Host<'a> {
    pub fn new(step: &'a Context<'a>) -> Self {
        Self { step, secrets: Vec::new(), told: None, mails: 0, rewritten: None }
    }

    pub async fn answer(&mut self, json: String) -> Result<Json> {
        let (step, services) = (self.step, self.step.services);
        match serde_json::from_str(&json).map_err(|_| Error::failed("an argument is missing or of the wrong type"))? {
            Call::Log { level, text } => services.log(level, self.redact(&text)),
            Call::Secret { name } => {
                let secret = match services.secrets().of_user(&name) {
                    // It is there, so a script must not go on as if it were not.
                    Err(error) if error.code == Code::Store => return Err(error.with_code(Code::Failed)),
                    found => found.ok().inspect(|secret| self.keep(secret)),
                };
                return Ok(secret.as_ref().map_or("", Secret::expose).into());
            }
            Call::IsHalted => {
                self.told = services.may_go_on().err();
                return Ok(self.told.is_some().into());
            }
            Call::WaitForHalt => self.told = services.pause_until(Timestamp::MAX).await.err(),
            Call::Sleep { milliseconds } => {
                let slept = services.pause_until(services.clock().after(Duration::from_millis(milliseconds))).await;
                slept.inspect_err(|stop| self.told = Some(stop.clone()))?;
            }
            Call::Open { r#type, target } => return Ok(self.open(&r#type, &target)?.exactly().into()),
            Call::File { path, action } => return self.on_file(action, &Place::parse(&path, None)?).await,
            Call::Mail { from, to, subject, text, attachment } => {
                let server = services.library().mail_server(None)?;
                let server = SmtpLocation { from: if from.is_empty() { server.from } else { from.parse()? }, ..server };
                let attached = (!attachment.is_empty()).then(|| self.attachment(&attachment)).transpose()?;
                self.mails += 1;
                let id = step.facts.derive_id(step.frame.line, &format!("{} {}", step.address, self.mails));
                step.mail(
                    &server,
                    &Letter { id, to: Mailbox::list(&to)?, subject, text },
                    attached.as_ref(),
                    retry::usual(),
                )
                .await?;
                return Ok(json!(true));
            }
            Call::Telegram { text } => {
                let (chat, body) = services.library().telegram()?.prepare(step, &text, retry::usual())?;
                return chat.post(step, &body).await.map(|()| json!(true));
            }
        }
        Ok(Json::Null)
    }

    async fn on_file(&mut self, call: FileCall, place: &Place) -> Result<Json> {
        let (step, written) = (self.step, call.writes(place));
        let produced = self.rewritten.clone().or_else(|| step.frame.produced.clone());
        let frame = Frame { produced, ..step.frame.clone() };
        let (path, request, detail) = Default::default();
        let answer = call.perform(&Context { frame: &frame, path, request, detail, ..*step }, place).await?;
        if let Some(place) =
            written.filter(|place| step.frame.original(step.facts).is_some_and(|own| own.place == *place))
        {
            let size = step
                .services
                .locations()
                .storage(&place.location)?
                .stat(&place.path)
                .await?
                .map(|meta| meta.version.size);
            self.rewritten = Some(FileFacts { place, size });
        }
        Ok(answer)
    }

    fn keep(&mut self, secret: &Secret) {
        if !self.secrets.contains(secret) {
            // It may be logged inside JSON, or line by line.
            let in_json = json!(secret.expose()).to_string();
            let lines = secret.expose().lines().filter(|line| line.trim().len() >= 4);
            self.secrets
                .extend([&in_json[1..in_json.len() - 1], secret.expose()].into_iter().chain(lines).map(Secret::new));
        }
    }

    fn redact(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| secret.redact(&text))
    }

    fn open(&self, kind: &str, target: &str) -> Result<Place> {
        let location_type = match kind {
            "" => {
                return self
                    .step
                    .services
                    .locations()
                    .storage(target)
                    .map(|_| Place { location: target.to_owned(), path: RootedPath::root() });
            }
            "Disk" => "local".to_owned(),
            "GCP" => "gcs".to_owned(),
            other => other.to_lowercase(),
        };
        let outside =
            || Error::failed(format!("{target} is in no {location_type} location, and a script stays inside those"));
        self.step.services.library().locate(&location_type, target).ok_or_else(outside)
    }

    /// `location:/path`, or a path on this machine.
    fn attachment(&self, path: &str) -> Result<Place> {
        self.open("Disk", path).or_else(|outside| Place::parse(path, None).map_err(|_| outside))
    }

    pub fn conclude(self, ended: Result<Value>) -> Result<Value> {
        match (&self.told, ended) {
            // It has left work undone, which the next start cannot take up.
            (Some(Error { code: Code::Stopping, .. }), _) => {
                Err(Error::failed("the script ended early, since Filewright was stopping"))
            }
            (Some(halt), Err(_)) => Err(halt.clone()),
            (_, Err(error)) => {
                Err(Error { message: words::shortened(&self.redact(&error.message), CHARS_SHOWN), ..error })
            }
            (_, Ok(value)) if self.secrets.is_empty() => Ok(value),
            (_, Ok(value)) => Ok(value.map_text(&|text| self.redact(text))),
        }
    }
}
