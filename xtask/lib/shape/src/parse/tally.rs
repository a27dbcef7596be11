//! `sum`, `count` and `distinct`, and `min`, `max` and `gcd` of one name.
//!
//! Their names may lie in blocks that have ended, and in several, as when two kinds of query both
//! have an `x`. So the arguments are parsed once in the scope of each name that can complete them.

use super::typed::{INTEGER, Sort, Typed, combine, fold_of, places_of, scaled};
use super::{Parsed, Parser};
use crate::expr::{Expr, HUGE, Op, Span};
use crate::intervals::Intervals;
use crate::model::{Atom, Feed, FieldId, LoopId, Place, ROOT, Tally, TallyKind};
use crate::text::quoted;

const MOST_TALLIES: usize = 100;

/// An option of a `one of`, with the word that it starts with.
pub(super) struct KindOfLine {
    pub tag: String,
    pub pick: FieldId,
    pub option: usize,
}

impl Parser<'_> {
    /// Parses the argument of `count("2")`.
    pub(super) fn count_of_lines(&mut self) -> Parsed<Typed> {
        let start = self.cursor.start();
        let tag = self.cursor.quotation()?.unwrap_or_default();
        let place = self.cursor.since(start);
        self.refuse_further_tally(&place)?;
        let feed = |kind: &KindOfLine| {
            let term = Expr::Field(kind.pick).with(Op::Equal, Expr::Const(kind.option as i128));
            Feed { field: kind.pick, terms: vec![term], partners: Vec::new() }
        };
        let mut feeds: Vec<Feed> = self.kinds.iter().filter(|it| it.tag == tag).map(feed).collect();
        if feeds.is_empty() {
            let message = format!("no line of a `one of` starts with {}", quoted(tag.as_bytes()));
            return Err(place.mistake(message, "to count a letter, write `count(row, \"S\")`"));
        }
        let owner = self.owner(feeds.iter());
        feeds.retain(|feed| self.model.fields[feed.field].loops.contains(&owner));
        let total = Expr::Tally(self.model.tallies.len());
        let span = self.total_span(owner, &feeds);
        self.model.tallies.push(Tally { kind: TallyKind::Sum, owner, feeds, span });
        Ok(Typed { expr: total, sort: INTEGER })
    }

    /// The innermost open block that has one of these feeds.
    fn owner<'f>(&self, feeds: impl Iterator<Item = &'f Feed> + Clone) -> LoopId {
        let has_feed =
            |id: &LoopId| feeds.clone().any(|it| self.model.fields[it.field].loops.contains(id));
        self.open.iter().copied().rfind(has_feed).unwrap_or(ROOT)
    }

    fn refuse_further_tally(&self, place: &Place) -> Parsed<()> {
        if self.effort.in_tally {
            let help = "put the inner one in a `require` of its own";
            return Err(place.mistake("`sum`, `count` and `distinct` do not nest", help));
        }
        if self.model.tallies.len() >= MOST_TALLIES {
            let message = format!("more than {MOST_TALLIES} uses of `sum`, `count` and `distinct`");
            return Err(place.mistake(message, "leave such conditions to a validator"));
        }
        Ok(())
    }
    /// Parses the arguments of a call that starts at `start`.
    pub(super) fn tally(&mut self, function: &str, start: usize) -> Parsed<Typed> {
        let place = self.cursor.since(start);
        self.refuse_further_tally(&place)?;
        let mut readings = self.readings(function, &place)?;
        let place = self.cursor.since(start);
        let owner = self.owner(readings.iter().map(|(feed, _)| feed));
        readings.retain(|(feed, _)| self.model.fields[feed.field].loops.contains(&owner));

        let places = readings.iter().map(|&(_, places)| places).max().unwrap_or(0);
        let mut feeds = Vec::new();
        for (mut feed, own_places) in readings {
            feed.terms[0] = scaled(feed.terms[0].clone(), places - own_places);
            feeds.push(feed);
        }
        let total = Expr::Tally(self.model.tallies.len());
        if let Some(op) = fold_of(function) {
            let blind = Intervals::blind(&self.model);
            let terms = feeds.iter().map(|feed| blind.span(&feed.terms[0]));
            let mut span = terms.reduce(Span::hull).unwrap_or(Span::ALL);
            if op == Op::Gcd {
                span = Span::new(0, span.magnitude());
            }
            self.model.tallies.push(Tally { kind: TallyKind::Fold(op), owner, feeds, span });
            return Ok(Typed { expr: total, sort: Sort::Number { places } });
        }
        if function != "distinct" {
            let span = self.total_span(owner, &feeds);
            self.model.tallies.push(Tally { kind: TallyKind::Sum, owner, feeds, span });
            return Ok(Typed { expr: total, sort: Sort::Number { places } });
        }
        if matches!(&feeds[..], [feed] if self.model.fields[feed.field].innermost() == owner) {
            let help = "put the `require` after the `repeat`, not in it; or write `a != b`";
            return Err(place.mistake("`distinct` sees only one value here", help));
        }
        let span = Span::new(0, HUGE);
        self.model.tallies.push(Tally { kind: TallyKind::Repeats, owner, feeds, span });
        Ok(Typed { expr: total.with(Op::Equal, Expr::Const(0)), sort: Sort::Truth })
    }

    /// A feed, with its places, for each name that is the last one in the arguments.
    fn readings(&mut self, function: &str, place: &Place) -> Parsed<Vec<(Feed, u32)>> {
        let before = self.cursor.clone();
        let operands = self.effort.operands;
        let own_scope = std::mem::take(&mut self.scope);
        let mut readings = Vec::new();
        let mut after = before.clone();
        let mut furthest = None;
        self.effort.in_tally = true;
        for index in 0..self.declared.len().max(1) {
            self.scope = self.declared.get(index).cloned().unwrap_or_default();
            self.cursor = before.clone();
            self.effort.operands = operands;
            let reading = self.arguments(function).and_then(|(terms, places)| {
                Ok(self.feed(terms, place)?.map(|feed| (feed, places)))
            });
            match reading {
                Ok(reading) => {
                    after = self.cursor.clone();
                    readings.extend(reading);
                }
                Err(mistake) => {
                    let known = self.scope.iter().filter(|name| before.rest().contains(name.text));
                    let rank = (self.cursor.start(), known.count());
                    if furthest.as_ref().is_none_or(|(best, _)| rank >= *best) {
                        furthest = Some((rank, mistake));
                    }
                }
            }
        }
        self.effort.in_tally = false;
        self.scope = own_scope;
        self.cursor = after;
        match furthest {
            _ if !readings.is_empty() => Ok(readings),
            Some((_, mistake)) => Err(mistake),
            None => Err(place.mistake(format!("`{function}` needs a name"), "as in `sum(n)`")),
        }
    }

    /// `None` unless the terms use the last name in scope.
    fn feed(&self, terms: Vec<Expr>, place: &Place) -> Parsed<Option<Feed>> {
        let fields: Vec<_> = terms.iter().flat_map(Expr::fields).collect();
        let (Some(&field), Some(last)) = (fields.iter().max(), self.scope.last()) else {
            return Ok(None);
        };
        let is_length = matches!(last.atom, Atom::Word(word) if word.length == field);
        if field != last.atom.field() && !is_length {
            return Ok(None);
        }
        let model = &self.model;
        let own = model.fields[field].innermost();
        let mut partners = fields;
        partners.retain(|&other| model.in_array(other) && model.fields[other].innermost() != own);
        let length = |field: usize| &model.loops[model.fields[field].innermost()].count;
        if partners.iter().any(|&other| !model.in_array(field) || length(other) != length(field)) {
            let help = "an array goes with earlier values, or with arrays of the same length";
            return Err(place.mistake("these values do not pair up", help));
        }
        Ok(Some(Feed { field, terms, partners }))
    }

    fn arguments(&mut self, function: &str) -> Parsed<(Vec<Expr>, u32)> {
        let start = self.cursor.start();
        let first = self.either()?;
        if function == "distinct" {
            let mut terms = vec![first.expr];
            while self.cursor.eat(",") {
                terms.push(self.either()?.expr);
            }
            return Ok((terms, 0));
        }
        let term = if function == "count" { self.counted(first, start)? } else { first };
        let places = places_of(&term, &self.cursor.since(start))?;
        Ok((vec![term.expr], places))
    }

    /// What one value of `subject` adds to a `count`.
    fn counted(&mut self, subject: Typed, start: usize) -> Parsed<Typed> {
        self.cursor.expect(",", "write `count(x, 0)` or `count(row, \"S\")`")?;
        let word = self.scope.iter().find_map(|name| match name.atom {
            Atom::Word(word) if subject.expr == Expr::Field(word.letters) => Some(word),
            _ => None,
        });
        let Some(word) = word else {
            let value = self.compared_with(&subject)?;
            let matches = combine(Op::Equal, subject, value, &self.cursor.since(start))?;
            return Ok(Typed { expr: matches.expr, sort: INTEGER });
        };
        let start = self.cursor.start();
        let text = match self.cursor.quotation()? {
            Some(text) => text,
            None => self.cursor.take_while(|c| c != ')' && !c.is_whitespace()).to_owned(),
        };
        let field = &self.model.fields[word.letters];
        match *text.as_bytes() {
            [letter] if field.alphabet().contains(&letter) => {
                Ok(Typed { expr: word.occurrences(letter), sort: INTEGER })
            }
            _ => {
                let message =
                    format!("{} is no letter of `{}`", quoted(text.as_bytes()), field.name);
                Err(self.cursor.since(start).mistake(message, "count one letter of its class"))
            }
        }
    }

    fn total_span(&self, owner: LoopId, feeds: &[Feed]) -> Span {
        let blind = Intervals::blind(&self.model);
        feeds.iter().fold(Span::point(0), |total, feed| {
            let loops = &self.model.fields[feed.field].loops;
            let outside = loops.iter().position(|&id| id == owner).map_or(0, |at| at + 1);
            let part = Op::Mul.spread(blind.passes(&loops[outside..]), blind.span(&feed.terms[0]));
            Op::Add.spread(total, part)
        })
    }
}
