//! What the samples show of each slot.

use crate::expr::{Expr, SlotId};
use crate::structure::{Cursor, Layout, Line, Width};

/// A shape's numbers have no more digits.
const MOST_DIGITS: usize = 36;
pub(crate) const MOST_PLACES: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Decimal { places: usize },
    Word,
}

pub(crate) struct Column<'a> {
    pub kind: Kind,
    /// Its words on each line that has it, with the values that were read up to there.
    pub lines: Vec<(&'a [&'a str], Cursor<'a>)>,
}

pub(crate) fn read<'a>(layout: &Layout, samples: &'a [Vec<Line<'a>>]) -> Vec<Column<'a>> {
    let mut lines = vec![Vec::new(); layout.slots.len()];
    for sample in samples {
        layout.read(sample, &mut |step, cursor| {
            let Some((slots, words)) = layout.steps[step].slots_for(&cursor.rest[0].words) else {
                return;
            };
            let shares = cursor.clone().share(layout, slots.clone(), words).unwrap_or_default();
            for (slot, share) in slots.zip(shares) {
                lines[slot].push((share, cursor.clone()));
            }
        });
    }
    let columns = lines.into_iter().zip(&layout.slots).map(|(lines, slot)| {
        let mut column = Column { kind: Kind::Word, lines };
        let places: Option<Vec<usize>> = column.words().map(places).collect();
        column.kind = match places.map(|places| places.into_iter().max().unwrap_or(0)) {
            _ if slot.width == Width::Text => Kind::Word,
            None => Kind::Word,
            Some(0) => Kind::Integer,
            Some(places) => Kind::Decimal { places },
        };
        column
    });
    columns.collect()
}

/// The digits after the point, if the word is a number as a shape would print it.
fn places(word: &str) -> Option<usize> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_number = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && (1..=MOST_DIGITS).contains(&whole.len())
        && (whole == "0" || !whole.starts_with('0'))
        && fraction.len() <= MOST_PLACES
        && !word.ends_with('.');
    is_number.then_some(fraction.len())
}

impl<'a> Column<'a> {
    pub(crate) fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.lines.iter().flat_map(|(words, _)| words.iter().copied())
    }

    pub(crate) fn integers(&self) -> impl Iterator<Item = i128> + Clone {
        self.words().filter_map(|word| word.parse().ok())
    }

    pub(crate) fn is_digits(&self) -> bool {
        self.words().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Whether two neighbours are equal: along an array, or else down the lines of one sample.
    pub(crate) fn has_ties(&self, is_array: bool) -> bool {
        if is_array {
            return self
                .lines
                .iter()
                .any(|(words, _)| words.windows(2).any(|pair| pair[0] == pair[1]));
        }
        self.lines.windows(2).any(|pair| {
            let [(above, first), (below, second)] = pair else { return false };
            above == below && first.rest.len() == second.rest.len() + 1
        })
    }

    /// Whether there are words, and each has this length.
    pub(crate) fn has_length(&self, length: &Expr) -> bool {
        let fits = |(words, cursor): &(&[&str], Cursor)| {
            words.iter().all(|word| cursor.count(length) == Some(word.len()))
        };
        self.words().next().is_some() && self.lines.iter().all(fits)
    }

    /// By how much the largest value stays under another slot's.
    pub(crate) fn gap_under(&self, other: SlotId) -> Option<i128> {
        let gaps = self.lines.iter().flat_map(|(words, cursor)| {
            words.iter().map(|word| cursor.values[other]?.checked_sub(word.parse().ok()?))
        });
        gaps.min().flatten()
    }

    /// The least value, if each line is a permutation that starts from it.
    pub(crate) fn permutation_start(&self) -> Option<i128> {
        let first = self.integers().min().filter(|first| (0..=1).contains(first))?;
        let is_permutation = |(words, _): &(&[&str], Cursor)| {
            let mut values: Vec<i128> = words.iter().filter_map(|word| word.parse().ok()).collect();
            values.sort_unstable();
            values.into_iter().eq((first..).take(words.len()))
        };
        self.lines.iter().all(is_permutation).then_some(first)
    }
}
