//! Whether a sentence seems to ask something of the input that no claim of its own says.

use super::grammar::Meaning;
use super::reader::Passage;
use super::rule::Claim;
use crate::binding::Evidence;
use crate::expr::{Comparison, Expr, Relation};
use crate::page::Part;
use crate::reading::{Cue, Mark, Phrase, Piece, Polarity, Scope, Sentence};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    None,
    /// Its unknown words only name its subject, as in "all powers are distinct".
    UnlessHeld,
    Sure,
}

/// Weakens those of the sentence's `claims` that its doubt bears on.
pub(crate) fn weigh(passage: &Passage, claims: &mut [Claim]) -> Doubt {
    let sentence = passage.sentence;
    let doubt = match sentence.part {
        Part::Output | Part::Interaction => Doubt::None,
        Part::Legend if rules_out_in_korean(sentence) => Doubt::Sure,
        Part::Legend if !sentence.is_promise() || sentence.mentions(&["assume"]) => Doubt::None,
        _ if sentence.is_doubtful() => Doubt::Sure,
        _ if sentence.has_mark(Mark::Observation) => Doubt::None,
        _ => Audit { passage, claims }.doubt(),
    };
    // In "the degree is at most 3", the unknown words are all that tells what is limited.
    let has_no_subject = |claim: &Claim| {
        claim.as_comparison().is_some_and(|it| it.left == Expr::It || it.right == Expr::It)
    };
    if doubt == Doubt::UnlessHeld && claims.iter().any(has_no_subject) {
        Doubt::Sure
    } else {
        doubt
    }
}

/// Words that no rule knows may mean that a limit is for some tests only. So it gives way to a
/// limit on the same name from a sentence that is understood.
pub(crate) fn distrust_second_limits(claims: &mut [Claim], is_doubtful: impl Fn(usize) -> bool) {
    let sure =
        claims.iter().filter(|it| it.evidence == Evidence::Stated && !is_doubtful(it.sentence));
    let limited: Vec<_> = sure.filter_map(limited_side).collect();
    for claim in claims.iter_mut().filter(|claim| is_doubtful(claim.sentence)) {
        if limited_side(claim).is_some_and(|side| limited.contains(&side)) {
            claim.evidence = claim.evidence.max(Evidence::Implied);
        }
    }
}

/// Korean statements often make their promises in the story, with no word such as "guaranteed".
fn rules_out_in_korean(sentence: &Sentence) -> bool {
    let is_about_all = sentence.mentions(&["모든", "모두", "항상", "같은", "서로", "동일"]);
    is_about_all && ends_like_korean_promise(sentence) && !sentence.mentions(&["수 없", "수는 없"])
}

/// The verb comes last, so it tells what a sentence is for, whatever else the sentence describes.
fn ends_like_korean_promise(sentence: &Sentence) -> bool {
    let endings = ["없다.", "다르다.", "않는다.", "존재한다.", "연결되어 있다.", "거나 같다."];
    endings.iter().any(|ending| sentence.text.ends_with(ending))
}

/// What a constant limits, and whether from above.
fn limited_side(claim: &Claim) -> Option<(Expr, bool)> {
    let Comparison { left, relation: Relation::Below(_), right } = claim.as_comparison()? else {
        return None;
    };
    match (left.leaves().is_empty(), right.leaves().is_empty()) {
        (false, true) => Some((left.clone(), true)),
        (true, false) => Some((right.clone(), false)),
        _ => None,
    }
}

struct Audit<'a> {
    passage: &'a Passage<'a>,
    claims: &'a mut [Claim],
}

impl Audit<'_> {
    fn doubt(&mut self) -> Doubt {
        let sentence = self.passage.sentence;
        let end = sentence.pieces.len();
        let is_heading = sentence.pieces[end - 1].is_word(":") && self.claims.is_empty();
        if is_heading && !sentence.describes_lines() {
            return Doubt::None;
        }
        let guarantee = sentence.marks.iter().find(|mark| {
            let has_that =
                sentence.pieces.get(mark.pieces.end).is_some_and(|it| it.is_word("that"));
            mark.meaning == Mark::Guarantee && (has_that || sentence.describes_lines())
        });
        let promise = guarantee.map_or(0, |mark| mark.pieces.start);
        if sentence.describes_lines() {
            let of_promise = guarantee.map_or(Doubt::None, |_| self.of_promise(promise..end));
            // In Korean, the guarantee comes last.
            let is_late = guarantee.is_some_and(|it| {
                !sentence.pieces[it.pieces.start].as_word().is_some_and(str::is_ascii)
            });
            let last_comma = sentence.pieces.iter().rposition(|piece| piece.is_word(","));
            return if is_late {
                self.of_promise(0..end)
            } else if ends_like_korean_promise(sentence) {
                self.of_promise(last_comma.unwrap_or(0)..end).max(self.of_description())
            } else {
                of_promise.max(self.of_description())
            };
        }
        if sentence.is_promise() {
            // "There are 0 and n among them" has only plain words, and still says something.
            let speaks_of_values =
                (promise..end).any(|at| sentence.pieces[at].as_term().is_some() && self.counts(at));
            if self.claims.is_empty()
                && speaks_of_values
                && !sentence.mentions(&["integer", "정수", "整数"])
            {
                return Doubt::Sure;
            }
            return self.of_promise(promise..end);
        }
        if !self.is_explanation() || ends_like_korean_promise(sentence) {
            return self.of_promise(0..end);
        }
        // "If n is odd, all values are distinct" explains nothing.
        let is_lost = |phrase: &Phrase<Meaning>| {
            let at = phrase.pieces.start;
            let follows_all = sentence.pieces[..at].iter().any(|it| it.is_word("all"));
            matches!(phrase.meaning, Meaning::Rule(_))
                && follows_all
                && self.counts(at)
                && self.is_lost_formula(at)
        };
        if self.passage.phrases.iter().any(is_lost) { Doubt::Sure } else { self.of_description() }
    }

    /// Whether it tells what the values mean, or how they are written.
    fn is_explanation(&self) -> bool {
        let sentence = self.passage.sentence;
        let shows_text = |piece: &Piece| matches!(piece, Piece::Literal(_) | Piece::Form { .. });
        let cues = [Cue::Explains, Cue::Aside, Cue::EndLine, Cue::Prints];
        cues.into_iter().any(|cue| sentence.has_cue(cue))
            || sentence.pieces.iter().any(shows_text)
            || self.passage.stances.iter().any(|stance| stance.scope != Scope::AllInputs)
    }

    /// Most words of a description promise nothing. Those do that share their parentheses with a
    /// bound, and so does a word of caution, until the sentence turns to what the values mean.
    fn of_description(&self) -> Doubt {
        let sentence = self.passage.sentence;
        let pieces = &sentence.pieces;
        let meaning = sentence.cues.iter().find(|cue| cue.meaning == Cue::Explains);
        let head = 0..meaning
            .filter(|_| sentence.describes_lines())
            .map_or(pieces.len(), |it| it.pieces.start);
        // A Korean condition has no clear start, so it excuses nothing.
        let is_english = |at: usize| pieces[at].as_word().is_some_and(str::is_ascii);
        let mut head = head
            .filter(|&at| self.passage.stances[at].scope == Scope::AllInputs || !is_english(at));
        if head.any(|at| self.is_caution(at)) {
            return Doubt::Sure;
        }
        let bounds = (1..pieces.len())
            .filter(|&at| pieces[at].as_chain().is_some() && pieces[at - 1].is_word("("));
        let remark =
            |at: usize| at..at + pieces[at..].iter().position(|it| it.is_word(")")).unwrap_or(0);
        bounds.map(|at| self.of_words(remark(at))).max().unwrap_or(Doubt::None)
    }

    /// Of two wordings of one promise, it is enough to understand one.
    fn of_promise(&mut self, range: Range<usize>) -> Doubt {
        let sentence = self.passage.sentence;
        let restatement = sentence.marks.iter().find(|mark| {
            let is_set_off = mark.pieces.start > range.start
                && sentence.pieces[mark.pieces.start - 1].is_punctuation();
            mark.meaning == Mark::Restatement && is_set_off && range.contains(&mark.pieces.start)
        });
        let Some(middle) = restatement.map(|mark| mark.pieces.start) else {
            return self.of_words(range);
        };
        let length = sentence.pieces[middle..].iter().position(|piece| piece.is_word(")"));
        let end = length
            .filter(|_| sentence.pieces[middle - 1].is_word("("))
            .map_or(range.end, |it| middle + it);
        let (first, second) = (range.start..middle, middle..end);
        for (known, other) in [(&first, &second), (&second, &first)] {
            let has_claim = self.claims.iter().any(|claim| known.contains(&claim.pieces.start));
            let doubt = self.of_words(known.clone());
            if has_claim && doubt < Doubt::Sure {
                for claim in self.claims.iter_mut().filter(|it| other.contains(&it.pieces.start)) {
                    claim.evidence = claim.evidence.max(Evidence::Implied);
                }
                return doubt.max(self.of_words(end..range.end));
            }
        }
        self.of_words(range)
    }

    fn of_words(&self, range: Range<usize>) -> Doubt {
        let pieces = &self.passage.sentence.pieces;
        let is_verb = |piece: &Piece| {
            piece.is_among(&["is", "are", "does", "do", "will", "has", "have", "form", "forms"])
                || piece.is_among(&["contain", "contains", "consist", "consists"])
        };
        let is_guarantee = |at: usize| pieces.get(at).is_some_and(|it| it.is_word("guaranteed"));
        let subject_end = range.clone().find(|&at| is_verb(&pieces[at]) && !is_guarantee(at + 1));
        let is_there = subject_end.is_some_and(|at| at > 0 && pieces[at - 1].is_word("there"));
        let doubt_at = |at: usize| match () {
            _ if !self.counts(at) => Doubt::None,
            _ if self.is_caution(at) || self.is_lost_formula(at) => Doubt::Sure,
            _ if self.is_known(at) => Doubt::None,
            _ if subject_end.is_some_and(|end| at < end) && !is_there && self.is_in_noun(at) => {
                Doubt::UnlessHeld
            }
            _ => Doubt::Sure,
        };
        range.map(doubt_at).max().unwrap_or(Doubt::None)
    }

    /// What is merely possible, or holds for a subtask, rules out no input.
    fn counts(&self, at: usize) -> bool {
        let stances = &self.passage.stances;
        let is_idle = |at: usize| {
            stances[at].polarity == Polarity::Possible || stances[at].scope == Scope::SomeInputs
        };
        // The subject of "the graph can be disconnected" is idle too.
        let pieces = &self.passage.sentence.pieces;
        let mut clause = (at..pieces.len()).take_while(|&next| !pieces[next].is_punctuation());
        let is_possibility =
            !self.passage.sentence.has_mark(Mark::Guarantee) && clause.any(is_idle);
        !is_idle(at) && !is_possibility || self.passage.sentence.is_promise() && self.is_ability(at)
    }

    /// In "it is guaranteed that one can win", the "can" is part of the promise.
    fn is_ability(&self, at: usize) -> bool {
        let sentence = self.passage.sentence;
        let is_ability = sentence.pieces[at].is_among(&["can", "possible"])
            && !sentence
                .pieces
                .get(at + 1)
                .is_some_and(|it| it.is_among(&["contain", "have", "assume"]));
        is_ability && !sentence.has_mark(Mark::Disclaimer) && !self.is_in_phrase(at)
    }

    fn is_in_phrase(&self, at: usize) -> bool {
        self.passage.phrases.iter().any(|phrase| phrase.pieces.contains(&at))
    }

    fn is_in_mark(&self, at: usize) -> bool {
        let mut marks = self.passage.sentence.marks.iter();
        marks.any(|mark| mark.meaning != Mark::Possibility && mark.pieces.contains(&at))
    }

    fn is_caution(&self, at: usize) -> bool {
        let mut phrases = self.passage.phrases.iter();
        let is_caution =
            phrases.any(|it| matches!(it.meaning, Meaning::Caution) && it.pieces.contains(&at));
        is_caution && self.counts(at)
    }

    /// A formula or a phrase that made no claim for all inputs, as one under a condition does not.
    fn is_lost_formula(&self, at: usize) -> bool {
        let mut phrases = self.passage.phrases.iter();
        let says_something = self.passage.sentence.pieces[at]
            .as_chain()
            .is_some_and(|it| !it.is_about_positions())
            || phrases.any(|it| matches!(it.meaning, Meaning::Rule(_)) && it.pieces.start == at);
        let is_claimed =
            |claim: &Claim| claim.pieces.contains(&at) && claim.evidence != Evidence::Guessed;
        let is_limited = self.passage.stances[at].scope != Scope::AllInputs
            || self.passage.stances[at].polarity == Polarity::Denied;
        says_something
            && is_limited
            && !self.passage.is_in_condition(at)
            && !self.claims.iter().any(is_claimed)
    }

    fn is_known(&self, at: usize) -> bool {
        let sentence = self.passage.sentence;
        let Some(word) = sentence.pieces[at].as_word() else { return true };
        // A Korean or Japanese word goes on after its stem.
        let is_ending = |phrase: &Phrase<Meaning>| {
            !word.is_ascii()
                && matches!(phrase.meaning, Meaning::Rule(_))
                && phrase.pieces.end == at
        };
        self.is_in_phrase(at) || self.is_in_mark(at) || self.passage.phrases.iter().any(is_ending)
    }

    /// Whether the word is among the first few after "all", "the" or "of".
    fn is_in_noun(&self, at: usize) -> bool {
        const LONGEST_NOUN: usize = 3;
        let pieces = &self.passage.sentence.pieces;
        let before = pieces[..at].iter().rev().take(LONGEST_NOUN);
        let mut words =
            before.take_while(|piece| piece.as_word().is_some() && !piece.is_punctuation());
        !pieces[at].is_punctuation()
            && words.any(|it| it.is_among(&["all", "the", "of", "these", "each"]))
    }
}
