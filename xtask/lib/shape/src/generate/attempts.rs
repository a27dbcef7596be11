//! Whole attempts at an input: made again, and at other sizes, until one meets every condition.

use super::count::grown;
use super::limits::{FREE_WORK, MOST_HELD, most_bytes};
use super::retry::TRIES;
use super::sampler::value_cap;
use super::{Cause, Generator, Goal, Stuck};
use crate::model::Model;
use crate::rng::Rng;
use crate::{Design, Extent, Halt, LARGEST_SIZE, MOST_BYTES, Mistake, Pattern, Sample, pattern};
use xtask_base::cancel::Cancel;

const MOST_ATTEMPTS: usize = 3000;
/// Failed attempts may take this many steps in all, beyond a few that are free.
const MOST_WASTED_WORK: usize = 4_000_000;
/// Up to this size an input is costly only if the shape leaves it no choice.
const SMALL_SIZE: u8 = LARGEST_SIZE / 4;
/// A hard condition may defeat one seed, so a few that follow from it are tried too.
const SPARE_SEEDS: u64 = 15;
/// Far beyond the seeds of any other round.
const SEED_STRIDE: u64 = 1 << 48;
/// The steps that a check may spend on the smallest input, and on the largest.
const LOOK_AT_SMALLEST: usize = 200_000;
const LOOK_AT_LARGEST: usize = 2_000_000;

struct Request<'a> {
    model: &'a Model,
    cancel: &'a Cancel,
    design: Option<&'a Design>,
    value_cap: Option<u128>,
    /// For a check, the steps after which an attempt is broken off.
    look: Option<usize>,
}

pub(crate) fn generate(
    model: &Model,
    cancel: &Cancel,
    design: Option<&Design>,
    seed: u64,
    size: u8,
) -> Result<Sample, Halt<Mistake>> {
    let value_cap = if design.is_none() { value_cap(seed, size) } else { None };
    let request = Request { model, cancel, design, value_cap, look: None };
    let mut spare = 0;
    loop {
        match request.attempts(seed.wrapping_add(spare * SEED_STRIDE), size) {
            Err(stuck) if stuck.is_bad_luck() && spare < SPARE_SEEDS => spare += 1,
            result => return result.map_err(Stuck::halt),
        }
    }
}

pub(crate) fn check(model: &Model, cancel: &Cancel) -> Result<(), Halt<Mistake>> {
    let smallest =
        Request { model, cancel, design: None, value_cap: None, look: Some(LOOK_AT_SMALLEST) };
    if let Err(stuck) = smallest.attempts(0, 1)
        && stuck.cause != Cause::SeenEnough
    {
        return Err(stuck.halt());
    }
    if most_bytes(model) <= MOST_BYTES as i128 {
        return Ok(());
    }
    let has_tests = pattern::applicable(model).contains(&Pattern::ManySmall);
    for pattern in [Pattern::AllLargest].into_iter().chain(has_tests.then_some(Pattern::ManySmall))
    {
        let design = Some(&Design::from(pattern));
        let largest = Request { design, look: Some(LOOK_AT_LARGEST), ..smallest };
        if let Err(stuck) = largest.generator(0, LARGEST_SIZE).steps(&model.body, 0, 1)
            && !stuck.is_bad_luck()
            && stuck.cause != Cause::SeenEnough
        {
            return Err(stuck.halt());
        }
    }
    Ok(())
}

impl<'a> Request<'a> {
    fn generator(&self, seed: u64, size: u8) -> Generator<'a> {
        let goal = Goal { value_cap: self.value_cap, ..Goal::new(self.model, self.design, size) };
        let mut generator = Generator::new(self.model, self.cancel, goal, seed);
        generator.meter.look = self.look;
        generator
    }

    fn attempts(&self, seed: u64, size: u8) -> Result<Sample, Stuck<'a>> {
        let model = self.model;
        let wanted = size.clamp(1, LARGEST_SIZE);
        let mut rng = Rng::new(seed);
        let mut size = wanted;
        let mut wasted = 0;
        let mut costly = 0;
        let mut attempt = 0;
        let mut abandoned = vec![0; model.fields.len()];
        loop {
            let mut generator = self.generator(rng.bits(), size);
            generator.failures = if attempt < 4 { 0 } else { rng.below(attempt.min(TRIES)) };
            generator.peaks.abandoned = std::mem::take(&mut abandoned);
            let Err(stuck) = generator.steps(&model.body, 0, 1) else {
                return Ok(generator.into_sample(wanted));
            };
            generator.peaks.undo(0);
            abandoned = generator.peaks.abandoned;
            let is_oversized = stuck.cause == Cause::SeenEnough && size > SMALL_SIZE;
            if !stuck.is_bad_luck() && !is_oversized {
                return Err(stuck);
            }
            if self.cancel.check().is_err() {
                return Err(Stuck { cause: Cause::Interrupted, ..stuck });
            }
            attempt += 1;
            // Conditions that chance must meet are met sooner by small inputs, but some inputs are
            // too small to meet them at all.
            if is_oversized {
                costly += 1;
                size = SMALL_SIZE;
            } else if generator.meter.work > FREE_WORK && size > SMALL_SIZE {
                costly += 1;
                size -= if costly > 3 { size / 8 } else { 0 };
            } else {
                wasted += generator.meter.work;
                size = match attempt {
                    ..32 if attempt % 4 == 0 => (size + 1 + size / 4).min(LARGEST_SIZE),
                    ..32 => size,
                    _ if rng.one_in(16) && costly == 0 => 1 + rng.below(LARGEST_SIZE.into()) as u8,
                    _ => 1 + rng.below(size.max(wanted / 4).max(12).into()) as u8,
                };
            }
            if attempt == MOST_ATTEMPTS || (wasted > MOST_WASTED_WORK && attempt > 32) {
                return Err(stuck);
            }
        }
    }
}

impl Generator<'_> {
    /// Whether a pattern's large values kept failing a condition, until tiny ones met it.
    fn has_tiny_value(&self) -> bool {
        const LEAST_LARGE: i128 = 10_000;
        let Some(design) = self.goal.design else { return false };
        self.model.fields.iter().enumerate().any(|(id, field)| {
            let is_meant =
                design.exception(&field.name).unwrap_or(design.pattern) == Pattern::AllSmallest;
            let tried = self.peaks.abandoned[id];
            let is_tiny = |id: usize| self.peaks.largest[id] < tried.isqrt();
            // One small value beside large ones may be just what the condition asks for.
            let fellows =
                field.guards.iter().flat_map(|&guard| self.model.guards[guard].expr.fields());
            !is_meant && tried >= LEAST_LARGE && fellows.chain([id]).all(is_tiny)
        })
    }
    fn into_sample(self, wanted_size: u8) -> Sample {
        let governor =
            self.goal.governor.map(|id| (&self.model.fields[id], self.peaks.largest[id]));
        let is_short = self.has_tiny_value()
            || governor.is_some_and(|(field, largest)| {
                let wanted = field.span.low + grown(field.span.width(), wanted_size);
                self.goal.size < wanted_size && largest < wanted / 2
            });
        let count = governor.map(|(field, largest)| (field.name.clone(), largest as u64));
        Sample { text: self.text.bytes, extent: Extent(self.peaks.largest), count, is_short }
    }
}

impl Stuck<'_> {
    /// Whether other random choices might have got through.
    pub(super) fn is_bad_luck(self) -> bool {
        matches!(self.cause, Cause::Unmet | Cause::Repeated(_) | Cause::Tired | Cause::OutOfWork)
    }

    pub(super) fn halt(self) -> Halt<Mistake> {
        let (message, help) = match self.cause {
            Cause::Interrupted => return Halt::Interrupted,
            Cause::TooLong => (
                "the largest input passes 256 MiB".to_owned(),
                "is a limit on the total missing, such as `require sum(n) <= 2*10^5`?",
            ),
            Cause::TooMany => (
                format!("this needs more than {MOST_HELD} values in memory at once"),
                "lower its count, or write a generator",
            ),
            _ => (
                "found no input that meets this".to_owned(),
                "check it against the ranges before it; \
                 what chance can hardly meet needs a generator",
            ),
        };
        Halt::Fault(self.place.mistake(message, help))
    }
}
