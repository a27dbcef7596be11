//! Finding and building the problems of a workspace.

use crate::fixture::{Folder, Ran, SUM};
use std::process::Command;

const WRONG: &str = "fn main() { println!(\"0\"); }";

fn sum() -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    folder
}

#[test]
fn a_compile_error_blocks_no_other_problem_and_no_stale_binary_runs() {
    let folder = sum();
    folder.problem("other", "", SUM);
    folder.run("judge").gives(0, &["2 passed"]);
    folder.write("crates/other/src/main.rs", "fn main() { oops }");
    let ran = folder.run("judge --format json").gives(1, &["cannot find value `oops`"]);
    assert_eq!([ran.column("verdict"), ran.column("case")], ["CE AC", "null small"]);
    folder.run("judge sum").gives(0, &[]);
}

#[test]
fn a_broken_library_is_the_compile_error_of_those_that_use_it() {
    let folder = sum();
    folder.manifest("lib", "");
    folder.write("crates/lib/src/lib.rs", "pub fn f() { oops }");
    folder.problem("user", "[dependencies]\nlib = { path = \"../lib\" }", SUM);
    let ran = folder.run("judge --format json").gives(1, &["oops"]);
    assert_eq!(ran.column("verdict"), "AC CE");
}

#[test]
fn only_what_is_asked_for_is_built() {
    let folder = sum();
    folder.problem("other", "", SUM);
    folder.example("sum", "rivals/slow", SUM);
    folder.run("judge sum").gives(0, &[]);
    let release = format!("target/built/{}/release", folder.list("target/built")[0]);
    assert!(folder.path(&format!("{release}/sum")).exists());
    assert!(!folder.path(&format!("{release}/other")).exists());
    assert_eq!(folder.list(&format!("{release}/examples")), [""; 0]);
}

#[test]
fn cargos_output_may_be_anywhere() {
    sum().env("CARGO_TARGET_DIR", "elsewhere").run("judge").gives(0, &["1 passed"]);
    let about = Ran::of(Command::new("rustc").arg("-vV")).stdout;
    let host = about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let folder = sum();
    folder.write(".cargo/config.toml", format!("[build]\ntarget = \"{host}\""));
    assert_eq!(folder.run("judge").gives(0, &["1 passed"]).stderr, "");
}

#[test]
fn a_problem_is_picked_by_name_by_path_or_by_the_current_folder() {
    let folder = sum();
    folder.problem("wrong", "", WRONG);
    for name in ["sum", "crates/sum/", "crates/sum/src/main.rs", "testdata/sum"] {
        folder.run(&format!("judge {name}")).gives(0, &["1 passed"]);
    }
    Ran::of(folder.command("judge").current_dir(folder.path("crates/sum/src"))).gives(0, &[]);
    Ran::of(folder.command("judge").current_dir(folder.path("crates"))).gives(1, &["1 passed"]);
    folder.run("judge smu").gives(2, &["no problem named `smu`", "did you mean `sum`"]);
}

#[test]
fn two_runs_at_once_do_not_disturb_each_other() {
    let folder = sum();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(folder.run("judge").gives(0, &["1 passed"]).stderr, ""));
        }
    });
}

#[test]
fn a_problem_without_cases_only_warns_in_a_run_of_everything() {
    let folder = sum();
    folder.manifest("fresh", "");
    folder.write("crates/fresh/src/main.rs", SUM);
    folder.run("judge").gives(0, &["warning", "add fresh case"]);
    folder.run("judge fresh").gives(2, &["error", "add fresh case"]);
    folder.run("judge --case nothing").gives(2, &["no case named `nothing`"]);
}

#[test]
fn debug_finds_an_overflow_and_says_where() {
    let folder = sum();
    folder.case("testdata/sum/big", "2147483647 1", "2147483648");
    folder.run("judge").gives(1, &["WA"]);
    let ran = folder.run("judge --debug --memory-limit 16MiB --case big --format json");
    ran.rows().remove(0).is("RE", "overflow").is("RE", "main.rs:3");
}

#[test]
fn a_rival_passes_only_if_it_gets_what_it_should() {
    let folder = Folder::workspace();
    folder.problem("sum", "rivals.zero = { expect = \"WA\", cases = \"[sz]*\" }", SUM);
    folder.example("sum", "rivals/right", SUM);
    folder.example("sum", "rivals/zero", WRONG);
    folder.case("testdata/sum/zeros", "0 0", "0");
    folder.case("testdata/sum/large", "9 9", "18");
    let ran = folder.run("judge --rivals --format json").gives(0, &["\"failed\":0"]);
    assert_eq!(ran.column("solution"), "main main main right right right zero zero");
    assert_eq!(ran.column("verdict"), "AC AC AC AC AC AC WA AC");
    assert_eq!(folder.run("judge sum --solution right --format json").rows().len(), 3);

    folder.write("crates/sum/rivals/zero.rs", SUM);
    folder.run("judge --rivals").gives(1, &["no case got WA"]);
    folder.write("crates/sum/rivals/zero.rs", "fn main() { panic!() }");
    folder.run("judge --rivals").gives(1, &["RE"]);
}

#[test]
fn stored_inputs_are_validated_along_with_the_rivals() {
    let folder = sum();
    let validator = "fn main() { eprintln!(\"too many numbers\"); std::process::exit(1) }";
    folder.example("sum", "jury/validate", validator);
    folder.run("judge").gives(0, &[]);
    folder.run("judge --rivals").gives(2, &["validator rejects", "too many numbers"]);
}

#[test]
fn targets_of_one_name_are_refused_with_a_new_name() {
    let folder = sum();
    folder.problem("other", "", SUM);
    for problem in ["sum", "other"] {
        let entry = "[[example]]\nname = \"check\"\npath = \"jury/check.rs\"";
        folder.append(&format!("crates/{problem}/Cargo.toml"), entry);
        folder.write(&format!("crates/{problem}/jury/check.rs"), "fn main() {}");
    }
    folder.run("judge sum").gives(2, &["both have a target named `check`", "-check`"]);
}

#[test]
fn a_second_binary_never_passes_for_the_first() {
    let folder = Folder::workspace();
    folder.manifest("x", "");
    folder.case("testdata/x/small", "1 2", "3");
    folder.write("crates/x/src/bin/a.rs", SUM);
    folder.write("crates/x/src/bin/b.rs", WRONG);
    folder.run("judge crates/x/src/bin/a.rs").gives(0, &[]);
    folder.run("judge crates/x/src/bin/b.rs").gives(2, &["binaries a, b", "rival b --from"]);
    folder.run("add x rival b --from crates/x/src/bin/b.rs").gives(0, &[]);
    folder.run("judge x --solution b").gives(1, &["WA"]);
}
