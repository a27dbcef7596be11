//! `accept`.

use crate::fixture::Folder;

fn printing(line: &str) -> String {
    format!("fn main() {{ println!(\"{line}\") }}")
}

/// The answer is `1 2`, and the solution prints `2 1`.
pub(crate) fn workspace() -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", "", &printing("2 1"));
    folder.case("testdata/p/small", "3\n", "1 2\n");
    folder
}

#[test]
fn either_output_passes_from_then_on_and_no_other() {
    let folder = workspace();
    folder.run("judge").gives(1, &["accept p` lets it pass"]);
    folder.run("accept").gives(2, &["--case"]);
    let ran = folder.run("accept --case small").gives(0, &["small."]);
    assert_eq!(
        ["input:", "expected:", "output:"].map(|label| ran.field(label)),
        ["3", "1 2", "2 1"]
    );
    assert_eq!(folder.read("testdata/p/small.out"), "1 2\n");

    assert_eq!(folder.run("judge").gives(0, &["an output that you accepted"]).stderr, "");
    folder.run("bundle").gives(0, &["judged on 1 case (1 by an output that you accepted)"]);
    folder.run("accept --case small").gives(0, &["nothing to accept"]);
    for (line, status) in [("1 2", 0), ("3 0", 1)] {
        folder.write("crates/p/src/main.rs", printing(line));
        assert!(!folder.run("judge").gives(status, &[]).stdout.contains("you accepted"));
    }
    folder.run("accept --case small").gives(0, &[]);
    folder.write("crates/p/src/main.rs", printing("2 1"));
    folder.run("judge").gives(0, &[]);
}

#[test]
fn it_counts_only_for_the_input_that_was_shown() {
    let folder = workspace();
    folder.run("accept --case small").gives(0, &[]);
    folder.write("testdata/p/small.in", "3\r\n");
    folder.run("judge").gives(0, &[]);
    folder.write("testdata/p/small.in", "4\n");
    folder.run("judge").gives(1, &["WA"]);
}

#[test]
fn a_crash_or_a_problem_with_a_checker_is_refused() {
    let folder = workspace();
    folder.write("crates/p/src/main.rs", "fn main() { println!(\"2 1\"); panic!() }");
    folder.run("accept --case small").gives(1, &["RE", "cannot be accepted"]);
    folder.example("p", "jury/check", "fn main() { std::process::exit(1) }");
    folder.run("accept --case small").gives(2, &["checker decides"]);
    assert_eq!(folder.list("testdata/p"), ["small.in", "small.out"]);
}

#[test]
fn stress_does_not_take_another_right_answer_for_a_bug() {
    let folder = workspace();
    folder.write("crates/p/jury/input.shape", "n: 3..9");
    folder.run("accept --case small").gives(0, &[]);
    folder.run("stress --reference 'actor say=1'").gives(2, &["add p check"]);
}
