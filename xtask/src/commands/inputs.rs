//! The set-up that `gen`, `stress` and `probe` share: a problem, and a way to make its inputs.

use crate::model::SolutionName;
use crate::terminal;
use crate::testbed::{Overrides, Setup, Testbed};
use anyhow::Result;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_base::text::{self, show_path};
use xtask_judge::{Role, Round};
use xtask_shape::LARGEST_SIZE;

/// A fixed seed, so that two probes of one solution agree.
pub(crate) const FIRST_ROUND: Round = Round { seed: 1, size: LARGEST_SIZE };
/// Stored cases beyond this much are not held against the shape, so that a command starts at once.
const MOST_BYTES_READ: u64 = 64 << 20;

/// It needs no workspace if flags give the inputs and any solution, and no problem is named.
pub(crate) fn setup(
    problem: Option<&str>,
    solution: Option<&SolutionName>,
    overrides: &Overrides,
) -> Result<Arc<Setup>> {
    let is_own = solution.is_some_and(|name| !matches!(name, SolutionName::Command(_)))
        || overrides.has_main_as_reference();
    let setup = if problem.is_none() && !is_own && overrides.makes_inputs() {
        Setup::loose(overrides)?
    } else {
        Setup::find(problem, overrides)?
    };
    if setup.shape_file().is_none() && overrides.bounds.is_empty() && !setup.has(Role::Generator)? {
        return Err(setup.no_shape("has no shape and no generator"));
    }
    if setup.shape_file().is_none() && !overrides.bounds.is_empty() {
        return Err(setup.no_shape("has no shape, and so no names to bound"));
    }
    if solution.is_some() {
        setup.check_jury()?;
    }
    Ok(Arc::new(setup))
}

/// Warns of stored cases that do not fit the shape, which is how a slip in it comes to light.
pub(crate) fn compare_with_stored(testbed: &Testbed, cancel: &Cancel) -> Result<()> {
    let Some(shape) = &testbed.shape else { return Ok(()) };
    shape.check()?;
    let mut room = MOST_BYTES_READ;
    let mut misfits = Vec::new();
    for case in testbed.setup.cases(cancel)? {
        cancel.check()?;
        let bytes = case.input.metadata().map_or(u64::MAX, |file| file.len());
        // An empty one may be where the shell is about to put this command's output.
        if (1..=room).contains(&bytes)
            && let Some(plain) = testbed.plain(&case)?
        {
            room -= bytes;
            if let Some(misfit) = shape.misfit(&plain.input)? {
                let mut warning =
                    format!("{} does not fit the shape: {misfit}", show_path(&case.input));
                if case.is_counterexample() {
                    warning += &format!("; `{}` removes it", text::remove_command(case.files()));
                }
                misfits.push(warning);
            }
        }
    }
    terminal::warnings(&misfits, "case");
    Ok(())
}

/// Small enough for a generator that keeps its seed in an `int`.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Tells inputs apart without keeping them.
pub(crate) fn hash(text: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}
