//! Taking the limits and the judging from a statement. What is set already stays, unless it is
//! only the default limit, which every new manifest spells out.

use crate::scaffold::settings::{self, Assignment};
use crate::terminal;
use crate::workspace::{Owner, Problem, Workspace};
use anyhow::Result;
use xtask_base::cancel::Cancel;
use xtask_base::text::{self, show_path};
use xtask_base::units::{Bytes, duration_setting};
use xtask_judge::{Role, Rules};
use xtask_statement::{Judging, Limits};

const LONGEST_SENTENCE: usize = 120;

pub(super) fn take(
    workspace: &Workspace,
    problem: &Problem,
    limits: Limits,
    judging: &Judging,
    cancel: &Cancel,
) -> Result<()> {
    let own = &problem.settings;
    let (now, usual) = (own.rules(), Rules::default());
    let time = limits.time.filter(|&time| time != now.time_limit).map(duration_setting);
    let memory = limits.memory.filter(|&memory| memory != now.memory_limit).map(Bytes::setting);
    let offers = [
        ("time-limit", now.time_limit == usual.time_limit, time),
        ("memory-limit", now.memory_limit == usual.memory_limit, memory),
        ("compare", own.compare.is_none(), judging.tolerance.map(|it| it.to_string())),
        ("ignore-case", own.ignore_case.is_none(), judging.ignores_case.then(|| "true".into())),
    ];
    let assignments: Vec<_> = offers
        .into_iter()
        .filter_map(|(key, is_unset, value)| is_unset.then_some(Assignment::new(key, &value?)))
        .collect();
    if !assignments.is_empty() {
        settings::change(workspace, Owner::Problem(&problem.name), &assignments, cancel)?;
        let pairs: Vec<_> = assignments.iter().map(ToString::to_string).collect();
        terminal::result(format!("{}: {}", show_path(&problem.manifest()), pairs.join(" ")))?;
    }
    mention_doubts(problem, judging);
    Ok(())
}

/// What is not plain is left to the user.
fn mention_doubts(problem: &Problem, judging: &Judging) {
    let (name, own) = (&problem.name, &problem.settings);
    let mention = |what: &str, sentence: &str, help: String| {
        terminal::note(format!("{what}: \"{}\"", text::clip(sentence, LONGEST_SENTENCE)));
        terminal::help(help);
    };
    let set = |key, value: &str| format!("if so, run `{}`", text::set_command(name, key, value));
    if let (Some((tolerance, sentence)), None) = (&judging.likely_tolerance, &own.compare) {
        mention("an error may be allowed", sentence, set("compare", &tolerance.to_string()));
    }
    if let (Some(sentence), None) = (&judging.likely_ignores_case, own.ignore_case) {
        mention("letter case may not matter", sentence, set("ignore-case", "true"));
    }
    if let Some(sentence) = &judging.several_answers
        && problem.jury(Role::Checker).is_ok_and(|checker| checker.is_none())
    {
        let add = format!("{} add {name} check", text::invocation());
        let accept = format!("{} accept {name}", text::invocation());
        let help = format!("a checker can judge them: `{add}`");
        mention("several answers may be right", sentence, help);
        terminal::help(format!("without one, read a WA's output and let it pass: `{accept}`"));
    }
}
