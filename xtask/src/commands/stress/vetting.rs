//! What would make a search worthless, and can be seen before it starts.

use crate::commands::inputs::hash;
use crate::model::SolutionName;
use crate::terminal;
use crate::testbed::{self, GeneratedInput, Setup, Testbed};
use crate::workspace::Source;
use anyhow::Result;
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::{Role, Round};

/// Large enough that two seeds should give two inputs, and small enough to be quick.
const TRIAL_SIZE: u8 = 30;
const TRIAL_SEEDS: u64 = 5;

pub(crate) fn refuse_comparing_with_itself(setup: &Setup, solution: &SolutionName) -> Result<()> {
    let Some(reference) = setup.source(Role::Reference)? else { return Ok(()) };
    if code_of(&reference) != code_of(&setup.solution(solution)?.source) {
        return Ok(());
    }
    Err(fixable(
        "the reference is the same program as the solution, so they can never differ",
        "write it in another way, such as by brute force, or pass --reference",
    ))
}

/// The lines that matter, of its file or else of its command.
fn code_of(source: &Source) -> Vec<Vec<u8>> {
    let file = match source {
        Source::Target(target) => &target.src_path,
        Source::File(file) => &file.path,
        Source::Command(command) => Path::new(command),
    };
    let text = fs::read(file).unwrap_or_else(|_| file.as_os_str().as_encoded_bytes().to_vec());
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let matters = |line: &&[u8]| !line.is_empty() && !line.trim_ascii_start().starts_with(b"//");
    lines.filter(matters).map(<[u8]>::to_vec).collect()
}

/// Whether the seed alone decides the generator's input, so that a round can be played again. It
/// warns if not.
pub(crate) fn follows_its_seed(
    testbed: &Testbed,
    largest_size: u8,
    cancel: &Cancel,
) -> Result<bool> {
    let mut worker = testbed::lone_worker(cancel)?;
    let mut hashes = Vec::new();
    for seed in [0].into_iter().chain(0..TRIAL_SEEDS) {
        match testbed.generate(&mut worker, Round { seed, size: TRIAL_SIZE.min(largest_size) })? {
            GeneratedInput::File(input) => hashes.push(hash(&fs::read(input)?)),
            // The search will come upon that too.
            GeneratedInput::Failed(_) => return Ok(true),
        }
    }
    let different = hashes.iter().collect::<HashSet<_>>().len();
    // One that is seeded by the clock may have seen the second change.
    let repeats = different == 1 || different == 2 && hashes[0] != hashes[1];
    if repeats && largest_size >= TRIAL_SIZE {
        let seeds = text::count(TRIAL_SEEDS as usize, "seed");
        terminal::warning(format!("the generator's inputs repeat: {seeds} gave the same one"));
    } else if hashes[0] != hashes[1] {
        terminal::warning("the generator's inputs do not replay: one seed gave two of them");
    } else {
        return Ok(true);
    }
    terminal::help("seed its random numbers with its first argument");
    Ok(false)
}
