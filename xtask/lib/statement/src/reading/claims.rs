//! What a sentence promises of the input, in the statement's own names.

use super::super::expr::{Comparison, Expr, Function, Operator, Relation};
use super::super::page::Part;
use super::formula::{self, Chain};
use super::pattern::Phrase;
use super::phrases::{Cue, LOWERCASE, NUMBERS, Promise, UPPERCASE};
use super::piece::Piece;
use super::sentence::Sentence;
use super::token::Token;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub says: Says,
    pub sentence: usize,
    /// Whether it is said in passing, as in the story, and so may be no promise at all.
    pub is_weak: bool,
}

/// Where a sentence names no subject, `Expr::It` stands for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Says {
    /// At least one of these holds.
    Either(Vec<Comparison>),
    Is(Vec<Expr>, Promise),
    /// Its values, or its letters, are among these.
    Among(Vec<Expr>, Vec<String>),
    /// It may be this too, besides what its range allows.
    Also(Expr, i128),
    /// So many digits after the point.
    Places(u32),
}

impl Claim {
    pub(crate) fn as_comparison(&self) -> Option<&Comparison> {
        if let Says::Either(options) = &self.says
            && let [only] = &options[..]
        {
            Some(only)
        } else {
            None
        }
    }
}

pub(crate) fn read(number: usize, sentence: &Sentence) -> Vec<Claim> {
    let mut reader = Reader {
        sentence,
        number,
        claims: Vec::new(),
        subject: Vec::new(),
        lenses: Vec::new(),
        is_conditional: false,
        is_bounded: false,
        at: 0,
    };
    if !matches!(sentence.part, Part::Output | Part::Interaction) {
        reader.read();
    }
    reader.claims
}

struct Reader<'a> {
    sentence: &'a Sentence,
    number: usize,
    claims: Vec<Claim>,
    /// The names that were last spoken of.
    subject: Vec<Expr>,
    /// What is taken of the subject, the outermost first: the sum of the lengths, say.
    lenses: Vec<Function>,
    is_conditional: bool,
    /// Whether the latest sum has been given its limit, so that another starts afresh.
    is_bounded: bool,
    at: usize,
}

impl Reader<'_> {
    fn read(&mut self) {
        let sentence = self.sentence;
        for start in 0..sentence.lexemes.len() {
            self.ordered_run(start);
            self.alphabet(start);
        }
        while let Some(piece) = sentence.pieces.get(self.at) {
            let phrase = sentence.promises.iter().find(|phrase| phrase.pieces.start == self.at);
            if let Some(phrase) = phrase {
                self.phrase(phrase);
                self.at = self.at.max(phrase.pieces.end);
            } else if !self.options(self.at) {
                match piece {
                    Piece::Term(term) => self.term(term),
                    Piece::Chain(chain) => self.chain(chain),
                    _ => {}
                }
                self.at += 1;
            }
        }
    }

    fn claim(&mut self, says: Says, is_weak: bool) {
        let is_weak = is_weak || self.sentence.part == Part::Legend && !self.sentence.is_promise();
        self.claims.push(Claim { says, sentence: self.number, is_weak });
    }

    /// Whether the words at hand only tell what a value means.
    fn is_explaining(&self) -> bool {
        let mut before = self.sentence.cues.iter().rev().filter(|cue| cue.pieces.end <= self.at);
        let last = before.find(|cue| matches!(cue.meaning, Cue::Explains | Cue::Gives));
        !self.sentence.is_promise() && last.is_some_and(|cue| cue.meaning == Cue::Explains)
    }

    fn subject(&self) -> Vec<Expr> {
        if self.subject.is_empty() { vec![Expr::It] } else { self.subject.clone() }
    }

    /// `a_1 < a_2 < … < a_n`, which the formula's parser takes for one name.
    fn ordered_run(&mut self, start: usize) {
        let Some(run) = formula::run(&self.sentence.lexemes[start..]) else { return };
        let order = match run.joint {
            Some('<') => Promise::Increasing,
            Some('≤') => Promise::Sorted,
            Some('>') => Promise::Decreasing,
            Some('≥') => Promise::Descending,
            _ => return,
        };
        if self.sentence.part != Part::Legend {
            self.claim(Says::Is(vec![Expr::Name(run.name)], order), false);
        }
    }

    /// `a–z` without quotes, which the formula's parser may take for a difference.
    fn alphabet(&mut self, start: usize) {
        let [first, dash, last, ..] = &self.sentence.lexemes[start..] else { return };
        let letters = match (&first.token, &dash.token, &last.token) {
            (Token::Name(first), Token::Sign('-' | '–' | '…' | '~'), Token::Name(last)) => {
                match (&*first.base, &*last.base) {
                    ("a", "z") => LOWERCASE,
                    ("A", "Z") => UPPERCASE,
                    _ => return,
                }
            }
            _ => return,
        };
        self.claim(Says::Is(vec![Expr::It], Promise::Letters(letters)), true);
    }

    fn term(&mut self, term: &Expr) {
        let is_count = self.sentence.cues.iter().any(|cue| {
            let counts = [Cue::Rows, Cue::Numbers, Cue::Words, Cue::Tests, Cue::Length];
            counts.contains(&cue.meaning) && cue.pieces.contains(&self.at)
        });
        if is_count && self.sentence.cue_at(self.at, Cue::Length).is_some() && !self.is_explaining()
        {
            self.compare(&[Function::Length], Relation::Equal, term.clone(), Side::Left, true);
        }
        // A position is the subject only of its own range, as in "for each i from 1 to n".
        let is_ranged =
            |it: &Phrase<Promise>| it.meaning == Promise::Between && it.pieces.start == self.at + 1;
        let is_position = term.as_name().is_some_and(|it| it.is_position())
            && !self.sentence.promises.iter().any(is_ranged);
        if is_count || is_position || term.leaves().is_empty() {
            return;
        }
        let before = &self.sentence.pieces[..self.at];
        let last_other = before.iter().rev().find(|piece| !piece.is_joint());
        let goes_on =
            last_other.and_then(Piece::as_term).is_some_and(|it| self.subject.contains(it));
        if !goes_on && !self.lenses.contains(&Function::Sum) {
            self.subject.clear();
        }
        self.subject.push(term.clone());
    }

    fn chain(&mut self, chain: &Chain) {
        let comparisons = chain.comparisons();
        let is_range = chain.relations.len() > 1;
        match &chain.lists[..] {
            [names, values] if chain.relations == [Relation::Equal] && values.len() > 1 => {
                let values = values.iter().map(|value| value.show(&[])).collect();
                return self.claim(Says::Among(names.clone(), values), false);
            }
            _ if self.sentence.part == Part::Legend && !is_range && !self.sentence.is_promise() => {
                return;
            }
            _ => {}
        }
        let mut options = vec![chain];
        while let [Piece::Word(or), Piece::Chain(next), ..] = &self.sentence.pieces[self.at + 1..]
            && or == "or"
        {
            options.push(next);
            self.at += 2;
        }
        let is_equation = chain.relations.contains(&Relation::Equal);
        let is_distinction = comparisons.iter().all(Comparison::is_between_positions);
        if self.is_conditional && !is_range && !is_distinction {
            if self.sentence.is_promise() {
                self.claim(Says::Is(Vec::new(), Promise::Condition), false);
            }
        } else if options.len() > 1 {
            self.either(&options);
        } else {
            let before = &self.sentence.pieces[..self.at];
            let bracket = before.iter().rfind(|piece| piece.is_word("(") || piece.is_word(")"));
            let is_remark = bracket.is_some_and(|bracket| bracket.is_word("("));
            let is_weak = is_equation && !is_range && !is_remark && !self.sentence.is_promise();
            for comparison in comparisons {
                self.claim(Says::Either(vec![comparison]), is_weak);
            }
        }
    }

    /// Chains with "or" between them. A range can stand only beside one value of the same name.
    fn either(&mut self, chains: &[&Chain]) {
        let (ranges, plain): (Vec<&Chain>, Vec<&Chain>) =
            chains.iter().partition(|chain| chain.comparisons().len() > 1);
        let plain: Vec<Comparison> = plain.into_iter().flat_map(Chain::comparisons).collect();
        match (&ranges[..], &plain[..]) {
            ([], _) => self.claim(Says::Either(plain), false),
            ([range], [Comparison { left, relation: Relation::Equal, right }])
                if range.lists[1].contains(left) && right.constant().is_some() =>
            {
                self.claim(Says::Also(left.clone(), right.constant().unwrap_or(0)), false);
                for comparison in range.comparisons() {
                    self.claim(Says::Either(vec![comparison]), false);
                }
            }
            _ => self.claim(Says::Is(Vec::new(), Promise::Condition), false),
        }
    }

    /// Takes a list such as `"L" or "R"` or `{0, 1}`, if one starts here.
    fn options(&mut self, start: usize) -> bool {
        let pieces = &self.sentence.pieces;
        let option = |piece: &Piece| match piece {
            Piece::Literal(text) => Some(text.clone()),
            _ => Some(piece.as_term()?.constant()?.to_string()),
        };
        let length = pieces[start..].iter().take_while(|it| it.is_joint() || option(it).is_some());
        let list = &pieces[start..start + length.count()];
        let options: Vec<String> = list.iter().filter_map(option).collect();
        let is_set = start > 0 && ["{", "∈"].iter().any(|sign| pieces[start - 1].is_word(sign));
        let has_or = list.iter().any(|piece| ["or", "또", "ま"].iter().any(|or| piece.is_word(or)));
        let is_choice = options.len() > 1 && (is_set || has_or);
        let is_quoted = list.iter().any(|piece| matches!(piece, Piece::Literal(_)));
        if option(&pieces[start]).is_none() || options.len() < 2 && !is_quoted {
            return false;
        }
        self.claim(Says::Among(self.subject(), options), !is_choice || self.is_conditional);
        self.at = start + list.len();
        true
    }

    fn phrase(&mut self, phrase: &Phrase<Promise>) {
        let terms: Vec<Expr> = self.sentence.terms(&phrase.pieces).into_iter().cloned().collect();
        let lenses = self.lenses.clone();
        let is_weak = self.is_conditional || self.is_explaining() && self.subject.is_empty();
        let mut bound = |gap, term: &Expr, side| {
            self.compare(&lenses, Relation::Below(gap), term.clone(), side, is_weak);
        };
        match (phrase.meaning, &terms[..]) {
            (Promise::AtMost, [term]) => bound(0, term, Side::Left),
            (Promise::Below, [term]) => bound(1, term, Side::Left),
            (Promise::AtLeast, [term]) => bound(0, term, Side::Right),
            (Promise::Above, [term]) => bound(1, term, Side::Right),
            (Promise::Between, [low, high]) => {
                bound(0, low, Side::Right);
                bound(0, high, Side::Left);
            }
            (Promise::Equals, [term]) => {
                if !self.options(phrase.pieces.end - 1) && !self.is_conditional {
                    let is_weak = !self.sentence.is_promise();
                    self.compare(&lenses, Relation::Equal, term.clone(), Side::Left, is_weak);
                }
            }
            (Promise::HasLength, [term]) => {
                if term.constant().is_none_or(|_| !self.options(phrase.pieces.end - 1)) {
                    self.compare(
                        &[Function::Length],
                        Relation::Equal,
                        term.clone(),
                        Side::Left,
                        true,
                    );
                }
            }
            (Promise::Places, [term]) => {
                let places = term.constant().and_then(|places| places.try_into().ok());
                self.claim(Says::Places(places.unwrap_or(0)), true);
            }
            (Promise::Places, []) => {
                let words = &self.sentence.pieces[phrase.pieces.clone()];
                let places = (1..)
                    .zip(NUMBERS)
                    .find(|(_, number)| words.iter().any(|it| it.is_word(number)));
                self.claim(Says::Places(places.map_or(0, |(places, _)| places)), true);
            }
            (Promise::OfLength, _) => self.lenses.push(Function::Length),
            (Promise::OfMagnitude, _) => self.lenses.push(Function::Bars),
            (Promise::Sum, _) if !lenses.contains(&Function::Sum) || self.is_bounded => {
                self.is_bounded = false;
                // In Korean and Japanese, the sum comes after its subject.
                if matches!(&self.sentence.pieces[self.at], Piece::Word(word) if word.is_ascii()) {
                    self.subject.clear();
                }
                self.lenses = vec![Function::Sum];
            }
            (Promise::Condition, _) => self.is_conditional = true,
            (Promise::NewSubject, _) => {
                self.subject.clear();
                self.lenses.clear();
            }
            (Promise::LetterRange, _) => self.letter_range(phrase),
            (Promise::OnceEach | Promise::AtLeastOnce, _) => self.occurrence(phrase),
            (Promise::Sum | Promise::OverTests | Promise::Guarantee, _) => {}
            (Promise::Caution | Promise::Filler | Promise::Undirected, _) => {}
            _ => self.property(phrase, terms.first()),
        }
    }

    /// Compares each subject, which stands on this side, with `other`.
    fn compare(
        &mut self,
        lenses: &[Function],
        relation: Relation,
        other: Expr,
        side: Side,
        is_weak: bool,
    ) {
        self.is_bounded = true;
        for subject in self.subject() {
            let seen = lenses.iter().rev().fold(subject, |inner, lens| inner.inside(*lens));
            let comparison = match side {
                Side::Left => Comparison::new(seen, relation, other.clone()),
                Side::Right => Comparison::new(other.clone(), relation, seen),
            };
            self.claim(Says::Either(vec![comparison]), is_weak);
        }
    }

    /// A word such as "distinct" or "even", which may stand before its subject or after it.
    fn property(&mut self, phrase: &Phrase<Promise>, term: Option<&Expr>) {
        let pieces = &self.sentence.pieces;
        let nouns = [Cue::Numbers, Cue::Words].into_iter().flat_map(|noun| {
            [phrase.pieces.start, phrase.pieces.end].map(|at| self.sentence.cue_at(at, noun))
        });
        let noun_end = nouns.flatten().map(|noun| noun.pieces.end).max();
        let after = pieces[noun_end.unwrap_or(phrase.pieces.end).max(phrase.pieces.end)..].iter();
        let listed = after.take_while(|piece| piece.is_joint() || piece.as_term().is_some());
        let mut subject: Vec<Expr> = listed.filter_map(Piece::as_term).cloned().collect();
        subject.retain(|term| term.as_name().is_some());
        let is_adjective = noun_end.is_some() || phrase.meaning == Promise::Permutation;
        if subject.is_empty() || !is_adjective {
            subject = self.subject();
        }

        let is_weak = self.is_conditional || self.is_explaining();
        let (divisor, remainder) = match (phrase.meaning, term) {
            (Promise::Even, _) => (Expr::Integer(2), Relation::Equal),
            (Promise::Odd, _) => (Expr::Integer(2), Relation::Unequal),
            (Promise::Multiple, Some(term)) => (term.clone(), Relation::Equal),
            (Promise::Positive | Promise::NonNegative, _) => {
                let least = Expr::Integer((phrase.meaning == Promise::Positive).into());
                for subject in subject {
                    let bound = Comparison::new(least.clone(), Relation::Below(0), subject);
                    self.claim(Says::Either(vec![bound]), true);
                }
                return;
            }
            (promise, _) => return self.claim(Says::Is(subject, promise), is_weak),
        };
        for subject in subject {
            let subject = if self.lenses == [Function::Sum] {
                subject.inside(Function::Sum)
            } else {
                subject
            };
            let rest = subject.with(Operator::Remainder, divisor.clone());
            self.claim(
                Says::Either(vec![Comparison::new(rest, remainder, Expr::Integer(0))]),
                is_weak,
            );
        }
    }

    fn letter_range(&mut self, phrase: &Phrase<Promise>) {
        let letter = |piece: &Piece| match piece {
            Piece::Literal(text) => text.parse::<char>().ok().filter(char::is_ascii),
            _ => piece.as_term()?.show(&[]).parse().ok(),
        };
        let ends: Vec<char> =
            self.sentence.pieces[phrase.pieces.clone()].iter().filter_map(letter).collect();
        if let [first, last] = ends[..] {
            self.claim(
                Says::Among(self.subject(), (first..=last).map(String::from).collect()),
                true,
            );
        }
    }

    /// Such as "there is exactly one `S`".
    fn occurrence(&mut self, phrase: &Phrase<Promise>) {
        let relation = match phrase.meaning {
            Promise::OnceEach => Relation::Equal,
            _ => Relation::Below(0),
        };
        let before = self.claims.len();
        for piece in &self.sentence.pieces {
            if let Piece::Literal(letter) = piece {
                let count = Expr::Call(Function::Count, vec![Expr::It, Expr::Text(letter.clone())]);
                let comparison = Comparison::new(Expr::Integer(1), relation, count);
                self.claim(Says::Either(vec![comparison]), self.is_conditional);
            }
        }
        if self.claims.len() == before {
            self.claim(Says::Is(Vec::new(), phrase.meaning), self.is_conditional);
        }
    }
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}
