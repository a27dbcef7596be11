//! Mains that start without `common`, and are pasted as they are.

use crate::fixture::{Folder, SUM};

const PAGE: &str = "Input\nThe first line has $n$ ($1 \\le n \\le 9$). \
    The second line has $n$ integers $a_i$ ($1 \\le a_i \\le 9$).\nOutput\nTheir sum.";
const ATCODER: &str = "--url https://atcoder.jp/contests/abc1/tasks/abc1_a";

fn main_of(folder: &Folder, problem: &str) -> String {
    folder.read(&format!("crates/{problem}/src/main.rs"))
}

/// Puts the statements at the end of `main`.
fn solve(folder: &Folder, problem: &str, statements: &str) {
    let main = main_of(folder, problem).replacen("\n}\n", &format!("\n{statements}\n}}\n"), 1);
    folder.write(&format!("crates/{problem}/src/main.rs"), main);
}

#[test]
fn a_standalone_problem_is_drafted_in_its_dialect_and_bundled_byte_for_byte() {
    let folder = Folder::workspace_with_common();
    folder.run("new sum --standalone").gives(0, &["paste main.rs as it is"]);
    folder.run("bundle sum").gives(2, &["still its template"]);
    folder.case("testdata/sum/sample-1", "2\r\n1 2\r\n", "3\n");
    folder.write("page.txt", PAGE);
    folder.run("draft sum --statement page.txt").gives(0, &["let n: usize = read(input);"]);
    solve(&folder, "sum", "writeln!(out, \"{}\", a.iter().sum::<i64>()).unwrap();");
    let saved = format!("\u{FEFF}{}\n#[cfg(test)]\nfn t() {{}}\n\n", main_of(&folder, "sum"));
    let saved = saved.replace('\n', "\r\n");
    folder.write("crates/sum/src/main.rs", &saved);
    assert_eq!(folder.run("bundle sum").gives(0, &["judged on 1 case"]).stdout, saved);

    folder.run("add sum rival brute").gives(0, &[]);
    let rival = folder.read("crates/sum/rivals/brute.rs");
    assert!(rival.contains("= read(input);") && !rival.contains("common"), "{rival}");
    folder.run("judge sum --solution brute").gives(1, &["has not been written yet"]);
    folder.run("add sum check").gives(0, &[]);
    folder.run("judge sum").gives(2, &["check.rs has not been written yet"]);
}

#[test]
fn the_standalone_reader_takes_named_files_and_a_dialogue() {
    let folder = Folder::workspace_with_common();
    folder.run("set --workspace standalone=true").gives(0, &[]);
    folder.run("new files --input-file a.in --output-file a.out").gives(0, &[]);
    folder.case("testdata/files/1", "20 22", "42\n");
    solve(
        &folder,
        "files",
        "writeln!(out, \"{}\", read::<u8>(input) + read::<u8>(input)).unwrap();",
    );
    folder.run("judge files").gives(0, &["1 passed"]);

    folder.write("talk.json", r#"{"name": "talk", "interactive": true}"#);
    folder.run("new --from talk.json").gives(0, &[]);
    folder.write("testdata/talk/1.in", "");
    solve(&folder, "talk", "for _ in 0..2 { writeln!(out, \"{}\", read::<u8>(input)).unwrap(); }");
    folder.run("judge talk --interactor 'actor say=1 hear say=2 hear'").gives(0, &["2 queries"]);
}

#[test]
fn where_a_site_demands_a_url_that_is_not_set_a_main_starts_without_common() {
    let folder = Folder::workspace_with_common();
    folder.run(&format!("new a {ATCODER}")).gives(0, &["starts without it", "repository="]);
    folder.case("testdata/a/1", "1", "1\n");
    solve(&folder, "a", "writeln!(out, \"{}\", read::<u8>(input)).unwrap();");
    folder.run("bundle a").gives(0, &["judged on 1 case"]);

    solve(&folder, "a", "common::io::Io::stdio();");
    folder.run("bundle a").gives(2, &["repository=", "--standalone", "cite-sources=false"]);

    folder.write("templates/main.rs", format!("// mine\n{SUM}"));
    folder.run(&format!("new b {ATCODER}")).gives(0, &["cannot be bundled yet"]);
    assert!(main_of(&folder, "b").starts_with("// mine"));

    std::fs::remove_file(folder.path("templates/main.rs")).unwrap();
    folder.run("set --workspace repository=https://git.example/me").gives(0, &[]);
    folder.run(&format!("new c {ATCODER}")).gives(0, &[]);
    assert!(main_of(&folder, "c").contains("Io::stdio()"));
}

#[test]
fn with_proconio_no_io_is_left_in_the_main() {
    let folder = Folder::workspace_with_common();
    folder.manifest("proconio", "");
    folder.write("crates/proconio/src/lib.rs", "");
    folder.write("page.txt", PAGE);
    folder.run("new late").gives(0, &[]);
    let manifest = folder.read("crates/late/Cargo.toml");
    let with_proconio = manifest.replace("common =", "proconio.path = '../proconio'\ncommon =");
    folder.write("crates/late/Cargo.toml", with_proconio);
    folder.run("set --workspace dependencies=proconio").gives(0, &[]);
    folder.run("new early").gives(0, &[]);
    for problem in ["early", "late"] {
        folder.case(&format!("testdata/{problem}/sample-1"), "2\n1 2\n", "3\n");
        folder.run(&format!("draft {problem} --statement page.txt")).gives(0, &[]);
        let main = main_of(&folder, problem);
        assert!(main.contains("input! {") && !main.contains("Io"), "{main}");
    }
}
