//! A pattern in which some names follow another, such as `sorted,k=smallest`, and the designs that
//! are worth trying on a shape.

use super::model::{Field, Model, Role};
use super::pattern::{self, Pattern};
use super::rng::Rng;
use std::fmt;

/// Up to this many names, every combination of their ends is a corner.
const FEW_NAMES: usize = 6;

/// A pattern for a whole input, and others for some of its names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// What every other name follows.
    pub pattern: Pattern,
    /// Names, each with a pattern of its own.
    pub exceptions: Vec<(String, Pattern)>,
}

impl Design {
    /// The pattern of a name, if it has its own.
    pub fn exception(&self, name: &str) -> Option<Pattern> {
        self.exceptions.iter().find(|(own, _)| own == name).map(|&(_, pattern)| pattern)
    }

    /// The same design, but with this pattern for this name.
    pub fn except(&self, name: &str, pattern: Pattern) -> Design {
        let mut design = self.clone();
        design.exceptions.retain(|(own, _)| own != name);
        design.exceptions.push((name.to_owned(), pattern));
        design
    }
}

/// The fields that a design can name, one for each name.
pub(crate) fn named(model: &Model) -> Vec<&Field> {
    let mut named: Vec<&Field> = Vec::new();
    for field in &model.fields {
        if field.is_chosen() && named.iter().all(|other| other.name != field.name) {
            named.push(field);
        }
    }
    named
}

/// Each name at either end with the others at either end, and then each lone number in between.
pub(crate) fn corners(model: &Model) -> Vec<Design> {
    use Pattern::*;
    let mut fields = named(model);
    fields.retain(|field| !matches!(field.role, Role::Tests(_)));
    let with_smallest = |is_smallest: &dyn Fn(usize) -> bool| {
        let smallest = (0..fields.len()).filter(|&index| is_smallest(index));
        smallest.fold(Design::from(AllLargest), |design, index| {
            design.except(&fields[index].name, AllSmallest)
        })
    };
    let mut corners = Vec::new();
    if fields.len() <= FEW_NAMES {
        let mut sets: Vec<usize> = (1..1 << fields.len()).collect();
        sets.sort_by_key(|set| set.count_ones());
        corners.extend(sets.iter().map(|set| with_smallest(&|index| set >> index & 1 == 1)));
    } else {
        for one in 0..fields.len() {
            corners.push(with_smallest(&|index| index == one));
            corners.push(with_smallest(&|index| index != one));
        }
    }
    let mut between = Vec::new();
    for field in fields.iter().filter(|field| is_lone_number(model, field)) {
        let patterns: &[_] = if field.is_count() {
            &[OtherParity, SquareRoot]
        } else {
            &[AllSmallest, AllLargest, Half, SquareRoot, OtherParity, LargestPrime]
        };
        between.extend(patterns.iter().map(|&own| Design::from(Random).except(&field.name, own)));
    }
    if pattern::applicable(model).contains(&PartCopy) {
        // Either of two words may be the one that is searched for in the other.
        let counts = fields.iter().filter(|field| field.is_count());
        between
            .splice(..0, counts.map(|field| Design::from(LastDiffers).except(&field.name, Half)));
    }
    // Taking them by turns gives both kinds a share of a short search.
    let turns = 0..corners.len().max(between.len());
    turns.flat_map(|turn| [corners.get(turn), between.get(turn)]).flatten().cloned().collect()
}

/// The designs that differ from this one in the pattern of one name.
pub(crate) fn neighbours(model: &Model, design: &Design) -> Vec<Design> {
    use Pattern::*;
    let mut by_name = Vec::new();
    for field in named(model) {
        let patterns = match field.role {
            Role::Tests(_) => vec![AllSmallest, AllLargest, SquareRoot],
            Role::Count => vec![AllLargest, SquareRoot, OtherParity, Half, AllSmallest],
            _ if is_lone_number(model, field) => {
                vec![AllLargest, AllSmallest, Half, SquareRoot, LargestPrime, OtherParity]
            }
            _ => [&pattern::OF_SERIES[..], &[Random, AllLargest, AllSmallest]].concat(),
        };
        let own = design.exception(&field.name);
        let others = patterns.into_iter().filter(|&pattern| Some(pattern) != own);
        by_name.push(others.map(|pattern| design.except(&field.name, pattern)).collect::<Vec<_>>());
    }
    let turns = 0..by_name.iter().map(Vec::len).max().unwrap_or(0);
    turns.flat_map(|turn| by_name.iter().filter_map(move |own| own.get(turn))).cloned().collect()
}

/// A design with some names' patterns from each parent, and one change.
pub(crate) fn offspring(model: &Model, [first, second]: [&Design; 2], seed: u64) -> Design {
    let mut rng = Rng::new(seed);
    let mut child = first.clone();
    for field in named(model).into_iter().filter(|field| !field.is_count()) {
        if second.pattern != first.pattern && rng.one_in(4) {
            child = child.except(&field.name, second.pattern);
        }
    }
    for (name, pattern) in &second.exceptions {
        if rng.one_in(2) {
            child = child.except(name, *pattern);
        }
    }
    let neighbours = neighbours(model, &child);
    match rng.below(4) {
        0 => Design { pattern: rng.pick(&pattern::applicable(model)), ..child },
        1 => child,
        _ => neighbours.get(rng.below(neighbours.len())).cloned().unwrap_or(child),
    }
}

/// Whether a test has just one of it.
fn is_lone_number(model: &Model, field: &Field) -> bool {
    let is_once_a_test = model.fields.iter().any(|it| it.role == Role::Tests(field.innermost()));
    field.is_wide_integer() && (!field.is_in_series() || is_once_a_test)
}

impl From<Pattern> for Design {
    fn from(pattern: Pattern) -> Self {
        Design { pattern, exceptions: Vec::new() }
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.pattern)?;
        for (name, pattern) in &self.exceptions {
            write!(f, ",{name}={}", pattern.to_string().trim_start_matches("all-"))?;
        }
        Ok(())
    }
}
