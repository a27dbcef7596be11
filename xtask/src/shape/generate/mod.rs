//! Makes inputs. This file walks the shape and draws a block again when it breaks a condition.
//! `count` sizes the input, `habit` and `draw` pick values, `steer` keeps conditions within reach,
//! and `series` and `graph` fill arrays, words and edges. `attempts` starts it all again if need be,
//! and `limits` ends it when it grows too large.

mod attempts;
mod count;
mod draw;
mod graph;
mod habit;
mod limits;
mod series;
mod steer;

pub use attempts::{check, generate};

use super::Pattern;
use super::expr::Span;
use super::model::{Atom, Block, FieldId, Item, Line, Model, Place, Repeat, Role, Step};
use super::rng::Rng;
use super::state::{Repeated, State};
use super::text::Text;
use crate::cancel::Cancel;
use habit::{Habit, Round};
use limits::Meter;

/// How often a block is drawn before the block around it is drawn again instead.
const TRIES: usize = 24;
/// A block that has used up its tries costs the block around it this many.
const INNER_FAILURE: usize = 8;
/// Each value of a full `distinct` allows this many tries to find the last free one.
const TRIES_PER_KEY: usize = 16;
/// An attempt may take this many steps, and some more for each byte that it has printed.
const FREE_WORK: usize = 20_000;
const WORK_PER_BYTE: usize = 24;

struct Generator<'a> {
    model: &'a Model,
    state: State<'a>,
    text: Text,
    rng: Rng,
    pattern: Option<Pattern>,
    size: u8,
    round: Round,
    habits: Vec<Habit>,
    /// In a pattern, the count that governs the size, and the largest value that it has taken.
    governor: Option<FieldId>,
    largest: u64,
    /// How many tries have just failed. The more, the less that habits and the size are heeded.
    strain: usize,
    work: usize,
    most_text: usize,
    meter: Meter<'a>,
}

/// Why drawing stopped, and at which part of the shape.
#[derive(Clone, Copy)]
struct Stuck<'a> {
    cause: Cause,
    place: &'a Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Unmet,
    /// A `distinct` with this many keys got one of them again.
    Repeated(usize),
    /// An inner block used up its tries.
    Tired,
    OutOfWork,
    TooLong,
    /// More values must be held at once than memory may have room for.
    TooMany,
    /// A check has looked for as long as it may.
    SeenEnough,
    Interrupted,
}

type Drawn<'a, T = ()> = Result<T, Stuck<'a>>;

fn unmet(place: &Place) -> Stuck<'_> {
    Stuck { cause: Cause::Unmet, place }
}

impl<'a> Generator<'a> {
    fn new(
        model: &'a Model,
        cancel: &'a Cancel,
        pattern: Option<Pattern>,
        seed: u64,
        size: u8,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let mut generator = Generator {
            model,
            state: State::new(model),
            text: Text::default(),
            round: Round::new(&mut rng, pattern),
            rng,
            pattern,
            size,
            habits: vec![Habit::default(); model.fields.len()],
            governor: pattern.and_then(|pattern| count::governor(model, pattern)),
            largest: 0,
            strain: 0,
            work: 0,
            most_text: 0,
            meter: Meter::new(cancel),
        };
        generator.pick_habits(0..model.fields.len());
        generator
    }

    fn steps(&mut self, block: &'a Block, index: usize, count: usize) -> Drawn<'a> {
        self.state.start_pass(block.id, index, count);
        for step in &block.steps {
            match step {
                Step::Line(line) => self.line(line)?,
                Step::Repeat(repeat) => self.repeat(repeat)?,
                Step::OneOf { pick, options } => self.one_of(*pick, options)?,
                Step::Graph(graph) => self.graph(graph)?,
                Step::Require(condition) if self.state.holds(&condition.expr) => {}
                Step::Require(condition) => return Err(unmet(&condition.place)),
            }
        }
        Ok(())
    }

    /// Calls `draw` until it succeeds, taking back what each failure printed and tallied.
    fn retry<T>(&mut self, mut draw: impl FnMut(&mut Self) -> Drawn<'a, T>) -> Drawn<'a, T> {
        let strain = self.strain;
        let start = self.text.bytes.len();
        let mut tries = 0;
        loop {
            self.work += 1;
            self.state.mark();
            let result = draw(self);
            self.strain = strain;
            let Err(Stuck { cause, place }) = result else {
                self.state.keep();
                return result;
            };
            self.most_text = self.most_text.max(self.text.bytes.len());
            self.text.bytes.truncate(start);
            self.state.undo();
            tries += if cause == Cause::Tired { INNER_FAILURE } else { 1 };
            let most_tries = match cause {
                Cause::Unmet | Cause::Tired => TRIES,
                Cause::Repeated(keys) => TRIES + TRIES_PER_KEY * keys,
                _ => return result,
            };
            self.poll(place)?;
            if self.work > FREE_WORK + WORK_PER_BYTE * self.most_text {
                return Err(Stuck { cause: Cause::OutOfWork, place });
            }
            if tries >= most_tries {
                return Err(Stuck { cause: Cause::Tired, place });
            }
            self.strain = strain + tries;
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Drawn<'a> {
        if let Some(field) = repeat.unprinted {
            self.value(field)?;
        }
        let id = repeat.body.id;
        let inner = &self.model.loops[id];
        let count = self.passes(id)?;
        let is_tests = |&field: &FieldId| self.model.fields[field].role == Role::Tests(id);
        let varied = self.round.varied_tests && inner.governors.iter().any(is_tests);
        let start = self.text.bytes.len();
        for index in 0..count {
            if varied {
                self.round.pick_shared(&mut self.rng);
                self.pick_habits(inner.fields.clone());
            }
            self.retry(|this| {
                let start = this.text.bytes.len();
                this.steps(&repeat.body, index, count)?;
                if repeat.ends_at(&this.text.bytes[start..]) {
                    Err(unmet(&inner.place))
                } else {
                    Ok(())
                }
            })?;
            self.end_pass(id, start)?;
        }
        Ok(())
    }

    fn one_of(&mut self, pick: FieldId, options: &'a [Block]) -> Drawn<'a> {
        self.retry(|this| {
            let option = this.value(pick)?;
            this.steps(&options[option as usize], 0, 1)
        })
    }

    fn line(&mut self, line: &'a Line) -> Drawn<'a> {
        for item in &line.items {
            match item {
                Item::Text(text) => self.text.word(text.as_bytes()),
                Item::One(atom) => self.atom(*atom)?,
                Item::Array(array) => self.array(array)?,
            }
        }
        self.text.end_line();
        Ok(())
    }

    #[inline]
    fn atom(&mut self, atom: Atom) -> Drawn<'a> {
        match atom {
            Atom::Value(id) => {
                let value = self.value(id)?;
                self.text.value(&self.model.fields[id].kind, value);
            }
            Atom::Word(word) => {
                let letters = self.word(word)?;
                self.text.word(&letters);
            }
        }
        Ok(())
    }

    /// Draws and records the field's next value.
    #[inline]
    fn value(&mut self, id: FieldId) -> Drawn<'a, i128> {
        let field = &self.model.fields[id];
        let range = self.range(id)?;
        let value = if field.guards.is_empty() && field.budgets.is_empty() {
            self.draw(id, range)
        } else {
            self.steer(id, range)?
        };
        self.record(id, value)?;
        Ok(value)
    }

    #[inline]
    fn range(&self, id: FieldId) -> Drawn<'a, Span> {
        self.state.range(id).ok_or(unmet(&self.model.fields[id].place))
    }

    #[inline]
    fn record(&mut self, id: FieldId, value: i128) -> Drawn<'a> {
        self.work += 1;
        if self.governor == Some(id) {
            self.largest = self.largest.max(value.try_into().unwrap_or(0));
        }
        self.state.record(id, value).map_err(|repeated| self.repeated(id, repeated))
    }

    fn repeated(&self, id: FieldId, Repeated(keys): Repeated) -> Stuck<'a> {
        Stuck { cause: Cause::Repeated(keys), place: &self.model.fields[id].place }
    }
}
