//! From a saved edit to its verdict, which is what a contestant waits for most often.

use crate::race::time;
use crate::racer::{Racer, run};
use crate::scratch::Scratch;
use crate::table::Target::AtMostTimes;
use crate::table::{Table, Under};
use anyhow::{Context, Result, ensure};
use std::cell::Cell;
use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

const PROBLEM: &str = "hide-and-seek";
/// Long enough for a watch to have gone back to waiting, as it has when a person saves.
const THINKING: Duration = Duration::from_millis(100);

/// Each turn saves a change of its own, and so has to compile the solution again. `among` follows
/// the name of each row.
pub fn measure(table: &mut Table, scratch: &Scratch, among: &str) -> Result<()> {
    let source = fs::read_to_string(scratch.path(&main_of(PROBLEM)))?;
    let edits = Cell::new(0);
    let edit = |problem: &str| {
        edits.set(edits.get() + 1);
        scratch.write(&main_of(problem), format!("{source}// Edit {}.\n", edits.get())).map(drop)
    };
    let edit_then = |problem: &str, mut command: Command| {
        edit(problem)?;
        run(&mut command).map(drop)
    };
    let build =
        |problem: &str| edit_then(problem, scratch.cargo(&format!("build --release -p {problem}")));

    // A one-off `cargo xtask` also pays for Cargo's check that the tool is up to date.
    let through_cargo = || edit_then(PROBLEM, scratch.cargo(&format!("xtask judge {PROBLEM}")));
    table.race(
        Racer::function(format!("an edit to its verdict{among}"), through_cargo),
        Racer::function("`cargo build`", || build(PROBLEM)),
        AtMostTimes(1.9),
    )?;
    let installed = || edit_then(PROBLEM, scratch.tool(&format!("judge {PROBLEM}")));
    table.race(
        Racer::function(format!("an edit to its verdict{among}, installed"), installed),
        Racer::function("`cargo build`", || build(PROBLEM)),
        AtMostTimes(1.5),
    )?;

    // The yardstick edits a twin, so that the watch does not work during its turn.
    let twin = "twin";
    let manifest = fs::read_to_string(scratch.path(&format!("crates/{PROBLEM}/Cargo.toml")))?;
    let (package, _examples) = manifest.split_once("[[example]]").unwrap_or((&manifest, ""));
    scratch.write(&format!("crates/{twin}/Cargo.toml"), package.replace(PROBLEM, twin))?;
    edit(twin)?;
    let mut watch = Watch::start(scratch)?;
    let save = || edit(PROBLEM).and_then(|()| watch.await_verdict());
    table.race(
        Racer::function(format!("a save to its verdict under `--watch`{among}"), save)
            .after(THINKING),
        Racer::function("`cargo build`", || build(twin)).after(THINKING),
        AtMostTimes(1.45),
    )?;
    drop(watch);
    Ok(fs::remove_dir_all(scratch.path(&format!("crates/{twin}")))?)
}

/// The first verdict of a site's first problem, over that of its second.
pub fn after_warm(table: &mut Table, scratch: &Scratch) -> Result<()> {
    const TURNS: usize = 3;
    const SOLUTION: &str = "use itertools::Itertools;
#[proconio::fastout]
fn main() {
    proconio::input! { n: usize }
    println!(\"{}\", ac_library::Dsu::new(n).groups().iter().map(Vec::len).join(\" \"));
}";
    let first_verdict = |name: &str| {
        run(&mut scratch
            .tool(&format!("new {name} --url https://atcoder.jp/contests/x/tasks/{name}")))?;
        scratch.write(&main_of(name), SOLUTION)?;
        scratch.write(&format!("testdata/{name}/1.in"), "2\n")?;
        scratch.write(&format!("testdata/{name}/1.out"), "1 1\n")?;
        time(|| run(&mut scratch.tool(&format!("judge {name}"))))
    };
    let turn = |_| {
        _ = fs::remove_dir_all(scratch.path("target/built"));
        run(&mut scratch.tool("warm atcoder"))?;
        let ratio = first_verdict("first")?.div_duration_f64(first_verdict("second")?);
        for folder in ["crates/first", "crates/second", "testdata/first", "testdata/second"] {
            fs::remove_dir_all(scratch.path(folder))?;
        }
        Ok(ratio)
    };
    table.amount(
        "AtCoder's first verdict after `warm`, over a later one",
        Under::Times(2.0),
        || {
            let crates = "sites.atcoder.dependencies=proconio,itertools,ac-library-rs";
            run(&mut scratch.tool(&format!("set --workspace {crates}")))?;
            let mut ratios = (0..TURNS).map(turn).collect::<Result<Vec<_>>>()?;
            ratios.sort_by(f64::total_cmp);
            Ok(ratios[TURNS / 2])
        },
    )
}

fn main_of(problem: &str) -> String {
    format!("crates/{problem}/src/main.rs")
}

/// A running `judge --watch`, which ends when this is dropped.
struct Watch {
    tool: Child,
    printed: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    fn start(scratch: &Scratch) -> Result<Self> {
        let mut command = scratch.tool(&format!("judge {PROBLEM} --watch"));
        // `cargo xtask` tells the tool which Cargo to call.
        command.env("CARGO", env!("CARGO")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut tool = command.spawn()?;
        let printed = BufReader::new(tool.stdout.take().expect("it is piped")).lines();
        let mut watch = Self { tool, printed };
        watch.await_verdict()?;
        Ok(watch)
    }

    fn await_verdict(&mut self) -> Result<()> {
        loop {
            let line = self.printed.next().context("the watch has ended")??;
            ensure!(!line.contains(" failed"), "the watch said: {line}");
            if line.ends_with(" passed") {
                return Ok(());
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.tool.kill();
        _ = self.tool.wait();
    }
}
