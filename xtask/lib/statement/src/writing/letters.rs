//! Which letters a word may have, or which words it may be.

use super::super::expr::SlotId;
use super::super::page::Part;
use super::super::reading::{Claim, DIGITS, LOWERCASE, Promise, Says, UPPERCASE};
use super::fact::{Context, Fact, Finding, Standing};

/// With so many of a class in the samples, the rest of it is taken to be legal too.
const FEWEST_OF_A_CLASS: usize = 5;

/// From what is said of this word, then of any part of the input, and then from the story.
pub(crate) fn of(context: &Context, slot: SlotId) -> Vec<Finding> {
    if !context.is_word(slot) {
        return Vec::new();
    }
    let is_in_story =
        |claim: &&Claim| context.reading.sentences[claim.sentence].part == Part::Legend;
    let is_own = |claim: &&Claim| match &claim.says {
        Says::Is(subject, Promise::Letters(_)) | Says::Among(subject, _) => {
            context.meant(claim, subject, |other| context.is_word(other)).contains(&slot)
        }
        _ => false,
    };
    let (story, input): (Vec<&Claim>, Vec<&Claim>) =
        context.reading.claims.iter().partition(is_in_story);
    let is_class = |claim: &&Claim| matches!(claim.says, Says::Is(..)) || !claim.is_weak;
    let circles = [
        (input.iter().copied().filter(is_own).collect(), Standing::Implied),
        (input.clone(), Standing::Implied),
        (story.iter().copied().filter(is_class).collect(), Standing::Implied),
        ([input, story].concat(), Standing::Guessed),
    ];
    let found = |(claims, standing): (Vec<&Claim>, Standing)| {
        facts(slot, &claims).into_iter().map(move |fact| fact.found(standing))
    };
    circles.into_iter().flat_map(found).collect()
}

fn facts(slot: SlotId, claims: &[&Claim]) -> Vec<Fact> {
    let mut words: Vec<String> = Vec::new();
    let mut classes = Vec::new();
    for claim in claims {
        match &claim.says {
            Says::Is(_, Promise::Letters(class)) => classes.extend(class.chars()),
            Says::Among(_, options) => words.extend(options.iter().cloned()),
            _ => {}
        }
    }
    words.retain(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()));
    let quoted: Vec<char> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let mut facts = Vec::new();
    if words.len() > quoted.len() && words.len() > 1 {
        facts.push(Fact::Options(slot, words));
    }
    // "The digits 0 and 1" are not all digits.
    if quoted.len() > 1 && quoted.iter().all(|letter| classes.contains(letter)) {
        facts.push(Fact::Letters(slot, quoted.clone()));
    }
    classes.extend(quoted);
    facts.extend((!classes.is_empty()).then_some(Fact::Letters(slot, classes)));
    facts
}

/// The letters of the samples, and the rest of any class that they show well.
pub(crate) fn seen<'a>(words: impl Iterator<Item = &'a str>) -> Vec<char> {
    let mut letters: Vec<char> = words.flat_map(str::chars).collect();
    letters.sort_unstable();
    letters.dedup();
    for class in [LOWERCASE, UPPERCASE, DIGITS] {
        if class.chars().filter(|letter| letters.contains(letter)).count() >= FEWEST_OF_A_CLASS {
            letters.extend(class.chars());
        }
    }
    letters
}

/// Such as `[a-z?]`.
pub(crate) fn class(letters: &[char]) -> String {
    let mut letters = letters.to_vec();
    letters.sort_unstable();
    letters.dedup();
    let mut class = String::from("[");
    let follows = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && *a as u32 + 1 == *b as u32
    };
    for run in letters.chunk_by(follows) {
        match run {
            [first, _, _, .., last] => class.extend([*first, '-', *last]),
            [sign @ ('\\' | '[' | ']' | '-' | '^')] => class.extend(['\\', *sign]),
            _ => class.extend(run),
        }
    }
    class + "]"
}
