//! What each slot is called in the shape.

use crate::binding::Context;
use crate::expr::{Name, Names, SlotId};
use crate::structure::{Slot, Width};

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

pub(crate) fn choose(context: &Context) -> Names {
    let layout = context.layout;
    let stated: Vec<Option<String>> = context.slots().map(|slot| stated(context, slot)).collect();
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
            Some(name) => variants(name, &layout.slots[slot]).find(is_free),
            None => {
                let is_count = context.is_count(slot);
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
    let positions = ["i", "j"].map(String::from).into_iter().chain(numbered("at"));
    let mut free = positions.filter(|name| !names.contains(name));
    let [row, position] = [(); 2].map(|()| free.next().unwrap_or_default());
    Names { slots: names, row, position }
}

/// The statement's name, unless a later slot has the better right to it.
fn stated(context: &Context, slot: SlotId) -> Option<String> {
    let own = context.layout.slots[slot].name.as_ref()?;
    let name = spelt(&own.key());
    let later = context.layout.slots[slot + 1..].iter().filter_map(|it| it.name.as_ref());
    let namesakes: Vec<&Name> = later.filter(|it| spelt(&it.key()) == name).collect();
    if slot == 0 && context.reading.outline.has_tests && !namesakes.is_empty() {
        return Some("tests".into());
    }
    // A statement may have both `H` and `h`.
    let has_small = namesakes.iter().any(|it| it.key() == name && it.index.is_empty());
    let is_capital = own.key() != name && own.index.is_empty();
    Some(if has_small && is_capital { format!("big_{name}") } else { name })
}

/// The name itself, and then what a person would write if that is taken.
fn variants(name: &str, slot: &Slot) -> impl Iterator<Item = String> {
    let mut variants = vec![name.to_owned()];
    if name == "len" {
        variants.push("length".into());
    }
    if matches!(slot.width, Width::Array(_)) {
        variants.push(format!("{name}s"));
    }
    if slot.form.is_some() {
        variants.push(format!("query_{name}"));
    }
    if !slot.blocks.is_empty() || slot.width != Width::One {
        variants.extend(["i", "j"].map(|index| format!("{name}_{index}")));
    }
    variants.into_iter().chain(numbered(name))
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
