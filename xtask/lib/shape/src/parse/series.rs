//! What ties a pass to the others: positions, `prev`, elements, and orders down a `repeat`.

use super::typed::{INTEGER, Sort, Typed, combine};
use super::values::Values;
use super::{Name, Parsed, Parser};
use crate::expr::{Expr, HUGE, Op, Span};
use crate::intervals::Intervals;
use crate::model::{
    Atom, Direction, Feed, FieldId, Guard, Kind, LoopId, LoopKind, Place, ROOT, Tally, TallyId,
    TallyKind,
};

/// A `prev(name)` whose loop is still open. The name may be yet to come.
pub(crate) struct Awaited<'a> {
    name: &'a str,
    previous: FieldId,
    is_ahead: bool,
}

impl<'a> Parser<'a> {
    /// The `i` of `as i`, if that comes next.
    pub(super) fn position_name(&mut self) -> Parsed<Option<(&'a str, Place)>> {
        if !self.cursor.keyword("as") {
            return Ok(None);
        }
        let place = self.cursor.here();
        Ok(Some((self.new_name("a name", "write `repeat n as i:` or `a[n as i]`")?, place)))
    }

    /// To be called when the loop has just been opened.
    pub(super) fn name_position(&mut self, name: Option<(&'a str, Place)>) -> Parsed<()> {
        let Some((text, place)) = name else { return Ok(()) };
        let series = self.model.series(&self.open);
        let last = self.model.loops[series].count.clone().with(Op::Max, Expr::Const(1));
        let id = self.given(text, Kind::Position, series, [Expr::Const(1), last], &place)?;
        self.scope.push(Name { text, atom: Atom::Value(id) });
        Ok(())
    }

    fn given(
        &mut self,
        name: &str,
        kind: Kind,
        series: LoopId,
        [low, high]: [Expr; 2],
        place: &Place,
    ) -> Parsed<FieldId> {
        let id = self.field(name.to_owned(), kind, low, high, place.clone())?;
        self.model.fields[id].loops = self.model.loops[series].path.clone();
        self.model.loops[series].given.push(id);
        Ok(id)
    }

    /// A field for a value of the pass before. Its tally is yet to be fed.
    fn previous(
        &mut self,
        series: LoopId,
        first: i128,
        span: Span,
        place: &Place,
    ) -> Parsed<(FieldId, TallyId)> {
        let tally = self.model.tallies.len();
        let owner = self.model.parent(series);
        self.model.tallies.push(Tally { kind: TallyKind::Last, owner, feeds: Vec::new(), span });
        let kind = Kind::Previous { tally, first: Expr::Const(first) };
        let ends = [span.low, span.high].map(Expr::Const);
        Ok((self.given("prev", kind, series, ends, place)?, tally))
    }

    /// Parses the argument of `prev`.
    pub(super) fn previous_of(&mut self) -> Parsed<Typed> {
        let place = self.cursor.here();
        let Some(name) = self.cursor.name() else {
            return Err(self.cursor.expected("a name", "write it like `x: prev(x)..100`"));
        };
        self.refuse_in_tally(&place)?;
        let known = self.scope.iter().find(|other| other.text == name).map(|name| name.atom);
        let field = known.map(|atom| &self.model.fields[atom.field()]);
        let series = self.model.series(field.map_or(&self.open, |field| &field.loops));
        if series == ROOT || !self.open.contains(&series) {
            let help = "use it in the `repeat` or the array that the name belongs to";
            return Err(place.mistake(format!("`{name}` has no previous value here"), help));
        }
        let assumed = self.assumed.iter().find(|(id, _)| *id == self.model.fields.len());
        let span = field.map(|field| field.span).or(assumed.map(|&(_, span)| span));
        let (previous, _) = self.previous(series, 0, span.unwrap_or(Span::ALL), &place)?;
        self.awaited.push(Awaited { name, previous, is_ahead: known.is_none() });
        Ok(match known.map(|atom| self.value_of(atom)) {
            Some(Typed { expr: Expr::Lookup(_, table), sort }) => {
                Typed { expr: Expr::Lookup(previous, table), sort }
            }
            Some(Typed { sort, .. }) => Typed { expr: Expr::Field(previous), sort },
            None => Typed { expr: Expr::Field(previous), sort: INTEGER },
        })
    }

    /// Ties each `prev` of a loop that ends here to its name.
    pub(super) fn settle_previous(&mut self, series: LoopId) -> Parsed<()> {
        let model = &mut self.model;
        let (due, later) = std::mem::take(&mut self.awaited)
            .into_iter()
            .partition(|awaited| model.fields[awaited.previous].innermost() == series);
        self.awaited = later;
        for Awaited { name, previous, is_ahead } in due as Vec<Awaited> {
            let start = model.loops[series].fields.start;
            let mut named: Vec<FieldId> = (start..model.fields.len()).collect();
            named.retain(|&id| {
                let field = &model.fields[id];
                field.name == name && !field.is_given() && model.series(&field.loops) == series
            });
            let place = &model.fields[previous].place;
            let is_integer =
                |&id: &FieldId| matches!(model.fields[id].kind, Kind::Number { places: 0 });
            if named.is_empty() || is_ahead && !named.iter().all(is_integer) {
                let help =
                    "`prev` takes a name of its own block; before that name, only an integer";
                return Err(place.mistake(format!("`{name}` has no previous value here"), help));
            }
            let reach = named
                .iter()
                .map(|&id| model.fields[id].span)
                .fold(model.fields[named[0]].span, Span::hull);
            // Where nothing but `prev` limits the name from below, it starts from 0.
            let assumed = self.assumed.iter().find(|(id, _)| *id == previous);
            let unassumed = if reach.low < -HUGE / 1000 { 0 } else { reach.low };
            let least = assumed.map_or(unassumed, |(_, span)| span.low);
            if is_ahead {
                let span = Span::new(least, reach.high.max(least));
                self.found.push((previous, assumed.map_or(span, |(_, old)| old.hull(reach))));
            }
            let low = &model.fields[named[0]].low;
            let value = if low.precedes(start) { low.clone() } else { Expr::Const(least) };
            if let Kind::Previous { tally, first } = &mut model.fields[previous].kind {
                *first = value;
                model.tallies[*tally].feeds = named.into_iter().map(feed_of).collect();
            }
        }
        Ok(())
    }

    pub(super) fn refuse_outside_series(&self, place: &Place) -> Parsed<()> {
        if self.model.series(&self.open) == ROOT {
            let help = "write it for an array, as in `a[n]: sorted 1..9`, or under a `repeat`";
            return Err(place.mistake("one value has no order, and nothing to differ from", help));
        }
        Ok(())
    }

    /// Makes the next field's values lie at least `gap` beyond that of the pass before.
    pub(super) fn put_in_order(
        &mut self,
        values: &mut Values,
        direction: Direction,
        gap: i128,
        place: &Place,
    ) -> Parsed<()> {
        let series = self.model.series(&self.open);
        let first = if direction == Direction::Rising { -HUGE } else { HUGE };
        let (previous, tally) = self.previous(series, first, Span::ALL, place)?;
        self.model.tallies[tally].feeds.push(feed_of(previous + 1));
        let previous = Expr::Field(previous);
        match direction {
            Direction::Rising => values.low = values.low.clone().with(Op::Max, previous.plus(gap)),
            Direction::Falling => {
                values.high = values.high.clone().with(Op::Min, previous.plus(-gap))
            }
        }
        Ok(())
    }

    /// Lets no value of a field come twice in the passes around it.
    pub(super) fn ban_repeats(&mut self, field: FieldId) {
        let owner = self.model.parent(self.model.series(&self.open));
        let expr = Expr::Tally(self.model.tallies.len()).with(Op::Equal, Expr::Const(0));
        let feeds = vec![feed_of(field)];
        let span = Span::new(0, HUGE);
        self.model.tallies.push(Tally { kind: TallyKind::Repeats, owner, feeds, span });
        let place = self.model.fields[field].place.clone();
        let loops = self.model.loops[owner].path.clone();
        self.model.guards.push(Guard { expr, place, loops, stated: false });
    }

    /// Parses what follows `name[`.
    pub(super) fn element(&mut self, name: &str, place: &Place) -> Parsed<Typed> {
        self.refuse_in_tally(place)?;
        let column = self.column(name);
        let atom = column.map_or_else(|| self.resolve(name, place), Ok)?;
        let start = self.cursor.start();
        let position = self.sum()?;
        let span = Intervals::blind(&self.model).span(&position.expr);
        if position.sort != INTEGER || span.high < 1 {
            let help = "positions are integers, and count from 1";
            return Err(self.cursor.since(start).mistake("there is no such position", help));
        }
        self.cursor.expect("]", "close the bracket")?;
        let position = Box::new(position.expr);
        match (column, atom) {
            (Some(_), _) => self.of_elements(atom, |array| Expr::Element(array, position), place),
            (None, Atom::Word(word)) => {
                Ok(Typed { expr: Expr::Letter(word.letters, position), sort: Sort::Word })
            }
            (None, Atom::Value(_)) => {
                let help = "only an array or a word has positions; `prev(x)` is one pass earlier";
                Err(place.mistake(format!("`{name}` is one value"), help))
            }
        }
    }

    /// An element has the sort of its array. For a choice, it must be turned into its word.
    fn of_elements(
        &mut self,
        atom: Atom,
        element: impl FnOnce(FieldId) -> Expr,
        place: &Place,
    ) -> Parsed<Typed> {
        /// Each word adds a few operands to the expression.
        const MOST_WORDS: usize = 100;
        self.model.fields[atom.field()].kept = true;
        let element = element(atom.field());
        let Typed { expr, sort } = self.value_of(atom);
        let Expr::Lookup(_, table) = expr else { return Ok(Typed { expr: element, sort }) };
        if table.len() > MOST_WORDS {
            let message = format!("an array of more than {MOST_WORDS} words has no positions");
            return Err(place.mistake(message, "use a range or a letter class"));
        }
        let entries = table.into_iter().zip(0..);
        let expr = entries.fold(Expr::Const(0), |sum, (entry, index)| {
            sum.with(Op::Add, element.clone().with(Op::Equal, Expr::Const(index)).times(entry))
        });
        Ok(Typed { expr, sort })
    }

    /// An array, or a name of a counted `repeat` that has ended, whose elements can be named here.
    fn column(&self, name: &str) -> Option<Atom> {
        let model = &self.model;
        if let Some(known) = self.scope.iter().find(|known| known.text == name) {
            return model.in_array(known.atom.field()).then_some(known.atom);
        }
        let names = self.declared.iter().filter_map(|scope| scope.last());
        names.filter(|known| known.text == name).map(|known| known.atom).rfind(|atom| {
            let own = model.fields[atom.field()].innermost();
            let inner = &model.loops[own];
            let is_unprinted = matches!(inner.count, Expr::Field(id) if matches!(model.fields[id].kind, Kind::Length));
            matches!(inner.kind, LoopKind::Block | LoopKind::Edges)
                && !is_unprinted
                && self.open.contains(&model.parent(own))
        })
    }

    /// The arguments of `count(a, s)`, if `s` is not known until after `a`, so that no running
    /// count will do. Otherwise the cursor stays.
    pub(super) fn later_matches(&mut self) -> Option<Typed> {
        let before = self.cursor.clone();
        let tallies = self.model.tallies.len();
        let fields = self.model.fields.len();
        let matches = self.matches(tallies);
        if matches.is_none() && self.model.fields.len() == fields {
            self.model.tallies.truncate(tallies);
        }
        if matches.is_none() {
            self.cursor = before;
        }
        matches
    }

    fn matches(&mut self, earlier_tallies: usize) -> Option<Typed> {
        let place = self.cursor.here();
        let name = self.cursor.name()?;
        let atom = self.column(name)?;
        if self.effort.in_tally || !self.cursor.eat(",") {
            return None;
        }
        let value = self.sum().ok()?;
        let array = atom.field();
        if value.expr.precedes(array) && self.model.tallies.len() == earlier_tallies {
            return None;
        }
        let own = self.value_of(atom);
        let Expr::Binary(_, left, wanted) =
            combine(Op::Equal, own.clone(), value, &place).ok()?.expr
        else {
            return None;
        };
        if *left != own.expr {
            return None;
        }
        self.model.fields[array].kept = true;
        let expr = match own.expr {
            Expr::Lookup(_, table) => {
                table.into_iter().zip(0..).fold(Expr::Const(0), |sum, (entry, index)| {
                    let is_wanted = wanted.clone().with(Op::Equal, Expr::Const(entry));
                    let count = Expr::Matches(array, Box::new(Expr::Const(index)));
                    sum.with(Op::Add, is_wanted.with(Op::Mul, count))
                })
            }
            _ => Expr::Matches(array, wanted),
        };
        Some(Typed { expr, sort: INTEGER })
    }

    fn refuse_in_tally(&self, place: &Place) -> Parsed<()> {
        if self.effort.in_tally {
            let message = "`sum` and its like take no position and no `prev`";
            return Err(place.mistake(message, "there, an array's name stands for each element"));
        }
        Ok(())
    }
}

fn feed_of(field: FieldId) -> Feed {
    Feed { field, terms: vec![Expr::Field(field)], partners: Vec::new() }
}
