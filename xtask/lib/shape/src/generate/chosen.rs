//! Values, arrays, words and edges that come from a sweep's choices. Nothing is steered or mended
//! here, since that could pass over a legal input. What breaks a rule is a dead end.

use super::{Choices, Drawn, Generator, Goal, unmet};
use crate::expr::Span;
use crate::model::{Array, FieldId, Form, Graph, Model, Rules, Word};
use crate::read::check_edges;
use crate::state::Elements;
use crate::text::tidy_spaces;
use crate::{Extent, Halt, Mistake, Sample};
use xtask_base::cancel::Cancel;

/// What one series of choices came to.
pub(crate) struct Walk {
    /// `None` at a dead end.
    pub input: Option<Sample>,
    pub steps: usize,
}

pub(crate) fn walk(
    model: &Model,
    cancel: &Cancel,
    choices: &mut Choices,
) -> Result<Walk, Halt<Mistake>> {
    let mut generator = Generator::new(model, cancel, Goal::new(model, None, 1), 0);
    generator.choices = Some(std::mem::take(choices));
    let result = generator.steps(&model.body, 0, 1);
    *choices = generator.choices.take().unwrap_or_default();
    let steps = generator.meter.work + 1;
    match result {
        Ok(()) => {
            let extent = Extent(generator.peaks.largest);
            let input = Sample { text: generator.text.bytes, extent, count: None, is_short: false };
            Ok(Walk { input: Some(input), steps })
        }
        Err(stuck) if stuck.is_bad_luck() => Ok(Walk { input: None, steps }),
        Err(stuck) => Err(stuck.halt()),
    }
}

impl<'a> Generator<'a> {
    fn choose(&mut self, id: FieldId, range: Span) -> Drawn<'a, i128> {
        let field = &self.model.fields[id];
        let choices = self.choices.as_mut();
        choices.and_then(|it| it.choose(id, range, field.is_count())).ok_or(unmet(&field.place))
    }

    pub(super) fn chosen_value(&mut self, id: FieldId) -> Drawn<'a, i128> {
        let field = &self.model.fields[id];
        let value = self.choose(id, self.range(id)?)?;
        if field.has_holes() && self.state.first_allowed(id, value, value).is_none() {
            return Err(unmet(&field.place));
        }
        self.record(id, value)?;
        Ok(value)
    }

    pub(super) fn chosen_array(&mut self, array: &'a Array, count: usize) -> Drawn<'a> {
        let place = &self.model.loops[array.id].place;
        let mut elements = Elements::default();
        for index in 0..count {
            self.state.start_pass(array.id, index, count);
            self.atom(array.atom)?;
            elements.admit(array, &self.state).map_err(|_| unmet(place))?;
            self.poll(place)?;
        }
        Ok(())
    }

    pub(super) fn chosen_letters(&mut self, word: Word, length: usize) -> Drawn<'a, Vec<u8>> {
        const UNCHOSEN: u8 = 0;
        let id = word.letters;
        let field = &self.model.fields[id];
        let alphabet = field.alphabet();
        let mut letters = vec![UNCHOSEN; length];
        if field.form == Form::Symmetric {
            self.state.conform(id, &mut letters);
        }
        for letter in letters.iter_mut().filter(|letter| **letter == UNCHOSEN) {
            *letter = alphabet[self.choose(id, Span::new(0, alphabet.len() as i128 - 1))? as usize];
        }
        self.meter.work += length;

        let mut mended = letters.clone();
        self.state.conform(id, &mut mended);
        tidy_spaces(&mut mended, alphabet[0]);
        if mended != letters || field.form == Form::Balanced && length % 2 == 1 {
            return Err(unmet(&field.place));
        }
        self.record_word(word, &letters)?;
        Ok(letters)
    }

    pub(super) fn chosen_edges(
        &mut self,
        graph: &'a Graph,
        vertices: usize,
        count: usize,
    ) -> Drawn<'a> {
        let place = &self.model.loops[graph.id].place;
        let mut edges = Vec::new();
        for index in 0..count {
            self.state.start_pass(graph.id, index, count);
            let edge = [self.chosen_value(graph.ends[0])?, self.chosen_value(graph.ends[1])?];
            edge.iter().for_each(|&end| self.text.integer(end));
            edges.push(edge);
            let is_last = index + 1 == count;
            let rules = Rules { connected: graph.rules.connected && is_last, ..graph.rules };
            check_edges(rules, vertices as i128, &edges).map_err(|_| unmet(place))?;
            self.line(&graph.rest)?;
        }
        Ok(())
    }
}
