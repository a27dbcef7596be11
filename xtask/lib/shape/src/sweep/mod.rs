//! Every input of a shape, smallest first.
//!
//! A sweep goes by levels. Each level gives every field a window of values near zero, and makes all
//! the inputs within those windows that no earlier level has made.

mod window;

use super::expr::Span;
use super::generate::{COUNTLESS, Choices, walk};
use super::model::Kind;
use super::rng::{KeySet, hash_bytes};
use super::{Bound, Halt, Mistake, Sample, Shape};
use window::{last_level, windows};

/// An estimate takes this many random walks, unless they use up these steps sooner.
const TRIAL_WALKS: usize = 200;
const TRIAL_STEPS: usize = 200_000;
/// After this many steps that gave no input, the caller gets a turn.
const MOST_IDLE_STEPS: usize = 100_000;
/// Two lines of a `one of` may print the same text. This many texts are remembered, to give each
/// once. Beyond that one may come again, so that memory stays flat.
const MOST_REMEMBERED: usize = 1 << 18;

/// The inputs of one shape, in order.
pub struct Sweep<'a> {
    shape: &'a Shape,
    level: i128,
    choices: Choices,
    /// Of this level: how many walks there have been, and about how many there are.
    walks: f64,
    expected_walks: f64,
    is_level_over: bool,
    /// Only if different choices may give one text.
    seen: Option<KeySet>,
}

/// What a sweep has come to.
pub enum Swept {
    /// The next input.
    Input(Sample),
    /// None yet, after some work.
    Nothing,
    /// The end of a level.
    Covered(Coverage),
}

/// Every input that meets these limits has been given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// Such as `n ≤ 5`. There are none once the sweep is over.
    pub limits: Vec<String>,
}

impl<'a> Sweep<'a> {
    /// At the smallest input.
    pub fn new(shape: &'a Shape) -> Self {
        let model = &shape.model;
        let has_options = model.fields.iter().any(|field| matches!(field.kind, Kind::Pick));
        let has_open_loop = model.fields.iter().any(|field| field.name == "repeats");
        let is_ambiguous = has_options || has_open_loop || shape.source.contains('~');
        Sweep {
            shape,
            level: 1,
            choices: Choices::new(windows(model, 1), Vec::new()),
            walks: 0.0,
            expected_walks: estimate(shape, 1),
            is_level_over: false,
            seen: is_ambiguous.then(KeySet::default),
        }
    }

    /// It starts at 1. Level 5 has the counts and the numbers up to 5.
    pub fn level(&self) -> u128 {
        self.level.unsigned_abs()
    }

    /// About how much of the present level is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.walks / self.expected_walks).min(1.0)
    }

    /// After a coverage with no limits, nothing is left to ask for.
    pub fn advance(&mut self) -> Result<Swept, Halt<Mistake>> {
        if self.is_level_over {
            return Ok(Swept::Covered(self.next_level()));
        }
        let mut idle_steps = 0;
        while idle_steps < MOST_IDLE_STEPS && !self.is_level_over {
            let walk = walk(&self.shape.model, &self.shape.cancel, &mut self.choices)?;
            let is_new = self.choices.is_new;
            self.walks += 1.0;
            self.is_level_over = !self.choices.advance();
            match walk.input {
                Some(input) if is_new && self.is_unseen(&input) => return Ok(Swept::Input(input)),
                _ => idle_steps += walk.steps,
            }
        }
        Ok(Swept::Nothing)
    }

    fn is_unseen(&mut self, input: &Sample) -> bool {
        let Some(seen) = &mut self.seen else { return true };
        let hash = hash_bytes(&input.text);
        if seen.len() < MOST_REMEMBERED { seen.insert(hash) } else { !seen.contains(&hash) }
    }

    /// Gives what the level that has ended covers.
    fn next_level(&mut self) -> Coverage {
        let model = &self.shape.model;
        let mut limits = Vec::new();
        for id in (0..model.fields.len()).filter(|&id| self.choices.is_cut[id]) {
            let limit = window::describe(&model.fields[id], self.choices.windows[id]);
            if !limits.contains(&limit) {
                limits.push(limit);
            }
        }
        if !limits.is_empty() {
            (self.level, self.expected_walks) = level_after(self.shape, self.level, self.walks);
            let earlier = std::mem::take(&mut self.choices.windows);
            self.choices = Choices::new(windows(model, self.level), earlier);
            self.walks = 0.0;
            self.is_level_over = false;
        }
        Coverage { limits }
    }

    /// If the whole sweep would plainly try more than `most` inputs, the bounds under which it
    /// would try no more than `modest`. There are none if no name can be narrowed so far.
    pub fn bounds_needed(&self, most: f64, modest: f64) -> Option<Vec<Bound>> {
        let model = &self.shape.model;
        if estimate(self.shape, last_level(model)) <= most {
            return None;
        }
        let mut level = 1;
        let mut walks = estimate(self.shape, level);
        while let (next, more) = level_after(self.shape, level, walks)
            && more <= modest
            && next > level
        {
            (level, walks) = (next, more);
        }
        let narrowed = model.fields.iter().zip(windows(model, level));
        let cuts = |span: Span, window: Span| span.towards(window) != span;
        let narrowed = narrowed.filter(|(field, window)| cuts(field.span, *window));
        Some(narrowed.filter_map(|(field, window)| window::as_bound(field, window)).collect())
    }
}

/// A level with about twice the `walks` of this one, and its own. Each level walks the earlier
/// ones again, so smaller steps would waste most of the work.
fn level_after(shape: &Shape, level: i128, walks: f64) -> (i128, f64) {
    let last = last_level(&shape.model);
    let mut step = 1;
    loop {
        let next = (level + step).min(last);
        let expected = estimate(shape, next);
        if expected >= 1.9 * walks || next == last {
            return (next, expected);
        }
        step *= 2;
    }
}

/// About how many walks a level has, dead ends included.
fn estimate(shape: &Shape, level: i128) -> f64 {
    let mut choices = Choices::at_random(windows(&shape.model, level));
    let mut total = 0.0;
    let mut walks = 0;
    let mut steps = 0;
    while walks < TRIAL_WALKS && steps < TRIAL_STEPS {
        let Ok(walk) = walk(&shape.model, &shape.cancel, &mut choices) else { return COUNTLESS };
        total += choices.take_weight();
        walks += 1;
        steps += walk.steps;
    }
    total / walks as f64
}
