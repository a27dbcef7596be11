//! A layout with its samples and its statement.

use super::column::{self, Column, Kind};
use crate::expr::{Expr, Function, Name, SlotId};
use crate::page::Part;
use crate::reading::{Mention, Reading};
use crate::structure::{Glossary, Layout, Line, Slot, Step, Width, named};

pub(crate) struct Context<'a> {
    pub layout: &'a Layout,
    pub columns: Vec<Column<'a>>,
    pub reading: &'a Reading,
    pub glossary: &'a Glossary<'a>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        layout: &'a Layout,
        samples: &'a [Vec<Line<'a>>],
        reading: &'a Reading,
        glossary: &'a Glossary<'a>,
    ) -> Self {
        Context { layout, columns: column::read(layout, samples), reading, glossary }
    }

    /// Whether some count of the layout depends on the slot.
    pub(crate) fn is_count(&self, slot: SlotId) -> bool {
        self.layout.counts().any(|count| count.slots().contains(&slot))
    }

    /// The slots of the same line.
    pub(crate) fn line_of(&self, slot: SlotId) -> Vec<SlotId> {
        let place = |slot: SlotId| (self.layout.slots[slot].step, self.layout.slots[slot].form);
        self.slots().filter(|&other| place(other) == place(slot)).collect()
    }

    /// What the kind of query that has the slot starts with.
    pub(crate) fn tag(&self, slot: SlotId) -> Option<&str> {
        let Slot { step, form, .. } = &self.layout.slots[slot];
        let Step::OneOf(forms) = &self.layout.steps[*step] else { return None };
        Some(&forms[(*form)?].0)
    }

    /// Which of a slot's values is at hand: along its line, or else down its block.
    pub(crate) fn position(&self, slot: SlotId) -> Expr {
        if self.is_array(slot) { Expr::Position } else { Expr::Row }
    }

    /// The length in "m letters" or in `c_1 c_2 … c_m`, if the samples have it.
    pub(crate) fn told_length(&self, slot: SlotId) -> Option<Expr> {
        let count = self.glossary.count(self.layout, self.mention(slot)?.count.as_ref()?)?;
        self.columns[slot].has_length(&count).then_some(count)
    }

    /// Whether any sentence has one of these, even within a word.
    pub(crate) fn mentions(&self, stems: &[&str]) -> bool {
        self.reading.sentences.iter().any(|sentence| sentence.mentions(stems))
    }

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
    pub(crate) fn introduction(&self, slot: SlotId) -> Option<usize> {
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
