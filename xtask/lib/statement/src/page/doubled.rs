//! Firefox's plain text has each KaTeX formula twice in a row, as in `1≤Ai≤1091≤Ai≤109`: first as
//! its MathML reads, and then as it is drawn.

use super::copied::SLASH;

/// In the drawn form, this follows each index and each fraction.
const STRUT: char = '\u{200b}';
const LONGEST_FORMULA: usize = 120;

/// Whether some comparison comes twice in one line, or a line starts like "SS is".
pub(crate) fn is_doubled(text: &str) -> bool {
    let has_doubled_name = |line: &str| matches!(line.trim_start().as_bytes(), [name @ b'A'..=b'Z', twin, b' ', b'a'..=b'z', ..] if name == twin);
    text.lines().any(has_doubled_name)
        || text.lines().filter(|line| line.contains('≤')).any(|line| {
            let chars: Vec<char> = line.trim_start().chars().collect();
            let first = chars.iter().take_while(|c| !c.is_whitespace()).count();
            twin(&chars).is_some_and(|(read, _)| read <= first && chars[..read].contains(&'≤'))
        })
}

/// The text with each formula once, in TeX.
pub(crate) fn undo(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut tex = String::new();
    let mut at = 0;
    while at < chars.len() {
        let may_start =
            !chars[at].is_whitespace() && (at == 0 || !chars[at - 1].is_ascii_alphanumeric());
        match twin(&chars[at..]).filter(|_| may_start) {
            Some((read, both)) => {
                tex += &format!(
                    r"\({}\)",
                    from_drawn(&chars[at..at + read], &chars[at + read..at + both])
                );
                at += both;
            }
            None => {
                tex.push(chars[at]);
                at += 1;
            }
        }
    }
    tex
}

/// The two forms have the same characters, though a fraction's are in another order.
fn weight(c: char) -> u64 {
    match c {
        '≠' => weight('='),
        '∣' => weight('|'),
        SLASH | STRUT | '\u{2061}' => 0,
        _ if c.is_whitespace() => 0,
        _ => u64::from(c).pow(3),
    }
}

/// If the text starts with a formula, the length of its first form, and that of both.
fn twin(text: &[char]) -> Option<(usize, usize)> {
    let mut longest = None;
    let (mut first, mut both, mut end) = (0, 0, 0);
    for (at, &c) in
        text.iter().enumerate().take(LONGEST_FORMULA).take_while(|(_, c)| !" \n".contains(**c))
    {
        first += weight(c);
        while both < 2 * first && end < text.len() {
            both += weight(text[end]);
            end += 1;
        }
        let struts = text[end..].iter().take_while(|&&c| c == STRUT).count();
        let is_at_boundary =
            text.get(end + struts).is_none_or(|next| struts > 0 || !next.is_ascii_alphanumeric());
        // In a block, a line break stands between the two.
        let drawn = &text[(at + 1).min(end)..end];
        let is_one_line = !drawn.iter().skip(1).any(|&c| c == '\n');
        if first > 0 && both == 2 * first && is_at_boundary && is_one_line && !drawn.is_empty() {
            longest = Some((at + 1, end + struts));
        }
    }
    longest
}

fn from_drawn(read: &[char], drawn: &[char]) -> String {
    let is_seen = |c: &char| weight(*c) > 0;
    let read: Vec<char> = read.iter().copied().filter(is_seen).collect();
    // Each item is a character, or something that has been given its braces.
    let mut items: Vec<String> = Vec::new();
    let mut seen: Vec<char> = Vec::new();
    let mut settled = 0;
    for &c in drawn.iter().filter(|&&c| c != '\n') {
        if c == STRUT {
            let differs = (settled..seen.len())
                .find(|&at| read.get(at).map(|c| weight(*c)) != Some(weight(seen[at])));
            match differs.zip(read.get(..seen.len())) {
                Some((start, read)) => fraction(&mut items, &seen[start..], &read[start..]),
                None => lower_index(&mut items),
            }
            settled = seen.len();
        } else {
            seen.extend(Some(c).filter(is_seen));
            items.push(c.into());
        }
    }
    items.concat().replace(&format!("{SLASH}="), "≠")
}

/// A fraction is drawn with its denominator first.
fn fraction(items: &mut Vec<String>, drawn: &[char], read: &[char]) {
    let is_cut = |&cut: &usize| drawn[cut..].iter().chain(&drawn[..cut]).eq(read);
    let Some(cut) = (1..drawn.len()).find(is_cut) else { return };
    let parts = items.split_off(items.len().saturating_sub(drawn.len()));
    let (below, above) = parts.split_at(cut.min(parts.len()));
    items.push(format!(r"\frac{{{}}}{{{}}}", above.concat(), below.concat()));
}

/// Only the end of an index is marked. It starts after the nearest letter that can be a name.
fn lower_index(items: &mut Vec<String>) {
    let is_letter = |item: &String| item.len() == 1 && item.starts_with(char::is_alphabetic);
    let is_name = |at: usize| {
        let is_in_index =
            ["i", "j"].contains(&items[at].as_str()) && at > 0 && is_letter(&items[at - 1]);
        let opens_index = items[at + 1].starts_with(char::is_alphanumeric);
        items[at] == "∑" || is_letter(&items[at]) && opens_index && !is_in_index
    };
    let Some(name) = (0..items.len().saturating_sub(1)).rfind(|&at| is_name(at)) else { return };
    let index = items.split_off(name + 1).concat();
    items[name] += &format!("_{{{index}}}");
}
