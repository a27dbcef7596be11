//! `bundle`: making the one file that is pasted into a site, and trying it first.

mod clipboard;
mod print;

use super::flags;
use crate::build::{Built, Bundler, Made};
use crate::cancel::Cancel;
use crate::error::fixable;
use crate::files::Change;
use crate::model::{Cause, Outcome, Status, Verdict};
use crate::report;
use crate::terminal;
use crate::testbed::pool;
use crate::testbed::series::{self, Options, Series};
use crate::testbed::{BuiltSolution, Keeper, Needs, Overrides, RULING, Setup};
use crate::text;
use crate::text::show_path;
use crate::workspace::{Problem, Source, Workspace};
use anyhow::{Context, Result};
use print::{BundleRefusal, BundleResult, Proof};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Make one tested file to paste: the solution and the library code it uses
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} bundle dslr --copy
  {tool} bundle dslr --site codeforces -o submit.rs")]
pub struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// Take this solution from rivals/ instead of src/main.rs
    #[arg(long, value_name = "RIVAL")]
    solution: Option<String>,
    /// The site to bundle for, such as boj, codeforces or atcoder [default: the problem's]
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Put it on the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    /// Write it to this file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do not compile and judge it first
    #[arg(long)]
    no_verify: bool,
}

enum Verified {
    Passed(Proof),
    Failed(BundleRefusal, Status),
}

pub fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let workspace = Arc::new(Workspace::find()?);
    let mut problem = workspace.one_problem(args.problem.as_deref())?;
    if let Some(name) = &args.site {
        problem.site = workspace.settings.sites.named(name)?.clone();
    }
    let solution = problem.solution(&flags::rival_or_main(&args.solution))?;
    let Source::Target(target) = &solution.source else {
        let cause = format!("{} is not part of the problem's crate", solution.name);
        return Err(fixable(cause, "submit its file as it is"));
    };
    let site = &problem.site;
    let refuse = |refusal, status| {
        print::refuse(refusal)?;
        Ok(status)
    };

    let busy = terminal::Busy::with(format!("bundling {}", problem.name));
    let bundler = Bundler::new(&workspace, cancel)?;
    let draft = match bundler.make(target, site)? {
        Made::Bundle(draft) => draft,
        Made::Refused(refusal) => {
            let status = if refusal.is_compile_error {
                Status::SolutionFailed
            } else {
                Status::CouldNotJudge
            };
            let failure = refusal.message;
            return refuse(
                BundleRefusal::Unbuilt(Box::new(Outcome::new(Cause::Unbuilt(failure)))),
                status,
            );
        }
    };
    let mut file = None;
    if let Some(wanted) = &args.output {
        file = Some(workspace.destination(wanted, &problem, &draft.files)?);
    }
    let mut proof = Proof::None;
    if !args.no_verify {
        let built = bundler.compile(&draft)?;
        drop(busy);
        let bundle = BuiltSolution::new(solution, built);
        match verify(&workspace, &problem, &bundle, cancel)? {
            Verified::Passed(passed) => proof = passed,
            Verified::Failed(refusal, status) => return refuse(refusal, status),
        }
    } else {
        if draft.is_broken {
            terminal::warning("this bundle does not compile");
            terminal::help("run without --no-verify to see the errors");
        }
        if let Some(oversize) = &draft.oversize {
            terminal::warning(oversize);
        }
    }

    if args.copy {
        // In case the clipboard does not take it.
        file.get_or_insert(workspace.output_folder("bundle").join(format!("{}.rs", target.name)));
    }
    if let Some(file) = &file {
        write(file, &draft.text, cancel)?;
    }
    print::deliver(&BundleResult {
        problem: problem.name.clone(),
        site: site.name.clone(),
        text: draft.text,
        proof,
        file,
        wants_clipboard: args.copy,
    })?;
    Ok(Status::Success)
}

/// Replaces the file whole or not at all.
fn write(file: &Path, text: &str, cancel: &Cancel) -> Result<()> {
    let cannot_write = || format!("cannot write {}", show_path(file));
    let mut change = Change::new(cancel);
    if file.is_file() {
        change.replace(file, fs::read(file).with_context(cannot_write)?, text.as_bytes())?;
    } else if file.exists() {
        // A device or a pipe, such as /dev/stdout, which must stay what it is.
        return fs::write(file, text).with_context(cannot_write);
    } else {
        change.create(file, text.as_bytes())?;
    }
    change.commit()
}

/// Judges the compiled bundle on the problem's cases.
fn verify(
    workspace: &Arc<Workspace>,
    problem: &Problem,
    bundle: &BuiltSolution,
    cancel: &Cancel,
) -> Result<Verified> {
    if let Built::Failed(failure) = &bundle.built {
        let mut outcome = Outcome::new(Cause::Unbuilt(failure.clone()));
        outcome.hints.extend(crate::build::missing_crate(&bundle.built, problem));
        return Ok(Verified::Failed(
            BundleRefusal::Unbuilt(Box::new(outcome)),
            Status::SolutionFailed,
        ));
    }
    let setup = Arc::new(Setup::of(workspace, problem.clone(), &Overrides::default())?);
    let cases = setup.cases(cancel)?;
    if let Err(reason) = setup.check_finished(&cases) {
        terminal::passed_over(&reason.context("the bundle compiles, but was not run"));
        return Ok(Verified::Passed(Proof::Compiled));
    }
    let testbed = Needs { roles: &RULING, ..Needs::default() }.testbed(&setup, cancel)?;
    let options = Options {
        jobs: pool::default_jobs(),
        fail_fast: true,
        has_all_cases: true,
        keeper: Keeper::new(Some(workspace)),
    };
    let mut events = Vec::new();
    let series = [Series::new(&testbed, bundle, &cases)];
    let tally = series::judge_all(&series, &options, cancel, |event| {
        events.push(event);
        Ok(())
    })?;
    if tally.status != Status::Success {
        return Ok(Verified::Failed(BundleRefusal::Failed(events), tally.status));
    }
    if bundle.expectation.verdict != Verdict::Accepted {
        terminal::warning(format!(
            "{} is meant to get {}, and does",
            bundle.name, bundle.expectation.verdict
        ));
    }
    if testbed.compares_nothing() {
        let cases = text::count(tally.summary.unchecked, "case");
        terminal::warning(format!(
            "`compare` is \"none\", so the output of {cases} was not checked"
        ));
        return Ok(Verified::Passed(Proof::Ran(tally.summary.unchecked)));
    }
    report::mention_unchecked(tally.summary.unchecked);
    Ok(Verified::Passed(Proof::Judged(tally.summary.passed)))
}
