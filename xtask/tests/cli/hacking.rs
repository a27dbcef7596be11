//! `stress --reference main`.

use crate::fixture::{Folder, SUM};

fn workspace() -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", "", SUM);
    folder.write("crates/p/jury/input.shape", "a: 1..9\nb: 1..9");
    folder.example("p", "rivals/theirs", &SUM.replace(".sum::<i32>()", ".sum::<i32>() % 18"));
    folder
}

#[test]
fn a_hack_is_printed_ready_to_paste_and_saved_only_if_asked() {
    let folder = workspace();
    folder.run("stress --solution theirs --rounds 3").gives(0, &["`--reference main`"]);
    for solution in ["--solution theirs", "--command crates/p/rivals/theirs.rs"] {
        let ran = folder.run(&format!("stress {solution} --reference main")).gives(1, &[]);
        assert!(ran.stdout.ends_with("to paste:\n9\n9\n"), "{ran:?}");
        assert_eq!(folder.list("testdata/p").len(), 2);
    }
    folder.run("stress --solution theirs --reference main --save").gives(1, &["saved:"]);
    assert_eq!(folder.read("testdata/p/stress-1.out"), "18\n");
}

#[test]
fn a_rival_can_be_named_too_but_nothing_is_its_own_reference() {
    let folder = workspace();
    folder.run("stress --reference main").gives(2, &["the same program"]);
    folder.run("stress --reference theirs").gives(1, &["expected 0, got 18"]);
}
