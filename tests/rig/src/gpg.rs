use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::output;

/// GnuPG with a keyring of its own.
pub struct Gpg(TempDir);

impl Gpg {
    pub fn start() -> Self {
        let home = TempDir::new().unwrap();
        // The least that it allows, since tests are not optimized.
        crate::put(home.path().join("gpg-agent.conf"), "s2k-count 65536\n");
        Self(home)
    }

    /// `arguments` are set apart by spaces.
    pub fn run(&self, arguments: &str, files: &[&Path]) -> String {
        let mut gpg = Command::new("gpg");
        gpg.arg("--homedir").arg(self.0.path()).args([
            "--batch",
            "--yes",
            "--pinentry-mode=loopback",
            "--trust-model=always",
            "--passphrase=",
        ]);
        output(gpg.args(arguments.split(' ')).args(files))
    }

    pub fn fingerprint(&self, name: &str) -> String {
        let listing = self.run(&format!("--with-colons --list-keys {name}"), &[]);
        listing.lines().find_map(|line| line.strip_prefix("fpr")).unwrap().trim_matches(':').to_owned()
    }

    /// A file with what these arguments print.
    pub fn file_of(&self, arguments: &str) -> PathBuf {
        crate::put(self.0.path().join("printed"), self.run(arguments, &[]))
    }

    pub fn revoke(&self, name: &str) {
        let prepared = self.0.path().join(format!("openpgp-revocs.d/{}.rev", self.fingerprint(name)));
        let certificate = std::fs::read_to_string(&prepared).unwrap().replace(":-----BEGIN", "-----BEGIN");
        self.run("--import", &[&crate::put(prepared, certificate)]);
    }
}

impl Drop for Gpg {
    fn drop(&mut self) {
        let _ = Command::new("gpgconf").arg("--homedir").arg(self.0.path()).args(["--kill", "all"]).output();
    }
}
