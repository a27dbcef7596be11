//! Judging solutions on their stored cases.

mod lineup;
mod scope;
mod series;

use super::watch::Changes;
use crate::error::fixable;
use crate::model::{Caller, Event, Role, SolutionName, Status, SuiteEvent};
use crate::terminal;
use crate::testbed::{self, Keeper, Overrides, Recipe, Testbed};
use anyhow::{Result, anyhow};
use lineup::Lineup;
use scope::{Candidate, Scope};
use std::path::PathBuf;

pub(super) use series::{Options, Series, Tally, judge_all};

#[derive(Clone)]
pub struct Request {
    /// Names, paths, globs or endings. With none, it is this folder's problem, or else all.
    pub problems: Vec<String>,
    /// Whether only the one edited last is judged, of `problems` or else of all.
    pub last: bool,
    /// Names or globs. With none, it is all cases.
    pub cases: Vec<String>,
    pub solution: SolutionName,
    /// Whether the rivals are judged too, and the inputs validated.
    pub with_rivals: bool,
    pub recipe: Recipe,
    pub jobs: usize,
    pub fail_fast: bool,
    /// Whether passes come with their evidence. Picking one case asks for that too.
    pub shows_passes: bool,
    /// Whether even short outputs are kept in files.
    pub wants_files: bool,
    pub overrides: Overrides,
}

/// Judges the problems on which the changes bear.
pub fn run(request: &Request, changes: &Changes, caller: &Caller) -> Result<Status> {
    let Scope { workspace, mut problems, is_named, guesses } = Scope::of(request)?;
    guesses.iter().for_each(terminal::note);
    narrow(&mut problems, changes);
    let Lineup { entries, status } = Lineup::new(problems, is_named, request, caller)?;
    let (plans, cases): (Vec<_>, Vec<_>) =
        entries.into_iter().map(|entry| (entry.plan, entry.cases)).unzip();
    let mut testbeds = testbed::build_all(plans, &caller.cancel)?;
    let picked: usize = cases.iter().map(Vec::len).sum();
    let is_one_case = !request.cases.is_empty() && picked == 1 && !request.with_rivals;
    for testbed in &mut testbeds {
        testbed.shows_passes = request.shows_passes || is_one_case;
    }

    let mut all_series = Vec::new();
    for (testbed, cases) in testbeds.iter().zip(&cases) {
        for solution in &testbed.solutions {
            all_series.push(Series::new(testbed, solution, cases));
        }
    }
    let keeper = Keeper::new(workspace.as_deref());
    let options = Options {
        jobs: request.jobs,
        fail_fast: request.fail_fast,
        has_all_cases: request.cases.is_empty() && request.overrides.tests.is_none(),
        keeper: if request.wants_files { keeper.keeping_short() } else { keeper },
    };
    let tally = judge_all(&all_series, &options, caller, |event| caller.tell(Event::Suite(event)))?;

    let mut status = status.max(tally.status);
    let stopped_early = request.fail_fast && tally.summary.failed > 0;
    // In a run of everything, one unfinished problem is no error.
    let must_be_checked = is_named || tally.checked.is_empty();
    if let Some(problem) = unchecked_problem(&all_series, &tally)
        && must_be_checked
        && !stopped_early
    {
        caller.tell(Event::Error(nothing_checked(problem)));
        status = status.max(Status::CouldNotJudge);
    } else if tally.checked.is_empty() && status == Status::Success {
        caller.tell(Event::Error(anyhow!("no case was judged")));
        status = Status::CouldNotJudge;
    } else {
        super::mention_unchecked(tally.summary.unchecked);
    }
    caller.tell(Event::Suite(SuiteEvent::Summary(tally.summary)));
    Ok(status)
}

/// The files and folders that the verdicts depend on.
pub fn dependencies(request: &Request) -> Result<Vec<PathBuf>> {
    Scope::of(request)?.paths(request)
}

/// A problem that was run, and whose cases all lack answers.
fn unchecked_problem<'a>(all_series: &'a [Series], tally: &Tally) -> Option<&'a Testbed> {
    let ran = all_series.iter().filter(|series| series.len() > 0);
    ran.map(|series| series.testbed)
        .find(|testbed| !tally.checked.contains(testbed.setup.name.as_str()))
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
fn narrow(problems: &mut Vec<Candidate>, changes: &Changes) {
    let Changes::Files(files) = changes else { return };
    let owns = |candidate: &Candidate, file: &PathBuf| {
        let problem = candidate.problem();
        problem.is_some_and(|own| file.starts_with(&own.folder) || file.starts_with(&own.tests))
    };
    if files.iter().all(|file| problems.iter().any(|candidate| owns(candidate, file))) {
        problems.retain(|candidate| files.iter().any(|file| owns(candidate, file)));
    }
}
