//! Moto and Azurite take seconds to start, so all tests share one of each, and each has a `root` of its own.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use ring::hmac;
use serde_json::{Value, json};

use crate::{PASSWORD, installed, output};

/// Gives the address that it prints. The shell ends it when its input closes, which is when the tests end.
fn start(program: impl AsRef<OsStr>, arguments: &str, variable: (&str, &str)) -> String {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "\"$0\" \"$@\" 2>&1 & exec >&-; read -r _; kill -KILL $!"])
        .arg(program)
        .args(arguments.split(' '));
    let child = Box::leak(Box::new(
        shell.env(variable.0, variable.1).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(),
    ));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    let port = lines
        .find_map(|line| line.split_once("http://127.0.0.1:")?.1.trim().parse::<u16>().ok().filter(|port| *port > 0));
    std::thread::spawn(move || lines.count());
    format!("127.0.0.1:{}", port.expect("the server ended before it listened"))
}

fn create(address: &str, path: &str, headers: &str) {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "PUT {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\nContent-Length: 0\r\n{headers}\r\n")
        .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 20"), "{answer}");
}

fn new_root() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("/test {}", COUNT.fetch_add(1, Ordering::Relaxed))
}

static MOTO: LazyLock<String> = LazyLock::new(|| {
    let address =
        start(installed("python/bin").join("python"), "-m moto.server -H 127.0.0.1 -p 0", ("PYTHONUNBUFFERED", "1"));
    create(&address, "/files", "");
    format!("http://{address}")
});

pub fn s3() -> Value {
    json!({"type": "s3", "bucket": "files", "endpoint": *MOTO, "access_key": "tester", "secret_key": PASSWORD, "root": new_root()})
}

/// Google's XML API is S3's in most things, so Moto stands in for it. It checks no token, and no condition of Google's.
pub fn gcs() -> Value {
    static KEY: LazyLock<String> =
        LazyLock::new(|| output(Command::new("openssl").args(["genpkey", "-algorithm", "RSA"])));
    let account = json!({"private_key": *KEY, "private_key_id": "1", "client_email": "tests@example.com"}).to_string();
    json!({"type": "gcs", "bucket": "files", "endpoint": *MOTO, "service_account": account, "root": new_root()})
}

pub fn azure() -> Value {
    static AZURITE: LazyLock<String> = LazyLock::new(|| {
        let options =
            "--blobHost 127.0.0.1 --blobPort 0 --inMemoryPersistence --disableTelemetry --skipApiVersionCheck --silent";
        let account = format!("tester:{}", BASE64_STANDARD.encode(PASSWORD));
        let address =
            start(installed("azurite/node_modules/.bin/azurite-blob"), options, ("AZURITE_ACCOUNTS", &account));
        let date = jiff::Timestamp::now().strftime("%a, %d %b %Y %T GMT");
        let headers = format!("x-ms-date:{date}\nx-ms-version:2023-11-03\n");
        let signed = format!("PUT{}{headers}/tester/tester/files\nrestype:container", "\n".repeat(12));
        let signature = BASE64_STANDARD
            .encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, PASSWORD.as_bytes()), signed.as_bytes()));
        create(
            &address,
            "/tester/files?restype=container",
            &format!("{headers}Authorization: SharedKey tester:{signature}\n").replace('\n', "\r\n"),
        );
        format!("http://{address}/tester")
    });
    let key = BASE64_STANDARD.encode(PASSWORD);
    json!({"type": "azure", "account": "tester", "container": "files", "endpoint": *AZURITE, "access_key": key, "root": new_root()})
}
