//! Many small tests in one input, where the shape is a count of tests and then the tests.

use super::expr::{Expr, Op};
use super::model::{FieldId, Model, ROOT, Step, TallyKind};
use super::{Bound, Extent, Sample, Shape, read};

/// Puts tests together.
pub struct Packer<'a> {
    whole: &'a Shape,
    single: Shape,
    count: FieldId,
}

impl<'a> Packer<'a> {
    /// `None` unless each test of a legal input would be a legal input by itself.
    pub fn new(whole: &'a Shape) -> Option<Self> {
        let model = &whole.model;
        let count = read::count_of_tests(model)?;
        let field = &model.fields[count];
        if field.has_holes() || !field.span.contains(1) || !has_independent_tests(model, count) {
            return None;
        }
        let mut bounds = whole.bounds.clone();
        bounds.push(Bound { name: field.name.clone(), range: "1..1".into() });
        Some(Packer { whole, single: Shape::within(&whole.source, &bounds).ok()?, count })
    }

    /// The shape of the inputs that have one test.
    pub fn single(&self) -> &Shape {
        &self.single
    }

    /// The most tests that an input may have.
    pub fn most_tests(&self) -> usize {
        usize::try_from(self.whole.model.fields[self.count].span.high).unwrap_or(usize::MAX)
    }

    /// One input with the tests of all these, which [`Packer::single`] has made.
    pub fn join(&self, tests: &[Sample]) -> Sample {
        let mut text = format!("{}\n", tests.len()).into_bytes();
        let mut extent = Extent::default();
        for test in tests {
            text.extend_from_slice(&test.text["1\n".len()..]);
            extent.include(&test.extent);
        }
        extent.0[self.count] = tests.len() as i128;
        Sample { text, extent, count: None, is_short: false }
    }

    /// The tests in order, in groups that each make a legal input.
    pub fn divide(&self, mut tests: Vec<Sample>) -> Vec<Vec<Sample>> {
        if tests.len() < 2 || self.whole.validate(&self.join(&tests).text).is_ok() {
            return vec![tests];
        }
        let later = tests.split_off(tests.len() / 2);
        [tests, later].into_iter().flat_map(|half| self.divide(half)).collect()
    }
}

/// Whether nothing binds the tests together but limits on their totals.
fn has_independent_tests(model: &Model, count: FieldId) -> bool {
    let fields = model.fields.iter();
    let has_position = fields.clone().any(|field| field.is_given() && field.loops.len() == 2);
    let ends = fields.flat_map(|field| [&field.low, &field.high]);
    let inner_guards = model.guards.iter().filter(|guard| guard.loops != [ROOT]);
    let counts = model.loops.iter().filter(|inner| inner.path.len() > 2).map(|inner| &inner.count);
    let mut within_tests = ends.chain(inner_guards.map(|guard| &guard.expr)).chain(counts);
    let names_count = within_tests.any(|expr| expr.fields().contains(&count));
    let has_only_limits = model.body.steps.iter().all(|step| match step {
        Step::Require(condition) => is_upper_limit(model, &condition.expr),
        _ => true,
    });
    has_only_limits && !has_position && !names_count
}

fn is_upper_limit(model: &Model, condition: &Expr) -> bool {
    match condition {
        Expr::Binary(Op::And, left, right) => {
            is_upper_limit(model, left) && is_upper_limit(model, right)
        }
        Expr::Binary(Op::Less | Op::AtMost, total, limit) => {
            matches!(**limit, Expr::Const(_)) && only_grows(model, total)
        }
        _ => false,
    }
}

/// Whether one more test can never lower it.
fn only_grows(model: &Model, total: &Expr) -> bool {
    match total {
        Expr::Const(value) => *value >= 0,
        Expr::Field(_) => true,
        Expr::Tally(id) => {
            let tally = &model.tallies[*id];
            tally.kind == TallyKind::Sum && tally.span.low >= 0
        }
        Expr::Binary(Op::Add | Op::Mul, left, right) => {
            only_grows(model, left) && only_grows(model, right)
        }
        _ => false,
    }
}
