use std::process::Command;

use crate::{PASSWORD, Server, certify, installed, output, put};

const BUSY: &str = "421 There are too many connections\r\n";

pub struct Ftpd;

impl Ftpd {
    /// It has no MLSD, and wants data connections to resume the TLS session. `tls` is a location's.
    pub fn vsftpd(tls: &str, more_settings: &str) -> Server {
        let mut server = Server::new("ftp");
        let (certificate, key) = (server.file("certificate.pem"), server.file("key.pem"));
        let mut settings = format!(
            "run_as_launching_user=YES anonymous_enable=YES anon_root={} write_enable=YES anon_upload_enable=YES
             anon_mkdir_write_enable=YES anon_other_write_enable=YES anon_world_readable_only=NO anon_umask=022
             ftp_username=nobody seccomp_sandbox=NO isolate=NO isolate_network=NO {more_settings}",
            server.root.display()
        );
        if tls != "none" {
            certify(&certificate, &key);
            settings += &format!(
                " ssl_enable=YES allow_anon_ssl=YES force_anon_logins_ssl=YES force_anon_data_ssl=YES ssl_ciphers=HIGH
                  implicit_ssl={} rsa_cert_file={} rsa_private_key_file={}",
                if tls == "implicit" { "YES" } else { "NO" },
                certificate.display(),
                key.display()
            );
            server.location["ca_file"] = certificate.to_str().into();
        }
        (server.location["tls"], server.location["user"], server.location["password"]) =
            (tls.into(), "anonymous".into(), PASSWORD.into());
        let config =
            put(server.file("config"), settings.split_whitespace().map(|line| format!("{line}\n")).collect::<String>());
        server.serve(&installed("debian/usr/sbin/vsftpd"), &[config.to_str().unwrap()], BUSY);
        server
    }

    /// It has MLSD and MFMT, and checks the password.
    pub fn proftpd() -> Server {
        let mut server = Server::new("ftp");
        let id = |option: &str| output(Command::new("id").arg(option));
        let hash = output(Command::new("openssl").args(["passwd", "-1", PASSWORD]));
        let users = put(
            server.file("users"),
            format!("partner:{hash}:{}:{}::{}:/bin/sh\n", id("-u"), id("-g"), server.root.display()),
        );
        output(Command::new("chmod").arg("600").arg(&users));
        let settings = format!(
            "ServerType inetd\nDefaultServer on\nDefaultAddress 127.0.0.1\nUser {}\nGroup {}\nAuthUserFile {}\nAuthOrder mod_auth_file.c\n\
             RootLogin on\nUseFtpUsers off\nRequireValidShell off\nUseReverseDNS off\nWtmpLog off\nDelayEngine off\nTransferLog none\n\
             ControlsEngine off\nScoreboardFile off\nSystemLog {}\nAllowOverwrite on\nAllowStoreRestart on\nPort {}\nSocketBindTight on\n",
            id("-un"),
            id("-gn"),
            users.display(),
            server.file("log").display(),
            server.location["port"]
        );
        (server.location["tls"], server.location["user"], server.location["password"]) =
            ("none".into(), "partner".into(), PASSWORD.into());
        let config = put(server.file("config"), settings);
        server.serve(&installed("debian/usr/sbin/proftpd"), &["-S", "127.0.0.1", "-c", config.to_str().unwrap()], BUSY);
        server
    }
}
