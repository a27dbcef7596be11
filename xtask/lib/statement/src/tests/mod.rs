//! Whole drafts. Each file in `fixtures/` is named for a rule, and holds statements with their
//! samples and their drafts. `UPDATE_EXPECT=1` writes the drafts anew.

mod judging;
mod pages;
mod steps;

use super::{Draft, Statement, Unexplained, rules};
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use xtask_shape::Shape;

/// The fixtures that are named for no rule.
const TOPICS: [&str; 4] = ["layout", "stance", "doubts", "size-of-input"];

struct Example {
    /// All of it up to the draft.
    head: String,
    statement: String,
    samples: Vec<String>,
}

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/tests/fixtures")
}

fn names() -> impl Iterator<Item = &'static str> {
    rules::all().map(|rule| rule.name).chain(TOPICS)
}

fn examples(name: &str) -> Vec<Example> {
    let text =
        fs::read_to_string(folder().join(format!("{name}.txt"))).expect(name).replace('\r', "");
    let example = |text: &str| {
        let (head, _) = text.split_once("--- shape\n").unwrap();
        let mut parts = head.split_once('\n').unwrap().1.split("--- sample\n").map(String::from);
        Example { head: head.into(), statement: parts.next().unwrap(), samples: parts.collect() }
    };
    text.split("=== ").skip(1).map(example).collect()
}

fn read(page: &str) -> Statement {
    Statement::read(page).remove(0)
}

fn draft(statement: &str, samples: &[&str]) -> Result<Draft, Unexplained> {
    read(statement).draft(&samples.iter().map(ToString::to_string).collect::<Vec<_>>())
}

#[test]
fn each_fixture_is_drafted_as_it_says() {
    for name in names() {
        let mut drafted = Vec::new();
        for Example { head, statement, samples } in examples(name) {
            let shape = read(&statement).draft(&samples).expect(&head).shape;
            Shape::parse(&shape).unwrap().generate(1, 20).expect(&head);
            drafted.push(format!("=== {head}--- shape\n{shape}"));
        }
        expect_test::expect_file![folder().join(format!("{name}.txt"))]
            .assert_eq(&drafted.join("\n"));
    }
}

#[test]
fn each_rule_is_used_by_its_own_fixture() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name());
    let files: BTreeSet<String> =
        files.map(|name| name.to_str().unwrap().replace(".txt", "")).collect();
    assert_eq!(files, names().map(String::from).collect());
    // What an index runs through leaves no trace in a draft.
    for rule in rules::all().filter(|rule| rule.name != "index-range") {
        let uses_rule = |example: &Example| {
            let statement = read(&example.statement);
            let reasons = statement.draft(&example.samples).unwrap().reasons;
            statement.claims.list.iter().any(|claim| claim.is(rule))
                || reasons.iter().any(|reason| reason.rule == rule.name)
        };
        assert!(examples(rule.name).iter().any(uses_rule), "{}", rule.name);
    }
}

#[test]
fn samples_alone_give_a_draft_that_owns_up() {
    let shape =
        draft("", &["3 2\n50 60 70\nab 9\nba 8\n", "4 1\n90 20 30 40\nb 7\n"]).unwrap().shape;
    assert!(shape.starts_with("n: 1..4, m: 1..2\na[n]: 1..90\nrepeat m:\n"), "{shape}");
    assert!(shape.contains("range of n, m, a, x"), "{shape}");
}

#[test]
fn each_line_names_its_sentences_and_rules() {
    let statement = "The first line has $n$ ($1 \\le n \\le 9$).\n\
                     The next line has $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 20$). They are distinct.";
    let reasons = draft(statement, &["2\n4 5\n"]).unwrap().reasons;
    let distinct = reasons.iter().find(|reason| reason.rule == "distinct").unwrap();
    assert_eq!((distinct.line, distinct.sentence.as_deref()), (1, Some("They are distinct.")));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, max_global_rejects: 10, ..xtask_base::seeded(100) })]

    /// The end of one statement is joined to the start of another, at any character.
    #[test]
    fn whatever_the_statement_a_draft_fits_its_sample(picks: [Index; 4]) {
        let all: Vec<Example> = names().flat_map(examples).collect();
        let [first, second] = [0, 1].map(|at| picks[at].get(&all));
        let head = first.statement.chars().take(picks[2].index(first.statement.len()));
        let tail = second.statement.chars().skip(picks[3].index(second.statement.len()));
        let statement: String = head.chain(tail).collect();
        let sample = &first.samples[0];
        let Ok(Draft { shape, .. }) = draft(&statement, &[sample]) else { return Err(TestCaseError::reject("no draft")) };
        prop_assert!(Shape::parse(&shape).unwrap().validate(sample.as_bytes()).is_ok(), "{statement}\n{shape}");
    }
}
