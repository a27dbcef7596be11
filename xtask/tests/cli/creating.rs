//! `new`, by name and from Competitive Companion's JSON.

use crate::fixture::{Folder, Ran, SUM, utf16};
use serde_json::{Value, json};
use std::process::Command;

pub(crate) fn payload(url: &str, more: Value) -> String {
    let mut payload = json!({"name": "Echo", "url": url, "timeLimit": 1500, "memoryLimit": 64,
        "tests": [{"input": "5\n", "output": "5\n"}]});
    payload.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    payload.to_string()
}

pub(crate) fn import(folder: &Folder, url: &str, more: Value) -> Ran {
    folder.write("payload.json", payload(url, more));
    folder.run("new --from payload.json")
}

/// A main that solves nothing yet has no use for its input, so that is allowed.
#[track_caller]
pub(crate) fn assert_builds_without_warnings(folder: &Folder) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.env("RUSTFLAGS", "-A unused_variables -A unused_mut -A unused_imports -A dead_code");
    cargo.args(["check", "--quiet", "--bins", "--examples"]).current_dir(folder.path("."));
    assert_eq!(Ran::of(cargo.env_remove("CARGO_TARGET_DIR")).gives(0, &[]).stderr, "");
}

#[test]
fn a_new_problem_builds_and_says_what_comes_next() {
    let folder = Folder::workspace_with_common();
    let line = "new two-sum --time-limit 3s --memory-limit 1GB --compare float:1e-9";
    folder.run(line).gives(0, &["crates/two-sum/src/main.rs", "xtask judge two-sum"]);
    assert_builds_without_warnings(&folder);
    assert!(folder.path("testdata/two-sum").is_dir());
    folder.run("list").gives(0, &["3 s, 1 GiB"]);

    folder.write("crates/two-sum/src/main.rs", SUM);
    folder.run("new two-sum").gives(2, &["already exists"]);
    assert_eq!(folder.read("crates/two-sum/src/main.rs"), SUM);
}

#[test]
fn an_awkward_name_is_mapped_or_refused_before_any_write() {
    let folder = Folder::workspace_with_common();
    for name in ["1008", "1397A", "a-b"] {
        folder.run(&format!("new {name}")).gives(0, &[]);
    }
    let refused = "fn test std common xtask con build deps examples a/b ../a a_b A-B 한 ''";
    for name in refused.split(' ') {
        folder.run(&format!("new {name}")).gives(2, &["help:"]);
    }
    assert_eq!(folder.list("crates"), ["a-b", "boj-1008", "common", "p-1397a"]);
    assert_eq!(folder.list("testdata"), ["a-b", "boj-1008", "p-1397a"]);
    assert_builds_without_warnings(&folder);
}

#[test]
fn any_title_stays_text() {
    let folder = Folder::workspace_with_common();
    let title = "숨바꼭질 \"3\" \\ */ {{url}}\n[evil]\r\u{202E}fn main() {} \u{1B}[2J";
    let url = "https://www.acmicpc.net/problem/13549";
    let ran = import(&folder, url, json!({"name": title})).gives(0, &["crates/boj-13549"]);
    assert!(!ran.stdout.contains('\x1B'));
    let manifest: toml_edit::DocumentMut =
        folder.read("crates/boj-13549/Cargo.toml").parse().unwrap();
    assert_eq!(manifest["package"]["metadata"]["judge"]["title"].as_str(), Some(title));
    assert_builds_without_warnings(&folder);
    folder.run("judge --command cat boj-13549").gives(0, &["1.50 s, 64 MiB", "sample-1"]);
}

#[test]
fn importing_again_leaves_the_users_work_alone() {
    let folder = Folder::workspace_with_common();
    import(&folder, "https://codeforces.com/contest/954/problem/G", json!({})).gives(0, &[]);
    folder.write("crates/cf-954-g/src/main.rs", SUM);
    folder.case("testdata/cf-954-g/sample-1", "edited", "edited");
    folder.case("testdata/cf-954-g/mine", "1", "1");
    import(&folder, "https://codeforces.com/problemset/problem/954/G", json!({"timeLimit": 9000}))
        .gives(0, &["cf-954-g is already here", "9s"]);
    assert_eq!(folder.list("crates"), ["cf-954-g", "common"]);
    assert_eq!(folder.read("crates/cf-954-g/src/main.rs"), SUM);
    assert_eq!(folder.read("testdata/cf-954-g/sample-1.in"), "edited");
    assert_eq!(folder.list("testdata/cf-954-g").len(), 4);
}

#[test]
fn special_problems_get_their_keys_and_a_word_on_what_is_left() {
    let folder = Folder::workspace_with_common();
    let decimals = json!({"tests": [{"input": "1 3", "output": "0.333"}]});
    import(&folder, "https://oj.example/a", decimals).gives(0, &["float:1e-6"]);
    import(&folder, "https://oj.example/b", json!({"interactive": true}))
        .gives(0, &["add oj-b interact"]);
    assert!(folder.read("crates/oj-b/Cargo.toml").contains("interactive = true"));
    let file = |name| json!({"type": "file", "fileName": name});
    import(
        &folder,
        "https://oj.example/c",
        json!({"input": file("c.in"), "output": file("c.out")}),
    )
    .gives(0, &["c.in and c.out"]);
    let main = folder.read("crates/oj-c/src/main.rs");
    let echo = "let n: i64 = io.read(); io.write_line(n);\n}";
    folder.write("crates/oj-c/src/main.rs", main.replace("\n}", echo));
    folder.run("judge oj-c").gives(0, &["1 passed"]);
    import(
        &folder,
        "https://oj.example/d",
        json!({"timeLimit": null, "memoryLimit": 0, "tests": []}),
    )
    .gives(0, &["no usable time limit", "no usable memory limit", "no samples"]);
}

#[test]
fn a_payload_may_be_saved_any_way_but_must_be_json() {
    let folder = Folder::workspace_with_common();
    folder.write("wide.json", utf16(&payload("https://oj.example/a", json!({}))));
    folder.run("new --from wide.json").gives(0, &["1 sample"]);
    folder.write("page.json", "<html>");
    folder.run("new --from page.json").gives(2, &["page.json", "not JSON"]);
}
