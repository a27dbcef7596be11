//! Arrays: many values, drawn by one sampler and then put in an order.

use super::limits::MOST_HELD;
use super::order::{arrange, permute};
use super::relation::{is_copy, relate};
use super::sampler::{Distribution, Order};
use super::{Cause, Drawn, Generator, Stuck};
use crate::Pattern;
use crate::expr::{Expr, Span};
use crate::model::{Array, Atom, Direction, FieldId, Form, LoopId, Role, TallyKind, Word};
use crate::rng::{KeySet, hash_bytes, hash_next};
use crate::state::Pass;

impl<'a> Generator<'a> {
    pub(super) fn array(&mut self, array: &'a Array) -> Drawn<'a> {
        let count = self.passes(array.id)?;
        if count == 0 {
            return Ok(());
        }
        match array.atom {
            _ if self.choices.is_some() => self.chosen_array(array, count),
            Atom::Value(id) => self.values(array, id, count),
            Atom::Word(word) => self.words(array, word, count),
        }
    }

    fn values(&mut self, array: &Array, id: FieldId, count: usize) -> Drawn<'a> {
        let field = &self.model.fields[id];
        let range = if self.model.range_varies(id) { field.span } else { self.range(id)? };
        self.expect(array.id, count, self.expected_width(field, range))?;
        if field.form == Form::Symmetric && count.saturating_mul(count) > MOST_HELD {
            return Err(Stuck { cause: Cause::TooMany, place: &field.place });
        }
        let arranged = self.arranged_values(array, id, count, range)?;
        let start = self.text.bytes.len();
        for index in 0..count {
            self.state.passes[array.id] = Pass { index, count };
            let value = match &arranged {
                Some(values) => values[index],
                None => self.sample(id, array.id, range),
            };
            self.record(id, value)?;
            self.text.value(&self.model.fields[id].kind, value);
            self.end_pass(array.id, start)?;
        }
        Ok(())
    }

    /// `None` if the values can be printed as they are drawn.
    fn arranged_values(
        &mut self,
        array: &Array,
        id: FieldId,
        count: usize,
        range: Span,
    ) -> Drawn<'a, Option<Vec<i128>>> {
        let model = self.model;
        let field = &model.fields[id];
        let feeds = || field.feeds.iter().map(|&(tally, feed)| (&model.tallies[tally], feed));
        let bans = feeds().filter(|(tally, _)| tally.kind == TallyKind::NoRepeats).count();
        let has_own_ban = self.is_banned_from_repeating(id);
        let is_distinct = array.distinct || has_own_ban;
        let is_pin = |guard: &&usize| !model.guards[**guard].expr.positions_in(id).is_empty();
        let pins = field.guards.iter().filter(is_pin).count();
        let varies = model.range_varies(id);
        let is_steered = bans > usize::from(has_own_ban)
            || field.guards.len() > pins
            || !field.budgets.is_empty()
            || field.has_holes()
            || field.is_count()
            || varies;
        let order = self.samplers.by_field[id].order;
        let relation = self.samplers.by_field[id].relation;
        let wants_order = (order != Order::AsDrawn || relation.is_some()) && count <= MOST_HELD;
        if !(is_steered || is_distinct || array.sorted.is_some() || wants_order || pins > 0) {
            return Ok(None);
        }
        self.hold(array.id, count)?;
        let mut values = if is_steered {
            self.steered_values(array, id, count)?
        } else if is_distinct {
            self.distinct_values(array.id, id, count, range)?
        } else {
            self.plain_values(array.id, id, count, range)?
        };
        let has_partners = feeds().any(|(tally, feed)| !tally.feeds[feed].partners.is_empty());
        let must_stay = is_steered && (varies || pins > 0 || has_partners);
        if let Some(direction) = array.sorted {
            sort(&mut values, direction);
        } else if !is_distinct && !is_steered {
            arrange(&mut self.rng, &mut values, order);
        } else if !must_stay {
            self.mix(id, &mut values);
        }
        if let Some(pattern) = relation.filter(|_| !is_steered && array.sorted.is_none()) {
            self.relate_values(id, pattern, is_distinct, range, &mut values);
        }
        if !is_steered {
            self.pin_values(array, is_distinct, range, &mut values)?;
        }
        Ok(Some(values))
    }

    /// Leaves the values as they are if they would no longer be legal.
    fn relate_values(
        &mut self,
        id: FieldId,
        pattern: Pattern,
        is_distinct: bool,
        range: Span,
        values: &mut Vec<i128>,
    ) {
        let earlier = self.samplers.first_array.as_ref().filter(|(first, _)| *first < id);
        if is_copy(pattern) && earlier.is_none() {
            self.samplers.first_array = Some((id, values.clone()));
            return;
        }
        let mut related = values.clone();
        let earlier = earlier.map_or(&[][..], |(_, values)| values);
        relate(pattern, &mut related, earlier, [range.low, range.nearest(range.low + 1)]);
        let mut seen = KeySet::default();
        let mut is_new = |value| !is_distinct || seen.insert(hash_next(0, value));
        if related.iter().all(|&value| range.contains(value) && is_new(value)) {
            *values = related;
        }
    }

    /// Whether a `distinct` says of this field alone that one run of its loop has no value twice.
    fn is_banned_from_repeating(&self, id: FieldId) -> bool {
        let model = self.model;
        let field = &model.fields[id];
        field.feeds.iter().map(|&(tally, _)| &model.tallies[tally]).any(|tally| {
            let is_own =
                |term: &Expr| matches!(term, Expr::Field(own) | Expr::Lookup(own, _) if *own == id);
            tally.kind == TallyKind::NoRepeats
                && tally.owner == model.parent(field.innermost())
                && matches!(&tally.feeds[..], [feed] if feed.terms.iter().all(is_own))
        })
    }

    /// Draws beforehand the values that must differ down a loop, since chance is slow to find the
    /// last free ones.
    pub(super) fn deal(&mut self, series: LoopId, count: usize) -> Drawn<'a> {
        let model = self.model;
        for id in model.loops[series].fields.clone() {
            let field = &model.fields[id];
            if field.innermost() == series
                && self.is_banned_from_repeating(id)
                && field.role == Role::Value
                && field.alphabet().is_empty()
                && field.budgets.is_empty()
                && !field.has_holes()
                && !model.range_varies(id)
                && (1..=MOST_HELD).contains(&count)
            {
                self.hold(series, count)?;
                let mut deck = self.distinct_values(series, id, count, self.range(id)?)?;
                self.mix(id, &mut deck);
                self.samplers.decks[id] = deck;
            }
        }
        Ok(())
    }

    /// Puts values in the sampler's order, or the nearest one that keeps them all.
    fn mix(&mut self, id: FieldId, values: &mut [i128]) {
        let order = match self.samplers.by_field[id] {
            sampler if sampler.distribution == Distribution::Alternating => Order::Zigzag,
            sampler if sampler.distribution == Distribution::LongRuns => Order::Mountain,
            sampler => sampler.order,
        };
        match order {
            Order::AsDrawn | Order::Runs | Order::Palindrome | Order::Periodic => {
                self.rng.shuffle(values)
            }
            order => permute(&mut self.rng, values, order),
        }
    }

    fn plain_values(
        &mut self,
        series: LoopId,
        id: FieldId,
        count: usize,
        range: Span,
    ) -> Drawn<'a, Vec<i128>> {
        let mut values = Vec::with_capacity(count);
        for index in 0..count {
            self.state.passes[series] = Pass { index, count };
            values.push(self.sample(id, series, range));
            self.meter.work += 1;
            self.poll(&self.model.loops[series].place)?;
        }
        Ok(values)
    }

    /// Sorted values of a shorter range, each raised by its index.
    fn distinct_values(
        &mut self,
        series: LoopId,
        id: FieldId,
        count: usize,
        range: Span,
    ) -> Drawn<'a, Vec<i128>> {
        let shorter = Span::new(range.low, range.high - (count as i128 - 1));
        if shorter.is_empty() {
            return Err(super::unmet(&self.model.fields[id].place));
        }
        let mut values = self.plain_values(series, id, count, shorter)?;
        values.sort_unstable();
        values.iter_mut().zip(0..).for_each(|(value, index)| *value += index);
        Ok(values)
    }

    /// Values that meet the conditions on them. The tallies are left as they were.
    fn steered_values(&mut self, array: &Array, id: FieldId, count: usize) -> Drawn<'a, Vec<i128>> {
        self.elements(array, count, |this| {
            let value = this.value(id)?;
            Ok((value, hash_next(0, value)))
        })
    }

    /// `draw` records an element, and gives it with its hash.
    fn elements<T>(
        &mut self,
        array: &Array,
        count: usize,
        draw: impl Fn(&mut Self) -> Drawn<'a, (T, u64)>,
    ) -> Drawn<'a, Vec<T>> {
        let place = &self.model.loops[array.id].place;
        let mut seen = KeySet::default();
        self.meter.most_text = self.meter.most_text.max(self.text.bytes.len() + 2 * count);
        self.state.mark();
        let element = |index| {
            self.state.start_pass(array.id, index, count);
            self.poll(place)?;
            self.retry(|this| {
                let (element, key) = draw(this)?;
                if array.distinct && !seen.insert(key) {
                    return Err(Stuck { cause: Cause::Repeated(index), place });
                }
                Ok(element)
            })
        };
        let elements = (0..count).map(element).collect();
        self.state.undo();
        elements
    }

    fn words(&mut self, array: &Array, word: Word, count: usize) -> Drawn<'a> {
        self.expect(array.id, count, 2)?;
        self.hold(array.id, count)?;
        let start = self.text.bytes.len();
        // Words are printed as they are drawn, so that too many are noticed in time.
        let mut words = self.elements(array, count, |this| {
            let letters = this.word(word)?;
            this.text.word(&letters);
            this.end_pass(array.id, start)?;
            let key = hash_bytes(&letters);
            Ok((letters, key))
        })?;
        self.text.bytes.truncate(start);
        if let Some(direction) = array.sorted {
            sort(&mut words, direction);
        }
        for (index, letters) in words.iter().enumerate() {
            self.state.start_pass(array.id, index, count);
            self.record(word.length, letters.len() as i128)?;
            self.record_word(word, letters)?;
            self.text.word(letters);
        }
        Ok(())
    }
}

fn sort<T: Ord>(values: &mut [T], direction: Direction) {
    values.sort_unstable();
    if direction == Direction::Falling {
        values.reverse();
    }
}
