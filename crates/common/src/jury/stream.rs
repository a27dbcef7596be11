//! Reading that ends in a verdict instead of a panic.

use super::{Fault, Ruling};
use crate::io::{BadInput, Io, Readable, Writable};
use std::fmt::{Debug, Display};
use std::ops::RangeBounds;

/// An input, an answer or a solution's output. A failed read is the [`Fault`] of its author.
///
/// ```
/// use common::io::Io;
/// use common::jury::{Fault, Stream};
///
/// let mut output = Stream::from_solution("output", Io::new(&b"7 x"[..], std::io::sink()));
/// assert_eq!(output.read_in(1..=9), Ok(7));
/// let reason = r#"output: expected i32, found "x""#;
/// assert_eq!(output.read::<i32>(), Err(Fault::Solution(reason.into())));
/// ```
pub struct Stream<'a> {
    name: &'static str,
    io: Io<'a>,
    blame: fn(String) -> Fault,
}

impl<'a> Stream<'a> {
    /// Text that the solution wrote; messages call it `name`.
    ///
    /// ```
    /// # use common::{io::Io, jury::{Fault, Stream}};
    /// let io = Io::new(&b"x"[..], std::io::sink());
    /// let mut output = Stream::from_solution("output", io);
    /// assert!(matches!(output.read::<u8>(), Err(Fault::Solution(_))));
    /// ```
    pub fn from_solution(name: &'static str, io: Io<'a>) -> Self {
        Self { name, io, blame: Fault::Solution }
    }

    /// Text that the jury wrote; messages call it `name`.
    ///
    /// ```
    /// # use common::{io::Io, jury::{Fault, Stream}};
    /// let io = Io::new(&b"x"[..], std::io::sink());
    /// let mut answer = Stream::from_jury("answer", io);
    /// assert!(matches!(answer.read::<u8>(), Err(Fault::Jury(_))));
    /// ```
    pub fn from_jury(name: &'static str, io: Io<'a>) -> Self {
        Self { name, io, blame: Fault::Jury }
    }

    /// The next value, as [`Io::read`] reads it.
    ///
    /// ```
    /// # use common::{io::Io, jury::Stream};
    /// # let io = Io::new(&b"3 YES"[..], std::io::sink());
    /// # let mut output = Stream::from_solution("output", io);
    /// // The output is "3 YES".
    /// assert_eq!(output.read(), Ok((3, "YES".to_owned())));
    /// ```
    pub fn read<T: Readable>(&mut self) -> Result<T, Fault> {
        T::read_from(&mut self.io).map_err(|BadInput(reason)| self.fault(reason))
    }

    /// The next value, which must lie in `range`.
    ///
    /// ```
    /// # use common::{io::Io, jury::Stream};
    /// # let io = Io::new(&b"9 10"[..], std::io::sink());
    /// # let mut output = Stream::from_solution("output", io);
    /// // The output is "9 10".
    /// assert_eq!(output.read_in(1..=9), Ok(9));
    /// assert!(output.read_in(1..=9).is_err());
    /// ```
    pub fn read_in<T>(&mut self, range: impl RangeBounds<T> + Debug) -> Result<T, Fault>
    where
        T: Readable + PartialOrd + Debug,
    {
        match self.read()? {
            value if range.contains(&value) => Ok(value),
            value => {
                Err(self.fault(format!("expected a value in {range:?}, found {value:?}")))
            }
        }
    }

    /// The next `count` values. Memory grows with the data that arrives, not with `count`.
    ///
    /// ```
    /// # use common::{io::Io, jury::Stream};
    /// # let io = Io::new(&b"1 2 3"[..], std::io::sink());
    /// # let mut output = Stream::from_solution("output", io);
    /// // The output is "1 2 3".
    /// assert_eq!(output.read_vec(2), Ok(vec![1, 2]));
    /// assert!(output.read_vec::<i32>(2).is_err());
    /// ```
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>, Fault> {
        (0..count).map(|_| self.read()).collect()
    }

    /// The next line without trailing blanks, or `None` at the end. Invalid UTF-8 becomes U+FFFD.
    ///
    /// ```
    /// # use common::{io::Io, jury::Stream};
    /// # let io = Io::new(&b"a b \r\n"[..], std::io::sink());
    /// # let mut output = Stream::from_solution("output", io);
    /// // The output is "a b \r\n".
    /// assert_eq!(output.read_line().as_deref(), Some("a b"));
    /// assert_eq!(output.read_line(), None);
    /// ```
    pub fn read_line(&mut self) -> Option<String> {
        let line = String::from_utf8_lossy(self.io.line()?);
        Some(line.trim_end_matches([' ', '\t', '\r']).to_owned())
    }

    /// Succeeds if only whitespace is left.
    ///
    /// ```
    /// # use common::{io::Io, jury::Stream};
    /// # let io = Io::new(&b"1 \n"[..], std::io::sink());
    /// # let mut output = Stream::from_solution("output", io);
    /// // The output is "1 \n".
    /// assert_eq!(output.read(), Ok(1));
    /// assert_eq!(output.expect_end(), Ok(()));
    /// ```
    pub fn expect_end(&mut self) -> Ruling {
        let BadInput(reason) = match self.io.token() {
            [] => return Ok(()),
            surplus => BadInput::new("nothing more", surplus),
        };
        Err(self.fault(reason))
    }

    /// Sends a line to the solution, in an interactor. A tuple sends several values.
    ///
    /// ```
    /// # use common::{io::Io, jury::Stream};
    /// # let mut sent = Vec::new();
    /// # let mut solution = Stream::from_solution("output", Io::new(std::io::empty(), &mut sent));
    /// solution.send_line(('<', 5));
    /// # drop(solution);
    /// assert_eq!(sent, b"< 5\n");
    /// ```
    pub fn send_line(&mut self, line: impl Writable) {
        self.io.write_line(line);
    }

    /// Blames this stream's author, so that one function can vet both output and answer.
    ///
    /// ```
    /// # use common::{io::Io, jury::{Fault, Stream}};
    /// let answer = Stream::from_jury("answer", Io::new(std::io::empty(), std::io::sink()));
    /// assert_eq!(answer.fault("not a tree"), Fault::Jury("answer: not a tree".into()));
    /// ```
    pub fn fault(&self, reason: impl Display) -> Fault {
        (self.blame)(format!("{}: {reason}", self.name))
    }
}
