//! Taking a copied page from the clipboard.

use anyhow::{Result, anyhow};

const NONE_HERE: &str = "there is no clipboard to read here";

/// The HTML if there is any, since copied text loses its exponents. Empty if nothing was copied.
#[cfg(not(target_os = "android"))]
pub(crate) fn page() -> Result<String> {
    let mut clipboard = arboard::Clipboard::new().map_err(|_| anyhow!(NONE_HERE))?;
    match clipboard.get().html().or_else(|_| clipboard.get_text()) {
        Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
        copied => copied.map_err(|error| anyhow!("cannot read the clipboard: {error}")),
    }
}

#[cfg(target_os = "android")]
pub fn page() -> Result<String> {
    Err(anyhow!(NONE_HERE))
}
