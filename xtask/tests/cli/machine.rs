//! The machine's troubles are not the solution's: load, a full disk, and the system's own caps.

use crate::fixture::{Folder, Ran, Running, skip};
use std::process::Command;

const JUDGE: &str = "judge --tests tests --command";

fn folder() -> Folder {
    Folder::with_case("", "ok\n")
}

/// Runs the tool from a shell that the words of `start` lead to, after the commands of `setup`.
fn run_after(folder: &Folder, start: &[&str], setup: &str, line: &str) -> Ran {
    let tool = folder.command(line);
    let mut shell = Command::new(start[0]);
    shell.args(&start[1..]).args(["-c", &format!("{setup} && exec \"$0\" \"$@\"")]);
    shell.arg(tool.get_program()).args(tool.get_args()).current_dir(folder.path("."));
    for (name, value) in tool.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    Ran::of(&mut shell)
}

fn under_ulimit(folder: &Folder, cap: &str, line: &str) -> Ran {
    run_after(folder, &["bash"], &format!("ulimit {cap}"), line)
}

#[test]
fn waiting_for_a_core_is_not_the_solutions_time() {
    const BACKSTOP_MS: f64 = 1400.0;
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = cores.trim().split([',', '-']).next().unwrap();
    let spinner =
        Command::new("taskset").args(["-c", core, "sh", "-c", "while :; do :; done"]).spawn();
    let _load = Running(spinner.unwrap());
    // At this priority it gets about a seventieth of the core.
    let starved = format!("taskset -c {core} nice -n 19 actor");
    for programs in [
        format!("'{starved} work=50 say=ok'"),
        format!("'actor say=1 hear' --interactor '{starved} hear work=50 say=2'"),
    ] {
        let ran = folder().run(&format!("{JUDGE} {programs} --time-limit 200ms --format json"));
        let row = ran.rows().remove(0).is("AC", "");
        assert!(row.number("wall_ms") > BACKSTOP_MS, "the load did not hold it up: {row:?}");
    }
}

#[test]
fn a_full_temporary_folder_is_no_verdict() {
    let own_mounts = ["unshare", "--map-root-user", "--mount", "sh"];
    let small_disk = "mount -t tmpfs -o size=1m tmpfs \"$TMPDIR\"";
    let run = |line: &str| run_after(&folder(), &own_mounts, small_disk, line);
    if run("--help").status != Some(0) {
        return skip("this user may not mount a small disk");
    }
    run(&format!("{JUDGE} 'actor say=ok'")).gives(0, &["AC"]);
    run(&format!("{JUDGE} 'actor exit=1'")).gives(1, &["RE"]);
    for command in ["actor say-mib=2", "sh -c \"actor say-mib=2; true\""] {
        run(&format!("{JUDGE} '{command}'")).gives(2, &["is full", "TMPDIR"]);
    }
}

#[test]
fn a_cap_on_the_stack_is_said_once_and_explains_an_overflow() {
    let folder = folder();
    folder.case("tests/2", "", "ok\n");
    let deep = format!("{JUDGE} 'actor recurse=1000000 say=ok'");
    let ran = under_ulimit(&folder, "-s 8192", &deep).gives(1, &["RE"]);
    assert_eq!(ran.stderr.matches("caps the stack at 8 MiB").count(), 1, "{ran:#?}");
    assert!(ran.stdout.contains("caps the stack at 8 MiB"), "{ran:#?}");
    let lifted = under_ulimit(&folder, "-S -s 8192", &deep).gives(0, &[]);
    assert!(!lifted.stderr.contains("stack"), "{lifted:#?}");
}

#[test]
fn a_cap_on_files_is_no_verdict() {
    let judge = |command: &str| under_ulimit(&folder(), "-f 1000", &format!("{JUDGE} {command}"));
    judge("'actor say=ok'").gives(0, &["AC"]);
    judge("'actor say-mib=2'").gives(2, &["1000 KiB", "ulimit"]);
    judge("'sh -c \"actor say-mib=2; true\"'").gives(2, &["1000 KiB", "ulimit"]);
    judge("'actor say-mib=2' --output-limit 500KiB").gives(1, &["OLE"]);
    judge("'actor say-mib=2' --interactor 'actor save-input=/dev/null'").gives(0, &["AC"]);
}

#[test]
fn the_tool_itself_survives_a_cap_on_files() {
    // An input with CRLF is copied, to clean it.
    let folder = Folder::with_case("1234567\r\n".repeat(200_000), "ok\n");
    under_ulimit(&folder, "-f 1000", &format!("{JUDGE} 'actor say=ok'")).gives(2, &["too large"]);
}

#[test]
fn a_huge_memory_limit_leaves_room_for_a_thread() {
    folder().act("pthread say=ok", "--memory-limit 64GiB").is("AC", "");
}

#[test]
fn more_jobs_than_open_files_allow_still_judge_everything() {
    let folder = folder();
    (2..=80).for_each(|case| folder.case(&format!("tests/{case}"), "", "ok\n"));
    let line = format!("{JUDGE} 'actor sleep=20 say=ok' -j 64 --format json");
    assert_eq!(under_ulimit(&folder, "-n 64", &line).gives(0, &[]).rows().len(), 80);
}

#[test]
fn an_empty_tmpdir_counts_as_unset() {
    folder().env("TMPDIR", "").act("say=ok", "").is("AC", "");
}

#[test]
fn an_orphan_that_passes_a_limit_is_measured() {
    let judge = |script: &str| {
        let limits = "--memory-limit 64MiB --time-limit 300ms --format json";
        folder().run(&format!("{JUDGE} \"sh -c '{script}; echo ok'\" {limits}")).rows().remove(0)
    };
    judge("(actor touch-mib=1 &) | cat").is("AC", "");
    judge("(actor touch-mib=100 &) | cat").is("MLE", "");
    judge("(actor hoard &) | cat").is("MLE", "");
    judge("(setsid actor spin &) | cat").is("TLE", "CPU time");
    judge("(actor work=250 &) | cat; (actor work=250 &) | cat").is("TLE", "CPU time");
}

#[test]
fn an_interactors_orphan_is_not_the_solutions() {
    let interactor = "--interactor \"sh -c '(actor touch-mib=100 &) | cat; echo 1'\"";
    folder().act("hear", &format!("{interactor} --memory-limit 64MiB")).is("AC", "");
}
