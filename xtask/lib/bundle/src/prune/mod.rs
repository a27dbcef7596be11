//! Cutting the library code that a solution does not use.
//!
//! The first cut follows names from module to module, so rustc never has to read most of a large
//! library. Names cannot tell which method `x.len()` calls, so rustc is then asked about what is
//! left, and further cuts go by its answers. Every cut is type-checked before it counts.

mod behaviour;
mod body;
mod catalogue;
mod collect;
mod cut;
mod evidence;
mod expand;
mod facts;
mod header;
mod idle;
mod mentions;
mod needs;
mod nested;
mod reach;
mod resolve;

use super::check::{Checked, check};
use super::compiler::Invocation;
use super::editions::migrate;
use super::link::Linked;
use anyhow::Result;
use behaviour::Behaviour;
use cut::cut;
use evidence::{Evidence, depends_on_platform};
use idle::Idle;
use reach::Grain;
use xtask_syntax::lex;

/// Each round costs a run of rustc; two are usual.
const MOST_ROUNDS: usize = 6;
/// How often one cut is made, each time sparing more of what its errors name.
const MOST_ATTEMPTS: usize = 5;

pub(crate) struct Pruned {
    /// If it does not compile, no larger text does.
    pub checked: Checked,
    /// Whether a smaller text was given up because it did not compile.
    pub fell_back: bool,
}

/// What the solution's names reach. It takes no compiler.
pub(crate) fn first_cut(linked: &Linked) -> Result<String> {
    cut(&linked.text, linked.library_start, &Evidence::default(), Grain::Items)
}

/// Goes on from the [`first_cut`] to the smallest text that compiles.
pub(crate) fn prune(linked: &Linked, first_cut: String, rustc: &Invocation) -> Result<Pruned> {
    let mut pruner = Pruner {
        linked,
        rustc,
        evidence: Evidence::default(),
        is_migrated: false,
        is_in_doubt: false,
    };
    let mut pruned = pruner.prune(first_cut)?;
    // What could not be migrated may have been cut since.
    if pruner.is_in_doubt && pruned.checked.compiles {
        let migrated = migrate(pruned.checked.text.clone(), linked, rustc)?;
        migrated.check(rustc.edition)?;
        if migrated.text != pruned.checked.text {
            pruned.checked = check(migrated.text, linked, rustc)?;
        }
    }
    Ok(pruned)
}

impl Pruned {
    fn new(checked: Checked) -> Self {
        Self { checked, fell_back: false }
    }
}

struct Pruner<'a> {
    linked: &'a Linked,
    rustc: &'a Invocation,
    evidence: Evidence,
    /// Whether the cuts are made from a text that has been [migrated](migrate).
    is_migrated: bool,
    /// Whether some text has had code that could not be.
    is_in_doubt: bool,
}

impl Pruner<'_> {
    fn prune(&mut self, first_cut: String) -> Result<Pruned> {
        let Linked { text: whole, library_start, .. } = self.linked;
        let first = self.check(first_cut)?;
        let repaired = self.repair(first.clone(), whole, &[])?;
        if repaired.compiles {
            self.is_migrated = true;
            return self.shrink(repaired);
        }
        let modules = cut(whole, *library_start, &self.evidence, Grain::Modules)?;
        for larger in [modules, whole.clone()] {
            let checked = self.check(larger)?;
            if checked.compiles {
                return Ok(Pruned { fell_back: true, ..Pruned::new(checked) });
            }
        }
        Ok(Pruned::new(first))
    }

    fn shrink(&mut self, checked: Checked) -> Result<Pruned> {
        let mut best = Pruned::new(checked);
        self.evidence.is_partial = depends_on_platform(&lex(&best.checked.text)?);
        self.refine(&mut best)?;
        // The code for other platforms may have gone with something unused.
        if self.evidence.is_partial && !depends_on_platform(&lex(&best.checked.text)?) {
            self.evidence.is_partial = false;
            self.refine(&mut best)?;
        }
        Ok(best)
    }

    /// Cuts by what rustc says, until it has no more to say.
    fn refine(&mut self, best: &mut Pruned) -> Result<()> {
        for round in 0..MOST_ROUNDS {
            let source = &best.checked.text;
            self.evidence.learn(&best.checked.diagnostics);
            let mut idle = Vec::new();
            if round == 0 && !self.evidence.is_partial {
                idle = idle::find(source, self.linked.library_start, &self.evidence, self.rustc)?;
            }
            let text = self.cut(source, &idle)?;
            if text == *source {
                break;
            }
            let attempt = self.check(text)?;
            let mut smaller = self.repair(attempt, source, &idle)?;
            if !idle.is_empty() {
                smaller = self.unless_it_differs(smaller, source)?;
            }
            if !smaller.compiles {
                best.fell_back = true;
                break;
            }
            best.checked = smaller;
        }
        Ok(())
    }

    /// An impl that is never called can still decide a literal's type, or which method a call
    /// means. So `attempt`, which lacks the idle impls of `source`, stands only if rustc makes the
    /// same program of it. Otherwise they all stay.
    fn unless_it_differs(&mut self, attempt: Checked, source: &str) -> Result<Checked> {
        let rustc = self.rustc;
        let behaviour = |text: &str| Behaviour::of(text, rustc);
        let (before, after) = rayon::join(|| behaviour(source), || behaviour(&attempt.text));
        let after = after?;
        if after.is_some() && after == before? {
            return Ok(attempt);
        }
        let text = self.cut(source, &[])?;
        let checked = self.check(text)?;
        let cautious = self.repair(checked, source, &[])?;
        // The difference may be no more than a dead method that has left a vtable.
        let is_same = after.is_some() && after == behaviour(&cautious.text)?;
        Ok(if is_same { attempt } else { cautious })
    }

    /// While `attempt` does not compile, cuts `source` again and spares what the errors name.
    fn repair(&mut self, mut attempt: Checked, source: &str, idle: &[Idle]) -> Result<Checked> {
        for _ in 1..MOST_ATTEMPTS {
            if attempt.compiles || !self.evidence.spare(&attempt.diagnostics, &attempt.text)? {
                break;
            }
            let text = self.cut(source, idle)?;
            if text == attempt.text {
                break;
            }
            attempt = self.check(text)?;
        }
        Ok(attempt)
    }

    fn cut(&mut self, source: &str, idle: &[Idle]) -> Result<String> {
        self.evidence.idle = idle::unspared(idle, &self.evidence);
        cut(source, self.linked.library_start, &self.evidence, Grain::Items)
    }

    fn check(&mut self, mut text: String) -> Result<Checked> {
        if !self.is_migrated {
            let migrated = migrate(text, self.linked, self.rustc)?;
            self.is_in_doubt |= migrated.is_in_doubt();
            text = migrated.text;
        }
        check(text, self.linked, self.rustc)
    }
}
