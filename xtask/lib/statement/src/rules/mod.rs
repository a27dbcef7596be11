//! What a statement promises of its input, by named rules.
//!
//! `reader` finds each rule's phrases, and makes a *claim* of each, with its subject and its stance.
//! Once the layout is known, the rule turns its claim into *facts*. `doubts` finds the sentences
//! that say more than their claims. Every other file here holds the rules of one topic.

mod bounds;
mod counts;
mod doubts;
mod formulas;
mod grammar;
mod graphs;
mod guesses;
mod kinds;
mod letters;
mod numbers;
mod orders;
mod places;
mod reader;
mod resolve;
mod rule;

pub(crate) use doubts::Doubt;
pub(crate) use kinds::{settle as settle_kinds, stated_places};
pub(crate) use letters::seen as letters_seen;
pub(crate) use rule::{Claim, Rule};

use super::binding::{Context, Evidence, Fact, Finding, Property};
use super::expr::Comparison;
use super::reading::{Sentence, Stance, Table};
use grammar::Meaning;
use rule::{Reads, Said};
use std::sync::LazyLock;

/// Of two phrases of one length, that of the earlier rule is taken.
pub(crate) fn all() -> impl Iterator<Item = &'static Rule> {
    let topics = [
        counts::RULES,
        places::RULES,
        bounds::RULES,
        formulas::RULES,
        numbers::RULES,
        graphs::RULES,
        orders::RULES,
        letters::RULES,
        guesses::RULES,
    ];
    topics.into_iter().flatten().copied()
}

static PHRASES: LazyLock<Table<Meaning>> = LazyLock::new(|| {
    let of_rules = all().map(|rule| (Meaning::Rule(rule), rule.phrases));
    Table::new(&of_rules.chain(grammar::ROWS.iter().copied()).collect::<Vec<_>>())
});

/// All that a statement's sentences say.
#[derive(Default)]
pub(crate) struct Claims {
    pub list: Vec<Claim>,
    /// For each sentence, whether it seems to say more than that.
    pub doubts: Vec<Doubt>,
}

pub(crate) fn read(sentences: &[Sentence]) -> Claims {
    let mut claims = Claims::default();
    let mut inherited = Stance::default();
    for (number, sentence) in sentences.iter().enumerate() {
        if sentence.describes_lines() || number > 0 && sentences[number - 1].part != sentence.part {
            inherited = Stance::default();
        }
        let phrases = PHRASES.find(&sentence.pieces);
        let passage = reader::Passage::new(sentence, phrases, inherited.clone());
        let mut own = passage.claims(number);
        claims.doubts.push(doubts::weigh(&passage, &mut own));
        claims.list.extend(own);
        inherited = passage.heading().unwrap_or(inherited);
    }
    let is_doubtful =
        |at: usize| claims.doubts[at] == Doubt::Sure && !sentences[at].describes_lines();
    doubts::distrust_second_limits(&mut claims.list, is_doubtful);
    claims
}

/// Whether it is a loss if none of the claim's findings is kept, though each alone is optional.
pub(crate) fn must_hold(claim: &Claim) -> bool {
    // With no subject, a list was tried on every value, and need not suit any.
    let is_stated = claim.evidence == Evidence::Stated && claim.options.is_empty();
    // A solution hangs or crashes without its tree, even if only the story has that.
    is_stated || claim.is(&graphs::TREE) || claim.is(&graphs::PARENTS)
}

impl Claims {
    /// What is stated by a single comparison, or at least implied.
    pub(crate) fn comparisons(&self, evidence: Evidence) -> Vec<Comparison> {
        let sure = self.list.iter().filter(|it| it.evidence <= evidence && it.is_for_all_inputs());
        sure.filter_map(Claim::as_comparison).cloned().collect()
    }
}

/// All that may go into a draft, in the order to try it, and the claims that no shape can hold.
pub(crate) fn apply(context: &Context, claims: &[Claim]) -> (Vec<Finding>, Vec<usize>) {
    let mut findings = Vec::new();
    let mut unheld = Vec::new();
    for (number, claim) in claims.iter().enumerate() {
        let said = Said { claim, context, claims };
        let (rule, found) = match claim.rule.reads {
            _ if !claim.comparisons.is_empty() => formulas::apply(&said),
            Reads::Facts(find) => (claim.rule, find(&said)),
            _ => continue,
        };
        if found.is_none() && claim.evidence == Evidence::Stated {
            unheld.push(number);
        }
        findings.extend(found.into_iter().flatten().map(|finding| Finding {
            evidence: finding.evidence.max(claim.evidence),
            rule: rule.name,
            claim: Some(number),
            ..finding
        }));
    }
    for rule in all() {
        let Reads::Slots(find) = rule.reads else { continue };
        let found = context.slots().flat_map(|slot| find(context, claims, slot));
        findings.extend(found.map(|finding| Finding { rule: rule.name, ..finding }));
    }
    findings.sort_by_key(|finding| {
        // A graph decides what can be said of its ends.
        let is_graph = matches!(finding.fact, Fact::Graph(_, it) if it != Property::Any);
        // Of limits that hold only for some inputs, the widest is the likeliest.
        let limit = finding.fact.as_comparison().and_then(|it| it.right.constant());
        let width = if finding.evidence == Evidence::Guessed { limit } else { None };
        (!is_graph, finding.evidence, std::cmp::Reverse(width))
    });
    (findings, unheld)
}
