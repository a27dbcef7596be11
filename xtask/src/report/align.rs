//! Pairing the lines of two texts, or the tokens of two lines.
//!
//! Line 3 of an output answers what line 3 of the answer does, so a usual diff, which looks for
//! equal lines anywhere, would make wrong ones look right. Things are paired by position, unless a
//! diff shows that some are only missing or only extra.

use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;

/// No more items than this are diffed, however long the texts are.
const MOST_DIFFED: usize = 100;
/// Where the ends are out of sight, this many items must agree to show a shift.
const PROOF: usize = 20;

/// An index among the expected items, and one among those that came. One may have no partner.
pub(crate) type Pair = (Option<usize>, Option<usize>);

/// `are_whole` tells that both lists end where their texts do.
pub(crate) fn align<T>(
    expected: &[T],
    got: &[T],
    are_whole: bool,
    agree: impl Fn(&T, &T) -> bool,
) -> Vec<Pair> {
    let are_whole = are_whole && expected.len().max(got.len()) <= MOST_DIFFED;
    let (old, new) = classes(expected, got, agree);
    let mut changes = capture_diff_slices(Algorithm::Myers, &old, &new);
    if !are_whole {
        // What differs after the last agreement may only have been cut off at another place.
        changes.truncate(
            changes.iter().rposition(|it| it.tag() == DiffTag::Equal).map_or(0, |at| at + 1),
        );
    }

    let mut shifted = Vec::new();
    for change in &changes {
        let (tag, old, new) = change.as_tag_tuple();
        match tag {
            DiffTag::Equal => shifted.extend(old.zip(new).map(|(old, new)| (Some(old), Some(new)))),
            DiffTag::Delete => shifted.extend(old.map(|old| (Some(old), None))),
            DiffTag::Insert => shifted.extend(new.map(|new| (None, Some(new)))),
            DiffTag::Replace => return by_position(0..expected.len(), 0..got.len()),
        }
    }
    let missing = shifted.iter().filter(|(_, got)| got.is_none()).count();
    let extra = shifted.iter().filter(|(expected, _)| expected.is_none()).count();
    let agreeing = shifted.len() - missing - extra;
    let wrong_in_place = old.iter().zip(&new).filter(|(old, new)| old != new).count();
    let is_shown = are_whole || (agreeing >= PROOF && missing + extra < wrong_in_place);
    if !is_shown || (missing > 0 && extra > 0) {
        return by_position(0..expected.len(), 0..got.len());
    }
    shifted.extend(by_position(agreeing + missing..expected.len(), agreeing + extra..got.len()));
    shifted
}

fn by_position(mut expected: Range<usize>, mut got: Range<usize>) -> Vec<Pair> {
    (0..expected.len().max(got.len())).map(|_| (expected.next(), got.next())).collect()
}

/// A number for each item that is diffed, which is the same for those that agree.
fn classes<T>(
    expected: &[T],
    got: &[T],
    agree: impl Fn(&T, &T) -> bool,
) -> (Vec<usize>, Vec<usize>) {
    let expected = &expected[..expected.len().min(MOST_DIFFED)];
    let class = |item| expected.iter().position(|first| agree(first, item)).unwrap_or(usize::MAX);
    (expected.iter().map(class).collect(), got.iter().take(MOST_DIFFED).map(class).collect())
}
