//! The crates that new problems get, from a registry that is only a folder.

use crate::creating::assert_builds_without_warnings;
use crate::fixture::{Folder, Ran};

const ATCODER: &str = "--url https://atcoder.jp/contests/x/tasks/x_a";

/// The registry has `itertools` 0.13.1 for Rust 1.60, and two later versions for Rust 1.80.
fn workspace(dependencies: &str) -> Folder {
    let folder = Folder::workspace_with_common();
    let source = "[source]\ncrates-io.replace-with = 'folder'\nfolder.directory = 'registry'";
    folder.write(".cargo/config.toml", source);
    for (version, rust) in [("0.13.1", "1.60"), ("0.14.0", "1.80"), ("0.14.1", "1.80")] {
        let keys = format!("version = '{version}'\nrust-version = '{rust}'\nedition = '2021'");
        let file = |name| format!("registry/itertools-{version}/{name}");
        folder.write(&file("Cargo.toml"), format!("[package]\nname = 'itertools'\n{keys}"));
        folder.write(&file("src/lib.rs"), "");
        folder.write(&file(".cargo-checksum.json"), r#"{"files": {}}"#);
    }
    let features = "[features]\nderive = []\nmore = []";
    let package = "[package]\nname = 'proconio'\nversion = '0.5.0'\nedition = '2021'";
    folder.write("registry/proconio/Cargo.toml", format!("{package}\n{features}"));
    folder
        .write("registry/proconio/src/lib.rs", "#[cfg(feature = \"derive\")] pub fn fastout() {}");
    folder.write("registry/proconio/.cargo-checksum.json", r#"{"files": {}}"#);
    folder.append(
        "Cargo.toml",
        &format!("[workspace.metadata.judge]\ndependencies = {dependencies}"),
    );
    folder
}

#[track_caller]
fn check(folder: &Folder, name: &str, flags: &str, line: &str) {
    folder.run(&format!("new {name} {flags}")).gives(0, &[]);
    let manifest = folder.read(&format!("crates/{name}/Cargo.toml"));
    assert!(manifest.contains(line), "{manifest}");
}

#[test]
fn a_new_problem_gets_the_sites_version_or_else_one_that_its_compiler_builds() {
    let folder = workspace("['itertools', 'mine', 'common']");
    folder.manifest("mine", "");
    folder.write("crates/mine/src/lib.rs", "");
    check(&folder, "a", "", "itertools = \"0.13\"\nmine = { path = \"../mine\" }\n");
    check(&folder, "b", "--url oj.example", "itertools = \"0.14\"");
    folder.run(&format!("new c {ATCODER}")).gives(0, &["itertools 0.14.0 replaces 0.14.1"]);
    assert!(folder.read("crates/c/Cargo.toml").contains("itertools = \"=0.14.0\""));
    assert_builds_without_warnings(&folder);
}

#[test]
fn the_sites_version_gives_way_to_a_newer_one_that_another_crate_needs() {
    let folder = workspace("['itertools@0.14.1']");
    check(&folder, "a", "--url oj.example", "itertools = \"0.14.1\"");
    folder.run(&format!("new b {ATCODER}")).gives(0, &["newer dependencies than the site has"]);
    assert_builds_without_warnings(&folder);
}

#[test]
fn a_crate_that_does_not_exist_leaves_the_workspace_working() {
    for missing in ["['itertool']", "['itertools@9']"] {
        let folder = workspace(missing);
        folder.run("new a").gives(2, &["itertool", "`dependencies`"]);
        assert_eq!(folder.list("crates"), ["common"]);
    }
}

#[test]
fn an_unresolved_crate_gets_the_command_that_adds_it() {
    let folder = workspace("[]");
    folder.problem("a", "", "fn main() { ac_library::Dsu::new(1); }");
    folder.problem("b", "site = 'atcoder'", "use proconio::input;\nfn main() {}");
    folder.problem("c", "", "use itertools::Itertools;\nfn main() {}");
    folder.problem("d", "[dependencies]\nitertools = '0.13'", "use itertools::No;\nfn main() {}");
    folder.problem("e", "", "use unheard_of::Thing;\nfn main() {}");
    let hints = ["-p a ac-library-rs`", "-p b proconio@=0.5.0 -F derive`", "-p c itertools`"];
    let ran = folder.run("judge").gives(1, &hints);
    assert_eq!(ran.stdout.matches("hint:").count(), 3, "{}", ran.stdout);
}

#[test]
fn a_site_has_its_own_dependencies_with_its_features() {
    let folder = workspace("[]");
    folder.run("set --workspace sites.atcoder.dependencies=proconio+more,itertools").gives(0, &[]);
    let lines = "proconio = { version = \"=0.5.0\", features = [\"derive\", \"more\"] }\n\
        itertools = \"=0.14.0\"\n";
    check(&folder, "a", ATCODER, lines);
    check(&folder, "b", "", "common");
    assert!(!folder.read("crates/b/Cargo.toml").contains("proconio"));
    folder.run("set --workspace dependencies=proconio/derive").gives(2, &["proconio@0.5+derive"]);
}

#[test]
fn one_hinted_command_adds_every_missing_crate_and_feature() {
    let folder = workspace("[]");
    let main = "use itertools::*;\nuse std::num;\n\
        fn main() { proconio::fastout(); println!(\"{}\", num::Wrapping(3)) }";
    folder.problem("all", "site = 'atcoder'", main);
    let old = "site = 'atcoder'\n[dependencies]\nproconio = '=0.5.0'";
    folder.problem(
        "feature",
        old,
        "use proconio::fastout;\nfn main() { fastout(); println!(\"3\") }",
    );
    for problem in ["feature", "all"] {
        let ran = folder.run(&format!("judge {problem}")).gives(1, &["CE"]);
        let command = ran.field("hint:").split('`').nth(1).unwrap();
        let mut cargo = std::process::Command::new(env!("CARGO"));
        Ran::of(cargo.args(command.split(' ').skip(1)).current_dir(folder.path(""))).gives(0, &[]);
        folder.run(&format!("judge {problem}")).gives(0, &["1 passed"]);
    }
}

#[test]
fn a_bundle_that_is_checked_with_another_version_of_the_sites_crate_says_so() {
    let folder = workspace("[]");
    let settings = "site = 'atcoder'\n[dependencies]\nitertools = '0.13'";
    folder.problem("a", settings, "use itertools as _;\nfn main() { println!(\"3\") }");
    let warning = "atcoder has itertools 0.14.0, but the bundle is checked with 0.13.1";
    // This Cargo then keeps a library's metadata apart, as newer ones do.
    let folder = folder.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    folder.run("bundle a").gives(0, &[warning, "-p a itertools@=0.14.0`", "judged on 1 case"]);
}

#[test]
fn after_warm_a_sites_first_problem_compiles_only_itself() {
    let folder = workspace("[]").env("RUSTC_WRAPPER", "logged");
    folder.script("bin/logged", "echo \"$@\" >> \"$TMPDIR/../calls\"\nexec \"$@\"");
    folder.run("set --workspace sites.atcoder.dependencies=itertools").gives(0, &[]);
    folder.run("warm atcodr").gives(2, &["did you mean `atcoder`"]);
    folder.run("warm").gives(0, &["atcoder is ready"]);
    assert!(folder.read("calls").contains("--crate-name itertools"));
    assert_eq!(folder.list("crates"), ["common"]);
    assert!(!folder.read("Cargo.lock").contains("warm"));

    folder.write("calls", "");
    folder.run(&format!("new a {ATCODER}")).gives(0, &[]);
    folder.write("crates/a/src/main.rs", "fn main() { println!(\"1\") }");
    folder.write("crates/a/jury/input.shape", "n: 1..1");
    folder.case("testdata/a/1", "1\n", "1\n");
    for command in ["judge", "probe", "run"] {
        folder.run(&format!("{command} a")).gives(0, &[]);
    }
    let calls = folder.read("calls");
    assert_eq!(calls.matches("--out-dir").count(), 3, "{calls}");
}

#[test]
fn a_library_of_the_workspace_is_offered_like_any_other_crate() {
    let folder = Folder::workspace();
    folder.manifest("my-lib", "");
    folder.write("crates/my-lib/src/lib.rs", "pub const N: i32 = 3;");
    folder.problem("sum", "", "use my_lib::N; fn main() { println!(\"{N}\") }");
    folder.run("judge").gives(1, &["`cargo add -p sum my-lib`"]);
    let mut add = std::process::Command::new("cargo");
    Ran::of(add.args(["add", "-p", "sum", "my-lib"]).current_dir(folder.path("."))).gives(0, &[]);
    folder.run("judge").gives(0, &[]);
}
