//! Putting text on the clipboard, through the platform's program or else the terminal.

use base64::Engine;
use std::fs::OpenOptions;
use std::io::{self, IsTerminal, Write};
use std::process::{Command, Stdio};

pub enum Copied {
    By(&'static str),
    /// The terminal was asked to; it does not say whether it did.
    Osc52,
    No,
}

/// In the order they are tried. One that is missing, or has no display to talk to, fails.
const PROGRAMS: [(&str, &[&str]); 5] = [
    ("pbcopy", &[]),
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
    ("clip.exe", &[]),
];

pub fn copy(text: &str) -> Copied {
    match PROGRAMS.iter().find(|(name, flags)| feed(name, flags, text).unwrap_or(false)) {
        Some((name, _)) => Copied::By(name),
        None if ask_terminal(text).is_ok() => Copied::Osc52,
        None => Copied::No,
    }
}

fn feed(name: &str, flags: &[&str], text: &str) -> io::Result<bool> {
    let mut command = Command::new(name);
    // Some stay behind to serve the selection, and must not hold our output open.
    command.args(flags).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let bytes = match name {
        // It reads anything else in the console's code page.
        "clip.exe" if !text.is_ascii() => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    if name == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    let mut child = command.spawn()?;
    let written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
    Ok(child.wait()?.success() && written)
}

fn ask_terminal(text: &str) -> io::Result<()> {
    let request =
        format!("\x1B]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
    if io::stderr().is_terminal() {
        return io::stderr().write_all(request.as_bytes());
    }
    OpenOptions::new().write(true).open("/dev/tty")?.write_all(request.as_bytes())
}
