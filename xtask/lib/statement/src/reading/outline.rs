//! Lists the values that sentences such as "the next n lines contain u and v" speak of.

use super::super::expr::{Expr, Name, Relation};
use super::super::page::Part;
use super::format;
use super::formula::Chain;
use super::mention::{Form, Mention, Outline, Sort, run_length};
use super::pattern::Phrase;
use super::phrases::{Cue, Promise};
use super::piece::Piece;
use super::sentence::Sentence;

pub(crate) fn read(sentences: &[Sentence]) -> Outline {
    let mut outline = format::read(sentences);
    let mut prose = Prose::of(sentences, Sentence::describes_lines);
    if outline.mentions.is_empty() && prose.mentions.is_empty() {
        // In a language that has no phrases in the table, the names still come in order.
        prose = Prose::of(sentences, |sentence| sentence.part == Part::Input);
    }
    // One formula on a line of its own, among sentences that name more, is no format.
    let is_plain = |mention: &&Mention| mention.name.is_some() && !mention.is_aside;
    if outline.mentions.len() < prose.mentions.iter().filter(is_plain).count().max(1) {
        outline.mentions = prose.mentions;
    }

    let says = |cue| sentences.iter().any(|it| it.part == Part::Input && it.has_cue(cue));
    outline.has_tests |= says(Cue::TestCount) || says(Cue::Tests);
    outline.has_end_line = says(Cue::EndLine);
    for (number, sentence) in sentences.iter().enumerate().filter(|(_, it)| it.part != Part::Output)
    {
        let shown = sentence.pieces.iter().filter_map(|piece| match piece {
            Piece::Form { tag, names } => Some((tag.clone(), names.clone())),
            _ => None,
        });
        for (tag, names) in shown.chain(described_form(sentence)) {
            if outline.forms.iter().all(|form| form.tag != tag) {
                outline.forms.push(Form { tag, names, sentence: number });
            }
        }
    }
    outline
}

/// The tag and the names in "if t = 1, two integers l and r follow".
fn described_form(sentence: &Sentence) -> Option<(String, Vec<Name>)> {
    if sentence.part != Part::Input || !sentence.has_promise(Promise::Condition) {
        return None;
    }
    let numbers = sentence.cues.iter().rfind(|cue| cue.meaning == Cue::Numbers)?;
    let (before, after) = sentence.pieces.split_at(numbers.pieces.end);
    let tag = before.iter().find_map(|piece| match piece {
        Piece::Chain(chain) if chain.relations == [Relation::Equal] => chain.lists[1][0].constant(),
        _ => None,
    })?;
    let listed = after.iter().take_while(|piece| piece.is_joint() || piece.as_term().is_some());
    let names: Vec<Name> = listed.filter_map(|piece| piece.as_term()?.as_name().cloned()).collect();
    (!names.is_empty()).then(|| (tag.to_string(), names))
}

#[derive(Default)]
struct Prose {
    mentions: Vec<Mention>,
    /// What is known of the next value, without its name.
    coming: Mention,
    /// Whether a line was announced, and none of its values has been named.
    is_awaited: bool,
    /// Whether the words at hand only explain what was named before.
    is_explaining: bool,
    /// Whether names are due, as after "two integers". They count even if they were used before.
    are_names_due: bool,
}

impl Prose {
    fn of(sentences: &[Sentence], is_wanted: fn(&Sentence) -> bool) -> Prose {
        let mut prose = Prose::default();
        for (number, sentence) in sentences.iter().enumerate().filter(|(_, it)| is_wanted(it)) {
            prose.read(number, sentence);
        }
        prose.end_line();
        prose
    }

    fn read(&mut self, number: usize, sentence: &Sentence) {
        self.is_explaining = false;
        let mut at = 0;
        while at < sentence.pieces.len() {
            if let Some(cue) = sentence.cues.iter().find(|cue| cue.pieces.start == at) {
                self.follow(cue, number, sentence);
                at = cue.pieces.end;
                continue;
            }
            match &sentence.pieces[at] {
                Piece::Term(Expr::Name(name)) => self.name(name, number),
                Piece::Chain(chain) if self.is_awaited => self.bounded(chain, number),
                piece => self.are_names_due &= piece.is_joint(),
            }
            at += 1;
        }
    }

    fn follow(&mut self, cue: &Phrase<Cue>, number: usize, sentence: &Sentence) {
        let count = sentence.terms(&cue.pieces).first().copied().cloned();
        self.are_names_due = false;
        match cue.meaning {
            Cue::NextLine | Cue::Rows | Cue::LinesUpTo => {
                if !self.is_awaited || self.coming.sentence != number || self.coming.rows.is_some()
                {
                    self.end_line();
                }
                self.coming.rows = match (cue.meaning, &sentence.terms(&cue.pieces)[..]) {
                    (Cue::Rows, _) => count,
                    (Cue::LinesUpTo, [.., last]) => Some((*last).clone().plus(-1)),
                    _ => None,
                };
                self.coming.sentence = number;
                self.is_awaited = true;
                self.is_explaining = false;
            }
            Cue::Gives => self.is_explaining = false,
            Cue::Explains => self.is_explaining = true,
            Cue::Numbers | Cue::Words if !self.is_explaining || self.is_awaited => {
                let is_number = cue.meaning == Cue::Numbers;
                self.coming.sort = Some(if is_number { Sort::Number } else { Sort::Word });
                self.are_names_due = true;
                if !self.is_awaited {
                    self.coming.count = None;
                }
                self.count(count);
            }
            Cue::Length if self.is_awaited => self.count(count),
            Cue::Length if !self.is_explaining => {
                let last = self.mentions.last_mut().filter(|last| last.sentence == number);
                if let Some(last) = last.filter(|last| last.count.is_none()) {
                    last.count = count;
                }
            }
            _ => {}
        }
    }

    /// A small number counts the names that follow, as in "2 integers n and k".
    fn count(&mut self, count: Option<Expr>) {
        const MOST_NAMES: i128 = 4;
        if count.as_ref().is_some_and(|count| count.constant().is_none_or(|n| n > MOST_NAMES)) {
            self.coming.count = count;
        }
    }

    fn name(&mut self, name: &Name, sentence: usize) {
        let is_due = self.are_names_due;
        let is_known = |earlier: &Mention| {
            let is_on_line = earlier.line == self.coming.line;
            earlier.name.as_ref().is_some_and(|earlier| earlier.key() == name.key())
                && !earlier.is_aside
                && (is_on_line || !is_due)
        };
        if self.mentions.iter().any(is_known) || name.is_position() && !is_due && self.is_explaining
        {
            return;
        }
        let is_aside = self.is_explaining && !self.is_awaited || name.is_position() && !is_due;
        let mut mention =
            Mention { name: Some(name.clone()), sentence, is_aside, ..self.coming.clone() };
        if !is_aside {
            self.is_awaited = false;
            self.is_explaining = false;
            self.coming.count = None;
        }
        mention.count = run_length(name).or(mention.count);
        self.mentions.push(mention);
    }

    /// Takes the names from their bounds, as in "m numbers (0 ≤ a_{ij} ≤ 9)".
    fn bounded(&mut self, chain: &Chain, sentence: usize) {
        self.are_names_due = false;
        let inner = chain.lists.iter().skip(1).take(chain.lists.len() - 2).flatten();
        let count = self.coming.count.clone();
        let values = inner.filter(|&inner| count.as_ref() != Some(inner));
        for name in values.filter_map(Expr::as_name).filter(|name| !name.is_position()) {
            self.name(name, sentence);
        }
    }

    fn end_line(&mut self) {
        if self.is_awaited {
            self.mentions.push(self.coming.clone());
        }
        self.coming = Mention { line: self.coming.line + 1, ..Mention::default() };
        self.is_awaited = false;
    }
}
