//! Inputs that are made from a shape or held against one.

use std::path::PathBuf;

/// What decides a generated input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// Where the random numbers start.
    pub seed: u64,
    /// From 1, which is tiny, to 100, which is the limits.
    pub size: u8,
}

/// Where an input departs from its shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    /// In the input, from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
    /// The shape's file.
    pub shape: PathBuf,
    /// In that file, from 1.
    pub shape_line: usize,
}

impl std::fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { line, message, shape, shape_line } = self;
        write!(
            formatter,
            "line {line}: {message} ({}:{shape_line})",
            xtask_base::text::show_path(shape)
        )
    }
}
