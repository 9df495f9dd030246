use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::daemon::{Daemon, free_port};
use crate::{PASSWORD, certify, output, put};

/// Dovecot, with one user. It takes their password as an OAuth2 token too.
pub struct Dovecot {
    /// With implicit TLS.
    pub location: Value,
    /// For explicit TLS, and none.
    pub plain_port: u16,
    _daemon: Daemon,
    _folder: TempDir,
}

impl Dovecot {
    pub fn start() -> Self {
        let (folder, port, plain_port) = (TempDir::new().unwrap(), free_port(), free_port());
        let (home, certificate) = (folder.path().display(), folder.path().join("certificate.pem"));
        certify(&certificate, &folder.path().join("key.pem"));
        output(Command::new("chmod").arg("777").arg(folder.path()));
        // It never reads mail as root.
        let own = Some(output(Command::new("id").arg("-un"))).filter(|user| user != "root");
        let user = own.as_deref().unwrap_or("nobody");
        let group = output(Command::new("id").args(["-gn", user]));
        let settings = format!(
            "base_dir = {home}/run\nstate_dir = {home}/state\nlog_path = {home}/log\nprotocols = imap\nlisten = 127.0.0.1\n\
             ssl_cert = <{home}/certificate.pem\nssl_key = <{home}/key.pem\nmail_location = maildir:{home}/mail\n\
             default_login_user = {user}\ndefault_internal_user = {user}\ndefault_internal_group = {group}\n\
             auth_mechanisms = plain xoauth2\nauth_failure_delay = 0\n\
             passdb {{\ndriver = static\nargs = password={PASSWORD}\n}}\n\
             userdb {{\ndriver = static\nargs = uid={user} gid={group} home={home}\n}}\n\
             service anvil {{\nchroot =\nunix_listener anvil-auth-penalty {{\nmode = 0\n}}\n}}\n\
             service imap-login {{\nchroot =\ninet_listener imap {{\nport = {plain_port}\n}}\ninet_listener imaps {{\nport = {port}\n}}\n}}\n"
        );
        let config = put(folder.path().join("config"), settings);
        let daemon = Daemon::start(Command::new("/usr/sbin/dovecot").args(["-F", "-c"]).arg(config), plain_port);
        let location = json!({"type": "imap", "host": "127.0.0.1", "port": port, "user": "orders", "password": PASSWORD, "ca_file": certificate});
        Self { location, plain_port, _daemon: daemon, _folder: folder }
    }

    /// Gives all that the server answers. Each command must succeed.
    pub fn say(&self, commands: &[&str]) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.plain_port)).unwrap();
        let (mut lines, mut answers) =
            (BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap), String::new());
        for command in [&*format!("LOGIN orders {PASSWORD}")].iter().chain(commands) {
            stream.write_all(format!("tag {command}\r\n").as_bytes()).unwrap();
            let last = lines.by_ref().inspect(|line| answers += line).find(|line| line.starts_with("tag ")).unwrap();
            assert!(last.starts_with("tag OK"), "{last}");
        }
        answers
    }

    pub fn deliver(&self, folder: &str, mail: &str) {
        let mail = mail.replace('\n', "\r\n");
        self.say(&[&format!("APPEND {folder} {{{}+}}\r\n{mail}", mail.len())]);
    }
}
