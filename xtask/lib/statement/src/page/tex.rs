//! Gives every formula one plain spelling, such as `$1 ≤ a_{i} ≤ 2*10^{5}$`, whether it came as
//! TeX, as Unicode or as ASCII.

use super::{FORMULA, GAP};

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn");
const SPELLINGS: [(&str, &str); 13] = [
    ("t’s guaranteed", "t is guaranteed"),
    ("t's guaranteed", "t is guaranteed"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("=\u{338}", "≠"),
    ("...", "…"),
    ("n’t", "n't"),
    ("won't", "will not"),
    ("can't", "cannot"),
    ("n't", " not"),
    ("i.e.", "that is"),
    ("e.g.", "for example"),
];

pub(crate) fn spell(paragraph: &str) -> String {
    let mut speller = Speller { rest: paragraph, ..Speller::default() };
    while let Some(c) = speller.next() {
        speller.take(c);
    }
    speller.set_formula(false);
    let text = SPELLINGS.iter().fold(speller.text, |text, (odd, usual)| text.replace(odd, usual));
    join_digits(&text)
}

#[derive(Default)]
struct Speller<'a> {
    rest: &'a str,
    text: String,
    in_formula: bool,
    /// The groups in braces that are open.
    groups: Vec<Group>,
    /// What the next pair of braces is, after a command that takes one.
    coming: Option<Group>,
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    /// Its braces are dropped.
    Plain,
    /// An index, an exponent, or braces outside any formula.
    Kept,
    Numerator,
    Parenthesized,
    /// Words inside a formula.
    Words,
    Code,
    /// Not shown, as a colour's name is not.
    Hidden {
        from: usize,
    },
}

impl Speller<'_> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn take(&mut self, c: char) {
        match c {
            '$' => {
                self.rest = self.rest.trim_start_matches('$');
                self.dollar();
            }
            '\\' => self.command(),
            '{' => self.open_group(),
            '}' => self.close_group(),
            '~' if self.in_formula => self.text.push(GAP),
            '*' if !self.in_formula && self.rest.starts_with('*') && !self.text.ends_with('`') => {
                self.next();
            }
            '–' if self.in_formula => self.text.push('-'),
            _ if SUPERSCRIPTS.0.contains(c) => self.script(c, '^', SUPERSCRIPTS),
            _ if SUBSCRIPTS.0.contains(c) => self.script(c, '_', SUBSCRIPTS),
            _ => self.text.extend(plain(c)),
        }
    }

    fn dollar(&mut self) {
        if self.in_formula || self.rest.contains('$') {
            self.set_formula(!self.in_formula);
        } else {
            self.text.push('＄');
        }
    }

    fn set_formula(&mut self, in_formula: bool) {
        if self.in_formula != in_formula {
            self.text.push(FORMULA);
        }
        self.in_formula = in_formula;
    }

    fn command(&mut self) {
        let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, rest) = self.rest.split_at(length);
        self.rest = rest;
        match name {
            "" => self.escaped(),
            "frac" | "dfrac" | "tfrac" => self.coming = Some(Group::Numerator),
            "text" | "textrm" | "textit" | "textbf" | "mbox" if self.in_formula => {
                self.coming = Some(Group::Words);
            }
            "texttt" | "mathtt" | "t" => self.coming = Some(Group::Code),
            "color" | "textcolor" | "hspace" | "vspace" | "begin" | "end" | "rule" => {
                self.coming = Some(Group::Hidden { from: self.text.len() });
            }
            "sqrt" => {
                self.text.push('√');
                self.coming = Some(Group::Parenthesized);
            }
            _ => match sign(name) {
                Some(sign) => self.text.push_str(sign),
                None => self.text.extend([" ", name]),
            },
        }
    }

    fn escaped(&mut self) {
        match self.next() {
            Some('(' | '[') => self.set_formula(true),
            Some(')' | ']') => self.set_formula(false),
            Some(',' | ';' | ':' | ' ' | '\\') => self.text.push(GAP),
            Some('$') => self.text.push('＄'),
            Some('!') | None => {}
            Some(other) => self.text.push(other),
        }
    }

    fn open_group(&mut self) {
        let is_kept = !self.in_formula || self.text.ends_with(['_', '^']);
        let usual = if is_kept { Group::Kept } else { Group::Plain };
        let group = self.coming.take().unwrap_or(usual);
        match group {
            Group::Kept => self.text.push('{'),
            Group::Numerator | Group::Parenthesized => self.text.push('('),
            Group::Words => self.set_formula(false),
            Group::Code => self.text.push('`'),
            Group::Plain | Group::Hidden { .. } => {}
        }
        self.groups.push(group);
    }

    fn close_group(&mut self) {
        match self.groups.pop().unwrap_or(Group::Kept) {
            Group::Kept => self.text.push('}'),
            Group::Numerator => {
                self.text.push_str(")/");
                self.coming = Some(Group::Parenthesized);
            }
            Group::Parenthesized => self.text.push(')'),
            Group::Words => self.set_formula(true),
            Group::Code => self.text.push('`'),
            Group::Hidden { from } => self.text.truncate(from),
            Group::Plain => {}
        }
    }

    /// Spells a run of raised or lowered characters that starts with `first`.
    fn script(&mut self, first: char, mark: char, (small, usual): (&str, &str)) {
        let rest = self.rest.trim_start_matches(|c| small.contains(c));
        let run = [first].into_iter().chain(self.rest[..self.rest.len() - rest.len()].chars());
        let usual = |c| small.chars().zip(usual.chars()).find(|pair| pair.0 == c);
        self.text.extend([mark, '{']);
        self.text.extend(run.filter_map(usual).map(|pair| pair.1));
        self.text.push('}');
        self.rest = rest;
    }
}

/// What a command stands for, unless that is its own name, as with `\min`.
fn sign(command: &str) -> Option<&'static str> {
    Some(match command {
        "le" | "leq" | "leqq" | "leqslant" => "≤",
        "ge" | "geq" | "geqq" | "geqslant" => "≥",
        "lt" => "<",
        "gt" => ">",
        "ne" | "neq" => "≠",
        "not" => "!",
        "cdot" | "times" | "ast" => "*",
        "div" => "/",
        "bmod" => "%",
        "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsc" | "dotsb" => "…",
        "sum" | "Sigma" => "∑",
        "in" => "∈",
        "sim" => "~",
        "vert" | "lvert" | "rvert" | "mid" => "|",
        "lbrace" => "{",
        "rbrace" => "}",
        "lfloor" => "⌊",
        "rfloor" => "⌋",
        "lceil" => "⌈",
        "rceil" => "⌉",
        "ell" => "l",
        "quad" | "qquad" | "space" | "enspace" | "thinspace" => "\u{2009}",
        "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "limits" | "displaystyle"
        | "textstyle" | "mathrm" | "mathit" | "mathbf" | "mathsf" | "boldsymbol" | "bf" | "rm"
        | "it" | "operatorname" | "text" | "textbf" | "textit" | "underline" => "",
        _ => return None,
    })
}

/// The usual form of a character that has several, or none for one that is not seen.
fn plain(c: char) -> Option<char> {
    const LETTERS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    Some(match c {
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '×' | '·' | '⋅' | '∙' | '∗' => '*',
        '−' => '-',
        '⋯' | '⋮' | '⋱' | '︙' | '‥' => '…',
        '∣' => '|',
        'Σ' => '∑',
        '、' => ',',
        '〜' | '∼' => '~',
        'ℎ' => 'h',
        'ℓ' => 'l',
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        // The same letters in bold, in italics, and so on.
        '𝐀'..='𝚣' => char::from(LETTERS[(c as usize - '𝐀' as usize) % LETTERS.len()]),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => GAP,
        '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => return None,
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c,
    })
}

/// Makes one number of `200,000` and of `200 000`.
fn join_digits(text: &str) -> String {
    let is_separator = |c: char| [',', ' ', GAP, FORMULA].contains(&c);
    let mut joined = String::new();
    let mut rest = text;
    let mut follows_group = false;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, number) = rest.split_at(start);
        let length = number.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, after) = number.split_at(length);
        // `1, 100` and `[1,100]` are lists, and so is `n ≤ 100,100 ≤ m`.
        let opens_chain = after.trim_start().starts_with(['≤', '<']);
        let is_list = before.contains(',')
            && !digits.starts_with('0')
            && (before != "," || opens_chain || joined.ends_with("[1") || joined.ends_with("[0"));
        let is_group = follows_group
            && length == 3
            && before.chars().all(is_separator)
            && before.matches(FORMULA).count() % 2 == 0
            && !is_list;
        if !is_group {
            joined.push_str(before);
        }
        joined.push_str(digits);
        follows_group = length <= 3 && !before.ends_with(['^', '_']);
        rest = after;
    }
    joined + rest
}
