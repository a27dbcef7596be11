//! `add` of a rival that starts as a copy, and `add` when it is crowded or cut short.

use crate::fixture::{Folder, SUM, utf16};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use std::collections::BTreeMap;
use std::fs;

fn sum() -> Folder {
    let folder = Folder::workspace();
    let table = "[workspace.metadata.judge.languages.sh]\nextensions = 'sh'\nrun = 'sh {source}'\n";
    folder.append("Cargo.toml", table);
    folder.problem("sum", "", SUM);
    folder
}

/// The problem's files, by their paths inside its crate.
fn files(folder: &Folder) -> BTreeMap<String, String> {
    let root = folder.path("crates/sum");
    let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&root).unwrap().display().to_string();
        (name, fs::read_to_string(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

#[test]
fn a_pasted_solution_is_one_step_from_stress() {
    let folder = sum();
    folder.write("pasted.sh", utf16("read a b\r\necho $((a * b))\r\n"));
    let ran = folder.run("add sum rival editorial --from pasted.sh --reference");
    assert_eq!(ran.gives(0, &["stress sum"]).stdout, "crates/sum/rivals/editorial.sh\n");
    folder.write("gen.sh", "echo 2 3");
    folder.run("stress sum --generator gen.sh --no-save").gives(1, &["expected 6, got 5"]);
}

#[test]
fn a_rival_starts_as_a_solution_or_a_rust_file_and_replaces_nothing() {
    let folder = sum();
    folder.write("other.rs", "fn main() {}");
    folder.write("other.sh", "echo 3");
    folder.run("add sum rival first --from main").gives(0, &[]);
    folder.run("add sum rival second --from other.rs").gives(0, &[]);
    folder.run("add sum rival third --from second").gives(0, &[]);
    folder.run("add sum rival shell --from other.sh").gives(0, &[]);
    let before = files(&folder);
    assert_eq!(before["rivals/first.rs"], SUM);
    assert_eq!(before["rivals/third.rs"], "fn main() {}");
    assert_eq!(before["Cargo.toml"].matches("[[example]]").count(), 3);

    for (line, complaint) in [
        ("first --from other.rs", "first.rs already exists"),
        ("first --from other.sh", "first.rs already exists"),
        ("shell", "shell.sh already exists"),
        ("new --from notes.doc", "no file in a known language"),
        ("new --from typo.cpp", "cannot read typo.cpp"),
    ] {
        folder.run(&format!("add sum rival {line}")).gives(2, &[complaint]);
    }
    assert_eq!(files(&folder), before);
    folder.run("add sum rival shell --reference").gives(0, &["shell.sh"]);
    assert!(files(&folder)["Cargo.toml"].contains("reference = \"shell\""));
}

#[test]
fn additions_at_once_lose_nothing() {
    let folder = sum();
    let additions = ["gen", "check", "rival a", "rival b --reference", "rival a", "validate"];
    let mut tools = additions.map(|what| folder.start(&format!("add sum {what}")));
    let mut statuses = tools.each_mut().map(|tool| tool.exit_code().unwrap());
    statuses.sort();
    assert_eq!(statuses, [0, 0, 0, 0, 0, 2]);
    let manifest = folder.read("crates/sum/Cargo.toml");
    for entry in ["sum-gen", "sum-check", "sum-a", "sum-b", "sum-validate", "reference"] {
        assert_eq!(manifest.matches(entry).count(), 1, "{entry} in:\n{manifest}");
    }
}

/// The tool is stopped while it writes, and only then sent the signal, so the write is cut short.
#[test]
fn an_addition_that_is_cut_short_leaves_nothing() {
    const LINE: &str = "add sum rival copy --from main --reference";
    let folder = sum();
    folder.append("crates/sum/src/main.rs", &"// padding\n".repeat(200_000));
    let before = files(&folder);
    let rivals = folder.path("crates/sum/rivals");
    let hidden_files = || {
        let names =
            fs::read_dir(&rivals).into_iter().flatten().map(|file| file.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with(".new-xtask-")).count()
    };
    let caught_writing = || {
        _ = fs::remove_dir_all(&rivals);
        folder.write("crates/sum/Cargo.toml", &before["Cargo.toml"]);
        let mut tool = folder.start(LINE);
        while hidden_files() == 0 && tool.0.try_wait().unwrap().is_none() {}
        let stopped = kill_process(Pid::from_child(&tool.0), Signal::STOP).is_ok();
        let waited = waitpid(Some(Pid::from_child(&tool.0)), WaitOptions::UNTRACED);
        (stopped && waited.is_ok() && hidden_files() == 1).then_some(tool)
    };

    let mut tool = (0..200).find_map(|_| caught_writing()).expect("no write was caught");
    tool.signal("KILL");
    assert_eq!(tool.exit_code(), None);
    let mut left = files(&folder);
    // A hidden file that was being written is swept away later.
    left.retain(|name, _| !name.contains(".new-xtask-"));
    assert!(left == before, "{:?}", left.keys());
    // No lock outlives its holder.
    folder.run("add sum gen").gives(0, &[]);
}

#[test]
fn adding_again_completes_what_a_kill_left() {
    let folder = sum();
    folder.write("crates/sum/rivals/copy.rs", SUM);
    folder.run("add sum rival copy --from main").gives(0, &["now registered"]);
    assert!(folder.read("crates/sum/Cargo.toml").contains("path = \"rivals/copy.rs\""));
}
