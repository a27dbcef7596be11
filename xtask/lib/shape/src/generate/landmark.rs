//! Numbers that matter to the machine, though no statement mentions them.

use crate::expr::Span;
use crate::rng::Rng;
use crate::state::Pass;

/// The bits of signed and unsigned integers, and those that a `double` holds exactly.
const WORD_BITS: [u32; 5] = [31, 32, 53, 63, 64];
const MODULI: [i128; 3] = [998_244_353, 1_000_000_007, 1_000_000_009];
/// The numbers of buckets that GCC's `unordered_map` goes through as it grows.
const BUCKET_COUNTS: [i128; 9] =
    [2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697];

pub(super) fn reaches_one(range: Span) -> bool {
    range.magnitude() >= MODULI[0]
}

/// An edge of a word or a multiple of a modulus, or else a neighbour of one. `None` if the range
/// has none.
pub(super) fn draw(rng: &mut Rng, range: Span) -> Option<i128> {
    let marks = WORD_BITS.into_iter().map(|bits| 1 << bits).chain(MODULI);
    let is_near = |mark: &i128| range.meets(Span::new(mark - 1, mark + 1));
    let marks: Vec<i128> = marks.flat_map(|mark| [mark, -mark]).filter(is_near).collect();
    let mut mark = *marks.get(rng.below(marks.len()))?;
    if MODULI.contains(&mark.abs()) && rng.one_in(2) {
        mark *= rng.within(Span::new(1, (range.magnitude() / mark.abs()).max(1)));
    }
    Some(range.nearest(mark + rng.pick(&[-1, 0, 0, 1])))
}

/// This pass's multiple of the largest number of buckets that so many different keys bring about.
/// `None` if the range or the series is too short for any.
pub(super) fn colliding(range: Span, pass: Pass) -> Option<i128> {
    let start = range.low.max(0);
    let keys =
        |buckets: i128| ((range.high - start) / buckets).min(buckets).min(pass.count as i128);
    // The map must grow to that size with a good many keys still to come.
    let is_reached = |pair: &&[i128]| keys(pair[1]) > pair[0] + pair[0] / 10;
    let buckets = BUCKET_COUNTS.windows(2).rfind(is_reached)?[1];
    Some((start / buckets + 1 + pass.index as i128 % keys(buckets)) * buckets)
}
