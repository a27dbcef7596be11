//! The line that follows a run on the terminal.

use crate::report::{cause, details};
use crate::terminal::style::{DIM, RED, YELLOW, paint};
use crate::testbed::LiveRun;
use std::io::{self, Write};
use xtask_base::units::show_duration;
use xtask_judge::{Crash, Exit};

pub(crate) fn write(out: &mut dyn Write, run: &LiveRun) -> io::Result<()> {
    let LiveRun { subject, rules, exit, usage, warnings } = run;
    let figure = |used: String, limit: String, is_over: bool| {
        if is_over {
            paint(YELLOW, format!("{used}, over the limit of {limit}"))
        } else {
            paint(DIM, format!("{used} of {limit}"))
        }
    };
    let mut parts = Vec::new();
    if *exit != Exit::SUCCESS {
        parts.push(paint(
            RED.bold(),
            cause::describe_crash(&Crash { exit: exit.clone(), last_words: None }),
        ));
    }
    // The wall clock includes the time that the user took to type.
    parts.push(match usage.cpu {
        Some(cpu) => {
            figure(show_duration(cpu), show_duration(rules.time_limit), cpu > rules.time_limit)
        }
        None => paint(DIM, format!("{} by the wall clock", show_duration(usage.wall))),
    });
    if let Some(peak) = usage.peak {
        parts.push(figure(
            peak.to_string(),
            rules.memory_limit.to_string(),
            peak > rules.memory_limit,
        ));
    }
    writeln!(out, "\n{}: {}", subject.problem.as_str(), parts.join("; "))?;
    if *exit != Exit::SUCCESS {
        details::write_warnings(out, warnings)?;
    }
    Ok(())
}
