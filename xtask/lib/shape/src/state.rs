//! The values of the fields and tallies at one point of an input, while it is made or read.

use super::expr::{Expr, HUGE, Op, Span};
use super::model::{
    Array, Atom, Direction, FieldId, Form, Kind, LoopId, Model, TallyId, TallyKind, Word,
};
use super::prime;
use super::rng::{KeySet, hash_bytes, hash_next};
use super::text::balance;
use std::cell::OnceCell;

pub(crate) struct State<'a> {
    pub model: &'a Model,
    /// The latest value of each field.
    pub values: Vec<i128>,
    /// The latest word of each field of letters.
    pub words: Vec<Vec<u8>>,
    pub passes: Vec<Pass>,
    /// The elements of the arrays that are kept.
    columns: Vec<Column>,
    /// The rows so far of each symmetric table, end to end.
    tables: Vec<Vec<i128>>,
    letter_tables: Vec<Vec<u8>>,
    tallies: Vec<Running>,
    /// For each open `mark`, every tally's total and number of keys.
    marks: Vec<(i128, usize)>,
}

/// How far a loop has come.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Default)]
struct Column {
    values: Vec<i128>,
    /// For counting the matches of many values.
    sorted: OnceCell<Vec<i128>>,
}

#[derive(Clone, Default)]
struct Running {
    total: i128,
    keys: Vec<u64>,
    seen: KeySet,
}

/// A value broke a required `distinct`, which had this many keys.
pub(crate) struct Repeated(pub usize);

impl<'a> State<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let fields = model.fields.len();
        State {
            model,
            values: vec![0; fields],
            words: vec![Vec::new(); fields],
            passes: vec![Pass { index: 0, count: 1 }; model.loops.len()],
            columns: vec![Column::default(); fields],
            tables: vec![Vec::new(); fields],
            letter_tables: vec![Vec::new(); fields],
            tallies: vec![Running::default(); model.tallies.len()],
            marks: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn eval(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Const(value) => Some(*value),
            Expr::Field(field) => Some(self.values[*field]),
            _ => self.eval_compound(expr),
        }
    }

    fn eval_compound(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Const(_) | Expr::Field(_) => self.eval(expr),
            Expr::Lookup(field, table) => table.get(self.values[*field] as usize).copied(),
            Expr::Occurrences { letters, letter, .. } => {
                Some(self.words[*letters].iter().filter(|&other| other == letter).count() as i128)
            }
            Expr::Element(array, position) => self.element(*array, self.eval(position)?),
            Expr::Letter(letters, position) => self.letter(*letters, self.eval(position)?),
            Expr::Matches(array, value) => {
                Some(self.matches(*array, Span::point(self.eval(value)?)))
            }
            Expr::Tally(tally) => Some(self.result(*tally)),
            Expr::Binary(op, left, right) => match (op, self.eval(left)?) {
                (Op::And, 0) => Some(0),
                (Op::Or, 1) => Some(1),
                (_, left) => op.apply(left, self.eval(right)?),
            },
        }
    }

    pub(crate) fn holds(&self, condition: &Expr) -> bool {
        self.eval(condition) == Some(1)
    }

    pub(crate) fn element(&self, array: FieldId, position: i128) -> Option<i128> {
        self.columns[array].values.get(usize::try_from(position - 1).ok()?).copied()
    }

    pub(crate) fn letter(&self, letters: FieldId, position: i128) -> Option<i128> {
        let letter = self.words[letters].get(usize::try_from(position - 1).ok()?)?;
        Some(hash_bytes(&[*letter]).into())
    }

    /// How many of an array's elements lie in a span.
    pub(crate) fn matches(&self, array: FieldId, span: Span) -> i128 {
        let column = &self.columns[array];
        let sorted = column.sorted.get_or_init(|| {
            let mut sorted = column.values.clone();
            sorted.sort_unstable();
            sorted
        });
        let below = |limit: i128| sorted.partition_point(|&value| value < limit) as i128;
        below(span.high + 1) - below(span.low)
    }

    /// The elements of an array that is kept.
    pub(crate) fn column(&mut self, array: FieldId) -> &mut Vec<i128> {
        let column = &mut self.columns[array];
        column.sorted.take();
        &mut column.values
    }

    /// The range that the field's next value must lie in, unless it is empty.
    #[inline]
    pub(crate) fn range(&self, id: FieldId) -> Option<Span> {
        let field = &self.model.fields[id];
        if field.form == Form::Symmetric {
            let [row, column, width] = self.cell(id);
            if column < row {
                return self.tables[id].get(column * width + row).copied().map(Span::point);
            }
        }
        self.between(&field.low, &field.high)
    }

    #[inline]
    pub(crate) fn between(&self, low: &Expr, high: &Expr) -> Option<Span> {
        let range = Span::new(self.eval(low)?, self.eval(high)?);
        (!range.is_empty()).then_some(range)
    }

    /// The row and the column that a symmetric array has come to, and its length.
    fn cell(&self, id: FieldId) -> [usize; 3] {
        let array = self.model.fields[id].innermost();
        let rows = self.model.parent(array);
        [self.passes[rows].index, self.passes[array].index, self.count(array).unwrap_or(0)]
    }

    /// The first value on the way from `from` to `to` that is in none of the field's holes.
    pub(crate) fn first_allowed(&self, id: FieldId, from: i128, to: i128) -> Option<i128> {
        let field = &self.model.fields[id];
        let way = Span::point(from).hull(Span::point(to));
        let first_in = |part: Span| match field.form {
            Form::Prime => prime::first(part.nearest(from), part.nearest(to)),
            _ => Some(part.nearest(from)),
        };
        if field.parts.is_empty() {
            return first_in(way);
        }
        let parts = field.parts.iter().filter_map(|[low, high]| self.between(low, high));
        let firsts = parts.filter(|part| part.meets(way)).filter_map(first_in);
        firsts.min_by_key(|value| value.abs_diff(from))
    }

    /// `value` if the field allows it, or else the next one below that it does, or else above.
    pub(crate) fn allowed_near(&self, id: FieldId, value: i128, range: Span) -> Option<i128> {
        let value = range.nearest(value);
        self.first_allowed(id, value, range.low)
            .or_else(|| self.first_allowed(id, value, range.high))
    }

    /// Changes the letters of the next word that its form does not allow.
    pub(crate) fn conform(&self, id: FieldId, letters: &mut [u8]) {
        let field = &self.model.fields[id];
        match field.form {
            Form::Balanced => balance(letters),
            Form::Symmetric => {
                let row = self.passes[field.innermost()].index;
                let mirrored =
                    self.letter_tables[id].iter().skip(row).step_by(letters.len().max(1));
                letters.iter_mut().zip(mirrored).take(row).for_each(|(own, other)| *own = *other);
            }
            Form::Free | Form::Prime => {}
        }
    }

    /// The number of passes of a loop that starts now, unless it is negative or has no value.
    pub(crate) fn count(&self, id: LoopId) -> Option<usize> {
        let count = self.eval(&self.model.loops[id].count)?;
        (count >= 0).then(|| usize::try_from(count).unwrap_or(usize::MAX))
    }

    pub(crate) fn total(&self, tally: TallyId) -> i128 {
        self.tallies[tally].total
    }

    /// Like `total`, but the `min` or `max` of no values is one that a value could have.
    pub(crate) fn result(&self, id: TallyId) -> i128 {
        let tally = &self.model.tallies[id];
        match tally.kind {
            TallyKind::Fold(_) => tally.span.nearest(self.total(id)),
            _ => self.total(id),
        }
    }

    #[inline]
    pub(crate) fn start_pass(&mut self, id: LoopId, index: usize, count: usize) {
        self.passes[id] = Pass { index, count };
        let model = self.model;
        let inner = &model.loops[id];
        for &tally in &inner.tallies {
            let start = match model.tallies[tally].kind {
                TallyKind::Fold(Op::Min) => HUGE,
                TallyKind::Fold(Op::Max) => -HUGE,
                _ => 0,
            };
            self.tallies[tally].go_back(start, 0);
        }
        for &array in &inner.kept {
            self.column(array).clear();
        }
        for &field in &inner.given {
            self.values[field] = match &model.fields[field].kind {
                Kind::Previous { tally, first } => {
                    if index == 0 {
                        self.tallies[*tally].total = self.eval(first).unwrap_or(0);
                    }
                    self.total(*tally)
                }
                _ => index as i128 + 1,
            };
        }
    }

    /// Gives the field its next value, and adds that to the tallies.
    #[inline]
    pub(crate) fn record(&mut self, id: FieldId, value: i128) -> Result<(), Repeated> {
        self.values[id] = value;
        let field = &self.model.fields[id];
        if field.feeds.is_empty() && !field.kept { Ok(()) } else { self.feed(id) }
    }

    /// Like `record`, for a word whose length has been recorded.
    pub(crate) fn record_word(&mut self, word: Word, letters: &[u8]) -> Result<(), Repeated> {
        self.words[word.letters].clear();
        self.words[word.letters].extend_from_slice(letters);
        let field = &self.model.fields[word.letters];
        if field.form == Form::Symmetric {
            let table = &mut self.letter_tables[word.letters];
            table.truncate(self.passes[field.innermost()].index * letters.len());
            table.extend_from_slice(letters);
        }
        self.record(word.letters, hash_bytes(letters).into())
    }

    fn feed(&mut self, id: FieldId) -> Result<(), Repeated> {
        let model = self.model;
        let field = &model.fields[id];
        let index = self.passes[field.innermost()].index;
        let value = self.values[id];
        if field.kept {
            let column = self.column(id);
            column.truncate(index);
            column.push(value);
        }
        if field.kept && field.form == Form::Symmetric {
            let [row, column, width] = self.cell(id);
            self.tables[id].truncate(row * width + column);
            self.tables[id].push(value);
        }
        let mut result = Ok(());
        for &(tally, feed) in &field.feeds {
            let kind = model.tallies[tally].kind;
            let feed = &model.tallies[tally].feeds[feed];
            for &partner in &feed.partners {
                self.values[partner] = self.element(partner, index as i128 + 1).unwrap_or(0);
            }
            let terms = feed.terms.iter().map(|term| self.eval(term).unwrap_or(0));
            if !matches!(kind, TallyKind::Repeats | TallyKind::NoRepeats) {
                let term = terms.sum();
                self.tallies[tally].total = match kind {
                    TallyKind::Sum => Span::ALL.nearest(self.total(tally) + term),
                    TallyKind::Fold(op) => op.apply(self.total(tally), term).unwrap_or(term),
                    _ => term,
                };
                continue;
            }
            let key = terms.fold(0, hash_next);
            let running = &mut self.tallies[tally];
            if running.seen.insert(key) {
                running.keys.push(key);
            } else {
                running.total += 1;
                if kind == TallyKind::NoRepeats {
                    result = Err(Repeated(running.keys.len()));
                }
            }
        }
        result
    }

    /// Remembers the tallies until the matching `keep` or `undo`.
    #[inline]
    pub(crate) fn mark(&mut self) {
        for tally in &self.tallies {
            self.marks.push((tally.total, tally.keys.len()));
        }
    }

    #[inline]
    pub(crate) fn keep(&mut self) {
        self.marks.truncate(self.marks.len() - self.tallies.len());
    }

    pub(crate) fn undo(&mut self) {
        let start = self.marks.len() - self.tallies.len();
        for (tally, (total, keys)) in self.tallies.iter_mut().zip(self.marks.drain(start..)) {
            tally.go_back(total, keys);
        }
    }
}

/// The elements of an array so far, for checking that they differ or are in order.
#[derive(Default)]
pub(crate) struct Elements {
    seen: KeySet,
    /// A number, or a word.
    previous: Option<(i128, Vec<u8>)>,
}

pub(crate) enum Misplaced {
    Twice,
    OutOfOrder,
}

impl Elements {
    /// Takes the element that `state` has just recorded.
    pub(crate) fn admit(&mut self, array: &Array, state: &State) -> Result<(), Misplaced> {
        let id = array.atom.field();
        if array.distinct && !self.seen.insert(hash_next(0, state.values[id])) {
            return Err(Misplaced::Twice);
        }
        let Some(direction) = array.sorted else { return Ok(()) };
        let current = match array.atom {
            Atom::Value(_) => (state.values[id], Vec::new()),
            Atom::Word(_) => (0, state.words[id].clone()),
        };
        let is_misplaced = self.previous.as_ref().is_some_and(|previous| match direction {
            Direction::Rising => current < *previous,
            Direction::Falling => current > *previous,
        });
        self.previous = Some(current);
        if is_misplaced { Err(Misplaced::OutOfOrder) } else { Ok(()) }
    }
}

impl Running {
    fn go_back(&mut self, total: i128, keys: usize) {
        self.total = total;
        for key in self.keys.drain(keys.min(self.keys.len())..) {
            self.seen.remove(&key);
        }
    }
}
