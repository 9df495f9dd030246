//! What a request carries, and its signature.

use std::io::{self, Cursor, Read};

use filewright_base::{Error, Result, Value};
use filewright_storage::{AtHand, Content, Held, Place, Version};
use futures::stream;
use ring::hmac;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use ts_rs::TS;

use super::envelope::Envelope;
use super::{Method, WebhookStep};
use crate::http::{Payload, header};
use crate::message::Subject;
use crate::{Check, Context};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum BodyType {
    #[default]
    Json,
    /// The fields of `body`, URL-encoded.
    Form,
    Text,
    /// The source's bytes.
    File,
    /// The fields of `body`, and the source.
    Multipart,
}

impl BodyType {
    pub fn has_file(self) -> bool {
        matches!(self, Self::File | Self::Multipart)
    }
}

impl WebhookStep {
    pub(super) fn check_body(&self, check: &mut Check<'_>) {
        let (kind, has_body, is_get) = (self.body_type, self.body.is_some(), self.method == Method::Get);
        self.body.iter().for_each(|body| check.expression("body", body));
        if kind.has_file() {
            check.required_source(&self.source)
        } else {
            check.source(&self.source)
        }
        check.require(
            "method",
            !is_get || !has_body && kind == BodyType::Json,
            "a GET has no body; put its values in the URL",
        );
        check.require(
            "body",
            is_get || has_body || !matches!(kind, BodyType::Form | BodyType::Text),
            "say what to send",
        );
        check.require(
            "body",
            !has_body || kind != BodyType::File,
            "the file is the body; `multipart` sends fields beside it",
        );
        check.require(
            "file_field",
            self.file_field.is_none() || kind == BodyType::Multipart,
            "this is for `body_type: multipart`",
        );
    }
}

pub struct Body<'a> {
    step: &'a Context<'a>,
    form: Form<'a>,
}

enum Form<'a> {
    None,
    Envelope(Envelope<'a>),
    Text(&'static str, String),
    File(Box<Upload>),
}

/// A file between two pieces of text.
struct Upload {
    place: Place,
    content_type: String,
    head: String,
    foot: String,
    file: Option<AtHand>,
}

impl<'a> Body<'a> {
    pub fn of(own: &WebhookStep, step: &'a Context<'a>, subject: &'a Subject) -> Result<Self> {
        let value = own.body.as_ref().map(|body| body.value(&step.scope(subject.file.as_ref()))).transpose()?;
        let form = match (own.body_type, value) {
            _ if own.method == Method::Get => Form::None,
            (BodyType::File, _) => Form::File(Upload::plain(step.required_file(&own.source)?.place).into()),
            (BodyType::Multipart, value) => {
                let (fields, boundary) =
                    (value.as_ref().map(fields).transpose()?, step.idempotency_key().simple().to_string());
                let upload = Upload::plain(step.required_file(&own.source)?.place);
                Form::File(
                    upload
                        .among(&fields.unwrap_or_default(), own.file_field.as_deref().unwrap_or("file"), &boundary)
                        .into(),
                )
            }
            (_, None) => Form::Envelope(Envelope { step, subject, version: own.api_version }),
            (BodyType::Json, Some(value)) => Form::Text("application/json", value.to_json()),
            (BodyType::Text, Some(value)) => Form::Text("text/plain; charset=utf-8", value.to_string()),
            (BodyType::Form, Some(value)) => {
                let form = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields(&value)?).finish();
                Form::Text("application/x-www-form-urlencoded", form)
            }
        };
        Ok(Self { step, form })
    }

    pub async fn fetched(mut self) -> Result<Self> {
        if let Form::File(upload) = &mut self.form {
            upload.file = Some(Box::pin(self.step.at_hand(&upload.place)).await?);
        }
        Ok(self)
    }

    pub fn in_words(&self, count: u32) -> String {
        match &self.form {
            Form::None => String::new(),
            Form::Envelope(envelope) => envelope.to_value(count).to_json(),
            Form::Text(_, text) => text.clone(),
            Form::File(upload) => format!("{}(the bytes of {}){}", upload.head, upload.place, upload.foot),
        }
    }

    /// For the try after `count` others.
    pub async fn payload(&self, count: u32) -> Result<(Option<Payload>, hmac::Tag)> {
        let (key, text) = (self.step.services.signing_key()?, self.in_words(count));
        self.step.show_request(&text);
        let content_type = match &self.form {
            Form::File(upload) => return Box::pin(upload.payload(self.step, key)).await,
            Form::None => None,
            Form::Envelope(_) => Some("application/json"),
            Form::Text(content_type, _) => Some(*content_type),
        };
        let signature = hmac::sign(&key, text.as_bytes());
        Ok((content_type.map(|content_type| Payload::of(content_type, text)), signature))
    }
}

/// A list gives its name once for each item.
fn fields(body: &Value) -> Result<Vec<(String, String)>> {
    let Value::Object(object) = body else {
        return Err(Error::failed(r#"the `body` of a form must be an object, such as {"id": data.id}"#));
    };
    let text = |value: &Value| if *value == Value::Null { String::new() } else { value.to_string() };
    let pairs = object.iter().flat_map(|(name, value)| {
        let items = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
        items.iter().map(|item| (name.to_string(), text(item)))
    });
    Ok(pairs.collect())
}

impl Upload {
    fn plain(place: Place) -> Self {
        let content_type = mime_guess::from_path(place.path.as_str()).first_or_octet_stream().to_string();
        Self { place, content_type, head: String::new(), foot: String::new(), file: None }
    }

    /// Written here, since the signature covers every byte. Names are quoted as browsers do.
    fn among(self, fields: &[(String, String)], file_field: &str, boundary: &str) -> Self {
        let quoted = |name: &str| name.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A");
        let part = |name: &str| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"", quoted(name));
        let fields: String = fields.iter().map(|(name, value)| format!("{}\r\n\r\n{value}\r\n", part(name))).collect();
        let name =
            quoted(&self.place.path.name().map(|name| name.to_string()).unwrap_or_default()).replace('\\', "%5C");
        Self {
            head: format!(
                "{fields}{}; filename=\"{name}\"\r\nContent-Type: {}\r\n\r\n",
                part(file_field),
                self.content_type
            ),
            foot: format!("\r\n--{boundary}--\r\n"),
            content_type: format!("multipart/form-data; boundary={boundary}"),
            ..self
        }
    }

    /// The file is read twice, since its signature goes ahead of it.
    async fn payload(&self, step: &Context<'_>, key: hmac::Key) -> Result<(Option<Payload>, hmac::Tag)> {
        let file = self.file.as_ref().ok_or_else(|| Error::failed("the file was not fetched"))?;
        let (held, head, foot): (Held, _, _) = (file.held.clone(), self.head.clone(), self.foot.clone());
        let length = (head.len() + foot.len()) as u64 + file.version.size;
        let prepare = move || {
            let open =
                || io::Result::Ok(Cursor::new(head.clone()).chain(held.open()?).chain(Cursor::new(foot.clone())));
            let (mut signing, mut bytes, mut buffer) = (hmac::Context::with_key(&key), open()?, vec![0; 256 << 10]);
            while let read @ 1.. = bytes.read(&mut buffer)? {
                signing.update(&buffer[..read]);
            }
            io::Result::Ok((Content::of_file(open()?, Version::new(length, 0))?, signing.sign()))
        };
        let (content, signature) = spawn_blocking(prepare).await??;
        step.files().confirm(file).await?;
        let content = content.metered(step.journal.meter(&self.place, length));
        let chunks = stream::try_unfold(content, async |mut content| {
            Result::<_>::Ok(content.next().await?.map(|chunk| (chunk, content)))
        });
        Ok((
            Some(Payload {
                content_type: header(&self.content_type)?,
                length,
                body: reqwest::Body::wrap_stream(chunks),
            }),
            signature,
        ))
    }
}
