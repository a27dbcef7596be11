//! The `$( … ) separator *` of a macro's rule.

use xtask_syntax::{Delimiter, Position, Tokens};

pub(crate) struct Repetition<'a> {
    pub content: Tokens<'a>,
    /// Empty if there is none.
    pub separator: Tokens<'a>,
    /// `*`, `+` or `?`.
    pub operator: &'a str,
    /// The position after it.
    pub end: Position,
}

/// The one whose `$` is at `at`.
pub(crate) fn repetition_at<'a>(tokens: &Tokens<'a>, at: Position) -> Option<Repetition<'a>> {
    if !tokens.is(at, "$") || !tokens.is_group(at + 1, Delimiter::Parenthesis) {
        return None;
    }
    let operator = (at + 2..tokens.end()).find(|&at| tokens.is_any(at, &["*", "+", "?"]))?;
    Some(Repetition {
        content: tokens.inside(at + 1)?.clone(),
        separator: tokens.slice(at + 2..operator),
        operator: tokens.text(operator)?,
        end: operator + 1,
    })
}

/// The names after `$`, at any depth.
pub(crate) fn variables<'a>(tokens: &Tokens<'a>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for at in tokens.positions() {
        if let Some(inside) = tokens.inside(at) {
            names.extend(variables(inside));
        } else if tokens.is(at - 1, "$") && !tokens.is(at, "crate") {
            names.extend(tokens.word(at));
        }
    }
    names
}
