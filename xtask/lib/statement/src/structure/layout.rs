//! A layout says which lines an input has, and reads the samples. It knows no ranges.

use crate::expr::{Expr, Name, SlotId};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub steps: Vec<Step>,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Line(Range<SlotId>),
    /// A line that its first word tells apart. While no kind is listed, any line will do.
    OneOf(Vec<(String, Range<SlotId>)>),
    /// The steps up to the matching `Close` are repeated.
    Open(Passes),
    Close,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Passes {
    Counted(Expr),
    /// Up to this line, or else to the end of the input.
    Until(Option<String>),
}

/// The place of one value, or of one array.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub width: Width,
    /// The `Open` steps around it, the outermost first.
    pub blocks: Vec<usize>,
    pub step: usize,
    /// Which kind of line of a `OneOf` has it.
    pub form: Option<usize>,
    pub name: Option<Name>,
    /// Its place in the outline.
    pub mention: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    One,
    Array(Expr),
    /// The rest of the line, spaces and all.
    Text,
}

/// A line of a sample that is not blank.
#[derive(Debug)]
pub(crate) struct Line<'a> {
    pub words: Vec<&'a str>,
    /// Counted from 1.
    pub number: usize,
}

/// How far a sample has been read.
#[derive(Clone, Debug)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a [Line<'a>],
    /// The latest value of each slot that holds one integer.
    pub values: Vec<Option<i128>>,
    /// The pass of the innermost block, counted from 1.
    row: usize,
    /// Whether it waits in a block that it passes no times.
    pub is_idle: bool,
}

/// Is shown each step that takes a line, with the cursor still at that line.
pub(crate) type Witness<'w, 'a> = &'w mut dyn FnMut(usize, &Cursor<'a>);

pub(crate) fn lines(sample: &str) -> Vec<Line<'_>> {
    let lines = sample.lines().zip(1..);
    let lines =
        lines.map(|(line, number)| Line { words: line.split_whitespace().collect(), number });
    lines.filter(|line| !line.words.is_empty()).collect()
}

impl Cursor<'_> {
    pub(crate) fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|leaf| match leaf {
            Expr::Slot(slot) => *self.values.get(*slot)?,
            Expr::Row => Some(self.row as i128),
            _ => None,
        })
    }

    pub(crate) fn count(&self, expr: &Expr) -> Option<usize> {
        self.value(expr)?.try_into().ok()
    }

    /// The words of each of these slots, if they fill `words` exactly.
    pub(crate) fn share<'w, 'a>(
        &mut self,
        layout: &Layout,
        slots: Range<SlotId>,
        mut words: &'w [&'a str],
    ) -> Option<Vec<&'w [&'a str]>> {
        let mut shares = Vec::new();
        for slot in slots {
            let width = &layout.slots[slot].width;
            let count = match width {
                Width::One => 1,
                Width::Array(count) => self.count(count)?,
                Width::Text => words.len(),
            };
            let (own, rest) = words.split_at_checked(count)?;
            if *width == Width::One {
                self.values[slot] = own[0].parse().ok();
            }
            shares.push(own);
            words = rest;
        }
        words.is_empty().then_some(shares)
    }
}

impl Layout {
    /// The blocks that are not closed yet, the outermost first.
    pub(crate) fn open_blocks(&self) -> Vec<usize> {
        let mut blocks = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            match step {
                Step::Open(_) => blocks.push(at),
                Step::Close => blocks.truncate(blocks.len() - 1),
                _ => {}
            }
        }
        blocks
    }

    /// The step that closes a block.
    pub(crate) fn end_of(&self, block: usize) -> Option<usize> {
        let mut depth = 0;
        (block..self.steps.len()).find(|&at| {
            depth += i32::from(matches!(self.steps[at], Step::Open(_)));
            depth -= i32::from(self.steps[at] == Step::Close);
            depth == 0
        })
    }

    pub(crate) fn count_of(&self, block: usize) -> Option<&Expr> {
        if let Step::Open(Passes::Counted(count)) = &self.steps[block] { Some(count) } else { None }
    }

    /// The counts of all its blocks and arrays.
    pub(crate) fn counts(&self) -> impl Iterator<Item = &Expr> {
        let arrays = self.slots.iter().filter_map(|slot| match &slot.width {
            Width::Array(count) => Some(count),
            _ => None,
        });
        arrays.chain((0..self.steps.len()).filter_map(|block| self.count_of(block)))
    }

    /// Whether `earlier` has one value by the time that `slot` is read.
    pub(crate) fn is_visible(&self, earlier: SlotId, slot: SlotId) -> bool {
        let (first, second) = (&self.slots[earlier], &self.slots[slot]);
        earlier < slot
            && second.blocks.starts_with(&first.blocks)
            && (first.form.is_none() || (first.step, first.form) == (second.step, second.form))
    }

    /// Reads as much of a sample as there are steps for. A block that is still open is left in
    /// its first pass.
    pub(crate) fn read<'a>(
        &self,
        sample: &'a [Line<'a>],
        witness: Witness<'_, 'a>,
    ) -> Option<Cursor<'a>> {
        let mut cursor =
            Cursor { rest: sample, values: vec![None; self.slots.len()], row: 1, is_idle: false };
        self.read_steps(0..self.steps.len(), &mut cursor, witness)?;
        Some(cursor)
    }

    fn read_steps<'a>(
        &self,
        steps: Range<usize>,
        cursor: &mut Cursor<'a>,
        witness: Witness<'_, 'a>,
    ) -> Option<()> {
        let mut at = steps.start;
        while at < steps.end {
            match &self.steps[at] {
                Step::Open(passes) => {
                    let Some(end) = self.end_of(at) else {
                        cursor.is_idle = !has_pass(passes, 0, cursor)?;
                        cursor.row = 1;
                        return if cursor.is_idle {
                            Some(())
                        } else {
                            self.read_steps(at + 1..steps.end, cursor, witness)
                        };
                    };
                    let outer_row = cursor.row;
                    let mut pass = 0;
                    while has_pass(passes, pass, cursor)? {
                        cursor.row = pass + 1;
                        let before = cursor.rest.len();
                        self.read_steps(at + 1..end, cursor, witness)?;
                        (cursor.rest.len() < before).then_some(())?;
                        pass += 1;
                    }
                    cursor.row = outer_row;
                    if matches!(passes, Passes::Until(Some(_))) {
                        cursor.rest = cursor.rest.get(1..)?;
                    }
                    at = end;
                }
                // An empty array leaves a blank line, or none.
                Step::Line(slots) if cursor.share(self, slots.clone(), &[]).is_some() => {}
                step => {
                    let (line, rest) = cursor.rest.split_first()?;
                    if *step != Step::OneOf(Vec::new()) {
                        let (slots, words) = step.slots_for(&line.words)?;
                        cursor.share(self, slots, words)?;
                    }
                    witness(at, cursor);
                    cursor.rest = rest;
                }
            }
            at += 1;
        }
        Some(())
    }
}

impl Step {
    /// The slots that a line fills, and its words without any tag.
    pub(crate) fn slots_for<'w, 'a>(
        &self,
        words: &'w [&'a str],
    ) -> Option<(Range<SlotId>, &'w [&'a str])> {
        match self {
            Step::Line(slots) => Some((slots.clone(), words)),
            Step::OneOf(forms) => {
                let (_, slots) = forms.iter().find(|(tag, _)| tag == words[0])?;
                Some((slots.clone(), &words[1..]))
            }
            Step::Open(_) | Step::Close => None,
        }
    }
}

fn has_pass(passes: &Passes, done: usize, cursor: &Cursor) -> Option<bool> {
    match passes {
        Passes::Counted(count) => {
            let left = cursor.count(count)? - done;
            (left <= cursor.rest.len()).then_some(left > 0)
        }
        Passes::Until(None) => Some(!cursor.rest.is_empty()),
        Passes::Until(Some(end)) => {
            Some(!end.split(' ').eq(cursor.rest.first()?.words.iter().copied()))
        }
    }
}
