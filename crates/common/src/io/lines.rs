//! Reading whole lines.

use super::{BadInput, Io};

impl Io<'_> {
    /// Reads a line, without its LF or CRLF. Panics at the end of input or on invalid UTF-8.
    ///
    /// After a token it gives the rest of that line from the next token on, or the next line if
    /// the rest is blank.
    ///
    /// ```
    /// let mut io = common::io::Io::new(&b"2 \r\nab cd\r\n"[..], std::io::sink());
    /// assert_eq!(io.read::<i32>(), 2);
    /// assert_eq!(io.read_line(), "ab cd");
    /// ```
    #[track_caller]
    pub fn read_line(&mut self) -> String {
        self.try_read_line().expect("expected a line, found the end of input")
    }

    /// Like [`read_line`](Self::read_line), but gives `None` at the end of input.
    ///
    /// ```
    /// let mut io = common::io::Io::new(&b"a b\n\nc"[..], std::io::sink());
    /// let lines: Vec<_> = std::iter::from_fn(|| io.try_read_line()).collect();
    /// assert_eq!(lines, ["a b", "", "c"]);
    /// ```
    #[track_caller]
    pub fn try_read_line(&mut self) -> Option<String> {
        let line = self.line()?;
        match std::str::from_utf8(line) {
            Ok(line) => Some(line.to_owned()),
            Err(_) => panic!("{}", BadInput::new("a line of UTF-8", line).0),
        }
    }

    /// The bytes that [`try_read_line`](Self::try_read_line) decodes.
    pub(crate) fn line(&mut self) -> Option<&[u8]> {
        // Every read ends by taking bytes, and the last of them is still in the buffer.
        let mid_line = self.input[..self.start].last().is_some_and(|&byte| byte != b'\n');
        if mid_line {
            self.take_while(|byte| byte != b'\n' && byte.is_ascii_whitespace());
            if self.peek(0)? == b'\n' {
                self.start += 1;
            }
        }
        self.peek(0)?;
        let length = self.take_while(|byte| byte != b'\n').len();
        let line = &self.input[self.start - length..self.start];
        // The LF, unless the input ends without one.
        if self.start < self.input.len() {
            self.start += 1;
        }
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }
}
