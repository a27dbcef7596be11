//! Where a program comes from.

use super::{SourceFile, Target};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Target(Target),
    File(SourceFile),
    /// As the user typed it.
    Command(String),
}

impl Source {
    pub(crate) fn is_rust(&self) -> bool {
        match self {
            Self::Target(_) => true,
            Self::File(file) => file.language.name == "rust",
            Self::Command(command) => {
                command.split([' ', '"', '\'']).any(|word| word.ends_with(".rs"))
            }
        }
    }
}
