//! What each release stored opens whole. The folders `fixtures/format-N` were made with those
//! releases' own commands, and must never be changed. Their manifests end in `.stored`, to hide
//! them from Cargo.

use crate::creating::import;
use crate::fixture::Folder;
use serde_json::json;
use std::path::Path;

fn stored_in(format: &str) -> Folder {
    let folder = Folder::workspace_with_common();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(format);
    for entry in walkdir::WalkDir::new(&stored).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&stored).unwrap().to_str().unwrap();
            folder.write(name.trim_end_matches(".stored"), std::fs::read(entry.path()).unwrap());
        }
    }
    folder
}

#[test]
fn the_settings_cases_and_rivals_of_format_1_are_all_read() {
    let folder = stored_in("format-1");
    folder.run("list").gives(0, &["timus-problem-aspx-1027", "Echo", "gen", "brute"]);
    folder.run("judge --rivals").gives(0, &["1.50 s, 64 MiB", "6 passed"]);
}

#[test]
fn a_problem_of_format_1_is_recognised_and_its_site_and_templates_are_used() {
    let folder = stored_in("format-1");
    let url = "https://acm.timus.ru/problem.aspx?space=1&num=";
    import(&folder, &format!("{url}1027"), json!({}))
        .gives(0, &["timus-problem-aspx-1027 is already here; nothing was changed"]);
    std::fs::remove_file(folder.path("xtask/templates/manifest.toml")).unwrap();
    import(&folder, &format!("{url}1028"), json!({})).gives(0, &["created crates/timus-1028"]);
    assert!(folder.read("crates/timus-1028/src/main.rs").contains("// My own template."));
    assert!(folder.read("crates/timus-1028/Cargo.toml").contains("rust-version = \"1.74\""));
}

#[test]
fn the_shape_settings_template_and_archive_of_format_2_are_all_read() {
    let folder = stored_in("format-2");
    folder.run("judge --rivals").gives(0, &["1.50 s, 64 MiB", "club-1 (shell)", "4 passed"]);
    folder.run("stress club-1 --rounds 20").gives(0, &[]);
    import(&folder, "https://club.example/task/2", json!({})).gives(0, &["club-2 is archived"]);
    folder.run("archive --restore club-2").gives(0, &[]);
    folder.run("judge club-2").gives(0, &["1 passed"]);
    import(&folder, "https://club.example/task/3", json!({})).gives(0, &["created crates/club-3"]);
    assert!(folder.read("crates/club-3/src/main.rs").contains("// My own template."));
    assert!(folder.read("crates/club-3/Cargo.toml").contains("ignore-case = true"));
}

#[test]
fn the_draft_settings_and_edited_template_of_format_3_are_all_read() {
    let folder = stored_in("format-3");
    folder.run("judge --rivals").gives(0, &["club-1 (brute)", "4 passed"]);
    folder.run("set club-1").gives(0, &["compare=float:1e-6", "allow-overflow=true"]);
    folder.run("stress club-1 --rounds 20").gives(0, &["compared in every round"]);
    folder.run("probe club-1").gives(0, &["kept the limits"]);
    let bundle = folder.run("bundle club-1").gives(0, &["judged on 2 cases"]).stdout;
    assert!(bundle.contains("https://git.example/contests"), "{bundle}");
    folder.run("archive --restore club-2").gives(0, &[]);
    import(&folder, "https://club.example/task/3", json!({})).gives(0, &["created crates/club-3"]);
    assert!(folder.read("crates/club-3/src/main.rs").contains("// My own template."));
}
