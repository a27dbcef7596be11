//! Gives every formula one plain spelling, such as `$1 ≤ a_{i} ≤ 2*10^{5}$`, whether it came as
//! TeX, as Unicode or as ASCII.

use super::{FORMULA, GAP, numerals};

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn");
const SPELLINGS: [(&str, &str); 17] = [
    ("can not", "cannot"),
    ("i. e.", "that is"),
    ("i.\u{2009}e.", "that is"),
    ("!∈", "∉"),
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
    numerals::spell(&text)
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
            '_' | '^' if self.in_formula => {
                self.text.truncate(self.text.trim_end_matches(' ').len());
                self.text.push(c);
                self.rest = self.rest.trim_start_matches(' ');
            }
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
        "pm" => "±",
        "prime" => "'",
        "Rightarrow" | "implies" | "rightarrow" | "to" | "Longrightarrow" => "⇒",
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
