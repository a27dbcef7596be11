//! What `judge` shows of a run: with `-v`, without it, and to an editor.

use crate::fixture::{Folder, SUM};

const NOISY: &str = "judge --tests tests --command 'actor grumble=DEBUG echo'";

#[test]
fn a_pass_shows_everything_when_asked_or_picked_and_otherwise_mentions_stderr() {
    let folder = Folder::with_case("ONE\n", "ONE\n");
    folder.case("tests/2", "TWO\n", "TWO\n");
    let plain = folder.run(NOISY).gives(0, &["wrote to stderr; -v shows it"]);
    assert!(!plain.stdout.contains("ONE"));

    let everything = ["input:     TWO", "expected:  TWO", "output:    TWO", "stderr:    DEBUG"];
    folder.run(&format!("{NOISY} -v")).gives(0, &everything).gives(0, &["output:    ONE"]);
    folder.run(&format!("{NOISY} --case 2")).gives(0, &everything);
}

#[test]
fn a_small_input_is_shown_whole_and_a_large_one_by_its_path() {
    let lines = |count: usize| (1..=count).map(|line| format!("line-{line}\n")).collect::<String>();
    Folder::with_case(lines(15), "other").run(NOISY).gives(1, &["line-9\n", "line-15\n"]);

    let ran = Folder::with_case(lines(500), lines(500)).run(&format!("{NOISY} -v"));
    let in_full = |name| format!("in full:   tests{}{name}", std::path::MAIN_SEPARATOR);
    let ran = ran.gives(0, &["line-200\n", &in_full("1.in"), &in_full("1.out")]);
    assert!(!ran.stdout.contains("line-201"));
}

#[test]
fn all_of_a_failures_stderr_is_kept() {
    let folder = Folder::with_case("", "other");
    let ran = folder
        .run("judge --tests tests --command 'actor grumble=FIRST grumble-mib=1 grumble=LAST'");
    let ran = ran.gives(1, &["LAST"]);
    let expected = format!("FIRST\n{}LAST\n", "1234567\n".repeat(1 << 17));
    assert!(folder.read(ran.field("in full:")) == expected);
}

#[test]
fn a_crash_shows_what_was_printed_before_it() {
    Folder::with_case("", "")
        .run("judge --tests tests --command 'actor say=SO-FAR abort' -v")
        .gives(1, &["output:    SO-FAR"]);
}

#[test]
fn json_gives_an_editor_paths_hints_and_errors() {
    let folder = Folder::with_case("", "YES\n");
    let row = folder.act("say=yes grumble=DEBUG", "").0;
    let text = |key: &str| folder.read(row[key].as_str().unwrap());
    assert_eq!(
        ["answer_path", "output_path", "stderr_path"].map(text),
        ["YES\n", "yes\n", "DEBUG\n"]
    );
    assert!(row["hint"].as_str().unwrap().starts_with("only letter case differs"));

    let rows = folder.run("judge nothing --format json").gives(2, &[]).json();
    assert_eq!(rows[0]["type"], "error");
    assert_eq!(rows[0]["message"], "not inside a workspace of problems");
    assert!(rows[0]["help"].is_string());
}

#[test]
fn a_crash_keeps_its_output_however_many_unchecked_runs_came_first() {
    let folder = Folder::new();
    (1..=25).for_each(|case| folder.write(&format!("tests/{case}.in"), "1\n"));
    folder.case("tests/last", "", "");
    let rows =
        folder.run("judge --tests tests --command 'actor say=SO-FAR hear' --format json").rows();
    let crashed = rows[25].clone().is("RE", "");
    assert_eq!(folder.read(crashed.0["output_path"].as_str().unwrap()), "SO-FAR\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn compiler_warnings_stand_beside_a_failure_even_when_nothing_is_rebuilt() {
    let folder = Folder::workspace();
    folder.problem("sum", "", &SUM.replacen("{\n", "{\n    let forgotten = 1;\n", 1));
    assert!(!folder.run("judge sum").gives(0, &[]).stdout.contains("warning"));
    folder.write("testdata/sum/small.out", "4");
    folder.run("judge sum").gives(1, &["crates/sum/src/main.rs:2:9: unused variable: `forgotten`"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn mixing_println_with_io_gets_a_hint() {
    let folder = Folder::workspace_with_common();
    let main =
        "fn main() { let mut io = common::io::Io::stdio(); io.write_line(1); println!(\"2\"); }";
    folder.problem("mixed", "[dependencies]\ncommon = { path = \"../common\" }", main);
    folder.write("testdata/mixed/small.out", "1\n2\n");
    folder.run("judge mixed").gives(1, &["change order"]);
}
