//! Planning each problem. One that cannot be judged is reported, and stops no other.

use super::Request;
use super::scope::Candidate;
use crate::model::{Caller, Case, Event, Role, Status};
use crate::terminal;
use crate::testbed::{Needs, Plan, RULING, Setup};
use crate::workspace::cases;
use crate::workspace::no_problems_yet;
use anyhow::{Result, anyhow};
use std::sync::Arc;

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
                Candidate::Ready(setup) => plan(&setup, request, caller),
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
        let name = plan.setup.name.as_str();
        let mut picked = cases::select(&all, filters);
        if let Err(error) = plan.setup.check_finished(&all) {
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
fn plan(setup: &Arc<Setup>, request: &Request, caller: &Caller) -> Result<Entry> {
    let mut solutions = vec![request.solution.clone()];
    if request.with_rivals
        && let Some(problem) = &setup.problem
    {
        solutions.extend(problem.all_rivals()?.iter().map(|rival| rival.name.clone()));
    }
    let validates = request.with_rivals || request.overrides.validator.is_some();
    let mut roles = RULING.to_vec();
    if validates {
        roles.push(Role::Validator);
    }
    let needs = Needs {
        solutions: &solutions,
        roles: &roles,
        shape: validates,
        overflow: false,
        recipe: request.recipe,
    };
    Ok(Entry { plan: needs.plan(setup)?, cases: setup.cases(&caller.cancel)? })
}
