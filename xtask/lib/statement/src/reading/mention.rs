//! What a statement says that its input is made of, before any sample is looked at.

use super::formula;
use crate::expr::{Expr, Name, Operator};

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub mentions: Vec<Mention>,
    pub forms: Vec<Form>,
    /// Whether the first value is said to count the tests.
    pub has_tests: bool,
    /// Whether the input is said to go on up to some line, or to its end.
    pub has_end_line: bool,
}

/// A value or an array that the input is said to have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mention {
    /// None for what is only described, as in "then n heights".
    pub name: Option<Name>,
    /// How many values or letters it has.
    pub count: Option<Expr>,
    /// How many lines have it.
    pub rows: Option<Expr>,
    pub sort: Option<Sort>,
    /// Mentions with the same number are said to share a line.
    pub line: usize,
    /// Those whose rows were announced together have the same number, and so share a block.
    pub group: usize,
    pub sentence: usize,
    /// Whether it may be only spoken of, as `a` is in "n, the size of a".
    pub is_aside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Number,
    Word,
}

/// One kind of query, such as `1 l r`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub tag: String,
    pub names: Vec<Name>,
    pub sentence: usize,
}

/// The row and the column of an index. The `first` of its run shows whether `1M` is two parts.
fn row_and_column<'a>(index: &'a str, first: &str) -> (&'a str, &'a str) {
    let is_glued = first.len() == 2 && first.ends_with(['0', '1']);
    let glued = index.split_at_checked(1).filter(|_| is_glued);
    index.rsplit_once(',').or(glued).unwrap_or((index, index))
}

/// How many lines lie between the first row and the last. A cube has two indices for them.
pub(crate) fn rows_between(first: &Name, last: &Name) -> Option<Expr> {
    if let ([first_plane, first_row, _], [last_plane, last_row, _]) =
        (&first.indices()[..], &last.indices()[..])
    {
        let (planes, rows) = (distance(first_plane, last_plane)?, distance(first_row, last_row)?);
        return Some(planes.with(Operator::Multiply, rows));
    }
    let row = |index| row_and_column(index, &first.index).0;
    distance(row(&first.index), row(&last.index))
}

/// How many indices there are from `first` to `last`, whether they rise or fall.
fn distance(first: &str, last: &str) -> Option<Expr> {
    let (first, last) = (formula::parse(first)?, formula::parse(last)?);
    Some(match (first.constant(), last.constant()) {
        (Some(first), _) => last.plus(1 - first),
        (None, Some(last)) => first.plus(1 - last),
        (None, None) => last.with(Operator::Subtract, first).plus(1),
    })
}

/// The number of values in a run such as `a_{i,1}, …, a_{i,m}`.
pub(crate) fn run_length(name: &Name) -> Option<Expr> {
    let column = |index| row_and_column(index, &name.index).1;
    distance(column(&name.index), column(name.last.as_ref()?))
}
