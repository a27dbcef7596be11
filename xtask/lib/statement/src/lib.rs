//! Drafts a shape from a problem's statement and its samples, by rules alone.
//!
//! `page` gives the text with its formulas in one spelling, and `reading` finds what it says.
//! `structure` finds and names the lines of the samples, and `writing` gives them their ranges.
//! Nothing here touches a file or a process.
//!
//! ```
//! use xtask_statement::Statement;
//!
//! let page = "Input\nThe only line has an integer $n$ ($1 \\le n \\le 10^5$).\nOutput\nPrint $n$.";
//! let draft = Statement::read(page).draft(&["7\n".into()]).unwrap();
//! assert_eq!(draft, "n: 1..10^5\n");
//! ```

mod expr;
mod page;
mod reading;
mod structure;
#[cfg(test)]
mod tests;
mod writing;

pub use reading::Judging;
pub use structure::Unexplained;

use page::Document;
use reading::Reading;
use std::time::{Duration, Instant};
use structure::Glossary;
use xtask_base::text;
use xtask_shape::Shape;

/// For the search, and again for the ranges. Few statements need a tenth of it. An unoptimised
/// build gets longer, so that it comes to the same draft.
const STEP_TIME: Duration = Duration::from_millis(if cfg!(debug_assertions) { 4000 } else { 350 });

/// The default one says nothing, which leaves a draft to the samples.
#[derive(Default)]
pub struct Statement {
    document: Document,
    reading: Reading,
}

impl Statement {
    /// From HTML, Markdown, or text that a browser copied.
    pub fn read(source: &str) -> Statement {
        let document = Document::read(source);
        Statement { reading: reading::read(&document), document }
    }

    /// Whether it describes an input at all.
    pub fn is_problem(&self) -> bool {
        let has_values = self.reading.outline.mentions.iter().any(|it| it.name.is_some());
        self.document.has_headings || has_values && !self.reading.claims.is_empty()
    }

    /// Whether it has a section of samples.
    pub fn has_samples(&self) -> bool {
        self.document.has_samples()
    }

    /// Whether it shows this input.
    pub fn shows(&self, sample: &str) -> bool {
        self.document.shows(sample)
    }

    /// What it says of how outputs are judged.
    pub fn judging(&self) -> &Judging {
        &self.reading.judging
    }

    /// The text of a shape that fits every sample.
    pub fn draft(&self, samples: &[String]) -> Result<String, Unexplained> {
        let samples: Vec<_> = samples.iter().map(|sample| structure::lines(sample)).collect();
        // A shape's letters are printable ASCII.
        for (sample, lines) in samples.iter().enumerate() {
            let is_odd = |word: &&str| !word.bytes().all(|byte| byte.is_ascii_graphic());
            if let Some(line) = lines.iter().find(|line| line.words.iter().any(is_odd)) {
                return Err(Unexplained { sample, line: line.number });
            }
        }
        let started = Instant::now();
        let glossary = Glossary::new(&self.reading.outline, &self.reading.claims);
        let found = structure::find(&samples, &glossary, started + STEP_TIME)?;
        let written =
            writing::write(&found, &samples, &self.reading, &glossary, started + 2 * STEP_TIME);
        let (mut shape, mut checks) = written.ok_or(Unexplained { sample: 0, line: 1 })?;
        if self.document.is_cut {
            checks.push("the description of the input was too long to read to its end".into());
        }
        shape.extend(
            checks.iter().map(|check| format!("{} {}\n", Shape::DOUBT, text::escape(check))),
        );
        Ok(shape)
    }
}
