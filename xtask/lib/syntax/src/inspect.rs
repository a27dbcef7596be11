//! What can be seen in a Rust source without compiling it.

use crate::{Delimiter, Position, Tokens, lex};

/// The spelling of every token but the brackets. Empty if the text cannot be read as Rust.
pub fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    lex(text).unwrap_or_default().walk(&mut |tokens, at| words.extend(tokens.text(at)));
    words
}

/// Syntax that a compiler before Rust 1.`minor` may reject.
pub struct NewSyntax {
    /// As a sentence would name it.
    pub name: &'static str,
    /// Of the first version that has it.
    pub minor: u32,
}

/// The newest such syntax that the source seems to use. It goes by tokens, so it may see too much.
pub fn newest_syntax(source: &str) -> Option<NewSyntax> {
    let mut seen = Vec::new();
    lex(source).unwrap_or_default().walk(&mut |tokens, at| seen.extend(new_syntax_at(tokens, at)));
    seen.into_iter().max_by_key(|syntax| syntax.minor)
}

fn new_syntax_at(tokens: &Tokens, at: Position) -> Option<NewSyntax> {
    let is_pair = |first, second| tokens.is(at, first) && tokens.is(at + 1, second);
    let before_block = |text| {
        let mut ahead = (at..tokens.end()).take_while(|&at| !tokens.is_group(at, Delimiter::Brace));
        ahead.any(|at| tokens.is(at, text))
    };
    let tests_let = is_pair("if", "let") || is_pair("while", "let");
    let (name, minor) = if tests_let && before_block("=>") {
        ("an `if let` guard", 95)
    } else if (tests_let && before_block("&&")) || is_pair("&&", "let") {
        ("a chain of `let`s", 88)
    } else if is_pair("raw", "const") || is_pair("raw", "mut") {
        ("`&raw`", 82)
    } else if is_pair("use", "<") {
        ("`use<…>`", 82)
    } else if starts_open_range_pattern(tokens, at) {
        ("a pattern such as `0..10`", 80)
    } else if tokens.is(at, "const") && tokens.is_group(at + 1, Delimiter::Brace) {
        ("`const { … }`", 79)
    } else {
        return None;
    };
    Some(NewSyntax { name, minor })
}

fn starts_open_range_pattern(tokens: &Tokens, at: Position) -> bool {
    let is_range = |tokens: &Tokens, at| {
        tokens.is(at, "..") && (tokens.is_literal(at + 1) || tokens.segment(at + 1).is_some())
    };
    match tokens.inside(at + 2) {
        Some(arguments) if tokens.is(at, "matches") => arguments.anywhere(&is_range),
        _ => is_range(tokens, at) && tokens.is_any(at + 2, &["=>", "|", "if"]),
    }
}

/// Whether a checker that is made with `common::jury` never reads the answer.
///
/// The closure or function that `checker` is given has the answer as its third parameter. Where
/// that name does not come up again, it cannot be read. Any other form counts as reading it.
pub fn ignores_answer(source: &str) -> bool {
    let tokens = lex(source).unwrap_or_default();
    let mut calls = Vec::new();
    tokens.walk(&mut |tokens, at| {
        if tokens.is(at, "checker") {
            calls.extend(tokens.inside(at + 1).cloned());
        }
    });
    let [argument] = &calls[..] else { return false };
    let bars: Vec<_> = argument.positions().filter(|&at| argument.is(at, "|")).collect();
    let ignores = match (argument.word(0), &bars[..]) {
        (_, &[open, close, ..]) => {
            leaves_third_unused(&argument.slice(open + 1..close), &argument.rest(close + 1))
        }
        (Some(name), _) if argument.end() == 1 => tokens.anywhere(&|tokens, at| {
            tokens.is(at, "fn") && tokens.is(at + 1, name) && function_ignores(&tokens.rest(at))
        }),
        _ => false,
    };
    source.contains("jury") && ignores
}

fn function_ignores(function: &Tokens) -> bool {
    let first = |delimiter| {
        function.inside(function.positions().find(|&at| function.is_group(at, delimiter))?)
    };
    match (first(Delimiter::Parenthesis), first(Delimiter::Brace)) {
        (Some(parameters), Some(body)) => leaves_third_unused(parameters, body),
        _ => false,
    }
}

fn leaves_third_unused(parameters: &Tokens, body: &Tokens) -> bool {
    let third = parameters.arguments().get(2).cloned().unwrap_or_default();
    let Some(name) = third.word(if third.is(0, "mut") { 1 } else { 0 }) else { return false };
    name == "_" || !body.anywhere(&|tokens, at| tokens.is(at, name))
}

#[cfg(test)]
mod tests {
    #[test]
    fn syntax_that_an_older_compiler_lacks_is_seen() {
        for (code, minor) in [
            ("match x { 0..10 => 1, _ => 2 }", Some(80)),
            ("matches!(x, 0..10)", Some(80)),
            ("if let Some(x) = y && x > 0 {}", Some(88)),
            ("[const { Vec::new() }; 2]", Some(79)),
            ("match x { 0..=9 => for i in 0..n {}, _ => if let A = b {} }", None),
        ] {
            assert_eq!(super::newest_syntax(code).map(|syntax| syntax.minor), minor, "{code}");
        }
    }
    #[track_caller]
    fn check(argument: &str, items: &str, expected: bool) {
        let source = format!("fn main() {{ common::jury::checker({argument}) }} {items}");
        assert_eq!(super::ignores_answer(&source), expected);
    }

    #[test]
    fn only_an_answer_that_is_never_named_again_is_ignored() {
        check("|input, output, _| { let _ = 1; verify(input, output) }", "", true);
        check("move |_, out, answer: &mut Stream| { /* answer */ out.read() }", "", true);
        check("|_, out, _answer| { if out.is_odd() { f(_answer) } }", "", false);
        check("check", "fn check(i: &mut S, o: &mut S, a: &mut S) -> Ruling { i == o }", true);
        check("check", "fn check(i: &mut S, o: &mut S, a: &mut S) -> Ruling { a == o }", false);
        check("elsewhere::check", "", false);
        check("unknown", "", false);
    }
}
