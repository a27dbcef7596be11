//! The setting `submit`: how a bundle gets to its site.

use super::table::{self, Table};
use anyhow::Result;
use xtask_base::error::fixable;

pub(crate) const FILE: &str = "{file}";
pub(crate) const URL: &str = "{url}";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Submit {
    /// It is copied, and the site's page is opened.
    #[default]
    Clipboard,
    /// The browser extension cph-submit takes it.
    Cph,
    /// A program and its arguments, in which [`FILE`] and [`URL`] are to be filled in.
    Command(Vec<String>),
}

impl Submit {
    pub(super) fn read(table: &mut Table) -> Result<Option<Self>> {
        table.take("submit", |value| Self::from_words(table::words(value)?))
    }

    fn from_words(words: Vec<String>) -> Result<Self> {
        const HELP: &str =
            "write clipboard, cph-submit, or a command like \"submitter {url} rust {file}\"";
        let is_filled = |word: &str| word.contains(FILE) || word.contains(URL);
        match &words[..] {
            [word] if word == "clipboard" => return Ok(Self::Clipboard),
            [word] if word == "cph-submit" => return Ok(Self::Cph),
            [program, arguments @ ..]
                if !is_filled(program) && arguments.iter().any(|word| word.contains(FILE)) => {}
            _ => return Err(fixable("a command must take {file}, which is the bundle", HELP)),
        }
        let is_script = |word: &&String| is_filled(word) && word.contains(char::is_whitespace);
        if let Some(word) = words.iter().find(is_script) {
            return Err(fixable(
                format!("in `{word}`, a URL or a path could be taken for shell text"),
                "pass them as arguments of their own, as in: sh -c 'send \"$1\" < \"$2\"' sh {url} {file}",
            ));
        }
        Ok(Self::Command(words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_must_take_the_bundle_and_not_as_shell_text() {
        let read = |line| Submit::from_words(shlex::split(line).unwrap()).ok();
        assert_eq!(read("cph-submit"), Some(Submit::Cph));
        assert!(matches!(read("send --in={file} {url}"), Some(Submit::Command(_))));
        for unfit in
            ["", "cph", "send {url}", "{file}", "{url} {file}", "sh -c 'send {url}' {file}"]
        {
            assert_eq!(read(unfit), None, "{unfit}");
        }
    }
}
