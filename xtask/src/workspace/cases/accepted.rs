//! The outputs that the user has accepted beside a case's answer.
//!
//! Each is a file such as `sample-1.9ae0daaf-1.accepted`. The number in hexadecimal is a checksum of
//! the input, so that an output counts no longer once its input has been edited.

use crate::model::Case;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use xtask_base::cancel::Cancel;
use xtask_base::files::Change;
use xtask_base::text::show_path;

const EXTENSION: &str = "accepted";

/// `input` is the case's, as plain text.
pub(crate) fn outputs(case: &Case, input: &Path) -> Result<Vec<PathBuf>> {
    let mut files = beside(case);
    if !files.is_empty() {
        let start = start_of_names(case, input)?;
        files.retain(|file| {
            file.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&start))
        });
    }
    Ok(files)
}

/// Those of any case that lie beside this one's answer.
pub(crate) fn beside(case: &Case) -> Vec<PathBuf> {
    let folder = case.answer.as_deref().and_then(Path::parent);
    let entries =
        folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|file| file.extension() == Some(EXTENSION.as_ref()))
        .collect()
}

pub(crate) fn store(case: &Case, input: &Path, output: &Path, cancel: &Cancel) -> Result<PathBuf> {
    let answer = case.answer.as_deref().context("the case has no answer")?;
    let start = start_of_names(case, input)?;
    let mut places =
        (1..).map(|number| answer.with_file_name(format!("{start}{number}.{EXTENSION}")));
    let place = places.find(|place| !place.exists()).expect("numbers never run out");
    let mut change = Change::new(cancel);
    change.create(&place, File::open(output)?)?;
    change.commit()?;
    Ok(place)
}

fn start_of_names(case: &Case, input: &Path) -> Result<String> {
    let mut checksum = flate2::Crc::new();
    checksum.update(&fs::read(input).with_context(|| format!("cannot read {}", show_path(input)))?);
    let stem = case.answer.as_deref().and_then(Path::file_stem).unwrap_or_default();
    Ok(format!("{}.{:08x}-", stem.to_string_lossy(), checksum.sum()))
}
