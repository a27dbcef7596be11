//! What is the user's stays the user's on a machine that others use too.

use crate::creating::payload;
use crate::fixture::{Folder, Ran, SUM, skip};
use crate::listening::listen;
use crate::zips::{stored, zip};
use std::os::unix::process::CommandExt;
use std::process::Command;

/// A shell command that adds the mode and name of each temporary file and folder to `modes`.
const LOOK: &str =
    r#"find "$TMPDIR" -mindepth 1 -maxdepth 1 -printf '%m %f\n' >> "$TMPDIR/../modes""#;

#[track_caller]
fn assert_private(folder: &Folder, expected: &str) {
    let modes = folder.read("modes");
    assert!(modes.contains(expected), "{modes}");
    assert!(modes.lines().all(|line| line.starts_with("700 ")), "{modes}");
}

#[test]
fn only_the_owner_can_open_unpacked_cases_and_outputs() {
    let folder = Folder::new();
    folder.write("t.zip", zip(&[stored("1.in", ""), stored("1.out", "other")]));
    folder.script("bin/look", &format!("{LOOK}; seq 1000"));
    folder.run("judge --tests t.zip --command look").gives(1, &["WA"]);
    // What is kept of the failure counts too.
    Ran::of(Command::new("sh").args(["-c", LOOK]).env("TMPDIR", folder.path(".tmp"))).gives(0, &[]);
    assert_private(&folder, " cases-");
}

#[test]
fn only_the_owner_can_open_a_bundle_that_is_being_checked() {
    let folder = Folder::workspace();
    folder.problem("sum", "[dependencies]\nlib.path = '../lib'", &format!("use lib as _; {SUM}"));
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.club]\nedition = '2021'");
    folder.manifest("lib", "");
    folder.write("crates/lib/src/lib.rs", "");
    let sysroot = Ran::of(Command::new("rustc").arg("--print=sysroot")).stdout;
    let real = format!("exec '{}/bin/rustc' \"$@\"", sysroot.trim());
    folder.script("looking/rustc", &format!("{LOOK}\n{real}"));
    let rustc = folder.path("looking/rustc").display().to_string();
    let folder = folder.env("RUSTC", &rustc);
    folder.run("bundle sum --site club --no-verify").gives(0, &[]);
    assert_private(&folder, " bundle-");
}

#[test]
fn listen_refuses_another_user() {
    const NOBODY: u32 = 65534;
    if !rustix::process::getuid().is_root() {
        return skip("only root can connect as another user");
    }
    let folder = Folder::workspace_with_common();
    let (_tool, port) = listen(&folder, "");
    let post = |user: u32, problem: u32| {
        let body =
            payload(&format!("https://www.acmicpc.net/problem/{problem}"), serde_json::json!({}));
        let request = format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let script = format!("exec 3<>/dev/tcp/127.0.0.1/{port}; printf %s \"$0\" >&3; cat <&3");
        Ran::of(Command::new("bash").args(["-c", &script, &request]).current_dir("/").uid(user))
            .stdout
    };
    assert!(post(NOBODY, 1).starts_with("HTTP/1.1 403"));
    folder.await_log("another user", 1);
    assert!(post(0, 2).starts_with("HTTP/1.1 200"));
    folder.await_line("testdata/boj-2/sample-1.out");
    assert_eq!(folder.list("crates"), ["boj-2", "common"]);
}
