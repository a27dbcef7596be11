//! Reading and editing Rust source as tokens.
//!
//! A parser stops at a macro's brackets, and much of a library lies inside them. Tokens do not,
//! and they are quick enough to read a large library several times.

mod imports;
mod items;
mod lexer;
mod macros;
mod splice;
mod strings;
mod tokens;
pub(crate) mod types;

pub(crate) use imports::{Import, imports, path_at, thinned_tree};
pub(crate) use items::{
    Attribute, Item, ItemKind, attribute_at, attributes_from, item_at, item_end, items,
    statement_item,
};
pub(crate) use lexer::{LexError, MOST_NESTING, lex};
pub(crate) use macros::{
    Rule, follows_dollar, is_standard_macro, macro_call, macro_definitions, rules,
};
pub(crate) use splice::Splice;
pub(crate) use tokens::{Delimiter, Kind, Position, Token, Tokens, is_keyword, is_standard_crate};

/// Stands in a path for a name that a macro's variable will give.
pub(crate) const VARIABLE: &str = "$";
