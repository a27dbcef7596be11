//! Timing several solutions on the same cases.
//!
//! They run one at a time and take turns, so that a slow spell of the machine hits all alike.
//! Every run is judged, and the first pass is a warm-up that is not counted.

use crate::model::{
    BenchResult, Caller, Case, Event, Showing, SolutionName, Standing, Status, Timing, Verdict,
};
use crate::terminal;
use crate::testbed::{self, BuiltSolution, Needs, Overrides, RULING, Setup, Testbed, Worker};
use crate::text;
use crate::workspace::Problem;
use crate::workspace::{Solution, cases};
use anyhow::Result;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Unless told how many, passes go on for this long, within these bounds.
const PATIENCE: Duration = Duration::from_secs(3);
const PASSES: RangeInclusive<usize> = 5..=200;

pub struct Request {
    pub problem: Option<String>,
    pub cases: Vec<String>,
    /// Commands to time beside the problem's own solutions.
    pub against: Vec<String>,
    pub passes: Option<usize>,
    pub overrides: Overrides,
}

pub fn run(request: &Request, caller: &Caller) -> Result<Status> {
    let setup = Arc::new(Setup::find(request.problem.as_deref(), &request.overrides)?);
    let rivals = setup.problem.as_ref().map_or(Ok(&[][..]), Problem::all_rivals)?;
    let all = setup.cases(&caller.cancel)?;
    setup.check_finished(&all)?;
    let cases = cases::select(&all, &request.cases);
    if cases.is_empty() {
        return Err(cases::no_match(&request.cases, &all));
    }

    let (able, limited): (Vec<_>, Vec<_>) = (rivals.iter().filter(|rival| is_right(rival)))
        .partition(|rival| cases.iter().all(|case| rival.expectation.takes(case)));
    let mut solutions = vec![SolutionName::Main];
    solutions.extend(able.iter().map(|rival| rival.name.clone()));
    solutions.extend(request.against.iter().cloned().map(SolutionName::Command));
    let needs = Needs { solutions: &solutions, roles: &RULING, ..Needs::default() };
    let testbed = needs.testbed(&setup, &caller.cancel)?;
    if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
        return Ok(super::give_up(obstacle, caller));
    }

    let standings = race(&testbed, &cases, request.passes, caller)?;
    let mut status = status_of(&standings);
    caller.tell(Event::Benched(BenchResult {
        problem: setup.name.clone(),
        cases: cases.len(),
        standings,
    }));
    for rival in limited {
        let cases = rival.expectation.cases.clone().unwrap_or_default().to_string();
        terminal::say(format!(
            "{} is left out; it runs only with --case {}",
            rival.name,
            text::quote(&cases)
        ));
    }
    let unchecked = cases.iter().filter(|case| !testbed.can_check(case)).count();
    super::mention_unchecked(unchecked);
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
fn status_of(standings: &[Standing]) -> Status {
    let mut status = Status::Success;
    for Standing { solution, showing } in standings {
        if let Showing::DroppedOut { outcome, .. } = showing
            && (*solution == SolutionName::Main || outcome.verdict() == Verdict::Fail)
        {
            status = status.max(outcome.verdict().status());
        }
    }
    status
}

fn race(
    testbed: &Testbed,
    cases: &[Case],
    passes: Option<usize>,
    caller: &Caller,
) -> Result<Vec<Standing>> {
    let mut worker = testbed::lone_worker(&caller.cancel)?;
    let mut standings = Vec::new();
    for solution in &testbed.solutions {
        let showing = match testbed.obstacle(solution) {
            Some(outcome) => Showing::DroppedOut { case: None, outcome },
            None => Showing::Timed(Timing::default()),
        };
        standings.push(Standing { solution: solution.name.clone(), showing });
    }

    let busy = terminal::Busy::with("warm-up");
    let started = Instant::now();
    for pass in 0..=passes.unwrap_or(*PASSES.end()) {
        if passes.is_none() && pass > *PASSES.start() && started.elapsed() > PATIENCE {
            break;
        }
        for (solution, standing) in testbed.solutions.iter().zip(&mut standings) {
            let Showing::Timed(timing) = &mut standing.showing else { continue };
            busy.update(match pass {
                0 => format!("warm-up: {}", solution.name),
                _ => format!("run {pass}: {}", solution.name),
            });
            match time_pass(testbed, &mut worker, solution, cases)? {
                Showing::Timed(_) if pass == 0 => {}
                Showing::Timed(once) => {
                    timing.totals.extend(once.totals);
                    timing.peak = timing.peak.max(once.peak);
                }
                dropped_out => standing.showing = dropped_out,
            }
        }
    }
    Ok(standings)
}

/// The showing of one pass over the cases.
fn time_pass(
    testbed: &Testbed,
    worker: &mut Worker,
    solution: &BuiltSolution,
    cases: &[Case],
) -> Result<Showing> {
    let mut total = Duration::ZERO;
    let mut peak = None;
    for case in cases {
        let outcome = testbed.judge_stored(worker, solution, case)?;
        match outcome.usage {
            Some(usage) if outcome.verdict().is_pass() => {
                total += usage.time();
                peak = peak.max(usage.peak);
            }
            _ => return Ok(Showing::DroppedOut { case: Some(case.name.clone()), outcome }),
        }
    }
    Ok(Showing::Timed(Timing { totals: vec![total], peak }))
}
