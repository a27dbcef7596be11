//! Handing a bundle to the user's own command.

use crate::terminal;
use crate::url::WebAddress;
use crate::workspace::submit::{FILE, URL};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text;

/// It gets the terminal, and runs in `folder`. `url` is there if the words ask for it.
pub(crate) fn run(
    words: &[String],
    url: Option<&WebAddress>,
    file: &Path,
    folder: &Path,
    cancel: &Cancel,
) -> Result<()> {
    let url = url.map(WebAddress::to_string).unwrap_or_default();
    let program = &words[0];
    let arguments: Vec<_> = words[1..].iter().map(|word| fill(word, &url, file)).collect();
    let found = which::which_in(program, std::env::var_os("PATH"), folder).map_err(|_| {
        let help = format!("`{} set --workspace` shows the setting `submit`", text::invocation());
        fixable(format!("nothing was sent: there is no program `{program}`"), help)
    })?;
    let shown: Vec<_> = arguments.iter().map(|word| text::quote(&word.to_string_lossy())).collect();
    cancel.check()?;
    terminal::say(format!("running {} {}", text::quote(program), shown.join(" ")));
    let status = Command::new(found).args(arguments).current_dir(folder).status();
    cancel.check()?;
    let status = status.map_err(|error| anyhow::anyhow!("cannot start `{program}`: {error}"))?;
    ensure!(status.success(), "`{program}` failed ({status}); see the site before you send again");
    Ok(())
}

/// What is filled in is not read again.
fn fill(word: &str, url: &str, file: &Path) -> OsString {
    let pieces: Vec<OsString> =
        word.split(FILE).map(|piece| piece.replace(URL, url).into()).collect();
    pieces.join(file.as_os_str())
}
