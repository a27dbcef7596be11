//! What a command needs of a problem. Nothing else is looked at, built or complained of.

use super::{InputShape, Setup, Testbed};
use crate::build::Profile;
use crate::model::SolutionName;
use crate::workspace::{Solution, Source};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_judge::Role;

/// The roles that rule on an output.
pub(crate) const RULING: [Role; 2] = [Role::Checker, Role::Interactor];

#[derive(Default)]
pub(crate) struct Needs<'a> {
    pub solutions: &'a [SolutionName],
    /// Each is filled if a flag or the problem has a program for it.
    pub roles: &'a [Role],
    /// The shape too is taken only if there is one.
    pub shape: bool,
    /// Whether each solution is built a second time, with overflow checks, if it can have them
    /// and `allow-overflow` is not set.
    pub overflow: bool,
    pub recipe: Recipe,
}

/// How the solutions are made into programs.
#[derive(Clone, Copy)]
pub(crate) enum Recipe {
    /// With their sites' cfgs.
    AsOnSite(Profile),
    Local(Profile),
    /// As single files, compiled as their sites would.
    Bundled,
}

impl Default for Recipe {
    fn default() -> Self {
        Self::AsOnSite(Profile::Release)
    }
}

/// The sources that meet a command's needs, before anything is built.
pub(crate) struct Plan {
    pub setup: Arc<Setup>,
    pub solutions: Vec<Solution>,
    pub(super) jury: BTreeMap<Role, Source>,
    pub(super) shape: Option<InputShape>,
    pub(super) overflow: bool,
    pub(super) recipe: Recipe,
}

impl Needs<'_> {
    /// Builds them for one problem.
    pub(crate) fn testbed(&self, setup: &Arc<Setup>, cancel: &Cancel) -> Result<Testbed> {
        self.plan(setup)?.build(cancel)
    }

    pub(crate) fn plan(&self, setup: &Arc<Setup>) -> Result<Plan> {
        let solutions = self.solutions.iter().map(|name| setup.solution(name));
        let solutions = solutions.collect::<Result<_>>()?;
        let mut jury = BTreeMap::new();
        for &role in self.roles {
            jury.extend(setup.source(role)?.map(|source| (role, source)));
        }
        let mut shape = None;
        if self.shape
            && let Some(file) = setup.shape_file()
        {
            shape = Some(InputShape::load(&file, &setup.overrides.bounds)?);
        }
        // A stray file in jury/ may be meant for one of the roles.
        if let Some(problem) = &setup.problem
            && !self.roles.is_empty()
        {
            problem.mention_strays("jury");
        }
        let setup = Arc::clone(setup);
        Ok(Plan { setup, solutions, jury, shape, overflow: self.overflow, recipe: self.recipe })
    }
}
