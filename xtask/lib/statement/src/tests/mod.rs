//! Whole drafts. Each text file holds statements with their samples and the right shapes. A
//! `# check:` line there is a part of a comment that the draft must have. Without one, the draft
//! must have none.

mod steps;

use super::{Statement, Unexplained};
use proptest::prelude::*;
use proptest::sample::Index;
use xtask_shape::Shape;

fn draft(statement: &str, samples: &[&str]) -> Result<String, Unexplained> {
    let samples: Vec<String> = samples.iter().map(ToString::to_string).collect();
    Statement::read(statement).draft(&samples)
}

/// The shape's lines, and what its comments say.
fn lines_and_checks(shape: &str) -> (Vec<&str>, Vec<&str>) {
    let lines = shape.lines().filter(|line| !line.is_empty() && !line.starts_with(Shape::DOUBT));
    let checks = shape.lines().filter_map(|line| line.strip_prefix(Shape::DOUBT));
    (lines.collect(), checks.map(str::trim).collect())
}

fn check_all(examples: &str) {
    let mut faults = String::new();
    for example in examples.replace("\r\n", "\n").split("=== ").skip(1) {
        let (name, rest) = example.split_once('\n').unwrap();
        let (rest, right) = rest.split_once("--- shape\n").unwrap();
        let parts: Vec<&str> = rest.split("--- sample\n").collect();
        let drafted = draft(parts[0], &parts[1..]).unwrap_or_else(|place| format!("{place:?}"));
        let (lines, checks) = lines_and_checks(&drafted);
        let (right_lines, right_checks) = lines_and_checks(right);
        let is_said = |part: &&str| checks.iter().any(|check| check.contains(part));
        let owns_up =
            checks.is_empty() == right_checks.is_empty() && right_checks.iter().all(is_said);
        if lines != right_lines || !owns_up {
            faults += &format!("\n=== {name}\n{drafted}");
        } else if let Err(fault) = Shape::parse(&drafted).unwrap().generate(1, 20) {
            faults += &format!("\n=== {name}\n{fault}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn statements_in_prose() {
    check_all(include_str!("prose.txt"));
}

#[test]
fn statements_with_a_format_block() {
    check_all(include_str!("formats.txt"));
}

#[test]
fn samples_alone_give_a_draft_that_owns_up() {
    let shape = draft("", &["3 2\n50 60 70\nab 9\nba 8\n", "4 1\n90 20 30 40\nb 7\n"]).unwrap();
    let (lines, checks) = lines_and_checks(&shape);
    assert_eq!(lines[..3], ["n: 1..4, m: 1..2", "a[n]: 1..90", "repeat m:"]);
    assert!(checks.iter().any(|check| check.contains("range of n, m, a, s, x")), "{shape}");
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, max_global_rejects: 10, ..xtask_base::seeded(100) })]

    /// The end of one statement is joined to the start of another, at any character.
    #[test]
    fn whatever_the_statement_a_draft_fits_its_sample(picks: [Index; 4]) {
        let all = [include_str!("prose.txt"), include_str!("formats.txt")].concat().replace('\r', "");
        let examples: Vec<&str> = all.split("=== ").skip(1).collect();
        let [first, second] = [0, 1].map(|at| picks[at].get(&examples).split_once("--- sample\n").unwrap());
        let head = first.0.chars().take(picks[2].index(first.0.len()));
        let tail = second.0.chars().skip(picks[3].index(second.0.len()));
        let statement: String = head.chain(tail).collect();
        let sample = first.1.split("--- ").next().unwrap();
        let Ok(shape) = draft(&statement, &[sample]) else { return Err(TestCaseError::reject("no draft")) };
        prop_assert!(Shape::parse(&shape).unwrap().validate(sample.as_bytes()).is_ok(), "{statement}\n{shape}");
    }
}
