//! Drawing a block again, with all that its failed try printed and tallied taken back.

use super::{Cause, Drawn, Generator, Stuck};

/// How often a block is drawn before the block around it is drawn again instead.
pub(super) const TRIES: usize = 24;
/// A block that has used up its tries costs the block around it this many.
const INNER_FAILURE: usize = 8;
/// Each value of a full `distinct` allows this many tries to find the last free one.
const TRIES_PER_KEY: usize = 16;

impl<'a> Generator<'a> {
    /// Calls `draw` until it succeeds.
    pub(super) fn retry<T>(
        &mut self,
        mut draw: impl FnMut(&mut Self) -> Drawn<'a, T>,
    ) -> Drawn<'a, T> {
        // The same choices would only fail again.
        if self.choices.is_some() {
            return draw(self);
        }
        let failures = self.failures;
        let start = self.text.bytes.len();
        let peaks = self.peaks.mark();
        let mut tries = 0;
        loop {
            self.meter.work += 1;
            self.state.mark();
            let result = draw(self);
            self.failures = failures;
            let Err(Stuck { cause, place }) = result else {
                self.state.keep();
                return result;
            };
            self.meter.most_text = self.meter.most_text.max(self.text.bytes.len());
            self.text.bytes.truncate(start);
            self.state.undo();
            self.peaks.undo(peaks);

            tries += if cause == Cause::Tired { INNER_FAILURE } else { 1 };
            let most_tries = match cause {
                Cause::Unmet | Cause::Tired => TRIES,
                Cause::Repeated(keys) => TRIES + TRIES_PER_KEY * keys,
                _ => return result,
            };
            self.poll(place)?;
            if self.meter.is_out_of_work() {
                return Err(Stuck { cause: Cause::OutOfWork, place });
            }
            if tries >= most_tries {
                return Err(Stuck { cause: Cause::Tired, place });
            }
            self.failures = failures + tries;
        }
    }
}
