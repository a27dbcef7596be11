//! Inputs that are made from a shape or held against one.

use std::path::PathBuf;

/// What decides a generated input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub seed: u64,
    pub size: u8,
}

/// Where an input departs from its shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    pub line: usize,
    pub message: String,
    pub shape: PathBuf,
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
