//! Settles what the samples alone cannot tell: a word of digits from a number, and a whole decimal
//! from an integer.

use super::numbers::{PLACES, REAL};
use super::rule::{Claim, Reads, Said};
use crate::binding::{Context, Evidence, Kind, MOST_PLACES};
use crate::expr::{Expr, Function, Relation, SlotId};
use crate::page::Part;
use crate::reading::{Sort, piece};
use crate::structure::named;

/// For a real number whose places neither the statement nor a sample gives.
const USUAL_PLACES: usize = 3;

pub(crate) fn settle(context: &mut Context, claims: &[Claim]) {
    let stated = stated_places(context, claims);
    for slot in context.slots() {
        context.columns[slot].kind = match context.columns[slot].kind {
            Kind::Integer if is_word_of_digits(context, claims, slot) => Kind::Word,
            Kind::Integer if is_real(context, claims, slot) => {
                Kind::Decimal { places: stated.unwrap_or(USUAL_PLACES) }
            }
            Kind::Decimal { places } => Kind::Decimal { places: places.max(stated.unwrap_or(0)) },
            kind => kind,
        };
    }
}

pub(crate) fn stated_places(context: &Context, claims: &[Claim]) -> Option<usize> {
    claims.iter().filter(|claim| claim.is(&PLACES)).find_map(|claim| {
        let places = piece::number(Said { claim, claims, context }.pieces())?.constant()?;
        Some(places.clamp(1, MOST_PLACES as i128) as usize)
    })
}

fn is_real(context: &Context, claims: &[Claim], slot: SlotId) -> bool {
    let is_about_slot = |claim: &Claim| {
        let said = Said { claim, claims, context };
        let is_introduced_there =
            context.mention(slot).is_some_and(|it| it.sentence == claim.sentence);
        let is_only_one =
            said.named().is_empty() && said.meant(|it| !context.is_count(it)) == [slot];
        said.sentence().part != Part::Legend
            && (said.named().contains(&slot)
                || is_only_one
                || is_introduced_there && claim.subject.is_empty())
    };
    let mut reals = claims.iter().filter(|claim| claim.is(&REAL) || claim.is(&PLACES));
    !context.is_count(slot) && reals.any(is_about_slot)
}

fn is_word_of_digits(context: &Context, claims: &[Claim], slot: SlotId) -> bool {
    let column = &context.columns[slot];
    if context.is_count(slot) || !column.is_digits() {
        return false;
    }
    let is_own = |expr: &Expr| {
        expr.as_name().is_some_and(|name| named(context.layout, name).contains(&slot))
    };
    let comparisons = || claims.iter().filter_map(|claim| Some((claim, claim.as_comparison()?)));
    let is_huge = |limit: &Expr| {
        limit.leaves().is_empty()
            && limit.constant().is_none()
            && limit.real().is_some_and(|it| it > 1e30)
    };
    if comparisons().any(|(_, it)| is_own(&it.left) && is_huge(&it.right)) {
        return true;
    }
    let has_long_words = column.words().any(|word| word.len() > 1);
    if has_long_words && !context.is_array(slot) && context.told_length(slot).is_some() {
        return true;
    }
    let is_bounded = comparisons().any(|(claim, it)| {
        is_own(&it.left) && it.relation != Relation::Equal && claim.evidence == Evidence::Stated
    });
    if is_bounded || context.is_array(slot) && !has_long_words {
        return false;
    }
    let is_measured = |expr: &Expr, function| matches!(expr, Expr::Call(own, inner) if *own == function && is_own(&inner[0]));
    let has_length = comparisons().any(|(_, it)| {
        is_measured(&it.right, Function::Bars) || is_measured(&it.left, Function::Length)
    });
    let has_letters = claims.iter().any(|claim| {
        matches!(claim.rule.reads, Reads::Letters(_)) && claim.subject.iter().any(is_own)
    });
    let is_called_a_word = context.mention(slot).is_some_and(|it| it.sort == Some(Sort::Word));
    has_length || has_letters || is_called_a_word || is_row_of_grid(context, slot)
}

fn is_row_of_grid(context: &Context, slot: SlotId) -> bool {
    let column = &context.columns[slot];
    context.line_of(slot).len() == 1
        && column.words().any(|word| word.len() > 2)
        && context.numbers_before(slot).any(|width| column.has_length(&Expr::Slot(width)))
}
