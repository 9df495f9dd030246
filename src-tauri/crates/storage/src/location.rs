use std::path::Path;
use std::sync::Arc;

use filewright_base::{Code, Error, Result, Secrets};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::cloud::{AzureLocation, Cloud, GcsLocation, S3Location};
use crate::ftp::{Ftp, FtpLocation};
use crate::local::{LocalLocation, check_root};
use crate::remote::SecretFields;
use crate::sftp::{Sftp, SftpLocation};
use crate::{ImapLocation, InboxLocation, Local, NoFiles, RootedPath, SmtpLocation, Storage, host_fingerprint};

filewright_base::tagged! {
    /// A named place with files, or a server for mail.
    pub enum Location {
        "local" => Local(LocalLocation),
        "sftp" => Sftp(SftpLocation),
        "ftp" => Ftp(FtpLocation),
        "s3" => S3(S3Location),
        "gcs" => Gcs(GcsLocation),
        "azure" => Azure(AzureLocation),
        "inbox" => Inbox(InboxLocation),
        "imap" => Imap(ImapLocation),
        "smtp" => Smtp(SmtpLocation),
    }
}

/// What a backend needs from the program around it.
#[derive(Clone)]
pub struct Surroundings {
    pub secrets: Arc<dyn Secrets>,
    /// A private folder for files that have no name, and go with the program.
    pub scratch: Arc<Path>,
}

impl Location {
    /// Connects only when first used.
    pub fn open(&self, around: Surroundings) -> Arc<dyn Storage> {
        match self.clone() {
            Self::Local(local) => Arc::new(Local::new(&local.root)),
            Self::Sftp(sftp) => Arc::new(Sftp::new(sftp, around.secrets)),
            Self::Ftp(ftp) => Arc::new(Ftp::new(ftp, around)),
            Self::S3(s3) => Arc::new(Cloud::new(s3, around)),
            Self::Gcs(gcs) => Arc::new(Cloud::new(gcs, around)),
            Self::Azure(azure) => Arc::new(Cloud::new(azure, around)),
            Self::Inbox(inbox) => Arc::new(Local::new(&inbox.root)),
            Self::Imap(_) | Self::Smtp(_) => Arc::new(NoFiles::MailServer),
        }
    }

    pub fn check(&self) -> Result<()> {
        match self {
            Self::Local(local) => check_root(&local.root),
            Self::Sftp(sftp) => sftp.check(),
            Self::Ftp(ftp) => ftp.check(),
            Self::S3(s3) => s3.check(),
            Self::Gcs(gcs) => gcs.check(),
            Self::Azure(azure) => azure.check(),
            Self::Inbox(inbox) => inbox.check(),
            Self::Imap(imap) => imap.check(),
            Self::Smtp(smtp) => smtp.check(),
        }
    }

    /// Each secret that is set, with its field's name.
    pub fn secrets(&mut self) -> SecretFields<'_> {
        match self {
            Self::Local(_) => Vec::new(),
            Self::Sftp(sftp) => sftp.secrets(),
            Self::Ftp(ftp) => ftp.secrets(),
            Self::S3(s3) => s3.secrets(),
            Self::Gcs(gcs) => gcs.secrets(),
            Self::Azure(azure) => azure.secrets(),
            Self::Inbox(inbox) => inbox.secrets(),
            Self::Imap(imap) => imap.secrets(),
            Self::Smtp(smtp) => smtp.secrets(),
        }
    }

    /// Connects afresh and lists the root.
    pub async fn test(&self, around: Surroundings) -> Trial {
        let mut trial = Trial::default();
        trial.error = self.try_stages(around, &mut trial).await.err();
        trial
    }

    async fn try_stages(&self, around: Surroundings, trial: &mut Trial) -> Result<()> {
        let root = &RootedPath::root();
        match self.clone() {
            Self::Imap(imap) => imap.test(&*around.secrets, trial).await,
            Self::Local(_) | Self::Inbox(_) => {
                trial.stages.push(Stage::List);
                trial.host_key =
                    matches!(self, Self::Inbox(_)).then(|| host_fingerprint(&*around.secrets)).transpose()?;
                self.open(around).list(root).await.map(drop)
            }
            Self::Sftp(sftp) => Sftp::connected(sftp, around.secrets, trial).await?.list(root).await.map(drop),
            Self::Ftp(ftp) => Ftp::connected(ftp, around, trial).await?.list(root).await.map(drop),
            Self::Smtp(smtp) => smtp.test(&*around.secrets, trial).await,
            // One request goes through all stages, and its error tells how far it got.
            Self::S3(_) | Self::Gcs(_) | Self::Azure(_) => {
                let listed = self.open(around).stat(root).await.map(drop);
                let reached = match listed.as_ref().map_err(|error| error.code) {
                    Err(Code::Unreachable) => 1,
                    Err(Code::Login) => 2,
                    _ => 3,
                };
                trial.stages.extend(&[Stage::Reach, Stage::Login, Stage::List][..reached]);
                listed
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Reach,
    /// The SSH host key, or the TLS certificate.
    Identity,
    Login,
    List,
}

/// How far a connection got.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Trial {
    /// The stages begun. If there is an error, the last one failed.
    pub stages: Vec<Stage>,
    /// The fingerprint that the server showed.
    pub host_key: Option<String>,
    pub error: Option<Error>,
}
