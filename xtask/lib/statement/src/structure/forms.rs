//! Lists the kinds of line in each `OneOf`: those that the samples show, and those that the
//! statement adds.

use super::layout::{Layout, Line, Passes, Slot, Step, Width};
use super::naming::Glossary;
use crate::expr::{Expr, Name};
use std::collections::{BTreeMap, BTreeSet};

const MOST_FORMS: usize = 12;

/// None if some lines are not told apart by their first words after all.
pub(crate) fn fill<'a>(
    mut layout: Layout,
    samples: &'a [Vec<Line<'a>>],
    glossary: &Glossary,
) -> Option<Layout> {
    while let Some(step) = layout.steps.iter().position(|step| *step == Step::OneOf(Vec::new())) {
        let mut lines: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
        let mut whole_lines = Vec::new();
        for sample in samples {
            layout.read(sample, &mut |at, cursor| {
                if let Some((tag, words)) =
                    cursor.rest[0].words.split_first().filter(|_| at == step)
                {
                    lines.entry(tag).or_default().push(words);
                    whole_lines.push(&cursor.rest[0].words[..]);
                }
            })?;
        }
        let told = &glossary.outline.forms;
        // If all that are told have the same values, so have the others.
        let usual = told.first().filter(|first| {
            told.iter().all(|it| it.sentence == first.sentence && it.names == first.names)
        });
        let names = |tag: &str| {
            told.iter().find(|form| form.tag == tag).or(usual).map_or(&[][..], |it| &it.names)
        };
        if lines.keys().any(|tag| !names(tag).is_empty()) {
            let is_numbered = lines.keys().all(|tag| tag.parse::<u8>().is_ok());
            for form in told.iter().filter(|form| form.tag.parse::<u8>().is_ok() == is_numbered) {
                lines.entry(&form.tag).or_default();
            }
        } else if !look_like_queries(whole_lines.into_iter()) {
            return None;
        }
        if !(2..=MOST_FORMS).contains(&lines.len()) {
            return None;
        }
        let forms = lines.iter().map(|(tag, lines)| Some((*tag, form(lines, names(tag))?)));
        insert(&mut layout, step, forms.collect::<Option<_>>()?);
    }
    Some(layout)
}

/// Whether the lines have several lengths, and their tags are all words or all small numbers.
pub(crate) fn look_like_queries<'a>(lines: impl Iterator<Item = &'a [&'a str]>) -> bool {
    let (tags, lengths): (BTreeSet<_>, BTreeSet<_>) =
        lines.map(|words| (words[0], words.len())).unzip();
    let numbers: Vec<usize> = tags.iter().filter_map(|tag| tag.parse().ok()).collect();
    let are_numbered =
        numbers.len() == tags.len() && numbers.iter().all(|&it| it <= tags.len() + 1);
    lengths.len() > 1 && (numbers.is_empty() || are_numbered)
}

/// The values after a tag. An array's count is the value just before it.
struct Form {
    names: Vec<Option<Name>>,
    ends_with_array: bool,
}

fn form(lines: &[&[&str]], names: &[Name]) -> Option<Form> {
    let named = |length: usize, ends_with_array| {
        let names = (0..length).map(|at| names.get(at).filter(|_| names.len() == length).cloned());
        Some(Form { names: names.collect(), ends_with_array })
    };
    let length = lines.first().map_or(names.len(), |words| words.len());
    let has_run = names.iter().any(|name| name.last.is_some());
    if !has_run && lines.iter().all(|words| words.len() == length) {
        return named(length, false);
    }
    let counts_rest = |at: usize, words: &[&str]| {
        words.get(at).is_some_and(|count| count.parse() == Ok(words.len() - at - 1))
    };
    let count = (0..3).find(|&at| lines.iter().all(|words| counts_rest(at, words)))?;
    named(count + 2, true)
}

/// Slots are numbered in the order of the input, so those of later steps move up.
fn insert(layout: &mut Layout, step: usize, forms: Vec<(&str, Form)>) {
    let first = layout.slots.iter().take_while(|slot| slot.step < step).count();
    let added: usize = forms.iter().map(|(_, form)| form.names.len()).sum();
    let moved = |count: &mut Expr| {
        *count = count.replaced(&|leaf| match leaf {
            Expr::Slot(slot) if *slot >= first => Expr::Slot(slot + added),
            _ => leaf.clone(),
        });
    };
    let mut later = layout.slots.split_off(first);
    for slot in &mut later {
        if let Width::Array(count) = &mut slot.width {
            moved(count);
        }
    }
    for step in &mut layout.steps[step..] {
        match step {
            Step::Line(slots) => *slots = slots.start + added..slots.end + added,
            Step::Open(Passes::Counted(count)) => moved(count),
            _ => {}
        }
    }

    let blocks = Layout { steps: layout.steps[..step].to_vec(), slots: Vec::new() }.open_blocks();
    let mut kinds = Vec::new();
    for (tag, form) in forms {
        let start = layout.slots.len();
        for name in form.names {
            let (blocks, form) = (blocks.clone(), Some(kinds.len()));
            layout.slots.push(Slot { width: Width::One, blocks, step, form, name, mention: None });
        }
        let end = layout.slots.len();
        if form.ends_with_array {
            layout.slots[end - 1].width = Width::Array(Expr::Slot(end - 2));
        }
        kinds.push((tag.to_owned(), start..end));
    }
    layout.steps[step] = Step::OneOf(kinds);
    layout.slots.extend(later);
}
