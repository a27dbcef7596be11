//! Getting text onto the terminal. Results go to stdout, and all else to stderr.
//!
//! Every part may speak through this, so that a sentence stands where its cause arises. Whatever
//! could mislead a terminal is escaped here.

mod progress;
pub mod style;
use anstyle::Style;
use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use style::{CYAN, RED, YELLOW, paint};
use xtask_base::text;

pub use progress::Busy;

const ESCAPE: u8 = 0x1B;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    /// Prints what `write` writes, in one piece. Colours reach only a terminal that wants them.
    pub fn print(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut text = Vec::new();
        write(&mut text)?;
        if text.is_empty() {
            return Ok(());
        }
        progress::hidden(|| match self {
            Self::Stdout if !text.contains(&ESCAPE) => print_raw(&text),
            Self::Stdout => ignore_closed(anstream::stdout().write_all(&text)),
            Self::Stderr => ignore_closed(anstream::stderr().write_all(&text)),
        })
    }
}

/// Prints the bytes on stdout exactly as they are.
pub fn print_raw(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    ignore_closed(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Like [`print_raw`], for a file of any size.
pub fn print_file(file: &Path) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let copied = io::copy(&mut std::fs::File::open(file)?, &mut stdout);
    ignore_closed(copied.and_then(|_| stdout.flush()))
}

/// A reader such as `head` may leave early. The work goes on, so the exit status stays true.
fn ignore_closed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot print the results"),
    }
}

/// Prints a result that is a line of text.
pub fn result(line: impl Display) -> Result<()> {
    Stream::Stdout.print(|out| writeln!(out, "{}", text::escape_lines(&line.to_string())))
}

/// On a terminal, starts a new screen. Elsewhere, leaves a gap.
pub fn clear_screen() {
    const HOME_AND_ERASE: &str = "\x1B[H\x1B[2J";
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stdout().is_terminal() && !is_dumb {
        _ = anstream::AutoStream::always(io::stdout()).write_all(HOME_AND_ERASE.as_bytes());
        _ = io::stdout().flush();
    } else {
        _ = Stream::Stderr.print(|out| writeln!(out));
    }
}

/// Asks for text that the user is to type.
pub fn prompt(request: &str) {
    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    say(format!("{request}; end with {end} on a line of its own:"));
}

/// A remark with no label.
pub fn say(message: impl Display) {
    _ = Stream::Stderr.print(|out| writeln!(out, "{}", text::escape_lines(&message.to_string())));
}

pub fn note(message: impl Display) {
    say(format!("note: {message}"));
}

/// Gives the first few warnings, and counts the rest as so many of `noun`.
pub fn warnings(messages: &[String], noun: &str) {
    const MOST_SHOWN: usize = 5;
    messages.iter().take(MOST_SHOWN).for_each(warning);
    if messages.len() > MOST_SHOWN {
        let more = text::count(messages.len() - MOST_SHOWN, &format!("more {noun}"));
        warning(format!("and {more} like these"));
    }
}

pub fn warning(message: impl Display) {
    labelled("warning", YELLOW, message);
}

pub fn help(message: impl Display) {
    labelled("help", CYAN, message);
}

pub fn error(error: &anyhow::Error) {
    labelled("error", RED, format!("{error:#}"));
    help_with(error);
}

/// For an error that does no harm here.
pub fn passed_over(error: &anyhow::Error) {
    warning(format!("{error:#}"));
    help_with(error);
}
fn help_with(error: &anyhow::Error) {
    if let Some(fix) = xtask_base::error::help(error) {
        help(fix);
    }
}

fn labelled(label: &str, style: Style, message: impl Display) {
    let message = text::escape_lines(&message.to_string());
    _ = Stream::Stderr.print(|out| writeln!(out, "{}: {message}", paint(style.bold(), label)));
}

/// A note or a warning that is gathered first and said later, perhaps once for many.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    is_warning: bool,
    message: String,
    help: Option<String>,
}

impl Remark {
    pub fn note(message: impl Into<String>) -> Self {
        Self { is_warning: false, message: message.into(), help: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::note(message) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn say(&self) {
        if self.is_warning {
            warning(&self.message);
        } else {
            note(&self.message);
        }
        self.help.iter().for_each(help);
    }
}
