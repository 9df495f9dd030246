use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::daemon::{Daemon, free_port};
use crate::{installed, put};

/// ClamAV's daemon. It knows one virus, `Test.Marker`, and takes streams of up to 1 MB.
pub struct Clamd {
    /// A trigger's `scan`, over TCP and over its socket.
    pub scans: [Value; 2],
    _daemon: Daemon,
    _folder: TempDir,
}

impl Clamd {
    pub const VIRUS: &str = "a harmless marker for the scanner";

    pub fn start() -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let (home, hex) =
            (folder.path().display(), Self::VIRUS.bytes().map(|byte| format!("{byte:02x}")).collect::<String>());
        put(folder.path().join("own.ndb"), format!("Test.Marker:0:*:{hex}\n"));
        let settings = format!(
            "Foreground yes\nDatabaseDirectory {home}\nTemporaryDirectory {home}\nTCPAddr 127.0.0.1\nTCPSocket {port}\n\
             LocalSocket {home}/socket\nStreamMaxLength 1M\nMaxFileSize 600K\nAlertExceedsMax yes\n"
        );
        let config = put(folder.path().join("config"), settings);
        let daemon = Daemon::start(Command::new(installed("debian/usr/sbin/clamd")).arg("-c").arg(config), port);
        crate::until(|| folder.path().join("socket").exists());
        let scans = [format!("127.0.0.1:{port}"), format!("{home}/socket")].map(|address| json!({"clamd": address}));
        Self { scans, _daemon: daemon, _folder: folder }
    }
}
