//! Jury programs as their own communities write them.

use crate::fixture::{Folder, Row, SUM};

/// The verdict of a checker that is this shell script.
fn check(script: &str, flags: &str) -> Row {
    let folder = Folder::with_case("INPUT\n", "ANSWER\n");
    folder.write("check.sh", script);
    folder.act("say=OUTPUT", &format!("--checker 'sh check.sh' {flags}"))
}

#[test]
fn boj_checkers_reject_by_aborting_or_with_255() {
    for script in ["kill -ABRT $$", "exit 255"] {
        check(script, "--protocol boj").is("WA", "");
        check(script, "").is("FAIL", "");
    }
}

#[test]
fn partial_scores_and_further_passes_are_refused() {
    check("echo dbg >&2; echo 'partially correct (0) meh' >&2", "").is("FAIL", "not supported");
    check("touch \"$3nextpass.in\"; exit 42", "--protocol kattis").is("FAIL", "--passes 2");
}

#[test]
fn a_checker_that_dies_of_an_exception_has_not_ruled() {
    let script = "printf 'Traceback:\n  File \"c.py\", line 1\nKeyError: 5\n' >&2; exit 1";
    check(script, "").is("FAIL", "KeyError: 5");
}

#[test]
fn checker_flags_follow_the_paths() {
    let flags = "--protocol kattis --checker-flags 'float_tolerance 1e-6'";
    check("echo \"$(cat \"$1\") $4=$5\" >&2; exit 43", flags)
        .is("WA", "INPUT float_tolerance=1e-6");
}

#[test]
fn a_message_on_stdout_or_for_the_team_is_shown() {
    check("echo too long; exit 1", "").is("WA", "too long");
    check("echo try again > \"$3teammessage.txt\"; exit 43", "--protocol kattis")
        .is("WA", "try again");
}

#[test]
fn a_checker_that_needs_no_answer_can_run_without_one() {
    let folder = Folder::workspace();
    folder.problem("p", "answer-optional = true", SUM);
    std::fs::remove_file(folder.path("testdata/p/small.out")).unwrap();
    folder.run("judge p --command actor --checker 'actor exit=1'").gives(1, &["WA"]);

    let line = "stress --command actor --generator 'actor say-operand=0' --rounds 3 --answer-optional --checker";
    folder.run(&format!("{line} 'actor grumble=no exit=1'")).gives(1, &["WA   no"]);
    assert_eq!(folder.run(&format!("{line} actor")).gives(0, &[]).stderr, "");
}

#[test]
fn a_validator_can_be_given_as_a_command() {
    let folder = Folder::with_case("1\n", "1\n");
    folder
        .act("echo", "--validator 'actor grumble=odd exit=1'")
        .is("FAIL", "rejects this input: odd");
    folder.act("echo", "--validator 'actor exit=42' --protocol kattis").is("AC", "");
    folder
        .run("stress --command actor --generator actor --validator 'actor exit=1'")
        .gives(2, &["validator rejects"]);
}

#[test]
fn a_counterexample_without_an_answer_goes_on_failing() {
    let folder = Folder::workspace_with_common();
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    for name in ["own", "other"] {
        folder.problem(name, "[dependencies]\ncommon = { path = '../common' }", echo);
        folder.case(&format!("testdata/{name}/small"), "1\n", "1\n");
        folder.write(&format!("crates/{name}/jury/input.shape"), "n: 1..9");
    }
    let check = "common::jury::checker(|_, output, _answer| output.read_in(1..=4).map(drop))";
    folder.example("own", "jury/check", &format!("fn main() {{ {check} }}"));
    folder.run("stress own").gives(1, &["WA"]);
    folder.run("judge own").gives(1, &["1 failed"]);

    folder.append(
        "Cargo.toml",
        "[workspace.metadata.judge.languages.sh]\nextensions = 'sh'\nrun = 'sh {source}'",
    );
    folder.write("crates/other/jury/check.sh", "test $(cat \"$2\") -le 4");
    folder.run("stress other --answer-optional").gives(1, &["WA", "is now set"]);
    folder.run("judge other").gives(1, &["1 failed"]);
}

#[test]
fn a_dialogue_shows_how_many_queries_it_took() {
    let folder = Folder::with_case("", "");
    let line = "judge --tests tests --command 'actor say=?1 hear say=?2 hear say=!2' \
                --interactor 'actor hear say=no hear say=yes hear'";
    let ran = folder.run(line).gives(0, &[]);
    assert_eq!(ran.stdout.matches("2 queries").count(), 2, "{ran:#?}");
    assert_eq!(folder.run(&format!("{line} --format json")).rows()[0].number("queries"), 2.0);
}
