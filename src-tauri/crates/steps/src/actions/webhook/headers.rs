use filewright_base::{Error, Result, Secret, SecretField};
use filewright_template::Template;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName};

use super::WebhookStep;
use crate::http::{header, secret_header};
use crate::message::on_one_line;
use crate::named_values::TextOrSecret;
use crate::{Check, Context, Scope};

const OF_THE_CONNECTION: [&str; 4] = ["host", "content-length", "transfer-encoding", "connection"];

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
                TextOrSecret::Text(template) => {
                    check.template(field, template);
                    check.report(field, header(template.fixed_start()).map(drop));
                }
                TextOrSecret::Secret(SecretField::Literal(secret)) => {
                    check.report(field, secret_header(secret).map(drop))
                }
                TextOrSecret::Secret(_) => {}
            }
        }
    }

    /// With the secrets among them.
    pub(super) fn own_headers(&self, step: &Context<'_>, scope: &Scope<'_>) -> Result<(HeaderMap, Vec<Secret>)> {
        let (mut headers, mut secrets) = (HeaderMap::new(), Vec::new());
        let mut keep = |secret: Secret| secret_header(&secret).inspect(|_| secrets.push(secret));
        for (name, field) in &self.headers.0 {
            let value = match field {
                TextOrSecret::Text(template) if name.eq_ignore_ascii_case("authorization") => {
                    keep(Secret::new(rendered(template, scope)?))
                }
                TextOrSecret::Text(template) => header(&rendered(template, scope)?),
                TextOrSecret::Secret(field) => keep(step.services.secrets().reveal(field)?),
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
