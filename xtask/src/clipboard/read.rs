//! Taking a copied page from the clipboard.

use anyhow::{Result, anyhow};
use arboard::{Clipboard, Error};

/// The HTML if there is any, since copied text loses its exponents. Empty if nothing was copied.
pub fn page() -> Result<String> {
    let unreachable = |_| anyhow!("there is no clipboard to read here");
    let mut clipboard = Clipboard::new().map_err(unreachable)?;
    match clipboard.get().html().or_else(|_| clipboard.get_text()) {
        Err(Error::ContentNotAvailable) => Ok(String::new()),
        copied => copied.map_err(|error| anyhow!("cannot read the clipboard: {error}")),
    }
}
