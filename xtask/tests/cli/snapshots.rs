//! The main reports, whole, as a user sees them. `UPDATE_EXPECT=1 cargo test` writes the files in
//! `tests/snapshots` anew.

use crate::fixture::{Folder, SUM};
use regex_lite::{Captures, Regex};

/// Runs each line, and compares all that it printed with the stored snapshot.
#[track_caller]
fn check(name: &str, folder: &Folder, lines: &[&str]) {
    let mut transcript = String::new();
    for line in lines {
        let ran = folder.run(line);
        let status = ran.status.unwrap();
        transcript += &format!("$ xtask {line}\n{}{}[exit {status}]\n\n", ran.stdout, ran.stderr);
    }
    expect_test::expect_file![format!("../snapshots/{name}.txt")].assert_eq(&made_up(&transcript));
}

/// The text with made-up values for all that differs from one run or machine to the next.
fn made_up(text: &str) -> String {
    let replace = |text: &str, pattern: &str, with: &str| {
        Regex::new(pattern).unwrap().replace_all(text, with).into_owned()
    };
    // A row's time and memory keep their width, so that the snapshot shows whether rows line up.
    let columns = Regex::new(r"( +(?:> )?[\d.]+ m?s)( +[\d.]+ [KM]iB)").unwrap();
    let mut text = columns
        .replace_all(text, |found: &Captures| {
            let (time, memory) = (found[1].len(), found[2].len());
            format!("{:>time$}{:>memory$}", "1.0 ms", "2.0 MiB")
        })
        .into_owned();
    for (pattern, with) in [
        (r"worst: [\d.]+ m?s of (.*), [\d.]+ [KM]iB of", "worst: 1.0 ms of $1, 2.0 MiB of"),
        (r"rounds? \([\d.]+ m?s", "rounds (1.0 ms"),
        (r"slowest run: [\d.]+ m?s of (.*), at .*", "slowest run: 1.0 ms of $1, at n = 1"),
        (r"slowest:  [\d.]+ m?s", "slowest:  1.0 ms"),
        (r"thread 'main' \(\d+\)", "thread 'main'"),
        (r"in full:   .*judged-\w+/([\w.]+)-\w+", "in full:   kept/$1"),
        (r"with Rust [\d.]+", "with Rust 1.89"),
        (r"Rust [\d.]+ is used", "Rust 1.89 is used"),
    ] {
        text = replace(&text, pattern, with);
    }
    text
}

fn judge(steps: &str, flags: &str) -> String {
    format!("judge --tests tests --command 'actor {steps}' {flags}").trim_end().to_owned()
}

#[test]
fn a_pass() {
    let folder = Folder::with_case("1 2\n", "1 2\n");
    folder.case("tests/sample-2", "3\n", "3\n");
    check("pass", &folder, &[&judge("echo", ""), &judge("echo grumble=hello", "--case 1")]);
}

#[test]
fn wrong_answers() {
    let folder = Folder::new();
    let numbers = |range: std::ops::Range<u32>| String::from_iter(range.map(|n| format!("{n}\n")));
    folder.case("tests/one-token", "3\n1 2 9 4\n", "3\n1 2 3 4\n");
    folder.case("tests/missing-line", numbers(1..3) + &numbers(4..40), numbers(1..40));
    folder.case("tests/extra-line", "debug\nYES\n1 2\n", "YES\n1 2\n");
    folder.case("tests/letter-case", "Yes\n", "YES\n");
    folder.case("tests/close", "0.5000001\n", "0.5\n");
    check("wrong-answers", &folder, &[&judge("echo", "")]);
}

#[test]
fn the_other_failures() {
    let folder = Folder::with_case("1\n", "1\n");
    folder.write("unanswered/1.in", "1\n");
    let lines = [
        judge("spin", "--time-limit 100ms"),
        judge("hoard", "--memory-limit 64MiB"),
        judge("grumble=oops exit=3", ""),
        judge("say=22 say=333", "--output-limit 4B"),
        judge("echo", "--checker 'actor grumble=unsorted exit=1'"),
        judge("echo", "--checker 'actor exit=9'"),
        judge("say=5 hear", "--interactor 'actor hear say=no grumble=cold exit=1'"),
        "judge --tests unanswered --command 'actor echo'".into(),
    ];
    check("failures", &folder, &lines.each_ref().map(String::as_str));
}

#[test]
fn a_compile_error_and_a_panic() {
    let folder = Folder::workspace();
    folder.problem("broken", "", "fn main() {\n    compile_error!(\"not yet\");\n}\n");
    folder.problem("panics", "", "fn main() {\n    panic!(\"no answer\");\n}\n");
    check("rust-failures", &folder, &["judge broken", "judge panics", "judge paniks"]);
}

#[test]
fn stress() {
    let folder = Folder::new();
    folder.write("input.shape", "n: 1..1000\n");
    let stress = "stress --shape input.shape --reference 'actor echo' --seed 1";
    let lines = [
        format!("{stress} --command 'actor wrong-from=40'"),
        format!("{stress} --command 'actor wrong-from=2000' --rounds 50"),
    ];
    check("stress", &folder, &lines.each_ref().map(String::as_str));
}

#[test]
fn probe() {
    let folder = Folder::new();
    folder.write("input.shape", "n: 1..1000\na[n]: 0..1000\n");
    let lines = [
        "probe --shape input.shape --command 'actor echo' --pattern sorted",
        "probe --shape input.shape --command 'actor exit=3'",
    ];
    check("probe", &folder, &lines);
}

#[test]
fn bundle() {
    let folder = Folder::workspace();
    folder.manifest("sums", "");
    let library = "pub fn add(a: i32, b: i32) -> i32 {\n    a + b\n}\n\npub fn unused() {}\n";
    folder.write("crates/sums/src/lib.rs", library);
    let settings = "url = 'https://oj.example/1'\n[dependencies]\nsums.path = '../sums'";
    folder.problem("sum", settings, "fn main() {\n    println!(\"{}\", sums::add(1, 2));\n}\n");
    folder.problem("wrong", "url = 'https://oj.example/2'", &SUM.replace("sum::", "product::"));
    check("bundle", &folder, &["bundle sum", "bundle wrong"]);
}

#[test]
fn help() {
    let folder = Folder::new();
    let overview = folder.run("--help").stdout;
    let (_, commands) = overview.split_once("Commands:\n").unwrap();
    let names = commands.lines().map_while(|line| line.split_whitespace().next());
    let mut lines = vec!["--help".to_owned(), "judge -h".to_owned()];
    lines.extend(names.filter(|&name| name != "help").map(|name| format!("{name} --help")));
    check("help", &folder, &Vec::from_iter(lines.iter().map(String::as_str)));
}
