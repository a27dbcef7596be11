//! The stored cases, which come before any search.

use super::arena::Arena;
use super::failure::{Failure, Origin};
use crate::terminal;
use crate::testbed::{self, Worker, pool};
use crate::workspace::cases;
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_judge::Verdict;

/// The first that the solution fails. A rival that is meant to fail some is not asked.
pub(crate) fn first_failure(
    arena: &Arena,
    jobs: usize,
    cancel: &Cancel,
) -> Result<Option<(Origin, Failure)>> {
    let testbed = arena.testbed;
    let solution = &testbed.solutions[0];
    if solution.expectation.verdict != Verdict::Accepted {
        return Ok(None);
    }
    let mut cases = testbed.setup.cases(cancel)?;
    cases.retain(|case| solution.expectation.takes(case));
    let mut found = None;
    let judge =
        |worker: &mut Worker, index: usize| testbed.judge_stored(worker, solution, &cases[index]);
    pool::in_order(jobs, cases.len(), cancel, judge, |index, outcome| {
        if !outcome.verdict().blames_solution() {
            return Ok(Continue(()));
        }
        let failure = Failure::new(outcome, testbed.plain(&cases[index])?.as_ref())?;
        found = Some((Origin::Stored(cases[index].name.clone()), failure));
        Ok(Break(()))
    })?;
    Ok(found)
}

/// The solution's failure on the case that is to be shrunk. `None` if it passes.
pub(crate) fn failure_on(
    arena: &Arena,
    name: &str,
    cancel: &Cancel,
) -> Result<Option<(Origin, Failure)>> {
    let testbed = arena.testbed;
    if testbed.shape.is_none() {
        return Err(testbed.setup.no_shape("has no shape, which shrinking a stored case needs"));
    }
    let case = cases::select_one(&testbed.setup.cases(cancel)?, name)?;
    let origin = Origin::Stored(case.name.clone());
    let mut worker = testbed::lone_worker(cancel)?;
    if let Some(objection) = testbed.validate_stored(&mut worker, &case)? {
        return Ok(Some((origin, Failure::new(objection, None)?)));
    }
    let plain = testbed.plain(&case)?.expect("a case that cannot be read gets an objection");
    let plain = arena.with_answer(&mut worker, plain, None)?;
    let outcome = arena.judge(&mut worker, &plain)?;
    let verdict = outcome.verdict();
    if verdict.is_pass() {
        terminal::say(format!("{} gets {verdict}, so there is nothing to shrink", case.name));
        return Ok(None);
    }
    if verdict == Verdict::WrongAnswer && !arena.checks_answers() {
        let cause = "shrinking a wrong answer needs the answers to the smaller inputs";
        return Err(fixable(cause, arena.how_to_check()));
    }
    Ok(Some((origin, Failure::new(outcome, Some(&plain))?)))
}
