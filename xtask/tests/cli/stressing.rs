//! `stress`.

use crate::fixture::{Folder, SUM, eventually};

/// The input is the round's size, and the right answer is the same number.
const LOOSE: &str = "stress --generator 'actor say-operand=1' --reference 'actor echo'";

const GENERATOR: &str = r#"fn main() {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse().unwrap()).collect();
    let mixed = numbers[0].wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    println!("{} {}", mixed % (numbers[1] * 9), numbers[1]);
}"#;

/// Its main is wrong when the first number ends in 17.
fn workspace(settings: &str) -> Folder {
    let folder = Folder::workspace();
    let main =
        SUM.replace("    println", "    if input.contains(\"17 \") { return; }\n    println");
    folder.problem("sum", &format!("reference = \"brute\"\n{settings}"), &main);
    folder.example("sum", "rivals/brute", SUM);
    folder.example("sum", "jury/gen", GENERATOR);
    folder
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn a_failure_is_shrunk_shown_and_saved_with_the_references_answer() {
    let folder = workspace("");
    folder.case("testdata/sum/stress-1", "5 5", "10");
    let ran = folder.run("stress sum --seed 1").gives(1, &["WA", "output:    (empty)"]);
    let size: u32 = ran.field("input:").strip_prefix("17 ").unwrap().parse().unwrap();
    assert!(size < 10);
    assert_eq!(folder.read("testdata/sum/stress-2.in"), format!("17 {size}\n"));
    assert_eq!(folder.read("testdata/sum/stress-2.out"), format!("{}\n", 17 + size));
    assert_eq!(folder.read("testdata/sum/stress-1.in"), "5 5");

    folder.run(&ran.field("rerun:").replacen("xtask", "", 1)).gives(1, &["stress-2"]);
    let replayed = folder.run(&ran.field("replay:").replacen("xtask", "", 1));
    assert_eq!(replayed.field("input:"), ran.field("input:"));
    assert_eq!(folder.list("testdata/sum").len(), 6);
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn a_seed_gives_the_same_case_whatever_the_number_of_jobs() {
    let folder = workspace("");
    let found = |jobs| folder.run(&format!("stress sum --seed 7 --no-save -j {jobs}")).stdout;
    assert!(found(1).contains("input:"));
    assert_eq!(found(1), found(5));
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn a_max_size_bounds_the_references_part_or_the_whole_search_and_is_said() {
    let folder = workspace("rivals.brute.max-size = 1");
    folder
        .run("stress sum --rounds 100")
        .gives(0, &["sizes 1 to 100,", "up to size 1; the `max-size` of brute"]);
    folder
        .run("stress sum --rounds 100 --max-size 5")
        .gives(0, &["no failure in 100 rounds", "sizes 1 to 5,"]);
    folder.write("sum.sh", "read a b; echo $((a + b))");
    folder
        .run("stress sum --rounds 30 --solution brute --reference 'sh sum.sh'")
        .gives(0, &["sizes 1 to 1,", "sizes stop at 1"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn a_validator_that_rejects_a_generated_input_stops_the_search() {
    let folder = workspace("");
    folder.example("sum", "jury/validate", "fn main() { std::process::exit(1) }");
    folder.run("stress sum").gives(2, &["validator rejects"]);
    assert_eq!(folder.list("testdata/sum").len(), 2);
}

#[test]
#[cfg_attr(windows, ignore = "needs hundreds of starts, which take Wine minutes")]
fn it_needs_no_workspace_and_saves_only_where_it_is_told() {
    let folder = Folder::new();
    let line = format!("{LOOSE} --command 'actor wrong-from=7' --rounds 100");
    folder.run(&line).gives(1, &["input:     7", "expected:  7", "output:    8"]);
    assert_eq!(folder.list("."), [".tmp"]);
    folder.run(&format!("{line} --tests found")).gives(1, &[]);
    assert_eq!([folder.read("found/stress-1.in"), folder.read("found/stress-1.out")], ["7\n"; 2]);
}

#[test]
fn it_stops_by_itself_and_uses_the_checker() {
    let line = format!("{LOOSE} --command 'actor say=other' --checker actor --for 200ms");
    Folder::new().run(&line).gives(0, &["no failure"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn an_interrupted_search_says_how_far_it_got() {
    let folder = Folder::new();
    folder.write("gen.sh", "echo $2 >> \"$(dirname \"$0\")/sizes\"");
    let mut tool = folder.start("stress --command actor --generator 'sh gen.sh' --for 1h -j 1");
    folder.await_line("sizes");
    assert!(eventually(|| folder.read("sizes").lines().count() > 10));
    tool.signal("INT");
    assert_eq!(tool.exit_code(), Some(130));
    folder.await_log("no failure in", 1);
}

#[test]
fn a_helper_that_fails_is_named() {
    let folder = Folder::new();
    folder.run("stress --command actor --generator 'actor exit=3'").gives(2, &["generator failed"]);
    folder
        .run("stress --command actor --generator actor --reference 'actor panic=boom'")
        .gives(2, &["reference failed", "boom"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs programs that start within 50 ms")]
fn above_a_slow_references_reach_the_search_goes_on_for_crashes() {
    let stress = |command: &str, reference: &str| {
        let programs = format!(
            "--command '{command}' --generator 'actor say-operand=1' --reference '{reference}'"
        );
        Folder::new().run(&format!("stress {programs} --rounds 100 --time-limit 100ms -j 2"))
    };
    stress("actor say=1", "actor slow-from=2 say=1")
        .gives(0, &["up to size 9; the reference was too slow"]);
    stress("actor slow-from=3 say=1", "actor slow-from=2 say=1")
        .gives(1, &["TLE", "input:     100"]);
    stress("actor", "actor abort").gives(2, &["the reference failed"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs programs that start within 50 ms")]
fn a_reference_that_answers_nothing_in_time_is_the_jurys_failure() {
    Folder::new().run("stress --command actor --generator actor --reference 'actor spin' --jury-time-limit 50ms")
        .gives(2, &["the reference", "raise --jury-time-limit"]);
}

#[test]
fn without_a_reference_it_finds_crashes_and_says_what_it_did_not_check() {
    let run = |flags| Folder::new().run(&format!("stress --generator actor --rounds 5 {flags}"));
    run("--command actor").gives(0, &["answers were not checked"]);
    run("--command 'actor abort'").gives(1, &["RE"]);
    run("--command 'actor spin' --time-limit 20ms").gives(1, &["TLE"]);
    run("--command 'actor hoard' --memory-limit 16MiB").gives(1, &["MLE"]);
}
