//! `probe`: running a solution on the largest legal inputs, to see whether it keeps the limits.

mod growth;
mod print;

use super::flags::{InputFlags, Jobs, SolutionFlags};
use super::inputs::{self, FIRST_ROUND};
use crate::cancel::Cancel;
use crate::model::{Outcome, Role, Round, Status, Summary, Verdict};
use crate::report::Format;
use crate::shape::Pattern;
use crate::terminal;
use crate::testbed::{InputShape, Made, Needs, Overrides, PlainCase, Testbed, Worker, pool};
use crate::text;
use anyhow::Result;
use print::{ProbeInput, Probed, Table};
use std::ops::ControlFlow;

/// How many inputs a generator is asked for.
const GENERATED_INPUTS: u64 = 5;
/// How many seeds a pattern gets, to make an input that the validator accepts.
const MOST_DRAWS: u64 = 20;

/// Run the largest legal inputs: is it fast enough, and does it overflow?
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} probe dslr
  {tool} probe dslr --solution bfs --time-limit 1s
  {tool} probe --command ./a.out --shape input.shape")]
pub struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    #[command(flatten)]
    solution: SolutionFlags,
    #[command(flatten)]
    inputs: InputFlags,
    #[command(flatten)]
    jobs: Jobs,
    /// Print a table, or JSON Lines
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    overrides: Overrides,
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

pub fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    probe(args, cancel).inspect_err(|error| args.format.error_row(error))
}

fn probe(args: &Args, cancel: &Cancel) -> Result<Status> {
    let name = args.solution.name();
    let overrides = args.inputs.add_to(args.overrides.clone());
    let setup = inputs::setup(args.problem.as_deref(), Some(&name), &overrides)?;
    let needs = Needs {
        solutions: &[name],
        roles: &Role::IN_JURY_FOLDER,
        shape: true,
        overflow: true,
        ..Needs::default()
    };
    let testbed = needs.testbed(&setup, cancel)?;
    let solution = &testbed.solutions[0];
    let makers = makers(&testbed);
    let table = Table {
        format: args.format,
        subject: testbed.subject(solution),
        names: makers.iter().map(Maker::name).collect(),
        warnings: solution.warnings(),
        gen_flags: args.inputs.repeated().flag("validator", overrides.validator.as_ref()),
    };
    table.start(&setup.rules)?;
    if let Some(obstacle) = testbed.obstacle(solution) {
        return args.format.give_up(&obstacle);
    }
    inputs::compare_with_stored(&testbed, cancel)?;
    let prober = Prober { testbed: &testbed };

    let mut summary = Summary::default();
    let mut status = Status::Success;
    let busy = terminal::Busy::with("probing");
    let probe = |worker: &mut Worker, index: usize| prober.probe(worker, makers[index]);
    pool::in_order(args.jobs.count(), makers.len(), cancel, probe, |index, probed| {
        match probed.outcome.verdict() {
            _ if probed.is_skipped => summary.unchecked += 1,
            verdict if verdict.is_pass() => summary.passed += 1,
            verdict => {
                summary.failed += 1;
                status = status.max(verdict.status());
            }
        }
        table.row(&probed)?;
        busy.update(format!("probing: {} of {}", index + 1, makers.len()));
        Ok(ControlFlow::Continue(()))
    })?;
    drop(busy);
    table.end(summary)?;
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
            if !rejection.rejects_input() {
                return Ok(probed(rejection));
            }
            if round.seed >= MOST_DRAWS {
                return Ok(Probed { is_skipped: true, ..probed(rejection) });
            }
            round.seed += 1;
        }
    }

    /// The time and memory are always those of the solution as a site would build it.
    fn judge(&self, worker: &mut Worker, case: &PlainCase) -> Result<Outcome> {
        let solution = &self.testbed.solutions[0];
        let outcome = self.testbed.judge(worker, solution, case)?;
        self.testbed.with_hidden_crash(worker, solution, case, outcome)
    }
}
