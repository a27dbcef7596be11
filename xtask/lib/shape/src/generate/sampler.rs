//! Samplers: how a field picks its values for one round. Uniform values find few bugs, as they are
//! never tied, small or at the end of their range.

use super::Generator;
use super::landmark;
use super::relation::is_relation;
use crate::Design;
use crate::edge_list::{EdgeList, edge_lists};
use crate::expr::Span;
use crate::intervals::End;
use crate::model::{Field, FieldId, Kind, Model, ROOT, Role};
use crate::pattern::{Pattern, is_asked_repeatedly, is_cell, is_parent};
use crate::rng::Rng;
use std::ops::Range;

/// How each field of one input gets its values.
pub(super) struct Samplers {
    pub style: Style,
    pub by_field: Vec<Sampler>,
    /// For each field whose values down a `repeat` are settled beforehand, the one for each pass.
    pub decks: Vec<Vec<i128>>,
    /// Empty outside a pattern.
    pub edge_lists: Vec<EdgeList>,
    /// In a pattern of copies, the array that the later ones copy.
    pub first_array: Option<(FieldId, Vec<i128>)>,
    /// For each field, the end of its range that a design holds it at. Empty if there is no such field.
    pub held: Vec<Option<End>>,
    /// The last range that was searched for its largest prime, and what was found.
    pub last_prime: Option<(Span, i128)>,
}

impl Samplers {
    pub(super) fn new(model: &Model, rng: &mut Rng, design: Option<&Design>) -> Self {
        let pattern = design.map(|design| design.pattern);
        Samplers {
            style: Style::new(rng, pattern),
            by_field: vec![Sampler::default(); model.fields.len()],
            decks: vec![Vec::new(); model.fields.len()],
            edge_lists: if pattern.is_some() { edge_lists(model) } else { Vec::new() },
            first_array: None,
            held: design.map(|design| held_ends(model, design)).unwrap_or_default(),
            last_prime: None,
        }
    }
}

fn held_ends(model: &Model, design: &Design) -> Vec<Option<End>> {
    let end = |field: &Field| match design.exception(&field.name)? {
        Pattern::AllSmallest => Some(End::Low),
        Pattern::AllLargest => Some(End::High),
        _ => None,
    };
    let ends: Vec<_> = model.fields.iter().map(end).collect();
    if ends.iter().any(Option::is_some) { ends } else { Vec::new() }
}

/// What all fields of one input have in common.
pub(crate) struct Style {
    shared: Shared,
    /// Whether each test picks new samplers.
    pub varied_tests: bool,
    /// Whether a sum's first terms may use up its budget, or else each gets its share.
    pub greedy: bool,
    /// Whether counts that limit each other, as in `n * m <= C`, come out alike.
    pub balanced: bool,
    /// Whether `x2` takes the sampler of `x1`, which lines points up.
    pub by_namesake: bool,
    /// Whether a count that others bound may exceed them, as a dense graph's edges do.
    pub dense: bool,
    /// Whether the largest size gives every count its largest value.
    pub full: bool,
}

/// Samplers that all numbers, or all words, take.
#[derive(Clone, Copy, Default)]
struct Shared {
    numbers: Option<Sampler>,
    words: Option<Sampler>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Sampler {
    pub distribution: Distribution,
    pub order: Order,
    pub spread: Spread,
    /// One value in this many is of any distribution, or none if this is 0.
    pub stray: usize,
    /// Picks the values of `Few` and the favourite of `Skewed`.
    pub salt: u64,
    /// Whether a design names the field, so that even a count follows its distribution.
    pub is_exception: bool,
    /// The pattern, if it ties the elements of a word or an array together.
    pub relation: Option<Pattern>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Distribution {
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
    /// At the edge of a machine's word, or a multiple of a usual modulus.
    Landmark,
    /// Keys that fall into one bucket of a hash map.
    Colliding,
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
pub(crate) enum Spread {
    #[default]
    Top,
    UpperHalf,
    Anywhere,
    AnyMagnitude,
    /// Within one of a power of two.
    Round,
}

#[rustfmt::skip]
pub(crate) const OF_NUMBERS: &[Distribution] = {
    use Distribution::*;
    &[
        Small(1), Small(2), Small(3), Small(3), Small(5), Small(9), Small(9), Small(30), Small(100),
        Small(1000), Uniform, Uniform, Uniform, AnyMagnitude, AnyMagnitude, Top(0), Top(2), Top(20),
        Bottom(2), Ends(0), Ends(2), Round, Square, Multiple, Few(2), Few(3), Skewed(8), Echo,
    ]
};
#[rustfmt::skip]
const OF_WORDS: &[Distribution] = {
    use Distribution::*;
    &[
        Uniform, Uniform, Uniform, Uniform, Small(1), Small(1), Small(2), Few(1), Few(2), Few(3),
        Few(5), Few(8), Skewed(2), Skewed(4), Skewed(4), Skewed(10), Ends(1), Top(1),
    ]
};
/// For a range that earlier values bound, such as that of an index.
const OF_INDICES: &[Distribution] = {
    use Distribution::*;
    &[Uniform, Uniform, Uniform, Uniform, Ends(1), Small(2), Top(1), AnyMagnitude]
};
const SPREADS: &[Spread] = {
    use Spread::*;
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
const OF_PICKS: &[Distribution] = &[
    Distribution::Uniform,
    Distribution::Uniform,
    Distribution::Skewed(2),
    Distribution::Skewed(4),
];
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

impl Style {
    pub(crate) fn new(rng: &mut Rng, pattern: Option<Pattern>) -> Style {
        let is_stress = pattern.is_none();
        let mut style = Style {
            shared: Shared::default(),
            varied_tests: is_stress && rng.one_in(2),
            greedy: if is_stress { rng.one_in(4) } else { pattern == Some(Pattern::FewLarge) },
            balanced: if is_stress { rng.one_in(2) } else { pattern != Some(Pattern::OneBig) },
            by_namesake: is_stress && rng.one_in(2),
            dense: rng.one_in(3),
            full: !rng.one_in(4),
        };
        style.pick_shared(rng);
        style
    }

    pub(crate) fn pick_shared(&mut self, rng: &mut Rng) {
        self.shared.numbers = rng.one_in(2).then(|| Sampler::random(rng, OF_NUMBERS));
        self.shared.words = (!rng.one_in(3)).then(|| Sampler::random(rng, OF_WORDS));
    }
}

impl Sampler {
    fn random(rng: &mut Rng, distributions: &[Distribution]) -> Sampler {
        Sampler {
            distribution: rng.pick(distributions),
            order: if rng.one_in(3) { rng.pick(ORDERS) } else { Order::AsDrawn },
            spread: rng.pick(SPREADS),
            stray: rng.pick(&[0, 0, 0, 4, 10]),
            salt: rng.bits(),
            is_exception: false,
            relation: None,
        }
    }

    fn for_stress(rng: &mut Rng, field: &Field, shared: Shared) -> Sampler {
        let mut sampler = match field.kind {
            Kind::Pick => return Sampler { stray: 0, ..Sampler::random(rng, OF_PICKS) },
            Kind::Choice(_) | Kind::Letters(_) => Sampler::random(rng, OF_WORDS),
            _ if field.is_dependent() && !rng.one_in(3) => Sampler::random(rng, OF_INDICES),
            _ => Sampler::random(rng, OF_NUMBERS),
        };
        let shared = match field.kind {
            Kind::Number { .. } if !field.is_dependent() || rng.one_in(2) => shared.numbers,
            Kind::Letters(_) => shared.words,
            _ => None,
        };
        if let Some(shared) = shared {
            sampler = Sampler { order: sampler.order, spread: sampler.spread, ..shared };
        }
        if field.innermost() != ROOT && rng.one_in(24) {
            sampler.distribution =
                rng.pick(&[Distribution::Rising, Distribution::Falling, Distribution::LongRuns]);
        }
        if field.is_wide_integer() && landmark::reaches_one(field.span) && rng.one_in(5) {
            sampler.distribution = Distribution::Landmark;
        }
        if matches!(field.role, Role::Tests(_)) && rng.one_in(4) {
            sampler.spread = Spread::AnyMagnitude;
        }
        sampler
    }

    fn for_pattern(rng: &mut Rng, model: &Model, id: FieldId, pattern: Pattern) -> Sampler {
        let field = &model.fields[id];
        let distribution = match pattern {
            _ if matches!(field.kind, Kind::Pick) => Distribution::Uniform,
            Pattern::AllLargest | Pattern::FewLarge => Distribution::Top(0),
            Pattern::AllSmallest => Distribution::Bottom(0),
            Pattern::OtherParity => Distribution::BelowTop,
            Pattern::LargestPrime if field.is_wide_integer() => Distribution::LargestPrime,
            Pattern::Half => Distribution::Half,
            Pattern::SquareRoot => Distribution::SquareRoot,
            Pattern::Sorted => Distribution::Rising,
            Pattern::Reversed => Distribution::Falling,
            Pattern::FewDistinct => Distribution::Few(3),
            Pattern::Alternating => Distribution::Alternating,
            Pattern::LongRuns => Distribution::LongRuns,
            Pattern::SameQueries if is_asked_repeatedly(model, id) => Distribution::Few(1),
            Pattern::AntiHashMap if field.is_wide_integer() => Distribution::Colliding,
            Pattern::WideRanges if field.opens_range => Distribution::Bottom(2),
            Pattern::WideRanges if field.is_dependent() || !field.guards.is_empty() => {
                Distribution::Top(2)
            }
            Pattern::Corridor | Pattern::InverseCorridor if is_cell(model, id) => {
                Distribution::Corridor { is_inverse: pattern == Pattern::InverseCorridor }
            }
            Pattern::Path if is_parent(model, id) => Distribution::Top(0),
            Pattern::NearPath if is_parent(model, id) => Distribution::Top(2),
            Pattern::Star if is_parent(model, id) => Distribution::Bottom(0),
            Pattern::BinaryTree if is_parent(model, id) => Distribution::Half,
            _ => Distribution::Uniform,
        };
        let order = match pattern {
            Pattern::Sorted => Order::Sorted,
            Pattern::Reversed => Order::Reversed,
            Pattern::OneCycle if field.is_distinct => Order::Cycle,
            _ => Order::AsDrawn,
        };
        let relation = Some(pattern).filter(|&pattern| is_relation(pattern));
        Sampler { distribution, order, relation, salt: rng.bits(), ..Sampler::default() }
    }
}

/// The killers start at the first vertex and end at the last, and have one weight. So a start that
/// the input names is the first, a goal is the last, and any further number on an edge is the least.
fn distribution_near_edges(
    model: &Model,
    lists: &[EdgeList],
    id: FieldId,
    pattern: Pattern,
) -> Option<Distribution> {
    use Pattern::*;
    if !matches!(pattern, ReversedPath | Layered | AntiDijkstra | AntiSpfa) {
        return None;
    }
    let list = lists.first()?;
    let (end, field) = (&model.fields[list.ends[1]], &model.fields[id]);
    if field.loops == end.loops {
        return list.weight.is_some_and(|weight| id > weight).then_some(Distribution::Bottom(0));
    }
    let is_lone_vertex = |id: FieldId| {
        let field = &model.fields[id];
        !field.is_count()
            && field.innermost() == model.parent(list.series)
            && field.high.fields() == end.high.fields()
    };
    let is_start = !(0..id).any(is_lone_vertex);
    is_lone_vertex(id).then_some(if is_start {
        Distribution::Bottom(0)
    } else {
        Distribution::Top(0)
    })
}

impl Generator<'_> {
    pub(super) fn pick_samplers(&mut self, fields: Range<FieldId>) {
        for id in fields {
            let field = &self.model.fields[id];
            self.samplers.by_field[id] = match self.goal.design {
                Some(design) => {
                    let own = design.exception(&field.name);
                    let pattern = own.unwrap_or(design.pattern);
                    let sampler = Sampler::for_pattern(&mut self.rng, self.model, id, pattern);
                    let lists = &self.samplers.edge_lists;
                    let distribution = distribution_near_edges(self.model, lists, id, pattern)
                        .unwrap_or(sampler.distribution);
                    Sampler { is_exception: own.is_some(), distribution, ..sampler }
                }
                None => Sampler::for_stress(&mut self.rng, field, self.samplers.style.shared),
            };
            if let Some(namesake) = field.namesake
                && self.samplers.style.by_namesake
            {
                self.samplers.by_field[id] = self.samplers.by_field[namesake];
            }
        }
    }
}
