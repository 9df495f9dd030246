//! What real APIs need of a webhook.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering};

use filewright_rig::{Answer, Receiver, put, tree};
use ring::hmac;
use serde_json::{Value, json};

use crate::app::{App, assert_says, watch, with};

fn answer(status: u16, body: Value) -> Answer {
    Answer(status, String::new(), body.to_string())
}

fn step(receiver: &Receiver, fields: Value) -> Value {
    with(json!({"type": "webhook", "url": receiver.url, "local_network": true}), fields)
}

#[test]
fn each_body_type_is_sent_as_its_kind_and_signed() {
    let (app, receiver) = (App::new(), Receiver::start());
    put(app.disk.join("in/a \"b\".csv"), "id\n7\n");
    let fields = r#"{"q": "a&b c", "tag": [1, 2], "none": null}"#;
    let steps = [
        json!({"body_type": "form", "body": fields, "method": "patch"}),
        json!({"body_type": "text", "body": "'<a/>'", "headers": {"Content-Type": "text/xml"}}),
        json!({"body_type": "file", "method": "PUT"}),
        json!({"body_type": "multipart", "body": "{'id': 7}", "file_field": "doc"}),
        json!({"method": "GET"}),
    ];
    app.define(watch("disk:/in", json!({})), steps.map(|fields| step(&receiver, fields)).into());
    let key = hmac::Key::new(hmac::HMAC_SHA256, app.call(0, &["rotate", "Job"]).out.trim().as_bytes());
    app.poll(0);
    let requests = receiver.requests();
    let boundary = requests[3].headers["content-type"].split_once("boundary=").unwrap().1;
    let parts = format!(
        "--{boundary}\r\nContent-Disposition: form-data; name=\"id\"\r\n\r\n7\r\n--{boundary}\r\n\
         Content-Disposition: form-data; name=\"doc\"; filename=\"a %22b%22.csv\"\r\nContent-Type: text/csv\r\n\r\nid\n7\n\r\n--{boundary}--\r\n"
    );
    let expected = [
        ("PATCH", "application/x-www-form-urlencoded", "q=a%26b+c&tag=1&tag=2&none="),
        ("POST", "text/xml", "<a/>"),
        ("PUT", "text/csv", "id\n7\n"),
        ("POST", "multipart/form-data", &parts),
        ("GET", "", ""),
    ];
    for (request, expected) in requests.iter().zip(expected) {
        let content_type = request.headers.get("content-type").map_or("", |value| value.split(';').next().unwrap());
        assert_eq!((request.method.as_str(), content_type, request.body.as_str()), expected);
        let signature = hex::encode(hmac::sign(&key, request.body.as_bytes()));
        assert_eq!(request.headers["x-hub-signature"], format!("sha256={signature}"));
    }
}

#[test]
fn headers_take_values_on_one_line_and_keep_their_secrets() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| match request.path.as_str() {
        "/login" => answer(200, json!({"ticket": "t-é\r\nX-Evil: 1", "token": "login-2210"})),
        _ => answer(409, json!({"seen": request.headers["x-api-key"]})),
    });
    let login = step(&receiver, json!({"id": "login", "url": receiver.url.clone() + "/login"}));
    let headers = json!({"X-Api-Key": "key-5517", "X-Ticket": "{{steps.login.body.ticket}}", "X-Count": 5});
    let call =
        json!({"headers": headers, "authorization": "Basic {{$base64encode('me:pw-3301')}}", "accept": [200, 409]});
    let run = app.perform(0, json!([login, step(&receiver, call)]));
    let sent = &receiver.requests()[1].headers;
    assert_eq!(
        ["x-api-key", "x-ticket", "x-count", "authorization"].map(|name| sent[name].as_str()),
        ["key-5517", "t-é X-Evil: 1", "5", "Basic bWU6cHctMzMwMQ=="]
    );
    let everything = format!("{run}{}{}", app.call(0, &["export"]).out, tree(&app.home).concat());
    assert!(
        !everything.contains("key-5517") && !everything.contains("pw-3301") && !run.to_string().contains("login-2210")
    );
    assert_says(
        &app.perform(1, json!([step(&receiver, json!({"url": receiver.url.clone() + "/login", "accept": [201]}))]))["error"],
        "200 OK",
    );
}

#[test]
fn a_logins_token_outlasts_a_delay_and_is_nowhere_in_the_clear() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| match request.path.as_str() {
        "/login" => answer(200, json!({"session": {"authToken": "login-2210"}})),
        _ => Answer(400, String::new(), request.body.clone()),
    });
    let login = step(&receiver, json!({"id": "login", "url": receiver.url.clone() + "/login"}));
    let copy = json!({"type": "transform", "expression": "steps.login.body.session.authToken"});
    let run = app
        .perform(1, json!([login, copy, {"type": "delay", "for": "1ms"}, step(&receiver, json!({"body": "[data]"}))]));
    assert_eq!(receiver.requests()[1].json(), json!(["login-2210"]));
    assert!(!format!("{run}{}", tree(&app.home).concat()).contains("login-2210"));
}

#[test]
fn a_slip_in_yaml_never_prints_the_secret() {
    let app = App::new();
    for location in [
        "{type: inbox, root: /a, listen: 1, users: [{name: a, password:hush}]}",
        "{type: imap, host: a, user: a, oauth2: {client_secret: a,hush,hush2}}",
        "{type: s3, bucket: a, secret_key: a,hush}",
    ] {
        let said = app.feed(2, &["check", "-"], &format!("{{version: 1, locations: {{far: {location}}}}}")).err;
        assert!(said.contains("locations.far") && !said.contains("hush"), "{said}");
    }
}

#[test]
fn one_oauth2_token_serves_until_it_is_refused_and_shows_nowhere() {
    let (app, receiver, issued) = (App::new(), Receiver::start(), AtomicU32::new(0));
    receiver.answer(move |request| match (request.path.as_str(), request.body.as_str()) {
        ("/token", form) if !form.contains("client_secret=secret-7718") => {
            answer(401, json!({"error": "invalid_client"}))
        }
        ("/token", _) => answer(
            200,
            json!({"access_token": format!("token-{}", issued.fetch_add(1, Ordering::Relaxed)), "expires_in": 3600}),
        ),
        (_, "3") if request.headers["authorization"] == "Bearer token-0" => answer(401, json!("expired")),
        _ => answer(200, json!({"seen": request.headers["authorization"]})),
    });
    let oauth2 = json!({"token_url": receiver.url.clone() + "/token", "client_id": 1, "client_secret": "secret-7718", "scope": "a b"});
    let run =
        app.perform(0, ["1", "2", "3"].map(|body| step(&receiver, json!({"body": body, "oauth2": oauth2}))).into());
    let (tokens, calls): (Vec<_>, Vec<_>) =
        receiver.requests().into_iter().partition(|request| request.path == "/token");
    let used: Vec<&str> = calls.iter().map(|request| &request.headers["authorization"][7..]).collect();
    assert_eq!(used, ["token-0", "token-0", "token-0", "token-1"]);
    assert_eq!(
        (tokens[0].body.as_str(), tokens[0].headers["authorization"].as_str()),
        ("grant_type=client_credentials&scope=a+b", "Basic MTpzZWNyZXQtNzcxOA==")
    );
    let everything = format!("{run}{}", tree(&app.home).concat());
    assert!(!everything.contains("token-0") && !everything.contains("secret-7718"));
}

#[test]
fn pages_are_followed_on_one_host_and_up_to_their_max() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|request| match request.path.as_str() {
        "/list" => answer(200, json!({"rows": [1, 2], "next": "?after=2"})),
        "/list?after=2" => answer(200, json!({"rows": [3], "next": null})),
        "/down" => Answer(200, String::new(), "<html>".to_owned()),
        "/other" => answer(200, json!({"orders": [{}]})),
        _ => answer(200, json!({"rows": [], "next": "//127.0.0.1:1/list"})),
    });
    let list = |path: &str, max: u32| {
        let pages = json!({"next": "page.next", "items": "page.rows", "max": max});
        step(&receiver, json!({"id": "all", "url": receiver.url.clone() + path, "method": "GET", "pages": pages}))
    };
    app.perform(0, json!([list("/list", 2), {"type": "write", "path": "/all", "content": "{{steps.all.body}}"}]));
    assert_eq!(tree(&app.disk), ["all=[1,2,3]"]);
    assert_says(&app.perform(1, json!([list("/list", 1)]))["error"], "more pages than `max`");
    for (path, cause) in [("/away", "another host"), ("/down", "not JSON"), ("/other", "the list `orders`")] {
        assert_says(&app.perform(1, json!([list(path, 9)]))["error"], cause);
    }
}

#[test]
fn an_empty_page_has_no_items_and_a_misspelt_list_is_named_at_any_depth() {
    let (app, receiver) = (App::new(), Receiver::start());
    let list = |pages: Value| step(&receiver, json!({"id": "all", "method": "GET", "pages": pages}));
    receiver.answer(|_| 204);
    let write = json!({"type": "write", "path": "/all", "content": "{{$count(steps.all.body)}}"});
    app.perform(0, json!([list(json!({"next": "page.next"})), write]));
    assert_eq!(tree(&app.disk), ["all=0"]);
    receiver.answer(|_| answer(200, json!({"data": {"orders": [{}]}})));
    let run = app.perform(1, json!([list(json!({"next": "page.next", "items": "page.data.order"}))]));
    assert_says(&run["error"], "the list `orders`");
}

#[test]
fn an_answer_is_read_in_its_charset() {
    let (app, receiver) = (App::new(), Receiver::start());
    receiver.answer(|_| Answer(200, "Content-Type: text/plain; charset=UTF-16LE\r\n".to_owned(), "o\0k\0".to_owned()));
    assert_eq!(app.perform(0, json!([receiver.step("1")]))["steps"][0]["result"], r#"{"status":200,"body":"ok"}"#);
}

/// Gives its URL, and the first line of the one request that it takes.
fn odd_server(serve: fn(&TcpStream)) -> (String, std::thread::JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let take = move || {
        let stream = listener.accept().unwrap().0;
        let line = BufReader::new(&stream).lines().next().unwrap().unwrap();
        serve(&stream);
        line
    };
    (url, std::thread::spawn(take))
}

#[test]
fn an_endpoint_that_hangs_or_never_ends_fails_the_step() {
    let hang: fn(&TcpStream) = |mut stream| drop(std::io::copy(&mut stream, &mut std::io::sink()));
    let gush: fn(&TcpStream) = |mut stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while stream.write_all(&[b'x'; 65536]).is_ok() {}
    };
    for (serve, timeout, cause) in [(hang, "300ms", "no answer in time"), (gush, "60s", "past the limit of 32 MB")] {
        let step = json!({"type": "webhook", "url": odd_server(serve).0, "local_network": true, "retries": 0, "timeout": timeout});
        assert_says(&App::new().perform(1, json!([step]))["error"], cause);
    }
}

#[test]
fn the_systems_proxy_is_for_public_hosts_only() {
    let (mut app, receiver) = (App::new(), Receiver::start());
    let (proxy, asked) = odd_server(|mut stream| stream.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").unwrap());
    app.variables = vec![("ALL_PROXY", proxy.clone()), ("HTTPS_PROXY", proxy), ("NO_PROXY", String::new())];
    app.perform(1, json!([receiver.step("1"), {"type": "webhook", "url": "https://shop.invalid/", "retries": 0}]));
    assert_eq!((receiver.count(), asked.join().unwrap().as_str()), (1, "CONNECT shop.invalid:443 HTTP/1.1"));
}
