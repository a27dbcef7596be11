//! Which letters a word may have, or which words it may be.

use super::rule::{Claim, Reads, Rule, Said};
use crate::binding::{Context, Evidence, Fact, Finding};
use crate::expr::{Name, SlotId};
use crate::page::Part;
use crate::reading::{Piece, piece};

pub(crate) const RULES: &[&Rule] = &[&LETTER_RANGE, &FIRST_LETTERS, &LETTER_CLASS, &ALPHABET];

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS: &str = "0123456789";

/// With so many of a class in the samples, the rest of it is taken to be legal too.
const FEWEST_OF_A_CLASS: usize = 5;

static LETTER_CLASS: Rule = Rule {
    name: "letter-class",
    phrases: &[
        "lowercase | lower (-|) case | small (english|latin|letters) | (lower|small) (and|or|/) | (and|or|/) (lower|small)",
        "uppercase | upper (-|) case | capital (english|latin|letters) | (upper|capital) (and|or|/) | (and|or|/) (upper|capital)",
        "digits | (a|or|and|decimal) digit | binary | (zeros|zeroes) and ones | question (mark|marks) | bracket sequence | parentheses",
        "(and|or|,) (possibly|maybe|single|) (spaces|blanks) | (contain|contains|include|includes) spaces",
        "대소문자 | 소문자 | 대문자 | 숫자로 | 이진 | 물음표 | 괄호 문자열 | (와|과|,) 공백 (으로|만)",
        "小文字 | 大文字 | 数字 | 括弧列",
    ],
    reads: Reads::Letters(|pieces| {
        let classes: [(&[&str], &str); 7] = [
            (&["lowercase", "lower", "small", "소", "小"], LOWERCASE),
            (&["uppercase", "upper", "capital", "대", "大"], UPPERCASE),
            (&["digits", "digit", "숫", "数"], DIGITS),
            (&["binary", "ones", "진"], "01"),
            (&["question", "물"], "?"),
            (&["bracket", "parentheses", "괄", "括"], "()"),
            (&["spaces", "blanks", "공"], " "),
        ];
        let is_named = |words: &[&str]| pieces.iter().any(|piece| piece.is_among(words));
        classes.into_iter().filter(|(words, _)| is_named(words)).map(|(_, class)| class).collect()
    }),
};

static LETTER_RANGE: Rule = Rule {
    name: "letter-range",
    phrases: &[
        "(from|between|) ' (to|through|-|–|~|(, '|) (,|) … (,|)) ' | between ' and '",
        "<letter> (each|) (from|between) # (to|through|and) #",
        "' 부터 '",
        "' から '",
    ],
    reads: Reads::Letters(|pieces| {
        let unquoted = |piece: &Piece| Some(piece.as_term()?.as_name()?.base.clone());
        let ends: Vec<String> =
            pieces.iter().filter_map(|it| it.as_option().or_else(|| unquoted(it))).collect();
        let letter = |end: &String| end.parse::<char>().ok().filter(char::is_ascii_alphanumeric);
        match (ends.first().and_then(letter), ends.last().and_then(letter)) {
            (Some(first), Some(last)) if first < last => (first..=last).collect(),
            _ => String::new(),
        }
    }),
};

static FIRST_LETTERS: Rule = Rule {
    name: "first-letters",
    phrases: &[
        "first (9|two|three|four|five|six) (lowercase|uppercase|capital|english|latin)* letters",
    ],
    reads: Reads::Letters(|pieces| {
        let is_upper = pieces.iter().any(|piece| piece.is_among(&["uppercase", "capital"]));
        let count = piece::number(pieces).and_then(|count| count.constant()).unwrap_or(0);
        (if is_upper { UPPERCASE } else { LOWERCASE }).chars().take(count as usize).collect()
    }),
};

/// Joins all that is said of a word's letters: first of this word, then of any part of the input,
/// and then in the story.
static ALPHABET: Rule = Rule { name: "alphabet", phrases: &[], reads: Reads::Slots(alphabet) };

fn alphabet(context: &Context, claims: &[Claim], slot: SlotId) -> Vec<Finding> {
    if !context.is_word(slot) {
        return Vec::new();
    }
    let said = |number: &usize| Said { claim: &claims[*number], claims, context };
    let is_of_letters =
        |said: Said| !said.claim.options.is_empty() && !is_gloss(&said) && !is_of_numbers(&said);
    let lists = (0..claims.len()).filter(|it| is_of_letters(said(it)));
    let (story, input): (Vec<usize>, Vec<usize>) =
        lists.partition(|it| said(it).sentence().part == Part::Legend);
    let is_own =
        |number: &usize| said(number).meant(|other| context.is_word(other)).contains(&slot);
    let is_class = |number: &usize| matches!(claims[*number].rule.reads, Reads::Letters(_));
    let circles = [
        (input.iter().copied().filter(is_own).collect(), Evidence::Implied),
        (input.clone(), Evidence::Implied),
        (story.iter().copied().filter(is_class).collect(), Evidence::Implied),
        ([input, story].concat(), Evidence::Guessed),
    ];
    let mut findings = Vec::new();
    for (circle, evidence) in circles {
        let facts = joined(slot, circle.iter().map(|&number| &claims[number]));
        let claim = circle.first().copied();
        findings.extend(facts.into_iter().map(|fact| Finding { claim, ..fact.found(evidence) }));
    }
    findings
}

/// Whether it lists what a number, or a query's tag, may be.
fn is_of_numbers(said: &Said) -> bool {
    let mentions = &said.context.reading.outline.mentions;
    let is_mentioned = |name: &&Name| {
        mentions.iter().any(|it| it.name.as_ref().is_some_and(|own| own.base == name.base))
    };
    said.claim.options.iter().all(|option| option.parse::<i64>().is_ok())
        && !said.claim.is(&LETTER_CLASS)
        && said.claim.names().iter().any(is_mentioned)
        && !said.named().into_iter().any(|slot| said.context.is_word(slot))
        && !said.sentence().describes_lines()
}

/// The class in "'a' (a lowercase letter)" only describes that letter.
fn is_gloss(said: &Said) -> bool {
    let before = &said.sentence().pieces[..said.claim.pieces.start];
    let bracket = before.iter().rposition(|piece| piece.is_among(&["(", ")"]));
    let follows_letter = bracket.is_some_and(|at| {
        at > 0 && before[at].is_word("(") && matches!(before[at - 1], Piece::Literal(_))
    });
    said.claim.is(&LETTER_CLASS) && follows_letter
}

/// The narrowest first, since the samples can rule it out.
fn joined<'a>(slot: SlotId, claims: impl Iterator<Item = &'a Claim>) -> Vec<Fact> {
    let mut classes: Vec<Vec<char>> = Vec::new();
    let mut words: Vec<String> = Vec::new();
    for claim in claims {
        if claim.is(&LETTER_CLASS) {
            classes.push(claim.options.concat().chars().collect());
        } else {
            words.extend(claim.options.iter().cloned());
        }
    }
    words.retain(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()));
    let listed: Vec<char> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let mut facts = Vec::new();
    if words.len() > listed.len() && words.len() > 1 {
        facts.push(Fact::Options(slot, words));
    }
    // "The digits 0 and 1" are not all digits.
    let is_spelt_out =
        |class: &&Vec<char>| class.iter().filter(|it| listed.contains(it)).count() > 1;
    let narrow = classes.iter().filter(|class| !is_spelt_out(class)).flatten();
    let wide = classes.iter().flatten();
    for letters in [narrow.chain(&listed).collect::<Vec<_>>(), wide.chain(&listed).collect()] {
        if !letters.is_empty() {
            facts.push(Fact::Letters(slot, letters.into_iter().copied().collect()));
        }
    }
    facts
}

/// The one letter that the statement ties to a word, as `#` is to "black".
pub(crate) fn standing_for(context: &Context, word: &str) -> Option<String> {
    let synonyms: &[&str] =
        if ["free", "empty"].contains(&word) { &["free", "empty"] } else { &[word] };
    let cuts: [&[&str]; 3] =
        [&[";", ",", "and", "or", "otherwise"], &[";", "and", "otherwise"], &[";"]];
    cuts.into_iter().find_map(|cuts| {
        let sentences = context.reading.sentences.iter().filter(|it| it.part != Part::Output);
        let clauses = sentences.flat_map(|it| it.pieces.split(|piece| piece.is_among(cuts)));
        let own = clauses.filter(|clause| clause.iter().any(|piece| piece.is_among(synonyms)));
        let mut letters: Vec<&str> =
            own.map(piece::literals).filter(|it| it.len() == 1).flatten().collect();
        letters.dedup();
        if let [letter] = letters[..] { Some(letter.to_owned()) } else { None }
    })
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
