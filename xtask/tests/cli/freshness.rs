//! What is judged is decided by the content of the files, and never by their times.

use crate::fixture::{Folder, Ran, SUM, lacks};
use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::{Duration, SystemTime};

fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

fn write_old(folder: &Folder, name: &str, text: &str) {
    folder.write(name, text);
    File::open(folder.path(name)).unwrap().set_modified(long_ago()).unwrap();
}

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}); }}")
}

fn judge(folder: &Folder, command: &str) -> Ran {
    folder.run(&format!("judge --tests tests --command '{command}'"))
}

#[test]
fn a_crate_is_built_again_whenever_older_files_take_its_place() {
    let folder = Folder::workspace();
    folder.manifest("lib", "");
    folder.write("crates/lib/src/lib.rs", "pub const N: i32 = 3;");
    folder.problem("sum", "[dependencies]\nlib = { path = '../lib' }", &printing("lib::N"));
    folder.run("judge").gives(0, &[]);

    write_old(&folder, "crates/lib/src/lib.rs", "pub const N: i32 = 4;");
    folder.run("judge").gives(1, &["got 4"]);
    let modified = folder.path("crates/lib/src/lib.rs").metadata().unwrap().modified().unwrap();
    assert_eq!(modified, long_ago());

    write_old(&folder, "five/main.rs", &printing("5"));
    write_old(&folder, "six/main.rs", &printing("6"));
    let sources = folder.path("crates/sum/src");
    fs::remove_dir_all(&sources).unwrap();
    symlink(folder.path("five"), &sources).unwrap();
    folder.run("judge").gives(1, &["got 5"]);
    fs::remove_file(&sources).unwrap();
    symlink(folder.path("six"), &sources).unwrap();
    folder.run("judge").gives(1, &["got 6"]);
}

#[test]
fn a_build_scripts_data_counts_too() {
    let folder = Folder::workspace();
    folder.problem("sum", "", &printing("include!(concat!(env!(\"OUT_DIR\"), \"/n\"))"));
    let copy = r#"std::fs::copy("n", std::env::var("OUT_DIR").unwrap() + "/n").unwrap();"#;
    folder.write("crates/sum/build.rs", format!("fn main() {{ {copy} }}"));
    for (number, status) in [("3", 0), ("4", 1)] {
        write_old(&folder, "crates/sum/n", number);
        folder.run("judge").gives(status, &[]);
    }
}

#[test]
fn so_does_what_a_build_script_reads_of_rust_or_outside_its_crate() {
    for (file, path) in [("crates/sum/n.rs", "n.rs"), ("tables/n", "../../tables/n")] {
        let folder = Folder::workspace();
        folder.problem("sum", "", &printing("include!(concat!(env!(\"OUT_DIR\"), \"/n\"))"));
        let script = format!(
            r#"fn main() {{
                println!("cargo:rerun-if-changed={path}");
                std::fs::copy("{path}", std::env::var("OUT_DIR").unwrap() + "/n").unwrap();
            }}"#
        );
        folder.write("crates/sum/build.rs", script);
        for (number, status) in [("3", 0), ("4", 1), ("3", 0)] {
            write_old(&folder, file, number);
            folder.run("judge").gives(status, &[]);
        }
    }
}

#[test]
fn a_second_file_for_a_module_is_noticed() {
    for [first, second] in [["m.rs", "m/mod.rs"], ["m/mod.rs", "m.rs"]] {
        let folder = Folder::workspace();
        folder.problem("sum", "", &format!("mod m; {}", printing("m::N")));
        folder.write(&format!("crates/sum/src/{first}"), "pub const N: i32 = 3;");
        folder.run("judge").gives(0, &[]);
        write_old(&folder, &format!("crates/sum/src/{second}"), "pub const N: i32 = 4;");
        folder.run("judge").gives(1, &["CE", "E0761"]);
    }
}

#[test]
fn cargos_own_checksums_do_not_make_it_build_again() {
    let folder = Folder::workspace().env("RUSTC_BOOTSTRAP", "1");
    folder.write(".cargo/config.toml", "[unstable]\nchecksum-freshness = true");
    folder.script(
        "bin/counting",
        &format!("echo \"$*\" >> '{}'; exec \"$@\"", folder.path("calls").display()),
    );
    let folder = folder.env("RUSTC_WRAPPER", "counting");
    folder.problem("sum", "", SUM);
    for _ in 0..2 {
        folder.run("judge").gives(0, &[]);
        assert_eq!(folder.read("calls").matches("--crate-name sum").count(), 1);
    }
}

#[test]
fn two_clones_may_share_a_target_folder() {
    let shared = Folder::new();
    let clones = [SUM, &printing("4")].map(|main| {
        let folder =
            Folder::workspace().env("CARGO_TARGET_DIR", shared.path("t").to_str().unwrap());
        folder.problem("sum", "", main);
        folder
    });
    clones[0].run("judge").gives(0, &[]);
    clones[1].run("judge").gives(1, &["got 4"]);
}

#[test]
fn a_watch_follows_a_module_outside_the_crate() {
    let folder = Folder::workspace();
    let main = format!("#[path = \"../../../shared/n.rs\"] mod n; {}", printing("n::N"));
    folder.problem("sum", "", &main);
    folder.write("shared/n.rs", "pub const N: i32 = (;");
    let _tool = folder.start("judge sum --watch");
    folder.await_log("watching", 1);
    folder.write("shared/n.rs", "pub const N: i32 = 3;");
    folder.await_log("1 passed", 1);
    write_old(&folder, "shared/n.rs", "pub const N: i32 = 4;");
    folder.await_log("got 4", 1);
    write_old(&folder, "shared/n.rs", "pub const N: i32 = 5;");
    folder.await_log("got 5", 1);
}

#[test]
fn every_header_counts_and_so_does_one_that_appears() {
    if lacks("gcc") {
        return;
    }
    let folder = Folder::with_case("", "0\n");
    let include = folder.path("system").to_str().unwrap().to_owned();
    let folder = folder.env("C_INCLUDE_PATH", &include);
    let source = r#"#include "n.h"
#include <stdio.h>
#if __has_include(<extra/more.h>)
#define N 9
#endif
int main() { printf("%d\n", N); }"#;
    folder.write("a.c", source);
    let check = |header: &str, text: &str, got: &str| {
        write_old(&folder, header, text);
        judge(&folder, "a.c").gives(1, &[&format!("got {got}")]);
    };
    check("system/n.h", "#define N 1", "1");
    check("system/n.h", "#define N 2", "2");
    folder.write("inner.h", "#define N 3");
    check("n.h", "#pragma GCC system_header\n#include \"inner.h\"", "3");
    check("inner.h", "#define N 4", "4");

    folder.write("n.h", "#define N 5");
    let mut precompile = std::process::Command::new("gcc");
    precompile.args(["-std=gnu17", "-O2", "-DONLINE_JUDGE", "n.h", "-o", "n.h.gch"]);
    precompile.current_dir(folder.path("."));
    Ran::of(&mut precompile).gives(0, &[]);
    judge(&folder, "a.c").gives(1, &["got 5"]);
    fs::remove_file(folder.path("n.h.gch")).unwrap();
    check("n.h", "#define N 6", "6");
    check("system/extra/more.h", "", "9");
}

#[test]
fn no_run_finds_what_another_wrote_beside_itself() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::with_case("", "False\n");
    folder.case("tests/2", "", "False\n");
    let source = "import os\nmark = __file__ + '~'\nprint(os.path.exists(mark))\nopen(mark, 'w')";
    folder.write("a.py", source);
    for _ in 0..2 {
        folder.run("judge --tests tests --command a.py -j 1").gives(0, &["2 passed"]);
    }
    assert!(!folder.path("a.py~").exists());
    let cache = folder.path(".cache/xtask/programs").metadata().unwrap();
    assert_eq!(cache.permissions().mode() & 0o777, 0o700);
}
