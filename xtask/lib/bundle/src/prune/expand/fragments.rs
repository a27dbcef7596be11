//! How many tokens a fragment such as `$t:ty` takes.

use xtask_syntax::{Delimiter, Position, Tokens, attributes_from, item_end, types};

/// Those that can start an expression.
#[rustfmt::skip]
const EXPRESSION_KEYWORDS: [&str; 12] = [
    "_", "break", "const", "continue", "for", "if", "loop", "match", "move", "return", "unsafe", "while",
];

/// The position after the fragment of this `kind` that starts at `at`, if one does.
pub(crate) fn fragment_end(kind: &str, tokens: &Tokens, at: Position) -> Option<Position> {
    let is_forwarded = tokens.is_group(at, Delimiter::Invisible);
    let one_if = |condition: bool| condition.then_some(at + 1);
    if kind == "vis" {
        return Some(visibility_end(tokens, at));
    }
    tokens.get(at)?;
    match kind {
        "tt" => Some(operator_end(tokens, at)),
        "ident" => one_if(tokens.word(at).is_some_and(|word| word != "_")),
        "lifetime" => one_if(tokens.is_lifetime(at)),
        "expr" | "expr_2021" => expression_end(tokens, at),
        "item" => end_of_item(tokens, at),
        "literal" if is_forwarded => one_if(is_literal(tokens.inside(at)?)),
        "block" if is_forwarded => one_if(tokens.inside(at)?.is_group(0, Delimiter::Brace)),
        _ if is_forwarded => Some(at + 1),
        "literal" if tokens.is(at, "-") && tokens.is_literal(at + 1) => Some(at + 2),
        "literal" => one_if(is_literal(&tokens.slice(at..at + 1))),
        "block" => one_if(tokens.is_group(at, Delimiter::Brace)),
        "ty" => types::type_end(tokens, at),
        "path" => types::path_end(tokens, at),
        "meta" => meta_end(tokens, at),
        "stmt" => up_to(tokens, at, &[";", ",", "=>"]),
        "pat" => up_to(tokens, at, &[",", "=>", "=", "if", "in"]),
        "pat_param" => up_to(tokens, at, &[",", "=>", "=", "if", "in", "|"]),
        _ => None,
    }
}

fn is_literal(tokens: &Tokens) -> bool {
    let at = if tokens.is(0, "-") { 1 } else { 0 };
    at + 1 == tokens.end() && (tokens.is_literal(at) || tokens.is_any(at, &["true", "false"]))
}

fn visibility_end(tokens: &Tokens, at: Position) -> Position {
    let is_visibility = |inside: &Tokens| inside.is_empty() || inside.is(0, "pub");
    let is_restriction = |inside: &Tokens| inside.is_any(0, &["crate", "super", "self", "in"]);
    if tokens.is_group(at, Delimiter::Invisible) && tokens.inside(at).is_some_and(is_visibility) {
        at + 1
    } else if !tokens.is(at, "pub") {
        at
    } else if tokens.inside(at + 1).is_some_and(is_restriction) {
        at + 2
    } else {
        at + 1
    }
}

/// To a macro, `<<`, `>=`, `>>=` and their like are one token each.
fn operator_end(tokens: &Tokens, mut at: Position) -> Position {
    if let Some(angle @ ("<" | ">")) = tokens.text(at) {
        if tokens.touches_next(at) && tokens.is(at + 1, angle) {
            at += 1;
        }
        if tokens.touches_next(at) && tokens.is(at + 1, "=") {
            at += 1;
        }
    }
    at + 1
}

fn end_of_item(tokens: &Tokens, start: Position) -> Option<Position> {
    let at = attributes_from(tokens, start).last().map_or(start, |attribute| attribute.end);
    let at = visibility_end(tokens, at);
    if tokens.is_group(at, Delimiter::Invisible) {
        return Some(at + 1);
    }
    tokens.word(at)?;
    let is_constant = tokens.is(at, "const") && tokens.is(at + 2, ":");
    if is_constant || tokens.is_any(at, &["static", "type", "use"]) {
        return Some(up_to(tokens, at, &[";"])? + 1);
    }
    Some(item_end(tokens, at))
}

fn meta_end(tokens: &Tokens, mut at: Position) -> Option<Position> {
    tokens.word(at)?;
    while tokens.is(at + 1, "::") {
        at += 2;
    }
    if tokens.is(at + 1, "=") {
        expression_end(tokens, at + 2)
    } else if tokens.inside(at + 1).is_some() {
        Some(at + 2)
    } else {
        Some(at + 1)
    }
}

fn expression_end(tokens: &Tokens, start: Position) -> Option<Position> {
    let prefixes = ["-", "!", "*", "&", "&&", "|", "||", "<", "::", "..", "..=", "#"];
    let can_start = is_operand(tokens, start)
        || tokens.inside(start).is_some()
        || tokens.is_lifetime(start)
        || tokens.is_any(start, &prefixes)
        || tokens.is_any(start, &EXPRESSION_KEYWORDS);
    if !can_start {
        return None;
    }
    let mut at = start;
    while at < tokens.end() && !tokens.is_any(at, &[",", ";", "=>"]) {
        let follows_operand =
            at > start && (is_operand(tokens, at - 1) || tokens.inside(at - 1).is_some());
        if follows_operand && is_operand(tokens, at) {
            // As in `1 2 3`, for `$($e:expr)*`.
            break;
        }
        at = match tokens.text(at) {
            Some("<") if !follows_operand && !tokens.is(at - 1, "<") => {
                types::angles_end(tokens, at)?
            }
            Some("|") if !follows_operand => {
                (at + 1..tokens.end()).find(|&at| tokens.is(at, "|"))? + 1
            }
            Some("as" | "->") => types::type_end(tokens, at + 1)?,
            _ => at + 1,
        };
    }
    Some(at)
}

fn is_operand(tokens: &Tokens, at: Position) -> bool {
    tokens.segment(at).is_some()
        || tokens.is_literal(at)
        || tokens.is_any(at, &["true", "false"])
        || tokens.is_group(at, Delimiter::Invisible)
}

/// The position of the first of `stops`, or the end. `None` if nothing comes before it.
fn up_to(tokens: &Tokens, start: Position, stops: &[&str]) -> Option<Position> {
    let end = (start..tokens.end()).find(|&at| tokens.is_any(at, stops)).unwrap_or(tokens.end());
    (end > start).then_some(end)
}
