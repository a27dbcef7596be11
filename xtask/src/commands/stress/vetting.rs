//! What would make a search worthless, and can be seen before it starts.

use crate::commands::inputs::hash;
use crate::model::SolutionName;
use crate::terminal;
use crate::testbed::{self, GeneratedInput, Setup, Testbed};
use crate::workspace::{Source, cases};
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

/// The user has said that several answers are right, so an output that differs shows nothing.
pub(crate) fn refuse_comparing_several_answers(testbed: &Testbed) -> Result<()> {
    let setup = &testbed.setup;
    let stored =
        setup.tests.as_deref().and_then(|folder| cases::find(folder).ok()).unwrap_or_default();
    let accepted = stored.cases.first().map(cases::accepted::beside).unwrap_or_default();
    let is_compared = !testbed.has(Role::Checker) && setup.overrides.settings.compare.is_none();
    let Some(file) = accepted.first().filter(|_| is_compared) else { return Ok(()) };
    let name = setup.name.as_str();
    Err(fixable(
        format!(
            "you accepted {}, so an output may be right and differ from the reference's",
            text::show_path(file)
        ),
        format!(
            "`{} add {name} check` starts a checker; `--compare lines` compares all the same",
            text::invocation()
        ),
    ))
}

/// The lines that matter. A command that runs a source file is that file and its arguments, so
/// `python3 a.py` is `a.py`.
fn code_of(source: &Source) -> Vec<Vec<u8>> {
    match source {
        Source::Target(target) => lines_of(&target.src_path),
        Source::File(file) => lines_of(&file.path),
        Source::Command(command) => {
            let words = command.split_whitespace().map(|word| word.trim_matches(['\'', '"']));
            let words: Vec<_> = words.map(Path::new).collect();
            let is_source = |word: &&Path| word.extension().is_some() && word.is_file();
            let has_interpreter =
                words.first().is_some_and(|program| program.is_absolute() || !program.is_file());
            let source = words.iter().position(is_source).filter(|_| has_interpreter);
            words[source.unwrap_or(0)..].iter().flat_map(|word| lines_of(word)).collect()
        }
    }
}

/// A word that names no file stands for itself.
fn lines_of(file: &Path) -> Vec<Vec<u8>> {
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
