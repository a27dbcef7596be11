//! What the tool adds to rustc's arguments, beside the user's own flags and wrappers.

use crate::fixture::{Folder, lacks};

const NEEDS_FLAG: &str = r#"#[cfg(mine)] fn main() { println!("3") }"#;

fn workspace() -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", "", NEEDS_FLAG);
    folder
}

#[test]
fn the_users_flags_and_wrapper_still_reach_rustc() {
    let folder = workspace();
    folder.run("judge sum").gives(1, &["CE"]);
    folder.write(".cargo/config.toml", "[build]\nrustflags = ['--cfg', 'mine']\n");
    folder.run("judge sum").gives(0, &["AC"]);

    workspace().env("RUSTFLAGS", "--cfg mine").run("judge sum").gives(0, &["AC"]);

    let folder = workspace().env("RUSTC_WORKSPACE_WRAPPER", "wrapper");
    folder.script("bin/wrapper", r#"exec "$@" --cfg mine"#);
    folder.run("judge sum").gives(0, &["AC"]);
}

#[test]
fn it_builds_under_sccache_without_cargo_in_front() {
    if lacks("sccache") {
        return;
    }
    let folder = workspace().env("RUSTC_WRAPPER", "sccache").env("RUSTFLAGS", "--cfg mine");
    folder.manifest("lib", "");
    folder.write("crates/lib/src/lib.rs", "");
    folder.append("crates/sum/Cargo.toml", "[dependencies]\nlib = { path = '../lib' }");
    // A server of this test's own, which ends by itself.
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut judge = folder.command("judge sum");
    judge.env("SCCACHE_SERVER_PORT", port.to_string()).env("SCCACHE_IDLE_TIMEOUT", "10");
    crate::fixture::Ran::of(judge.env_remove("CARGO")).gives(0, &["AC"]);
}
