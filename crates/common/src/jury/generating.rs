//! Generators, and how large their inputs are.

use crate::io::Io;
use crate::rng::Rng;
use std::io::{ErrorKind, Write};

/// The exit status after wrong arguments.
const USAGE: i32 = 2;

/// Runs `generate(rng, size, out)` as a generator, which is called as `PROGRAM seed size`.
/// Exits with a usage message on other arguments. If its reader stops early, as `head` does, it
/// exits quietly with status 0.
///
/// ```no_run
/// common::jury::generator(|rng, size, out| {
///     out.write_line(rng.range(1..=size.scale(1, 100_000)));
/// });
/// ```
pub fn generator(generate: impl FnOnce(&mut Rng, Size, &mut Io)) {
    let numbers: Vec<_> = std::env::args().skip(1).map(|word| word.parse().ok()).collect();
    let [Some(seed), Some(size @ 1..=100)] = numbers[..] else {
        eprintln!("usage: GENERATOR SEED SIZE, with SIZE from 1 to 100");
        std::process::exit(USAGE);
    };
    generate(
        &mut Rng::new(seed),
        Size(size as u8),
        &mut Io::new(std::io::stdin(), UntilClosed),
    );
}

/// How large an input should be, from 1 (tiny) to 100 (the problem's limit).
///
/// ```
/// assert_eq!(common::jury::Size(100).scale(1, 30), 30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub u8);

impl Size {
    /// A bound that is `least` at size 1 and `most` at size 100. It starts out in small steps and
    /// then grows geometrically, so most sizes stay small. Panics if `least > most`.
    ///
    /// ```
    /// use common::jury::Size;
    ///
    /// let bounds = [1, 2, 3, 100].map(|size| Size(size).scale(1, 100_000));
    /// assert_eq!(bounds, [1, 2, 3, 100_000]);
    /// ```
    #[track_caller]
    pub fn scale(self, least: usize, most: usize) -> usize {
        /// From size 1 to size 100.
        const STEPS: usize = 99;
        let span = most.checked_sub(least).expect("`least` must not exceed `most`");
        let step = usize::from(self.0.clamp(1, 100) - 1);
        let linear = step.min(span.saturating_mul(step) / STEPS);

        // The steps below 100 share out the halvings that would take `span` to nothing.
        // Integers only, since `powf` may round differently from one platform to the next.
        let bits = (usize::BITS - span.leading_zeros()) as usize;
        let halvings = bits * (STEPS - step) / STEPS;
        let fraction = bits * (STEPS - step) % STEPS;
        let halved = span.checked_shr(halvings as u32).unwrap_or(0) as u128;
        // A fraction of a halving takes off that fraction of a half.
        let geometric = halved - halved * fraction as u128 / (2 * STEPS as u128);
        least + linear.max(geometric as usize)
    }
}

/// Stdout, which ends the program once nobody reads it.
///
/// Only a generator may end so: an interactor that did would accept a solution that had quit.
struct UntilClosed;

impl Write for UntilClosed {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        exit_if_closed(std::io::stdout().write(bytes))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        exit_if_closed(std::io::stdout().flush())
    }
}

/// A generator that flushes on its way out of a panic must still fail.
fn exit_if_closed<T>(result: std::io::Result<T>) -> std::io::Result<T> {
    let closed = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
    if closed && !std::thread::panicking() {
        std::process::exit(0);
    }
    result
}
