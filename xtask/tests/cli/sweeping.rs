//! What `stress` does besides random rounds: the sweep, packs and patterns.

use crate::fixture::{Folder, Ran};

const ARRAY: &str = "n: 1..2*10^5\na[n]: 1..n\n";
const TESTS: &str =
    "t: 1..10^4\nrepeat t:\n  n: 1..2*10^5\n  a[n]: 1..n\nrequire sum(n) <= 2*10^5\n";
/// In AWK, the lines of `TESTS` that are arrays.
const ARRAYS: &str = "NR % 2 == 1 && NR > 1";

/// The two programs are in AWK.
fn stress(shape: &str, solution: &str, reference: &str, flags: &str) -> Ran {
    let folder = Folder::new();
    folder.write("input.shape", shape);
    folder.write("main.awk", solution);
    folder.write("brute.awk", reference);
    let programs = "--command 'awk -f main.awk' --reference 'awk -f brute.awk'";
    folder.run(&format!("stress --shape input.shape {programs} {flags}"))
}

fn last_line(ran: &Ran) -> &str {
    ran.stdout.lines().last().unwrap().trim()
}

#[test]
fn a_bug_on_one_array_is_found_among_packed_tests_and_shrunk_to_it() {
    let wrong = format!("{ARRAYS} {{ print $0 == \"3 5 1 3 2\" }}");
    for seed in 1..3 {
        let ran = stress(
            TESTS,
            &wrong,
            &format!("{ARRAYS} {{ print 0 }}"),
            &format!("--seed {seed} --for 2min"),
        );
        let input: Vec<_> =
            ran.stdout.split("input:").nth(1).unwrap().split_whitespace().take(7).collect();
        assert_eq!(input.join(" "), "1 5 3 5 1 3 2");
        assert!(
            ran.gives(1, &[])
                .field("replay")
                .ends_with(&format!("--seed {seed} --for 120s --no-save"))
        );
    }
}

#[test]
fn what_one_test_leaves_to_the_next_shrinks_to_two() {
    let wrong = format!("{ARRAYS} {{ print last == \"2 1 2 4\"; last = $0 }}");
    let ran = stress(TESTS, &wrong, &format!("{ARRAYS} {{ print 0 }}"), "--for 2min")
        .gives(1, &["2 1 2 4"]);
    assert_eq!(ran.field("input:"), "2");
}

#[test]
fn an_exhaustive_search_ends_with_the_number_of_inputs() {
    let same = |shape, flags| {
        stress(shape, "{ print }", "{ print $0 }", &format!("--exhaustive {flags}")).gives(0, &[])
    };
    assert_eq!(last_line(&same("n: 3..200", "")), "every input agrees (198 inputs)");
    assert_eq!(
        last_line(&same(ARRAY, "--bound n=1..3")),
        "every input with n in 1..3 agrees (32 inputs)"
    );
    assert_eq!(
        last_line(&same(TESTS, "--bound n=1..5")),
        "every input with n in 1..5 agrees (3,413 tests)"
    );
    stress(ARRAY, "1", "{ print }", "--exhaustive").gives(2, &["far too many", "--bound n=1..6"]);
}

#[test]
fn a_search_that_has_had_every_input_ends() {
    let ran = stress("a: 1..4, b: 1..4", "{ print }", "{ print $0 }", "").gives(0, &[]);
    assert_eq!(last_line(&ran), "every input agrees (16 inputs)");
}

#[test]
fn the_claim_stops_where_the_reference_does() {
    // It crashes on any test with 12 or more, and so on every pack that has one.
    let shape = "t: 1..99\nrepeat t:\n  n: 1..99\n  a[n]: 1..1\n";
    let reference = "NR % 2 == 0 && $1 >= 12 { exit 1 } { print }";
    let ran = stress(shape, "{ print }", reference, "--for 2s --max-size 99");
    let claim =
        last_line(&ran).strip_prefix("every input with n ≤ ").unwrap_or_else(|| panic!("{ran:?}"));
    let most: u32 = claim.split(' ').next().unwrap().parse().unwrap();
    assert!(most < 12 && claim.ends_with(&format!("({most} tests)")), "{claim}");
}

#[test]
fn an_illegal_test_is_skipped_and_the_rest_of_its_pack_is_not() {
    let shape = "t: 1..99\nrepeat t:\n  n: 1..40\n";
    let reference = "NR > 1 && $1 % 4 == 0 { exit 77 } { print }";
    let ran = stress(shape, "{ print }", reference, "--exhaustive").gives(0, &[]);
    assert_eq!(last_line(&ran), "every legal input agrees (30 tests)");
    stress(shape, "{ print $1 == 39 ? 0 : $1 }", reference, "--exhaustive")
        .gives(1, &["expected 39"]);
}

#[test]
fn a_quick_reference_is_asked_about_the_largest_patterns() {
    let shape = "n: 1..5000\na[n]: 1..10^9\n";
    let wrong = "NR == 2 { print NF == 5000 && $1 == 1 && $(NF - 1) == 1 && $NF == 2 }";
    stress(shape, wrong, "NR == 2 { print 0 }", "--for 2min").gives(1, &["pattern last-differs"]);
}
