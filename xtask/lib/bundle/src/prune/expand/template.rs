//! A rule's body, divided into the pieces that can be cut from it, and filled in for a call.

use super::matcher::{Capture, Captures, Repeated};
use super::repetition::{repetition_at, variables};
use crate::prune::facts::{Fact, Facts};
use std::ops::Range;
use xtask_syntax::{Delimiter, Kind, Position, Token, Tokens, macro_call};

pub(crate) struct Template<'a>(Vec<Part<'a>>);

enum Part<'a> {
    Token(Token<'a>),
    /// Its token gives the delimiter and the bytes.
    Group(Token<'a>, Template<'a>),
    /// With the tokens to leave if the rule does not bind the name.
    Variable(&'a str, Tokens<'a>),
    Repetition {
        content: Template<'a>,
        separator: Tokens<'a>,
        names: Vec<&'a str>,
    },
    /// What the fact keeps in the macro's text.
    Piece(Fact, Template<'a>),
}

/// Some of a macro's text, usually one item or one method.
pub(crate) struct Piece {
    pub bytes: Range<usize>,
    pub kept: Fact,
}

pub(crate) struct Divider<'f> {
    pub facts: &'f mut Facts,
    pub pieces: &'f mut Vec<Piece>,
}

impl Divider<'_> {
    /// Makes a piece of each item in the body of a rule, a module, an impl or a trait.
    pub(crate) fn divide<'a>(&mut self, body: &Tokens<'a>) -> Template<'a> {
        let mut parts = Vec::new();
        for item in split_items(body) {
            let kept = self.facts.add();
            self.pieces.push(Piece { bytes: item.extent(), kept });
            parts.push(Part::Piece(kept, self.item(&item)));
        }
        Template(parts)
    }

    fn item<'a>(&mut self, tokens: &Tokens<'a>) -> Template<'a> {
        // What is left of a repetition must still have a variable to repeat.
        if let Some(repetition) = repetition_at(tokens, 0)
            && repetition.end == tokens.end()
            && ends_item(&repetition.content, repetition.content.end())
            && split_items(&repetition.content).iter().all(|item| !variables(item).is_empty())
        {
            let names = variables(&repetition.content);
            let content = self.divide(&repetition.content);
            return Template(vec![Part::Repetition {
                content,
                separator: repetition.separator,
                names,
            }]);
        }
        let last = tokens.end() - 1;
        let has_members = ["impl", "trait", "mod"].iter().any(|keyword| tokens.has(keyword))
            && !tokens.has("fn")
            && !tokens.has("!")
            && tokens.is_group(last, Delimiter::Brace);
        match tokens.inside(last) {
            Some(members) if has_members => {
                let mut template = Template::whole(&tokens.slice(0..last));
                template
                    .0
                    .push(Part::Group(tokens.all()[last as usize].clone(), self.divide(members)));
                template
            }
            _ => Template::whole(tokens),
        }
    }
}

fn split_items<'a>(body: &Tokens<'a>) -> Vec<Tokens<'a>> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while at < body.end() {
        at = repetition_at(body, at).map_or(at + 1, |repetition| repetition.end);
        if at == body.end() || ends_item(&body.rest(start), at - start) {
            items.push(body.slice(start..at));
            start = at;
        }
    }
    items
}

/// Whether an item seems to end just before `end`. A wrong guess only ties two pieces together.
fn ends_item(tokens: &Tokens, end: Position) -> bool {
    let last = end - 1;
    if tokens.is_any(last, &["*", "+", "?"])
        && let Some(repetition) = repetition_at(tokens, last - 2)
    {
        return ends_item(&repetition.content, repetition.content.end());
    }
    let goes_on = tokens.is_any(end, &[";", "else", ">", ",", "."]);
    tokens.is(last, ";") || (tokens.is_group(last, Delimiter::Brace) && !goes_on)
}

impl<'a> Template<'a> {
    /// Without any pieces.
    pub(crate) fn whole(tokens: &Tokens<'a>) -> Self {
        let mut parts = Vec::new();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if let Some(repetition) = repetition_at(tokens, at) {
                let names = variables(&repetition.content);
                let content = Self::whole(&repetition.content);
                parts.push(Part::Repetition { content, separator: repetition.separator, names });
                at = repetition.end;
            } else if tokens.is(at, "$")
                && let Some(name) = tokens.word(at + 1)
            {
                let first = if name == "crate" { at + 1 } else { at };
                parts.push(Part::Variable(name, tokens.slice(first..at + 2)));
                at += 2;
            } else {
                parts.push(match tokens.inside(at) {
                    Some(inside) => Part::Group(token.clone(), Self::whole(inside)),
                    None => Part::Token(token.clone()),
                });
                at += 1;
            }
        }
        Self(parts)
    }
}

/// Fills in a template. Each token is tagged with the fact that its source stays in the text.
pub(crate) struct Transcriber<'c, 'a> {
    pub facts: &'c mut Facts,
    /// The call's, and then those of the element at hand in each repetition that has been entered.
    pub captures: Vec<&'c Captures<'a>>,
    /// How many more tokens may be made.
    pub fuel: &'c mut usize,
}

enum Binding<'c, 'a> {
    Single(&'c Capture<'a>),
    Repeated(&'c Repeated<'a>),
}

impl<'c, 'a> Transcriber<'c, 'a> {
    pub(crate) fn run(&mut self, template: &Template<'a>, tag: Fact) -> Option<Tokens<'a>> {
        let mut made = Vec::new();
        self.write(template, tag, &mut made)?;
        Some(reveal(&Tokens::new(made)))
    }

    fn write(
        &mut self,
        template: &Template<'a>,
        tag: Fact,
        made: &mut Vec<Token<'a>>,
    ) -> Option<()> {
        for part in &template.0 {
            match part {
                Part::Token(token) => self.copy(std::slice::from_ref(token), tag, made)?,
                Part::Group(token, content) => {
                    let Kind::Group(delimiter, _) = token.kind else { return None };
                    let mut inside = Vec::new();
                    self.write(content, tag, &mut inside)?;
                    let kind = Kind::Group(delimiter, Tokens::new(inside));
                    made.push(Token { kind, bytes: token.bytes.clone(), tag });
                }
                Part::Variable(name, unbound) => match self.binding(name) {
                    Some(Binding::Single(capture)) => self.substitute(capture, tag, made)?,
                    Some(Binding::Repeated(_)) => return None,
                    None => self.copy(unbound.all(), tag, made)?,
                },
                Part::Repetition { content, separator, names } => {
                    self.repeat(content, separator, names, tag, made)?;
                }
                Part::Piece(kept, content) => {
                    let tag = self.facts.both(tag, *kept);
                    self.write(content, tag, made)?;
                }
            }
        }
        Some(())
    }

    fn copy(&mut self, tokens: &[Token<'a>], tag: Fact, made: &mut Vec<Token<'a>>) -> Option<()> {
        *self.fuel = self.fuel.checked_sub(tokens.len())?;
        made.extend(tokens.iter().map(|token| Token { tag, ..token.clone() }));
        Some(())
    }

    fn substitute(
        &mut self,
        capture: &Capture<'a>,
        tag: Fact,
        made: &mut Vec<Token<'a>>,
    ) -> Option<()> {
        if matches!(capture.kind, "ident" | "tt" | "lifetime") {
            return self.copy(capture.tokens.all(), tag, made);
        }
        let is_wrapped =
            capture.tokens.end() == 1 && capture.tokens.is_group(0, Delimiter::Invisible);
        let content = if is_wrapped { capture.tokens.inside(0)? } else { &capture.tokens };
        let mut inside = Vec::new();
        self.copy(content.all(), tag, &mut inside)?;
        let kind = Kind::Group(Delimiter::Invisible, Tokens::new(inside));
        made.push(Token { kind, bytes: capture.tokens.extent(), tag });
        Some(())
    }

    fn repeat(
        &mut self,
        content: &Template<'a>,
        separator: &Tokens<'a>,
        names: &[&str],
        outer_tag: Fact,
        made: &mut Vec<Token<'a>>,
    ) -> Option<()> {
        let mut lists: Vec<&Repeated> = Vec::new();
        for name in names {
            if let Some(Binding::Repeated(list)) = self.binding(name)
                && !lists.iter().any(|known| std::ptr::eq(*known, list))
            {
                lists.push(list);
            }
        }
        let leader = *lists.first()?;
        for (index, leading) in leader.elements.iter().enumerate() {
            let tag = self.facts.both(outer_tag, leading.kept);
            if index > 0 {
                self.copy(separator.all(), tag, made)?;
            }
            let depth = self.captures.len();
            for list in &lists {
                let element = list.elements.get(index)?;
                // Lists that are walked in step must stay equally long.
                self.facts.rule(&[leading.kept], element.kept);
                self.facts.rule(&[element.kept], leading.kept);
                self.captures.push(&element.captures);
            }
            self.write(content, tag, made)?;
            self.captures.truncate(depth);
        }
        Some(())
    }

    fn binding(&self, name: &str) -> Option<Binding<'c, 'a>> {
        self.captures.iter().rev().find_map(|captures| {
            let single = captures.single.iter().find(|capture| capture.name == name);
            let repeated = captures.repeated.iter().find(|list| list.names.contains(&name));
            single.map(Binding::Single).or(repeated.map(Binding::Repeated))
        })
    }
}

/// Takes the invisible groups away, except from the arguments of further calls.
fn reveal<'a>(tokens: &Tokens<'a>) -> Tokens<'a> {
    fn flatten<'a>(tokens: &Tokens<'a>, flat: &mut Vec<Token<'a>>) {
        for token in tokens.all() {
            match &token.kind {
                Kind::Group(Delimiter::Invisible, inside) => {
                    let first = flat.len();
                    flatten(inside, flat);
                    flat[first..].iter_mut().for_each(|inner| inner.tag = token.tag);
                }
                _ => flat.push(token.clone()),
            }
        }
    }
    let mut flat = Vec::new();
    flatten(tokens, &mut flat);
    let flat = Tokens::new(flat);
    let revealed = flat.positions().zip(flat.all()).map(|(at, token)| match &token.kind {
        Kind::Group(delimiter, inside) if macro_call(&flat, at - 2).is_none() => {
            Token { kind: Kind::Group(*delimiter, reveal(inside)), ..token.clone() }
        }
        _ => token.clone(),
    });
    Tokens::new(revealed.collect())
}
