//! What a name can be: a range, a union of ranges, or one of some words.

use super::cursor::Cursor;
use super::formula::Effort;
use super::typed::{aligned, numbers, scaled};
use super::{Parsed, Parser};
use crate::expr::{Expr, Op};
use crate::model::{Kind, Place};
use crate::text::{decimal, quoted};

pub(crate) struct Values {
    pub kind: Kind,
    pub low: Expr,
    pub high: Expr,
    pub parts: Vec<[Expr; 2]>,
}

/// A range as it was written. Its ends are multiples of `10^-places`.
struct Written<'a> {
    places: u32,
    ends: [Expr; 2],
    source: &'a str,
}

impl<'a> Parser<'a> {
    pub(super) fn values(&mut self, name: &str) -> Parsed<Values> {
        let start = self.cursor.start();
        let before = self.cursor.clone();
        let is_list = self.at_list()?;
        match self.ranges() {
            Ok(ranges) if !is_list || self.is_arithmetic(&ranges) => {
                self.refuse_lookalikes(&ranges, &self.cursor.since(start))?;
                return self.union(name, ranges);
            }
            Err(mistake) if !is_list => return Err(mistake),
            _ => self.cursor = before,
        }
        let mut words = self.choice()?;
        if let Some(numbers) = numbers(&words) {
            let [mut low, mut high] = [i64::MIN, i64::MAX].map(|end| Expr::Const(end.into()));
            self.narrow(&[name], 0, &mut low, &mut high)?;
            if let (Expr::Const(low), Expr::Const(high)) = (low, high) {
                let mut numbers = numbers.into_iter();
                words.retain(|_| {
                    numbers.next().is_some_and(|number| (low..=high).contains(&number))
                });
            }
        } else if words.len() > 1 && words.iter().all(|word| self.is_in_scope(word)) {
            self.warn_of_names(&words, start);
        }
        let high = Expr::Const(words.len() as i128 - 1);
        Ok(Values { kind: Kind::Choice(words), low: Expr::Const(0), high, parts: Vec::new() })
    }

    /// Whether a quotation, or a word and `|`, come next.
    fn at_list(&self) -> Parsed<bool> {
        let mut after = self.cursor.clone();
        Ok(after.quotation()?.is_some() || !after.take_while(is_bare).is_empty() && after.eat("|"))
    }

    /// Whether a list that could be words, such as `1 | n`, is surely meant as numbers.
    fn is_arithmetic(&self, ranges: &[Written]) -> bool {
        let is_word = |range: &Written| {
            !range.source.contains("..")
                && range.source.chars().all(|c| c.is_ascii_digit() || "-+./".contains(c))
        };
        let is_at_end = self.cursor.at_end() || self.cursor.rest().starts_with([',', '~']);
        is_at_end
            && !ranges.iter().all(is_word)
            && !ranges.iter().all(|range| self.is_in_scope(range.source))
    }

    fn warn_of_names(&mut self, words: &[String], start: usize) {
        if self.cursor.source(start).starts_with(is_bare) {
            let first = &words[0];
            let help = format!(
                "for the values write `({first}) | …`, and for the words `\"{first}\" | …`"
            );
            let message = "these are printed as words, although they are names too";
            self.model.warnings.push(self.cursor.since(start).mistake(message, help));
        }
    }

    fn ranges(&mut self) -> Parsed<Vec<Written<'a>>> {
        self.effort = Effort::default();
        let mut ranges = vec![self.range()?];
        while self.cursor.eat("|") {
            ranges.push(self.range()?);
        }
        Ok(ranges)
    }

    /// A lone value is a range too.
    fn range(&mut self) -> Parsed<Written<'a>> {
        let start = self.cursor.start();
        let low = self.sum()?;
        let high = if self.cursor.eat("..") {
            if self.cursor.rest().starts_with(['=', '.', '<']) {
                return Err(self.cursor.expected("a number", "`1..9` includes both ends"));
            }
            self.sum()?
        } else {
            low.clone()
        };
        let (places, low, high) = aligned(low, high, &self.cursor.since(start))?;
        Ok(Written { places, ends: [low, high], source: self.cursor.source(start) })
    }

    /// Arithmetic that was surely meant as something else, and decimals that may have been.
    fn refuse_lookalikes(&mut self, ranges: &[Written], place: &Place) -> Parsed<()> {
        for range in ranges {
            let source = range.source;
            let Some((low, high)) = source.split_once("..") else {
                let is_plain = source.chars().all(|c| c.is_ascii_digit() || " -−–".contains(c));
                let is_negative = matches!(range.ends[0], Expr::Const(..0));
                let dash = source.rfind(['-', '−', '–']);
                if dash.is_some_and(|at| at > 0) && (is_plain || is_negative) {
                    return Err(self.cursor.expected("`..`", "write a range like `1..100`"));
                }
                if source.contains('/')
                    && source.chars().all(|c| c.is_ascii_digit() || " /-".contains(c))
                {
                    let help = format!("for one of these, write `{}`", source.replace('/', " | "));
                    return Err(place.mistake("`/` divides", help));
                }
                continue;
            };
            let is_doubtful = |end: &str| match end.trim().split_once('.') {
                Some((whole, fraction)) if fraction.bytes().all(|digit| digit.is_ascii_digit()) => {
                    fraction.len() == 3 && !whole.trim_start_matches(['-', '0']).is_empty()
                }
                Some(_) => end.contains(['*', '×', '·', '⋅']),
                None => false,
            };
            if range.places > 0 && !low.contains('.') && is_doubtful(high) {
                let unit = 10_i128.pow(range.places);
                let example = decimal(unit + unit / 2, range.places);
                let help = format!(
                    "for integers, write no point; for decimals, write one in both ends, as in `{}..`",
                    decimal(unit, range.places)
                );
                let message = format!("this range holds decimals, such as {example}");
                self.model.warnings.push(place.mistake(message, help));
            }
        }
        Ok(())
    }

    fn union(&mut self, name: &str, ranges: Vec<Written>) -> Parsed<Values> {
        let places = ranges.iter().map(|range| range.places).max().unwrap_or(0);
        let to_scale = |range: Written| range.ends.map(|end| scaled(end, places - range.places));
        let mut parts: Vec<[Expr; 2]> = ranges.into_iter().map(to_scale).collect();
        let [mut low, mut high] = parts[0].clone();
        for [other_low, other_high] in parts[1..].iter().cloned() {
            low = low.with(Op::Min, other_low);
            high = high.with(Op::Max, other_high);
        }
        if parts.len() == 1 {
            parts.clear();
        }
        self.narrow(&[name], places, &mut low, &mut high)?;
        Ok(Values { kind: Kind::Number { places }, low, high, parts })
    }

    /// Cuts a range down to each bound that was asked for under one of these names.
    pub(super) fn narrow(
        &mut self,
        names: &[&str],
        places: u32,
        low: &mut Expr,
        high: &mut Expr,
    ) -> Parsed<()> {
        let bounds = self.bounds.iter().enumerate();
        for (index, bound) in bounds.filter(|(_, bound)| names.contains(&bound.name.as_str())) {
            let here = self.cursor.here();
            let own = std::mem::replace(&mut self.cursor, Cursor::new(here.line, &bound.range));
            self.effort = Effort::default();
            let range = self.range().and_then(|range| self.cursor.expect_end("").map(|()| range));
            self.cursor = own;
            let refusal = |why: &str| {
                here.mistake(format!("--bound {bound}: {why}"), "write it like `--bound n=1..8`")
            };
            let range = range.map_err(|mistake| refusal(&mistake.message))?;
            let extra =
                places.checked_sub(range.places).ok_or_else(|| refusal("too many places"))?;
            let [least, most] = range.ends.map(|end| scaled(end, extra));
            *low = low.clone().with(Op::Max, least);
            *high = high.clone().with(Op::Min, most);
            if Expr::binary(Op::AtMost, low.clone(), high.clone()) == Expr::Const(0) {
                return Err(refusal("no value of this range lies within it"));
            }
            self.used_bounds.push(index);
        }
        Ok(())
    }

    fn choice(&mut self) -> Parsed<Vec<String>> {
        let mut words: Vec<String> = Vec::new();
        loop {
            let start = self.cursor.start();
            let word = match self.cursor.quotation()? {
                Some(text) => single_spaced(&text),
                None => {
                    let bare = self.cursor.take_while(is_bare);
                    refuse_formula(bare, &self.cursor.since(start))?;
                    bare.to_owned()
                }
            };
            let place = self.cursor.since(start);
            if word.is_empty() {
                let help = "write words like `W | S`, in quotes if they have `#`, `,` or `|`";
                return Err(place.mistake("a word is missing here", help));
            }
            if words.contains(&word) {
                let message = format!("{} is listed twice", quoted(word.as_bytes()));
                return Err(place.mistake(message, "list each word once"));
            }
            words.push(word);
            if !self.cursor.eat("|") {
                break;
            }
        }
        if numbers(&words).is_some() {
            words.sort_by_key(|word| word.parse::<i64>().ok());
        }
        Ok(words)
    }
}

/// Whether a word can have this character without being quoted.
fn is_bare(character: char) -> bool {
    !character.is_whitespace() && !"|,#\"“”".contains(character)
}

fn refuse_formula(word: &str, place: &Place) -> Parsed<()> {
    let is_formula = word.contains("..") || word.contains('^');
    if is_formula && word.contains(|c: char| c.is_ascii_digit()) {
        let help =
            "check its names; use `one of:` for a word or a number; quote it if it is a word";
        return Err(place.mistake("`|` joins either words, or numbers and ranges", help));
    }
    Ok(())
}

pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
