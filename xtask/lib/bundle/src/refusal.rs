//! Giving up on a solution, which is not the same as failing.

use crate::{Crate, CrateId, SOLUTION};
use std::collections::{BTreeSet, VecDeque};
use std::fmt;

/// It travels as an error up to [`super::make`], which takes it out.
#[derive(Debug)]
pub struct Refusal {
    /// With its `help:` line, if it has one.
    pub message: String,
    /// Whether the solution is no valid Rust, as opposed to beyond the bundler.
    pub is_compile_error: bool,
}

pub(crate) fn refuse(cause: impl fmt::Display, help: &str) -> anyhow::Error {
    Refusal { message: format!("{cause}\nhelp: {help}"), is_compile_error: false }.into()
}

/// The error for a crate that the bundle needs and cannot hold.
pub(crate) fn cannot_inline(crates: &[Crate], id: CrateId, reason: &str) -> anyhow::Error {
    let route: Vec<_> = dependents(crates, id).iter().map(|&id| &*crates[id].package).collect();
    let origin = match &route[..] {
        [] => String::new(),
        route => format!(", which comes with `{}`", route.join("` by way of `")),
    };
    let Crate { package, version, .. } = &crates[id];
    refuse(
        format!("cannot inline `{package} {version}`{origin}: {reason}"),
        "do without it; or, if the site has the crate, list it in that site's `provides`",
    )
}

/// The shortest chain of dependencies between the solution and the crate, without either.
fn dependents(crates: &[Crate], wanted: CrateId) -> Vec<CrateId> {
    let mut seen = BTreeSet::new();
    let mut queue = VecDeque::from([vec![SOLUTION]]);
    while let Some(chain) = queue.pop_front() {
        for &next in crates[chain[chain.len() - 1]].dependencies.values() {
            if next == wanted {
                return chain[1..].to_vec();
            }
            if seen.insert(next) {
                queue.push_back([&chain[..], &[next]].concat());
            }
        }
    }
    Vec::new()
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
