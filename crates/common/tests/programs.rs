//! Jury programs as processes, against the protocols' published statuses.
//!
//! This file has its own `main`: with `ROLE` set, it is the jury program under test.

use common::jury;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/jury-programs");

fn main() {
    match std::env::var("ROLE").as_deref() {
        Ok("generator") => jury::generator(|rng, size, out| {
            for _ in 0..size.scale(1, 10_000_000) {
                out.write_line(rng.next_u64());
            }
        }),
        Ok("validator") => jury::validator(|input| input.read_in(1..=9).map(drop)),
        Ok("checker") => jury::checker(|_, output, answer| {
            let best: u32 = answer.read()?;
            if output.read::<u32>()? == best {
                Ok(())
            } else {
                jury::reject("not the best")
            }
        }),
        Ok("interactor") => jury::interactor(|input, solution| {
            let secret: u32 = input.read()?;
            solution.send_line(secret);
            solution.read_in(secret..=secret).map(drop)
        }),
        _ => {
            std::fs::create_dir_all(FOLDER).unwrap();
            for text in ["5", "6", "x"] {
                std::fs::write(format!("{FOLDER}/{text}"), text).unwrap();
            }
            each_protocol_gets_its_statuses();
            a_generator_follows_its_seed();
            a_generator_ends_quietly_when_its_reader_stops();
            an_interactor_does_not_accept_a_solution_that_has_quit();
            println!("jury programs: ok");
        }
    }
}

/// Each file in the program's folder is named for the one character that it holds.
fn program(role: &str, arguments: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env("ROLE", role).args(arguments.split_whitespace()).current_dir(FOLDER);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(command: &mut Command, stdin: &str) -> Output {
    command
        .stdin(std::fs::File::open(format!("{FOLDER}/{stdin}")).unwrap())
        .output()
        .unwrap()
}

fn each_protocol_gets_its_statuses() {
    for (role, protocol, arguments, stdin, status) in [
        ("checker", "testlib", "x 5 5", "x", 0),
        ("checker", "testlib", "x x 5", "x", 1),
        ("checker", "testlib", "x 5 x", "x", 3),
        ("checker", "testlib", "x 5", "x", 3),
        ("checker", "boj", "x 5 x", "x", 1),
        ("checker", "boj", "x x 5", "x", 3),
        ("checker", "kattis", "x 5 .", "5", 42),
        ("interactor", "testlib", "5", "5", 0),
        ("interactor", "kattis", "5 5 .", "6", 43),
        ("interactor", "testlib", "x", "5", 3),
        ("validator", "testlib", "", "5", 0),
        ("validator", "kattis", "", "5", 42),
        ("validator", "testlib", "", "x", 3),
        ("generator", "testlib", "1 101", "x", 2),
        ("checker", "kattis", "x 5 .", "6", 43),
    ] {
        let output = run(program(role, arguments).env("JUDGE_PROTOCOL", protocol), stdin);
        assert_eq!(
            output.status.code(),
            Some(status),
            "{protocol} {role} {arguments} < {stdin}"
        );
    }
    let last_message =
        std::fs::read_to_string(format!("{FOLDER}/judgemessage.txt")).unwrap();
    assert_eq!(last_message, "not the best");
}

fn a_generator_follows_its_seed() {
    // SplitMix64's published first value for this seed.
    assert_eq!(
        run(&mut program("generator", "1234567 1"), "x").stdout,
        b"6457827717110365317\n"
    );
}

fn a_generator_ends_quietly_when_its_reader_stops() {
    let mut child = program("generator", "1 100").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.status.code(), Some(0));
}

/// The secret comes through stdin, so that the interactor cannot write before the pipe is closed.
fn an_interactor_does_not_accept_a_solution_that_has_quit() {
    if cfg!(unix) {
        let mut child = program("interactor", "/dev/stdin").spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"5\n").unwrap();
        assert!(!child.wait().unwrap().success());
    }
}
