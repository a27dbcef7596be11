//! `new`, `add case`, `add cases` and `archive`, when they are interrupted, killed or raced.

use crate::creating::payload;
use crate::fixture::{Folder, Ran, Running, SUM};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use serde_json::json;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};
use walkdir::WalkDir;

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// All that Git would see.
pub(crate) fn visible_files(folder: &Folder) -> Files {
    let is_ignored = |name: &str| {
        name.starts_with(".new-") || [".tmp", ".log", "target", "offered"].contains(&name)
    };
    let root = folder.path("");
    let walk = WalkDir::new(&root).into_iter();
    let entries = walk.filter_entry(|entry| !is_ignored(entry.file_name().to_str().unwrap()));
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let read = |file: PathBuf| (file.strip_prefix(&root).unwrap().into(), fs::read(file).unwrap());
    files.map(|entry| read(entry.into_path())).collect()
}

fn has_name(folder: &Folder, inside: &str, start: &str) -> bool {
    let mut entries = fs::read_dir(folder.path(inside)).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
}

/// When a signal is sent.
#[derive(Clone, Copy, Debug)]
enum Moment {
    /// After this share of the time that the whole command took.
    After(f64),
    /// While a folder has a name that starts so, which shows that a write is under way.
    On(&'static str, &'static str),
}

const STAGING: Moment = Moment::On("testdata/sum", ".new-");
const MOVING: Moment = Moment::On("", ".moving-");

/// Stops `line` at each moment, with each signal, in a fresh workspace. When the next command has
/// run, the workspace must be as it was before or as it is after a whole run.
fn check(make: impl Fn() -> Folder, line: &str, marks: &[Moment]) {
    let whole = make();
    let before = visible_files(&whole);
    let started = Instant::now();
    whole.run(line).gives(0, &[]);
    let duration = started.elapsed();
    let after = visible_files(&whole);
    assert!(before != after);

    let shares = [0.3, 0.6, 0.8, 0.95].map(Moment::After);
    for &moment in shares.iter().chain(marks) {
        for signal in [Signal::INT, Signal::KILL] {
            let (folder, mut tool) = match moment {
                Moment::After(share) => {
                    let folder = make();
                    let tool = folder.start(line);
                    std::thread::sleep(duration.mul_f64(share));
                    (folder, tool)
                }
                Moment::On(inside, start) => paused_in_the_act(&make, line, inside, start),
            };
            if !has_ended(&mut tool) {
                kill_process(Pid::from_child(&tool.0), signal).unwrap();
                kill_process(Pid::from_child(&tool.0), Signal::CONT).unwrap();
            }
            let code = tool.exit_code();
            let story = format!("{signal:?} {moment:?}: {code:?}\n{}", folder.read(".log"));
            assert!(matches!(code, None | Some(0 | 130)), "{story}");
            if signal == Signal::KILL {
                folder.run("list sum").gives(0, &[]);
            } else {
                assert!(!has_name(&folder, "testdata/sum", ".new-"), "{story}");
            }
            let now = visible_files(&folder);
            assert!(now == after || (now == before && code != Some(0)), "{story}{:?}", now.keys());
            if now == before {
                folder.run(line).gives(0, &[]);
                assert!(visible_files(&folder) == after, "it could not be repeated: {story}");
            }
        }
    }
}

/// Starts `line` afresh until it can be paused while the name is there. It fails if it never is.
fn paused_in_the_act(
    make: impl Fn() -> Folder,
    line: &str,
    inside: &str,
    start: &str,
) -> (Folder, Running) {
    const MOST_TRIES: usize = 200;
    for _ in 0..MOST_TRIES {
        let folder = make();
        let mut tool = folder.start(line);
        while !has_name(&folder, inside, start) && !has_ended(&mut tool) {
            std::thread::yield_now();
        }
        if has_ended(&mut tool) {
            continue;
        }
        let pid = Pid::from_child(&tool.0);
        kill_process(pid, Signal::STOP).unwrap();
        let options = WaitIdOptions::STOPPED | WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let is_paused = waitid(WaitId::Pid(pid), options).unwrap().is_some_and(|it| it.stopped());
        if is_paused && has_name(&folder, inside, start) {
            return (folder, tool);
        }
    }
    panic!("`{line}` was never caught with {inside}/{start}");
}

fn has_ended(tool: &mut Running) -> bool {
    tool.0.try_wait().unwrap().is_some()
}

fn sum(settings: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", settings, SUM);
    folder
}

#[test]
fn a_large_case_is_stored_whole_or_not_at_all() {
    // It spans several of the chunks between which a copy looks for an interrupt.
    let input = "1234567\n".repeat(1 << 20);
    let make = || {
        let folder = sum("");
        folder.case("offered/big", &input, "1\n");
        folder
    };
    check(make, "add sum case --input offered/big.in --answer offered/big.out", &[STAGING]);
}

#[test]
fn a_problem_is_imported_with_all_its_samples_or_not_at_all() {
    let tests = vec![json!({"input": "1", "output": "1"}); 100];
    let make = || {
        let folder = Folder::workspace_with_common();
        folder.problem("sum", "", SUM);
        folder.write("payload.json", payload("https://oj.example/1", json!({"tests": tests})));
        folder
    };
    check(make, "new --from payload.json", &[Moment::On("testdata/oj-1", ".new-"), MOVING]);
}

#[test]
fn many_cases_are_added_all_or_none() {
    let make = || {
        let folder = sum("");
        (0..100).for_each(|case| folder.case(&format!("offered/{case}"), case.to_string(), "1"));
        folder
    };
    check(make, "add sum cases offered", &[STAGING, MOVING, Moment::On("testdata/sum", "1.out")]);
}

#[test]
fn many_problems_are_archived_all_or_none() {
    let make = || {
        let folder = sum("");
        (0..30).for_each(|number| folder.problem(&format!("p-{number}"), "", SUM));
        folder
    };
    check(make, "archive 'p-*'", &[MOVING, Moment::On("", "archive")]);
}

#[test]
fn the_next_command_finishes_what_a_killed_one_began() {
    let folder = sum("");
    folder.problem("old", "", SUM);
    fs::create_dir_all(folder.path("archive/crates")).unwrap();
    fs::rename(folder.path("crates/old"), folder.path("archive/crates/old")).unwrap();
    let journal = r#"[{"from": "crates/old", "to": "archive/crates/old"},
        {"from": "testdata/old", "to": "archive/testdata/old"}]"#;
    folder.write(".moving-whole", journal);
    folder.write(".moving-cut", r#"[{"from": "testdata/sum", "to": "elsewhere"}, {"fr"#);
    folder.run("__complete -- xtask judge").gives(0, &["sum"]);
    assert_eq!(folder.list("testdata"), ["old", "sum"]);
    folder.run("judge old").gives(2, &["old is archived"]);
    assert_eq!(folder.list("testdata"), ["sum"]);
    assert_eq!(folder.read("archive/testdata/old/small.in"), "1 2\n");
    assert!(!has_name(&folder, "", ".moving-"));
}

#[test]
fn what_a_killed_command_left_is_swept_once_it_is_stale() {
    let folder = sum("");
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
    for name in [".new-xtask-stale", ".new-ideas"] {
        let file = File::create(folder.path(&format!("testdata/sum/{name}"))).unwrap();
        file.set_modified(yesterday).unwrap();
    }
    folder.write("testdata/sum/.new-xtask-fresh", "");
    folder.run("add sum case --input Cargo.toml").gives(0, &[]);
    assert_eq!(folder.list("testdata/sum")[..3], [".new-ideas", ".new-xtask-fresh", "case-1.in"]);
}

#[test]
fn cases_added_at_once_all_arrive() {
    let folder = sum("");
    let numbers = ["1", "2", "3", "4"];
    numbers.iter().for_each(|number| folder.write(number, number));
    let start = |number| folder.start(&format!("add sum case --input {number} --answer {number}"));
    for mut tool in numbers.map(start) {
        assert_eq!(tool.exit_code(), Some(0), "{}", folder.read(".log"));
    }
    let read =
        |end| numbers.map(|number| folder.read(&format!("testdata/sum/case-{number}.{end}")));
    let mut inputs = read("in");
    assert_eq!(inputs, read("out"));
    inputs.sort();
    assert_eq!(inputs, numbers);
}

#[test]
fn an_answer_written_by_hand_while_the_reference_works_is_kept() {
    let folder = sum("reference = \"slow\"\njury-time-limit = \"60s\"");
    let go = folder.path("go");
    let pause = "std::thread::sleep(std::time::Duration::from_millis(5))";
    let waits = format!("fn main() {{ while std::fs::metadata({go:?}).is_err() {{ {pause} }} }}");
    folder.example("sum", "rivals/slow", &waits);
    for (name, extension) in [("a", "out"), ("b", "ans")] {
        let mut tool = folder.start(&format!("add sum case --input Cargo.toml --name {name}"));
        folder.await_log(&format!("{name}.in"), 1);
        let answer = format!("testdata/sum/{name}.{extension}");
        folder.write(&answer, "mine");
        folder.write("go", "");
        assert_eq!(tool.exit_code(), Some(0), "{}", folder.read(".log"));
        folder.await_log("is kept as the answer", 1);
        assert_eq!(folder.read(&answer), "mine");
        fs::remove_file(&go).unwrap();
    }
    assert!(!folder.path("testdata/sum/b.out").exists());
}

#[test]
fn counterexamples_found_at_once_each_get_a_name() {
    let folder = Folder::new();
    fs::create_dir(folder.path("tests")).unwrap();
    let start = |number: u8| {
        let programs = format!("--generator 'echo {number}' --command 'echo 0' --reference cat");
        folder.start(&format!("stress --tests tests {programs} --seed {number}"))
    };
    for mut tool in [1, 2, 3, 4].map(start) {
        assert_eq!(tool.exit_code(), Some(1), "{}", folder.read(".log"));
    }
    let files = folder.list("tests");
    let stems: Vec<_> = files.iter().filter_map(|name| name.strip_suffix(".in")).collect();
    assert!(!stems.is_empty() && files.len() == 2 * stems.len(), "{files:?}");
    for stem in stems {
        let [input, answer] = ["in", "out"].map(|end| folder.read(&format!("tests/{stem}.{end}")));
        assert_eq!(input, answer);
    }
    assert!(!folder.read(".log").contains("error"), "{}", folder.read(".log"));
}

#[test]
fn a_case_that_is_typed_while_its_problem_is_archived_does_not_split_it() {
    let folder = sum("");
    folder.problem("other", "", SUM);
    assert!(Command::new("mkfifo").arg(folder.path("typed")).status().unwrap().success());
    let mut tool = folder.start("add sum case --input typed");
    let mut keyboard = File::options().write(true).open(folder.path("typed")).unwrap();
    folder.run("archive sum").gives(0, &[]);
    keyboard.write_all(b"3 4\n").unwrap();
    drop(keyboard);
    assert_eq!(tool.exit_code(), Some(2));
    folder.await_log("is archived", 1);
    assert!(!folder.path("testdata/sum").exists());

    let mut restore = folder.command("archive --restore sum");
    Ran::of(restore.current_dir(folder.path("archive/crates/sum/src"))).gives(0, &["restored"]);
    assert_eq!(folder.list("testdata/sum"), ["small.in", "small.out"]);
}

#[test]
fn the_problem_of_a_killed_warm_is_seen_by_no_command_and_removed_by_the_next() {
    let folder = Folder::workspace();
    folder.problem("sum", "", crate::fixture::SUM);
    let title = "title = 'made by `warm`, which removes it again'";
    folder.problem("xtask-warm-up", title, "fn main() {}");
    folder.write("target/warm.lock", "");
    let running = std::fs::File::open(folder.path("target/warm.lock")).unwrap();
    running.lock().unwrap();
    assert!(!folder.run("list").gives(0, &["sum"]).stdout.contains("warm"));
    assert!(folder.path("crates/xtask-warm-up").exists());

    running.unlock().unwrap();
    assert!(!folder.run("list").gives(0, &["sum"]).stdout.contains("warm"));
    assert!(!folder.path("crates/xtask-warm-up").exists());
}
