//! Finding the first mismatch. Equal bytes are skipped in bulk, and a mode's rules are consulted
//! only where the two texts part.

use crate::model::Compare;
use std::io::{self, BufRead, BufReader, Read};
use xtask_base::encoding::BOM;

/// A longer token is never taken for a number. The longest `f64` prints in about 330 bytes.
const NUMBER_BYTES: usize = 4096;

/// Byte offsets of the first difference that matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Parting {
    pub answer: u64,
    pub output: u64,
}

pub(crate) fn first_parting(
    mode: Compare,
    answer: impl Read,
    output: impl Read,
) -> io::Result<Option<Parting>> {
    let mut answer = Cursor::new(answer, mode)?;
    let mut output = Cursor::new(output, mode)?;
    let mut shared = Vec::new();
    loop {
        skip_equal(&mut answer, &mut output, &mut shared)?;
        if answer.peek()?.is_none() && output.peek()?.is_none() {
            return Ok(None);
        }
        let parting = Parting { answer: answer.offset, output: output.offset };
        let forgiven = match mode {
            Compare::None => return Ok(None),
            Compare::Exact => false,
            Compare::Lines => finish_lines(&mut answer, &mut output)?,
            _ if skip_gap(&mut answer, &mut output, !shared.is_empty())? => true,
            Compare::Tokens => false,
            Compare::Float(tolerance) => {
                let tokens = answer.short_token(&shared)?.zip(output.short_token(&shared)?);
                tokens.is_some_and(|(expected, got)| tolerance.allows(&expected, &got))
            }
        };
        if !forgiven {
            return Ok(Some(parting));
        }
        shared.clear();
    }
}

/// Whether both lines have only blanks left. If a text ends there, the other must be blank too.
fn finish_lines(
    answer: &mut Cursor<impl Read>,
    output: &mut Cursor<impl Read>,
) -> io::Result<bool> {
    let blank = |byte: u8| byte != b'\n' && byte.is_ascii_whitespace();
    Ok(match (answer.skip_while(blank)?, output.skip_while(blank)?) {
        (Some(expected), Some(got)) => expected == b'\n' && got == b'\n',
        _ => {
            let space = |byte: u8| byte.is_ascii_whitespace();
            answer.skip_while(space)?.is_none() && output.skip_while(space)?.is_none()
        }
    })
}

/// Whether the texts part only in the whitespace between tokens; if so, moves past it.
fn skip_gap(
    answer: &mut Cursor<impl Read>,
    output: &mut Cursor<impl Read>,
    in_token: bool,
) -> io::Result<bool> {
    let space = |byte: u8| byte.is_ascii_whitespace();
    let next = [answer.peek()?, output.peek()?];
    let mut next = next.into_iter().flatten();
    let is_gap = if in_token { next.all(space) } else { next.any(space) };
    if is_gap {
        answer.skip_while(space)?;
        output.skip_while(space)?;
    }
    Ok(is_gap)
}

/// Moves past the equal bytes, keeping in `shared` the start of the token that they end in.
fn skip_equal(
    answer: &mut Cursor<impl Read>,
    output: &mut Cursor<impl Read>,
    shared: &mut Vec<u8>,
) -> io::Result<()> {
    loop {
        let (expected, got) = (answer.reader.fill_buf()?, output.reader.fill_buf()?);
        let length = common_prefix(expected, got);
        if length == 0 {
            return Ok(());
        }
        let end = &expected[length.saturating_sub(NUMBER_BYTES + 1)..length];
        let space = end.iter().rposition(u8::is_ascii_whitespace);
        if space.is_some() {
            shared.clear();
        }
        shared.extend_from_slice(&end[space.map_or(0, |space| space + 1)..]);
        shared.truncate(NUMBER_BYTES + 1);
        answer.advance(length);
        output.advance(length);
    }
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 1024;
    let length = left.len().min(right.len());
    let mut equal = 0;
    while equal + BLOCK <= length && left[equal..equal + BLOCK] == right[equal..equal + BLOCK] {
        equal += BLOCK;
    }
    while equal < length && left[equal] == right[equal] {
        equal += 1;
    }
    equal
}

struct Cursor<R> {
    reader: BufReader<io::Chain<io::Cursor<Vec<u8>>, R>>,
    offset: u64,
}

impl<R: Read> Cursor<R> {
    fn new(mut source: R, mode: Compare) -> io::Result<Self> {
        let mut start = Vec::with_capacity(BOM.len());
        (&mut source).take(BOM.len() as u64).read_to_end(&mut start)?;
        let mut offset = 0;
        if mode != Compare::Exact && start == BOM {
            start.clear();
            offset = BOM.len() as u64;
        }
        let reader = BufReader::with_capacity(32 << 10, io::Cursor::new(start).chain(source));
        Ok(Self { reader, offset })
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn advance(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    /// Gives the byte that it stopped at.
    fn skip_while(&mut self, mut skipped: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if skipped(byte) => self.advance(1),
                next => return Ok(next),
            }
        }
    }

    /// Reads the rest of the token that begins with `start`, if it is short enough for a number.
    fn short_token(&mut self, start: &[u8]) -> io::Result<Option<String>> {
        let mut token = start.to_vec();
        self.skip_while(|byte| {
            let wanted = !byte.is_ascii_whitespace() && token.len() <= NUMBER_BYTES;
            if wanted {
                token.push(byte);
            }
            wanted
        })?;
        Ok(String::from_utf8(token).ok().filter(|text| text.len() <= NUMBER_BYTES))
    }
}
