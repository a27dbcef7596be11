//! Making one input, and running the solution on it.

use crate::commands::inputs::{self, FIRST_ROUND};
use crate::testbed::{Answer, GeneratedInput, InputShape, Needs, PlainCase, Testbed, Worker};
use anyhow::Result;
use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use xtask_base::cancel::Cancel;
use xtask_judge::{Outcome, Role, Round, Verdict};
use xtask_shape::{Design, Pattern, Sample};

/// How many seeds a design gets, to make an input that the validator accepts.
const MOST_DRAWS: u64 = 20;
/// How long a reference gets to call an input illegal.
const PATIENCE: Duration = Duration::from_secs(1);

/// Where one input comes from.
#[derive(Clone)]
pub(crate) enum Maker {
    /// With the first seed that is tried.
    Design(Design, u64),
    /// The shape, as it makes inputs for `stress`.
    Shape(Round),
    Generator(Round),
}

pub(crate) struct Probed {
    pub maker: Maker,
    pub outcome: Outcome,
    pub coverage: Coverage,
    pub bytes: u64,
    /// Such as `n = 1000`. Empty if a generator made the input.
    pub size: String,
    /// The count that governs a design's size.
    pub count: Option<(String, u64)>,
}

/// What an input is worth as evidence.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coverage {
    Full,
    /// A condition of the shape kept it far below the limits.
    Short,
    /// It was called illegal, and the outcome is that FAIL.
    Skipped,
}

/// What is done with an input that another maker has given before.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeats {
    Run,
    LeaveOut,
}

pub(crate) struct Prober<'a> {
    pub testbed: &'a Testbed,
    pub cancel: &'a Cancel,
    /// The hashes of the inputs so far.
    seen: Mutex<HashSet<u64>>,
    /// Built when a failure first calls for it.
    reference: OnceLock<Option<Testbed>>,
}

impl<'a> Prober<'a> {
    pub(crate) fn new(testbed: &'a Testbed, cancel: &'a Cancel) -> Self {
        Self { testbed, cancel, seen: Mutex::default(), reference: OnceLock::new() }
    }

    pub(crate) fn shape(&self) -> &'a InputShape {
        self.testbed.shape.as_ref().expect("only a generator makes inputs without a shape")
    }

    /// `None` if the input has been run before.
    pub(crate) fn probe(
        &self,
        worker: &mut Worker,
        maker: &Maker,
        repeats: Repeats,
    ) -> Result<Option<Probed>> {
        let (sample, rejection) = match maker {
            Maker::Generator(round) => return self.probe_generated(worker, *round).map(Some),
            Maker::Shape(round) => self.validated(worker, self.shape().generate(*round)?)?,
            Maker::Design(design, seed) => self.legal_sample(worker, design, *seed)?,
        };
        let is_new = self.seen.lock().expect("no worker panics").insert(inputs::hash(&sample.text));
        if !is_new && repeats == Repeats::LeaveOut {
            return Ok(None);
        }
        let outcome = match rejection {
            Some(rejection) => rejection,
            None => {
                let case = PlainCase::new(worker.write_input(&sample.text)?, None);
                self.judge(worker, &case)?
            }
        };
        let coverage = match &outcome {
            outcome if outcome.rejects_input() => Coverage::Skipped,
            _ if sample.is_short => Coverage::Short,
            _ => Coverage::Full,
        };
        Ok(Some(Probed {
            maker: maker.clone(),
            outcome,
            coverage,
            bytes: sample.text.len() as u64,
            size: self.shape().shape.describe(&sample.extent),
            count: sample.count,
        }))
    }

    fn probe_generated(&self, worker: &mut Worker, round: Round) -> Result<Probed> {
        let mut bytes = 0;
        let outcome = match self.testbed.generate(worker, round)? {
            GeneratedInput::Failed(failure) => failure,
            GeneratedInput::File(input) => {
                bytes = input.metadata()?.len();
                match self.testbed.validate(worker, &input)? {
                    Some(objection) => objection,
                    None => self.judge(worker, &PlainCase::new(input, None))?,
                }
            }
        };
        let coverage = if outcome.is_skip() { Coverage::Skipped } else { Coverage::Full };
        let maker = Maker::Generator(round);
        Ok(Probed { maker, outcome, coverage, bytes, size: String::new(), count: None })
    }

    /// With the validator's FAIL, if it accepts none.
    fn legal_sample(
        &self,
        worker: &mut Worker,
        design: &Design,
        seed: u64,
    ) -> Result<(Sample, Option<Outcome>)> {
        let mut round = Round { seed, ..FIRST_ROUND };
        loop {
            let (sample, objection) =
                self.validated(worker, self.shape().in_pattern(design, round)?)?;
            if round.seed + 1 >= seed + MOST_DRAWS
                || !objection.as_ref().is_some_and(Outcome::rejects_input)
            {
                return Ok((sample, objection));
            }
            round.seed += 1;
        }
    }

    fn validated(&self, worker: &mut Worker, sample: Sample) -> Result<(Sample, Option<Outcome>)> {
        let mut objection = None;
        if self.testbed.has(Role::Validator) {
            let input = worker.write_input(&sample.text)?;
            objection = self.testbed.run_validator(worker, &input)?;
        }
        Ok((sample, objection))
    }

    /// The time and memory are always those of the solution as a site would build it.
    fn judge(&self, worker: &mut Worker, case: &PlainCase) -> Result<Outcome> {
        let solution = &self.testbed.solutions[0];
        let usually = self.testbed.judge(worker, solution, case)?;
        let outcome = self.testbed.with_hidden_crash(worker, solution, case, usually)?;
        if outcome.verdict().blames_solution()
            && let Some(reference) = self.reference()
            && let Answer::Failed(skip) = reference.answer(worker, &case.input, Some(PATIENCE))?
            && skip.is_skip()
        {
            return Ok(skip);
        }
        Ok(outcome)
    }

    /// It may know that an input is illegal. One that is half written is no obstacle.
    fn reference(&self) -> Option<&Testbed> {
        let build = || {
            let needs = Needs { roles: &[Role::Reference], ..Needs::default() };
            let testbed = needs.testbed(&self.testbed.setup, self.cancel).ok()?;
            (testbed.has(Role::Reference) && testbed.jury_obstacle().is_none()).then_some(testbed)
        };
        self.reference.get_or_init(build).as_ref()
    }
}

impl Probed {
    pub(crate) fn has_failed(&self) -> bool {
        self.coverage != Coverage::Skipped && !self.outcome.verdict().is_pass()
    }

    pub(crate) fn is_too_slow(&self) -> bool {
        self.outcome.verdict() == Verdict::TimeLimit
    }

    pub(crate) fn time(&self) -> Duration {
        self.outcome.usage.map(|usage| usage.time()).unwrap_or_default()
    }
}

impl Maker {
    /// Whether it stands for all inputs: a validator may well refuse a sorted one, but not this.
    pub(crate) fn is_plain_random(&self) -> bool {
        matches!(self, Maker::Design(design, seed) if *design == Pattern::Random.into() && *seed == FIRST_ROUND.seed)
    }
}

impl From<Design> for Maker {
    fn from(design: Design) -> Self {
        Maker::Design(design, FIRST_ROUND.seed)
    }
}

impl fmt::Display for Maker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Design(design, seed) if *seed == FIRST_ROUND.seed => design.fmt(f),
            Self::Design(design, seed) => write!(f, "{design} with seed {seed}"),
            Self::Shape(round) => write!(f, "size-{}", round.size),
            Self::Generator(round) => write!(f, "seed-{}", round.seed),
        }
    }
}
