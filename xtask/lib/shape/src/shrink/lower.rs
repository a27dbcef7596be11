//! Lowers values towards zero, and letters towards the first of their class: all together, which
//! keeps their order and ties, then equal ones together, then singly, then in pairs.

use super::{Shrinker, Shrunk, weight};
use crate::model::{FieldId, Kind};
use crate::read::Cells;
use std::collections::BTreeMap;

/// Pairs of cells are tried only among this many.
const MOST_FOR_PAIRS: usize = 40;
/// Failing values are often scattered, so the smallest few are all tried before any bisection.
const SMALL_VALUES: i128 = 4;
/// When nothing else helps, the cells share this many more.
const MORE_SMALL_VALUES: usize = 128;

/// Looks for a small failing magnitude between two others.
struct Search {
    passing: i128,
    failing: i128,
    /// Settling every digit takes many runs and makes the input no shorter, so it comes last.
    is_thorough: bool,
}

impl Search {
    fn run(mut self, mut fails: impl FnMut(i128) -> Shrunk<bool>) -> Shrunk {
        let start = self.failing;
        let digits = start.max(1).ilog10();
        let powers = (1..=digits).map(|digits| 10_i128.pow(digits));
        let without_an_end = [start / 10, start % 10_i128.pow(digits)];
        for guess in without_an_end.into_iter().chain(powers) {
            if self.passing < guess && guess < self.failing && fails(guess)? {
                self.failing = guess;
            }
        }
        self.passing = self.passing.max(10_i128.pow(self.failing.max(1).ilog10()) / 10);
        while self.failing - self.passing > self.precision() {
            let middle = self.passing + (self.failing - self.passing) / 2;
            if fails(middle)? { self.failing = middle } else { self.passing = middle }
        }
        Ok(())
    }

    fn precision(&self) -> i128 {
        if self.is_thorough { 1 } else { (self.failing / 8).max(1) }
    }
}

impl Shrinker<'_> {
    pub(super) fn lower_together(&mut self) -> Shrunk {
        for group in self.groups() {
            self.map_group(&group, |_| 0)?;
            self.rank_group(&group)?;
            for divisor in [1 << 32, 1 << 16, 1000, 10, 2] {
                while self.map_group(&group, |value| value / divisor)? {}
            }
            self.map_group(&group, i128::abs)?;
            // Shifting keeps the differences.
            let members = self.members(&group);
            let values = members.iter().map(|&at| self.tape.cells.values[at]);
            if let Some(least) = values.min_by_key(weight) {
                self.lower(&members, least, |value, target| value - least + target)?;
            }
        }
        Ok(())
    }

    /// All numbers, all letters, and then each field alone.
    fn groups(&self) -> Vec<Vec<FieldId>> {
        let fields = &self.model.fields;
        let of_kind = |wanted: fn(&Kind) -> bool| -> Vec<FieldId> {
            (0..fields.len())
                .filter(|&id| wanted(&fields[id].kind) && !fields[id].is_count())
                .collect()
        };
        let numbers = of_kind(|kind| matches!(kind, Kind::Number { .. }));
        let mut unbounded = numbers.clone();
        unbounded.retain(|&id| fields[id].high.fields().is_empty());
        let mut groups = vec![numbers, unbounded, of_kind(|kind| matches!(kind, Kind::Letters(_)))];
        groups.retain(|group| group.len() > 1);
        groups.dedup();
        let alone = of_kind(|kind| !matches!(kind, Kind::Vertex));
        groups.extend(alone.into_iter().map(|id| vec![id]));
        groups
    }

    fn members(&self, group: &[FieldId]) -> Vec<usize> {
        let tags = &self.tape.cells.tags;
        (0..tags.len())
            .filter(|&at| tags[at].field().is_some_and(|id| group.contains(&id)))
            .collect()
    }

    fn map_group(&mut self, group: &[FieldId], change: impl Fn(i128) -> i128) -> Shrunk<bool> {
        self.map(&self.members(group), change)
    }

    fn map(&mut self, members: &[usize], change: impl Fn(i128) -> i128) -> Shrunk<bool> {
        let values = &self.tape.cells.values;
        if members.iter().all(|&at| change(values[at]) == values[at]) {
            return Ok(false);
        }
        self.attempt(|cells| {
            members.iter().for_each(|&at| cells.values[at] = change(cells.values[at]))
        })
    }

    /// Replaces values by their ranks: first regardless of sign, then keeping it.
    fn rank_group(&mut self, group: &[FieldId]) -> Shrunk {
        let members = self.members(group);
        let mut sorted: Vec<i128> = members.iter().map(|&at| self.tape.cells.values[at]).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let rank = |value: i128| sorted.partition_point(|&other| other < value) as i128;
        let floor =
            group.iter().map(|&id| self.model.fields[id].span.nearest(0)).max().unwrap_or(0);
        if !self.map(&members, |value| floor + rank(value))? {
            self.map(&members, |value| match value {
                1.. => floor.max(1) + rank(value) - rank(1),
                _ => rank(value) - rank(0),
            })?;
        }
        Ok(())
    }

    /// Lowers `value` as far as it goes. Each member becomes `change(its value, the target)`.
    fn lower(
        &mut self,
        members: &[usize],
        value: i128,
        change: impl Fn(i128, i128) -> i128,
    ) -> Shrunk {
        let tags = self.tape.cells.tags.clone();
        let originals: Vec<i128> = members.iter().map(|&at| self.tape.cells.values[at]).collect();
        let attempt = |this: &mut Self, target: i128| {
            // A kept edit may have moved the cells.
            if this.tape.cells.tags != tags {
                return Ok(false);
            }
            this.attempt(|cells| {
                for (&at, &original) in members.iter().zip(&originals) {
                    cells.values[at] = change(original, target);
                }
            })
        };
        let spans =
            members.iter().filter_map(|&at| tags[at].field()).map(|id| self.model.fields[id].span);
        let floor = spans.map(|span| span.nearest(0).abs()).min().unwrap_or(0).min(value.abs());
        let is_thorough = self.patience == usize::MAX;
        let more = if is_thorough { MORE_SMALL_VALUES / tags.len().max(1) } else { 0 };
        let small = floor..value.abs().min(floor + SMALL_VALUES + more as i128);
        let sign = value.signum();
        for target in small.clone() {
            if attempt(self, sign * target)? || sign < 0 && attempt(self, target)? {
                return Ok(());
            }
        }
        if sign < 0 && attempt(self, -value)? {
            return Ok(());
        }
        let search = Search { passing: small.end - 1, failing: value.abs(), is_thorough };
        search.run(|magnitude| attempt(self, sign * magnitude))
    }

    /// The cells that hold a value of their own, and do not count anything.
    fn free_cells(&self) -> Vec<usize> {
        let counts = self.counts();
        let tags = &self.tape.cells.tags;
        let is_free = |&at: &usize| {
            tags[at].field().is_some_and(|id| {
                !self.model.fields[id].is_fixed()
                    || matches!(self.model.fields[id].kind, Kind::Letters(_))
            }) && counts.binary_search(&at).is_err()
        };
        (0..tags.len()).filter(is_free).collect()
    }

    pub(super) fn lower_equal_values(&mut self) -> Shrunk {
        let tags = self.tape.cells.tags.clone();
        let mut classes: BTreeMap<(bool, i128), Vec<usize>> = BTreeMap::new();
        for at in self.free_cells() {
            match tags[at].field().map(|id| &self.model.fields[id].kind) {
                Some(Kind::Pick) | None => {}
                Some(kind) => {
                    let is_letter = matches!(kind, Kind::Letters(_) | Kind::Choice(_));
                    classes.entry((is_letter, self.tape.cells.values[at])).or_default().push(at);
                }
            }
        }
        classes.retain(|&(_, value), members| value != 0 && members.len() > 1);
        for ((_, value), members) in classes.into_iter().take(self.patience) {
            if self.tape.cells.tags != tags {
                break;
            }
            self.lower(&members, value, |_, target| target)?;
        }
        Ok(())
    }

    pub(super) fn lower_singly(&mut self) -> Shrunk {
        self.clear_stretches()?;
        let length = self.tape.cells.len();
        for at in self.unsettled_cells().into_iter().take(self.patience) {
            if self.tape.cells.len() != length {
                break;
            }
            self.lower(&[at], self.tape.cells.values[at], |_, target| target)?;
        }
        Ok(())
    }

    /// The free cells that are not yet at their least.
    fn unsettled_cells(&self) -> Vec<usize> {
        let cells = &self.tape.cells;
        let least =
            |at: usize| cells.tags[at].field().map(|id| self.model.fields[id].span.nearest(0));
        let mut free = self.free_cells();
        free.retain(|&at| least(at) != Some(cells.values[at]));
        free
    }

    /// Gives many values their least at once, halves first, for inputs that must stay long.
    fn clear_stretches(&mut self) -> Shrunk {
        let mut length = self.unsettled_cells().len() / 2;
        while length >= 4 {
            let cells = self.tape.cells.len();
            let unsettled = self.unsettled_cells();
            let stretches: Vec<&[usize]> = unsettled.chunks(length).collect();
            for index in self.sample(stretches.len()) {
                if self.tape.cells.len() == cells {
                    self.map(stretches[index], |_| 0)?;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    /// Gets past values that hold each other up, through their difference, sum or order.
    pub(super) fn change_pairs(&mut self) -> Shrunk {
        let free = self.free_cells();
        if free.len() > MOST_FOR_PAIRS {
            return Ok(());
        }
        let tags = self.tape.cells.tags.clone();
        for (index, &first) in free.iter().enumerate() {
            for &second in &free[index + 1..] {
                self.change_pair(first, second)?;
                // A kept edit may have moved the cells.
                if self.tape.cells.tags != tags {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn change_pair(&mut self, first: usize, second: usize) -> Shrunk {
        let cells = &self.tape.cells;
        let field = |at: usize| cells.tags[at].field().map(|id| &self.model.fields[id]);
        let (Some(one), Some(other)) = (field(first), field(second)) else { return Ok(()) };
        let [a, b] = [cells.values[first], cells.values[second]];
        let is_alike = std::mem::discriminant(&one.kind) == std::mem::discriminant(&other.kind);
        let excess = a - one.span.nearest(0);
        if !is_alike || excess == 0 {
            return Ok(());
        }
        let set = |pair: [i128; 2]| {
            move |cells: &mut Cells| [cells.values[first], cells.values[second]] = pair
        };
        let mut pairs = vec![[b, a]];
        if matches!(one.kind, Kind::Number { .. }) {
            let room = (other.span.high - b).min(excess);
            pairs.extend([
                [a - excess, b - excess],
                [a / 10, b / 10],
                [a / 2, b / 2],
                [a - room, b + room],
            ]);
            pairs.extend([excess / 2, excess.signum()].map(|step| [a - step, b - step]));
        } else if self.relabel(first, second)? {
            return Ok(());
        }
        for pair in pairs {
            if self.attempt(set(pair))? {
                break;
            }
        }
        Ok(())
    }

    /// Swaps two letters or vertices wherever they occur.
    fn relabel(&mut self, first: usize, second: usize) -> Shrunk<bool> {
        let cells = &self.tape.cells;
        let [a, b] = [cells.values[first], cells.values[second]];
        let kind = |at: usize| {
            cells.tags[at].field().map(|id| std::mem::discriminant(&self.model.fields[id].kind))
        };
        let members: Vec<usize> = (0..cells.len()).filter(|&at| kind(at) == kind(first)).collect();
        self.map(&members, |value| {
            if value == a {
                b
            } else if value == b {
                a
            } else {
                value
            }
        })
    }
}
