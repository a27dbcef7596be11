//! Which problems `judge` is to look at.

use super::args::Args;
use crate::build;
use crate::model::SolutionName;
use crate::testbed::Setup;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;
use xtask_judge::Role;

pub(crate) struct Scope {
    pub workspace: Option<Arc<Workspace>>,
    pub problems: Vec<Candidate>,
    /// A problem that was named must be judged; in a run of everything it may be unfinished.
    pub is_named: bool,
    pub guesses: Vec<String>,
}

pub(crate) enum Candidate {
    Ready(Arc<Setup>),
    /// Its settings cannot be read.
    Broken(anyhow::Error),
}

impl Candidate {
    pub(crate) fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Ready(setup) => setup.problem.as_ref(),
            Self::Broken(_) => None,
        }
    }
}

impl Scope {
    /// The problem edited last may differ between calls, even if the workspace is `known` already.
    pub(crate) fn of(args: &Args, known: Option<Arc<Workspace>>) -> Result<Self> {
        let is_command = matches!(args.solution.name(), SolutionName::Command(_));
        let has_tests = args.overrides.tests.is_some();
        if args.problems.is_empty() && !args.last && is_command && has_tests {
            let problems = vec![Candidate::Ready(Setup::loose(&args.overrides)?.into())];
            return Ok(Self { workspace: None, problems, is_named: true, guesses: Vec::new() });
        }
        let workspace = match known {
            Some(workspace) => workspace,
            None => Arc::new(Workspace::find()?),
        };
        let named = if !args.problems.is_empty() {
            Some(workspace.select(&workspace.expand_libraries(&args.problems)?)?)
        } else if args.last {
            None
        } else {
            workspace.select_current()
        };
        let needs_one =
            named.is_none() && (has_tests || args.solution.name() != SolutionName::Main);
        let is_named = named.is_some() || args.last || needs_one;
        let mut selection = named.unwrap_or_else(|| workspace.select_all());
        if args.last || needs_one {
            selection.narrow_to_last(None)?;
        }
        let mut loaded = selection.problems();
        if is_named && loaded.len() == 1 {
            // With nothing else to judge, its bad settings are the whole result.
            loaded = vec![Ok(loaded.remove(0)?)];
        }
        let candidate = |loaded: Result<Problem>| match loaded
            .and_then(|problem| Setup::of(&workspace, problem, &args.overrides))
        {
            Ok(setup) => Candidate::Ready(setup.into()),
            Err(error) => Candidate::Broken(error),
        };
        let problems = loaded.into_iter().map(candidate).collect();
        let guesses = selection.guesses;
        Ok(Self { workspace: Some(workspace), problems, is_named, guesses })
    }

    /// The files and folders that the verdicts depend on, but for those that only a compiler knows.
    pub(crate) fn paths(&self, args: &Args) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        if let Some(workspace) = &self.workspace {
            paths.extend(workspace.library_folders());
            paths.push(workspace.root.join("Cargo.toml"));
            if !self.is_named {
                paths.extend([workspace.crates_folder(), workspace.tests_folder("")]);
            } else if args.last {
                // A save in any other problem makes that one the last.
                paths.push(workspace.crates_folder());
            }
        }
        for problem in self.problems.iter().filter_map(Candidate::problem) {
            paths.extend([problem.folder.clone(), problem.tests.clone()]);
        }
        paths.extend(args.overrides.tests.clone());
        if let SolutionName::Command(command) = &args.solution.name() {
            paths.extend(build::files_of(command)?);
        }
        for command in
            Role::IN_JURY_FOLDER.into_iter().filter_map(|role| args.overrides.command(role))
        {
            paths.extend(build::files_of(command)?);
        }
        Ok(paths)
    }
}
