//! What a new problem starts with, and the editor that it opens in.

use crate::creating::assert_builds_without_warnings;
use crate::fixture::Folder;

/// The first line of a new problem's main.
fn heading(folder: &Folder, name: &str, flags: &str) -> String {
    folder.run(&format!("new {name} {flags}")).gives(0, &[]);
    folder.read(&format!("crates/{name}/src/main.rs")).lines().next().unwrap().into()
}

#[test]
fn the_sites_template_comes_first_and_an_edited_one_before_a_default() {
    let folder = Folder::workspace_with_common();
    let default = "//! # {{title}}\n//!\n//! {{url}}\n//!\n\
        //! To paste: `cargo xtask submit {{name}}`\n\nuse common::io::Io;\n\n\
        fn main() {\n    let mut io = {{io}};\n";
    assert_eq!(heading(&folder, "a", ""), "//! # a");

    folder.write("templates/main.rs", format!("{default}}}\n"));
    folder.write("xtask/templates/main.rs", "// old {{title}} at {{url}}");
    assert_eq!(heading(&folder, "b", "--title B --url oj.example/1"), "// old B at oj.example/1");

    folder.write("templates/main.rs", "// new");
    folder.write("templates/atcoder/main.rs", "// {{site}}");
    assert_eq!(heading(&folder, "c", ""), "// new");
    assert_eq!(heading(&folder, "d", "--url atcoder.jp/contests/x/tasks/d"), "// atcoder");

    folder.write("templates/atcoder/gen.rs", "// a generator");
    folder.run("add d gen").gives(0, &[]);
    assert_eq!(folder.read("crates/d/jury/gen.rs"), "// a generator\n");
}

#[test]
fn a_template_that_cargo_refuses_leaves_nothing() {
    let folder = Folder::workspace_with_common();
    folder.write("templates/manifest.toml", "[package]\nname = \"{{name}}\"\nedition = \"1\"");
    folder.run("new b").gives(2, &["taken back"]);
    assert_eq!(folder.list("crates"), ["common"]);
    assert!(!folder.path("testdata/b").exists());
}

#[test]
fn a_new_crate_takes_its_sites_edition_and_version_as_far_as_the_compiler_allows() {
    let folder = Folder::workspace_with_common();
    folder
        .append("Cargo.toml", "[workspace.metadata.judge.sites]\natcoder.rust-version = '1.85'\n");
    folder.append("Cargo.toml", "kattis.rust-version = '1.999'\n");
    let package = |name: &str, url: &str| {
        folder.run(&format!("new {name} --url '{url}'")).gives(0, &[]);
        let manifest: toml_edit::DocumentMut =
            folder.read(&format!("crates/{name}/Cargo.toml")).parse().unwrap();
        let text = |key| manifest["package"].get(key).and_then(|item| item.as_str());
        format!("{} {}", text("edition").unwrap(), text("rust-version").unwrap_or("any"))
    };
    assert_eq!(package("a", "boj.kr/1"), "2021 1.73");
    assert_eq!(package("b", "atcoder.jp"), "2024 1.85");
    assert_eq!(package("c", "oj.example"), "2021 any");
    assert_ne!(package("d", "kattis.com"), "2021 1.999");
    folder.append("crates/b/src/main.rs", "#[cfg(atcoder)]\nfn on_the_site() {}\n");
    assert_builds_without_warnings(&folder);
}

#[test]
fn the_editor_gets_the_new_main_and_its_failure_is_only_a_warning() {
    let folder = Folder::workspace_with_common();
    let manifest = folder.read("Cargo.toml") + "[workspace.metadata.judge]\n";
    folder.write("open.sh", "cp \"$2\" \"$1\"");
    folder.write("Cargo.toml", format!("{manifest}editor = \"sh open.sh 'the copy'\""));
    folder.run("new a").gives(0, &[]);
    assert_eq!(folder.await_line("the copy"), folder.read("crates/a/src/main.rs"));

    folder.write("Cargo.toml", format!("{manifest}editor = \"no-such-editor\""));
    folder.run("new b").gives(0, &["created", "the editor `no-such-editor` failed"]);
}
