//! Gathers all that may go into a draft: the statement's claims, and what the samples suggest.

use super::super::expr::{Comparison, Expr, Function, Operator, Relation, SlotId};
use super::super::page::Part;
use super::super::reading::{Claim, Promise, Says, Sort};
use super::super::structure::named;
use super::column::{Kind, MOST_PLACES};
use super::comparisons::{self, distinct};
use super::fact::{Context, Fact, Finding, Standing};
use super::{graphs, letters};

/// So many values are no permutation, and no indices, by chance.
const FEWEST_FOR_A_GUESS: usize = 8;

/// The findings, and the claims that no shape can hold.
pub(crate) fn gather(context: &Context) -> (Vec<Finding>, Vec<usize>) {
    let mut findings = Vec::new();
    let mut unheld = Vec::new();
    for (number, claim) in context.reading.claims.iter().enumerate() {
        let found = match &claim.says {
            Says::Either(options) => comparisons::resolve(context, options, claim.sentence),
            Says::Is(subject, promise) => property(context, claim, subject, *promise),
            Says::Among(subject, options) => Some(numbers_among(context, claim, subject, options)),
            Says::Also(subject, value) => {
                let slots = subject.as_name().map(|name| context.named_in(claim.sentence, name));
                let also = |slot| Fact::Also(slot, *value).found(Standing::Stated);
                slots.map(|slots| slots.into_iter().map(also).collect())
            }
            Says::Places(_) => Some(Vec::new()),
        };
        if found.is_none() && !claim.is_weak {
            unheld.push(number);
        }
        for Finding { fact, standing, .. } in found.into_iter().flatten() {
            let least = if claim.is_weak { Standing::Implied } else { Standing::Stated };
            findings.push(Finding { fact, standing: standing.max(least), claim: Some(number) });
        }
    }
    for slot in context.slots() {
        findings.extend(letters::of(context, slot));
        findings.extend(suggested(context, slot));
    }
    findings.extend(graphs::unannounced_trees(context));
    // A graph decides what can be said of its ends.
    findings.sort_by_key(|it| (!matches!(it.fact, Fact::Graph(..)), it.standing));
    (findings, unheld)
}

/// The samples alone cannot tell a word of digits from a number, or a whole decimal from an integer.
pub(crate) fn settle_kinds(context: &mut Context) {
    for slot in context.slots() {
        if context.is_integer(slot)
            && context.columns[slot].is_digits()
            && is_word_of_digits(context, slot)
        {
            context.columns[slot].kind = Kind::Word;
        }
        if let (Kind::Decimal { places }, Some(stated)) =
            (context.columns[slot].kind, stated_places(context))
        {
            context.columns[slot].kind =
                Kind::Decimal { places: places.max(stated).min(MOST_PLACES) };
        }
    }
}

pub(crate) fn stated_places(context: &Context) -> Option<usize> {
    let places = |claim: &Claim| {
        if let Says::Places(places) = claim.says { Some(places as usize) } else { None }
    };
    context.reading.claims.iter().find_map(places)
}

fn is_word_of_digits(context: &Context, slot: SlotId) -> bool {
    let column = &context.columns[slot];
    let is_own = |expr: &Expr| {
        expr.as_name().is_some_and(|name| named(context.layout, name).contains(&slot))
    };
    let is_measured = |expr: &Expr, function| matches!(expr, Expr::Call(own, inner) if *own == function && is_own(&inner[0]));
    let mut is_bounded = false;
    let mut is_spelt =
        context.mention(slot).is_some_and(|mention| mention.sort == Some(Sort::Word));
    for claim in context.reading.claims.iter() {
        if let Some(Comparison { left, relation, right }) = claim.as_comparison() {
            let is_huge = right.leaves().is_empty()
                && right.constant().is_none()
                && right.real().is_some_and(|it| it > 1.0);
            if is_own(left) && is_huge {
                return true;
            }
            is_bounded |= is_own(left) && *relation != Relation::Equal && !claim.is_weak;
            is_spelt |= is_measured(right, Function::Bars) || is_measured(left, Function::Length);
        } else if let Says::Is(subject, Promise::Letters(_)) = &claim.says {
            is_spelt |= subject.iter().any(is_own);
        }
    }
    let is_long = column.words().any(|word| word.len() > 1);
    let is_told = told_length(context, slot).is_some() && is_long;
    is_spelt &= is_long || !context.is_array(slot);
    let is_grid = context.rows(slot).is_some()
        && column.words().any(|word| word.len() > 2)
        && context
            .layout
            .slots
            .iter()
            .filter(|it| it.step == context.layout.slots[slot].step)
            .count()
            == 1
        && context.numbers_before(slot).any(|width| column.has_length(&Expr::Slot(width)));
    let is_count = context.layout.counts().any(|count| count.slots().contains(&slot));
    !is_count && (is_told && !context.is_array(slot) || !is_bounded && (is_spelt || is_grid))
}

/// The length in "m letters" or in `c_1 c_2 … c_m`, if the samples have it.
fn told_length(context: &Context, slot: SlotId) -> Option<Expr> {
    let count = context.glossary.count(context.layout, context.mention(slot)?.count.as_ref()?)?;
    context.columns[slot].has_length(&count).then_some(count)
}

fn numbers_among(
    context: &Context,
    claim: &Claim,
    subject: &[Expr],
    options: &[String],
) -> Vec<Finding> {
    let is_named = |slot| {
        subject.iter().flat_map(Expr::names).any(|name| named(context.layout, name).contains(&slot))
    };
    let slots = context.meant(claim, subject, |slot| context.is_integer(slot) || is_named(slot));
    let slots = slots.into_iter().filter(|&slot| context.is_integer(slot));
    let standing = |slot| if is_named(slot) { Standing::Stated } else { Standing::Implied };
    let are_numbers =
        options.len() > 1 && options.iter().all(|option| option.parse::<i64>().is_ok());
    let slots = slots.filter(|&slot| are_numbers && (is_named(slot) || !claim.is_weak));
    slots.map(|slot| Fact::Options(slot, options.to_vec()).found(standing(slot))).collect()
}

fn property(
    context: &Context,
    claim: &Claim,
    subject: &[Expr],
    promise: Promise,
) -> Option<Vec<Finding>> {
    let is_named =
        subject.iter().flat_map(Expr::names).any(|name| !named(context.layout, name).is_empty());

    let sentence = &context.reading.sentences[claim.sentence];
    let is_in_story =
        sentence.part == Part::Legend && !sentence.is_promise() && !sentence.gives_such(promise);
    let standing = if is_named && !claim.is_weak { Standing::Stated } else { Standing::Guessed };
    let each = |word, suits: &dyn Fn(SlotId) -> bool| {
        let slots = context.meant(claim, subject, suits);
        let standing = if slots.len() == 1 && !claim.is_weak { Standing::Stated } else { standing };
        let findings = slots
            .into_iter()
            .map(|slot| Fact::Trait(slot, loosened(context, slot, word)).found(standing));
        Some(findings.collect::<Vec<_>>()).filter(|findings| !findings.is_empty())
    };
    let is_series = |slot| context.is_series(slot);
    match promise {
        Promise::Letters(_) => Some(Vec::new()),
        Promise::NoLeadingZeros => {
            let slots = context.meant(claim, subject, |_| true).into_iter();
            let numbers =
                slots.filter(|&slot| context.is_word(slot) && context.columns[slot].is_digits());
            Some(
                numbers
                    .map(|slot| comparisons::no_leading_zero(slot).found(Standing::Stated))
                    .collect(),
            )
        }
        Promise::Permutation => {
            let found: Vec<Finding> = context
                .slots()
                .flat_map(|slot| permutation(context, slot, Standing::Implied))
                .collect();
            (!found.is_empty() || !sentence.is_promise()).then_some(found)
        }
        _ if graphs::is_about_graphs(promise) => graphs::findings(context, claim, promise),
        Promise::Distinct if !is_in_story || is_named => {
            differing(context, claim, subject, standing)
        }
        _ if is_in_story => None,
        Promise::Sorted => each("sorted", &is_series),
        Promise::Increasing => each("increasing", &is_series),
        Promise::Descending => each("descending", &is_series),
        Promise::Decreasing => each("decreasing", &is_series),
        Promise::Symmetric => each("symmetric", &is_series),
        Promise::Balanced => each("balanced", &|slot| context.is_word(slot)),
        Promise::Prime if is_named => each("prime", &|slot| context.is_integer(slot)),
        Promise::PowerOfTwo if is_named => {
            let slot = *context.meant(claim, subject, |slot| context.is_integer(slot)).first()?;
            let powers = (0..63).map(|exponent| (1_i64 << exponent).to_string());
            Some(vec![Fact::Options(slot, powers.collect()).found(standing)])
        }
        _ => None,
    }
}

/// "Ascending" may allow equal neighbours, as a sample can show.
fn loosened(context: &Context, slot: SlotId, order: &'static str) -> &'static str {
    let has_ties = context.columns[slot].has_ties();
    match order {
        "increasing" if has_ties => "sorted",
        "decreasing" if has_ties => "descending",
        _ => order,
    }
}

/// "Distinct" is said of an array, of the values on one line, or of whole lines.
fn differing(
    context: &Context,
    claim: &Claim,
    subject: &[Expr],
    standing: Standing,
) -> Option<Vec<Finding>> {
    let is_tuple = matches!(subject, [Expr::Call(Function::Tuple, _)]);
    let slots = context.meant(claim, subject, |slot| subject.len() > 1 || context.is_series(slot));
    let first = *slots.first()?;
    let step = |slot: SlotId| context.layout.slots[slot].step;
    let are_singles =
        slots.iter().all(|&slot| step(slot) == step(first) && !context.is_array(slot));
    if subject.len() > 1 && are_singles {
        let pairs =
            slots.iter().flat_map(|&a| slots.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        let unequal =
            |(a, b)| Fact::holds(Expr::Slot(a), Relation::Unequal, Expr::Slot(b)).found(standing);
        return Some(pairs.map(unequal).collect());
    }
    let is_clear = slots.len() == 1 || slots.len() == 2 && are_singles || is_tuple;
    let standing = if is_clear && !claim.is_weak { Standing::Stated } else { standing };
    if are_singles || is_tuple {
        return Some(vec![distinct(context, slots).found(standing)]);
    }
    Some(slots.into_iter().map(|slot| distinct(context, vec![slot]).found(standing)).collect())
}

fn permutation(context: &Context, slot: SlotId, standing: Standing) -> Vec<Finding> {
    let start = context.columns[slot].permutation_start().filter(|_| context.is_array(slot));
    let Some((start, count)) = start.zip(context.count(slot)) else { return Vec::new() };
    let facts = [
        Fact::Trait(slot, "distinct"),
        Fact::at_most(Expr::Integer(start), Expr::Slot(slot)),
        Fact::at_most(Expr::Slot(slot), count.clone().plus(start - 1)),
    ];
    facts.map(|fact| fact.found(standing)).into()
}

fn suggested(context: &Context, slot: SlotId) -> Vec<Finding> {
    let column = &context.columns[slot];
    let mut findings = Vec::new();
    if context.is_word(slot) {
        let has_length = |length| Fact::holds(context.variable(slot), Relation::Equal, length);
        findings.extend(
            told_length(context, slot).map(|length| has_length(length).found(Standing::Implied)),
        );
        for earlier in context.numbers_before(slot).rev() {
            let sentence =
                context.mention(earlier).map(|it| &context.reading.sentences[it.sentence]);
            let is_told = sentence.is_some_and(|it| it.speaks_of_length());
            let doubled = Expr::Integer(2).with(Operator::Multiply, Expr::Slot(earlier));
            let lengths = [Expr::Slot(earlier), Expr::Slot(earlier).plus(-1), doubled].into_iter();
            for length in lengths.filter(|length| column.has_length(length)) {
                let is_sure = is_told && length == Expr::Slot(earlier);
                if is_sure {
                    findings.push(has_length(length).found(Standing::Implied));
                } else if column.words().any(|word| word.len() > 1) {
                    findings.push(has_length(length).found(Standing::Guessed));
                }
            }
        }
        return findings;
    }
    let in_arrays: usize =
        column.lines.iter().map(|(words, _)| words.len()).filter(|&length| length > 2).sum();
    let is_described = context.layout.slots[slot].name.is_some();
    if in_arrays >= FEWEST_FOR_A_GUESS && !is_described {
        findings.extend(permutation(context, slot, Standing::Guessed));
    }
    findings.extend(
        last_index(context, slot)
            .map(|last| Fact::at_most(Expr::Slot(slot), last).found(Standing::Guessed)),
    );
    findings
}

/// The size that a slot's values seem to be indices into: they reach it, and none pass it.
fn last_index(context: &Context, slot: SlotId) -> Option<Expr> {
    let column = &context.columns[slot];
    let (least, most) = column.integers().min().zip(column.integers().max())?;
    if !context.is_integer(slot) || !context.is_series(slot) || least < 0 || most < 2 {
        return None;
    }
    let step = |slot: SlotId| context.layout.slots[slot].step;
    // The two ends of an edge bear witness for each other.
    let mut pair: Vec<SlotId> =
        context.slots().filter(|&other| step(other) == step(slot)).take(2).collect();
    if !pair.contains(&slot) {
        pair = vec![slot];
    }
    let gap_of_line =
        |size| pair.iter().filter_map(|&end| context.columns[end].gap_under(size)).min();
    let size = context.numbers_before(slot).find(|&size| {
        context.rows(size).is_none()
            && column.gap_under(size) >= Some(0)
            && gap_of_line(size) <= Some(1)
    })?;
    Some(Expr::Slot(size).plus(-i128::from(least == 0 && gap_of_line(size) == Some(1))))
}
