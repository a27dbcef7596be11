//! Taking a copied page from the clipboard: its HTML if there is any, since copied text loses its
//! exponents.

use anyhow::{Result, bail};

/// Empty if nothing was copied.
#[cfg(any(windows, target_os = "macos"))]
pub(crate) fn page() -> Result<Vec<u8>> {
    let Ok(mut clipboard) = arboard::Clipboard::new() else {
        bail!("there is no clipboard to read here");
    };
    match clipboard.get().html().or_else(|_| clipboard.get_text()) {
        Ok(page) => Ok(page.into_bytes()),
        Err(arboard::Error::ContentNotAvailable) => Ok(Vec::new()),
        Err(error) => bail!("cannot read the clipboard: {error}"),
    }
}

/// Empty if nothing was copied. It asks the programs that copy a bundle too: Wayland shows its
/// clipboard only to a window, which `wl-paste` opens for a moment.
#[cfg(not(any(windows, target_os = "macos")))]
pub(crate) fn page() -> Result<Vec<u8>> {
    use std::process::{Command, Stdio};

    const FROM_WINDOWS: &str = "[Console]::OutputEncoding = 'utf-8'; Get-Clipboard -Raw";
    /// Each needs its variable to be set, and comes with its arguments.
    const READERS: [(&str, &str, &[&str]); 6] = [
        ("WAYLAND_DISPLAY", "wl-paste", &["--no-newline", "--type", "text/html"]),
        ("WAYLAND_DISPLAY", "wl-paste", &["--no-newline", "--type", "text"]),
        ("DISPLAY", "xclip", &["-selection", "clipboard", "-out", "-target", "text/html"]),
        ("DISPLAY", "xclip", &["-selection", "clipboard", "-out"]),
        ("DISPLAY", "xsel", &["--clipboard", "--output"]),
        ("WSL_DISTRO_NAME", "powershell.exe", &["-NoProfile", "-Command", FROM_WINDOWS]),
    ];
    let mut has_display = false;
    let mut has_reader = false;
    for (variable, program, arguments) in READERS {
        if std::env::var_os(variable).is_none_or(|value| value.is_empty()) {
            continue;
        }
        has_display = true;
        let Ok(read) = Command::new(program).args(arguments).stdin(Stdio::null()).output() else {
            continue;
        };
        has_reader = true;
        if read.status.success() && !read.stdout.is_empty() {
            return Ok(read.stdout);
        }
    }
    if !has_display {
        bail!("there is no clipboard to read here");
    }
    if !has_reader {
        bail!("reading the clipboard needs wl-clipboard on Wayland, or xclip on X11; install it");
    }
    Ok(Vec::new())
}
