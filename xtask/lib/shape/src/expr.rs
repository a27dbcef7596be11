//! Expressions, and their arithmetic on integers and on spans of integers. A condition is an
//! expression that is 1 or 0, and a word is its hash.

/// Fields are numbered in the order of the input, so an expression names only lower numbers.
pub(crate) type FieldId = usize;
pub(crate) type LoopId = usize;
pub(crate) type TallyId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Const(i128),
    Field(FieldId),
    /// The entry at the field's value: what a choice of words stands for.
    Lookup(FieldId, Vec<i128>),
    /// How often a letter occurs in a word.
    Occurrences {
        letters: FieldId,
        length: FieldId,
        letter: u8,
    },
    /// An array's element. Positions count from 1.
    Element(FieldId, Box<Expr>),
    /// The word that is this one letter of another.
    Letter(FieldId, Box<Expr>),
    /// How many of an array's elements have this value.
    Matches(FieldId, Box<Expr>),
    Tally(TallyId),
    Binary(Op, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Distance,
    Equal,
    Unequal,
    Less,
    AtMost,
    And,
    Or,
}

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub low: i128,
    pub high: i128,
}

/// No value is further from zero than this, so that the difference of two never overflows.
pub(crate) const HUGE: i128 = 10_i128.pow(37);

impl Expr {
    /// Folds constants, unless they have no value.
    pub(crate) fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        if let (Expr::Const(a), Expr::Const(b)) = (&left, &right)
            && let Some(value) = op.apply(*a, *b)
        {
            return Expr::Const(value);
        }
        Expr::Binary(op, Box::new(left), Box::new(right))
    }

    pub(crate) fn with(self, op: Op, right: Expr) -> Expr {
        Expr::binary(op, self, right)
    }

    pub(crate) fn plus(self, amount: i128) -> Expr {
        if amount == 0 { self } else { self.with(Op::Add, Expr::Const(amount)) }
    }

    pub(crate) fn times(self, factor: i128) -> Expr {
        if factor == 1 { self } else { self.with(Op::Mul, Expr::Const(factor)) }
    }

    pub(crate) fn over(self, divisor: i128) -> Expr {
        if divisor == 1 { self } else { self.with(Op::Div, Expr::Const(divisor)) }
    }

    /// The fields that it names, outside tallies, in order and once each.
    pub(crate) fn fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.visit(&mut |part| match part {
            Expr::Const(_) | Expr::Tally(_) | Expr::Binary(..) => {}
            Expr::Occurrences { letters, length, .. } => fields.extend([length, letters]),
            Expr::Field(field)
            | Expr::Lookup(field, _)
            | Expr::Element(field, _)
            | Expr::Letter(field, _)
            | Expr::Matches(field, _) => fields.push(*field),
        });
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// Whether all the fields that it names come before this one.
    pub(crate) fn precedes(&self, field: FieldId) -> bool {
        self.fields().iter().all(|&other| other < field)
    }

    pub(crate) fn tallies(&self) -> Vec<TallyId> {
        let mut tallies = Vec::new();
        self.visit(&mut |part| {
            if let Expr::Tally(tally) = part {
                tallies.push(*tally);
            }
        });
        tallies
    }

    /// The positions of an array or a word that it names, and that are known before that starts.
    pub(crate) fn positions_in(&self, series: FieldId) -> Vec<&Expr> {
        let mut positions = Vec::new();
        self.visit(&mut |part| {
            if let Expr::Element(field, position) | Expr::Letter(field, position) = part
                && *field == series
                && position.precedes(series)
            {
                positions.push(&**position);
            }
        });
        positions
    }

    /// The expression with `new` wherever it has `old` as an operand.
    pub(crate) fn replaced(&self, old: &Expr, new: &Expr) -> Expr {
        match self {
            _ if self == old => new.clone(),
            Expr::Binary(op, left, right) => {
                left.replaced(old, new).with(*op, right.replaced(old, new))
            }
            _ => self.clone(),
        }
    }

    fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Expr)) {
        see(self);
        match self {
            Expr::Element(_, inner) | Expr::Letter(_, inner) | Expr::Matches(_, inner) => {
                inner.visit(see)
            }
            Expr::Binary(_, left, right) => {
                left.visit(see);
                right.visit(see);
            }
            _ => {}
        }
    }
}

impl Op {
    /// `None` for a division by zero, a negative exponent or an overflow.
    pub(crate) fn apply(self, a: i128, b: i128) -> Option<i128> {
        let value = match self {
            Op::Add => a.checked_add(b)?,
            Op::Sub => a.checked_sub(b)?,
            Op::Mul => a.checked_mul(b)?,
            Op::Div => a.checked_div(b)?,
            Op::Rem => a.checked_rem(b)?,
            Op::Pow => a.checked_pow(u32::try_from(b).ok()?)?,
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd => gcd(a.abs(), b.abs()),
            Op::Distance => a.checked_sub(b)?.checked_abs()?,
            Op::Equal => (a == b).into(),
            Op::Unequal => (a != b).into(),
            Op::Less => (a < b).into(),
            Op::AtMost => (a <= b).into(),
            Op::And => (a != 0 && b != 0).into(),
            Op::Or => (a != 0 || b != 0).into(),
        };
        (-HUGE..=HUGE).contains(&value).then_some(value)
    }

    /// A span that holds every result for operands in `a` and `b`.
    pub(crate) fn spread(self, a: Span, b: Span) -> Span {
        if a.is_point()
            && b.is_point()
            && let Some(value) = self.apply(a.low, b.low)
        {
            return Span::point(value);
        }
        let corners = |apply: fn(i128, i128) -> i128| {
            let with = |x| Span::point(apply(x, b.low)).hull(Span::point(apply(x, b.high)));
            with(a.low).hull(with(a.high))
        };
        let truth = |surely: bool, maybe: bool| Span::new(surely.into(), maybe.into());
        let span = match self {
            Op::Add => Span::new(a.low + b.low, a.high + b.high),
            Op::Sub => Span::new(a.low - b.high, a.high - b.low),
            Op::Mul => corners(i128::saturating_mul),
            Op::Div if b.contains(0) => Span::new(-a.magnitude(), a.magnitude()),
            Op::Div => corners(|x, y| x / y),
            Op::Rem => remainders(a, b),
            Op::Pow if a.low >= 1 => corners(saturating_pow),
            Op::Pow => {
                let most = saturating_pow(a.magnitude(), b.high).max(1);
                Span::new(if a.low == 0 { 0 } else { -most }, most)
            }
            Op::Min | Op::And => Span::new(a.low.min(b.low), a.high.min(b.high)),
            Op::Max | Op::Or => Span::new(a.low.max(b.low), a.high.max(b.high)),
            Op::Gcd => match (a.contains(0), b.contains(0)) {
                (true, true) => Span::new(0, a.magnitude().max(b.magnitude())),
                (true, false) => Span::new(1, b.magnitude()),
                (false, true) => Span::new(1, a.magnitude()),
                (false, false) => Span::new(1, a.magnitude().min(b.magnitude())),
            },
            Op::Distance => {
                let gap = Op::Sub.spread(a, b);
                Span::new(gap.nearest(0).abs(), gap.magnitude())
            }
            Op::Equal => truth(false, a.meets(b)),
            Op::Unequal => truth(!a.meets(b), true),
            Op::Less => truth(a.high < b.low, a.low < b.high),
            Op::AtMost => truth(a.high <= b.low, a.low <= b.high),
        };
        Span::new(Span::ALL.nearest(span.low), Span::ALL.nearest(span.high))
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn saturating_pow(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.clamp(0, i128::BITS.into()) as u32)
}

fn remainders(a: Span, b: Span) -> Span {
    let one_period = b.is_point() && b.low > 0 && a.low >= 0 && a.low / b.low == a.high / b.low;
    if one_period {
        return Span::new(a.low % b.low, a.high % b.low);
    }
    let most = (b.magnitude() - 1).max(0);
    Span::new(a.low.clamp(-most, 0), a.high.clamp(0, most))
}

impl Span {
    pub(crate) const ALL: Span = Span::new(-HUGE, HUGE);

    pub(crate) const fn new(low: i128, high: i128) -> Span {
        Span { low, high }
    }

    pub(crate) const fn point(value: i128) -> Span {
        Span::new(value, value)
    }

    pub(crate) fn is_point(self) -> bool {
        self.low == self.high
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(crate) fn width(self) -> i128 {
        self.high - self.low
    }

    pub(crate) fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub(crate) fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub(crate) fn meets(self, other: Span) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub(crate) fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// The part of this span in `other`, or else its one value that is nearest to `other`.
    pub(crate) fn towards(self, other: Span) -> Span {
        Span::new(self.nearest(other.low), self.nearest(other.high.max(other.low)))
    }

    pub(crate) fn hull(self, other: Span) -> Span {
        Span::new(self.low.min(other.low), self.high.max(other.high))
    }
}
