//! A command looks only at what it needs of a problem.

use crate::fixture::{Folder, SUM};

fn sum(settings: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", settings, SUM);
    folder
}

#[test]
fn run_works_beside_a_half_written_checker_and_a_misnamed_rival() {
    let folder = sum("reference = \"brute\"\n[package.metadata.judge.rivals.gone]");
    folder.example("sum", "jury/check", "fn main() { let");
    folder.write("crates/sum/jury/check.py", "def");
    folder.write("crates/sum/jury/notes.doc", "");
    folder.write("crates/sum/rivals/main.py", "");
    let ran = folder.run("run sum --case small").gives(0, &[]);
    assert_eq!(ran.stdout, "3\n");
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    folder.run("judge sum").gives(2, &["are both the checker"]);
    folder.run("judge sum --compare lines").gives(0, &["1 passed"]);
    folder.run("judge sum --compare lines --rivals").gives(2, &["no rival named `gone`"]);
}

#[test]
fn a_file_that_is_given_as_a_rival_is_pointed_to_its_flag() {
    let folder = sum("");
    folder.write("theirs.py", "");
    folder.run("judge sum --solution theirs.py").gives(2, &["is a file", "--command"]);
}

#[test]
fn a_shape_that_is_only_started_counts_as_absent() {
    let folder = sum("");
    folder.run("add sum shape").gives(0, &[]);
    folder.run("judge sum --rivals").gives(0, &["1 passed"]);
    folder.run("gen sum").gives(2, &["has no shape", "jury/input.shape"]);
    folder.append("crates/sum/jury/input.shape", "a: 5..6, b: 5..6\n");
    folder.run("judge sum --rivals").gives(2, &["does not fit the shape"]);
}

#[test]
fn a_shape_that_a_flag_names_outranks_the_problems_generator() {
    let folder = sum("");
    folder.example("sum", "jury/gen", r#"fn main() { println!("1 1") }"#);
    folder.write("other.shape", "a: 1..1, b: 2..2");
    assert_eq!(folder.run("gen sum").gives(0, &[]).stdout, "1 1\n");
    assert_eq!(folder.run("gen sum --shape other.shape").gives(0, &[]).stdout, "1 2\n");
}

#[test]
fn a_lone_rust_file_gets_the_overflow_checks_of_a_crate() {
    let folder = sum("");
    folder.write("lone.rs", SUM);
    folder.write("crates/sum/rivals/unregistered.rs", SUM);
    folder.write("big.shape", "a: 2*10^9..2*10^9, b: 2*10^9..2*10^9");
    for solution in ["--command lone.rs", "sum --solution unregistered"] {
        let probe = format!("probe {solution} --shape big.shape");
        folder.run(&probe).gives(1, &["attempt to add with overflow"]);
        folder.run(&format!("{probe} --allow-overflow")).gives(0, &[]);
    }
}
