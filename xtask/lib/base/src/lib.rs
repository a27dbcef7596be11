//! What every part of `xtask` needs: errors that name their fix, cancelling, text that is safe to
//! show, units, and writing the user's files without losing any.
//!
//! ```
//! use xtask_base::{error, units};
//!
//! let mistake = units::parse_duration("2").unwrap_err();
//! assert_eq!(mistake.to_string(), "`2` has no unit");
//! assert!(error::help(&mistake).unwrap().starts_with("did you mean `2s`?"));
//! ```

pub mod cancel;
pub mod encoding;
pub mod error;
pub mod files;
pub mod rust;
pub mod text;
pub mod tolerance;
pub mod units;

/// Property tests try the same `cases` inputs on every run, and print the one that fails.
#[cfg(any(test, feature = "proptest"))]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..<_>::default() }
}
