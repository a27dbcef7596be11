//! What a rule is, and what it is given to work with.

use crate::binding::{Context, Evidence, Finding};
use crate::expr::{Comparison, Expr, Name, SlotId};
use crate::page::Part;
use crate::reading::{Piece, Polarity, Scope, Sentence, Stance};
use std::ops::Range;

pub(crate) struct Rule {
    /// As `draft -v` shows it. Its fixture has the same name.
    pub name: &'static str,
    /// In the notation of `reading::pattern`. A rule with none is found by its punctuation, or is
    /// tried on every formula or slot.
    pub phrases: &'static [&'static str],
    pub reads: Reads,
}

/// `None` if no shape can say it, and no findings if it says nothing of the input.
pub(crate) type Found = Option<Vec<Finding>>;

#[derive(Clone, Copy)]
pub(crate) enum Reads {
    /// The phrase compares its subject with something, as a formula would.
    Comparisons(fn(Expr, &[Piece]) -> Vec<Comparison>),
    /// The same, but it is often said in passing, and so serves only where nothing is stated.
    Hints(fn(Expr, &[Piece]) -> Vec<Comparison>),
    /// The phrase lists letters that a word may have.
    Letters(fn(&[Piece]) -> String),
    Facts(fn(&Said) -> Found),
    /// The rule knows a kind of formula, or gives `None`.
    Formula(fn(&Said) -> Found),
    /// It looks at a slot's samples, and at all the claims.
    Slots(fn(&Context, &[Claim], SlotId) -> Vec<Finding>),
}

/// One use of a rule, in the statement's own names.
#[derive(Clone)]
pub(crate) struct Claim {
    pub rule: &'static Rule,
    pub sentence: usize,
    pub pieces: Range<usize>,
    pub stance: Stance,
    pub evidence: Evidence,
    /// Empty if the sentence names none.
    pub subject: Vec<Expr>,
    /// If there are any, at least one of them holds. `Expr::It` stands for an unnamed subject.
    pub comparisons: Vec<Comparison>,
    /// The letters or the words that it lists.
    pub options: Vec<String>,
    /// Whether its sums run over all the tests.
    pub is_over_tests: bool,
}

impl Claim {
    pub(crate) fn is(&self, rule: &Rule) -> bool {
        self.rule.name == rule.name
    }

    pub(crate) fn as_comparison(&self) -> Option<&Comparison> {
        if let [only] = &self.comparisons[..] { Some(only) } else { None }
    }

    pub(crate) fn is_for_all_inputs(&self) -> bool {
        self.stance == Stance { polarity: Polarity::Stated, scope: Scope::AllInputs }
    }

    pub(crate) fn names(&self) -> Vec<&Name> {
        let compared = self.comparisons.iter().flat_map(Comparison::names);
        self.subject.iter().flat_map(Expr::names).chain(compared).collect()
    }
}

/// A claim, with all that is known around it.
pub(crate) struct Said<'a> {
    pub claim: &'a Claim,
    pub claims: &'a [Claim],
    pub context: &'a Context<'a>,
}

impl<'a> Said<'a> {
    pub(crate) fn sentence(&self) -> &'a Sentence {
        &self.context.reading.sentences[self.claim.sentence]
    }

    /// Those of the rule's phrase.
    pub(crate) fn pieces(&self) -> &'a [Piece] {
        &self.sentence().pieces[self.claim.pieces.clone()]
    }

    pub(crate) fn has_word(&self, words: &[&str]) -> bool {
        self.pieces().iter().any(|piece| piece.is_among(words))
    }

    /// Whether it is said in the story, and not as a promise.
    pub(crate) fn is_in_story(&self) -> bool {
        self.sentence().part == Part::Legend && !self.sentence().is_promise()
    }

    /// The slots that go by a name, in the kinds of query that the claim is about.
    pub(crate) fn slots_of(&self, name: &Name) -> Vec<SlotId> {
        let mut slots = self.context.named_in(self.claim.sentence, name);
        if let Scope::Queries { tags, .. } = &self.claim.stance.scope {
            let is_meant = |slot: &SlotId| {
                self.context.tag(*slot).is_some_and(|tag| tags.iter().any(|it| it == tag))
            };
            if slots.iter().any(is_meant) {
                slots.retain(is_meant);
            }
        }
        slots
    }

    /// The slots that its subject names.
    pub(crate) fn named(&self) -> Vec<SlotId> {
        let names = self.claim.subject.iter().flat_map(Expr::names);
        let mut slots = Vec::new();
        for slot in names.flat_map(|name| self.slots_of(name)) {
            if !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        slots
    }

    /// The slots that are named, or else those that the sentence is about, as far as they suit.
    pub(crate) fn meant(&self, suits: impl Fn(SlotId) -> bool) -> Vec<SlotId> {
        let mut slots = self.named();
        slots.retain(|&slot| suits(slot));
        if slots.is_empty() {
            return self.context.unnamed_subject(self.claim.sentence, suits);
        }
        slots
    }

    /// With no subject and several slots that suit, it is a guess which are meant.
    pub(crate) fn evidence_for(&self, slots: &[SlotId]) -> Evidence {
        let named = self.named();
        if slots.len() == 1 || slots.iter().all(|slot| named.contains(slot)) {
            Evidence::Stated
        } else {
            Evidence::Guessed
        }
    }
}

/// `None` if there are none.
pub(crate) fn some(findings: impl IntoIterator<Item = Finding>) -> Found {
    let findings: Vec<Finding> = findings.into_iter().collect();
    if findings.is_empty() { None } else { Some(findings) }
}
