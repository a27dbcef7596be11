//! `judge`: judging solutions on their stored cases.

mod args;
mod json;
mod lineup;
mod scope;
mod watch;

use crate::model::SuiteEvent;
use crate::report::table::{Table, Verbosity};
use crate::report::{self, Format};
use crate::terminal::{self, Stream};
use crate::testbed::series::{Options, Series, Totals, judge_all};
use crate::testbed::{self, Keeper, Testbed};
use crate::workspace::Workspace;
use anyhow::{Result, anyhow};
use lineup::Lineup;
use scope::{Candidate, Scope};
use std::sync::{Arc, Mutex};
use watch::{Changes, Watch};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_judge::{Role, Status};

pub(crate) use args::Args;

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let error_row = |error: &anyhow::Error| args.format.error_row(error);
    if !args.watch {
        let status = Scope::of(args, None).and_then(|scope| judge(args, scope, None, cancel));
        return status.inspect_err(error_row);
    }
    let watch = Watch::default();
    let known: Mutex<Option<Arc<Workspace>>> = Mutex::default();
    let judge_changes = |changes: &Changes, cancel: &Cancel| {
        let mut known = known.lock().expect("no job panics");
        if changes.may_alter_workspace {
            *known = None;
        }
        let mut scope = Scope::of(args, known.clone())?;
        known.clone_from(&scope.workspace);
        watch.cover(scope.paths(args)?);
        narrow(&mut scope.problems, changes, &watch);
        judge(args, scope, Some(&watch), cancel)
    };
    watch.run(|changes, cancel| judge_changes(changes, cancel).inspect_err(error_row), cancel)
}

fn judge(args: &Args, scope: Scope, watch: Option<&Watch>, cancel: &Cancel) -> Result<Status> {
    let Scope { workspace, problems, is_named, guesses } = scope;
    guesses.iter().for_each(terminal::note);
    let Lineup { entries, status, .. } = Lineup::new(problems, is_named, args, cancel)?;
    let (plans, cases): (Vec<_>, Vec<_>) =
        entries.into_iter().map(|entry| (entry.plan, entry.cases)).unzip();
    let mut testbeds = testbed::build_all(plans, cancel)?;
    if let Some(watch) = watch {
        let inputs =
            |testbed: &Testbed| (testbed.setup.name.as_str().into(), testbed.inputs.clone());
        watch.cover_inputs(testbeds.iter().map(inputs));
    }
    let picked: usize = cases.iter().map(Vec::len).sum();
    let is_one_case = !args.cases.is_empty() && picked == 1 && !args.rivals;
    for testbed in &mut testbeds {
        testbed.shows_passes = args.verbose || is_one_case;
    }

    let mut all_series = Vec::new();
    for (testbed, cases) in testbeds.iter().zip(&cases) {
        for solution in &testbed.solutions {
            all_series.push(Series::new(testbed, solution, cases));
        }
    }
    let keeper = Keeper::new(workspace.as_deref());
    let options = Options {
        jobs: args.jobs.count(),
        fail_fast: args.fail_fast,
        has_all_cases: args.cases.is_empty() && args.overrides.tests.is_none(),
        keeper: if args.format == Format::Json { keeper.keeping_short() } else { keeper },
    };
    let verbosity = if args.rivals { Verbosity::Brief } else { Verbosity::Usual };
    let mut table = Table::new(verbosity, args.rerun());
    let mut rows = json::Rows::default();
    let mut print = |event| {
        Stream::Stdout.print(|out| match args.format {
            Format::Human => table.write(out, event),
            Format::Json => rows.write(out, event),
        })
    };
    let totals = judge_all(&all_series, &options, cancel, &mut print)?;

    let mut status = status.max(totals.status);
    let stopped_early = args.fail_fast && totals.summary.failed > 0;
    // In a run of everything, one unfinished problem is no error.
    let must_be_checked = is_named || totals.checked.is_empty();
    if let Some(problem) = unchecked_problem(&all_series, &totals)
        && must_be_checked
        && !stopped_early
    {
        args.format.error(&nothing_checked(problem));
        status = status.max(Status::CouldNotJudge);
    } else if totals.checked.is_empty() && status == Status::Success {
        args.format.error(&anyhow!("no case was judged"));
        status = Status::CouldNotJudge;
    } else {
        report::mention_unchecked(totals.summary.unchecked);
    }
    print(SuiteEvent::Summary(totals.summary))?;
    Ok(status)
}

/// A problem that was run, and whose cases all lack answers.
fn unchecked_problem<'a>(all_series: &'a [Series], totals: &Totals) -> Option<&'a Testbed> {
    let ran = all_series.iter().filter(|series| series.len() > 0);
    ran.map(|series| series.testbed)
        .find(|testbed| !totals.checked.contains(testbed.setup.name.as_str()))
}

fn nothing_checked(testbed: &Testbed) -> anyhow::Error {
    let help = if testbed.compares_nothing() {
        "`compare` is \"none\": read the outputs above, or add a checker"
    } else if testbed.has(Role::Checker) {
        "put NAME.out beside NAME.in, or pass --answer-optional if the checker needs no answer"
    } else {
        "put NAME.out beside NAME.in"
    };
    fixable(format!("no case of {} was checked", testbed.setup.name.as_str()), help)
}

/// Leaves only the problems that have changed, unless something outside them all has.
fn narrow(problems: &mut Vec<Candidate>, changes: &Changes, watch: &Watch) {
    let files = &changes.files;
    let owns = |candidate: &Candidate, file: &std::path::Path| {
        let problem = candidate.problem();
        problem.is_some_and(|own| file.starts_with(&own.folder) || file.starts_with(&own.tests))
    };
    let reads = |candidate: &Candidate, file| {
        candidate.problem().is_some_and(|own| watch.is_input_of(&own.name, file))
    };
    let is_owned = |file| problems.iter().any(|candidate| owns(candidate, file));
    if !files.is_empty() && files.iter().all(|file| is_owned(file)) {
        problems.retain(|each| files.iter().any(|file| owns(each, file) || reads(each, file)));
    }
}
