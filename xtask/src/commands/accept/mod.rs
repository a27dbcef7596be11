//! `accept`: letting an output that the user has read pass beside a case's answer.

use crate::model::{Case, SolutionName};
use crate::report::{self, Format, details};
use crate::terminal::style::{BOLD, paint};
use crate::terminal::{self, Stream};
use crate::testbed::{self, Needs, Overrides, RULING, Setup, Testbed};
use crate::workspace::cases;
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};
use xtask_judge::{Cause, Compare, Outcome, Status};

/// Let an output that you have read pass too, where several answers are right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} accept                             shows each wrong answer, and asks
  {tool} accept abc400-c --case sample-2    that one, without asking")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,

    /// Accept the output on this case, without asking
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let setup = Arc::new(Setup::find(args.problem.as_deref(), &Overrides::default())?);
    check_applies(&setup)?;
    let mut cases = setup.cases(cancel)?;
    setup.check_finished(&cases)?;
    if let Some(name) = &args.case {
        cases = vec![cases::select_one(&cases, name)?];
    } else if !io::stdin().is_terminal() {
        return Err(fixable("there is no terminal to ask on", "name the case with --case"));
    }
    let needs = Needs { solutions: &[SolutionName::Main], ..Needs::default() };
    let testbed = needs.testbed(&setup, cancel)?;
    if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
        return Format::Human.give_up(&obstacle);
    }

    let mut worker = testbed::lone_worker(cancel)?;
    let mut status = Status::Success;
    let mut has_failed = false;
    for case in &cases {
        let outcome = testbed.judge_stored(&mut worker, &testbed.solutions[0], case)?;
        has_failed |= !outcome.verdict().is_pass();
        match outcome.cause {
            Cause::Mismatch(_) => {
                show(case, &outcome)?;
                if args.case.is_some() || terminal::confirm("Is this output right too?")? {
                    store(&testbed, case, &outcome, cancel)?;
                } else {
                    status = status.max(Status::SolutionFailed);
                }
            }
            Cause::NoAnswer if args.case.is_some() => {
                let help = format!("write one in {}", show_path(&case.input.with_extension("out")));
                return Err(fixable(format!("{} has no answer to stand beside", case.name), help));
            }
            _ if outcome.verdict().is_pass() => {}
            _ => {
                report::aside(&outcome)?;
                terminal::warning(format!(
                    "{} cannot be accepted: only a wrong answer can",
                    case.name
                ));
                status = status.max(outcome.verdict().status());
            }
        }
    }
    if !has_failed {
        terminal::say("nothing gets WA, so there is nothing to accept");
    }
    Ok(status)
}

fn check_applies(setup: &Setup) -> Result<()> {
    let problem = setup.problem.as_ref().context("no problem is named")?;
    problem.own_tests()?;
    for role in RULING {
        if setup.has(role)? {
            let cause = format!("{}'s {role} decides which outputs are right", problem.name);
            return Err(fixable(cause, "if it rejects a right one, mend it"));
        }
    }
    if setup.rules.compare == Compare::None {
        let cause = format!("{} compares no outputs, so none is wrong", problem.name);
        return Err(fixable(
            cause,
            format!("to compare them, {}", setup.how_to_set("compare", "")),
        ));
    }
    Ok(())
}

fn show(case: &Case, outcome: &Outcome) -> Result<()> {
    Stream::Stdout.print(|out| {
        writeln!(out, "{}", paint(BOLD, text::escape(&case.name)))?;
        details::write_everything(out, case, outcome)
    })
}

fn store(testbed: &Testbed, case: &Case, outcome: &Outcome, cancel: &Cancel) -> Result<()> {
    let setup = &testbed.setup;
    let place = setup.workspace.as_ref().zip(setup.problem.as_ref());
    let _turn = place.map(|(own, problem)| own.take_turn_at(problem, cancel)).transpose()?;
    let plain = testbed.plain(case)?.context("the case cannot be read")?;
    let output = outcome.evidence.file.as_deref().context("the output was not kept")?;
    let file = cases::accepted::store(case, &plain.input, output, cancel)?;
    terminal::result(format!("accepted; deleting {} takes that back", show_path(&file)))
}
