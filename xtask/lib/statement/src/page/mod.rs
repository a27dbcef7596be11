//! The first step: from a page, in any form, to paragraphs whose formulas have one plain spelling.
//!
//! `html` turns markup into text, and `sections` cuts the text at its headings. `copied` and `doubled`
//! mend what a browser does to formulas in copied text, and `tex` and `numerals` spell them.
//! `samples` and `limits` read the rest of the page.

mod copied;
mod doubled;
mod html;
mod limits;
mod numerals;
mod samples;
mod sections;
mod tex;

pub use limits::Limits;
pub use samples::Sample;

use samples::Samples;
use sections::{Heading, Section};
use std::ops::RangeInclusive;

/// Stands before and after a formula.
pub(crate) const FORMULA: char = '$';
/// A space that keeps the parts of a formula apart, as an ordinary one does not.
pub(crate) const GAP: char = '\u{2009}';
/// Follows a number that may have been misread.
pub(crate) const DOUBT: char = '\u{2047}';
/// A line of its own before and after preformatted text.
const FENCE: &str = "```";

/// No more of one part is read, which bounds all later work.
const MOST_PART_BYTES: usize = 16 << 10;
/// No more problems of one page are read.
const MOST_PROBLEMS: usize = 40;
/// The widths at which text is wrapped.
const WRAP_WIDTHS: RangeInclusive<usize> = 40..=120;

/// The parts of a statement that can bear on a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Input,
    Constraints,
    /// The story and the task.
    Legend,
    Output,
    Interaction,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Paragraph {
    pub part: Part,
    pub text: String,
}

#[derive(Debug, Default)]
pub(crate) struct Document {
    /// In the order in which `Part` lists the parts. Without headings, all are taken for `Input`.
    pub paragraphs: Vec<Paragraph>,
    pub has_headings: bool,
    /// Whether some of the input's description was too long to read.
    pub is_cut: bool,
    pub samples: Samples,
    pub limits: Limits,
    /// All of it, with no markup.
    pub text: String,
}

impl Document {
    /// One for each problem of the page.
    pub(crate) fn read_all(source: &str) -> Vec<Document> {
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let is_html = html::is_html(&source);
        let text = if is_html { html::to_text(&source) } else { source };
        let problems = sections::problems(&text).into_iter().take(MOST_PROBLEMS);
        problems.map(|problem| Document::of(problem, is_html)).collect()
    }

    fn of(text: &str, is_html: bool) -> Document {
        let sections = sections::cut(text);
        let has_headings = sections.iter().any(|section| section.is(Part::Input));
        let mut document = Document {
            has_headings,
            samples: Samples::read(text, &sections),
            limits: Limits::read(text),
            text: text.to_owned(),
            ..Document::default()
        };
        let parts = [Part::Input, Part::Constraints, Part::Legend, Part::Output, Part::Interaction];
        let bodies = parts.map(|part| body_of(&sections, part, has_headings));
        let longest =
            bodies.iter().flat_map(|(body, _)| body.lines()).map(|line| line.chars().count()).max();
        let width = longest.filter(|width| !is_html && WRAP_WIDTHS.contains(width));
        let is_doubled = !is_html && bodies.iter().any(|(body, _)| doubled::is_doubled(body));
        for (part, (body, is_cut)) in parts.into_iter().zip(bodies) {
            document.is_cut |= is_cut && matches!(part, Part::Input | Part::Constraints);
            let body = match (is_html, is_doubled) {
                (true, _) => body,
                (false, true) => copied::with_powers(&doubled::undo(&body)),
                (false, false) => copied::mend(&unwrapped(&body, width)),
            };
            let spelt = paragraphs_of(&body).map(|text| Paragraph { part, text: tex::spell(text) });
            document.paragraphs.extend(spelt);
        }
        document
    }
}

/// The text of all the sections of one part, and whether it had to be cut short.
fn body_of(sections: &[Section], part: Part, has_headings: bool) -> (String, bool) {
    let mut body = String::new();
    for section in sections {
        let belongs = match section.heading {
            Heading::Part(Part::Legend) if !has_headings => part == Part::Input,
            _ => section.is(part),
        };
        if !belongs {
            continue;
        }
        for line in section.body.split_inclusive('\n') {
            if body.len() + line.len() > MOST_PART_BYTES {
                return (body, true);
            }
            body.push_str(line);
        }
    }
    (body, false)
}

/// Joins each line to the next where that would not have fitted within `width`, unless it ends a
/// sentence or the next starts an item.
fn unwrapped(body: &str, width: Option<usize>) -> String {
    let Some(width) = width else { return body.to_owned() };
    let mut text = String::new();
    let mut lines = body.lines().peekable();
    let mut dollars = 0;
    while let Some(line) = lines.next() {
        let next = lines.peek().map_or("", |next| next.trim_start());
        let word = next.split(' ').next().unwrap_or_default();
        dollars += line.matches(FORMULA).count();
        let is_full = line.chars().count() + 1 + word.chars().count() > width;
        let is_in_formula = dollars % 2 == 1;
        let starts_anew =
            line.ends_with(['.', ':']) || BULLETS.iter().any(|it| next.starts_with(it));
        let goes_on = !word.is_empty() && (is_in_formula || is_full && !starts_anew);
        text.extend([line, if goes_on { " " } else { "\n" }]);
    }
    text
}

const BULLETS: [&str; 3] = ["- ", "* ", "• "];

/// A paragraph is a line, without its bullet.
fn paragraphs_of(body: &str) -> impl Iterator<Item = &str> {
    let lines =
        body.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(FENCE));
    lines.map(|line| BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line))
}
