//! The Rust names and types of a shape's fields, and its counts as Rust expressions.

use super::library::{Library, Read, Type};
use crate::expr::{Expr, Op};
use crate::intervals::Intervals;
use crate::model::{Atom, FieldId, Kind, LoopId, LoopKind, Model, Role, TallyKind};

/// Rust's own words, and those that the code around uses.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in input io let loop macro match mod move mut out override priv pub read ref \
    return self static struct super trait true try type typeof unsafe unsized use virtual where while yield _";

/// Statements call their sizes so.
const SIZE_NAMES: [&str; 6] = ["n", "m", "k", "q", "h", "w"];
const LARGEST_TABLE: i128 = 10_000_000;

pub(crate) struct Values<'a> {
    model: &'a Model,
    /// One for each field, and then those that were made up.
    names: Vec<String>,
    /// The fields that some count is worked out from.
    counters: Vec<FieldId>,
}

impl<'a> Values<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let lengths = model
            .fields
            .iter()
            .filter(|field| matches!(field.kind, Kind::Length) && field.is_fixed());
        let counts =
            model.loops.iter().map(|series| &series.count).chain(lengths.map(|field| &field.low));
        let mut values =
            Values { model, names: Vec::new(), counters: counts.flat_map(Expr::fields).collect() };
        for (id, field) in model.fields.iter().enumerate() {
            let is_vertex = |id: usize| matches!(model.fields[id].kind, Kind::Vertex);
            let mut name = match field.kind {
                Kind::Vertex
                    if id > 0
                        && is_vertex(id - 1)
                        && model.fields[id - 1].innermost() == field.innermost() =>
                {
                    "v".into()
                }
                Kind::Vertex => "u".into(),
                _ => field.name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"),
            };
            // `N` and `n` are two names, but two fields of one name are never in scope together.
            let is_taken = |name: &str| {
                let is_other = |other: &usize| model.fields[*other].name != field.name;
                let is_near = |other: &usize| {
                    field.loops.starts_with(&model.fields[*other].loops)
                        || model.in_array(*other)
                        || !is_vertex(*other)
                };
                RESERVED.split_whitespace().any(|word| word == name)
                    || (0..id)
                        .filter(is_other)
                        .filter(is_near)
                        .any(|other| values.names[other] == name)
            };
            while is_taken(&name) {
                name.push('_');
            }
            values.names.push(name);
        }
        values
    }

    /// A name that nothing else has.
    pub(crate) fn spare_name(&mut self, wanted: &str) -> String {
        let is_free = |name: &String| {
            !self.names.contains(name) && !RESERVED.split_whitespace().any(|word| word == name)
        };
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let name =
            std::iter::once(wanted.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    pub(crate) fn read(&self, id: FieldId) -> Read {
        let field = &self.model.fields[id];
        let is_from_one =
            field.span.low >= 1 && self.is_position(id) && !self.counters.contains(&id);
        Read { name: self.names[id].clone(), kind: self.kind(id), is_from_one }
    }

    /// Whether its range ends at a count or a length, as that of an index does.
    fn is_position(&self, id: FieldId) -> bool {
        let field = &self.model.fields[id];
        let is_size = |other: &FieldId| {
            self.counters.contains(other)
                || self.vertex_counts().any(|count| count == *other)
                || matches!(self.model.fields[*other].kind, Kind::Length)
        };
        let is_own_place =
            |other: &FieldId| matches!(self.model.fields[*other].kind, Kind::Position);
        let is_many = field.loops.iter().any(|&series| {
            self.model.loops[series].fields.start > field.high.fields().pop().unwrap_or(0)
        });
        matches!(field.kind, Kind::Vertex)
            || field
                .high
                .fields()
                .iter()
                .any(|other| is_own_place(other) || is_many && is_size(other))
    }

    fn vertex_counts(&self) -> impl Iterator<Item = FieldId> {
        let vertices = self.model.fields.iter().filter(|it| matches!(it.kind, Kind::Vertex));
        vertices.flat_map(|vertex| vertex.high.fields())
    }

    /// Whether it counts something, or could size a table, as a knapsack's capacity does.
    fn is_size(&self, id: FieldId) -> bool {
        let field = &self.model.fields[id];
        let is_limit = self.model.fields.iter().any(|other| {
            other.span.low >= 0
                && other.loops.len() > field.loops.len()
                && other.high.fields().contains(&id)
        });
        let is_named_so = SIZE_NAMES.contains(&&*self.names[id]) && !self.is_listed(id);
        self.counters.contains(&id)
            || self.vertex_counts().any(|count| count == id)
            || (is_limit || is_named_so) && field.span.low >= 0 && field.span.high <= LARGEST_TABLE
    }

    /// Whether a test has many of it.
    fn is_listed(&self, id: FieldId) -> bool {
        let is_tests = |&series: &LoopId| {
            let counts_tests = |it: FieldId| matches!(self.model.fields[it].role, Role::Tests(_));
            matches!(self.model.loops[series].count, Expr::Field(count) if counts_tests(count))
        };
        !self.model.fields[id].loops.iter().skip(1).all(is_tests)
    }

    fn kind(&self, id: FieldId) -> Type {
        let field = &self.model.fields[id];
        let integer = |low: i128, high: i128| {
            let is_size =
                self.is_size(id) || field.high.fields().into_iter().any(|it| self.is_size(it));
            if (is_size || self.is_position(id)) && low >= 0 && high <= u32::MAX.into() {
                Type::Index
            } else if i64::try_from(low).and(i64::try_from(high)).is_ok() {
                Type::Integer
            } else if u64::try_from(low).and(u64::try_from(high)).is_ok() {
                Type::Unsigned
            } else {
                Type::Huge
            }
        };
        match &field.kind {
            Kind::Number { places: 1.. } => Type::Decimal,
            Kind::Choice(words) => {
                let plain = |word: &String| {
                    word.parse::<i128>().ok().filter(|number| number.to_string() == *word)
                };
                match words.iter().map(plain).collect::<Option<Vec<i128>>>() {
                    Some(numbers) => integer(
                        *numbers.iter().min().unwrap_or(&0),
                        *numbers.iter().max().unwrap_or(&0),
                    ),
                    None if words.iter().all(|word| word.chars().count() == 1) => Type::Letter,
                    None => Type::Text,
                }
            }
            Kind::Letters(letters) if letters.contains(&b' ') => Type::Text,
            // A word's length is the field before it.
            Kind::Letters(_)
                if self.model.fields[id - 1].span.is_point()
                    && self.model.fields[id - 1].span.low == 1 =>
            {
                Type::Letter
            }
            Kind::Letters(_) => Type::Letters,
            _ => integer(field.span.low, field.span.high),
        }
    }

    /// Whether some count is worked out from it.
    pub(crate) fn is_counted(&self, atom: Atom) -> bool {
        let length = if let Atom::Word(word) = atom { Some(word.length) } else { None };
        // A word's own letters are a loop that its length counts.
        let uses = |field| self.counters.iter().filter(|&&counter| counter == field).count();
        uses(atom.field()) > 0 || length.is_some_and(|length| uses(length) > 1)
    }

    /// Whether it is always one token: never empty, and with no space.
    pub(crate) fn is_token(&self, atom: Atom) -> bool {
        let is_empty =
            matches!(atom, Atom::Word(word) if self.model.fields[word.length].span.low <= 0);
        !is_empty && !self.may_hold(atom, " ")
    }

    /// Whether the start of the text may be found within the value.
    pub(crate) fn may_hold(&self, atom: Atom, text: &str) -> bool {
        let field = &self.model.fields[atom.field()];
        text.chars().next().is_some_and(|first| match &field.kind {
            Kind::Letters(letters) => letters.iter().any(|&letter| char::from(letter) == first),
            Kind::Choice(words) => words.iter().any(|word| word.contains(first)),
            Kind::Number { places: 1.. } if first == '.' => true,
            _ => first.is_ascii_digit() || first == '-' && field.span.low < 0,
        })
    }

    /// Its length in bytes, if that is always the same.
    pub(crate) fn width(&self, atom: Atom) -> Option<usize> {
        let field = &self.model.fields[atom.field()];
        let widths: Vec<usize> = match (atom, &field.kind) {
            (Atom::Word(word), _) => {
                let span = self.model.fields[word.length].span;
                vec![span.low as usize, span.high as usize]
            }
            (_, Kind::Choice(words)) => words.iter().map(String::len).collect(),
            (_, Kind::Number { places: 0 }) if field.span.low >= 0 => {
                [field.span.low, field.span.high].map(|end| end.to_string().len()).into()
            }
            _ => Vec::new(),
        };
        widths.first().copied().filter(|first| widths.iter().all(|width| width == first))
    }

    /// The position of a block, if a count needs it.
    pub(crate) fn position_in(&self, block: LoopId) -> Option<&str> {
        let is_own = |id: &&FieldId| {
            let field = &self.model.fields[**id];
            matches!(field.kind, Kind::Position) && field.innermost() == block
        };
        self.counters.iter().find(is_own).map(|&id| &*self.names[id])
    }

    /// A `usize` expression. None if it needs a value that the code does not keep.
    pub(crate) fn count(&self, count: &Expr) -> Option<String> {
        let is_plain = |id: &FieldId| {
            matches!(self.kind(*id), Type::Index | Type::Letters | Type::Text)
                || !matches!(self.model.fields[*id].kind, Kind::Number { .. } | Kind::Choice(_))
        };
        if count.fields().iter().all(is_plain) && !self.has_negative_part(count) {
            self.formula(count, Type::Index, 0)
        } else {
            Some(format!("{} as usize", self.formula(count, Type::Integer, ATOM)?))
        }
    }

    /// Whether a step on the way to it may be negative, as `n - m` may in `n - m + 1`.
    fn has_negative_part(&self, expr: &Expr) -> bool {
        let is_or_has = |part: &Expr| {
            Intervals::blind(self.model).span(part).low < 0 || self.has_negative_part(part)
        };
        match expr {
            // `n + -1` is written as a difference.
            Expr::Binary(Op::Add, left, right) if matches!(**right, Expr::Const(_)) => {
                is_or_has(left)
            }
            Expr::Binary(_, left, right) => is_or_has(left) || is_or_has(right),
            _ => false,
        }
    }

    /// In parentheses, unless it binds at least this tightly.
    fn formula(&self, expr: &Expr, wanted: Type, tightness: u8) -> Option<String> {
        let of_type = wanted.name(Library::Common);
        let cast = |text: String, kind: Type| {
            if kind == wanted { text } else { format!("({text} as {of_type})") }
        };
        let (text, own) = match expr {
            Expr::Const(number) => (number.to_string(), if *number < 0 { SUM } else { ATOM }),
            Expr::Field(id) | Expr::Lookup(id, _) => match &self.model.fields[*id].kind {
                Kind::Length if matches!(self.kind(id + 1), Type::Letter) => ("1".into(), ATOM),
                Kind::Length => (cast(format!("{}.len()", self.names[id + 1]), Type::Index), ATOM),
                Kind::Position => (cast(self.names[*id].clone(), Type::Index), ATOM),
                Kind::Previous { .. } => return None,

                _ => (cast(self.names[*id].clone(), self.kind(*id)), ATOM),
            },
            Expr::Element(array, position) => {
                let index = self.count(&position.as_ref().clone().plus(-1))?;
                (cast(format!("{}[{index}]", self.names[*array]), self.kind(*array)), ATOM)
            }
            Expr::Tally(tally) => {
                let tally = &self.model.tallies[*tally];
                let [feed] = &tally.feeds[..] else { return None };
                let series = &self.model.loops[self.model.fields[feed.field].innermost()];
                let is_whole_array = series.kind == LoopKind::Array
                    && series.path.iter().rev().nth(1) == Some(&tally.owner);
                if tally.kind != TallyKind::Sum
                    || feed.terms != [Expr::Field(feed.field)]
                    || !is_whole_array
                {
                    return None;
                }
                let kind = self.kind(feed.field);
                (
                    cast(
                        format!(
                            "{}.iter().sum::<{}>()",
                            self.names[feed.field],
                            kind.name(Library::Common)
                        ),
                        kind,
                    ),
                    ATOM,
                )
            }
            Expr::Binary(op, left, right) => {
                let part = |side, tightness| self.formula(side, wanted, tightness);
                let infix = |sign, own| {
                    Some((format!("{} {sign} {}", part(left, own)?, part(right, own + 1)?), own))
                };
                let call = |name| {
                    Some((
                        format!("{of_type}::{name}({}, {})", part(left, 0)?, part(right, 0)?),
                        ATOM,
                    ))
                };
                match op {
                    Op::Add => match **right {
                        Expr::Const(less @ ..0) => {
                            (format!("{} - {}", part(left, SUM)?, -less), SUM)
                        }
                        _ => infix('+', SUM)?,
                    },
                    Op::Sub => infix('-', SUM)?,
                    Op::Mul => infix('*', PRODUCT)?,
                    Op::Div => infix('/', PRODUCT)?,
                    Op::Rem => infix('%', PRODUCT)?,
                    Op::Pow if **left == Expr::Const(2) => {
                        (format!("1 << {}", part(right, PRODUCT)?), 0)
                    }
                    Op::Pow => (
                        format!(
                            "{of_type}::pow({}, {} as u32)",
                            part(left, 0)?,
                            part(right, ATOM)?
                        ),
                        ATOM,
                    ),
                    Op::Min => call("min")?,
                    Op::Max => call("max")?,
                    Op::Distance => (cast(call("abs_diff")?.0, Type::Index), ATOM),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(if own < tightness { format!("({text})") } else { text })
    }
}

/// How tightly Rust's operators bind.
const SUM: u8 = 1;
const PRODUCT: u8 = 2;
const ATOM: u8 = 4;
