use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;

use parking_lot::{Mutex, RwLock};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    /// By name in lower case.
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Request {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn key(&self) -> &str {
        &self.headers["x-idempotency-key"]
    }
}

/// The status, further header lines, and the body.
pub struct Answer(pub u16, pub String, pub String);

impl From<u16> for Answer {
    fn from(status: u16) -> Self {
        Self(status, String::new(), String::new())
    }
}

type Rule = Arc<dyn Fn(&Request) -> Answer + Send + Sync>;

struct Shared {
    requests: Mutex<Vec<Request>>,
    rule: RwLock<Rule>,
}

/// An HTTP server that keeps what it is sent. It answers 200 until told otherwise.
pub struct Receiver {
    pub url: String,
    shared: Arc<Shared>,
}

impl Receiver {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let shared = Arc::new(Shared { requests: Mutex::default(), rule: RwLock::new(Arc::new(|_| 200.into())) });
        let weak = Arc::downgrade(&shared);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let weak = weak.clone();
                thread::spawn(move || serve(&stream, &weak));
            }
        });
        Self { url, shared }
    }

    pub fn answer<A: Into<Answer>>(&self, rule: impl Fn(&Request) -> A + Send + Sync + 'static) {
        *self.shared.rule.write() = Arc::new(move |request| rule(request).into());
    }

    pub fn count(&self) -> usize {
        self.shared.requests.lock().len()
    }

    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests.lock().clone()
    }

    /// Forgets them.
    pub fn take(&self) -> Vec<Request> {
        std::mem::take(&mut self.shared.requests.lock())
    }

    pub fn bodies(&self) -> Value {
        self.requests().iter().map(Request::json).collect()
    }

    /// A webhook step that posts `body` here.
    pub fn step(&self, body: &str) -> Value {
        serde_json::json!({"type": "webhook", "url": self.url, "local_network": true, "body": body})
    }
}

fn serve(mut stream: &TcpStream, shared: &Weak<Shared>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut reader = BufReader::new(stream);
    loop {
        let head: Vec<String> =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let headers: HashMap<_, _> = head
            .iter()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
            .collect();
        let Some(shared) = shared.upgrade().filter(|_| !head.is_empty()) else { return Ok(()) };
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body)?;
        let request = Request {
            method: head[0].split(' ').next().unwrap().to_owned(),
            path: head[0].split(' ').nth(1).unwrap().to_owned(),
            headers,
            body: String::from_utf8(body).unwrap(),
        };
        shared.requests.lock().push(request.clone());
        let rule = shared.rule.read().clone();
        let Answer(status, headers, body) = rule(&request);
        stream.write_all(
            format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes(),
        )?;
    }
}
