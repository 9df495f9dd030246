use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::{Error, Result, words};

/// A mail address, with or without a name. It holds nothing that could end a header or a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mailbox {
    pub name: Option<String>,
    pub address: String,
}

filewright_base::text_field!(Mailbox, "A mail address, such as ops@example.com or Ops <ops@example.com>.");

impl Mailbox {
    /// Set apart by commas or semicolons, which a name may hold inside quotes.
    pub fn list(text: &str) -> Result<Vec<Self>> {
        let mut is_quoted = false;
        let parts = text.split(|char| {
            is_quoted ^= char == '"';
            !is_quoted && matches!(char, ',' | ';')
        });
        let list: Vec<Self> = parts.filter(|part| !part.trim().is_empty()).map(str::parse).collect::<Result<_>>()?;
        if list.is_empty() { Err(Error::refused("give a mail address")) } else { Ok(list) }
    }
}

impl FromStr for Mailbox {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (name, address) = text.strip_suffix('>').and_then(|text| text.rsplit_once('<')).unwrap_or(("", text));
        let in_ascii = |(user, host)| Some(format!("{user}@{}", url::Host::parse(host).ok()?));
        let address = &address
            .split_once('@')
            .filter(|_| !address.is_ascii())
            .and_then(in_ascii)
            .unwrap_or_else(|| address.to_owned());
        let is_plain = |part: &str| {
            !part.is_empty() && part.chars().all(|char| char.is_ascii_graphic() && !r#"@<>()[],;:\""#.contains(char))
        };
        if text.contains(char::is_control)
            || !address.split_once('@').is_some_and(|(user, host)| is_plain(user) && is_plain(host))
        {
            return Err(Error::refused(format!(
                "`{}` is not a mail address such as ops@example.com",
                words::in_short(text)
            )));
        }
        let name = Some(name.trim().trim_matches('"')).filter(|name| !name.is_empty());
        Ok(Self { name: name.map(str::to_owned), address: address.to_owned() })
    }
}

impl Display for Mailbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{name} <{}>", self.address),
            None => f.write_str(&self.address),
        }
    }
}
