//! One side of a race: what to run, and what it must print.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A named job that can be checked once and then run many times.
pub struct Racer<'a> {
    pub name: String,
    job: Job<'a>,
    /// A pause before each run, which is not timed.
    pub pause: Duration,
}

enum Job<'a> {
    Process { command: Box<Command>, input: Option<PathBuf>, expect: Expect<'a> },
    Function(Box<dyn FnMut() -> Result<()> + 'a>),
}

/// What a program must print, besides exiting with status 0.
#[derive(Clone, Copy)]
pub enum Expect<'a> {
    Exactly(&'a [u8]),
    Containing(&'a str),
    AcceptedBy(&'a dyn Fn(&[u8]) -> Result<()>),
    /// For a program whose status is its whole result, such as `cmp`.
    Nothing,
}

impl<'a> Racer<'a> {
    /// A whole process, from start to exit.
    pub fn process(name: impl Into<String>, command: Command, expect: Expect<'a>) -> Self {
        let job = Job::Process { command: command.into(), input: None, expect };
        Self { name: name.into(), job, pause: Duration::ZERO }
    }

    /// Like [`process`](Self::process), with the file `input` on its stdin.
    pub fn reading(
        name: impl Into<String>,
        command: Command,
        input: &Path,
        expect: Expect<'a>,
    ) -> Self {
        let job = Job::Process { command: command.into(), input: Some(input.into()), expect };
        Self { name: name.into(), job, pause: Duration::ZERO }
    }

    /// Work done in this process. It checks its own results.
    pub fn function(name: impl Into<String>, job: impl FnMut() -> Result<()> + 'a) -> Self {
        Self { name: name.into(), job: Job::Function(Box::new(job)), pause: Duration::ZERO }
    }

    pub fn after(self, pause: Duration) -> Self {
        Self { pause, ..self }
    }

    /// Runs it once, and checks what it prints.
    pub fn check(&mut self) -> Result<()> {
        match &mut self.job {
            Job::Function(job) => job(),
            Job::Process { command, input, expect } => {
                let printed = run(feed(command, input.as_deref())?.stdout(Stdio::piped()))?;
                expect.check(&printed).with_context(|| format!("{command:?} gave a wrong result"))
            }
        }
    }

    /// Runs it with its output thrown away, so that no reader's time is counted.
    pub fn run(&mut self) -> Result<()> {
        match &mut self.job {
            Job::Function(job) => job(),
            Job::Process { command, input, .. } => {
                let command = feed(command, input.as_deref())?;
                let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
                ensure!(status.success(), "{command:?} passed its check, but then gave {status}");
                Ok(())
            }
        }
    }
}

impl Expect<'_> {
    fn check(self, printed: &[u8]) -> Result<()> {
        let text = String::from_utf8_lossy;
        match self {
            Self::Exactly(expected) => ensure!(
                printed == expected,
                "expected:\n{:.200}\nprinted:\n{:.200}",
                text(expected),
                text(printed)
            ),
            Self::Containing(part) => {
                ensure!(text(printed).contains(part), "no {part:?} in:\n{:.2000}", text(printed));
            }
            Self::AcceptedBy(check) => check(printed)?,
            Self::Nothing => ensure!(printed.is_empty(), "it printed:\n{:.200}", text(printed)),
        }
        Ok(())
    }
}

fn feed<'a>(command: &'a mut Command, input: Option<&Path>) -> Result<&'a mut Command> {
    if let Some(input) = input {
        command.stdin(File::open(input)?);
    }
    Ok(command)
}

/// The command's stdout. A command that fails has measured nothing, so that is an error.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let said =
        || [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text)).concat();
    ensure!(output.status.success(), "{command:?} failed:\n{:.2000}", said());
    Ok(output.stdout)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_result_or_a_failure_is_an_error() {
        let refuse = |_: &[u8]| anyhow::bail!("refused");
        for (script, expect, passes) in [
            ("echo 42", Expect::Exactly(b"42\n"), true),
            ("echo 41", Expect::Exactly(b"42\n"), false),
            ("echo 42; exit 1", Expect::Exactly(b"42\n"), false),
            ("echo 3 passed", Expect::Containing("3 passed"), true),
            ("echo 2 passed", Expect::Containing("3 passed"), false),
            ("true", Expect::Nothing, true),
            ("echo", Expect::Nothing, false),
            ("true", Expect::AcceptedBy(&refuse), false),
        ] {
            let mut command = Command::new("sh");
            command.args(["-c", script]);
            assert_eq!(Racer::process("sh", command, expect).check().is_ok(), passes, "{script}");
        }
    }
}
