//! The fields of each service. Only the credentials given here are used, and no others are looked for.

use std::num::NonZeroU8;
use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Error, Result, Secret, SecretField, Secrets};
use object_store::aws::{AmazonS3Builder, S3CopyIfNotExists};
use object_store::azure::{MicrosoftAzureBuilder, split_sas};
use object_store::gcp::GoogleCloudStorageBuilder;
use object_store::{ClientOptions, RetryConfig};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Bucket;
use crate::RootedPath;
use crate::remote::{self, MOST_CONNECT_TIME, SecretFields, whole_server};

const MOST_COPIED_BYTES: u64 = 5_000_000_000;

pub trait Service: Send + Sync {
    fn open(&self, secrets: &dyn Secrets) -> Result<Arc<dyn Bucket>>;

    fn root(&self) -> &str;

    fn connections(&self) -> Option<NonZeroU8>;

    /// Whether it has made a copy of that size by the time that it answers. Azure's may still be pending.
    fn copies(&self, _size: u64) -> bool {
        false
    }
}

/// A bucket on Amazon S3, or on a service that speaks its protocol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct S3Location {
    pub bucket: String,
    /// By default, us-east-1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    /// The URL of a service other than Amazon's, without the bucket.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub endpoint: Option<String>,
    pub access_key: SecretField,
    pub secret_key: SecretField,
    /// For temporary credentials.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session_token: Option<SecretField>,
    /// The folder in the bucket that paths start from.
    #[serde(default = "whole_server")]
    pub root: String,
    /// The most requests at once. By default, 32.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub connections: Option<NonZeroU8>,
}

/// A bucket on Google Cloud Storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct GcsLocation {
    pub bucket: String,
    /// A URL in place of Google's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub endpoint: Option<String>,
    /// The text of a service account's JSON key file.
    pub service_account: SecretField,
    /// The folder in the bucket that paths start from.
    #[serde(default = "whole_server")]
    pub root: String,
    /// The most requests at once. By default, 32.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub connections: Option<NonZeroU8>,
}

/// A container in Azure Blob Storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct AzureLocation {
    /// The storage account's name.
    pub account: String,
    pub container: String,
    /// A URL in place of `https://ACCOUNT.blob.core.windows.net`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub endpoint: Option<String>,
    /// One of the account's keys.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub access_key: Option<SecretField>,
    /// A shared access signature, in place of `access_key`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sas_token: Option<SecretField>,
    /// The folder in the container that paths start from.
    #[serde(default = "whole_server")]
    pub root: String,
    /// The most requests at once. By default, 32.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub connections: Option<NonZeroU8>,
}

/// Names go into the URL, so they must not be able to change its host.
fn check(names: &[(&str, &str)], endpoint: &Option<String>, root: &str) -> Result<()> {
    let is_plain =
        |name: &str| !name.is_empty() && name.chars().all(|char| char.is_ascii_alphanumeric() || "-_.$".contains(char));
    if let Some((field, _)) = names.iter().find(|(_, name)| !is_plain(name)) {
        return Err(Error::refused("write just the name, in letters, digits, `-`, `_` and `.`").at(field));
    }
    let is_fit = |url: url::Url| {
        matches!(url.scheme(), "http" | "https") && url.query().is_none() && !url.authority().contains('@')
    };
    if endpoint.as_ref().is_some_and(|endpoint| !endpoint.parse().is_ok_and(is_fit)) {
        return Err(
            Error::refused("write a URL such as https://storage.example.com, with no credentials in it").at("endpoint")
        );
    }
    RootedPath::parse(&format!("/{root}")).map(drop).map_err(|error| error.at("root"))
}

fn options(endpoint: &Option<String>) -> ClientOptions {
    let is_plain = endpoint.as_ref().is_some_and(|endpoint| endpoint.starts_with("http:"));
    ClientOptions::new()
        .with_allow_http(is_plain)
        // Loading them takes longer than many whole runs.
        .with_no_system_certificates(is_plain)
        .with_connect_timeout(MOST_CONNECT_TIME)
        .with_timeout_disabled()
}

fn retries() -> RetryConfig {
    RetryConfig { max_retries: 3, retry_timeout: Duration::from_secs(20), ..RetryConfig::default() }
}

/// The library would put a line break into a header, and panic.
fn one_word(secrets: &dyn Secrets, field: &SecretField) -> Result<Secret> {
    match secrets.reveal(field)?.expose().trim() {
        word if word.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Secret::new(word)),
        _ => Err(Error::failed("a key or token holds a space, a line break or a letter that is not ASCII")),
    }
}

/// The library's own message may quote the credential.
fn unusable(field: &str) -> impl Fn(object_store::Error) -> Error {
    move |_| Error::failed(format!("the `{field}` is not in the form that the service gives it out"))
}

impl S3Location {
    fn region(&self) -> &str {
        self.region.as_deref().unwrap_or("us-east-1")
    }

    pub(crate) fn check(&self) -> Result<()> {
        check(&[("bucket", &self.bucket), ("region", self.region())], &self.endpoint, &self.root)
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        remote::those_set([
            ("access_key", Some(&mut self.access_key)),
            ("secret_key", Some(&mut self.secret_key)),
            ("session_token", self.session_token.as_mut()),
        ])
    }
}

impl Service for S3Location {
    fn copies(&self, size: u64) -> bool {
        size <= MOST_COPIED_BYTES
    }
    fn open(&self, secrets: &dyn Secrets) -> Result<Arc<dyn Bucket>> {
        let mut builder = AmazonS3Builder::new()
            .with_bucket_name(&self.bucket)
            .with_region(self.region())
            .with_access_key_id(one_word(secrets, &self.access_key)?.expose())
            .with_secret_access_key(one_word(secrets, &self.secret_key)?.expose())
            .with_copy_if_not_exists(S3CopyIfNotExists::Header("If-None-Match".to_owned(), "*".to_owned()))
            .with_disable_bulk_delete(true)
            .with_client_options(options(&self.endpoint))
            .with_retry(retries());
        if let Some(endpoint) = &self.endpoint {
            builder = builder.with_endpoint(endpoint);
        }
        if let Some(token) = &self.session_token {
            builder = builder.with_token(one_word(secrets, token)?.expose());
        }
        Ok(Arc::new(builder.build().map_err(unusable("access_key"))?))
    }

    fn root(&self) -> &str {
        &self.root
    }

    fn connections(&self) -> Option<NonZeroU8> {
        self.connections
    }
}

impl GcsLocation {
    pub(crate) fn check(&self) -> Result<()> {
        check(&[("bucket", &self.bucket)], &self.endpoint, &self.root)
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        vec![("service_account".to_owned(), &mut self.service_account)]
    }
}

impl Service for GcsLocation {
    fn open(&self, secrets: &dyn Secrets) -> Result<Arc<dyn Bucket>> {
        let builder = GoogleCloudStorageBuilder::new()
            .with_bucket_name(&self.bucket)
            .with_base_url(self.endpoint.as_deref().unwrap_or("https://storage.googleapis.com").trim_end_matches('/'))
            .with_service_account_key(secrets.reveal(&self.service_account)?.expose())
            .with_client_options(options(&self.endpoint))
            .with_retry(retries());
        Ok(Arc::new(builder.build().map_err(unusable("service_account"))?))
    }

    fn root(&self) -> &str {
        &self.root
    }

    fn connections(&self) -> Option<NonZeroU8> {
        self.connections
    }
}

impl AzureLocation {
    pub(crate) fn check(&self) -> Result<()> {
        if self.access_key.is_some() == self.sas_token.is_some() {
            return Err(Error::refused("give an `access_key` or a `sas_token`, and not both").at("access_key"));
        }
        check(&[("account", &self.account), ("container", &self.container)], &self.endpoint, &self.root)
    }

    pub(crate) fn secrets(&mut self) -> SecretFields<'_> {
        remote::those_set([("access_key", self.access_key.as_mut()), ("sas_token", self.sas_token.as_mut())])
    }
}

impl Service for AzureLocation {
    fn open(&self, secrets: &dyn Secrets) -> Result<Arc<dyn Bucket>> {
        let usual = || format!("https://{}.blob.core.windows.net", self.account);
        let builder = MicrosoftAzureBuilder::new()
            .with_account(&self.account)
            .with_container_name(&self.container)
            .with_endpoint(self.endpoint.clone().unwrap_or_else(usual))
            .with_client_options(options(&self.endpoint))
            .with_retry(retries());
        let builder = match (&self.access_key, &self.sas_token) {
            (Some(key), _) => builder.with_access_key(one_word(secrets, key)?.expose()),
            (_, Some(token)) => builder
                .with_sas_authorization(split_sas(one_word(secrets, token)?.expose()).map_err(unusable("sas_token"))?),
            (None, None) => return Err(Error::failed("there is no `access_key` or `sas_token`")),
        };
        Ok(Arc::new(builder.build().map_err(unusable("access_key"))?))
    }

    fn root(&self) -> &str {
        &self.root
    }

    fn connections(&self) -> Option<NonZeroU8> {
        self.connections
    }
}
