//! Playing one round: make an input, have the reference answer it, and judge the solution.

use super::agenda::Turn;
use super::arena::{Answered, Arena, Tried};
use super::failure::Failure;
use super::reach::Reach;
use super::schedule::Schedule;
use crate::commands::inputs::hash;
use crate::testbed::{GeneratedInput, PlainCase, Worker};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;
use xtask_judge::{Outcome, Panic, Round, Verdict};
use xtask_shape::{Extent, LARGEST_SIZE, Packer, Pattern, Sample, Scale};

/// A brute force may well assume a small input, but if it crashes within both of these it is broken.
const SMALL_SIZE: u8 = 20;
const SMALL_VALUE: u128 = 1000;
/// In a sweep, which has no sizes, this count stands for that size.
const SMALL_COUNT: u128 = 10;
/// The least time that the reference gets for a pack or a pattern.
const LONG_PATIENCE: Duration = Duration::from_millis(1500);

pub(crate) enum Played {
    Passed(Box<Pass>),
    /// It is left to the rounds where the reference is quick, or may be illegal.
    LeftOut,
    /// The validator or the reference called the input illegal. With that FAIL.
    Skipped(Box<Outcome>),
    /// The solution ran out of time on several tests at once. Finding that is left to `probe`.
    TooSlowPack,
    Failed(Box<Failure>),
}

/// A round in which nothing is known to have gone wrong.
pub(crate) struct Pass {
    pub input: Input,
    pub reference: Asked,
    pub is_checked: bool,
    pub time: Duration,
    pub overflow: Option<Panic>,
}

/// What is remembered of an input.
pub(crate) struct Input {
    pub hash: u64,
    /// Empty if a generator made it.
    pub extent: Extent,
    /// Of a generator's input only the length is known, and stands for its count.
    pub scale: Scale,
}

/// How the reference fared.
pub(crate) enum Asked {
    Not,
    Answered {
        time: Duration,
        is_empty: bool,
    },
    /// These two with its FAIL.
    GaveUp(Box<Failure>),
    Crashed(Outcome),
}

/// All that it takes to play a turn.
#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    pub arena: &'a Arena<'a>,
    pub schedule: &'a Schedule,
    pub packer: Option<&'a Packer<'a>>,
    pub reach: &'a Reach,
}

/// How the reference is asked about an input.
struct Question {
    patience: Option<Duration>,
    /// Whether the input is so small that a crash shows the reference to be broken.
    must_not_crash: bool,
}

impl Player<'_> {
    pub(crate) fn play(&self, worker: &mut Worker, turn: &Turn) -> Result<Played> {
        match turn {
            Turn::Random(index) => self.random_round(worker, *index),
            Turn::Pattern(pattern, size) => self.pattern(worker, *pattern, *size),
            Turn::Swept(tests) | Turn::Packed(tests) => self.small_tests(worker, tests),
            Turn::Covered(_) => Ok(Played::LeftOut),
        }
    }

    fn random_round(&self, worker: &mut Worker, index: usize) -> Result<Played> {
        let Player { arena, schedule, reach, .. } = self;
        let round = schedule.round(index);
        let is_worth_playing = schedule.has_one_size()
            || schedule.is_ramp(index)
            || reach.is_worth_playing(index, round);
        let is_too_early =
            arena.shape().is_some() && arena.may_ask(round.size) && reach.is_too_early_for(round);
        if !is_worth_playing || is_too_early {
            return Ok(Played::LeftOut);
        }

        let (file, input) = match arena.shape() {
            Some(shape) => self.write(worker, &shape.generate(round)?)?,
            None => match arena.testbed.generate(worker, round)? {
                GeneratedInput::File(file) => {
                    let text = fs::read(&file)?;
                    let scale = Scale { count: text.len() as u128, value: 0 };
                    (file, Input { hash: hash(&text), extent: Extent::default(), scale })
                }
                GeneratedInput::Failed(outcome) => return failed(outcome, None),
            },
        };
        let is_small = round.size <= SMALL_SIZE && input.scale.value <= SMALL_VALUE;
        let question = (arena.may_ask(round.size) && reach.covers(input.scale)).then(|| Question {
            patience: reach.patience(),
            must_not_crash: is_small || !reach.has_answered(),
        });
        self.try_input(worker, file, input, question)
    }

    fn pattern(&self, worker: &mut Worker, pattern: Pattern, size: u8) -> Result<Played> {
        let round = Round { seed: self.schedule.seed, size };
        // A condition that the random rounds meet may defeat a pattern.
        let Some(Ok(sample)) = self.arena.shape().map(|it| it.in_pattern(&pattern.into(), round))
        else {
            return Ok(Played::LeftOut);
        };
        let (file, input) = self.write(worker, &sample)?;
        if size < LARGEST_SIZE && !self.reach.covers(input.scale) {
            return Ok(Played::LeftOut);
        }
        let question = Question { patience: self.long_patience(), must_not_crash: false };
        self.try_input(worker, file, input, self.arena.may_ask(size).then_some(question))
    }

    fn small_tests(&self, worker: &mut Worker, tests: &[Sample]) -> Result<Played> {
        let (file, input) = match self.packer {
            Some(packer) => self.write(worker, &packer.join(tests))?,
            None => self.write(worker, &tests[0])?,
        };
        let is_small = input.scale.is_within(Scale { count: SMALL_COUNT, value: SMALL_VALUE });
        let is_exhaustive = self.reach.patience().is_none();
        let question = Question {
            patience: self.long_patience(),
            must_not_crash: tests.len() == 1 && (is_small || is_exhaustive),
        };
        Ok(
            match self.try_input(worker, file, input, self.arena.may_ask(1).then_some(question))? {
                Played::Failed(failure)
                    if tests.len() > 1 && failure.outcome.verdict() == Verdict::TimeLimit =>
                {
                    Played::TooSlowPack
                }
                played => played,
            },
        )
    }

    fn long_patience(&self) -> Option<Duration> {
        Some(self.reach.patience()?.max(LONG_PATIENCE))
    }

    fn write(&self, worker: &mut Worker, sample: &Sample) -> Result<(PathBuf, Input)> {
        let scale = self.arena.shape().map(|it| it.shape.scale(&sample.extent)).unwrap_or_default();
        let input = Input { hash: hash(&sample.text), extent: sample.extent.clone(), scale };
        Ok((worker.write_input(&sample.text)?, input))
    }

    /// Without a question, the reference is not asked.
    fn try_input(
        &self,
        worker: &mut Worker,
        file: PathBuf,
        input: Input,
        question: Option<Question>,
    ) -> Result<Played> {
        let Player { arena, reach, .. } = self;
        let mut case = PlainCase::new(file.clone(), None);
        let objection = match arena.shape() {
            Some(_) => arena.testbed.run_validator(worker, &file)?,
            None => arena.testbed.validate(worker, &file)?,
        };
        if let Some(objection) = objection {
            // A generator is meant to make only legal inputs, and a shape cannot always.
            if objection.is_skip() || objection.rejects_input() && arena.shape().is_some() {
                return Ok(Played::Skipped(Box::new(objection)));
            }
            return failed(objection, Some(&case));
        }

        let mut reference = Asked::Not;
        if let Some(Question { patience, must_not_crash }) = question {
            reference = match arena.answer(worker, file, patience)? {
                Answered::Case(answered, time) => {
                    case = answered;
                    Asked::Answered { time, is_empty: case.has_blank_answer() }
                }
                Answered::Illegal(skip) => return Ok(Played::Skipped(Box::new(skip))),
                Answered::GaveUp(failure) => {
                    Asked::GaveUp(Box::new(Failure::new(failure, Some(&case))?))
                }
                Answered::Crashed(failure) if must_not_crash || failure.is_jury_overflow() => {
                    return failed(failure, Some(&case));
                }
                Answered::Crashed(failure) => Asked::Crashed(failure),
            };
        }
        if reach.skips && matches!(reference, Asked::Not) {
            return Ok(Played::LeftOut);
        }

        let Tried { outcome, overflow } = arena.judge_guarded(worker, &case)?;
        let is_pass = outcome.verdict().is_pass();
        // Without the reference's word, the input may be illegal.
        let is_in_doubt = reach.skips && case.answer.is_none();
        if !is_pass && !is_in_doubt {
            return failed(outcome, Some(&case));
        }
        let is_checked = outcome.verdict() == Verdict::Accepted;
        let time = outcome.usage.filter(|_| is_pass).map(|usage| usage.time()).unwrap_or_default();
        Ok(Played::Passed(Box::new(Pass { input, reference, is_checked, time, overflow })))
    }
}

fn failed(outcome: Outcome, case: Option<&PlainCase>) -> Result<Played> {
    Ok(Played::Failed(Box::new(Failure::new(outcome, case)?)))
}
