//! `run`.

use crate::fixture::{Folder, SUM, eventually};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn workspace(settings: &str, main: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", settings, main);
    folder
}

#[test]
fn stdout_is_the_solutions_alone_and_the_figures_follow_on_stderr() {
    let folder = workspace("", &SUM.replacen("{\n", "{\n    eprintln!(\"DEBUG\");\n", 1));
    let ran = folder.run("run p --case small").gives(0, &[]);
    assert_eq!(ran.stdout, "3\n");
    assert!(ran.stderr.starts_with("DEBUG\n") && ran.stderr.contains(" of 256 MiB"), "{ran:?}");

    folder.write("typed.txt", "\u{FEFF}4 5\r\n");
    assert_eq!(folder.run("run --input typed.txt").gives(0, &[]).stdout, "9\n");
    folder.write("typed.txt", "2147483647 1");
    folder.run("run p --input typed.txt --debug").gives(1, &["with overflow", "exit code 101"]);
    folder.run("run p --input missing.txt").gives(2, &["cannot read missing.txt"]);
    folder.run("run p --case smal").gives(2, &["did you mean `small`"]);
}

#[test]
fn a_dialogue_is_live_has_no_time_limit_and_gets_the_judges_stack() {
    let main = r#"fn deep(n: u32) -> u32 { let pad = std::hint::black_box([0u8; 100]);
            if n == 0 { 0 } else { deep(n - 1) + 1 + std::hint::black_box(&pad)[0] as u32 } }
        fn main() { for line in std::io::stdin().lines() { println!("{}", deep(line.unwrap().parse().unwrap())); } }"#;
    let folder = workspace("interactive = true\ntime-limit = \"1ms\"", main);
    let mut command = folder.command("run p");
    let mut tool = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(tool.stdout.take().unwrap()).lines();
    for depth in ["1", "500000"] {
        writeln!(tool.stdin.as_mut().unwrap(), "{depth}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), depth);
    }
    drop(tool.stdin.take());
    assert!(eventually(|| tool.try_wait().unwrap().is_some()));
    let ended = tool.wait_with_output().unwrap();
    assert!(ended.status.success());
    assert!(String::from_utf8(ended.stderr).unwrap().contains("over the limit of 1"));
}

#[test]
fn named_files_stay_out_of_the_users_folder() {
    let main = "fn main() { std::fs::copy(\"a.in\", \"a.out\").unwrap(); }";
    let folder = workspace("input-file = \"a.in\"\noutput-file = \"a.out\"", main);
    folder.write("a.out", "mine");
    assert_eq!(folder.run("run p --case small").gives(0, &[]).stdout, "1 2\n");
    assert_eq!(folder.read("a.out"), "mine");
}

#[test]
#[cfg(target_os = "linux")]
fn the_debugger_gets_an_unoptimised_build_and_the_case() {
    let folder = workspace("", "fn main() { println!(\"checks: {}\", cfg!(debug_assertions)) }");
    for name in ["bin/gdb", "bin/rust-gdb"] {
        folder.script(name, "for last; do echo \"$last\"; done; exec \"$last\"");
    }
    crate::fixture::Ran::of(&mut folder.command("run p --case small --debugger"))
        .gives(0, &["set args < ", "testdata/p/small.in", "start", "checks: true"]);
}
