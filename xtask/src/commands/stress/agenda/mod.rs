//! What is played next: random rounds, the sweep, packs of random tests, and patterns.
//!
//! A seed fixes their order. The clock only decides how many tests go into a pack, and when one
//! kind has had its share of the time.

mod packing;
mod sweeping;

use super::arena::Arena;
use super::args::Budget;
use super::reach::Reach;
use super::schedule::Schedule;
use anyhow::Result;
use packing::PackSize;
use std::time::{Duration, Instant};
use sweeping::Sweeping;
use xtask_judge::Round;
use xtask_shape::{Coverage, LARGEST_SIZE, Packer, Pattern, Sample, Shape};

pub(crate) use sweeping::refuse_what_is_out_of_reach;

/// The shares of the search's time.
const PACKS_SHARE: f64 = 0.2;
const PATTERNS_SHARE: f64 = 0.25;
/// Turns are planned for about this long ahead, in at most this many cycles.
const PLANNED_TIME: Duration = Duration::from_millis(600);
const MOST_CYCLES: usize = 64;
/// One pattern is played in this many cycles.
const CYCLES_PER_PATTERN: usize = 4;
/// A reference that is quick up to this size is tried on the largest patterns.
const PROMISING_SIZE: u8 = 60;
/// The tests of a random pack have at most this size, which is about ten elements.
const LARGEST_PACKED_SIZE: u8 = 20;
/// Far from the seeds of the random rounds.
const FIRST_PACKED_SEED: u64 = 1 << 40;

/// One run of the solution, or a mark between two.
pub(crate) enum Turn {
    /// With its index in the schedule.
    Random(usize),
    /// With its size.
    Pattern(Pattern, u8),
    /// The next tests of the sweep, or its next input.
    Swept(Vec<Sample>),
    /// All that was swept before this mark.
    Covered(Coverage),
    /// Small random tests.
    Packed(Vec<Sample>),
}

pub(crate) struct Agenda<'a> {
    schedule: &'a Schedule,
    packer: Option<&'a Packer<'a>>,
    /// `None` for an exhaustive search, which has no random rounds.
    next_random: Option<usize>,
    sweeping: Option<Sweeping<'a>>,
    packs: Option<Packs>,
    patterns: Patterns,
    /// The largest size that the solution and the reference both take.
    largest_size: u8,
    cycles: usize,
    planned_at: Instant,
}

struct Packs {
    size: PackSize,
    next_seed: u64,
    time_left: Duration,
}

#[derive(Default)]
struct Patterns {
    /// The next one is last.
    left: Vec<Pattern>,
    has_reference_given_up: bool,
    time_left: Duration,
}

/// How a turn other than a random round went, if nothing failed.
#[derive(Clone, Copy)]
pub(crate) enum Went {
    /// With the slower program's time, as a share of what a pack should take.
    Well { load: f64 },
    /// A program ran out of time or memory, or the reference crashed.
    TooHard,
    /// The validator or the reference called it illegal.
    Illegal,
}

impl<'a> Agenda<'a> {
    pub(crate) fn new(
        arena: &Arena<'a>,
        schedule: &'a Schedule,
        packer: Option<&'a Packer<'a>>,
        budget: Budget,
    ) -> Self {
        let mut agenda = Agenda {
            schedule,
            packer,
            next_random: Some(0),
            sweeping: None,
            packs: None,
            patterns: Patterns::default(),
            largest_size: arena.largest_asked().min(*schedule.sizes.end()),
            cycles: 1,
            planned_at: Instant::now(),
        };
        match (arena.shape(), budget) {
            (Some(shape), Budget::Everything) => {
                agenda.next_random = None;
                agenda.sweeping = Some(Sweeping::new(shape, packer, None, LARGEST_SIZE));
            }
            (Some(shape), Budget::Time(time)) if !schedule.has_one_size() => {
                let sweeping = Sweeping::new(shape, packer, Some(time), agenda.largest_size);
                agenda.sweeping = Some(sweeping);
                agenda.packs = packer.map(|packer| Packs {
                    size: PackSize::new(packer.most_tests()),
                    next_seed: schedule.seed.wrapping_add(FIRST_PACKED_SEED),
                    time_left: time.mul_f64(PACKS_SHARE),
                });
                agenda.patterns = Patterns::of(&shape.shape, time.mul_f64(PATTERNS_SHARE));
            }
            _ => {}
        }
        agenda
    }

    /// The next turns. All earlier ones have been played.
    pub(crate) fn plan(&mut self, reach: &Reach) -> Result<Vec<Turn>> {
        /// Where there are only random rounds, none is costly to plan.
        const RANDOM_ROUNDS: usize = 4096;
        if let Some(sweeping) = &mut self.sweeping {
            sweeping.end_if_out_of_time();
        }
        let is_sweeping = self.sweeping.as_ref().is_some_and(Sweeping::goes_on);
        if !is_sweeping && self.packs.is_none() && self.patterns.left.is_empty() {
            return Ok((0..RANDOM_ROUNDS).filter_map(|_| self.random_round()).collect());
        }

        let mut turns = Vec::new();
        let started = Instant::now();
        for _ in 0..self.cycles_to_plan() {
            self.plan_cycle(reach, &mut turns)?;
            if started.elapsed() > PLANNED_TIME {
                break;
            }
        }
        Ok(turns)
    }

    /// More for as long as they are quick, and the packs have found their size.
    fn cycles_to_plan(&mut self) -> usize {
        let last_time = std::mem::replace(&mut self.planned_at, Instant::now()).elapsed();
        let is_growing = self.sweeping.as_ref().is_some_and(Sweeping::has_growing_packs)
            || self.packs.as_ref().is_some_and(|packs| packs.size.is_growing());
        if last_time > 2 * PLANNED_TIME || is_growing {
            self.cycles = self.cycles.div_ceil(2);
        } else if last_time < PLANNED_TIME {
            self.cycles = MOST_CYCLES.min(2 * self.cycles);
        }
        self.cycles
    }

    fn plan_cycle(&mut self, reach: &Reach, turns: &mut Vec<Turn>) -> Result<()> {
        let index = self.next_random.unwrap_or(usize::MAX);
        let is_ramp = self.schedule.is_ramp(index);
        turns.extend(self.random_round());
        if let Some(sweeping) = &mut self.sweeping {
            sweeping.plan(is_ramp, turns)?;
        }
        if is_ramp {
            // These rounds show what the reference can take, so the packs should not hold them up.
            if self.sweeping.as_ref().is_none_or(Sweeping::is_past_the_smallest) {
                turns.extend((0..CYCLES_PER_PATTERN).filter_map(|_| self.random_round()));
            }
            return Ok(());
        }
        if let Some(packer) = self.packer {
            turns.extend(self.random_pack(packer, reach));
            turns.extend((1..CYCLES_PER_PATTERN).filter_map(|_| self.random_round()));
        }
        if self.packer.is_some() || index.is_multiple_of(CYCLES_PER_PATTERN) {
            turns.extend(self.patterns.next(reach, self.largest_size));
        }
        Ok(())
    }

    fn random_round(&mut self) -> Option<Turn> {
        let index = self.next_random?;
        self.next_random = Some(index + 1);
        Some(Turn::Random(index))
    }

    fn random_pack(&mut self, packer: &Packer, reach: &Reach) -> Vec<Turn> {
        let Some(packs) = &mut self.packs else { return Vec::new() };
        let started = Instant::now();
        let sizes = u64::from(LARGEST_PACKED_SIZE.min(self.largest_size));
        let mut tests = Vec::new();
        while tests.len() < packs.size.get() && started.elapsed() < PLANNED_TIME / 4 {
            packs.next_seed = packs.next_seed.wrapping_add(1);
            let round = Round { seed: packs.next_seed, size: 1 + (packs.next_seed % sizes) as u8 };
            if reach.is_quick_on(round)
                && let Ok(test) = packer.single().generate(round.seed, round.size)
                && reach.covers(packer.single().scale(&test.extent))
            {
                tests.push(test);
            }
        }
        packs.time_left = packs.time_left.saturating_sub(started.elapsed());
        self.packs.take_if(|packs| packs.time_left.is_zero());
        packer.divide(tests).into_iter().filter(|it| !it.is_empty()).map(Turn::Packed).collect()
    }

    /// Learns from a turn that took this much of the search's time. Gives the turns that must be
    /// played in its place.
    pub(crate) fn learn(&mut self, turn: &Turn, went: Went, time: Duration) -> Vec<Turn> {
        match (turn, &mut self.sweeping, &mut self.packs) {
            (Turn::Swept(tests), Some(sweeping), _) => return sweeping.learn(tests, went, time),
            (Turn::Packed(tests), _, Some(packs)) => {
                packs.size.learn(tests.len(), went);
                packs.time_left = packs.time_left.saturating_sub(time);
                self.packs.take_if(|packs| packs.size.get() == 1);
            }
            (Turn::Pattern(..), ..) => self.patterns.learn(went, time),
            _ => {}
        }
        Vec::new()
    }
}

impl Patterns {
    fn of(shape: &Shape, time: Duration) -> Self {
        let left = shape.patterns().into_iter().rev().collect();
        Patterns { left, has_reference_given_up: false, time_left: time }
    }

    fn next(&mut self, reach: &Reach, largest_size: u8) -> Option<Turn> {
        let is_promising = reach.quick_size() >= PROMISING_SIZE && !self.has_reference_given_up;
        let size = if is_promising { largest_size } else { largest_size.min(reach.quick_size()) };
        Some(Turn::Pattern(self.left.pop()?, size))
    }

    fn learn(&mut self, went: Went, time: Duration) {
        self.has_reference_given_up |= matches!(went, Went::TooHard);
        self.time_left = self.time_left.saturating_sub(time);
        if self.time_left.is_zero() {
            self.left.clear();
        }
    }
}
