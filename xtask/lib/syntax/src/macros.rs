//! Macro calls, and the rules of `macro_rules!`.

use crate::items::{Item, ItemKind, item_at};
use crate::tokens::{Delimiter, Position, Tokens};
use std::ops::Range;

pub struct MacroCall<'a> {
    pub name: &'a str,
    pub arguments: Tokens<'a>,
}

/// One `(matcher) => { body };`.
#[derive(Clone)]
pub struct Rule<'a> {
    /// What a call must look like.
    pub matcher: Tokens<'a>,
    /// What such a call becomes.
    pub body: Tokens<'a>,
    /// Its place in the text.
    pub bytes: Range<usize>,
}

/// The call `name!(...)` whose name is at `at`.
pub fn macro_call<'a>(tokens: &Tokens<'a>, at: Position) -> Option<MacroCall<'a>> {
    if !tokens.is(at + 1, "!") || tokens.is(at - 1, "$") {
        return None;
    }
    Some(MacroCall { name: tokens.segment(at)?, arguments: tokens.inside(at + 2)?.clone() })
}

/// Every `macro_rules!` at any depth, except those within another.
pub fn macro_definitions<'a>(tokens: &Tokens<'a>) -> Vec<Item<'a>> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.end() {
        let may_start = tokens.is_any(at, &["#", "macro_rules"]);
        if may_start
            && let Some(item) = item_at(tokens, at)
            && item.kind == ItemKind::MacroRules
        {
            at += item.tokens.end();
            found.push(item);
            continue;
        }
        if tokens.is_group(at, Delimiter::Brace)
            && let Some(inside) = tokens.inside(at)
        {
            found.extend(macro_definitions(inside));
        }
        at += 1;
    }
    found
}

/// The rules of a `macro_rules!`.
pub fn rules<'a>(definition: &Item<'a>) -> Vec<Rule<'a>> {
    let Some(tokens) = definition.body() else { return Vec::new() };
    let rule = |arrow: Position| {
        let matcher = tokens.inside(arrow - 1)?.clone();
        let body = tokens.inside(arrow + 1)?.clone();
        let last = if tokens.is(arrow + 2, ";") { arrow + 2 } else { arrow + 1 };
        Some(Rule { matcher, body, bytes: tokens.bytes(arrow - 1, last) })
    };
    tokens.positions().filter(|&at| tokens.is(at, "=>")).filter_map(rule).collect()
}

/// Whether the token, which is in this macro, comes after a `$`. A macro that defines another is
/// passed that sign, and then writes `$d crate` for `$crate`.
pub fn follows_dollar(tokens: &Tokens, at: Position, definition: &Item) -> bool {
    let is_any_token = |name| {
        definition
            .tokens
            .anywhere(&|it, at| it.is(at, name) && it.is(at + 1, ":") && it.is(at + 2, "tt"))
    };
    tokens.is(at - 1, "$")
        || (tokens.is(at - 2, "$") && tokens.word(at - 1).is_some_and(is_any_token))
}

/// Whether any code can call it without an import, and its arguments are ordinary code.
#[rustfmt::skip]
pub fn is_standard_macro(name: &str) -> bool {
    matches!(
        name,
        "assert" | "assert_eq" | "assert_ne" | "dbg" | "debug_assert" | "debug_assert_eq"
            | "debug_assert_ne" | "eprint" | "eprintln" | "format" | "format_args" | "matches"
            | "panic" | "print" | "println" | "thread_local" | "todo" | "unimplemented"
            | "unreachable" | "vec" | "write" | "writeln"
    )
}
