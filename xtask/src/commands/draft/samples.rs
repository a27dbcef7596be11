//! The inputs that a draft must fit.

use crate::workspace::{Problem, cases};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xtask_base::encoding::LineEnds;
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::{self, show_path};
use xtask_base::units::Bytes;
use xtask_statement::Unexplained;

/// Of all the samples together. No page shows as much.
const MOST_BYTES: Bytes = Bytes::kib(256);
const LONGEST_SHOWN: usize = 60;

#[derive(Default)]
pub(crate) struct Samples {
    pub folder: PathBuf,
    pub texts: Vec<String>,
    files: Vec<PathBuf>,
    /// How many were left out for their size.
    too_large: usize,
}

impl Samples {
    /// The cases that are named as samples, or else all.
    pub(crate) fn read(folder: &Path) -> Result<Samples> {
        let mut cases = cases::find(folder)?.cases;
        let is_sample = |name: &str| name.contains("sample") || name.contains("example");
        if cases.iter().any(|case| is_sample(&case.name)) {
            cases.retain(|case| is_sample(&case.name));
        }
        let mut samples = Samples { folder: folder.into(), ..Samples::default() };
        let mut room = MOST_BYTES.0;
        for case in cases {
            let Some(left) = room.checked_sub(case.input.metadata()?.len()) else {
                samples.too_large += 1;
                continue;
            };
            room = left;
            let bytes = files::read_plain(&case.input, MOST_BYTES, LineEnds::Unix)?;
            samples.texts.push(String::from_utf8_lossy(&bytes).into());
            samples.files.push(case.input);
        }
        Ok(samples)
    }

    /// Fails if there is nothing to draft from.
    pub(crate) fn required(folder: Option<&Path>, problem: Option<&Problem>) -> Result<Samples> {
        let folder = folder.or(problem.map(|problem| &*problem.tests)).unwrap_or(Path::new("."));
        let samples = Samples::read(folder)?;
        if samples.too_large > 0 {
            let count = text::count(samples.too_large, "case");
            crate::terminal::note(format!(
                "leaving out {count}, as a draft reads no more than {MOST_BYTES}"
            ));
        }
        if samples.texts.iter().all(|text| text.trim().is_empty()) {
            let help =
                format!("paste one with `{} add case`, or give `--tests DIR`", text::invocation());
            return Err(fixable(
                format!("{} has no sample input to draft from", show_path(folder)),
                help,
            ));
        }
        Ok(samples)
    }

    pub(crate) fn unexplained(&self, Unexplained { sample, line }: Unexplained) -> anyhow::Error {
        let shown = self.texts[sample].lines().nth(line - 1).unwrap_or_default();
        let (file, shown) = (show_path(&self.files[sample]), text::clip(shown, LONGEST_SHOWN));
        fixable(
            format!("no draft fits every sample: none explains line {line} of {file}, `{shown}`"),
            format!("`{} add shape` starts a shape for you to write", text::invocation()),
        )
    }
}
