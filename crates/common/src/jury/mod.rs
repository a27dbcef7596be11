//! Checkers, interactors, validators and generators, each as one closure.
//!
//! A read that fails blames whoever wrote the text: bad output is a wrong answer, and bad input
//! or a bad answer file is the jury's fault. The programs speak the protocol named by the
//! `JUDGE_PROTOCOL` variable, which the judge sets: `testlib` (the default), `boj` or `kattis`.

mod generating;
mod protocol;
mod stream;

use crate::io::Io;
use protocol::Call;
use std::fmt::Display;

pub use generating::{Size, generator};
pub use stream::Stream;

/// Why a jury program did not accept.
///
/// ```
/// use common::jury::{Fault, reject};
///
/// assert!(matches!(reject("too long"), Err(Fault::Solution(_))));
/// ```
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// The solution is wrong: WA.
    Solution(String),
    /// The case or the jury program is wrong: FAIL.
    Jury(String),
}

/// What a jury program decides; `Ok` accepts.
///
/// ```
/// fn even(n: u32) -> common::jury::Ruling {
///     if n % 2 == 0 { Ok(()) } else { common::jury::reject("odd") }
/// }
/// assert_eq!(even(4), Ok(()));
/// ```
pub type Ruling = Result<(), Fault>;

/// Rejects the solution.
///
/// ```
/// use common::jury::{Fault, reject};
///
/// assert_eq!(reject("too long"), Err(Fault::Solution("too long".into())));
/// ```
pub fn reject(reason: impl Display) -> Ruling {
    Err(Fault::Solution(reason.to_string()))
}

/// Blames the jury, as when a solution beats the stored answer.
///
/// ```
/// use common::jury::{Fault, fail};
///
/// assert_eq!(fail("not optimal"), Err(Fault::Jury("not optimal".into())));
/// ```
pub fn fail(reason: impl Display) -> Ruling {
    Err(Fault::Jury(reason.to_string()))
}

/// Accepts this pass, and has the solution run again on `input`. The jury program is then called
/// again too, with that input. Any file that it writes in its working folder is still there.
///
/// ```no_run
/// common::jury::checker(|input, output, _answer| {
///     let is_first = input.read::<String>()? == "encode";
///     let reply: String = output.read()?;
///     if is_first {
///         return common::jury::next_pass(format!("decode\n{reply}"));
///     }
///     Ok(())
/// });
/// ```
pub fn next_pass(input: impl Display) -> Ruling {
    let mut text = input.to_string();
    if !text.ends_with('\n') {
        text.push('\n');
    }
    std::fs::write(Call::from_environment().next_input(), text)
        .or_else(|error| fail(format!("cannot write the next pass's input: {error}")))
}

/// Exits with 77, by which a reference or a validator says that its input is illegal. `stress`
/// then leaves that input out.
///
/// ```no_run
/// let (a, b, c) = (1, 2, 5);
/// if a + b <= c {
///     common::jury::skip(); // The statement promises a triangle.
/// }
/// ```
pub fn skip() -> ! {
    std::process::exit(77)
}

/// Runs `check(input, output, answer)` as a checker and exits. Output left unread is wrong.
///
/// ```no_run
/// common::jury::checker(|input, output, _answer| {
///     let n: u64 = input.read()?;
///     let factor = output.read_in(2..n)?;
///     if n % factor != 0 {
///         return common::jury::reject(format!("{factor} does not divide {n}"));
///     }
///     Ok(())
/// });
/// ```
pub fn checker(check: impl FnOnce(&mut Stream, &mut Stream, &mut Stream) -> Ruling) -> ! {
    let call = Call::from_environment();
    call.finish(call.checker_streams().and_then(|[mut input, mut output, mut answer]| {
        check(&mut input, &mut output, &mut answer)?;
        output.expect_end()
    }))
}

/// Runs `interact(input, solution)` as an interactor and exits. What is sent to the solution is
/// flushed before each read.
///
/// ```no_run
/// common::jury::interactor(|input, solution| {
///     let secret: u32 = input.read()?;
///     for _ in 0..20 {
///         let guess: u32 = solution.read()?;
///         solution.send_line(secret.cmp(&guess) as i8);
///         if guess == secret {
///             return Ok(());
///         }
///     }
///     common::jury::reject("more than 20 guesses")
/// });
/// ```
pub fn interactor(interact: impl FnOnce(&mut Stream, &mut Stream) -> Ruling) -> ! {
    let call = Call::from_environment();
    call.finish(call.input().and_then(|mut input| {
        interact(&mut input, &mut Stream::from_solution("output", Io::stdio()))
    }))
}

/// Runs `validate(input)` on stdin as a validator and exits. Input left unread is illegal.
///
/// ```no_run
/// common::jury::validator(|input| {
///     input.read_in(1..=30)?;
///     Ok(())
/// });
/// ```
pub fn validator(validate: impl FnOnce(&mut Stream) -> Ruling) -> ! {
    let mut input = Stream::from_jury("input", Io::stdio());
    Call::from_environment().finish(validate(&mut input).and_then(|()| input.expect_end()))
}
