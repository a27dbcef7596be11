//! Shrinks a failing input: edit its cells, print them, read the text back to be sure that it is
//! legal, and keep it if it is smaller and still fails. `delete` and `lower` hold the edits.

mod delete;
mod lower;

use super::model::Model;
use super::print::print;
use super::read::{self, Cells, Tape};
use super::rng::{KeySet, hash_bytes};
use super::{Halt, Misfit, Trial};
use xtask_base::cancel::Cancel;

/// How many places each edit is tried at. Cheap sweeps go first, so that a large input is small
/// before the runs are spent on its details.
const PATIENCE: [usize; 4] = [4, 16, 256, usize::MAX];
/// Values that hold each other up can creep down for ever, without the input getting shorter.
const MOST_SLOW_SWEEPS: usize = 3;
/// Candidates that are never run cost time too. Shrinking ends once they add up to this many
/// cells, each counting for a few more than it has.
const MOST_IDLE_CELLS: usize = 60_000_000;
const CELLS_PER_CANDIDATE: usize = 50;

struct Shrinker<'a> {
    model: &'a Model,
    cancel: &'a Cancel,
    text: Vec<u8>,
    tape: Tape,
    run: &'a mut dyn FnMut(&[u8]) -> Trial,
    runs_left: usize,
    idle_cells: usize,
    /// Hashes of the texts that have been considered.
    seen: KeySet,
    patience: usize,
    improvements: usize,
}

/// The runs or the time are used up, or the caller or an interrupt said to stop.
struct Stopped;

type Shrunk<T = ()> = Result<T, Stopped>;

pub(crate) fn shrink(
    model: &Model,
    cancel: &Cancel,
    input: &[u8],
    most_runs: usize,
    run: &mut dyn FnMut(&[u8]) -> Trial,
) -> Result<Vec<u8>, Halt<Misfit>> {
    let mut shrinker = Shrinker {
        model,
        cancel,
        text: input.to_vec(),
        tape: read::take_apart(model, cancel, input)?,
        run,
        runs_left: most_runs,
        idle_cells: 0,
        seen: KeySet::from_iter([hash_bytes(input)]),
        patience: 0,
        improvements: 0,
    };
    let (Ok(()) | Err(Stopped)) = shrinker.sweep_until_stuck();
    cancel.check().map_err(|_| Halt::Interrupted)?;
    Ok(shrinker.text)
}

impl Shrinker<'_> {
    fn sweep_until_stuck(&mut self) -> Shrunk {
        let mut level = 0;
        let mut slow_sweeps = 0;
        while let Some(&patience) = PATIENCE.get(level) {
            self.patience = patience;
            let improvements = self.improvements;
            let bytes = self.text.len();
            let cells = self.tape.cells.len();
            self.delete_runs()?;
            // While deleting is this fruitful, lowering values that will soon go is a waste.
            if self.tape.cells.len() < cells - cells / 4 {
                continue;
            }
            self.lower_together()?;
            if level > 0 {
                self.lower_equal_values()?;
                self.lower_singly()?;
            }
            if level > 1 && self.text.len() == bytes {
                self.merge_neighbours()?;
                self.change_pairs()?;
            }
            let is_shorter = self.text.len() < bytes;
            slow_sweeps = if is_shorter { 0 } else { slow_sweeps + 1 };
            if is_shorter {
                level = level.min(1);
            } else if self.improvements == improvements || slow_sweeps == MOST_SLOW_SWEEPS {
                level += 1;
                slow_sweeps = 0;
            }
        }
        Ok(())
    }

    /// Tries the cells as `edit` leaves them, and says whether they were kept.
    fn attempt(&mut self, edit: impl FnOnce(&mut Cells)) -> Shrunk<bool> {
        let mut cells = self.tape.cells.clone();
        edit(&mut cells);
        self.attempt_cells(cells)
    }

    fn attempt_cells(&mut self, cells: Cells) -> Shrunk<bool> {
        if self.runs_left == 0 || self.idle_cells > MOST_IDLE_CELLS || self.cancel.check().is_err()
        {
            return Err(Stopped);
        }
        let Some((text, tape)) = self.candidate(cells) else {
            self.idle_cells += self.tape.cells.len() + CELLS_PER_CANDIDATE;
            return Ok(false);
        };
        self.runs_left -= 1;
        match (self.run)(&text) {
            Trial::Fails => {
                self.text = text;
                self.tape = tape;
                self.improvements += 1;
                Ok(true)
            }
            Trial::Passes => Ok(false),
            Trial::Stop => Err(Stopped),
        }
    }

    /// The input that the cells make, if it is new, legal and smaller.
    fn candidate(&mut self, cells: Cells) -> Option<(Vec<u8>, Tape)> {
        let most_passes = 2 * (self.text.len() + self.tape.cells.len());
        let text = print(self.model, cells, most_passes)?;
        if !self.seen.insert(hash_bytes(&text)) {
            return None;
        }
        let tape = read::take_apart_printed(self.model, self.cancel, &text)?;
        let [new, old] = [&tape.cells, &self.tape.cells];
        let order = (new.len(), text.len()).cmp(&(old.len(), self.text.len()));
        let order =
            order.then_with(|| new.values.iter().map(weight).cmp(old.values.iter().map(weight)));
        order.is_lt().then_some((text, tape))
    }

    /// Up to `patience` of the numbers below `count`, spread evenly, from the last to the first.
    fn sample(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let taken = count.min(self.patience);
        (0..taken).rev().map(move |index| match taken {
            1 => 0,
            _ => (index as u128 * (count as u128 - 1) / (taken as u128 - 1)) as usize,
        })
    }
}

/// Orders values as 0, 1, -1, 2, -2 and so on.
fn weight(value: &i128) -> (u128, bool) {
    (value.unsigned_abs(), *value < 0)
}
