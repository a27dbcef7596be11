//! All that is known of human languages: what each phrase means, in English, Korean and Japanese.
//! `pattern` gives the notation.

use super::pattern::Table;
use std::sync::LazyLock;

pub(crate) static CUES: LazyLock<Table<Cue>> = LazyLock::new(|| Table::new(CUE_ROWS));
pub(crate) static PROMISES: LazyLock<Table<Promise>> = LazyLock::new(|| Table::new(PROMISE_ROWS));
pub(crate) static JUDGING: LazyLock<Table<Rule>> = LazyLock::new(|| Table::new(JUDGING_ROWS));

type Rows<Meaning> = &'static [(Meaning, &'static [&'static str])];

/// What a phrase tells of the input's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// The names that follow are in the input.
    Gives,
    NextLine,
    /// So many lines.
    Rows,
    /// The lines from the second up to this one.
    LinesUpTo,
    /// Numbers come next, and maybe how many.
    Numbers,
    /// Words come next, and maybe how many.
    Words,
    /// A word of so many letters.
    Length,
    /// The rest says what the values mean.
    Explains,
    /// Its name is only spoken of.
    Aside,
    /// The name beside it counts the tests.
    TestCount,
    /// So many tests.
    Tests,
    /// The input goes on up to some line, or to its end.
    EndLine,
    /// The sentence says what is possible, and so promises nothing.
    Allows,
    /// The sentence is about the output.
    Prints,
}

#[rustfmt::skip]
const CUE_ROWS: Rows<Cue> = &[
    (Cue::Gives, &[
        "contain | contains | containing | line (has|have|consists|consist|is|gives|with|holds)",
        "(input|case|test|query|testcase|them|which|each) (has|consists)",
        "follow | follows | followed | (is|are) (given|written|described|characterized)",
        "(each|this|that|the same) line | then there (is|are)",
        "주어 | 입력된 | 입력됩 | 들어온 | 줄에",
        "与えられ | 書かれ | からなる | 行には",
    ]),
    (Cue::NextLine, &[
        "(first|second|third|fourth|fifth|sixth|next|last|final|only|following) (input|) line",
        "each (test|testcase|set of input|dataset) | line # : | (following|next|remaining) lines",
        "(첫|첫째|둘째|셋째|넷째|다섯째|첫 번째|두 번째|세 번째|네 번째|다음|마지막) 줄",
        "각 테스트",
        "# 行目 | (最初|次|最後) の 行",
    ]),
    (Cue::Rows, &[
        "# (more|subsequent|following|next|) (lines|rows)",
        "# (queries|edges|operations|events|requests) (follow|are given)",
        "# (개의|개|) (줄|행) | 続く # 行 | # 行に",
    ]),
    (Cue::LinesUpTo, &["lines # … #", "(둘째|두 번째) (줄|) 부터 # (번째|째) 줄"]),
    (Cue::Numbers, &[
        "(#|) (space|single|-|separated|spaced|distinct|different|pairwise|positive|non|negative\
         |nonnegative|real|even|odd|unique|integer|natural)* \
         (integer|integers|numbers|real number|values)",
        "(one|a|single) number",
        "(# 개의|) (서로 다른|양의|음이 아닌)* (정수|자연수|실수) | # 개의 (수|숫자) | (정수|수) # 개",
        "(# 個の|) 整数",
    ]),
    (Cue::Words, &[
        "(#|) (space|-|separated|non|empty|binary|distinct)* (strings|words)",
        "string | word | (a|one|single) (character|letter|symbol) | bracket sequence",
        "(# 개의|) (문자열|단어) | 文字列",
    ]),
    (Cue::Length, &[
        "of length (exactly|) #",
        "# (lowercase|uppercase|small|capital|english|latin)* (characters|letters|symbols|digits)",
        "길이 (가|) # (인|의) | # 개의 문자 | 長さ # の",
    ]),
    (Cue::Explains, &[
        "— | – | where | denoting | denotes | denote | representing | represents | represent",
        "meaning | means | indicating | indicates | describing | describes | describe",
        ": the | - the | , the | - number | (is|are) the | numbered | corresponds | corresponding | description | descriptions",
        "뜻 | 의미 | 나타낸다 | 나타냅 | 번호가 매겨",
        "表す | あらわす | 意味",
    ]),
    (Cue::Aside, &[
        "# (-|) (th|st|nd|rd) | (length|size|elements|element) of (the|) (array|string|sequence|permutation|) #",
        "# 번 | # 의 (크기|길이) | # 番",
    ]),
    (Cue::TestCount, &[
        "(number|amount) of (the|) (test|tests|testcases|sets of input|input data sets|cases|datasets|data sets|scenarios)",
        "테스트 (케이스|데이터|) (의|) (개수|수|갯수)",
        "テストケース (の|) (数|個数)",
    ]),
    (Cue::Tests, &[
        "# (independent|) (test cases|testcases|tests)",
        "# 개의 테스트 | # 個のテストケース",
    ]),
    (Cue::EndLine, &[
        "(terminated|terminates|ends|ended) (by|with) | end of (the|) (input|file) | eof",
        "입력의 (마지막|끝) | 마지막 줄에는 # | 여러 개의 테스트 | 테스트 케이스 여러",
        "入力の終わり",
    ]),
    (Cue::Allows, &["may | might | not (necessarily|necessary|guaranteed) | can (coincide|repeat|be (equal|the same))"]),
    (Cue::Prints, &["print | output | 출력 | 出力"]),
];

/// What a phrase says that the input keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Promise {
    AtMost,
    Below,
    AtLeast,
    Above,
    Between,
    Equals,
    Positive,
    NonNegative,
    Even,
    Odd,
    Multiple,
    Prime,
    PowerOfTwo,
    /// So many digits after the point.
    Places,

    /// What follows is said of the subject's length, and so on.
    OfLength,
    OfMagnitude,
    Sum,
    OverTests,
    HasLength,

    Distinct,
    Permutation,
    Sorted,
    Increasing,
    Descending,
    Decreasing,
    Symmetric,
    Balanced,

    Letters(&'static str),
    NoLeadingZeros,
    LetterRange,
    OnceEach,
    AtLeastOnce,

    Tree,
    Connected,
    Simple,
    NoLoops,
    NoRepeats,
    Acyclic,
    Directed,
    Undirected,
    Parent,

    /// The sentence is a promise, whatever else is understood of it.
    Guarantee,
    /// The sentence holds only in some cases.
    Condition,
    /// The names before this are no longer spoken of.
    NewSubject,
    /// A sign of a promise that no phrase above has explained.
    Caution,
    /// Words that add no promise.
    Filler,
}

pub(crate) const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
pub(crate) const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(crate) const DIGITS: &str = "0123456789";
pub(crate) const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const BOTH_CASES: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[rustfmt::skip]
const PROMISE_ROWS: Rows<Promise> = &[
    (Promise::AtMost, &[
        "(at most|up to|(no|not) (more|greater|larger|longer|bigger) than|less than or equal to|≤) #",
        "(not|never|cannot) (exceed|exceeds|exceeding) # | exceeds #",
        "# or (less|fewer)",
        "최대 # | # (개|명|자|글자|자리|) (이하|보다 작거나 같(은|)|(을|를|이|가|) 넘지 않(는|)|보다 크지 않(은|))",
        "# (文字|) 以下 | # を超え(ない|ません) | 高々 #",
    ]),
    (Promise::Below, &["(less|smaller|fewer) than #", "# (미만|보다 작(은|))", "# 未満"]),
    (Promise::AtLeast, &[
        "(at least|(no|not) (less|smaller|fewer) than|greater than or equal to|≥) # | # or (more|greater)",
        "최소 # | # (개|명|자|글자|) (이상|보다 크거나 같(은|))",
        "# (文字|) 以上",
    ]),
    (Promise::Above, &["(greater|more|larger) than #", "# (초과|보다 (크|큰))", "# より大きい"]),
    (Promise::Between, &[
        "between # and # | from # (to|through) # | (range|interval|segment|∈) (of|) [ # (,|;) # ]",
        "# (부터|에서) # (까지|사이) | # ~ #",
    ]),
    (Promise::Equals, &["(is|be|equals|equal to|is equal to|is exactly) #"]),
    (Promise::Positive, &["positive | natural", "자연수 | 양의 정수", "正の整数 | 正整数"]),
    (Promise::NonNegative, &["non (-|) negative | nonnegative", "음이 아닌", "非負"]),
    (Promise::Even, &["(is|are|an|be|both|always) even | even (positive|) (integer|integers)", "짝수", "偶数"]),
    (Promise::Odd, &["(is|are|an|be|both|always) odd | odd (positive|) (integer|integers)", "홀수", "奇数"]),
    (Promise::Multiple, &["((multiple|multiples) of|divisible by) #", "# 의 배수", "# の倍数"]),
    (Promise::Prime, &["prime | primes", "소수", "素数"]),
    (Promise::PowerOfTwo, &["power of (two|#)", "# 의 (거듭|) 제곱"]),
    (Promise::Places, &[
        "(at most|exactly|up to|no more than|) (#|one|two|three|four|five|six) \
         (decimal places|digits after the (decimal|) point)",
        "소수점 (아래|이하|) (최대|) # (번째|째|) 자리",
        "小数(点以下|)第 # 位",
    ]),

    (Promise::OfLength, &["length | lengths", "(의|) 길이 (는|가|)", "(の|) 長さ (は|)"]),
    (Promise::OfMagnitude, &[
        "absolute (value|values)", "(의|) (절댓값|절대값) (은|이|)", "(の|) 絶対値 (は|)",
    ]),
    (Promise::Sum, &[
        "sum | sums | total (number|) | summary", "(의 합|총합|의 총합) (은|이|) | 합 (은|이)", "(の|) (総和|合計) (は|)",
    ]),
    (Promise::OverTests, &[
        "(over|across|for|in|among|of|on|from) (all|the|all the|all of the|the given) (#|) \
         (test cases|testcases|tests|cases|sets of input data|sets|input data sets|test)",
        "(in|within|for) (one|a single|each|a) (test|input) (file|)",
        "모든 테스트 케이스 (에서|에 대해|에 대한|의|)",
        "(全て|すべて) のテストケース (における|に対する|について|)",
    ]),
    (Promise::HasLength, &[
        "(of|has|have|with) (a|the|) length (of|exactly|equal to|) # | # - (character|digit|letter)",
        "(consists|consisting|consist) of (exactly|) #",
        "길이 (가|) # (인|의) | 長さ # の",
    ]),

    (Promise::Distinct, &[
        "(pairwise|mutually|) (distinct|different|unique) (from each other|from one another|)",
        "no two (of the|) _ (are|coincide|have|share) (the same|equal|identical|) (position|location|coordinates|)",
        "서로 (다르|다른|다릅) | 모두 (다르|다른|다릅) | 중복되(지 않|는 _ (는|은) 없)",
        "相異な | 互いに異な | (全て|すべて) 異な",
    ]),
    (Promise::Permutation, &[
        "permutation (of (the|) (integers|numbers|) (from|) (# (to|through) #|(# ,)* … (,|) #)|)",
        "(each|every) (integer|number) from # to # (appears|occurs) (exactly|) once",
        "순열 | (# 부터 # 까지 (의|) (자연수|정수|수) (가|)|) 한 번씩 (등장|주어)",
        "順列 | 並べ替え | 並び替え",
    ]),
    (Promise::Sorted, &[
        "(sorted in|) (non (-|) (decreasing|descending)|nondecreasing) (order|) | sorted", "비내림차순", "広義単調増加",
    ]),
    (Promise::Increasing, &[
        "(sorted in|) (strictly|) (increasing|ascending) (order|)", "오름차순 | 증가하는 순", "昇順",
    ]),
    (Promise::Descending, &[
        "(sorted in|) (non (-|) (increasing|ascending)|nonincreasing) (order|)", "비오름차순", "広義単調減少",
    ]),
    (Promise::Decreasing, &[
        "(sorted in|) (strictly|) (decreasing|descending) (order|)", "내림차순 | 감소하는 순", "降順",
    ]),
    (Promise::Symmetric, &["symmetric | symmetrical", "대칭", "対称"]),
    (Promise::Balanced, &[
        "(regular|balanced|correct|valid) (bracket|parentheses|parenthesis) (sequence|string)",
        "올바른 괄호", "正しい括弧列",
    ]),

    (Promise::Letters(BOTH_CASES), &[
        "(lowercase|lower|small) (and|or|and / or) (uppercase|upper|capital)",
        "(uppercase|upper|capital) (and|or|and / or) (lowercase|lower|small)",
        "대소문자", "英大文字 (と|,|および|または) 英小文字",
    ]),
    (Promise::Letters(LOWERCASE), &[
        "lowercase | lower (-|) case | small (english|latin|letters)", "소문자", "小文字",
    ]),
    (Promise::Letters(UPPERCASE), &["uppercase | upper (-|) case | capital (english|latin|letters)", "대문자", "大文字"]),
    (Promise::Letters(DIGITS), &["digits | digit", "숫자로", "数字"]),
    (Promise::Letters("01"), &["binary | zeros and ones | zeroes and ones", "이진"]),
    (Promise::Letters("?"), &["question (mark|marks)", "물음표"]),
    (Promise::Letters("()"), &["bracket sequence | parentheses", "괄호 문자열", "括弧列"]),
    (Promise::NoLeadingZeros, &[
        "(without|no|not (contain|have)) (any|) leading (zeros|zeroes|zero)", "# 으로 시작하지 않",
    ]),
    (Promise::LetterRange, &[
        "(from|between|) ' (to|through|-|–|~|…) ' | between ' and '",
        "(digit|digits) (from|between) # (to|through|and) #",
        "' 부터 '", "' から '",
    ]),
    (Promise::OnceEach, &["exactly (one|once)", "하나만 | 정확히 (하나|한)", "ちょうど (#|一) (つ|個|回)"]),
    (Promise::AtLeastOnce, &["at least (one|once)", "하나 이상 | 적어도 (하나|한)", "少なくとも (#|一) (つ|個)"]),

    (Promise::Tree, &["tree | trees", "트리", "木"]),
    (Promise::Connected, &[
        "(is|are|be|and|a|an|,|simple|undirected|weighted) connected",
        "(possible to|can) (reach|get|travel|go|move) (from|to|between|) (any|every|each) (two|pair of|) _ \
         ((from|to) (any|every|each) (other|) (_|)|)",
        "(any|every|each) _ (is reachable|can be reached) from (any|every|each) (other|) (_|)",
        "there (is|exists) a (path|route|way) between (any|every|each) (two|pair of) _",
        "연결 그래프 | 모두 연결 | 항상 연결",
        "連結",
    ]),
    (Promise::Simple, &[
        "(is|a|and|,|connected|undirected) simple",
        "(no|not (contain|have) (any|)|without|neither) (self (-|)|) (loops|loop) (,|) (and|or|nor|) (no|) \
         (multiple|multi|parallel|duplicate|repeated|double) (-|) edges",
        "(no|not (contain|have) (any|)|without|neither) (multiple|multi|parallel|duplicate|repeated|double) (-|) edges \
         (,|) (and|or|nor|) (no|) (self (-|)|) (loops|loop)",
        "단순 그래프", "単純 | 自己ループや多重辺 | 多重辺や自己ループ",
    ]),
    (Promise::NoLoops, &[
        "(no|not (contain|have) (any|)|without) (self (-|)|) (loops|loop)",
        "(between|connects|connect) two (different|distinct) _",
        "no _ (connects|connecting|from) (a|an) _ (to|with) itself",
        "자기 자신 (으로|을|과)", "自己ループ",
    ]),
    (Promise::NoRepeats, &[
        "(no|not (contain|have) (any|)|without) (multiple|multi|parallel|duplicate|repeated) (-|) (edges|roads)",
        "(at most|no more than) one _ (between|connecting|connects) (any|each|every|a) (two|pair of) _",
        "(any|each|every) (two|pair of) _ (is|are) (directly|) connected (by|with) (at most|no more than) one _",
        "between (any|each|every) (two|pair of) _ (,|) there is (at most|no more than) one _",
        "no two _ connect the same (pair of|two) _ | no (edge|road|pair) (appears|is given|is listed|occurs) (twice|more than once)",
        "같은 간선은 (한 번만|두 번|여러 번) | 중복 (된|되는|) 간선", "多重辺",
    ]),
    (Promise::Acyclic, &[
        "acyclic | dag | forest | (no|not (contain|have) (any|)|without) (directed|) (cycles|cycle)",
        "사이클(이|은) (없|존재하지 않)", "閉路 (を含まない|は存在しない|を持たない)",
    ]),
    (Promise::Directed, &[
        "directed | one - way | unidirectional | from _ # to _ #", "단방향 | 방향 그래프 | 방향이 있", "有向",
    ]),
    (Promise::Undirected, &[
        "undirected | bidirectional | bi - directional | two - way | bidirectionally", "무방향 | 양방향", "無向 | 双方向",
    ]),
    (Promise::Parent, &["parent | parents | boss | supervisor | superior", "부모 | 상사", "親"]),

    (Promise::Guarantee, &[
        "guaranteed | guarantee | guarantees | (may|can) assume | additional (constraint|constraints)",
        "보장 | 경우만 입력", "保証",
    ]),
    (Promise::Condition, &["if | when | unless | otherwise", "라면 | 이면 | 경우 | 다면", "ならば | 場合 | とき"]),
    (Promise::NewSubject, &["(and|,|;) (each|every)", "_ (은|는)", "_ は"]),
    (Promise::Caution, &[
        "no | not | never | none | cannot | must | always | at (least|most) | exactly | same | except",
        "order | ordered | exceed | exceeds | such that | convex | valid | consistent | coprime | first # (_|) (_|) letters",
        "없 | 않 | 항상 | 반드시 | 같은 | 정렬 | 순서대로 주어지지",
        "ない | ません | 必ず",
    ]),
    (Promise::Filler, &[
        // What only sounds like a promise.
        "not (necessarily|necessary|guaranteed (that|to be|)) (_|) (_|) (_|) | (may|might|need) not be _",
        "(a|an|the|) connected (component|components) | number of (distinct|different|unique) | numbered (from|with|by|) (integers|) (from|) (# (to|through) #|(# ,)* … (,|) #)",
        "(without|no) (any|) (spaces|quotes) | in (this|that|the given|the following|any|arbitrary) order | in order",
        "(multiple|several) (test cases|testcases|sets) | from standard input | in the following format | (is|as) follows",
        "for (all|each|every|any) # | (that is|in other words) , | (at|in) total | separated by (a|single|)* (space|spaces)",
        "# 번부터 # 번까지 | 공백 없이 | 같은 (형식|형태) | (다음|아래) (과|와) 같 | 소수점",
        "(contain|contains|containing) exactly # (characters|letters|integers|numbers)",
        "(by|) (traversing|using|along) (some|the|these|) (roads|edges) | appear | appears | occur | occurs",
        // Grammar.
        "a | an | the | it | is | are | be | will | that | there | of | in | on | for | to | and | or | also | as | well",
        "all | any | each | every | both | either | neither | nor | one of | these | this | they | them | their | its | which | where | such | with",
        "only | has | have | here | note | given | following | per | over | than | does | do | s | so | is equal to | equal to",
        "consist | consists | consisting | contain | contains | containing | form | forms | holds | satisfy | satisfies",
        "inclusive | respectively | additionally | moreover | furthermore | specified | described | above | resulting",
        ", | . | : | ; | - | — | = | ∈ | { | } | / | …",
        // What promises are about.
        "input | inputs | data | value | values | integer | integers | number | numbers | element | elements | array | sequence",
        "string | strings | word | words | character | characters | letter | letters | english | latin | alphabet | long | non - empty",
        "graph | edge | edges | vertices | nodes | roads | point | points | coordinates | pair | pairs | grid | matrix",
        "test | tests | case | cases | testcase | testcases | query | queries",
        "은 | 는 | 이 | 가 | 을 | 를 | 의 | 과 | 와 | 고 | 다 | 며 | 로 | 으로 | 만 | 인 | 단 | 각 | 각각 | 모든 | 모두 | 또는 | 입니다 | 된다 | 에서",
        "정수 | 수 | 값 | 입력 | 주어지는 | 주어진다 | 문자열 | 알파벳 | 영어 | 이루어져 있 | 이루어진 | 구성 | 중 하나",
        "は | が | を | の | と | で | ある | です | 。 | 整数 | 入力 | 値 | 全て | すべて | される | 与えられる | からなる | 文字列 | 英 | のみ | または | いずれか | グラフ",
    ]),
];

/// What a phrase says of how answers are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Tolerance,
    AnyCase,
    SeveralAnswers,
    Interactive,
}

#[rustfmt::skip]
const JUDGING_ROWS: Rows<Rule> = &[
    (Rule::Tolerance, &["error | errors | precision | accuracy | differs | tolerance", "오차", "誤差"]),
    (Rule::AnyCase, &[
        "in (any|either|arbitrary) (letter|) (case|register) | case (-|) insensitive | (upper|uppercase) or (lower|lowercase)",
        "대소문자(를|는|) (구분하지|구별하지|상관)",
        "大文字 (と|・|) 小文字 (は|を) (区別しない|区別されない|問わない)",
    ]),
    (Rule::SeveralAnswers, &[
        "(print|output|find|return|construct) any | any (of them|one of them|such _|valid _|of these) (will be|is|are) (accepted|considered|allowed|acceptable)",
        "(print|output) (_|#)* in (any|arbitrary) order | (printed|output) in any order | any (one|) of them (can|may) be (printed|output)",
        "아무 (거나|것이나|것|_ _ (나|이나)) | 그 중 하나를 출력",
        "どれを出力 | いずれを出力 | どれでも | どの _ _ を出力",
    ]),
    (Rule::Interactive, &[
        "interactive (problem|task) | (problem|task) is interactive", "인터랙티브", "インタラクティブ",
    ]),
];
