//! Planning each problem. One that cannot be judged is reported, and stops no other.

use super::Request;
use super::scope::Candidate;
use crate::model::{Caller, Case, Event, Role, Status};
use crate::terminal;
use crate::testbed::Plan;
use crate::workspace::no_problems_yet;
use crate::workspace::{Problem, cases};
use anyhow::{Result, anyhow};

pub struct Lineup {
    pub entries: Vec<Entry>,
    /// `CouldNotJudge` if some problem had to be left out.
    pub status: Status,
}

/// A problem, and those of its cases that were asked for.
pub struct Entry {
    pub plan: Plan,
    pub cases: Vec<Case>,
}

impl Lineup {
    pub fn new(
        problems: Vec<Candidate>,
        is_named: bool,
        request: &Request,
        caller: &Caller,
    ) -> Result<Self> {
        let mut lineup = Self { entries: Vec::new(), status: Status::Success };
        let mut every_case = Vec::new();
        for candidate in problems {
            let entry = match candidate {
                Candidate::Problem(problem) => plan(Some(*problem), request, caller),
                Candidate::Loose => plan(None, request, caller),
                Candidate::Broken(error) => Err(error),
            };
            match entry {
                Ok(entry) => {
                    every_case.extend(entry.cases.iter().cloned());
                    lineup.admit(entry, is_named, &request.cases, caller);
                }
                Err(error) => lineup.fail(error, caller),
            }
        }
        if !lineup.entries.is_empty() || lineup.status != Status::Success {
            Ok(lineup)
        } else if request.cases.is_empty() {
            Err(no_problems_yet())
        } else {
            Err(cases::no_match(&request.cases, &every_case))
        }
    }

    /// Narrows the entry to the cases that the filters pick, and says what is amiss with it.
    fn admit(&mut self, entry: Entry, is_named: bool, filters: &[String], caller: &Caller) {
        let Entry { plan, cases: all } = entry;
        let name = plan.name.as_str();
        let mut picked = cases::select(&all, filters);
        if let Some(error) = plan.unfinished(&all) {
            picked.clear();
            if is_named {
                self.fail(error, caller);
            } else {
                terminal::passed_over(&error);
            }
        } else if picked.is_empty() && is_named {
            self.fail(cases::no_match(filters, &all).context(name.to_owned()), caller);
        } else if filters.is_empty() {
            for solution in &plan.solutions {
                if !picked.iter().any(|case| solution.expectation.takes(case)) {
                    let rival = &solution.name;
                    self.fail(
                        anyhow!("the `cases` of {name}'s rival {rival} match no case"),
                        caller,
                    );
                }
            }
        }
        // A problem without cases is still built, since its compile errors are worth knowing.
        if !picked.is_empty() || filters.is_empty() {
            self.entries.push(Entry { plan, cases: picked });
        }
    }

    fn fail(&mut self, error: anyhow::Error, caller: &Caller) {
        caller.tell(Event::Error(error));
        self.status = Status::CouldNotJudge;
    }
}

/// The entry with all its cases.
fn plan(problem: Option<Problem>, request: &Request, caller: &Caller) -> Result<Entry> {
    let mut plan = Plan::new(problem, &request.overrides)?;
    plan.enter(&request.solution)?;
    if request.with_rivals
        && let Some(problem) = &plan.problem
    {
        problem.check_rival_files()?;
        plan.solutions.extend(problem.rivals.iter().cloned());
    }
    if request.with_rivals || request.overrides.validator.is_some() {
        plan.enlist(Role::Validator)?;
    }
    Ok(Entry { cases: plan.cases(caller)?, plan })
}
