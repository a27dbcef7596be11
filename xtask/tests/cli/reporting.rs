//! What `judge` prints.

use crate::fixture::{Folder, Ran};
use serde_json::json;
use std::process::Stdio;

const ECHO: &str = "judge --tests tests --command 'actor echo'";

#[test]
fn json_has_a_row_per_case_and_then_a_summary() {
    let folder = Folder::with_case("a", "a");
    folder.case("tests/2", "a", "b");
    folder.write("tests/3.in", "a");
    let mut lines = folder.run(&format!("{ECHO} --format json")).gives(1, &[]).json();
    let summary = json!({"type": "summary", "passed": 1, "failed": 1, "unchecked": 1});
    assert_eq!(lines.pop(), Some(summary));
    for figure in ["cpu_ms", "wall_ms", "peak_kib"] {
        let value = lines[0].as_object_mut().unwrap().remove(figure).unwrap();
        // Windows counts CPU time in steps, and Wine may give neither that nor the memory.
        assert!(value.as_f64() > Some(0.0) || (cfg!(windows) && figure != "wall_ms"));
    }
    let first = json!({"type": "case", "problem": "tests", "solution": "actor echo", "case": "1",
        "verdict": "AC", "expected": "AC", "message": null, "hint": null, "test": null, "pass": null,
        "queries": null, "warnings": [], "output_path": null, "stderr_path": null,
        "input_path": folder.path("tests/1.in"), "answer_path": folder.path("tests/1.out")});
    assert_eq!((lines.len(), &lines[0]), (3, &first));
}

#[test]
#[cfg_attr(windows, ignore = "needs control characters in a file name")]
fn odd_bytes_are_judged_as_bytes_and_shown_escaped() {
    Folder::with_case(b"a\xFF\n", b"a\xFF\n").act("echo", "").is("AC", "");
    let folder = Folder::with_case(b"a\xFF\x1B[2J\n", b"a\xFE\x1B[2J\n");
    folder.act("echo", "").is("WA", r"got a\xff\u{1b}[2J");
    folder.case("tests/\x1B[31m", "a", "b");
    assert!(!folder.run(ECHO).gives(1, &[r"\xff"]).stdout.contains('\x1B'));
}

#[test]
fn a_million_wrong_lines_take_a_screenful_and_are_kept_in_full() {
    let output = "wrong\n".repeat(1_000_000);
    let folder = Folder::with_case(&output, "right\n".repeat(1_000_000));
    let ran = folder.run(ECHO).gives(1, &["line 1: expected right, got wrong", "…"]);
    assert!(ran.stdout.lines().count() < 30, "{}", ran.stdout);
    let kept = ran.field("in full:");
    assert!(folder.read(kept) == output);
}

#[test]
fn the_rerun_line_runs_that_case_on_the_same_terms() {
    let folder = Folder::with_case("a", "a");
    folder.case("tests/it's [hard]", "a\n", "a");
    let ran = folder.run(&format!("{ECHO} --compare exact"));
    let line = ran.field("rerun:");
    let again = folder.run(&(line.replacen("xtask ", "", 1) + " --format json"));
    assert_eq!([again.column("case"), again.column("verdict")], ["it's [hard]", "WA"]);
}

#[test]
fn hints_name_the_tool_as_it_was_run() {
    let folder = Folder::with_case("a", "b");
    folder.run(ECHO).gives(1, &["rerun:     xtask judge"]);
    folder.env("CARGO_PKG_NAME", "xtask").run(ECHO).gives(1, &["rerun:     cargo xtask judge"]);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let coloured = |folder: Folder| folder.run(ECHO).stdout.contains('\x1B');
    let folder = || Folder::with_case("a", "a");
    assert!(!coloured(folder()));
    assert!(coloured(folder().env("CLICOLOR_FORCE", "1")));
    assert!(!coloured(folder().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")));
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let folder = Folder::new();
    (1..=50).for_each(|case| {
        folder.case(&format!("tests/{case}"), case.min(2).to_string(), format!("{case}"))
    });
    let ran = folder.run(&format!("{ECHO} --fail-fast --format json")).gives(1, &[]);
    assert_eq!(ran.column("verdict"), "AC AC WA");
}

#[test]
fn a_reader_that_leaves_early_changes_nothing() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = Ran::of(Folder::with_case("a", "b").command(ECHO).stdout(Stdio::from(writer)));
    assert_eq!((ran.status, &*ran.stderr), (Some(1), ""));
}

#[test]
fn every_command_has_an_example() {
    let folder = Folder::new();
    for command in [
        "", "judge", "bundle", "new", "listen", "add", "stress", "probe", "gen", "run", "bench",
        "list",
    ] {
        folder
            .run(&format!("{command} --help"))
            .gives(0, &["Example", &format!("  xtask {command}")]);
    }
    folder.run("--version").gives(0, &[env!("CARGO_PKG_VERSION")]);
    folder.run("judge --no-such-flag").gives(2, &["--no-such-flag"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn a_failure_names_its_test_and_the_prints_that_the_site_hides() {
    let main = r#"fn main() {
        for line in std::io::stdin().lines().skip(1) {
            let n: i32 = line.unwrap().parse().unwrap();
            #[cfg(not(ONLINE_JUDGE))]
            eprintln!("read {n}");
            println!("{} 0", n + n);
        }
    }"#;
    let folder = Folder::workspace();
    folder.problem("square", "site = 'codeforces'", main);
    folder.case("testdata/square/small", "3\n2\n3\n0\n", "4 0\n9 0\n0 0\n");
    folder.case("testdata/square/again", "1\n3\n", "9 0\n");
    let ran = folder.run("judge").gives(1, &["   line 2: expected 9, got 6", "square --local`"]);
    assert_eq!(ran.stdout.matches("needs a checker").count(), 1);
    assert!(!ran.stdout.contains("read 3"));

    folder.write("crates/square/jury/input.shape", "t: 1..9\nrepeat t:\n  n: 0..9\n");
    let ran = folder.run("judge --local").gives(1, &["test 2 of 3, line 2", "read 3"]);
    assert_eq!(
        ["test 2:", "expected:", "output:"].map(|label| ran.field(label)),
        ["3", "9 0", "6 0"]
    );
    assert!(!ran.stdout.contains("switches off"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn a_test_is_not_named_just_because_there_are_as_many_lines_as_tests() {
    let main = r#"fn main() {
        for line in std::io::stdin().lines().skip(1) {
            (0..line.unwrap().parse().unwrap()).for_each(|_: i32| println!("7"));
        }
    }"#;
    let folder = Folder::workspace();
    folder.problem("lines", "", main);
    folder.case("testdata/lines/small", "2\n0\n2\n", "8\n7\n");
    folder.write("crates/lines/jury/input.shape", "t: 1..9\nrepeat t:\n  n: 0..9\n");
    folder.run("judge").gives(1, &["   line 1: expected 8, got 7"]);
}
