//! What the server of `excover studio` refuses. The page has its own tests, in a browser.
#![cfg(feature = "studio")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::scratch::{Running, Scratch, queens, wait_until};

struct Studio {
    host: String,
    token: String,
    _server: Running,
}

impl Studio {
    fn start(scratch: &Scratch, file: &str) -> Self {
        Self::of(scratch.start(&format!("studio --no-open --port 0 {file}")))
    }

    fn of(mut server: Running) -> Self {
        let mut line = String::new();
        BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let parts = Vec::from_iter(line.split('/'));
        assert!(line.starts_with("http://127.0.0.1:"), "{line}");
        Self { host: parts[2].to_owned(), token: parts[3].to_owned(), _server: server }
    }

    /// The status, and the rest of the response.
    fn send(&self, path: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let (method, length) = (if body.is_empty() { "GET" } else { "POST" }, body.len());
        let head = format!(
            "{method} {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        );
        // A server that refuses may stop reading.
        let _ = stream.write_all((head + body).as_bytes());
        let (mut response, mut status) = (BufReader::new(stream), String::new());
        response.read_line(&mut status).unwrap();
        (status[9..12].parse().unwrap(), response)
    }

    fn request(&self, name: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        self.send(&format!("/{}/{name}", self.token), &format!("Host: {}", self.host), body)
    }

    fn text(&self, name: &str, body: &str) -> String {
        let mut text = String::new();
        self.request(name, body).1.read_to_string(&mut text).unwrap();
        text
    }
}

fn draft(text: &str) -> Value {
    json!({ "name": "p", "family": "solve", "text": text })
}

fn count(text: &str) -> String {
    json!({ "ask": { "puzzle": draft(text), "question": { "kind": "count" } } }).to_string()
}

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let scratch = Scratch::new();
    let (studio, other) = (Studio::start(&scratch, ""), Studio::start(&scratch, ""));
    let (own, token) = (format!("Host: {}", studio.host), &studio.token);
    for (name, body) in [("", ""), ("main.js", ""), ("start", ""), ("request", &count("a\na"))] {
        let status =
            |token: &str, headers: &str| studio.send(&format!("/{token}/{name}"), headers, body).0;
        assert_eq!(status(token, &format!("{own}\r\nOrigin: http://{}", studio.host)), 200);
        assert_eq!(studio.send(&format!("/{name}"), &own, body).0, 403);
        assert_eq!([status(&other.token, &own), status(&token[..31], &own)], [403; 2]);
        assert_eq!(status(token, &own.replace("127.0.0.1", "example.test")), 403);
        for origin in ["http://example.test", "null", &format!("http://{}", other.host)] {
            assert_eq!(status(token, &format!("{own}\r\nOrigin: {origin}")), 403, "{origin}");
        }
    }
    assert_eq!(studio.request("..%2FCargo.toml", "").0, 404);
}

#[test]
fn a_tunnel_from_another_port_is_answered_for_its_own_page_only() {
    let studio = Studio::start(&Scratch::new(), "");
    let status = |host: &str, origin: &str| {
        let headers = format!("Host: {host}\r\nOrigin: http://{origin}");
        studio.send(&format!("/{}/request", studio.token), &headers, &count("a\na")).0
    };
    for host in ["localhost:8080", "127.0.0.1:1", "[::1]:8080", "localhost"] {
        assert_eq!([status(host, host), status(host, "localhost:8081")], [200, 403], "{host}");
    }
    for host in ["example.test:8080", "localhost.example.test", "localhost:80.example.test", ""] {
        assert_eq!(status(host, host), 403, "{host}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_given_a_private_file_and_not_the_token() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write("xdg-open", "#!/bin/sh\nprintf %s \"$*\" > part; mv part arguments\n");
    let script = "chmod +x xdg-open; PATH=$PWD:$PATH TMPDIR=$PWD exec excover studio --port 0";
    let studio = Studio::of(scratch.spawn(script));
    wait_until(|| scratch.path("arguments").exists());
    let file = scratch.read("arguments");
    assert!(!file.contains(&studio.token));
    assert_eq!(std::fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(
        scratch
            .read(&file)
            .contains(&format!("url=http://{}/{}/opened", studio.host, studio.token))
    );
    assert!(studio.text("opened", "").contains("location: ./\r\n"));
    assert!(!scratch.path(&file).exists());
}

#[test]
fn a_search_that_is_stopped_says_what_it_has_found() {
    let studio = Studio::start(&Scratch::new(), "");
    let (_, mut response) = studio.request("request?mine", &count(&queens(28)));
    assert_eq!([studio.request("stop", "other").0, studio.request("stop", "mine").0], [404, 204]);
    let mut lines = String::new();
    response.read_to_string(&mut lines).unwrap();
    assert!(lines.contains("cancelled; ") && lines.contains("\"done\""), "{lines}");
}

#[test]
fn a_request_past_the_size_limit_or_without_a_meaning_is_refused() {
    let scratch = Scratch::new();
    let studio = Studio::start(&scratch, "");
    for name in ["request", "open/p"] {
        assert_eq!(studio.request(name, &" ".repeat((8 << 20) + 1)).0, 413);
    }
    assert_eq!(studio.request("request", &count("a").replace("solve", "other")).0, 400);
    let fault = studio.text("request", &count("é\né x"));
    assert!(
        fault.contains(r#"{"message":"line 2: unknown item"#)
            && fault.contains(r#""from":4,"to":5}"#)
    );
    scratch.write("long", "a\n".repeat(3 << 20));
    scratch.run("studio long --no-open --port 0").fails(2, &["4 MiB"]);
    scratch.run("studio nowhere --no-open --port 0").fails(1, &["cannot read nowhere"]);
}

#[test]
fn searches_are_few_and_end_when_their_page_goes_away() {
    let scratch = Scratch::new();
    let studio = Studio::start(&scratch, "fixtures/tiling/soma.toml");
    assert!(studio.text("start", "").contains(r#""file":{"family":"tiling""#));
    let pages = [(); 4].map(|()| studio.request("request", &count(&queens(28))));
    assert!(pages.iter().all(|page| page.0 == 200));
    assert_eq!(studio.request("request", &count("a\na")).0, 429);
    let read = json!({ "read": draft("a\na") }).to_string();
    assert!(studio.text("request", &read).contains(r#"{"puzzles":1}"#));
    drop(pages);
    wait_until(|| studio.text("request", &count("a\na")).contains(r#"{"puzzle":1,"count":"1"}"#));
}
