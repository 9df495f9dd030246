//! Which addresses a step may send to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use filewright_base::{Error, Result};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Public,
    Private,
    /// Link-local addresses, where clouds hand out credentials, and addresses of no single host.
    Forbidden,
}

pub fn reach(address: IpAddr) -> Reach {
    match address {
        IpAddr::V4(address) => match address.octets() {
            [0 | 224.., ..] | [169, 254, ..] | [100, 100, 100, 200] => Reach::Forbidden,
            [10 | 127, ..]
            | [172, 16..=31, ..]
            | [192, 168, ..]
            | [100, 64..=127, ..]
            | [192, 0, 0, _]
            | [198, 18 | 19, ..] => Reach::Private,
            _ => Reach::Public,
        },
        IpAddr::V6(Ipv6Addr::LOCALHOST) => Reach::Private,
        IpAddr::V6(address) => match address.segments() {
            // These carry an IPv4 address: mapped, compatible, NAT64 and 6to4.
            [0, 0, 0, 0, 0, 0 | 0xffff, high, low] | [0x64, 0xff9b, .., high, low] | [0x2002, high, low, ..] => {
                reach(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
            }
            [0xfe80..=0xfebf | 0xff00.., ..] | [0xfd00, 0xec2, ..] => Reach::Forbidden,
            [0x2000..=0x3fff, ..] => Reach::Public,
            _ => Reach::Private,
        },
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub https: bool,
    pub local_network: bool,
}

impl Policy {
    pub fn admit(self, host: &str, reach: Reach) -> Result<()> {
        Err(Error::refused(match reach {
            Reach::Forbidden => format!("{host} is a link-local or reserved address, which is never allowed"),
            Reach::Private if !self.local_network => {
                format!("{host} is on this machine or a private network; set `local_network: true` to allow that")
            }
            Reach::Public if !self.https => {
                format!("{host} needs https; plain http is only for private addresses, with `local_network: true`")
            }
            _ => return Ok(()),
        }))
    }
}

/// Judges the addresses that are really dialled, whatever the name resolved to earlier.
impl Resolve for Policy {
    fn resolve(&self, name: Name) -> Resolving {
        let policy = *self;
        Box::pin(async move {
            let found: Vec<SocketAddr> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            let admit = |address: &SocketAddr| policy.admit(name.as_str(), reach(address.ip()));
            let allowed: Vec<SocketAddr> = found.iter().copied().filter(|address| admit(address).is_ok()).collect();
            if allowed.is_empty() {
                found.iter().try_for_each(admit)?;
            }
            Ok(Box::new(allowed.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_judged_in_all_their_spellings() {
        for (expected, addresses) in [
            (Reach::Public, "93.184.216.34 172.32.0.1 2606:4700::1 ::ffff:8.8.8.8"),
            (
                Reach::Private,
                "127.0.0.9 10.1.2.3 172.31.0.1 192.168.0.1 100.64.0.1 ::1 fd12::1 ::ffff:10.0.0.1 2002:7f00:1::",
            ),
            (
                Reach::Forbidden,
                "169.254.1.1 0.0.0.0 224.0.0.1 255.255.255.255 :: fe80::1 ::ffff:169.254.1.1 64:ff9b::a9fe:101",
            ),
        ] {
            for address in addresses.split(' ') {
                assert_eq!(reach(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[tokio::test]
    async fn a_name_is_judged_by_what_it_resolves_to() {
        let resolve = |local_network| Policy { https: true, local_network }.resolve("localhost".parse().unwrap());
        assert!(resolve(false).await.err().unwrap().to_string().contains("local_network"));
        assert!(resolve(true).await.unwrap().all(|address| address.ip().is_loopback()));
    }
}
