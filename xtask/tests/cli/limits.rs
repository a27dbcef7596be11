//! Limits, crashes and clean-up.

use crate::fixture::{Folder, QUICK, clock, eventually, is_wine};

const MIB: f64 = 1024.0;

/// A step that lets Wine see a peak, which it forgets when the process ends.
fn linger() -> &'static str {
    if is_wine() { "sleep=300" } else { "" }
}

fn folder() -> Folder {
    Folder::with_case("", "ok\n")
}

#[test]
fn a_spinning_solution_and_its_child_are_both_stopped() {
    let folder = folder();
    let steps = "'write-pid=$HERE/parent' 'child=$HERE/child' spin";
    folder.act(steps, QUICK).is("TLE", clock());
    assert!(!folder.is_running("parent"));
    assert!(eventually(|| !folder.is_running("child")));
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn a_child_that_leaves_its_group_does_not_outlive_the_run() {
    let folder = folder();
    folder.act("'runaway=$HERE/child' say=ok", "").is("AC", "");
    assert!(!folder.is_running("child"));
}

#[test]
#[cfg(unix)]
fn nothing_outlives_the_tool() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let folder = folder();
        let actor = "actor 'child=$HERE/child' 'write-pid=$HERE/parent' spin";
        let mut tool =
            folder.start(&format!("judge --tests tests --time-limit 1000s --command \"{actor}\""));
        folder.await_line("parent");
        tool.signal(signal);
        assert_eq!(tool.exit_code(), status);
        assert!(eventually(|| !folder.is_running("parent")), "{signal}");
        assert!(eventually(|| !folder.is_running("child")), "{signal}");
        assert!(eventually(|| folder.list(".tmp").is_empty()), "{signal}");
    }
}

#[test]
#[cfg(windows)]
fn nothing_outlives_the_tool() {
    let folder = folder();
    let actor = "actor 'child=$HERE/child' 'write-pid=$HERE/parent' spin";
    let tool =
        folder.start(&format!("judge --tests tests --time-limit 1000s --command \"{actor}\""));
    folder.await_line("parent");
    assert!(folder.is_running("parent") && folder.is_running("child"));
    drop(tool);
    assert!(eventually(|| !folder.is_running("parent") && !folder.is_running("child")));
}

#[test]
fn large_streams_do_not_block_and_stderr_decides_nothing() {
    let text = "123456789\n".repeat(2_000_000);
    Folder::with_case(&text, &text).act("grumble-mib=5 echo", "").is("AC", "");
    Folder::with_case(&text, "ok").act("say=ok", "").is("AC", "");
}

#[test]
fn endless_output_is_stopped() {
    folder().act("say-mib=99999999", "--output-limit 4MiB").is("OLE", "4 MiB");
    folder().act("grumble-mib=99999999", QUICK).is("TLE", "");
    let line = format!("judge --tests tests --command 'actor grumble-mib=99999999' {QUICK}");
    assert!(folder().run(&line).gives(1, &["stderr:"]).stdout.len() < 1000);
}

#[test]
fn output_may_be_exactly_as_long_as_the_limit() {
    let folder = Folder::with_case("", "1234567\n".repeat(1 << 17));
    folder.act("say-mib=1", "--output-limit 1MiB").is("AC", "");
    folder.act("say-mib=1 say=", "--output-limit 1MiB").is("OLE", "");
}

#[test]
fn a_crash_after_the_right_answer_is_named() {
    folder().act("say=ok panic=boom", "").is("RE", "boom");
    folder().act("say=ok exit=10", "").is("RE", "exit code 10");
    folder().act("say=ok abort", "").is("RE", "SIGABRT");
    let bad_address = if cfg!(windows) { "access violation" } else { "SIGSEGV" };
    folder().act("say=ok segfault", "").is("RE", bad_address);
}

#[test]
fn printing_nothing_gets_a_hint_about_flushing() {
    folder().act("exit=0", "").is("WA", "flush first");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_may_grow_to_the_memory_limit() {
    folder().act("recurse=1000000 say=ok", "").is("AC", "");
    let row = folder().act("recurse=99999999999", "--memory-limit 64MiB").0;
    assert!(row["verdict"] == "MLE" || row["verdict"] == "RE", "{row}");
    assert!(row["message"].as_str().unwrap().contains("stack"), "{row}");
}

#[test]
#[cfg(windows)]
fn a_stack_overflow_is_named() {
    const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
    // Wine ends a program whose stack overflows with the exit code 0, so there it is acted out.
    let pretence = format!("exit={STATUS_STACK_OVERFLOW}");
    folder()
        .act(if is_wine() { &pretence } else { "recurse=99999999999" }, "")
        .is("RE", "stack overflow");
}

#[test]
fn a_sleeper_is_told_that_it_sat_idle() {
    folder().act("sleep=999999", QUICK).is("TLE", if is_wine() { "wall-clock" } else { "idle" });
}

#[test]
fn cpu_time_decides_when_jobs_outnumber_cores() {
    if is_wine() {
        return assert!(folder().act("work=100 say=ok", "").0["cpu_ms"].is_null());
    }
    let folder = Folder::new();
    (1..=16).for_each(|case| folder.case(&format!("tests/{case}"), "", "ok"));
    let line = "judge --tests tests --command 'actor work=300 say=ok' --time-limit 1s -j 16";
    let rows = folder.run(&format!("{line} --format json")).gives(0, &[]).rows();
    assert_eq!(rows.len(), 16);
    assert!(rows.iter().all(|row| (100.0..1000.0).contains(&row.number("cpu_ms"))), "{rows:?}");
}

#[test]
fn a_slow_first_start_gets_a_second_run() {
    folder().act("'slow-once=$HERE/started' say=ok", QUICK).is("AC", "");
}

#[test]
fn by_the_wall_clock_a_slow_first_start_that_just_misses_gets_a_second_run() {
    let folder = folder().env("XTASK_BACKEND", "portable");
    folder.act("'late-once=$HERE/started' say=ok", "--time-limit 1s").is("AC", "");
}

#[test]
fn a_brief_peak_and_endless_allocation_are_over_the_memory_limit() {
    let steps = format!("touch-mib=100 {} say=ok", linger());
    folder().act(&steps, "--memory-limit 64MiB").is("MLE", "64 MiB");
    let hoarder = folder().act("hoard", "--memory-limit 64MiB").is("MLE", "");
    assert!(hoarder.number("peak_kib") < 1024.0 * MIB);
}

#[test]
fn only_touched_memory_counts() {
    let peak = |step, flags| {
        let row = folder().act(&format!("{step} {} say=ok", linger()), flags);
        row.is("AC", "").number("peak_kib") / MIB
    };
    let own = if cfg!(windows) { 24.0 } else { 5.0 };
    assert!(peak("reserve-mib=600", "--memory-limit 32MiB") < own + 3.0);
    assert!((100.0..100.0 + own).contains(&peak("touch-mib=100", "")));
}

#[test]
#[cfg(unix)]
fn the_tools_own_size_does_not_count_against_a_tiny_limit() {
    folder().act("say=ok", "--memory-limit 4MiB").is("AC", "");
    folder().act("touch-mib=4 say=ok", "--memory-limit 4MiB").is("MLE", "");
}

#[test]
#[cfg(unix)]
fn a_tiny_program_stays_tiny_after_a_huge_output() {
    let folder = Folder::with_case("1234567\n".repeat(5_000_000), "wrong");
    folder.case("tests/0", "ok", "ok");
    folder.case("tests/2", "ok", "ok");
    // Above a tight limit, the figure includes as much of the launcher's code as is mapped by then.
    for (limit, most_growth) in [("32MiB", 2.0 * MIB), ("256MiB", 10.0 * MIB)] {
        let flags = format!("-j 1 --memory-limit {limit} --format json");
        let ran = folder.run(&format!("judge --tests tests --command 'actor echo' {flags}"));
        assert_eq!(ran.column("verdict"), "AC WA AC");
        let peak = |row: usize| ran.rows()[row].number("peak_kib");
        assert!(peak(2) < peak(0) + most_growth, "{} KiB, then {} KiB", peak(0), peak(2));
    }
}

#[test]
fn each_run_has_an_empty_folder_of_its_own() {
    let folder = folder();
    folder.case("tests/2", "", "ok");
    // `slow-once` sleeps only where its file is missing, so a reused folder would give AC.
    let line = "judge --tests tests --command 'actor slow-once=litter say=ok' -j 1 --format json";
    assert_eq!(folder.run(&format!("{line} {QUICK}")).column("verdict"), "TLE TLE");
    assert_eq!(folder.list("."), [".tmp", "tests"]);
    assert_eq!(folder.list(".tmp"), [""; 0]);
}

#[test]
fn the_portable_back_end_limits_time_and_output_and_measures_no_memory() {
    let folder = folder().env("XTASK_BACKEND", "portable");
    let row = folder.act("grumble-mib=5 say=ok", "").is("AC", "").0;
    assert!(row["cpu_ms"].is_null() && row["peak_kib"].is_null() && row["wall_ms"].is_f64());
    folder.act("say=no", "").is("WA", "expected ok, got no");
    folder.act("say=ok panic=boom", "").is("RE", "boom");
    folder.act("'write-pid=$HERE/pid' spin", QUICK).is("TLE", "wall-clock");
    assert!(!folder.is_running("pid"));
    folder.act("say-mib=99999999", "--output-limit 4MiB").is("OLE", "");
    folder.act("say=1 hear", "--interactor 'actor hear say=2'").is("AC", "");
    folder.act("say=1 hear", "--interactor 'actor hear exit=1'").is("WA", "");
    folder.run("judge --tests tests --command 'actor say=ok'").gives(0, &["memory not measured"]);
}
