//! A problem as one command sees it: what is stored, under that command's flags.

use super::Overrides;
use crate::model::{Case, ProblemName, SolutionName};
use crate::workspace::{Problem, Solution, Source, Workspace, cases};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};
use xtask_judge::{Cause, Outcome, Role, Rules};

pub(crate) struct Setup {
    pub name: ProblemName,
    /// These two are `None` if flags alone describe it.
    pub workspace: Option<Arc<Workspace>>,
    pub problem: Option<Problem>,
    pub rules: Rules,
    /// The folder of cases. `None` if they come from a zip, where nothing can be saved.
    pub tests: Option<PathBuf>,
    pub overrides: Overrides,
    zip: Option<PathBuf>,
    unpacked: OnceLock<cases::Unpacked>,
}

impl Setup {
    /// Of the problem that `word` names, or else of the one that is meant when none is named.
    pub(crate) fn find(word: Option<&str>, overrides: &Overrides) -> Result<Self> {
        let workspace = Arc::new(Workspace::find()?);
        Self::of(&workspace, workspace.problem_at_work(word)?, overrides)
    }

    pub(crate) fn of(
        workspace: &Arc<Workspace>,
        problem: Problem,
        overrides: &Overrides,
    ) -> Result<Self> {
        let mut setup = Self::loose(overrides)?;
        setup.name = ProblemName::InWorkspace(problem.name.clone());
        setup.rules = problem.settings.under(&overrides.settings).rules();
        setup.rules.stack_limit = problem.site.stack_limit;
        if overrides.tests.is_none() {
            setup.tests = Some(problem.tests.clone());
            setup.zip =
                setup.tests.take_if(|path| problem.settings.tests.is_some() && path.is_file());
        }
        setup.workspace = Some(Arc::clone(workspace));
        setup.problem = Some(problem);
        Ok(setup)
    }

    /// With no problem, and no workspace.
    pub(crate) fn loose(overrides: &Overrides) -> Result<Self> {
        let mut tests = overrides.tests.as_ref().map(std::path::absolute).transpose()?;
        let zip = tests.take_if(|path| path.is_file());
        Ok(Self {
            name: ProblemName::Loose(
                overrides.tests.as_deref().map_or("command".into(), show_path),
            ),
            workspace: None,
            problem: None,
            rules: overrides.settings.rules(),
            tests,
            overrides: overrides.clone(),
            zip,
            unpacked: OnceLock::new(),
        })
    }

    pub(crate) fn solution(&self, name: &SolutionName) -> Result<Solution> {
        match name {
            SolutionName::Command(command) => Ok(Solution::command(command)),
            _ => self.problem.as_ref().context("no problem is named")?.solution(name).cloned(),
        }
    }

    /// The program in a role. A flag outranks the problem's own file.
    pub(crate) fn source(&self, role: Role) -> Result<Option<Source>> {
        if role == Role::Reference
            && let Some(solution) = self.named_reference()?
        {
            return Ok(Some(solution.source.clone()));
        }
        if let Some(command) = self.overrides.command(role) {
            return Ok(Some(Source::Command(command.clone())));
        }
        match &self.problem {
            Some(problem) if !self.overrides.displaces(role) => problem.jury(role),
            _ => Ok(None),
        }
    }

    /// The main or the rival that is the reference, unless a flag names some other program.
    pub(crate) fn named_reference(&self) -> Result<Option<&Solution>> {
        let Some(problem) = &self.problem else { return Ok(None) };
        let Some(word) = &self.overrides.reference else { return problem.reference() };
        let name = SolutionName::parse(word);
        Ok(std::iter::once(&problem.main).chain(&problem.rivals).find(|it| it.name == name))
    }

    pub(crate) fn has(&self, role: Role) -> Result<bool> {
        Ok(self.source(role)?.is_some())
    }

    /// A file that is still as `add shape` wrote it counts as absent.
    pub(crate) fn shape_file(&self) -> Option<PathBuf> {
        let own = self.problem.as_ref().filter(|problem| problem.has_shape());
        self.overrides.shape.clone().or(own.map(Problem::shape_file))
    }

    pub(crate) fn how_to_set(&self, key: &str, value: &str) -> String {
        text::how_to_set(self.problem.as_ref().map(|problem| problem.name.as_str()), key, value)
    }

    /// The error for lacking a shape. `complaint` follows the problem's name.
    pub(crate) fn no_shape(&self, complaint: &str) -> anyhow::Error {
        let name = self.name.as_str();
        let help = match self.problem.as_ref().map(Problem::shape_file) {
            Some(file) if file.exists() => {
                format!("write down the input's format in {}", show_path(&file))
            }
            Some(_) => format!(
                "run `{} add {name} shape`, and write down the input's format",
                text::invocation()
            ),
            None => "write down the input's format in a file, and pass it with --shape".into(),
        };
        fixable(format!("{name} {complaint}"), help)
    }

    /// The CE of a solution, with what may mend it.
    pub(crate) fn compile_error(&self, errors: &str) -> Outcome {
        let mut outcome = Outcome::new(Cause::Unbuilt(errors.into()));
        if let (Some(problem), Some(workspace)) = (&self.problem, &self.workspace) {
            outcome.hints.extend(crate::build::missing_crates(errors, problem, workspace));
        }
        outcome
    }

    /// An interactive problem is never judged without an interactor, nor one of several passes
    /// without a program that starts them.
    pub(crate) fn check_jury(&self) -> Result<()> {
        let name = self.name.as_str();
        if self.rules.passes > 1 && !self.has(Role::Checker)? && !self.has(Role::Interactor)? {
            return Err(fixable(
                format!("{name} has several passes, but no checker or interactor to start them"),
                format!("run `{} add {name} check`, or pass --checker", text::invocation()),
            ));
        }
        let is_interactive = self.problem.as_ref().is_some_and(|own| own.settings.is_interactive());
        if is_interactive && !self.has(Role::Interactor)? {
            return Err(fixable(
                format!("{name} is interactive, but has no interactor"),
                format!("run `{} add {name} interact`, or pass --interactor", text::invocation()),
            ));
        }
        Ok(())
    }

    /// All stored cases. It warns of files that look like cases and are not used.
    pub(crate) fn cases(&self, cancel: &Cancel) -> Result<Vec<Case>> {
        if let (Some(problem), None) = (&self.problem, &self.overrides.tests) {
            problem.check_tests_exist()?;
        }
        let found = match (&self.tests, &self.zip) {
            (Some(folder), _) => cases::find(folder)?,
            (None, Some(zip)) => self.unpack(zip, cancel)?.find()?,
            (None, None) => return Ok(Vec::new()),
        };
        cases::mention_unused(&found.unused);
        Ok(found.cases)
    }

    /// Only the first call unpacks it.
    fn unpack(&self, zip: &Path, cancel: &Cancel) -> Result<&cases::Unpacked> {
        if let Some(unpacked) = self.unpacked.get() {
            return Ok(unpacked);
        }
        let unpacked = cases::Unpacked::new(zip, cancel)?;
        Ok(self.unpacked.get_or_init(|| unpacked))
    }

    /// Fails if the problem cannot be judged yet, given all its cases.
    pub(crate) fn check_finished(&self, cases: &[Case]) -> Result<()> {
        self.check_jury()?;
        if !cases.is_empty() {
            return Ok(());
        }
        let folder = self.tests.as_deref().or(self.zip.as_deref()).unwrap_or(Path::new("."));
        let help = match &self.problem {
            Some(problem) if problem.own_tests().is_ok() => {
                format!("`{} add {} case` stores one", text::invocation(), problem.name)
            }
            _ => "a case is NAME.in with NAME.out or NAME.ans".into(),
        };
        let fault =
            if folder.exists() { "there are no cases in" } else { "no cases: there is no folder" };
        Err(fixable(format!("{fault} {}", show_path(folder)), help))
    }
}
