use std::fmt::{self, Display};
use std::net::SocketAddr;
use std::str::FromStr;

use filewright_base::{Error, Result};

/// Where a server of Filewright's own takes connections. A port alone is on loopback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listen(pub SocketAddr);

filewright_base::text_field!(Listen, "A port, for this machine only, or an address such as 0.0.0.0:2222.");

impl FromStr for Listen {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let port = text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text);
        let address = text.parse().ok().or_else(|| Some(SocketAddr::from(([127, 0, 0, 1], port.parse().ok()?))));
        address.filter(|address| address.port() != 0).map(Self).ok_or_else(|| {
            Error::refused(format!(
                "`{text}` is no address; write a port such as 8080 for this machine only, or 0.0.0.0:8080 for all"
            ))
        })
    }
}

impl Display for Listen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_that_is_written_out_leaves_loopback() {
        let read = |text: &str| text.parse::<Listen>().ok().map(|listen| listen.to_string());
        ["80", ":80", "localhost:80"].iter().for_each(|text| assert_eq!(read(text).unwrap(), "127.0.0.1:80"));
        assert_eq!(read("[::]:80").unwrap(), "[::]:80");
        ["", "0", "70000", "example.com:80", "0.0.0.0"].iter().for_each(|text| assert_eq!(read(text), None));
    }
}
