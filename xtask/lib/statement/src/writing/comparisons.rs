//! Puts a statement's comparisons in terms of slots.

use super::super::expr::{Comparison, Expr, Function, Name, Operator, Relation, SlotId};
use super::super::page::Part;
use super::super::reading::{Promise, parse_formula};
use super::super::structure::{Step, named};
use super::fact::{Context, Fact, Finding, Standing};

/// A name such as `x_i` may stand for several slots, and a comparison has several names.
const MOST_READINGS: usize = 64;

/// None if a shape cannot say it, and no findings if it says nothing of the input.
pub(crate) fn resolve(
    context: &Context,
    options: &[Comparison],
    sentence: usize,
) -> Option<Vec<Finding>> {
    let spelt = |expr: &Expr| context.glossary.spelt_out(context.layout, expr);
    let options: Vec<Comparison> = options.iter().map(|it| it.changed(&spelt)).collect();
    let stated =
        |facts: Vec<Fact>| facts.into_iter().map(|fact| fact.found(Standing::Stated)).collect();
    if let [only] = &options[..] {
        let is_known = |name: &&Name| !named(context.layout, name).is_empty();
        let is_mentioned = |name: &Name| {
            context
                .reading
                .outline
                .mentions
                .iter()
                .any(|it| it.name.as_ref() == Some(name) && !it.is_aside)
        };
        if only.left == only.right || !only.has_it() && !only.names().iter().any(is_known) {
            let is_idle = only.left == only.right
                || only.names().into_iter().all(|name| is_auxiliary(context, name));
            // A promised limit on a name that no slot has, as with "S ≤ 10^6" for some total S.
            let is_limit = context.reading.sentences[sentence].is_promise()
                && only
                    .left
                    .as_name()
                    .is_some_and(|name| !name.is_position() && !is_mentioned(name))
                && only.right.constant().is_some();
            return (is_idle && !is_limit).then(Vec::new);
        }
        if only.has_it() {
            return Some(of_unnamed(context, only, sentence));
        }
        if let Some(fact) = between_positions(context, only) {
            return Some(stated(vec![fact]));
        }
        if let (
            Expr::Call(Function::Tuple, left),
            Relation::Unequal,
            Expr::Call(Function::Tuple, right),
        ) = (&only.left, only.relation, &only.right)
        {
            let pairs = left.iter().zip(right);
            let options =
                pairs.map(|(a, b)| Comparison::new(a.clone(), Relation::Unequal, b.clone()));
            return resolve(context, &options.collect::<Vec<_>>(), sentence);
        }
        // `1 ≤ i ≤ n` says only which values are meant.
        let is_free =
            |side: &Expr| side.as_name().is_some_and(|it| it.index.is_empty() && !is_known(&it));
        let has_index = only.names().iter().any(|name| !name.index.is_empty());
        if (is_free(&only.left) || is_free(&only.right)) && !has_index {
            return Some(Vec::new());
        }
    }

    let mut facts = Vec::new();
    for reading in readings(context, &options, sentence) {
        let bound = options.iter().map(|option| bind(context, option, &reading, sentence));
        match bound.collect::<Option<Vec<Comparison>>>() {
            Some(bound) if bound.len() > 1 => facts.push(Fact::Either(bound)),
            Some(mut bound) => facts.extend(settle(context, bound.pop()?).unwrap_or_default()),
            None => {}
        }
    }
    (!facts.is_empty()).then(|| stated(facts))
}

/// Whether a name that no slot has needs none: it is no part of the input, or a query's tag.
fn is_auxiliary(context: &Context, name: &Name) -> bool {
    let has_queries = context.layout.steps.iter().any(|step| matches!(step, Step::OneOf(_)));
    let mut mentions = context.reading.outline.mentions.iter().filter(|it| !it.is_aside);
    match mentions.find(|it| it.name.as_ref() == Some(name)) {
        Some(mention) => has_queries && mention.rows.is_some(),
        None => name.index.is_empty(),
    }
}

/// `a_i ≠ a_j`, `a_i ≤ a_{i+1}` and `a_{i,j} = a_{j,i}`.
fn between_positions(context: &Context, comparison: &Comparison) -> Option<Fact> {
    let slots = |side: &Expr| -> Option<Vec<SlotId>> {
        side.names().into_iter().map(|name| named(context.layout, name).first().copied()).collect()
    };
    let own =
        slots(&comparison.left).filter(|left| Some(left) == slots(&comparison.right).as_ref())?;
    let left = &comparison.left.names().first()?.index;
    let right = &comparison.right.names().first()?.index;
    let rises = left.ends_with("-1") || right.ends_with("+1");
    let falls = left.ends_with("+1") || right.ends_with("-1");
    let is_plain = comparison.left.as_name().and(comparison.right.as_name()).is_some();
    let word = match comparison.relation {
        Relation::Unequal if !rises && !falls && comparison.is_between_positions() => {
            return Some(distinct(context, own));
        }
        _ if !is_plain => return None,
        Relation::Equal if left.chars().rev().eq(right.chars()) => "symmetric",
        Relation::Below(0) if rises => "sorted",
        Relation::Below(_) if rises => "increasing",
        Relation::Below(0) if falls => "descending",
        Relation::Below(_) if falls => "decreasing",
        _ => return None,
    };
    Some(Fact::Trait(own[0], word))
}

pub(crate) fn distinct(context: &Context, slots: Vec<SlotId>) -> Fact {
    // Rows that have their own counts are separate lists, and no table.
    let is_matrix = |slot| {
        let counters = context.count(slot).map(Expr::slots).unwrap_or_default();
        context.mention(slot).is_some_and(|mention| mention.rows.is_some())
            && counters.into_iter().all(|counter| context.rows(counter).is_none())
    };
    match slots[..] {
        [array] if context.is_array(array) && !is_matrix(array) => Fact::Trait(array, "distinct"),
        _ => Fact::Distinct(slots),
    }
}

/// Tries each slot that may be meant, as in "the total length is at most 10^6".
fn of_unnamed(context: &Context, comparison: &Comparison, sentence: usize) -> Vec<Finding> {
    let uses = |function| comparison.left.has_call(function) || comparison.right.has_call(function);
    let is_of_words = uses(Function::Length) || uses(Function::Count);
    let is_in_story = context.reading.sentences[sentence].part == Part::Legend;
    let (slots, standing) = if is_in_story {
        let suits = |slot| context.is_word(slot) || !is_of_words;
        (
            context.slots().filter(|&slot| suits(slot) && !uses(Function::Sum)).collect(),
            Standing::Guessed,
        )
    } else if uses(Function::Sum) && !is_of_words {
        let in_test = context.slots().filter(|&slot| context.layout.slots[slot].blocks.len() == 1);
        (in_test.take(1).collect(), Standing::Guessed)
    } else {
        let suits = |slot| context.is_word(slot) || !is_of_words;
        let is_constraint = context.reading.sentences[sentence].part == Part::Constraints;
        let is_own = uses(Function::Sum) || uses(Function::Count) || is_of_words && is_constraint;
        (
            context.unnamed_subject(sentence, suits),
            if is_own { Standing::Stated } else { Standing::Implied },
        )
    };
    let mut findings = Vec::new();
    for slot in slots {
        let filled = |expr: &Expr| {
            expr.replaced(&|leaf| if *leaf == Expr::It { Expr::Slot(slot) } else { leaf.clone() })
        };
        let comparison = [comparison.changed(&filled)];
        for reading in readings(context, &comparison, sentence) {
            let facts = bind(context, &comparison[0], &reading, sentence)
                .and_then(|it| settle(context, it));
            findings.extend(facts.into_iter().flatten().map(|fact| fact.found(standing)));
        }
    }
    findings
}

type Reading<'a> = Vec<(&'a Name, SlotId)>;

/// Each way to give the names slots.
fn readings<'a>(context: &Context, options: &'a [Comparison], sentence: usize) -> Vec<Reading<'a>> {
    let mut readings: Vec<Reading> = vec![Vec::new()];
    for name in options.iter().flat_map(Comparison::names) {
        let slots = context.named_in(sentence, name);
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

/// Replaces the names by slots, elements and positions.
fn bind(
    context: &Context,
    comparison: &Comparison,
    reading: &Reading,
    sentence: usize,
) -> Option<Comparison> {
    let first_index = |slot: SlotId| {
        let name = context.layout.slots[slot].name.as_ref();
        name.and_then(|name| name.index.parse::<i128>().ok()).unwrap_or(1)
    };
    let leaf = |name: &Name| {
        let Some(&(_, slot)) = reading.iter().find(|(known, _)| *known == name) else {
            let (_, slot) = reading.iter().find(|(indexed, _)| indexed.index == name.base)?;
            return Some(Expr::Position.plus(first_index(*slot) - 1));
        };
        let own = context.layout.slots[slot].name.as_ref()?;
        // The `p` of "a_p, for p = 1, …, n" is any position.
        let is_read =
            |index: &Expr| index.names().iter().all(|it| !named(context.layout, it).is_empty());
        let index = parse_formula(&name.index)
            .filter(is_read)
            .and_then(|index| context.glossary.count(context.layout, &index));
        match index.filter(|_| name.last.is_none() && own.key() != name.key()) {
            Some(index) if context.is_array(slot) || context.is_word(slot) => Some(Expr::Call(
                Function::Element,
                vec![Expr::Slot(slot), index.plus(1 - first_index(slot))],
            )),
            Some(_) => None,
            None if name.last.is_none() && name.index.contains(['+', '-']) => None,
            None => Some(Expr::Slot(slot)),
        }
    };
    let is_over_tests = context.reading.sentences[sentence].has_promise(Promise::OverTests);
    let bound = comparison.changed(&|expr| {
        let expr = expr.replaced(&|it| it.as_name().and_then(leaf).unwrap_or(it.clone()));
        expr.rebuilt(&|expr| match expr {
            Expr::Call(Function::Bars, inner) if matches!(inner[0], Expr::Slot(slot) if context.is_word(slot)) => {
                Expr::Call(Function::Length, inner)
            }
            Expr::Call(Function::Sum, inner) if is_over_tests => Expr::Call(Function::Total, inner),
            other => other,
        })
    });
    bound.names().is_empty().then_some(bound)
}

/// The same in forms that a shape has.
fn settle(context: &Context, comparison: Comparison) -> Option<Vec<Fact>> {
    let last = comparison.slots().into_iter().max()?;
    let Comparison { left, relation, right } = comparison;
    let is_last_word = |side: &Expr| *side == Expr::Slot(last) && context.is_word(last);
    let is_last_array = |side: &Expr| *side == Expr::Slot(last) && context.is_array(last);
    let is_of_number = |side: &Expr| matches!(side, Expr::Call(Function::Length, inner) if inner[0].slots().iter().any(|&slot| !context.is_word(slot)));
    Some(match (left, relation, right) {
        (left, _, right) if is_of_number(&left) || is_of_number(&right) => return None,
        (left, Relation::Below(_), right) if is_last_word(&left) || is_last_word(&right) => {
            return long_number(context, last, &left, &right);
        }
        (Expr::Call(Function::Bars, inner), Relation::Below(_), right)
            if matches!(inner[0], Expr::Slot(_)) =>
        {
            vec![
                Fact::holds(right.clone().negated(), relation, inner[0].clone()),
                Fact::holds(inner[0].clone(), relation, right),
            ]
        }
        (left, Relation::Unequal, right)
            if context.slots().any(|slot| context.is_array(slot) && left == Expr::Slot(slot))
                && !is_last_array(&right) =>
        {
            vec![Fact::holds(
                Expr::Call(Function::Count, vec![left, right]),
                Relation::Equal,
                Expr::Integer(0),
            )]
        }
        (left, relation, right) => {
            let left = as_seen_from(context, last, left, Function::Max)?;
            vec![Fact::holds(left, relation, as_seen_from(context, last, right, Function::Min)?)]
        }
    })
}

/// An earlier array is taken element by element, or else by this extreme.
fn as_seen_from(context: &Context, last: SlotId, side: Expr, extreme: Function) -> Option<Expr> {
    let layout = context.layout;
    let is_many =
        |slot: SlotId| slot != last && (context.is_array(slot) || !layout.is_visible(slot, last));
    let is_parallel =
        |slot: SlotId| layout.is_visible(slot, last) && context.count(slot) == context.count(last);
    match side {
        Expr::Slot(slot) if is_many(slot) && !is_parallel(slot) => {
            let is_other_query = layout.slots[slot].form.is_some();
            (!is_other_query && context.is_series(slot) && !context.is_series(last))
                .then(|| side.inside(extreme))
        }
        _ if side.is_aggregate() || side.has_call(Function::Element) => Some(side),
        _ if side.slots().into_iter().any(|slot| is_many(slot) && !is_parallel(slot)) => None,
        _ => Some(side.replaced(&|leaf| match leaf {
            Expr::Slot(slot) if is_many(*slot) => {
                Expr::Call(Function::Element, vec![leaf.clone(), Expr::Position])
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
    match right {
        Expr::Binary(Operator::Power, ten, digits) if **ten == Expr::Integer(10) => Some(vec![
            Fact::at_most(length, (**digits).clone()),
            Fact::Letters(slot, ('0'..='9').collect()),
        ]),
        Expr::Slot(_) => Some(vec![no_leading_zero(slot)]),
        _ => None,
    }
}

pub(crate) fn no_leading_zero(slot: SlotId) -> Fact {
    let first = Expr::Call(Function::Element, vec![Expr::Slot(slot), Expr::Integer(1)]);
    Fact::holds(first, Relation::Unequal, Expr::Text("0".into()))
}
