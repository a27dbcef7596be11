//! Makes inputs. This file walks the shape, and `retry` draws a block again when it breaks a
//! condition. `count` sizes the input, `sampler` and `draw` pick values, `steer` keeps conditions
//! within reach, and `series`, `word` and `graph` fill arrays, words and edges. `attempts` starts it
//! all again if need be, and `limits` ends it when it grows too large. In a sweep, `choices` take
//! the place of chance, and `chosen` that of the samplers.

mod attempts;
mod choices;
mod chosen;
mod count;
mod draw;
mod graph;
mod landmark;
mod limits;
mod order;
mod peaks;
mod pins;
mod relation;
mod retry;
mod sampler;
mod series;
mod skeleton;
mod steer;
mod word;

pub(crate) use attempts::{check, generate};
pub(crate) use choices::{COUNTLESS, Choices};
pub(crate) use chosen::walk;
pub use sampler::value_cap;

use super::expr::Span;
use super::model::{Atom, Block, FieldId, Item, Line, Model, Place, Repeat, Role, Step};
use super::rng::Rng;
use super::state::{Repeated, State};
use super::text::Text;
use super::{Design, Pattern};
use limits::Meter;
use peaks::Peaks;
use sampler::Samplers;
use xtask_base::cancel::Cancel;

struct Generator<'a> {
    model: &'a Model,
    state: State<'a>,
    text: Text,
    rng: Rng,
    goal: Goal<'a>,
    samplers: Samplers,
    /// In a sweep, they decide every value.
    choices: Option<Choices>,
    peaks: Peaks,
    /// How many tries have just failed. The more, the less that samplers and the size are heeded.
    failures: usize,
    meter: Meter<'a>,
}

/// The kind of input that is asked for.
#[derive(Clone, Copy)]
struct Goal<'a> {
    design: Option<&'a Design>,
    /// The design's.
    pattern: Option<Pattern>,
    /// In a pattern, the count that governs the size.
    governor: Option<FieldId>,
    size: u8,
    /// How far a number may lie from its value that is nearest to zero.
    value_cap: Option<u128>,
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

impl<'a> Goal<'a> {
    fn new(model: &Model, design: Option<&'a Design>, size: u8) -> Self {
        let governor = design.and_then(|design| count::governor(model, design));
        Goal { design, pattern: design.map(|it| it.pattern), governor, size, value_cap: None }
    }
}

impl<'a> Generator<'a> {
    fn new(model: &'a Model, cancel: &'a Cancel, goal: Goal<'a>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut generator = Generator {
            model,
            state: State::new(model),
            text: Text::default(),
            samplers: Samplers::new(model, &mut rng, goal.design),
            choices: None,
            rng,
            goal,
            peaks: Peaks::new(model),
            failures: 0,
            meter: Meter::new(cancel),
        };
        generator.pick_samplers(0..model.fields.len());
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

    fn repeat(&mut self, repeat: &'a Repeat) -> Drawn<'a> {
        if let Some(field) = repeat.unprinted {
            self.value(field)?;
        }
        let id = repeat.body.id;
        let inner = &self.model.loops[id];
        let count = self.passes(id)?;
        let is_tests = |&field: &FieldId| self.model.fields[field].role == Role::Tests(id);
        let varied = self.samplers.style.varied_tests && inner.governors.iter().any(is_tests);
        if self.choices.is_none() {
            self.deal_edges(id, count);
            self.deal(id, count)?;
        }
        let start = self.text.bytes.len();
        for index in 0..count {
            if varied {
                self.samplers.style.pick_shared(&mut self.rng);
                self.pick_samplers(inner.fields.clone());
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
        if self.choices.is_some() {
            return self.chosen_value(id);
        }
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
        self.meter.work += 1;
        self.peaks.note(self.model, id, value);
        self.state.record(id, value).map_err(|repeated| self.repeated(id, repeated))
    }

    fn repeated(&self, id: FieldId, Repeated(keys): Repeated) -> Stuck<'a> {
        Stuck { cause: Cause::Repeated(keys), place: &self.model.fields[id].place }
    }
}
