//! The choices that make one input of a sweep. In place of chance, they count through every way
//! that the generator can go, as an odometer does.

use crate::expr::Span;
use crate::model::FieldId;
use crate::rng::Rng;

/// A walk that stands for more ways than this is broken off, as its end would change nothing.
pub(crate) const COUNTLESS: f64 = 1e30;

#[derive(Default)]
pub(crate) struct Choices {
    /// For each field, the values that may be chosen.
    pub windows: Vec<Span>,
    /// Whether a field's window has ever kept it from a value.
    pub is_cut: Vec<bool>,
    /// The windows whose inputs have all been made already. Empty at first.
    earlier: Vec<Span>,
    /// Whether the present walk has left those.
    pub is_new: bool,
    wheels: Vec<Wheel>,
    /// How many wheels the present walk has read.
    depth: usize,
    /// If set, the walks are random, and serve to estimate how many there are.
    trial: Option<Trial>,
}

#[derive(Clone, Copy)]
struct Wheel {
    value: i128,
    last: i128,
}

/// Knuth's estimate of a tree's size: a random walk stands for the inverse of its probability.
struct Trial {
    rng: Rng,
    weight: f64,
}

impl Choices {
    pub(crate) fn new(windows: Vec<Span>, earlier: Vec<Span>) -> Self {
        let is_cut = vec![false; windows.len()];
        Choices { windows, is_cut, is_new: earlier.is_empty(), earlier, ..Choices::default() }
    }

    pub(crate) fn at_random(windows: Vec<Span>) -> Self {
        let trial = Some(Trial { rng: Rng::new(0), weight: 1.0 });
        Choices { trial, ..Choices::new(windows, Vec::new()) }
    }

    /// The field's next value. `None` if its window has none in `range`, or a trial has seen enough.
    pub(super) fn choose(&mut self, id: FieldId, range: Span, is_count: bool) -> Option<i128> {
        let window = self.windows[id];
        let open = Span::new(range.low.max(window.low), range.high.min(window.high));
        self.is_cut[id] |= open != range;
        if open.is_empty() {
            return None;
        }
        let value = match &mut self.trial {
            _ if open.is_point() => open.low,
            Some(trial) => trial.choose(open, is_count)?,
            None => self.read_wheel(open),
        };
        self.is_new |= self.earlier.get(id).is_some_and(|earlier| !earlier.contains(value));
        Some(value)
    }

    fn read_wheel(&mut self, open: Span) -> i128 {
        if self.depth == self.wheels.len() {
            self.wheels.push(Wheel { value: open.low, last: open.high });
        }
        self.depth += 1;
        self.wheels[self.depth - 1].value
    }

    /// Moves on to the next walk, if there is one. A walk that met a dead end has read fewer
    /// wheels, so all that start as it did are passed over.
    pub(crate) fn advance(&mut self) -> bool {
        self.depth = 0;
        self.is_new = self.earlier.is_empty();
        while self.wheels.pop_if(|wheel| wheel.value == wheel.last).is_some() {}
        self.wheels.last_mut().map(|wheel| wheel.value += 1).is_some()
    }

    /// How many walks the random one that has just ended stands for.
    pub(crate) fn take_weight(&mut self) -> f64 {
        self.trial.as_mut().map_or(1.0, |trial| std::mem::replace(&mut trial.weight, 1.0))
    }
}

impl Trial {
    /// Most inputs have the largest counts, so half of the walks go there.
    fn choose(&mut self, open: Span, is_count: bool) -> Option<i128> {
        let (part, odds) = match is_count {
            true if self.rng.one_in(2) => (Span::point(open.high), 2.0),
            true => (Span::new(open.low, open.high - 1), 2.0),
            false => (open, 1.0),
        };
        self.weight *= odds * (part.width() + 1) as f64;
        (self.weight < COUNTLESS).then(|| self.rng.within(part))
    }
}
