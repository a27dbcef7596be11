//! Text files as editors and shells really save them: with a BOM, as UTF-16, with CRLF.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

/// The mark with which some editors start a UTF-8 file.
pub const BOM: &[u8] = b"\xEF\xBB\xBF";
const BOMS: [&[u8]; 3] = [BOM, b"\xFF\xFE", b"\xFE\xFF"];
/// What the decoder gives for bytes that stand for no character.
const UNDECODED: &[u8] = "\u{FFFD}".as_bytes();
const BUFFER_BYTES: usize = 64 << 10;

/// What to do with CRLF.
#[derive(Clone, Copy, PartialEq)]
pub enum LineEnds {
    /// They stay as they are.
    Keep,
    /// Each becomes LF.
    Unix,
}

/// The file's text with Unix line ends, however it was saved.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut plain = Vec::new();
    convert(File::open(path)?, &mut plain, LineEnds::Unix)?;
    Ok(String::from_utf8_lossy(&plain).into_owned())
}

/// The bytes as UTF-8 without a BOM.
pub fn plain_bytes(bytes: &[u8], ends: LineEnds) -> io::Result<Vec<u8>> {
    let mut plain = Vec::new();
    convert(bytes, &mut plain, ends)?;
    Ok(plain)
}

/// Writes the file's plain text to `copy`. Damaged UTF-16 is `InvalidData`.
pub fn copy_plain(path: &Path, copy: &Path, ends: LineEnds) -> io::Result<()> {
    let mut copy = BufWriter::new(File::create(copy)?);
    convert(File::open(path)?, &mut copy, ends)?;
    copy.flush()
}

/// Whether converting the file would leave it as it is.
pub fn is_plain(path: &Path, ends: LineEnds) -> io::Result<bool> {
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    let start = reader.fill_buf()?;
    if BOMS.iter().any(|mark| start.starts_with(mark)) {
        return Ok(false);
    }

    Ok(ends == LineEnds::Keep || !has_return(reader)?)
}

fn has_return(mut reader: impl BufRead) -> io::Result<bool> {
    while let chunk @ [_, ..] = reader.fill_buf()? {
        if chunk.contains(&b'\r') {
            return Ok(true);
        }
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(false)
}

/// Bytes with no BOM are not decoded.
fn convert(source: impl Read, plain: &mut impl Write, ends: LineEnds) -> io::Result<()> {
    let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
    let start = source.fill_buf()?;
    let is_utf16 = BOMS[1..].iter().any(|mark| start.starts_with(mark));
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, decoder);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let next_return = match ends {
            LineEnds::Keep => None,
            LineEnds::Unix => chunk.iter().position(|&byte| byte == b'\r'),
        };
        let length = next_return.unwrap_or(chunk.len());
        if is_utf16 && chunk[..length].windows(UNDECODED.len()).any(|bytes| bytes == UNDECODED) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is not valid UTF-16"));
        }
        let ends_in_return = length < chunk.len();
        plain.write_all(&chunk[..length])?;
        reader.consume(length + usize::from(ends_in_return));
        // A carriage return on its own ends a line too.
        if ends_in_return && reader.fill_buf()?.first() != Some(&b'\n') {
            plain.write_all(b"\n")?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        let utf16 = |text: &str, split: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(split).collect()
        };
        for saved in [
            "1 한\n\n2\n".into(),
            "\u{FEFF}1 한\r\n\r\n2\r\n".into(),
            "1 한\r\r2\r".into(),
            utf16("\u{FEFF}1 한\r\n\r\n2\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}1 한\n\n2\n", u16::to_be_bytes),
        ] {
            assert_eq!(plain_bytes(&saved, LineEnds::Unix).unwrap(), "1 한\n\n2\n".as_bytes());
        }
    }

    #[test]
    fn bytes_with_no_bom_pass_through() {
        for saved in [&b"1\x002\x00"[..], b"\xC7\xD1\n", b"", b"\xEF"] {
            assert_eq!(plain_bytes(saved, LineEnds::Unix).unwrap(), saved);
        }
    }

    #[test]
    fn crlf_is_found_after_a_long_first_line() {
        let folder = tempfile::tempdir().unwrap();
        let (path, spare) = (folder.path().join("in"), folder.path().join("spare"));
        let line = "x".repeat(100_000);
        std::fs::write(&path, format!("{line}\r\nlast")).unwrap();
        assert!(is_plain(&path, LineEnds::Keep).unwrap());
        assert!(!is_plain(&path, LineEnds::Unix).unwrap());
        copy_plain(&path, &spare, LineEnds::Unix).unwrap();
        assert_eq!(std::fs::read_to_string(spare).unwrap(), line + "\nlast");
    }
}
