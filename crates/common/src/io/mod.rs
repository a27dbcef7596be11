//! Fast input and output through one value, [`Io`].
//!
//! Because it owns both directions, it can flush just before a read would block. The same code
//! is then right for interactive problems and fast for large ones.
//!
//! Nearly every solution pastes this file, so it is one flat module. Doc comments are left out of a
//! bundle and plain ones stay, so each trick is explained by a plain one.

mod lines;
mod tables;

use std::io::{ErrorKind, Read, Write};
use std::str::FromStr;

const BUFFER_BYTES: usize = 1 << 16;
/// An XOR with this turns eight characters from `0` to `9` into the numbers 0 to 9, and back.
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// Buffered, typed input and output. It skips a leading BOM and flushes when dropped.
///
/// Memory is two buffers of 64 KiB, which grow if one token, line or written value needs more.
///
/// ```
/// let mut printed = Vec::new();
/// let mut io = common::io::Io::new(&b"3\n10 20 -5\n"[..], &mut printed);
/// let n: usize = io.read();
/// let values: Vec<i64> = io.read_vec(n);
/// io.write_line(values.iter().sum::<i64>());
/// drop(io);
/// assert_eq!(printed, b"25\n");
/// ```
pub struct Io<'a> {
    reader: Box<dyn Read + 'a>,
    writer: Box<dyn Write + 'a>,
    /// Only `input[start..]` is unread.
    input: Vec<u8>,
    start: usize,
    /// Whether nothing has been fetched yet, so that a BOM may come.
    fresh: bool,
    output: Vec<u8>,
}

impl<'a> Io<'a> {
    /// Reads stdin and writes stdout.
    ///
    /// ```
    /// common::io::Io::stdio().write_line("Hello, judge");
    /// ```
    pub fn stdio() -> Self {
        Self::new(std::io::stdin(), std::io::stdout())
    }

    /// Reads the file `input` and creates the file `output`. Panics if it cannot open either.
    ///
    /// ```no_run
    /// let mut io = common::io::Io::files("sort.in", "sort.out");
    /// let n: usize = io.read();
    /// ```
    #[track_caller]
    pub fn files(input: &str, output: &str) -> Self {
        let reader = match std::fs::File::open(input) {
            Ok(file) => file,
            Err(error) => panic!("cannot open {input}: {error}"),
        };
        let writer = match std::fs::File::create(output) {
            Ok(file) => file,
            Err(error) => panic!("cannot create {output}: {error}"),
        };
        Self::new(reader, writer)
    }

    /// Wraps any reader and writer; neither needs a buffer of its own.
    ///
    /// ```
    /// let mut io = common::io::Io::new(&b"7"[..], std::io::sink());
    /// assert_eq!(io.read::<u8>(), 7);
    /// ```
    pub fn new(reader: impl Read + 'a, writer: impl Write + 'a) -> Self {
        let (reader, writer) = (Box::new(reader), Box::new(writer));
        Self { reader, writer, input: vec![], start: 0, fresh: true, output: vec![] }
    }

    /// Reads the next value. Panics at the caller's line if it is missing or malformed.
    ///
    /// ```
    /// # let mut io = common::io::Io::new(&b"-3 2.5 word"[..], std::io::sink());
    /// let (n, x, word): (i32, f64, String) = io.read();
    /// assert_eq!((n, x, word.as_str()), (-3, 2.5, "word"));
    /// ```
    #[inline]
    #[track_caller]
    pub fn read<T: Readable>(&mut self) -> T {
        match T::read_from(self) {
            Ok(value) => value,
            Err(error) => panic!("{}", error.0),
        }
    }

    /// Like [`read`](Self::read), but gives `None` if only whitespace is left.
    ///
    /// ```
    /// let mut io = common::io::Io::new(&b"1 2\n"[..], std::io::sink());
    /// assert_eq!(io.try_read(), Some((1, 2)));
    /// assert_eq!(io.try_read::<i32>(), None);
    /// ```
    #[inline]
    #[track_caller]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.peek(0)?;
        Some(self.read())
    }

    /// Like [`read`](Self::read), but also panics if the value is outside `range`.
    ///
    /// ```should_panic
    /// let mut io = common::io::Io::new(&b"31"[..], std::io::sink());
    /// io.read_in(1..=30); // expected a value in 1..=30, found 31
    /// ```
    #[track_caller]
    pub fn read_in<T: Readable + PartialOrd + std::fmt::Debug>(
        &mut self,
        range: impl std::ops::RangeBounds<T> + std::fmt::Debug,
    ) -> T {
        let value = self.read();
        assert!(range.contains(&value), "expected a value in {range:?}, found {value:?}");
        value
    }

    /// Reads `count` values. Memory grows with the data that arrives, not with `count`.
    ///
    /// ```
    /// let mut io = common::io::Io::new(&b"1 2\n3 4"[..], std::io::sink());
    /// assert_eq!(io.read_vec::<(u8, u8)>(2), [(1, 2), (3, 4)]);
    /// ```
    #[track_caller]
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        /// A count may be wrong, so no more than this is reserved on its word.
        const TRUSTED: usize = 1 << 12;
        let mut values = Vec::with_capacity(count.min(TRUSTED));
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }

    /// Reads an index that counts from 1, and gives it counting from 0. Panics on 0.
    ///
    /// ```
    /// let mut io = common::io::Io::new(&b"1 5"[..], std::io::sink());
    /// assert_eq!((io.read_index(), io.read_index()), (0, 4));
    /// ```
    #[inline]
    #[track_caller]
    pub fn read_index(&mut self) -> usize {
        self.read::<usize>()
            .checked_sub(1)
            .expect("expected an index that counts from 1, found 0")
    }

    /// Writes a value.
    ///
    /// ```
    /// # let mut printed = Vec::new();
    /// # let mut io = common::io::Io::new(std::io::empty(), &mut printed);
    /// io.write("Case #");
    /// io.write(1);
    /// # drop(io);
    /// assert_eq!(printed, b"Case #1");
    /// ```
    #[inline]
    pub fn write(&mut self, value: impl Writable) {
        value.write_to(&mut self.output);
        if self.output.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    /// Writes a value and a line end.
    ///
    /// ```
    /// # let mut printed = Vec::new();
    /// common::io::Io::new(std::io::empty(), &mut printed).write_line(-5);
    /// assert_eq!(printed, b"-5\n");
    /// ```
    pub fn write_line(&mut self, value: impl Writable) {
        self.write(value);
        self.output.push(b'\n');
    }

    /// Writes the items with `separator` between them, and nothing after the last.
    ///
    /// ```
    /// # let mut printed = Vec::new();
    /// common::io::Io::new(std::io::empty(), &mut printed).write_joined(&[1, 2, 3], " ");
    /// assert_eq!(printed, b"1 2 3");
    /// ```
    pub fn write_joined<I>(&mut self, items: I, separator: impl Writable)
    where
        I: IntoIterator,
        I::Item: Writable,
    {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                separator.write_to(&mut self.output);
            }
            self.write(item);
        }
    }

    /// Writes the items with spaces between them, and ends the line.
    ///
    /// ```
    /// # let mut printed = Vec::new();
    /// # let mut io = common::io::Io::new(std::io::empty(), &mut printed);
    /// io.write_row((1..=3).map(|x| x * x));
    /// # drop(io);
    /// assert_eq!(printed, b"1 4 9\n");
    /// ```
    pub fn write_row(&mut self, items: impl IntoIterator<Item = impl Writable>) {
        self.write_joined(items, ' ');
        self.write('\n');
    }

    /// Makes `write!` and `writeln!` work, with no trait to import and no result to unwrap.
    ///
    /// ```
    /// # let mut printed = Vec::new();
    /// # let mut io = common::io::Io::new(std::io::empty(), &mut printed);
    /// writeln!(io, "{:.3}", 2.0 / 3.0);
    /// # drop(io);
    /// assert_eq!(printed, b"0.667\n");
    /// ```
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments) {
        self.write(arguments);
    }

    /// Sends what has been written. Reads and drop do this too, so it is needed only before
    /// `process::exit` or a `println!`. A failure is ignored while a panic unwinds, since a second
    /// panic would abort.
    ///
    /// ```
    /// let mut io = common::io::Io::stdio();
    /// io.write_line("first");
    /// io.flush();
    /// println!("second");
    /// ```
    pub fn flush(&mut self) {
        let sent = self.writer.write_all(&self.output).and(self.writer.flush());
        self.output.clear();
        assert!(
            sent.is_ok() || std::thread::panicking(),
            "cannot write the output: {sent:?}"
        );
    }

    /// The next run of non-whitespace bytes; empty at the end of input.
    pub(crate) fn token(&mut self) -> &[u8] {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.take_while(|byte| !byte.is_ascii_whitespace())
    }

    /// What [`parse_digits`] leaves goes to `str::parse`, so both accept the same tokens. It takes
    /// the separator along, so that the next read usually starts on a digit.
    #[inline(always)]
    fn integer<T: FromStr + TryFrom<i64>>(&mut self) -> Result<T, BadInput> {
        loop {
            if let Some((value, length)) = parse_digits(&self.input[self.start..]) {
                self.start += length + 1;
                return Ok(value);
            }
            match self.peek(0) {
                Some(byte) if byte.is_ascii_whitespace() => self.start += 1,
                _ => return parse(self.token()),
            }
        }
    }

    /// Takes the longest run of `wanted` bytes.
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &[u8] {
        let mut length = 0;
        while self.peek(length).is_some_and(&wanted) {
            length += 1;
        }
        self.start += length;
        &self.input[self.start - length..self.start]
    }

    /// The unread byte at `offset`. It waits for that byte, and for no later one.
    #[inline]
    fn peek(&mut self, offset: usize) -> Option<u8> {
        while self.start + offset >= self.input.len() {
            self.refill()?;
        }
        Some(self.input[self.start + offset])
    }

    /// Reads once more, or gives `None` at the end of input. The new bytes join the unread ones,
    /// so a token or a line is always in one piece.
    #[cold]
    fn refill(&mut self) -> Option<()> {
        // An interactive judge waits for our output before it sends more.
        self.flush();
        self.input.drain(..std::mem::take(&mut self.start));
        let mut chunk = [0; BUFFER_BYTES];
        match self.reader.read(&mut chunk) {
            Ok(0) => return None,
            Ok(count) => self.input.extend(&chunk[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Some(()),
            Err(error) => panic!("cannot read the input: {error}"),
        }
        let is_bom =
            |io: &mut Io| (0..3).all(|at| io.peek(at) == Some(b"\xEF\xBB\xBF"[at]));
        if std::mem::take(&mut self.fresh) && is_bom(self) {
            self.start = 3;
        }
        Some(())
    }
}

impl Drop for Io<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// A type that [`Io::read`] can read.
///
/// | type | takes |
/// |---|---|
/// | integers, floats, `String` | one whitespace-separated token |
/// | `Vec<u8>`, `Vec<char>` | one token, as bytes or characters |
/// | `char` | the next character that is not whitespace |
/// | tuples of 2 to 6, `[T; N]` | each item in turn |
///
/// ```
/// use common::io::{BadInput, Io, Readable};
///
/// struct Point(i32, i32);
///
/// impl Readable for Point {
///     fn read_from(io: &mut Io) -> Result<Self, BadInput> {
///         Readable::read_from(io).map(|(x, y)| Point(x, y))
///     }
/// }
///
/// let Point(x, y) = Io::new(&b"3 4"[..], std::io::sink()).read();
/// assert_eq!((x, y), (3, 4));
/// ```
pub trait Readable: Sized {
    /// Reads one value, or says what stood in its place.
    ///
    /// ```
    /// use common::io::{Io, Readable};
    ///
    /// let mut io = Io::new(&b"1 2 3 x"[..], std::io::sink());
    /// assert_eq!(<[u8; 3]>::read_from(&mut io).unwrap(), [1, 2, 3]);
    /// assert!(u8::read_from(&mut io).is_err());
    /// ```
    fn read_from(io: &mut Io) -> Result<Self, BadInput>;
}

/// Why a read failed, as a sentence.
///
/// ```
/// use common::io::{BadInput, Io, Readable};
///
/// let BadInput(why) = u8::read_from(&mut Io::new(&b"256"[..], std::io::sink())).unwrap_err();
/// assert_eq!(why, r#"expected u8, found "256""#);
/// ```
#[derive(Debug)]
pub struct BadInput(pub String);

impl BadInput {
    /// Names what was `wanted` and the start of the `token` found; empty means the end of input.
    ///
    /// ```
    /// let error = common::io::BadInput::new("a peg", b"D");
    /// assert_eq!(error.0, r#"expected a peg, found "D""#);
    /// ```
    pub fn new(wanted: &str, token: &[u8]) -> Self {
        let shown = String::from_utf8_lossy(&token[..token.len().min(50)]);
        Self(match token.len() {
            0 => format!("expected {wanted}, found the end of input"),
            1..=50 => format!("expected {wanted}, found {shown:?}"),
            _ => format!("expected {wanted}, found {shown:?}..."),
        })
    }
}

fn parse<T: FromStr>(token: &[u8]) -> Result<T, BadInput> {
    let text = std::str::from_utf8(token).ok().filter(|text| !text.is_empty());
    let name = || std::any::type_name::<T>().trim_start_matches("alloc::string::");
    text.and_then(|text| text.parse().ok()).ok_or_else(|| BadInput::new(name(), token))
}

/// The integer that `text` starts with, and its length. Whitespace must follow it.
///
/// It gives `None` for whatever is malformed or unusual, such as `+1`, `-0` or a number too large
/// for `i64`, and if `text` ends too soon. It does not branch on the sign or on the exact length:
/// the processor cannot guess those, and one wrong guess costs as much as reading a number.
#[inline(always)]
fn parse_digits<T: TryFrom<i64>>(text: &[u8]) -> Option<(T, usize)> {
    let text = text.get(..32)?;
    let negative = text[0] == b'-';
    // One or two digits take a short cut. Every digit has the bit 0x10, and no blank has.
    let (value, end) = if text[1] & text[2] & 0x10 == 0 && !negative {
        let last = usize::from(text[1] > b' ');
        let digit = |at| char::from(text[at]).to_digit(10).map(i64::from);
        (digit(0)? * 10 * last as i64 + digit(last)?, last + 1)
    } else {
        parse_long(text, negative)?
    };
    text[end].is_ascii_whitespace().then_some((value.try_into().ok()?, end))
}

/// Any number but zero, of up to 23 characters. Refusing zero also refuses `-` and `-0`.
#[inline(always)]
fn parse_long(text: &[u8], negative: bool) -> Option<(i64, usize)> {
    const SCALES: [i64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    // Takes eight digits at once, one in each byte. A minus becomes a leading zero.
    let minus = u64::from(negative) * u64::from(b'-' ^ b'0');
    let mut value = 0;
    for (at, minus) in [(0, minus), (8, 0), (16, 0)] {
        let digits = u64::from_le_bytes(text[at..at + 8].try_into().ok()?) ^ ZEROS ^ minus;
        // Adding 0x76, which is 128 - 10, sets the top bit of each byte that is above 9.
        let others =
            (digits.wrapping_add(0x7676767676767676) | digits) & 0x8080808080808080;
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            value = append(value, SCALES[count], digits << 8 << (56 - 8 * count))?;
            let signed = if negative { -value } else { value };
            return (value > 0).then_some((signed, at + count));
        }
        value = append(value, 100_000_000, digits)?;
    }
    None
}

/// `value * scale`, plus the number that the eight `digits` spell.
#[inline]
fn append(value: i64, scale: i64, digits: u64) -> Option<i64> {
    // Each product joins neighbours: digits into pairs, then fours, then all eight.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let eight = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    value.checked_mul(scale)?.checked_add(eight as i64)
}

macro_rules! readable_integers {
    ($($t:ty),*) => {$(
        impl Readable for $t {
            #[inline]
            fn read_from(io: &mut Io) -> Result<Self, BadInput> {
                io.integer()
            }
        }
    )*};
}
readable_integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! readable_tokens {
    ($($t:ty),*) => {$(
        impl Readable for $t {
            #[inline]
            fn read_from(io: &mut Io) -> Result<Self, BadInput> {
                parse(io.token())
            }
        }
    )*};
}
readable_tokens!(f32, f64, String);

impl Readable for char {
    fn read_from(io: &mut Io) -> Result<Self, BadInput> {
        io.take_while(|byte| byte.is_ascii_whitespace());
        // In UTF-8, a character starts with as many ones as it has bytes, or with none.
        let width = io.peek(0).unwrap_or(0).leading_ones().clamp(1, 4) as usize;
        io.peek(width - 1);
        let first = io.start;
        io.start = io.input.len().min(first + width);
        parse(&io.input[first..io.start])
    }
}

impl Readable for Vec<char> {
    fn read_from(io: &mut Io) -> Result<Self, BadInput> {
        Ok(String::read_from(io)?.chars().collect())
    }
}

impl Readable for Vec<u8> {
    #[inline]
    fn read_from(io: &mut Io) -> Result<Self, BadInput> {
        match io.token() {
            [] => Err(BadInput::new("a token", &[])),
            token => Ok(token.to_vec()),
        }
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(io: &mut Io) -> Result<Self, BadInput> {
        let mut items = [(); N].map(|()| None);
        for item in &mut items {
            *item = Some(T::read_from(io)?);
        }
        Ok(items.map(Option::unwrap))
    }
}

/// Nearly every solution reads a pair, and this pastes more plainly than the macro does.
impl<A: Readable, B: Readable> Readable for (A, B) {
    fn read_from(io: &mut Io) -> Result<Self, BadInput> {
        Ok((A::read_from(io)?, B::read_from(io)?))
    }
}

macro_rules! readable_tuples {
    ($(($($t:ident)*))*) => {$(
        impl<$($t: Readable),*> Readable for ($($t,)*) {
            fn read_from(io: &mut Io) -> Result<Self, BadInput> {
                Ok(($($t::read_from(io)?,)*))
            }
        }
    )*};
}
readable_tuples!((A B C) (A B C D) (A B C D E) (A B C D E F));

/// A type that [`Io::write`] can print: integers, floats, `bool`, `char` and
/// strings as `Display` does, `[u8]` and `Vec<u8>` as raw bytes, tuples of 2 to 6 with spaces
/// between their items, and references to these.
///
/// ```
/// use common::io::Writable;
///
/// let mut text = Vec::new();
/// i64::MIN.write_to(&mut text);
/// assert_eq!(text, b"-9223372036854775808");
/// ```
pub trait Writable {
    /// Appends the value's text to `out`.
    ///
    /// ```
    /// use common::io::Writable;
    ///
    /// let mut text = b"? ".to_vec();
    /// (1, 'x', "yz").write_to(&mut text);
    /// assert_eq!(text, b"? 1 x yz");
    /// ```
    fn write_to(&self, out: &mut Vec<u8>);
}

impl<T: Writable + ?Sized> Writable for &T {
    fn write_to(&self, out: &mut Vec<u8>) {
        T::write_to(self, out);
    }
}

/// Appends `n`, in groups of eight digits.
#[inline]
fn print_digits(out: &mut Vec<u8>, n: u64) {
    const E8: u64 = 100_000_000;
    if n >= E8 * E8 {
        print_group(out, n / E8 / E8, 1);
        print_group(out, n / E8 % E8, 8);
    } else if n >= E8 {
        print_group(out, n / E8, 1);
    } else {
        return print_group(out, n, 1);
    }
    print_group(out, n % E8, 8);
}

/// Appends `n`, which has at most eight digits, padded with zeros to `width`.
#[inline]
fn print_group(out: &mut Vec<u8>, n: u64, width: u32) {
    // Splits it into fours, pairs and digits, each remainder just above its quotient.
    let split = |all: u64, quotients: u64, base: u64, bits: u32| {
        (all << bits) - quotients * ((base << bits) - 1)
    };
    let fours = split(n, n / 10_000, 10_000, 32);
    // These products divide all the parts at once, by 100 and by 10.
    let pairs = split(fours, ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F, 100, 16);
    let digits = split(pairs, ((pairs * 103) >> 10) & 0x000F_000F_000F_000F, 10, 8);
    // Writing eight bytes and taking some back is quicker than writing just enough.
    let zeros = (digits | 1 << (64 - 8 * width)).trailing_zeros() / 8;
    out.extend_from_slice(&((digits ^ ZEROS) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros as usize);
}

macro_rules! writable_unsigned {
    ($($t:ty),*) => {$(
        impl Writable for $t {
            #[inline]
            fn write_to(&self, out: &mut Vec<u8>) {
                print_digits(out, *self as u64);
            }
        }
    )*};
}
writable_unsigned!(u8, u16, u32, u64, usize);

macro_rules! writable_signed {
    ($($t:ty),*) => {$(
        impl Writable for $t {
            #[inline]
            fn write_to(&self, out: &mut Vec<u8>) {
                // A minus that is taken back is quicker than a branch on the sign.
                out.push(b'-');
                out.truncate(out.len() - usize::from(*self >= 0));
                print_digits(out, self.unsigned_abs() as u64);
            }
        }
    )*};
}
writable_signed!(i8, i16, i32, i64, isize);

macro_rules! writable_texts {
    ($($t:ty),*) => {$(
        impl Writable for $t {
            #[inline]
            fn write_to(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(self.as_ref());
            }
        }
    )*};
}
writable_texts!(str, String, [u8], Vec<u8>);

impl Writable for char {
    #[inline]
    fn write_to(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

macro_rules! writable_by_display {
    ($($t:ty),*) => {$(
        impl Writable for $t {
            fn write_to(&self, out: &mut Vec<u8>) {
                write!(out, "{self}").unwrap();
            }
        }
    )*};
}
writable_by_display!(u128, i128, f32, f64, bool, std::fmt::Arguments<'_>);

macro_rules! writable_tuples {
    ($(($($t:ident $i:tt)*))*) => {$(
        impl<A: Writable, $($t: Writable),*> Writable for (A, $($t),*) {
            fn write_to(&self, out: &mut Vec<u8>) {
                self.0.write_to(out);
                $(out.push(b' '); self.$i.write_to(out);)*
            }
        }
    )*};
}
writable_tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));
