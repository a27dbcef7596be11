//! Editing source text in place, so that comments and layout survive.

use crate::lexer::{LexError, lex};
use crate::tokens::{Kind, Tokens};
use std::cmp::Reverse;
use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

/// A text, its tokens, and the edits to be made. An edit inside another is dropped.
pub struct Splice<'a> {
    /// As it was before any edit.
    pub text: &'a str,
    /// Those of `text`.
    pub tokens: Tokens<'a>,
    /// Of every token and bracket, in order. Between them lie only blanks and comments.
    pub(crate) lexemes: Vec<Range<usize>>,
    edits: Vec<Edit>,
}

struct Edit {
    range: Range<usize>,
    /// `None` for a cut, after which the blanks on both sides are tidied.
    replacement: Option<String>,
}

impl<'a> Splice<'a> {
    /// With no edits yet.
    pub fn new(text: &'a str) -> Result<Self, LexError> {
        let tokens = lex(text)?;
        let mut lexemes = Vec::new();
        collect_lexemes(&tokens, text, &mut lexemes);
        Ok(Self { text, tokens, lexemes, edits: Vec::new() })
    }

    /// Puts `text` in the place of these bytes.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.edits.push(Edit { range, replacement: Some(text.to_owned()) });
    }

    /// Puts `text` before the byte at `offset`.
    pub fn insert(&mut self, offset: usize, text: &str) {
        self.replace(offset..offset, text);
    }

    /// Removes the range, and its lines if nothing else is on them.
    pub fn cut(&mut self, range: Range<usize>) {
        self.edits.push(Edit { range, replacement: None });
    }

    /// Removes a whole item, field or statement, with the comments about it.
    pub fn cut_with_comments(&mut self, range: Range<usize>) {
        let start = range.start - self.comments_above(range.start);
        let rest_of_line = self.text[range.end..].lines().next().unwrap_or_default();
        let remark = rest_of_line.trim_start();
        let has_remark = remark.starts_with("//") && !remark.starts_with("///");
        let end = if has_remark { range.end + rest_of_line.len() } else { range.end };
        self.cut(start..end);
    }

    /// Drops indentation, blank lines and comments, except the lines that give credit.
    pub fn compact(mut self) -> String {
        let gives_credit = |line: &&str| {
            let line = line.to_lowercase();
            let marks = ["copyright", "licen", "source: http"];
            line.starts_with("//") && marks.iter().any(|mark| line.contains(mark))
        };
        let ends = [0].into_iter().chain(self.lexemes.iter().map(|lexeme| lexeme.end));
        for (start, next) in ends.zip(&self.lexemes) {
            let gap = &self.text[start..next.start];
            if gap.contains('\n') {
                let credits = gap.lines().map(str::trim).filter(gives_credit);
                let lines = credits.fold("\n".to_owned(), |lines, credit| lines + credit + "\n");
                self.edits.push(Edit { range: start..next.start, replacement: Some(lines) });
            }
        }
        self.finish()
    }

    /// The text with all its edits made.
    pub fn finish(mut self) -> String {
        // Of the edits that start at one place, insertions come first, then the longest, then cuts.
        self.edits.sort_by_key(|Edit { range, replacement }| {
            (range.start, !range.is_empty(), Reverse(range.end), replacement.is_some())
        });
        let mut result = String::new();
        let mut edited_up_to = 0;
        let mut copied_up_to = 0;
        for Edit { range, replacement } in self.edits {
            let extends_cut = replacement.is_none() && range.end > edited_up_to;
            if range.start < edited_up_to && !extends_cut {
                continue;
            }
            result += &self.text[copied_up_to.min(range.start)..range.start];
            edited_up_to = range.end;
            copied_up_to = range.end;
            match replacement {
                Some(text) => result += &text,
                None => copied_up_to += close_gap(&mut result, &self.text[range.end..]),
            }
        }
        result + &self.text[copied_up_to..]
    }

    /// The length of the indentation before `start`, and of the comment lines right above it.
    fn comments_above(&self, start: usize) -> usize {
        let earlier = self.lexemes.partition_point(|lexeme| lexeme.start < start);
        let gap_start = self.lexemes[..earlier].last().map_or(0, |lexeme| lexeme.end);
        let gap = &self.text[gap_start.min(start)..start];
        if gap.contains("*/") {
            return 0;
        }
        // The first piece is the end of the previous token's line.
        let lines: Vec<_> = gap.split_inclusive('\n').skip(1).collect();
        let is_ours = |line: &&str| line.trim_start().starts_with("//") || !line.ends_with('\n');
        lines.into_iter().rev().take_while(is_ours).map(str::len).sum()
    }
}

/// Tidies the blanks on both sides of a cut, and gives how much of `after` to skip.
fn close_gap(before: &mut String, after: &str) -> usize {
    let rest = after.trim_start_matches(BLANKS);
    let unindented = before.trim_end_matches(BLANKS);
    let starts_line = unindented.is_empty() || unindented.ends_with('\n');
    if !starts_line || !rest.starts_with('\n') {
        return after.len() - rest.len();
    }
    before.truncate(unindented.len());
    let follows_break = before.is_empty() || before.ends_with("\n\n") || before.ends_with("{\n");
    let rest = if follows_break { rest.trim_start_matches('\n') } else { &rest[1..] };
    let ends_block = rest.is_empty() || rest.trim_start_matches(BLANKS).starts_with('}');
    if ends_block && before.ends_with("\n\n") {
        before.pop();
    }
    after.len() - rest.len()
}

fn collect_lexemes(tokens: &Tokens, text: &str, lexemes: &mut Vec<Range<usize>>) {
    for token in tokens.all() {
        let bytes = token.bytes.clone();
        let is_doc_comment = text.as_bytes()[bytes.start] == b'/';
        match &token.kind {
            Kind::Group(_, inside) if !is_doc_comment => {
                lexemes.push(bytes.start..bytes.start + 1);
                collect_lexemes(inside, text, lexemes);
                lexemes.push(bytes.end - 1..bytes.end);
            }
            _ if lexemes.last() == Some(&bytes) => {}
            _ => lexemes.push(bytes),
        }
    }
}
