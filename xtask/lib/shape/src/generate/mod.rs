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
mod order;
mod pins;
mod series;
mod steer;
mod word;

pub(crate) use attempts::{check, generate};
pub use habit::value_cap;

use super::expr::Span;
use super::model::{Atom, Block, FieldId, Item, Line, Model, Place, Repeat, Role, Step};
use super::rng::Rng;
use super::state::{Repeated, State};
use super::text::Text;
use super::{Design, Pattern};
use habit::{Habit, Round};
use limits::Meter;
use xtask_base::cancel::Cancel;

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
    design: Option<&'a Design>,
    /// The design's.
    pattern: Option<Pattern>,
    size: u8,
    /// How far a number may lie from its value that is nearest to zero.
    value_cap: Option<u128>,
    round: Round,
    habits: Vec<Habit>,
    /// For each field that is distinct down a `repeat`, a value to try first in each pass.
    decks: Vec<Vec<i128>>,
    /// In a pattern, the count that governs the size.
    governor: Option<FieldId>,
    /// Each field's largest magnitude so far, and what each rise of a count replaced.
    largest: Vec<i128>,
    rises: Vec<(FieldId, i128)>,
    /// The last range that was searched for its largest prime, and what was found.
    last_prime: Option<(Span, i128)>,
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
        design: Option<&'a Design>,
        seed: u64,
        size: u8,
    ) -> Self {
        let pattern = design.map(|design| design.pattern);
        let mut rng = Rng::new(seed);
        let mut generator = Generator {
            model,
            state: State::new(model),
            text: Text::default(),
            round: Round::new(&mut rng, pattern),
            rng,
            design,
            pattern,
            size,
            value_cap: None,
            habits: vec![Habit::default(); model.fields.len()],
            decks: vec![Vec::new(); model.fields.len()],
            governor: design.and_then(|design| count::governor(model, design)),
            largest: vec![0; model.fields.len()],
            rises: Vec::new(),
            last_prime: None,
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
        let rises = self.rises.len();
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
            for (id, earlier) in self.rises.drain(rises..).rev() {
                self.largest[id] = earlier;
            }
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
        self.deal(id, count)?;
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
            self.item(item)?;
        }
        self.text.end_line();
        Ok(())
    }

    #[inline]
    fn item(&mut self, item: &'a Item) -> Drawn<'a> {
        match item {
            Item::Text(text) => self.text.word(text.as_bytes()),
            Item::One(atom) => self.atom(*atom)?,
            Item::Array(array) => self.array(array)?,
            Item::Joined(parts) => self.joined(parts)?,
        }
        Ok(())
    }

    fn joined(&mut self, parts: &'a [Item]) -> Drawn<'a> {
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.text.join();
            }
            self.item(part)?;
        }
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
        let value = if field.guards.is_empty() && field.budgets.is_empty() && !field.has_holes() {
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
        if value.abs() > self.largest[id] {
            self.rise(id, value.abs());
        }
        self.state.record(id, value).map_err(|repeated| self.repeated(id, repeated))
    }

    fn rise(&mut self, id: FieldId, magnitude: i128) {
        let earlier = std::mem::replace(&mut self.largest[id], magnitude);
        if self.model.fields[id].is_count() {
            self.rises.push((id, earlier));
        }
    }

    fn repeated(&self, id: FieldId, Repeated(keys): Repeated) -> Stuck<'a> {
        Stuck { cause: Cause::Repeated(keys), place: &self.model.fields[id].place }
    }
}
