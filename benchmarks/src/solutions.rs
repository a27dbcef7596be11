//! The three problems' mains.

use crate::build::Build;
use crate::racer::{Expect, Racer, run};
use crate::scratch::Scratch;
use crate::table::Target::{AtMostTimes, TimesAsFast};
use crate::table::{Table, Under};
use anyhow::Result;
use common::rng::Rng;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "target/release/examples";

pub fn measure(
    table: &mut Table,
    scratch: &Scratch,
    build: Build,
    baseline: Option<&Path>,
) -> Result<()> {
    dslr(table, scratch, build, baseline)?;

    let floor = build.main(scratch, "floor")?;
    for (name, case, most) in
        [("hide-and-seek", "max-wide-search", 2.3), ("variant-hanoi", "max-shuttle-with-a", 1.35)]
    {
        let input = scratch.path(&format!("testdata/{name}/{case}.in"));
        let answer = fs::read(input.with_extension("out"))?;
        let main = scratch.command(build.main(scratch, name)?, "");
        table.race(
            Racer::reading(build.label(name), main, &input, Expect::Exactly(&answer)),
            Racer::reading(
                "an empty program",
                scratch.command(&floor, ""),
                &input,
                Expect::Nothing,
            ),
            AtMostTimes(most),
        )?;
    }
    Ok(())
}

fn dslr(table: &mut Table, scratch: &Scratch, build: Build, baseline: Option<&Path>) -> Result<()> {
    run(&mut scratch.cargo("build --release -p dslr --examples"))?;
    let main = build.main(scratch, "dslr")?;
    let (beside, rival) = match baseline {
        Some(path) => ("the baseline", path.to_owned()),
        None => ("`bidirectional`", scratch.path(EXAMPLES).join("dslr-bidirectional")),
    };
    for (count, work, least) in
        [(10_000, "DSLR, 10,000 queries", 2.0), (100_000, "DSLR, 100,000 queries", 5.3)]
    {
        let input = dslr_input(scratch, count)?;
        let checker = |printed: &[u8]| check_dslr(scratch, &input, printed);
        let expect = Expect::AcceptedBy(&checker);
        table.race(
            Racer::reading(build.label(work), scratch.command(&main, ""), &input, expect),
            Racer::reading(beside, scratch.command(&rival, ""), &input, expect),
            TimesAsFast(least),
        )?;
    }
    table.amount(&build.label("DSLR, 10,000 queries, memory"), Under::Mebibytes(16.0), || {
        scratch.peak_mib(&scratch.command(&main, ""), &dslr_input(scratch, 10_000)?)
    })
}

fn dslr_input(scratch: &Scratch, count: usize) -> Result<PathBuf> {
    let mut rng = Rng::new(9019);
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let start = rng.range(0..10_000);
        text += &format!("{start} {}\n", (start + rng.range(1..10_000)) % 10_000);
    }
    scratch.write(&format!("dslr-{count}.in"), text)
}

/// Runs the problem's checker, with the plain BFS's answer. That is slow, so it is kept.
fn check_dslr(scratch: &Scratch, input: &Path, printed: &[u8]) -> Result<()> {
    let example = |name| scratch.command(scratch.path(EXAMPLES).join(name), "");
    let answer = input.with_extension("out");
    if !answer.exists() {
        fs::write(&answer, run(example("dslr-bfs").stdin(File::open(input)?))?)?;
    }
    let output = scratch.write("dslr.printed", printed)?;
    run(example("dslr-check").args([input, &output, &answer])).map(drop)
}
