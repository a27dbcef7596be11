//! An input taken apart: its values in order, and where the passes of its loops lie among them.

use crate::model::{FieldId, LoopId};
use std::ops::Range;

#[derive(Clone, Default)]
pub(crate) struct Cells {
    pub tags: Vec<Tag>,
    pub values: Vec<i128>,
}

/// The limit on a shape's fields and length keeps both numbers within 16 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tag {
    Field(u16),
    /// Follows the last pass of a loop.
    End(u16),
}

#[derive(Default)]
pub(crate) struct Tape {
    pub cells: Cells,
    /// In the order of their ends.
    pub runs: Vec<Run>,
    /// The bytes of each pass of the outermost `repeat`s, when looking for tests.
    pub outer_passes: Vec<Range<usize>>,
}

/// One run of a loop through all its passes.
pub(crate) struct Run {
    pub id: LoopId,
    /// The first cell of each pass, and then the run's `End`.
    pub starts: Vec<usize>,
    /// The cells of the loop's `governors`, and of its `vertex_governors`.
    pub governors: Vec<usize>,
    pub vertex_governors: Vec<usize>,
}

impl Tag {
    pub(crate) fn of_field(id: FieldId) -> Tag {
        Tag::Field(id as u16)
    }

    pub(crate) fn of_end(id: LoopId) -> Tag {
        Tag::End(id as u16)
    }

    pub(crate) fn field(self) -> Option<FieldId> {
        match self {
            Tag::Field(id) => Some(id.into()),
            Tag::End(_) => None,
        }
    }
}

impl Cells {
    pub(crate) fn len(&self) -> usize {
        self.tags.len()
    }

    pub(crate) fn push(&mut self, tag: Tag, value: i128) {
        self.tags.push(tag);
        self.values.push(value);
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.tags.truncate(length);
        self.values.truncate(length);
    }

    /// Removes the cells in any of these ranges.
    pub(crate) fn remove(&mut self, mut gaps: Vec<Range<usize>>) {
        gaps.sort_unstable_by_key(|gap| gap.start);
        gaps.push(self.len()..self.len());
        let mut kept = 0;
        let mut next = 0;
        for gap in gaps {
            let stretch = next..gap.start.max(next);
            self.tags.copy_within(stretch.clone(), kept);
            self.values.copy_within(stretch.clone(), kept);
            kept += stretch.len();
            next = gap.end.max(next);
        }
        self.truncate(kept);
    }
}

impl Run {
    pub(crate) fn passes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The cells of these passes, as far as there are any.
    pub(crate) fn cells(&self, passes: Range<usize>) -> Range<usize> {
        self.starts[passes.start.min(self.passes())]..self.starts[passes.end.min(self.passes())]
    }
}
