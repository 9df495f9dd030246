use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::{Error, Result};
use filewright_template::{Template, Variables};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::{Host, Url};

use super::guard::{Policy, Reach, reach};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// A URL whose path and query may hold values, and whose host may not.
#[derive(Clone, Debug, PartialEq)]
pub struct UrlTemplate {
    template: Template,
    /// Up to the first value.
    start: Url,
}

filewright_base::text_field!(
    UrlTemplate,
    "An https URL. Values from {{ }} are percent-encoded, and cannot be in the host."
);

impl UrlTemplate {
    pub fn template(&self) -> &Template {
        &self.template
    }

    pub fn in_words(&self) -> String {
        format!("{}{}", self.start.authority(), self.start.path().trim_end_matches('/'))
    }

    /// Refuses what the URL alone shows to be out of bounds. An address that is written out is never resolved, so
    /// this is its only check.
    pub fn check(&self, local_network: bool) -> Result<()> {
        let policy = Policy { https: self.start.scheme() == "https", local_network };
        let reach = match self.start.host() {
            Some(Host::Ipv4(address)) => reach(address.into()),
            Some(Host::Ipv6(address)) => reach(address.into()),
            Some(Host::Domain(name))
                if local_network || name.trim_end_matches('.').rsplit('.').next() == Some("localhost") =>
            {
                Reach::Private
            }
            _ => Reach::Public,
        };
        policy.admit(self.start.host_str().unwrap_or_default(), reach)
    }

    pub fn render(&self, variables: &dyn Variables) -> Result<Cow<'_, Url>> {
        if self.template.as_fixed().is_some() {
            return Ok(Cow::Borrowed(&self.start));
        }
        let text = self.template.render_escaped(variables, |value| Ok(utf8_percent_encode(value, RESERVED).into()))?;
        // No encoding keeps these from climbing the path.
        if text.split(['?', '#']).take(1).flat_map(|path| path.split('/')).any(|part| matches!(part, "." | "..")) {
            return Err(Error::failed("a value of `.` or `..` cannot be part of a URL's path"));
        }
        Ok(Cow::Owned(parse(&text)?))
    }
}

fn parse(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| Error::refused("this is not a URL such as https://example.com/orders"))
}

impl FromStr for UrlTemplate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let template: Template = text.parse()?;
        let after_scheme = template.fixed_start().split_once("://").map_or("", |(_, rest)| rest);
        if template.as_fixed().is_none() && !after_scheme.trim_start_matches('/').contains(['/', '?']) {
            return Err(Error::refused("the host must be written out; `{{ }}` can stand in the path and the query"));
        }
        let start = parse(template.fixed_start())?;
        if !start.username().is_empty() || start.password().is_some() {
            return Err(Error::refused("a URL cannot hold credentials; put them in `authorization`"));
        }
        Ok(Self { template, start })
    }
}

impl Display for UrlTemplate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.template.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(url: &str, local_network: bool) -> Result<()> {
        url.parse::<UrlTemplate>()?.check(local_network)
    }

    #[test]
    fn what_the_url_alone_shows_is_refused() {
        for (url, local_network, cause) in [
            ("http://example.com/", false, "needs https"),
            ("http://93.184.216.34/", true, "needs https"),
            ("https://localhost/", false, "local_network"),
            ("https://0x7f.1/", false, "local_network"),
            ("https://[fe80::1]/", true, "never"),
            ("https://me:pw@example.com/", false, "credentials"),
            ("https://{{data.host}}/", false, "written out"),
            ("https://example.com{{data.more}}", false, "written out"),
            ("ftp://example.com/", false, "not a URL"),
        ] {
            assert!(check(url, local_network).unwrap_err().message.contains(cause), "{url}");
        }
        assert_eq!(check("https://example.com/{{data.id}}", false).and(check("http://intranet/", true)), Ok(()));
    }
}
