//! Paths, and the imports of a `use` tree.

use super::VARIABLE;
use crate::tokens::{Position, Tokens};

/// One name, or one glob, that a `use` brings in.
#[derive(Clone)]
pub struct Import<'a> {
    /// Without a final `self` or `*`.
    pub path: Vec<&'a str>,
    /// The name that it gives. A glob has none.
    pub binding: Option<&'a str>,
    /// The offset of its last token.
    pub offset: usize,
}

/// A path up to its first generic arguments.
pub struct Path<'a> {
    pub segments: Vec<&'a str>,
    /// The position after it.
    pub end: Position,
}

/// The path that starts at `at`, if one does.
pub fn path_at<'a>(tokens: &Tokens<'a>, at: Position) -> Option<Path<'a>> {
    let mut path = Path { segments: vec![tokens.segment(at)?], end: at + 1 };
    while tokens.is(path.end, "::")
        && let Some(segment) = tokens.segment(path.end + 1)
    {
        path.segments.push(segment);
        path.end += 2;
    }
    Some(path)
}

/// In the order in which they are written.
pub fn imports<'a>(tree: &Tokens<'a>) -> Vec<Import<'a>> {
    let mut found = Vec::new();
    collect(tree, Vec::new(), &mut found);
    found
}

fn collect<'a>(tree: &Tokens<'a>, mut path: Vec<&'a str>, found: &mut Vec<Import<'a>>) {
    let Some(last) = tree.all().last() else { return };
    let offset = last.bytes.start;
    for at in tree.positions() {
        if let Some(branches) = tree.inside(at) {
            for branch in branches.arguments() {
                collect(&branch, path.clone(), found);
            }
            return;
        }
        match tree.text(at) {
            Some("*") => return found.push(Import { path, binding: None, offset }),
            Some("as") => {
                let binding = tree.word(tree.end() - 1);
                return found.push(Import { path, binding, offset });
            }
            Some("self") if !path.is_empty() => {}
            Some("crate") => path.push("crate"),
            _ if tree.is(at - 1, "$") => path.push(VARIABLE),
            _ => path.extend(tree.word(at)),
        }
    }
    found.push(Import { binding: path.last().copied(), path, offset });
}

/// The tree with only some of its imports, if any is left. `kept` has an answer for each import.
pub fn thinned_tree(
    tree: &Tokens,
    text: &str,
    kept: &mut dyn Iterator<Item = bool>,
) -> Option<String> {
    let last = tree.end() - 1;
    let Some(branches) = tree.inside(last) else {
        return kept.next()?.then(|| text[tree.extent()].to_owned());
    };
    let stem = &text[tree.extent().start..tree.bytes(last, last).start];
    let branches = branches.arguments();
    let left: Vec<_> = branches.iter().filter_map(|each| thinned_tree(each, text, kept)).collect();
    match &left[..] {
        [] => None,
        [only] if !only.starts_with("self") => Some(format!("{stem}{only}")),
        _ => Some(format!("{stem}{{{}}}", left.join(", "))),
    }
}
