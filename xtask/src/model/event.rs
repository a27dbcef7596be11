//! What the work tells whoever asked for it. Events own their data, and hold nothing live.

use super::*;
use crate::cancel::Cancel;

pub enum Event {
    /// Something could not be done. The rest of the work goes on.
    Error(anyhow::Error),
    /// A compile error or a jury's failure that ends an experiment before it begins.
    Obstacle(Outcome),
    Suite(SuiteEvent),
    Searched(Box<Coverage>),
    Counterexample(Box<Counterexample>),
    Probe(ProbeEvent),
    /// A text to print as it is, in a file that lasts while the event is being told.
    Text(PathBuf),
    Ran(Box<LiveRun>),
    Benched(BenchResult),
    Bundled(BundleResult),
    BundleRefused(BundleRefusal),
    Listed(Vec<ListedProblem>),
    Scaffold(ScaffoldEvent),
}

pub trait Observer: Sync {
    fn observe(&self, event: Event);
}

/// Whoever asked for some work: they hear its events, and may cancel it.
#[derive(Clone)]
pub struct Caller<'a> {
    pub observer: &'a dyn Observer,
    pub cancel: Cancel,
}

impl<'a> Caller<'a> {
    pub fn new(observer: &'a dyn Observer) -> Self {
        Self { observer, cancel: Cancel::default() }
    }

    pub fn tell(&self, event: Event) {
        self.observer.observe(event);
    }
}
