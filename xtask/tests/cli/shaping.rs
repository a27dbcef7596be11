//! Shapes from the command line: `add shape`, `gen` and `stress`.

use crate::fixture::{Folder, SUM};

const ARRAY: &str = "n: 1..1000\na[n]: 0..1000\n";
const TESTS: &str = "t: 1..2000\nrepeat t:\n  x: 0..1000\n";
/// Like `actor echo`, but a line `13` is wrong.
const UNLUCKY: &str = "--command 'sed s/^13$/14/' --reference cat";

fn loose(shape: &str) -> Folder {
    let folder = Folder::new();
    folder.write("input.shape", shape);
    folder
}

fn workspace(settings: &str, main: &str, shape: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", settings, main);
    folder.write("crates/p/jury/input.shape", shape);
    folder
}

#[test]
fn a_new_shape_shows_the_sample_and_is_never_overwritten() {
    let folder = Folder::workspace();
    folder.problem("p", "", SUM);
    folder.run("stress p").gives(2, &["no shape and no generator", "add p shape"]);
    folder.run("add p shape").gives(0, &["crates/p/jury/input.shape"]);
    assert!(folder.read("crates/p/jury/input.shape").contains("1 2\n"));
    folder.run("gen p").gives(2, &["has no shape", "jury/input.shape"]);
    folder.write("crates/p/jury/input.shape", "a: 1..1, b: 2..2");
    folder.run("add p shape").gives(2, &["already exists"]);
    assert_eq!(folder.run("gen p").gives(0, &["--seed"]).stdout, "1 2\n");
}

#[test]
fn a_problem_named_shape_is_reached_by_its_path() {
    let folder = Folder::workspace();
    folder.problem("shape", "", SUM);
    folder.problem("other", "", SUM);
    folder.run("add crates/shape gen").gives(0, &["crates/shape/jury/gen.rs"]);
}

#[test]
fn a_mistake_gets_its_line_and_a_caret_however_the_file_was_saved() {
    let shape = "n: 1..5\r\na[m]: 1..9\r\n";
    for saved in
        [shape.into(), format!("\u{FEFF}{shape}").into_bytes(), crate::fixture::utf16(shape)]
    {
        let folder = Folder::new();
        folder.write("input.shape", saved);
        folder
            .run("gen --shape input.shape")
            .gives(2, &["input.shape:2:3: ", "\n    a[m]: 1..9\n      ^\n", "help:"]);
    }
}

#[test]
fn gen_repeats_itself_for_a_seed_and_knows_its_patterns() {
    let folder = loose(ARRAY);
    let input =
        |flags: &str| folder.run(&format!("gen --shape input.shape {flags}")).gives(0, &[]).stdout;
    assert_eq!(input("--seed 5 --size 90"), input("--seed 5 --size 90"));
    assert_ne!(input("--seed 5 --size 90"), input("--seed 6 --size 90"));
    let numbers: Vec<u32> =
        input("--pattern sorted").split_whitespace().map(|n| n.parse().unwrap()).collect();
    assert!(numbers[0] == 1000 && numbers.len() == 1001 && numbers[1..].is_sorted());
    folder.run("gen --shape input.shape --pattern sortd").gives(2, &["did you mean `sorted`"]);
    folder.run("gen --shape input.shape --pattern star").gives(2, &["does not apply"]);
    assert_eq!(folder.run("gen --generator 'actor say-operand=1' --size 7").stdout, "7\n");
}

#[test]
fn a_failure_is_shrunk_by_structure_saved_and_replayed() {
    let folder = loose(TESTS);
    let ran = folder
        .run(&format!("stress --shape input.shape {UNLUCKY} --seed 1 --tests found --rounds 2000"));
    let ran = ran.gives(1, &["expected 13, got 14"]);
    assert_eq!(
        [folder.read("found/stress-1.in"), folder.read("found/stress-1.out")],
        ["1\n13\n"; 2]
    );
    folder
        .run(&ran.field("replay:").replacen("xtask", "", 1))
        .gives(1, &["input:     1\n", "got 14"]);
}

#[test]
fn two_thousand_stored_tests_become_the_one_that_fails() {
    let folder = loose(TESTS);
    let lines: String = (0..2000).map(|test| if test == 1234 { "13\n" } else { "500\n" }).collect();
    folder.case("tests/big", format!("2000\n{lines}"), format!("2000\n{lines}"));
    let stress = |programs: &str| {
        folder.run(&format!("stress --shape input.shape --tests tests --case big {programs}"))
    };
    stress("--command cat").gives(0, &["nothing to shrink"]);
    stress("--command 'sed s/^13$/14/'").gives(2, &["--reference"]);
    stress(UNLUCKY).gives(1, &["shrunk from 8004 to 5 bytes"]);
    assert_eq!(folder.read("tests/stress-1.in"), "1\n13\n");
}

#[test]
fn shrinking_keeps_to_the_failure_that_was_found() {
    let folder = loose("x: 0..1000");
    folder.write("main.sh", "read x; if [ $x -ge 500 ]; then echo wrong; elif [ $x -lt 100 ]; then exit 1; else echo $x; fi");
    folder.case("tests/big", "900\n", "900\n");
    folder.run("stress --shape input.shape --tests tests --case big --command 'sh main.sh' --reference cat")
        .gives(1, &["WA", "input:     500\n"]);
}

#[test]
fn shrinking_does_not_swap_one_exception_for_another() {
    let folder = loose("x: 0..1000");
    folder.write("main.sh", "read x; [ $x -ge 7 ] && kind=Index || kind=Zero; printf '  File \"a\"\n%sError: %s\n' $kind $x >&2; exit 1");
    folder.case("tests/big", "900\n", "");
    folder
        .run("stress --shape input.shape --tests tests --case big --command 'sh main.sh'")
        .gives(1, &["IndexError: 7 "]);
}

#[test]
fn a_search_that_checks_nothing_says_what_it_lacks() {
    let stress = |flags| {
        loose("x: 1..9")
            .run(&format!("stress --shape input.shape --command actor --rounds 3 {flags}"))
    };
    stress("--compare none --reference cat").gives(2, &["not checked", "only a checker"]);
    stress("--interactor 'actor write-result=5'").gives(0, &["not checked", "only a checker"]);
}

#[test]
fn a_shape_vets_stored_cases_and_a_generators_inputs() {
    let folder = workspace("", SUM, "a: 1..9, b: 3..9");
    folder.run("gen p").gives(0, &["warning: testdata/p/small.in does not fit the shape: line 1"]);
    folder.run("judge p").gives(0, &[]);
    folder.run("judge p --rivals").gives(2, &["FAIL", "does not fit the shape"]);
    folder.run("stress p --generator 'actor say=x'").gives(2, &["does not fit"]);
    folder.run("gen p --generator 'actor say=x'").gives(2, &["the input does not fit"]);
}

#[test]
fn inputs_that_a_validator_rejects_are_skipped_unless_all_are() {
    let folder = loose("x: 10..19");
    let stress = |validator| {
        folder.run(&format!(
            "stress --shape input.shape {UNLUCKY} --rounds 200 --seed 1 --validator '{validator}'"
        ))
    };
    stress("grep -qv 13").gives(0, &["no failure", "skipped as illegal"]);
    stress("false").gives(2, &["rejected every input"]);
}

#[test]
fn overflow_is_a_warning_unless_it_is_known_to_do_harm() {
    let folder = workspace(
        "",
        &SUM.replace(".sum::<i32>()", ".fold(0, |a, b| a + b)"),
        "a: 1..2*10^9, b: 1..2*10^9",
    );
    let stress = |flags| folder.run(&format!("stress p --seed 1 --rounds 200 --no-save {flags}"));
    stress("").gives(0, &["warning: attempt to add with overflow, crates/p/src/main.rs:3"]);
    folder.write("sum.sh", "read a b; echo $((a + b))");
    stress("--reference 'sh sum.sh'").gives(1, &["WA", "got -2", "it overflows on this input"]);
    stress("--debug").gives(1, &["RE", "with overflow"]);

    folder.run("probe p").gives(
        1,
        &["RE    all-largest", "overflow, crates/p/src/main.rs:3", "gen p --pattern all-largest"],
    );
    folder
        .run("probe p -v --allow-overflow")
        .gives(0, &["ok    all-largest", "evidence, not proof"]);
    assert_eq!(folder.list("testdata/p").len(), 2);
}

#[test]
fn a_bound_narrows_a_name_and_the_summary_speaks_of_it() {
    let folder = loose(ARRAY);
    let input = folder.run("gen --shape input.shape --bound n=3..4 --pattern sorted").stdout;
    assert_eq!(input.split_whitespace().count(), 5, "{input}");
    folder
        .run("stress --shape input.shape --bound n=1..8 --command cat --reference 'actor echo' --rounds 60")
        .gives(0, &["up to n = 8,"]);
    folder.run("gen --shape input.shape --bound m=1..8").gives(2, &["`m`"]);
}

#[test]
fn a_brute_force_that_needs_tiny_values_is_asked_where_it_can_answer() {
    let folder = loose("a: 1..10^12, b: 1..10^12");
    folder
        .write("brute.sh", "read a b; [ $((a + b)) -gt 200 ] && exec actor spin; echo $((a + b))");
    folder.write("main.sh", "read a b; [ $a -gt 5 ] && [ $a -lt 20 ] && a=0; echo $((a + b))");
    folder
        .run("stress --shape input.shape --command 'sh main.sh' --reference 'sh brute.sh' --seed 1 --rounds 300")
        .gives(1, &["WA", "input:     6 1\n"]);
}

#[test]
fn an_input_that_the_reference_calls_illegal_is_skipped_and_uses_no_round() {
    let folder = loose("x: 10..19");
    folder.write("brute.sh", "read x; [ $x = 13 ] && exit 77; echo $x");
    folder
        .run("stress --shape input.shape --command 'sed s/13/14/' --reference 'sh brute.sh' --rounds 100 --seed 1")
        .gives(0, &["no failure in 100 rounds", "skipped as illegal"]);
}

#[test]
fn a_failure_on_a_guessed_shape_says_that_the_input_may_be_illegal() {
    let folder = loose("x: 1..9\n# check: \"x is odd\"\n");
    for command in ["stress", "probe"] {
        folder
            .run(&format!("{command} --shape input.shape --command 'actor abort'"))
            .gives(1, &["may be illegal", "input.shape:2: \"x is odd\""]);
    }
}

#[test]
fn a_counterexample_that_a_mended_shape_forbids_is_pointed_out() {
    let folder = workspace("", SUM, "a: 1..9, b: 1..9");
    folder.case("testdata/p/stress-1", "0 0\n", "1\n");
    folder.run("judge p").gives(1, &["rm testdata/p/stress-1.in testdata/p/stress-1.out"]);
}

#[test]
fn gen_takes_no_offence_at_the_empty_file_that_is_to_get_its_output() {
    let folder = workspace("", SUM, "a: 1..9, b: 1..9");
    folder.write("testdata/p/1.in", "");
    assert_eq!(folder.run("gen p --seed 1").gives(0, &[]).stderr, "");
}
