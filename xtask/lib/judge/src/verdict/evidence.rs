//! Gathering the pieces of text that explain a verdict.

use super::slips;
use crate::model::{Evidence, Outcome, Snippet};
use crate::process::Run;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use xtask_base::files;

/// As much as the fullest report shows.
const SNIPPET_BYTES: u64 = 16 << 10;

/// `None` if the file cannot be read.
pub fn start_of(path: &Path) -> Option<Snippet> {
    read_snippet(File::open(path).ok()?, 0)
}

pub(crate) fn end_of(path: &Path) -> Option<Snippet> {
    let file = File::open(path).ok()?;
    let start = file.metadata().ok()?.len().saturating_sub(SNIPPET_BYTES);
    read_snippet(file, start)
}

fn read_snippet(mut file: File, start: u64) -> Option<Snippet> {
    let is_partial = file.metadata().ok()?.len() > SNIPPET_BYTES;
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start)).ok()?;
    file.take(SNIPPET_BYTES).read_to_end(&mut bytes).ok()?;
    Some(Snippet { bytes, is_partial })
}

/// Its end. `None` if the run wrote nothing there.
pub(crate) fn stderr_of(run: &Run) -> Option<Snippet> {
    let start = run.stderr.len().saturating_sub(SNIPPET_BYTES as usize);
    let bytes = run.stderr.as_bytes()[start..].to_vec();
    (!bytes.is_empty()).then_some(Snippet { bytes, is_partial: start > 0 })
}

/// Moves the evidence's files out of the worker's folder, where the next run would replace them.
pub(crate) fn take_files(evidence: &mut Evidence) -> Result<()> {
    let Evidence { file, stderr_file, .. } = evidence;
    file.take_if(|file| !file.exists());
    if file.is_none() && stderr_file.is_none() {
        return Ok(());
    }
    let folder = files::private_folder("evidence-")?;
    for (name, file) in [("output", file), ("stderr", stderr_file)] {
        let Some(file) = file else { continue };
        let own = folder.path().join(name);
        std::fs::rename(&file, &own).context("cannot make a working file")?;
        *file = own;
    }
    evidence.folder = Some(Arc::new(folder));
    Ok(())
}

/// Adds the input to an outcome, and for a failure any slip that the texts show.
pub fn show_input(outcome: &mut Outcome, input: &Path) {
    outcome.evidence.input = start_of(input);
    if !outcome.verdict().is_pass() {
        let slip = slips::in_evidence(outcome);
        outcome.hints.extend(slip);
    }
}
