//! Which values each field may take at one level of a sweep, and how to say so.

use crate::Bound;
use crate::expr::Span;
use crate::model::{Field, Kind, Model};
use crate::text::decimal;

/// Up to this many letters or words are all taken at every level.
const FEW_SYMBOLS: usize = 4;
/// A range that lies far from zero gains one value in this many levels.
const LEVELS_PER_VALUE: i128 = 3;

/// At level 5, these are the numbers from -5 to 5 and the first five letters.
pub(super) fn windows(model: &Model, level: i128) -> Vec<Span> {
    let window = |field: &Field| {
        let symbols = match &field.kind {
            Kind::Number { .. } | Kind::Length if !field.is_fixed() => {
                let centre = field.span.nearest(0);
                let radius = (level - centre.abs()).max(level / LEVELS_PER_VALUE);
                return Span::new(centre - radius, centre + radius);
            }
            Kind::Choice(words) => words.len(),
            _ => field.alphabet().len(),
        };
        if symbols <= FEW_SYMBOLS { Span::ALL } else { Span::new(0, level.max(2) - 1) }
    };
    model.fields.iter().map(window).collect()
}

/// A level at which no window keeps out any value.
pub(super) fn last_level(model: &Model) -> i128 {
    let width = |field: &Field| match field.alphabet().len() {
        0 => field.span.width(),
        letters => letters as i128,
    };
    (model.fields.iter().map(width).max().unwrap_or(0) + 1) * LEVELS_PER_VALUE
}

/// Such as `n ≤ 5`, `|a| ≤ 5` or `s in [abc]`.
pub(super) fn describe(field: &Field, window: Span) -> String {
    let name = &field.name;
    let last = window.high as usize;
    let [low, high] = [window.low, window.high].map(|end| decimal(end, field.places()));
    match &field.kind {
        Kind::Letters(alphabet) => format!("{name} in [{}]", alphabet[..=last].escape_ascii()),
        Kind::Choice(words) => format!("{name} in {}", words[..=last].join(" | ")),
        _ if window.low <= field.span.low => format!("{name} ≤ {high}"),
        _ if window.high >= field.span.high => format!("{name} ≥ {low}"),
        _ => format!("|{name}| ≤ {high}"),
    }
}

/// The `--bound` that narrows the field to its window, if one can.
pub(super) fn as_bound(field: &Field, window: Span) -> Option<Bound> {
    let kept = field.span.towards(window);
    let [low, high] = [kept.low, kept.high].map(|end| decimal(end, field.places()));
    // An unprinted number of passes has no name in the shape.
    let has_name = matches!(field.kind, Kind::Number { .. }) || field.name.starts_with("len(");
    has_name.then(|| Bound { name: field.name.clone(), range: format!("{low}..{high}") })
}
