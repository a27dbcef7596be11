//! Building what plans need, all in one go.

use super::stamps::Stamps;
use super::{BuiltSolution, Plan, Recipe, Testbed, ready};
use crate::build::{self, Built, Bundler, Cfgs, Inputs, Product, Profile};
use crate::terminal;
use crate::workspace::{Solution, Source, Workspace};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use xtask_base::cancel::Cancel;
use xtask_base::text;
use xtask_judge::{Role, jury_memory, process};

/// One way to build a source.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    profile: Profile,
    cfgs: Cfgs,
}

impl Plan {
    pub(crate) fn build(self, cancel: &Cancel) -> Result<Testbed> {
        Ok(build_all(vec![self], cancel)?.remove(0))
    }
}

struct Programs<'a> {
    built: BTreeMap<Variant, HashMap<Source, Product>>,
    /// It is there if some plan is for bundles.
    bundler: Option<Bundler<'a>>,
}

/// Gives a testbed for each plan. A program that does not compile stops no other.
pub(crate) fn build_all(plans: Vec<Plan>, cancel: &Cancel) -> Result<Vec<Testbed>> {
    let workspace = plans.first().and_then(|plan| plan.setup.workspace.clone());
    let programs = Programs::build(workspace.as_deref(), &plans, cancel)?;
    let testbeds = plans.into_iter().map(|plan| programs.testbed(plan, cancel));
    let testbeds: Vec<_> = testbeds.collect::<Result<_>>()?;

    let solutions = testbeds.iter().flat_map(|testbed| &testbed.solutions);
    let allowances = solutions.filter_map(|solution| Some(ready(&solution.built)?.allowance));
    if let Some(factor @ 2..) = allowances.max() {
        terminal::note(format!(
            "sanitizers cost time and memory, so programs with them get {factor} times the limits"
        ));
    }
    let mut limits = testbeds.iter().map(|testbed| testbed.setup.rules.memory_limit);
    if let Some(cap) = limits.find_map(process::stack_cap) {
        terminal::warning(format!("this system caps the stack at {cap}, below the memory limit"));
        terminal::help("for deep recursion, start from a shell in which `ulimit -H -s` is higher");
    }
    Ok(testbeds)
}

impl Plan {
    fn variant(&self, profile: Profile) -> Variant {
        let cfgs = match (self.recipe, &self.setup.problem) {
            (Recipe::Local(_), _) | (_, None) => Cfgs::LOCAL,
            (_, Some(problem)) => Cfgs::of(&problem.site),
        };
        Variant { profile, cfgs }
    }

    /// `None` if the solution is to be bundled.
    fn usual_variant(&self, solution: &Solution) -> Option<Variant> {
        match (self.recipe, &solution.source) {
            (Recipe::Bundled, Source::Target(_)) => None,
            (Recipe::Bundled, _) => Some(self.variant(Profile::Release)),
            (Recipe::AsOnSite(profile) | Recipe::Local(profile), _) => Some(self.variant(profile)),
        }
    }

    fn guarded_variant(&self) -> Option<Variant> {
        let is_wanted = self.overflow && !self.setup.rules.allow_overflow;
        is_wanted.then(|| self.variant(Profile::Overflow))
    }

    /// Of the programs in `jury/`, only Rust gets overflow checks. testlib itself overflows on a
    /// number that is too long, which is the solution's fault.
    fn jury_variant(&self, role: Role, source: &Source) -> Variant {
        let can_be_checked = role == Role::Reference || source.is_rust();
        let is_checked = can_be_checked && !self.setup.rules.allow_overflow;
        self.variant(if is_checked { Profile::Overflow } else { Profile::Release })
    }

    /// Each source that is to be built, once for each way.
    fn builds(&self) -> Vec<(Variant, &Source)> {
        let mut builds = Vec::new();
        for solution in &self.solutions {
            let variants = self.usual_variant(solution).into_iter().chain(self.guarded_variant());
            builds.extend(variants.map(|variant| (variant, &solution.source)));
        }
        builds.extend(
            self.jury.iter().map(|(&role, source)| (self.jury_variant(role, source), source)),
        );
        builds
    }
}

impl<'a> Programs<'a> {
    fn build(workspace: Option<&'a Workspace>, plans: &[Plan], cancel: &'a Cancel) -> Result<Self> {
        let mut wanted: BTreeMap<Variant, Vec<&Source>> = BTreeMap::new();
        for (variant, source) in plans.iter().flat_map(Plan::builds) {
            wanted.entry(variant).or_default().push(source);
        }
        let count = wanted.values().flatten().collect::<HashSet<_>>().len();
        let busy = terminal::Busy::with(format!("building {}", text::count(count, "program")));
        let build = |(variant, sources): (Variant, Vec<&Source>)| {
            let products =
                build::build(workspace, &sources, variant.profile, &variant.cfgs, cancel)?;
            Ok((variant, products))
        };
        // In two steps, so that the error is the first variant's and not the quickest's.
        let results: Vec<_> = wanted.into_par_iter().map(build).collect();
        let built = results.into_iter().collect::<Result<_>>()?;
        drop(busy);

        let mut bundler = None;
        if let Some(workspace) = workspace
            && plans.iter().any(|plan| matches!(plan.recipe, Recipe::Bundled))
        {
            bundler = Some(Bundler::new(workspace, cancel)?);
        }
        Ok(Self { built, bundler })
    }

    fn testbed(&self, plan: Plan, cancel: &Cancel) -> Result<Testbed> {
        let mut commands = Stamps::default();
        let mut stamp = |source: &Source, built: &Built| {
            if let (Source::Command(_), Built::Ready(executable)) = (source, built) {
                executable.program.code_files().for_each(|file| commands.add(&file));
            }
        };
        let mut inputs = Inputs::default();
        let mut solutions = Vec::new();
        for solution in &plan.solutions {
            cancel.check()?;
            let built = self.solution(&plan, solution, &mut inputs)?;
            stamp(&solution.source, &built.built);
            solutions.push(built);
        }
        let mut jury = BTreeMap::new();
        for (&role, source) in &plan.jury {
            let memory = jury_memory(&plan.setup.rules);
            let built = self.built[&plan.jury_variant(role, source)][source].built.within(memory);
            stamp(source, &built);
            jury.insert(role, built);
        }
        for (variant, source) in plan.builds() {
            inputs.add(&self.built[&variant][source].inputs);
        }
        let checker = jury.get(&Role::Checker).and_then(ready);
        Ok(Testbed {
            checker_needs_no_answer: checker.is_some_and(|checker| {
                plan.setup.rules.answer_optional || checker.ignores_answer()
            }),
            inputs,
            setup: plan.setup,
            solutions,
            shows_passes: false,
            whole_shape: Default::default(),
            recipe: plan.recipe,
            shape: plan.shape,
            jury,
            stored: Default::default(),
            commands,
        })
    }

    /// Adds to `inputs` what a bundle was made of.
    fn solution(
        &self,
        plan: &Plan,
        solution: &Solution,
        inputs: &mut Inputs,
    ) -> Result<BuiltSolution> {
        let setup = &plan.setup;
        let of =
            |variant| self.built[&variant][&solution.source].built.within(setup.rules.memory_limit);
        let built =
            match (plan.usual_variant(solution), &self.bundler, &setup.problem, &solution.source) {
                (Some(variant), ..) => of(variant),
                (None, Some(bundler), Some(problem), Source::Target(target)) => {
                    let _busy = terminal::Busy::with(format!("bundling {}", target.name));
                    let product = bundler.build(target, &problem.site)?;
                    inputs.add(&product.inputs);
                    product.built
                }
                _ => unreachable!("only a problem's crate is bundled"),
            };
        let mut built = BuiltSolution::new(solution, built);
        if let Some(Built::Ready(guarded)) = plan.guarded_variant().map(of)
            && guarded.has_overflow_checks
        {
            built.guarded = Some(Box::new(BuiltSolution::new(solution, Built::Ready(guarded))));
        }
        Ok(built)
    }
}
