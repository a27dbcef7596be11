//! What a problem's site changes about its verdicts.

use crate::bundling::workspace;
use crate::fixture::{Folder, SUM, lacks};

const CODEFORCES: &str = "url = \"https://codeforces.com/contest/1/problem/A\"";

/// Adds a problem whose answer is the cfgs that its library and its main see.
fn cfg_problem(folder: &Folder, name: &str, settings: &str, answer: &str) {
    let seen = "[cfg!(ONLINE_JUDGE), cfg!(atcoder), cfg!(own)].map(u8::from)";
    folder.manifest("lib", "");
    folder.write("crates/lib/src/lib.rs", format!("pub fn seen() -> [u8; 3] {{ {seen} }}"));
    let main =
        format!("fn main() {{ assert_eq!(lib::seen(), {seen}); print!(\"{{:?}}\", {seen}) }}");
    let dependencies = "[dependencies]\nlib = { path = \"../lib\" }";
    folder.problem(name, &format!("{settings}\n{dependencies}"), &main);
    folder.case(&format!("testdata/{name}/small"), "", answer);
}

#[test]
fn each_problem_sees_its_own_sites_cfgs_and_nothing_is_built_twice() {
    let folder = Folder::workspace().env("RUSTC_WRAPPER", "logged");
    folder.script("bin/logged", "echo \"$@\" >> \"$TMPDIR/../calls\"\nexec \"$@\"");
    cfg_problem(&folder, "a", CODEFORCES, "[1, 0, 0]");
    cfg_problem(&folder, "b", "site = \"atcoder\"", "[0, 1, 0]");
    cfg_problem(&folder, "c", "", "[0, 0, 0]");
    for _ in 0..2 {
        folder.run("judge").gives(0, &["3 passed"]);
        assert_eq!(folder.read("calls").matches("--crate-name lib").count(), 3);
    }
}

#[test]
fn run_is_local_and_sees_no_cfgs() {
    let folder = Folder::workspace();
    cfg_problem(&folder, "a", CODEFORCES, "");
    assert_eq!(folder.run("run a").gives(0, &[]).stdout, "[0, 0, 0]");
}

#[test]
fn the_cfgs_also_arrive_where_the_linker_sets_the_stack() {
    let folder = Folder::workspace().env("XTASK_BACKEND", "portable");
    cfg_problem(&folder, "a", CODEFORCES, "[1, 0, 0]");
    folder.run("judge").gives(0, &["1 passed"]);
}

#[test]
fn the_users_rustflags_stay_wherever_they_are_set() {
    let folder = Folder::workspace();
    cfg_problem(&folder, "a", CODEFORCES, "[1, 0, 1]");
    folder.write(".cargo/config.toml", "[build]\nrustflags = \"--cfg own\"");
    folder.run("judge").gives(0, &["1 passed"]);
    folder.write(".cargo/config.toml", "[target.'cfg(unix)']\nrustflags = ['--cfg', 'own']");
    folder.run("judge").gives(0, &["1 passed"]);
    folder.write(".cargo/config.toml", "");
    folder.env("RUSTFLAGS", "--cfg own").run("judge").gives(0, &["1 passed"]);
}

#[test]
fn stress_and_bench_see_the_cfgs_too_and_rustc_expects_them() {
    let folder = Folder::workspace();
    let flags = "flags = ['--cfg=club', '--cfg', 'round=\"final\"']";
    folder.append("Cargo.toml", &format!("[workspace.metadata.judge.sites.club]\n{flags}"));
    let main = "#![deny(unexpected_cfgs)]\n#[cfg(all(club, round = \"final\"))]\n";
    folder.problem("sum", "site = \"club\"", &format!("{main}{SUM}"));
    folder.run("stress sum --generator 'actor say=3' --reference cat --rounds 2").gives(0, &[]);
    folder.run("bench sum").gives(0, &[]);
}

#[test]
fn a_site_may_give_less_stack_than_memory() {
    let folder = Folder::workspace();
    let main = "fn main() { std::hint::black_box(&mut [1u8; 20 << 20]); println!(\"3\") }";
    folder.problem("deep", "", main);
    folder.run("judge").gives(0, &["1 passed"]);
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.boj]\nstack-limit = \"16MiB\"");
    folder.run("judge").gives(1, &["stack overflow"]);
}

#[test]
fn an_unknown_site_gets_the_compiler_at_hand_and_a_note() {
    let folder = Folder::workspace();
    let since_1_82 = "fn main() { println!(\"{}\", 2 + u8::from([1, 2].is_sorted())) }";
    folder.problem("sum", "url = \"https://oj.example/1\"", since_1_82);
    let note = ["oj.example's compiler is not known", "sites.NAME.domains=oj.example"];
    folder.run("bundle sum").gives(0, &note);
}

#[test]
fn a_line_that_the_sites_older_library_lacks_is_named() {
    if lacks("clippy-driver") {
        return;
    }
    let folder = Folder::workspace();
    let main = "fn main() {\n    println!(\"{}\", 2 + u8::from([1, 2].is_sorted()))\n}";
    // Nobody has this toolchain installed.
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.cses]\nrust-version = '1.57'");
    folder.problem("sum", "site = 'cses'", main);
    let texts = ["Rust 1.57 will not compile line 2", "is_sorted", "needs 1.82", "too new for"];
    folder.run("bundle sum").gives(0, &texts);
}

#[test]
fn a_site_that_optimises_at_link_time_still_lends_its_crates() {
    let main = "fn main() { println!(\"{}\", lib::one()); }\n";
    let folder = workspace(main, "pub fn one() -> i32 { 1 }", "1");
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.atcoder]\nprovides = [\"lib\"]\n");
    assert_eq!(folder.run("bundle app --site atcoder").gives(0, &["judged on 1"]).stdout, main);
}

#[test]
fn a_mistake_in_the_root_settings_names_the_fix() {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    let manifest = folder.read("Cargo.toml");
    for (settings, fix) in [
        ("editr = \"code\"", "did you mean `editor`"),
        ("dependencies = [\"--git\"]", "itertools@0.14"),
        ("sites.club.edition = [\"2021\", \"2022\"]", "no edition named `2022`"),
        ("sites.club.names = { \"p/{id}\" = \"club-{number}\" }", "parts that `p/{id}` has"),
        ("sites.club.names = { \"p/{id}\" = \"club\" }", "parts that `p/{id}` has"),
    ] {
        folder.write("Cargo.toml", format!("{manifest}[workspace.metadata.judge]\n{settings}"));
        folder.run("list").gives(2, &["in Cargo.toml", fix]);
    }
}
