//! The phrases that belong to no rule: those that steer a subject, and those that mean nothing.

use super::rule::Rule;
use crate::expr::Function;

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Rule(&'static Rule),
    /// What follows is said of the subject's length, its magnitude or its sum.
    Of(Function),
    OverTests,
    /// The names before this are no longer spoken of.
    NewSubject,
    /// A sign of a promise that no rule has explained.
    Caution,
    /// Words that only sound like a promise, or a negation.
    Idiom,
    /// Words that add no promise.
    Filler,
}

#[rustfmt::skip]
pub(crate) const ROWS: &[(Meaning, &[&str])] = &[
    (Meaning::Of(Function::Length), &["length | lengths", "(의|) 길이 (는|가|)", "(の|) 長さ (は|)"]),
    (Meaning::Of(Function::Bars), &[
        "absolute (value|values)", "(의|) (절댓값|절대값) (은|이|)", "(の|) 絶対値 (は|)",
    ]),
    (Meaning::Of(Function::Sum), &[
        "((neither|nor) the|) sum | sums | total (number|sum|) | summary", "(의 합|총합|의 총합) (은|이|) | 합 (은|이)", "(の|) (総和|合計) (は|)",
    ]),
    (Meaning::OverTests, &[
        "(over|across|for|in|among|amongst|of|on|from|through|throughout) (all|the|all the|all of the|the given|all given) (#|input|) \
         (<tests>|sets of (input|test) data|sets|data sets|datasets|sets of inputs)",
        "(in|within|for|per) (one|a single|each|a|the|any) (test|input) (file|) | (in|within|for) (one|a single|each|a) file",
        "모든 테스트 케이스 (에서|에 대해|에 대한|의|)",
        "(全て|すべて) のテストケース (における|に対する|について|)",
    ]),
    (Meaning::NewSubject, &["(and|,|;) (each|every)", "_ (은|는)", "_ は"]),
    (Meaning::Caution, &[
        "no | not | never | none | cannot | must | always | at (least|most) | exactly | same | except | only one",
        "order | ordered | exceed | exceeds | convex | valid | consistent | coprime | random | randomly",
        "<how many> (distinct|different) | strongly connected | there (exists|exist) | first # (_|) (_|) letters",
        "없 | 않 | 항상 | 반드시 | 같은 | 정렬 | 순서대로 주어지지 | 유일 | 정확히 | 적어도 | 만 주어 | 한 번 | 하나씩 | 순으로",
        "ない | ません | 必ず",
    ]),
    (Meaning::Idiom, &[
        "(a|an|the|) connected (component|components) | <is> (directly|) connected (by|with|to|via|if|directly)",
        "number of (distinct|different|unique)",
        "numbered (from|with|by|) (distinct|) (integers|) (from|) (# (to|through) #|(# ,)* … (,|) #)",
        "(without|no) (any|the|) (spaces|quotes) | in (this|that|the given|the following|any|arbitrary|the|chronological) order | in order",
        "(multiple|several) (test cases|testcases|sets|tests) | from standard input | in the following format | (is|as) follows",
        "(contain|contains|containing|consists of|has|with) exactly <number> (<letter>|integers|numbers|integer|line|lines|number)",
        "exactly # (non - negative|positive|space - separated) integers | one of (the|) (following|) (<number>|) (following|) <kind>",
        "(exactly|only) <number> (line|lines) | on (the|a) same line | the same (line|format|way|manner)",
        "(can|may) (only|be (either|one of)) | if (provided|given|any|present) | such that | no other <letter>",
        "with # (vertices|nodes) and # edges | (of size|with|on) # (vertices|nodes) | not (included|including|counting)",
        "# 번부터 # 번까지 | 공백 없이 | 같은 (형식|형태) | (다음|아래) (과|와) 같 | 소수점",
    ]),
    (Meaning::Filler, &[
        "for <every> # | (at|in) total | combined | separated by (a|single)* (space|spaces)",
        "(by|) (traversing|using|along|via) (some|the|these|number of|given)* _ | appear | appears | occur | occurs",
        // Grammar.
        "a | an | the | it | is | are | be | will | that | there | of | in | on | for | to | and | or | also | as | well",
        "all | any | each | every | both | either | one of | these | those | this | they | them | their | its | which | where | such | with",
        "only | has | have | here | note | given | following | per | over | than | does | do | s | so | is equal to | equal to | then",
        "consist | consists | consisting | contain | contains | containing | form | forms | formed | holds | satisfy | satisfies | satisfying",
        "inclusive | respectively | additionally | moreover | furthermore | specified | described | above | resulting | please",
        "whose | numerical | finally | bi - directional | bidirectional | by _ | describe | describes | represent | represents | indeed | initial | version | problem | should | by | from | among",
        ", | . | : | ; | - | — | = | ∈ | { | } | / | … | \\( | \\) | [ | ] | 。 | \\'",
        // What promises are about.
        "input | inputs | data | value | values | integer | integers | number | numbers | element | elements | array | arrays",
        "sequence | sequences | string | strings | word | words | <letter> | english | latin | alphabet | alphabets | long",
        "non - empty | nonempty | graph | edge | edges | vertices | nodes | roads | point | points | coordinates | pair | pairs",
        "grid | matrix | size | sizes | list | undirected | weighted | rooted | <tests> | case | <query> | <cell>",
        "은 | 는 | 이 | 가 | 을 | 를 | 의 | 과 | 와 | 고 | 다 | 며 | 로 | 으로 | 만 | 인 | 단 | 각 | 각각 | 모든 | 모두 | 또는 | 입니다 | 된다 | 에 | 서",
        "정수 | 수 | 값 | 입력 | 주어지는 | 주어진다 | 문자열 | 알파벳 | 영어 | 이루어져 있 | 이루어진 | 구성 | 중 하나",
        "は | が | を | の | と | で | ある | です | 整数 | 入力 | 値 | 全て | すべて | される | 与えられる | からなる | 文字列 | 英 | のみ | または | いずれか | グラフ",
    ]),
];
