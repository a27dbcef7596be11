//! Timing the solutions against each other.
//!
//! They run one at a time and take turns, so that a slow spell of the machine hits all alike.
//! Every run is judged, and the first pass is a warm-up that is not counted.

use crate::model::{Case, SolutionName};
use crate::terminal;
use crate::testbed::{self, BuiltSolution, Testbed, Worker};
use anyhow::Result;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};
use xtask_base::cancel::Cancel;
use xtask_base::units::Bytes;
use xtask_judge::Outcome;

/// Unless told how many, passes go on for this long, within these bounds.
const PATIENCE: Duration = Duration::from_secs(3);
const PASSES: RangeInclusive<usize> = 5..=200;

pub(crate) struct Contestant {
    pub solution: SolutionName,
    pub showing: Showing,
}

pub(crate) enum Showing {
    Timed(Timing),
    /// `case` is `None` for a compile error.
    DroppedOut {
        case: Option<String>,
        outcome: Outcome,
    },
}

#[derive(Default)]
pub(crate) struct Timing {
    /// For each pass, the sum over all cases.
    pub totals: Vec<Duration>,
    pub peak: Option<Bytes>,
}

impl Timing {
    pub(crate) fn median(&self) -> Duration {
        median(self.totals.clone())
    }

    /// The median distance from the median, as a fraction of it.
    pub(crate) fn spread(&self) -> f64 {
        let middle = self.median();
        let deviation = median(self.totals.iter().map(|total| total.abs_diff(middle)).collect());
        deviation.div_duration_f64(middle.max(Duration::from_nanos(1)))
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

pub(crate) fn run(
    testbed: &Testbed,
    cases: &[Case],
    passes: Option<usize>,
    cancel: &Cancel,
) -> Result<Vec<Contestant>> {
    let mut worker = testbed::lone_worker(cancel)?;
    let mut contestants = Vec::new();
    for solution in &testbed.solutions {
        let showing = match testbed.obstacle(solution) {
            Some(outcome) => Showing::DroppedOut { case: None, outcome },
            None => Showing::Timed(Timing::default()),
        };
        contestants.push(Contestant { solution: solution.name.clone(), showing });
    }

    let busy = terminal::Busy::with("warm-up");
    let started = Instant::now();
    for pass in 0..=passes.unwrap_or(*PASSES.end()) {
        if passes.is_none() && pass > *PASSES.start() && started.elapsed() > PATIENCE {
            break;
        }
        for (solution, contestant) in testbed.solutions.iter().zip(&mut contestants) {
            let Showing::Timed(timing) = &mut contestant.showing else { continue };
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
                dropped_out => contestant.showing = dropped_out,
            }
        }
    }
    Ok(contestants)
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
