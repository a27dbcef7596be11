//! Cases as people have them, and `add cases`.

use crate::fixture::{Folder, Ran, SUM};
use std::os::unix::fs::symlink;

fn echo(folder: &Folder) -> Ran {
    folder.run("judge --tests tests --command 'actor echo' --format json")
}

#[test]
fn the_olympiads_layouts_are_judged() {
    let folder = Folder::new();
    for (input, answer) in
        [("I.1", "O.1"), ("a.in", "a.sol"), ("b.in", "b.ok"), ("C.in1", "C.ans1")]
    {
        folder.write(&format!("tests/{input}"), input);
        folder.write(&format!("tests/{answer}"), input);
    }
    folder.write("tests/b.ok", "something else");
    let ran = echo(&folder).gives(1, &[]);
    assert_eq!([ran.column("case"), ran.column("verdict")], ["1 C.1 a b", "AC AC AC WA"]);
    assert!(!ran.stderr.contains("warning"), "{ran:?}");
}

#[test]
fn a_file_that_looks_like_a_case_is_not_passed_over_in_silence() {
    let folder = Folder::with_case("x", "x");
    for file in ["2.dat", "test3.txt", "big.in.gz", "1.desc", "gen2.py", "1.in~", "notes.txt"] {
        folder.write(&format!("tests/{file}"), "x");
    }
    let ran = echo(&folder).gives(0, &["2.dat looks like a case", "test3.txt", "big.in.gz"]);
    assert_eq!(ran.stderr.matches("warning").count(), 3);
}

#[test]
fn what_kattis_and_library_checker_keep_beside_cases_is_no_case() {
    let folder = Folder::with_case("x", "x");
    let kattis = ["1.files/input.txt", "1.in.statement", "1.ans.statement", "1.ans.download"];
    for file in kattis.into_iter().chain(["info.toml", "gen/example_00.in"]) {
        folder.write(&format!("tests/{file}"), "y");
    }
    let ran = echo(&folder).gives(0, &[]);
    assert_eq!((ran.column("case").as_str(), ran.stderr.as_str()), ("1", ""));
}

#[test]
fn an_input_that_a_page_has_cut_short_gets_a_hint() {
    for (input, is_cut) in [("3\n1 2 3...\n", true), ("5\n7\n...", true), ("2\n#..\n...\n", false)]
    {
        let ran = Folder::with_case(input, "").run("judge --tests tests --command 'actor exit=1'");
        assert_eq!(ran.gives(1, &["RE"]).stdout.contains("ends in `...`"), is_cut, "{input}");
    }
}

#[test]
fn a_dangling_link_stops_no_command() {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    for (link, target) in [
        (".#small.in", "someone@somewhere.123"),
        ("notes", "gone"),
        ("lost.in", "gone"),
        ("round.in", "round.in"),
        ("here", "."),
        ("linked.in", "small.in"),
        ("linked.out", "small.out"),
    ] {
        symlink(target, folder.path(&format!("testdata/sum/{link}"))).unwrap();
    }
    for (line, result) in [("judge", "2 passed"), ("list", " 2 "), ("bundle", "fn main")] {
        let ran = folder.run(line).gives(0, &[result, "lost.in is a broken link", "round.in"]);
        assert!(!ran.stderr.contains(".#") && !ran.stderr.contains("notes"), "{ran:?}");
    }
}

#[test]
fn a_folder_of_cases_is_added_whole_and_only_once() {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    for (file, text) in [("in/1.txt", "4 5"), ("out/1.txt", "9"), ("g/I.2", "7"), ("3.dat", "")] {
        folder.write(&format!("new/{file}"), text);
    }
    folder.case("new/Small", "1 2\n", "4\n");
    folder.run("add sum cases new").gives(2, &["nothing was added", "`Small`"]);
    assert_eq!(folder.list("testdata/sum"), ["small.in", "small.out"]);
    assert_eq!(folder.read("testdata/sum/small.out"), "3\n");

    folder.write("new/Small.out", "3\n");
    let summary = "added 2 cases to testdata/sum, 1 without an answer; it had 1 already";
    folder.run("add sum cases new").gives(0, &[summary, "3.dat looks like a case"]);
    let stored =
        ["1.in", "1.out", "g/2.in"].map(|file| folder.read(&format!("testdata/sum/{file}")));
    assert_eq!(stored, ["4 5", "9", "7"]);
    folder.run("add cases new").gives(0, &["added 0 cases", "it had 3 already"]);
    folder.run("add sum cases nwe").gives(2, &["there is no nwe"]);
    folder.run("add sum cases crates").gives(2, &["there are no cases in crates"]);
}

#[test]
fn a_new_case_does_not_take_the_name_of_one_in_another_layout() {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    folder.write("testdata/sum/in/big.txt", "1");
    folder.run("add case --input Cargo.toml --name big").gives(2, &["already has a case"]);
}

#[test]
fn an_output_that_was_left_behind_is_not_the_answer() {
    let folder = Folder::new();
    folder.case("tests/sum", "wrong", "wrong");
    folder.write("tests/sum.ok", "right");
    assert_eq!(echo(&folder).gives(1, &["sum.out is not used"]).column("verdict"), "WA");
}

#[test]
fn unmarked_inputs_are_judged_and_a_validators_tests_are_not() {
    let folder = Folder::new();
    for file in ["001.dat", "001.ans", "A1", "A1.ans", "test_in/x", "test_out/x"] {
        folder.write(&format!("tests/{file}"), "x");
    }
    folder.case("tests/data/invalid_input/1", "x", "y");
    folder.case("tests/data/invalid_output/1", "x", "y");
    assert_eq!(echo(&folder).gives(0, &[]).column("case"), "001 A1 test/x");
}
