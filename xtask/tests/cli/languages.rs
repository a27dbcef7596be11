//! Single source files as solutions, rivals and jury programs.

use crate::fixture::{Folder, Ran, SUM, is_alive, lacks, utf16};
use std::fs;

const C_SUM: &str = "#include <stdio.h>\nint main() {\n    int a, b;\n    scanf(\"%d %d\", &a, &b);\n    printf(\"%d\\n\", a + b);\n}\n";
const SHELL_SUM: &str = "read a b; echo $((a + b))\n";

/// A workspace with two languages that need only `sh`. A `.shell` file is run as it is. A `.toy`
/// file is compiled by putting `prelude` before it; each compile adds a line to `compiled`.
fn toy_workspace() -> Folder {
    let folder = Folder::workspace();
    folder.append(
        "Cargo.toml",
        r#"
[workspace.metadata.judge.languages]
shell = { extensions = "shell", run = "sh {source}" }
toy = { extensions = ["toy"], compile = "toycc {root} {source} {program} {depfile} {flags}", run = "sh {program}" }
"#,
    );
    let compiler = r#"
echo $$ >> "$1/compiled"
if grep -q oops "$2"; then echo "$2:1: oops" >&2; exit 1; fi
cat "$1/prelude" "$2" > "$3"
echo "out: $1/prelude" | sed 's/ problems /\\ problems\\ /' > "$4"
if test -e "$1/meanwhile"; then . "$1/meanwhile"; fi
"#;
    folder.script("bin/toycc", compiler);
    folder.write("prelude", "");
    folder.write("compiled", "");
    folder.case("tests/1", "1 2\n", "3\n");
    folder
}

fn judge(folder: &Folder, command: &str) -> Ran {
    folder.run(&format!("judge --tests tests --command '{command}'"))
}

fn compiles(folder: &Folder) -> usize {
    folder.read("compiled").lines().count()
}

#[test]
fn a_file_is_compiled_again_only_when_what_it_is_made_of_changes() {
    // The tables apply with no Cargo to read them.
    let folder = toy_workspace().env("CARGO", "/nowhere");
    let check = |status, expected_compiles| {
        judge(&folder, "a.toy").gives(status, &[]);
        assert_eq!(compiles(&folder), expected_compiles);
    };
    folder.write("a.toy", SHELL_SUM);
    check(0, 1);
    folder.write("a.toy", SHELL_SUM);
    check(0, 1);
    folder.write("a.toy", "echo 4");
    check(1, 2);
    folder.write("a.toy", SHELL_SUM);
    check(0, 2);
    folder.write("prelude", "echo 0\n");
    check(1, 3);
    folder.write("prelude", "");
    check(0, 3);
    folder.script("bin/toycc", &(folder.read("bin/toycc") + "# a new version"));
    check(0, 4);
    folder
        .write("Cargo.toml", folder.read("Cargo.toml").replace("toy = {", "toy = { flags = '-O',"));
    check(0, 5);
}

#[test]
fn a_header_that_is_edited_during_the_compile_is_not_cached_as_its_new_self() {
    let folder = toy_workspace();
    folder.write("a.toy", SHELL_SUM);
    folder.write("meanwhile", "sleep 0.05; echo 'echo 0' > \"$1/prelude\"; rm \"$1/meanwhile\"");
    judge(&folder, "a.toy").gives(0, &[]);
    judge(&folder, "a.toy").gives(1, &["expected 3, got 0"]);
}

#[test]
fn runs_at_once_share_the_cache_and_an_interrupt_leaves_nothing_in_it() {
    let folder = toy_workspace();
    folder.write("a.toy", SHELL_SUM);
    folder.write("meanwhile", "exec sleep 1000");
    let mut tool = folder.start("judge --tests tests --command a.toy");
    let compiler = folder.await_line("compiled");
    tool.signal("INT");
    assert_eq!(tool.exit_code(), Some(130));
    assert!(!is_alive(&compiler));
    assert_eq!(folder.read(".log"), "");
    assert!(folder.list(".cache/xtask/programs").is_empty());

    folder.write("meanwhile", "until test $(wc -l < \"$1/compiled\") = 5; do sleep 0.01; done");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| judge(&folder, "a.toy").gives(0, &["1 passed"]));
        }
    });
    judge(&folder, "a.toy").gives(0, &[]);
    assert_eq!(compiles(&folder), 5);
    assert_eq!(folder.list(".cache/xtask/programs").len(), 1);
}

#[test]
fn the_cache_forgets_what_is_long_unused_and_is_not_needed() {
    let folder = toy_workspace();
    for name in ["old.toy", "used.toy"] {
        folder.write(name, SHELL_SUM);
        judge(&folder, name).gives(0, &[]);
    }
    for entry in walkdir::WalkDir::new(folder.path(".cache")) {
        let file = fs::File::open(entry.unwrap().path()).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    folder.write("new.toy", SHELL_SUM);
    for (name, expected) in [("used.toy", 2), ("new.toy", 3), ("used.toy", 3), ("old.toy", 4)] {
        judge(&folder, name).gives(0, &[]);
        assert_eq!(compiles(&folder), expected, "{name}");
    }

    fs::remove_dir_all(folder.path(".cache")).unwrap();
    folder.write(".cache", "a file is in the way");
    judge(&folder, "new.toy").gives(0, &["1 passed"]);
}

#[test]
fn what_cannot_be_built_is_blamed_on_the_right_party() {
    let folder = toy_workspace();
    folder.write("bad.toy", "oops");
    folder.write("a.toy", SHELL_SUM);
    judge(&folder, "bad.toy").gives(1, &["CE", " bad.toy:1: oops"]);
    let checked = folder.run("judge --tests tests --command a.toy --checker bad.toy");
    checked.gives(2, &["FAIL", "the checker does not compile"]);
    judge(&folder, "typo.toy").gives(2, &["there is no file `typo.toy`"]);

    folder.write("a.kt", "");
    judge(&folder, "a.kt").gives(2, &["no language has its extension"]);

    folder.write("a.cpp", "");
    let mut bare = folder.command("judge --tests tests --command a.cpp");
    Ran::of(bare.env("PATH", "/nowhere")).gives(2, &["a.cpp needs `g++`", "install g++ or Clang"]);
}

#[test]
fn a_file_takes_arguments_and_an_executable_script_runs_by_its_own_line() {
    let folder = toy_workspace();
    folder.write("my files/$a {source}.shell", "echo $(( $(cat \"$1\") + $2 + MORE ))");
    folder.write("one", "1");
    judge(&folder, r#"MORE=1 "my files/$a {source}.shell" one 1"#).gives(0, &["1 passed"]);
    folder.script("script.toy", "echo 3");
    judge(&folder, "./script.toy").gives(0, &[]);
    assert_eq!(compiles(&folder), 0);
    folder.script("mounted.toy", "");
    folder.write("mounted.toy", SHELL_SUM);
    judge(&folder, "./mounted.toy").gives(0, &[]);
}

#[test]
fn stress_keeps_testing_what_it_built() {
    let folder = toy_workspace();
    folder.write("a.shell", ". \"$(dirname \"$0\")/lib.shell\"");
    folder.write("lib.shell", SHELL_SUM);
    folder.write("gen.shell", "echo 'echo 0' | tee \"$1\" > \"$2\"; echo 1 2");
    let programs = "--command a.shell --generator 'gen.shell a.shell lib.shell'";
    folder.run(&format!("stress {programs} --reference 'actor say=3' --rounds 5")).gives(0, &[]);
    judge(&folder, "a.shell").gives(1, &["got 0"]);
}

#[test]
fn files_in_a_problem_need_no_manifest_entry() {
    let folder = toy_workspace();
    let settings = "reference = 'slow'\nrivals = { slow.max-size = 7, wrong.expect = 'WA' }";
    folder.problem("sum", settings, SUM);
    folder.write("crates/sum/rivals/slow.shell", "read a b; test $a -le 7 && echo $((a + b))");
    folder.write("crates/sum/rivals/wrong.toy", "echo 4");
    folder.write("crates/sum/rivals/plain.rs", SUM);
    folder.write("crates/sum/jury/Gen.shell", "echo $2 1");
    let ran = folder.run("judge sum --rivals --format json").gives(0, &[]);
    assert_eq!(ran.column("solution"), "main plain slow wrong");
    assert_eq!(ran.column("verdict"), "AC AC AC WA");
    folder.run("stress sum --rounds 10").gives(0, &[]);
    folder.run("stress sum --solution wrong --no-save --rounds 10").gives(1, &["got 4"]);
    folder.run("list").gives(0, &["gen", "plain slow wrong"]);

    folder.write("crates/sum/jury/check.shell", "echo never >&2; exit 1");
    folder.run("judge sum").gives(1, &["WA", "never"]);
    folder.write("crates/sum/jury/check.toy", "");
    folder.run("judge sum").gives(2, &["check.shell and", "check.toy are both the checker"]);
    folder.write("crates/sum/rivals/slow.toy", "");
    folder.run("list").gives(2, &["are both the rival `slow`"]);
}

#[test]
fn a_file_that_is_not_used_gets_a_warning() {
    let folder = toy_workspace();
    folder.problem("sum", "", SUM);
    folder.write("crates/sum/jury/gen.shell", ". ./shared.shell; cat table.csv");
    let quiet = "jury/notes.md rivals/tree.shape jury/testlib.h jury/shared.shell jury/table.csv rivals/_old.kt";
    let loud = ["jury/checker.cpp", "rivals/slow.kt", "rivals/main.py"];
    for file in quiet.split(' ').chain(loud) {
        folder.write(&format!("crates/sum/{file}"), "");
    }
    for line in ["judge sum --rivals", "list"] {
        let ran = folder.run(line).gives(0, &loud);
        assert_eq!(ran.stderr.matches("warning:").count(), loud.len(), "{}", ran.stderr);
    }
}

#[test]
fn a_watch_sees_the_file_and_what_it_includes() {
    let folder = toy_workspace();
    folder.write("a.shell", ". \"$(dirname \"$0\")\"/'lib/sum.shell'");
    folder.write("lib/sum.shell", SHELL_SUM);
    let _tool = folder.start("judge --tests tests --command a.shell --watch");
    folder.await_log("1 passed", 1);
    folder.write("lib/sum.shell", "echo 44");
    folder.await_log("got 44", 1);
    folder.write("a.shell", "echo 55");
    folder.await_log("got 55", 1);
}

#[test]
fn rust_takes_its_modules_and_its_checks() {
    let folder = Folder::with_case("1 2\n", "3\n");
    let main = "mod n; fn main() { println!(\"{}\", std::hint::black_box(n::N) + 4); }";
    folder.write("my.sol.rs", main);
    folder.write("n.rs", "pub const N: u8 = 255;");
    judge(&folder, "my.sol.rs").gives(0, &[]);
    folder.run("judge --tests tests --command my.sol.rs --debug").gives(1, &["overflow"]);
    folder.write("n.rs", "pub const N: u8 = 0;");
    judge(&folder, "my.sol.rs").gives(1, &["got 4"]);
}

#[test]
fn c_compiles_however_it_was_saved() {
    if lacks("cc") {
        return;
    }
    let folder = Folder::with_case("1 2\n", "3\n");
    folder.write("sum.h", C_SUM);
    folder.write("a.c", utf16("#include \"sum.h\"\r\n"));
    judge(&folder, "a.c").gives(0, &[]);
    folder.write("sum.h", C_SUM.replace('+', "*"));
    judge(&folder, "a.c").gives(1, &["got 2"]);
    folder.write("a.c", utf16("\r\noops"));
    judge(&folder, "a.c").gives(1, &["CE", " a.c:2:"]);
}

#[test]
fn a_cpp_checker_follows_the_header_beside_it() {
    if lacks("c++") {
        return;
    }
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    let check = "#include \"testlib.h\"\nint main() { return ruling; }";
    folder.write("crates/sum/jury/check.cpp", check);
    for status in [0, 1] {
        folder.write("crates/sum/jury/testlib.h", format!("constexpr int ruling = {status};"));
        assert_eq!(folder.run("judge sum").gives(status, &[]).stderr, "");
    }
}

#[test]
fn sanitizers_find_what_a_plain_build_lets_pass_and_fit_the_limits() {
    if lacks("c++") {
        return;
    }
    let folder = Folder::new();
    let source = r#"#include <cstdio>
int main() {
    int size, index, more;
    scanf("%d %d %d", &size, &index, &more);
    volatile char* bytes = new char[size];
    for (int i = 0; i < size; i += 512) bytes[i] = 1;
    bytes[index] = 1;
    volatile int sum = more + index;
    puts("ok");
}"#;
    folder.write("a.cpp", source);
    folder.case("tests/1-roomy", "58000000 0 0", "ok");
    folder.case("tests/2-outside", "5 6 0", "ok");
    folder.case("tests/3-overflow", "5 1 2147483647", "ok");
    let line = "judge --tests tests --command a.cpp --format json --memory-limit";
    assert_eq!(folder.run(&format!("{line} 64MiB")).column("verdict"), "AC AC AC");
    for limit in ["64MiB", "4GiB"] {
        let ran = folder.run(&format!("{line} {limit} --debug")).gives(1, &["3 times the limits"]);
        let [roomy, outside, overflow] = ran.rows().try_into().unwrap();
        roomy.is("AC", "");
        outside.is("RE", "heap-buffer-overflow");
        overflow.is("RE", "a.cpp:8:");
    }
}

#[test]
fn java_runs_whatever_it_is_called_with_a_heap_and_a_stack_that_fit() {
    if lacks("javac") {
        return;
    }
    let folder = Folder::with_case("", "300000\n");
    let source = r#"package contest;
public class Answer {
    static byte[] garbage;
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    public static void main(String[] arguments) {
        for (int i = 0; i < 40; i++) garbage = new byte[8 << 20];
        System.out.println(depth(300000));
    }
}"#;
    folder.write("1008 fast.java", format!("\u{FEFF}{source}"));
    let flags = "--memory-limit 160MiB --time-limit 20s";
    folder
        .run(&format!("judge --tests tests --command '\"1008 fast.java\"' {flags}"))
        .gives(0, &[]);
}

#[test]
fn python_finds_its_modules_and_a_syntax_error_is_a_compile_error() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::with_case("1 2\n", "3\n");
    folder.write("a.py", utf16("import add\r\nprint(add.all(input()))\r\n"));
    folder.write("add.py", "from deep import last\nall = lambda s: last.f(map(int, s.split()))");
    folder.write("deep/last.py", "f = sum");
    judge(&folder, "a.py").gives(0, &[]);
    assert_eq!(folder.list("deep"), ["last.py"]);
    folder.write("a.py", "\n1 // 0");
    judge(&folder, "a.py").gives(1, &["RE", "File \"a.py\", line 2"]);
    folder.write("a.py", "print(");
    judge(&folder, "a.py").gives(1, &["CE", "\"a.py\", line 1"]);
}

#[test]
fn javascript_finds_its_modules_and_can_recurse_deeply() {
    if lacks("node") {
        return;
    }
    let folder = Folder::with_case("", "300000\n");
    folder.write("a.js", "console.log(require('./depth')(300000));");
    folder.write("depth.js", "module.exports = function f(n) { return n && 1 + f(n - 1); };");
    judge(&folder, "a.js").gives(0, &[]);
}

#[test]
fn javascript_finds_modules_as_node_does() {
    if lacks("node") {
        return;
    }
    let folder = Folder::with_case("", "15\n");
    let sum = "require('./lib/g') + require('../up') + require('./whole') + require('installed')";
    folder.write("Div 2/a.js", format!("console.log({sum});"));
    for (file, value) in [
        ("Div 2/lib/g.js", "1"),
        ("up.js", "2"),
        ("Div 2/whole/index.js", "require('./' + 'f' + 'our')"),
        ("Div 2/whole/four.js", "4"),
        ("node_modules/installed/index.js", "8"),
    ] {
        folder.write(file, format!("module.exports = {value};"));
    }
    judge(&folder, "Div 2/a.js").gives(0, &[]);
    folder.write("up.js", "throw new Error('no');");
    judge(&folder, "Div 2/a.js").gives(1, &["RE", "(up.js:1"]);
}

#[test]
fn java_finds_its_packages_and_reads_numbers_alike_in_any_locale() {
    if lacks("javac") {
        return;
    }
    // This stands in for a German `LANG`, which would need that locale to be installed.
    let folder = Folder::with_case("1.5\n", "0.75é\n")
        .env("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE")
        .env("LC_ALL", "C");
    let body = r#"double x = new java.util.Scanner(System.in).nextDouble();
        System.out.printf("%.2f" + Near.MARK, Half.of(x));"#;
    let main = format!("public class A {{ public static void main(String[] a) {{ {body} }} }}");
    folder.write("contest/A.java", format!("package contest; import util.arith.*; {main}"));
    folder
        .write("contest/Near.java", "package contest; class Near { static String MARK = \"é\"; }");
    let half = "public class Half { public static double of(double x) { return x / 2; } }";
    folder.write("util/arith/Half.java", format!("package util.arith; {half}"));
    folder.run("judge --tests tests --command contest/A.java --time-limit 20s").gives(0, &[]);
}

#[test]
fn a_capital_c_is_cpp_and_a_second_source_gets_a_hint() {
    if lacks("c++") {
        return;
    }
    let folder = Folder::with_case("", "3\n");
    folder.write("a.C", "#include <cstdio>\nint main() { std::puts(\"3\"); }");
    judge(&folder, "a.C").gives(0, &[]);
    folder.write("main.c", "int rule(void); int main() { return rule(); }");
    folder.write("rules.c", "int rule(void) { return 0; }");
    judge(&folder, "main.c rules.c").gives(1, &["CE", "include it in main.c"]);
    let checked = folder.run("judge --tests tests --command a.C --checker 'main.c rules.c'");
    checked.gives(2, &["FAIL", "include it in main.c"]);
}

#[test]
fn where_gxx_is_apples_clang_a_numbered_gcc_takes_over() {
    let folder = Folder::with_case("", "3\n");
    folder.write("a.cpp", "#include <bits/stdc++.h>");
    folder.script("bin/g++", "echo \"fatal error: 'bits/stdc++.h' file not found\"; exit 1");
    let judge = || {
        let mut command = folder.command("judge --tests tests --command a.cpp");
        Ran::of(command.env("PATH", folder.path("bin")))
    };
    judge().gives(1, &["CE", "brew install gcc"]);
    folder.script("three", "echo 3");
    let copy = format!("/bin/cp '{}' program", folder.path("three").display());
    folder.script("bin/g++-15", &copy);
    judge().gives(0, &[]);
}
