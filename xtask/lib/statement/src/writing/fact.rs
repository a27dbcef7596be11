//! Facts are claims in terms of a layout's slots, and `Context` is what they are worked out from.

use super::super::expr::{Comparison, Expr, Function, Name, Relation, SlotId};
use super::super::page::Part;
use super::super::reading::{Claim, Mention, Promise, Reading};
use super::super::structure::{Glossary, Layout, Slot, Step, Width, named};
use super::column::{Column, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// At least one of these holds.
    Either(Vec<Comparison>),
    /// A word before the slot's range, such as `sorted`.
    Trait(SlotId, &'static str),
    /// No two passes of their block have the same values.
    Distinct(Vec<SlotId>),
    Options(SlotId, Vec<String>),
    Letters(SlotId, Vec<char>),
    /// A value outside the slot's range that it may have too.
    Also(SlotId, i128),
    Graph(Edges, Promise),
}

/// A block whose lines start with the two ends of an edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    pub block: usize,
    pub ends: [SlotId; 2],
    pub vertices: SlotId,
    pub is_from_zero: bool,
}

/// A fact that may go into the draft, if the samples agree.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub fact: Fact,
    pub standing: Standing,
    pub claim: Option<usize>,
}

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// Leaving it out calls for a check.
    Stated,
    /// It may be left out. As a range, it serves only where none is stated.
    Implied,
    /// The same, but putting it in calls for a check.
    Guessed,
}

pub(crate) struct Context<'a> {
    pub layout: &'a Layout,
    pub columns: Vec<Column<'a>>,
    pub reading: &'a Reading,
    pub glossary: &'a Glossary<'a>,
}

impl Fact {
    pub(crate) fn holds(left: Expr, relation: Relation, right: Expr) -> Fact {
        Fact::Either(vec![Comparison::new(left, relation, right)])
    }

    pub(crate) fn at_most(left: Expr, right: Expr) -> Fact {
        Fact::holds(left, Relation::Below(0), right)
    }

    pub(crate) fn as_comparison(&self) -> Option<&Comparison> {
        if let Fact::Either(options) = self
            && let [only] = &options[..]
        {
            Some(only)
        } else {
            None
        }
    }

    pub(crate) fn slots(&self) -> Vec<SlotId> {
        match self {
            Fact::Either(options) => options.iter().flat_map(Comparison::slots).collect(),
            Fact::Trait(slot, _)
            | Fact::Options(slot, _)
            | Fact::Letters(slot, _)
            | Fact::Also(slot, _) => vec![*slot],
            Fact::Distinct(slots) => slots.clone(),
            Fact::Graph(edges, _) => edges.ends.to_vec(),
        }
    }

    pub(crate) fn found(self, standing: Standing) -> Finding {
        Finding { fact: self, standing, claim: None }
    }
}

impl Context<'_> {
    pub(crate) fn slots(&self) -> std::ops::Range<SlotId> {
        0..self.columns.len()
    }

    pub(crate) fn is_word(&self, slot: SlotId) -> bool {
        self.columns[slot].kind == Kind::Word
    }

    pub(crate) fn is_integer(&self, slot: SlotId) -> bool {
        self.columns[slot].kind == Kind::Integer
    }

    pub(crate) fn is_array(&self, slot: SlotId) -> bool {
        matches!(self.layout.slots[slot].width, Width::Array(_))
    }

    pub(crate) fn mention(&self, slot: SlotId) -> Option<&Mention> {
        Some(&self.reading.outline.mentions[self.layout.slots[slot].mention?])
    }

    /// The sentence that brings a slot in.
    fn introduction(&self, slot: SlotId) -> Option<usize> {
        let Slot { step, form, .. } = &self.layout.slots[slot];
        let (Step::OneOf(forms), Some(form)) = (&self.layout.steps[*step], form) else {
            return Some(self.mention(slot)?.sentence);
        };
        Some(self.reading.outline.forms.iter().find(|told| told.tag == forms[*form].0)?.sentence)
    }

    /// The slots that go by a name. One that the sentence itself brings in hides the others.
    pub(crate) fn named_in(&self, sentence: usize, name: &Name) -> Vec<SlotId> {
        let mut slots = named(self.layout, name);
        let is_own = |slot: &SlotId| self.introduction(*slot) == Some(sentence);
        if slots.iter().any(is_own) {
            slots.retain(is_own);
        }
        slots
    }

    /// What a range limits: a number, or the length of a word.
    pub(crate) fn variable(&self, slot: SlotId) -> Expr {
        if self.is_word(slot) {
            Expr::Slot(slot).inside(Function::Length)
        } else {
            Expr::Slot(slot)
        }
    }

    /// The innermost block around a slot, unless that is the block of tests.
    pub(crate) fn rows(&self, slot: SlotId) -> Option<usize> {
        let block = *self.layout.slots[slot].blocks.last()?;
        let is_tests =
            self.reading.outline.has_tests && self.layout.count_of(block) == Some(&Expr::Slot(0));
        (!is_tests).then_some(block)
    }

    /// Whether one test has many values of it.
    pub(crate) fn is_series(&self, slot: SlotId) -> bool {
        self.is_array(slot) || self.rows(slot).is_some()
    }

    /// How many values it has, along its line or else down its block.
    pub(crate) fn count(&self, slot: SlotId) -> Option<&Expr> {
        match &self.layout.slots[slot].width {
            Width::Array(count) => Some(count),
            _ => self.layout.count_of(*self.layout.slots[slot].blocks.last()?),
        }
    }

    /// The single integers that have been read before a slot.
    pub(crate) fn numbers_before(&self, slot: SlotId) -> impl DoubleEndedIterator<Item = SlotId> {
        let is_number = |earlier| self.is_integer(earlier) && !self.is_array(earlier);
        (0..slot)
            .filter(move |&earlier| is_number(earlier) && self.layout.is_visible(earlier, slot))
    }

    /// The slots that are named, or else those that the sentence is about, as far as they suit.
    pub(crate) fn meant(
        &self,
        claim: &Claim,
        subject: &[Expr],
        suits: impl Fn(SlotId) -> bool,
    ) -> Vec<SlotId> {
        let names = subject.iter().flat_map(Expr::names);
        let mut slots: Vec<SlotId> =
            names.flat_map(|name| self.named_in(claim.sentence, name)).collect();
        slots.retain(|&slot| suits(slot));
        if slots.is_empty() { self.unnamed_subject(claim.sentence, suits) } else { slots }
    }

    /// The suitable slots that a sentence speaks of when it names none: those of the line that was
    /// last described, or else all.
    pub(crate) fn unnamed_subject(
        &self,
        sentence: usize,
        suits: impl Fn(SlotId) -> bool,
    ) -> Vec<SlotId> {
        let described = |slot| Some(self.mention(slot)?.sentence).filter(|&at| at <= sentence);
        let latest = self.slots().filter_map(described).max();
        let is_in_input = self.reading.sentences[sentence].part == Part::Input;
        let step = |slot: SlotId| self.layout.slots[slot].step;
        let is_near = |slot: &SlotId| {
            let mut line = self.slots().filter(|&other| step(other) == step(*slot));
            is_in_input && latest.is_some() && line.any(|other| described(other) == latest)
        };
        let suitable: Vec<SlotId> = self.slots().filter(|&slot| suits(slot)).collect();
        let near: Vec<SlotId> = suitable.iter().copied().filter(is_near).collect();
        if near.is_empty() { suitable } else { near }
    }
}
