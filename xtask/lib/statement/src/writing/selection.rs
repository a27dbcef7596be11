//! Keeps those findings with which the shape still fits every sample, and can make inputs.

use super::names;
use super::ranges::{End, Ranges};
use super::text::{self, Written};
use crate::binding::{Context, Evidence, Fact, Finding, Property};
use crate::expr::{Expr, Function, Names, Relation, SlotId};
use crate::structure::Line;
use xtask_shape::{Halt, Shape};

/// The work that all trials together may take. One costs a step for each byte of the samples, and
/// `STEPS_PER_FACT` for each fact in its shape.
const MOST_STEPS: usize = 6_000_000;
const STEPS_PER_FACT: usize = 500;

pub(crate) struct Selection<'a> {
    context: &'a Context<'a>,
    inputs: Vec<String>,
    steps: usize,
    names: Names,
    pub kept: Vec<Finding>,
    pub written: Written,
    /// The claims that gave a finding which the shape honours.
    pub held: Vec<usize>,
    /// Those that are stated, and that it does not honour in full.
    pub unheld: Vec<usize>,
    /// Those that gave any finding.
    pub tried: Vec<usize>,
}

impl<'a> Selection<'a> {
    pub(crate) fn new(
        context: &'a Context,
        samples: &[Vec<Line>],
        unheld: Vec<usize>,
    ) -> Option<Self> {
        let input =
            |lines: &Vec<Line>| lines.iter().map(|line| line.words.join(" ") + "\n").collect();
        let mut selection = Selection {
            context,
            inputs: samples.iter().map(input).collect(),
            steps: 0,
            names: names::choose(context),
            kept: Vec::new(),
            written: Written::default(),
            held: Vec::new(),
            unheld,
            tried: Vec::new(),
        };
        selection.written = selection.trial(&[])?;
        Some(selection)
    }

    /// The shape with these findings, if it fits every sample.
    fn trial(&self, findings: &[Finding]) -> Option<Written> {
        let facts: Vec<Fact> = findings.iter().map(|finding| finding.fact.clone()).collect();
        let written = text::write(self.context, &facts, &self.names)?;
        if written.text == self.written.text {
            return Some(written);
        }
        let shape = Shape::parse(&written.text).ok()?;
        self.inputs.iter().all(|input| shape.validate(input.as_bytes()).is_ok()).then_some(written)
    }

    pub(crate) fn choose(&mut self, findings: &[Finding]) {
        let mut refused = Vec::new();
        for finding in findings {
            self.tried.extend(finding.claim);
            if self.add(finding) {
                self.held.extend(finding.claim);
            } else if finding.evidence == Evidence::Stated {
                refused.push(finding);
            }
        }
        // One may have needed a later one, as `1 ≤ a` needs "or -1".
        for finding in refused {
            let outcome = if self.add(finding) { &mut self.held } else { &mut self.unheld };
            outcome.extend(finding.claim);
        }
    }

    /// Whether the shape honours the finding now.
    fn add(&mut self, finding: &Finding) -> bool {
        if self.kept.iter().any(|kept| kept.fact == finding.fact) {
            return true;
        }
        self.steps +=
            STEPS_PER_FACT * self.kept.len() + self.inputs.iter().map(String::len).sum::<usize>();
        if self.steps > MOST_STEPS {
            return false;
        }
        let kept = [&self.kept[..], std::slice::from_ref(finding)].concat();
        let Some(written) = self.trial(&kept) else { return false };
        if !self.is_wanted(finding, &written) {
            return written.text == self.written.text;
        }
        self.kept = kept;
        self.written = written;
        true
    }

    /// What is not stated must fill a gap, or say what no range does.
    fn is_wanted(&self, finding: &Finding, written: &Written) -> bool {
        let is_new = written.text != self.written.text;
        let fact = &finding.fact;
        match fact {
            _ if finding.evidence == Evidence::Stated => true,
            Fact::Either(_) if finding.evidence == Evidence::Implied && is_exact_length(fact) => {
                true
            }
            Fact::Either(_) if is_total(fact) || is_parent_bound(fact) => is_new,
            Fact::Either(_) | Fact::Options(..) | Fact::Letters(..) => {
                written.gaps.len() < self.written.gaps.len()
            }
            Fact::Graph(_, Property::Any) => is_new,
            Fact::Graph(..) if finding.evidence == Evidence::Implied => true,
            Fact::Distinct(slots) => !self.kept.iter().any(|kept| is_narrower(&kept.fact, slots)),
            _ => is_new,
        }
    }

    /// Sees that inputs can be made, by a limit on the tests' total or else by leaving out a
    /// condition. Gives what is still in the way.
    pub(crate) fn make_usable(&mut self) -> Option<String> {
        let obstacle = |written: &Written| match Shape::parse(&written.text).ok()?.check() {
            Err(Halt::Fault(mistake)) => Some(mistake),
            _ => None,
        };
        let first = obstacle(&self.written)?;
        let mut kept = self.kept.clone();
        let mut claim = None;
        match self.written.requires.iter().find(|(line, _)| line + 1 == first.line) {
            Some((_, fact)) => {
                claim = kept.extract_if(.., |it| it.fact == *fact).last().and_then(|it| it.claim)
            }
            None => kept.extend(self.total_of_tests()),
        }
        let is_changed = kept.len() != self.kept.len();
        match self.trial(&kept).filter(|written| is_changed && obstacle(written).is_none()) {
            Some(written) => {
                self.kept = kept;
                self.written = written;
                self.unheld.extend(claim);
                None
            }
            None => Some(format!("{}: {}", first.message, first.help)),
        }
    }

    /// That all tests together are no larger than one may be.
    fn total_of_tests(&self) -> Option<Finding> {
        let context = self.context;
        let is_size = |&slot: &SlotId| {
            (context.is_word(slot) || context.is_count(slot))
                && !context.layout.slots[slot].blocks.is_empty()
        };
        let size = context.slots().find(is_size)?;
        let facts: Vec<Fact> = self.kept.iter().map(|finding| finding.fact.clone()).collect();
        let most = Ranges::new(context, &facts).constant(size, End::High)?;
        let total =
            Fact::at_most(context.variable(size).inside(Function::Total), Expr::Integer(most));
        Some(Finding { rule: "size-of-input", ..total.found(Evidence::Guessed) })
    }
}

/// "Of length n" says more than any range of lengths.
fn is_exact_length(fact: &Fact) -> bool {
    fact.as_comparison().is_some_and(|it| {
        let is_length = matches!(it.left, Expr::Call(Function::Length, _));
        is_length && it.relation == Relation::Equal && !it.right.slots().is_empty()
    })
}

/// Whether fewer of these slots are distinct already.
fn is_narrower(fact: &Fact, slots: &[SlotId]) -> bool {
    let Fact::Distinct(own) = fact else { return false };
    own.len() < slots.len() && own.iter().all(|it| slots.contains(it))
}

fn is_total(fact: &Fact) -> bool {
    fact.as_comparison().is_some_and(|it| it.left.has_call(Function::Total))
}

fn is_parent_bound(fact: &Fact) -> bool {
    fact.as_comparison().is_some_and(|it| it.right.has(&Expr::Position) || it.right.has(&Expr::Row))
}
