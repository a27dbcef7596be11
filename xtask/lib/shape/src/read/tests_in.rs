//! Finds where each test lies in an input that holds several.

use super::{Purpose, in_any_layout};
use crate::expr::Expr;
use crate::model::{Atom, FieldId, Item, Model, Role, Step};
use std::ops::Range;
use xtask_base::cancel::Cancel;

/// The lines of each test, counted from 0.
pub(crate) fn tests_in(model: &Model, cancel: &Cancel, input: &[u8]) -> Option<Vec<Range<usize>>> {
    count_of_tests(model)?;
    let tape = in_any_layout(model, cancel, input, Purpose::FindTests).ok()?;
    let breaks: Vec<usize> = (0..input.len()).filter(|&at| input[at] == b'\n').collect();
    let line_of = |offset: usize| breaks.partition_point(|&at| at < offset);
    let mut tests = Vec::new();
    for bytes in tape.outer_passes {
        let text = &input[bytes.clone()];
        let start = bytes.end - text.trim_ascii_start().len();
        let last = (bytes.start + text.trim_ascii_end().len()).checked_sub(1)?;
        let before = input[..start].trim_ascii_end().len();
        if last < start || line_of(before) == line_of(start) {
            return None;
        }
        tests.push(line_of(start)..line_of(last) + 1);
    }
    Some(tests)
}

/// The `t` of a shape that is `t` and then `repeat t:`. `n` and then `n` points has the same
/// structure, so the count's name has a say.
pub(crate) fn count_of_tests(model: &Model) -> Option<FieldId> {
    let mut steps = model.body.steps.iter().filter(|step| !matches!(step, Step::Require(_)));
    let (Some(Step::Line(line)), Some(Step::Repeat(repeat)), None) =
        (steps.next(), steps.next(), steps.next())
    else {
        return None;
    };
    let [Item::One(Atom::Value(count))] = line.items[..] else { return None };
    let field = &model.fields[count];
    let name = field.name.to_lowercase();
    let is_named_so = match name.as_str() {
        "t" | "tc" | "tt" => true,
        "q" => matches!(field.role, Role::Tests(_)),
        _ => name.contains("test") || name.contains("case"),
    };
    (is_named_so && model.loops[repeat.body.id].count == Expr::Field(count)).then_some(count)
}
