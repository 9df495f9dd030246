use filewright_base::definition::{self, scalar_text};
use filewright_base::{Error, Result, Secret, SecretField};
use filewright_template::Template;
use indexmap::IndexMap;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use super::WebhookStep;
use crate::http::{header, secret_header};
use crate::message::on_one_line;
use crate::{Check, Context, Scope};

/// Words in the names of headers that hold credentials.
const TELLING: [&str; 7] = ["auth", "-key", "apikey", "token", "secret", "password", "cookie"];
const OF_THE_CONNECTION: [&str; 4] = ["host", "content-length", "transfer-encoding", "connection"];

/// By name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct Headers(IndexMap<String, HeaderField>);

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(untagged)]
pub enum HeaderField {
    Text(Template),
    Secret(SecretField),
}

/// Text under a name such as `X-Api-Key` is taken for a secret, and so goes into the vault.
impl<'de> Deserialize<'de> for Headers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |(name, json): (String, serde_json::Value)| {
            let is_telling =
                TELLING.iter().any(|word| format!("-{name}").to_lowercase().replace('_', "-").contains(word))
                    && !name.to_lowercase().contains("idempotency");
            let field = match scalar_text(&json) {
                Ok(text) if is_telling && !text.contains("{{") => {
                    Ok(HeaderField::Secret(SecretField::Literal(Secret::new(text))))
                }
                _ if json.is_object() => definition::read(json).map(HeaderField::Secret),
                _ => definition::read(json).map(HeaderField::Text),
            };
            field.map_err(|error| error.at(&name)).map(|field| (name, field))
        };
        IndexMap::<String, serde_json::Value>::deserialize(deserializer)?
            .into_iter()
            .map(read)
            .collect::<Result<_>>()
            .map(Self)
            .map_err(definition::pass_up)
    }
}

impl Headers {
    pub fn secrets(&mut self) -> impl Iterator<Item = (String, &mut SecretField)> {
        self.0.iter_mut().filter_map(|(name, field)| match field {
            HeaderField::Secret(secret) => Some((format!("headers/{name}"), secret)),
            HeaderField::Text(_) => None,
        })
    }
}

fn name_of(text: &str) -> Result<HeaderName> {
    match HeaderName::from_bytes(text.as_bytes()) {
        Ok(name) if OF_THE_CONNECTION.contains(&name.as_str()) => {
            Err(Error::refused("Filewright sets this header itself"))
        }
        name => name.map_err(|_| Error::refused("a header's name has letters, digits and `-`")),
    }
}

/// Its mistakes would quote it.
fn as_template(authorization: &Secret) -> Result<Template> {
    authorization.expose().parse().map_err(|_| Error::refused("the `{{ }}` in the authorization is not valid JSONata"))
}

fn rendered(template: &Template, scope: &Scope<'_>) -> Result<String> {
    template.render_escaped(scope, |value| Ok(on_one_line(value).into()))
}

impl WebhookStep {
    pub(super) fn check_headers(&self, check: &mut Check<'_>) {
        if let Some(SecretField::Literal(secret)) = &self.authorization {
            check.report("authorization", secret_header(secret).map(drop));
            match as_template(secret) {
                Ok(template) => check.template("authorization", &template),
                Err(error) => check.report("authorization", Err(error)),
            }
        }
        for (name, value) in &self.headers.0 {
            let field = &format!("headers.{name}");
            check.report(field, name_of(name).map(drop));
            match value {
                HeaderField::Text(template) => {
                    check.template(field, template);
                    check.report(field, header(template.fixed_start()).map(drop));
                }
                HeaderField::Secret(SecretField::Literal(secret)) => {
                    check.report(field, secret_header(secret).map(drop))
                }
                HeaderField::Secret(_) => {}
            }
        }
    }

    /// With the secrets among them.
    pub(super) fn own_headers(&self, step: &Context<'_>, scope: &Scope<'_>) -> Result<(HeaderMap, Vec<Secret>)> {
        let (mut headers, mut secrets) = (HeaderMap::new(), Vec::new());
        let mut keep = |secret: Secret| secret_header(&secret).inspect(|_| secrets.push(secret));
        for (name, field) in &self.headers.0 {
            let value = match field {
                HeaderField::Text(template) if name.eq_ignore_ascii_case("authorization") => {
                    keep(Secret::new(rendered(template, scope)?))
                }
                HeaderField::Text(template) => header(&rendered(template, scope)?),
                HeaderField::Secret(field) => keep(step.services.secrets().reveal(field)?),
            };
            headers.insert(name_of(name)?, value?);
        }
        if let Some(field) = &self.authorization {
            let unquoted =
                |error: Error| Error { message: "the `{{ }}` in the authorization has no value".to_owned(), ..error };
            let text = rendered(&as_template(&step.services.secrets().reveal(field)?)?, scope).map_err(unquoted)?;
            headers.insert(AUTHORIZATION, keep(Secret::new(text))?);
        }
        Ok((headers, secrets))
    }
}
