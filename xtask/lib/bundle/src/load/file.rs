//! Reading one source file, and placing what is wrong with it.

use crate::refusal::{Refusal, refuse};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use xtask_base::encoding::BOM;
use xtask_base::error::fixable;
use xtask_base::text::show_path;
use xtask_syntax::{LexError, MOST_NESTING};

/// The text as rustc sees it: without a BOM, CRLF or a `#!` line.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    let bytes = read_bytes(path)?;
    let text = as_text(bytes.strip_prefix(BOM).unwrap_or(&bytes), path)?;
    let has_shebang =
        text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let start = if has_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    Ok(text[start..].replace("\r\n", "\n"))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", show_path(path)))
}

pub(crate) fn as_text<'a>(bytes: &'a [u8], path: &Path) -> Result<&'a str> {
    str::from_utf8(bytes)
        .map_err(|_| fixable(format!("{} is not UTF-8", show_path(path)), "save it as UTF-8"))
}

/// Gives the error its file, line and column.
pub(crate) fn place(error: &LexError, text: &str, path: &Path) -> anyhow::Error {
    let before = &text[..error.offset()];
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    let place = format!("{}:{line}:{column}", show_path(path));
    match error {
        LexError::Unclosed(_) => {
            Refusal { message: format!("{place}: {error}"), is_compile_error: true }.into()
        }
        LexError::TooDeep(_) => refuse(
            format!("{place}: brackets are nested more than {MOST_NESTING} deep"),
            "give the inner part a name with `let`",
        ),
    }
}
