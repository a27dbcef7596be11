//! Formulas, as a statement has them and as a shape writes them.

/// A letter or word of a formula, with its index as it was written: `a` and `i,j`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub base: String,
    pub index: String,
    /// In a run such as `a_1, …, a_n`, the last index.
    pub last: Option<String>,
}

/// The number of a value in a layout, counted in the order of the input.
pub(crate) type SlotId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expr {
    Integer(i128),
    Decimal(String),
    /// A word in quotes.
    Text(String),
    Name(Name),
    /// The subject of a sentence that names none.
    It,
    /// In an array, counted from 1.
    Position,
    /// The pass of the nearest block, counted from 1.
    Row,
    Slot(SlotId),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Min,
    Max,
    Gcd,
    /// `|x|`, which is a length if `x` turns out to be a word.
    Bars,
    Length,
    Sum,
    /// A sum over all tests.
    Total,
    /// How often a value or a letter occurs in one test.
    Count,
    /// The same, in one line.
    CountInLine,
    /// The value one position earlier.
    Previous,
    Tuple,
    /// An array and a position in it.
    Element,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// The left side is smaller by this much or more: 0 for `≤`, and 1 for `<`.
    Below(i128),
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
}

/// What a shape calls each slot, and the positions.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub slots: Vec<String>,
    pub row: String,
    pub position: String,
}

impl Name {
    pub(crate) fn plain(base: &str) -> Name {
        Name { base: base.to_owned(), ..Name::default() }
    }

    /// The parts of its index, such as the row and the column.
    pub(crate) fn indices(&self) -> Vec<&str> {
        let is_glued = ["ij", "ji", "ii"].contains(&self.index.as_str());
        if is_glued {
            return vec![&self.index[..1], &self.index[1..]];
        }
        let mut depth = 0;
        let is_comma = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        };
        self.index.split(is_comma).filter(|part| !part.is_empty()).collect()
    }

    pub(crate) fn is_position(&self) -> bool {
        self.index.is_empty() && ["i", "j"].contains(&self.base.as_str())
    }

    /// What it is called, whatever its position: `a` for `a_i`, but `x_1` for `x_1` and `x_{i,1}`.
    pub(crate) fn key(&self) -> String {
        let parts = self.index.split(',').map(|part| part.trim_start_matches(['i', 'j', 'k']));
        let fixed: String = parts.filter(|part| !part.starts_with(['+', '-'])).collect();
        if fixed.is_empty() || self.last.is_some() {
            self.base.clone()
        } else {
            format!("{}_{fixed}", self.base)
        }
    }
}

impl Operator {
    /// The result, or else a very large number with its sign.
    pub(crate) fn saturating(self, left: i128, right: i128) -> i128 {
        match self {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => left.saturating_mul(right),
            Operator::Divide => left / right.max(1),
            Operator::Remainder => left.clamp(0, right.max(1) - 1),
            Operator::Power => left.saturating_pow(right.clamp(0, i128::BITS.into()) as u32),
        }
    }
}

impl Expr {
    pub(crate) fn with(self, operator: Operator, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new(self), Box::new(right))
    }

    pub(crate) fn inside(self, function: Function) -> Expr {
        Expr::Call(function, vec![self])
    }

    pub(crate) fn negated(self) -> Expr {
        match self {
            Expr::Integer(number) => Expr::Integer(number.saturating_neg()),
            other => Expr::Integer(0).with(Operator::Subtract, other),
        }
    }

    /// The sum, with any number at the end of this folded into it.
    pub(crate) fn plus(self, more: i128) -> Expr {
        if let Expr::Integer(number) = self {
            return Expr::Integer(number.saturating_add(more));
        }
        let (stem, offset) = self.without_offset();
        match offset.saturating_add(more) {
            0 => stem,
            offset @ 1.. => stem.with(Operator::Add, Expr::Integer(offset)),
            offset => stem.with(Operator::Subtract, Expr::Integer(offset).negated()),
        }
    }

    /// `n` and -1, for `n - 1`.
    pub(crate) fn without_offset(self) -> (Expr, i128) {
        match self {
            Expr::Binary(operator, stem, end) => match (operator, *end) {
                (Operator::Add, Expr::Integer(offset)) => (*stem, offset),
                (Operator::Subtract, Expr::Integer(offset)) => (*stem, offset.saturating_neg()),
                (_, end) => (stem.with(operator, end), 0),
            },
            other => (other, 0),
        }
    }

    /// Itself and all that is in it, from left to right.
    fn parts(&self) -> Vec<&Expr> {
        let inner = match self {
            Expr::Binary(_, left, right) => [left.parts(), right.parts()].concat(),
            Expr::Call(_, arguments) => arguments.iter().flat_map(Expr::parts).collect(),
            _ => Vec::new(),
        };
        [vec![self], inner].concat()
    }

    pub(crate) fn has_call(&self, function: Function) -> bool {
        self.parts().iter().any(|part| matches!(part, Expr::Call(own, _) if *own == function))
    }

    pub(crate) fn has(&self, part: &Expr) -> bool {
        self.parts().contains(&part)
    }

    /// Whether it takes all the values of an array or a block at once.
    pub(crate) fn is_aggregate(&self) -> bool {
        self.parts().iter().any(|part| match part {
            Expr::Call(Function::Min | Function::Max, arguments) => arguments.len() == 1,
            Expr::Call(function, _) => {
                use Function::*;
                matches!(function, Sum | Total | Count | CountInLine)
            }
            _ => false,
        })
    }

    /// Whether it is made of sums and products, so that it is no less than any positive part.
    pub(crate) fn only_grows(&self) -> bool {
        self.parts().iter().all(|part| match part {
            Expr::Binary(operator, ..) => matches!(operator, Operator::Add | Operator::Multiply),
            Expr::Call(function, _) => {
                matches!(function, Function::Sum | Function::Total | Function::Length)
            }
            _ => true,
        })
    }

    pub(crate) fn as_name(&self) -> Option<&Name> {
        if let Expr::Name(name) = self { Some(name) } else { None }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Expr::Text(text) = self { Some(text) } else { None }
    }

    /// Quoted text or a constant, as the input would have it.
    pub(crate) fn as_option(&self) -> Option<String> {
        self.as_text().map(str::to_owned).or_else(|| Some(self.constant()?.to_string()))
    }

    /// All in it that varies, from left to right.
    pub(crate) fn leaves(&self) -> Vec<&Expr> {
        let mut parts = self.parts();
        parts.retain(|part| part.is_leaf());
        parts
    }

    fn is_leaf(&self) -> bool {
        matches!(self, Expr::Name(_) | Expr::Slot(_) | Expr::It | Expr::Position | Expr::Row)
    }

    pub(crate) fn names(&self) -> Vec<&Name> {
        self.leaves().into_iter().filter_map(Expr::as_name).collect()
    }

    pub(crate) fn slots(&self) -> Vec<SlotId> {
        let slot = |leaf: &Expr| if let Expr::Slot(slot) = leaf { Some(*slot) } else { None };
        self.leaves().into_iter().filter_map(slot).collect()
    }

    /// The same, with each leaf replaced by what `change` makes of it.
    pub(crate) fn replaced(&self, change: &dyn Fn(&Expr) -> Expr) -> Expr {
        self.rebuilt(&|part| if part.is_leaf() { change(&part) } else { part })
    }

    /// The same for every part, from the inside out.
    pub(crate) fn rebuilt(&self, change: &dyn Fn(Expr) -> Expr) -> Expr {
        change(match self {
            Expr::Binary(operator, left, right) => {
                left.rebuilt(change).with(*operator, right.rebuilt(change))
            }
            Expr::Call(function, arguments) => {
                Expr::Call(*function, arguments.iter().map(|each| each.rebuilt(change)).collect())
            }
            _ => self.clone(),
        })
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// Its value, given that of each name and slot.
    pub(crate) fn value(&self, leaf: &dyn Fn(&Expr) -> Option<i128>) -> Option<i128> {
        match self {
            Expr::Integer(number) => Some(*number),
            Expr::Name(_) | Expr::Slot(_) | Expr::Row => leaf(self),
            Expr::Binary(operator, left, right) => {
                let (left, right) = (left.value(leaf)?, right.value(leaf)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_div(right),
                    Operator::Remainder => left.checked_rem(right),
                    Operator::Power => left.checked_pow(right.try_into().ok()?),
                }
            }
            Expr::Call(function @ (Function::Min | Function::Max), arguments) => {
                let values: Option<Vec<_>> =
                    arguments.iter().map(|each| each.value(leaf)).collect();
                let values = values?.into_iter();
                if *function == Function::Min { values.min() } else { values.max() }
            }
            _ => None,
        }
    }

    /// The value of a constant that may be no integer, such as `10^-6`.
    pub(crate) fn real(&self) -> Option<f64> {
        match self {
            Expr::Decimal(text) => text.parse().ok(),
            Expr::Binary(Operator::Power, left, right) => format!("1e{}", right.constant()?)
                .parse()
                .ok()
                .filter(|_| left.constant() == Some(10)),
            Expr::Binary(Operator::Multiply, left, right) => Some(left.real()? * right.real()?),
            Expr::Binary(Operator::Subtract, left, right) => Some(left.real()? - right.real()?),
            _ => self.constant().map(|number| number as f64),
        }
    }

    /// As a shape writes it.
    pub(crate) fn show(&self, names: &Names) -> String {
        self.show_at(0, names)
    }

    /// In parentheses, unless it binds at least this tightly.
    fn show_at(&self, tightness: u8, names: &Names) -> String {
        let (text, own) = match self {
            Expr::Integer(number) => match as_power(*number) {
                Some(power) => return power.show_at(tightness, names),
                None => (number.to_string(), if *number < 0 { 1 } else { 4 }),
            },
            Expr::Decimal(text) => return text.clone(),
            Expr::Name(name) if name.index.is_empty() => return name.base.clone(),
            Expr::Name(name) => return format!("{}_{}", name.base, name.index),
            Expr::Text(text) => return quoted(text),
            Expr::It => return "it".into(),
            Expr::Position => return names.position.clone(),
            Expr::Row => return names.row.clone(),
            Expr::Slot(slot) => return names.slots[*slot].clone(),
            Expr::Call(function, arguments) => return show_call(*function, arguments, names),
            Expr::Binary(Operator::Subtract, left, right) if **left == Expr::Integer(0) => {
                (format!("-{}", right.show_at(2, names)), 1)
            }
            Expr::Binary(operator, left, right) => {
                let (sign, own) = match operator {
                    Operator::Add => (" + ", 1),
                    Operator::Subtract => (" - ", 1),
                    Operator::Multiply if self.leaves().is_empty() => ("*", 2),
                    Operator::Multiply => (" * ", 2),
                    Operator::Divide => (" / ", 2),
                    Operator::Remainder => (" % ", 2),
                    Operator::Power => ("^", 3),
                };
                let left = left.show_at(own + u8::from(*operator == Operator::Power), names);
                (format!("{left}{sign}{}", right.show_at(own + 1, names)), own)
            }
        };
        if own < tightness { format!("({text})") } else { text }
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

fn show_call(function: Function, arguments: &[Expr], names: &Names) -> String {
    let arguments: Vec<String> = arguments.iter().map(|argument| argument.show(names)).collect();
    let function = match function {
        Function::Element => return format!("{}]", arguments.join("[")),
        Function::Min => "min",
        Function::Max => "max",
        Function::Gcd => "gcd",
        Function::Bars => "abs",
        Function::Length => "len",
        Function::Sum | Function::Total => "sum",
        Function::Count | Function::CountInLine => "count",
        Function::Previous => "prev",
        Function::Tuple => "",
    };
    format!("{function}({})", arguments.join(", "))
}

/// `2*10^5` for 200000, whose zeros nobody wants to count.
fn as_power(number: i128) -> Option<Expr> {
    const FEWEST_ZEROS: u32 = 4;
    let zeros = number.unsigned_abs().checked_ilog10()?;
    let digit = number / 10i128.pow(zeros);
    if zeros < FEWEST_ZEROS || digit * 10i128.pow(zeros) != number {
        return None;
    }
    let mut power = Expr::Integer(10).with(Operator::Power, Expr::Integer(zeros.into()));
    if digit.abs() > 1 {
        power = Expr::Integer(digit.abs()).with(Operator::Multiply, power);
    }
    Some(if number < 0 { power.negated() } else { power })
}

impl Comparison {
    pub(crate) fn new(left: Expr, relation: Relation, right: Expr) -> Comparison {
        Comparison { left, relation, right }
    }

    pub(crate) fn names(&self) -> Vec<&Name> {
        [self.left.names(), self.right.names()].concat()
    }

    pub(crate) fn slots(&self) -> Vec<SlotId> {
        [self.left.slots(), self.right.slots()].concat()
    }

    pub(crate) fn at_most(left: Expr, right: Expr) -> Comparison {
        Comparison::new(left, Relation::Below(0), right)
    }

    pub(crate) fn has(&self, part: &Expr) -> bool {
        self.left.has(part) || self.right.has(part)
    }

    pub(crate) fn has_call(&self, function: Function) -> bool {
        self.left.has_call(function) || self.right.has_call(function)
    }

    /// In `0 = a_1 < … < a_n`, only the first is 0, and so all are at least that.
    pub(crate) fn with_ends_of_runs(self) -> Vec<Comparison> {
        let run = |side: &Expr| side.as_name().filter(|name| name.last.is_some()).cloned();
        let (end, value) = match (run(&self.left), self.relation, run(&self.right)) {
            (None, Relation::Equal, Some(run)) => (Name { last: None, ..run }, &self.left),
            (Some(Name { base, last: Some(index), .. }), Relation::Equal, None) => {
                (Name { base, index, last: None }, &self.right)
            }
            _ => return vec![self],
        };
        let end = Comparison::new(Expr::Name(end), Relation::Equal, value.clone());
        vec![Comparison::at_most(self.left, self.right), end]
    }

    pub(crate) fn changed(&self, change: &dyn Fn(&Expr) -> Expr) -> Comparison {
        Comparison::new(change(&self.left), self.relation, change(&self.right))
    }

    /// As a shape writes it, with a constant on the right.
    pub(crate) fn show(&self, names: &Names) -> String {
        let (mut left, mut right) = (self.left.show(names), self.right.show(names));
        let is_turned = self.left.leaves().is_empty();
        if is_turned {
            std::mem::swap(&mut left, &mut right);
        }
        let sign = match (self.relation, is_turned) {
            (Relation::Equal, _) => "==",
            (Relation::Unequal, _) => "!=",
            (Relation::Below(0), false) => "<=",
            (Relation::Below(0), true) => ">=",
            (Relation::Below(_), false) => "<",
            (Relation::Below(_), true) => ">",
        };
        format!("{left} {sign} {right}")
    }
}
