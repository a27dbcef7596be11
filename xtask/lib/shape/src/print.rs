//! Prints cells that the shrinker has edited, mending what the edit broke where it can: values go
//! back into their ranges, and loops are cut or padded to their counts. The reader has the last
//! word on whether the result is legal.

use super::expr::{Expr, Op, Span};
use super::model::{
    Array, Atom, Block, Direction, FieldId, Item, Kind, Line, LoopId, Model, Step, Word,
};
use super::read::{Cells, Tag};
use super::state::State;
use super::text::{Text, tidy_spaces};

struct Printer<'a> {
    model: &'a Model,
    state: State<'a>,
    text: Text,
    cells: &'a Cells,
    next: usize,
    /// Whether the cells have run out for this pass or option, so that least values stand in.
    padding: bool,
    passes_left: usize,
    /// New values for some cells, which would make a required equality hold again.
    corrections: Vec<(usize, i128)>,
}

/// `None` if a range is empty, or the input would have more than `most_passes` passes.
pub(crate) fn print(model: &Model, mut cells: Cells, most_passes: usize) -> Option<Vec<u8>> {
    let mut printer = Printer::new(model, &cells, most_passes);
    printer.steps(&model.body)?;
    if !printer.corrections.is_empty() {
        for (cell, value) in printer.corrections {
            cells.values[cell] = value;
        }
        printer = Printer::new(model, &cells, most_passes);
        printer.steps(&model.body)?;
    }
    Some(printer.text.bytes)
}

impl<'a> Printer<'a> {
    fn new(model: &'a Model, cells: &'a Cells, passes_left: usize) -> Self {
        Printer {
            model,
            state: State::new(model),
            text: Text::default(),
            cells,
            next: 0,
            padding: false,
            passes_left,
            corrections: Vec::new(),
        }
    }

    fn steps(&mut self, block: &Block) -> Option<()> {
        let start = self.next;
        for step in &block.steps {
            match step {
                Step::Line(line) => self.line(line)?,
                Step::Repeat(repeat) => {
                    if let Some(field) = repeat.unprinted {
                        self.value(field)?;
                    }
                    self.run(repeat.body.id, |this| {
                        let start = this.text.bytes.len();
                        this.steps(&repeat.body)?;
                        (!repeat.ends_at(&this.text.bytes[start..])).then_some(())
                    })?;
                }
                Step::OneOf { pick, options } => self.one_of(*pick, options)?,
                Step::Graph(graph) => self.run(graph.id, |this| {
                    this.value(graph.ends[0])?;
                    this.value(graph.ends[1])?;
                    this.line(&graph.rest)
                })?,
                Step::Require(condition) => self.correct(&condition.expr, start),
            }
        }
        Some(())
    }

    /// Notes how the cells from `start` on can meet `sum(a) == s`: by `s` if that is a field, or
    /// else by the last terms of the sum.
    fn correct(&mut self, condition: &Expr, start: usize) {
        let Expr::Binary(Op::Equal, left, right) = condition else { return };
        let [Some(have), Some(want)] = [left, right].map(|side| self.state.eval(side)) else {
            return;
        };
        let gap = want - have;
        let (term, mut gap) = match (&**left, &**right) {
            (_, Expr::Field(_)) => (&**right, -gap),
            (Expr::Field(_), _) => (&**left, gap),
            (Expr::Tally(tally), _) => (&self.model.tallies[*tally].feeds[0].terms[0], gap),
            (_, Expr::Tally(tally)) => (&self.model.tallies[*tally].feeds[0].terms[0], -gap),
            _ => return,
        };
        let &Expr::Field(id) = term else { return };
        let field = &self.model.fields[id];
        if !matches!(field.kind, Kind::Number { .. }) {
            return;
        }
        for cell in (start..self.next).rev() {
            if gap == 0 {
                break;
            }
            if self.cells.tags[cell] == Tag::of_field(id) {
                let old = field.span.nearest(self.cells.values[cell]);
                let new = field.span.nearest(old + gap);
                self.corrections.push((cell, new));
                gap -= new - old;
            }
        }
    }

    /// If the pick was changed, the old option's cells are passed over.
    fn one_of(&mut self, pick: FieldId, options: &[Block]) -> Option<()> {
        let option = &options[self.value(pick)? as usize];
        let last = &self.model.loops[options.last()?.id];
        let fields = pick + 1..last.fields.end;
        let loops = options[0].id..last.loops_end;
        let own_fields = &self.model.loops[option.id].fields;
        let was_padding = self.padding;
        self.padding |=
            !self.peek().and_then(Tag::field).is_some_and(|id| own_fields.contains(&id));
        self.state.start_pass(option.id, 0, 1);
        self.steps(option)?;
        self.padding = was_padding;
        while !self.padding
            && self.peek().is_some_and(|tag| match tag {
                Tag::Field(id) => fields.contains(&id.into()),
                Tag::End(id) => loops.contains(&id.into()),
            })
        {
            self.next += 1;
        }
        Some(())
    }

    fn peek(&self) -> Option<Tag> {
        self.cells.tags.get(self.next).copied()
    }

    fn run(&mut self, id: LoopId, mut pass: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let count = self.state.count(id)?;
        self.passes_left = self.passes_left.checked_sub(count)?;
        let end = Tag::of_end(id);
        let was_padding = self.padding;
        for index in 0..count {
            self.padding |= self.peek() == Some(end);
            self.state.start_pass(id, index, count);
            pass(self)?;
        }
        self.padding = was_padding;
        if !self.padding {
            self.next += self.cells.tags[self.next..].iter().position(|&tag| tag == end)? + 1;
        }
        Some(())
    }

    fn take(&mut self, id: FieldId) -> i128 {
        if self.padding || self.peek() != Some(Tag::of_field(id)) {
            return 0;
        }
        self.next += 1;
        self.cells.values[self.next - 1]
    }

    fn value(&mut self, id: FieldId) -> Option<i128> {
        let wanted = self.take(id);
        let value = self.state.allowed_near(id, wanted, self.state.range(id)?)?;
        self.put(id, value)?;
        Some(value)
    }

    fn put(&mut self, id: FieldId, value: i128) -> Option<()> {
        self.text.value(&self.model.fields[id].kind, value);
        self.state.record(id, value).ok()
    }

    fn line(&mut self, line: &Line) -> Option<()> {
        for item in &line.items {
            self.item(item)?;
        }
        self.text.end_line();
        Some(())
    }

    fn item(&mut self, item: &Item) -> Option<()> {
        match item {
            Item::Text(text) => self.text.word(text.as_bytes()),
            Item::One(atom) => self.atom(*atom)?,
            Item::Array(array) => {
                let is_ordered = array.sorted.is_some() || array.distinct;
                match array.atom {
                    Atom::Value(id) if is_ordered && !self.model.range_varies(id) => {
                        self.ordered(array, id)?
                    }
                    atom => self.run(array.id, |this| this.atom(atom))?,
                }
            }
            Item::Joined(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 {
                        self.text.join();
                    }
                    self.item(part)?;
                }
            }
        }
        Some(())
    }

    fn atom(&mut self, atom: Atom) -> Option<()> {
        match atom {
            Atom::Value(id) => self.value(id).map(drop),
            Atom::Word(word) => self.word(word),
        }
    }

    fn word(&mut self, word: Word) -> Option<()> {
        self.value(word.length)?;
        let alphabet = self.model.fields[word.letters].alphabet();
        let indices = Span::new(0, alphabet.len() as i128 - 1);
        let mut letters = Vec::new();
        self.run(word.id, |this| {
            letters.push(alphabet[indices.nearest(this.take(word.letters)) as usize]);
            Some(())
        })?;
        self.state.conform(word.letters, &mut letters);
        tidy_spaces(&mut letters, alphabet[0]);
        self.text.word(&letters);
        self.state.record_word(word, &letters).ok()
    }

    fn ordered(&mut self, array: &Array, id: FieldId) -> Option<()> {
        let mut values = Vec::new();
        self.run(array.id, |this| {
            values.push(this.take(id));
            Some(())
        })?;
        if values.is_empty() {
            return Some(());
        }
        let range = self.state.range(id)?;
        if array.sorted.is_some() {
            values.sort_unstable();
        }
        if array.distinct {
            spread(&mut values, range);
        }
        if array.sorted == Some(Direction::Falling) {
            values.reverse();
        }
        for (index, &value) in values.iter().enumerate() {
            self.state.start_pass(array.id, index, values.len());
            self.put(id, self.state.allowed_near(id, value, range)?)?;
        }
        Some(())
    }
}

/// Makes values different and brings them into range, keeping their order. What is left of a
/// permutation becomes a shorter one.
fn spread(values: &mut [i128], range: Span) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    let mut floor = range.low;
    for (&index, above) in order.iter().zip((0..values.len() as i128).rev()) {
        values[index] = values[index].min(range.high - above).max(floor);
        floor = values[index] + 1;
    }
}
