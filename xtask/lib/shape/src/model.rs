//! What a shape means. Whatever varies in an input is a field that holds an integer, and whatever
//! repeats is a loop. So a word is a length field and a loop of letters, and `one of` is a field
//! that picks an option.

use super::Mistake;
use super::expr::{Expr, Op, Span};
use std::ops::Range;

pub(crate) use super::expr::{FieldId, LoopId, TallyId};

/// The loop of one pass that holds the whole shape.
pub(crate) const ROOT: LoopId = 0;

#[derive(Debug, Default)]
pub(crate) struct Model {
    pub body: Block,
    pub fields: Vec<Field>,
    pub loops: Vec<Loop>,
    pub tallies: Vec<Tally>,
    pub guards: Vec<Guard>,
    pub budgets: Vec<Budget>,
    pub last_line: usize,
    /// What has a meaning, but perhaps not the one that was meant.
    pub warnings: Vec<Mistake>,
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    pub id: LoopId,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub(crate) enum Step {
    Line(Line),
    Repeat(Repeat),
    OneOf { pick: FieldId, options: Vec<Block> },
    Graph(Graph),
    Require(Condition),
}

#[derive(Debug)]
pub(crate) struct Line {
    pub items: Vec<Item>,
    pub place: Place,
}

#[derive(Debug)]
pub(crate) enum Item {
    Text(String),
    One(Atom),
    Array(Array),
    /// Texts and single values with no space between them, which make one token.
    Joined(Vec<Item>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Atom {
    /// A number, or one of some words.
    Value(FieldId),
    Word(Word),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub length: FieldId,
    /// Once the word is whole, this field holds its hash.
    pub letters: FieldId,
    pub id: LoopId,
}

#[derive(Debug)]
pub(crate) struct Array {
    pub id: LoopId,
    pub atom: Atom,
    pub distinct: bool,
    /// `None` too if the range varies along the array. The range then holds the order.
    pub sorted: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Rising,
    Falling,
}

#[derive(Debug)]
pub(crate) struct Repeat {
    pub body: Block,
    /// The number of passes, if the input does not give it.
    pub unprinted: Option<FieldId>,
    /// The fixed line that follows an unprinted number of passes.
    pub terminator: Option<String>,
}

/// A tree is a connected, acyclic graph.
#[derive(Debug)]
pub(crate) struct Graph {
    pub id: LoopId,
    pub vertices: Expr,
    pub first_vertex: i128,
    pub rules: Rules,
    pub ends: [FieldId; 2],
    /// What follows the two ends on each line.
    pub rest: Line,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rules {
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub repeats: bool,
    pub loops: bool,
    /// Whether each edge names its lower vertex first.
    pub increasing: bool,
}

#[derive(Debug)]
pub(crate) struct Condition {
    pub expr: Expr,
    pub source: String,
    pub place: Place,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: String,
    pub place: Place,
    pub kind: Kind,
    pub low: Expr,
    pub high: Expr,
    /// The ranges of a union, which all lie between `low` and `high`. Empty for a plain range.
    pub parts: Vec<[Expr; 2]>,
    pub form: Form,
    pub climb: Option<Climb>,
    /// Holds every value that the field can take in any input.
    pub span: Span,
    /// The loops around the field, from `ROOT` inwards.
    pub loops: Vec<LoopId>,
    pub role: Role,
    /// The first field whose name differs only in its digits.
    pub namesake: Option<FieldId>,
    /// Whether this is the `l` of a pair `l <= r`.
    pub opens_range: bool,
    /// Whether it was declared `distinct`, in no order.
    pub is_distinct: bool,
    /// Whether a tally pairs this array's elements with those of a later one.
    pub paired: bool,
    /// Whether all of this array's elements must be remembered.
    pub kept: bool,
    /// The tallies that each value adds to, and which of their feeds it is.
    pub feeds: Vec<(TallyId, usize)>,
    /// Indices of the guards and budgets that a value can break.
    pub guards: Vec<usize>,
    pub budgets: Vec<usize>,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// Held as a multiple of `10^-places`.
    Number {
        places: u32,
    },
    /// Held as an index.
    Choice(Vec<String>),
    Letters(Vec<u8>),
    Vertex,
    /// The length of a word, or a number of passes that is not printed.
    Length,
    /// The option of a `one of`.
    Pick,
    /// The `i` of `repeat n as i`. It is not printed.
    Position,
    /// `prev(x)`, which is not printed: `first` in the first pass, and then the tally's total.
    Previous {
        tally: TallyId,
        first: Expr,
    },
}

/// What a field's values must be, beyond lying in its range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Free,
    Prime,
    /// An array or a word that is a row of a table, which equals its transpose.
    Symmetric,
    /// A word of matched brackets.
    Balanced,
}

/// Marks a field that each pass pushes further towards one end of its range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Climb {
    pub series: LoopId,
    pub direction: Direction,
    /// The least that a whole pass moves on, and the part of that which follows this field.
    pub stride: i128,
    pub rest: i128,
    /// How many fields of a pass push each other on.
    pub climbers: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Value,
    /// A value that bounds a count, or many other values, from above.
    Ceiling,
    /// Decides how long the input is.
    Count,
    /// Counts passes that have counts of their own, and does nothing else.
    Tests(LoopId),
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub kind: LoopKind,
    pub count: Expr,
    pub place: Place,
    /// The loops from `ROOT` inwards, ending with this one.
    pub path: Vec<LoopId>,
    pub fields: Range<FieldId>,
    /// The loops between this one and that one lie within it.
    pub loops_end: LoopId,
    /// The tallies that start afresh with each pass.
    pub tallies: Vec<TallyId>,
    /// The positions and previous values that each pass sets.
    pub given: Vec<FieldId>,
    /// The arrays whose remembered elements each pass forgets.
    pub kept: Vec<FieldId>,
    /// The fields that decide the count, and for a graph those that decide its vertices.
    pub governors: Vec<FieldId>,
    pub vertex_governors: Vec<FieldId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopKind {
    Block,
    /// Passed once or not at all.
    Option,
    Array,
    Word,
    Edges,
}

/// A running `sum`, `count`, `min` or the like. The total of a `distinct` is the number of repeats.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub kind: TallyKind,
    pub owner: LoopId,
    pub feeds: Vec<Feed>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TallyKind {
    Sum,
    /// `min`, `max` or `gcd`.
    Fold(Op),
    /// The latest value.
    Last,
    Repeats,
    /// Repeats of which a `require` allows none.
    NoRepeats,
}

/// Each value of `field` adds the one term to a sum, or the tuple of terms to a `distinct`.
#[derive(Clone, Debug)]
pub(crate) struct Feed {
    pub field: FieldId,
    pub terms: Vec<Expr>,
    /// Earlier arrays in the terms, which are taken at the same index.
    pub partners: Vec<FieldId>,
}

/// A condition that the generator keeps within reach while it draws the fields in it.
#[derive(Debug)]
pub(crate) struct Guard {
    pub expr: Expr,
    pub place: Place,
    pub loops: Vec<LoopId>,
    /// Whether a `require` states it, or else it follows from a range, an array or a graph.
    pub stated: bool,
}

/// Limits on a sum, which the generator shares out among its terms.
#[derive(Debug)]
pub(crate) struct Budget {
    pub tally: TallyId,
    pub low: Option<Expr>,
    pub high: Option<Expr>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub line: usize,
    pub columns: Range<usize>,
}

impl Place {
    pub(crate) fn mistake(&self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        let columns = self.columns.start..self.columns.end.max(self.columns.start + 1);
        Mistake { line: self.line, columns, message: message.into(), help: help.into() }
    }
}

impl Atom {
    /// The field that the atom's name stands for.
    pub(crate) fn field(self) -> FieldId {
        match self {
            Atom::Value(field) => field,
            Atom::Word(word) => word.letters,
        }
    }
}

impl Word {
    pub(crate) fn occurrences(self, letter: u8) -> Expr {
        Expr::Occurrences { letters: self.letters, length: self.length, letter }
    }
}

impl Repeat {
    /// Whether a solution would take this pass for the line that ends the loop.
    pub(crate) fn ends_at(&self, pass: &[u8]) -> bool {
        let rest = self.terminator.as_ref().and_then(|words| pass.strip_prefix(words.as_bytes()));
        rest.and_then(<[u8]>::first).is_some_and(u8::is_ascii_whitespace)
    }
}

impl Field {
    pub(crate) fn innermost(&self) -> LoopId {
        self.loops.last().copied().unwrap_or(ROOT)
    }

    pub(crate) fn is_count(&self) -> bool {
        matches!(self.role, Role::Count | Role::Tests(_))
    }

    /// Whether earlier fields leave it only one value, as with the length of `[.#]{m}`.
    pub(crate) fn is_fixed(&self) -> bool {
        self.low == self.high
    }

    /// Whether its range depends on earlier values.
    pub(crate) fn is_dependent(&self) -> bool {
        !matches!((&self.low, &self.high), (Expr::Const(_), Expr::Const(_)))
    }

    /// Whether some values of its range are not allowed.
    pub(crate) fn has_holes(&self) -> bool {
        !self.parts.is_empty() || self.form == Form::Prime
    }

    /// Whether its value follows from the pass, and is not part of the input.
    pub(crate) fn is_given(&self) -> bool {
        matches!(self.kind, Kind::Position | Kind::Previous { .. })
    }

    /// Whether the input's author picks its values, and the statement has a name for it.
    pub(crate) fn is_chosen(&self) -> bool {
        let has_name = matches!(
            self.kind,
            Kind::Number { .. } | Kind::Choice(_) | Kind::Letters(_) | Kind::Length
        );
        has_name && !self.is_fixed()
    }

    pub(crate) fn is_in_series(&self) -> bool {
        self.innermost() != ROOT || !self.alphabet().is_empty()
    }

    /// Whether it is an integer with too many values for random inputs to try them all.
    pub(crate) fn is_wide_integer(&self) -> bool {
        const FEW_VALUES: i128 = 10;
        matches!(self.kind, Kind::Number { places: 0 } | Kind::Length)
            && self.span.width() > FEW_VALUES
    }

    pub(crate) fn places(&self) -> u32 {
        if let Kind::Number { places } = self.kind { places } else { 0 }
    }

    pub(crate) fn alphabet(&self) -> &[u8] {
        match &self.kind {
            Kind::Letters(alphabet) => alphabet,
            _ => &[],
        }
    }
}

impl Model {
    pub(crate) fn in_array(&self, field: FieldId) -> bool {
        let field = &self.fields[field];
        self.loops[field.innermost()].kind == LoopKind::Array && !field.is_given()
    }

    /// Whether a field's range may differ from one pass of its own loop to the next.
    pub(crate) fn range_varies(&self, field: FieldId) -> bool {
        let field = &self.fields[field];
        let start = self.loops[field.innermost()].fields.start;
        !field.low.precedes(start) || !field.high.precedes(start) || field.form == Form::Symmetric
    }

    /// The innermost of these loops that has several passes, or else `ROOT`.
    pub(crate) fn series(&self, loops: &[LoopId]) -> LoopId {
        loops.iter().copied().rfind(|&id| self.loops[id].kind != LoopKind::Option).unwrap_or(ROOT)
    }

    /// The loop around this one.
    pub(crate) fn parent(&self, id: LoopId) -> LoopId {
        self.loops[id].path.iter().copied().nth_back(1).unwrap_or(ROOT)
    }

    /// The graphs, in the order of the shape.
    pub(crate) fn graphs(&self) -> Vec<&Graph> {
        fn collect<'a>(block: &'a Block, graphs: &mut Vec<&'a Graph>) {
            for step in &block.steps {
                match step {
                    Step::Graph(graph) => graphs.push(graph),
                    Step::Repeat(repeat) => collect(&repeat.body, graphs),
                    Step::OneOf { options, .. } => {
                        options.iter().for_each(|option| collect(option, graphs));
                    }
                    Step::Line(_) | Step::Require(_) => {}
                }
            }
        }
        let mut graphs = Vec::new();
        collect(&self.body, &mut graphs);
        graphs
    }
}
