//! Running every solution's cases in parallel, and adding up what they show.

use super::{BuiltSolution, Keeper, Testbed, Worker, pool};
use crate::model::{Case, SuiteEvent, SuiteHeading, Summary};
use crate::terminal;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::ControlFlow;
use xtask_base::cancel::Cancel;
use xtask_judge::{Evidence, Outcome, Status, Verdict};

/// So that a thousand wrong outputs do not fill the disk.
const MOST_KEPT_RUNS: usize = 20;

/// One solution of one problem, and the cases that it is to face.
pub(crate) struct Series<'a> {
    pub testbed: &'a Testbed,
    solution: &'a BuiltSolution,
    cases: Vec<&'a Case>,
    /// The compile error that stands in for all the cases.
    obstacle: Option<Outcome>,
}

pub(crate) struct Options {
    pub jobs: usize,
    pub fail_fast: bool,
    /// Only then is it fair to ask that some case gives a rival its expected verdict.
    pub has_all_cases: bool,
    pub keeper: Keeper,
}

pub(crate) struct Totals {
    pub summary: Summary,
    pub status: Status,
    /// The problems for which something was decided.
    pub checked: HashSet<String>,
}

/// Hands the events to `report` in the order of the series and their cases.
pub(crate) fn judge_all(
    all_series: &[Series],
    options: &Options,
    cancel: &Cancel,
    mut report: impl FnMut(SuiteEvent) -> Result<()> + Send,
) -> Result<Totals> {
    let mut tasks = Vec::new();
    for series in all_series {
        tasks.extend((0..series.len()).map(|index| (series, index)));
    }
    let judge = |worker: &mut Worker, task: usize| {
        let (series, index) = tasks[task];
        series.judge(worker, index)
    };
    // Runs that did not fail have room of their own, so that they crowd out no failure.
    let mut room_for_passes = MOST_KEPT_RUNS;
    let mut room_for_failures = MOST_KEPT_RUNS;

    let total = tasks.len();
    let busy = terminal::Busy::with("judging");
    let mut totals =
        Totals { summary: Summary::default(), status: Status::Success, checked: HashSet::new() };
    let mut is_met = false;
    pool::in_order(options.jobs, total, cancel, judge, |task, mut outcome| {
        let (series, index) = tasks[task];
        let expectation = &series.solution.expectation;
        if index == 0 {
            report(SuiteEvent::Start(series.heading()))?;
            is_met = expectation.verdict == Verdict::Accepted || !options.has_all_cases;
        }
        let verdict = outcome.verdict();
        // A verdict that is not allowed has failed the rival already.
        is_met |= verdict == expectation.verdict || !expectation.allows(verdict);
        totals.count(series, verdict);
        let room = if verdict.is_pass() { &mut room_for_passes } else { &mut room_for_failures };
        series.keep_files(index, &mut outcome.evidence, &options.keeper, room);
        report(SuiteEvent::Judged { case: series.case(index).cloned(), outcome })?;
        busy.update(format!("judging {} of {total}", task + 1));

        let is_last = index + 1 == series.len();
        let unmet = is_last && !is_met;
        if unmet {
            totals.summary.failed += 1;
            totals.status = Status::SolutionFailed;
        }
        let stops = options.fail_fast && totals.summary.failed > 0;
        if is_last || stops {
            report(SuiteEvent::End { unmet })?;
        }
        Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(totals)
}

impl<'a> Series<'a> {
    /// On those of `cases` that the solution takes.
    pub(crate) fn new(
        testbed: &'a Testbed,
        solution: &'a BuiltSolution,
        cases: &'a [Case],
    ) -> Self {
        let cases = cases.iter().filter(|case| solution.expectation.takes(case)).collect();
        Self { testbed, solution, cases, obstacle: testbed.obstacle(solution) }
    }

    /// How many results it will give.
    pub(crate) fn len(&self) -> usize {
        if self.obstacle.is_some() { 1 } else { self.cases.len() }
    }

    fn case(&self, index: usize) -> Option<&Case> {
        if self.obstacle.is_some() { None } else { Some(self.cases[index]) }
    }

    fn judge(&self, worker: &mut Worker, index: usize) -> Result<Outcome> {
        if let Some(obstacle) = &self.obstacle {
            return Ok(obstacle.clone());
        }
        let case = self.cases[index];
        // Each input is validated once, in the series of the problem's first solution.
        let first = self.testbed.solutions.first();
        if first.is_some_and(|first| first.name == self.solution.name)
            && let Some(objection) = self.testbed.validate_stored(worker, case)?
        {
            return Ok(objection);
        }
        self.testbed.judge_stored(worker, self.solution, case)
    }

    /// `room` is how many more runs may leave files.
    fn keep_files(&self, index: usize, evidence: &mut Evidence, keeper: &Keeper, room: &mut usize) {
        let Some(case) = self.case(index) else { return };
        if *room == 0 {
            evidence.file = None;
            evidence.stderr_file = None;
            return;
        }
        let problem = self.testbed.setup.name.as_str();
        keeper.keep(evidence, &[problem, self.solution.name.as_str(), &case.name]);
        if evidence.file.is_some() || evidence.stderr_file.is_some() {
            *room -= 1;
        }
    }

    fn heading(&self) -> SuiteHeading {
        SuiteHeading {
            subject: self.testbed.subject(self.solution),
            rules: self.testbed.setup.rules.clone(),
            expected: self.solution.expectation.verdict,
            warnings: self.solution.warnings(),
            shows_passes: self.testbed.shows_passes,
            hides_prints: self.testbed.hides_prints(self.solution),
            case_names: self.cases.iter().map(|case| case.name.clone()).collect(),
            lacks_answers: !self.cases.iter().all(|case| self.testbed.can_check(case)),
        }
    }
}

impl Totals {
    fn count(&mut self, series: &Series, verdict: Verdict) {
        if verdict == Verdict::Unchecked {
            self.summary.unchecked += 1;
            return;
        }
        self.checked.insert(series.testbed.setup.name.as_str().to_owned());
        if series.solution.expectation.allows(verdict) {
            self.summary.passed += 1;
        } else {
            self.summary.failed += 1;
            self.status = self.status.max(verdict.status());
        }
    }
}
