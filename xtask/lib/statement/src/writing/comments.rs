//! What the user should check: each guess, and each sentence that the shape may not honour. One
//! mistake gets one comment.

use super::selection::Selection;
use super::text::Gap;
use crate::binding::{Context, Evidence, Fact, Kind};
use crate::expr::SlotId;
use crate::page::Part;
use crate::reading::{Mark, Sentence};
use crate::rules::{self, Claims, Doubt};
use crate::structure::{Found, Passes, Step, named};
use std::collections::BTreeSet;
use xtask_shape::Shape;

const MOST_QUOTED: usize = 160;

pub(crate) fn list(
    context: &Context,
    found: &Found,
    claims: &Claims,
    selection: &Selection,
) -> Vec<String> {
    let author = Author { context, claims, selection };
    let mut comments = Vec::new();
    if found.is_guess {
        comments
            .push("the order and the counts of the lines were worked out from the samples".into());
    }
    let mut sentences = author.doubtful_sentences();
    comments.extend(author.gaps(&mut sentences));
    comments.extend(author.guesses());
    comments.extend(author.decimals());
    if context.layout.steps.iter().any(|step| matches!(step, Step::Open(Passes::Until(_)))) {
        comments.push("the number of passes of the `repeat` with a range is a guess".into());
    }
    comments.extend(sentences.into_iter().map(|sentence| author.quote(sentence)));
    let mut seen = BTreeSet::new();
    comments.retain(|comment| seen.insert(comment.clone()));
    comments
}

struct Author<'a> {
    context: &'a Context<'a>,
    claims: &'a Claims,
    selection: &'a Selection<'a>,
}

impl Author<'_> {
    fn doubtful_sentences(&self) -> Vec<usize> {
        let Author { claims, selection, .. } = self;
        let sentences = &self.context.reading.sentences;
        let sentence_of = |claim: &usize| claims.list[*claim].sentence;
        let held: BTreeSet<usize> = selection.held.iter().map(sentence_of).collect();
        let mut doubtful: BTreeSet<usize> = selection.unheld.iter().map(sentence_of).collect();
        let failed = selection
            .tried
            .iter()
            .filter(|it| !selection.held.contains(it) && rules::must_hold(&claims.list[**it]));
        doubtful.extend(failed.map(sentence_of));
        let guesses = selection.kept.iter().filter(|finding| finding.evidence == Evidence::Guessed);
        doubtful.extend(
            guesses
                .filter_map(|it| it.claim)
                .filter(|&it| !claims.list[it].is_for_all_inputs())
                .map(|it| sentence_of(&it)),
        );
        doubtful.extend((0..sentences.len()).filter(|at| match claims.doubts[*at] {
            Doubt::None => false,
            Doubt::UnlessHeld => !held.contains(at),
            Doubt::Sure => true,
        }));
        let is_settled = |at: usize| held.contains(&at) && !doubtful.contains(&at);
        let restates = |at: usize| sentences.get(at).is_some_and(opens_with_restatement);
        let is_said_elsewhere = |at: usize| {
            restates(at) && at > 0 && (doubtful.contains(&(at - 1)) || is_settled(at - 1))
                || restates(at + 1) && is_settled(at + 1)
                || is_repeated_by_input(&sentences[at], sentences)
        };
        doubtful.iter().copied().filter(|&at| !is_said_elsewhere(at)).collect()
    }

    /// The sentence that should have given a range is quoted here, and taken from `sentences`.
    fn gaps(&self, sentences: &mut Vec<usize>) -> Vec<String> {
        let gaps = &self.selection.written.gaps;
        let kinds = [
            (Gap::Most, Shape::UNKNOWN_LIMIT),
            (Gap::Least, "only the samples gave the least value of"),
            (Gap::Letters, "only the samples gave the letters of"),
        ];
        let guesses = self.selection.kept.iter().filter(|it| it.evidence == Evidence::Guessed);
        let guessed: Vec<SlotId> = guesses.flat_map(|it| it.fact.slots()).collect();
        let mut told = Vec::new();
        let mut comments = Vec::new();
        for (gap, words) in kinds {
            let own = gaps.iter().filter(|it| it.1 == gap && !told.contains(&it.0));
            let slots: Vec<SlotId> = own.map(|it| it.0).collect();
            if slots.iter().all(|slot| gap != Gap::Most && guessed.contains(slot)) {
                continue;
            }
            let cause = sentences.iter().position(|&sentence| self.speaks_of(sentence, &slots));
            let quote = cause.map(|at| format!(": {}", self.quote(sentences.remove(at))));
            comments.push(format!("{words} {}{}", self.listed(&slots), quote.unwrap_or_default()));
            told.extend(slots);
        }
        comments
    }

    fn speaks_of(&self, sentence: usize, slots: &[SlotId]) -> bool {
        let own = self.claims.list.iter().filter(|claim| claim.sentence == sentence);
        let mut named =
            own.flat_map(|it| it.names()).flat_map(|name| named(self.context.layout, name));
        named.any(|slot| slots.contains(&slot))
    }

    fn guesses(&self) -> Option<String> {
        let mut guesses = Vec::new();
        for finding in self.selection.kept.iter().filter(|it| it.evidence == Evidence::Guessed) {
            if finding.claim.is_some_and(|claim| !self.claims.list[claim].is_for_all_inputs()) {
                continue;
            }
            let slots = self.listed(&finding.fact.slots());
            let guess = match &finding.fact {
                Fact::Either(options) => options[0].show(&self.selection.written.names),
                Fact::Trait(_, own) => format!("that {slots} is {}", own.word()),
                Fact::Distinct(_) => format!("distinct({slots})"),
                Fact::Graph(..) => "the tree".into(),
                _ => format!("what {slots} is made of"),
            };
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
        (!guesses.is_empty()).then(|| format!("guessed from the samples: {}", guesses.join("; ")))
    }

    fn decimals(&self) -> Option<String> {
        let context = self.context;
        let is_decimal =
            |&slot: &SlotId| matches!(context.columns[slot].kind, Kind::Decimal { .. });
        let decimals: Vec<SlotId> = context.slots().filter(is_decimal).collect();
        let is_unknown =
            !decimals.is_empty() && rules::stated_places(context, &self.claims.list).is_none();
        is_unknown.then(|| {
            format!("the statement does not give the decimal places of {}", self.listed(&decimals))
        })
    }

    fn listed(&self, slots: &[SlotId]) -> String {
        let mut listed: Vec<&str> = Vec::new();
        for slot in BTreeSet::from_iter(slots) {
            let name = self.selection.written.names.slots[*slot].as_str();
            if !listed.contains(&name) {
                listed.push(name);
            }
        }
        listed.join(", ")
    }

    fn quote(&self, sentence: usize) -> String {
        let text = &self.context.reading.sentences[sentence].text;
        let shown: String = text.chars().take(MOST_QUOTED).collect();
        format!("\"{shown}{}\"", if shown.len() < text.len() { "…" } else { "" })
    }
}

fn opens_with_restatement(sentence: &Sentence) -> bool {
    sentence
        .marks
        .first()
        .is_some_and(|mark| mark.meaning == Mark::Restatement && mark.pieces.start == 0)
}

/// A list of constraints has all that the story promises, and a description of the input may.
fn is_repeated_by_input(sentence: &Sentence, all: &[Sentence]) -> bool {
    let words = |it: &'_ Sentence| -> BTreeSet<String> {
        it.pieces.iter().filter_map(|piece| piece.as_word()).map(str::to_owned).collect()
    };
    let own = words(sentence);
    let has_most_words =
        |other: &Sentence| 4 * own.intersection(&words(other)).count() >= 3 * own.len();
    let repeats = |other: &Sentence| match other.part {
        Part::Constraints => {
            sentence.text.is_ascii() || other.text.is_ascii() && !other.text.is_empty()
        }
        Part::Input => other.is_promise() && has_most_words(other),
        _ => false,
    };
    sentence.part == Part::Legend && all.iter().any(repeats)
}
