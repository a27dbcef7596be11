//! What the samples suggest, where the statement is silent or was not understood.

use super::orders;
use super::rule::{Reads, Rule};
use crate::binding::{Context, Evidence, Fact};
use crate::expr::{Expr, Operator, Relation, SlotId};

pub(crate) const RULES: &[&Rule] = &[&SAMPLE_LENGTH, &SAMPLE_PERMUTATION, &SAMPLE_INDEX];

/// So many values are no permutation by chance.
const FEWEST_FOR_A_GUESS: usize = 8;

/// A word that is as long as some earlier number says.
static SAMPLE_LENGTH: Rule = Rule {
    name: "sample-length",
    phrases: &[],
    reads: Reads::Slots(|context, _, slot| {
        if !context.is_word(slot) {
            return Vec::new();
        }
        let column = &context.columns[slot];
        let has_length = |length| Fact::holds(context.variable(slot), Relation::Equal, length);
        let told =
            context.told_length(slot).map(|length| has_length(length).found(Evidence::Implied));
        let mut findings = Vec::from_iter(told);
        for earlier in context.numbers_before(slot).rev() {
            let sentence =
                context.mention(earlier).map(|it| &context.reading.sentences[it.sentence]);
            let is_told = sentence.is_some_and(|it| it.mentions(&["length", "길이", "長さ"]));
            let is_grid = context.rows(slot).is_some()
                && context.mentions(&["grid", "columns", "matrix", "board"]);
            let doubled = Expr::Integer(2).with(Operator::Multiply, Expr::Slot(earlier));
            let lengths = [Expr::Slot(earlier), Expr::Slot(earlier).plus(-1), doubled].into_iter();
            for length in lengths.filter(|length| column.has_length(length)) {
                if (is_told || is_grid) && length == Expr::Slot(earlier) {
                    findings.push(has_length(length).found(Evidence::Implied));
                } else if column.words().any(|word| word.len() > 1) {
                    findings.push(has_length(length).found(Evidence::Guessed));
                }
            }
        }
        findings
    }),
};

/// An array with no name, whose samples are permutations.
static SAMPLE_PERMUTATION: Rule = Rule {
    name: "sample-permutation",
    phrases: &[],
    reads: Reads::Slots(|context, _, slot| {
        let lengths = context.columns[slot].lines.iter().map(|(words, _)| words.len());
        let is_telling = lengths.filter(|&length| length > 2).sum::<usize>() >= FEWEST_FOR_A_GUESS;
        if is_telling && context.is_integer(slot) && context.layout.slots[slot].name.is_none() {
            return orders::permutation(context, slot, Evidence::Guessed);
        }
        Vec::new()
    }),
};

static SAMPLE_INDEX: Rule = Rule {
    name: "sample-index",
    phrases: &[],
    reads: Reads::Slots(|context, _, slot| {
        let bound = last_index(context, slot).map(|last| Fact::at_most(Expr::Slot(slot), last));
        Vec::from_iter(bound.map(|fact| fact.found(Evidence::Guessed)))
    }),
};

/// The size that a slot's values seem to be indices into: they reach it, and none pass it.
fn last_index(context: &Context, slot: SlotId) -> Option<Expr> {
    let column = &context.columns[slot];
    let (least, most) = column.integers().min().zip(column.integers().max())?;
    if !context.is_integer(slot) || !context.is_series(slot) || least < 0 || most < 2 {
        return None;
    }
    // The two ends of an edge bear witness for each other.
    let mut pair: Vec<SlotId> = context.line_of(slot).into_iter().take(2).collect();
    if !pair.contains(&slot) {
        pair = vec![slot];
    }
    let gap_of_line =
        |size| pair.iter().filter_map(|&end| context.columns[end].gap_under(size)).min();
    let size = context.numbers_before(slot).find(|&size| {
        context.rows(size).is_none()
            && !(size == 0 && context.reading.outline.has_tests)
            && column.gap_under(size) >= Some(0)
            && gap_of_line(size) <= Some(1)
    })?;
    Some(Expr::Slot(size).plus(-i128::from(least == 0 && gap_of_line(size) == Some(1))))
}
