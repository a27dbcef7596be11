//! The stages of the search.

use super::trial::Probed;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Patterns,
    Corners,
    Burst,
    Climb,
    /// Only with `--for`.
    Breeding,
}

/// What a stage has done so far.
#[derive(Default)]
pub(crate) struct StageProgress {
    pub tried: usize,
    /// An input that was skipped or fell short is not among these, and cannot be the slowest.
    pub passed: usize,
    pub slowest: Option<Probed>,
}
