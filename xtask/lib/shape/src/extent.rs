//! How large an input really is, in the statement's own names.

use super::model::{Field, Kind, Model, Role};
use super::text::decimal;

/// The largest magnitude that each field takes, in one input or in several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extent(pub(super) Vec<i128>);

/// The two measures that decide how long a brute force takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scale {
    /// The largest count, other than that of the tests.
    pub count: u128,
    /// The largest magnitude of any other number.
    pub value: u128,
}

impl Extent {
    /// Grows to cover the other too.
    pub fn include(&mut self, other: &Extent) {
        self.0.resize(other.0.len().max(self.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = other.max(*own));
    }

    pub(super) fn scale(&self, model: &Model) -> Scale {
        let mut scale = Scale::default();
        for (field, largest) in self.measured(model) {
            let whole = (largest / 10_i128.pow(field.places())).unsigned_abs();
            match field.role {
                Role::Tests(_) => {}
                Role::Count => scale.count = scale.count.max(whole),
                Role::Value | Role::Ceiling => scale.value = scale.value.max(whole),
            }
        }
        scale
    }

    /// Such as `t = 2, n = 1000`: the counts, or if there are none, the other numbers.
    pub(super) fn describe(&self, model: &Model) -> String {
        const MOST_NAMES: usize = 4;
        let has_counts = self.measured(model).any(|(field, _)| field.is_count());
        let shown = self.measured(model).filter(|(field, _)| field.is_count() == has_counts);
        let show = |(field, largest): (&Field, i128)| {
            format!("{} = {}", field.name, decimal(largest, field.places()))
        };
        shown.take(MOST_NAMES).map(show).collect::<Vec<_>>().join(", ")
    }

    fn measured<'a>(&self, model: &'a Model) -> impl Iterator<Item = (&'a Field, i128)> {
        let is_measured = |field: &Field| {
            field.is_chosen() && matches!(field.kind, Kind::Number { .. } | Kind::Length)
        };
        model.fields.iter().zip(self.0.iter().copied()).filter(move |(field, _)| is_measured(field))
    }
}

impl Scale {
    /// Whether it is no larger than the other in either measure.
    pub fn is_within(self, other: Scale) -> bool {
        self.count <= other.count && self.value <= other.value
    }

    /// The least scale that covers both.
    pub fn hull(self, other: Scale) -> Scale {
        Scale { count: self.count.max(other.count), value: self.value.max(other.value) }
    }
}
