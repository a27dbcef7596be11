//! What the user should hear of a bundle. The caller says it.

/// A note or a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// Whether the bundle may fail on the site because of it.
    pub is_warning: bool,
    /// What was found.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Remark {
    /// Something that is only worth knowing.
    pub fn note(message: impl Into<String>) -> Self {
        Self { is_warning: false, message: message.into(), help: None }
    }

    /// Something that may fail on the site.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::note(message) }
    }

    /// With what to do about it.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
