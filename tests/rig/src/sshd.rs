use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Server, output, put};

/// OpenSSH's server.
pub struct Sshd;

/// Gives its fingerprint.
pub fn make_key(path: &Path) -> String {
    output(Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(path));
    output(Command::new("ssh-keygen").arg("-lf").arg(path)).split(' ').nth(1).unwrap().to_owned()
}

impl Sshd {
    pub fn start() -> Server {
        Self::with("", "")
    }

    /// `requests` names the SFTP requests that it denies, with commas between.
    pub fn refusing(requests: &str) -> Server {
        Self::with("", &format!("-P {requests}"))
    }

    /// It takes the keys in the server's file `user.pub`.
    pub fn with(settings: &str, sftp_options: &str) -> Server {
        let mut server = Server::new("sftp");
        let (host_key, user_key) = (server.file("host"), server.file("user"));
        // Only a server that runs as root needs it, and only root can make it.
        let _ = fs::create_dir_all("/run/sshd");
        make_key(&user_key);
        server.location["host_key"] = make_key(&host_key).into();
        server.location["user"] = output(Command::new("id").arg("-un")).into();
        server.location["private_key"] = fs::read_to_string(&user_key).unwrap().into();
        let settings = format!(
            "HostKey {}\nAuthorizedKeysFile {}.pub\nStrictModes no\nUsePAM no\nLogLevel VERBOSE\n{settings}\nSubsystem sftp internal-sftp {sftp_options}\n",
            host_key.display(),
            user_key.display()
        );
        let (config, log) = (put(server.file("config"), settings), put(server.file("log"), ""));
        server.serve(
            Path::new("/usr/sbin/sshd"),
            &["-i", "-f", config.to_str().unwrap(), "-E", log.to_str().unwrap()],
            "",
        );
        server
    }
}
