//! Notes and warnings, in words.

use super::output::{self, Stream, help, note, warning};
use super::{bundle, cause, details};
use crate::model::{Guess, Lack, Misfit, Notice, UnusedFile};
use crate::text::{self, show_path};
use crate::units::duration_setting;
use std::io;

pub fn print(notice: &Notice) -> io::Result<()> {
    match notice {
        Notice::PassedOver(error) => {
            warning(error);
            output::help_with(error);
        }
        Notice::UnusedFiles(files) => print_unused(files),
        Notice::StrayFiles(files) => super::strays::print(files),
        Notice::LimitsWidened(factor) => note(format!(
            "note: sanitizers cost time and memory, so programs with them get {factor} times the limits"
        )),
        Notice::UncheckedCases(cases) => {
            warning(format!("{} had no answer to compare with", text::count(*cases, "case")));
        }
        Notice::NothingCompared(cases) => warning(format!(
            "`compare` is \"none\", so the output of {} was not checked",
            text::count(*cases, "case")
        )),
        Notice::StackCapped(cap) => {
            warning(format!("this system caps the stack at {cap}, below the memory limit"));
            help("for deep recursion, start from a shell in which `ulimit -H -s` is higher");
        }
        Notice::NoProblemsYet => {
            note(format!("there are no problems yet; `{} new NAME` makes one", text::invocation()));
        }
        Notice::Guessed(Guess { problem, word: None, .. }) => {
            note(format!("note: taking {problem}, the problem edited last"));
        }
        Notice::Guessed(Guess { problem, word: Some(word), candidates }) => note(format!(
            "note: taking {problem}, edited last of the {candidates} problems that match `{word}`"
        )),

        Notice::Watching => note("watching for changes; Ctrl-C stops"),
        Notice::Changed(files) => print_changed(files),

        Notice::AnswersNotChecked(lack) => {
            warning("answers were not checked, only crashes and limits");
            help(match lack {
                Lack::Reference => {
                    "pass --reference, or add a rival and name it as `reference` in the manifest"
                }
                Lack::QuickerReference => "give the reference more time with --jury-time-limit",
                Lack::Checker => {
                    "only a checker can rule on these outputs; add one, or pass --checker"
                }
            });
        }
        Notice::NowhereToSave => note("with --tests DIR, the case is saved there"),
        Notice::Misfits(misfits) => print_misfits(misfits),
        Notice::SizeCapped { rival, size } => {
            note(format!("note: sizes stop at {size}, which is the `max-size` of {rival}"))
        }
        Notice::NothingToShrink(case, verdict) => {
            note(format!("{case} gets {verdict}, so there is nothing to shrink"))
        }
        Notice::ProbedWithoutShape => {
            warning(
                "only the generator's inputs at size 100 were run, with no patterns and no growth",
            );
            help(format!(
                "a shape gives the unkind inputs too: `{} add PROBLEM shape`",
                text::invocation()
            ));
        }
        Notice::Drawn(round) => {
            note(format!("--seed {} --size {} gives this input again", round.seed, round.size))
        }
        Notice::Aside(failure) => {
            Stream::Stderr.print(|out| details::write_outcome(out, failure))?
        }
        Notice::RivalLeftOut { rival, cases } => {
            note(format!("{rival} is left out; it runs only with --case {}", text::quote(cases)));
        }

        Notice::Bundle(note) => bundle::print_note(note),
        Notice::BundleTooLarge(oversize) => warning(bundle::describe_oversize(oversize)),
        Notice::BundleIsBroken => {
            warning("this bundle does not compile");
            help("run without --no-verify to see the errors");
        }
        Notice::BundleNotRun(reason) => {
            warning(format!("the bundle compiles, but was not run: {reason}"));
            output::help_with(reason);
        }
        Notice::BundleIsMeantToFail(name, verdict) => {
            warning(format!("{name} is meant to get {verdict}, and does"));
        }

        Notice::Listening { port } => note(format!(
            "listening on localhost:{port}; click Competitive Companion on a problem or a contest"
        )),
        Notice::ContestProgress { arrived, size } => {
            note(format!("{arrived} of the contest's {size} problems\n"));
        }
        Notice::Renamed(name) => note(format!(
            "note: a crate's name starts with a letter and is in lower case, so it is `{name}`"
        )),
        Notice::UnknownSite(site) => {
            note(format!("note: {site}'s compiler is not known, so yours stands in for it"));
            super::scaffold::explain_sites();
        }
        Notice::EditorFailed { program, reason } => {
            warning(format!("the editor `{}` failed: {reason}", show_path(program)));
            help("check `editor` under [workspace.metadata.judge] in the root Cargo.toml");
        }
        Notice::TimeLimitDiffers { page, manifest } => {
            print_differing("time-limit", &duration_setting(*page), manifest);
        }
        Notice::MemoryLimitDiffers { page, manifest } => {
            print_differing("memory-limit", &page.setting(), manifest);
        }
        Notice::ReferenceReplaced { old, new } => {
            note(format!("{new} is now the reference, in place of {old}"));
        }

        Notice::TypeInput => prompt("Type the input"),
        Notice::TypeAnswer { has_reference: true } => {
            prompt("Type the answer, or nothing to use the reference's")
        }
        Notice::TypeAnswer { has_reference: false } => {
            prompt("Type the answer, or nothing to leave it unchecked")
        }
        Notice::CaseHasNoAnswer => {
            note("it has no answer, so `judge` will show its output as UNCHECKED")
        }
        Notice::AnswerIsTheReferences => note("the answer is the reference's"),
        Notice::AnswerKept(file) => {
            note(format!("{} appeared meanwhile, and is kept as the answer", show_path(file)));
        }
        Notice::StoredDespite(failure) => {
            Stream::Stderr.print(|out| details::write_outcome(out, failure))?;
            warning("the case was stored as you gave it; edit or delete it");
        }
    }
    Ok(())
}

fn print_changed(files: &[std::path::PathBuf]) {
    output::clear_screen();
    match files {
        [] => {}
        [file] => note(format!("{} changed", show_path(file))),
        [file, others @ ..] => note(format!(
            "{} and {} changed",
            show_path(file),
            text::count(others.len(), "other file")
        )),
    }
}

fn print_misfits(misfits: &[(std::path::PathBuf, Misfit)]) {
    const MOST_SHOWN: usize = 3;
    for (input, misfit) in misfits.iter().take(MOST_SHOWN) {
        warning(format!(
            "{} does not fit the shape: {}",
            show_path(input),
            cause::describe_misfit(misfit)
        ));
    }
    if misfits.len() > MOST_SHOWN {
        warning(format!("and {} like these", text::count(misfits.len() - MOST_SHOWN, "more case")));
    }
}

fn print_unused(files: &[UnusedFile]) {
    const MOST_SHOWN: usize = 5;
    for file in files.iter().take(MOST_SHOWN) {
        warning(match file {
            UnusedFile::AnswerWithoutInput(file) => {
                format!("{} has no input, so it is not used", show_path(file))
            }
            UnusedFile::SecondAnswer { case, file } => {
                format!("case {case} has two answers; {} is not used", show_path(file))
            }
            UnusedFile::NotAFile(file) => {
                format!("{} is a broken link or no plain file, so it is not used", show_path(file))
            }
            UnusedFile::UnknownLayout(file) => {
                format!("{} looks like a case, but its name fits no known layout", show_path(file))
            }
        });
    }
    if files.len() > MOST_SHOWN {
        warning(format!("and {} like these", text::count(files.len() - MOST_SHOWN, "more file")));
    }
    if files.iter().any(|file| matches!(file, UnusedFile::UnknownLayout(_))) {
        help("name a case NAME.in and NAME.out; a name that starts with `.` is passed over");
    }
}

fn print_differing(key: &str, value: &str, manifest: &std::path::Path) {
    warning(format!("the page says {key} = \"{value}\", unlike {}", show_path(manifest)));
}

fn prompt(request: &str) {
    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    note(format!("{request}; end with {end} on a line of its own:"));
}
