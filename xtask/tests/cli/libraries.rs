//! Verifying a library: `judge LIBRARY`, and the setting `tests`.

use crate::fixture::{Folder, SUM};

#[test]
fn a_library_stands_for_every_problem_that_depends_on_it() {
    let folder = Folder::workspace();
    for (library, more, source) in [
        ("inner", "", "pub const N: i32 = 3;"),
        ("outer", "[dependencies]\ninner.path = '../inner'", "pub use inner::N;"),
        ("idle", "", ""),
    ] {
        folder.manifest(library, more);
        folder.write(&format!("crates/{library}/src/lib.rs"), source);
    }
    for (problem, library) in [("a", "inner"), ("b", "outer")] {
        let main = format!("fn main() {{ println!(\"{{}}\", {library}::N) }}");
        folder.problem(problem, &format!("[dependencies]\n{library}.path = '../{library}'"), &main);
    }
    folder.problem("c", "", SUM);
    let judged = |word| folder.run(&format!("judge {word} --format json")).column("problem");
    assert_eq!(["inner", "outer", "crates/inner/src/lib.rs"].map(judged), ["a b", "b", "a b"]);
    folder.run("judge idle").gives(2, &["no problem depends on idle"]);

    let _tool = folder.start("judge inner --watch");
    folder.await_log("2 passed", 1);
    folder.write("crates/inner/src/lib.rs", "pub const N: i32 = 4;");
    folder.await_log("2 failed", 1);
}

#[test]
fn cases_that_lie_elsewhere_are_read_and_never_written() {
    let folder = Folder::workspace_with_common();
    folder.problem("sum", "", SUM);
    folder.write("crates/sum/jury/input.shape", "a: 1..9, b: 1..9");
    folder.run("set sum tests=official/sum").gives(0, &[]);
    for command in ["judge", "judge sum", "bundle sum", "list"] {
        folder.run(command).gives(2, &["official/sum, which does not exist"]);
    }
    folder.case("official/sum/big", "4 5\n", "9\n");
    assert_eq!(folder.run("judge --format json").gives(0, &[]).column("case"), "big");

    folder.run("stress sum --reference 'actor say=0'").gives(1, &["it is not saved"]);
    for command in
        ["add sum case --input Cargo.toml", "add sum cases testdata", "accept --case big"]
    {
        folder.run(command).gives(2, &["nothing is ever written"]);
    }
    folder.run("archive sum").gives(0, &[]);
    assert_eq!(folder.list("official/sum"), ["big.in", "big.out"]);
}
