//! Puts comparisons in terms of slots, and in forms that a shape has.

use super::rule::{Found, Said, some};
use crate::binding::{Context, Evidence, Fact, Finding};
use crate::expr::{Comparison, Expr, Function, Name, Operator, Relation, SlotId};
use crate::page::Part;
use crate::reading::{Scope, parse_formula};
use crate::structure::Step;

/// A name such as `x_i` may stand for several slots, and a comparison has several names.
const MOST_READINGS: usize = 64;

/// At least one of `options` holds.
pub(crate) fn comparisons(said: &Said, options: &[Comparison]) -> Found {
    let context = said.context;
    let spelt = |expr: &Expr| context.glossary.spelt_out(context.layout, expr);
    let options: Vec<Comparison> = options.iter().map(|it| it.changed(&spelt)).collect();
    if let [only] = &options[..] {
        if only.left == only.right {
            return Some(Vec::new());
        }
        if only.has(&Expr::It) {
            return Some(of_unnamed(said, only));
        }
        if only.names().iter().all(|name| said.slots_of(name).is_empty()) {
            return of_unread(said, only);
        }
        if let (
            Expr::Call(Function::Tuple, left),
            Relation::Unequal,
            Expr::Call(Function::Tuple, right),
        ) = (&only.left, only.relation, &only.right)
        {
            let differ =
                |(a, b): (&Expr, &Expr)| Comparison::new(a.clone(), Relation::Unequal, b.clone());
            return comparisons(said, &left.iter().zip(right).map(differ).collect::<Vec<_>>());
        }
    }
    let mut facts = Vec::new();
    for reading in readings(said, &options) {
        facts.extend(facts_of(said, &options, &reading).unwrap_or_default());
    }
    some(facts.into_iter().map(Fact::stated))
}

fn facts_of(said: &Said, options: &[Comparison], reading: &Reading) -> Option<Vec<Fact>> {
    let mut binder = Binder { said, reading, exceptions: Vec::new() };
    let mut bound: Vec<Comparison> =
        options.iter().map(|it| binder.bind(it)).collect::<Option<_>>()?;
    let mut exceptions = binder.exceptions;
    exceptions.extend(other_kinds(said, &bound)?);
    if exceptions.is_empty() && bound.len() == 1 {
        return settle(said.context, bound.pop()?);
    }
    exceptions.extend(bound);
    Some(vec![Fact::Either(exceptions)])
}

/// What exempts a line from a claim about some kinds of query, unless its slots are theirs alone.
fn other_kinds(said: &Said, bound: &[Comparison]) -> Option<Vec<Comparison>> {
    let Scope::Queries { name, tags } = &said.claim.stance.scope else { return Some(Vec::new()) };
    let mut slots = bound.iter().flat_map(Comparison::slots);
    if slots.any(|slot| said.context.tag(slot).is_some()) {
        return Some(Vec::new());
    }
    let kind = *said.slots_of(name.as_ref()?).first()?;
    let [tag] = &tags[..] else { return None };
    let tag = if said.context.is_word(kind) {
        Expr::Text(tag.clone())
    } else {
        Expr::Integer(tag.parse().ok()?)
    };
    Some(vec![Comparison::new(Expr::Slot(kind), Relation::Unequal, tag)])
}

/// A comparison of names that no slot has.
fn of_unread(said: &Said, comparison: &Comparison) -> Found {
    let context = said.context;
    let outline = &context.reading.outline;
    let has_queries = context.layout.steps.iter().any(|step| matches!(step, Step::OneOf(_)));
    // It needs no slot if it is a query's tag, or no part of the input.
    let needs_none = |name: &Name| {
        let mut mentions = outline.mentions.iter().filter(|it| !it.is_aside);
        match mentions.find(|it| it.name.as_ref().is_some_and(|own| own.key() == name.key())) {
            Some(mention) => has_queries && mention.rows.is_some(),
            // As with "S ≤ 10^6" for some total S.
            None if said.sentence().is_promise() && comparison.right.constant().is_some() => {
                name.is_position() || has_queries && comparison.right.constant() < Some(10)
            }
            None => name.index.is_empty() || has_queries,
        }
    };
    comparison.names().into_iter().all(needs_none).then(Vec::new)
}

/// Tries each slot that may be meant, as in "the total length is at most 10^6".
fn of_unnamed(said: &Said, comparison: &Comparison) -> Vec<Finding> {
    let context = said.context;
    let is_of_words = comparison.has_call(Function::Length);
    let is_sum = comparison.has_call(Function::Sum);
    let suits = |slot| context.is_word(slot) || !is_of_words;
    let (slots, evidence) = if said.is_in_story() {
        (Vec::new(), Evidence::Guessed)
    } else if is_sum && !context.slots().any(|slot| is_of_words && context.is_word(slot)) {
        // "The total number of points" adds up a count.
        let is_size = |&slot: &SlotId| {
            context.is_count(slot) && !context.layout.slots[slot].blocks.is_empty()
        };
        let sizes: Vec<SlotId> = context.slots().filter(is_size).collect();
        let evidence = if sizes.len() == 1 { Evidence::Stated } else { Evidence::Guessed };
        (sizes.into_iter().take(1).collect(), evidence)
    } else {
        let is_own = is_sum || is_of_words && said.sentence().part == Part::Constraints;
        let slots = context.unnamed_subject(said.claim.sentence, suits);
        let general = [
            "all",
            "each",
            "every",
            "both",
            "integers",
            "numbers",
            "모두",
            "모든",
            "각",
            "수",
            "全て",
            "すべて",
        ];
        // "The price is at most 100" is said of one of them.
        let is_clear = slots.len() == 1 || said.sentence().mentions(&general);
        let evidence = if is_clear { Evidence::Implied } else { Evidence::Guessed };
        (slots, if is_own { Evidence::Stated } else { evidence })
    };
    let mut findings = Vec::new();
    for slot in slots {
        let filled = |part: Expr| match part {
            Expr::It => Expr::Slot(slot),
            Expr::Call(Function::Length, _) if is_sum && !context.is_word(slot) => Expr::Slot(slot),
            other => other,
        };
        let comparison = [comparison.changed(&|side| side.rebuilt(&filled))];
        for reading in readings(said, &comparison) {
            let facts = facts_of(said, &comparison, &reading).unwrap_or_default();
            findings.extend(facts.into_iter().map(|fact| fact.found(evidence)));
        }
    }
    findings
}

type Reading<'a> = Vec<(&'a Name, SlotId)>;

/// Each way to give the names slots.
fn readings<'a>(said: &Said, options: &'a [Comparison]) -> Vec<Reading<'a>> {
    let mut readings: Vec<Reading> = vec![Vec::new()];
    for name in options.iter().flat_map(Comparison::names) {
        // The `i` of `b_i < i` is a position, even if some query has an `i`.
        let mut others = options.iter().flat_map(Comparison::names);
        let is_index =
            name.is_position() && others.any(|it| it.indices().contains(&name.base.as_str()));
        let slots = if is_index { Vec::new() } else { said.slots_of(name) };
        if !slots.is_empty() && readings[0].iter().all(|(known, _)| *known != name) {
            let longer = |reading: &Reading<'a>| {
                slots
                    .iter()
                    .map(|&slot| [&reading[..], &[(name, slot)]].concat())
                    .collect::<Vec<_>>()
            };
            readings = readings.iter().flat_map(longer).take(MOST_READINGS).collect();
        }
    }
    readings
}

/// One part of an index.
#[derive(PartialEq)]
enum Index<'a> {
    /// A letter that runs through all the positions.
    Free(&'a str),
    /// In terms of slots.
    Fixed(Expr),
    /// Such as `i + 1`.
    Shifted,
}

fn index<'a>(said: &Said, part: &'a str) -> Index<'a> {
    let context = said.context;
    let is_position = ["i", "j", "k"].contains(&part)
        && said.slots_of(&Name::plain(part)).is_empty()
        || ["i", "j"].contains(&part);
    let formula = parse_formula(part).filter(|_| !is_position);
    match formula.as_ref().and_then(|formula| context.glossary.count(context.layout, formula)) {
        Some(fixed) => Index::Fixed(fixed),
        None if part.contains(['+', '-', '*']) => Index::Shifted,
        None => Index::Free(part),
    }
}

/// Whether the name stands for any one of its values, as `a_i` does and `a_1` does not.
pub(crate) fn has_free_index(said: &Said, name: &Name) -> bool {
    let is_free = |part: &&str| matches!(index(said, part), Index::Free(_)) || *part == "k";
    let parts = name.indices();
    parts.iter().any(is_free) && !parts.iter().any(|part| index(said, part) == Index::Shifted)
}

/// Replaces names by slots, elements and positions.
struct Binder<'a> {
    said: &'a Said<'a>,
    reading: &'a Reading<'a>,
    /// `a_{1,1} = 0` holds if this is not the first row.
    exceptions: Vec<Comparison>,
}

impl Binder<'_> {
    fn bind(&mut self, comparison: &Comparison) -> Option<Comparison> {
        let context = self.said.context;
        if self.pairs_all_positions(comparison) {
            return None;
        }
        let mut leaves = Vec::new();
        for name in comparison.names() {
            leaves.push((name, self.leaf(name)?));
        }
        let is_over_tests = self.said.claim.is_over_tests;
        let is_word = |expr: &Expr| matches!(expr, Expr::Slot(slot) if context.is_word(*slot));
        let bound = |part: Expr| match part {
            Expr::Name(name) => {
                leaves.iter().find(|it| *it.0 == name).map_or(Expr::It, |it| it.1.clone())
            }
            Expr::Call(Function::Bars, inner) if is_word(&inner[0]) => {
                Expr::Call(Function::Length, inner)
            }
            Expr::Call(Function::Sum, inner) if is_over_tests => Expr::Call(Function::Total, inner),
            other => other,
        };
        let mut bound = comparison.changed(&|side| side.rebuilt(&bound));
        // A digit may be quoted or not, whatever it is in the input.
        let is_letter = bound.left.slots().first().is_some_and(|&slot| context.is_word(slot))
            && matches!(bound.left, Expr::Call(Function::Element, _));
        match bound.right.as_option() {
            Some(text) if is_letter => bound.right = Expr::Text(text),
            Some(text) if bound.right.as_text().is_some() && !is_word(&bound.left) => {
                bound.right = Expr::Integer(text.parse().ok()?);
            }
            _ => {}
        }
        (self.exceptions.len() <= 1).then_some(bound)
    }

    /// `a_i ≠ b_j` compares each value with every other, which no line of a shape does.
    fn pairs_all_positions(&self, comparison: &Comparison) -> bool {
        let letters = |side: &Expr| -> Vec<String> {
            let parts =
                side.names().into_iter().filter(|name| name.last.is_none()).flat_map(Name::indices);
            parts.filter(|part| ["i", "j"].contains(part)).map(str::to_owned).collect()
        };
        let (left, right) = (letters(&comparison.left), letters(&comparison.right));
        !left.is_empty() && !right.is_empty() && !left.iter().any(|letter| right.contains(letter))
    }

    fn leaf(&mut self, name: &Name) -> Option<Expr> {
        let context = self.said.context;
        let Some(&(_, slot)) = self.reading.iter().find(|(known, _)| *known == name) else {
            return self.position(name);
        };
        let own = context.layout.slots[slot].name.as_ref()?;
        let parts: Vec<Index> =
            name.indices().into_iter().map(|part| index(self.said, part)).collect();
        // The story's `t_i` is not the number of tests.
        let is_single = !context.is_series(slot) && !context.is_word(slot);
        if is_single && own.index.is_empty() && !name.index.is_empty() && self.said.is_in_story() {
            return None;
        }
        let is_diagonal =
            matches!(&parts[..], [Index::Free(row), Index::Free(column)] if row == column);
        let is_shifted = name.last.is_none() && parts.contains(&Index::Shifted);
        if !is_diagonal && !is_shifted && (name.last.is_some() || own.key() == name.key()) {
            return Some(Expr::Slot(slot));
        }
        let has_rows = context.rows(slot).is_some();
        let has_elements = context.is_array(slot) || context.is_word(slot);
        let from_one = |index: &Expr| index.clone().plus(1 - first_index(own));
        let element = |position| Expr::Call(Function::Element, vec![Expr::Slot(slot), position]);
        let (row, column) = match &parts[..] {
            _ if is_shifted => return None,
            _ if is_diagonal => return Some(element(Expr::Row)),
            // `s_{x y}` is a row and a column, and no product.
            [Index::Fixed(Expr::Binary(Operator::Multiply, row, column))]
                if has_rows && has_elements =>
            {
                self.except_other_rows(from_one(row));
                return Some(element(from_one(column)));
            }
            [only] if has_rows && !context.is_array(slot) => (Some(only), None),
            [only] if has_elements => (None, Some(only)),
            [row, column] if has_rows && has_elements => (Some(row), Some(column)),
            [_, Index::Free(_)] if own.indices().first() == name.indices().first() => (None, None),
            _ if parts.iter().all(|part| matches!(part, Index::Free(_))) => (None, None),
            _ => return None,
        };
        if let Some(Index::Fixed(row)) = row {
            self.except_other_rows(from_one(row));
        }
        Some(match column {
            Some(Index::Fixed(column)) => element(from_one(column)),
            _ => Expr::Slot(slot),
        })
    }

    fn except_other_rows(&mut self, row: Expr) {
        let exception = Comparison::new(Expr::Row, Relation::Unequal, row);
        if !self.exceptions.contains(&exception) {
            self.exceptions.push(exception);
        }
    }

    /// The `i` of `p_i < i`.
    fn position(&self, name: &Name) -> Option<Expr> {
        let context = self.said.context;
        self.reading.iter().find_map(|&(indexed, slot)| {
            let indices = indexed.indices();
            let at = indices.iter().position(|part| *part == name.base)?;
            let position = if at + 1 == indices.len() { context.position(slot) } else { Expr::Row };
            Some(position.plus(first_index(context.layout.slots[slot].name.as_ref()?) - 1))
        })
    }
}

/// The 0 of `a_0, …, a_{n-1}`.
fn first_index(name: &Name) -> i128 {
    // `11` is a row and a column.
    let first = name.indices().first().and_then(|first| first.get(..1)?.parse().ok());
    first.unwrap_or(1)
}

fn settle(context: &Context, comparison: Comparison) -> Option<Vec<Fact>> {
    let last = comparison.slots().into_iter().max()?;
    let Comparison { left, relation, right } = comparison;
    let is_last_word = |side: &Expr| *side == Expr::Slot(last) && context.is_word(last);
    let is_length_of_number = |side: &Expr| {
        let Expr::Call(Function::Length, inner) = side else { return false };
        inner[0].slots().iter().any(|&slot| !context.is_word(slot))
    };
    let is_whole = |side: &Expr| side.is_aggregate() || side.has_call(Function::Element);
    let array = left.slots().into_iter().find(|&slot| context.is_array(slot) && !is_whole(&left));
    let is_against_array = right.slots().into_iter().any(|slot| context.is_array(slot));
    let fact = match (relation, array) {
        _ if is_length_of_number(&left) || is_length_of_number(&right) => return None,
        (Relation::Below(_), _) if is_last_word(&left) || is_last_word(&right) => {
            return long_number(context, last, &left, &right);
        }
        (Relation::Unequal, Some(array))
            if right.has(&Expr::Position) && left == Expr::Slot(array) =>
        {
            Fact::Except(array, right)
        }
        (Relation::Unequal, Some(_)) if !is_against_array => {
            let count = Expr::Call(Function::CountInLine, vec![left, right]);
            Fact::holds(count, Relation::Equal, Expr::Integer(0))
        }
        (Relation::Equal, Some(_)) if matches!(left, Expr::Binary(Operator::Remainder, ..)) => {
            Fact::holds(left.inside(Function::Sum), Relation::Equal, right)
        }
        _ => {
            if let Expr::Call(Function::Bars, inner) = &left
                && let (Expr::Slot(slot), Relation::Equal, Some(size)) =
                    (&inner[0], relation, right.constant())
            {
                return Some(vec![Fact::Options(
                    *slot,
                    vec![(-size).to_string(), size.to_string()],
                )]);
            }
            if let (Expr::Call(Function::Bars, inner), Relation::Below(_)) = (&left, relation)
                && matches!(inner[0], Expr::Slot(_))
            {
                let low = Fact::holds(right.clone().negated(), relation, inner[0].clone());
                return Some(vec![low, Fact::holds(inner[0].clone(), relation, right)]);
            }
            let left = as_seen_from(context, last, left, Function::Max)?;
            Fact::holds(left, relation, as_seen_from(context, last, right, Function::Min)?)
        }
    };
    Some(vec![fact])
}

/// An earlier array is taken element by element, or else by this extreme.
fn as_seen_from(context: &Context, last: SlotId, side: Expr, extreme: Function) -> Option<Expr> {
    let layout = context.layout;
    let is_many =
        |slot: SlotId| slot != last && (context.is_array(slot) || !layout.is_visible(slot, last));
    let is_parallel =
        |slot: SlotId| context.count(slot) == context.count(last) && context.tag(slot).is_none();
    match side {
        Expr::Slot(slot) if is_many(slot) && !is_parallel(slot) => {
            let is_other_query = context.tag(slot).is_some();
            (!is_other_query && context.is_series(slot) && !context.is_series(last))
                .then(|| side.inside(extreme))
        }
        _ if side.is_aggregate() || side.has_call(Function::Element) => Some(side),
        _ if side.slots().into_iter().any(|slot| is_many(slot) && !is_parallel(slot)) => None,
        _ => Some(side.replaced(&|leaf| match leaf {
            Expr::Slot(slot) if is_many(*slot) => {
                Expr::Call(Function::Element, vec![leaf.clone(), context.position(last)])
            }
            _ => leaf.clone(),
        })),
    }
}

/// A number such as `1 ≤ x < 10^1000` is a word of digits. Any other word is bounded in length.
fn long_number(context: &Context, slot: SlotId, left: &Expr, right: &Expr) -> Option<Vec<Fact>> {
    let length = context.variable(slot);
    if !context.columns[slot].is_digits() {
        let measured =
            |side: &Expr| if *side == Expr::Slot(slot) { length.clone() } else { side.clone() };
        return Some(vec![Fact::at_most(measured(left), measured(right))]);
    }
    if let Some(digits) = range_of_digits(context, slot) {
        return Some(vec![Fact::Letters(slot, digits)]);
    }
    // Only 0 itself may start with a zero.
    let mut options = vec![Comparison::new(length.clone(), Relation::Equal, Expr::Integer(1))];
    options.extend(no_leading_zero(slot).as_comparison().cloned());
    let may_be_zero = context.columns[slot].words().any(|word| word == "0")
        || context.layout.slots[slot]
            .mention
            .is_some_and(|it| *context.glossary.allowed(it).start() == 0);
    let spelling = if may_be_zero { Fact::Either(options) } else { no_leading_zero(slot) };
    match right {
        Expr::Binary(Operator::Power, ten, digits) if **ten == Expr::Integer(10) => Some(vec![
            Fact::at_most(length, (**digits).clone()),
            Fact::Letters(slot, ('0'..='9').collect()),
            spelling,
        ]),
        Expr::Slot(_) => Some(vec![spelling]),
        _ => None,
    }
}

/// The digits that `1 ≤ c_i ≤ 9` allows a word.
fn range_of_digits(context: &Context, slot: SlotId) -> Option<Vec<char>> {
    let allowed = context.glossary.allowed(context.layout.slots[slot].mention?);
    let digit = |end: &i128| char::from_digit((*end).try_into().ok()?, 10);
    Some((digit(allowed.start())?..=digit(allowed.end())?).collect())
}

pub(crate) fn no_leading_zero(slot: SlotId) -> Fact {
    let first = Expr::Call(Function::Element, vec![Expr::Slot(slot), Expr::Integer(1)]);
    Fact::holds(first, Relation::Unequal, Expr::Text("0".into()))
}
