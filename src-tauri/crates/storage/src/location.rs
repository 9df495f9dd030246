use std::sync::Arc;

use filewright_base::{Error, Result, SecretField, Secrets};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Local, LocalLocation, RootedPath, SftpLocation, Storage, sftp};

filewright_base::tagged! {
    /// A named place with files.
    pub enum Location {
        "local" => Local(LocalLocation),
        "sftp" => Sftp(SftpLocation),
    }
}

impl Location {
    /// Connects only when first used.
    pub fn open(&self, secrets: Arc<dyn Secrets>) -> Arc<dyn Storage> {
        match self {
            Self::Local(local) => Arc::new(Local::new(&local.root)),
            Self::Sftp(sftp) => Arc::new(sftp::Sftp::new(sftp.clone(), secrets)),
        }
    }

    pub fn check(&self) -> Result<()> {
        match self {
            Self::Local(local) => local.check(),
            Self::Sftp(sftp) => sftp.check(),
        }
    }

    /// Each secret that is set, with its field's name.
    pub fn secrets(&mut self) -> Vec<(&'static str, &mut SecretField)> {
        match self {
            Self::Local(_) => Vec::new(),
            Self::Sftp(sftp) => sftp.secrets(),
        }
    }

    /// Connects afresh and lists the root.
    pub async fn test(&self, secrets: Arc<dyn Secrets>) -> Trial {
        let mut trial = Trial::default();
        let listed = async {
            let storage: Arc<dyn Storage> = match self {
                Self::Sftp(sftp) => Arc::new(sftp::Sftp::connected(sftp.clone(), secrets, &mut trial).await?),
                Self::Local(_) => {
                    trial.stages.push(Stage::List);
                    self.open(secrets)
                }
            };
            storage.list(&RootedPath::root()).await
        };
        trial.error = listed.await.err();
        trial
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Reach,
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
