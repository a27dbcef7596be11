//! The last step: from a layout and the rules' findings to a shape that owns up to its guesses.
//!
//! Each finding is tried in turn, and kept only if the shape that `text` writes with it still fits
//! every sample. So a misread sentence costs a `# check:` comment, and not the draft.

mod comments;
mod graph;
mod names;
mod ranges;
mod selection;
mod text;

use super::binding::Context;
use super::rules::{self, Claims};
use super::structure::{Found, Line};
use selection::Selection;

/// A shape, and why it is as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Its text, with the `# check:` comments at the end.
    pub shape: String,
    /// In the order of the shape's lines.
    pub reasons: Vec<Reason>,
}

/// What a rule added to one line of a shape.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reason {
    /// Counted from 0.
    pub line: usize,
    /// The sentence that the rule read, or `None` if it went by the samples.
    pub sentence: Option<String>,
    /// The rule's name.
    pub rule: &'static str,
}

/// The name that stands for the search for the layout, among those of the rules.
const LAYOUT: &str = "layout";

/// `None` if no shape can hold the samples.
pub(crate) fn write(
    context: &Context,
    found: &Found,
    claims: &Claims,
    samples: &[Vec<Line>],
) -> Option<(Draft, Vec<String>)> {
    let (findings, unheld) = rules::apply(context, &claims.list);
    let mut selection = Selection::new(context, samples, unheld)?;
    selection.choose(&findings);
    let obstacle = selection.make_usable();
    let mut checks = comments::list(context, found, claims, &selection);
    checks.extend(obstacle);
    let reasons = reasons(context, claims, &selection);
    Some((Draft { shape: selection.written.text, reasons }, checks))
}

fn reasons(context: &Context, claims: &Claims, selection: &Selection) -> Vec<Reason> {
    let written = &selection.written;
    let text = |sentence: usize| context.reading.sentences[sentence].text.clone();
    let mut reasons = Vec::new();
    for (slot, &line) in written.line_of_slot.iter().enumerate() {
        reasons.push(Reason { line, sentence: context.introduction(slot).map(text), rule: LAYOUT });
    }
    for finding in &selection.kept {
        let required = written.requires.iter().find(|(_, fact)| *fact == finding.fact);
        let last_slot = finding.fact.slots().into_iter().max();
        let line =
            required.map(|(line, _)| *line).or(last_slot.map(|slot| written.line_of_slot[slot]));
        let sentence = finding.claim.map(|claim| text(claims.list[claim].sentence));
        reasons.extend(line.map(|line| Reason { line, sentence, rule: finding.rule }));
    }
    reasons.sort();
    reasons.dedup();
    reasons
}
