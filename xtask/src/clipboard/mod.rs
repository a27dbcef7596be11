//! The system's clipboard.

mod read;
mod write;

pub(crate) use read::page;

pub(crate) use write::{Copied, copy};
