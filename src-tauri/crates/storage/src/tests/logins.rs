//! The stages of a connection, and the ways to log in.

use std::process::Command;

use filewright_rig::{OddSftp, Oddity, PASSWORD, output};

use super::*;

/// The stage that failed, and why.
async fn failure(base: &Value, changes: Value) -> Option<(Stage, String)> {
    let mut fields = base.clone();
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let trial = location(&fields).test(around()).await;
    trial.error.map(|error| (*trial.stages.last().unwrap(), error.message))
}

#[tokio::test]
async fn a_test_names_the_stage_and_the_cause_and_no_secret() {
    let (ftps, ftp, old) = (
        Ftpd::vsftpd("explicit", ""),
        Ftpd::proftpd(),
        Sshd::with("Ciphers aes128-cbc\nMACs hmac-sha1\nKexAlgorithms diffie-hellman-group14-sha1", ""),
    );
    let (down, s3, azure) = (Ftpd::proftpd(), filewright_rig::s3(), filewright_rig::azure());
    down.go_down();
    for (base, changes, stage, cause) in [
        (&down.location, json!({}), Stage::Reach, "too many connections"),
        (&ftps.location, json!({"ca_file": null}), Stage::Identity, "`ca_file`"),
        (&ftps.location, json!({"ca_file": ftps.file("config")}), Stage::Identity, "no certificate"),
        (&ftp.location, json!({"tls": "explicit"}), Stage::Identity, "`tls: none`"),
        (&ftp.location, json!({"user": "stranger"}), Stage::Login, "530"),
        (&ftp.location, json!({"root": "/nowhere"}), Stage::List, "/nowhere"),
        (&old.location, json!({}), Stage::Identity, "`legacy_algorithms`"),
        (&s3, json!({"endpoint": format!("http://127.0.0.1:{}", down.location["port"])}), Stage::Reach, "cannot reach"),
        (&s3, json!({"bucket": "absent"}), Stage::List, "NoSuchBucket"),
        (&s3, json!({"secret_key": format!("{PASSWORD}\nmore")}), Stage::Login, "line break"),
        (&azure, json!({"access_key": "d3Jvbmc="}), Stage::Login, "Authorization"),
        (&azure, json!({"container": "absent"}), Stage::List, "ContainerNotFound"),
        (&filewright_rig::gcs(), json!({"service_account": PASSWORD}), Stage::Login, "`service_account`"),
    ] {
        let (failed, message) = failure(base, changes).await.unwrap_or_else(|| panic!("{cause}: it did not fail"));
        assert!(
            failed == stage && message.contains(cause) && !message.contains(PASSWORD),
            "{cause}: {failed:?}, {message}"
        );
    }
    assert_eq!(failure(&old.location, json!({"legacy_algorithms": true})).await, None);
}

#[tokio::test]
async fn a_password_is_given_outright_or_as_an_answer() {
    for server in [Oddity::ShortReads, Oddity::KeyboardInteractive].map(OddSftp::start) {
        assert_eq!(failure(&server.location, json!({})).await, None);
        assert_eq!(failure(&server.location, json!({"password": "wrong"})).await.unwrap().0, Stage::Login);
    }
}

#[tokio::test]
async fn keys_are_read_as_pem_openssh_and_putty_save_them() {
    let server = Sshd::start();
    let (key, phrase) = (server.file("user"), filewright_rig::put(server.file("phrase"), PASSWORD));
    for (options, putty) in [
        ("-t rsa -b 2048 -m PEM", ""),
        ("-t ecdsa -m PKCS8", ""),
        ("-t ed25519 -a 1", ""),
        ("-t ecdsa -a 1", "version=2"),
        ("-t ed25519 -a 1", "version=3,memory=8,passes=1"),
    ] {
        std::fs::remove_file(&key).unwrap();
        output(Command::new("ssh-keygen").args(options.split(' ')).args(["-q", "-N", PASSWORD, "-f"]).arg(&key));
        if !putty.is_empty() {
            output(
                Command::new("puttygen")
                    .arg(&key)
                    .args(["--ppk-param", putty, "-o"])
                    .arg(&key)
                    .arg("--old-passphrase")
                    .arg(&phrase),
            );
        }
        let text = std::fs::read_to_string(&key).unwrap();
        assert_eq!(text.starts_with("PuTTY"), !putty.is_empty());
        assert_eq!(
            failure(&server.location, json!({"private_key": text, "passphrase": PASSWORD})).await,
            None,
            "{options}"
        );
        assert!(
            failure(&server.location, json!({"private_key": text})).await.unwrap().1.contains("`passphrase`"),
            "{options}"
        );
    }
}
