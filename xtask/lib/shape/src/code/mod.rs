//! Rust that reads a shape's inputs, as a person would write it.
//!
//! `values` gives each field a name and a type, and each count a formula. This file walks the
//! blocks, and `library` spells each read for `common`, for `proconio`, or for `std` alone.

mod library;
#[cfg(test)]
mod tests;
mod values;

pub use library::{Library, STANDALONE_READER};

use super::Mistake;
use super::expr::Expr;
use super::intervals::Intervals;
use super::model::{Atom, Block, FieldId, Graph, Item, Line, Model, Place, Repeat, Role, Step};
use library::{Printer, Read, Source, Type};
use std::collections::VecDeque;
use values::Values;

/// The most that one tuple can hold.
const WIDEST_TUPLE: usize = 6;
/// Passes that these count are dealt with one at a time, and not stored.
const ONE_AT_A_TIME: [&str; 5] = ["t", "q", "tc", "tests", "queries"];

/// Statements that read an input.
pub struct Code {
    /// What they read with.
    pub library: Library,
    /// The `use` line that it needs, besides that of `Io`.
    pub import: Option<String>,
    /// Statements that read from `io`, from `input`, or with `input!`.
    pub body: String,
}

type Written<T = ()> = Result<T, Mistake>;

pub(crate) fn write(model: &Model, library: Library) -> Written<Code> {
    let mut writer = Writer {
        model,
        values: Values::new(model),
        out: Printer::new(library),
        ahead: VecDeque::new(),
        may_follow_blank_line: has_unread_blank_line(model, &model.body),
    };
    writer.steps(&model.body.steps)?;
    Ok(writer.out.finish())
}

struct Writer<'a> {
    model: &'a Model,
    values: Values<'a>,
    out: Printer,
    /// The variables that hold tokens which had to be read before their meaning was known.
    ahead: VecDeque<String>,
    /// Whether some line may be empty that no read takes, so that reading a line could get that one.
    may_follow_blank_line: bool,
}

fn beyond(place: &Place, what: &str) -> Mistake {
    place.mistake(what, "write this reading code yourself")
}

/// The steps that take some of the input.
fn printed(steps: &[Step]) -> Vec<&Step> {
    let is_blank = |item: &Item| matches!(item, Item::Text(text) if text.is_empty());
    let takes_input = |step: &&Step| match step {
        Step::Require(_) => false,
        Step::Line(line) => !line.items.iter().all(is_blank),
        _ => true,
    };
    steps.iter().filter(takes_input).collect()
}

/// Whether the block may print an empty line that is read as no tokens at all.
fn has_unread_blank_line(model: &Model, block: &Block) -> bool {
    let may_vanish = |item: &Item| match item {
        Item::Text(text) => text.is_empty(),
        Item::Array(array) => Intervals::blind(model).span(&model.loops[array.id].count).low <= 0,
        Item::One(Atom::Word(word)) => {
            let length = &model.fields[word.length];
            let has_spaces = model.fields[word.letters].alphabet().contains(&b' ');
            length.is_fixed() && length.span.low <= 0 && !has_spaces
        }
        Item::One(Atom::Value(_)) | Item::Joined(_) => false,
    };
    block.steps.iter().any(|step| match step {
        Step::Line(line) => line.items.iter().all(may_vanish),
        Step::Repeat(repeat) => has_unread_blank_line(model, &repeat.body),
        Step::OneOf { options, .. } => options.iter().any(|it| has_unread_blank_line(model, it)),
        Step::Graph(_) | Step::Require(_) => false,
    })
}

fn first_line(block: &Block) -> Option<&Line> {
    if let Step::Line(line) = printed(&block.steps).first()? { Some(line) } else { None }
}

impl Writer<'_> {
    fn steps(&mut self, steps: &[Step]) -> Written {
        self.each(&printed(steps))
    }

    fn each(&mut self, steps: &[&Step]) -> Written {
        let mut steps = steps.iter().peekable();
        while let Some(step) = steps.next() {
            match step {
                Step::Line(line) => self.items(&line.items, &line.place)?,
                Step::Graph(graph) => self.graph(graph)?,
                Step::OneOf { pick, options } => {
                    self.one_of(options, &self.model.fields[*pick].place)?
                }
                Step::Repeat(repeat) if repeat.unprinted.is_none() => self.counted(&repeat.body)?,
                Step::Repeat(repeat) => {
                    let has_end_line =
                        repeat.terminator.as_ref().is_some_and(|end| !end.is_empty());
                    if has_end_line {
                        steps.next();
                    } else if steps.peek().is_some() || !self.out.is_outermost() {
                        return Err(beyond(
                            &self.model.loops[repeat.body.id].place,
                            "a `repeat` whose end nothing marks",
                        ));
                    }
                    self.uncounted(repeat, has_end_line)?;
                }
                Step::Require(_) => {}
            }
        }
        Ok(())
    }

    /// The items as single tokens, if they are that.
    fn singles(&self, items: &[Item]) -> Option<Vec<Read>> {
        let single = |item: &Item| match item {
            Item::One(atom) => self.values.is_token(*atom).then(|| self.values.read(atom.field())),
            _ => None,
        };
        items.iter().map(single).collect()
    }

    fn items(&mut self, mut items: &[Item], place: &Place) -> Written {
        let whole = items.len();
        while let Some(item) = items.first() {
            let singles = (1..=items.len().min(WIDEST_TUPLE))
                .rev()
                .find_map(|count| self.singles(&items[..count]));
            let mut taken = 1;
            match (singles, item) {
                (Some(mut reads), _) if !self.ahead.is_empty() => self.token(reads.swap_remove(0)),
                (Some(reads), _) => {
                    taken = reads.len();
                    self.out.read(&reads, Source::Tokens);
                }
                (None, Item::Text(text)) => {
                    text.split_whitespace().for_each(|_| self.token(Read::new("_", Type::Text)))
                }

                (None, Item::Joined(parts)) => self.joined(parts, place)?,
                (None, _) if !self.ahead.is_empty() => {
                    return Err(beyond(place, "a line that must be read to be known"));
                }
                (None, Item::Array(array)) if self.values.is_token(array.atom) => {
                    let count = self.count(array.id)?;
                    self.out.read(&[self.values.read(array.atom.field())], Source::Many(count));
                }
                (None, Item::One(atom)) => self.open_ended(*atom, items.len() == whole, place)?,
                (None, Item::Array(_)) => {
                    return Err(beyond(
                        place,
                        "an array of words that may be empty or have spaces",
                    ));
                }
            }
            items = &items[taken..];
        }
        Ok(())
    }

    /// Reads one token, unless it was read ahead.
    fn token(&mut self, read: Read) {
        match self.ahead.pop_front() {
            Some(_) if read.name == "_" => {}
            Some(token) => self.out.parsed(&read, &token),
            None => self.out.read(&[read], Source::Tokens),
        }
    }

    /// A word that may have spaces, or be empty.
    fn open_ended(&mut self, atom: Atom, is_first: bool, place: &Place) -> Written {
        let read = self.values.read(atom.field());
        if self.out.library == Library::Proconio {
            return Err(beyond(place, "text that is not one token"));
        }
        let source = match atom {
            Atom::Word(word) if self.model.fields[word.length].span.low <= 0 => {
                let length = &self.model.fields[word.length];
                match length.is_fixed() && read.kind != Type::Text {
                    true => Source::TokenUnlessZero(
                        self.values
                            .count(&length.low)
                            .ok_or_else(|| beyond(place, "this length"))?,
                    ),
                    false if is_first => Source::Line,
                    false => {
                        return Err(beyond(place, "a word that may be empty, after other values"));
                    }
                }
            }
            _ => Source::Line,
        };
        if source == Source::Line && self.out.library == Library::Standalone {
            return Err(beyond(place, "text that is not one token"));
        }
        if source == Source::Line && self.may_follow_blank_line {
            return Err(beyond(place, "a line of text, in an input that may have empty lines"));
        }
        self.out.read(
            &[Read { kind: if source == Source::Line { Type::Text } else { read.kind }, ..read }],
            source,
        );
        Ok(())
    }

    /// Cuts a token such as `12:30` or `7B` at its texts, or by the widths of its parts. What
    /// neither sets apart stays in one piece, unless a count needs it.
    fn joined(&mut self, mut parts: &[Item], place: &Place) -> Written {
        let mut rest = self.values.spare_name("token");
        self.token(Read::new(&rest, Type::Text));
        let tail = self.values.spare_name("rest");
        while let Some(part) = parts.first() {
            let cut = match (part, parts.get(1)) {
                (Item::Text(text), _) => {
                    self.out.line(&format!("let {tail} = &{rest}[{}..];", text.len()));
                    (rest, parts) = (tail.clone(), &parts[1..]);
                    continue;
                }
                (Item::One(atom), None) => {
                    self.out.parsed(&self.values.read(atom.field()), &rest);
                    return Ok(());
                }
                (Item::One(atom), Some(Item::Text(text))) if !self.values.may_hold(*atom, text) => {
                    (atom, format!("split_once({text:?}).unwrap()"), 2)
                }
                (Item::One(atom), _) => match (self.values.width(*atom), self.width(&parts[1..])) {
                    (Some(width), _) => (atom, format!("split_at({width})"), 1),
                    (None, Some(after)) => (atom, format!("split_at({rest}.len() - {after})"), 1),
                    (None, None) => break,
                },
                _ => break,
            };
            let (read, call, taken) = (self.values.read(cut.0.field()), cut.1, cut.2);
            self.out.line(&format!("let ({}, {tail}) = {rest}.{call};", read.name));
            self.out.parsed(&read, &read.name);
            (rest, parts) = (tail.clone(), &parts[taken..]);
        }
        if parts.iter().any(|part| matches!(part, Item::One(atom) if self.values.is_counted(*atom)))
        {
            return Err(beyond(
                place,
                "a count that nothing sets apart from the rest of its token",
            ));
        }
        Ok(())
    }

    /// The bytes of these parts of a token, if they always have as many.
    fn width(&self, parts: &[Item]) -> Option<usize> {
        let width = |part: &Item| match part {
            Item::Text(text) => Some(text.len()),
            Item::One(atom) => self.values.width(*atom),
            _ => None,
        };
        parts.iter().map(width).sum()
    }

    fn count(&self, series: usize) -> Written<String> {
        let series = &self.model.loops[series];
        if !self.ahead.is_empty() {
            return Err(beyond(&series.place, "a block that must be read to be known"));
        }
        self.values.count(&series.count).ok_or_else(|| beyond(&series.place, "this count"))
    }

    fn graph(&mut self, graph: &Graph) -> Written {
        let count = self.count(graph.id)?;
        let mut reads: Vec<Read> = graph.ends.iter().map(|&end| self.values.read(end)).collect();
        match self
            .singles(&graph.rest.items)
            .filter(|rest| rest.len() + reads.len() <= WIDEST_TUPLE)
        {
            Some(rest) => {
                reads.extend(rest);
                self.out
                    .read(&reads, Source::Rows { name: self.values.spare_name("edges"), count });
            }
            None => {
                self.out.open(&format!("for _ in 0..{count}"));
                self.out.read(&reads, Source::Tokens);
                self.items(&graph.rest.items, &graph.rest.place)?;
                self.out.close();
            }
        }
        Ok(())
    }

    fn counted(&mut self, body: &Block) -> Written {
        let count = self.count(body.id)?;
        if let Some((reads, source)) = self.stored(body, &count) {
            self.out.read(&reads, source);
            return Ok(());
        }
        match self.values.position_in(body.id) {
            Some(position) => self.out.open(&format!("for {position} in 1..={count}")),
            None => self.out.open(&format!("for _ in 0..{count}")),
        }
        self.steps(&body.steps)?;
        self.out.close();
        Ok(())
    }

    /// One read that stores all the passes of a block, if they are rows of data.
    fn stored(&mut self, body: &Block, count: &str) -> Option<(Vec<Read>, Source)> {
        let [Step::Line(line)] = printed(&body.steps)[..] else { return None };
        let series = &self.model.loops[body.id];
        let is_tests = |field: FieldId| matches!(self.model.fields[field].role, Role::Tests(_));
        if ONE_AT_A_TIME.contains(&count)
            || matches!(series.count, Expr::Field(field) if is_tests(field))
        {
            return None;
        }
        let width = |width: &Expr| {
            let is_outside = width.fields().iter().all(|&field| field < series.fields.start);
            self.values.count(width).filter(|_| is_outside)
        };
        let height = count.to_owned();
        match (&line.items[..], self.singles(&line.items)) {
            ([Item::Array(array)], _) if self.values.is_token(array.atom) => {
                let width = width(&self.model.loops[array.id].count)?;
                Some((vec![self.values.read(array.atom.field())], Source::Table { height, width }))
            }
            ([Item::One(Atom::Word(word))], Some(reads))
                if reads[0].kind == Type::Letters && self.model.fields[word.length].is_fixed() =>
            {
                let width = width(&self.model.fields[word.length].low)?;
                Some((reads, Source::Grid { height, width }))
            }
            ([_], Some(reads)) => Some((reads, Source::Many(height))),
            (_, Some(reads)) if reads.len() <= WIDEST_TUPLE => {
                let names: Vec<&str> = reads.iter().map(|read| &*read.name).collect();
                let name = if names.iter().all(|name| name.len() == 1) {
                    names.concat()
                } else {
                    "rows".into()
                };
                Some((reads, Source::Rows { name: self.values.spare_name(&name), count: height }))
            }
            _ => None,
        }
    }

    fn uncounted(&mut self, repeat: &Repeat, has_end_line: bool) -> Written {
        let steps = printed(&repeat.body.steps);
        let items = first_line(&repeat.body).map_or(&[][..], |line| &line.items);
        let end: Vec<&str> =
            repeat.terminator.iter().flat_map(|end| end.split_whitespace()).collect();
        let singles = self.singles(items).filter(|reads| (1..=WIDEST_TUPLE).contains(&reads.len()));
        let whole_line = match items {
            [Item::One(atom)]
                if !self.values.is_token(*atom)
                    && self.out.library == Library::Common
                    && !self.may_follow_blank_line =>
            {
                Some(self.values.read(atom.field()).name)
            }
            _ => None,
        };
        let fits = |reads: &Vec<Read>| {
            reads.len() == end.len()
                && reads.iter().zip(&end).all(|(read, word)| read.kind.holds(word))
        };
        let mut read_steps = 1;
        match (has_end_line, singles, whole_line) {
            (false, _, _) if self.out.library == Library::Proconio => {
                self.out.open("while !proconio::is_stdin_empty()");
                read_steps = 0;
            }
            (false, _, _) if self.out.library == Library::Standalone => {
                self.out.line("let input = &mut input.peekable();");
                self.out.open("while input.peek().is_some()");
                read_steps = 0;
            }
            (false, Some(reads), _) => self.out.open_while_read(&reads),
            (false, None, Some(name)) => {
                self.out.open(&format!("while let Some({name}) = io.try_read_line()"))
            }
            (false, None, None) => {
                let first = self.values.spare_name("first");
                self.out.open_while_read(&[Read::new(&first, Type::Text)]);
                self.ahead.push_back(first);
                read_steps = 0;
            }
            (true, Some(reads), _) if fits(&reads) => {
                self.out.open("loop");
                self.out.read(&reads, Source::Tokens);
                self.out.break_at(&reads, end.iter().map(|word| word.to_string()));
            }
            (true, _, Some(name)) => {
                let line = [Read::new(&name, Type::Text)];
                self.out.open("loop");
                self.out.read(&line, Source::Line);
                self.out.break_at(&line, [format!("{:?}", end.join(" "))].into_iter());
            }
            (true, _, None) => {
                let reads: Vec<Read> = end
                    .iter()
                    .map(|_| Read::new(&self.values.spare_name("token"), Type::Text))
                    .collect();
                self.out.open("loop");
                reads.chunks(WIDEST_TUPLE).for_each(|reads| self.out.read(reads, Source::Tokens));
                self.out.break_at(&reads, end.iter().map(|word| format!("{word:?}")));
                self.ahead.extend(reads.into_iter().map(|read| read.name));
                read_steps = 0;
            }
        }
        self.each(&steps[read_steps..])?;
        self.out.close();
        match self.ahead.is_empty() {
            true => Ok(()),
            false => Err(beyond(
                &self.model.loops[repeat.body.id].place,
                "an end line that is longer than a pass",
            )),
        }
    }

    /// The first token picks the option. One option may start with a value instead.
    fn one_of(&mut self, options: &[Block], place: &Place) -> Written {
        let tag = |option| match first_line(option)?.items.first()? {
            Item::Text(text) => text.split_whitespace().next(),
            _ => None,
        };
        let mut options: Vec<(Option<&str>, &Block)> =
            options.iter().map(|option| (tag(option), option)).collect();
        options.sort_by_key(|(tag, _)| tag.is_none());
        let tags: Vec<Option<&str>> = options.iter().map(|(tag, _)| *tag).collect();
        if (1..tags.len()).any(|at| tags[..at].contains(&tags[at])) || self.ahead.len() > 1 {
            return Err(beyond(place, "options that their first words do not tell apart"));
        }
        let is_number = |tag: &Option<&str>| tag.is_some_and(|tag| Type::Index.holds(tag));
        let is_numbered = self.ahead.is_empty() && tags.iter().all(is_number);
        let kind = self.ahead.pop_front().unwrap_or_else(|| {
            let kind = self.values.spare_name("kind");
            self.out.read(
                &[Read::new(&kind, if is_numbered { Type::Index } else { Type::Text })],
                Source::Tokens,
            );
            kind
        });
        self.out.open(&format!("match {kind}{}", if is_numbered { "" } else { ".as_str()" }));
        for (tag, option) in options {
            self.out.open(&match tag {
                Some(tag) if is_numbered => format!("{tag} =>"),
                Some(tag) => format!("{tag:?} =>"),
                None => "_ =>".into(),
            });
            self.ahead.push_back(kind.clone());
            self.steps(&option.steps)?;
            self.out.close();
        }
        if !tags.contains(&None) {
            self.out.line("_ => unreachable!(),");
        }
        self.out.close();
        Ok(())
    }
}
