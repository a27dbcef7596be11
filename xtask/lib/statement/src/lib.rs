//! Drafts a shape from a problem's statement and its samples, by rules alone.
//!
//! `page` gives the text with its formulas in one spelling, and `reading` parses its sentences.
//! `structure` finds and names the lines of the samples. `rules` finds what is promised of them, and
//! `writing` makes the shape. Nothing here touches a file or a process.
//!
//! ```
//! use xtask_statement::Statement;
//!
//! let page = "Input\nThe only line has an integer $n$ ($1 \\le n \\le 10^5$).\nOutput\nPrint $n$.";
//! let draft = Statement::read(page)[0].draft(&["7\n".into()]).unwrap();
//! assert_eq!(draft.shape, "n: 1..10^5\n");
//! ```

mod binding;
mod expr;
mod judging;
mod page;
mod reading;
mod rules;
mod structure;
#[cfg(test)]
mod tests;
mod writing;

pub use judging::Judging;
pub use page::{Limits, Sample};
pub use structure::Unexplained;
pub use writing::{Draft, Reason};

use binding::{Context, Evidence};
use page::Document;
use reading::Reading;
use rules::Claims;
use structure::Glossary;
use xtask_base::text;
use xtask_shape::Shape;

/// The default one says nothing, which leaves a draft to the samples.
#[derive(Default)]
pub struct Statement {
    document: Document,
    reading: Reading,
    claims: Claims,
}

impl Statement {
    /// From HTML, Markdown, or text that a browser copied. A contest's page gives one for each
    /// problem, and any other page gives one.
    pub fn read(source: &str) -> Vec<Statement> {
        let of = |document: Document| {
            let reading = reading::read(&document);
            Statement { claims: rules::read(&reading.sentences), reading, document }
        };
        Document::read_all(source).into_iter().map(of).collect()
    }

    /// Whether it describes an input at all.
    pub fn is_problem(&self) -> bool {
        let has_values = self.reading.outline.mentions.iter().any(|it| it.name.is_some());
        self.document.has_headings || has_values && !self.claims.list.is_empty()
    }

    /// Whether it seems to have samples, under whatever headings.
    pub fn has_samples(&self) -> bool {
        self.document.samples.are_present
    }

    /// Those that stand under headings that are known.
    pub fn samples(&self) -> &[Sample] {
        &self.document.samples.list
    }

    /// Whether it shows this sample anywhere.
    pub fn shows(&self, sample: &Sample) -> bool {
        self.document.samples.include(sample)
    }

    /// Whether this text, such as a title, stands in it.
    pub fn has_text(&self, text: &str) -> bool {
        self.document.text.contains(text)
    }

    /// Of time and of memory.
    pub fn limits(&self) -> Limits {
        self.document.limits
    }

    /// What it says of how outputs are judged.
    pub fn judging(&self) -> Judging {
        judging::read(&self.reading.sentences)
    }

    /// A shape that fits every sample.
    pub fn draft(&self, samples: &[String]) -> Result<Draft, Unexplained> {
        let samples: Vec<_> = samples.iter().map(|sample| structure::lines(sample)).collect();
        // A shape's letters are printable ASCII.
        for (sample, lines) in samples.iter().enumerate() {
            let is_odd = |word: &&str| !word.bytes().all(|byte| byte.is_ascii_graphic());
            if let Some(line) = lines.iter().find(|line| line.words.iter().any(is_odd)) {
                return Err(Unexplained { sample, line: line.number });
            }
        }
        let [stated, implied] =
            [Evidence::Stated, Evidence::Implied].map(|it| self.claims.comparisons(it));
        let glossary = Glossary::new(&self.reading.outline, stated, implied);
        let found = structure::find(&samples, &glossary)?;
        let mut context = Context::new(&found.layout, &samples, &self.reading, &glossary);
        rules::settle_kinds(&mut context, &self.claims.list);
        let written = writing::write(&context, &found, &self.claims, &samples);
        let (mut draft, mut checks) = written.ok_or(Unexplained { sample: 0, line: 1 })?;
        if self.document.paragraphs.iter().any(|it| it.text.contains(" () ")) {
            checks.push(
                "the page has lost its formulas, as MathJax 3 does in plain text; save it as HTML"
                    .into(),
            );
        }
        if self.document.is_cut {
            checks.push("the description of the input was too long to read to its end".into());
        }
        draft.shape.extend(
            checks.iter().map(|check| format!("{} {}\n", Shape::DOUBT, text::escape(check))),
        );
        Ok(draft)
    }
}
