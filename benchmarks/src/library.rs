//! `common` beside the code that one would write without it.
//!
//! Each program in `subjects/` has pairs of modes, such as `read` and `read-plain`. The plain one
//! is the yardstick, and what it prints is the answer.

use crate::build::Build;
use crate::racer::{Expect, Racer, run};
use crate::scratch::Scratch;
use crate::table::Target::{self, AtMostTimes, TimesAsFast};
use crate::table::{Table, Under};
use anyhow::{Result, ensure};
use std::fs::File;
use std::path::PathBuf;

/// A kind of number: the subject's name for it, and the table's.
type Kind = (&'static str, &'static str);

const TINY: Kind = ("tiny", "0 to 100");
const SHORT: Kind = ("short", "1 to 10^5");
const SIGNED: Kind = ("signed", "±10^9");
const LONG: Kind = ("long", "0 to 10^18");
// The sign or the length of these cannot be guessed.
const TINY_SIGNED: Kind = ("tiny-signed", "±100");
const MIXED: Kind = ("mixed", "1 to 18 digits");

pub fn measure(table: &mut Table, scratch: &Scratch, build: Build) -> Result<()> {
    let numbers = Subject::new(scratch, build, "numbers")?;
    let parse = "split and `parse`";
    for ((kind, name), gain) in
        [(TINY, 1.35), (SHORT, 1.2), (SIGNED, 1.45), (LONG, 2.5), (TINY_SIGNED, 1.0), (MIXED, 1.6)]
    {
        numbers.set_input(numbers.output(&format!("write-plain {kind}"))?)?;
        numbers.race(table, "read", &format!("reading {name}"), parse, TimesAsFast(gain))?;
    }
    let short = String::from_utf8(numbers.output("write-plain short")?)?;
    numbers.set_input(short.replace('\n', "\r\n"))?;
    numbers.race(table, "read", "reading 1 to 10^5 with CRLF", parse, TimesAsFast(1.0))?;
    table.amount(&build.label("reading, memory"), Under::Mebibytes(4.0), || {
        scratch.peak_mib(&scratch.command(&numbers.program, "read"), &numbers.input)
    })?;
    for ((kind, name), gain) in [(TINY, 2.35), (SHORT, 2.35), (SIGNED, 2.0), (LONG, 1.4)] {
        let work = format!("writing {name}");
        numbers.race(table, &format!("write {kind}"), &work, "`writeln!`", TimesAsFast(gain))?;
    }

    if matches!(build, Build::Crate) {
        standalone_reader(table, &numbers)?;
    }

    let words = Subject::new(scratch, build, "words")?;
    words.set_input(words.output("write-plain")?)?;
    // `Io` checks each word's UTF-8 alone, which costs more than checking the whole text once.
    words.race(table, "read", "reading words", "split and `String::from`", AtMostTimes(1.85))?;
    words.race(table, "write", "writing words", "`writeln!`", TimesAsFast(1.55))?;

    let searches = Subject::new(scratch, build, "searches")?;
    for (mode, work, most) in [
        ("bfs", "`bfs`", 1.15),
        ("zero-one", "`zero_one_bfs`", 1.4),
        ("dijkstra", "`dijkstra`", 1.3),
        ("maze", "`Grid::bfs`", 1.65),
    ] {
        searches.race(table, mode, work, "by hand", AtMostTimes(most))?;
    }
    Ok(())
}

/// A main that `new --standalone` starts, doing the sum that `numbers read-plain` does.
fn standalone_reader(table: &mut Table, numbers: &Subject) -> Result<()> {
    const SUM: &str = "writeln!(out, \"{}\", (0..5_000_000).map(|_| read(input)).fold(0, i64::wrapping_add)).unwrap();";
    const MAIN: &str = "crates/standalone/src/main.rs";
    let scratch = numbers.scratch;
    run(&mut scratch.tool("new standalone --standalone"))?;
    let template = std::fs::read_to_string(scratch.path(MAIN))?;
    scratch.write(MAIN, template.replacen("\n}\n", &format!("\n{SUM}\n}}\n"), 1))?;
    let program = Build::Crate.main(scratch, "standalone")?;
    for (kind, name) in [TINY, SIGNED] {
        numbers.set_input(numbers.output(&format!("write-plain {kind}"))?)?;
        let answer = numbers.output("read-plain")?;
        let racer = |name: &str, command| {
            Racer::reading(name, command, &numbers.input, Expect::Exactly(&answer))
        };
        table.race(
            racer(&format!("the standalone reader, {name}"), scratch.command(&program, "")),
            racer("split and `parse`", scratch.command(&numbers.program, "read-plain")),
            AtMostTimes(1.2),
        )?;
    }
    Ok(())
}

/// A program from `subjects/`, and the file on its stdin.
struct Subject<'a> {
    scratch: &'a Scratch,
    build: Build<'a>,
    program: PathBuf,
    input: PathBuf,
}

impl<'a> Subject<'a> {
    fn new(scratch: &'a Scratch, build: Build<'a>, name: &str) -> Result<Self> {
        let program = build.main(scratch, name)?;
        Ok(Self { scratch, build, program, input: scratch.write("subject.in", "")? })
    }

    /// It waits for the disk, so that the system does not write the file out during a race.
    fn set_input(&self, content: impl AsRef<[u8]>) -> Result<()> {
        std::fs::write(&self.input, content)?;
        Ok(File::open(&self.input)?.sync_all()?)
    }

    fn output(&self, arguments: &str) -> Result<Vec<u8>> {
        run(self.scratch.command(&self.program, arguments).stdin(File::open(&self.input)?))
    }

    /// Races a mode against its plain twin. The mode is the first of `arguments`.
    fn race(
        &self,
        table: &mut Table,
        arguments: &str,
        work: &str,
        beside: &str,
        target: Target,
    ) -> Result<()> {
        let (mode, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        let plain = format!("{mode}-plain {rest}");
        let answer = self.output(&plain)?;
        ensure!(!answer.is_empty(), "`{plain}` printed nothing");
        let racer = |name: &str, arguments: &str| {
            let command = self.scratch.command(&self.program, arguments);
            Racer::reading(name, command, &self.input, Expect::Exactly(&answer))
        };
        table.race(racer(&self.build.label(work), arguments), racer(beside, &plain), target)
    }
}
