//! `probe`.

use crate::fixture::{Folder, Ran, SUM, lacks};

const ARRAY: &str = "n: 1..1000\na[n]: 0..1000\n";
const SPIN: &str = "exec actor spin; true";

/// Probes a shell script.
fn probe(shape: &str, script: &str, flags: &str) -> Ran {
    let folder = Folder::new();
    folder.write("input.shape", shape);
    folder.write("main.sh", script);
    folder.run(&format!(
        "probe --shape input.shape --command 'sh main.sh' --time-limit 200ms {flags}"
    ))
}

#[test]
fn it_finds_the_pattern_that_random_input_misses() {
    let script =
        format!("read n; tr ' ' '\\n' | uniq > a; sort -nc a && [ $(wc -l < a) -gt 99 ] && {SPIN}");
    let rows = probe(ARRAY, &script, "--format json").gives(1, &[]).json();
    let row = |pattern: &str| rows.iter().find(|row| row["pattern"] == pattern).unwrap();
    assert_eq!([&row("random")["verdict"], &row("sorted")["verdict"]], ["UNCHECKED", "TLE"]);
    assert!(row("sorted")["growth"].is_null(), "a jump fits no power");
    assert_eq!(row("sorted")["input_command"], "xtask gen --shape input.shape --pattern sorted");
    assert_eq!(rows.last().unwrap()["type"], "summary");
}

#[test]
fn limits_that_only_the_samples_gave_earn_no_pass() {
    let shape = "# check: only the samples gave the range of s\ns: [a-z]{1..26}\n";
    let ran = probe(shape, "true", "").gives(2, &["the limits are not known", "input.shape:1"]);
    assert!(!ran.stdout.contains("kept the limits"), "{ran:?}");
    probe(shape, "exit 1", "").gives(1, &["RE"]);
}

#[test]
fn a_pass_is_a_few_lines_unless_more_are_asked_for() {
    let rows =
        |flags| probe("a: 1..9", "true", flags).gives(0, &["slowest:"]).stdout.lines().count();
    assert_eq!((rows(""), rows("-v") > 8), (5, true));
}

#[test]
fn more_time_mixes_the_slowest_inputs_and_each_can_be_had_again() {
    // The usual stages try few large numbers that are not round.
    let script = "read a; [ $a -gt 10000000 ] && [ $((a % 197)) = 101 ] && exit 1; true";
    let shape = "a: 1..10^9";
    let folder = Folder::new();
    folder.write("input.shape", shape);
    let row = probe(shape, script, "--for 60s --format json")
        .gives(1, &[])
        .json()
        .into_iter()
        .rfind(|row| row["verdict"] == "RE");
    let command = row.unwrap()["input_command"].as_str().unwrap().replace("xtask ", "");
    let input: u64 = folder.run(&command).gives(0, &[]).stdout.trim().parse().unwrap();
    assert!(input % 197 == 101 && command.contains("--seed"), "{command}");
}

#[test]
fn keys_that_share_a_bucket_slow_an_unordered_map_but_no_map() {
    // Clang's library has other numbers of buckets.
    if lacks("g++") || cfg!(target_os = "macos") {
        return;
    }
    let folder = Folder::new();
    folder.write("input.shape", "n: 1..2*10^5\na[n]: 1..10^9");
    for (map, status) in [("unordered_map", 1), ("map", 0)] {
        let source = format!(
            "#include <cstdio>\n#include <{map}>\nint main() {{ std::{map}<int, int> seen; \
             for (int a; scanf(\"%d\", &a) == 1;) seen[a]++; }}"
        );
        folder.write("a.cpp", source);
        let flags = "--shape input.shape --command a.cpp --time-limit 1s";
        folder.run(&format!("probe {flags} --pattern anti-hash-map")).gives(status, &[]);
    }
}

#[test]
fn it_tries_the_corners() {
    let script = format!("read a b c; [ $a$b$c = 100011000 ] && {SPIN}");
    probe("a: 1..1000, b: 1..1000, c: 1..1000", &script, "")
        .gives(1, &["TLE   all-largest,b=smallest", "--pattern all-largest,b=smallest"]);
}

#[test]
fn it_tries_tiny_inputs() {
    probe(ARRAY, &format!("read n; [ $n = 2 ] && {SPIN}"), "")
        .gives(1, &["TLE", "n = 2", "--size"]);
}

#[test]
fn it_stops_after_a_few_failures() {
    probe(ARRAY, "exit 1", "").gives(1, &["3 of 3 inputs failed"]);
}

#[test]
fn a_pass_says_how_large_the_inputs_were_and_what_was_not_checked() {
    let passed = probe(ARRAY, "true", "-v")
        .gives(0, &["corners", "small inputs", "with no overflow checks"]);
    assert!(passed.field("largest:").ends_with("on all-largest (n = 1000)"), "{}", passed.stdout);
    probe(ARRAY, "true", "--pattern sorted,n=smallest").gives(0, &["n = 1\n", "1 input kept"]);
}

#[test]
fn a_stages_row_counts_no_input_that_was_skipped() {
    // Of nine values two are illegal, and three go to the patterns.
    probe("x: 1..9", "true", "-v --validator 'grep -qv [67]'")
        .gives(0, &["ok    4 small inputs", "7 inputs kept"]);
}

#[test]
fn it_warns_near_a_limit() {
    probe(ARRAY, "exec actor touch-mib=24", "--pattern random --memory-limit 32MiB")
        .gives(0, &["% of the memory limit"]);
}

#[test]
fn a_condition_is_met_at_the_full_size_or_there_is_no_pass() {
    let shape = "n: 1..2*10^5\na[n]: 1..10^9\nrequire sum(a) % n == 0";
    probe(shape, "true", "--pattern random").gives(0, &["n = 200000"]);
    let shape = "n: 1..100\na[n]: 1..1000\nrequire n < 4 or sum(a) * sum(a) % 10^9 == 2";
    probe(shape, "true", "--pattern random").gives(2, &["short random", "could not be probed"]);
    probe(ARRAY, "true", "--validator 'grep -qx 1'").gives(2, &["could not be probed"]);
}

#[test]
fn a_failure_on_an_input_that_the_reference_calls_illegal_does_not_count() {
    let folder = Folder::workspace();
    let main =
        "fn main() { assert!(std::io::read_to_string(std::io::stdin()).unwrap() != \"1 1\\n\") }";
    folder.problem("p", "reference = \"brute\"", main);
    folder.write("crates/p/jury/input.shape", "a: 1..9, b: 1..9");
    folder.example("p", "rivals/brute", SUM);
    folder.run("probe p").gives(1, &["RE    all-smallest"]);
    folder.write("crates/p/rivals/brute.rs", "fn main() { std::process::exit(77) }");
    folder.run("probe p -v").gives(0, &["skip  all-smallest"]);
}

#[test]
fn one_overflow_is_reported_once() {
    let folder = Folder::workspace();
    folder.problem("p", "", &SUM.replace(".sum::<i32>()", ".fold(0, |a, b| a + b)"));
    folder.write("crates/p/jury/input.shape", "n: 1..9\na[n]: 1..10^9");
    let ran = folder.run("probe p").gives(1, &["with overflow"]);
    assert_eq!(ran.stdout.matches("with overflow").count(), 1, "{}", ran.stdout);
}

#[test]
fn with_only_a_generator_it_does_what_it_can_and_says_so() {
    let probe = |steps| {
        Folder::new()
            .run(&format!("probe -v --generator 'actor say-operand=1' --command 'actor {steps}'"))
    };
    probe("echo").gives(0, &["ok    seed-1", "no patterns"]);
    probe("abort").gives(1, &["RE", "--seed 1 --size 100"]);
}
