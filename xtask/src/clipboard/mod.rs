//! The system's clipboard.

mod read;
mod write;

pub use read::page;

pub use write::{Copied, copy};
