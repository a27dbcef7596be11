//! What can be seen in a Rust source without compiling it.

use crate::{Delimiter, Tokens, lex};

/// The spelling of every token but the brackets. Empty if the text cannot be read as Rust.
pub fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    lex(text).unwrap_or_default().walk(&mut |tokens, at| words.extend(tokens.text(at)));
    words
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
