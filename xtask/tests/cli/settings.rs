//! `[package.metadata.judge]`.

use crate::fixture::{Folder, SUM};

#[test]
fn a_mistake_names_the_file_and_the_fix() {
    let folder = Folder::workspace();
    for (settings, fix) in [
        ("time_limit = \"1s\"", "did you mean `time-limit`"),
        ("time-limit = \"1 sek\"", "help:"),
        ("time-limit = 2", "2s"),
        ("memory-limit = \"256 MX\"", "MiB"),
        ("compare = \"token\"", "did you mean `tokens`"),
        ("compare = \"float\"", "float:1e-6"),
        ("protocol = \"katis\"", "did you mean `kattis`"),
        ("site = \"codeforce\"", "did you mean `codeforces`"),
        ("interactive = \"yes\"", "true or false"),
        ("input-file = \"../a.in\"", "plain file name"),
        ("reference = \"brute\"", "no rival named `brute`"),
        ("rivals.slow.expct = \"TLE\"", "did you mean `expect`"),
        ("rivals.slow.max-size = 0", "1 to 100"),
        ("[package.metadata.jugde]", "[package.metadata.judge]"),
    ] {
        folder.problem("sum", settings, SUM);
        folder.run("judge sum --rivals").gives(2, &["crates/sum/Cargo.toml", fix]);
    }
}

#[test]
fn one_bad_manifest_hides_no_other_problem() {
    let folder = Folder::workspace();
    folder.problem("bad", "titel = \"A\"", SUM);
    folder.problem("good", "title = \"한글\"\ntime-limit = \"500ms\"", SUM);
    folder.example("good", "rivals/brute", SUM);
    folder.example("good", "jury/gen", SUM);
    folder.run("judge").gives(2, &["did you mean `title`", "1 passed"]);
    let table = "\
problem  title  limits           cases  jury  rivals
good     한글   500 ms, 256 MiB      1  gen   brute
";
    assert_eq!(folder.run("list").gives(2, &["titel"]).stdout, table);
}

#[test]
fn a_command_is_judged_on_the_problems_terms_unless_flags_override_them() {
    let folder = Folder::workspace();
    folder.problem("sum", "memory-limit = \"16MB\"\ncompare = \"float:0.1\"", "not even Rust");
    folder.run("judge sum --command 'actor say=3.1'").gives(0, &["16 MiB"]);
    folder.run("judge sum --command 'actor say=3.1' --compare tokens").gives(1, &["WA"]);
    folder.run("judge sum --command 'actor touch-mib=20 say=3'").gives(1, &["MLE"]);
    folder.run("judge sum --command 'actor touch-mib=20 say=3' --memory-limit 64M").gives(0, &[]);
}

#[test]
fn named_files_take_the_place_of_stdin_and_stdout() {
    let folder = Folder::workspace();
    let main = "fn main() { std::fs::copy(\"a.in\", \"a.out\").unwrap(); }";
    folder.problem("copy", "input-file = \"a.in\"\noutput-file = \"a.out\"", main);
    folder.case("testdata/copy/small", "7", "7");
    folder.run("judge copy").gives(0, &[]);
    folder.run("judge copy --command 'actor say=7'").gives(1, &["did not create a.out"]);
}

/// Users keep manifests like this one, so every later version must read it.
#[test]
fn every_documented_key_is_read() {
    let folder = Folder::workspace();
    let settings = r#"title = "Sum"
url = "https://www.acmicpc.net/problem/1000"
time-limit = "6s"
memory-limit = "128MiB"
output-limit = "1MiB"
jury-time-limit = "20s"
compare = "float:1e-6"
site = "boj"
protocol = "testlib"
interactive = false
reference = "brute"
[package.metadata.judge.rivals.brute]
expect = "AC"
cases = "small*"
max-size = 40"#;
    folder.problem("sum", settings, SUM);
    folder.example("sum", "rivals/brute", SUM);
    let manifest = folder.read("crates/sum/Cargo.toml");
    for saved in [manifest.clone(), format!("\u{FEFF}{}", manifest.replace('\n', "\r\n\r\n"))] {
        folder.write("crates/sum/Cargo.toml", saved);
        folder.run("judge --rivals").gives(0, &["6 s, 128 MiB", "2 passed"]);
    }
}
