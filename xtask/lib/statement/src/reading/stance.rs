//! How each part of a sentence is meant: whether it is stated at all, and of which inputs.
//!
//! That is decided here, once for a clause, by the few words that a language has for it. No rule
//! looks for a "not" or an "if" of its own.

use super::formula::Chain;
use super::pattern::{Phrase, Table};
use super::piece::{self, Piece};
use crate::expr::{Expr, Name, Relation};
use std::ops::Range;
use std::sync::LazyLock;

pub(crate) static MARKS: LazyLock<Table<Mark>> = LazyLock::new(|| Table::new(ROWS));

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stance {
    pub polarity: Polarity,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Polarity {
    #[default]
    Stated,
    Denied,
    /// It may be so, or it is not promised.
    Possible,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    #[default]
    AllInputs,
    /// The queries with these tags. In "if t = 1", the tag has a name.
    Queries { name: Option<Name>, tags: Vec<String> },
    /// Wherever some condition holds.
    Condition,
    /// A subtask or an example.
    SomeInputs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Guarantee,
    Negation,
    Possibility,
    /// It takes back a guarantee, and so reaches further than a possibility.
    Disclaimer,
    /// A disclaimer that follows what it speaks of, as in Korean and Japanese.
    LateDisclaimer,
    LateNegation,
    Condition,
    KindsOfQuery,
    Subtask,
    Example,
    /// A new clause, with the same scope.
    Conjunction,
    /// A new clause, with nothing of the last.
    Contrast,
    /// What follows says the same again.
    Restatement,
    /// The sentence helps the reader, and asks nothing of the input.
    Observation,
}

#[rustfmt::skip]
const ROWS: &[(Mark, &[&str])] = &[
    (Mark::Guarantee, &[
        "guaranteed | guarantee | guarantees | (may|can) (safely|) assume | additional (constraint|constraints)",
        "보장 | (경우|입력|것) 만 | (경우|입력) (는|은) (없|주어지지|존재하지) | 保証",
    ]),
    (Mark::Negation, &["no | not | never | none | neither | nor | cannot | without"]),
    (Mark::Possibility, &[
        "may | might | can | could | possibly | perhaps | maybe | sometimes | whether | allowed | acceptable",
        "not (necessarily|necessary|always) | need not | not (have|need|required) to | possible (that|for)",
    ]),
    (Mark::Disclaimer, &[
        "not (_|) (guaranteed|promised|assured|true|known|the case|certain|required) | unknown",
        "no (guarantee|guarantees|promise|promises|assurance|requirement) | without (a|any) guarantee",
        "(not|cannot|never) (_|) (assume|guarantee|promise|rely|expect|count on)",
        "(nothing|nobody|no one) (_|) (guarantees|promises|says|ensures|requires)",
    ]),
    (Mark::LateDisclaimer, &[
        "(지 않을|아닐|) 수 (도|) 있 (다|습|으|고|음|지) | 필요 (는|가) 없 | 보장 (되지 않|은 없|하지 않)",
        "とは限 | 保証 (され|は) (ない|ません|ていない|ていません|ありません) | (こと|場合) (も|が) あ | 可能性",
    ]),
    (Mark::LateNegation, &["지 (는|) 않 | 아니 | ではない | ではありません"]),
    (Mark::Condition, &[
        "(if|when|whenever|unless|in case|provided that|as long as) (@ (or 9)* ((and|or) @)*|\\( @ \\)|) | otherwise | except",
        "for (<every>|) ((#|,|and)* (\\( @ \\)|) (such that|with|where|satisfying)|) @ (or 9)*",
        "@ (implies|⇒|→) | so that | (in|for) the (easy|hard|easier|harder|other|previous|original) version",
        "라면 | 이면 | 경우 | 다면 | (@|) (ならば|のとき) | 場合 | とき",
    ]),
    (Mark::KindsOfQuery, &[
        "(for|in|when) (<every>|a|an|the|) <kinds of query> | if (the|its) (<query>|) <kind> is 9",
    ]),
    (Mark::Subtask, &[
        "subtask | subtasks | sub - (task|tasks) | partial (score|scores|credit|points|marks) | hacks | pretests",
        "(for|worth|get|earn|score|receive|obtain|gain) (_|) (_|) 9 (_|) (points|point|pts|marks) | \\( 9 (points|pts|marks|%) \\)",
        "9 (points|pts|marks) (:|—|–|-|for|if|will be|are) | 9 (%|percent) of | for 9 (%|percent)",
        "(in|for|on) (the|) (first|) (<tests>|input|group|groups|test group|test set|batch) 9",
        "(in|for|on) the first <number> <tests> | (half|some|most|several) (of|) (the|all|) <tests>",
        "(<tests>|input|group|groups|batch) 9 (–|—|to|through|and|,|9)* (satisfy|satisfies|have|has|will|:)",
        "서브태스크 | 부분 (문제|점수) | 9 점 | 9 % 의 | 部分点 | 小課題 | 9 点",
    ]),
    (Mark::Example, &[
        "for (example|instance) | (in|for) (the|this|our) (<ordinal>|) (example|examples|sample|samples)",
        "예를 들 | 예제 | 例えば",
    ]),
    (Mark::Conjunction, &[
        "and (is|are|has|have|contains|consists|does|do|there|it|they|the|all|each|every|its|their|that) | , and",
        "— | – | 고 | 며 | であり",
    ]),
    (Mark::Contrast, &["; | but | however | although | though | whereas | yet | 지만"]),
    (Mark::Restatement, &["that is | in other words | (more|) formally | equivalently | namely | 즉 | すなわち | つまり"]),
    (Mark::Observation, &[
        "(can|could) (also|) be (shown|proved|proven) | (we|one) can (show|prove)",
        "constraints (of (this|the) problem|) (guarantee|ensure)",
        "(under|with) (the|these|) (given|) (constraints|restrictions)",
        "9 (-|) bit | long long | (not|) fit (in|into)",
        "no (additional|other|further|) (limit|limits|constraint|constraints|bound|restriction|restrictions)",
        "not (limited|bounded|restricted|constrained) | see the | do not forget | recall | remember",
    ]),
];

/// What holds from the start of a clause on.
#[derive(Clone, Default)]
struct Clause {
    stance: Stance,
    /// Whether its polarity outlasts an "and", as that of "it is not guaranteed that" does.
    is_disclaimed: bool,
    /// A mark that follows what it speaks of reaches back to this piece.
    start: usize,
}

/// What the stances of a sentence depend on, besides its own marks.
pub(crate) struct Setting<'a> {
    /// That of the line which heads its list.
    pub inherited: Stance,
    /// A mark in one of these belongs to that phrase, as the "not" of "does not exceed" does.
    pub phrases: &'a [Range<usize>],
    /// A negation before one of these ends with it, as in "not necessarily distinct integers".
    pub nouns: Vec<Range<usize>>,
    /// If so, a late "if" tells what a value means, and does not limit what was said before.
    pub describes_lines: bool,
}

/// The stance of each piece.
pub(crate) fn read(pieces: &[Piece], marks: &[Phrase<Mark>], setting: &Setting) -> Vec<Stance> {
    let is_disclaimed = setting.inherited.polarity != Polarity::Stated;
    let opening = Clause { stance: setting.inherited.clone(), is_disclaimed, start: 0 };
    let mut clause = opening.clone();
    let mut outer: Vec<Clause> = Vec::new();
    let mut stances: Vec<Stance> = Vec::new();
    let mut depths: Vec<usize> = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        if setting.nouns.iter().any(|noun| noun.end == at) {
            clause.end_negation();
        }
        let is_own = |mark: &&Phrase<Mark>| {
            let covers =
                |phrase: &Range<usize>| phrase.contains(&at) && mark.pieces.end <= phrase.end;
            mark.pieces.start == at && !setting.phrases.iter().any(covers)
        };
        if let Some(mark) = marks.iter().find(is_own) {
            if let Some(scope) = scope_of(mark.meaning, &pieces[mark.pieces.clone()]) {
                let is_english = piece.as_word().is_some_and(str::is_ascii);
                let limits_earlier = mark.meaning != Mark::Example
                    && (!setting.describes_lines || !outer.is_empty());
                if limits_earlier || !is_english {
                    let earlier = &mut stances[clause.start.min(at)..];
                    earlier.iter_mut().for_each(|stance| stance.scope = scope.clone());
                }
                clause.stance.scope = scope;
                clause.start = clause.start.max(start_of_next_claim(pieces, mark));
            } else if let Some(polarity) = late_polarity(pieces, mark) {
                let own = (clause.start..at).filter(|&earlier| depths[earlier] == outer.len());
                own.for_each(|earlier| stances[earlier].polarity = polarity);
                clause.stance.polarity = polarity;
            } else if mark.meaning == Mark::Contrast {
                clause = Clause { start: at, ..opening.clone() };
            } else {
                clause.turn(mark.meaning, at);
            }
        }
        if piece.is_word("(") {
            outer.push(clause.clone());
            clause.start = at;
            if matches!(pieces.get(at + 1), Some(Piece::Chain(_))) {
                clause.end_negation();
            }
        } else if piece.is_word(")") {
            clause = outer.pop().unwrap_or(clause);
        }
        stances.push(clause.stance.clone());
        depths.push(outer.len());
    }
    stances
}

impl Clause {
    fn turn(&mut self, mark: Mark, at: usize) {
        match mark {
            Mark::Negation if self.stance.polarity == Polarity::Stated => {
                self.stance.polarity = Polarity::Denied;
            }
            Mark::Possibility => self.stance.polarity = Polarity::Possible,
            Mark::Disclaimer => {
                self.stance.polarity = Polarity::Possible;
                self.is_disclaimed = true;
            }
            Mark::Conjunction => {
                self.end_negation();
                if self.stance.scope == Scope::AllInputs {
                    self.start = self.start.max(at);
                }
            }
            _ => {}
        }
    }

    fn end_negation(&mut self) {
        if !self.is_disclaimed {
            self.stance.polarity = Polarity::Stated;
        }
    }
}

/// What a mark makes of the words before it, as in "their order is not guaranteed".
fn late_polarity(pieces: &[Piece], mark: &Phrase<Mark>) -> Option<Polarity> {
    let is_last = pieces.get(mark.pieces.end).is_none_or(Piece::is_punctuation);
    match mark.meaning {
        Mark::LateNegation => Some(Polarity::Denied),
        Mark::LateDisclaimer => Some(Polarity::Possible),
        Mark::Disclaimer if is_last => Some(Polarity::Possible),
        _ => None,
    }
}

/// In "if A, then B, and if C, then D", the second condition does not reach back to B. In "B if A,
/// and D if C" it reaches back to D.
fn start_of_next_claim(pieces: &[Piece], mark: &Phrase<Mark>) -> usize {
    let is_leading = !pieces[..mark.pieces.start].iter().any(|it| matches!(it, Piece::Chain(_)));
    if is_leading { pieces.len() } else { mark.pieces.end }
}

/// `None` if the mark limits nothing, as "if i ≠ j" does not.
fn scope_of(mark: Mark, pieces: &[Piece]) -> Option<Scope> {
    match mark {
        Mark::Subtask | Mark::Example => Some(Scope::SomeInputs),
        Mark::KindsOfQuery => Some(Scope::Queries { name: None, tags: piece::tags(pieces) }),
        Mark::Condition => {
            let chains: Vec<&Chain> = pieces.iter().filter_map(Piece::as_chain).collect();
            let runs_through = pieces[0].is_word("for")
                && pieces.len() <= 3
                && chains
                    .iter()
                    .flat_map(|it| &it.lists[0])
                    .flat_map(Expr::names)
                    .all(|it| it.index.is_empty());
            if runs_through || !chains.is_empty() && chains.iter().all(|it| it.is_about_positions())
            {
                return None;
            }
            Some(tagged(&chains, pieces).unwrap_or(Scope::Condition))
        }
        _ => None,
    }
}

/// The scope of "if t = 1 or t = 2".
fn tagged(chains: &[&Chain], pieces: &[Piece]) -> Option<Scope> {
    let name = chains.first()?.lists[0][0].as_name()?;
    let mut tags = Vec::new();
    for chain in chains {
        let is_own = chain.lists[0].iter().map(Expr::as_name).eq([Some(name)]);
        if !is_own || chain.relations != [Relation::Equal] {
            return None;
        }
        for value in &chain.lists[1] {
            tags.push(value.as_option()?);
        }
    }
    let last_chain = pieces.iter().rposition(|piece| piece.as_chain().is_some())?;
    tags.extend(piece::tags(&pieces[last_chain + 1..]));
    let is_plain = !pieces.iter().any(|piece| piece.is_word("unless"));
    is_plain.then(|| Scope::Queries { name: Some(name.clone()), tags })
}
