//! Nothing changes under a run, and an interrupt leaves nothing behind.

use crate::fixture::{Folder, SUM, eventually, is_alive};

#[test]
fn a_solution_that_writes_to_its_input_gets_no_verdict() {
    Folder::with_case("1\n", "")
        .run("judge --tests tests --command 'sh -c \"echo oops > /dev/stdin\"'")
        .gives(2, &["FAIL", "tests/1.in changed"]);
}

#[test]
fn a_changed_case_is_named_as_stored_even_if_a_copy_was_judged() {
    Folder::with_case("1\r\n", "")
        .run("judge --tests tests --command 'sh -c \"echo oops > /dev/stdin\"'")
        .gives(2, &["tests/1.in changed"]);
}

#[test]
fn a_command_that_is_replaced_during_stress_saves_no_failure() {
    let folder = Folder::new();
    folder.write("main.sh", "echo >> \"$(dirname \"$0\")/ran\"");
    let mut tool = folder.start(
        "stress --command 'sh main.sh' --generator actor --reference actor --tests found --for 1h",
    );
    folder.await_line("ran");
    folder.write("main.sh", "echo wrong");
    assert_eq!(tool.exit_code(), Some(2));
    folder.await_log("main.sh changed", 1);
    assert!(!folder.path("found").exists());
}

#[test]
fn a_checker_that_writes_to_its_arguments_changes_no_case() {
    let folder = Folder::with_case("2\n1\n", "b\na\n");
    folder.write("check.sh", "sort -o \"$1\" \"$1\"; sort -o \"$3\" \"$3\"");
    folder.act("echo", "--checker 'sh check.sh'").is("AC", "");
    assert_eq!([folder.read("tests/1.in"), folder.read("tests/1.out")], ["2\n1\n", "b\na\n"]);
}

#[test]
fn every_program_sees_a_generators_crlf_as_the_same_plain_text() {
    let folder = Folder::new();
    folder.write("gen.sh", "printf '1\\r\\n2\\r\\n'");
    let line = "stress --generator 'sh gen.sh' --command 'wc -c' --rounds 5 --reference";
    folder.run(&format!("{line} 'wc -m'")).gives(0, &["no failure"]);
    folder.run(&format!("{line} 'actor say=4'")).gives(0, &["no failure"]);
}

#[test]
fn stress_keeps_testing_what_it_built() {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    folder.write("gen.sh", "echo >> \"$(dirname \"$0\")/rounds\"; echo 1 2");
    let mut stress =
        folder.start("stress sum --generator 'sh gen.sh' --reference 'actor say=3' --for 1h -j 1");
    folder.await_line("rounds");

    folder.write("crates/sum/src/main.rs", "fn main() { println!(\"wrong\") }");
    folder.run("judge sum").gives(1, &["got wrong"]);
    folder.run("stress sum --generator actor --rounds 1").gives(1, &["got wrong"]);
    let rounds = folder.read("rounds").len();
    assert!(eventually(|| folder.read("rounds").len() > rounds + 3), "{}", folder.read(".log"));
    stress.signal("INT");
    assert_eq!(stress.exit_code(), Some(130));
    folder.await_log("no failure", 1);
    assert_eq!(folder.list("target/running"), [""; 0]);
}

#[test]
fn an_interrupted_build_leaves_no_compiler_and_no_false_message() {
    for line in ["judge sum", "bundle sum"] {
        let folder = Folder::workspace();
        folder.problem("sum", "", SUM);
        let real = "PATH=\"${PATH#*:}\" exec rustc \"$@\"";
        let hang = format!("echo $$ > '{}'; exec sleep 999", folder.path("pid").display());
        folder.script("bin/rustc", &format!("case \"$*\" in *main.rs*) {hang};; *) {real};; esac"));
        let rustc = folder.path("bin/rustc").display().to_string();
        let folder = folder.env("RUSTC", &rustc);

        let mut tool = folder.start(line);
        let pid = folder.await_line("pid");
        tool.signal("INT");
        assert_eq!(tool.exit_code(), Some(130));
        assert!(eventually(|| !is_alive(&pid)), "{line}");
        let log = folder.read(".log");
        assert!(log.lines().all(|line| line.starts_with("note: ")), "{log}");
        assert_eq!(folder.list(".tmp"), [""; 0]);
    }
}

#[test]
fn a_failure_that_is_interrupted_while_it_shrinks_is_stored_whole() {
    const BYTES: usize = 20 << 20;
    let folder = Folder::new();
    let script = "cd \"$(dirname \"$0\")\"\n\
        if [ $2 = 30 ]; then echo $1; elif mkdir first; then actor say-mib=20; \
        else echo > shrinking; exec sleep 999; fi";
    folder.write("gen.sh", script);
    let mut tool =
        folder.start("stress --command 'actor abort' --generator 'sh gen.sh' --tests found -j 1");
    folder.await_line("shrinking");
    tool.signal("INT");
    assert_eq!(tool.exit_code(), Some(130));
    folder.await_log("saved:", 1);
    assert_eq!(folder.list("found"), ["stress-1.in"]);
    assert_eq!(folder.read("found/stress-1.in").len(), BYTES);
    assert_eq!(folder.list(".tmp"), [""; 0]);
}

#[test]
fn the_same_outputs_are_kept_whatever_the_number_of_jobs() {
    let kept = |jobs: usize| {
        let folder = Folder::new();
        let long = |name: &str| format!("{name}\n").repeat(30);
        let numbered = (1..=38).map(|number| format!("n{number}"));
        for name in ["g/1".into(), "g_1".into()].into_iter().chain(numbered) {
            folder.case(&format!("tests/{name}"), long(&name), "other");
        }
        let ran = folder
            .run(&format!("judge --tests tests --command 'actor echo' -j {jobs} --format json"));
        let mut names = Vec::new();
        for row in ran.rows() {
            if let Some(path) = row.0["output_path"].as_str() {
                let name = row.0["case"].as_str().unwrap();
                assert_eq!(folder.read(path), long(name));
                names.push(name.to_owned());
            }
        }
        names
    };
    let alone = kept(1);
    assert_eq!((alone.len(), &alone[..2]), (20, &["g/1".to_owned(), "g_1".into()][..]));
    assert_eq!(kept(6), alone);
}

#[test]
fn nothing_less_than_ac_can_be_expected_of_the_main() {
    let folder = Folder::workspace();
    folder.problem("sum", "rivals.main.expect = \"WA\"", "fn main() {}");
    folder.run("judge sum").gives(2, &["the main is no rival"]);
}
