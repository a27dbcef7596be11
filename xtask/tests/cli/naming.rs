//! Naming problems by endings and globs, or not at all, and cutting commands short.

use crate::fixture::{Folder, Ran, SUM};
use std::fs::File;
use std::time::{Duration, SystemTime};

const NAMES: [&str; 4] = ["abc096-c", "abc096-d", "boj-1008", "cf-118-d"];

pub(crate) fn contest() -> Folder {
    let folder = Folder::workspace();
    NAMES.iter().for_each(|name| folder.problem(name, "", SUM));
    folder
}

/// Dates the file some minutes ahead, which puts it after everything that the test wrote.
fn save(folder: &Folder, file: &str, minutes: u64) {
    let file = File::options().create(true).append(true).open(folder.path(file)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(60 * minutes)).unwrap();
}

/// Needs no build.
fn judge(folder: &Folder, words: &str) -> Ran {
    folder.run(&format!("judge {words} --command 'actor say=3' --format json"))
}

#[test]
fn endings_and_globs_pick_problems() {
    let folder = contest();
    save(&folder, "crates/abc096-d/src/main.rs", 1);
    let check = |words, problems, note| {
        let ran = judge(&folder, words).gives(0, &[]);
        assert_eq!((ran.column("problem").as_str(), ran.stderr.trim()), (problems, note));
    };
    check("1008", "boj-1008", "");
    check("118-D c", "cf-118-d abc096-c", "");
    check("'abc096-*' c", "abc096-c abc096-d", "");
    check("d", "abc096-d", "note: taking abc096-d, this contest's `d`");
    check("crates/cf-118-d/src/main.rs", "cf-118-d", "");
    judge(&folder, "008").gives(2, &["no problem named `008`", "did you mean `boj-1008`"]);
    judge(&folder, "'arc*'").gives(2, &["no problem matches `arc*`"]);
    folder.problem("d", "", SUM);
    check("d", "d", "");
}

#[test]
fn the_problem_edited_last_is_the_default() {
    let folder = contest();
    save(&folder, "crates/cf-118-d/src/main.rs", 1);
    save(&folder, "crates/boj-1008/src/extra.rs", 2);
    save(&folder, "crates/abc096-c/src/.main.rs.swp", 3);
    save(&folder, "crates/abc096-c/src/main.rs~", 3);
    for words in ["", "--last"] {
        let ran = judge(&folder, words).gives(0, &["taking boj-1008, the problem edited last"]);
        assert_eq!(ran.column("problem"), "boj-1008");
    }
    assert_eq!(judge(&folder, "'*-d' --last").column("problem"), "cf-118-d");
    folder.run("add gen").gives(0, &["taking boj-1008", "crates/boj-1008/jury/gen.rs"]);
    folder.run("add '*-d' gen").gives(0, &["crates/cf-118-d/jury/gen.rs"]);

    let inside = |line| Ran::of(folder.command(line).current_dir(folder.path("crates/abc096-d")));
    assert!(!inside("add gen").gives(0, &["jury/gen.rs"]).stderr.contains("taking"));
    assert!(folder.path("crates/abc096-d/jury/gen.rs").exists());
    inside("judge --last --command 'actor say=3'").gives(0, &["taking boj-1008"]);
}

#[test]
fn a_watch_of_the_last_follows_saves_from_problem_to_problem() {
    let folder = contest();
    save(&folder, "crates/boj-1008/src/main.rs", 1);
    let _tool = folder.start("judge --last --watch --command 'actor say=3'");
    folder.await_log("taking boj-1008", 1);
    save(&folder, "crates/abc096-c/src/main.rs", 2);
    folder.await_log("taking abc096-c", 1);
}

#[test]
fn a_command_may_be_cut_short_but_a_problem_is_not_taken_for_one() {
    let folder = contest();
    folder.run("j 1008 --command 'actor say=3'").gives(0, &["1 passed"]);
    folder.run("ad c gen").gives(0, &["crates/abc096-c/jury/gen.rs"]);
    folder.run("help bu").gives(0, &["--no-verify"]);
    folder.run("b").gives(2, &["`b` could be `bundle` or `bench`"]);
    folder.run("list").gives(0, &["boj-1008"]);
    folder.run("jugde").gives(2, &["unrecognized subcommand", "judge"]);
}

#[test]
fn a_problem_that_was_only_imported_gives_way_to_one_that_was_worked_on() {
    let folder = Folder::workspace_with_common();
    folder.problem("sum", "", SUM);
    folder.run("new later").gives(0, &[]);
    folder.run("run --case small").gives(0, &["taking sum", "3"]);
    folder.run("add shape").gives(0, &["taking later"]);
}

#[test]
fn the_tools_own_writes_are_no_edits() {
    let folder = Folder::workspace_with_common();
    ["round-a", "round-b"].iter().for_each(|name| folder.problem(name, "", SUM));
    folder.append("crates/round-b/src/main.rs", "// solved\n");
    for line in ["set a time-limit=3s", "add a shape", "draft a --no-statement", "add a rival slow"]
    {
        folder.run(line).gives(0, &[]);
        folder.run("bundle --no-verify").gives(0, &["taking round-b"]);
    }
    folder.append("crates/round-a/rivals/slow.rs", "// an idea\n");
    folder.run("set a time-limit=4s").gives(0, &[]);
    folder.run("bundle --no-verify").gives(0, &["taking round-a"]);
}

#[test]
fn a_letter_means_this_contests() {
    let folder = Folder::workspace_with_common();
    ["old-e", "old-g", "now-a"].iter().for_each(|name| folder.problem(name, "", SUM));
    folder.run("new now-e").gives(0, &[]);
    save(&folder, "crates/old-e/src/main.rs", 1);
    save(&folder, "crates/now-a/src/main.rs", 2);
    folder.run("bundle e").gives(2, &["taking now-e, this contest's `e`", "still its template"]);
    folder.run("bundle g").gives(2, &["has no problem `g`", "if you mean old-g"]);
    folder.run("bundle old-g --no-verify").gives(0, &[]);
    save(&folder, "crates/old-g/src/main.rs", 3);
    folder.run("bundle e --no-verify").gives(0, &["taking old-e"]);
}
