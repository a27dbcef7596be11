//! Rewriting one crate's paths for its place in the bundle.

use super::layout::Layout;
use super::macros::{Macros, Mention};
use super::outline::{Export, Macro, Outline};
use super::sources::Sources;
use crate::load::features::is_own_copy;
use crate::refusal::refuse;
use crate::{Crate, CrateId, SOLUTION};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use xtask_base::rust::Edition;
use xtask_syntax::{
    Delimiter, Item, Position, Splice, Tokens, follows_dollar, is_keyword, is_standard_crate,
    is_standard_macro, macro_call,
};

/// In this edition, imports and paths that open with `::` start at the crate's root.
const ROOTED_PATHS: Edition = Edition(2015);
/// From this edition on, `gen` is a keyword and an `extern` block is `unsafe`.
const NEW_KEYWORDS: Edition = Edition(2024);

/// `edition` is the bundle's.
pub(crate) fn rewrite(
    id: CrateId,
    text: &str,
    edition: Edition,
    layout: &mut Layout,
    sources: &mut Sources,
) -> Result<String> {
    let krate = &layout.crates[id];
    let splice = Splice::new(text)?;
    let tokens = splice.tokens.clone();
    let mut outline = Outline::of(&tokens);
    outline.settle_namesakes(&mut |name| {
        let library = krate.dependencies.get(name);
        library.is_some_and(|&library| sources.has_type(library, name).unwrap_or(false))
    });
    if id == SOLUTION {
        layout.taken = outline.root_names();
        let leaking = outline.macros.iter().filter(|each| each.reach.contains(&text.len()));
        layout.leaking_macros = leaking.map(|each| each.name.to_owned()).collect();
    }
    let mut rewriter = Rewriter {
        layout,
        id,
        krate,
        lacks_new_keywords: krate.edition < NEW_KEYWORDS && edition >= NEW_KEYWORDS,
        outline: &outline,
        splice,
        aliases: krate.dependencies.clone(),
        macros: Macros::new(id, &outline),
        added_imports: BTreeSet::new(),
        paths_to_crates: Vec::new(),
    };
    let mut exports = String::new();
    if id != SOLUTION {
        exports = rewriter.macros.export(rewriter.layout, &mut rewriter.splice);
    }
    for item in &outline.extern_crates {
        rewriter.extern_crate(item, sources)?;
    }
    rewriter.tokens(&tokens, Place::Code);
    rewriter.check_globs(sources)?;
    Ok(format!("{}\n{exports}", rewriter.splice.finish().trim_end()))
}

/// What a bracket's tokens are part of.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    /// The arguments of a macro that may make a path of a bare name.
    Arguments,
    /// `use {a, b::c};`, where every path starts afresh.
    UseList,
    /// `a::{b, c::d}`, where every path goes on from `a`.
    PathTail,
}

/// The first name of a path.
struct PathStart<'a> {
    name: &'a str,
    at: Position,
    /// Before `at` if the path opens with `::`.
    first: Position,
    is_import: bool,
}

struct Rewriter<'a, 'b> {
    layout: &'a mut Layout<'b>,
    id: CrateId,
    krate: &'b Crate,
    lacks_new_keywords: bool,
    outline: &'a Outline<'a>,
    splice: Splice<'a>,
    /// The crates that this one can name.
    aliases: BTreeMap<String, CrateId>,
    macros: Macros<'a>,
    /// Each with its offset.
    added_imports: BTreeSet<(usize, String)>,
    /// The names that were taken for crates outside imports, each with its offset.
    paths_to_crates: Vec<(String, usize)>,
}

impl Rewriter<'_, '_> {
    /// What a glob import brings in hides a crate of that name, and only rustc knows what it brings.
    fn check_globs(&self, sources: &mut Sources) -> Result<()> {
        let mut doubts = BTreeSet::new();
        for (name, offset) in &self.paths_to_crates {
            let globs = self.outline.globs.iter().filter(|(_, scope)| scope.contains(offset));
            doubts.extend(globs.map(|(first, _)| (name, *first)));
        }
        for (name, first) in doubts {
            let may_bring_it = match self.aliases.get(first) {
                Some(&id) => !self.layout.is_provided(id) && sources.has_type(id, name)?,
                None => !is_standard_crate(first) && self.outline.declares(name),
            };
            if may_bring_it {
                let package = &self.krate.package;
                return Err(refuse(
                    format!("in `{package}`, `{name}` may be the crate or come from a `*` import"),
                    &format!("write `::{name}` for the crate, or import the other by its name"),
                ));
            }
        }
        Ok(())
    }
    fn extern_crate(&mut self, item: &Item, sources: &mut Sources) -> Result<()> {
        let name = item.name().unwrap_or_default();
        let words = item.after_keyword();
        let binding = words.word(words.end() - 1).unwrap_or(name);
        if is_standard_crate(name) {
            self.outside_crate(item, name, binding);
            return Ok(());
        }
        // A macro may name its own crate as its callers do.
        let is_own =
            name == self.krate.own_name && self.outline.macro_at(item.bytes().start).is_some();
        let id = match self.aliases.get(name) {
            Some(&id) => id,
            None if name == "self" || is_own => self.id,
            None => return Ok(()),
        };
        let path = self.layout.path(id);
        if self.layout.is_provided(id) {
            self.outside_crate(item, name, binding);
            return Ok(());
        }
        if item.attribute("macro_use").is_some() {
            for name in sources.exported_macros(id)? {
                self.macros.bring(name, id);
            }
        }
        let in_root = self.outline.is_in_root(item.bytes().start);
        // The paths in a macro are rewritten anyway, and its caller may have the name already.
        let is_needless = is_own && binding == name;
        if is_needless || self.id == SOLUTION && in_root && path == format!("crate::{binding}") {
            self.splice.cut(item.bytes());
        } else if item.visibility.is_empty() {
            self.splice.replace(item.bytes(), &format!("use {path} as {binding};"));
        } else {
            self.make_public(id);
            self.splice.replace(item.bytes(), &format!("pub use {path} as {binding};"));
        }
        if in_root {
            self.aliases.insert(binding.to_owned(), id);
        }
        Ok(())
    }

    /// An `extern crate` of one that the site has. Some of its effects need the bundle's root.
    fn outside_crate(&mut self, item: &Item, name: &str, binding: &str) {
        if self.id == SOLUTION {
            self.layout.taken.insert(binding.to_owned());
            return;
        }
        if let Some(macro_use) = item.attribute("macro_use") {
            self.splice.cut(macro_use.bytes);
            // The bundle has the standard macros anyway.
            if !is_standard_crate(name) {
                let item = format!("#[macro_use]\nextern crate {name} as _;");
                self.layout.root_items.insert(format!("{name}!"), item);
            }
        }
        if binding != name && !matches!(binding, "std" | "core" | "_") {
            let item = format!("extern crate {name} as {binding};");
            self.layout.root_items.insert(binding.to_owned(), item);
        } else if binding == "alloc" {
            self.layout.root_items.insert(binding.to_owned(), "extern crate alloc;".into());
        }
    }

    fn make_public(&mut self, id: CrateId) {
        if id != SOLUTION && !self.layout.is_provided(id) {
            self.layout.module(id).is_public = true;
        }
    }

    fn tokens(&mut self, tokens: &Tokens, place: Place) {
        for at in tokens.positions() {
            if tokens.is(at, "crate") {
                self.own_root(tokens, at);
            } else if let Some(word) = tokens.word(at) {
                self.word(tokens, at, word, place);
            } else if let Some(inside) = tokens.inside(at)
                && !tokens.is_stringified(at)
            {
                if tokens.is(at - 1, "pub") && inside.end() == 1 && inside.is(0, "crate") {
                    self.crate_visibility(inside);
                } else {
                    self.tokens(inside, place_inside(tokens, at, place));
                }
            }
        }
    }

    /// Whether a plain `crate` at this offset is a library. In an exported macro it is the caller.
    fn is_crate_a_library(&self, offset: usize) -> bool {
        let is_shared = |each: &Macro| each.export != Export::No && !is_own_copy(each.name);
        self.id != SOLUTION && !self.outline.macro_at(offset).is_some_and(is_shared)
    }

    fn own_root(&mut self, tokens: &Tokens, at: Position) {
        let bytes = tokens.bytes(at, at);
        let around = self.outline.macro_at(bytes.start);
        let follows_dollar = around.is_some_and(|each| follows_dollar(tokens, at, &each.item));
        let has_moved = match tokens.text(at - 1) {
            Some("extern") => false,
            _ if follows_dollar => self.id != SOLUTION,
            _ => self.is_crate_a_library(bytes.start),
        };
        if has_moved {
            self.splice.replace(bytes, &self.layout.path(self.id));
        }
    }

    /// Left as it is, `pub(crate)` would let the solution's globs and method calls find the item.
    fn crate_visibility(&mut self, keyword: &Tokens) {
        if self.is_crate_a_library(keyword.extent().start) {
            self.splice.replace(keyword.extent(), &format!("in {}", self.layout.path(self.id)));
        }
    }

    fn word(&mut self, tokens: &Tokens, at: Position, word: &str, place: Place) {
        let bytes = tokens.bytes(at, at);
        if tokens.is(at - 1, "$") {
            return;
        }
        if self.lacks_new_keywords && word == "gen" {
            self.splice.replace(bytes.clone(), "r#gen");
        }
        if self.lacks_new_keywords && starts_safe_extern_block(tokens, at) {
            self.splice.insert(bytes.start, "unsafe ");
        }
        if place == Place::PathTail || tokens.is(at - 1, ".") || continues_path(tokens, at) {
            return;
        }
        let is_absolute = tokens.is(at - 1, "::");
        let first = if is_absolute { at - 1 } else { at };
        let starts_listed_import =
            place == Place::UseList && (first == 0 || tokens.is(first - 1, ","));
        let is_import = tokens.is(first - 1, "use") || starts_listed_import;
        let has_tail = tokens.is(at + 1, "::") && !tokens.is(at + 2, "<");

        let mention = match macro_call(tokens, at) {
            _ if is_absolute => None,
            Some(_) => Some(Mention::Call),
            None if is_import && !has_tail => Some(Mention::Import),
            None => None,
        };
        if let Some(mention) = mention
            && let Some(home) = self.macros.home(self.layout, word, bytes.start, mention)
        {
            self.splice.insert(bytes.start, &format!("{home}::"));
        } else if is_import || has_tail || (is_absolute && self.krate.edition == ROOTED_PATHS) {
            self.path_start(tokens, &PathStart { name: word, at, first, is_import });
        } else if place == Place::Arguments && stands_alone(tokens, at) {
            self.bare_argument(word, bytes.start);
        }
    }

    fn path_start(&mut self, tokens: &Tokens, start: &PathStart) {
        let PathStart { name, at, first, .. } = *start;
        let bytes = tokens.bytes(first, at);
        let is_absolute = first < at;
        let Some(id) = self.crate_named(start, bytes.start) else {
            let is_rooted = self.krate.edition == ROOTED_PATHS && (start.is_import || is_absolute);
            if is_rooted && !is_standard_crate(name) && !is_keyword(name) {
                let separator = if is_absolute { "" } else { "::" };
                self.splice.insert(bytes.start, &(self.layout.path(self.id) + separator));
            }
            return;
        };
        if !start.is_import && !is_absolute {
            self.paths_to_crates.push((name.to_owned(), bytes.start));
        }
        let mut path = self.layout.path(id);
        let has_tail = tokens.is(at + 1, "::");
        if has_tail && self.layout.crates[id].is_proc_macro && !self.layout.is_provided(id) {
            self.layout.module(id).named.extend(tokens.segment(at + 2).map(String::from));
        }
        let in_macro = self.outline.macro_at(bytes.start).is_some();
        let sees_the_root = !is_absolute && !in_macro && self.is_in_bundles_root(bytes.start);
        if path == name || (sees_the_root && path == format!("crate::{name}")) {
            return;
        }
        if !has_tail {
            self.make_public(id);
            if !tokens.is(at + 1, "as") && !path.ends_with(&format!("::{name}")) {
                path += &format!(" as {name}");
            }
        }
        self.splice.replace(bytes, &path);
    }

    fn crate_named(&self, start: &PathStart, offset: usize) -> Option<CrateId> {
        // A macro may name its own crate as its callers do.
        let is_own = self.id != SOLUTION
            && start.name == self.krate.own_name
            && self.outline.macro_at(offset).is_some();
        let id = self.aliases.get(start.name).copied().or(is_own.then_some(self.id))?;
        let is_hidden = start.first == start.at && self.outline.is_local(start.name, offset);
        (!is_hidden).then_some(id)
    }

    /// A macro that takes a crate's name may not take a path, so the module imports the name.
    fn bare_argument(&mut self, name: &str, offset: usize) {
        let Some(&id) = self.aliases.get(name) else { return };
        if self.outline.is_local(name, offset) {
            return;
        }
        let path = self.layout.path(id);
        if path == name || (self.is_in_bundles_root(offset) && path == format!("crate::{name}")) {
            return;
        }
        let Some(place) = self.outline.place_for_import(name, offset) else { return };
        let is_declared = |item: &Item| item.name() == Some(name);
        if self.outline.is_in_root(offset) && self.outline.extern_crates.iter().any(is_declared) {
            return;
        }
        let place = place.min(self.splice.text.len());
        let import = format!("\nuse {path} as {name};\n");
        if self.added_imports.insert((place, import.clone())) {
            self.splice.insert(place, &import);
        }
    }

    fn is_in_bundles_root(&self, offset: usize) -> bool {
        self.id == SOLUTION && self.outline.is_in_root(offset)
    }
}

fn place_inside(tokens: &Tokens, group: Position, outer: Place) -> Place {
    let is_braces = tokens.is_group(group, Delimiter::Brace);
    match macro_call(tokens, group - 2) {
        Some(call) if is_standard_macro(call.name) => Place::Code,
        Some(_) => Place::Arguments,
        None if is_braces && tokens.is(group - 1, "::") => Place::PathTail,
        None if is_braces && tokens.is(group - 1, "use") => Place::UseList,
        None => outer,
    }
}

fn starts_safe_extern_block(tokens: &Tokens, at: Position) -> bool {
    let braces = if tokens.is_literal(at + 1) { at + 2 } else { at + 1 };
    tokens.is(at, "extern")
        && !tokens.is(at - 1, "unsafe")
        && tokens.is_group(braces, Delimiter::Brace)
}

fn continues_path(tokens: &Tokens, at: Position) -> bool {
    // `Vec::<T>::new` goes on, but `impl<T> ::a::B` starts afresh.
    let follows_type = tokens.is(at - 2, ">") && tokens.touches_next(at - 2);
    tokens.is(at - 1, "::") && (follows_type || tokens.segment(at - 2).is_some())
}

/// Whether the word is an argument by itself, and so no variable within an expression.
fn stands_alone(tokens: &Tokens, at: Position) -> bool {
    let is_boundary = |at| {
        tokens.get(at).is_none()
            || tokens.word(at).is_some()
            || tokens.is_any(at, &[",", ";", "=>"])
    };
    is_boundary(at - 1) && is_boundary(at + 1)
}
