//! A summary of each problem.

use super::cases::UnusedFile;
use super::{Problem, Workspace, cases};
use crate::model::{Caller, Event, ListedProblem, Role, Status};
use crate::terminal;
use crate::text;
use anyhow::Result;

/// Of the problems that `words` name, or else of all. One with bad settings hides no other.
pub fn list(words: &[String], caller: &Caller) -> Result<Status> {
    let workspace = Workspace::find()?;
    let selection =
        if words.is_empty() { workspace.select_all() } else { workspace.select(words)? };
    let problems = selection.problems();
    selection.guesses.iter().for_each(terminal::note);
    let mut listed = Vec::new();
    let mut unused = Vec::new();
    let mut status = Status::Success;
    for problem in problems {
        match problem.and_then(|problem| summarise(problem, &mut unused)) {
            Ok(summary) => listed.push(summary),
            Err(error) => {
                caller.tell(Event::Error(error));
                status = Status::CouldNotJudge;
            }
        }
    }
    cases::mention_unused(&unused);
    if !listed.is_empty() {
        caller.tell(Event::Listed(listed));
    } else if status == Status::Success {
        terminal::say(format!(
            "there are no problems yet; `{} new NAME` makes one",
            text::invocation()
        ));
    }
    Ok(status)
}

fn summarise(problem: Problem, unused: &mut Vec<UnusedFile>) -> Result<ListedProblem> {
    problem.mention_strays("jury");
    problem.mention_strays("rivals");
    problem.check_rival_names()?;
    let mut jury = Vec::new();
    for role in Role::IN_JURY_FOLDER {
        if problem.jury(role)?.is_some() {
            jury.push(role);
        }
    }
    let found = cases::find(&problem.tests)?;
    unused.extend(found.unused);
    Ok(ListedProblem {
        cases: found.cases.len(),
        jury,
        rules: problem.settings.rules(),
        has_shape: problem.shape_file().exists(),
        rivals: problem.rivals.iter().map(|rival| rival.name.to_string()).collect(),
        name: problem.name,
        title: problem.settings.title,
        url: problem.settings.url,
        folder: problem.folder,
        tests: problem.tests,
    })
}
