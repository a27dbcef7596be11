//! The libraries' modules in a finished text, and the bytes that they take.

use crate::Site;
use anyhow::Result;
use std::cmp::Reverse;
use xtask_base::text;
use xtask_base::units::Bytes;
use xtask_syntax::{Item, ItemKind, Tokens, items, lex};

/// One for each library.
pub(crate) fn library_modules<'a>(tokens: &Tokens<'a>, library_start: usize) -> Vec<Item<'a>> {
    let mut modules = submodules(tokens);
    modules.retain(|module| module.bytes().start >= library_start);
    modules
}

/// What to say of a text that is too long for the site: its size, and its largest modules.
pub(crate) fn oversize(text: &str, library_start: usize, site: &Site) -> Result<Option<String>> {
    const MOST_SHOWN: usize = 8;
    let size = text.len();
    let Some(Bytes(limit)) = site.source_limit.filter(|limit| size as u64 > limit.0) else {
        return Ok(None);
    };
    let mut modules = vec![("the solution".to_owned(), library_start)];
    for library in submodules(&lex(&text[library_start..])?) {
        measure(&library, library.name().unwrap_or_default(), &mut modules);
    }
    modules.sort_by_key(|&(_, size)| Reverse(size));
    if modules.len() > MOST_SHOWN {
        let others = modules.split_off(MOST_SHOWN);
        let size = others.iter().map(|(_, size)| size).sum();
        modules.push((text::count(others.len(), "more module"), size));
    }
    let mut lines =
        vec![format!("the bundle has {size} bytes, but {} takes at most {limit}", site.name)];
    lines.extend(modules.iter().map(|(name, size)| format!("{size:>9}  {name}")));
    Ok(Some(lines.join("\n")))
}

/// The bytes of the largest item at any depth that is not a module.
pub(crate) fn largest_item(body: &Tokens) -> usize {
    let size = |item: &Item| match item.body() {
        Some(inside) if item.kind == ItemKind::Module => largest_item(inside),
        _ => item.bytes().len(),
    };
    items(body).iter().map(size).max().unwrap_or(0)
}

/// Each module counts without those inside it.
fn measure(module: &Item, path: &str, sizes: &mut Vec<(String, usize)>) {
    let mut own = module.bytes().len();
    for child in module.body().map(submodules).unwrap_or_default() {
        own -= child.bytes().len();
        measure(&child, &format!("{path}::{}", child.name().unwrap_or_default()), sizes);
    }
    sizes.push((path.to_owned(), own));
}

fn submodules<'a>(body: &Tokens<'a>) -> Vec<Item<'a>> {
    let mut items = items(body);
    items.retain(|item| item.kind == ItemKind::Module);
    items
}
