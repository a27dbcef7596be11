//! Where a type, a path or a list in angle brackets ends.

use crate::tokens::{Delimiter, Position, Tokens};

/// The position after the type that starts at `at`, if one does.
pub fn type_end(tokens: &Tokens, mut at: Position) -> Option<Position> {
    while tokens.is_any(at, &["&", "&&", "*"]) {
        at += 1;
        while tokens.is_lifetime(at) || tokens.is_any(at, &["mut", "const"]) {
            at += 1;
        }
    }
    at = after_binder(tokens, at)?;
    if tokens.is_any(at, &["dyn", "impl"]) {
        return bounds_end(tokens, at + 1);
    }
    if tokens.is_any(at, &["unsafe", "extern", "fn"]) {
        let keyword = (at..tokens.end()).find(|&at| tokens.is(at, "fn"))?;
        return signature_end(tokens, keyword + 1);
    }
    let is_group = tokens.inside(at).is_some() && !tokens.is_group(at, Delimiter::Brace);
    if is_group || tokens.is_any(at, &["!", "_"]) {
        return Some(at + 1);
    }
    if tokens.is(at, "<") {
        return path_end(tokens, angles_end(tokens, at)?);
    }
    let end = path_end(tokens, at)?;
    let is_macro_call = tokens.is(end, "!") && tokens.inside(end + 1).is_some();
    Some(if is_macro_call { end + 2 } else { end })
}

/// The position after the path that starts at `at`, with its generic arguments.
pub fn path_end(tokens: &Tokens, mut at: Position) -> Option<Position> {
    if tokens.is(at, "::") {
        at += 1;
    }
    loop {
        tokens.segment(at)?;
        at += 1;
        if tokens.is(at, "::") && tokens.is(at + 1, "<") {
            at += 1;
        }
        if tokens.is(at, "<") {
            at = angles_end(tokens, at)?;
        } else if tokens.is_group(at, Delimiter::Parenthesis) {
            return signature_end(tokens, at);
        }
        if !tokens.is(at, "::") || tokens.segment(at + 1).is_none() {
            return Some(at);
        }
        at += 1;
    }
}

/// The position after the `>` that closes the `<` at `open`.
pub fn angles_end(tokens: &Tokens, open: Position) -> Option<Position> {
    let mut depth = 0;
    for at in open..tokens.end() {
        match tokens.text(at) {
            Some("<") => depth += 1,
            Some(">") => depth -= 1,
            Some(";") => return None,
            _ => {}
        }
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

/// The first position from `at` on that passes `test` and is not within angle brackets.
pub fn find_outside_angles(
    tokens: &Tokens,
    mut at: Position,
    test: &dyn Fn(Position) -> bool,
) -> Option<Position> {
    while at < tokens.end() {
        if test(at) {
            return Some(at);
        }
        at = if tokens.is(at, "<") { angles_end(tokens, at)? } else { at + 1 };
    }
    None
}

/// The parts of a list of types or of generic parameters.
pub fn split_list<'a>(list: &Tokens<'a>) -> Vec<Tokens<'a>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while start < list.end() {
        let end = find_outside_angles(list, start, &|at| list.is(at, ",")).unwrap_or(list.end());
        parts.push(list.slice(start..end));
        start = end + 1;
    }
    parts
}

/// Passes over a `for<'a>`.
fn after_binder(tokens: &Tokens, at: Position) -> Option<Position> {
    if tokens.is(at, "for") && tokens.is(at + 1, "<") {
        angles_end(tokens, at + 1)
    } else {
        Some(at)
    }
}

fn bounds_end(tokens: &Tokens, mut at: Position) -> Option<Position> {
    loop {
        at = after_binder(tokens, at)?;
        if tokens.is(at, "?") {
            at += 1;
        }
        let is_one_token = tokens.is_lifetime(at) || tokens.inside(at).is_some();
        at = if is_one_token { at + 1 } else { path_end(tokens, at)? };
        if !tokens.is(at, "+") {
            return Some(at);
        }
        at += 1;
    }
}

/// The end of `(A, B) -> C`.
fn signature_end(tokens: &Tokens, parameters: Position) -> Option<Position> {
    if tokens.is(parameters + 1, "->") {
        type_end(tokens, parameters + 2)
    } else {
        Some(parameters + 1)
    }
}
