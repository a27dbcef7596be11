//! How the values of an array, or of a block's lines, stand to each other.

use super::rule::{Found, Reads, Rule, Said, some};
use super::{graphs, resolve};
use crate::binding::{Context, Evidence, Fact, Finding, Trait};
use crate::expr::{Comparison, Expr, Function, Relation, SlotId};
use crate::page::Part;
use crate::reading::{Cue, piece};

pub(crate) const RULES: &[&Rule] = &[
    &DISTINCT,
    &PERMUTATION,
    &SORTED,
    &INCREASING,
    &DESCENDING,
    &DECREASING,
    &SYMMETRIC,
    &ADJACENCY_MATRIX,
    &BALANCED,
    &SAME_LENGTH,
];

static DISTINCT: Rule = Rule {
    name: "distinct",
    phrases: &[
        "(pairwise|mutually|) (distinct|different|unique) (from each other|from one another|)",
        "(<is>|lie|stand) (at|in|on) (pairwise|) (distinct|different) _",
        "no two (of (the|them)|) (_|#|) (_|) (coincide|<is> (the (exact|) same|equal|identical))",
        "no two (of (the|them)|) _ (_|) (have|share|occupy|<is> (at|in|on)) the same (position|location|coordinates|<cell>|point|place)",
        "(no|<lacks>) (two equal|duplicate|repeated) _ | no duplicates",
        "no _ (of _|) (appears|occurs|is (given|listed|mentioned)) (twice|more than once)",
        "(appears|occurs|is (given|listed|mentioned|contained)) (at most|no more than) once",
        "서로 (다르|다른|다릅) | 모두 (다르|다른|다릅) | 중복되(지 않|는 _ (는|은) 없)",
        "相異な | 互いに異な | (全て|すべて) 異な",
    ],
    reads: Reads::Facts(distinct),
};

/// It is said of an array, of the values on one line, or of whole lines.
fn distinct(said: &Said) -> Found {
    let Said { claim, context, .. } = said;
    if !is_about_the_input(said) {
        return distinct_places(said);
    }
    let are_arrays = said.named().into_iter().any(|slot| context.is_array(slot));
    let are_runs = claim.names().iter().any(|name| name.last.is_some());
    if claim.subject.len() > 1 && are_runs && !said.sentence().mentions(&["each"]) {
        // No value of one is a value of another, which a shape cannot say.
        let own = said.named().into_iter().map(|slot| all_differ(context, vec![slot]));
        return some(own.chain([Fact::Unsayable]).map(Fact::stated));
    }
    if claim.subject.len() > 1 && !are_arrays && !are_runs {
        return differ_from_each_other(said);
    }
    let is_tuple = matches!(claim.subject[..], [Expr::Call(Function::Tuple, _)]);
    let slots = said.meant(|slot| context.is_series(slot));
    let line = context.line_of(*slots.first()?);
    let are_singles = slots.iter().all(|&slot| line.contains(&slot) && !context.is_array(slot));
    if let Some(found) = graphs::distinct_edges(said, &slots) {
        return Some(found);
    }
    if is_tuple || are_singles {
        let names_parts = said.sentence().mentions(&["endpoint", "numbers", "values", "integers"]);
        let is_clear = is_tuple || slots.len() == 1 || slots.len() == 2 && !names_parts;
        let evidence = if is_clear { Evidence::Stated } else { Evidence::Guessed };
        return Some(vec![all_differ(context, slots).found(evidence)]);
    }
    let evidence = said.evidence_for(&slots);
    // "Each line has m distinct integers" says nothing of two lines.
    let is_of_one_line = |slot| context.is_array(slot) && said.sentence().describes_lines();
    let fact = |slot| {
        if is_of_one_line(slot) {
            Fact::Trait(slot, Trait::Distinct)
        } else {
            all_differ(context, vec![slot])
        }
    };
    some(slots.into_iter().map(|slot| fact(slot).found(evidence)))
}

/// A story's things that stand "at distinct positions" are likely the input's last list.
fn distinct_places(said: &Said) -> Found {
    let context = said.context;
    let nouns = ["positions", "locations", "location", "coordinates"];
    let next = said.sentence().pieces.get(said.claim.pieces.end);
    let is_said_again =
        said.claims.iter().any(|it| it.is(&DISTINCT) && it.evidence == Evidence::Stated);
    if is_said_again || !said.has_word(&nouns) && !next.is_some_and(|it| it.is_among(&nouns)) {
        return None;
    }
    let line = context.line_of(context.slots().rfind(|&slot| context.is_series(slot))?);
    Some(vec![all_differ(context, line).found(Evidence::Guessed)])
}

/// Such as "a and b are distinct".
fn differ_from_each_other(said: &Said) -> Found {
    let subject = &said.claim.subject;
    // A point `P` is two slots.
    if said.named().len() != said.claim.names().len() {
        return None;
    }
    let mut found = Vec::new();
    for (at, first) in subject.iter().enumerate() {
        for second in &subject[at + 1..] {
            let differ = Comparison::new(first.clone(), Relation::Unequal, second.clone());
            found.extend(resolve::comparisons(said, &[differ])?);
        }
    }
    Some(found)
}

pub(crate) fn all_differ(context: &Context, slots: Vec<SlotId>) -> Fact {
    // Rows that have their own counts are separate lists, and no table.
    let is_table = |slot| {
        let counters = context.count(slot).map(Expr::slots).unwrap_or_default();
        context.mention(slot).is_some_and(|mention| mention.rows.is_some())
            && counters.into_iter().all(|counter| context.rows(counter).is_none())
    };
    match slots[..] {
        [array] if context.is_array(array) && !is_table(array) => {
            Fact::Trait(array, Trait::Distinct)
        }
        _ => Fact::Distinct(slots),
    }
}

/// A story, or the meaning of a value, uses such words for much else. There they count only in
/// "you are given n distinct integers", and in "all … are distinct".
fn is_about_the_input(said: &Said) -> bool {
    /// No more pieces than this stand between "given" and the word.
    const REACH: usize = 5;
    let sentence = said.sentence();
    if said.claim.evidence == Evidence::Stated || said.pieces()[0].as_word().is_none() {
        return true;
    }
    let (start, end) = (said.claim.pieces.start, said.claim.pieces.end);
    let before = &sentence.pieces[..start];
    let is_given = before.iter().rev().take(REACH).any(|piece| piece.is_word("given"));
    let is_of_numbers = sentence.cue_at(end, Cue::Numbers).is_some();
    let is_said_of_all = before.iter().any(|piece| piece.is_word("all"))
        && before.last().is_some_and(|piece| piece.is_word("are"));
    let has_constraints =
        said.context.reading.sentences.iter().any(|it| it.part == Part::Constraints);
    if said.is_in_story() {
        let is_clear =
            !said.named().is_empty() || said.meant(|it| said.context.is_series(it)).len() == 1;
        !has_constraints && is_clear && (is_given || is_said_of_all && !said.named().is_empty())
    } else {
        is_of_numbers
            || is_said_of_all
            || said.has_word(&["order", "순"])
            || said.claim.is(&BALANCED)
    }
}

static PERMUTATION: Rule = Rule {
    name: "permutation",
    phrases: &[
        "(permutation|permutations|obtained by permuting) (of (size|length) #|(of|) (the|) (integers|numbers|) (from|) \
         (# (to|through) #|(\\(|{|) (# ,)* … (,|) # (\\)|}|)|#)|)",
        "(each|every) (integer|number) from # to # (appears|occurs) (exactly|) once",
        "(contains|contain) (# ,)* … , # exactly once",
        "순열 | (# 부터 # 까지 (의|) (자연수|정수|수) (가|를|)|) 한 번씩 (등장|주어|포함)",
        "順列 | 並べ替え | 並び替え",
    ],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let mut named = said.named();
        named.retain(|&slot| context.is_series(slot));
        let is_explicit = !named.is_empty() && !said.is_in_story();
        let evidence = if is_explicit { Evidence::Stated } else { Evidence::Implied };
        let slots = if is_explicit {
            named
        } else {
            context.slots().filter(|&it| context.is_array(it)).collect()
        };
        let found = some(slots.into_iter().flat_map(|slot| permutation(context, slot, evidence)));
        // A description may speak of a permutation that is not in the input.
        found.or_else(|| (said.claim.evidence != Evidence::Stated).then(Vec::new))
    }),
};

/// Nothing, unless the samples are permutations.
pub(crate) fn permutation(context: &Context, slot: SlotId, evidence: Evidence) -> Vec<Finding> {
    let Some(count) = context.count(slot) else { return Vec::new() };
    let column = &context.columns[slot];
    let start =
        if context.is_array(slot) { column.permutation_start() } else { column.integers().min() };
    let Some(start @ 0..=1) = start else { return Vec::new() };
    let facts = [
        if context.is_array(slot) {
            Fact::Trait(slot, Trait::Distinct)
        } else {
            Fact::Distinct(vec![slot])
        },
        Fact::at_most(Expr::Integer(start), Expr::Slot(slot)),
        Fact::at_most(Expr::Slot(slot), count.clone().plus(start - 1)),
    ];
    facts.map(|fact| fact.found(evidence)).into()
}

static SORTED: Rule = Rule {
    name: "sorted",
    phrases: &[
        "(sorted in|) (non (-|) (decreasing|descending)|nondecreasing) (order|) | sorted",
        "비내림차순",
        "広義単調増加",
    ],
    reads: Reads::Facts(|said| in_order(said, Trait::Sorted, Trait::Sorted)),
};

static INCREASING: Rule = Rule {
    name: "increasing",
    phrases: &[
        "(sorted in|) (strictly|) (increasing|ascending) (order|)",
        "오름차순 | 증가하는 순",
        "昇順",
    ],
    reads: Reads::Facts(|said| in_order(said, Trait::Increasing, Trait::Sorted)),
};

static DESCENDING: Rule = Rule {
    name: "descending",
    phrases: &[
        "(sorted in|) (non (-|) (increasing|ascending)|nonincreasing) (order|)",
        "비오름차순",
        "広義単調減少",
    ],
    reads: Reads::Facts(|said| in_order(said, Trait::Descending, Trait::Descending)),
};

static DECREASING: Rule = Rule {
    name: "decreasing",
    phrases: &[
        "(sorted in|) (strictly|) (decreasing|descending) (order|)",
        "내림차순 | 감소하는 순",
        "降順",
    ],
    reads: Reads::Facts(|said| in_order(said, Trait::Decreasing, Trait::Descending)),
};

/// The rule for `a_1 < … < a_n`, with this sign.
pub(crate) fn of_sign(sign: char) -> Option<&'static Rule> {
    Some(match sign {
        '<' => &INCREASING,
        '≤' => &SORTED,
        '>' => &DECREASING,
        '≥' => &DESCENDING,
        _ => return None,
    })
}

/// "Ascending" may allow equal neighbours, as a sample can show.
fn in_order(said: &Said, order: Trait, with_ties: Trait) -> Found {
    let context = said.context;
    with_trait(
        said,
        |slot| context.is_series(slot),
        |slot| {
            if context.columns[slot].has_ties(context.is_array(slot)) { with_ties } else { order }
        },
    )
}

fn with_trait(said: &Said, suits: impl Fn(SlotId) -> bool, of: impl Fn(SlotId) -> Trait) -> Found {
    let slots = said.meant(suits);
    let evidence = match is_about_the_input(said) {
        true => said.evidence_for(&slots),
        false if said.is_in_story() => return None,
        false => Evidence::Guessed,
    };
    some(slots.into_iter().map(|slot| Fact::Trait(slot, of(slot)).found(evidence)))
}

static SYMMETRIC: Rule = Rule {
    name: "symmetric",
    phrases: &["symmetric | symmetrical", "대칭", "対称"],
    reads: Reads::Facts(|said| {
        with_trait(said, |slot| is_table(said.context, slot), |_| Trait::Symmetric)
    }),
};

fn is_table(context: &Context, slot: SlotId) -> bool {
    context.rows(slot).is_some() && (context.is_array(slot) || context.is_word(slot))
}

static ADJACENCY_MATRIX: Rule = Rule {
    name: "adjacency-matrix",
    phrases: &["adjacency matrix of (a|an|the) (simple|undirected|,)* graph"],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let slot = *said.meant(|slot| is_table(context, slot)).first()?;
        let zero = if context.is_word(slot) { Expr::Text("0".into()) } else { Expr::Integer(0) };
        let diagonal = Expr::Call(Function::Element, vec![Expr::Slot(slot), Expr::Row]);
        let facts = [
            said.has_word(&["undirected"]).then_some(Fact::Trait(slot, Trait::Symmetric)),
            said.has_word(&["simple"]).then(|| Fact::holds(diagonal, Relation::Equal, zero)),
            context.is_word(slot).then(|| Fact::Letters(slot, vec!['0', '1'])),
        ];
        Some(facts.into_iter().flatten().map(Fact::stated).collect())
    }),
};

static BALANCED: Rule = Rule {
    name: "balanced",
    phrases: &[
        "(regular|balanced|correct|valid) (bracket|parentheses|parenthesis) (sequence|string)",
        "올바른 괄호",
        "正しい括弧列",
    ],
    reads: Reads::Facts(|said| {
        let found = with_trait(said, |slot| said.context.is_word(slot), |_| Trait::Balanced)?;
        let letters = |it: &Finding| {
            Fact::Letters(it.fact.slots()[0], vec!['(', ')']).found(Evidence::Implied)
        };
        Some(found.iter().map(letters).chain(found.clone()).collect())
    }),
};

static SAME_LENGTH: Rule = Rule {
    name: "same-length",
    phrases: &[
        "(have|has|of|<is> of) (the|) (same|equal) (length|lengths) | lengths (of # and #|) are (equal|the same)",
        "길이 (는|가) (모두|서로|) 같 | 長さは (全て|すべて|) 等しい",
    ],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let inside = piece::terms(said.pieces()).into_iter().flat_map(Expr::names);
        let mut words: Vec<SlotId> =
            inside.flat_map(|name| said.slots_of(name)).chain(said.named()).collect();
        if words.is_empty() {
            words = context.slots().collect();
        }
        words.retain(|&slot| context.is_word(slot));
        let length = |slot| context.variable(slot);
        match words[..] {
            [rows] if context.is_series(rows) => {
                let [least, most] =
                    [Function::Min, Function::Max].map(|end| length(rows).inside(end));
                Some(vec![Fact::holds(least, Relation::Equal, most).stated()])
            }
            _ => some(words.windows(2).map(|pair| {
                Fact::holds(length(pair[1]), Relation::Equal, length(pair[0])).stated()
            })),
        }
    }),
};
