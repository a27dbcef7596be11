//! What to try next: which of an outcome's hints wins, and its words.

use xtask_base::text;
use xtask_judge::{Compare, Hint, Outcome};

/// The one hint that is shown.
pub(crate) fn best(outcome: &Outcome) -> Option<String> {
    let hint = outcome.hints.iter().min_by_key(|hint| grounds(hint))?;
    Some(describe(hint, outcome.problem.as_deref()))
}

/// What a hint rests on, from the firmest down.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Grounds {
    TheCaseIsIllegal,
    SeenInTheCode,
    FollowsFromTheCause,
    SeenInTheTexts,
    Suspicion,
}

fn grounds(hint: &Hint) -> Grounds {
    match hint {
        Hint::StaleCounterexample(_) => Grounds::TheCaseIsIllegal,
        Hint::Overflow(_) | Hint::EveryInputRejected | Hint::ThreadDied(_) => {
            Grounds::SeenInTheCode
        }
        Hint::NoBreakSpace
        | Hint::AnswerNotUtf8
        | Hint::ControlZ
        | Hint::CutShort
        | Hint::HtmlEntity(_)
        | Hint::NothingPrinted => Grounds::SeenInTheTexts,
        Hint::MixedOutputs => Grounds::Suspicion,
        _ => Grounds::FollowsFromTheCause,
    }
}

fn describe(hint: &Hint, problem: Option<&str>) -> String {
    let set = |key: &str, value: &str| text::how_to_set(problem, key, value);
    match hint {
        Hint::GentlerComparison(mode) => {
            let finding = match mode {
                Compare::Float(error) => format!("the numbers are within {:e}", error.size()),
                Compare::Lines => "only line ends, trailing blanks or a BOM differ".into(),
                _ => "only the layout differs".into(),
            };
            format!("{finding}; if the judge allows that, {}", set("compare", &mode.to_string()))
        }
        Hint::NoBreakSpace => r"\u{a0} is a no-break space, as web pages have; retype it".into(),
        Hint::IgnoreCase => {
            format!(
                "only letter case differs; if the judge allows that, {}",
                set("ignore-case", "true")
            )
        }
        Hint::AnswerNotUtf8 => {
            "the answer is not UTF-8 (perhaps CP949 or Shift-JIS); save it as UTF-8".into()
        }
        Hint::ControlZ => {
            r"the case ends in Ctrl-Z (\u{1a}), an old end-of-file mark; delete it".into()
        }
        Hint::CutShort => {
            "the input ends in `...`, as a site's page cuts a long test; it is not whole".into()
        }
        Hint::HtmlEntity(entity) => format!(
            "`{entity}` in the case is left over from a web page; type the character itself"
        ),
        Hint::MissingFile => format!(
            "it runs in an empty folder; if it reads its input from a file, {}",
            set("input-file", "NAME")
        ),
        Hint::BoundJavaHeap(limit) => format!(
            "Java sizes its heap by this machine's memory, and collects late; pass it -Xmx{}m",
            (limit.0 >> 20) / 2
        ),
        Hint::MixedOutputs => {
            "`println!` prints at once and `Io` when it is flushed, so their lines \
             change order; use one of them, and `eprintln!` for debugging"
                .into()
        }
        Hint::NothingPrinted => {
            "nothing was printed; if it ends by calling `exit`, flush first".into()
        }
        Hint::NamedFiles => "this problem uses named files: see `Io::files`".into(),
        Hint::AddDependencies(advice) => advice.clone(),
        Hint::OpenLine => "the last query has no line end; print one, then flush".into(),
        Hint::Flush => {
            "each side may be waiting for the other: flush the output after every query".into()
        }
        Hint::StackCapped(cap) => {
            format!("this system caps the stack at {cap}, so the site may well allow more")
        }
        Hint::RewriteSample => {
            "the .in file goes to the interactor; an imported sample must be rewritten for it"
                .into()
        }
        Hint::UseKattisProtocol => {
            format!("if it follows Kattis's protocol, {}", set("protocol", "kattis"))
        }
        Hint::KattisExitCodes => "under the kattis protocol, 42 accepts and 43 rejects".into(),
        Hint::RaiseJuryTimeLimit => "if it is only slow, raise --jury-time-limit".into(),
        Hint::Overflow(panic) => {
            format!("it overflows on this input: {}", super::cause::describe_overflow(panic))
        }
        Hint::ThreadDied(crash) => {
            format!("one of its threads died: {}", super::cause::describe_crash(crash))
        }
        Hint::SilencedPanic => {
            "with overflow checks it panics; take out its panic hook to see where".into()
        }
        Hint::AllowPasses(passes) => {
            format!("if the problem has that many, {}", set("passes", &passes.to_string()))
        }
        Hint::AllowOverflow => {
            format!("use a wider type; if it wraps on purpose, {}", set("allow-overflow", "true"))
        }
        Hint::StaleCounterexample(files) => format!(
            "`stress` saved this case, and the shape no longer allows it; `{}` removes it",
            text::remove_command(files)
        ),
        Hint::EveryInputRejected => {
            "it rejected every input that was made; mend whichever of the two is wrong".into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use xtask_judge::Cause;

    #[test]
    fn the_firmest_hint_wins_in_whatever_order_they_were_found() {
        let mut outcome = Outcome::new(Cause::Accepted);
        outcome.hints = vec![Hint::MixedOutputs, Hint::IgnoreCase, Hint::ControlZ];
        assert!(best(&outcome).unwrap().ends_with("pass --ignore-case"));
        outcome.hints.reverse();
        outcome.problem = Some("sum".into());
        assert!(best(&outcome).unwrap().ends_with("set sum ignore-case=true`"));
    }
}
