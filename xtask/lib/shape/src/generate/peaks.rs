//! The largest magnitude that each field has taken, in the input and in the tries that failed.

use crate::model::{FieldId, Model};

pub(super) struct Peaks {
    pub largest: Vec<i128>,
    /// The largest that was taken back.
    pub abandoned: Vec<i128>,
    /// What each rise replaced, for the counts and for the fields that a condition binds.
    rises: Vec<(FieldId, i128)>,
}

impl Peaks {
    pub(super) fn new(model: &Model) -> Self {
        let zeros = vec![0; model.fields.len()];
        Peaks { largest: zeros.clone(), abandoned: zeros, rises: Vec::new() }
    }

    #[inline]
    pub(super) fn note(&mut self, model: &Model, id: FieldId, value: i128) {
        if value.abs() > self.largest[id] {
            let earlier = std::mem::replace(&mut self.largest[id], value.abs());
            let field = &model.fields[id];
            if field.is_count() || !field.guards.is_empty() {
                self.rises.push((id, earlier));
            }
        }
    }

    /// A point to go back to.
    pub(super) fn mark(&self) -> usize {
        self.rises.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (id, earlier) in self.rises.drain(mark..).rev() {
            self.abandoned[id] = self.abandoned[id].max(self.largest[id]);
            self.largest[id] = earlier;
        }
    }
}
