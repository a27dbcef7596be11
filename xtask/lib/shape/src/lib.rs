//! Shapes: a statement's "Input" section in a few lines, from which inputs are made, checked and
//! shrunk. `docs/shapes.md` gives the language.
//!
//! `parse` turns the text into a `model`, and `plan` works out what each field must look out for.
//! `generate` prints inputs, `read` takes them apart, and `shrink` edits the parts and has `print`
//! put them together again. A [`Sweep`] gives every input in turn, and a [`Packer`] joins tests.
//! Nothing here touches a file or a process.
//!
//! ```
//! use xtask_shape::Shape;
//!
//! let shape = Shape::parse("n: 1..100\na[n]: 1..n\n").unwrap();
//! let input = shape.generate(7, 50).unwrap();
//! assert!(shape.validate(&input.text).is_ok());
//! assert!(shape.validate(b"2\n1 3\n").is_err());
//! ```

mod bound;
mod code;
mod design;
mod edge_list;
mod expr;
mod extent;
mod generate;
mod intervals;
mod model;

mod pack;
mod parse;
mod pattern;
mod plan;
mod prime;
mod print;
mod read;
mod rng;
mod shrink;
mod sketch;
mod state;
mod sweep;
#[cfg(test)]
mod tests;
mod text;

pub use bound::Bound;
pub use code::{Code, Library, STANDALONE_READER};
pub use design::Design;
pub use extent::{Extent, Scale};
pub use generate::value_cap;
pub use pack::Packer;
pub use pattern::Pattern;
pub use sweep::{Coverage, Sweep, Swept};

use model::Model;
use std::fmt;
use std::ops::Range;
use xtask_base::cancel::Cancel;

/// The size that stands for a problem's limits. The least is 1.
pub const LARGEST_SIZE: u8 = 100;

/// No input is made that is longer than this.
const MOST_BYTES: usize = 256 << 20;

/// The format and the limits of a problem's input.
pub struct Shape {
    model: Model,
    /// What the model was made from.
    source: String,
    bounds: Vec<Bound>,
    /// Looked at in every long loop. An interrupt sets it.
    cancel: Cancel,
}

/// Why work with a shape ended without its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt<Fault> {
    /// A `Mistake` or a `Misfit`.
    Fault(Fault),
    /// By Ctrl-C.
    Interrupted,
}

/// A fault in a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    /// The characters to underline, counted from 0. Never empty, so it may pass the line's end.
    pub columns: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
}

/// Where an input departs from its shape. Both lines are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    /// In the input.
    pub line: usize,
    /// In the shape.
    pub shape_line: usize,
    /// What is wrong.
    pub message: String,
}

/// An input that a shape has made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its bytes.
    pub text: Vec<u8>,
    /// How large it is.
    pub extent: Extent,
    /// In a pattern, the count that governs the input's size, and its largest value in this input.
    pub count: Option<(String, u64)>,
    /// Whether a condition could be met only by an input far smaller than was asked for.
    pub is_short: bool,
}

/// What came of running a smaller input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It fails in the same way, so it is kept.
    Fails,
    /// It does not, so it is dropped.
    Passes,
    /// Shrinking ends with the smallest input so far.
    Stop,
}

impl Shape {
    /// Starts a comment on something that was guessed.
    pub const DOUBT: &str = "# check:";

    /// Starts such a comment, if the guess is how large some value can be.
    pub const UNKNOWN_LIMIT: &str = "only the samples gave the range of";

    /// Reads a shape's text.
    pub fn parse(source: &str) -> Result<Shape, Mistake> {
        Shape::within(source, &[])
    }

    /// The shape with some of its names narrowed.
    pub fn within(source: &str, bounds: &[Bound]) -> Result<Shape, Mistake> {
        let mut model = parse::parse(source, bounds)?;
        plan::complete(&mut model);
        Ok(Shape { model, source: source.into(), bounds: bounds.into(), cancel: Cancel::default() })
    }

    /// What has a meaning, but perhaps not the one that was meant.
    pub fn warnings(&self) -> &[Mistake] {
        &self.model.warnings
    }

    /// The lines of each test, counted from 0, if the shape is a count `t` and then `repeat t:`.
    /// `None` if it is not, or if the input does not divide with certainty.
    pub fn tests_in(&self, input: &str) -> Option<Vec<Range<usize>>> {
        read::tests_in(&self.model, &self.cancel, input.as_bytes())
    }

    /// A starting file that shows `sample` and the syntax, all in comments.
    pub fn sketch(sample: &str) -> String {
        sketch::sketch(sample)
    }

    /// Fails on the few shapes whose inputs cannot be read token by token.
    pub fn reading_code(&self, library: Library) -> Result<Code, Mistake> {
        code::write(&self.model, library)
    }

    /// Refuses a shape that no input fits, or whose largest input passes 256 MiB. It takes only
    /// a quick look, and what that cannot show is refused when such an input is made.
    pub fn check(&self) -> Result<(), Halt<Mistake>> {
        generate::check(&self.model, &self.cancel)
    }

    /// An input that is meant to find bugs. Its counts are the least at size 1, and grow
    /// geometrically to the largest at size 100.
    pub fn generate(&self, seed: u64, size: u8) -> Result<Sample, Halt<Mistake>> {
        generate::generate(&self.model, &self.cancel, None, seed, size)
    }

    /// The patterns that apply to this shape, `Random` first.
    pub fn patterns(&self) -> Vec<Pattern> {
        pattern::applicable(&self.model)
    }

    /// The names that a design can give a pattern of their own.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        design::named(&self.model).into_iter().map(|field| field.name.as_str())
    }

    /// The designs that have each name at one end of its range.
    pub fn corners(&self) -> Vec<Design> {
        design::corners(&self.model)
    }

    /// The designs that differ from this one in one name's pattern.
    pub fn neighbours(&self, design: &Design) -> Vec<Design> {
        design::neighbours(&self.model, design)
    }

    /// A design that mixes two others, and may differ from both in one more way.
    pub fn offspring(&self, parents: [&Design; 2], seed: u64) -> Design {
        design::offspring(&self.model, parents, seed)
    }

    /// An input that is meant to be slow: its counts are as large as the size allows.
    pub fn in_pattern(
        &self,
        design: impl Into<Design>,
        seed: u64,
        size: u8,
    ) -> Result<Sample, Halt<Mistake>> {
        generate::generate(&self.model, &self.cancel, Some(&design.into()), seed, size)
    }

    /// How hard an input of this extent is for a brute force.
    pub fn scale(&self, extent: &Extent) -> Scale {
        extent.scale(&self.model)
    }

    /// Such as `t = 2, n = 1000`.
    pub fn describe(&self, extent: &Extent) -> String {
        extent.describe(&self.model)
    }

    /// Checks an input, however its whitespace is laid out.
    pub fn validate(&self, input: &[u8]) -> Result<(), Halt<Misfit>> {
        read::validate(&self.model, &self.cancel, input)
    }

    /// The smallest failing input that `most_runs` calls of `run` find, or else `input` itself,
    /// which is taken to fail. `run` sees only inputs that fit the shape, and none twice.
    pub fn shrink(
        &self,
        input: &[u8],
        most_runs: usize,
        run: &mut dyn FnMut(&[u8]) -> Trial,
    ) -> Result<Vec<u8>, Halt<Misfit>> {
        shrink::shrink(&self.model, &self.cancel, input, most_runs, run)
    }
}

impl<Fault> From<Fault> for Halt<Fault> {
    fn from(fault: Fault) -> Self {
        Halt::Fault(fault)
    }
}

impl<Fault: fmt::Display> fmt::Display for Halt<Fault> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Halt::Fault(fault) => fault.fmt(f),
            Halt::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.model.fmt(f)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {} (line {} of the shape)", self.line, self.message, self.shape_line)
    }
}

impl std::error::Error for Mistake {}
impl std::error::Error for Misfit {}
