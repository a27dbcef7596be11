//! What each slot is called in the shape.

use super::super::structure::Width;
use super::fact::Context;

/// Words that mean something else in a shape.
const RESERVED: [&str; 24] = [
    "abs",
    "and",
    "as",
    "balanced",
    "count",
    "distinct",
    "from",
    "gcd",
    "graph",
    "len",
    "max",
    "min",
    "not",
    "of",
    "one",
    "or",
    "prev",
    "prime",
    "repeat",
    "require",
    "sorted",
    "sum",
    "symmetric",
    "tree",
];

/// One name for each slot, and a last one for a position.
pub(crate) fn choose(context: &Context) -> Vec<String> {
    let layout = context.layout;
    let stated: Vec<Option<String>> =
        layout.slots.iter().map(|slot| slot.name.as_ref().map(|it| spelt(&it.key()))).collect();
    let mut names: Vec<String> = Vec::new();
    for slot in context.slots() {
        // Two kinds of query may use the same name.
        let is_other_form = |other: usize| {
            let (own, other) = (&layout.slots[slot], &layout.slots[other]);
            own.step == other.step && own.form != other.form
        };
        let is_free = |name: &String| {
            !RESERVED.contains(&name.as_str())
                && names
                    .iter()
                    .enumerate()
                    .all(|(other, taken)| taken != name || is_other_form(other))
        };
        let name = match &stated[slot] {
            Some(name) => numbered(name).find(is_free),
            None => {
                let is_count = layout.counts().any(|count| count.slots().contains(&slot));
                let letters = match layout.slots[slot].width {
                    _ if context.is_word(slot) => "stw",
                    _ if is_count && slot == 0 && context.reading.outline.has_tests => "t",
                    _ if is_count => "nmqk",
                    Width::Array(_) => "abcd",
                    _ => "xyzwuv",
                };
                let mut usual = letters.chars().map(String::from).chain(numbered(&letters[..1]));
                usual.find(|name| is_free(name) && !stated.contains(&Some(name.clone())))
            }
        };
        names.extend(name);
    }
    let position = ["i", "j"]
        .map(String::from)
        .into_iter()
        .chain(numbered("at"))
        .find(|name| !names.contains(name));
    names.extend(position);
    names
}

/// `x1` for `X_1`, and `n_r` as it is.
fn spelt(key: &str) -> String {
    let mut name = key.to_ascii_lowercase();
    name.retain(|c| c.is_ascii_alphanumeric() || c == '_');
    match name.split_once('_') {
        Some((stem, index)) if index.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{stem}{index}")
        }
        _ => name,
    }
}

fn numbered(name: &str) -> impl Iterator<Item = String> {
    let joint = if name.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    std::iter::once(name.to_owned())
        .chain((2..).map(move |number| format!("{name}{joint}{number}")))
}
