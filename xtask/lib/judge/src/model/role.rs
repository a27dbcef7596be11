//! The jobs of the programs that help to judge.

use std::fmt;

/// What a program does for the jury.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It prints a random input.
    Generator,
    /// It decides whether an output is right.
    Checker,
    /// It decides whether an input is legal.
    Validator,
    /// It plays the judge's side of a dialogue.
    Interactor,
    /// The solution whose answers are trusted.
    Reference,
}

impl Role {
    /// The roles that have a file in `jury/`. The reference is one of the rivals instead.
    pub const IN_JURY_FOLDER: [Self; 4] =
        [Self::Generator, Self::Checker, Self::Validator, Self::Interactor];

    /// The name of its file, without the extension.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Generator => "gen",
            Self::Checker => "check",
            Self::Validator => "validate",
            Self::Interactor => "interact",
            Self::Reference => "reference",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Generator => "generator",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Interactor => "interactor",
            Self::Reference => "reference",
        })
    }
}
