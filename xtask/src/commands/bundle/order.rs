//! From a command line to a bundle that may be handed over. `bundle` and `submit` share this.

use super::refusal;
use super::verification::{Proof, Runs, Verification};
use crate::build::{Built, BuiltBundle, Bundle, Bundler};
use crate::commands::flags;
use crate::model::{Case, SolutionName, SuiteEvent};
use crate::terminal;
use crate::testbed::series::{self, Options, Series};
use crate::testbed::{BuiltSolution, Keeper, Needs, Overrides, RULING, Setup, Testbed, pool};
use crate::workspace::{Problem, Solution, Source, Target, Workspace};
use anyhow::{Context, Result};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};
use xtask_judge::{Cause, Outcome, Role, Status, Verdict};

#[derive(clap::Args)]
pub(crate) struct Choice {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// Take this solution from rivals/ instead of src/main.rs
    #[arg(long, value_name = "RIVAL")]
    solution: Option<String>,
    /// Do not compile and judge it first
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// A solution that is to be bundled.
pub(crate) struct Order<'a> {
    choice: &'a Choice,
    pub workspace: Arc<Workspace>,
    pub problem: Problem,
    solution: Solution,
    target: Target,
}

pub(crate) struct Ready {
    pub bundle: Box<Bundle>,
    pub verification: Verification,
}

impl<'a> Order<'a> {
    pub(crate) fn new(choice: &'a Choice) -> Result<Self> {
        let workspace = Arc::new(Workspace::find()?);
        let problem = workspace.problem_at_work(choice.problem.as_deref())?;
        if let Some(word) = &choice.problem {
            workspace.refuse_other_contest(word, &problem)?;
        }
        let solution = problem.solution(&flags::rival_or_main(&choice.solution))?.clone();
        let Source::Target(target) = solution.source.clone() else {
            let cause = format!("{} is not part of the problem's crate", solution.name);
            return Err(fixable(cause, "submit its file as it is"));
        };
        Ok(Self { choice, workspace, problem, solution, target })
    }

    /// The file in which a bundle waits to be pasted. An earlier one is removed, so that it cannot
    /// be taken for the new one if that is refused.
    pub(crate) fn vacate_file(&self) -> Result<PathBuf> {
        let file = self.workspace.output_folder("bundle").join(format!("{}.rs", self.target.name));
        match fs::remove_file(&file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot replace {}", show_path(&file)))
            }
            _ => Ok(file),
        }
    }

    /// It breaks with the exit status if the bundle fails, and has then said why.
    pub(crate) fn make(&self, cancel: &Cancel) -> Result<ControlFlow<Status, Ready>> {
        let Self { workspace, problem, .. } = self;
        if problem.is_untouched(workspace, &self.solution) {
            let cause = format!("no bundle was made: {} is still its template", self.subject());
            let file = show_path(&self.target.src_path);
            return Err(fixable(cause, format!("write and save {file}, or name another problem")));
        }
        let busy = terminal::Busy::with(format!("bundling {}", problem.name));
        let bundler = Bundler::new(workspace, cancel)?;
        let bundle = match bundler.make(&self.target, &problem.site)? {
            BuiltBundle::Ready(bundle) => bundle,
            BuiltBundle::Refused(refused) => {
                refusal::unbuilt(&Outcome::new(Cause::Unbuilt(refused.message)))?;
                let is_own_fault = refused.is_compile_error;
                let status =
                    if is_own_fault { Status::SolutionFailed } else { Status::CouldNotJudge };
                return Ok(ControlFlow::Break(status));
            }
        };
        if problem.site.cites_sources
            && let Some(library) = bundle.uncited.first()
        {
            return Err(refusal::uncited(library, &problem.site, workspace));
        }

        let version = bundle.rust_version();
        let mut verification = Verification {
            subject: self.subject(),
            site: problem.site.name.clone(),
            bytes: bundle.text.len(),
            other_compiler: (problem.site.rust_version != Some(version)).then_some(version),
            is_too_new: false,
            proof: Proof::None,
        };
        if self.choice.no_verify {
            mention_known_faults(&bundle);
        } else {
            let compilation = bundler.compile(&bundle)?;
            drop(busy);
            verification.is_too_new = compilation.is_too_new;
            verification.proof = self.verify(compilation.built, cancel)?;
        }
        Ok(match verification.status() {
            Status::Success => ControlFlow::Continue(Ready { bundle, verification }),
            failure => ControlFlow::Break(failure),
        })
    }

    fn subject(&self) -> String {
        match &self.solution.name {
            SolutionName::Main => self.problem.name.clone(),
            rival => format!("{}'s rival {rival}", self.problem.name),
        }
    }

    /// Judges the compiled bundle on the problem's cases, and shows a failure.
    fn verify(&self, built: Built, cancel: &Cancel) -> Result<Proof> {
        let overrides = &self.choice.overrides;
        let setup = Arc::new(Setup::of(&self.workspace, self.problem.clone(), overrides)?);
        if let Built::Failed(errors) = &built {
            refusal::unbuilt(&setup.compile_error(errors))?;
            return Ok(Proof::Unbuilt(Status::SolutionFailed));
        }
        let cases = setup.cases(cancel)?;
        if let Err(reason) = setup.check_finished(&cases) {
            // A flag asks for a check, which must then be made.
            if overrides.tests.is_some()
                || RULING.iter().any(|&role| overrides.command(role).is_some())
            {
                return Err(reason);
            }
            terminal::passed_over(&reason.context("the bundle compiles, but was not run"));
            return Ok(Proof::Compiled);
        }
        let mut roles = RULING.to_vec();
        roles.extend(overrides.validator.as_ref().map(|_| Role::Validator));
        let mut testbed = Needs { roles: &roles, ..Needs::default() }.testbed(&setup, cancel)?;
        testbed.solutions.push(BuiltSolution::new(&self.solution, built));

        let options = Options {
            jobs: pool::default_jobs(),
            fail_fast: true,
            has_all_cases: overrides.tests.is_none(),
            keeper: Keeper::new(Some(&self.workspace)),
        };
        let mut events = Vec::new();
        let series = [Series::new(&testbed, &testbed.solutions[0], &cases)];
        let totals = series::judge_all(&series, &options, cancel, |event| {
            events.push(event);
            Ok(())
        })?;
        let is_users = |event: &&SuiteEvent| matches!(event, SuiteEvent::Judged { outcome, .. } if outcome.cause == Cause::AcceptedByUser);
        let runs = Runs {
            accepted_by_user: events.iter().filter(is_users).count(),
            status: totals.status,
            judged: totals.summary.passed,
            unchecked: totals.summary.unchecked,
            meant_failure: verdicts(&events).map(|(_, verdict)| verdict).find(|it| !it.is_pass()),
        };
        if runs.status == Status::Success {
            self.check_counterexamples(&testbed, &events)?;
        } else {
            refusal::failed(events, overrides)?;
        }
        Ok(Proof::Ran(runs))
    }

    /// A solution once failed on each case that `stress` saved, so the checker must see those.
    fn check_counterexamples(&self, testbed: &Testbed, events: &[SuiteEvent]) -> Result<()> {
        let mut unchecked = verdicts(events).filter(|&(_, verdict)| verdict == Verdict::Unchecked);
        if testbed.has(Role::Checker)
            && let Some((case, _)) = unchecked.find(|(case, _)| case.name.starts_with("stress-"))
        {
            let cause = format!(
                "no bundle was made: the counterexample {} has no answer, so the checker was not run",
                case.name
            );
            let help = format!(
                "if the checker needs none, run `{}`; or else write {}",
                text::set_command(&self.problem.name, "answer-optional", "true"),
                show_path(&case.input.with_extension("out")),
            );
            return Err(fixable(cause, help));
        }
        Ok(())
    }
}

fn verdicts(events: &[SuiteEvent]) -> impl Iterator<Item = (&Case, Verdict)> {
    events.iter().filter_map(|event| match event {
        SuiteEvent::Judged { case, outcome } => Some((case.as_ref()?, outcome.verdict())),
        _ => None,
    })
}

fn mention_known_faults(bundle: &Bundle) {
    if bundle.is_broken {
        terminal::warning("this bundle does not compile");
        terminal::help("run without --no-verify to see the errors");
    }
    bundle.oversize.iter().for_each(terminal::warning);
}
