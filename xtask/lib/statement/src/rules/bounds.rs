//! Comparisons that are made in words.

use super::rule::{Reads, Rule};
use crate::expr::{Comparison, Expr, Function, Operator, Relation};
use crate::reading::{Piece, piece};

pub(crate) const RULES: &[&Rule] = &[
    &AT_MOST,
    &AT_LEAST,
    &BETWEEN,
    &EQUALS,
    &DIFFERS,
    &SIGN,
    &HAS_LENGTH,
    &MAY_BE_EMPTY,
    &PARITY,
    &MULTIPLE,
];

static AT_MOST: Rule = Rule {
    name: "at-most",
    phrases: &[
        "((may|can) (be|contain|have|)|) <at most> # | # or (less|fewer) | (less|smaller|fewer) than #",
        "((none|neither) (of (them|which)|)|) exceeds #",
        "최대 # | # (개|명|자|글자|자리|) (이하|미만|보다 작거나 같(은|)|보다 작(은|)|(을|를|이|가|) 넘지 않(는|)|보다 크지 않(은|))",
        "# (文字|) (以下|未満) | # を超え(ない|ません) | 高々 #",
    ],
    reads: Reads::Comparisons(|subject, pieces| {
        let gap = is_strict(pieces, &["less", "smaller", "fewer", "미", "작", "未"]);
        each(pieces, |limit| Comparison::new(subject.clone(), Relation::Below(gap.into()), limit))
    }),
};

static AT_LEAST: Rule = Rule {
    name: "at-least",
    phrases: &[
        "(at least|(no|not) (less|smaller|fewer) than|greater than or equal to|≥) # | # or (more|greater)",
        "(greater|more|larger) than #",
        "최소 # | # (개|명|자|글자|) (이상|초과|보다 크거나 같(은|)|보다 (크|큰))",
        "# (文字|) 以上 | # より大きい",
    ],
    reads: Reads::Comparisons(|subject, pieces| {
        let gap = is_strict(pieces, &["greater", "more", "larger", "초", "크", "큰", "大"]);
        each(pieces, |limit| Comparison::new(limit, Relation::Below(gap.into()), subject.clone()))
    }),
};

/// Whether it has one of these words, and no "or equal" to soften it.
fn is_strict(pieces: &[Piece], words: &[&str]) -> bool {
    let has = |words| pieces.iter().any(|piece| piece.is_among(words));
    has(words) && !has(&["or", "거"])
}

fn each(pieces: &[Piece], compare: impl Fn(Expr) -> Comparison) -> Vec<Comparison> {
    piece::terms(pieces).into_iter().cloned().map(compare).collect()
}

static BETWEEN: Rule = Rule {
    name: "between",
    phrases: &[
        "between 9 and # | from 9 (to|through) # | <is> between # and # | (range|interval|segment|∈) (of|) [ # (,|;) # ]",
        "# (부터|에서) # (까지|사이) | # ~ #",
    ],
    reads: Reads::Comparisons(|subject, pieces| {
        let [low, high] = piece::terms(pieces)[..] else { return Vec::new() };
        vec![
            Comparison::at_most(low.clone(), subject.clone()),
            Comparison::at_most(subject, high.clone()),
        ]
    }),
};

pub(crate) static EQUALS: Rule = Rule {
    name: "equals",
    phrases: &["(is|be|equals|equal to|is equal to|is exactly) #"],
    reads: Reads::Comparisons(|subject, pieces| {
        each(pieces, |value| Comparison::new(subject.clone(), Relation::Equal, value))
    }),
};

static DIFFERS: Rule = Rule {
    name: "differs",
    phrases: &[
        "(<is> (not|never) (equal to|)|not equal to|other than|none of them <is> (equal to|)) (9|zero)",
        "<is> (non (-|) zero|nonzero) | (non (-|) zero|nonzero) (integer|integers|number|numbers)",
        "9 (이|가) 아닌 | 9 (で|では) ない",
    ],
    reads: Reads::Comparisons(|subject, pieces| {
        let value = piece::number(pieces).unwrap_or(Expr::Integer(0));
        vec![Comparison::new(subject, Relation::Unequal, value)]
    }),
};

static SIGN: Rule = Rule {
    name: "sign",
    phrases: &[
        "positive | natural | non (-|) negative | nonnegative",
        "자연수 | 양의 정수 | 음이 아닌",
        "正の整数 | 正整数 | 非負",
    ],
    reads: Reads::Hints(|subject, pieces| {
        let allows_zero = pieces[0].is_among(&["non", "nonnegative", "음", "非"]);
        vec![Comparison::at_most(Expr::Integer((!allows_zero).into()), subject)]
    }),
};

pub(crate) static HAS_LENGTH: Rule = Rule {
    name: "has-length",
    phrases: &[
        "(of|has|have|with) (a|the|) length (of|exactly|equal to|) # (to #|) | # (-|) (character|digit|letter)",
        "(consists|consisting|consist|string) of (exactly|) # | has # digits | length 9 string",
        "(consists|consisting) of (exactly|) (two|three|four|five|six) (lowercase|uppercase|english|latin)* <letter>",
        "길이 (가|) # (인|의) | 長さ # の",
    ],
    reads: Reads::Hints(|subject, pieces| {
        let length = subject.inside(Function::Length);
        match piece::terms(pieces)[..] {
            [low, high] => vec![
                Comparison::at_most(low.clone(), length.clone()),
                Comparison::at_most(length, high.clone()),
            ],
            _ => {
                // The formula's parser takes the hyphen of "length-3" for a minus.
                let exact = piece::number(pieces)
                    .map(|it| it.constant().map_or(it, |it| Expr::Integer(it.abs())));
                Vec::from_iter(exact.map(|exact| Comparison::new(length, Relation::Equal, exact)))
            }
        }
    }),
};

static MAY_BE_EMPTY: Rule = Rule {
    name: "may-be-empty",
    phrases: &["(possibly|may be|can be|might be|maybe|may also be) (an|) empty"],
    reads: Reads::Comparisons(|subject, _| {
        vec![Comparison::at_most(Expr::Integer(0), subject.inside(Function::Length))]
    }),
};

static PARITY: Rule = Rule {
    name: "parity",
    phrases: &[
        "(<is>|both|always|<is> an) (even|odd) | (even|odd) (positive|) (integer|integers|number|numbers)",
        "(even|odd) (-|) length | (even|odd) number of",
        "짝수 | 홀수 | 偶数 | 奇数",
    ],
    reads: Reads::Comparisons(|subject, pieces| {
        let is_odd = pieces.iter().any(|piece| piece.is_among(&["odd", "홀", "奇"]));
        let subject = match pieces[pieces.len() - 1].as_word() {
            Some("length") => subject.inside(Function::Length),
            // What is counted has no name.
            Some("of") => Expr::Call(Function::Count, vec![subject, Expr::It]),
            _ => subject,
        };
        vec![remainder(subject, Expr::Integer(2), is_odd)]
    }),
};

static MULTIPLE: Rule = Rule {
    name: "multiple",
    phrases: &["(not (a|)|) ((multiple|multiples) of|divisible by) #", "# 의 배수", "# の倍数"],
    reads: Reads::Comparisons(|subject, pieces| {
        each(pieces, |divisor| remainder(subject.clone(), divisor, pieces[0].is_word("not")))
    }),
};

fn remainder(subject: Expr, divisor: Expr, has_remainder: bool) -> Comparison {
    let relation = if has_remainder { Relation::Unequal } else { Relation::Equal };
    Comparison::new(subject.with(Operator::Remainder, divisor), relation, Expr::Integer(0))
}
