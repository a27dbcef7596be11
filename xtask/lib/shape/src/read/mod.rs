//! Reads an input by its shape, to check it or to take it apart.

mod atom;
mod edges;
mod guess;
mod scan;
mod tape;
mod tests_in;

pub(crate) use edges::{Parts, check as check_edges};
pub(crate) use tape::{Cells, Run, Tag, Tape};
pub(crate) use tests_in::{count_of_tests, tests_in};

use super::model::{Array, Block, FieldId, Graph, Item, Line, LoopId, Model, Place, Step};
use super::state::{Elements, Misplaced, State};
use super::text::quoted;
use super::{Halt, Misfit};
use scan::{Layout, Scanner};
use xtask_base::cancel::Cancel;

/// Reading may take this many steps, and some more for each byte. Only nested options that start
/// alike, or a huge count of passes that print nothing, come near it.
const FREE_WORK: usize = 1 << 20;
const WORK_PER_BYTE: usize = 64;
const STEPS_BETWEEN_POLLS: usize = 1024;

struct Reader<'a> {
    model: &'a Model,
    cancel: &'a Cancel,
    state: State<'a>,
    scanner: Scanner<'a>,
    /// Left empty when only checking.
    tape: Tape,
    purpose: Purpose,
    /// The latest cell of each field.
    cells: Vec<usize>,
    /// Of the faults that another option got round, the one furthest into the input.
    furthest: Option<Fault>,
    work_left: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Check,
    FindTests,
    TakeApart,
}

/// A misfit at a byte of the input.
#[derive(Clone)]
struct Fault {
    offset: usize,
    shape_line: usize,
    message: String,
}

type Read<T = ()> = Result<T, Fault>;

pub(crate) fn validate(model: &Model, cancel: &Cancel, input: &[u8]) -> Result<(), Halt<Misfit>> {
    in_any_layout(model, cancel, input, Purpose::Check).map(drop)
}

pub(crate) fn take_apart(
    model: &Model,
    cancel: &Cancel,
    input: &[u8],
) -> Result<Tape, Halt<Misfit>> {
    in_any_layout(model, cancel, input, Purpose::TakeApart)
}

/// Takes apart text that was printed from the shape, if it fits.
pub(crate) fn take_apart_printed(model: &Model, cancel: &Cancel, input: &[u8]) -> Option<Tape> {
    read(model, cancel, input, Layout::Lines, Purpose::TakeApart).ok()
}

fn in_any_layout(
    model: &Model,
    cancel: &Cancel,
    input: &[u8],
    purpose: Purpose,
) -> Result<Tape, Halt<Misfit>> {
    let result = read(model, cancel, input, Layout::Lines, purpose).or_else(|by_lines| {
        read(model, cancel, input, Layout::Free, purpose).map_err(|free| {
            let line = |fault: &Fault| scan::line_at(input, fault.offset);
            let fault = if line(&by_lines) > line(&free) { by_lines } else { free };
            Misfit { line: line(&fault), shape_line: fault.shape_line, message: fault.message }
        })
    });
    cancel.check().map_err(|_| Halt::Interrupted)?;
    Ok(result?)
}

fn read(
    model: &Model,
    cancel: &Cancel,
    input: &[u8],
    layout: Layout,
    purpose: Purpose,
) -> Read<Tape> {
    let mut reader = Reader {
        model,
        cancel,
        state: State::new(model),
        scanner: Scanner::new(input, layout),
        tape: Tape::default(),
        purpose,
        cells: vec![0; model.fields.len()],
        furthest: None,
        work_left: FREE_WORK + WORK_PER_BYTE * input.len(),
    };
    match reader.steps(&model.body, 0).and_then(|()| reader.finish()) {
        Ok(()) => Ok(reader.tape),
        Err(fault) => {
            Err(reader.furthest.filter(|other| other.offset >= fault.offset).unwrap_or(fault))
        }
    }
}

impl<'a> Reader<'a> {
    fn fault<T>(&self, place: &Place, message: impl Into<String>) -> Read<T> {
        Err(Fault { offset: self.scanner.at, shape_line: place.line, message: message.into() })
    }

    fn expected<T>(&self, place: &Place, wanted: &str, token: &[u8]) -> Read<T> {
        let found = match token {
            [] if self.scanner.is_finished() => "the end of the input".to_owned(),
            [] => "the end of the line".to_owned(),
            _ => quoted(token),
        };
        self.fault(place, format!("expected {wanted}, found {found}"))
    }

    fn finish(&mut self) -> Read {
        if self.scanner.is_finished() {
            return Ok(());
        }
        self.scanner.layout = Layout::Free;
        let token = self.scanner.token();
        let place = Place { line: self.model.last_line, columns: 0..0 };
        self.expected(&place, "the end of the input", token)
    }

    /// Counts steps against the limit. An interrupt leaves none, so that all guessing ends too.
    fn spend(&mut self, steps: usize, place: &Place) -> Read {
        let is_due = self.work_left % STEPS_BETWEEN_POLLS < steps;
        if self.work_left < steps || is_due && self.cancel.check().is_err() {
            self.work_left = 0;
            return self.fault(place, "this input takes too many steps to read by the shape");
        }
        self.work_left -= steps;
        Ok(())
    }

    fn start_pass(&mut self, id: LoopId, index: usize) -> Read {
        self.spend(1, &self.model.loops[id].place)?;
        self.state.start_pass(id, index, index + 1);
        Ok(())
    }

    fn steps(&mut self, block: &'a Block, index: usize) -> Read {
        self.start_pass(block.id, index)?;
        let start = self.scanner.at;
        self.sequence(&block.steps)?;
        if self.purpose == Purpose::FindTests && self.model.loops[block.id].path.len() == 2 {
            self.tape.outer_passes.push(start..self.scanner.at);
        }
        Ok(())
    }

    fn sequence(&mut self, steps: &'a [Step]) -> Read {
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Line(line) => self.line(line)?,
                Step::Repeat(repeat) => match repeat.unprinted {
                    Some(field) => return self.uncounted(repeat, field, &steps[index + 1..]),
                    None => {
                        self.run(repeat.body.id, |this, index| this.steps(&repeat.body, index))?
                    }
                },
                Step::OneOf { pick, options } => self.one_of(*pick, options)?,
                Step::Graph(graph) => self.graph(graph)?,
                Step::Require(condition) if self.state.holds(&condition.expr) => {}
                Step::Require(condition) => {
                    let message = format!("{} does not hold", quoted(condition.source.as_bytes()));
                    return self.fault(&condition.place, message);
                }
            }
        }
        Ok(())
    }

    /// Reads as many passes as the loop's count says.
    fn run(&mut self, id: LoopId, mut pass: impl FnMut(&mut Self, usize) -> Read) -> Read {
        let Some(count) = self.state.count(id) else {
            return self.fault(&self.model.loops[id].place, "a count is negative, or has no value");
        };
        let mut starts = Vec::new();
        for index in 0..count {
            self.note_start(&mut starts);
            pass(self, index)?;
        }
        self.end_run(id, starts);
        Ok(())
    }

    fn note_start(&self, starts: &mut Vec<usize>) {
        if self.purpose == Purpose::TakeApart {
            starts.push(self.tape.cells.len());
        }
    }

    fn end_run(&mut self, id: LoopId, mut starts: Vec<usize>) {
        if self.purpose == Purpose::TakeApart {
            starts.push(self.tape.cells.len());
            self.tape.cells.push(Tag::of_end(id), 0);
            let cells =
                |fields: &[FieldId]| fields.iter().map(|&field| self.cells[field]).collect();
            let governors = cells(&self.model.loops[id].governors);
            let vertex_governors = cells(&self.model.loops[id].vertex_governors);
            self.tape.runs.push(Run { id, starts, governors, vertex_governors });
        }
    }

    fn push(&mut self, id: FieldId, value: i128) {
        if self.purpose == Purpose::TakeApart {
            self.cells[id] = self.tape.cells.len();
            self.tape.cells.push(Tag::of_field(id), value);
        }
    }

    fn line(&mut self, line: &'a Line) -> Read {
        for item in &line.items {
            self.item(item, &line.place)?;
        }
        if !self.scanner.end_line() {
            let token = self.scanner.token();
            return self.expected(&line.place, "the end of the line", token);
        }
        Ok(())
    }

    fn item(&mut self, item: &Item, place: &Place) -> Read {
        match item {
            Item::Text(text) => {
                for word in text.split_ascii_whitespace() {
                    let token = self.scanner.token();
                    if token != word.as_bytes() {
                        return self.expected(place, &quoted(word.as_bytes()), token);
                    }
                }
                Ok(())
            }
            Item::One(atom) => self.atom(*atom),
            Item::Array(array) => self.array(array),
            Item::Joined(parts) => self.joined(parts, place),
        }
    }

    fn array(&mut self, array: &Array) -> Read {
        let field = &self.model.fields[array.atom.field()];
        let mut elements = Elements::default();
        self.run(array.id, |this, index| {
            this.start_pass(array.id, index)?;
            this.atom(array.atom)?;
            let flaw = match elements.admit(array, &this.state) {
                Ok(()) => return Ok(()),
                Err(Misplaced::Twice) => "has a value twice",
                Err(Misplaced::OutOfOrder) => "is not in order",
            };
            this.fault(&field.place, format!("`{}` {flaw}", field.name))
        })
    }

    fn graph(&mut self, graph: &'a Graph) -> Read {
        let place = &self.model.loops[graph.id].place;
        let Some(vertices @ 0..) = self.state.eval(&graph.vertices) else {
            return self.fault(place, "the number of vertices is negative, or has no value");
        };
        let mut edges = Vec::new();
        let mut offsets = Vec::new();
        self.run(graph.id, |this, index| {
            this.start_pass(graph.id, index)?;
            edges.push([this.value(graph.ends[0])?, this.value(graph.ends[1])?]);
            offsets.push(this.scanner.at);
            this.line(&graph.rest)
        })?;
        edges::check(graph.rules, vertices, &edges).map_err(|flaw| Fault {
            offset: flaw.edge.map_or(self.scanner.at, |edge| offsets[edge]),
            shape_line: place.line,
            message: flaw.message.to_owned(),
        })
    }
}
