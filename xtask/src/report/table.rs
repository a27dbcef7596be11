//! Verdicts as an aligned table.

use super::details::{
    write_everything, write_evidence, write_field, write_headline, write_warnings,
};
use super::{Flags, Rerun, cause, mismatch};
use crate::model::{Case, ProblemName, SolutionName, Subject, SuiteEvent, SuiteHeading, Summary};
use crate::terminal::style::{BOLD, DIM, GREEN, RED, YELLOW, pad, paint, verdict_style, widest};
use std::io::{self, Write};
use std::time::Duration;
use xtask_base::text;
use xtask_base::units::{Bytes, show_duration};
use xtask_judge::{Cause, Outcome, Rules, Verdict};

/// With more cases than this, the passes fold into one line.
const LISTED_CASES: usize = 20;
/// After this many failures of one solution, each further one takes a line.
const DETAILED_FAILURES: usize = 10;

const WIDEST_NAME: usize = 40;
const NOISY: &str = "wrote to stderr; -v shows it";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verbosity {
    /// Passes always fold, and a rival's expected failures take a line.
    Brief,
    Usual,
}

pub(crate) struct Table {
    verbosity: Verbosity,
    rerun: Rerun,
    /// `None` until the first solution starts.
    block: Option<Block>,
    has_mentioned_checkers: bool,
}

/// The rows of one solution, and what has been seen in them.
struct Block {
    heading: SuiteHeading,
    verdict_width: usize,
    name_width: usize,
    folded: usize,
    /// How many of the folded passes wrote to stderr.
    noisy: usize,
    has_failed: bool,
    /// Whether a wrong answer might be right by a checker's lights.
    may_need_checker: bool,
    failures: usize,
    worst_time: Option<Duration>,
    worst_peak: Option<Bytes>,
    most_queries: Option<u64>,
}

impl Table {
    pub(crate) fn new(verbosity: Verbosity, rerun: Rerun) -> Self {
        Self { verbosity, rerun, block: None, has_mentioned_checkers: false }
    }

    pub(crate) fn write(&mut self, out: &mut dyn Write, event: SuiteEvent) -> io::Result<()> {
        match (event, &mut self.block) {
            (SuiteEvent::Start(heading), previous) => {
                if previous.is_some() {
                    writeln!(out)?;
                }
                self.block.insert(Block::new(heading)).write_heading(out)
            }
            (_, None) => Ok(()),
            (SuiteEvent::Judged { case: Some(case), outcome }, Some(block)) => {
                block.write_case(out, self.verbosity, &self.rerun, &case, &outcome)
            }
            (SuiteEvent::Judged { case: None, outcome }, Some(block)) => {
                write_headline(out, &outcome)?;
                write_evidence(out, &outcome)?;
                let rerun = self.rerun.command("judge", &block.heading.subject);
                write_field(out, "rerun", [rerun.to_string()])
            }
            (SuiteEvent::End { unmet }, Some(block)) => {
                block.may_need_checker &= !self.has_mentioned_checkers;
                self.has_mentioned_checkers |= block.may_need_checker;
                block.write_end(out, &self.rerun, unmet)
            }
            (SuiteEvent::Summary(summary), Some(_)) => {
                self.block = None;
                write_summary(out, summary)
            }
        }
    }
}

impl Block {
    fn new(heading: SuiteHeading) -> Self {
        let widest_verdict = if heading.lacks_answers { Verdict::Unchecked } else { Verdict::Fail };
        Self {
            verdict_width: widest_verdict.code().len(),
            name_width: widest(&heading.case_names).min(WIDEST_NAME),
            heading,
            folded: 0,
            noisy: 0,
            has_failed: false,
            may_need_checker: false,
            failures: 0,
            worst_time: None,
            worst_peak: None,
            most_queries: None,
        }
    }

    fn write_heading(&self, out: &mut dyn Write) -> io::Result<()> {
        let SuiteHeading { subject, rules, expected, .. } = &self.heading;
        write_title(out, subject, rules, *expected)
    }

    fn write_case(
        &mut self,
        out: &mut dyn Write,
        verbosity: Verbosity,
        rerun: &Rerun,
        case: &Case,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let verdict = outcome.verdict();
        let time = outcome.usage.map(|usage| usage.time());
        let peak = outcome.usage.and_then(|usage| usage.peak);
        self.worst_time = self.worst_time.max(time);
        self.worst_peak = self.worst_peak.max(peak);
        self.most_queries = self.most_queries.max(outcome.queries);
        let is_brief = verbosity == Verbosity::Brief;
        let is_long = self.heading.case_names.len() > LISTED_CASES;
        let shows_all = self.heading.shows_passes;
        let is_quiet_pass = outcome.cause == Cause::Accepted && !shows_all;
        let is_noisy = is_quiet_pass && outcome.evidence.stderr.is_some();
        self.has_failed |= verdict.blames_solution() && verdict != self.heading.expected;
        if let Cause::Mismatch(mismatch) = &outcome.cause
            && self.heading.expected == Verdict::Accepted
            && outcome.hints.is_empty()
        {
            self.may_need_checker |= mismatch::may_be_another_answer(mismatch);
        }
        if is_quiet_pass && (is_brief || is_long) {
            self.folded += 1;
            self.noisy += usize::from(is_noisy);
            return Ok(());
        }
        let is_expected = verdict == self.heading.expected;
        let style = if is_expected { GREEN.bold() } else { verdict_style(verdict) };
        let mut remarks = Vec::from_iter(outcome.queries.map(show_queries));
        if is_noisy {
            remarks.push(paint(DIM, NOISY));
        } else {
            remarks.extend(cause::of(outcome).map(text::escape));
        }
        let row = format!(
            "  {} {}  {:>8}  {:>9}   {}",
            paint(style, pad(verdict.code(), self.verdict_width)),
            pad(&case.name, self.name_width),
            time.map_or("-".into(), show_duration),
            peak.map_or("-".into(), |peak| peak.to_string()),
            remarks.join("   "),
        );
        writeln!(out, "{}", row.trim_end())?;
        if shows_all {
            return write_everything(out, case, outcome);
        }
        if verdict == Verdict::Accepted || (is_expected && is_brief) {
            return Ok(());
        }
        self.failures += 1;
        if self.failures <= DETAILED_FAILURES {
            write_evidence(out, outcome)?;
            let rerun = rerun.command("judge", &self.heading.subject);
            write_field(out, "rerun", [rerun.flag("case", Some(&case.name)).to_string()])?;
        }
        Ok(())
    }

    fn write_end(&self, out: &mut dyn Write, rerun: &Rerun, unmet: bool) -> io::Result<()> {
        let SuiteHeading { subject, rules, expected, .. } = &self.heading;
        if self.folded > 0 {
            let verdict = paint(GREEN.bold(), pad("AC", self.verdict_width));
            let remark = match self.noisy {
                0 => String::new(),
                noisy => paint(DIM, format!("   {noisy} {NOISY}")),
            };
            writeln!(out, "  {verdict} {}{remark}", text::count(self.folded, "case"))?;
        }
        if self.failures > DETAILED_FAILURES {
            let note =
                format!("details are for the first {DETAILED_FAILURES}; pick another with --case");
            writeln!(out, "  {}", paint(DIM, note))?;
        }
        if self.has_failed {
            write_warnings(out, &self.heading.warnings)?;
        }
        if self.has_failed && self.heading.hides_prints {
            let command =
                rerun.command("judge", subject).without("--bundled").switch("local", true);
            let note =
                format!("the site's cfg switches off its debug prints; `{command}` shows them");
            writeln!(out, "  {}", paint(DIM, note))?;
        }
        if self.may_need_checker {
            let remedy = match subject.problem {
                ProblemName::InWorkspace(_) => {
                    format!("`{} check` starts one", Flags::command("add", &subject.problem))
                }
                ProblemName::Loose(_) => "pass --checker".into(),
            };
            let note = format!("if several answers are right, it needs a checker: {remedy}");
            writeln!(out, "  {}", paint(DIM, note))?;
            if let (ProblemName::InWorkspace(_), SolutionName::Main) =
                (&subject.problem, &subject.solution)
            {
                let accept = Flags::command("accept", &subject.problem);
                let note = format!("or read the output yourself, and `{accept}` lets it pass");
                writeln!(out, "  {}", paint(DIM, note))?;
            }
        }
        if unmet {
            let finding = paint(RED.bold(), format!("no case got {expected}"));
            let key = format!("rivals.{}.expect", text::quote(subject.solution.as_str()));
            let command = text::set_command(subject.problem.as_str(), &key, "AC");
            writeln!(out, "  {finding}: add a case that catches it, or run `{command}`")?;
        }
        let Some(time) = self.worst_time else { return Ok(()) };
        let time = format!("{} of {}", show_duration(time), show_duration(rules.time_limit));
        let worst = match self.worst_peak {
            Some(peak) => format!("{time}, {peak} of {}", rules.memory_limit),
            None => format!("{time} by the wall clock, memory not measured"),
        };
        let queries = self.most_queries.map(|most| format!(", {}", show_queries(most)));
        writeln!(out, "  {}", paint(DIM, format!("worst: {worst}{}", queries.unwrap_or_default())))
    }
}

fn show_queries(count: u64) -> String {
    if count == 1 { "1 query".into() } else { format!("{count} queries") }
}

/// The problem, the solution unless it is the main, and what is asked of it.
pub(crate) fn write_title(
    out: &mut dyn Write,
    subject: &Subject,
    rules: &Rules,
    expected: Verdict,
) -> io::Result<()> {
    let problem = subject.problem.as_str();
    let title = match &subject.solution {
        SolutionName::Main => problem.to_owned(),
        other => format!("{problem} ({})", text::clip(other.as_str(), 60)),
    };
    let mut asked = format!("{}, {}", show_duration(rules.time_limit), rules.memory_limit);
    if expected != Verdict::Accepted {
        asked += &format!(", should get {expected}");
    }
    writeln!(out, "{}   {}", paint(BOLD, text::escape(title)), paint(DIM, asked))
}

fn write_summary(out: &mut dyn Write, summary: Summary) -> io::Result<()> {
    let counts = [
        (summary.passed, "passed", GREEN),
        (summary.failed, "failed", RED),
        (summary.unchecked, "unchecked", YELLOW),
    ];
    let counts = counts.iter().filter(|(count, ..)| *count > 0);
    let parts: Vec<_> =
        counts.map(|(count, word, style)| paint(style.bold(), format!("{count} {word}"))).collect();
    writeln!(out, "\n{}", parts.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use xtask_judge::{Hint, Snippet, Usage};

    /// The report on a problem whose cases had these outcomes, with made-up timings.
    fn report(results: Vec<(String, Outcome)>) -> String {
        let problem = ProblemName::InWorkspace("sum".into());
        let mut events = vec![SuiteEvent::Start(SuiteHeading {
            subject: Subject { problem, solution: SolutionName::Main },
            rules: Rules::default(),
            expected: Verdict::Accepted,
            case_names: results.iter().map(|(name, _)| name.clone()).collect(),
            lacks_answers: false,
            warnings: Vec::new(),
            shows_passes: false,
            hides_prints: false,
        })];
        for ((name, mut outcome), millis) in results.into_iter().zip(1..) {
            let time = Duration::from_millis(millis.min(2) * 7);
            outcome.usage = Some(Usage { cpu: Some(time), wall: time, peak: Some(Bytes::mib(3)) });
            let case = Some(Case { name, input: "".into(), answer: None });
            events.push(SuiteEvent::Judged { case, outcome });
        }
        events.push(SuiteEvent::End { unmet: false });
        let mut table = Table::new(Verbosity::Usual, Rerun::default());
        crate::terminal::style::plain(|out| {
            events.into_iter().try_for_each(|event| table.write(out, event))
        })
    }

    #[test]
    fn a_failure_is_explained_under_its_row() {
        let mismatch = mismatch::made_up("", b"3", b"4");
        let mut wrong =
            Outcome::new(Cause::Mismatch(Box::new(mismatch))).with_hint(Hint::NamedFiles);
        wrong.evidence.input = Some(Snippet::whole("1\n2\n"));
        wrong.evidence.stderr = Some(Snippet::whole("debug"));
        let expected = "\
sum   2 s, 256 MiB
  AC   예제-1    7.0 ms      3 MiB
  WA   a b        14 ms      3 MiB   line 1: expected 3, got 4
       input:     1
                  2
       diff:      (- expected, + got)
                  - 3
                  + 4
       stderr:    debug
       hint:      this problem uses named files: see `Io::files`
       rerun:     cargo xtask judge sum --case QUOTED
  worst: 14 ms of 2 s, 3 MiB of 256 MiB
";
        let results = vec![("예제-1".into(), Outcome::new(Cause::Accepted)), ("a b".into(), wrong)];
        assert_eq!(report(results), expected.replace("QUOTED", &text::quote("a b")));
    }

    #[test]
    fn a_thousand_passes_fold_into_a_line() {
        let results =
            (0..1000).map(|case| (case.to_string(), Outcome::new(Cause::Accepted))).collect();
        let expected = "\
sum   2 s, 256 MiB
  AC   1000 cases
  worst: 14 ms of 2 s, 3 MiB of 256 MiB
";
        assert_eq!(report(results), expected);
    }
}
