//! Putting text on the clipboard, through the platform's program or else the terminal.
//!
//! Under X11 and Wayland the text lives only as long as the process that offers it. These programs
//! stay behind to do that, which a library inside this tool could not.

use base64::Engine;
use std::env;
use std::fs::OpenOptions;
use std::io::{self, IsTerminal, Write};
use std::process::{Command, Stdio};

pub(crate) enum Copied {
    By(&'static str),
    /// The terminal was asked to, by OSC 52. It does not say whether it did.
    ByTerminal,
    No,
}

/// In the order they are tried. One that is missing, or has no display to talk to, fails.
/// `clip.exe` leads because under WSL the others can succeed without reaching Windows.
const PROGRAMS: [(&str, &[&str]); 5] = [
    ("clip.exe", &[]),
    ("pbcopy", &[]),
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
];

pub(crate) fn copy(text: &str) -> Copied {
    if let Some((name, _)) = PROGRAMS.iter().find(|(name, flags)| feed(name, flags, text)) {
        return Copied::By(name);
    }
    let was_asked = if env::var_os("TMUX").is_some() {
        // By default tmux ignores a program's OSC 52, but sends its own.
        feed("tmux", &["load-buffer", "-w", "-"], text)
    } else {
        ask_terminal(text).is_ok()
    };
    if was_asked { Copied::ByTerminal } else { Copied::No }
}

/// Tells whether the program took all of the text.
fn feed(name: &str, flags: &[&str], text: &str) -> bool {
    let mut command = Command::new(name);
    // Some stay behind to serve the selection, and must not hold our output open.
    command.args(flags).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let bytes = match name {
        // Without a BOM it guesses the encoding, and garbles even some ASCII. rustc skips a BOM.
        "clip.exe" => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    if name == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    let Ok(mut child) = command.spawn() else { return false };
    let written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
    child.wait().is_ok_and(|status| status.success()) && written
}

fn ask_terminal(text: &str) -> io::Result<()> {
    if env::var_os("TERM").is_some_and(|name| name == "dumb" || name == "linux") {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let request =
        format!("\x1B]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
    if io::stderr().is_terminal() {
        return io::stderr().write_all(request.as_bytes());
    }
    OpenOptions::new().write(true).open("/dev/tty")?.write_all(request.as_bytes())
}
