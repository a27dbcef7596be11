//! Planning each problem. One that cannot be judged is reported, and stops no other.

use super::args::Args;
use super::scope::Candidate;
use crate::model::Case;
use crate::report::Format;
use crate::terminal;
use crate::testbed::{Needs, Plan, RULING, Setup};
use crate::workspace::{cases, no_problems_yet};
use anyhow::{Result, anyhow};
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_judge::{Role, Status};

pub(crate) struct Lineup {
    pub entries: Vec<Entry>,
    /// `CouldNotJudge` if some problem had to be left out.
    pub status: Status,
    format: Format,
}

/// A problem, and those of its cases that were asked for.
pub(crate) struct Entry {
    pub plan: Plan,
    pub cases: Vec<Case>,
}

impl Lineup {
    pub(crate) fn new(
        problems: Vec<Candidate>,
        is_named: bool,
        args: &Args,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut lineup = Self { entries: Vec::new(), status: Status::Success, format: args.format };
        let mut every_case = Vec::new();
        for candidate in problems {
            let entry = match candidate {
                Candidate::Ready(setup) => plan(&setup, args, cancel),
                Candidate::Broken(error) => Err(error),
            };
            match entry {
                Ok(entry) => {
                    every_case.extend(entry.cases.iter().cloned());
                    lineup.admit(entry, is_named, &args.cases);
                }
                Err(error) => lineup.fail(error),
            }
        }
        if !lineup.entries.is_empty() || lineup.status != Status::Success {
            Ok(lineup)
        } else if args.cases.is_empty() {
            Err(no_problems_yet())
        } else {
            Err(cases::no_match(&args.cases, &every_case))
        }
    }

    /// Narrows the entry to the cases that the filters pick, and says what is amiss with it.
    fn admit(&mut self, entry: Entry, is_named: bool, filters: &[String]) {
        let Entry { plan, cases: all } = entry;
        let name = plan.setup.name.as_str();
        let mut picked = cases::select(&all, filters);
        if let Err(error) = plan.setup.check_finished(&all) {
            picked.clear();
            if is_named {
                self.fail(error);
            } else {
                terminal::passed_over(&error);
            }
        } else if picked.is_empty() && is_named {
            self.fail(cases::no_match(filters, &all).context(name.to_owned()));
        } else if filters.is_empty() {
            for solution in &plan.solutions {
                if !picked.iter().any(|case| solution.expectation.takes(case)) {
                    let rival = &solution.name;
                    self.fail(anyhow!("the `cases` of {name}'s rival {rival} match no case"));
                }
            }
        }
        // A problem without cases is still built, since its compile errors are worth knowing.
        if !picked.is_empty() || filters.is_empty() {
            self.entries.push(Entry { plan, cases: picked });
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.format.error(&error);
        self.status = Status::CouldNotJudge;
    }
}

/// The entry with all its cases.
fn plan(setup: &Arc<Setup>, args: &Args, cancel: &Cancel) -> Result<Entry> {
    let mut solutions = vec![args.solution.name()];
    if args.rivals
        && let Some(problem) = &setup.problem
    {
        solutions.extend(problem.all_rivals()?.iter().map(|rival| rival.name.clone()));
    }
    let validates = args.rivals || args.overrides.validator.is_some();
    let mut roles = RULING.to_vec();
    if validates {
        roles.push(Role::Validator);
    }
    let needs = Needs {
        solutions: &solutions,
        roles: &roles,
        shape: validates,
        overflow: false,
        recipe: args.recipe(),
    };
    Ok(Entry { plan: needs.plan(setup)?, cases: setup.cases(cancel)? })
}
