//! `Io` against the standard library's parsing and printing.

use common::io::{Io, Readable};
use common::rng::Rng;
use std::cell::RefCell;
use std::io::{Read, Write, sink};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Gives at most `step` bytes per read.
struct Drip<'a> {
    bytes: &'a [u8],
    step: usize,
}

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.step.min(buffer.len());
        self.bytes.read(&mut buffer[..count])
    }
}

fn drip(bytes: &[u8], step: usize) -> Io<'_> {
    Io::new(Drip { bytes, step }, sink())
}

fn panic_message(action: impl FnOnce()) -> String {
    let payload =
        catch_unwind(AssertUnwindSafe(action)).expect_err("it should have panicked");
    payload.downcast_ref::<String>().unwrap().clone()
}

#[test]
fn a_line_after_a_number_is_the_next_line() {
    for text in ["2\r\nab cd\r\n", "2 \nab cd", "2 ab cd\n"] {
        for bom in ["", "\u{FEFF}"] {
            for step in [1, 2, 3, 100] {
                let text = format!("{bom}{text}");
                let mut io = drip(text.as_bytes(), step);
                assert_eq!(
                    (io.read::<u8>(), io.read_line().as_str()),
                    (2, "ab cd"),
                    "{text:?}"
                );
                assert_eq!(io.try_read_line(), None);
            }
        }
    }
}

#[test]
fn whole_lines_keep_their_blanks_and_empty_lines_count() {
    let mut io = drip(b"1\n\n  a \r\n", 1);
    assert_eq!(io.read::<u8>(), 1);
    assert_eq!([io.read_line(), io.read_line()], ["", "  a "]);
}

#[test]
fn every_integer_type_round_trips() {
    macro_rules! check {
        ($($t:ty)*) => {$(
            let mut rng = Rng::new(1);
            let mut values = vec![<$t>::MIN, <$t>::MAX, 0];
            for power in (0..39).filter_map(|exponent| <$t>::checked_pow(10, exponent)) {
                values.extend([power - 1, power, power.wrapping_neg()]);
            }
            values.extend((0..5000).map(|_| {
                let bits = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
                bits as $t >> rng.range(0..<$t>::BITS)
            }));
            let expected = values.iter().map(<$t>::to_string).collect::<Vec<_>>().join(" ");
            let mut printed = Vec::new();
            Io::new(std::io::empty(), &mut printed).write_joined(&values, ' ');
            assert_eq!(String::from_utf8(printed).unwrap(), expected);
            for step in [1, 61, usize::MAX] {
                assert_eq!(drip(expected.as_bytes(), step).read_vec::<$t>(values.len()), values);
            }
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn bad_input_names_the_token_and_the_type() {
    fn check<T: Readable>(token: &str, message: &str) {
        // The padding sends the token down the fast path as well.
        for padding in [0, 64] {
            let text = format!("{token}{}", " ".repeat(padding));
            assert_eq!(
                panic_message(|| drop(drip(text.as_bytes(), 100).read::<T>())),
                message
            );
        }
    }
    check::<u8>("256", r#"expected u8, found "256""#);
    check::<usize>("-1", r#"expected usize, found "-1""#);
    check::<i32>("12x", r#"expected i32, found "12x""#);
    check::<i32>("-", r#"expected i32, found "-""#);
    check::<u64>("18446744073709551616", r#"expected u64, found "18446744073709551616""#);
    check::<f64>("1,5", r#"expected f64, found "1,5""#);
    check::<i64>("", "expected i64, found the end of input");
    check::<String>("", "expected String, found the end of input");
    check::<char>("", "expected char, found the end of input");
    check::<(u8, u8)>("1", "expected u8, found the end of input");
    check::<[u8; 3]>("1 2 x", r#"expected u8, found "x""#);
    check::<u8>("-0", r#"expected u8, found "-0""#);
    check::<u8>(&"9".repeat(51), &format!("expected u8, found {:?}...", "9".repeat(50)));
}

#[test]
fn a_huge_count_stops_at_the_end_of_input() {
    let message = panic_message(|| drop(drip(b"1", 9).read_vec::<u64>(usize::MAX)));
    assert_eq!(message, "expected u64, found the end of input");
}

#[test]
fn text_types_read_and_print() {
    let long = "x".repeat(200_000);
    let text = format!("#한 ab 글자 {long} -1.5e3");
    let mut printed = Vec::new();
    let mut io = Io::new(Drip { bytes: text.as_bytes(), step: 2 }, &mut printed);
    let read: (char, char, Vec<u8>, Vec<char>, String, f64) = io.read();
    assert_eq!(read, ('#', '한', b"ab".to_vec(), vec!['글', '자'], long, -1500.0));
    io.write(read.1);
    io.write(read.2);
    io.write_line(read.5);
    drop(io);
    assert_eq!(printed, "한ab-1500\n".as_bytes());
}

#[test]
fn a_reply_goes_out_before_the_next_read() {
    struct Partner<'a>(&'a RefCell<Vec<String>>);
    impl Read for Partner<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.borrow_mut().push("read".into());
            (&b"5\n"[..]).read(buffer)
        }
    }
    impl Write for Partner<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.borrow_mut().push(String::from_utf8_lossy(bytes).into());
            Ok(bytes.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let events = RefCell::new(Vec::new());
    let mut io = Io::new(Partner(&events), Partner(&events));
    let number: i32 = io.read();
    io.write_line(number + 1);
    assert_eq!(io.read_line(), "5");
    assert_eq!(*events.borrow(), ["read", "6\n", "read"]);
}

#[test]
fn arbitrary_bytes_parse_as_the_standard_library_parses_them() {
    fn check<T: Readable + std::str::FromStr + PartialEq + std::fmt::Debug>(seed: u64) {
        let mut rng = Rng::new(seed);
        let bytes: Vec<u8> = (0..300)
            .map(|_| match rng.range(0..30) {
                0 => rng.range(0..=255),
                1..=4 => *rng.choice(b"  \n\r\t-+"),
                _ => rng.range(b'0'..=b'9'),
            })
            .collect();
        let mut io = drip(&bytes, rng.range(1..400));
        for token in bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
        {
            let expected =
                std::str::from_utf8(token).ok().and_then(|text| text.parse::<T>().ok());
            assert_eq!(T::read_from(&mut io).ok(), expected, "seed {seed}");
        }
        assert!(T::read_from(&mut io).is_err(), "seed {seed}");
        let mut io = drip(&bytes, 7);
        (0..bytes.len()).for_each(|_| drop(char::read_from(&mut io)));
        assert_eq!(io.try_read::<char>(), None, "seed {seed}");
    }
    for seed in 0..400 {
        check::<u8>(seed);
        check::<i32>(seed);
        check::<u64>(seed);
        check::<i128>(seed);
        check::<String>(seed);
    }
}

/// Every byte at every place of numbers of every length, where the word-wide tests could slip.
#[test]
fn one_stray_byte_anywhere_parses_as_the_standard_library_parses_it() {
    for number in ["12345678901234567890123456", "-0000000000000000987654321"] {
        for length in 1..=number.len() {
            for (place, stray) in
                (0..length).flat_map(|at| (0..=255).map(move |byte| (at, byte)))
            {
                let mut text = number.as_bytes()[..length].to_vec();
                text[place] = stray;
                text.extend(b" 7 ".repeat(12));
                let token =
                    text.split(u8::is_ascii_whitespace).find(|token| !token.is_empty());
                let expected = String::from_utf8_lossy(token.unwrap()).parse::<i64>().ok();
                assert_eq!(
                    i64::read_from(&mut drip(&text, 100)).ok(),
                    expected,
                    "{text:?}"
                );
            }
        }
    }
}

/// The reader's rules, on a string that is all there.
struct Model<'a> {
    rest: &'a str,
    mid_line: bool,
}

impl Model<'_> {
    fn take(&mut self, length: impl Fn(&str) -> usize) -> Option<String> {
        let text = self.rest.trim_start();
        let (taken, rest) = text.split_at(length(text));
        self.rest = rest;
        self.mid_line = true;
        (!taken.is_empty()).then(|| taken.to_owned())
    }

    fn token(&mut self) -> Option<String> {
        self.take(|text| text.find(char::is_whitespace).unwrap_or(text.len()))
    }

    fn character(&mut self) -> Option<String> {
        self.take(|text| text.chars().next().map_or(0, char::len_utf8))
    }

    fn line(&mut self) -> Option<String> {
        if std::mem::take(&mut self.mid_line) {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
            self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        }
        let line = self.rest.split_inclusive('\n').next()?;
        self.rest = &self.rest[line.len()..];
        let line = line.strip_suffix('\n').unwrap_or(line);
        Some(line.strip_suffix('\r').unwrap_or(line).to_owned())
    }
}

#[test]
fn mixed_reads_match_a_model_however_the_input_arrives() {
    let pieces = ["7", "42", "-305", "123456789", "한", " ", " ", "\t", "\n", "\n", "\r\n"];
    for seed in 0..1000 {
        let mut rng = Rng::new(seed);
        let text: String = (0..100).map(|_| *rng.choice(&pieces)).collect();
        let saved = format!("{}{text}", rng.choice(&["", "\u{FEFF}"]));
        let mut io = drip(saved.as_bytes(), *rng.choice(&[1, 2, 5, 40, 1000]));
        let mut model = Model { rest: &text, mid_line: false };
        while !model.rest.is_empty() {
            match rng.range(0..5) {
                0 => assert_eq!(io.try_read_line(), model.line(), "seed {seed}"),
                1 => assert_eq!(io.try_read(), model.token(), "seed {seed}"),
                2 => {
                    let read = io.try_read::<char>().map(String::from);
                    assert_eq!(read, model.character(), "seed {seed}");
                }
                _ => {
                    let expected = model.token().and_then(|token| token.parse().ok());
                    assert_eq!(i64::read_from(&mut io).ok(), expected, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn arrays_tuples_and_rows_match_format() {
    let mut rng = Rng::new(1);
    for length in 0..100 {
        let numbers @ [a, b, c] = [(); 3].map(|()| rng.range(-999..=999));
        let row: Vec<u64> = (0..length).map(|_| rng.next_u64()).collect();
        let words: Vec<_> = row.iter().map(u64::to_string).collect();
        let mut printed = Vec::new();
        let mut io = Io::new(std::io::empty(), &mut printed);
        io.write_line((a, b, c, 'x', "yz", (0.5, true)));
        io.write_row(&row);
        drop(io);
        let expected = format!("{a} {b} {c} x yz 0.5 true\n{}\n", words.join(" "));
        assert_eq!(String::from_utf8(printed).unwrap(), expected);
        assert_eq!(drip(expected.as_bytes(), 1000).read::<[i32; 3]>(), numbers);
    }
}

#[test]
fn an_index_counts_from_one() {
    let mut io = drip(b"1 200000 0", 100);
    assert_eq!([io.read_index(), io.read_index()], [0, 199_999]);
    let message = panic_message(|| _ = io.read_index());
    assert_eq!(message, "expected an index that counts from 1, found 0");
}

#[test]
fn grids_and_rows_read_as_their_lines() {
    for text in ["S.#\n#.G\n", "S.#\r\n#.G", "\u{FEFF}S.# \n\n#.G\n"] {
        assert!(
            drip(text.as_bytes(), 2).read_grid(2, 3).rows().eq([b"S.#", b"#.G"]),
            "{text:?}"
        );
    }
    let table = drip(b"1 -2 3\r\n4 5 6", 2).read_rows::<i8>(2, 3);
    assert!(table.rows().eq([[1, -2, 3], [4, 5, 6]]));
    assert_eq!(drip(b"\n\n", 2).read_grid(2, 0).rows().count(), 2);
}

#[test]
fn a_grid_of_another_shape_is_refused() {
    let check = |height, width, message: &str| {
        assert_eq!(
            panic_message(|| _ = drip(b"ab\nc\n", 9).read_grid(height, width)),
            message
        );
    };
    check(2, 2, r#"expected row 2 of 2 to have width 2, found "c""#);
    check(2, 1, r#"expected row 1 of 2 to have width 1, found "ab""#);
    let message =
        panic_message(|| _ = drip(b"1", 9).read_rows::<u8>(usize::MAX, usize::MAX));
    assert_eq!(message, "expected u8, found the end of input");
}

#[test]
fn a_failed_write_is_reported() {
    let mut room = [0; 2];
    let message = panic_message(|| Io::new(std::io::empty(), &mut room[..]).write("abc"));
    assert!(message.starts_with("cannot write the output"), "{message}");
}

#[test]
fn files_are_read_and_written_and_a_missing_input_leaves_the_output_alone() {
    let input = concat!(env!("CARGO_TARGET_TMPDIR"), "/io-files.in");
    let output = concat!(env!("CARGO_TARGET_TMPDIR"), "/io-files.out");
    std::fs::write(input, "20 22").unwrap();
    let mut io = Io::files(input, output);
    let (a, b): (u8, u8) = io.read();
    io.write_line(a + b);
    drop(io);
    std::fs::remove_file(input).unwrap();
    assert!(panic_message(|| _ = Io::files(input, output)).starts_with("cannot open"));
    assert_eq!(std::fs::read_to_string(output).unwrap(), "42\n");
}
