//! How far the code that an attribute governs reaches.

use xtask_syntax::{Delimiter, ItemKind, Position, Tokens, item_at, types};

/// The position after the item, statement, field, variant, arm or argument whose first token after
/// its attributes is at `start`, with its `,` or `;`. `None` where only a parser could be sure.
pub(crate) fn governed_end(tokens: &Tokens, start: Position) -> Option<Position> {
    if let Some(item) = item_at(tokens, start) {
        let end = start + item.tokens.end();
        let ends_statement = tokens.is(end - 1, ";") || tokens.is_group(end - 1, Delimiter::Brace);
        if item.kind != ItemKind::MacroCall || ends_statement {
            return Some(end);
        }
    }
    if tokens.is_any(start, &["let", "return"]) && !tokens.has("=>") {
        let semicolon = (start..tokens.end()).find(|&at| tokens.is(at, ";"));
        return Some(semicolon.map_or(tokens.end(), |at| at + 1));
    }
    let is_last = |at| at == tokens.end() - 1 || tokens.is_any(at, &[",", ";"]);
    let mut at = start;
    while at < tokens.end() {
        if is_last(at) {
            return Some(at + 1);
        }
        if tokens.is(at, ":")
            && let Some(end) = types::type_end(tokens, at + 1)
            && (end == tokens.end() || tokens.is(end, ","))
        {
            return Some(tokens.end().min(end + 1));
        }
        if tokens.is_any(at, &["<", ">", "|"]) {
            return None;
        }
        if tokens.is_group(at, Delimiter::Brace) && !tokens.is_any(at + 1, &[",", ";"]) {
            let is_block = at == start || tokens.is(at - 1, "=>");
            let goes_on = tokens.is_any(at + 1, &[".", "?", "=>"]);
            return (is_block && !goes_on).then_some(at + 1);
        }
        at += 1;
    }
    None
}

/// A position up to which an attribute that ends at `start` governs in any case.
pub(crate) fn least_governed_end(tokens: &Tokens, start: Position) -> Position {
    let may_end = |at| {
        let goes_on = tokens.is(at + 1, "else") && tokens.is(start, "if");
        tokens.is_any(at, &[",", ";"]) || (tokens.is_group(at, Delimiter::Brace) && !goes_on)
    };
    (start..tokens.end()).find(|&at| may_end(at)).map_or(tokens.end(), |last| last + 1)
}
