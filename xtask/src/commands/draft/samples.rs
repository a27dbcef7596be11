//! The inputs that a draft must fit.

use crate::workspace::cases;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xtask_base::encoding::LineEnds;
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::{self, show_path};
use xtask_base::units::Bytes;
use xtask_statement::{Draft, Sample, Statement, Unexplained};

/// Of all the samples together. No page shows as much.
pub(super) const MOST_BYTES: Bytes = Bytes::kib(256);
const LONGEST_SHOWN: usize = 60;

#[derive(Default)]
pub(super) struct Samples {
    pub folder: PathBuf,
    pub list: Vec<Sample>,
    /// What each is called in a message.
    names: Vec<String>,
    /// How many were left out for their size.
    pub too_large: usize,
}

impl Samples {
    /// The cases that are named as samples, or else all.
    pub(super) fn read(folder: &Path) -> Result<Samples> {
        let mut cases = cases::find(folder)?.cases;
        let is_sample = |name: &str| name.contains("sample") || name.contains("example");
        if cases.iter().any(|case| is_sample(&case.name)) {
            cases.retain(|case| is_sample(&case.name));
        }
        let read = |file: &Path| {
            let bytes = files::read_plain(file, MOST_BYTES, LineEnds::Unix);
            bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        };
        let mut samples = Samples { folder: folder.into(), ..Samples::default() };
        let mut room = MOST_BYTES.0;
        for case in cases {
            let Some(left) = room.checked_sub(case.input.metadata()?.len()) else {
                samples.too_large += 1;
                continue;
            };
            room = left;
            let answer = case.answer.as_deref().and_then(|answer| read(answer).ok());
            samples.list.push(Sample { input: read(&case.input)?, answer });
            samples.names.push(show_path(&case.input));
        }
        Ok(samples)
    }

    pub(super) fn has_no_cases(&self) -> bool {
        self.list.is_empty() && self.too_large == 0
    }

    pub(super) fn take_from(&mut self, statement: &Statement) {
        self.list = statement.samples().to_vec();
        self.names = (1..=self.list.len()).map(|it| format!("the page's sample {it}")).collect();
    }

    pub(super) fn draft(&self, statement: &Statement) -> Result<Draft> {
        let tool = text::invocation();
        let inputs: Vec<String> = self.list.iter().map(|sample| sample.input.clone()).collect();
        if inputs.iter().all(|input| input.trim().is_empty()) {
            return Err(fixable(
                format!("{} has no sample input to draft from", show_path(&self.folder)),
                format!("paste one with `{tool} add case`, or give `--tests DIR`"),
            ));
        }
        statement.draft(&inputs).map_err(|Unexplained { sample, line }| {
            let shown = inputs[sample].lines().nth(line - 1).unwrap_or_default();
            let (name, shown) = (&self.names[sample], text::clip(shown, LONGEST_SHOWN));
            fixable(
                format!(
                    "no draft fits every sample: none explains line {line} of {name}, `{shown}`"
                ),
                format!("`{tool} add shape` starts a shape for you to write"),
            )
        })
    }
}
