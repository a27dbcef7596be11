//! Playing one round: make an input, have the reference answer it, and judge the solution.

use super::arena::{Answered, Arena, Tried};
use super::failure::Failure;
use super::reach::Reach;
use crate::commands::inputs::hash;
use crate::testbed::{GeneratedInput, PlainCase, Worker};
use anyhow::Result;
use std::fs;
use std::time::Duration;
use xtask_judge::{Outcome, Panic, Round, Verdict};
use xtask_shape::{Extent, Scale};

/// A brute force may well assume a small input, but if it crashes within both of these it is broken.
const SMALL_SIZE: u8 = 20;
const SMALL_VALUE: u128 = 1000;

pub(crate) enum Played {
    Passed(Box<Pass>),
    /// It is left to the rounds where the reference is quick, or may be illegal.
    LeftOut,
    /// The validator or the reference called the input illegal. With that FAIL.
    Skipped(Box<Outcome>),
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

pub(crate) fn play(
    arena: &Arena,
    reach: &Reach,
    worker: &mut Worker,
    round: Round,
) -> Result<Played> {
    let testbed = arena.testbed;
    if arena.shape().is_some() && arena.may_ask(round.size) && reach.is_too_early_for(round) {
        return Ok(Played::LeftOut);
    }
    let (file, input) = match arena.shape() {
        Some(shape) => {
            let sample = shape.generate(round)?;
            let scale = shape.shape.scale(&sample.extent);
            let input = Input { hash: hash(&sample.text), extent: sample.extent, scale };
            (worker.write_input(&sample.text)?, input)
        }
        None => match testbed.generate(worker, round)? {
            GeneratedInput::File(file) => {
                let text = fs::read(&file)?;
                let scale = Scale { count: text.len() as u128, value: 0 };
                (file, Input { hash: hash(&text), extent: Extent::default(), scale })
            }
            GeneratedInput::Failed(outcome) => return failed(outcome, None),
        },
    };
    let mut case = PlainCase::new(file.clone(), None);
    let objection = match arena.shape() {
        Some(_) => testbed.run_validator(worker, &file)?,
        None => testbed.validate(worker, &file)?,
    };
    if let Some(objection) = objection {
        // A generator is meant to make only legal inputs, and a shape cannot always.
        let is_skipped =
            objection.is_skip() || objection.rejects_input() && arena.shape().is_some();
        return if is_skipped {
            Ok(Played::Skipped(Box::new(objection)))
        } else {
            failed(objection, Some(&case))
        };
    }

    let mut reference = Asked::Not;
    if arena.may_ask(round.size) && reach.covers(input.scale) {
        reference = match arena.answer(worker, file, reach.patience())? {
            Answered::Case(answered, time) => {
                case = answered;
                Asked::Answered { time, is_empty: case.has_blank_answer() }
            }
            Answered::Illegal(skip) => return Ok(Played::Skipped(Box::new(skip))),
            Answered::GaveUp(failure) => {
                Asked::GaveUp(Box::new(Failure::new(failure, Some(&case))?))
            }
            Answered::Crashed(failure) => {
                let is_small = round.size <= SMALL_SIZE && input.scale.value <= SMALL_VALUE;
                if is_small || !reach.has_answered() || failure.is_jury_overflow() {
                    return failed(failure, Some(&case));
                }
                Asked::Crashed(failure)
            }
        };
    }
    if reach.skips && matches!(reference, Asked::Not) {
        return Ok(Played::LeftOut);
    }
    let Tried { outcome, overflow } = arena.judge_guarded(worker, &case)?;
    if outcome.verdict().is_pass() {
        let is_checked = outcome.verdict() == Verdict::Accepted;
        let time = outcome.usage.map(|usage| usage.time()).unwrap_or_default();
        return Ok(Played::Passed(Box::new(Pass { input, reference, is_checked, time, overflow })));
    }
    if reach.skips && case.answer.is_none() {
        return Ok(Played::LeftOut);
    }
    failed(outcome, Some(&case))
}

fn failed(outcome: Outcome, case: Option<&PlainCase>) -> Result<Played> {
    Ok(Played::Failed(Box::new(Failure::new(outcome, case)?)))
}
