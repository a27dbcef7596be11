//! The stages of the search.

use super::trial::Probed;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Patterns,
    Corners,
    Burst,
    Climb,
}

/// What a stage has run without a failure.
#[derive(Default)]
pub struct Tally {
    pub inputs: usize,
    pub slowest: Option<Probed>,
}
