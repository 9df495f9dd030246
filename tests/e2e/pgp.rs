//! What GnuPG makes opens here, and the other way round.

use std::fs;

use filewright_rig::{Gpg, put, tree};
use serde_json::{Value, json};

use crate::app::{App, assert_says, with};

fn import(app: &App, gpg: &Gpg, name: &str) -> Value {
    let file = gpg.file_of(&format!("--armor --export-secret-keys {name}"));
    app.json(&["key", "import", name, file.to_str().unwrap(), "--replace"]).remove(0)
}

fn with_key() -> (App, Gpg) {
    let (app, gpg) = (App::new(), Gpg::start());
    gpg.run("--quick-generate-key own future-default", &[]);
    import(&app, &gpg, "own");
    put(app.disk.join("in/a"), "secret ".repeat(3000));
    (app, gpg)
}

#[test]
fn messages_go_both_ways_with_new_and_old_keys() {
    let (app, gpg) = with_key();
    gpg.run("--cert-digest-algo SHA1 --quick-generate-key old rsa1024 cert,sign,encr", &[]);
    import(&app, &gpg, "old");
    let (plain, text) = (app.disk.join("in/a"), "secret ".repeat(3000));
    for (key, armor, options) in
        [("own", true, "--armor"), ("old", false, "--compress-algo=bzip2"), ("own", false, "--throw-keyids")]
    {
        let (theirs, ours) = (app.disk.join("b.GPG"), app.disk.join("in/a.pgp"));
        gpg.run(&format!("--sign --encrypt {options} -u {key} -r {key} --output"), &[&theirs, &plain]);
        let encrypt =
            json!({"type": "pgp_encrypt", "source": "/in/a", "sign_with": key, "armor": armor, "compress": armor});
        let decrypt = json!({"type": "pgp_decrypt", "source": "/b.GPG", "verify_with": key});
        app.perform(0, [encrypt, decrypt].map(|step| with(step, json!({"key": key, "if_exists": "overwrite"}))).into());
        assert_eq!(fs::read_to_string(app.disk.join("b")).unwrap(), text);
        let said = gpg.run("--status-fd=1 --decrypt", &[&ours]);
        assert!(said.contains("GOODSIG") && said.contains("GOODMDC") && said.contains(&text[..7000]));
    }
}

#[test]
fn a_message_that_does_not_check_out_publishes_nothing() {
    let (app, gpg) = with_key();
    gpg.run("--quick-generate-key other future-default", &[]);
    let (plain, sealed) = (app.disk.join("in/a"), app.disk.join("m.pgp"));
    let made = |options: &str| {
        gpg.run(&format!("--encrypt -z0 {options} --output"), &[&sealed, &plain]);
        fs::read(&sealed).unwrap()
    };
    let (good, mut changed) = (made("-r own"), made("-r own"));
    changed[9000] ^= 1;
    let signed = json!({"verify_with": "own"});
    for (bytes, more, cause) in [
        (changed, json!({}), "integrity check"),
        (good[..good.len() - 5].to_vec(), json!({}), "cut off"),
        (made("-r other"), json!({}), "encrypted to key"),
        (good, signed.clone(), "not signed"),
        (made("-r own --sign -u other"), signed, "no good signature"),
        (b"id,name\n".to_vec(), json!({}), "no PGP message"),
        ([made("-r own --armor"), made("-r own --armor")].concat(), json!({}), "several PGP messages"),
        (made("-r own --rfc2440"), json!({}), "`allow_unprotected`"),
    ] {
        put(&sealed, bytes);
        let step = with(json!({"type": "pgp_decrypt", "source": "/m.pgp", "key": "own", "to": "/out/"}), more);
        assert_says(&app.perform(1, json!([step]))["error"], cause);
        assert_eq!(tree(&app.disk).len(), 2);
    }
    app.perform(0, json!([{"type": "pgp_decrypt", "source": "/m.pgp", "key": "own", "allow_unprotected": true}]));
}

#[test]
fn text_that_went_through_mail_opens_as_in_gnupg() {
    let (app, gpg) = with_key();
    let (plain, sealed) = (put(app.disk.join("in/a"), "id\n- 1\n"), app.disk.join("m.asc"));
    let step = json!([{"type": "pgp_decrypt", "source": "/m.asc", "key": "own", "verify_with": "own", "if_exists": "overwrite"}]);
    for options in ["--textmode --armor --sign --encrypt -r own", "--clear-sign"] {
        gpg.run(&format!("{options} --output"), &[&sealed, &plain]);
        put(&sealed, format!("\u{feff}Hello,\n\n{}Bye\n", fs::read_to_string(&sealed).unwrap()).replace('\n', " \r\n"));
        app.perform(0, step.clone());
        assert_eq!(fs::read_to_string(app.disk.join("m")).unwrap(), "id\n- 1\n");
    }
    put(&sealed, fs::read_to_string(&sealed).unwrap().replace("id ", "ID "));
    assert_says(&app.perform(1, step)["error"], "no good signature");
    let both = gpg.run("--armor --export own", &[]) + "\n" + &gpg.run("--armor --export-secret-keys own", &[]);
    assert_says(app.feed(0, &["key", "import", "both", "-"], &both).out, "private");
}

#[test]
fn a_key_that_cannot_be_used_is_refused_with_the_reason() {
    let (app, gpg) = with_key();
    gpg.run("--faked-system-time=20200101T000000! --quick-generate-key lapsed future-default default 1y", &[]);
    gpg.run("--quick-generate-key legacy dsa1024 sign", &[]);
    gpg.run(&format!("--quick-add-key {} elg1024 encr", gpg.fingerprint("legacy")), &[]);
    gpg.run("--quick-generate-key signer ed25519 sign", &[]);
    gpg.revoke("own");
    for (key, cause) in [
        ("lapsed", "expired on 31 December 2020"),
        ("legacy", "ElGamal"),
        ("signer", "not for encrypting"),
        ("own", "revoked"),
    ] {
        assert_says(&import(&app, &gpg, key)["facts"]["problem"], cause);
        assert_says(&app.perform(1, json!([{"type": "pgp_encrypt", "source": "/in/a", "key": key}]))["error"], cause);
    }
}

#[test]
fn keys_are_unlocked_made_listed_and_never_given_up_unasked() {
    let (app, gpg) = (App::new(), Gpg::start());
    gpg.run("--passphrase=sesame --quick-generate-key locked future-default default 10d", &[]);
    let file = gpg.file_of("--passphrase=sesame --armor --export-secret-keys locked");
    let import = ["key", "import", "own", file.to_str().unwrap()];
    assert_says(app.call(2, &import).err, "passphrase");
    app.feed(0, &["secret", "set", "word"], "sesame");
    app.call(0, &[&import[..], &["--passphrase", "word"]].concat());
    let listed = app.json(&["key", "list"]).remove(0);
    assert_eq!(
        (&listed["facts"]["fingerprint"], &listed["expires_soon"]),
        (&json!(gpg.fingerprint("locked")), &json!(true))
    );
    gpg.file_of("--armor --export locked");
    assert_says(app.call(2, &import).err, "would be lost");

    app.call(0, &["key", "generate", "new", "--curve25519", "--owner", "Acme <acme@example.com>"]);
    gpg.run("--import", &[&put(app.disk.join("public"), app.call(0, &["key", "export", "new"]).out)]);
    gpg.run("--encrypt -r acme@example.com --output", &[&app.disk.join("a.pgp"), &put(app.disk.join("b"), "hello")]);
    app.perform(0, json!([{"type": "pgp_decrypt", "source": "/a.pgp", "key": "new"}]));
    assert_eq!(fs::read_to_string(app.disk.join("a")).unwrap(), "hello");
    app.define(json!({"type": "manual"}), json!([{"type": "pgp_encrypt", "key": "later", "sign_with": "new"}]));
    assert_says(app.call(0, &["key", "list"]).out, "not imported");
    assert_says(app.call(2, &["key", "remove", "new"]).err, "used by Job");
    assert!(!(tree(&app.home).concat() + &app.call(0, &["export"]).out).contains("PRIVATE KEY"));
}
