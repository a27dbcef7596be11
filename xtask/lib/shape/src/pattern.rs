//! The patterns in which the largest inputs are tried.

use super::edge_list::edge_lists;
use super::model::{Field, FieldId, Kind, LoopKind, Model, ROOT, Role};
use std::fmt;
use std::str::FromStr;

/// How the values of a largest input are arranged. `docs/shapes.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Uniform values.
    Random,
    /// Every value at the top of its range.
    AllLargest,
    /// Every value at the bottom of its range.
    AllSmallest,
    /// One below the largest.
    OtherParity,
    /// The largest prime in each range.
    LargestPrime,
    /// Half of the largest.
    Half,
    /// The square root of the largest.
    SquareRoot,
    /// Values that rise.
    Sorted,
    /// Values that fall.
    Reversed,
    /// Three different values.
    FewDistinct,
    /// The two ends of the range in turn.
    Alternating,
    /// Each value many times in a row.
    LongRuns,
    /// Each pair `l <= r` is far apart.
    WideRanges,
    /// The first terms of a sum use up its limit.
    FewLarge,
    /// Every pass of a `repeat` is the same.
    SameQueries,
    /// Words and arrays that read the same from both ends.
    Palindrome,
    /// Palindromes but for one element near the middle.
    NearPalindrome,
    /// All elements are the same but the last, and a second word or array is half as long.
    LastDiffers,
    /// A second word or array equals the first.
    Copy,
    /// It equals the first but for its last element.
    NearCopy,
    /// It is the first in reverse.
    ReversedCopy,
    /// It is the second half of the first.
    PartCopy,
    /// Multiples of a prime that C++'s `unordered_map` takes for its number of buckets.
    AntiHashMap,
    /// Words that a polynomial hash modulo 2^64 cannot tell from their complements.
    ThueMorse,
    /// A permutation that is one cycle.
    OneCycle,
    /// A grid whose first letter winds through walls of its second, and the other way round.
    Corridor,
    /// A corridor of the second letter.
    InverseCorridor,
    /// A tree that is one line.
    Path,
    /// The same, with its edges from the last to the first.
    ReversedPath,
    /// A tree that is nearly one line.
    NearPath,
    /// A tree with one centre.
    Star,
    /// A complete binary tree.
    BinaryTree,
    /// A line with a leaf on each vertex.
    Caterpillar,
    /// Edges that make a chain of disjoint sets which neither compress paths nor join by size.
    AntiUnionFind,
    /// The most edges on the fewest vertices.
    Dense,
    /// Layers of two vertices, so that the number of shortest paths doubles with each.
    Layered,
    /// Weights that make Dijkstra's search quadratic, unless it skips stale entries.
    AntiDijkstra,
    /// Weights that make Bellman-Ford with a queue quadratic.
    AntiSpfa,
    /// A single test.
    OneBig,
    /// As many tests as are allowed.
    ManySmall,
    /// Only this option of each `one of`, counted from 1.
    Only(usize),
}

const NAMES: &[(Pattern, &str)] = &[
    (Pattern::Random, "random"),
    (Pattern::AllLargest, "all-largest"),
    (Pattern::AllSmallest, "all-smallest"),
    (Pattern::OtherParity, "other-parity"),
    (Pattern::LargestPrime, "largest-prime"),
    (Pattern::Half, "half"),
    (Pattern::SquareRoot, "square-root"),
    (Pattern::Sorted, "sorted"),
    (Pattern::Reversed, "reversed"),
    (Pattern::FewDistinct, "few-distinct"),
    (Pattern::Alternating, "alternating"),
    (Pattern::LongRuns, "long-runs"),
    (Pattern::WideRanges, "wide-ranges"),
    (Pattern::FewLarge, "few-large"),
    (Pattern::SameQueries, "same-queries"),
    (Pattern::Palindrome, "palindrome"),
    (Pattern::NearPalindrome, "near-palindrome"),
    (Pattern::LastDiffers, "last-differs"),
    (Pattern::Copy, "copy"),
    (Pattern::NearCopy, "near-copy"),
    (Pattern::ReversedCopy, "reversed-copy"),
    (Pattern::PartCopy, "part-copy"),
    (Pattern::AntiHashMap, "anti-hash-map"),
    (Pattern::ThueMorse, "thue-morse"),
    (Pattern::OneCycle, "one-cycle"),
    (Pattern::Corridor, "corridor"),
    (Pattern::InverseCorridor, "inverse-corridor"),
    (Pattern::Path, "path"),
    (Pattern::ReversedPath, "reversed-path"),
    (Pattern::NearPath, "near-path"),
    (Pattern::Star, "star"),
    (Pattern::BinaryTree, "binary-tree"),
    (Pattern::Caterpillar, "caterpillar"),
    (Pattern::AntiUnionFind, "anti-union-find"),
    (Pattern::Dense, "dense"),
    (Pattern::Layered, "layered"),
    (Pattern::AntiDijkstra, "anti-dijkstra"),
    (Pattern::AntiSpfa, "anti-spfa"),
    (Pattern::OneBig, "one-big"),
    (Pattern::ManySmall, "many-small"),
];
const ONLY: &str = "only-";
pub(crate) const OF_SERIES: [Pattern; 5] = {
    use Pattern::*;
    [Sorted, Reversed, FewDistinct, Alternating, LongRuns]
};
/// Shorter Thue-Morse words do not collide for every base.
pub(crate) const THUE_MORSE_LENGTH: i128 = 2048;
/// A range needs this many values to hold enough multiples of a prime that is large enough.
const COLLIDING_WIDTH: i128 = 10_000_000;
const OF_TREES: [Pattern; 4] =
    [Pattern::Path, Pattern::NearPath, Pattern::Star, Pattern::BinaryTree];

pub(crate) fn applicable(model: &Model) -> Vec<Pattern> {
    use Pattern::*;
    let is_value = |field: &Field| field.is_chosen() && !field.is_count();
    let values = || (0..model.fields.len()).filter(|&id| is_value(&model.fields[id]));
    let any_value = |test: fn(&Field) -> bool| values().any(|id| test(&model.fields[id]));
    let mut patterns = vec![Random];
    if any_value(|_| true) {
        patterns.extend([AllLargest, AllSmallest]);
    }
    if any_value(Field::is_wide_integer) {
        patterns.extend([OtherParity, LargestPrime]);
    }
    if any_value(Field::is_in_series) {
        patterns.extend(OF_SERIES);
    }
    if any_value(|field| field.opens_range) {
        patterns.push(WideRanges);
    }
    if any_value(|field| field.is_wide_integer() && !field.budgets.is_empty()) {
        patterns.push(FewLarge);
    }
    if values().any(|id| is_asked_repeatedly(model, id)) {
        patterns.push(SameQueries);
    }
    patterns.extend(of_words_and_arrays(model));
    if any_value(|field| {
        field.is_in_series() && field.is_wide_integer() && field.span.high >= COLLIDING_WIDTH
    }) {
        patterns.push(AntiHashMap);
    }
    if any_value(|field| field.is_distinct && field.is_dependent()) {
        patterns.push(OneCycle);
    }
    if values().any(|id| is_cell(model, id)) {
        patterns.extend([Corridor, InverseCorridor]);
    }
    patterns.extend(of_edges(model));
    if model.fields.iter().any(|field| matches!(field.role, Role::Tests(_))) {
        patterns.extend([OneBig, ManySmall]);
    }
    let picks = model.fields.iter().filter(|field| matches!(field.kind, Kind::Pick));
    if let Some(last) = picks.map(|pick| pick.span.high as usize).max() {
        patterns.extend((1..=last + 1).map(Only));
    }
    patterns
}

fn of_words_and_arrays(model: &Model) -> Vec<Pattern> {
    use Pattern::*;
    let fields = || (0..).zip(&model.fields).filter(|(_, field)| field.is_chosen());
    let longest = |word: FieldId| model.fields[word - 1].span.high;
    let words = fields().filter(|&(id, field)| !field.alphabet().is_empty() && longest(id) > 2);
    let words: Vec<_> = words.collect();
    let arrays = fields().filter(|&(id, field)| {
        model.in_array(id) && !field.is_count() && field.alphabet().is_empty()
    });
    let arrays = arrays.count();

    let mut patterns = Vec::new();
    if !words.is_empty() || arrays > 0 {
        patterns.extend([Palindrome, LastDiffers]);
    }
    if !words.is_empty() {
        patterns.push(NearPalindrome);
    }
    if words.len() > 1 || arrays > 1 {
        patterns.extend([Copy, NearCopy, ReversedCopy, PartCopy]);
    }
    if words.iter().any(|&(id, _)| longest(id) >= THUE_MORSE_LENGTH) {
        patterns.push(ThueMorse);
    }
    patterns
}

fn of_edges(model: &Model) -> Vec<Pattern> {
    use Pattern::*;
    let lists = edge_lists(model);
    let mut patterns = Vec::new();
    if !model.graphs().is_empty() {
        patterns.extend(OF_TREES.into_iter().chain([Caterpillar]));
    } else if (0..model.fields.len()).any(|id| model.fields[id].is_chosen() && is_parent(model, id))
    {
        patterns.extend(OF_TREES);
    } else if !lists.is_empty() {
        patterns.extend([Path, Star]);
    }
    if !lists.is_empty() {
        patterns.extend([ReversedPath, AntiUnionFind]);
    }
    if lists.iter().any(|list| list.may_have_cycles) {
        patterns.extend([Dense, Layered]);
    }
    if lists.iter().any(|list| list.may_have_cycles && list.weight.is_some()) {
        patterns.extend([AntiDijkstra, AntiSpfa]);
    }
    patterns
}

/// Whether it is a number on the lines of a `repeat` within a test.
pub(crate) fn is_asked_repeatedly(model: &Model, id: FieldId) -> bool {
    let field = &model.fields[id];
    let series = model.series(&field.loops);
    let is_tests = model.fields.iter().any(|other| other.role == Role::Tests(series));
    let is_repeat = series != ROOT && model.loops[series].kind == LoopKind::Block;
    is_repeat && !is_tests && matches!(field.kind, Kind::Number { .. })
}

/// Whether its position bounds it, as in `p[n - 1 as i]: 1..i`.
pub(crate) fn is_parent(model: &Model, id: FieldId) -> bool {
    let bounds = model.fields[id].high.fields();
    bounds.into_iter().any(|bound| matches!(model.fields[bound].kind, Kind::Position))
}

/// Whether it is one of a few symbols, in the rows of a table.
pub(crate) fn is_cell(model: &Model, id: FieldId) -> bool {
    const MOST_SYMBOLS: usize = 10;
    let field = &model.fields[id];
    let (rows, symbols) = match field.alphabet().len() {
        0 if model.in_array(id) => (model.parent(field.innermost()), field.span.width() + 1),
        letters => (field.innermost(), letters as i128),
    };
    let is_tests = model.fields.iter().any(|other| other.role == Role::Tests(rows));
    let has_rows = rows != ROOT && model.loops[rows].kind == LoopKind::Block && !is_tests;
    has_rows && (2..=MOST_SYMBOLS as i128).contains(&symbols)
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Pattern::Only(option) = self {
            return f.pad(&format!("{ONLY}{option}"));
        }
        f.pad(NAMES.iter().find(|(pattern, _)| pattern == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for Pattern {
    type Err = ();

    fn from_str(text: &str) -> Result<Pattern, ()> {
        if let Some(Ok(option @ 1..)) = text.strip_prefix(ONLY).map(str::parse) {
            return Ok(Pattern::Only(option));
        }
        let is_meant = |name: &str| name == text || name.strip_prefix("all-") == Some(text);
        NAMES.iter().find(|(_, name)| is_meant(name)).map(|(pattern, _)| *pattern).ok_or(())
    }
}
