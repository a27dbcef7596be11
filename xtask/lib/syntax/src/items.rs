//! Telling where an item begins and ends, and what kind it is.

use crate::tokens::{Delimiter, Position, Tokens};
use crate::types::find_outside_angles;
use std::ops::Range;

/// A function, a type, a module or the like.
#[derive(Clone)]
pub struct Item<'a> {
    /// What it is.
    pub kind: ItemKind,
    /// All of it, from its first attribute.
    pub tokens: Tokens<'a>,
    /// Such as `pub(crate)`; empty if it is private.
    pub visibility: Tokens<'a>,
    /// The position of `fn`, `struct` or the like, or of the path of a called macro.
    pub keyword: Position,
}

/// What an item is.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    /// A `fn`.
    Function,
    /// A `const` or a `static`.
    Constant,
    /// A `struct` or a `union`.
    Struct,
    /// An `enum`.
    Enum,
    /// A `type`.
    Alias,
    /// A `trait`.
    Trait,
    /// An `impl`.
    Impl,
    /// A `mod`.
    Module,
    /// A `use`.
    Use,
    /// An `extern crate`.
    ExternCrate,
    /// An `extern` block.
    ExternBlock,
    /// A macro's definition.
    MacroRules,
    /// A macro's call.
    MacroCall,
    /// Tokens that are no item.
    Unknown,
}

/// An attribute, or a doc comment.
pub struct Attribute<'a> {
    /// What is inside its brackets.
    pub meta: Tokens<'a>,
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// Whether it starts with `#!`.
    pub is_inner: bool,
    /// The position after it.
    pub end: Position,
}

/// The items of a module, an impl or a trait.
pub fn items<'a>(body: &Tokens<'a>) -> Vec<Item<'a>> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < body.end() {
        if let Some(attribute) = attribute_at(body, at).filter(|attribute| attribute.is_inner) {
            at = attribute.end;
        } else if body.is(at, ";") {
            at += 1;
        } else {
            let item = item_at(body, at).unwrap_or_else(|| Item {
                kind: ItemKind::Unknown,
                tokens: body.slice(at..item_end(body, at)),
                visibility: Tokens::default(),
                keyword: 0,
            });
            at += item.tokens.end();
            found.push(item);
        }
    }
    found
}

/// The item whose first attribute or word is at `start`, if it is one.
pub fn item_at<'a>(tokens: &Tokens<'a>, start: Position) -> Option<Item<'a>> {
    let mut at = start;
    while let Some(attribute) = attribute_at(tokens, at).filter(|attribute| !attribute.is_inner) {
        at = attribute.end;
    }
    let visibility_start = at;
    if tokens.is(at, "pub") {
        at += if tokens.is_group(at + 1, Delimiter::Parenthesis) { 2 } else { 1 };
    }
    let visibility = tokens.slice(visibility_start..at);
    while let Some(next) = after_qualifier(tokens, at) {
        at = next;
    }
    let kind = kind_at(tokens, at)?;
    let end = match kind {
        ItemKind::Constant | ItemKind::Alias | ItemKind::Use => {
            let semicolon = (at..tokens.end()).find(|&at| tokens.is(at, ";"));
            semicolon.map_or(tokens.end(), |at| at + 1)
        }
        ItemKind::MacroRules | ItemKind::MacroCall => {
            let group = (at..tokens.end()).find(|&at| tokens.inside(at).is_some())?;
            if tokens.is(group + 1, ";") { group + 2 } else { group + 1 }
        }
        _ => item_end(tokens, at),
    };
    Some(Item { kind, tokens: tokens.slice(start..end), visibility, keyword: at - start })
}

/// The item at `at`, if a statement can start there. So each item is found at only one position.
pub fn statement_item<'a>(tokens: &Tokens<'a>, at: Position) -> Option<Item<'a>> {
    let follows_inner_attribute = tokens.is(at - 3, "#") && tokens.is(at - 2, "!");
    let follows_statement = tokens.is(at - 1, ";") || tokens.is_group(at - 1, Delimiter::Brace);
    if at == 0 || follows_statement || follows_inner_attribute { item_at(tokens, at) } else { None }
}

/// The position after the first `;` or braces, where most items end.
pub fn item_end(tokens: &Tokens, start: Position) -> Position {
    let is_last = |at| tokens.is(at, ";") || tokens.is_group(at, Delimiter::Brace);
    find_outside_angles(tokens, start, &is_last).map_or(tokens.end(), |last| last + 1)
}

/// The attribute that starts at `at`, if one does.
pub fn attribute_at<'a>(tokens: &Tokens<'a>, at: Position) -> Option<Attribute<'a>> {
    if !tokens.is(at, "#") {
        return None;
    }
    let is_inner = tokens.is(at + 1, "!");
    let brackets = if is_inner { at + 2 } else { at + 1 };
    let meta = tokens.inside(brackets)?.clone();
    Some(Attribute { meta, bytes: tokens.bytes(at, brackets), is_inner, end: brackets + 1 })
}

/// Those that follow each other from `at` on.
pub fn attributes_from<'a>(tokens: &Tokens<'a>, at: Position) -> Vec<Attribute<'a>> {
    let next = |previous: &Attribute| attribute_at(tokens, previous.end);
    std::iter::successors(attribute_at(tokens, at), next).collect()
}

/// Passes over one word such as the `unsafe` of `unsafe fn`.
fn after_qualifier(tokens: &Tokens, at: Position) -> Option<Position> {
    let next = match tokens.word(at)? {
        "extern" if tokens.is_literal(at + 1) => at + 2,
        "extern" | "unsafe" | "async" | "const" | "default" | "safe" => at + 1,
        _ => return None,
    };
    let followers = ["fn", "impl", "trait", "static", "extern", "unsafe", "async", "const"];
    tokens.is_any(next, &followers).then_some(next)
}

fn kind_at(tokens: &Tokens, at: Position) -> Option<ItemKind> {
    let is_named = tokens.word(at + 1).is_some();
    Some(match tokens.text(at)? {
        "fn" if is_named => ItemKind::Function,
        "const" | "static" if is_named => ItemKind::Constant,
        "struct" => ItemKind::Struct,
        "union" if tokens.segment(at + 1).is_some() => ItemKind::Struct,
        "enum" => ItemKind::Enum,
        "type" => ItemKind::Alias,
        "trait" => ItemKind::Trait,
        "impl" => ItemKind::Impl,
        "mod" => ItemKind::Module,
        "use" => ItemKind::Use,
        "extern" if tokens.is(at + 1, "crate") => ItemKind::ExternCrate,
        "extern" => ItemKind::ExternBlock,
        "macro_rules" if tokens.word(at + 2).is_some() => ItemKind::MacroRules,
        _ => {
            let is_in_path = |at| tokens.segment(at).is_some() || tokens.is(at, "::");
            let bang = (at..tokens.end()).find(|&at| !is_in_path(at))?;
            let is_call = bang > at && tokens.is(bang, "!") && tokens.inside(bang + 1).is_some();
            return is_call.then_some(ItemKind::MacroCall);
        }
    })
}

impl<'a> Item<'a> {
    /// `None` for an item that has none, such as an `impl`.
    pub fn name(&self) -> Option<&'a str> {
        self.tokens.word(self.name_position()?)
    }

    /// Where its name is among its tokens.
    pub fn name_position(&self) -> Option<Position> {
        match self.kind {
            ItemKind::Impl
            | ItemKind::Use
            | ItemKind::ExternBlock
            | ItemKind::MacroCall
            | ItemKind::Unknown => None,
            ItemKind::MacroRules | ItemKind::ExternCrate => Some(self.keyword + 2),
            _ if self.tokens.is_any(self.keyword + 1, &["mut", "ref"]) => Some(self.keyword + 2),
            _ => Some(self.keyword + 1),
        }
    }

    /// Its place in the text, from its first attribute.
    pub fn bytes(&self) -> Range<usize> {
        self.tokens.extent()
    }

    /// What is inside its last brackets: members, rules, or a macro's arguments.
    pub fn body(&self) -> Option<&Tokens<'a>> {
        self.tokens.inside(self.before_semicolon() - 1)
    }

    /// What lies between the keyword and the `;`, such as the tree of a `use`.
    pub fn after_keyword(&self) -> Tokens<'a> {
        self.tokens.slice(self.keyword + 1..self.before_semicolon())
    }

    /// For a macro call, the segments of the macro's path.
    pub fn called_path(&self) -> Vec<&'a str> {
        let path = (self.keyword..self.tokens.end()).take_while(|&at| !self.tokens.is(at, "!"));
        path.filter_map(|at| self.tokens.word(at)).collect()
    }

    /// The outer ones, and a module's inner ones.
    pub fn attributes(&self) -> Vec<Attribute<'a>> {
        let mut attributes = attributes_from(&self.tokens, 0);
        if self.kind == ItemKind::Module
            && let Some(body) = self.body()
        {
            attributes.extend(attributes_from(body, 0).into_iter().filter(|each| each.is_inner));
        }
        attributes
    }

    /// Its attribute of this name.
    pub fn attribute(&self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().into_iter().find(|attribute| attribute.meta.is(0, name))
    }

    fn before_semicolon(&self) -> Position {
        let last = self.tokens.end() - 1;
        if self.tokens.is(last, ";") { last } else { last + 1 }
    }
}
