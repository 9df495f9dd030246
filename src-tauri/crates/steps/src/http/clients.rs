//! One pool of connections for each policy, so that no step inherits a connection that its own would refuse.

use std::sync::OnceLock;
use std::time::Duration;

use filewright_base::{Error, Result};
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::{Client, ClientBuilder, Url, redirect};

use super::call::deepest_cause;
use super::guard::{Policy, Reach, reach};

pub const MOST_CONNECT_TIME: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Clients {
    direct: [[OnceLock<Result<Client>>; 2]; 2],
    proxied: OnceLock<Result<Client>>,
    proxies: OnceLock<Matcher>,
}

impl Clients {
    pub async fn for_url(&self, url: &Url, local_network: bool) -> Result<&Client> {
        let policy = Policy { https: url.scheme() == "https", local_network };
        if policy.https && self.goes_by_proxy(url).await {
            return made_once(&self.proxied, |builder| builder);
        }
        made_once(&self.direct[usize::from(policy.https)][usize::from(local_network)], |builder| {
            let builder = builder.dns_resolver(policy).no_proxy();
            // Loading the system's certificates takes longer than many whole runs.
            if policy.https { builder } else { builder.tls_certs_only([]) }
        })
    }

    /// A proxy dials addresses that the guard never sees, so it gets no host that is known here to be other than
    /// public. Behind one, a public name often does not resolve at all.
    async fn goes_by_proxy(&self, url: &Url) -> bool {
        let proxies = self.proxies.get_or_init(Matcher::from_system);
        if url.as_str().parse().ok().and_then(|uri| proxies.intercept(&uri)).is_none() {
            return false;
        }
        let found = tokio::net::lookup_host((url.host_str().unwrap_or_default().trim_matches(['[', ']']), 0)).await;
        found.into_iter().flatten().all(|address| reach(address.ip()) == Reach::Public)
    }
}

fn made_once(cell: &OnceLock<Result<Client>>, adjust: impl FnOnce(ClientBuilder) -> ClientBuilder) -> Result<&Client> {
    let client = cell.get_or_init(|| {
        filewright_storage::tls::install_provider();
        let builder = Client::builder()
            .user_agent(concat!("Filewright/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .retry(reqwest::retry::never())
            .connect_timeout(MOST_CONNECT_TIME);
        adjust(builder)
            .build()
            .map_err(|error| Error::failed(format!("HTTPS cannot be set up: {}", deepest_cause(&error))))
    });
    client.as_ref().map_err(Error::clone)
}
