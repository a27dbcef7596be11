//! What the rules work with once the layout is known: what the samples show of each slot, which
//! slots a name stands for, and the facts that a shape can hold.

mod column;
mod context;
mod fact;

pub(crate) use column::{Kind, MOST_PLACES};
pub(crate) use context::Context;
pub(crate) use fact::{Edges, Evidence, Fact, Finding, Property, Trait};
