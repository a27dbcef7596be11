//! The sweep's part of a search: its turns, and how far it goes in the time that it has.

use super::packing::{GROWTH, PackSize};
use super::{Turn, Went};
use crate::testbed::InputShape;
use anyhow::Result;
use std::time::{Duration, Instant};
use xtask_base::error::fixable;
use xtask_shape::{LARGEST_SIZE, Packer, Sample, Sweep, Swept};

/// Nearly every bug shows with counts and values up to this, so those levels come before all else.
const SMALLEST_LEVELS: u128 = 5;
/// The shares of the search's time for those levels, and for the sweep in all if it gets further.
const FIRST_SHARE: f64 = 0.9;
const LATER_SHARE: f64 = 0.4;
/// After this long, a level's pace tells whether it can be finished.
const TELLING_TIME: Duration = Duration::from_millis(500);
/// A pack ends at this length, whatever its number of tests.
const MOST_PACK_BYTES: usize = 1 << 18;

pub(super) struct Sweeping<'a> {
    shape: &'a InputShape,
    packer: Option<&'a Packer<'a>>,
    sweep: Sweep<'a>,
    pack_size: PackSize,
    last_level: u128,
    /// That of the whole search. `None` if it goes to the end.
    budget: Option<Duration>,
    spent: Duration,
    spent_before_level: Duration,
    goes_on: bool,
}

impl<'a> Sweeping<'a> {
    pub(super) fn new(
        shape: &'a InputShape,
        packer: Option<&'a Packer<'a>>,
        budget: Option<Duration>,
        largest_size: u8,
    ) -> Self {
        Sweeping {
            shape,
            packer,
            sweep: Sweep::new(packer.map_or(&shape.shape, Packer::single)),
            pack_size: PackSize::new(packer.map_or(1, Packer::most_tests)),
            // A small size allows counts of about half its number.
            last_level: match largest_size {
                LARGEST_SIZE => u128::MAX,
                size => size.div_ceil(2).into(),
            },
            budget,
            spent: Duration::ZERO,
            spent_before_level: Duration::ZERO,
            goes_on: true,
        }
    }

    pub(super) fn goes_on(&self) -> bool {
        self.goes_on
    }

    pub(super) fn has_growing_packs(&self) -> bool {
        self.goes_on && self.pack_size.is_growing()
    }

    pub(super) fn is_past_the_smallest(&self) -> bool {
        !self.goes_on || self.sweep.level() > SMALLEST_LEVELS
    }

    /// A level that cannot be finished would add nothing to what is known.
    pub(super) fn end_if_out_of_time(&mut self) {
        let Some(budget) = self.budget else { return };
        let share = if self.is_past_the_smallest() { LATER_SHARE } else { FIRST_SHARE };
        let allowed = budget.as_secs_f64() * share;
        let on_level = self.spent - self.spent_before_level;
        let at_this_pace = on_level.as_secs_f64() / self.sweep.progress();
        let is_hopeless = on_level > TELLING_TIME && at_this_pace > 1.5 * allowed;
        self.goes_on &= self.spent.as_secs_f64() < allowed && !is_hopeless;
    }

    /// Adds the turns of one cycle. Where a turn holds few tests, there are several.
    pub(super) fn plan(&mut self, is_ramp: bool, turns: &mut Vec<Turn>) -> Result<()> {
        let is_urgent = self.budget.is_none() || !is_ramp && !self.is_past_the_smallest();
        let most_turns = if is_urgent { 32 } else { 4 };
        let started = Instant::now();
        for _ in 0..(256 / self.pack_size.get()).clamp(1, most_turns) {
            if !self.goes_on || !self.plan_turn(turns)? {
                break;
            }
        }
        self.spent += started.elapsed();
        Ok(())
    }

    /// Says whether the sweep had inputs at hand.
    fn plan_turn(&mut self, turns: &mut Vec<Turn>) -> Result<bool> {
        let mut tests = Vec::new();
        let mut bytes = 0;
        let mut covered = None;
        while tests.len() < self.pack_size.get() && bytes < MOST_PACK_BYTES && covered.is_none() {
            match self.sweep.advance().map_err(|halt| self.shape.error(halt))? {
                Swept::Input(test) => {
                    bytes += test.text.len();
                    tests.push(test);
                }
                Swept::Nothing => break,
                Swept::Covered(coverage) => covered = Some(coverage),
            }
        }
        let had_inputs = !tests.is_empty() || covered.is_some();
        turns.extend(self.turns_of(tests));
        if let Some(coverage) = covered {
            self.goes_on = !coverage.limits.is_empty() && self.sweep.level() <= self.last_level;
            self.spent_before_level = self.spent;
            turns.push(Turn::Covered(coverage));
        }
        Ok(had_inputs)
    }

    fn turns_of(&self, tests: Vec<Sample>) -> Vec<Turn> {
        let groups = match self.packer {
            Some(packer) => packer.divide(tests),
            None => vec![tests],
        };
        groups.into_iter().filter(|group| !group.is_empty()).map(Turn::Swept).collect()
    }

    /// A pack that could not be checked is played again in parts.
    pub(super) fn learn(&mut self, tests: &[Sample], went: Went, time: Duration) -> Vec<Turn> {
        self.spent += time;
        self.pack_size.learn(tests.len(), went);
        let part = match went {
            Went::Well { .. } => return Vec::new(),
            _ if tests.len() == 1 => {
                self.goes_on &= !matches!(went, Went::TooHard);
                return Vec::new();
            }
            Went::TooHard => tests.len().div_ceil(GROWTH),
            Went::Illegal => 1,
        };
        tests.chunks(part).flat_map(|part| self.turns_of(part.to_vec())).collect()
    }
}

/// For an exhaustive search, which would take hours beyond ten million runs.
pub(crate) fn refuse_what_is_out_of_reach(
    shape: &InputShape,
    packer: Option<&Packer>,
) -> Result<()> {
    const MOST_RUNS: f64 = 1e7;
    /// The bounds that are suggested take a minute or two.
    const MODEST_RUNS: f64 = 1e5;
    /// A test in a pack costs about this share of a run.
    const PACKED_COST: f64 = 0.01;
    let cost = packer.map_or(1.0, |it| PACKED_COST.max(1.0 / it.most_tests() as f64));
    let sweep = Sweep::new(packer.map_or(&shape.shape, Packer::single));
    let Some(bounds) = sweep.bounds_needed(MOST_RUNS / cost, MODEST_RUNS / cost) else {
        return Ok(());
    };
    let flags: Vec<_> = bounds
        .iter()
        .map(|bound| format!("--bound {}", xtask_base::text::quote(&bound.to_string())))
        .collect();
    let help = match &flags[..] {
        [] => "leave out --exhaustive, or narrow the shape in a copy and pass that with --shape"
            .into(),
        flags => format!("narrow it, as with `{}`", flags.join(" ")),
    };
    Err(fixable("the shape allows far too many inputs to try them all", help))
}
