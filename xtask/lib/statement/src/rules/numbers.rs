//! What a number may be, besides lying in a range.

use super::rule::{Found, Reads, Rule, Said, some};
use crate::binding::{Evidence, Fact, Trait};
use crate::reading::piece;

pub(crate) const RULES: &[&Rule] = &[&LIST, &OR_VALUE, &PRIME, &POWER_OF_TWO, &REAL, &PLACES];

/// Such as "0 or 1", `{-1, 1}` or `"L" or "R"`. What a word may be is left to `letters`.
pub(crate) static LIST: Rule = Rule { name: "list", phrases: &[], reads: Reads::Facts(list) };

fn list(said: &Said) -> Found {
    let Said { claim, context, .. } = said;
    let named = said.named();
    let are_numbers = claim.options.iter().all(|option| option.parse::<i64>().is_ok());
    if claim.options.len() < 2 || !are_numbers {
        return Some(Vec::new());
    }
    let mut slots = said.meant(|slot| context.is_integer(slot) || named.contains(&slot));
    slots.retain(|&slot| context.is_integer(slot));
    let finding = |slot| {
        let fact = Fact::Options(slot, claim.options.clone());
        if named.contains(&slot) {
            Some(fact.stated())
        } else {
            (claim.evidence == Evidence::Stated).then(|| fact.found(Evidence::Implied))
        }
    };
    Some(slots.into_iter().filter_map(finding).collect())
}

/// One value beside a range, as in "between 1 and n, or -1".
pub(crate) static OR_VALUE: Rule = Rule {
    name: "or-value",
    phrases: &[
        "(inclusive (\\)|)|\\)) (,|) or (is|equal to|is equal to|) 9",
        "<is> (either|) 9 (,|) or (<is>|) (a|an)",
    ],
    reads: Reads::Facts(|said| {
        let listed = said.claim.options.first().and_then(|option| option.parse().ok());
        let value = listed.or_else(|| piece::number(said.pieces())?.constant())?;
        some(said.named().into_iter().map(|slot| Fact::Also(slot, value).stated()))
    }),
};

static PRIME: Rule = Rule {
    name: "prime",
    phrases: &["prime | primes", "소수", "素数"],
    reads: Reads::Facts(|said| {
        let mut slots = said.named();
        slots.retain(|&slot| said.context.is_integer(slot) && !said.is_in_story());
        some(slots.into_iter().map(|slot| Fact::Trait(slot, Trait::Prime).stated()))
    }),
};

static POWER_OF_TWO: Rule = Rule {
    name: "power-of-two",
    phrases: &["power of (two|9)", "9 의 (거듭|) 제곱"],
    reads: Reads::Facts(|said| {
        let base = piece::number(said.pieces())?.constant();
        let slot = *said.named().first().filter(|_| base == Some(2) && !said.is_in_story())?;
        let powers = (0..63).map(|exponent| (1_i64 << exponent).to_string());
        Some(vec![Fact::Options(slot, powers.collect()).stated()])
    }),
};

/// This and the next give no fact. `kinds` looks for their claims.
pub(crate) static REAL: Rule = Rule {
    name: "real",
    phrases: &[
        "(real|floating (-|) point|decimal) (number|numbers|value|values) | <is> real",
        "실수 | 実数",
    ],
    reads: Reads::Facts(|_| Some(Vec::new())),
};

pub(crate) static PLACES: Rule = Rule {
    name: "places",
    phrases: &[
        "(at most|exactly|up to|no more than|) <number> \
         (decimal (places|place|digits)|(digits|digit) after the (decimal|) point)",
        "소수점 (아래|이하|) (최대|) # (번째|째|) 자리",
        "小数(点以下|)第 # 位",
    ],
    reads: Reads::Facts(|_| Some(Vec::new())),
};
