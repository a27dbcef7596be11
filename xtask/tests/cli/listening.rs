//! `listen`, on a free port of the loopback interface.

use crate::creating::payload;
use crate::fixture::{Folder, Running, eventually};
use serde_json::json;
use std::io::Write;
use std::net::{TcpListener, TcpStream};

pub(crate) fn listen(folder: &Folder, flags: &str) -> (Running, u16) {
    let tool = folder.start(&format!("listen --port 0 {flags}"));
    folder.await_log("; click", 1);
    let log = folder.read(".log");
    let port = log.split([':', ';']).find_map(|word| word.parse().ok()).unwrap();
    (tool, port)
}

/// Gives the status code.
fn post(address: (&str, u16), origin: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!("POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Length: {}", body.len());
    write!(stream, "{head}\r\n\r\n{body}").unwrap();
    std::io::read_to_string(stream).unwrap().split(' ').nth(1).unwrap().into()
}

#[test]
fn a_contest_arrives_whole_despite_bad_and_stalled_clients() {
    let folder = Folder::workspace_with_common();
    let (mut tool, port) = listen(&folder, "--once");
    let (v4, extension) = (("127.0.0.1", port), "chrome-extension://companion");
    let task = |name: &str| {
        let url = format!("https://atcoder.jp/contests/abc300/tasks/abc300_{name}");
        payload(&url, json!({"batch": {"id": "contest", "size": 2}}))
    };
    let mut stalled = TcpStream::connect(v4).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();
    assert_eq!(post(v4, "https://page.example", &task("z")), "403");
    post(v4, extension, "not json");
    folder.await_log("not JSON", 1);

    assert_eq!(post(v4, extension, &task("a")), "200");
    folder.await_log("1 of the contest's 2", 1);
    let has_v6 = TcpListener::bind("[::1]:0").is_ok();
    assert_eq!(post(if has_v6 { ("::1", port) } else { v4 }, extension, &task("b")), "200");
    assert_eq!(tool.exit_code(), Some(0));
    assert_eq!(folder.list("crates"), ["abc300-a", "abc300-b", "common"]);
    assert_eq!(folder.read("testdata/abc300-b/sample-1.out"), "5\n");
}

#[test]
fn a_port_that_is_taken_names_the_flag() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!("listen --port {}", taken.local_addr().unwrap().port());
    Folder::workspace_with_common().run(&line).gives(2, &["--port"]);
}

fn contest_problem(letter: &str, size: usize) -> String {
    let more = json!({"name": format!("{letter}. Echo"), "batch": {"id": "contest", "size": size}});
    payload("https://codeforces.com/contest/9100/problems", more)
}

#[test]
fn the_editor_opens_each_problem_ends_on_the_first_and_holds_nothing_up() {
    let folder = Folder::workspace_with_common();
    let wait = "while [ ! -e go ] && [ -e open.sh ]; do sleep 0.02; done";
    folder.write("open.sh", format!("echo \"$1\" >> opened; {wait}"));
    folder.append("Cargo.toml", "[workspace.metadata.judge]\neditor = \"sh open.sh\"");
    let (mut tool, port) = listen(&folder, "--once");
    for letter in ["A", "B", "C"] {
        post(("127.0.0.1", port), "moz-extension://companion", &contest_problem(letter, 3));
        folder.await_log(&format!("({letter}. Echo)"), 1);
    }
    folder.write("go", "");
    assert_eq!(tool.exit_code(), Some(0));
    let opened = folder.read("opened");
    let opened: Vec<_> =
        opened.lines().map(|path| path.split_once("/crates/").unwrap().1).collect();
    assert_eq!(opened, ["a", "b", "c", "a"].map(|letter| format!("cf-9100-{letter}/src/main.rs")));
}

#[test]
fn an_interrupted_contest_has_only_whole_problems() {
    let folder = Folder::workspace_with_common();
    let (mut tool, port) = listen(&folder, "");
    for letter in 'A'..='Z' {
        let body = contest_problem(&letter.to_string(), 26);
        post(("127.0.0.1", port), "moz-extension://companion", &body);
    }
    assert!(eventually(|| folder.list("crates").len() > 2));
    tool.signal("INT");
    assert_eq!(tool.exit_code(), Some(130));
    let mut problems = folder.list("crates");
    problems.retain(|name| name != "common");
    assert_eq!(folder.list("testdata"), problems);
    for problem in problems {
        assert_eq!(folder.list(&format!("testdata/{problem}")), ["sample-1.in", "sample-1.out"]);
    }
    assert!(!folder.read(".log").contains("error"), "{}", folder.read(".log"));
}
