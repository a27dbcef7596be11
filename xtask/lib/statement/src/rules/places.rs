//! What stands at one place of a word or a grid.

use super::rule::{Found, Reads, Rule, Said, some};
use super::{letters, resolve};
use crate::binding::{Fact, Finding};
use crate::expr::{Comparison, Expr, Function, Name, Relation, SlotId};
use crate::reading::{Piece, piece};

pub(crate) const RULES: &[&Rule] = &[&END_LETTER, &NO_LEADING_ZERO, &CELL];

static END_LETTER: Rule = Rule {
    name: "end-letter",
    phrases: &[
        "(first|last|# (-|) (th|st|nd|rd)) (and (the|) last|) <letter> (of|in) (#|the _) (<is> (not|)|equals (to|)) ('|9) (and '|)",
        "(not|) (starts|start|begins|begin|ends|end) with (a|an|the|) (<letter>|) '",
    ],
    reads: Reads::Facts(end_letter),
};

fn end_letter(said: &Said) -> Found {
    let context = said.context;
    let pieces = said.pieces();
    let after = &said.sentence().pieces[said.claim.pieces.end..];
    // In a description, it is a line that starts so.
    if said.is_in_story() || said.sentence().describes_lines() {
        return Some(Vec::new());
    }
    if matches!(after, [or, Piece::Literal(_), ..] if or.is_joint()) {
        return None;
    }
    let mut terms = piece::terms(pieces);
    let digit = terms.pop_if(|last| last.constant().is_some()).and_then(Expr::as_option);
    let (ordinal, names) = terms.split_at(usize::from(pieces[0].as_term().is_some()));
    let named = names.iter().flat_map(|it| it.names()).flat_map(|name| said.slots_of(name)).next();
    let slot = named.or_else(|| said.meant(|slot| context.is_word(slot)).first().copied())?;
    let mut positions = Vec::new();
    if let [ordinal] = ordinal {
        let is_row = ordinal.as_name().is_some_and(Name::is_position);
        positions.push(if is_row {
            Expr::Row
        } else {
            context.glossary.count(context.layout, ordinal)?
        });
    }
    if said.has_word(&["first", "starts", "start", "begins", "begin"]) {
        positions.push(Expr::Integer(1));
    }
    if said.has_word(&["last", "ends", "end"]) {
        positions.push(context.variable(slot));
    }
    let relation = if said.has_word(&["not"]) { Relation::Unequal } else { Relation::Equal };
    let letters: Vec<&str> = piece::literals(pieces).into_iter().chain(digit.as_deref()).collect();
    let fact = |(position, letter): (Expr, &&str)| {
        let letter = Expr::Text((*letter).into());
        Fact::holds(element(slot, position), relation, letter).stated()
    };
    some(positions.into_iter().zip(letters.iter().cycle()).map(fact))
}

fn element(slot: SlotId, position: Expr) -> Expr {
    Expr::Call(Function::Element, vec![Expr::Slot(slot), position])
}

static NO_LEADING_ZERO: Rule = Rule {
    name: "no-leading-zero",
    phrases: &[
        "<lacks> (unnecessary|extra|) leading (zeros|zeroes|zero|' (s|)) | not (begin|start) with (a|) (zero|9)",
        "# 으로 시작하지 않",
    ],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let mut slots = said.meant(|_| true);
        slots.retain(|&slot| context.is_word(slot) && context.columns[slot].is_digits());
        Some(slots.into_iter().map(|slot| resolve::no_leading_zero(slot).stated()).collect())
    }),
};

/// Such as "cells (1, 1) and (n, m) are empty". The reader also gives it "`S_{1,1}` is `.`".
pub(crate) static CELL: Rule = Rule {
    name: "cell",
    phrases: &["<cell> # ((,|and)* #)* <is> (both|not|) (_|' ((or|,) ')*)"],
    reads: Reads::Facts(cell),
};

fn cell(said: &Said) -> Found {
    let context = said.context;
    let pieces = said.pieces();
    if piece::literals(pieces).len() > 1 || said.is_in_story() {
        return None;
    }
    let letter = match pieces.last()? {
        Piece::Word(word) => letters::standing_for(context, word)?,
        other => other.as_option()?,
    };
    let relation = if said.has_word(&["not"]) { Relation::Unequal } else { Relation::Equal };
    let mut found: Vec<Finding> = Vec::new();
    for place in piece::terms(pieces) {
        let Expr::Call(Function::Tuple, indices) = place else { return None };
        let grid = context.slots().find(|&it| context.is_word(it) && context.rows(it).is_some())?;
        let known = |index| context.glossary.count(context.layout, index);
        let [row, column] = &indices[..] else { return None };
        let is_other_row = Comparison::new(Expr::Row, Relation::Unequal, known(row)?);
        let holds =
            Comparison::new(element(grid, known(column)?), relation, Expr::Text(letter.clone()));
        found.push(Fact::Either(vec![is_other_row, holds]).stated());
    }
    some(found)
}
