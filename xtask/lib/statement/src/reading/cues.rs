//! The phrases that tell of the input's layout, in English, Korean and Japanese. `pattern` gives
//! the notation.

use super::pattern::Table;
use std::sync::LazyLock;

pub(crate) static CUES: LazyLock<Table<Cue>> = LazyLock::new(|| Table::new(ROWS));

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
    /// A word of at most, or at least, so many letters.
    LengthLimit,
    /// The rest says what the values mean.
    Explains,
    /// Its name is only spoken of.
    Aside,
    /// The name beside it counts the tests.
    TestCount,
    /// So many tests.
    Tests,
    /// There are several tests, or the line is said to belong to each.
    ManyTests,
    /// The input goes on up to some line, or to its end.
    EndLine,
    /// A sum is spoken of.
    Total,
    /// The sentence is about the output.
    Prints,
}

#[rustfmt::skip]
const ROWS: &[(Cue, &[&str])] = &[
    (Cue::Gives, &[
        "contain | contains | containing | (line|lines) (has|have|consists|consist|is|gives|with|holds|begins|starts)",
        "(input|case|test|query|testcase|them|which|each) (has|consists)",
        "follow | follows | followed | (is|are) (given|written|described|characterized)",
        "(is|are) (represented|denoted|specified) by (#|two|three|four|a|an|one) | description consists",
        "(each|this|that|the same) line | then there (is|are) | of (these|those) lines | of them",
        "and (starts|begins) with | in the # (-|) th line",
        "주어 | 입력된 | 입력됩 | 들어온 | 줄에",
        "与えられ | 書かれ | からなる | 行には",
    ]),
    (Cue::NextLine, &[
        "(first|second|third|fourth|fifth|sixth|next|last|final|only|following) (input|) (line|row of the input)",
        "each (test|testcase|set of input|dataset) | line # : | (following|next|remaining) lines",
        "(a|every) (test case|testcase) (consists|contains|is)",
        "(첫|첫째|둘째|셋째|넷째|다섯째|첫 번째|두 번째|세 번째|네 번째|다음|마지막) 줄",
        "각 테스트",
        "# 行目 | (最初|次|最後) の 行",
    ]),
    (Cue::Rows, &[
        "# (more|subsequent|following|next|) (lines|rows) | (next|following) # (line|row)",
        "(two|three|four|five|six) lines (_|,)* (each|# (-|) th) | (each|th) of the (next|following) (two|three|four) lines",
        "# (queries|edges|operations|events|requests) (follow|are given)",
        "# (개의|개|) (줄|행) | 続く # 行 | # 行に",
    ]),
    (Cue::LinesUpTo, &["lines # … #", "(둘째|두 번째) (줄|) 부터 # (번째|째) 줄"]),
    (Cue::Numbers, &[
        "(#|) (space|single|-|separated|spaced|distinct|different|pairwise|positive|non|negative\
         |nonnegative|real|even|odd|unique|integer|natural)* \
         (integer|integers|numbers|real number|values)",
        "(one|a|single|prime) number",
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
    (Cue::LengthLimit, &["(<at most>|at least) # (lowercase|uppercase|small|capital|english|latin)* <letter>"]),
    (Cue::Explains, &[
        "— | – | where | denoting | denotes | denote | representing | represents | represent",
        "meaning | means | indicating | indicates | describing | describes | describe",
        "\\) : | : the | - the | , the | - number | (is|are) the | numbered | corresponds | corresponding | description | descriptions",
        "뜻 | 의미 | 나타낸다 | 나타냅 | 번호가 매겨",
        "表す | あらわす | 意味",
    ]),
    (Cue::Aside, &[
        "# (-|) (th|st|nd|rd) | (length|size|elements|element) of (the|) (array|string|sequence|permutation|) #",
        "(in|for) each (test|testcase) (case|) ,",
        "# 번 | # 의 (크기|길이) | # 番",
    ]),
    (Cue::TestCount, &[
        "(number|amount) of (the|) (input|independent|) (test|tests|testcases|sets of input|input data sets|cases|datasets|data sets|scenarios)",
        "테스트 (케이스|데이터|) (의|) (개수|수|갯수)",
        "テストケース (の|) (数|個数)",
    ]),
    (Cue::Tests, &[
        "# (independent|) (test cases|testcases|tests)",
        "# 개의 테스트 | # 個のテストケース",
    ]),
    (Cue::ManyTests, &[
        "(each test|the input|input) (contains|consists of) (multiple|several) (independent|) (<tests>|sets)",
        "of each (query|scenario|set|game|case)",
    ]),
    (Cue::EndLine, &[
        "(terminated|terminates|ends|ended) (by|with) | end of (the|) (input|file) | eof",
        "입력의 (마지막|끝) | 마지막 줄에는 # | 여러 개의 테스트 | 테스트 케이스 여러",
        "入力の終わり",
    ]),
    (Cue::Total, &["sum | sums | total | 의 합 | 총합 | 総和 | 合計"]),
    (Cue::Prints, &["print | output | 출력 | 出力"]),
];
