//! The items of a line: text, numbers, choices, words, and arrays of them.

use super::class::CLASS_HELP;
use super::values::single_spaced;
use super::{Name, Parsed, Parser};
use crate::expr::{Expr, Op};
use crate::model::{Array, Atom, Direction, Form, Item, Kind, Line, LoopKind, Place, Word};
use crate::prime;
use crate::text::BRACKETS;

const ITEM_HELP: &str = "an item is like `n: 1..100`, `a[n]: 0..9`, `c: W | S`, \
                         `s: [a-z]{1..50}` or `\"text\"`";

/// What the words between a name and its values say.
#[derive(Clone, Copy, Default)]
struct Manner {
    distinct: bool,
    sorted: Option<Direction>,
    form: Form,
}

impl<'a> Parser<'a> {
    pub(super) fn line(&mut self) -> Parsed<Line> {
        let start = self.cursor.start();
        let mut items = vec![self.joined_items()?];
        while self.cursor.eat(",") {
            if let Some(Item::One(atom)) = items.last() {
                self.refuse_open_ended(*atom)?;
            }
            items.push(self.joined_items()?);
        }
        self.cursor.expect_end("put commas between the items of a line")?;
        Ok(Line { items, place: self.cursor.since(start) })
    }

    /// One item, or several with `~` between them.
    fn joined_items(&mut self) -> Parsed<Item> {
        let start = self.cursor.start();
        let mut parts = vec![self.item()?];
        while self.cursor.eat("~") {
            if self.cursor.rest().starts_with(|c: char| c.is_ascii_digit()) {
                let help = "write a range like `1..100`; `~` joins items with no space between";
                return Err(self.cursor.expected("a name, or text in quotes", help));
            }
            parts.push(self.item()?);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        if !parts.iter().all(|part| self.is_one_token(part)) {
            let message = "`~` joins only single values and texts, with no space and never empty";
            let help = "write a space as a comma, as in `h: 1..12 ~ \":\", m: 10..59`";
            return Err(self.cursor.since(start).mistake(message, help));
        }
        Ok(Item::Joined(parts))
    }

    fn is_one_token(&self, item: &Item) -> bool {
        let fields = &self.model.fields;
        match item {
            Item::Text(text) => !text.is_empty() && !text.contains(' '),
            Item::One(Atom::Value(id)) => match &fields[*id].kind {
                Kind::Choice(words) => words.iter().all(|word| !word.contains(' ')),
                _ => true,
            },
            Item::One(Atom::Word(word)) => {
                fields[word.length].span.low > 0 && !fields[word.letters].alphabet().contains(&b' ')
            }
            Item::Array(_) | Item::Joined(_) => false,
        }
    }

    fn item(&mut self) -> Parsed<Item> {
        if let Some(text) = self.cursor.quotation()? {
            return Ok(Item::Text(single_spaced(&text)));
        }
        let start = self.cursor.start();
        let name = self.new_name("a name, or text in quotes", ITEM_HELP)?;
        let item = if self.cursor.eat("[") {
            Item::Array(self.array(name, start)?)
        } else {
            self.cursor.expect(":", ITEM_HELP)?;
            Item::One(self.single(name, start)?)
        };
        if let Item::One(atom) | Item::Array(Array { atom, .. }) = item {
            self.scope.push(Name { text: name, atom });
            self.declared.push(self.scope.clone());
        }
        Ok(item)
    }

    pub(super) fn new_name(&mut self, wanted: &str, help: &str) -> Parsed<&'a str> {
        let start = self.cursor.start();
        let Some(name) = self.cursor.name() else { return Err(self.cursor.expected(wanted, help)) };
        if self.is_in_scope(name) {
            let place = self.cursor.since(start);
            return Err(place.mistake(format!("`{name}` is already in use"), "pick another name"));
        }
        Ok(name)
    }

    /// Only the end of the line shows where a word ends if it may be empty or have spaces.
    fn refuse_open_ended(&self, atom: Atom) -> Parsed<()> {
        let Atom::Word(word) = atom else { return Ok(()) };
        let length = &self.model.fields[word.length];
        let letters = &self.model.fields[word.letters];
        if letters.alphabet().contains(&b' ') || length.span.low <= 0 && !length.is_fixed() {
            let message = "a word that may be empty or have spaces must end its line";
            let help = "take the space out of its class, or start its length at 1";
            return Err(letters.place.mistake(message, help));
        }
        Ok(())
    }

    fn manner(&mut self) -> Parsed<Manner> {
        let start = self.cursor.start();
        let mut manner = Manner::default();
        loop {
            let mut after = self.cursor.clone();
            let Some(word) = after.name() else { return Ok(manner) };
            if after.rest().starts_with('|') || self.is_in_scope(word) && !after.at_values() {
                return Ok(manner);
            }
            let (distinct, sorted, form) = match word {
                "distinct" => (true, None, Form::Free),
                "sorted" => (false, Some(Direction::Rising), Form::Free),
                "increasing" => (true, Some(Direction::Rising), Form::Free),
                "descending" => (false, Some(Direction::Falling), Form::Free),
                "decreasing" => (true, Some(Direction::Falling), Form::Free),
                "prime" => (false, None, Form::Prime),
                "symmetric" => (false, None, Form::Symmetric),
                "balanced" => (false, None, Form::Balanced),
                _ => return Ok(manner),
            };
            self.cursor = after;
            let has_two_forms = form != Form::Free && manner.form != Form::Free;
            let has_two_orders = sorted.zip(manner.sorted).is_some_and(|(new, old)| new != old);
            manner.distinct |= distinct;
            manner.sorted = sorted.or(manner.sorted);
            if form != Form::Free {
                manner.form = form;
            }
            let is_ordered = manner.distinct || manner.sorted.is_some();
            if has_two_forms || has_two_orders || is_ordered && manner.form == Form::Symmetric {
                let place = self.cursor.since(start);
                return Err(place.mistake("these words do not go together", "keep one of them"));
            }
        }
    }

    /// A value that is not in an array. Its order is that of the passes around it.
    fn single(&mut self, name: &str, start: usize) -> Parsed<Atom> {
        let mut manner = self.manner()?;
        let place = self.cursor.since(start);
        let is_distinct = manner.distinct && manner.sorted.is_none();
        if manner.distinct || manner.sorted.is_some() {
            self.refuse_outside_series(&place)?;
        }
        if manner.sorted.is_some() && self.cursor.rest().starts_with('[') {
            let help = "write `distinct`, or put the words on one line as `w[n]: sorted …`";
            return Err(
                place.mistake("words of a letter class have no order down a `repeat`", help)
            );
        }
        let atom = self.atom(name, start, &mut manner)?;
        if is_distinct {
            self.ban_repeats(atom.field());
        }
        Ok(atom)
    }

    fn array(&mut self, name: &str, start: usize) -> Parsed<Array> {
        let count = self.integer()?;
        let position = self.position_name()?;
        self.cursor.expect("]", "an array has one length, as in `a[n]`")?;
        self.cursor.expect(":", "for a table, put `a[m]: …` under `repeat n:`")?;
        let mut manner = self.manner()?;
        let id = self.open_loop(LoopKind::Array, count.clone(), self.cursor.since(start))?;
        self.name_position(position)?;
        let atom = self.atom(name, start, &mut manner)?;
        self.refuse_open_ended(atom)?;
        self.close_loop()?;
        if manner.distinct
            && let Atom::Value(field) = atom
            && !self.model.range_varies(field)
        {
            let field = &self.model.fields[field];
            let room = field.high.clone().with(Op::Sub, field.low.clone()).plus(1);
            self.imply(count, room.with(Op::Max, Expr::Const(0)), &self.cursor.since(start));
        }
        Ok(Array { id, atom, distinct: manner.distinct, sorted: manner.sorted })
    }

    /// An order that becomes part of the range is taken out of `manner`.
    fn atom(&mut self, name: &str, start: usize, manner: &mut Manner) -> Parsed<Atom> {
        let atom = if self.cursor.rest().starts_with('[') {
            Atom::Word(self.word(name, start)?)
        } else {
            let mut values = self.values(name)?;
            let place = self.cursor.since(start);
            let series = &self.model.loops[self.model.series(&self.open)];
            let can_be_sorted = series.kind == LoopKind::Array
                && values.low.precedes(series.fields.start)
                && values.high.precedes(series.fields.start);
            if !can_be_sorted && let Some(direction) = manner.sorted.take() {
                let gap = std::mem::take(&mut manner.distinct).into();
                self.put_in_order(&mut values, direction, gap, &place)?;
            }
            let id = self.field(name.to_owned(), values.kind, values.low, values.high, place)?;
            self.model.fields[id].parts = values.parts;
            Atom::Value(id)
        };
        self.model.fields[atom.field()].is_distinct = manner.distinct && manner.sorted.is_none();
        self.give_form(atom, manner.form)?;
        Ok(atom)
    }

    fn give_form(&mut self, atom: Atom, form: Form) -> Parsed<()> {
        let field = &self.model.fields[atom.field()];
        let place = field.place.clone();
        match (form, atom) {
            (Form::Free, _) => {}
            (Form::Prime, _) => {
                let is_integer = matches!(field.kind, Kind::Number { places: 0 });
                if !is_integer || field.span.high > prime::LARGEST {
                    let help = "write it like `p: prime 2..10^9`";
                    return Err(place.mistake("`prime` takes a range of integers below 2^64", help));
                }
            }
            (Form::Balanced, Atom::Word(word)) if is_of_brackets(field.alphabet()) => {
                let remainder = Expr::Field(word.length).with(Op::Rem, Expr::Const(2));
                self.imply(remainder, Expr::Const(0), &place);
            }
            (Form::Balanced, _) => {
                let help =
                    r"write it like `s: balanced [()]{2 * n}` or `balanced [()\[\]{}<>]{2..50}`";
                return Err(place.mistake("`balanced` takes a class of pairs of brackets", help));
            }
            (Form::Symmetric, _) => {
                self.refuse_unless_square(atom, &place)?;
                self.model.fields[atom.field()].kept = matches!(atom, Atom::Value(_));
            }
        }
        self.model.fields[atom.field()].form = form;
        Ok(())
    }

    fn refuse_unless_square(&self, atom: Atom, place: &Place) -> Parsed<()> {
        let model = &self.model;
        let own = model.fields[atom.field()].innermost();
        let table = match (atom, model.loops[own].kind) {
            (Atom::Value(_), LoopKind::Array) => Some((model.parent(own), &model.loops[own].count)),
            (Atom::Word(word), LoopKind::Block) if model.fields[word.length].is_fixed() => {
                Some((own, &model.fields[word.length].low))
            }
            _ => None,
        };
        if table.is_some_and(|(rows, width)| model.loops[rows].count == *width) {
            return Ok(());
        }
        let help = "under `repeat n:`, write `a[n]: symmetric 0..9` or `row: symmetric [01]{n}`";
        Err(place.mistake("`symmetric` takes the rows of a square table", help))
    }

    fn word(&mut self, name: &str, start: usize) -> Parsed<Word> {
        let alphabet = self.alphabet()?;
        let mut low = Expr::Const(1);
        let mut high = Expr::Const(1);
        if self.cursor.eat("{") {
            low = self.integer()?;
            high = if self.cursor.eat("..") { self.integer()? } else { low.clone() };
            self.cursor.expect("}", CLASS_HELP)?;
        } else if self.cursor.rest().starts_with(['+', '*', '[']) {
            return Err(self.cursor.expected("a length in braces", CLASS_HELP));
        }
        let place = self.cursor.since(start);
        let length_name = format!("len({name})");
        self.narrow(&[name, &length_name], 0, &mut low, &mut high)?;
        let length = self.length(length_name, low, high, place.clone())?;
        let id = self.open_loop(LoopKind::Word, Expr::Field(length), place.clone())?;
        self.close_loop()?;
        let last = Expr::Const(alphabet.len() as i128 - 1);
        let kind = Kind::Letters(alphabet);
        let letters = self.field(name.to_owned(), kind, Expr::Const(0), last, place)?;
        Ok(Word { length, letters, id })
    }
}

fn is_of_brackets(alphabet: &[u8]) -> bool {
    let pairs = BRACKETS.iter().filter(|pair| pair.iter().all(|end| alphabet.contains(end)));
    2 * pairs.count() == alphabet.len()
}
