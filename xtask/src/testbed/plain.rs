//! Cases as programs see them: UTF-8 with Unix line ends, however they were saved.

use super::stamps::Stamps;
use crate::model::Case;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use xtask_base::encoding::{self, LineEnds};
use xtask_judge::{Cause, Outcome, Scratch};

/// A case whose files need no more converting.
#[derive(Clone)]
pub(crate) struct PlainCase {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The answer as it was saved, if that differs.
    pub(super) saved_answer: Option<PathBuf>,
    stamps: Stamps,
}

impl PlainCase {
    /// The files must be plain already.
    pub(crate) fn new(input: PathBuf, answer: Option<PathBuf>) -> Self {
        let mut stamps = Stamps::default();
        std::iter::once(&input).chain(&answer).for_each(|file| stamps.add(file));
        Self { input, answer, saved_answer: None, stamps }
    }

    pub(crate) fn with_answer(mut self, answer: PathBuf) -> Self {
        self.stamps.add(&answer);
        Self { answer: Some(answer), ..self }
    }

    pub(crate) fn has_blank_answer(&self) -> bool {
        let start = self.answer.as_deref().and_then(xtask_judge::start_of);
        start.is_none_or(|start| start.bytes.trim_ascii().is_empty())
    }

    /// A FAIL, if one of its files is no longer as it was.
    pub(crate) fn check_unchanged(&self) -> Option<Outcome> {
        self.stamps.check()
    }
}

#[derive(Clone)]
pub(crate) enum Opened {
    Plain(PlainCase),
    /// With its FAIL.
    Unreadable(Outcome),
}

/// The stored cases that have been opened. Each is converted once, whoever asks for it.
#[derive(Default)]
pub(crate) struct StoredCases {
    opened: Mutex<HashMap<PathBuf, Arc<Mutex<Option<Opened>>>>>,
    copies: Mutex<Copies>,
}

#[derive(Default)]
struct Copies {
    /// Made on first use, since most cases are plain as they are.
    folder: Option<Scratch>,
    count: usize,
}

impl StoredCases {
    pub(crate) fn open(&self, case: &Case, ends: LineEnds) -> Result<Opened> {
        let slot = Arc::clone(lock(&self.opened).entry(case.input.clone()).or_default());
        let mut slot = lock(&slot);
        if let Some(opened) = &*slot {
            return Ok(opened.clone());
        }
        let opened = match self.convert(case, ends) {
            Ok(plain) => Opened::Plain(plain),
            Err(error) => {
                let Unreadable(reason) = error.downcast()?;
                Opened::Unreadable(Outcome::new(Cause::UnreadableCase(reason)))
            }
        };
        Ok(slot.insert(opened).clone())
    }

    fn convert(&self, case: &Case, ends: LineEnds) -> Result<PlainCase> {
        let answer = match &case.answer {
            Some(answer) if ends == LineEnds::Unix => Some(self.plain(answer, ends)?),
            as_stored => as_stored.clone(),
        };
        let input = self.plain(&case.input, ends)?;
        let mut stamps = Stamps::default();
        stamps.add_copy(&input, &case.input);
        if let (Some(plain), Some(saved)) = (&answer, &case.answer) {
            stamps.add_copy(plain, saved);
        }
        let saved_answer = if answer == case.answer { None } else { case.answer.clone() };
        Ok(PlainCase { input, answer, saved_answer, stamps })
    }

    /// The file itself if it is plain, or else a plain copy.
    fn plain(&self, file: &Path, ends: LineEnds) -> Result<PathBuf> {
        let unreadable =
            |error: io::Error| Unreadable(format!("cannot read {}: {error}", file.display()));
        if encoding::is_plain(file, ends).map_err(unreadable)? {
            return Ok(file.to_owned());
        }
        let copy = self.spare_path()?;
        match encoding::copy_plain(file, &copy, ends) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(unreadable(error))?,
            copied => copied.with_context(|| format!("cannot write {}", copy.display()))?,
        }
        Ok(copy)
    }

    fn spare_path(&self) -> Result<PathBuf> {
        let mut copies = lock(&self.copies);
        copies.count += 1;
        let name = copies.count.to_string();
        let folder = match &mut copies.folder {
            Some(folder) => folder,
            none => none.insert(Scratch::new()?),
        };
        Ok(folder.file(&name))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The fault of a case's file, as opposed to the machine's.
#[derive(Debug)]
struct Unreadable(String);

impl std::fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Unreadable {}
