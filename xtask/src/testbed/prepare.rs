//! Building what plans need, all in one go.

use super::stamps::Stamps;
use super::{BuiltSolution, Plan, Testbed};
use crate::build::{self, Built, Bundler, Cfgs, Profile};
use crate::model::Caller;
use crate::process;
use crate::terminal;
use crate::verdict::jury_limits;
use crate::workspace::{Solution, Source, Workspace};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};

/// How the solutions are made into programs.
#[derive(Clone, Copy)]
pub enum Recipe {
    Cargo(Profile),
    /// Without their sites' cfgs, for a run that gives no verdict.
    Local(Profile),
    /// As single files, compiled as their sites would.
    Bundled,
}

/// Gives a testbed for each plan. A program that does not compile stops no other.
pub fn prepare(
    workspace: Option<&Workspace>,
    plans: &[&Plan],
    recipe: Recipe,
    caller: &Caller,
) -> Result<Vec<Testbed>> {
    for problem in plans.iter().filter_map(|plan| plan.problem.as_ref()) {
        problem.mention_strays();
    }
    let programs = Programs::build(workspace, plans, recipe, caller)?;
    let allowances = programs.usual.values().filter_map(super::ready).map(|ready| ready.allowance);
    if let Some(factor @ 2..) = allowances.max() {
        terminal::note(format!(
            "sanitizers cost time and memory, so programs with them get {factor} times the limits"
        ));
    }
    if let Some(cap) = plans.iter().find_map(|plan| process::stack_cap(plan.rules.memory_limit)) {
        terminal::warning(format!("this system caps the stack at {cap}, below the memory limit"));
        terminal::help("for deep recursion, start from a shell in which `ulimit -H -s` is higher");
    }

    let mut testbeds = Vec::new();
    for plan in plans {
        let solutions =
            plan.solutions.iter().map(|solution| programs.solution(plan, solution, caller));
        testbeds.push(Testbed {
            name: plan.name.clone(),
            rules: plan.rules.clone(),
            solutions: solutions.collect::<Result<_>>()?,
            shows_passes: false,
            shape: plan.shape.clone(),
            jury: plan
                .jury
                .iter()
                .map(|(&role, source)| (role, programs.juror(plan, source)))
                .collect(),
            stored: Default::default(),
            commands: programs.stamps_of_commands(plan),
        });
    }
    Ok(testbeds)
}

struct Programs<'a> {
    usual: HashMap<Source, Built>,
    /// The jury's files and commands. They get no sanitizer, whose report would pass for a ruling.
    outside_jury: HashMap<Source, Built>,
    /// If there is one, it makes the solutions that are crates.
    bundler: Option<Bundler<'a>>,
}

impl<'a> Programs<'a> {
    fn build(
        workspace: Option<&'a Workspace>,
        plans: &[&Plan],
        recipe: Recipe,
        caller: &'a Caller<'a>,
    ) -> Result<Self> {
        let profile = match recipe {
            Recipe::Cargo(profile) | Recipe::Local(profile) => profile,
            Recipe::Bundled => Profile::Release,
        };
        let bundler = match (recipe, workspace) {
            (Recipe::Bundled, Some(workspace)) => Some(Bundler::new(workspace, caller)?),
            _ => None,
        };
        let is_bundled = |source: &Source| bundler.is_some() && matches!(source, Source::Target(_));
        let mut groups: BTreeMap<Cfgs, Vec<&Source>> = BTreeMap::new();
        let mut outside_jury = Vec::new();
        for plan in plans {
            let cfgs = match (recipe, &plan.problem) {
                (Recipe::Local(_), _) | (_, None) => Cfgs::LOCAL,
                (_, Some(problem)) => Cfgs::of(&problem.site),
            };
            let sources = groups.entry(cfgs).or_default();
            let solutions = plan.solutions.iter().map(|solution| &solution.source);
            sources.extend(solutions.filter(|source| !is_bundled(source)));
            for source in plan.jury.values() {
                match source {
                    Source::Target(_) => sources.push(source),
                    _ => outside_jury.push(source),
                }
            }
        }
        let outside_jury =
            build::build(workspace, &outside_jury, Profile::Release, &Cfgs::LOCAL, caller)?;
        let mut usual = HashMap::new();
        for (cfgs, sources) in &groups {
            usual.extend(build::build(workspace, sources, profile, cfgs, caller)?);
        }
        Ok(Self { usual, outside_jury, bundler })
    }

    fn solution(&self, plan: &Plan, solution: &Solution, caller: &Caller) -> Result<BuiltSolution> {
        caller.cancel.check()?;
        let built = match (&self.bundler, &plan.problem, &solution.source) {
            (Some(bundler), Some(problem), Source::Target(target)) => {
                let _busy = terminal::Busy::with(format!("bundling {}", target.name));
                bundler.build(target, &problem.site)?
            }
            _ => self.usual[&solution.source].within(plan.rules.memory_limit),
        };
        Ok(BuiltSolution {
            hint: plan.problem.as_ref().and_then(|problem| build::missing_crate(&built, problem)),
            ..BuiltSolution::new(solution.name.clone(), solution.expectation.clone(), built)
        })
    }

    fn stamps_of_commands(&self, plan: &Plan) -> Stamps {
        let mut stamps = Stamps::default();
        let sources =
            plan.solutions.iter().map(|solution| &solution.source).chain(plan.jury.values());
        for source in sources.filter(|source| matches!(source, Source::Command(_))) {
            let built = self.outside_jury.get(source).or(self.usual.get(source));
            if let Some(executable) = built.and_then(super::ready) {
                executable.program.code_files().for_each(|file| stamps.add(&file));
            }
        }
        stamps
    }

    fn juror(&self, plan: &Plan, source: &Source) -> Built {
        let built = self.outside_jury.get(source).unwrap_or_else(|| &self.usual[source]);
        built.within(jury_limits(&plan.rules).memory)
    }
}

impl Plan {
    /// [`prepare`], for this plan alone.
    pub fn prepare(
        &self,
        workspace: Option<&Workspace>,
        profile: Profile,
        caller: &Caller,
    ) -> Result<Testbed> {
        Ok(prepare(workspace, &[self], Recipe::Cargo(profile), caller)?.remove(0))
    }

    /// The first solution, built once more with overflow checks. `None` unless it is a crate's.
    pub fn with_overflow_checks(
        &self,
        workspace: Option<&Workspace>,
        caller: &Caller,
    ) -> Result<Option<BuiltSolution>> {
        let solution = &self.solutions[0];
        if !matches!(solution.source, Source::Target(_)) {
            return Ok(None);
        }
        let mut alone = self.clone();
        alone.jury.clear();
        alone.solutions.truncate(1);
        let programs =
            Programs::build(workspace, &[&alone], Recipe::Cargo(Profile::Overflow), caller)?;
        programs.solution(&alone, solution, caller).map(Some)
    }
}
