//! Lists the values that sentences such as "the next n lines contain u and v" speak of.

use super::cues::Cue;
use super::format;
use super::formula::Chain;
use super::mention::{Form, Mention, Outline, Sort, run_length};
use super::pattern::Phrase;
use super::piece::{self, Piece};
use super::sentence::Sentence;
use super::stance::{Mark, Scope, Stance};
use crate::expr::{Expr, Name, Relation};
use crate::page::Part;
use std::collections::BTreeSet;

pub(crate) fn read(sentences: &[Sentence]) -> Outline {
    let mut outline = format::read(sentences);
    let mut prose = Prose::of(sentences, Sentence::describes_lines);
    if outline.mentions.is_empty() && prose.mentions.is_empty() {
        // In a language that has no phrases in the table, the names still come in order.
        prose = Prose::of(sentences, |sentence| sentence.part == Part::Input);
    }
    // One formula on a line of its own, among sentences that name more, is no format.
    let is_plain = |mention: &&Mention| mention.name.is_some() && !mention.is_aside;
    let is_one_line = outline.mentions.windows(2).all(|pair| pair[0].line == pair[1].line);
    if is_one_line && outline.mentions.len() < prose.mentions.iter().filter(is_plain).count().max(1)
    {
        outline.mentions = prose.mentions;
        set_aside_wholes(&mut outline.mentions, sentences);
    }

    let says = |cue| sentences.iter().any(|it| it.part == Part::Input && it.has_cue(cue));
    // "The first line of each query" follows a count of tests, if that is all that came before.
    let opens_tests = match &outline.mentions[..] {
        [first, second, ..] => {
            first.line != second.line && sentences[second.sentence].has_cue(Cue::ManyTests)
        }
        _ => false,
    };
    outline.has_tests |= says(Cue::TestCount) || says(Cue::Tests) || opens_tests;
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
    if outline.forms.len() < 2 {
        outline.forms = conditional_forms(&outline.mentions, sentences).unwrap_or(outline.forms);
    }
    outline
}

/// Lines `t x y` are of several kinds if some bound is given "if t = 1".
fn conditional_forms(mentions: &[Mention], sentences: &[Sentence]) -> Option<Vec<Form>> {
    let line = mentions.chunk_by(|a, b| a.line == b.line).rfind(|line| line[0].rows.is_some())?;
    let names = line.iter().filter(|it| !it.is_aside).filter_map(|it| it.name.as_ref());
    let mut names = names.map(|name| Name { index: "i".into(), ..Name::plain(&name.base) });
    let (kind, names): (Name, Vec<Name>) = (names.next()?, names.collect());
    let is_value = |name: &&Name| names.iter().any(|it| it.base == name.base);
    let mut tags = BTreeSet::new();
    for sentence in sentences.iter().filter(|it| matches!(it.part, Part::Input | Part::Constraints))
    {
        for (piece, stance) in sentence.pieces.iter().zip(sentence.stances(Stance::default(), &[]))
        {
            if let (Some(chain), Scope::Queries { name: Some(name), tags: own }) =
                (piece.as_chain(), stance.scope)
                && name.base == kind.base
                && chain.relations.len() > 1
                && chain.lists[1].iter().flat_map(Expr::names).any(|name| is_value(&name))
            {
                tags.extend(own);
            }
        }
    }
    let form = |tag| Form { tag, names: names.clone(), sentence: line[0].sentence };
    (tags.len() > 1).then(|| tags.into_iter().map(form).collect())
}

/// The `a` of "the sizes of a and b" is only spoken of, if `a_1` comes later and nothing bounds `a`.
/// So are the sets in "n lines describe the sets S_1, …, S_n".
fn set_aside_wholes(mentions: &mut [Mention], sentences: &[Sentence]) {
    let chains = sentences.iter().flat_map(|it| &it.pieces).filter_map(Piece::as_chain);
    let bounded: Vec<&Name> =
        chains.flat_map(|it| it.lists.iter().flatten()).flat_map(Expr::names).collect();
    for at in 0..mentions.len() {
        let (mention, later) = (&mentions[at], &mentions[at + 1..]);
        let Some(name) = &mention.name else { continue };
        let has_parts = |other: &Mention| {
            other.name.as_ref().is_some_and(|it| it.base == name.base && !it.index.is_empty())
                && !other.is_aside
        };
        let is_whole =
            name.index.is_empty() && !bounded.contains(&name) && later.iter().any(has_parts);
        let is_one_a_line = mention.rows.is_some()
            && mention.rows == mention.count
            && bounded.iter().all(|it| it.base != name.base)
            && later.first().is_some_and(|next| next.line == mention.line && !next.is_aside);
        mentions[at].is_aside |= is_whole || is_one_a_line;
    }
}

/// The tag and the names in "if t = 1, two integers l and r follow".
fn described_form(sentence: &Sentence) -> Option<(String, Vec<Name>)> {
    let is_of_a_kind = sentence.has_mark(Mark::Condition) || sentence.has_mark(Mark::KindsOfQuery);
    if sentence.part != Part::Input || !is_of_a_kind {
        return None;
    }
    let numbers = sentence.cues.iter().rfind(|cue| cue.meaning == Cue::Numbers)?;
    let (before, after) = sentence.pieces.split_at(numbers.pieces.end);
    let tag = before.windows(2).find_map(|pair| match &pair[1] {
        Piece::Chain(chain) if chain.relations == [Relation::Equal] => chain.lists[1][0].constant(),
        Piece::Term(number) if pair[0].is_word("is") => number.constant(),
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
                Piece::Chain(chain) if !self.is_explaining => self.left_out(chain, number),
                piece => self.are_names_due &= piece.is_joint(),
            }
            at += 1;
        }
    }

    fn follow(&mut self, cue: &Phrase<Cue>, number: usize, sentence: &Sentence) {
        let count = piece::terms(&sentence.pieces[cue.pieces.clone()]).first().copied().cloned();
        self.are_names_due = false;
        match cue.meaning {
            Cue::NextLine | Cue::Rows | Cue::LinesUpTo => {
                if !self.is_awaited || self.coming.sentence != number || self.coming.rows.is_some()
                {
                    self.end_line();
                }
                self.coming.rows =
                    match (cue.meaning, &piece::terms(&sentence.pieces[cue.pieces.clone()])[..]) {
                        (Cue::Rows, _) => piece::number(&sentence.pieces[cue.pieces.clone()]),
                        (Cue::LinesUpTo, [.., last]) => Some((*last).clone().plus(-1)),
                        _ => None,
                    };
                self.coming.group = self.coming.line;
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
                // In "5 integers a, b, c, d and e", the number counts the names.
                let after = sentence.pieces[cue.pieces.end..].iter();
                let listed = after.take_while(|it| it.is_joint() || it.as_term().is_some());
                let names = listed.filter(|it| it.as_term().is_some()).count();
                if count != Some(Expr::Integer(names as i128)) {
                    self.count(count);
                }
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

    /// A small number counts single values, even if their names come later.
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

    /// In "two integers n (1 ≤ n, k ≤ 5)", the bounds name one that the words forgot.
    fn left_out(&mut self, chain: &Chain, sentence: usize) {
        self.are_names_due = false;
        let [_, inner, _] = &chain.lists[..] else { return };
        let names: Vec<&Name> = inner.iter().filter_map(Expr::as_name).collect();
        let is_last =
            |name: &&Name| self.mentions.last().is_some_and(|it| it.name.as_ref() == Some(name));
        if names.iter().any(is_last) {
            names
                .into_iter()
                .filter(|it| it.index.is_empty())
                .for_each(|name| self.name(name, sentence));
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
