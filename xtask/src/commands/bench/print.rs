//! The table that `bench` prints.

use super::race::{Contestant, Showing, Timing};
use crate::model::ProblemName;
use crate::report::cause;
use crate::terminal::style::{BOLD, CYAN, DIM, pad, paint, verdict_style, widest};
use std::io::{self, Write};
use xtask_base::text;
use xtask_base::units::show_duration;
use xtask_judge::{Outcome, Verdict};

const BAR_WIDTH: f64 = 24.0;

pub(crate) struct BenchResult {
    pub problem: ProblemName,
    pub cases: usize,
    /// The main's comes first.
    pub contestants: Vec<Contestant>,
}

pub(crate) fn write_table(out: &mut dyn Write, result: &BenchResult) -> io::Result<()> {
    let BenchResult { problem, cases, contestants } = result;
    let name =
        |contestant: &Contestant| text::clip(&text::escape(contestant.solution.as_str()), 40);
    let names: Vec<_> = contestants.iter().map(name).collect();
    let width = widest(&names).max("solution".len());
    let entries = || names.iter().zip(contestants);
    let mut ranked: Vec<_> =
        entries().filter_map(|(name, entry)| Some((name, timing_of(entry)?))).collect();
    ranked.sort_by_key(|(_, timing)| timing.median());

    let title = format!("{}   {}", paint(BOLD, problem.as_str()), text::count(*cases, "case"));
    if let Some((_, slowest)) = ranked.last() {
        let clock = if slowest.peak.is_some() { "CPU" } else { "wall-clock" };
        let runs = text::count(slowest.totals.len(), "run");
        writeln!(out, "{title}, total {clock} time, median of {runs}")?;
        let heads = format!(
            "{}  {:>8}  {:>6}  {:>9}  {:>8}",
            pad("solution", width),
            "time",
            "spread",
            "memory",
            "vs main"
        );
        writeln!(out, "  {}", paint(DIM, heads))?;
        // Windows counts CPU time in ticks of 16 ms, so a quick program may have used none.
        let main = timing_of(&contestants[0]).map(Timing::median).filter(|time| !time.is_zero());
        for (name, timing) in &ranked {
            let time = timing.median();
            let bar = (time.div_duration_f64(slowest.median()) * BAR_WIDTH).ceil().max(1.0);
            writeln!(
                out,
                "  {}  {:>8}  {:>6}  {:>9}  {:>8}  {}",
                pad(name, width),
                show_duration(time),
                format!("±{:.0}%", timing.spread() * 100.0),
                timing.peak.map_or("-".into(), |peak| peak.to_string()),
                main.filter(|_| !time.is_zero())
                    .map_or("-".into(), |main| format!("{:.2}×", time.div_duration_f64(main))),
                paint(CYAN, "█".repeat(bar as usize)),
            )?;
        }
    } else {
        writeln!(out, "{title}")?;
    }
    for (name, entry) in entries() {
        if let Showing::DroppedOut { case, outcome } = &entry.showing {
            writeln!(out, "  {}  {}", pad(name, width), explain(case.as_deref(), outcome))?;
        }
    }
    Ok(())
}

fn timing_of(contestant: &Contestant) -> Option<&Timing> {
    match &contestant.showing {
        Showing::Timed(timing) => Some(timing),
        Showing::DroppedOut { .. } => None,
    }
}

fn explain(case: Option<&str>, outcome: &Outcome) -> String {
    let state = match outcome.verdict() {
        Verdict::TimeLimit | Verdict::MemoryLimit => "over the limit",
        _ => "not ranked",
    };
    let verdict = paint(verdict_style(outcome.verdict()), outcome.verdict());
    let place = case.map(|case| format!(" on {case}")).unwrap_or_default();
    let message = cause::of(outcome).unwrap_or_default();
    format!(
        "{state}: {verdict}{place}: {}",
        text::escape(message.lines().next().unwrap_or_default())
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::SolutionName;
    use std::time::Duration;
    use xtask_base::units::Bytes;
    use xtask_judge::{Breach, Cause, Role};

    #[test]
    fn a_time_too_short_to_measure_has_no_ratio() {
        let contestants = [("main", 0), ("slow", 16)].map(|(name, millis)| {
            let timing = Timing { totals: vec![Duration::from_millis(millis)], peak: None };
            Contestant { solution: SolutionName::parse(name), showing: Showing::Timed(timing) }
        });
        let problem = ProblemName::InWorkspace("sum".into());
        let result = BenchResult { problem, cases: 1, contestants: contestants.into() };
        let table = crate::terminal::style::plain(|out| write_table(out, &result));
        assert!(table.contains("16 ms") && !table.contains('×'), "{table}");
    }

    #[test]
    fn the_table_ranks_by_median_and_marks_the_rest() {
        let timed = |name: &str, millis: [u64; 3]| {
            let totals = millis.map(Duration::from_millis).to_vec();
            let showing = Showing::Timed(Timing { totals, peak: Some(Bytes::mib(2)) });
            Contestant { solution: SolutionName::parse(name), showing }
        };
        let out = |name: &str, cause| {
            let showing =
                Showing::DroppedOut { case: Some("big".into()), outcome: Outcome::new(cause) };
            Contestant { solution: SolutionName::parse(name), showing }
        };
        let contestants = vec![
            timed("main", [22, 20, 18]),
            out("greedy", Cause::Rejected { by: Role::Checker, said: "why".into() }),
            timed("clever", [5, 900, 5]),
            out("brute", Cause::Breach(Breach::CpuTime(Duration::from_secs(2)))),
        ];
        let result =
            BenchResult { problem: ProblemName::InWorkspace("sum".into()), cases: 2, contestants };
        let expected = "\
sum   2 cases, total CPU time, median of 3 runs
  solution      time  spread     memory   vs main
  clever      5.0 ms     ±0%      2 MiB     0.25×  ██████
  main         20 ms    ±10%      2 MiB     1.00×  ████████████████████████
  greedy    not ranked: WA on big: why
  brute     over the limit: TLE on big: used more than 2 s of CPU time
";
        assert_eq!(crate::terminal::style::plain(|out| write_table(out, &result)), expected);
    }
}
