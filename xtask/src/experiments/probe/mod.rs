//! Running a solution on the largest legal inputs, to see whether it keeps the limits.

mod growth;

use super::inputs;
use crate::model::{
    Caller, Event, LARGEST_SIZE, Outcome, ProbeEvent, ProbeHeading, ProbeInput, Probed, Role,
    Round, SolutionName, Status, Summary, Verdict,
};
use crate::shape::Pattern;
use crate::terminal;
use crate::testbed::{InputShape, Made, Needs, Overrides, PlainCase, Testbed, Worker, pool};
use crate::text;
use anyhow::Result;
use std::ops::ControlFlow;

/// A fixed seed, so that two probes of one solution agree.
pub const FIRST_ROUND: Round = Round { seed: 1, size: LARGEST_SIZE };
/// How many inputs a generator is asked for.
const GENERATED_INPUTS: u64 = 5;
/// How many seeds a pattern gets, to make an input that the validator accepts.
const MOST_DRAWS: u64 = 20;

pub struct Request {
    pub problem: Option<String>,
    pub solution: SolutionName,
    pub checks_overflow: bool,
    pub jobs: usize,
    pub overrides: Overrides,
}

struct Prober<'a> {
    testbed: &'a Testbed,
}

/// Where one input comes from.
#[derive(Clone, Copy)]
enum Maker<'a> {
    Pattern(&'a InputShape, Pattern),
    Generator(Round),
}

pub fn run(request: &Request, caller: &Caller) -> Result<Status> {
    let setup =
        inputs::setup(request.problem.as_deref(), Some(&request.solution), &request.overrides)?;
    let needs = Needs {
        solutions: std::slice::from_ref(&request.solution),
        roles: &Role::IN_JURY_FOLDER,
        shape: true,
        overflow: request.checks_overflow,
        ..Needs::default()
    };
    let testbed = needs.testbed(&setup, &caller.cancel)?;
    let solution = &testbed.solutions[0];
    let makers = makers(&testbed);
    caller.tell(Event::Probe(ProbeEvent::Start(Box::new(ProbeHeading {
        subject: testbed.subject(solution),
        rules: setup.rules.clone(),
        names: makers.iter().map(Maker::name).collect(),
        warnings: solution.warnings(),
    }))));
    if let Some(obstacle) = testbed.obstacle(solution) {
        return Ok(super::give_up(obstacle, caller));
    }
    inputs::compare_with_stored(&testbed, &caller.cancel)?;
    let prober = Prober { testbed: &testbed };

    let mut summary = Summary::default();
    let mut status = Status::Success;
    let busy = terminal::Busy::with("probing");
    let probe = |worker: &mut Worker, index: usize| prober.probe(worker, makers[index]);
    pool::in_order(request.jobs, makers.len(), &caller.cancel, probe, |index, probed| {
        match probed.outcome.verdict() {
            _ if probed.is_skipped => summary.unchecked += 1,
            verdict if verdict.is_pass() => summary.passed += 1,
            verdict => {
                summary.failed += 1;
                status = status.max(verdict.status());
            }
        }
        caller.tell(Event::Probe(ProbeEvent::Probed(Box::new(probed))));
        busy.update(format!("probing: {} of {}", index + 1, makers.len()));
        Ok(ControlFlow::Continue(()))
    })?;
    drop(busy);
    caller.tell(Event::Probe(ProbeEvent::Summary(summary)));
    if testbed.shape.is_none() {
        terminal::warning(
            "only the generator's inputs at size 100 were run, with no patterns and no growth",
        );
        let tool = text::invocation();
        terminal::help(format!("a shape gives the unkind inputs too: `{tool} add PROBLEM shape`"));
    }
    Ok(if summary.passed + summary.failed == 0 { Status::CouldNotJudge } else { status })
}

fn makers(testbed: &Testbed) -> Vec<Maker<'_>> {
    let mut makers = Vec::new();
    if let Some(shape) = &testbed.shape {
        makers.extend(
            shape.shape.patterns().into_iter().map(|pattern| Maker::Pattern(shape, pattern)),
        );
    }
    if testbed.has(Role::Generator) {
        makers.extend(
            (1..=GENERATED_INPUTS).map(|seed| Maker::Generator(Round { seed, ..FIRST_ROUND })),
        );
    }
    makers
}

impl Maker<'_> {
    fn name(&self) -> String {
        match self {
            Self::Pattern(_, pattern) => pattern.to_string(),
            Self::Generator(round) => format!("seed-{}", round.seed),
        }
    }
}

impl Prober<'_> {
    fn probe(&self, worker: &mut Worker, maker: Maker) -> Result<Probed> {
        let name = maker.name();
        match maker {
            Maker::Pattern(shape, pattern) => self.probe_pattern(worker, shape, pattern),
            Maker::Generator(round) => {
                let outcome = match self.testbed.generate(worker, round)? {
                    Made::Failed(failure) => failure,
                    Made::File(input) => match self.testbed.validate(worker, &input)? {
                        Some(objection) => objection,
                        None => self.judge(worker, &PlainCase::new(input, None))?,
                    },
                };
                Ok(Probed {
                    name,
                    input: ProbeInput::Generator(round),
                    outcome,
                    growth: None,
                    is_skipped: false,
                })
            }
        }
    }

    fn probe_pattern(
        &self,
        worker: &mut Worker,
        shape: &InputShape,
        pattern: Pattern,
    ) -> Result<Probed> {
        let probed = |outcome| Probed {
            name: pattern.to_string(),
            input: ProbeInput::Pattern,
            outcome,
            growth: None,
            is_skipped: false,
        };
        let mut round = FIRST_ROUND;
        loop {
            let sample = shape.in_pattern(pattern, round)?;
            let input = worker.write_input(&sample.text)?;
            let Some(rejection) = self.testbed.run_validator(worker, &input)? else {
                let outcome = self.judge(worker, &PlainCase::new(input, None))?;
                let mut growth = None;
                if outcome.verdict() == Verdict::TimeLimit
                    && let Some(largest) = sample.count
                {
                    growth = growth::measure(self.testbed, worker, shape, pattern, largest)?;
                }
                return Ok(Probed { growth, ..probed(outcome) });
            };
            if round.seed >= MOST_DRAWS {
                return Ok(Probed { is_skipped: true, ..probed(rejection) });
            }
            round.seed += 1;
        }
    }

    /// The time and memory are always those of the solution as a site would build it.
    fn judge(&self, worker: &mut Worker, case: &PlainCase) -> Result<Outcome> {
        let mut outcome = self.testbed.judge(worker, &self.testbed.solutions[0], case)?;
        if let Some(guarded) = &self.testbed.solutions[0].guarded
            && matches!(
                outcome.verdict(),
                Verdict::Accepted | Verdict::Unchecked | Verdict::RuntimeError
            )
        {
            let checked = self.testbed.judge(worker, guarded, case)?;
            if checked.overflow().is_some() {
                outcome = Outcome { usage: outcome.usage, ..checked };
            }
        }
        Ok(outcome)
    }
}
