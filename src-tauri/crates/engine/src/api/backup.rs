use std::path::PathBuf;
use std::sync::Arc;

use filewright_base::{Error, Result};

use super::{Caller, Handle, wire};
use crate::backup;
use crate::engine::Engine;
use crate::store::{Durability, logs};

wire! {
    /// Writes the data folder to one new file, and answers with its path.
    pub struct BackUp {
        /// The full path of the file, or of a folder for it. By default, Downloads.
        pub to: Option<PathBuf>,
        /// Whoever has a backup with the master key can read its secrets.
        pub with_key: bool,
    }
}

impl Handle for BackUp {
    async fn handle(self, engine: &Arc<Engine>, _: Caller) -> Result<PathBuf> {
        // With a separator at its end, it is a folder even if it is yet to be made.
        let to = self.to.or_else(|| Some(dirs::download_dir().or_else(dirs::home_dir)?.join("")));
        let (mut file, now) = (to.ok_or_else(|| Error::refused("say where the backup goes"))?, engine.clock.now());
        if self.with_key {
            engine.vault.verify().map_err(|error| error.during("a backup now would not open your secrets"))?;
        }
        if file.to_string_lossy().ends_with(std::path::is_separator) {
            std::fs::create_dir_all(&file)?;
        }
        if file.is_dir() {
            file.push(format!("filewright-{}.zip", backup::stamp(now)));
        }
        let (home, path, subject) = (engine.home.clone(), file.clone(), file.display().to_string());
        tokio::task::spawn_blocking(move || backup::write(&home, &path, self.with_key)).await??;
        // A full disk is a reason to back up, and must not fail that.
        engine
            .store
            .write(Durability::Committed, move |db| logs::audit(db, now, "backup.made", &subject, None, ""))
            .detach();
        Ok(file)
    }
}
