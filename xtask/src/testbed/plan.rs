//! What is to be judged for one problem, before anything is built.

use super::{InputShape, Overrides};
use crate::error::fixable;
use crate::model::{Caller, Case, ProblemName, Role, Rules, SolutionName};
use crate::text::{self, show_path};
use crate::workspace::{Problem, Solution, Source, cases};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Plan {
    pub name: ProblemName,
    /// `None` if flags alone describe it.
    pub problem: Option<Problem>,
    pub rules: Rules,
    /// The folder of cases. `None` if they come from a zip, where nothing can be saved.
    pub tests: Option<PathBuf>,
    zip: Option<PathBuf>,
    unpacked: Arc<OnceLock<cases::Unpacked>>,
    pub solutions: Vec<Solution>,
    pub jury: BTreeMap<Role, Source>,
    pub shape: Option<Arc<InputShape>>,
    overrides: Overrides,
}

impl Plan {
    /// With the checker and the interactor, if there are any, and no solution yet.
    pub fn new(problem: Option<Problem>, overrides: &Overrides) -> Result<Self> {
        let mut name = ProblemName::Loose(match &overrides.tests {
            Some(folder) => show_path(folder),
            None => "command".into(),
        });
        let mut rules = overrides.settings.rules();
        let mut tests = overrides.tests.as_ref().map(std::path::absolute).transpose()?;
        if let Some(problem) = &problem {
            problem.check_rival_names()?;
            name = ProblemName::InWorkspace(problem.name.clone());
            rules = problem.settings.under(&overrides.settings).rules();
            rules.stack_limit = problem.site.stack_limit;
            tests.get_or_insert_with(|| problem.tests.clone());
        }
        let zip = tests.take_if(|path| path.is_file());
        let mut plan = Self {
            name,
            problem,
            rules,
            tests,
            zip,
            unpacked: Arc::default(),
            solutions: Vec::new(),
            jury: BTreeMap::new(),
            shape: None,
            overrides: overrides.clone(),
        };
        plan.enlist(Role::Checker)?;
        plan.enlist(Role::Interactor)?;
        Ok(plan)
    }

    /// Fills the role from the overrides, or else from the problem, if either has a program.
    /// A shape is a validator too, and so comes along with that role.
    pub fn enlist(&mut self, role: Role) -> Result<()> {
        let source = match (self.overrides.command(role), &self.problem) {
            (Some(command), _) => Some(Source::Command(command.clone())),
            (None, Some(_)) if self.overrides.displaces(role) => None,
            (None, Some(problem)) => problem.jury(role)?,
            (None, None) => None,
        };
        self.jury.extend(source.map(|source| (role, source)));
        if role == Role::Validator {
            let own = self.problem.as_ref().map(Problem::shape_file).filter(|file| file.exists());
            if let Some(file) = self.overrides.shape.as_ref().or(own.as_ref()) {
                self.shape = Some(Arc::new(InputShape::load(file)?));
            }
        }
        Ok(())
    }

    /// Adds the command if there is one, or else the problem's solution of that name.
    pub fn enter(&mut self, name: &SolutionName) -> Result<()> {
        let solution = match name {
            SolutionName::Command(command) => Solution::command(command),
            _ => self.problem.as_ref().context("no problem is named")?.solution(name)?.clone(),
        };
        self.solutions.push(solution);
        Ok(())
    }

    pub fn has(&self, role: Role) -> bool {
        self.jury.contains_key(&role)
    }

    /// An interactive problem is never judged without an interactor.
    pub fn check_interactor(&self) -> Result<()> {
        let is_interactive = self.problem.as_ref().is_some_and(|own| own.settings.is_interactive());
        if is_interactive && !self.has(Role::Interactor) {
            let name = self.name.as_str();
            return Err(fixable(
                format!("{name} is interactive, but has no interactor"),
                format!("run `{} add {name} interact`, or pass --interactor", text::invocation()),
            ));
        }
        Ok(())
    }

    /// All stored cases. The caller hears of files that look like cases and are not used.
    pub fn cases(&self, caller: &Caller) -> Result<Vec<Case>> {
        let found = match (&self.tests, &self.zip) {
            (Some(folder), _) => cases::find(folder)?,
            (None, Some(zip)) => self.unpack(zip, caller)?.find()?,
            (None, None) => return Ok(Vec::new()),
        };
        cases::mention_unused(&found.unused);
        Ok(found.cases)
    }

    /// Only the first call unpacks it.
    fn unpack(&self, zip: &Path, caller: &Caller) -> Result<&cases::Unpacked> {
        if let Some(unpacked) = self.unpacked.get() {
            return Ok(unpacked);
        }
        let unpacked = cases::Unpacked::new(zip, &caller.cancel)?;
        Ok(self.unpacked.get_or_init(|| unpacked))
    }

    /// Why the problem cannot be judged yet, given all its cases.
    pub fn unfinished(&self, cases: &[Case]) -> Option<anyhow::Error> {
        match self.check_interactor() {
            Err(error) => Some(error),
            Ok(()) if cases.is_empty() => Some(self.no_cases()),
            Ok(()) => None,
        }
    }

    /// The error for having no cases at all.
    fn no_cases(&self) -> anyhow::Error {
        let folder = self.tests.as_deref().or(self.zip.as_deref()).unwrap_or(Path::new("."));
        let help = match &self.problem {
            Some(problem) => {
                format!("`{} add {} case` stores one", text::invocation(), problem.name)
            }
            None => "a case is NAME.in with NAME.out or NAME.ans".into(),
        };
        let fault =
            if folder.exists() { "there are no cases in" } else { "no cases: there is no folder" };
        fixable(format!("{fault} {}", show_path(folder)), help)
    }
}
