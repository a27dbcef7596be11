//! Matching a call's arguments against one rule.

use super::fragments::fragment_end;
use super::repetition::{Repetition, repetition_at, variables};
use crate::prune::facts::{ALWAYS, Fact};
use std::ops::Range;
use xtask_syntax::{Kind, Position, Tokens};

/// What the variables stand for, at one level of repetition.
#[derive(Default)]
pub(crate) struct Captures<'a> {
    pub single: Vec<Capture<'a>>,
    pub repeated: Vec<Repeated<'a>>,
}

pub(crate) struct Capture<'a> {
    pub name: &'a str,
    /// Such as `ty`.
    pub kind: &'a str,
    pub tokens: Tokens<'a>,
}

pub(crate) struct Repeated<'a> {
    /// The variables within it.
    pub names: Vec<&'a str>,
    pub elements: Vec<Element<'a>>,
}

/// What one turn of a repetition matched.
pub(crate) struct Element<'a> {
    pub captures: Captures<'a>,
    pub bytes: Range<usize>,
    /// That it stays in the call.
    pub kept: Fact,
}

pub(crate) fn match_rule<'a>(matcher: &Tokens<'a>, arguments: &Tokens<'a>) -> Option<Captures<'a>> {
    let mut captures = Captures::default();
    match_whole(matcher, arguments, &mut captures)?;
    Some(captures)
}

fn match_whole<'a>(
    matcher: &Tokens<'a>,
    input: &Tokens<'a>,
    captures: &mut Captures<'a>,
) -> Option<()> {
    (match_from(matcher, input, 0, captures)? == input.end()).then_some(())
}

/// Matches all of `matcher` from `at` on, and gives the position after the match.
fn match_from<'a>(
    matcher: &Tokens<'a>,
    input: &Tokens<'a>,
    mut at: Position,
    captures: &mut Captures<'a>,
) -> Option<Position> {
    let mut step = 0;
    while let Some(expected) = matcher.kind(step) {
        if let Some(repetition) = repetition_at(matcher, step) {
            at = match_repetition(&repetition, input, at, captures)?;
            step = repetition.end;
        } else if matcher.is(step, "$") && matcher.is(step + 2, ":") {
            let name = matcher.word(step + 1)?;
            let kind = matcher.word(step + 3)?;
            let end = fragment_end(kind, input, at)?;
            captures.single.push(Capture { name, kind, tokens: input.slice(at..end) });
            at = end;
            step += 4;
        } else {
            match expected {
                Kind::Group(delimiter, inside) if input.is_group(at, *delimiter) => {
                    match_whole(inside, input.inside(at)?, captures)?;
                }
                _ if input.is(at, matcher.text(step)?) => {}
                _ => return None,
            }
            at += 1;
            step += 1;
        }
    }
    Some(at)
}

/// Takes as many elements as match. rustc refuses most rules for which that would be wrong.
fn match_repetition<'a>(
    repetition: &Repetition<'a>,
    input: &Tokens<'a>,
    mut at: Position,
    captures: &mut Captures<'a>,
) -> Option<Position> {
    let mut elements = Vec::new();
    while repetition.operator != "?" || elements.is_empty() {
        let mut captures = Captures::default();
        let separator =
            if elements.is_empty() { &Tokens::default() } else { &repetition.separator };
        let Some(start) = match_from(separator, input, at, &mut captures) else { break };
        match match_from(&repetition.content, input, start, &mut captures) {
            Some(end) if end > start => {
                let bytes = input.slice(start..end).extent();
                elements.push(Element { captures, bytes, kept: ALWAYS });
                at = end;
            }
            _ => break,
        }
    }
    if repetition.operator == "+" && elements.is_empty() {
        return None;
    }
    captures.repeated.push(Repeated { names: variables(&repetition.content), elements });
    Some(at)
}
