use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{PASSWORD, certify, python};

/// aiosmtpd. It wants a login, refuses `nobody@`, and puts `busy@` off once.
pub struct Smtpd {
    pub location: Value,
    folder: TempDir,
    server: Child,
}

impl Smtpd {
    /// `tls` is a location's.
    pub fn start(tls: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let certificate = folder.path().join("certificate.pem");
        certify(&certificate, &folder.path().join("key.pem"));
        let mut python = Command::new(python());
        python.args(["-W", "ignore", "-c", include_str!("smtpd.py")]).arg(folder.path()).args([tls, PASSWORD]);
        let mut server = python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let port: u16 = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap().parse().unwrap();
        let location = json!({
            "type": "smtp", "host": "127.0.0.1", "port": port, "tls": tls, "ca_file": certificate,
            "from": "Studio <studio@example.com>", "password": PASSWORD,
        });
        Self { location, folder, server }
    }

    /// Each as `{to, headers, text, files}`.
    pub fn mails(&self) -> Vec<Value> {
        let kept = std::fs::read_to_string(self.folder.path().join("mail")).unwrap_or_default();
        kept.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for Smtpd {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
