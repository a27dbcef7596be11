//! Expanding `macro_rules!`, to learn what a call defines and which text each item comes from.
//!
//! No expansion goes into the bundle. Calls and macros stay as they were written, less the list
//! elements, items and rules that make nothing needed.

mod fragments;
mod matcher;
mod repetition;
mod template;

use super::facts::{ALWAYS, Fact, Facts};
use matcher::{Captures, match_rule};
use std::ops::Range;
use template::{Divider, Piece, Template, Transcriber};
use xtask_syntax::{Item, Rule, Splice, Tokens, rules};

/// Calls within calls are followed this far, which is twice as far as rustc does by default.
pub(crate) const MOST_DEPTH: usize = 256;

/// Whether the text of a macro or of a call is ours to cut.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Editing {
    Allowed,
    Forbidden,
}

pub(crate) struct Macro<'a> {
    rules: Vec<PreparedRule<'a>>,
    editing: Editing,
    /// That kept code calls it in a way that has not been expanded, so that all of it must stay.
    pub kept_whole: Fact,
    /// Whether rustc may match its calls with other rules than we do.
    pub is_distrusted: bool,
}

struct PreparedRule<'a> {
    source: Rule<'a>,
    template: Template<'a>,
    pieces: Vec<Piece>,
    /// That a kept call matches it.
    matched: Fact,
}

pub(crate) struct Call<'a> {
    pub arguments: Tokens<'a>,
    pub kept: Fact,
    pub editing: Editing,
}

pub(crate) struct Expansion<'a> {
    /// Each is tagged with the fact that the text it comes from is kept.
    pub tokens: Tokens<'a>,
    pub lists: Vec<List>,
}

/// Some of a call's arguments that a repetition matched, such as `u8, u16, u32`.
pub(crate) struct List {
    /// That the call is kept, and with it the element of any list around this one.
    enclosing: Fact,
    elements: Vec<Piece>,
}

impl<'a> Macro<'a> {
    pub(crate) fn new(definition: &Item<'a>, editing: Editing, facts: &mut Facts) -> Self {
        let kept_whole = facts.add();
        let prepare = |source: Rule<'a>| {
            let mut pieces = Vec::new();
            let template = match editing {
                Editing::Allowed => Divider { facts, pieces: &mut pieces }.divide(&source.body),
                Editing::Forbidden => Template::whole(&source.body),
            };
            for piece in &pieces {
                facts.rule(&[kept_whole], piece.kept);
            }
            PreparedRule { source, template, pieces, matched: facts.add() }
        };
        Self {
            rules: rules(definition).into_iter().map(prepare).collect(),
            editing,
            kept_whole,
            is_distrusted: false,
        }
    }

    /// `None` if no rule matches, or if it would make more tokens than there is `fuel` for.
    pub(crate) fn expand(
        &self,
        call: &Call<'a>,
        facts: &mut Facts,
        fuel: &mut usize,
    ) -> Option<Expansion<'a>> {
        let mut matches = self.rules.iter().enumerate().filter_map(|(index, rule)| {
            Some((index, match_rule(&rule.source.matcher, &call.arguments)?))
        });
        let (index, mut captures) = matches.next()?;
        // Fewer arguments must not make the call match an earlier rule.
        let is_no_rival =
            |rule: &PreparedRule| rule.source.matcher.is_empty() || rule.source.matcher.is(0, "@");
        let mut lists = Vec::new();
        if call.editing == Editing::Allowed && self.rules[..index].iter().all(is_no_rival) {
            list_elements(&mut captures, call.kept, facts, &mut lists);
        }
        let rule = &self.rules[index];
        facts.rule(&[call.kept], rule.matched);
        let tokens =
            Transcriber { facts, captures: vec![&captures], fuel }.run(&rule.template, ALWAYS)?;
        Some(Expansion { tokens, lists })
    }

    pub(crate) fn distrust(&mut self, facts: &mut Facts) {
        self.is_distrusted = true;
        facts.establish(self.kept_whole);
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Tokens<'a>> {
        self.rules.iter().map(|rule| &rule.source.body)
    }

    /// Cuts what no kept call needs.
    pub(crate) fn thin(&self, facts: &Facts, splice: &mut Splice) {
        if self.editing == Editing::Forbidden || facts.holds(self.kept_whole) {
            return;
        }
        // An earlier rule stays as it is, in case rustc matches a call with it and we did not.
        let last_needed = self.rules.iter().rposition(|rule| facts.holds(rule.matched));
        for (index, rule) in self.rules.iter().enumerate() {
            if index > last_needed.unwrap_or(0) {
                splice.cut_with_comments(rule.source.bytes.clone());
            } else if facts.holds(rule.matched) {
                for piece in rule.pieces.iter().filter(|piece| !facts.holds(piece.kept)) {
                    splice.cut_with_comments(piece.bytes.clone());
                }
            }
        }
    }
}

/// Gives each element of each repetition a fact of its own.
fn list_elements(
    captures: &mut Captures,
    enclosing: Fact,
    facts: &mut Facts,
    lists: &mut Vec<List>,
) {
    for repeated in &mut captures.repeated {
        let mut elements = Vec::new();
        for element in &mut repeated.elements {
            element.kept = facts.add();
            facts.rule(&[element.kept], enclosing);
            elements.push(Piece { bytes: element.bytes.clone(), kept: element.kept });
            list_elements(&mut element.captures, element.kept, facts, lists);
        }
        lists.push(List { enclosing, elements });
    }
}

impl List {
    /// A rule may insist on one element, so no list is left empty. This gives the one to keep.
    pub(crate) fn element_to_spare(&self, facts: &Facts) -> Option<Fact> {
        let is_empty = !self.elements.iter().any(|element| facts.holds(element.kept));
        if is_empty && facts.holds(self.enclosing) {
            Some(self.elements.first()?.kept)
        } else {
            None
        }
    }

    pub(crate) fn thin(&self, facts: &Facts, splice: &mut Splice) {
        let Some(last_kept) = self.elements.iter().rposition(|element| facts.holds(element.kept))
        else {
            return;
        };
        for (index, element) in self.elements.iter().enumerate() {
            if !facts.holds(element.kept) {
                splice.replace(self.with_separator(index, last_kept), "");
            }
        }
    }

    /// An element's bytes, and those between it and its neighbour on the side of `last_kept`.
    fn with_separator(&self, index: usize, last_kept: usize) -> Range<usize> {
        let bytes = &self.elements[index].bytes;
        if index < last_kept {
            bytes.start..self.elements[index + 1].bytes.start
        } else {
            self.elements[index - 1].bytes.end..bytes.end
        }
    }
}
