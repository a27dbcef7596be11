//! Seeing a common slip behind a failure, and the hint for it.

use super::{Task, crash};
use crate::model::{Breach, Cause, Evidence, Hint, Outcome, Snippet, Verdict, Window};
use crate::process::Run;

/// What DOS put at the end of a text file.
const CONTROL_Z: u8 = 0x1A;
const HTML_ENTITIES: [&str; 5] = ["&nbsp;", "&lt;", "&gt;", "&amp;", "&quot;"];

/// A slip in how the solution is run.
pub(crate) fn in_run(cause: &Cause, run: &Run, task: &Task) -> Option<Hint> {
    match cause {
        Cause::Crash(_) if crash::missed_a_file(run) => Some(Hint::MissingFile),
        Cause::Breach(Breach::Memory(limit)) if task.solution.has_unbounded_java_heap() => {
            Some(Hint::BoundJavaHeap(*limit))
        }
        Cause::Accepted | Cause::Crash(_) | Cause::Jury(..) => None,
        _ => crash::dead_thread(run).map(|crash| Hint::ThreadDied(crash.into())),
    }
}

/// A slip in how the case was copied or saved, or in how the output was printed.
pub(crate) fn in_evidence(outcome: &Outcome) -> Option<Hint> {
    let Evidence { input, answer, output, .. } = &*outcome.evidence;
    let mut texts: Vec<&[u8]> = input.iter().chain(answer).map(|text| &text.bytes[..]).collect();
    if let Cause::Mismatch(mismatch) = &outcome.cause {
        if !is_utf8(&mismatch.answer) && is_utf8(&mismatch.output) {
            return Some(Hint::AnswerNotUtf8);
        }
        texts.push(&mismatch.answer.after);
    }
    let case_has =
        |part: &str| texts.iter().any(|text| String::from_utf8_lossy(text).contains(part));
    let printed = |part: &str| {
        output.as_ref().is_some_and(|output| String::from_utf8_lossy(&output.bytes).contains(part))
    };
    let is_wrong = outcome.verdict() == Verdict::WrongAnswer;
    if case_has("\u{A0}") {
        Some(Hint::NoBreakSpace)
    } else if texts.iter().any(|text| text.trim_ascii_end().last() == Some(&CONTROL_Z)) {
        Some(Hint::ControlZ)
    } else if input.as_ref().is_some_and(is_cut_short) {
        Some(Hint::CutShort)
    } else if let Some(entity) =
        HTML_ENTITIES.iter().find(|entity| case_has(entity) && !printed(entity))
    {
        Some(Hint::HtmlEntity(entity))
    } else if is_wrong && *output == Some(Snippet::whole("")) {
        Some(Hint::NothingPrinted)
    } else {
        None
    }
}

/// A row of a grid may well end in dots, so they count only in a text that is no such grid.
fn is_cut_short(input: &Snippet) -> bool {
    let text = input.bytes.trim_ascii_end();
    let before = text.strip_suffix(b"...").or(text.strip_suffix("…".as_bytes()));
    before.is_some_and(|before| {
        let has_other_dots = before.windows(2).any(|pair| pair == b"..");
        let follows_a_value = before.last().is_some_and(|&byte| byte != b'.' && byte != b'#');
        !input.is_partial && follows_a_value && !has_other_dots
    })
}

/// Whether the token at the mismatch is UTF-8. It may be cut short by the window's end.
fn is_utf8(window: &Window) -> bool {
    let (start, end) = window.token();
    match str::from_utf8(&[start, end].concat()) {
        Ok(_) => true,
        Err(error) => {
            error.error_len().is_none() && !window.reaches_end && end.len() == window.after.len()
        }
    }
}
