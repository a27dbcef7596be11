//! A reference or a jury program that overflows or dies in any thread gives FAIL, and `probe` sees
//! the same in a solution.

use crate::fixture::{Folder, SUM, lacks};

/// Prints the square of its input, which it computes as an `i32` in line 2 of its file.
const SQUARE: &str = "fn square() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
let a: i32 = text.trim().parse().unwrap(); println!(\"{}\", a * a); }";
const LARGE: &str = "a: 100000..200000";

#[test]
fn a_reference_that_overflows_gives_no_answer() {
    let folder = Folder::workspace().env("RUSTFLAGS", "-C overflow-checks=off -C panic=unwind");
    folder.problem("p", "reference = 'brute'", SUM);
    let main = "fn main() { _ = std::thread::spawn(square).join(); }";
    folder.example("p", "rivals/brute", &format!("{SQUARE} {main}"));
    folder.write("crates/p/jury/input.shape", LARGE);
    let texts = ["FAIL", "brute.rs:2:", "multiply with overflow", "set p allow-overflow=true"];
    folder.run("stress p").gives(2, &texts);
    folder.write("large", "100000\n");
    folder.run("add p case --input large").gives(2, &texts);
    assert_eq!(folder.list("testdata/p"), ["case-1.in", "small.in", "small.out"]);

    folder.run("stress p --allow-overflow --no-save").gives(1, &["WA"]);
    folder.run("set p allow-overflow=true").gives(0, &[]);
    folder.run("add p case --input large").gives(0, &[]);
    assert_eq!(folder.read("testdata/p/case-2.out"), "1410065408\n");
}

#[test]
fn a_checker_that_overflows_inside_the_library_fails_at_its_own_line() {
    let folder = Folder::with_case("", "");
    let sum = "let sum: i64 = std::hint::black_box([i64::MAX, i64::MAX, 5]).iter().sum();";
    folder.write("check.rs", format!("fn main() {{\n{sum}\nassert_eq!(sum, 3); }}"));
    folder.act("", "--checker check.rs").is("FAIL", "check.rs:2:");
    folder.act("", "--checker check.rs --allow-overflow").is("AC", "");
}

#[test]
fn a_reference_in_c_has_overflow_checks_too() {
    if lacks("gcc") {
        return;
    }
    let folder = Folder::new();
    let body = r#"int a; scanf("%d", &a); printf("%d\n", a * a);"#;
    folder.write("Div 2/a.c", format!("#include <stdio.h>\nint main() {{ {body} }}"));
    folder.write("input.shape", LARGE);
    let line = "stress --command 'actor echo' --reference 'Div 2/a.c' --shape input.shape";
    folder.run(line).gives(2, &["FAIL", "a.c:2:", "signed integer overflow", "--allow-overflow"]);
}

#[test]
fn probe_sees_a_panic_however_it_is_hidden() {
    let folder = Folder::new();
    folder.write("input.shape", LARGE);
    let aside = "_ = std::thread::spawn(square).join();";
    let hook = |body: &str| format!("std::panic::set_hook(Box::new(|_report| {{ {body} }}));");
    for (body, expected) in [
        (format!("{aside} eprintln!(\"{{:?}}\", vec![0; 100_000]);"), "multiply with overflow"),
        (hook("eprintln!(\"{_report}\"); std::process::exit(0)") + aside, "multiply with overflow"),
        (hook("") + aside, "take out its panic hook"),
        (hook("std::process::exit(0)") + aside, "take out its panic hook"),
        ("_ = std::thread::spawn(|| vec![0][1]).join();".into(), "index out of bounds"),
    ] {
        folder.write("a.rs", format!("{SQUARE} fn main() {{ {body} }}"));
        folder.run("probe --command a.rs --shape input.shape").gives(1, &[expected]);
    }
}

#[test]
fn a_python_thread_that_dies_is_seen_behind_much_stderr() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::with_case("", "1\n");
    let source = "import sys, threading
def main(): print(missing)
print('x' * 100000, file=sys.stderr)
thread = threading.Thread(target=main)
thread.start()
thread.join()
print('x' * 100000, file=sys.stderr)";
    folder.write("dies.py", source);
    folder.act("say=2", "--checker dies.py").is("FAIL", "NameError");
    folder
        .run("judge --tests tests --command dies.py")
        .gives(1, &["WA", "threads died: NameError"]);
    let line = "stress --tests tests --command 'actor say=1' --generator actor --reference dies.py";
    folder.run(line).gives(2, &["FAIL", "NameError"]);
    assert_eq!(folder.list("tests"), ["1.in", "1.out"]);
}

#[test]
fn a_java_thread_that_dies_gives_no_answer() {
    if lacks("javac") {
        return;
    }
    let folder = Folder::new();
    let body = "new Thread(() -> System.out.println(1 / a.length)).start();";
    folder
        .write("R.java", format!("class R {{ public static void main(String[] a) {{ {body} }} }}"));
    let line = "stress --command 'actor say=1' --generator actor --reference R.java";
    folder.run(line).gives(2, &["FAIL", "ArithmeticException"]);
}

#[test]
fn whatever_a_javascript_checker_throws_is_no_ruling() {
    if lacks("node") {
        return;
    }
    let folder = Folder::with_case("", "");
    for (source, verdict, text) in [
        ("throw 'oops'", "FAIL", "oops"),
        ("Promise.reject('oops')", "FAIL", "oops"),
        ("console.error('oops'); process.exit(1)", "WA", "oops"),
    ] {
        folder.write("check.js", source);
        folder.act("", "--checker check.js").is(verdict, text);
    }
}

#[test]
fn a_validator_that_overflows_ends_a_search() {
    let folder = Folder::new();
    folder.write("input.shape", "a: 1..100000");
    folder.write("validate.rs", format!("{SQUARE} fn main() {{ square() }}"));
    let flags = "--command actor --shape input.shape --validator validate.rs";
    folder.run(&format!("stress {flags} --rounds 300")).gives(2, &["FAIL", "overflow"]);
    folder.run(&format!("probe {flags}")).gives(2, &["FAIL", "overflow"]);
}
