//! A problem's samples among its cases.

use super::Sample;
use crate::workspace::cases;
use anyhow::Result;
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::encoding;
use xtask_base::files::Change;

/// Their files' names and texts. An answer comes first, since it is the input that makes a case.
fn files(samples: &[Sample]) -> Vec<(String, &str)> {
    let mut files = Vec::new();
    for (number, Sample { input, answer }) in (1..).zip(samples) {
        files.extend(answer.as_deref().map(|answer| (format!("sample-{number}.out"), answer)));
        files.push((format!("sample-{number}.in"), input));
    }
    files
}

/// What a folder of cases lacks of the samples.
pub(crate) struct Missing {
    pub count: usize,
    pub change: Change,
}

/// `None` if the folder has samples of its own, which are then left alone.
pub(crate) fn missing(
    tests: &Path,
    samples: &[Sample],
    cancel: &Cancel,
) -> Result<Option<Missing>> {
    let (present, absent): (Vec<_>, Vec<_>) =
        files(samples).into_iter().partition(|(name, _)| tests.join(name).exists());
    let is_as_given = |(name, text): &(String, &str)| {
        fs::read(tests.join(name)).is_ok_and(|stored| stored == text.as_bytes())
    };
    let given: HashSet<_> = present.iter().map(|(name, _)| tests.join(name)).collect();
    let stored = cases::find(tests)?.cases;
    let mut stored_samples = stored.iter().filter(|case| case.name.starts_with("sample"));
    if !present.iter().all(is_as_given)
        || !stored_samples.all(|case| case.files().all(|file| given.contains(file)))
    {
        return Ok(None);
    }
    let mut change = Change::new(cancel);
    change.ensure_folder(tests)?;
    for (name, text) in &absent {
        change.create(&tests.join(name), text.as_bytes())?;
    }
    let mut stems: Vec<_> = absent.iter().map(|(name, _)| Path::new(name).file_stem()).collect();
    stems.dedup();
    Ok(Some(Missing { count: stems.len(), change }))
}

/// Whether the folder has the same first sample. `None` if either side has none.
pub(crate) fn agree(tests: &Path, samples: &[Sample]) -> Option<bool> {
    let stored = encoding::read_text(&tests.join("sample-1.in")).ok()?;
    let given = samples.first()?.input.split_whitespace();
    Some(given.eq(stored.split_whitespace()))
}
