//! Where each protocol puts the files, and how it wants the verdict.

use super::{Fault, Ruling, Stream};
use crate::io::Io;
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
enum Protocol {
    Testlib,
    Boj,
    Kattis,
}

/// The exit status for each ruling.
struct Statuses {
    accepted: i32,
    rejected: i32,
    failed: i32,
}

const TESTLIB: Statuses = Statuses { accepted: 0, rejected: 1, failed: 3 };
const KATTIS: Statuses = Statuses { accepted: 42, rejected: 43, failed: 3 };

/// How this program was called.
pub struct Call {
    protocol: Protocol,
    paths: Vec<PathBuf>,
}

impl Call {
    pub fn from_environment() -> Self {
        let protocol = match std::env::var("JUDGE_PROTOCOL").as_deref() {
            Ok("boj") => Protocol::Boj,
            Ok("kattis") => Protocol::Kattis,
            _ => Protocol::Testlib,
        };
        Self { protocol, paths: std::env::args_os().skip(1).map(PathBuf::from).collect() }
    }

    pub fn input(&self) -> Result<Stream<'static>, Fault> {
        Ok(Stream::from_jury("input", self.open(0, "input")?))
    }

    /// The input, the output and the answer.
    pub fn checker_streams(&self) -> Result<[Stream<'static>; 3], Fault> {
        let input = self.input()?;
        let (output, answer) = match self.protocol {
            Protocol::Testlib => (self.open(1, "output")?, self.open(2, "answer")?),
            Protocol::Boj => (self.open(2, "output")?, self.open(1, "answer")?),
            Protocol::Kattis => (Io::stdio(), self.open(1, "answer")?),
        };
        Ok([
            input,
            Stream::from_solution("output", output),
            Stream::from_jury("answer", answer),
        ])
    }

    /// Gives the reason, if there is one, and exits with the protocol's status for the ruling.
    pub fn finish(&self, ruling: Ruling) -> ! {
        let statuses = match self.protocol {
            Protocol::Testlib | Protocol::Boj => TESTLIB,
            Protocol::Kattis => KATTIS,
        };
        if let Err(Fault::Solution(reason) | Fault::Jury(reason)) = &ruling {
            self.explain(reason);
            // Only a pass that is accepted may be followed by another.
            _ = std::fs::remove_file(self.next_input());
        }
        std::process::exit(match ruling {
            Ok(()) => statuses.accepted,
            Err(Fault::Solution(_)) => statuses.rejected,
            Err(Fault::Jury(_)) => statuses.failed,
        })
    }

    /// Where the input of another pass goes.
    pub fn next_input(&self) -> PathBuf {
        self.feedback_folder().unwrap_or(Path::new(".")).join("nextpass.in")
    }

    fn feedback_folder(&self) -> Option<&Path> {
        match (self.protocol, &self.paths[..]) {
            (Protocol::Kattis, [_input, _answer, feedback, ..]) => Some(feedback),
            _ => None,
        }
    }

    /// Kattis wants the reason in its feedback folder. Otherwise it goes to stderr.
    fn explain(&self, reason: &str) {
        let file = self.feedback_folder().map(|folder| folder.join("judgemessage.txt"));
        if !file.is_some_and(|file| std::fs::write(file, reason).is_ok()) {
            eprintln!("{reason}");
        }
    }

    fn open(&self, index: usize, name: &str) -> Result<Io<'static>, Fault> {
        let missing =
            || Fault::Jury(format!("argument {} must be the {name} file", index + 1));
        let path = self.paths.get(index).ok_or_else(missing)?;
        match File::open(path) {
            Ok(file) => Ok(Io::new(file, std::io::sink())),
            Err(error) => {
                Err(Fault::Jury(format!("cannot open {}: {error}", path.display())))
            }
        }
    }
}
