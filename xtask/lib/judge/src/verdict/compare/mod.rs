//! Comparing an output with the answer, in constant memory.

mod scan;
#[cfg(test)]
mod tests;
mod window;

use crate::model::{Cause, Compare, Hint, Mismatch, Outcome, Rules, Window};
use anyhow::{Context, Result};
use scan::Parting;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use xtask_base::tolerance::Tolerance;

/// AC, or WA with the first mismatch.
pub(crate) fn outcome(rules: &Rules, answer: &Path, output: &Path) -> Result<Outcome> {
    let Some(parting) = first_parting(rules, answer, output)? else {
        return Ok(Outcome::new(Cause::Accepted));
    };
    let mismatch = window::around(parting, rules, open(answer)?, open(output)?)?;
    let hints = hint(rules, &mismatch, answer, output)?.into_iter().collect();
    Ok(Outcome { hints, ..Outcome::new(Cause::Mismatch(Box::new(mismatch))) })
}

/// Whether the output counts as the answer under these rules.
pub fn agree(rules: &Rules, answer: &Path, output: &Path) -> Result<bool> {
    Ok(first_parting(rules, answer, output)?.is_none())
}

fn first_parting(rules: &Rules, answer: &Path, output: &Path) -> Result<Option<Parting>> {
    let (answer, output) = (open(answer)?, open(output)?);
    Ok(if rules.ignore_case {
        scan::first_parting(rules.compare, Lowercase(answer), Lowercase(output))?
    } else {
        scan::first_parting(rules.compare, answer, output)?
    })
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {path:?}"))
}

struct Lowercase(File);

impl Read for Lowercase {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].make_ascii_lowercase();
        Ok(length)
    }
}

/// The least change to the rules under which the output would pass.
fn hint(rules: &Rules, mismatch: &Mismatch, answer: &Path, output: &Path) -> Result<Option<Hint>> {
    for compare in gentler_modes(rules.compare, mismatch) {
        if agree(&Rules { compare, ..rules.clone() }, answer, output)? {
            return Ok(Some(Hint::GentlerComparison(compare)));
        }
    }
    let caseless = Rules { ignore_case: true, ..rules.clone() };
    let only_case_differs = !rules.ignore_case && agree(&caseless, answer, output)?;
    Ok(only_case_differs.then_some(Hint::IgnoreCase))
}

/// The modes that might forgive the mismatch, the strictest first.
fn gentler_modes(mode: Compare, mismatch: &Mismatch) -> Vec<Compare> {
    let mut modes = match mode {
        Compare::Exact => vec![Compare::Lines, Compare::Tokens],
        Compare::Lines => vec![Compare::Tokens],
        Compare::Tokens => Vec::new(),
        Compare::Float(_) | Compare::None => return Vec::new(),
    };
    // Between whole numbers, a small relative error is a wrong answer like any other.
    if has_fraction(&mismatch.answer) || has_fraction(&mismatch.output) {
        modes.extend([1e-6, 1e-4].map(|size| Compare::Float(Tolerance::Either(size))));
    }
    modes
}

fn has_fraction(window: &Window) -> bool {
    let (start, end) = window.token();
    start.iter().chain(end).any(|byte| b".eE".contains(byte))
}
