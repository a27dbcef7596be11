//! What a sentence promises of the input, in the statement's own names.

use super::super::expr::{Comparison, Expr, Function, Operator, Relation};
use super::super::page::Part;
use super::formula::{self, Chain};
use super::pattern::Phrase;
use super::phrases::{Cue, Promise};
use super::sentence::{Piece, Sentence};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub says: Says,
    pub sentence: usize,
    /// Whether it is said in passing, as in the story, and so may be no promise at all.
    pub is_weak: bool,
}

/// Where a sentence names no subject, `Expr::It` stands for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Says {
    /// At least one of these holds.
    Either(Vec<Comparison>),
    Is(Vec<Expr>, Promise),
    /// Its values, or its letters, are among these.
    Among(Vec<Expr>, Vec<String>),
    /// So many digits after the point.
    Places(u32),
}

impl Claim {
    pub fn as_comparison(&self) -> Option<&Comparison> {
        if let Says::Either(options) = &self.says
            && let [only] = &options[..]
        {
            Some(only)
        } else {
            None
        }
    }

    pub fn has_it(&self) -> bool {
        match &self.says {
            Says::Either(options) => options.iter().any(Comparison::has_it),
            Says::Is(subject, _) | Says::Among(subject, _) => subject.contains(&Expr::It),
            Says::Places(_) => false,
        }
    }
}

pub fn read(number: usize, sentence: &Sentence) -> Vec<Claim> {
    let mut reader = Reader {
        sentence,
        number,
        claims: Vec::new(),
        subject: Vec::new(),
        lenses: Vec::new(),
        is_conditional: false,
        at: 0,
    };
    if !matches!(sentence.part, Part::Output | Part::Interaction) {
        reader.read();
    }
    reader.claims
}

/// Whether the sentence seems to promise something that no claim of it says.
pub fn says_more(sentence: &Sentence) -> bool {
    let is_unknown = |(at, piece): (usize, &Piece)| {
        matches!(piece, Piece::Word(word) if !"()[]。".contains(word.as_str()))
            && !sentence.promises.iter().any(|phrase| phrase.pieces.contains(&at))
    };
    let is_wary = sentence.has_promise(Promise::Caution);
    match sentence.part {
        Part::Output | Part::Interaction => false,
        _ if sentence.is_doubtful() && sentence.part != Part::Legend => true,
        _ if sentence.is_promise() => {
            // In "the line has s, which is guaranteed to …", only the end is a promise.
            let guarantee = sentence.promises.iter().find(|it| it.meaning == Promise::Guarantee);
            let start =
                guarantee.filter(|_| sentence.describes_lines()).map_or(0, |it| it.pieces.start);
            is_wary || sentence.pieces.iter().enumerate().skip(start).any(is_unknown)
        }
        Part::Input => is_wary && !sentence.has_promise(Promise::Condition),
        Part::Legend | Part::Constraints => false,
    }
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
    at: usize,
}

impl Reader<'_> {
    fn read(&mut self) {
        let sentence = self.sentence;
        for start in 0..sentence.lexemes.len() {
            self.ordered_run(start);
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

    fn term(&mut self, term: &Expr) {
        let is_count = self.sentence.cues.iter().any(|cue| {
            let counts = [Cue::Rows, Cue::Numbers, Cue::Words, Cue::Tests, Cue::Length];
            counts.contains(&cue.meaning) && cue.pieces.contains(&self.at)
        });
        if is_count && self.sentence.cue_at(self.at, Cue::Length).is_some() && !self.is_explaining()
        {
            self.compare(&[Function::Length], Relation::Equal, term.clone(), Side::Left, true);
        }
        if is_count || term.leaves().is_empty() || term.as_name().is_some_and(|it| it.is_position())
        {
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
        let mut comparisons = chain.comparisons();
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
        let mut has_options = false;
        while let [Piece::Word(or), Piece::Chain(next), ..] = &self.sentence.pieces[self.at + 1..]
            && or == "or"
        {
            comparisons.extend(next.comparisons());
            has_options = true;
            self.at += 2;
        }
        let is_equation = chain.relations.contains(&Relation::Equal);
        let is_distinction = comparisons.iter().all(Comparison::is_between_positions);
        if self.is_conditional && !is_range && !is_distinction {
            if self.sentence.is_promise() {
                self.claim(Says::Is(Vec::new(), Promise::Condition), false);
            }
        } else if has_options {
            self.claim(Says::Either(comparisons), false);
        } else {
            let is_remark = self.at > 0 && self.sentence.pieces[self.at - 1].is_word("(");
            let is_weak = is_equation && !is_range && !is_remark && !self.sentence.is_promise();
            for comparison in comparisons {
                self.claim(Says::Either(vec![comparison]), is_weak);
            }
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
            (Promise::OfLength, _) => self.lenses.push(Function::Length),
            (Promise::OfMagnitude, _) => self.lenses.push(Function::Bars),
            (Promise::Sum, _) if !lenses.contains(&Function::Sum) => {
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
            (Promise::Caution | Promise::Filler, _) => {}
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
