//! Opening a page: with a command of `BROWSER`, or else as the system would.

use crate::url::WebAddress;
use std::process::{Command, Stdio};

/// Whether a browser was started. It is not waited for.
pub(super) fn open(page: &WebAddress) -> bool {
    let page = page.to_string();
    let listed = std::env::var_os("BROWSER").unwrap_or_default();
    let mut commands = std::env::split_paths(&listed);
    commands.any(|command| start(&command.to_string_lossy(), &page))
        || open::that_detached(&page).is_ok()
}

/// `command` is a program's path, or words of which `%s` stands for the page.
fn start(command: &str, page: &str) -> bool {
    let mut words = match which::which(command) {
        Ok(_) => vec![command.to_owned()],
        Err(_) => shlex::split(command).unwrap_or_default(),
    };
    if words.is_empty() {
        return false;
    }
    if !command.contains("%s") {
        words.push("%s".into());
    }
    let mut browser = Command::new(&words[0]);
    browser.args(words[1..].iter().map(|word| word.replace("%s", page)));
    browser.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // A later Ctrl-C in this terminal must not close the browser.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut browser, 0);
    browser.spawn().is_ok()
}
