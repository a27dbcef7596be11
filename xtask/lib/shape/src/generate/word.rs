//! Words: letters drawn by one sampler, put in an order, and then made to meet their conditions.

use super::draw::STRAYING;
use super::order::arrange;
use super::relation::relate;
use super::{Drawn, Generator, unmet};
use crate::Pattern;
use crate::expr::{Expr, Span};
use crate::model::{FieldId, Form, Word};
use crate::state::Pass;
use crate::text::tidy_spaces;
use std::borrow::Cow;

impl<'a> Generator<'a> {
    /// Draws and records a word.
    pub(super) fn word(&mut self, word: Word) -> Drawn<'a, Vec<u8>> {
        self.value(word.length)?;
        let length = self.passes(word.id)?;
        self.expect(word.id, length, 1)?;
        if self.choices.is_some() {
            return self.chosen_letters(word, length);
        }
        let id = word.letters;
        let alphabet = self.model.fields[id].alphabet();
        let quotas = self.quotas(id);
        // Letters whose number is settled are put in afterwards, so that samplers shape the rest.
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
            letters.push(free[self.sample(id, word.id, range) as usize]);
            self.meter.work += 1;
            self.poll(&self.model.loops[word.id].place)?;
        }
        if self.failures < STRAYING
            && !matches!(self.goal.pattern, Some(Pattern::Sorted | Pattern::Reversed))
        {
            arrange(&mut self.rng, &mut letters, self.samplers.by_field[id].order);
        }
        if self.goal.pattern.is_none() && self.rng.one_in(6) {
            self.echo_word(id, &mut letters);
        }
        if let Some(pattern) = self.samplers.by_field[id].relation.filter(|_| self.failures == 0) {
            let fields = &self.model.fields;
            let is_alike = |&other: &FieldId| fields[other].alphabet() == alphabet;
            let is_own_enough = pattern == Pattern::ThueMorse;
            let source = (0..id).rfind(is_alike).or(is_own_enough.then_some(id));
            let earlier = source.map_or(&[][..], |source| &self.state.words[source]);
            relate(pattern, &mut letters, earlier, [free[0], free[1 % free.len()]]);
        }
        if !quotas.is_empty() {
            self.hold(word.id, length)?;
            self.meet_quotas(alphabet, &quotas, &mut letters);
        }
        self.pin_letters(id, &mut letters);
        let field = &self.model.fields[id];
        if field.form == Form::Balanced && length % 2 == 1 {
            return Err(unmet(&field.place));
        }
        self.state.conform(id, &mut letters);
        tidy_spaces(&mut letters, alphabet[0]);
        self.record_word(word, &letters)?;
        Ok(letters)
    }

    pub(super) fn record_word(&mut self, word: Word, letters: &[u8]) -> Drawn<'a> {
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
