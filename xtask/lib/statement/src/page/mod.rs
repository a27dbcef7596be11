//! The first step: from a page, in any form, to paragraphs whose formulas have one plain spelling.
//!
//! `html` turns markup into text, and `sections` cuts the text at its headings. `copied` mends
//! what a browser does to formulas in copied text, and `tex` spells them.

mod copied;
mod html;
mod sections;
mod tex;

use sections::{Heading, Section};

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
/// Text that is wrapped by hand has lines at least this long.
const WRAPPED_LINE: usize = 60;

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
    samples: Shown,
}

/// Where to look for a sample.
#[derive(Debug)]
enum Shown {
    /// What stands under each heading such as "Sample Input".
    Blocks(Vec<String>),
    /// A page without such headings.
    Anywhere(String),
}

impl Default for Shown {
    fn default() -> Self {
        Shown::Blocks(Vec::new())
    }
}

impl Document {
    pub(crate) fn read(source: &str) -> Document {
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let is_html = html::is_html(&source);
        let text = if is_html { html::to_text(&source) } else { source };
        let sections = sections::cut(&text);
        let has_headings = sections.iter().any(|section| section.is(Part::Input));
        let mut document = Document { has_headings, ..Document::default() };

        let parts = [Part::Input, Part::Constraints, Part::Legend, Part::Output, Part::Interaction];
        for part in parts {
            let (mut body, is_cut) = body_of(&sections, part, has_headings);
            document.is_cut |= is_cut && matches!(part, Part::Input | Part::Constraints);
            if !is_html {
                body = copied::mend(&body);
            }
            let paragraphs = paragraphs_of(&body, part).into_iter();
            let spelt = paragraphs.map(|text| Paragraph { part, text: tex::spell(&text) });
            document.paragraphs.extend(spelt);
        }

        let samples = sections.iter().filter(|section| section.heading == Heading::SampleInput);
        let mut blocks: Vec<String> = samples.map(|section| sample_in(section.body)).collect();
        blocks.retain(|block| !block.is_empty());
        document.samples =
            if blocks.is_empty() { Shown::Anywhere(lined(&text)) } else { Shown::Blocks(blocks) };
        document
    }

    pub(crate) fn has_samples(&self) -> bool {
        matches!(&self.samples, Shown::Blocks(blocks) if !blocks.is_empty())
    }

    pub(crate) fn shows(&self, sample: &str) -> bool {
        /// So few words may fill a line of any page by chance.
        const FEW_WORDS: usize = 2;
        match &self.samples {
            Shown::Blocks(blocks) => blocks.contains(&spaced(sample)),
            Shown::Anywhere(text) => {
                sample.split_whitespace().count() > FEW_WORDS && text.contains(&lined(sample))
            }
        }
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

/// A paragraph is a line, with the next ones if it seems to be wrapped by hand.
fn paragraphs_of(body: &str, part: Part) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut goes_on = false;
    for line in body.lines().map(str::trim) {
        let item = ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet));
        match paragraphs.last_mut() {
            _ if line.is_empty() || line.starts_with(FENCE) => {}
            Some(last) if goes_on && item.is_none() => *last = format!("{last} {line}"),
            _ => paragraphs.push(item.unwrap_or(line).to_owned()),
        }
        let is_unfinished = line.ends_with(|c: char| c.is_ascii_lowercase() || c == ',');
        goes_on = is_unfinished && line.len() >= WRAPPED_LINE && part != Part::Constraints;
    }
    paragraphs
}

/// The sample under a heading, without the site's button or a remark after the fence.
fn sample_in(body: &str) -> String {
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut lines = lines.skip_while(|line| sections::BUTTONS.contains(line)).peekable();
    lines.next_if(|line| line.starts_with(FENCE));
    let lines: Vec<&str> = lines.take_while(|line| *line != FENCE).collect();
    spaced(&lines.join("\n"))
}

/// The words with single spaces between them. Backticks go, since they may be markup.
fn spaced(text: &str) -> String {
    text.replace('`', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The lines that are not empty, each between line ends.
fn lined(text: &str) -> String {
    let mut result = String::from("\n");
    for line in text.lines().map(spaced).filter(|line| !line.is_empty()) {
        result.push_str(&line);
        result.push('\n');
    }
    result
}
