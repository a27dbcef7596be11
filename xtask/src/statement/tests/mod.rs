//! Whole drafts. Each text file holds statements with their samples and the right shapes. A
//! `# check:` line there is a part of a comment that the draft must have. Without one, the draft
//! must have none.

use super::{Statement, Unexplained};
use crate::shape::Shape;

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
