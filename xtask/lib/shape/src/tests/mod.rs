mod bugs;
mod killers;
mod language;
mod legal;
mod limits;
mod patterns;
mod seeds;
mod series;
mod spellings;
mod sweeps;

use super::{Halt, Mistake, Shape};

/// In these tests, `;` separates the lines of a shape.
fn shape(source: &str) -> Shape {
    let parsed = Shape::parse(&source.replace(';', "\n"));
    parsed.unwrap_or_else(|mistake| panic!("{source}: {mistake:?}"))
}

fn fault<Fault>(halt: Halt<Fault>) -> Fault {
    match halt {
        Halt::Fault(fault) => fault,
        Halt::Interrupted => panic!("interrupted"),
    }
}

fn mistake(source: &str) -> Mistake {
    Shape::parse(source).and_then(|shape| shape.check().map_err(fault)).expect_err(source)
}

/// The size of a stress round.
fn size(round: u64) -> u8 {
    (1 + (round % 100).pow(2) / 99) as u8
}

/// A strict reader that shares no code with the module. It panics at any departure.
struct Input<'a> {
    lines: std::iter::Peekable<std::str::Lines<'a>>,
}

impl<'a> Input<'a> {
    fn new(text: &'a [u8]) -> Self {
        let text = std::str::from_utf8(text).unwrap();
        assert!(text.is_empty() || text.ends_with('\n'));
        Input { lines: text.lines().peekable() }
    }

    fn words(&mut self) -> Vec<&'a str> {
        let line = self.lines.next().expect("another line");
        let words: Vec<_> = line.split_whitespace().collect();
        assert_eq!(words.join(" "), line);
        words
    }

    fn word(&mut self) -> &'a str {
        let [word] = self.words()[..] else { panic!("expected one word") };
        word
    }

    fn list(&mut self) -> Vec<i64> {
        self.words().into_iter().map(integer).collect()
    }

    fn ints<const N: usize>(&mut self) -> [i64; N] {
        self.list().try_into().unwrap()
    }

    fn int(&mut self) -> i64 {
        self.ints::<1>()[0]
    }

    fn rows<const N: usize>(&mut self, count: i64) -> Vec<[i64; N]> {
        (0..count).map(|_| self.ints()).collect()
    }

    /// A count, and a line of that many integers.
    fn counted(&mut self) -> Vec<i64> {
        let count = self.int();
        let list = self.list();
        assert_eq!(list.len() as i64, count);
        list
    }

    fn is_finished(&mut self) -> bool {
        self.lines.peek().is_none()
    }
}

fn integer(word: &str) -> i64 {
    let value: i64 = word.parse().unwrap();
    assert_eq!(value.to_string(), word);
    value
}
