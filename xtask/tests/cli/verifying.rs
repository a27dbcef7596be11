//! That what is pasted is what was tested, and where it is put.

use crate::bundling::{PRINT_ANSWER, add_dependency, bundle, workspace};
use crate::fixture::{Folder, Ran, SUM};

fn sum(settings: &str, main: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", settings, main);
    folder
}

#[test]
fn a_bundle_that_fails_is_not_emitted() {
    for (main, reason) in [
        ("fn main() {}", "WA"),
        ("fn main() { oops }", "oops"),
        ("fn main() {", "main.rs:1"),
        ("fn main() { println!(env!(\"CARGO_HOME\")); }", "CARGO_HOME"),
    ] {
        let folder = sum("", main);
        assert_eq!(folder.run("bundle sum -o out.rs").gives(1, &[reason]).stdout, "");
        assert!(!folder.path("out.rs").exists());
    }
    let ran = sum("", "fn main() {}\n").run("bundle sum --no-verify").gives(0, &["not verified"]);
    assert_eq!(ran.stdout, "fn main() {}\n");
}

#[test]
fn the_site_comes_from_the_url_and_sets_the_flags() {
    let main = "fn main() { println!(\"{}\", if cfg!(ONLINE_JUDGE) { 3 } else { 0 }); }";
    let folder = sum("url = \"https://codeforces.com/contest/1/problem/A\"", main);
    folder.run("bundle sum").gives(0, &["for codeforces"]);
    folder.run("bundle sum --site boj").gives(1, &["WA"]);
    folder.run("judge").gives(0, &["1 passed"]);
    folder.run("judge --bundled").gives(0, &["1 passed"]);
}

#[test]
fn a_workspace_may_change_a_site() {
    let folder = sum("", SUM);
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.boj]\nrust-version = \"1.1\"\n");
    folder.run("bundle sum").gives(0, &["boj has Rust 1.1, but the newer"]);
    folder.append("Cargo.toml", "source-limit = \"100B\"\n");
    folder.run("bundle sum").gives(1, &["at most 100"]);
    folder.append("Cargo.toml", "flag = []\n");
    folder.run("bundle sum").gives(2, &["Cargo.toml", "did you mean `flags`"]);
}

#[test]
fn a_crate_that_the_site_provides_stays_an_import() {
    let main = "fn main() { println!(\"{}\", lib::one()); }\n";
    let folder = workspace(main, "pub fn one() -> i32 { 1 }", "1");
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.club]\nprovides = [\"lib\"]\n");
    assert_eq!(folder.run("bundle app --site club").gives(0, &["judged on 1"]).stdout, main);
}

#[test]
fn a_library_may_use_what_a_macro_of_the_sites_crate_makes() {
    let library = "mod made { dep::define!(value); }
        use made::*;
        pub fn answer() -> u32 { value() }";
    let folder = workspace(PRINT_ANSWER, library, "42");
    let define =
        "#[macro_export] macro_rules! define { ($f:ident) => { pub fn $f() -> u32 { 42 } } }";
    add_dependency(&folder, "", define);
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.boj]\nprovides = [\"dep\"]\n");
    assert!(!bundle(&folder).contains("42"));
}

#[test]
fn without_cases_it_is_compiled_with_a_warning() {
    let folder = sum("", SUM);
    std::fs::remove_dir_all(folder.path("testdata")).unwrap();
    assert_eq!(folder.run("bundle sum").gives(0, &["warning", "compiled only"]).stdout, SUM);
}

#[test]
fn a_rival_is_bundled_and_judged_on_its_own_cases() {
    let folder = sum("rivals.three.cases = \"small\"", SUM);
    let rival = "fn main() { println!(\"3\"); }\n";
    folder.example("sum", "rivals/three", rival);
    folder.case("testdata/sum/large", "9 9", "18");
    assert_eq!(folder.run("bundle sum --solution three").gives(0, &["1 case"]).stdout, rival);
}

#[test]
fn the_same_source_gives_the_same_bytes_anywhere() {
    let make = || workspace("fn main() { lib::a(); lib::b() }", "pub fn a() {} pub fn b() {}", "");
    let [one, other] = [make(), make()].map(|folder| folder.run("bundle app").gives(0, &[]).stdout);
    assert_eq!(one, other);
}

#[test]
fn it_goes_to_a_file_but_never_over_a_source() {
    let folder = sum("", SUM);
    assert_eq!(folder.run("bundle sum -o out/a.rs").gives(0, &["out/a.rs"]).stdout, "");
    assert_eq!(folder.read("out/a.rs"), SUM);
    folder.run("bundle sum -o crates/sum/src/main.rs").gives(2, &["one of your source files"]);
}

#[test]
fn the_last_line_claims_only_what_was_checked() {
    let folder = sum("", "fn main() { println!(\"3.001\") }");
    let last_line = |flags: &str| {
        let ran = folder.run(&format!("bundle sum -o out.rs {flags}")).gives(0, &[]);
        ran.stderr.lines().last().unwrap().split(", ").nth(1).unwrap().to_owned()
    };
    assert_eq!(last_line("--compare none"), "run on 1 case but no output checked");
    folder.write("testdata/sum/stress-1.in", "5 5");
    assert_eq!(last_line("--compare float:0.01"), "judged on 1 case and only run on 1 more");
    folder.run("bundle sum --tests nowhere").gives(2, &["no folder nowhere"]);

    // It rejects the output for the saved counterexample alone.
    folder.script("bin/check", "! grep -q 5 \"$1\"");
    folder.run("bundle sum --checker check").gives(2, &["stress-1 has no answer"]);
    folder.run("bundle sum --checker check --answer-optional").gives(1, &["WA", "stress-1"]);
}

#[test]
fn without_verifying_it_still_says_that_the_bundle_did_not_compile() {
    let folder = workspace(PRINT_ANSWER, "pub fn answer() -> u32 { \"text\" }", "");
    let texts = ["warning: this bundle does not compile", "fn answer"];
    folder.run("bundle app --no-verify").gives(0, &texts);
}

#[test]
fn a_leftover_dbg_gets_a_warning() {
    let folder = sum("", "fn main() { println!(\"{}\", dbg!(1 + 2)); /* dbg!(0) */ dbg!(); }");
    folder.run("bundle sum --no-verify").gives(0, &["warning", "`dbg!(1 + 2)` and 1 more"]);
}

#[test]
fn a_bundle_over_the_limit_shows_its_modules_and_a_huge_one_is_not_compiled() {
    // rustc would reject the table, whose length is wrong.
    let library = format!(
        "pub mod small {{ pub const N: usize = 1; }}
         pub mod data {{ pub mod table {{ pub static T: [u64; 1] = [{}]; }} }}",
        "1234567890123456789,".repeat(50_000)
    );
    let folder = workspace("fn main() { lib::data::table::T[lib::small::N]; }", &library, "");
    let ran = folder.run("bundle app --site codeforces").gives(1, &["at most 65536"]);
    let mut rows = ran.stderr.lines().skip_while(|line| !line.contains("at most")).skip(1);
    let largest: Vec<_> = rows.next().unwrap().split_whitespace().collect();
    assert_eq!(largest[1], "lib::data::table");
    assert_eq!(largest[0].parse::<u32>().unwrap() / 1000, 1000);
    assert!(rows.any(|row| row.ends_with("the solution")), "{ran:#?}");
}

#[test]
fn deep_nesting_is_bundled_or_refused_with_its_place() {
    let nested = |depth| format!("fn main() {{ {}0{}; }}", "(".repeat(depth), ")".repeat(depth));
    sum("", &nested(250)).run("bundle sum --no-verify").gives(0, &["not verified"]);
    sum("", &nested(1000)).run("bundle sum").gives(2, &["main.rs:1:", "nested more than 256 deep"]);
}

#[test]
fn the_compiler_that_the_folder_pins_is_the_one_that_compiles() {
    let folder = sum("", SUM);
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.boj]\nrust-version = \"1.2\"\n");
    let sysroot = Ran::of(std::process::Command::new("rustc").arg("--print=sysroot")).stdout;
    let real = format!("'{}/bin/rustc'", sysroot.trim());
    let pinned = folder.path("pinned").display().to_string();
    let old = format!(
        r#"case "$1" in
            -vV) {real} -vV | sed 's/^release: .*/release: 1.2.0/' ;;
            --print=sysroot) echo '{pinned}' ;;
            main.rs) echo 'too new for the pinned compiler' >&2; exit 1 ;;
            *) exec {real} "$@" ;;
        esac"#
    );
    folder.script("pinned/bin/rustc", &old);
    // Like rustup's, this one picks a toolchain by the folder that it is run in.
    let pick = format!("test -e rust-toolchain.toml && exec '{pinned}/bin/rustc' \"$@\"");
    folder.script("bin/rustc", &format!("{pick}\nexec {real} \"$@\""));
    folder.script("bin/cargo", &format!("exec '{}' \"$@\"", env!("CARGO")));
    folder.write("rust-toolchain.toml", "");
    let mut installed_tool = folder.command("bundle sum");
    installed_tool.env_remove("CARGO").env_remove("RUSTC");
    Ran::of(&mut installed_tool).gives(1, &["Rust 1.2", "too new for the pinned compiler"]);
}

#[test]
fn what_only_other_members_need_is_not_downloaded() {
    let folder = workspace(PRINT_ANSWER, "pub fn answer() -> u32 { near::VALUE }", "42");
    // A registry in a folder, whose index lists `far` although its archive is missing.
    let config =
        "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\nlocal-registry = \"registry\"";
    folder.write(".cargo/config.toml", config);
    folder.write(
        "near-1.0.0/Cargo.toml",
        "[package]\nname = \"near\"\nversion = \"1.0.0\"\nlicense = \"MIT\"",
    );
    folder.write("near-1.0.0/src/lib.rs", "pub const VALUE: u32 = 42;");
    let pack = "mkdir registry && tar -czf registry/near-1.0.0.crate near-1.0.0 && \
        cat registry/near-1.0.0.crate | (sha256sum || shasum -a 256)";
    let packed =
        Ran::of(std::process::Command::new("sh").args(["-c", pack]).current_dir(folder.path("")));
    let checksum = packed.stdout.split(' ').next().unwrap();
    for (name, index) in [("near", "ne/ar/near"), ("far", "3/f/far")] {
        let entry = serde_json::json!({
            "name": name, "vers": "1.0.0", "deps": [], "features": {}, "cksum": checksum,
        });
        folder.write(&format!("registry/index/{index}"), entry.to_string());
    }
    folder.manifest("lib", "[dependencies]\nnear = \"1\"");
    folder.manifest("tool", "[dev-dependencies]\nfar = \"1\"");
    folder.write("crates/tool/src/lib.rs", "");
    let home = folder.path(".home").display().to_string();
    let folder = folder.env("CARGO_NET_OFFLINE", "true").env("CARGO_HOME", &home);
    folder.run("bundle app").gives(0, &["// near 1.0.0, licence: MIT", "judged on 1 case"]);
}
