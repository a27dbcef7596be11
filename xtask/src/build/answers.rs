//! Seeing from its source that a checker made with `common::jury` never reads the answer.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The closure or function that `checker` is given has the answer as its third parameter. Where
/// that name does not come up again, it cannot be read. Any other form counts as reading it.
pub fn ignores_answer(source: &str) -> bool {
    let lists = token_lists(source.parse().unwrap_or_default());
    let mut calls = lists.iter().flat_map(|list| list.windows(2)).filter_map(|pair| match pair {
        [name, TokenTree::Group(arguments)] if is(name, "checker") => Some(arguments),
        _ => None,
    });
    let (Some(arguments), None) = (calls.next(), calls.next()) else { return false };
    let arguments = Vec::from_iter(arguments.stream());
    let ignores = match &arguments[..] {
        [function] => lists.iter().find_map(|list| function_ignores(list, &function.to_string())),
        closure => match closure.splitn(3, |token| is(token, "|")).collect::<Vec<_>>()[..] {
            [_, parameters, body] => Some(leaves_third_unused(parameters, body)),
            _ => None,
        },
    };
    source.contains("jury") && ignores == Some(true)
}

/// `None` if the function is not among the tokens.
fn function_ignores(tokens: &[TokenTree], name: &str) -> Option<bool> {
    let start = tokens.windows(2).position(|pair| is(&pair[0], "fn") && is(&pair[1], name))?;
    let first = |delimiter| {
        let mut groups = tokens[start..].iter().filter_map(group);
        groups.find(|group| group.delimiter() == delimiter).map(|it| Vec::from_iter(it.stream()))
    };
    Some(leaves_third_unused(&first(Delimiter::Parenthesis)?, &first(Delimiter::Brace)?))
}

fn leaves_third_unused(parameters: &[TokenTree], body: &[TokenTree]) -> bool {
    let third = parameters.split(|token| is(token, ",")).nth(2).unwrap_or_default();
    let Some(TokenTree::Ident(name)) = third.iter().find(|token| !is(token, "mut")) else {
        return false;
    };
    let body = token_lists(body.iter().cloned().collect());
    name == "_" || !body.iter().flatten().any(|token| is(token, &name.to_string()))
}

/// The tokens, and those in each group at any depth.
fn token_lists(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let own = Vec::from_iter(tokens);
    let inner = own.iter().filter_map(group).flat_map(|group| token_lists(group.stream()));
    let mut lists: Vec<_> = inner.collect();
    lists.push(own);
    lists
}

fn group(token: &TokenTree) -> Option<&Group> {
    if let TokenTree::Group(group) = token { Some(group) } else { None }
}

fn is(token: &TokenTree, text: &str) -> bool {
    group(token).is_none() && token.to_string() == text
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
