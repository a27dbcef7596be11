//! Running a solution under limits, and turning the run into a verdict.
//!
//! A [`Worker`] judges one [`Task`] at a time, and gives an [`Outcome`]: a [`Verdict`] with its
//! cause, evidence and hints. None of that is worded here. [`process`] is the only part of the tool
//! that knows the OS, and has all of its `unsafe` code.
//!
//! ```standalone_crate
//! use xtask_base::cancel::Cancel;
//! use xtask_judge::process::{self, Program};
//! use xtask_judge::{Crowd, History, Rules, Task, Verdict, Worker};
//!
//! process::begin();
//! # if cfg!(windows) { return Ok(()) }
//! let mut worker = Worker::new(Crowd::of(1), &Cancel::default())?;
//! let text = worker.write_input(b"1 2\n")?;
//! let outcome = worker.judge(&Task {
//!     solution: &Program::parse("cat")?,
//!     has_line_numbers: false,
//!     history: &History::default(),
//!     rules: &Rules::default(),
//!     checker: None,
//!     interactor: None,
//!     input: &text,
//!     answer: Some(&text),
//!     saved_answer: None,
//!     shows_passes: false,
//! })?;
//! assert_eq!(outcome.verdict(), Verdict::Accepted);
//! # anyhow::Ok(())
//! ```

mod model;
pub mod process;
mod verdict;

pub use model::{
    Breach, Cause, Compare, Crash, Evidence, Exit, FailedTest, Hint, JuryFault, LastWords, Misfit,
    Mismatch, Outcome, Panic, Pass, Protocol, Role, Round, Rules, Signal, Snippet, Status, Usage,
    Verdict, Window,
};
pub use verdict::{
    Answer, Crowd, GeneratedInput, History, Scratch, Task, Worker, agree, jury_memory, show_input,
    start_of,
};
