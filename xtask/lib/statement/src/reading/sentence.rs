//! A sentence, as words and parsed formulas, with the phrases that are found in it.

use super::cues::{CUES, Cue};
use super::formula::{self, Run};
use super::pattern::Phrase;
use super::piece::{self, Piece};
use super::stance::{self, MARKS, Mark, Setting, Stance};
use super::token::{self, Lexeme, Token};
use crate::page::{DOUBT, FORMULA, GAP, Paragraph, Part};
use std::ops::Range;

pub(crate) struct Sentence {
    pub part: Part,
    /// As a person would type it.
    pub text: String,
    pub lexemes: Vec<Lexeme>,
    pub pieces: Vec<Piece>,
    pub cues: Vec<Phrase<Cue>>,
    pub marks: Vec<Phrase<Mark>>,
}

pub(crate) fn split(paragraphs: &[Paragraph]) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    for paragraph in paragraphs {
        let ends_sentence = |lexeme: &Lexeme, next: &Lexeme| match lexeme.token {
            Token::Sign('.') => {
                let is_before_formula = next.in_formula && next.bytes.start == lexeme.bytes.end;
                !lexeme.in_formula && !is_before_formula
            }
            Token::Sign('。') => true,
            _ => false,
        };
        for lexemes in token::split(&paragraph.text).chunk_by(|a, b| !ends_sentence(a, b)) {
            let bytes = lexemes[0].bytes.start..lexemes[lexemes.len() - 1].bytes.end;
            let text = typed(&paragraph.text[bytes]);
            let is_repeated = paragraph.part == Part::Legend
                && sentences.iter().any(|earlier| earlier.text == text);
            if is_repeated {
                continue;
            }
            let pieces = piece::group(lexemes);
            sentences.push(Sentence {
                part: paragraph.part,
                text,
                lexemes: lexemes.to_vec(),
                cues: CUES.find(&pieces),
                marks: MARKS.find(&pieces),
                pieces,
            });
        }
    }
    sentences
}

impl Sentence {
    pub(crate) fn has_cue(&self, cue: Cue) -> bool {
        self.cues.iter().any(|phrase| phrase.meaning == cue)
    }

    pub(crate) fn has_mark(&self, mark: Mark) -> bool {
        self.marks.iter().any(|phrase| phrase.meaning == mark)
    }

    /// Whether one of these stands anywhere in its text, even within a word.
    pub(crate) fn mentions(&self, stems: &[&str]) -> bool {
        let text = self.text.to_lowercase();
        stems.iter().any(|stem| text.contains(stem))
    }

    /// The cue with this meaning that covers a piece.
    pub(crate) fn cue_at(&self, piece: usize, cue: Cue) -> Option<&Phrase<Cue>> {
        self.cues.iter().find(|phrase| phrase.meaning == cue && phrase.pieces.contains(&piece))
    }

    /// Whether it is there to say what the input keeps to.
    pub(crate) fn is_promise(&self) -> bool {
        self.part == Part::Constraints || self.has_mark(Mark::Guarantee)
    }

    /// Whether it says what some lines of the input hold.
    pub(crate) fn describes_lines(&self) -> bool {
        let is_layout = |cue: &&Phrase<Cue>| {
            use Cue::*;
            matches!(cue.meaning, Gives | NextLine | Rows | LinesUpTo | Tests | TestCount)
        };
        // Or it starts like "then k integers a_1, …, a_k".
        let opens_with_values = |cue: &&Phrase<Cue>| {
            let has_name = self.pieces.get(cue.pieces.end).is_some_and(|it| it.as_term().is_some());
            cue.meaning == Cue::Numbers
                && has_name
                && self.pieces[0].is_among(&["then", "first", "next"])
        };
        let first = self.cues.iter().find(|cue| is_layout(cue) || opens_with_values(cue));
        let Some(first) = first else { return false };
        let is_before = |pieces: &Range<usize>| pieces.start < first.pieces.start;
        let opens_with_promise =
            self.marks.iter().any(|it| it.meaning == Mark::Guarantee && is_before(&it.pieces))
                || self.cues.iter().any(|it| it.meaning == Cue::Total && is_before(&it.pieces));
        let opens_with_print =
            self.cues.iter().any(|it| it.meaning == Cue::Prints && is_before(&it.pieces));
        self.part == Part::Input && !opens_with_promise && !opens_with_print
    }

    /// The stance of each piece, given the phrases whose marks are their own.
    pub(crate) fn stances(&self, inherited: Stance, phrases: &[Range<usize>]) -> Vec<Stance> {
        let nouns = self.cues.iter().filter(|cue| matches!(cue.meaning, Cue::Numbers | Cue::Words));
        let nouns = nouns.map(|cue| cue.pieces.clone()).collect();
        let setting =
            Setting { inherited, phrases, nouns, describes_lines: self.describes_lines() };
        stance::read(&self.pieces, &self.marks, &setting)
    }

    /// Each `a_1, …, a_n` and `a_1 < … < a_n` in it.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        (0..self.lexemes.len()).filter_map(|start| formula::run(&self.lexemes[start..]))
    }

    pub(crate) fn is_doubtful(&self) -> bool {
        self.lexemes.iter().any(|lexeme| lexeme.token == Token::Sign(DOUBT))
    }
}

/// Without the marks of formulas, and without braces that hold one letter or number.
fn typed(text: &str) -> String {
    let text = text.replace([FORMULA, DOUBT], "").replace(GAP, " ");
    let mut parts = text.split('{');
    let mut typed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_simple = |inner: &str| inner.len() == 1 || inner.parse::<i32>().is_ok();
        match part.split_once('}') {
            Some((inner, after)) if typed.ends_with(['_', '^']) && is_simple(inner) => {
                typed.extend([inner, after]);
            }
            _ => typed.extend(["{", part]),
        }
    }
    typed.split_whitespace().collect::<Vec<_>>().join(" ")
}
