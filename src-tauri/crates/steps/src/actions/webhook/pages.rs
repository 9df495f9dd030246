use filewright_base::{Error, Result, Value};
use filewright_template::Expression;
use reqwest::Url;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Request;
use crate::http::Answer;
use crate::{Check, Scope};

const USUAL_PAGES: u32 = 100;
const MOST_PAGES: u32 = 100_000;
const MOST_BYTES: usize = 256 << 20;

/// Follows an answer to its next pages, and gives all their items as the body. Each expression sees a body as `page`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Pages {
    /// The next URL, which may be relative. Nothing ends it.
    pub next: Expression,
    /// By default, the page itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Expression>,
    /// More pages than this are a failure. By default, 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<u32>,
}

impl Pages {
    pub fn check(&self, check: &mut Check<'_>) {
        check.expression_of_page("next", &self.next);
        self.items.iter().for_each(|items| check.expression_of_page("items", items));
        check.require(
            "max",
            self.max.is_none_or(|max| (1..=MOST_PAGES).contains(&max)),
            format!("this is from 1 to {MOST_PAGES}"),
        );
    }

    pub(super) async fn follow(&self, request: &Request<'_>, first: &Url, scope: Scope<'_>) -> Result<Answer> {
        let (most, mut url, mut all, mut bytes) = (self.max.unwrap_or(USUAL_PAGES), first.clone(), Vec::new(), 0);
        for number in 0..most {
            request.step.services.may_go_on()?;
            let answer =
                request.send(&url, number).await.map_err(|error| error.during(format!("page {}", number + 1)))?;
            bytes += answer.bytes;
            if bytes > MOST_BYTES {
                return Err(Error::failed(format!("the pages are past the limit of {} MB", MOST_BYTES >> 20)));
            }
            // It would pass for the last page.
            if matches!(&answer.body, Value::Text(text) if !text.is_empty()) {
                return Err(Error::failed(format!("page {} is not JSON", number + 1)));
            }
            let scope = Scope { page: Some(&answer.body), ..scope };
            match self.items.as_ref().map_or_else(|| Ok(Some(answer.body.clone())), |items| items.evaluate(&scope))? {
                Some(Value::List(items)) => all.extend_from_slice(&items),
                None => {
                    let path = self.items.as_ref().and_then(Expression::as_plain_path);
                    path.map_or(Ok(()), |path| refuse_if_misspelt(&answer.body, path))?
                }
                Some(Value::Null) => {}
                Some(Value::Text(text)) if text.is_empty() && answer.bytes == 0 => {}
                Some(item) => all.push(item),
            }
            url = match self.next.evaluate(&scope)? {
                Some(Value::Text(next)) if !next.is_empty() => on_same_host(&url, &next)?,
                Some(Value::Text(_) | Value::Null | Value::Bool(false)) | None => {
                    return Ok(Answer { status: answer.status, body: Value::List(all.into()), bytes });
                }
                Some(_) => {
                    return Err(Error::failed(r#"`next` must give a URL, such as page.next ? "?page=" & page.next"#));
                }
            };
        }
        Err(Error::failed(format!("there are more pages than `max`, {most}")))
    }
}

/// An API may leave out a list that is empty, but then it has no other that is filled.
fn refuse_if_misspelt(page: &Value, path: &[String]) -> Result<()> {
    let [_page, parents @ .., _list] = path else { return Ok(()) };
    let page = parents.iter().fold(page, |value, name| value.get(name).unwrap_or(value)).clone().into_object();
    match page
        .iter()
        .find(|(_, value)| matches!(value, Value::List(items) if matches!(items.first(), Some(Value::Object(_)))))
    {
        Some((name, _)) => Err(Error::failed(format!("`items` finds nothing in a page that has the list `{name}`"))),
        None => Ok(()),
    }
}

/// The credentials go with every page.
fn on_same_host(last: &Url, next: &str) -> Result<Url> {
    let url = last.join(next).map_err(|error| Error::failed(format!("`next` gives no URL ({error})")))?;
    match url.origin() == last.origin() && url.authority() == last.authority() {
        true => Ok(url),
        false => {
            Err(Error::failed(format!("the next page is on another host, {}", url.origin().ascii_serialization())))
        }
    }
}
