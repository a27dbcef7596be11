//! Reading a runtime's report of a crash. This is the one place that looks at the words of
//! a judged program; every decision is made on what it gives.

use crate::model::{Crash, DYING_THREAD, Exit, LastWords, Panic};
use crate::process::Run;

/// STATUS_STACK_OVERFLOW, which Windows gives as the exit code.
const WINDOWS_STACK_OVERFLOW: Exit = Exit::Code(0xC000_00FD_u32 as i32);

/// `None` if the run exited with 0.
pub(crate) fn crash(run: &Run) -> Option<Crash> {
    (run.exit != Exit::SUCCESS).then(|| ending(run))
}

/// The death of a thread, for a run that has gone on to exit as if all were well.
pub(crate) fn dead_thread(run: &Run) -> Option<Crash> {
    let start = DYING_THREAD.iter().filter_map(|mark| run.stderr.find(mark)).min()?;
    let report = &run.stderr[start..];
    let first_line = || LastWords::Exception(report.lines().next().unwrap_or_default().into());
    let last_words = first_panic(report).map(LastWords::Panic).or_else(|| fatal_line(report));
    Some(Crash { exit: run.exit.clone(), last_words: Some(last_words.unwrap_or_else(first_line)) })
}

/// What the run wrote to stderr. A backtrace is only asked for to place a panic.
pub(crate) fn without_backtrace(stderr: &str) -> &str {
    stderr.split_once("\nstack backtrace:\n").map_or(stderr, |(said, _)| said)
}

/// Whether the run may have called `abort`, which some of Windows's C runtimes end with the code 3.
pub(crate) fn may_be_windows_abort(run: &Run) -> bool {
    let said = run.stderr.trim();
    let is_runtimes = said.is_empty() || said.contains("requested the Runtime to terminate");
    cfg!(windows) && run.exit == Exit::Code(3) && is_runtimes
}

/// How the run ended, with the reason if stderr gives one.
pub(crate) fn ending(run: &Run) -> Crash {
    let overflowed = run.stderr.contains("has overflowed its stack");
    let last_words = if overflowed || run.exit == WINDOWS_STACK_OVERFLOW {
        Some(LastWords::StackOverflow)
    } else if let Some(panic) = first_panic(&run.stderr) {
        Some(LastWords::Panic(panic))
    } else {
        fatal_line(&run.stderr)
    };
    Crash { exit: run.exit.clone(), last_words }
}

/// Whether the run complained of a file that is not there.
pub(crate) fn missed_a_file(run: &Run) -> bool {
    let signs = ["No such file or directory", "FileNotFound", "NoSuchFile", "kind: NotFound"];
    signs.iter().any(|sign| run.stderr.contains(sign))
}

/// Whether testlib reported a partial score, which it may do with any exit code.
pub(crate) fn gave_partial_score(run: &Run) -> bool {
    run.stderr.lines().any(|line| line.starts_with("partially correct"))
}

/// A panic inside the standard library is placed at the user's nearest line, if a backtrace
/// follows.
fn first_panic(stderr: &str) -> Option<Panic> {
    let (_, report) = stderr.split_once("panicked at ")?;
    let mut lines = report.lines();
    let mut place = lines.next()?.trim_end_matches(':');
    let reason = lines.next().unwrap_or_default();
    if is_in_library(place) {
        let mut frames = lines.filter_map(|line| line.trim().strip_prefix("at "));
        place = frames.find(|frame| !is_in_library(frame)).unwrap_or(place);
    }
    Some(Panic {
        place: place.into(),
        reason: reason.into(),
        in_library: is_in_library(place),
        is_overflow: reason.starts_with("attempt to") && reason.ends_with("with overflow"),
        is_assertion: reason.starts_with("assertion"),
    })
}

fn is_in_library(place: &str) -> bool {
    let place = format!("/{}", place.replace('\\', "/"));
    ["core", "alloc", "std"].iter().any(|name| place.contains(&format!("/library/{name}/")))
}

/// The line in which another language's runtime names what ended the program.
fn fatal_line(stderr: &str) -> Option<LastWords> {
    let lines: Vec<_> = stderr.lines().collect();
    if let Some(finding) = lines.iter().find_map(|line| sanitizers_finding(line)) {
        return Some(match finding.split_once(": runtime error: ") {
            Some((place, reason)) if reason.contains("cannot be represented in type") => {
                LastWords::Panic(Panic {
                    place: place.into(),
                    reason: reason.into(),
                    in_library: false,
                    is_overflow: true,
                    is_assertion: false,
                })
            }
            _ => LastWords::Exception(finding.into()),
        });
    }
    let is_failed_assert =
        |line: &&&str| line.contains(": Assertion `") || line.starts_with("Assertion failed: ");
    if let Some(line) = lines.iter().find(is_failed_assert) {
        return Some(LastWords::FailedAssertion(line.to_string()));
    }
    let line = exception_line(&lines)?;
    let name = line.split(':').next().unwrap_or_default();
    Some(if name.contains("AssertionError") {
        LastWords::FailedAssertion(line.into())
    } else {
        LastWords::Exception(line.into())
    })
}

fn sanitizers_finding(line: &str) -> Option<&str> {
    match line.strip_prefix("SUMMARY: ") {
        Some(summary) => summary.contains("Sanitizer: ").then_some(summary),
        // It follows `FILE:LINE:COLUMN`.
        None => {
            let (place, _) = line.split_once(": runtime error: ")?;
            place.ends_with(|c: char| c.is_ascii_digit()).then_some(line)
        }
    }
}

fn exception_line<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let is_margin = |line: &&&str| !line.is_empty() && !line.starts_with([' ', '\t']);
    // Python names the exception below its frames.
    if let Some(last_frame) = lines.iter().rposition(|line| line.starts_with("  File \"")) {
        return lines[last_frame..].iter().find(is_margin).copied();
    }
    let openings = [
        "Exception in thread \"",
        "terminate called ",
        "libc++abi",
        "Error: Could not find or load",
    ];
    let announced = lines.iter().find(|line| openings.iter().any(|start| line.starts_with(start)));
    if let Some(line) = announced {
        let after_thread = line.strip_prefix(openings[0]).and_then(|rest| rest.split_once("\" "));
        return Some(after_thread.map_or(line, |(_, exception)| exception));
    }
    // An interpreter that could not even start the script.
    let refusals = [": can't open file '", ": Syntax error: ", ": syntax error near "];
    if let Some(line) = lines.iter().find(|line| refusals.iter().any(|sign| line.contains(sign))) {
        return Some(line);
    }
    javascripts_line(lines)
}

/// Node names an `Error` above its frames. Anything else that is thrown follows the marked source.
fn javascripts_line<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let first_frame = lines.iter().position(|line| line.starts_with("    at ")).unwrap_or_default();
    if let Some(line) = lines[..first_frame].iter().rev().find(|line| line.contains("Error")) {
        return Some(line);
    }
    let closings = ["Node.js v", "(Use `node --trace-uncaught"];
    let closing = lines.iter().position(|line| closings.iter().any(|it| line.starts_with(it)))?;
    let marker = lines[..closing].iter().rposition(|line| line.trim_start().starts_with('^'));
    lines[marker.map_or(0, |marker| marker + 1)..].iter().find(|line| !line.is_empty()).copied()
}

#[cfg(test)]
mod tests {
    use super::LastWords::{Exception, FailedAssertion};
    use super::*;

    #[track_caller]
    fn check(stderr: &str, expected: Option<LastWords>) {
        assert_eq!(fatal_line(stderr), expected);
    }

    #[test]
    fn each_runtimes_fatal_line_is_found() {
        let python = "Traceback (most recent call last):\n  File \"a.py\", line 1\n    int(x)\n";
        check(&format!("{python}ValueError: no\n"), Some(Exception("ValueError: no".into())));
        check(&format!("{python}AssertionError\n"), Some(FailedAssertion("AssertionError".into())));
        check(
            "Exception in thread \"main\" java.io.IOException: x\n\tat Main.main(Main.java:3)\n",
            Some(Exception("java.io.IOException: x".into())),
        );
        check(
            "a.js:1\n^\n\nTypeError: x\n    at f (a.js:1:1)\n",
            Some(Exception("TypeError: x".into())),
        );
        for line in
            ["python3: can't open file 'c.py': [Errno 2]", "c.sh: 2: Syntax error: end of file"]
        {
            check(line, Some(Exception(line.into())));
        }
        check("\na.js:1\nthrow 'x'\n^\nx\n\nNode.js v20.1.0\n", Some(Exception("x".into())));
        let apple = "libc++abi: terminating due to uncaught exception of type std::out_of_range";
        check(apple, Some(Exception(apple.into())));
        let c = "a: a.c:3: main: Assertion `n > 0' failed.";
        check(c, Some(FailedAssertion(c.into())));
        check("wrong answer: expected ValueError, got Exception in thread\n", None);
    }
}
