//! Each file in `examples`, with servers on loopback in the place of those that it names.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use filewright_rig::{
    Answer, Dovecot, Gpg, Receiver, Server, Smtpd, free_port, make_key, output, put, s3, tree, until,
};
use serde_json::{Value, json};

use crate::app::{App, assert_says, with};

/// Saves it as `Job`, on the app's locations and without waits. `adjust` sees the automation.
fn cook(app: &App, name: &str, adjust: impl FnOnce(&mut Value)) {
    let recipe = app.json(&["recipes", name]).remove(0);
    app.feed(0, &["check", "-"], recipe["text"].as_str().unwrap());
    let mut automation = with(recipe["automation"].clone(), json!({"name": "Job"}));
    (automation["trigger"]["type"] == "file").then(|| automation["trigger"]["settle"] = "0s".into());
    adjust(&mut automation);
    app.apply(0, json!([automation]));
}

fn with_server(name: &str) -> (App, Server) {
    let (mut app, server) = App::with_server();
    app.locations[name] = server.location.clone();
    (app, server)
}

fn aim(step: &mut Value, receiver: &Receiver) {
    (step["url"], step["local_network"]) = (receiver.url.clone().into(), true.into());
}

fn put_aged(path: impl AsRef<Path>, text: &str, days: u64) {
    let file = std::fs::File::options().write(true).open(put(path.as_ref(), text)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
}

/// The folder's files, with `0` for each digit of their paths.
fn undated(folder: &Path) -> Vec<String> {
    let blank = |(path, text): (&str, &str)| format!("{}={text}", path.replace(char::is_numeric, "0"));
    tree(folder).iter().map(|file| blank(file.split_once('=').unwrap())).collect()
}

fn only_file(folder: &Path) -> std::path::PathBuf {
    folder.join(tree(folder)[0].split_once('=').unwrap().0)
}

/// GnuPG with the private half of the key that the app has under `name`.
fn correspondent(app: &App, name: &str) -> Gpg {
    let gpg = Gpg::start();
    gpg.run(&format!("--quick-generate-key {name} future-default"), &[]);
    app.feed(0, &["key", "import", name, "-"], &gpg.run(&format!("--armor --export {name}"), &[]));
    gpg
}

#[test]
fn every_workspace_in_examples_is_a_recipe_or_the_one_to_try() {
    let app = App::new();
    let mut names: Vec<Value> = app.json(&["recipes"]).into_iter().map(|recipe| recipe["name"].clone()).collect();
    names.push("back-up-orders".into());
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples").read_dir().unwrap() {
        let file = file.unwrap().file_name().into_string().unwrap();
        assert!(file.strip_suffix(".yaml").is_none_or(|name| names.contains(&name.into())), "{file}");
    }
    assert_says(app.call(2, &["recipes", "bank-fille"]).err, "did you mean `bank-file`?");
}

#[test]
fn orders_go_from_sftp_to_an_api() {
    let ((app, server), receiver) = (with_server("partner"), Receiver::start());
    cook(&app, "orders-to-api", |job| aim(&mut job["steps"][0], &receiver));
    put(server.root.join("orders/a.csv"), "order,item,quantity\nA-1,nut,3\n");
    app.poll(0);
    assert_eq!(receiver.bodies(), json!([{"order": "A-1", "item": "nut", "quantity": 3}]));
    assert_eq!(undated(&server.root), ["archive/0000/a.csv=order,item,quantity\nA-1,nut,3\n"]);
}

#[test]
fn uploads_are_sorted_into_dated_folders() {
    let app = App::new();
    cook(&app, "sort-by-date", |_| {});
    put(app.disk.join("uploads/scan.pdf"), "x");
    app.poll(0);
    assert_eq!(undated(&app.disk), ["sorted/0000/00/00/scan.pdf=x"]);
}

#[test]
fn old_files_are_cleared_and_others_stay() {
    let mut app = App::new();
    app.locations["old"] = app.locations["disk"].clone();
    cook(&app, "clear-old-files", |_| {});
    for (path, days) in [("archive/deep/old", 91), ("archive/recent", 89), ("in/old", 91)] {
        put_aged(app.disk.join(path), "x", days);
    }
    app.call(0, &["run", "Job"]);
    assert_eq!(tree(&app.disk), ["archive/recent=x", "in/old=x"]);
}

#[test]
fn a_daily_file_is_fetched_and_a_late_one_is_mailed_about() {
    let ((mut app, server), mail) = (with_server("partner"), Smtpd::start("explicit"));
    app.locations["mail"] = mail.location.clone();
    std::fs::create_dir(server.root.join("daily")).unwrap();
    cook(&app, "late-file-alert", |job| job["trigger"]["expect"]["by"] = "* * * * *".into());
    until(|| {
        std::thread::sleep(Duration::from_secs(1));
        app.attempt(&["poll", "Job"], "").0 == Some(1)
    });
    assert_says(&mail.mails()[0]["text"], "no file");
    put(server.root.join("daily/stock.csv"), "x");
    app.attempt(&["poll", "Job"], "");
    assert_eq!(tree(&app.disk), ["daily/stock.csv=x"]);
}

#[test]
fn a_mailed_workbook_becomes_csv() {
    let (mut app, server) = (App::new(), Dovecot::start());
    app.perform(0, json!([{"type": "convert", "from": r#"[{"item": "nut", "stock": 4}]"#, "to": "/in/a.xlsx"}]));
    let workbook = output(Command::new("openssl").args(["base64", "-in"]).arg(app.disk.join("in/a.xlsx")));
    app.locations["mailbox"] = server.location.clone();
    cook(&app, "mailed-workbooks-to-csv", |_| {});
    app.poll(0);
    let head = "From: a@example.com\nContent-Disposition: attachment; filename=stock.xlsx";
    server.deliver("INBOX", &format!("{head}\nContent-Transfer-Encoding: base64\n\n{workbook}\n"));
    app.poll(0);
    assert_eq!(tree(&app.disk.join("reports")), ["stock.csv=item,stock\r\nnut,4\r\n"]);
}

#[test]
fn the_nightly_export_arrives_encrypted() {
    let (app, server) = with_server("partner");
    let gpg = correspondent(&app, "partner");
    cook(&app, "nightly-encrypted-export", |_| {});
    put_aged(app.disk.join("export/sales.csv"), "plain", 1);
    app.call(0, &["run", "Job"]);
    assert_eq!(undated(&app.disk), ["sent/0000-00-00/sales.csv=plain"]);
    assert!(undated(&server.root)[0].starts_with("incoming/0000-00-00/sales.csv.pgp=-----BEGIN PGP"));
    assert_eq!(gpg.run("--decrypt", &[&only_file(&server.root)]), "plain");
}

#[test]
fn the_bank_gets_a_signed_file_and_a_checksum_that_fits() {
    let (app, server) = with_server("bank");
    let gpg = correspondent(&app, "bank");
    app.call(0, &["key", "generate", "own", "--curve25519"]);
    gpg.run("--import", &[&put(server.file("own.asc"), app.call(0, &["key", "export", "own"]).out)]);
    cook(&app, "bank-file", |_| {});
    put(app.disk.join("payments/pay.xml"), "plain");
    app.poll(0);
    let inbound = server.root.join("inbound");
    let said = gpg.run("--status-fd=1 --decrypt", &[&inbound.join("pay.xml.pgp")]);
    assert!(said.contains("plain") && said.contains("GOODSIG"), "{said}");
    assert_eq!(
        output(Command::new("sha256sum").args(["-c", "pay.xml.pgp.sha256"]).current_dir(inbound)),
        "pay.xml.pgp: OK"
    );
    assert_eq!(undated(&app.disk), ["sent/0000/pay.xml=plain"]);
}

#[test]
fn every_page_of_an_api_ends_in_one_csv_on_sftp() {
    let ((app, server), receiver) = (with_server("partner"), Receiver::start());
    receiver.answer(|request| {
        let page = match request.path.as_str() {
            "/" => json!({"orders": [{"id": 1}], "next": "?page=2"}),
            _ => json!({"orders": [{"id": 2}], "next": null}),
        };
        Answer(
            if request.headers["authorization"] == "Bearer abc" { 200 } else { 401 },
            String::new(),
            page.to_string(),
        )
    });
    app.feed(0, &["secret", "set", "shop-authorization"], "Bearer abc");
    cook(&app, "paged-api-to-csv", |job| aim(&mut job["steps"][0], &receiver));
    app.call(0, &["run", "Job"]);
    assert_eq!(undated(&server.root), ["reports/orders-0000-00-00.csv=id\r\n1\r\n2\r\n"]);
}

#[test]
fn a_bucket_is_mirrored_with_its_changes() {
    let (mut app, server) = with_server("partner");
    let bucket = s3();
    // What one data folder writes starts none of its own automations.
    let mut writer = App::new();
    (app.locations["bucket"], writer.locations["bucket"]) = (bucket.clone(), bucket);
    cook(&app, "bucket-to-sftp", |_| {});
    for text in ["first", "second"] {
        writer.perform(
            0,
            json!([{"type": "write", "path": "bucket:/a/b.txt", "content": text, "if_exists": "overwrite"}]),
        );
        app.poll(0);
        assert_eq!(tree(&server.root), [format!("mirror/a/b.txt={text}")]);
    }
}

#[test]
fn a_partners_upload_is_filed_under_their_name() {
    let (mut app, port, own) = (App::new(), free_port(), tempfile::tempdir().unwrap());
    let key = own.path().join("key");
    make_key(&key);
    let user = json!({"name": "acme", "public_key": std::fs::read_to_string(key.with_extension("pub")).unwrap()});
    app.locations["inbox"] =
        json!({"type": "inbox", "root": own.path().join("inbox"), "listen": port, "users": [user]});
    cook(&app, "partner-inbox", |_| {});
    let _serving = app.serve();
    let options = "-F none -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -P";
    let mut scp = Command::new("scp");
    scp.args(options.split(' ')).arg(port.to_string()).arg("-i").arg(key);
    output(scp.arg(put(own.path().join("a.csv"), "x")).arg("acme@127.0.0.1:"));
    until(|| app.history("status") == json!(["succeeded"]));
    assert_eq!(tree(&app.disk), ["received/acme/a.csv=x"]);
}
