//! Arrays and words: many values, drawn by one habit and then put in an order.

use super::super::Pattern;
use super::super::expr::{Expr, Span};
use super::super::model::{Array, Atom, FieldId, LoopId, TallyKind, Word};
use super::super::rng::{KeySet, Rng, hash_bytes, hash_next};
use super::super::state::Pass;
use super::super::text::tidy_spaces;
use super::draw::STRAYING;
use super::habit::{Order, Taste};
use super::limits::MOST_HELD;
use super::{Cause, Drawn, Generator, Stuck};
use std::borrow::Cow;

impl<'a> Generator<'a> {
    pub(super) fn array(&mut self, array: &'a Array) -> Drawn<'a> {
        let count = self.passes(array.id)?;
        if count == 0 {
            return Ok(());
        }
        match array.atom {
            Atom::Value(id) => self.values(array, id, count),
            Atom::Word(word) => self.words(array, word, count),
        }
    }

    fn values(&mut self, array: &Array, id: FieldId, count: usize) -> Drawn<'a> {
        let range = self.range(id)?;
        self.expect(array.id, count, self.expected_width(&self.model.fields[id], range))?;
        let arranged = self.arranged_values(array, id, count, range)?;
        let start = self.text.bytes.len();
        for index in 0..count {
            self.state.passes[array.id] = Pass { index, count };
            let value = match &arranged {
                Some(values) => values[index],
                None => self.by_habit(id, array.id, range),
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
        let tallies = &self.model.tallies;
        let field = &self.model.fields[id];
        let feeds = || field.feeds.iter().map(|&(tally, feed)| (&tallies[tally], feed));
        let bans_repeats = feeds().any(|(tally, _)| tally.kind == TallyKind::NoRepeats);
        let has_partners = feeds().any(|(tally, feed)| !tally.feeds[feed].partners.is_empty());
        let is_steered = bans_repeats || !field.budgets.is_empty();
        let order = self.habits[id].order;
        let wants_order = order != Order::AsDrawn && count <= MOST_HELD;
        if !(is_steered || array.distinct || array.sorted || wants_order) {
            return Ok(None);
        }
        self.hold(array.id, count)?;
        let mut values = if is_steered {
            self.steered_values(array, id, count)?
        } else if array.distinct {
            self.distinct_values(array.id, id, count, range)?
        } else {
            self.plain_values(array.id, id, count, range)?
        };
        if array.sorted {
            values.sort_unstable();
        } else if !array.distinct && !is_steered {
            arrange(&mut self.rng, &mut values, order);
        } else if !is_steered || !has_partners {
            match self.permutation_order(id) {
                Order::AsDrawn | Order::Runs | Order::Palindrome | Order::Periodic => {
                    self.rng.shuffle(&mut values)
                }
                order => permute(&mut self.rng, &mut values, order),
            }
        }
        Ok(Some(values))
    }

    fn permutation_order(&self, id: FieldId) -> Order {
        match self.habits[id] {
            habit if habit.taste == Taste::Alternating => Order::Zigzag,
            habit if habit.taste == Taste::LongRuns => Order::Mountain,
            habit => habit.order,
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
            values.push(self.by_habit(id, series, range));
            self.work += 1;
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
        self.most_text = self.most_text.max(self.text.bytes.len() + 2 * count);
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
        if array.sorted {
            words.sort_unstable();
        }
        for (index, letters) in words.iter().enumerate() {
            self.state.start_pass(array.id, index, count);
            self.record(word.length, letters.len() as i128)?;
            self.record_word(word, letters)?;
            self.text.word(letters);
        }
        Ok(())
    }

    /// Draws and records a word.
    pub(super) fn word(&mut self, word: Word) -> Drawn<'a, Vec<u8>> {
        self.value(word.length)?;
        let length = self.passes(word.id)?;
        self.expect(word.id, length, 1)?;
        let id = word.letters;
        let alphabet = self.model.fields[id].alphabet();
        let quotas = self.quotas(id);
        // Letters whose number is settled are put in afterwards, so that habits shape the rest.
        let is_settled = |letter: u8| {
            quotas.iter().any(|&(other, quota)| other == letter && quota.high <= quota.low.max(0))
        };
        let mut free = Cow::Borrowed(alphabet);
        if (1..alphabet.len()).contains(&quotas.len()) {
            free.to_mut().retain(|&letter| !is_settled(letter));
        }
        let range = Span::new(0, free.len() as i128 - 1);
        let mut letters = Vec::with_capacity(length);
        for index in 0..length {
            self.state.passes[word.id] = Pass { index, count: length };
            letters.push(free[self.by_habit(id, word.id, range) as usize]);
            self.work += 1;
            self.poll(&self.model.loops[word.id].place)?;
        }
        if self.strain < STRAYING
            && !matches!(self.pattern, Some(Pattern::Sorted | Pattern::Reversed))
        {
            arrange(&mut self.rng, &mut letters, self.habits[id].order);
        }
        if self.pattern.is_none() && self.rng.one_in(6) {
            self.echo_word(id, &mut letters);
        }
        if !quotas.is_empty() {
            self.hold(word.id, length)?;
            self.meet_quotas(alphabet, &quotas, &mut letters);
        }
        tidy_spaces(&mut letters, alphabet[0]);
        self.record_word(word, &letters)?;
        Ok(letters)
    }

    fn record_word(&mut self, word: Word, letters: &[u8]) -> Drawn<'a> {
        self.state
            .record_word(word, letters)
            .map_err(|repeated| self.repeated(word.letters, repeated))
    }

    /// Copies part of an earlier word, as shared prefixes and substrings are rare by chance.
    fn echo_word(&mut self, id: FieldId, letters: &mut [u8]) {
        let alphabet = self.model.fields[id].alphabet();
        let alike = (0..=id).filter(|&other| self.model.fields[other].alphabet() == alphabet);
        let earlier = &self.state.words[self.rng.pick(&alike.collect::<Vec<_>>())];
        let length = earlier.len().min(letters.len());
        let mut offset =
            |spare: usize| if self.rng.one_in(2) { 0 } else { self.rng.below(spare + 1) };
        let from = offset(earlier.len() - length);
        let to = offset(letters.len() - length);
        let length = length.saturating_sub(self.rng.below(2));
        letters[to..to + length].copy_from_slice(&earlier[from..from + length]);
    }

    /// How often the next word should have each letter that a `count` limits.
    fn quotas(&mut self, id: FieldId) -> Vec<(u8, Span)> {
        let model = self.model;
        let mut quotas: Vec<(u8, Span)> = Vec::new();
        for &budget in &model.fields[id].budgets {
            let budget = &model.budgets[budget];
            for feed in &model.tallies[budget.tally].feeds {
                if feed.field == id
                    && let Expr::Occurrences { letter, .. } = &feed.terms[0]
                {
                    let share = self.share(budget, id, Span::ALL);
                    match quotas.iter_mut().find(|(other, _)| other == letter) {
                        Some((_, quota)) => *quota = quota.towards(share),
                        None => quotas.push((*letter, share)),
                    }
                }
            }
        }
        quotas
    }

    fn meet_quotas(&mut self, alphabet: &[u8], quotas: &[(u8, Span)], letters: &mut [u8]) {
        let quota = |letter: u8| {
            let found = quotas.iter().find(|(other, _)| *other == letter);
            found.map_or(Span::ALL, |&(_, quota)| quota)
        };
        let mut counts = [0; 1 << u8::BITS];
        letters.iter().for_each(|&letter| counts[usize::from(letter)] += 1);
        let mut positions: Vec<usize> = (0..letters.len()).collect();
        self.rng.shuffle(&mut positions);
        for position in positions {
            let count = |letter: u8| counts[usize::from(letter)];
            let old = letters[position];
            let lacking = quotas.iter().find(|(letter, quota)| count(*letter) < quota.low);
            let new = match lacking {
                Some(&(lacking, _)) if count(old) > quota(old).low => lacking,
                _ if count(old) > quota(old).high => {
                    let first = self.rng.below(alphabet.len());
                    let mut others = alphabet[first..].iter().chain(alphabet).copied();
                    others.find(|&other| count(other) < quota(other).high).unwrap_or(old)
                }
                _ => continue,
            };
            counts[usize::from(old)] -= 1;
            counts[usize::from(new)] += 1;
            letters[position] = new;
        }
    }
}

/// Puts values in an order, which may repeat some and drop others.
fn arrange<T: Copy + Ord>(rng: &mut Rng, values: &mut [T], order: Order) {
    let length = values.len();
    match order {
        Order::Runs => {
            let run = 2 + rng.below(length.isqrt() + 1);
            for index in 1..length {
                if !rng.one_in(run) {
                    values[index] = values[index - 1];
                }
            }
        }
        Order::Palindrome => {
            (0..length / 2).for_each(|index| values[length - 1 - index] = values[index])
        }
        Order::Periodic => {
            let period = 2 + rng.below(length.isqrt() + 1);
            (period..length).for_each(|index| values[index] = values[index - period]);
        }
        _ => return permute(rng, values, order),
    }
    // A near miss is as telling as a perfect one.
    if length > 0 && rng.one_in(3) {
        values.swap(rng.below(length), rng.below(length));
    }
}

/// Puts values in one of the orders that keep them all.
fn permute<T: Copy + Ord>(rng: &mut Rng, values: &mut [T], order: Order) {
    let length = values.len();
    if length < 2 || order == Order::AsDrawn {
        return;
    }
    values.sort_unstable();
    match order {
        Order::Reversed => values.reverse(),
        Order::AlmostSorted => values.swap(rng.below(length), rng.below(length)),
        Order::Mountain => {
            let rising = values.iter().step_by(2);
            let falling = values[1..].iter().step_by(2).rev();
            let mountain: Vec<T> = rising.chain(falling).copied().collect();
            values.copy_from_slice(&mountain);
        }
        Order::Zigzag => {
            let source = |index: usize| {
                if index.is_multiple_of(2) { length - 1 - index / 2 } else { index / 2 }
            };
            let zigzag: Vec<T> = (0..length).map(|index| values[source(index)]).collect();
            values.copy_from_slice(&zigzag);
        }
        _ => {}
    }
}
