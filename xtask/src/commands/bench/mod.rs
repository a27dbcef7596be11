//! `bench`: timing several solutions on the same cases.

mod print;
mod race;

use crate::model::SolutionName;
use crate::report::{self, Format};
use crate::terminal::{self, Stream};
use crate::testbed::{Needs, Overrides, RULING, Setup};
use crate::workspace::{Problem, Solution, cases};
use anyhow::Result;
use print::BenchResult;
use race::{Contestant, Showing};
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_base::text;
use xtask_judge::{Status, Verdict};

/// Time a problem's solutions, and other commands, on the same cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} bench dslr --case max-random
  {tool} bench dslr --against ./a.out --against 'python3 dslr.py'")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// Only the cases with this name or matching this glob; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Time this command or source file too; may be repeated
    #[arg(long, value_name = "CMD")]
    against: Vec<String>,
    /// Timed runs of each program [default: 5 to 200, as fit in 3s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    runs: Option<u16>,
    #[command(flatten)]
    overrides: Overrides,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let setup = Arc::new(Setup::find(args.problem.as_deref(), &args.overrides)?);
    let rivals = setup.problem.as_ref().map_or(Ok(&[][..]), Problem::all_rivals)?;
    let all = setup.cases(cancel)?;
    setup.check_finished(&all)?;
    let cases = cases::select(&all, &args.cases);
    if cases.is_empty() {
        return Err(cases::no_match(&args.cases, &all));
    }

    let (able, limited): (Vec<_>, Vec<_>) = (rivals.iter().filter(|rival| is_right(rival)))
        .partition(|rival| cases.iter().all(|case| rival.expectation.takes(case)));
    let mut solutions = vec![SolutionName::Main];
    solutions.extend(able.iter().map(|rival| rival.name.clone()));
    solutions.extend(args.against.iter().cloned().map(SolutionName::Command));
    let needs = Needs { solutions: &solutions, roles: &RULING, ..Needs::default() };
    let testbed = needs.testbed(&setup, cancel)?;
    if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
        return Format::Human.give_up(&obstacle);
    }

    let contestants = race::run(&testbed, &cases, args.runs.map(usize::from), cancel)?;
    let mut status = status_of(&contestants);
    let result = BenchResult { problem: setup.name.clone(), cases: cases.len(), contestants };
    Stream::Stdout.print(|out| print::write_table(out, &result))?;
    for rival in limited {
        let cases = rival.expectation.cases.clone().unwrap_or_default().to_string();
        terminal::say(format!(
            "{} is left out; it runs only with --case {}",
            rival.name,
            text::quote(&cases)
        ));
    }
    let unchecked = cases.iter().filter(|case| !testbed.can_check(case)).count();
    report::mention_unchecked(unchecked);
    if unchecked == cases.len() {
        status = status.max(Status::CouldNotJudge);
    }
    Ok(status)
}

/// A rival that should only run out of time or memory is still right.
fn is_right(rival: &Solution) -> bool {
    matches!(
        rival.expectation.verdict,
        Verdict::Accepted | Verdict::TimeLimit | Verdict::MemoryLimit
    )
}

/// Only the main's failure counts, and the jury's.
fn status_of(contestants: &[Contestant]) -> Status {
    let mut status = Status::Success;
    for Contestant { solution, showing } in contestants {
        if let Showing::DroppedOut { outcome, .. } = showing
            && (*solution == SolutionName::Main || outcome.verdict() == Verdict::Fail)
        {
            status = status.max(outcome.verdict().status());
        }
    }
    status
}
