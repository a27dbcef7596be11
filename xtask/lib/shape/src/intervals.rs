//! What an expression can still come to, when only the start of an input is known.

use super::expr::{Expr, HUGE, Op, Span};
use super::model::{FieldId, Kind, LoopId, LoopKind, Model, TallyId, TallyKind};
use super::state::State;

/// How many dependent bounds are followed before a field's span over all inputs is taken instead.
const DEPTH: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Intervals<'a> {
    model: &'a Model,
    state: Option<&'a State<'a>>,
    /// The fields before this one have their values.
    known: FieldId,
    /// The values being considered for the next field.
    trial: Option<Span>,
    /// Whether later counts are taken to be as near to the trial as they can.
    balanced: bool,
    /// For each field, the end at which it is taken to lie. It may be empty.
    held: &'a [Option<End>],
    depth: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum End {
    Low,
    High,
}

/// What a sum has yet to gain.
pub(crate) struct Ahead {
    /// In this pass of the next field's loop.
    pub now: Span,
    pub later: Span,
    /// About how many terms make up `later`.
    pub turns: i128,
    /// Whether `later` may have any.
    goes_on: bool,
}

impl<'a> Intervals<'a> {
    /// Before any of the input is known.
    pub(crate) fn blind(model: &'a Model) -> Self {
        Intervals {
            model,
            state: None,
            known: 0,
            trial: None,
            balanced: false,
            held: &[],
            depth: 0,
        }
    }

    /// When `field` is next, and takes a value in `trial`.
    pub(crate) fn at(state: &'a State<'a>, field: FieldId, trial: Option<Span>) -> Self {
        let blind = Intervals::blind(state.model);
        Intervals { state: Some(state), known: field, trial, depth: DEPTH, ..blind }
    }

    pub(crate) fn balanced(self) -> Self {
        Intervals { balanced: true, ..self }
    }

    pub(crate) fn holding(self, held: &'a [Option<End>]) -> Self {
        Intervals { held, ..self }
    }

    pub(crate) fn allows(&self, condition: &Expr) -> bool {
        self.span(condition).high >= 1
    }

    pub(crate) fn span(&self, expr: &Expr) -> Span {
        match expr {
            Expr::Const(value) => Span::point(*value),
            Expr::Field(field) => self.field(*field),
            Expr::Lookup(field, table) => {
                let indices = Span::new(0, table.len() as i128 - 1).towards(self.field(*field));
                let entries = &table[indices.low as usize..=indices.high as usize];
                entries
                    .iter()
                    .map(|&entry| Span::point(entry))
                    .fold(Span::new(HUGE, -HUGE), Span::hull)
            }
            Expr::Occurrences { length, .. } => Span::new(0, self.field(*length).high.max(0)),
            Expr::Element(array, position) => self.element(*array, self.span(position)),
            Expr::Letter(letters, position) => {
                let position = self.span(position);
                let known = self.past(*letters).filter(|_| position.is_point());
                let letter = known.and_then(|state| state.letter(*letters, position.low));
                letter.map_or(Span::ALL, Span::point)
            }
            Expr::Matches(array, value) => {
                let value = self.span(value);
                let Some(state) = self.past(*array) else {
                    let passes = self.passes(&[self.model.fields[*array].innermost()]);
                    return Span::new(0, passes.high);
                };
                let most = state.matches(*array, value);
                Span::new(if value.is_point() { most } else { 0 }, most)
            }
            Expr::Tally(id) => self.tally(*id),
            Expr::Binary(op, left, right) => op.spread(self.span(left), self.span(right)),
        }
    }

    /// The state, if the field has its value there.
    fn past(&self, field: FieldId) -> Option<&'a State<'a>> {
        if field < self.known { self.state } else { None }
    }

    fn element(&self, array: FieldId, position: Span) -> Span {
        let field = &self.model.fields[array];
        let Some(state) = self.state else { return field.span };
        if position.is_point() {
            let next = state.passes[field.innermost()].index as i128 + 1;
            let trial = if array == self.known { self.trial } else { None };
            if let Some(trial) = trial
                && position.low == next
            {
                return trial;
            }
            if (array < self.known || trial.is_some())
                && let Some(value) = state.element(array, position.low)
            {
                return Span::point(value);
            }
        }
        field.span
    }

    fn tally(&self, id: TallyId) -> Span {
        let tally = &self.model.tallies[id];
        let Some(state) = self.state else { return tally.span };
        if tally.feeds.iter().all(|feed| feed.field < self.known) {
            return Span::point(state.result(id));
        }
        if self.trial.is_none() || tally.feeds.iter().all(|feed| feed.field != self.known) {
            return tally.span;
        }
        let total = Span::point(state.total(id));
        // A bound of the next field may name a tally, but never one that the field feeds.
        let ahead = self.ahead(state, id);
        match (tally.kind, &tally.feeds[..]) {
            (TallyKind::Sum, _) => Op::Add.spread(Op::Add.spread(total, ahead.now), ahead.later),
            (TallyKind::Fold(op), [_]) => {
                let so_far = op.spread(total, ahead.now);
                if ahead.goes_on { so_far.hull(op.spread(so_far, tally.span)) } else { so_far }
            }
            _ => tally.span,
        }
    }

    fn field(&self, id: FieldId) -> Span {
        let field = &self.model.fields[id];
        match (self.state, self.trial) {
            (Some(state), _) if id < self.known && !field.paired => {
                return Span::point(state.values[id]);
            }
            (_, Some(trial)) if id == self.known => return trial,
            _ => {}
        }
        let mut span = field.span;
        if self.depth > 0 && !matches!(field.kind, Kind::Letters(_)) {
            let deeper = Intervals { depth: self.depth - 1, ..*self };
            let bounds = Span::new(deeper.span(&field.low).low, deeper.span(&field.high).high);
            span = span.towards(bounds);
        }
        match (self.held.get(id), self.trial) {
            (Some(Some(End::Low)), _) => Span::point(span.low),
            (Some(Some(End::High)), _) => Span::point(span.high),
            (_, Some(trial)) if self.balanced && field.is_count() => span.towards(trial),
            _ => span,
        }
    }

    /// How often the innermost of these nested loops is passed.
    pub(crate) fn passes(&self, loops: &[LoopId]) -> Span {
        loops.iter().fold(Span::point(1), |passes, &id| {
            let inner = &self.model.loops[id];
            let count = match inner.kind {
                LoopKind::Option => Span::new(0, 1),
                _ => Span::new(0, HUGE).towards(self.span(&inner.count)),
            };
            Op::Mul.spread(passes, count)
        })
    }

    /// The terms of a sum from the next field on, which must lie in the sum's block.
    pub(crate) fn ahead(&self, state: &State, tally: TallyId) -> Ahead {
        let model = self.model;
        let tally = &model.tallies[tally];
        let here = &model.fields[self.known].loops;
        let outside = here.iter().position(|&id| id == tally.owner).map_or(0, |at| at + 1);
        let mut ahead =
            Ahead { now: Span::point(0), later: Span::point(0), turns: 0, goes_on: false };
        for feed in &tally.feeds {
            let there = &model.fields[feed.field].loops;
            let shared = here.iter().zip(there).take_while(|(a, b)| a == b).count();
            let term = &feed.terms[0];
            if feed.field >= self.known {
                if here.len() == shared && there.len() == shared {
                    ahead.now = Op::Add.spread(ahead.now, self.span(term));
                } else {
                    ahead.add(self.passes(&there[shared..]), self.span(term));
                }
            }
            for level in outside..shared {
                let pass = state.passes[there[level]];
                let left = Span::point((pass.count - pass.index - 1) as i128);
                let known = model.loops[there[level]].fields.start;
                let afresh = Intervals { known, trial: None, ..*self };
                let passes = Op::Mul.spread(left, afresh.passes(&there[level + 1..]));
                ahead.add(passes, afresh.span(term));
                if passes.low == 0 {
                    ahead.turns = (ahead.turns + left.low).min(HUGE);
                }
            }
        }
        ahead
    }
}

impl Ahead {
    fn add(&mut self, passes: Span, term: Span) {
        self.later = Op::Add.spread(self.later, Op::Mul.spread(passes, term));
        self.turns = (self.turns + passes.low).min(HUGE);
        self.goes_on |= passes.high > 0;
    }
}
