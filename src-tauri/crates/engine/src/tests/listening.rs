//! Callers that stall, crowd or guess.

use filewright_rig::{free_port, tree};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;
use crate::api::{ListListeners, MakeToken};

/// With the token, the HTTP port and the inbox's port.
async fn listening() -> (Bench, String, [u16; 2]) {
    let (bench, ports) = (Bench::new(), [free_port(), free_port()]);
    bench.define(json!({"type": "upload"}), json!([])).await;
    let inbox = json!({"type": "inbox", "root": bench.disk, "listen": ports[1]});
    let text = json!({"version": 1, "settings": {"listen": ports[0]}, "locations": {"inbox": inbox}}).to_string();
    bench.client.call(Apply { text, only_check: false }).await.unwrap();
    bench.arm();
    until(async || bench.client.call(ListListeners {}).await.unwrap().len() == 2).await;
    let token = bench.client.call(MakeToken { name: "Job".to_owned() }).await.unwrap();
    (bench, token, ports)
}

async fn connect(port: u16) -> TcpStream {
    TcpStream::connect(("127.0.0.1", port)).await.unwrap()
}

async fn post(port: u16, token: &str, length: usize, sent: usize) -> TcpStream {
    let head = format!(
        "POST /triggers/job/files?name=a HTTP/1.1\r\nAuthorization: Bearer {token}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
    );
    let mut stream = connect(port).await;
    stream.write_all(&[head.into_bytes(), vec![0; sent]].concat()).await.unwrap();
    stream
}

async fn answer(mut stream: TcpStream) -> String {
    let mut answer = Vec::new();
    let _ = stream.read_to_end(&mut answer).await;
    String::from_utf8_lossy(&answer).into_owned()
}

/// Lets time go by until `work` is done, and says how much.
async fn seconds_for(bench: &Bench, work: impl Future) -> i64 {
    let mut work = std::pin::pin!(work);
    for second in 0..1000 {
        if tokio::time::timeout(Duration::from_millis(20), &mut work).await.is_ok() {
            return second;
        }
        bench.pass(1);
    }
    panic!("it never ended")
}

#[tokio::test]
async fn a_client_that_stalls_is_cut_off_and_leaves_nothing() {
    let (bench, token, [http, sftp]) = listening().await;
    let scratch = bench.folder.path().join("home/scratch");
    let streams = [connect(http).await, connect(sftp).await, post(http, &token, 1 << 20, 300 << 10).await];
    until(async || !tree(&scratch).is_empty()).await;
    assert!(seconds_for(&bench, futures::future::join_all(streams.map(answer))).await >= 60);
    until(async || tree(&scratch).is_empty()).await;
    assert!(bench.runs().await.is_empty());
}

#[tokio::test]
async fn one_connection_too_many_is_closed_at_once() {
    let (_bench, token, [http, sftp]) = listening().await;
    let mut crowd = Vec::new();
    for _ in 0..128 {
        crowd.push(connect(sftp).await);
        crowd.last_mut().unwrap().read_u8().await.unwrap();
    }
    assert_eq!([answer(connect(sftp).await).await, answer(connect(http).await).await], ["", ""]);
    drop(crowd);
    until(async || answer(post(http, &token, 0, 0).await).await.contains("202")).await;
}

#[tokio::test]
async fn repeated_wrong_logins_are_slowed_and_a_right_token_is_not() {
    let (bench, token, [http, sftp]) = listening().await;
    let guess = async || assert!(answer(post(http, "guess", 0, 0).await).await.contains("401"));
    for _ in 0..4 {
        guess().await;
    }
    assert!(answer(post(http, &token, 0, 0).await).await.contains("202"));
    let mut waits = Vec::new();
    for _ in 0..4 {
        waits.push(seconds_for(&bench, guess()).await);
    }
    assert!(waits[0] >= 1 && waits[3] >= 4, "{waits:?}");
    let mut paramiko = tokio::process::Command::new(filewright_rig::python());
    let code =
        format!("import paramiko\nparamiko.Transport(('127.0.0.1', {sftp})).connect(username='a', password='b')");
    let mut login = Box::pin(paramiko.args(["-c", &code]).output());
    // With the clock standing, its turn never comes.
    assert!(tokio::time::timeout(Duration::from_secs(2), &mut login).await.is_err());
    assert!(seconds_for(&bench, login).await >= 8);
}
