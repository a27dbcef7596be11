//! Reading and editing Rust source as tokens.
//!
//! A parser stops at a macro's brackets, and much of a library lies inside them. Tokens do not,
//! and they are quick enough to read a large library several times.
//!
//! ```
//! let mut splice = xtask_syntax::Splice::new("let x = \"x\"; // x")?;
//! let name = splice.tokens.bytes(1, 1);
//! splice.replace(name, "y");
//! assert_eq!(splice.finish(), "let y = \"x\"; // x");
//! # Ok::<(), xtask_syntax::LexError>(())
//! ```

mod imports;
mod indent;
pub mod inspect;
mod items;
mod lexer;
mod macros;
mod splice;
mod strings;
mod tokens;
pub mod types;

pub use imports::{Import, imports, path_at, thinned_tree};
pub use indent::indent_modules;
pub use items::{
    Attribute, Item, ItemKind, attribute_at, attributes_from, item_at, item_end, items,
    statement_item,
};
pub use lexer::{LexError, MOST_NESTING, lex};
pub use macros::{Rule, follows_dollar, is_standard_macro, macro_call, macro_definitions, rules};
pub use splice::Splice;
pub use tokens::{Delimiter, Kind, Position, Token, Tokens, is_keyword, is_standard_crate};

/// Stands in a path for a name that a macro's variable will give.
pub const VARIABLE: &str = "$";
