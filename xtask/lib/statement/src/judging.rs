//! What a statement says of how outputs are judged.
//!
//! A wrong answer must never pass on a misreading. So only a sentence that is plainly about the
//! judge loosens anything, and no further than it says. Any other is only pointed out.

use super::expr::Expr;
use super::page::Part;
use super::reading::{Phrase, Piece, Polarity, Scope, Sentence, Stance, Table};
use std::ops::Range;
use std::sync::LazyLock;
use xtask_base::tolerance::Tolerance;

/// A number that is this large is no tolerance.
const LARGEST_TOLERANCE: f64 = 0.5;

/// What a statement says of how outputs are judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judging {
    /// The error that it plainly allows.
    pub tolerance: Option<Tolerance>,
    /// If there is none, one that it may mean, with the sentence.
    pub likely_tolerance: Option<(Tolerance, String)>,
    /// Whether it plainly says that letter case does not matter.
    pub ignores_case: bool,
    /// If not, a sentence that may mean so.
    pub likely_ignores_case: Option<String>,
    /// The sentence that allows several answers.
    pub several_answers: Option<String>,
    /// Whether the solution talks with the judge.
    pub is_interactive: bool,
    /// The number that answers are taken modulo.
    pub modulus: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// An error with its limit.
    LimitedError,
    Error,
    AnyCase,
    /// Words that may mean the same.
    Case,
    SeveralAnswers,
    Interactive,
    Modulus,
}

#[rustfmt::skip]
const ROWS: &[(Topic, &[&str])] = &[
    (Topic::LimitedError, &[
        "(error|errors|difference|precision|accuracy|tolerance|deviation) (_|,|-|/|\\(|\\))* \
         (<at most>|less than|smaller than|below|under|within) (of|) 9 (%|percent|)",
        "(error|errors|precision|accuracy|tolerance) (margin|) (of|is|) (at least|) 9 (%|percent|)",
        "(<at most>|less than|within|with) (a|an|) 9 (%|percent|) (of|) (absolute|relative|or|/)* (error|precision|accuracy|tolerance)",
        "within 9 (%|percent|) (of|from) (the|our) (_|) (\\' s|) (answer|value|result|one|output)",
        "(differs|differ|deviates) (_|\\')* by (<at most>|less than) 9 (%|percent|)",
        "오차 (_|,|/)* 9 (%|) (까지|이하|미만|이내|보다 작|(을|를) 넘지 않)",
        "9 (%|) (이하|미만|이내|까지) 의 (절대|상대|/|또는)* 오차",
        "誤差 (_|,)* 9 (以下|未満|以内|まで)",
    ]),
    (Topic::Error, &["error | errors | precision | accuracy | tolerance | 오차 | 誤差"]),
    (Topic::AnyCase, &[
        "(may|can|allowed to|free to) (print|output|write|use) (_|'|,|\\(|\\))* \
         (in (any|either|arbitrary) (letter|) (case|register)|(upper|uppercase) (-|) (case|) or (lower|lowercase)|(lower|lowercase) (-|) (case|) or (upper|uppercase))",
        "(may|can) be (printed|output|written|given) in (any|either|arbitrary) (letter|) (case|register)",
        "(yes|no|') (,|\\(|) in (any|either) (letter|) case",
        "(answer|answers|output|checker|judge|judging|comparison|checking|verdict) (<is>|will be) \
         (case (-|) insensitive|not case (-|) sensitive)",
        "(') (,|\\() case (-|) insensitive",
        "(letter case|case of (the|) (letters|answer|output)|capitalization) (does not matter|is ignored|is (not important|irrelevant))",
        "대소문자 (를|는|) (구분하지 않|구별하지 않|상관 (없|이 없))",
        "大文字 (と|・|) 小文字 (は|を) (区別しない|区別されない|区別しません|問わない)",
    ]),
    (Topic::Case, &["(any|either|arbitrary) (letter|) case | case (-|) (insensitive|insensitively)"]),
    (Topic::SeveralAnswers, &[
        "(print|output|find|return|construct|give|report|restore|provide) (out|) any",
        "any (of them|one of them|such _|valid _|correct _|of these|one|_) (will be|is|are) (accepted|considered|allowed|acceptable|fine)",
        "(print|output) (_|#)* in (any|arbitrary) order | (printed|output) in any order | any (one|) of them (can|may) be (printed|output)",
        "(print|output|find|construct|containing|contain|:|—) (a|one) (possible|valid|such) _ | (print|output|construct) one (of them|such)",
        "(multiple|several|many|more than one) (possible|valid|correct|optimal|such|) (answers|solutions|answer|solution)",
        "아무 (거나|것이나|것|_ _ (나|이나)) | 그 중 하나를 출력",
        "どれを出力 | いずれを出力 | どれでも | どの _ _ を出力",
    ]),
    (Topic::Interactive, &[
        "(this|it) (problem|task|version|one|) is (a|an|) (_|) interactive",
        "the (problem|task) is interactive",
        "인터랙티브",
        "インタラクティブ",
    ]),
    (Topic::Modulus, &["(modulo|mod|%|divided by) 9 | 9 (으로|로) 나눈 나머지 | 9 で割った (余り|あまり)"]),
];

static TOPICS: LazyLock<Table<Topic>> = LazyLock::new(|| Table::new(ROWS));

pub(crate) fn read(sentences: &[Sentence]) -> Judging {
    let mut judging = Judging::default();
    let has_output = sentences.iter().any(|sentence| sentence.part == Part::Output);
    for sentence in sentences {
        judging.is_interactive |= sentence.part == Part::Interaction;
        let phrases = TOPICS.find(&sentence.pieces);
        let ranges: Vec<Range<usize>> = phrases.iter().map(|it| it.pieces.clone()).collect();
        let stances = sentence.stances(Stance::default(), &ranges);
        let is_about_output = sentence.part == Part::Output || !has_output;
        for phrase in &phrases {
            judging.take(sentence, phrase, &stances[phrase.pieces.start], is_about_output);
        }
    }
    if judging.tolerance.is_some() {
        judging.likely_tolerance = None;
    }
    if judging.ignores_case {
        judging.likely_ignores_case = None;
    }
    judging
}

impl Judging {
    fn take(
        &mut self,
        sentence: &Sentence,
        phrase: &Phrase<Topic>,
        stance: &Stance,
        is_about_output: bool,
    ) {
        let pieces = &sentence.pieces[phrase.pieces.clone()];
        let text = || sentence.text.clone();
        let is_meant = stance.polarity != Polarity::Denied && stance.scope != Scope::SomeInputs;
        match phrase.meaning {
            _ if !is_meant => {}
            Topic::Interactive => self.is_interactive |= *stance == Stance::default(),
            Topic::Modulus => self.modulus = self.modulus.or(modulus(pieces)),
            Topic::SeveralAnswers if is_about_output || asks_for_any(pieces) => {
                self.several_answers.get_or_insert_with(text);
            }
            Topic::LimitedError if is_about_judge(sentence, phrase, is_about_output) => {
                let all = tolerance(sentence, pieces).into_iter().chain(self.tolerance);
                self.tolerance = all.min_by(|a, b| a.size().total_cmp(&b.size()));
            }
            _ if !is_about_output => {}
            Topic::LimitedError | Topic::Error if self.likely_tolerance.is_none() => {
                let likely =
                    tolerance(sentence, pieces).or_else(|| tolerance(sentence, &sentence.pieces));
                self.likely_tolerance = likely.map(|likely| (likely, text()));
            }
            Topic::AnyCase if leaves_case_free(sentence, phrase) => self.ignores_case = true,
            Topic::AnyCase | Topic::Case if phrase.pieces.start > 1 => {
                self.likely_ignores_case.get_or_insert_with(text);
            }
            _ => {}
        }
    }
}

fn has(pieces: &[Piece], words: &[&str]) -> bool {
    pieces.iter().any(|piece| piece.is_among(words))
}

/// In the story, only "find any" and its like speak of the answer.
fn asks_for_any(pieces: &[Piece]) -> bool {
    pieces[0].is_among(&["find", "print", "output", "construct", "restore"]) && pieces.len() <= 4
}

/// An error may also be something that the task is about, as in "count the readings with an error
/// of at most 0.1".
fn is_about_judge(sentence: &Sentence, phrase: &Phrase<Topic>, is_about_output: bool) -> bool {
    let pieces = &sentence.pieces;
    let before = &pieces[..phrase.pieces.start];
    let has_verdict =
        has(pieces, &["accepted", "acceptable", "tolerated", "judged", "허", "정", "許", "正"])
            || has(pieces, &["considered", "regarded", "treated", "deemed", "counted"])
                && has(pieces, &["correct"]);
    let names_answer = has(before, &["answer", "answers", "output", "your", "result", "solution"]);
    let counts =
        has(before, &["many", "count", "which", "whose", "those", "indices", "index", "all"])
            || before
                .windows(3)
                .any(|it| it[0].is_word("the") && it[1].is_word("number") && it[2].is_word("of"));
    let is_of_the_task = counts && !(has_verdict && names_answer);
    let names_kind = has(pieces, &["absolute", "relative", "절", "絶"]);
    // "Print 1 if the error is at most 0.1" says what to print.
    let is_condition = has(before, &["if", "when", "whether", "unless"])
        && !has_verdict
        && !has(pieces, &["correct"]);
    // Both at once would be stricter than either.
    let needs_both =
        has(pieces, &["both"]) && has(pieces, &["absolute"]) && has(pieces, &["relative"]);
    let is_in_place = is_about_output || has_verdict && names_kind && names_answer;
    let is_worded_so = has_verdict
        || names_kind
        || names_answer
        || has(before, &["with", "within"]) && has(before, &["print"])
        || has(pieces, &["allowed", "permitted", "may", "must", "should"]);
    is_in_place && is_worded_so && !is_of_the_task && !is_condition && !needs_both
}

/// The last small number among `pieces`, as the kind of error that the sentence names.
fn tolerance(sentence: &Sentence, pieces: &[Piece]) -> Option<Tolerance> {
    let is_percent = has(pieces, &["%", "percent"]);
    let numbers = pieces.iter().rev().filter_map(|piece| match piece {
        Piece::Chain(chain) => chain.lists.last()?.last()?.real(),
        _ => piece.as_term()?.real(),
    });
    // Through the text, so that 0.7% is 7e-3 and not a hair more.
    let scaled =
        |number: f64| if is_percent { format!("{number}e-2").parse().ok() } else { Some(number) };
    let error = numbers.filter_map(scaled).find(|&it| 0.0 < it && it < LARGEST_TOLERANCE)?;
    let is_absolute = has(&sentence.pieces, &["absolute", "absolutely", "절", "絶"]);
    let is_relative = is_percent
        || has(&sentence.pieces, &["relative", "relatively"])
        || sentence.mentions(&["상대", "相対"]);
    Some(match (is_absolute, is_relative) {
        (true, true) => Tolerance::Either(error),
        (false, true) => Tolerance::Relative(error),
        (_, false) => Tolerance::Absolute(error),
    })
}

/// "In any case" may also mean "whatever happens", or go on with the kind of case.
fn leaves_case_free(sentence: &Sentence, phrase: &Phrase<Topic>) -> bool {
    let pieces = &sentence.pieces[phrase.pieces.clone()];
    let next = sentence.pieces.get(phrase.pieces.end);
    let names_cases =
        next.is_some_and(|it| it.is_among(&["where", "when", "that", "of", "in", "with"]));
    let is_negated =
        pieces.windows(2).any(|it| it[0].is_among(&["may", "can"]) && it[1].is_word("not"));
    !names_cases && !is_negated
}

/// A modulus is large, and no part of a smaller formula.
fn modulus(pieces: &[Piece]) -> Option<u64> {
    const LEAST: i128 = 10_000;
    let number = pieces.iter().find_map(Piece::as_term).and_then(Expr::constant)?;
    u32::try_from(number).ok().filter(|_| number >= LEAST).map(u64::from)
}
