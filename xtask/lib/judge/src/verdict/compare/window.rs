//! Reading what surrounds a mismatch.

use super::scan::Parting;
use crate::model::{Compare, Mismatch, Rules, Window};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use xtask_base::encoding::BOM;

/// How far a window reaches each way from the mismatch.
const REACH_BYTES: u64 = 4 << 10;

pub(crate) fn around(
    parting: Parting,
    rules: &Rules,
    answer: impl Read + Seek,
    mut output: impl Read + Seek,
) -> io::Result<Mismatch> {
    let (line, column) = position(&mut output, parting.output)?;
    Ok(Mismatch {
        line,
        column,
        compare: rules.compare,
        ignore_case: rules.ignore_case,
        answer: read_window(answer, parting.answer, rules.compare)?,
        output: read_window(output, parting.output, rules.compare)?,
        test: None,
    })
}

/// The line and the column of `offset`, from 1.
fn position(file: impl Read, offset: u64) -> io::Result<(u64, u64)> {
    let mut reader = BufReader::with_capacity(64 << 10, file.take(offset));
    let (mut line, mut column) = (1, 1);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length = chunk.len();
        line += chunk.iter().filter(|&&byte| byte == b'\n').count() as u64;
        column = match chunk.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => (length - last) as u64,
            None => column + length as u64,
        };
        reader.consume(length);
    }
    Ok((line, column))
}

fn read_window(mut file: impl Read + Seek, offset: u64, mode: Compare) -> io::Result<Window> {
    let start = file.seek(SeekFrom::Start(offset.saturating_sub(REACH_BYTES)))?;
    let mut before = Vec::new();
    (&mut file).take(offset - start).read_to_end(&mut before)?;
    if start == 0 && mode != Compare::Exact && before.starts_with(BOM) {
        before.drain(..BOM.len());
    }
    let mut after = Vec::new();
    file.take(REACH_BYTES).read_to_end(&mut after)?;
    Ok(Window { before, reaches_end: (after.len() as u64) < REACH_BYTES, after })
}
