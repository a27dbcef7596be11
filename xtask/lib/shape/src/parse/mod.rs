//! Turns the text of a shape into a model. This file handles blocks, `item` and `graph` the other
//! lines, `formula` expressions, and `tally` and `series` what looks at many values.

mod class;
mod cursor;
mod formula;
mod graph;
mod item;
mod number;
mod series;
mod tally;
mod typed;
mod values;

use super::expr::{Expr, Op, Span};
use super::intervals::Intervals;
use super::model::{
    Atom, Block, Condition, Field, FieldId, Form, Guard, Item, Kind, Line, Loop, LoopId, LoopKind,
    Model, Place, Repeat, Role, Step,
};
use super::{Bound, Mistake};
use cursor::Cursor;

const MOST_BYTES: usize = 64 << 10;
const MOST_NESTING: usize = 16;
const MOST_FIELDS: usize = 500;
const TAB_WIDTH: usize = 4;

type Parsed<T> = Result<T, Mistake>;

struct Parser<'a> {
    model: Model,
    /// The lines still to parse, last first, each with its indentation.
    lines: Vec<(usize, Cursor<'a>)>,
    cursor: Cursor<'a>,
    /// The loops around the cursor, outermost first.
    open: Vec<LoopId>,
    /// The names that an expression can use here.
    scope: Vec<Name<'a>>,
    /// For each name so far, the scope that ends with it.
    declared: Vec<Vec<Name<'a>>>,
    /// The options so far that start with fixed text.
    kinds: Vec<tally::KindOfLine>,
    /// What the expression being parsed has used up.
    effort: formula::Effort,
    awaited: Vec<series::Awaited<'a>>,
    /// The spans taken for each `prev` that comes before its name, and those that follow from them.
    assumed: &'a [(FieldId, Span)],
    found: Vec<(FieldId, Span)>,
    bounds: &'a [Bound],
    /// The indices of the bounds whose name has come up.
    used_bounds: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Name<'a> {
    text: &'a str,
    atom: Atom,
}

pub(crate) fn parse(source: &str, bounds: &[Bound]) -> Parsed<Model> {
    // The span of `x: prev(x)..100` depends on itself. A first reading, in which `prev(x)` can be
    // anything, suggests one. It is right if a second reading that assumes it stays within it.
    let (loose, suggested) = parse_assuming(source, bounds, &[])?;
    if suggested.is_empty() {
        return Ok(loose);
    }
    match parse_assuming(source, bounds, &suggested) {
        Ok((tight, found)) if found == suggested => Ok(tight),
        _ => Ok(loose),
    }
}

fn parse_assuming(
    source: &str,
    bounds: &[Bound],
    assumed: &[(FieldId, Span)],
) -> Parsed<(Model, Vec<(FieldId, Span)>)> {
    let start = Place { line: 1, columns: 0..1 };
    if source.len() > MOST_BYTES {
        let help = "describe the input with `repeat` and arrays, not value by value";
        return Err(start.mistake("the shape is longer than 64 KiB", help));
    }
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = source.split(['\n', '\r']).zip(1..);
    let lines = lines.map(|(text, line)| (indentation(text), Cursor::new(line, text)));
    let mut lines: Vec<_> = lines.filter(|(_, cursor)| !cursor.at_end()).collect();
    lines.reverse();
    let Some((indent, cursor)) = lines.last().cloned() else {
        let help = "write a line for each line of the input, such as `n: 1..100`, without a `#`";
        return Err(start.mistake("the shape is empty, or has only comments", help));
    };
    let mut parser = Parser {
        model: Model::default(),
        lines,
        open: Vec::new(),
        scope: Vec::new(),
        declared: Vec::new(),
        kinds: Vec::new(),
        effort: formula::Effort::default(),
        awaited: Vec::new(),
        assumed,
        found: Vec::new(),
        bounds,
        used_bounds: Vec::new(),
        cursor,
    };
    let id = parser.open_loop(LoopKind::Block, Expr::Const(1), parser.cursor.here())?;
    let steps = parser.steps(indent)?;
    parser.close_loop()?;
    if let Some((_, cursor)) = parser.lines.last() {
        return Err(misaligned(cursor));
    }
    if let Some(unused) = (0..bounds.len()).find(|index| !parser.used_bounds.contains(index)) {
        let bound = &bounds[unused];
        let message = format!("--bound {bound}: no number or word is called `{}`", bound.name);
        let names = parser.declared.iter().filter_map(|scope| Some(scope.last()?.text));
        let help = format!("the names are {}", names.collect::<Vec<_>>().join(", "));
        return Err(start.mistake(message, help));
    }
    let last_line = parser.cursor.here().line;
    Ok((Model { body: Block { id, steps }, last_line, ..parser.model }, parser.found))
}

fn indentation(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.map(|blank| if blank == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// Notes that `text` follows the loops that these steps end with.
fn terminate(steps: &mut [Step], text: &str) {
    let last = steps.iter_mut().rfind(|step| !matches!(step, Step::Require(_)));
    if let Some(Step::Repeat(repeat)) = last {
        if repeat.unprinted.is_some() {
            repeat.terminator = Some(text.to_owned());
        }
        terminate(&mut repeat.body.steps, text);
    }
}

fn misaligned(cursor: &Cursor) -> Mistake {
    let help = "line it up with the rest of its block; only `repeat` and `one of` open a new one";
    cursor.here().mistake("this line's indentation matches no block", help)
}

impl<'a> Parser<'a> {
    /// The lines of a block.
    fn steps(&mut self, indent: usize) -> Parsed<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        while self.next_line(indent)? {
            let step = self.step(indent)?;

            if let Step::Line(line) = &step
                && let Some(text) = Self::fixed_text(line)
            {
                terminate(&mut steps, &text);
            }
            steps.push(step);
        }
        Ok(steps)
    }

    /// Moves to the next line, if it belongs to the block with this indentation.
    fn next_line(&mut self, indent: usize) -> Parsed<bool> {
        match self.lines.pop_if(|(next, _)| *next >= indent) {
            Some((next, cursor)) if next > indent => Err(misaligned(&cursor)),
            Some((_, cursor)) => {
                self.cursor = cursor;
                Ok(true)
            }
            None => Ok(false),
        }
    }

    /// The indentation of the next line, if it is deeper than this.
    fn deeper(&self, indent: usize) -> Option<usize> {
        self.lines.last().map(|(next, _)| *next).filter(|&next| next > indent)
    }

    /// What a line prints, if that never varies.
    fn fixed_text(line: &Line) -> Option<String> {
        let texts = line.items.iter().map(|item| match item {
            Item::Text(text) => Some(text.as_str()),
            _ => None,
        });
        Some(texts.collect::<Option<Vec<_>>>()?.join(" "))
    }

    fn step(&mut self, indent: usize) -> Parsed<Step> {
        let start = self.cursor.start();
        if !self.cursor.at_declaration() {
            if self.cursor.keyword("repeat") {
                return self.repeat(start, indent);
            }
            if self.cursor.keyword("require") {
                return self.require();
            }
            if self.cursor.keyword("one") {
                return self.one_of(start, indent);
            }
            if let Some(graph) = self.graph()? {
                return Ok(Step::Graph(graph));
            }
        }
        Ok(Step::Line(self.line()?))
    }

    /// Ends a line that opens a block, and gives the block's indentation.
    fn opening(&mut self, start: usize, indent: usize) -> Parsed<usize> {
        self.cursor.expect(":", "a line that opens a block ends with a colon")?;
        self.cursor.expect_end("put the block on the next lines, indented")?;
        self.deeper(indent).ok_or_else(|| {
            self.cursor.since(start).mistake("this block is empty", "indent the lines under it")
        })
    }

    fn repeat(&mut self, start: usize, indent: usize) -> Parsed<Step> {
        let mut count = self.integer()?;
        let mut unprinted = None;
        if self.cursor.eat("..") {
            let high = self.integer()?;
            let field = self.length("repeats".to_owned(), count, high, self.cursor.since(start))?;
            count = Expr::Field(field);
            unprinted = Some(field);
        }
        let place = self.cursor.since(start);
        let position = self.position_name()?;
        let inner = self.opening(start, indent)?;
        let id = self.open_loop(LoopKind::Block, count, place)?;
        self.name_position(position)?;
        let steps = self.steps(inner)?;
        self.close_loop()?;
        Ok(Step::Repeat(Repeat { body: Block { id, steps }, unprinted, terminator: None }))
    }

    /// An option is one line, with the lines indented under it and the `require`s after it.
    fn one_of(&mut self, start: usize, indent: usize) -> Parsed<Step> {
        if !self.cursor.keyword("of") {
            return Err(self.cursor.expected("`of`", "write `one of:`"));
        }
        let place = self.cursor.since(start);
        let inner = self.opening(start, indent)?;
        let zero = || Expr::Const(0);
        let pick = self.field("one of".to_owned(), Kind::Pick, zero(), zero(), place)?;
        let mut options = Vec::new();
        while self.next_line(inner)? {
            let id = self.open_loop(LoopKind::Option, Expr::Const(1), self.cursor.here())?;
            let mut steps = vec![self.step(inner)?];
            if let Step::Line(line) = &steps[0]
                && let Some(Item::Text(text)) = line.items.first()
            {
                let tag = text.split(' ').next().unwrap_or_default().to_owned();
                self.kinds.push(tally::KindOfLine { tag, pick, option: options.len() });
            }
            if let Some(deeper) = self.deeper(inner) {
                steps.extend(self.steps(deeper)?);
            }
            while self.require_is_next() && self.next_line(inner)? {
                steps.push(self.step(inner)?);
            }
            self.close_loop()?;
            options.push(Block { id, steps });
        }
        let last = options.len() as i128 - 1;
        self.model.fields[pick].high = Expr::Const(last);
        self.model.fields[pick].span.high = last;
        Ok(Step::OneOf { pick, options })
    }

    fn require_is_next(&self) -> bool {
        let next = self.lines.last().map(|(_, cursor)| cursor.clone());
        next.is_some_and(|mut next| !next.at_declaration() && next.keyword("require"))
    }

    fn require(&mut self) -> Parsed<Step> {
        let start = self.cursor.start();
        let expr = self.condition()?;
        let place = self.cursor.since(start);
        let source = self.cursor.source(start).to_owned();
        self.cursor.expect_end("join conditions with `and` or `or`, and compare with `==`")?;
        let loops = self.open.clone();
        self.model.guards.push(Guard {
            expr: expr.clone(),
            place: place.clone(),
            loops,
            stated: true,
        });
        Ok(Step::Require(Condition { expr, source, place }))
    }

    /// Notes that no input goes on from here unless `low <= high`.
    fn imply(&mut self, low: Expr, high: Expr, place: &Place) {
        if low != high {
            let expr = low.with(Op::AtMost, high);
            let loops = self.open.clone();
            self.model.guards.push(Guard { expr, place: place.clone(), loops, stated: false });
        }
    }

    fn open_loop(&mut self, kind: LoopKind, count: Expr, place: Place) -> Parsed<LoopId> {
        let is_block = matches!(kind, LoopKind::Block | LoopKind::Option);
        if is_block && self.open.len() > MOST_NESTING {
            let message = format!("blocks are nested more than {MOST_NESTING} deep");
            return Err(place.mistake(message, "write a generator for an input like this"));
        }
        if Intervals::blind(&self.model).span(&count).high < 0 {
            return Err(place.mistake("this count is always negative", "make it 0 or more"));
        }
        self.imply(Expr::Const(0), count.clone(), &place);
        let next = self.model.fields.len();
        self.open.push(self.model.loops.len());
        self.model.loops.push(Loop {
            kind,
            count,
            place,
            path: self.open.clone(),
            fields: next..next,
            loops_end: 0,
            tallies: Vec::new(),
            given: Vec::new(),
            kept: Vec::new(),
            governors: Vec::new(),
            vertex_governors: Vec::new(),
        });
        Ok(self.model.loops.len() - 1)
    }

    fn close_loop(&mut self) -> Parsed<()> {
        let Some(id) = self.open.pop() else { return Ok(()) };
        self.model.loops[id].loops_end = self.model.loops.len();
        let fields = &mut self.model.loops[id].fields;
        fields.end = self.model.fields.len();
        self.scope.retain(|name| name.atom.field() < fields.start);
        self.settle_previous(id)
    }

    fn length(&mut self, name: String, low: Expr, high: Expr, place: Place) -> Parsed<FieldId> {
        self.imply(Expr::Const(0), low.clone(), &place);
        self.field(name, Kind::Length, low, high, place)
    }

    fn field(
        &mut self,
        name: String,
        kind: Kind,
        low: Expr,
        high: Expr,
        place: Place,
    ) -> Parsed<FieldId> {
        if self.model.fields.len() == MOST_FIELDS {
            let message = format!("the shape has more than {MOST_FIELDS} values");
            return Err(place.mistake(message, "use arrays and `repeat`"));
        }
        let blind = Intervals::blind(&self.model);
        let span = match kind {
            Kind::Letters(_) => Span::ALL,
            _ => Span::new(blind.span(&low).low, blind.span(&high).high),
        };
        if span.is_empty() {
            return Err(place.mistake("this range is empty", "put the smaller end first"));
        }
        self.imply(low.clone(), high.clone(), &place);
        self.model.fields.push(Field {
            name,
            place,
            kind,
            low,
            high,
            parts: Vec::new(),
            form: Form::Free,
            climb: None,
            span,
            loops: self.open.clone(),
            role: Role::Value,
            namesake: None,
            opens_range: false,
            is_distinct: false,
            paired: false,
            kept: false,
            feeds: Vec::new(),
            guards: Vec::new(),
            budgets: Vec::new(),
        });
        Ok(self.model.fields.len() - 1)
    }
}
