//! Errors that name their fix.

use std::{fmt, io};

/// It prints as its cause alone. [`help`] finds the rest, under any amount of context.
#[derive(Debug)]
struct Fixable {
    cause: String,
    help: String,
}

/// An error that says what went wrong, and what the user can do about it.
pub fn fixable(cause: impl Into<String>, help: impl Into<String>) -> anyhow::Error {
    Fixable { cause: cause.into(), help: help.into() }.into()
}

/// What the user can do about the error, if it says.
pub fn help(error: &anyhow::Error) -> Option<&str> {
    if let Some(fixable) = error.chain().find_map(|cause| cause.downcast_ref::<Fixable>()) {
        return Some(&fixable.help);
    }
    match error.chain().find_map(|cause| cause.downcast_ref::<io::Error>())?.kind() {
        io::ErrorKind::FileTooLarge => Some("the system caps the size of files; see `ulimit -f`"),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            Some("make room on that disk; the temporary folder can be moved by setting TMPDIR")
        }
        _ => None,
    }
}

/// The error and its help as one text, for those who print errors themselves.
pub fn with_help(error: &anyhow::Error) -> String {
    match help(error) {
        Some(help) => format!("{error:#}\nhelp: {help}"),
        None => format!("{error:#}"),
    }
}

/// The opposite of [`with_help`], for an error that has travelled as text.
pub fn from_text(text: &str) -> anyhow::Error {
    match text.rsplit_once("\nhelp: ") {
        Some((cause, help)) => fixable(cause, help),
        None => anyhow::anyhow!(text.to_owned()),
    }
}

impl fmt::Display for Fixable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Fixable {}
