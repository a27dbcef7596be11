//! What a statement says of how answers are judged.

use super::super::page::Part;
use super::phrases::{JUDGING, Rule};
use super::piece::Piece;
use super::sentence::Sentence;

/// A number that is this large is no tolerance.
const LARGEST_TOLERANCE: f64 = 0.5;

/// What a statement says of how outputs are judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judging {
    /// The error that a number may have.
    pub tolerance: Option<f64>,
    /// Whether letter case does not matter.
    pub ignores_case: bool,
    /// The sentence that allows several answers.
    pub several_answers: Option<String>,
    /// Whether the solution talks with the judge.
    pub is_interactive: bool,
}

pub(crate) fn read(sentences: &[Sentence]) -> Judging {
    let mut judging = Judging::default();
    let mut speaks_of_error = None;
    let has_output = sentences.iter().any(|sentence| sentence.part == Part::Output);
    for sentence in sentences {
        judging.is_interactive |= sentence.part == Part::Interaction;
        let is_about_output = sentence.part == Part::Output || !has_output;
        for phrase in JUDGING.find(&sentence.pieces) {
            match phrase.meaning {
                Rule::Interactive => judging.is_interactive = true,
                _ if !is_about_output => {}
                Rule::Tolerance => speaks_of_error = Some(sentence.paragraph),
                Rule::AnyCase => judging.ignores_case = true,
                Rule::SeveralAnswers => {
                    judging.several_answers.get_or_insert_with(|| sentence.text.clone());
                }
            }
        }
        if speaks_of_error == Some(sentence.paragraph) && judging.tolerance.is_none() {
            judging.tolerance = sentence.pieces.iter().find_map(small_number);
        }
    }
    judging
}

fn small_number(piece: &Piece) -> Option<f64> {
    let last = match piece {
        Piece::Chain(chain) => chain.lists.last()?.last(),
        _ => piece.as_term(),
    };
    last?.real().filter(|&number| 0.0 < number && number < LARGEST_TOLERANCE)
}
