//! Mends the formulas in text that a browser copied, and gives them back their TeX.

use super::DOUBT;

/// KaTeX puts this after an index or a fraction.
const STRUT: &str = "\n\u{200b}\n ";
/// KaTeX draws `≠` as this character over `=`.
pub(crate) const SLASH: char = '\u{e020}';
const MOST_SYMBOLS: usize = 120;

pub(crate) fn mend(text: &str) -> String {
    let (untwinned, twins) = without_twins(text);
    let has_own_exponents = text.contains(['^', '$', '⁴', '⁵', '⁶', '⁹']) || text.contains(r"\(");
    let has_doubled_sign = text.contains("\n≤\n") || text.contains(STRUT);
    if twins > 0 && (has_doubled_sign || !text.contains('≤') && !has_own_exponents) {
        untwinned
    } else if has_own_exponents {
        text.to_owned()
    } else {
        with_powers(&rejoined(text))
    }
}

/// KaTeX, as on AtCoder, gives a formula twice: one symbol to a line, and then as it is drawn.
/// This keeps the second, and counts the formulas.
fn without_twins(text: &str) -> (String, usize) {
    let mut mended = String::new();
    let mut twins = 0;
    let mut rest = text;
    while !rest.is_empty() {
        if let Some((drawn, after)) = twin(rest) {
            // The line break before a formula is the browser's, unless the formula starts a line.
            let before = mended.trim_end_matches('\n');
            let is_cjk = |c: char| c > '\u{3000}' && c != '。';
            if before.ends_with([' ', '\u{a0}', '(', '-', '"']) || before.ends_with(is_cjk) {
                mended.pop();
            }
            mended.push_str(&format!(r"\({}\)", from_drawn(drawn)));
            twins += 1;
            rest = after;
        }
        let line = rest.split_inclusive('\n').next().unwrap_or_default();
        mended.push_str(line);
        rest = &rest[line.len()..];
    }
    (mended, twins)
}

/// If the text starts with the symbols of a formula, its drawn form and what follows that.
fn twin(text: &str) -> Option<(&str, &str)> {
    // The two have the same characters, but a fraction's are in another order. So compare sums.
    let weight = |c: char| match c {
        '≠' => u64::from('=').pow(3),
        '∣' => u64::from('|').pow(3),
        SLASH | '\u{200b}' | '\u{2061}' => 0,
        _ if c.is_whitespace() => 0,
        _ => u64::from(c).pow(3),
    };
    let is_symbol = |line: &&str| line.trim().is_empty() && *line != "\n" || !line.contains(' ');
    let mut longest = None;
    let mut symbols = 0u64;
    let mut start = 0;
    let mut both = 0u64;
    let mut ahead = text.char_indices();
    for line in text.split_inclusive('\n').take_while(is_symbol).take(MOST_SYMBOLS) {
        symbols = line.chars().map(weight).fold(symbols, u64::saturating_add);
        start += line.len();
        while both < symbols.saturating_mul(2)
            && let Some((_, c)) = ahead.next()
        {
            both = both.saturating_add(weight(c));
        }
        if line == "\n" {
            break;
        }
        if Some(both) == symbols.checked_mul(2) && ahead.offset() > start {
            longest = Some(start..ahead.offset());
        }
    }
    let mut drawn = longest?;
    // Each index or exponent that is still open ends with a line break and a space.
    for _ in 0..open_scripts(&text[drawn.clone()]) {
        let end = [STRUT, "\n "].into_iter().find(|end| text[drawn.end..].starts_with(end));
        drawn.end += end.map_or(0, str::len);
    }
    Some((&text[drawn.clone()], &text[drawn.end..]))
}

fn open_scripts(drawn: &str) -> usize {
    let formula = from_drawn(drawn);
    formula.matches(OPEN).count()
}

/// Marks a script that has begun, while it is not yet known to be raised or lowered.
const OPEN: char = '\u{e000}';

/// TeX for a drawn formula, in which a space and a line break begin a script.
fn from_drawn(drawn: &str) -> String {
    let mut tex = String::new();
    let mut rest = drawn;
    while let Some(c) = rest.chars().next() {
        let end = [STRUT, "\n "].into_iter().find(|end| rest.starts_with(end));
        if let Some(end) = end
            && let Some(start) = tex.rfind(OPEN)
        {
            let script = tex.split_off(start).replace(OPEN, "");
            let follows_operand = tex.ends_with(|c: char| c.is_alphanumeric() || c == ')');
            tex += &match script.split_once('\n') {
                Some((above, below)) if follows_operand || tex.ends_with('∑') => {
                    format!("_{{{above}}}^{{{below}}}")
                }
                Some((below, above)) => format!(r"\frac{{{above}}}{{{below}}}"),
                None if end == STRUT => format!("_{{{script}}}"),
                None => format!("^{{{script}}}"),
            };
            rest = &rest[end.len()..];
        } else if let Some(after) = rest.strip_prefix(" \n") {
            tex.push(OPEN);
            rest = after;
        } else {
            if c != '\n' || tex.contains(OPEN) {
                tex.push(c);
            }
            rest = &rest[c.len_utf8()..];
        }
    }
    tex.replace(&format!("{SLASH}="), "≠").replace('\n', " ")
}

/// MathJax 2, as on Codeforces, flattens its indices. Chromium breaks the line after each formula.
fn rejoined(text: &str) -> String {
    let mut mended = String::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let goes_on = lines.peek().is_some_and(|next| {
            next.starts_with([' ', '\u{a0}', ')', ',', '.', ';', ':', '"', '\'', '-'])
                && !next.starts_with("- ")
        });
        let mut words = line.split_inclusive([' ', '\u{a0}']).peekable();
        while let Some(word) = words.next() {
            let is_last = words.peek().is_none();
            let inner = word.trim_start_matches(['"', '\'']);
            let formula = if is_last && goes_on {
                inner
            } else {
                inner.trim_end_matches([' ', '\u{a0}', '.', ',', ':', ';'])
            };
            if formula.is_empty() || !(is_last && goes_on || looks_like_formula(formula)) {
                mended.push_str(word);
            } else {
                let (before, after) = (&word[..word.len() - inner.len()], &inner[formula.len()..]);
                mended += &format!(r"{before}\({}\){after}", indexed(formula));
            }
        }
        if !goes_on {
            mended.push('\n');
        }
    }
    mended
}

/// Firefox does not break the line, so a formula is known only by its signs, or as `ai` or `x1`.
fn looks_like_formula(word: &str) -> bool {
    let is_indexed = matches!(word.as_bytes(), [letter, b'i' | b'j' | b'0'..=b'9'] if letter.is_ascii_alphabetic());
    is_indexed || word.chars().count() > 1 && word.contains(['≤', '≥', '≠', '…', '∈'])
}

/// Lowers the indices in `a1,a2,…,an`, `ai+1` and `ci,j`.
fn indexed(formula: &str) -> String {
    let mut tex = String::new();
    let mut rest = formula;
    let mut stem = "";
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
        tex.push_str(&rest[..start]);
        rest = &rest[start..];
        let length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (word, after) = rest.split_at(length);
        let ends_run = tex.trim_end_matches([',', '+', '<', '≤']).ends_with(['…', '⋯']);
        let own = if ["min", "max"].contains(&word) {
            length
        } else if ends_run && !stem.is_empty() && word.starts_with(stem) {
            stem.len()
        } else {
            1 + word[1..].trim_end_matches(['i', 'j']).len()
        };
        let mut end = length + after.bytes().take_while(u8::is_ascii_digit).count();
        if end > own {
            end += index_tail(&rest[own..end], &rest[end..], ends_run);
            stem = &word[..own];
            tex += &format!("{stem}_{{{}}}", &rest[own..end]);
        } else {
            tex.push_str(word);
        }
        rest = &rest[end..];
    }
    tex + rest
}

/// How much of what follows an index belongs to it too, as `,j` and `−1` do.
fn index_tail(index: &str, after: &str, ends_run: bool) -> usize {
    let Some(sign) = after.chars().next() else { return 0 };
    let rest = &after[sign.len_utf8()..];
    let next = &rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    let belongs = match sign {
        ',' if index == "i" => ["j", "1", "2", "3", "4"].contains(&next) || ends_run,
        '+' | '−' => next == "1" && (index == "i" || ends_run),
        _ => false,
    };
    let opens_chain = sign == ',' && next == "1" && rest[1..].starts_with(['≤', '<']);
    if belongs && !opens_chain { sign.len_utf8() + next.len() } else { 0 }
}

/// Raises the exponents in `2⋅105`, `10−6` and `<230`, but not in `100` or `1000`.
pub(crate) fn with_powers(text: &str) -> String {
    let mut tex = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        tex.push_str(&rest[..start]);
        rest = &rest[start..];
        let (digits, mut after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let before = tex.trim_end();
        let is_bound = before.ends_with(['≤', '<']);
        match digits.parse::<u64>().unwrap_or(0) {
            _ if digits.starts_with('0') || tex.ends_with(['.', '{']) => tex.push_str(digits),
            103..=109 | 1010..=1018 => tex += &format!("10^{{{}}}", &digits[2..]),
            10 if !is_bound && after.starts_with('−') => {
                let exponent = after.trim_start_matches('−');
                let length = exponent.bytes().take_while(u8::is_ascii_digit).count();
                tex += &format!("10^{{-{}}}", &exponent[..length]);
                after = &exponent[length..];
            }
            215..=220 | 228..=232 | 260..=264 if is_bound => {
                let is_sure = before.ends_with('<') || after.starts_with("−1");
                tex += &format!("2^{{{}}}", &digits[1..]);
                tex.extend((!is_sure).then_some(DOUBT));
            }
            2 if tex.ends_with("1)") => tex.push_str("/2"),
            // Such as 10 to the power of 100 or of 200000.
            _ if digits.len() > 4 && digits.starts_with("10") && !digits.starts_with("100") => {
                tex += &format!("10^{{{}}}{DOUBT}", &digits[2..]);
            }
            _ => tex.push_str(digits),
        }
        rest = after;
    }
    tex + rest
}
