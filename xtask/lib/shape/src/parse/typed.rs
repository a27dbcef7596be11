//! Expressions with their sorts. A decimal is an integer and a number of places, so the operands
//! of a sum or a comparison are first scaled to the same places.

use super::Parsed;
use crate::expr::{Expr, HUGE, Op};
use crate::model::Place;

const MOST_PLACES: u32 = 18;

#[derive(Clone)]
pub(crate) struct Typed {
    pub expr: Expr,
    pub sort: Sort,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Number { places: u32 },
    Word,
    Truth,
}

pub(crate) const INTEGER: Sort = Sort::Number { places: 0 };

pub(crate) fn constant(value: i128) -> Typed {
    Typed { expr: Expr::Const(value), sort: INTEGER }
}

pub(crate) fn literal(text: &str) -> Option<Typed> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let value: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i128::from(exponent.parse::<i32>().ok()?) - fraction.len() as i128;
    let value = Op::Mul.apply(value, Op::Pow.apply(10, shift.max(0))?)?;
    let places = u32::try_from(-shift.min(0)).ok()?;
    let fits = places <= MOST_PLACES && value <= HUGE;
    fits.then_some(Typed { expr: Expr::Const(value), sort: Sort::Number { places } })
}

pub(crate) fn truth(typed: Typed, place: &Place) -> Parsed<Expr> {
    if typed.sort != Sort::Truth {
        return Err(place.mistake("this is not a condition", "compare two values, as in `a != b`"));
    }
    Ok(typed.expr)
}

pub(crate) fn places_of(typed: &Typed, place: &Place) -> Parsed<u32> {
    match typed.sort {
        Sort::Number { places } => Ok(places),
        Sort::Word => {
            let help = "words can be compared with `==` and `!=`, or measured with `len`";
            Err(place.mistake("a word stands where a number must", help))
        }
        Sort::Truth => {
            let help = "join conditions with `and` or `or`";
            Err(place.mistake("a condition stands where a number must", help))
        }
    }
}

pub(crate) fn scaled(expr: Expr, places: u32) -> Expr {
    expr.times(10_i128.pow(places))
}

pub(crate) fn aligned(left: Typed, right: Typed, place: &Place) -> Parsed<(u32, Expr, Expr)> {
    let [a, b] = [places_of(&left, place)?, places_of(&right, place)?];
    let places = a.max(b);
    Ok((places, scaled(left.expr, places - a), scaled(right.expr, places - b)))
}

/// `2.5 * 10^5` is the integer that `2.5e5` is.
fn scientific(mantissa: &Typed, power: &Typed) -> Option<Typed> {
    let (&Expr::Const(digits), Sort::Number { places: places @ 1.. }) =
        (&mantissa.expr, mantissa.sort)
    else {
        return None;
    };
    let (&Expr::Const(power @ 1..), INTEGER) = (&power.expr, power.sort) else { return None };
    let unit = 10_i128.pow(places);
    if power % unit != 0 {
        return None;
    }
    Op::Mul.apply(digits, power / unit).map(constant)
}

pub(crate) fn combine(op: Op, left: Typed, right: Typed, place: &Place) -> Parsed<Typed> {
    let is_equality = matches!(op, Op::Equal | Op::Unequal);
    if is_equality && left.sort == right.sort {
        return Ok(Typed { expr: left.expr.with(op, right.expr), sort: Sort::Truth });
    }
    let [a, b] = [places_of(&left, place)?, places_of(&right, place)?];
    if op == Op::Mul
        && let Some(product) = scientific(&left, &right).or_else(|| scientific(&right, &left))
    {
        return Ok(product);
    }
    let (places, left, right) = match (op, &right.expr) {
        (Op::Mul, _) => (a + b, left.expr, right.expr),
        (Op::Div, _) => (a, scaled(left.expr, b), right.expr),
        (Op::Pow, _) if a + b == 0 => (0, left.expr, right.expr),
        (Op::Pow, &Expr::Const(power @ 0..=9)) if b == 0 => {
            (a * power as u32, left.expr, right.expr)
        }
        (Op::Pow, _) => return Err(place.mistake("this power has no fixed places", "use `*`")),
        _ => aligned(left, right, place)?,
    };
    let is_constant = matches!((&left, &right), (Expr::Const(_), Expr::Const(_)));
    let expr = left.with(op, right);
    if places > MOST_PLACES || (is_constant && !matches!(expr, Expr::Const(_))) {
        let help = "stay within 10^37 and 18 places, and divide by no zero; write 10^-6 as `1e-6`, \
                    and a longer number as a word like `[0-9]{1..100}`";
        return Err(place.mistake("this has no value that a shape can hold", help));
    }
    let is_comparison = is_equality || matches!(op, Op::Less | Op::AtMost);
    Ok(Typed { expr, sort: if is_comparison { Sort::Truth } else { Sort::Number { places } } })
}

/// The operation that a function applies to its numbers, two at a time.
pub(crate) fn fold_of(function: &str) -> Option<Op> {
    match function {
        "min" => Some(Op::Min),
        "max" => Some(Op::Max),
        "gcd" => Some(Op::Gcd),
        _ => None,
    }
}

/// What the words stand for, if all are integers.
pub(crate) fn numbers(words: &[String]) -> Option<Vec<i128>> {
    words.iter().map(|word| word.parse::<i64>().ok().map(i128::from)).collect()
}
