//! Ends an attempt that is interrupted or too large, and where it can, before the work is done.

use super::{Cause, Drawn, Generator, Stuck, unmet};
use crate::MOST_BYTES;
use crate::expr::Span;
use crate::intervals::Intervals;
use crate::model::{Feed, Field, Kind, LoopId, Model, Place, TallyKind};
use xtask_base::cancel::Cancel;

/// The most values, words or edges that are held to be put in order. They take under 2 GB.
pub(crate) const MOST_HELD: usize = 25_000_000;
/// After this much text and this many passes, a loop's passes so far predict its length.
const TELLING_BYTES: usize = 1 << 16;
const TELLING_PASSES: usize = 16;
const STEPS_BETWEEN_POLLS: usize = 4096;
/// An attempt may take this many steps, and some more for each byte that it has printed.
pub(super) const FREE_WORK: usize = 20_000;
const WORK_PER_BYTE: usize = 24;

pub(crate) struct Meter<'a> {
    cancel: &'a Cancel,
    /// The steps so far.
    pub work: usize,
    /// The most bytes that a try has printed before it failed.
    pub most_text: usize,
    /// For a check, the steps after which the attempt is broken off.
    pub look: Option<usize>,
    /// What slow steps have cost beyond the one that each counts for as work.
    pub surcharge: usize,
    next_poll: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(cancel: &'a Cancel) -> Self {
        Meter { cancel, work: 0, most_text: 0, look: None, surcharge: 0, next_poll: 0 }
    }

    pub(super) fn is_out_of_work(&self) -> bool {
        self.work > FREE_WORK + WORK_PER_BYTE * self.most_text
    }
}

impl<'a> Generator<'a> {
    /// To be called in every long loop.
    #[inline]
    pub(super) fn poll(&mut self, place: &'a Place) -> Drawn<'a> {
        let steps = self.meter.work + self.meter.surcharge;
        if steps < self.meter.next_poll {
            return Ok(());
        }
        self.meter.next_poll = steps + STEPS_BETWEEN_POLLS;
        if self.meter.cancel.check().is_err() {
            return Err(Stuck { cause: Cause::Interrupted, place });
        }
        self.afford(0, place)
    }

    /// Breaks off a check that has no time for this many more steps.
    fn afford(&self, steps: usize, place: &'a Place) -> Drawn<'a> {
        if self.meter.look.is_some_and(|look| self.meter.work + self.meter.surcharge + steps > look)
        {
            return Err(Stuck { cause: Cause::SeenEnough, place });
        }
        Ok(())
    }

    /// The number of passes of a loop that starts now.
    pub(super) fn passes(&mut self, id: LoopId) -> Drawn<'a, usize> {
        let place = &self.model.loops[id].place;
        let count = self.state.count(id).ok_or(unmet(place))?;
        // A pass may print nothing, so steps count as well as bytes.
        if count.saturating_add(self.text.bytes.len()) > MOST_BYTES
            || self.meter.work > 2 * MOST_BYTES
        {
            return Err(Stuck { cause: Cause::TooLong, place });
        }
        Ok(count)
    }

    /// Makes sure of room for a loop that is about to print `count` things of `width` bytes.
    pub(super) fn expect(&self, id: LoopId, count: usize, width: usize) -> Drawn<'a> {
        self.foresee(id, count.saturating_mul(width), MOST_BYTES)
    }

    /// Makes sure that a loop's passes can all be held in memory.
    pub(super) fn hold(&self, id: LoopId, count: usize) -> Drawn<'a> {
        let place = &self.model.loops[id].place;
        if count > MOST_HELD {
            return Err(Stuck { cause: Cause::TooMany, place });
        }
        self.afford(count, place)
    }

    /// The bytes to expect for a value and its space. Patterns stand for the largest input.
    pub(super) fn expected_width(&self, field: &Field, range: Span) -> usize {
        let is_free = self.goal.pattern.is_some() && field.budgets.is_empty();
        1 + if is_free { width(field, range) } else { 1 }
    }

    /// Stops a loop that started at byte `start` once it is too long, or plainly will be.
    #[inline]
    pub(super) fn end_pass(&mut self, id: LoopId, start: usize) -> Drawn<'a> {
        let place = &self.model.loops[id].place;
        self.poll(place)?;
        let length = self.text.bytes.len();
        if length > MOST_BYTES {
            return Err(Stuck { cause: Cause::TooLong, place });
        }
        let index = self.state.passes[id].index;
        if index.is_power_of_two() && index >= TELLING_PASSES && length - start >= TELLING_BYTES {
            return self.extrapolate(id, length - start);
        }
        Ok(())
    }

    #[cold]
    fn extrapolate(&self, id: LoopId, bytes_so_far: usize) -> Drawn<'a> {
        if !self.has_like_passes(id) {
            return Ok(());
        }
        let pass = self.state.passes[id];
        let rest = (bytes_so_far / (pass.index + 1)).saturating_mul(pass.count - pass.index - 1);
        // The passes of a pattern differ little, and those of a random input much.
        let margin = if self.goal.pattern.is_some() { MOST_BYTES / 8 } else { MOST_BYTES };
        self.foresee(id, rest, MOST_BYTES + margin)
    }

    /// Fails if a loop's next `bytes`, and their like in later passes around it, pass the limit.
    fn foresee(&self, id: LoopId, mut bytes: usize, limit: usize) -> Drawn<'a> {
        let path = &self.model.loops[id].path;
        for (depth, &around) in path.iter().enumerate().rev() {
            if around != id {
                let pass = self.state.passes[around];
                bytes = bytes.saturating_mul(pass.count - pass.index);
            }
            if bytes.saturating_add(self.text.bytes.len()) > limit {
                let mut multiplied = path[depth..path.len() - 1].iter();
                let is_sure = multiplied
                    .all(|&other| self.goal.pattern.is_some() && self.has_like_passes(other));
                let place = &self.model.loops[around].place;
                return if is_sure { Err(Stuck { cause: Cause::TooLong, place }) } else { Ok(()) };
            }
        }
        Ok(())
    }

    /// Whether a loop's later passes will be about as long as its first.
    fn has_like_passes(&self, id: LoopId) -> bool {
        let model = self.model;
        model.fields[model.loops[id].fields.clone()].iter().all(|field| {
            if !field.is_count() {
                // A limit on a total may keep later values short. A check, whose refusal bars
                // the small inputs too, gives it the benefit of the doubt.
                return field.budgets.is_empty() || self.meter.look.is_none();
            }
            let is_shared_evenly = |&budget: &usize| {
                let tally = &model.tallies[model.budgets[budget].tally];
                let starts_afresh = tally.owner >= id;
                let is_direct = |feed: &Feed| model.fields[feed.field].innermost() == id;
                starts_afresh || self.goal.pattern.is_some() && tally.feeds.iter().all(is_direct)
            };
            let mut tallies = field.feeds.iter().map(|&(tally, _)| &model.tallies[tally]);
            field.budgets.iter().all(is_shared_evenly)
                && tallies.all(|tally| tally.kind != TallyKind::NoRepeats)
        })
    }
}

/// The most bytes that one of these values takes.
pub(crate) fn width(field: &Field, range: Span) -> usize {
    match &field.kind {
        Kind::Choice(words) => words.iter().map(String::len).max().unwrap_or(0),
        Kind::Letters(_) | Kind::Length | Kind::Pick | Kind::Position | Kind::Previous { .. } => 0,
        Kind::Number { places: places @ 1.. } => {
            digits(range.magnitude()).max(*places as usize + 1) + 1 + usize::from(range.low < 0)
        }
        _ => digits(range.high).max(digits(range.low) + usize::from(range.low < 0)),
    }
}

fn digits(value: i128) -> usize {
    value.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1
}

/// A bound on an input's length that heeds no `require`.
pub(crate) fn most_bytes(model: &Model) -> i128 {
    /// Stands for a pass's fixed text and its line breaks.
    const PER_PASS: i128 = 8;
    let blind = Intervals::blind(model);
    let fields = model.fields.iter().enumerate().map(|(id, field)| {
        let width = match &field.kind {
            Kind::Letters(_) => model.fields[id - 1].span.high,
            _ => width(field, field.span) as i128,
        };
        blind.passes(&field.loops).high.saturating_mul(width + 1)
    });
    let passes =
        model.loops.iter().map(|inner| blind.passes(&inner.path).high.saturating_mul(PER_PASS));
    fields.chain(passes).fold(0, i128::saturating_add)
}
