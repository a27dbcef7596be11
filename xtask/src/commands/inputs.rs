//! The set-up that `gen`, `stress` and `probe` share: a problem, and a way to make its inputs.

use crate::cancel::Cancel;
use crate::model::{LARGEST_SIZE, Role, Round, SolutionName};
use crate::terminal;
use crate::testbed::{Overrides, Setup, Testbed};
use crate::text::show_path;
use anyhow::Result;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

/// A fixed seed, so that two probes of one solution agree.
pub const FIRST_ROUND: Round = Round { seed: 1, size: LARGEST_SIZE };
/// Stored cases beyond this much are not held against the shape, so that a command starts at once.
const MOST_BYTES_READ: u64 = 64 << 20;

/// It needs no workspace if flags give the inputs and any solution, and no problem is named.
pub fn setup(
    problem: Option<&str>,
    solution: Option<&SolutionName>,
    overrides: &Overrides,
) -> Result<Arc<Setup>> {
    let is_own = solution.is_some_and(|name| !matches!(name, SolutionName::Command(_)));
    let setup = if problem.is_none() && !is_own && overrides.makes_inputs() {
        Setup::loose(overrides)?
    } else {
        Setup::find(problem, overrides)?
    };
    if setup.shape_file().is_none() && !setup.has(Role::Generator)? {
        return Err(setup.no_shape("has no shape and no generator"));
    }
    if solution.is_some() {
        setup.check_interactor()?;
    }
    Ok(Arc::new(setup))
}

/// Warns of stored cases that do not fit the shape, which is how a slip in it comes to light.
pub fn compare_with_stored(testbed: &Testbed, cancel: &Cancel) -> Result<()> {
    let Some(shape) = &testbed.shape else { return Ok(()) };
    shape.check()?;
    let mut room = MOST_BYTES_READ;
    let mut misfits = Vec::new();
    for case in testbed.setup.cases(cancel)? {
        cancel.check()?;
        let bytes = case.input.metadata().map_or(u64::MAX, |file| file.len());
        if bytes <= room
            && let Some(plain) = testbed.plain(&case)?
        {
            room -= bytes;
            if let Some(misfit) = shape.misfit(&plain.input)? {
                misfits
                    .push(format!("{} does not fit the shape: {misfit}", show_path(&case.input)));
            }
        }
    }
    terminal::warnings(&misfits, "case");
    Ok(())
}

/// Small enough for a generator that keeps its seed in an `int`.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
