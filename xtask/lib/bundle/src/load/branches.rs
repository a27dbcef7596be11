//! The branches of `if cfg!(…)` and of `cfg_if!` that the site never takes. They are pasted, but
//! the files that they include must not be.

use super::cfg::Cfg;
use std::ops::Range;
use xtask_syntax::{Delimiter, Position, Tokens, macro_call};

/// What one file leaves to its `cfg`s.
#[derive(Default)]
pub(crate) struct Branches {
    /// The bytes of those that are never taken.
    dead: Vec<Range<usize>>,
    /// Whether an answer that the site's flags give may also switch off code outside any branch.
    has_hidden_ones: bool,
}

/// Whether the site needs an included file.
#[derive(PartialEq)]
pub(crate) enum Need {
    Needed,
    Needless,
    Unknown,
}

impl Branches {
    pub(crate) fn of(tokens: &Tokens, cfg: &Cfg) -> Self {
        let mut branches = Self::default();
        tokens.walk(&mut |tokens, at| {
            if let Some((holds, block)) = condition_after(tokens, at, cfg) {
                branches.note(tokens, holds, block);
            } else if let Some(call) = macro_call(tokens, at).filter(|call| call.name == "cfg") {
                let is_condition = |start| condition_after(tokens, start, cfg).is_some();
                let is_plain = is_condition(at - 1) || is_condition(at - 2);
                branches.has_hidden_ones |= !is_plain && cfg.decide(&call.arguments).is_some();
            }
        });
        branches
    }

    fn note(&mut self, tokens: &Tokens, holds: bool, block: Position) {
        let mut last = block;
        while tokens.is(last + 1, "else")
            && let Some(next) = (last + 2..tokens.end()).find(|&at| is_block(tokens, at))
        {
            last = next;
        }
        let own = tokens.bytes(block, block);
        let others = own.end..tokens.bytes(last, last).end;
        let taken = if holds { block..block + 1 } else { block + 1..last + 1 };
        let leaves_early = |tokens: &Tokens, at| tokens.is_any(at, &["return", "exit"]);
        self.has_hidden_ones |= tokens.slice(taken).anywhere(&leaves_early);
        self.dead.push(if holds { others } else { own });
    }

    pub(crate) fn is_dead(&self, offset: usize) -> bool {
        self.dead.iter().any(|bytes| bytes.contains(&offset))
    }

    /// Of the file that the macro at `at` includes. `text` is that of the including file.
    pub(crate) fn need(&self, tokens: &Tokens, at: Position, text: &str) -> Need {
        if self.is_dead(tokens.bytes(at, at).start) {
            return Need::Needless;
        }
        let statement = (0..at).rev().take_while(|&before| !tokens.is(before, ";"));
        let mut keywords =
            statement.filter(|&before| tokens.is_any(before, &["const", "static", "let"]));
        let is_named_only_in_dead_code = keywords.next().is_some_and(|keyword| {
            let Some(name) = tokens.word(keyword + 1) else { return false };
            let end = tokens.bytes(keyword + 1, keyword + 1).end;
            let mentions: Vec<_> =
                mentions(name, text).filter(|&offset| offset + name.len() != end).collect();
            !mentions.is_empty() && mentions.iter().all(|&offset| self.is_dead(offset))
        });
        if self.has_hidden_ones || is_named_only_in_dead_code {
            Need::Unknown
        } else {
            Need::Needed
        }
    }
}

/// The offsets of a name, in format strings too.
fn mentions<'a>(name: &'a str, text: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let offsets = text.match_indices(name).map(|(offset, _)| offset);
    offsets.filter(move |&at| {
        !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter)
    })
}

/// Whether the condition of the `if` at `at` holds on the site, and the position of its block.
fn condition_after(tokens: &Tokens, at: Position, cfg: &Cfg) -> Option<(bool, Position)> {
    if !tokens.is(at, "if") {
        return None;
    }
    let (holds, block) = if tokens.is(at + 1, "#") {
        let attribute = tokens.inside(at + 2).filter(|meta| meta.is(0, "cfg"))?;
        (cfg.decide(attribute.inside(1)?)?, at + 3)
    } else {
        let is_negated = tokens.is(at + 1, "!");
        let name = at + 1 + Position::from(is_negated);
        let call = macro_call(tokens, name).filter(|call| call.name == "cfg")?;
        (cfg.decide(&call.arguments)? != is_negated, name + 3)
    };
    is_block(tokens, block).then_some((holds, block))
}

fn is_block(tokens: &Tokens, at: Position) -> bool {
    tokens.is_group(at, Delimiter::Brace)
}
