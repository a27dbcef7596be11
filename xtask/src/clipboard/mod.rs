//! The system's clipboard.

mod write;

pub use write::{Copied, copy};
