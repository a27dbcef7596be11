//! Getting text onto the terminal. Results go to stdout, and all else to stderr.
//!
//! Every part may speak through this, so that a sentence stands where its cause arises. Whatever
//! could mislead a terminal is escaped here.

mod progress;
pub(crate) mod style;
use anstyle::Style;
use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use style::{CYAN, RED, YELLOW, paint};
use xtask_base::text;

pub(crate) use progress::Busy;

const ESCAPE: u8 = 0x1B;

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    /// Prints what `write` writes, in one piece. Colours reach only a terminal that wants them.
    pub(crate) fn print(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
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
pub(crate) fn print_raw(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    ignore_closed(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Like [`print_raw`], for a file of any size.
pub(crate) fn print_file(file: &Path) -> Result<()> {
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
pub(crate) fn result(line: impl Display) -> Result<()> {
    Stream::Stdout.print(|out| writeln!(out, "{}", text::escape_lines(&line.to_string())))
}

/// On a terminal, starts a new screen. Elsewhere, leaves a gap.
pub(crate) fn clear_screen() {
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
pub(crate) fn prompt(request: &str) {
    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    say(format!("{request}; end with {end} on a line of its own:"));
}

/// Asks on the terminal. Anything but a yes is a no.
pub(crate) fn confirm(question: &str) -> Result<bool> {
    Stream::Stderr.print(|out| write!(out, "{question} [y/N] "))?;
    let reply = xtask_base::cancel::blocking(|| io::stdin().lines().next())?
        .transpose()?
        .unwrap_or_default();
    Ok(["y", "yes"].iter().any(|yes| reply.trim().eq_ignore_ascii_case(yes)))
}

/// A remark with no label.
pub(crate) fn say(message: impl Display) {
    _ = Stream::Stderr.print(|out| writeln!(out, "{}", text::escape_lines(&message.to_string())));
}

pub(crate) fn note(message: impl Display) {
    say(format!("note: {message}"));
}

/// Gives the first few warnings, and counts the rest as so many of `noun`.
pub(crate) fn warnings(messages: &[String], noun: &str) {
    const MOST_SHOWN: usize = 5;
    messages.iter().take(MOST_SHOWN).for_each(warning);
    if messages.len() > MOST_SHOWN {
        let more = text::count(messages.len() - MOST_SHOWN, &format!("more {noun}"));
        warning(format!("and {more} like these"));
    }
}

pub(crate) fn warning(message: impl Display) {
    labelled("warning", YELLOW, message);
}

pub(crate) fn help(message: impl Display) {
    labelled("help", CYAN, message);
}

pub(crate) fn error(error: &anyhow::Error) {
    labelled("error", RED, format!("{error:#}"));
    help_with(error);
}

/// For an error that does no harm here.
pub(crate) fn passed_over(error: &anyhow::Error) {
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
