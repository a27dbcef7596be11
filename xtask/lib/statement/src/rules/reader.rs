//! Walks a sentence, keeps track of what it is speaking of, and makes a claim of each phrase,
//! formula and list.

use super::grammar::Meaning;
use super::rule::{Claim, Reads, Rule};
use super::{bounds, formulas, numbers, orders, places};
use crate::binding::Evidence;
use crate::expr::{Comparison, Expr, Function, Relation};
use crate::page::Part;
use crate::reading::{Chain, Cue, Mark, Phrase, Piece, Polarity, Scope, Sentence, Stance, piece};
use std::ops::Range;

/// A sentence with its phrases, and the stance of each piece.
pub(crate) struct Passage<'a> {
    pub sentence: &'a Sentence,
    pub phrases: Vec<Phrase<Meaning>>,
    pub stances: Vec<Stance>,
}

impl<'a> Passage<'a> {
    pub(crate) fn new(
        sentence: &'a Sentence,
        phrases: Vec<Phrase<Meaning>>,
        inherited: Stance,
    ) -> Self {
        let meaningful = phrases.iter().filter(|phrase| {
            matches!(
                phrase.meaning,
                Meaning::Rule(_) | Meaning::Of(_) | Meaning::Idiom | Meaning::OverTests
            )
        });
        let meaningful: Vec<Range<usize>> = meaningful.map(|it| it.pieces.clone()).collect();
        Passage { sentence, phrases, stances: sentence.stances(inherited, &meaningful) }
    }

    /// The stance that the next sentences take over, if this one heads a list of them.
    pub(crate) fn heading(&self) -> Option<Stance> {
        let last = self.stances.last()?;
        let has_formula = self.sentence.pieces.iter().any(|piece| piece.as_chain().is_some());
        let has_colon = self.sentence.pieces.last()?.is_word(":");
        match (&last.scope, last.polarity) {
            (Scope::SomeInputs, _) if self.sentence.has_mark(Mark::Subtask) => (has_colon
                || !has_formula && !self.sentence.text.ends_with('.'))
            .then(|| last.clone()),
            (Scope::Queries { .. }, Polarity::Stated) => (has_colon
                || self.sentence.pieces.last()?.is_word(",") && !has_formula)
                .then(|| last.clone()),
            _ if has_colon && self.sentence.has_mark(Mark::Disclaimer) => Some(last.clone()),
            _ => (has_colon && self.sentence.has_mark(Mark::Guarantee)).then(Stance::default),
        }
    }

    /// `number` is the sentence's.
    pub(crate) fn claims(&self, number: usize) -> Vec<Claim> {
        let mut reader = Reader {
            passage: self,
            sentence: self.sentence,
            number,
            claims: Vec::new(),
            subject: Vec::new(),
            lenses: Vec::new(),
            is_lens_used: false,
            is_bounded: false,
            at: 0,
        };
        if !matches!(self.sentence.part, Part::Output | Part::Interaction) {
            reader.read();
        }
        reader.claims
    }

    /// Whether the piece is in a condition, such as the `t = 1` of "if t = 1".
    pub(crate) fn is_in_condition(&self, at: usize) -> bool {
        self.sentence.marks.iter().any(|mark| {
            matches!(mark.meaning, Mark::Condition | Mark::KindsOfQuery)
                && mark.pieces.contains(&at)
        })
    }
}

struct Reader<'a> {
    passage: &'a Passage<'a>,
    sentence: &'a Sentence,
    number: usize,
    claims: Vec<Claim>,
    /// The names that were last spoken of.
    subject: Vec<Expr>,
    /// What is taken of the subject, the outermost first: the sum of the lengths, say.
    lenses: Vec<Function>,
    /// Whether they have found their subject, so that another starts without them.
    is_lens_used: bool,
    /// Whether the latest sum has been given its limit, so that another starts afresh.
    is_bounded: bool,
    at: usize,
}

impl Reader<'_> {
    fn read(&mut self) {
        while let Some(piece) = self.sentence.pieces.get(self.at) {
            let start = self.at;
            let phrase = self.passage.phrases.iter().find(|phrase| phrase.pieces.start == start);
            if let Some(phrase) = phrase {
                self.phrase(phrase);
                self.at = self.at.max(phrase.pieces.end);
            } else if self.passage.is_in_condition(start) || !self.list(start) {
                match piece {
                    _ if self.passage.is_in_condition(start) => {}
                    Piece::Term(term) => self.term(term),
                    Piece::Chain(chain) => self.chain(chain),
                    _ => {}
                }
                self.at += 1;
            }
        }
    }

    /// A claim that is stated, as far as its wording goes.
    fn draft(&self, rule: &'static Rule, pieces: Range<usize>) -> Claim {
        let is_over_tests = |phrase: &Phrase<Meaning>| matches!(phrase.meaning, Meaning::OverTests);
        Claim {
            rule,
            sentence: self.number,
            stance: self.passage.stances[pieces.end - 1].clone(),
            pieces,
            evidence: Evidence::Stated,
            subject: self.subject.clone(),
            comparisons: Vec::new(),
            options: Vec::new(),
            is_over_tests: self.passage.phrases.iter().any(is_over_tests),
        }
    }

    /// Only what is stated for all inputs may narrow a shape. A limit for some of them is still
    /// better than none, and letters that are merely possible must be allowed.
    fn keep(&mut self, mut claim: Claim) {
        let is_limit =
            claim.as_comparison().is_some_and(|it| matches!(it.relation, Relation::Below(_)));
        let only_widens = !claim.options.is_empty();
        let is_in_story = self.sentence.part == Part::Legend && !self.sentence.is_promise();
        let least = match (claim.stance.polarity, &claim.stance.scope) {
            (Polarity::Denied, _) => return,
            (Polarity::Stated, Scope::AllInputs | Scope::Queries { name: None, .. }) => {
                Evidence::Stated
            }
            (Polarity::Stated, Scope::Queries { .. }) if !claim.comparisons.is_empty() => {
                Evidence::Stated
            }
            (_, Scope::SomeInputs) if only_widens => return,
            _ if only_widens => Evidence::Implied,
            (Polarity::Stated, _) if is_limit => Evidence::Guessed,
            _ => return,
        };
        let is_aside =
            is_in_story || self.sentence.has_mark(Mark::Observation) && !self.is_in_remark();
        let least = if is_aside { least.max(Evidence::Implied) } else { least };
        claim.evidence = claim.evidence.max(least);
        self.claims.push(claim);
    }

    /// Whether the words at hand only tell what a value means.
    fn is_explaining(&self) -> bool {
        let mut before = self.sentence.cues.iter().rev().filter(|cue| cue.pieces.end <= self.at);
        let last = before.find(|cue| matches!(cue.meaning, Cue::Explains | Cue::Gives));
        let pieces = &self.sentence.pieces;
        let bracket = pieces[..self.at].iter().rposition(|it| it.is_among(&["(", ")"]));
        let is_among_bounds = bracket
            .is_some_and(|at| pieces[at].is_word("(") && pieces[at + 1].as_chain().is_some());
        !self.sentence.is_promise()
            && !is_among_bounds
            && last.is_some_and(|cue| cue.meaning == Cue::Explains)
    }

    fn is_in_remark(&self) -> bool {
        let bracket = self.sentence.pieces[..self.at].iter().rfind(|it| it.is_among(&["(", ")"]));
        bracket.is_some_and(|bracket| bracket.is_word("("))
    }

    fn term(&mut self, term: &Expr) {
        let is_summed = self.lenses.contains(&Function::Sum);
        let counts = |cue| self.sentence.cue_at(self.at, cue).is_some();
        let is_count = [Cue::Rows, Cue::Words, Cue::Tests, Cue::Length].into_iter().any(counts)
            || counts(Cue::Numbers) && !is_summed;
        if counts(Cue::Length) && !self.is_explaining() {
            self.compare(&bounds::HAS_LENGTH, self.at..self.at + 1);
        }
        self.ordered_runs(term);
        // A position is the subject only of its own range, as in "for each i from 1 to n".
        let is_ranged = self
            .sentence
            .pieces
            .get(self.at + 1)
            .is_some_and(|it| it.is_among(&["from", "between"]));
        let is_position = term.as_name().is_some_and(|it| it.is_position()) && !is_ranged;
        if is_count || is_position || term.leaves().is_empty() {
            return;
        }
        let last_other =
            self.sentence.pieces[..self.at].iter().rev().find(|piece| !piece.is_joint());
        let goes_on =
            last_other.and_then(Piece::as_term).is_some_and(|it| self.subject.contains(it));
        if !goes_on && !is_summed {
            self.subject.clear();
            if self.is_lens_used {
                self.lenses.clear();
            }
        }
        self.is_lens_used = !self.lenses.is_empty();
        self.subject.push(term.clone());
    }

    /// The formula's parser takes `a_1 < a_2 < … < a_n` for one name.
    fn ordered_runs(&mut self, term: &Expr) {
        let Some(name) = term.as_name().filter(|name| name.last.is_some()) else { return };
        let mut joints =
            self.sentence.runs().filter(|run| run.name == *name).filter_map(|run| run.joint);
        if let Some(rule) = joints.find_map(orders::of_sign)
            && self.sentence.part != Part::Legend
        {
            let subject = vec![term.clone()];
            self.keep(Claim { subject, ..self.draft(rule, self.at..self.at + 1) });
        }
    }

    fn chain(&mut self, chain: &Chain) {
        let start = self.at;
        chain.lists.iter().flatten().for_each(|term| self.ordered_runs(term));
        let is_range = chain.relations.len() > 1;
        let mut chains = vec![chain];
        while let [Piece::Word(or), Piece::Chain(next), ..] = &self.sentence.pieces[self.at + 1..]
            && or == "or"
        {
            chains.push(next);
            self.at += 2;
        }
        if self.equation_with_options(&chains, start) {
            return;
        }
        if self.sentence.part == Part::Legend && !is_range && !self.sentence.is_promise() {
            return;
        }
        let claim =
            Claim { subject: Vec::new(), ..self.draft(&formulas::FORMULA, start..self.at + 1) };
        let (ranges, plain): (Vec<&Chain>, Vec<&Chain>) =
            chains.iter().partition(|chain| chain.comparisons().len() > 1);
        let others: Vec<Comparison> = plain.into_iter().flat_map(Chain::comparisons).collect();
        match (&ranges[..], &others[..]) {
            ([], _) => self.keep_comparisons(Claim { comparisons: others, ..claim }, is_range),
            ([range], _) => {
                // A range can stand only beside single values of the same name.
                for other in others {
                    let is_value =
                        other.relation == Relation::Equal && range.lists[1].contains(&other.left);
                    let options = Vec::from_iter(other.right.as_option().filter(|_| is_value));
                    let subject = vec![other.left];
                    self.keep(Claim {
                        rule: &numbers::OR_VALUE,
                        subject,
                        options,
                        ..claim.clone()
                    });
                }
                for comparison in range.comparisons() {
                    self.keep_comparisons(
                        Claim { comparisons: vec![comparison], ..claim.clone() },
                        is_range,
                    );
                }
            }
            _ => self.keep(claim),
        }
    }

    /// Takes `t = 1, 2, 3`, `t = 1 or 2` and `t = 1 or t = 2` as a list.
    fn equation_with_options(&mut self, chains: &[&Chain], start: usize) -> bool {
        let subject = &chains[0].lists[0];
        let mut options = Vec::new();
        for chain in chains {
            let values: Option<Vec<String>> = chain.lists[1].iter().map(Expr::as_option).collect();
            match values {
                Some(values)
                    if chain.relations == [Relation::Equal] && chain.lists[0] == *subject =>
                {
                    options.extend(values);
                }
                _ => return false,
            }
        }
        let (more, length) = options_at(&self.sentence.pieces[self.at + 1..]);
        let is_list = options.len() + more.len() > 1;
        if is_list {
            self.at += if more.is_empty() { 0 } else { length };
            options.extend(more);
        }
        let is_quoted = chains[0].lists[1][0].as_text().is_some();
        if is_list || is_quoted {
            let claim = self.draft(&numbers::LIST, start..self.at + 1);
            let evidence = if is_list { Evidence::Stated } else { Evidence::Implied };
            self.keep(Claim { subject: subject.clone(), options, evidence, ..claim });
        }
        is_list
    }

    /// Outside a promise, an equation mostly says what a value means.
    fn keep_comparisons(&mut self, mut claim: Claim, is_range: bool) {
        let is_equation = claim.comparisons.iter().any(|it| it.relation == Relation::Equal);
        let pins_element = claim.comparisons.iter().any(|it| {
            it.left.as_name().is_some_and(|name| name.index == "1")
                && !self.sentence.describes_lines()
        });
        let is_bound = is_range || (pins_element || self.is_in_remark()) && !self.is_explaining();
        if is_equation && !is_bound && !self.sentence.is_promise() {
            claim.evidence = Evidence::Implied;
        }
        self.keep(claim);
    }

    /// Takes a list such as `"L" or "R"` or `{0, 1}`, if one starts here.
    fn list(&mut self, start: usize) -> bool {
        let pieces = &self.sentence.pieces;
        let (options, length) = options_at(&pieces[start..]);
        let list = &pieces[start..start + length];
        let is_quoted = list.iter().any(|piece| matches!(piece, Piece::Literal(_)));
        if pieces[start].as_option().is_none() || options.len() < 2 && !is_quoted {
            return false;
        }
        let verb = pieces[..start].iter().rev().take(2).position(|it| it.is_among(&["is", "are"]));
        if let ([letter], Some(_)) = (&options[..], verb)
            && self.sentence.is_promise()
        {
            self.pin(letter, start);
        }
        let is_set = start > 0 && pieces[start - 1].is_among(&["{", "∈"]);
        let has_or = list.iter().any(|piece| piece.is_among(&["or", "또", "ま"]));
        let is_choice = options.len() > 1 && (is_set || has_or);
        let evidence = if is_choice { Evidence::Stated } else { Evidence::Implied };
        self.keep(Claim { options, evidence, ..self.draft(&numbers::LIST, start..start + length) });
        self.at = start + length;
        true
    }

    /// Takes "`S_{1,1}` and `S_{H,W}` are `.`" for equations.
    fn pin(&mut self, letter: &str, at: usize) {
        for subject in self.subject.clone() {
            if subject.as_name().is_some_and(|name| !name.index.is_empty()) {
                let comparisons =
                    vec![Comparison::new(subject, Relation::Equal, Expr::Text(letter.into()))];
                self.keep(Claim {
                    comparisons,
                    subject: Vec::new(),
                    ..self.draft(&places::CELL, at..at + 1)
                });
            }
        }
    }

    fn phrase(&mut self, phrase: &Phrase<Meaning>) {
        let pieces = phrase.pieces.clone();
        match phrase.meaning {
            Meaning::Rule(rule) => match rule.reads {
                // In "is 0 or 1", the number starts a list.
                Reads::Comparisons(_) | Reads::Hints(_) => {
                    let may_list =
                        rule.name == bounds::EQUALS.name || rule.name == bounds::HAS_LENGTH.name;
                    if !(may_list && self.list(pieces.end - 1)) {
                        self.compare(rule, pieces);
                    }
                }
                Reads::Letters(letters) => {
                    let letters = letters(&self.sentence.pieces[pieces.clone()]);
                    let options = letters.chars().map(String::from).collect();
                    let subject = self.subject_of(&pieces);
                    self.keep(Claim { options, subject, ..self.draft(rule, pieces) });
                }
                _ => {
                    let evidence =
                        if self.is_explaining() { Evidence::Implied } else { Evidence::Stated };
                    let claim = Claim {
                        subject: self.subject_of(&pieces),
                        evidence,
                        ..self.draft(rule, pieces.clone())
                    };
                    // Whatever it says of a letter, the letter is one of the word's.
                    let options = piece::literals(&self.sentence.pieces[pieces])
                        .into_iter()
                        .map(String::from);
                    let letters = Claim {
                        options: options.collect(),
                        evidence: Evidence::Implied,
                        ..claim.clone()
                    };
                    self.keep(claim);
                    if !letters.options.is_empty() {
                        self.keep(Claim { rule: &numbers::LIST, ..letters });
                    }
                }
            },
            Meaning::Of(Function::Sum)
                if !self.lenses.contains(&Function::Sum) || self.is_bounded =>
            {
                self.is_bounded = false;
                // In Korean and Japanese, the sum comes after its subject.
                if self.sentence.pieces[self.at].as_word().is_some_and(str::is_ascii) {
                    self.subject.clear();
                }
                self.lenses = vec![Function::Sum];
            }
            Meaning::Of(function) if !self.lenses.contains(&function) => {
                self.is_lens_used = false;
                self.lenses.push(function);
            }
            Meaning::NewSubject => {
                self.subject.clear();
                self.lenses.clear();
            }
            _ => {}
        }
    }

    fn compare(&mut self, rule: &'static Rule, pieces: Range<usize>) {
        let (Reads::Comparisons(compare) | Reads::Hints(compare)) = rule.reads else { return };
        let is_hint = matches!(rule.reads, Reads::Hints(_));
        // "Consists of n integers" gives no length.
        let sentence = self.sentence;
        let counts = |cue| sentence.cue_at(pieces.end - 1, cue).is_some();
        if rule.name == bounds::HAS_LENGTH.name
            && [Cue::Numbers, Cue::Rows, Cue::Words].into_iter().any(counts)
        {
            return;
        }
        let mut subjects = self.subject_of(&pieces);
        if counts(Cue::LengthLimit) && !self.lenses.contains(&Function::Length) {
            self.lenses.push(Function::Length);
        }
        let is_aside = is_hint || self.is_explaining();
        let evidence = if is_aside { Evidence::Implied } else { Evidence::Stated };
        if subjects.is_empty() {
            subjects.push(Expr::It);
        }
        self.is_bounded = true;
        for subject in subjects {
            let lenses = self.lenses.iter().rev().filter(|_| !is_hint);
            let seen = lenses.fold(subject, |inner, lens| inner.inside(*lens));
            for comparison in compare(seen, &self.sentence.pieces[pieces.clone()]) {
                let claim =
                    Claim { subject: Vec::new(), evidence, ..self.draft(rule, pieces.clone()) };
                let is_definition = rule.name == bounds::EQUALS.name;
                self.keep_comparisons(
                    Claim { comparisons: vec![comparison], ..claim },
                    !is_definition,
                );
            }
        }
    }

    /// A word such as "distinct" or "even" may stand before its subject, or after it.
    fn subject_of(&self, phrase: &Range<usize>) -> Vec<Expr> {
        let nouns = [Cue::Numbers, Cue::Words].into_iter().flat_map(|noun| {
            [phrase.start, phrase.end - 1, phrase.end].map(|at| self.sentence.cue_at(at, noun))
        });
        let noun_end = nouns.flatten().map(|noun| noun.pieces.end).max();
        let is_noun = self.sentence.pieces[phrase.end - 1].is_word("permutation");
        let after = self.sentence.pieces[noun_end.unwrap_or(0).max(phrase.end)..].iter();
        let listed = after.take_while(|piece| piece.is_joint() || piece.as_term().is_some());
        let mut names: Vec<Expr> = listed.filter_map(Piece::as_term).cloned().collect();
        names.retain(|term| term.as_name().is_some());
        let stands_before = noun_end.is_some() || is_noun;
        if names.is_empty() || !stands_before { self.subject.clone() } else { names }
    }
}

/// The constants and quoted texts that these pieces start with, and how many pieces they take.
fn options_at(pieces: &[Piece]) -> (Vec<String>, usize) {
    // As in "a 0 or a 1", and in "0's and 1's".
    let is_between = |piece: &Piece| {
        let is_plural = piece
            .as_term()
            .and_then(Expr::as_name)
            .is_some_and(|it| it.base == "s" && it.index.is_empty());
        piece.is_joint() || piece.is_among(&["a", "an", "'", "s"]) || is_plural
    };
    let listed = pieces.iter().take_while(|it| is_between(it) || it.as_option().is_some());
    let length =
        pieces[..listed.count()].iter().rposition(|it| !is_between(it)).map_or(0, |at| at + 1);
    (pieces[..length].iter().filter_map(Piece::as_option).collect(), length)
}
