//! Parses expressions and conditions, by recursive descent.

use super::typed::{INTEGER, Sort, Typed, combine, constant, fold_of, numbers, truth};
use super::{Name, Parsed, Parser};
use crate::expr::{Expr, Op};
use crate::model::{Atom, Kind, Place};
use crate::rng::hash_bytes;
use crate::text::quoted;

const MOST_DEPTH: usize = 32;
const MOST_OPERANDS: usize = 100;

#[derive(Default)]
pub(crate) struct Effort {
    depth: usize,
    pub operands: usize,
    /// Inside `sum`, `count` or `distinct`, an array's name stands for each element.
    pub in_tally: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn integer(&mut self) -> Parsed<Expr> {
        self.effort = Effort::default();
        let start = self.cursor.start();
        let typed = self.sum()?;
        if typed.sort != INTEGER {
            let help = "a count is a whole number; `len(s)` is the length of a word";
            return Err(self.cursor.since(start).mistake("this is not an integer", help));
        }
        Ok(typed.expr)
    }

    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        self.effort = Effort::default();
        let start = self.cursor.start();
        let typed = self.either()?;
        if self.cursor.rest().starts_with('=') {
            return Err(self.cursor.expected("a comparison", "compare with `==`"));
        }
        truth(typed, &self.cursor.since(start))
    }

    pub(super) fn either(&mut self) -> Parsed<Typed> {
        self.joined("or", Op::Or, |parser| parser.joined("and", Op::And, Self::negation))
    }

    fn joined(
        &mut self,
        word: &str,
        op: Op,
        part: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let start = self.cursor.start();
        let mut left = part(self)?;
        while self.cursor.keyword(word) {
            let right = part(self)?;
            let place = self.cursor.since(start);
            let expr = truth(left, &place)?.with(op, truth(right, &place)?);
            left = Typed { expr, sort: Sort::Truth };
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed<Typed> {
        let start = self.cursor.start();
        if !self.cursor.keyword("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        let expr = truth(inner, &self.cursor.since(start))?.with(Op::Equal, Expr::Const(0));
        Ok(Typed { expr, sort: Sort::Truth })
    }

    /// `a < b <= c` means `a < b and b <= c`.
    fn comparison(&mut self) -> Parsed<Typed> {
        let start = self.cursor.start();
        let mut left = self.sum()?;
        let mut chain: Option<Expr> = None;
        let symbols = ["==", "!=", "<=", ">=", "<", ">"];
        while let Some(symbol) = symbols.into_iter().find(|symbol| self.cursor.eat(symbol)) {
            let right = self.compared_with(&left)?;
            let (op, first, second) = match symbol {
                "==" => (Op::Equal, left, right.clone()),
                "!=" => (Op::Unequal, left, right.clone()),
                "<=" => (Op::AtMost, left, right.clone()),
                "<" => (Op::Less, left, right.clone()),
                ">=" => (Op::AtMost, right.clone(), left),
                _ => (Op::Less, right.clone(), left),
            };
            let link = combine(op, first, second, &self.cursor.since(start))?.expr;
            chain = Some(match chain {
                Some(chain) => chain.with(Op::And, link),
                None => link,
            });
            left = right;
        }
        Ok(chain.map_or(left, |expr| Typed { expr, sort: Sort::Truth }))
    }

    /// The other side of a comparison. Against a choice, that may be one of its words, unquoted.
    pub(super) fn compared_with(&mut self, left: &Typed) -> Parsed<Typed> {
        let Expr::Lookup(field, table) = &left.expr else { return self.sum() };
        let Kind::Choice(words) = &self.model.fields[*field].kind else { return self.sum() };
        let start = self.cursor.start();
        let mut after = self.cursor.clone();
        let quotation = after.quotation()?;
        let word = match &quotation {
            Some(text) => text,
            None if left.sort != Sort::Word => return self.sum(),
            None => after.take_while(|c| !c.is_whitespace() && !"(),#[".contains(c)),
        };
        let is_name = self.is_in_scope(word) || after.rest().starts_with(['(', '[']);
        if quotation.is_none() && is_name {
            return self.sum();
        }
        let Some(index) = words.iter().position(|other| other == word) else {
            let name = &self.model.fields[*field].name;
            let message = format!("`{name}` is never {}", quoted(word.as_bytes()));
            let help = format!("its words are {}", quoted(words.join(" | ").as_bytes()));
            return Err(after.since(start).mistake(message, help));
        };
        self.cursor = after;
        self.count_operand()?;
        Ok(Typed { expr: Expr::Const(table[index]), sort: left.sort })
    }

    pub(super) fn sum(&mut self) -> Parsed<Typed> {
        self.chain(&[("+", Op::Add), ("-", Op::Sub)], |parser| {
            parser.chain(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Self::signed)
        })
    }

    fn chain(&mut self, ops: &[(&str, Op)], part: fn(&mut Self) -> Parsed<Typed>) -> Parsed<Typed> {
        let start = self.cursor.start();
        let mut left = part(self)?;
        while let Some(&(_, op)) = ops.iter().find(|(symbol, _)| self.cursor.eat(symbol)) {
            let right = part(self)?;
            left = combine(op, left, right, &self.cursor.since(start))?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed<Typed> {
        let start = self.cursor.start();
        if self.cursor.eat("-") {
            let inner = self.nested(Self::signed)?;
            return combine(Op::Sub, constant(0), inner, &self.cursor.since(start));
        }
        let base = self.operand()?;
        let exponent = match self.superscript() {
            Some(exponent) => exponent,
            None if self.cursor.eat("^") => self.nested(Self::signed)?,
            None => return Ok(base),
        };
        combine(Op::Pow, base, exponent, &self.cursor.since(start))
    }

    fn nested(&mut self, part: impl FnOnce(&mut Self) -> Parsed<Typed>) -> Parsed<Typed> {
        if self.effort.depth == MOST_DEPTH {
            let message = format!("this expression is nested more than {MOST_DEPTH} deep");
            return Err(self.cursor.here().mistake(message, "simplify it"));
        }
        self.effort.depth += 1;
        let inner = part(self);
        self.effort.depth -= 1;
        inner
    }

    fn count_operand(&mut self) -> Parsed<()> {
        self.effort.operands += 1;
        if self.effort.operands > MOST_OPERANDS {
            let message = format!("this expression has more than {MOST_OPERANDS} operands");
            return Err(self.cursor.here().mistake(message, "split it into several"));
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed<Typed> {
        self.count_operand()?;
        let start = self.cursor.start();
        if self.cursor.eat("(") {
            let inner = self.nested(Self::either)?;
            self.cursor.expect(")", "close the parenthesis")?;
            return Ok(inner);
        }
        if let Some(text) = self.cursor.quotation()? {
            let expr = Expr::Const(hash_bytes(text.as_bytes()).into());
            return Ok(Typed { expr, sort: Sort::Word });
        }
        if self.cursor.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return self.number();
        }
        let Some(name) = self.cursor.name() else {
            let help = "write a range with both ends, like `1..10^9` or `l..n - 1`";
            return Err(self.cursor.expected("a number or a name", help));
        };
        let place = self.cursor.since(start);
        if self.cursor.eat("(") {
            return self.nested(|parser| parser.call(name, start));
        }
        if self.cursor.eat("[") {
            return self.nested(|parser| parser.element(name, &place));
        }
        let atom = self.resolve(name, &place)?;
        Ok(self.value_of(atom))
    }

    fn call(&mut self, function: &str, start: usize) -> Parsed<Typed> {
        let result = match function {
            "sum" | "distinct" => self.tally(function, start)?,
            "count" if self.cursor.rest().starts_with('"') => self.count_of_lines()?,
            "count" => self.later_matches().map_or_else(|| self.tally(function, start), Ok)?,
            "min" | "max" | "gcd" if !self.cursor.has_several_arguments() => {
                self.tally(function, start)?
            }
            "min" | "max" | "gcd" => {
                let op = fold_of(function).unwrap_or(Op::Gcd);
                let mut result = self.sum()?;
                self.cursor.expect(",", "put commas between the numbers")?;
                loop {
                    let next = self.sum()?;
                    result = combine(op, result, next, &self.cursor.since(start))?;
                    if !self.cursor.eat(",") {
                        break result;
                    }
                }
            }
            "abs" => {
                let inner = self.sum()?;
                combine(Op::Distance, inner, constant(0), &self.cursor.since(start))?
            }
            "len" => self.length_of()?,
            "prev" => self.previous_of()?,
            _ => {
                let help =
                    "the functions are min, max, gcd, abs, len, prev, sum, count and distinct";
                let message = format!("there is no function `{function}`");
                return Err(self.cursor.since(start).mistake(message, help));
            }
        };
        self.cursor.expect(")", "close the parenthesis")?;
        Ok(result)
    }

    fn length_of(&mut self) -> Parsed<Typed> {
        const HELP: &str = "`len` takes the name of a word, such as `s: [a-z]{1..9}`";
        let place = self.cursor.here();
        let Some(name) = self.cursor.name() else {
            return Err(self.cursor.expected("a name", HELP));
        };
        match self.resolve(name, &place)? {
            Atom::Word(word) => Ok(Typed { expr: Expr::Field(word.length), sort: INTEGER }),
            Atom::Value(_) => Err(place.mistake(format!("`{name}` has no letter class"), HELP)),
        }
    }

    pub(super) fn is_in_scope(&self, text: &str) -> bool {
        self.scope.iter().any(|name| name.text == text)
    }

    pub(super) fn resolve(&self, text: &str, place: &Place) -> Parsed<Atom> {
        let named = |name: &&Name| name.text == text;
        let Some(name) = self.scope.iter().find(named) else {
            if self.declared.iter().filter_map(|scope| scope.last()).any(|name| named(&name)) {
                let help = format!("indent this into that block, or use `sum({text})`");
                return Err(place.mistake(format!("`{text}` belongs to another block"), help));
            }
            let names: Vec<_> = self.scope.iter().map(|name| name.text).collect();
            let help = match names[..] {
                [] => {
                    "a name must be given before it is used; fixed text goes in quotes".to_owned()
                }
                _ => format!("the names before this are {}", names.join(", ")),
            };
            return Err(place.mistake(format!("there is no `{text}` before this"), help));
        };
        if self.model.in_array(name.atom.field()) && !self.effort.in_tally {
            let help = format!("use `{text}[1]`, `max({text})`, `sum({text})` or the like");
            return Err(place.mistake(format!("`{text}` is an array, not one value"), help));
        }
        Ok(name.atom)
    }

    pub(super) fn value_of(&self, atom: Atom) -> Typed {
        let id = atom.field();
        match &self.model.fields[id].kind {
            &Kind::Number { places } => {
                Typed { expr: Expr::Field(id), sort: Sort::Number { places } }
            }
            Kind::Position => Typed { expr: Expr::Field(id), sort: INTEGER },
            Kind::Choice(words) => match numbers(words) {
                Some(table) => Typed { expr: Expr::Lookup(id, table), sort: INTEGER },
                None => {
                    let hashes = words.iter().map(|word| hash_bytes(word.as_bytes()).into());
                    Typed { expr: Expr::Lookup(id, hashes.collect()), sort: Sort::Word }
                }
            },
            _ => Typed { expr: Expr::Field(id), sort: Sort::Word },
        }
    }
}
