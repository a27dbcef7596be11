//! Meets conditions on single elements, such as `a[1] == 1` or `row[i] == "N"`, by changing just
//! those elements of an array or a word that is otherwise drawn as usual.

use super::{Drawn, Generator, unmet};
use crate::expr::Span;
use crate::intervals::Intervals;
use crate::model::{Array, Direction, FieldId};
use crate::state::Pass;

impl<'a> Generator<'a> {
    /// The indices, among `count`, that the field's guards name.
    pub(super) fn pins(&self, id: FieldId, count: usize) -> Vec<usize> {
        let guards = self.model.fields[id].guards.iter().map(|&guard| &self.model.guards[guard]);
        let positions = guards.flat_map(|guard| guard.expr.positions_in(id));
        let index = |position| usize::try_from(self.state.eval(position)? - 1).ok();
        positions.filter_map(index).filter(|&index| index < count).collect()
    }

    /// Each element is settled knowing those settled before it, and nothing of the others.
    pub(super) fn pin_values(
        &mut self,
        array: &Array,
        is_distinct: bool,
        range: Span,
        values: &mut [i128],
    ) -> Drawn<'a> {
        let id = array.atom.field();
        let count = values.len();
        let mut pins = self.pins(id, count);
        pins.sort_unstable();
        for index in pins {
            *self.state.column(id) = values[..index].to_vec();
            self.state.passes[array.id] = Pass { index, count };
            // An order needs room for the elements on both sides.
            let gap = i128::from(is_distinct);
            let [before, after] = [index, count - 1 - index].map(|others| others as i128 * gap);
            let room = match array.sorted {
                Some(Direction::Rising) => Span::new(range.low + before, range.high - after),
                Some(Direction::Falling) => Span::new(range.low + after, range.high - before),
                None => range,
            };
            let place = &self.model.fields[id].place;
            let value = self.legal_near(id, room, values[index]).ok_or(unmet(place))?;
            match array.sorted {
                Some(direction) => push_aside(values, index, value, direction, gap),
                None => match values.iter().position(|&other| is_distinct && other == value) {
                    Some(holder) => values.swap(index, holder),
                    None => values[index] = value,
                },
            }
        }
        Ok(())
    }

    pub(super) fn pin_letters(&mut self, id: FieldId, letters: &mut Vec<u8>) {
        let model = self.model;
        let field = &model.fields[id];
        let pins = self.pins(id, letters.len());
        if pins.is_empty() {
            return;
        }
        std::mem::swap(&mut self.state.words[id], letters);
        for index in pins {
            let alphabet = field.alphabet();
            let (last, first) = alphabet.split_at(self.rng.below(alphabet.len()));
            let own = [self.state.words[id][index]];
            let broken_with = |letter: &&u8| {
                self.state.words[id][index] = **letter;
                let intervals = Intervals::at(&self.state, id + 1, None);
                let guards = field.guards.iter().map(|&guard| &model.guards[guard].expr);
                guards
                    .filter(|expr| !expr.positions_in(id).is_empty() && !intervals.allows(expr))
                    .count()
            };
            let best = own.iter().chain(first).chain(last).min_by_key(broken_with);
            self.state.words[id][index] = best.copied().unwrap_or(own[0]);
        }
        std::mem::swap(&mut self.state.words[id], letters);
    }
}

/// Sets one element of a sorted array, and moves the others just far enough to keep the order.
fn push_aside(values: &mut [i128], index: usize, value: i128, direction: Direction, gap: i128) {
    let is_rising = direction == Direction::Rising;
    for (at, other) in values.iter_mut().enumerate() {
        let distance = at.abs_diff(index) as i128 * gap;
        *other = match at {
            _ if at == index => value,
            _ if (at > index) == is_rising => (*other).max(value + distance),
            _ => (*other).min(value - distance),
        };
    }
}
