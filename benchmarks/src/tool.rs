//! What the tool costs on top of the work that cannot be avoided.

use crate::build::Build;
use crate::editing;
use crate::race::time;
use crate::racer::{Expect, Racer, run};
use crate::scratch::Scratch;
use crate::table::Target::AtMostTimes;
use crate::table::{Table, Under};
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

/// A program that does next to nothing, with an input and its answer.
const TRIVIAL: &str = "target/release/variant-hanoi";
const SHAPE: &str = "crates/variant-hanoi/jury/input.shape";
const INPUT: &str = "2\nAB BA CA BC CB AC\n";
const ANSWER: &str = "5\n";
const JOBS: usize = 2;

/// It runs even if its row is not wanted, since it builds the tool for all the others.
pub fn first_build(table: &mut Table, scratch: &Scratch) -> Result<()> {
    let seconds = time(|| run(&mut scratch.cargo("xtask judge")))?.as_secs_f64();
    table.amount("the first `cargo xtask judge`", Under::Seconds(65.0), || Ok(seconds))
}

/// The reference is the solution again, which `stress` would refuse but for an idle argument.
fn stress_on(scratch: &Scratch, inputs: &str) -> Command {
    let mut stress = scratch.tool(&format!("stress --command {TRIVIAL} {inputs} -j {JOBS}"));
    stress.args(["--reference", &format!("{TRIVIAL} again")]);
    stress
}

pub fn judging(table: &mut Table, scratch: &Scratch) -> Result<()> {
    Build::Crate.main(scratch, "variant-hanoi")?;
    for (count, work) in [(1000, "`judge`, 1,000 cases"), (10_000, "`judge`, 10,000 cases")] {
        for case in 0..count {
            scratch.write(&format!("many/{case}.in"), INPUT)?;
            scratch.write(&format!("many/{case}.out"), ANSWER)?;
        }
        let judge = scratch.tool(&format!("judge --command {TRIVIAL} --tests many -j {JOBS}"));
        table.race(
            Racer::process(work, judge, Expect::Containing(&format!("{count} passed"))),
            Racer::function("a spawn loop", || spawn_loop(scratch, count)),
            AtMostTimes(1.55),
        )?;
    }

    Build::Crate.main(scratch, "disks")?;
    let stress = stress_on(scratch, "--generator target/release/disks --rounds 1000");
    table.race(
        Racer::process("`stress`, 1,000 rounds", stress, Expect::Containing("1000 rounds")),
        Racer::function("3,000 spawns", || spawn_loop(scratch, 3000)),
        AtMostTimes(1.5),
    )?;

    let stress = stress_on(scratch, &format!("--shape {SHAPE} --rounds 2000"));
    table.race(
        Racer::process(
            "`stress` with a shape, 2,000 rounds",
            stress,
            Expect::Containing("2000 rounds"),
        ),
        Racer::function("4,000 spawns", || spawn_loop(scratch, 4000)),
        AtMostTimes(1.25),
    )?;
    table.amount(
        "a cached source file, beyond its executable",
        Under::Milliseconds(20.0),
        || cost_of_source_file(scratch),
    )?;

    let judge = judge_huge_output(scratch, 100)?;
    let mut pipe = scratch.command("sh", "-c");
    pipe.arg("cat huge/1.in | cmp - huge/1.out");
    table.race(
        Racer::process("`judge`, 100 MB of output", judge, Expect::Containing("1 passed")),
        Racer::process("`cat` into `cmp`", pipe, Expect::Nothing),
        AtMostTimes(2.0),
    )?;
    let text = "123456789\r\n".repeat(1_000_000);
    scratch.write("windows/1.in", &text)?;
    scratch.write("windows/1.out", &text)?;
    let judge = scratch.tool("judge --command cat --tests windows");
    let mut pipe = scratch.command("sh", "-c");
    pipe.arg("tr -d '\\r' < windows/1.in > plain; tr -d '\\r' < windows/1.out | cmp - plain");
    table.race(
        Racer::process("`judge`, 11 MB with CRLF", judge, Expect::Containing("1 passed")),
        Racer::process("`tr` into `cmp`", pipe, Expect::Nothing),
        AtMostTimes(2.0),
    )?;
    table.amount("`judge`, 200 MB of output, memory", Under::Mebibytes(32.0), || {
        scratch.peak_mib(&judge_huge_output(scratch, 200)?, &scratch.path("many/0.in"))
    })
}

pub fn building(table: &mut Table, scratch: &Scratch) -> Result<()> {
    editing::measure(table, scratch, "")?;
    editing::after_warm(table, scratch)?;
    warm_judge(table, scratch, "a warm `judge`")?;
    run(&mut scratch.tool("new boj-0"))?;
    let manifest = fs::read_to_string(scratch.path("crates/boj-0/Cargo.toml"))?;
    for name in (1..1000).map(|number| format!("boj-{number}")) {
        scratch.write(&format!("crates/{name}/Cargo.toml"), manifest.replace("boj-0", &name))?;
        scratch.write(&format!("crates/{name}/src/main.rs"), "fn main() {}\n")?;
    }
    warm_judge(table, scratch, "a warm `judge` among 1,000 problems")?;
    run(&mut scratch.tool("archive boj-*"))?;
    editing::measure(table, scratch, ", 1,000 problems archived")
}

/// The median of what judging `five.c` takes longer than judging its executable, in ms.
fn cost_of_source_file(scratch: &Scratch) -> Result<f64> {
    const TURNS: usize = 101;
    scratch.write("one/1.in", "")?;
    scratch.write("one/1.out", ANSWER)?;
    scratch.write("five.c", "#include <stdio.h>\nint main(void) { puts(\"5\"); }\n")?;
    run(&mut scratch.command("cc", "-O2 five.c -o five"))?;
    let judge = |command: &str| {
        let line = format!("judge --tests one --command {command}");
        anyhow::Ok(time(|| run(&mut scratch.tool(&line)))?.as_secs_f64() * 1000.0)
    };
    let extra = (0..TURNS).map(|_| Ok(judge("five.c")? - judge("./five")?));
    let mut extra = extra.collect::<Result<Vec<_>>>()?;
    extra.sort_by(f64::total_cmp);
    Ok(extra[TURNS / 2])
}

fn warm_judge(table: &mut Table, scratch: &Scratch, work: &str) -> Result<()> {
    let judge = scratch.cargo("xtask judge variant-hanoi");
    let build = scratch.cargo("build --release -p variant-hanoi");
    table.race(
        Racer::process(work, judge, Expect::Containing(" passed")),
        Racer::process("an idle `cargo build`", build, Expect::Nothing),
        AtMostTimes(4.8),
    )
}

/// The command that judges `cat` on one case of that size.
fn judge_huge_output(scratch: &Scratch, megabytes: usize) -> Result<Command> {
    let line = "123456789\n";
    let text = line.repeat(megabytes * 1_000_000 / line.len());
    scratch.write("huge/1.in", &text)?;
    scratch.write("huge/1.out", &text)?;
    Ok(scratch.tool("judge --command cat --tests ./huge"))
}

/// Starts the trivial program `count` times, reads its answer and reaps it, and does no more.
fn spawn_loop(scratch: &Scratch, count: usize) -> Result<()> {
    let share = |first: usize| {
        let mut command = scratch.command(scratch.path(TRIVIAL), "");
        for case in (first..count).step_by(JOBS) {
            let input = File::open(scratch.path(&format!("many/{case}.in")))?;
            let mut child = command.stdin(input).stdout(Stdio::piped()).spawn()?;
            let mut output = String::new();
            child.stdout.take().expect("it is piped").read_to_string(&mut output)?;
            ensure!(child.wait()?.success() && output == ANSWER, "{command:?} failed");
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..JOBS).map(|first| scope.spawn(move || share(first))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("it does not panic"))
    })
}
