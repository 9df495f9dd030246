//! Real servers on loopback, for tests. Each ends when it is dropped, or with the tests.

#![allow(clippy::unwrap_used, reason = "a rig that cannot be set up fails its test")]

mod buckets;
mod chance;
mod chat;
mod clamd;
mod daemon;
mod disk;
mod dovecot;
mod ftpd;
mod generated;
mod gpg;
mod inetd;
mod odd_sftp;
mod receiver;
mod smtpd;
mod sshd;
mod wire;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub use buckets::{azure, gcs, s3};
pub use chance::{Rng, fuzz, seeded, setting};
pub use chat::chat_service;
pub use clamd::Clamd;
pub use daemon::free_port;
pub use disk::{put, tree};
pub use dovecot::Dovecot;
pub use ftpd::Ftpd;
pub use generated::keep_fresh;
pub use gpg::Gpg;
pub use inetd::Server;
pub use odd_sftp::{OddSftp, Oddity};
pub use receiver::{Answer, Receiver, Request};
pub use smtpd::Smtpd;
pub use sshd::{Sshd, make_key};
pub use wire::Wire;

pub const PASSWORD: &str = "open-sesame-41";

/// Waits for something that must come.
#[track_caller]
pub fn until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it did not happen within a minute");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; ./scripts/servers installs it"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Makes a certificate that signs itself.
pub fn certify(certificate: &Path, key: &Path) {
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=server -keyout";
    output(Command::new("openssl").args(request.split(' ')).arg(key).arg("-out").arg(certificate));
}

/// With aiosmtpd and paramiko.
pub fn python() -> PathBuf {
    installed("python/bin").join("python")
}

fn installed(program: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/servers").join(program);
    path.canonicalize().unwrap_or_else(|_| panic!("{program} is missing; ./scripts/servers installs it"))
}
