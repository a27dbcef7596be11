//! Making, shrinking and probing inputs from a shape.

use crate::build::Build;
use crate::race::time;
use crate::racer::{Expect, Racer, run};
use crate::scratch::Scratch;
use crate::table::Target::AtMostTimes;
use crate::table::{Table, Under};
use anyhow::{Result, ensure};
use std::fs;
use std::process::Command;

const ARRAYS: &str = "target/release/arrays";

pub fn measure(table: &mut Table, scratch: &Scratch) -> Result<()> {
    Build::Crate.main(scratch, "arrays")?;
    scratch.write("million.shape", "n: 1..10^6\na[n]: 1..10^9\n")?;
    let has_a_million = |printed: &[u8]| {
        let words = printed.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        ensure!(words.count() == 1_000_001, "it did not print a million numbers");
        Ok(())
    };
    for pattern in ["random", "sorted"] {
        let generate = scratch.tool(&format!("gen --shape million.shape --pattern {pattern}"));
        let write = scratch.command(scratch.path(ARRAYS), "write 1000000");
        table.race(
            Racer::process(
                format!("`gen`, a million integers, {pattern}"),
                generate,
                Expect::AcceptedBy(&has_a_million),
            ),
            Racer::process("writing them with `Io`", write, Expect::AcceptedBy(&has_a_million)),
            AtMostTimes(5.0),
        )?;
    }

    table.amount("shrinking a 1 MB case", Under::Runs(2001.0), || {
        let printed = run(&mut shrink(scratch, 1)?)?;
        ensure!(String::from_utf8(printed)?.contains(" 13 7\n"), "it did not reach the minimum");
        Ok(fs::metadata(scratch.path("runs"))?.len() as f64)
    })?;
    for megabytes in [1, 4] {
        let most = Under::Mebibytes(64.0 * megabytes as f64);
        table.amount(&format!("shrinking a {megabytes} MB case, memory"), most, || {
            scratch.large_peak_mib(&shrink(scratch, megabytes)?, &scratch.path("million.shape"))
        })?;
    }

    let names = ["`stress` with a Python brute force, tests a second", "random rounds alone"];
    table.rates(names, 100.0, || {
        Ok([tests_a_second(scratch, "--for 10s")?, tests_a_second(scratch, "--rounds 400")?])
    })?;
    scratch.write("crates/arrays/jury/input.shape", "n: 1..200_000\na[n]: 1..10^9\n")?;
    table.amount("`probe` at n = 200,000", Under::Seconds(5.0), || {
        // The first call builds the program.
        run(&mut scratch.tool("probe arrays"))?;
        Ok(time(|| run(&mut scratch.tool("probe arrays")))?.as_secs_f64())
    })?;
    table.amount("`probe` of an insertion sort, to its answer", Under::Seconds(15.0), || {
        let mut probe = scratch.tool("probe arrays --time-limit 2s --command");
        probe.arg(format!("{:?} quadratic", scratch.path(ARRAYS)));
        Ok(time(|| run(&mut finding_a_failure(scratch, &probe)))?.as_secs_f64())
    })
}

/// How many tests the reference answers in a second, by its own count.
fn tests_a_second(scratch: &Scratch, budget: &str) -> Result<f64> {
    const SHAPE: &str =
        "t: 1..10^4\nrepeat t:\n  n: 1..2*10^5\n  a[n]: 1..n\nrequire sum(n) <= 2*10^5\n";
    scratch.write("tests.shape", SHAPE)?;
    let log = scratch.write("answered", "")?;
    let brute = scratch.write("subsets.py", include_str!("../subjects/subsets.py"))?;
    let mut stress = scratch.tool(&format!("stress --shape tests.shape --seed 1 -j 2 {budget}"));
    stress.args(["--command", &format!("{:?} tests", scratch.path(ARRAYS))]);
    stress.args(["--reference", &format!("python3 {brute:?} {log:?}")]);
    let seconds = time(|| run(&mut stress))?.as_secs_f64();
    let counts = fs::read_to_string(log)?;
    Ok(counts.lines().map(str::parse::<f64>).sum::<Result<f64, _>>()? / seconds)
}

/// The command that shrinks a case of this size, in which two far-apart numbers cause a crash.
fn shrink(scratch: &Scratch, megabytes: usize) -> Result<Command> {
    const BYTES_A_NUMBER: usize = 10;
    let count = megabytes * 1_000_000 / BYTES_A_NUMBER;
    let mut numbers: Vec<_> = (0..count).map(|index| (100_000_000 + index).to_string()).collect();
    numbers[count / 3] = "13".into();
    numbers[count * 4 / 5] = "7".into();
    scratch.write("large/1.in", format!("{count}\n{}\n", numbers.join(" ")))?;
    let log = scratch.write("runs", "")?;

    let mut stress = scratch.tool("stress --case 1 --no-save");
    stress
        .arg("--shape")
        .arg(scratch.path("million.shape"))
        .arg("--tests")
        .arg(scratch.path("large"));
    stress.arg("--command").arg(format!("{:?} unlucky {log:?}", scratch.path(ARRAYS)));
    Ok(finding_a_failure(scratch, &stress))
}

/// Succeeds only if the tool exits with 1, as it does when it has a failure to show.
fn finding_a_failure(scratch: &Scratch, tool: &Command) -> Command {
    let mut shell = scratch.command("sh", "-c");
    shell.args(["\"$@\"; test $? = 1", "sh"]).arg(tool.get_program()).args(tool.get_args());
    shell
}
