//! Habits: how a field picks its values for one round. Uniform values find few bugs, as they are
//! never tied, small or at the end of their range.

use super::super::model::{Field, FieldId, Kind, Model, ROOT, Role};
use super::super::pattern::{Pattern, is_cell, is_parent};
use super::super::rng::Rng;
use super::Generator;
use std::ops::Range;

/// What all fields have in common for one round.
pub(crate) struct Round {
    shared: Shared,
    /// Whether each test picks new habits.
    pub varied_tests: bool,
    /// Whether a sum's first terms may use up its budget, or else each gets its share.
    pub greedy: bool,
    /// Whether counts that limit each other, as in `n * m <= C`, come out alike.
    pub balanced: bool,
    /// Whether `x2` takes the habit of `x1`, which lines points up.
    pub by_kin: bool,
    /// Whether a count that others bound may exceed them, as a dense graph's edges do.
    pub dense: bool,
    /// Whether the largest size gives every count its largest value.
    pub full: bool,
}

/// Habits that all numbers, or all words, take.
#[derive(Clone, Copy, Default)]
struct Shared {
    numbers: Option<Habit>,
    words: Option<Habit>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Habit {
    pub taste: Taste,
    pub order: Order,
    pub reach: Reach,
    /// One value in this many is of any taste, or none if this is 0.
    pub stray: usize,
    /// Picks the values of `Few` and the favourite of `Skewed`.
    pub salt: u64,
    /// Whether a design names the field, so that even a count follows its taste.
    pub is_exception: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Taste {
    #[default]
    Uniform,
    /// At most this far from zero, or from the end of the range that is nearer to zero.
    Small(i128),
    /// At most this far from that end.
    Top(i128),
    Bottom(i128),
    Ends(i128),
    AnyMagnitude,
    /// Within one of a power of two or ten.
    Round,
    /// Within one of a square.
    Square,
    /// A small multiple of a factor that the round picks.
    Multiple,
    Few(usize),
    /// All but one in this many are the same.
    Skewed(usize),
    /// Within one of an earlier field's value.
    Echo,
    Rising,
    Falling,
    Alternating,
    LongRuns,
    BelowTop,
    LargestPrime,
    Half,
    SquareRoot,
    /// Every other row is a wall, with a gap at either end by turns.
    Corridor {
        is_inverse: bool,
    },
}

/// What is done to an array or a word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Order {
    #[default]
    AsDrawn,
    Sorted,
    Reversed,
    AlmostSorted,
    Mountain,
    Zigzag,
    Runs,
    Palindrome,
    Periodic,
    /// As a permutation, it has one cycle.
    Cycle,
}

/// Where a count lies among the values that the size allows.
#[derive(Clone, Copy, Default)]
pub(crate) enum Reach {
    #[default]
    Top,
    UpperHalf,
    Anywhere,
    AnyMagnitude,
    /// Within one of a power of two.
    Round,
}

#[rustfmt::skip]
pub(crate) const NUMBER_TASTES: &[Taste] = {
    use Taste::*;
    &[
        Small(1), Small(2), Small(3), Small(3), Small(5), Small(9), Small(9), Small(30), Small(100),
        Small(1000), Uniform, Uniform, Uniform, AnyMagnitude, AnyMagnitude, Top(0), Top(2), Top(20),
        Bottom(2), Ends(0), Ends(2), Round, Square, Multiple, Few(2), Few(3), Skewed(8), Echo,
    ]
};
#[rustfmt::skip]
const WORD_TASTES: &[Taste] = {
    use Taste::*;
    &[
        Uniform, Uniform, Uniform, Uniform, Small(1), Small(1), Small(2), Few(1), Few(2), Few(3),
        Few(5), Few(8), Skewed(2), Skewed(4), Skewed(4), Skewed(10), Ends(1), Top(1),
    ]
};
/// For a range that earlier values bound, such as that of an index.
const INDEX_TASTES: &[Taste] = {
    use Taste::*;
    &[Uniform, Uniform, Uniform, Uniform, Ends(1), Small(2), Top(1), AnyMagnitude]
};
const REACHES: &[Reach] = {
    use Reach::*;
    &[
        Top,
        Top,
        UpperHalf,
        UpperHalf,
        Anywhere,
        Anywhere,
        Anywhere,
        AnyMagnitude,
        AnyMagnitude,
        Round,
    ]
};
const PICK_TASTES: &[Taste] = &[Taste::Uniform, Taste::Uniform, Taste::Skewed(2), Taste::Skewed(4)];
#[rustfmt::skip]
const ORDERS: &[Order] = {
    use Order::*;
    &[
        Sorted, Sorted, Reversed, Reversed, AlmostSorted, Mountain, Zigzag, Runs, Runs, Palindrome,
        Periodic,
    ]
};

/// The cap on the numbers of a stress input, if it has one. Without such inputs, a brute force
/// that counts up to a value would hardly ever answer.
pub fn value_cap(seed: u64, size: u8) -> Option<u128> {
    let mut rng = Rng::new(!seed);
    let is_capped = rng.below(5) < 2;
    let most_bits = 4 + usize::from(size) / 3;
    let bits = 1 + rng.below(most_bits).min(rng.below(2 * most_bits));
    is_capped.then_some(3 << bits >> 1)
}

impl Round {
    pub(crate) fn new(rng: &mut Rng, pattern: Option<Pattern>) -> Round {
        let is_stress = pattern.is_none();
        let mut round = Round {
            shared: Shared::default(),
            varied_tests: is_stress && rng.one_in(2),
            greedy: if is_stress { rng.one_in(4) } else { pattern == Some(Pattern::FewLarge) },
            balanced: if is_stress { rng.one_in(2) } else { pattern != Some(Pattern::OneBig) },
            by_kin: is_stress && rng.one_in(2),
            dense: rng.one_in(3),
            full: !rng.one_in(4),
        };
        round.pick_shared(rng);
        round
    }

    pub(crate) fn pick_shared(&mut self, rng: &mut Rng) {
        self.shared.numbers = rng.one_in(2).then(|| Habit::random(rng, NUMBER_TASTES));
        self.shared.words = (!rng.one_in(3)).then(|| Habit::random(rng, WORD_TASTES));
    }
}

impl Habit {
    fn random(rng: &mut Rng, tastes: &[Taste]) -> Habit {
        Habit {
            taste: rng.pick(tastes),
            order: if rng.one_in(3) { rng.pick(ORDERS) } else { Order::AsDrawn },
            reach: rng.pick(REACHES),
            stray: rng.pick(&[0, 0, 0, 4, 10]),
            salt: rng.bits(),
            is_exception: false,
        }
    }

    fn for_stress(rng: &mut Rng, field: &Field, shared: Shared) -> Habit {
        let mut habit = match field.kind {
            Kind::Pick => return Habit { stray: 0, ..Habit::random(rng, PICK_TASTES) },
            Kind::Choice(_) | Kind::Letters(_) => Habit::random(rng, WORD_TASTES),
            _ if field.is_dependent() && !rng.one_in(3) => Habit::random(rng, INDEX_TASTES),
            _ => Habit::random(rng, NUMBER_TASTES),
        };
        let shared = match field.kind {
            Kind::Number { .. } if !field.is_dependent() || rng.one_in(2) => shared.numbers,
            Kind::Letters(_) => shared.words,
            _ => None,
        };
        if let Some(shared) = shared {
            habit = Habit { order: habit.order, reach: habit.reach, ..shared };
        }
        if field.innermost() != ROOT && rng.one_in(24) {
            habit.taste = rng.pick(&[Taste::Rising, Taste::Falling, Taste::LongRuns]);
        }
        if matches!(field.role, Role::Tests(_)) && rng.one_in(4) {
            habit.reach = Reach::AnyMagnitude;
        }
        habit
    }

    fn for_pattern(rng: &mut Rng, model: &Model, id: FieldId, pattern: Pattern) -> Habit {
        let field = &model.fields[id];
        let taste = match pattern {
            _ if matches!(field.kind, Kind::Pick) => Taste::Uniform,
            Pattern::AllLargest | Pattern::FewLarge => Taste::Top(0),
            Pattern::AllSmallest => Taste::Bottom(0),
            Pattern::OtherParity => Taste::BelowTop,
            Pattern::LargestPrime if field.is_wide_integer() => Taste::LargestPrime,
            Pattern::Half => Taste::Half,
            Pattern::SquareRoot => Taste::SquareRoot,
            Pattern::Sorted => Taste::Rising,
            Pattern::Reversed => Taste::Falling,
            Pattern::FewDistinct => Taste::Few(3),
            Pattern::Alternating => Taste::Alternating,
            Pattern::LongRuns => Taste::LongRuns,
            Pattern::WideRanges if field.opens_range => Taste::Bottom(2),
            Pattern::WideRanges if field.is_dependent() || !field.guards.is_empty() => {
                Taste::Top(2)
            }
            Pattern::Corridor | Pattern::InverseCorridor if is_cell(model, id) => {
                Taste::Corridor { is_inverse: pattern == Pattern::InverseCorridor }
            }
            Pattern::Path if is_parent(model, id) => Taste::Top(0),
            Pattern::NearPath if is_parent(model, id) => Taste::Top(2),
            Pattern::Star if is_parent(model, id) => Taste::Bottom(0),
            Pattern::BinaryTree if is_parent(model, id) => Taste::Half,
            _ => Taste::Uniform,
        };
        let order = match pattern {
            Pattern::Sorted => Order::Sorted,
            Pattern::Reversed => Order::Reversed,
            Pattern::OneCycle if field.is_distinct => Order::Cycle,
            _ => Order::AsDrawn,
        };
        Habit { taste, order, salt: rng.bits(), ..Habit::default() }
    }
}

impl Generator<'_> {
    pub(super) fn pick_habits(&mut self, fields: Range<FieldId>) {
        for id in fields {
            let field = &self.model.fields[id];
            self.habits[id] = match self.design {
                Some(design) => {
                    let own = design.exception(&field.name);
                    let pattern = own.unwrap_or(design.pattern);
                    let habit = Habit::for_pattern(&mut self.rng, self.model, id, pattern);
                    Habit { is_exception: own.is_some(), ..habit }
                }
                None => Habit::for_stress(&mut self.rng, field, self.round.shared),
            };
            if let Some(kin) = field.kin
                && self.round.by_kin
            {
                self.habits[id] = self.habits[kin];
            }
        }
    }
}
