//! How often a letter, a value or a kind of query occurs.

use super::rule::{Found, Reads, Rule, Said, some};
use super::{letters, resolve};
use crate::binding::{Evidence, Fact, Finding};
use crate::expr::{Comparison, Expr, Function, Relation, SlotId};
use crate::reading::{Piece, piece};
use crate::structure::Step;

pub(crate) const RULES: &[&Rule] =
    &[&LETTER_COUNT, &CELL_COUNT, &VALUE_COUNT, &SOME_POSITIVE, &NO_SUCH_DIGIT, &QUERY_OCCURS];

static LETTER_COUNT: Rule = Rule {
    name: "letter-count",
    phrases: &[
        "(there <is>|) (<how many>|only one) (occurrence|occurrences|of|the|letter|character|symbol|<cell>|(represented|marked|denoted) (as|by|with))* ' (\\'|) (s|)",
        "(one|two|#) (occurrences of|<cell> (represented|marked) (as|by|with)|) ' (\\'|) (s|)",
        "(each of|) (the|) (<letter>|) ' ((,|and)* ')* (each|) (appears|appear|occurs|occur|exists|exist) (in (the|) _ (_|)|) (exactly|at least|at most|only) (once|twice|# times)",
        "' (는|은|가|이) (정확히|항상|) (하나|한 개|한 번) | ' (は|が) ちょうど (#|一) (つ|個|回)",
    ],
    reads: Reads::Facts(|said| {
        let is_bare = !said.pieces().iter().any(|piece| piece.is_among(QUANTIFIERS));
        if said.is_in_story() || is_bare && !said.sentence().is_promise() {
            return Some(Vec::new());
        }
        let after = &said.sentence().pieces[said.claim.pieces.end..];
        if let [or, Piece::Literal(_), ..] = after
            && or.is_among(&["or", ","])
        {
            // "At least one 'a' or 'b'" counts neither.
            return None;
        }
        if said.sentence().mentions(&["이상", "이하"]) {
            // "Or more" and "or fewer" come after the phrase, so its number is not exact.
            return None;
        }
        let letters = piece::literals(said.pieces()).into_iter();
        let found: Option<Vec<Vec<Finding>>> =
            letters.map(|letter| of_letter(said, letter)).collect();
        some(found?.concat())
    }),
};

const QUANTIFIERS: &[&str] =
    &["exactly", "precisely", "least", "most", "more", "only", "하", "한", "ち"];

fn of_letter(said: &Said, letter: &str) -> Found {
    let context = said.context;
    let value = match letter.parse() {
        Ok(number) if !context.slots().any(|slot| context.is_word(slot)) => Expr::Integer(number),
        _ => Expr::Text(letter.into()),
    };
    let is_text = value.as_text().is_some();
    let slots =
        said.meant(|slot| if is_text { context.is_word(slot) } else { context.is_series(slot) });
    // `S_i` is one row, where `S` and `S_{i,j}` are the whole grid.
    let is_row = |it: &Expr| {
        it.as_name().is_some_and(|name| name.indices().len() == 1 && name.last.is_none())
    };
    let function =
        if said.claim.subject.iter().any(is_row) { Function::CountInLine } else { Function::Count };
    let evidence = said.evidence_for(&slots);
    let counted =
        |slot| how_many(said, Expr::Call(function, vec![Expr::Slot(slot), value.clone()]));
    let facts: Option<Vec<Fact>> = slots.into_iter().map(counted).collect();
    some(facts?.into_iter().map(|fact| fact.found(evidence)))
}

/// That `count` is as the phrase says.
fn how_many(said: &Said, count: Expr) -> Option<Fact> {
    let context = said.context;
    let is_existence = said.has_word(&["exists"]) && !said.has_word(QUANTIFIERS);
    let number = piece::number(said.pieces()).filter(|_| !is_existence).unwrap_or(Expr::Integer(1));
    let number = context.glossary.count(context.layout, &number)?;
    let comparison = if said.has_word(&["most"]) || said.has_word(&["than"]) {
        Comparison::at_most(count, number)
    } else if said.has_word(&["least", "more"]) || is_existence {
        Comparison::at_most(number, count)
    } else {
        Comparison::new(count, Relation::Equal, number)
    };
    Some(Fact::Either(vec![comparison]))
}

/// The letter is named by what it stands for.
static CELL_COUNT: Rule = Rule {
    name: "cell-count",
    phrases: &[
        "(there (<is>|exists)|) <how many> _ (<cell>|tile|tiles) | there <is> <how many> _ ((on|in) the _|)",
        "(there (<is>|exists)|) <how many> <cell> (that|which|<is>|already|painted|colored)* _",
    ],
    reads: Reads::Facts(|said| {
        if said.is_in_story() {
            return Some(Vec::new());
        }
        let thing = said.pieces().split(|piece| piece.is_among(&["on", "in"])).next()?;
        let mut words = thing.iter().rev().filter_map(Piece::as_word);
        let word =
            words.find(|word| !["cell", "square", "tile"].iter().any(|it| word.starts_with(it)))?;
        of_letter(said, &letters::standing_for(said.context, word.trim_end_matches('s'))?)
    }),
};

static VALUE_COUNT: Rule = Rule {
    name: "value-count",
    phrases: &[
        "(there (<is>|exists) (<how many>|a|an|)|<how many>) (index|pair|integer|<cell>|<query>|) (#|) (\\( @ \\)|) (such that|with|satisfying) @",
        "<how many> of (the|) # <is> (equal to|) 9",
    ],
    reads: Reads::Facts(value_count),
};

fn value_count(said: &Said) -> Found {
    let context = said.context;
    let pieces = said.pieces();
    let comparison = match (pieces.last()?, &piece::terms(pieces)[..]) {
        (Piece::Chain(chain), _) => {
            <[Comparison; 1]>::try_from(chain.comparisons()).ok()?[0].clone()
        }
        (_, [.., name, value]) => {
            Comparison::new((*name).clone(), Relation::Equal, (*value).clone())
        }
        _ => return None,
    };
    if said.is_in_story() || comparison.relation == Relation::Unequal {
        return None;
    }
    if comparison.relation != Relation::Equal {
        return some_value_with(said, comparison);
    }
    let value = comparison.right.as_option()?;
    let Some(&slot) = said.slots_of(comparison.left.as_name()?).first() else {
        return occurs(said, vec![value]);
    };
    let value =
        if context.is_word(slot) { Expr::Text(value) } else { Expr::Integer(value.parse().ok()?) };
    let count = Expr::Call(Function::Count, vec![Expr::Slot(slot), value]);
    let fact = if said.has_word(QUANTIFIERS) {
        how_many(said, count)?
    } else {
        Fact::at_most(Expr::Integer(1), count)
    };
    Some(vec![fact.stated()])
}

/// Some value is at least a constant if the largest is.
fn some_value_with(said: &Said, mut comparison: Comparison) -> Found {
    let is_some = !said.has_word(&["exactly", "most", "than"]) && !said.has_word(&["two", "three"]);
    match (comparison.left.constant(), comparison.right.constant()) {
        (Some(_), None) if is_some => comparison.right = comparison.right.inside(Function::Max),
        (None, Some(_)) if is_some => comparison.left = comparison.left.inside(Function::Min),
        _ => return None,
    }
    resolve::comparisons(said, &[comparison])
}

static SOME_POSITIVE: Rule = Rule {
    name: "some-positive",
    phrases: &[
        "at least one (of (the|) (numbers|elements|) #|element|number) is (positive|greater than zero)",
    ],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let names = piece::terms(said.pieces()).into_iter().flat_map(Expr::names);
        let named = names.flat_map(|name| said.slots_of(name)).next();
        let slot = named.or_else(|| said.meant(|it| context.is_array(it)).first().copied())?;
        Some(vec![Fact::at_most(Expr::Integer(1), Expr::Slot(slot).inside(Function::Max)).stated()])
    }),
};

static NO_SUCH_DIGIT: Rule = Rule {
    name: "no-such-digit",
    phrases: &["none of (the digits (of|in) # (and #|)|which) is (9|')"],
    reads: Reads::Facts(|said| {
        let digit = said.pieces().last()?.as_option()?;
        let names = piece::terms(said.pieces()).into_iter().flat_map(Expr::names);
        let mut slots: Vec<SlotId> = names.flat_map(|name| said.slots_of(name)).collect();
        if slots.is_empty() {
            slots = said.meant(|slot| said.context.is_word(slot));
        }
        let count = |slot| {
            Expr::Call(Function::CountInLine, vec![Expr::Slot(slot), Expr::Text(digit.clone())])
        };
        some(
            slots
                .into_iter()
                .map(|slot| Fact::holds(count(slot), Relation::Equal, Expr::Integer(0)).stated()),
        )
    }),
};

static QUERY_OCCURS: Rule = Rule {
    name: "query-occurs",
    phrases: &["(there (<is>|exists|will be) (at least one|a|an|one or more)|at least one) \
         (<kinds of query>|' <query>|<query> (is|has|in|of|the|<kind>)* (9|'))"],
    reads: Reads::Facts(|said| {
        let mut tags = piece::tags(said.pieces());
        // "Of the first or second type" promises neither.
        tags.dedup();
        if tags.len() == 1 { occurs(said, tags) } else { None }
    }),
};

/// The queries are a `one of`, or else lines whose first value is their tag.
fn occurs(said: &Said, tags: Vec<String>) -> Found {
    let context = said.context;
    let tag = tags.into_iter().next()?;
    let has_tag =
        |step: &Step| matches!(step, Step::OneOf(forms) if forms.iter().any(|it| it.0 == tag));
    if let Some(step) = context.layout.steps.iter().position(has_tag) {
        return Some(vec![Fact::Occurs { step, tag }.stated()]);
    }
    let number: i128 = tag.parse().ok()?;
    let is_tag = |slot: &SlotId| {
        const MOST_KINDS: i128 = 9;
        context.rows(*slot).is_some()
            && context.line_of(*slot)[0] == *slot
            && context.columns[*slot].integers().max().is_some_and(|most| most <= MOST_KINDS)
    };
    let slot = context.slots().rfind(is_tag)?;
    let count = Expr::Call(Function::Count, vec![Expr::Slot(slot), Expr::Integer(number)]);
    Some(vec![Fact::at_most(Expr::Integer(1), count).found(Evidence::Stated)])
}
