//! Reads what the input does not announce, by trying: options, unprinted numbers of passes, and
//! where joined items end.

use super::scan::{Layout, Scanner};
use super::{Fault, Read, Reader};
use crate::expr::HUGE;
use crate::model::{Atom, Block, FieldId, Item, Kind, Place, Repeat, Step};

/// A loop gives back up to this many passes that turn out to be the lines after it.
const MOST_GIVEN_BACK: usize = 8;

impl<'a> Reader<'a> {
    /// Reads a loop and the rest of its block.
    pub(super) fn uncounted(
        &mut self,
        repeat: &'a Repeat,
        field: FieldId,
        rest: &'a [Step],
    ) -> Read {
        if repeat.terminator.is_some() || rest.iter().all(|step| matches!(step, Step::Require(_))) {
            self.passes(repeat, field, HUGE)?;
            return self.sequence(rest);
        }
        let mut most = HUGE;
        let mut tries = 0;
        loop {
            let mut found = 0;
            let result = self.attempt(|this| {
                found = this.passes(repeat, field, most)?;
                this.sequence(rest)
            });
            if result.is_ok() || found == 0 || tries == MOST_GIVEN_BACK || self.work_left == 0 {
                return result;
            }
            most = found - 1;
            tries += 1;
        }
    }

    /// Reads as many passes as there are, up to `most`, and gives their number.
    fn passes(&mut self, repeat: &'a Repeat, field: FieldId, most: i128) -> Read<i128> {
        let range = self.range(field)?;
        self.push(field, 0);
        let mut starts = Vec::new();
        let mut count = 0;
        while (count as i128) < range.high.min(most.max(range.low)) {
            let is_needed = (count as i128) < range.low;
            if !is_needed && (self.scanner.is_finished() || self.at_terminator(repeat)) {
                break;
            }
            let before = self.scanner.at;
            self.note_start(&mut starts);
            let result = self.attempt(|this| this.steps(&repeat.body, count));
            if is_needed {
                result?;
            } else if result.is_err() {
                starts.pop();
                break;
            }
            count += 1;
            if !is_needed && self.scanner.at == before {
                break;
            }
        }
        self.state.values[field] = count as i128;
        if let Some(value) = self.tape.cells.values.get_mut(self.cells[field]) {
            *value = count as i128;
        }
        self.end_run(repeat.body.id, starts);
        Ok(count as i128)
    }

    fn at_terminator(&self, repeat: &Repeat) -> bool {
        let Some(terminator) = &repeat.terminator else { return false };
        let mut after = self.scanner;
        let is_visible = !terminator.is_empty() || after.layout == Layout::Lines;
        is_visible && after.eat(terminator) && after.end_line()
    }

    pub(super) fn one_of(&mut self, pick: FieldId, options: &'a [Block]) -> Read {
        let start = self.scanner;
        let mut furthest: Option<Fault> = None;
        // An option that prints nothing, such as a tree of one vertex, fits anywhere, so it is last.
        let mut silent = None;
        for (option, index) in options.iter().zip(0..) {
            let result = self.attempt(|this| {
                this.pick(pick, index);
                this.steps(option, 0)?;
                if this.scanner.at == start.at {
                    silent = Some((option, index));
                    return this
                        .fault(&this.model.fields[pick].place, "expected one of the options");
                }
                Ok(())
            });
            let Err(fault) = result else { return Ok(()) };
            if furthest.as_ref().is_none_or(|other| other.offset < fault.offset) {
                furthest = Some(fault);
            }
        }
        if let Some((option, index)) = silent {
            self.pick(pick, index);
            return self.steps(option, 0);
        }
        let mut after = start;
        let token = after.token();
        match furthest {
            Some(fault) if fault.offset > after.at || options.len() == 1 => Err(fault),
            _ => {
                self.scanner = after;
                self.furthest.take_if(|other| other.offset <= after.at);
                self.expected(&self.model.fields[pick].place, "one of the options", token)
            }
        }
    }

    fn pick(&mut self, pick: FieldId, option: i128) {
        self.push(pick, option);
        // Only a `distinct` can refuse a value, and none can name a pick.
        _ = self.state.record(pick, option);
    }

    pub(super) fn joined(&mut self, parts: &[Item], place: &Place) -> Read {
        self.scanner.skip_blanks();
        let mut after = self.scanner;
        after.token();
        self.parts(parts, after, place)
    }

    /// Reads the rest of a token, which ends where `after` is. Each part takes as much as it can.
    fn parts(&mut self, parts: &[Item], after: Scanner<'a>, place: &Place) -> Read {
        let [part, rest @ ..] = parts else {
            self.scanner = after;
            return Ok(());
        };
        let start = self.scanner.at;
        let text = after.since(start);
        let read = |this: &mut Self, length: usize| {
            this.spend(length + 1, place)?;
            this.attempt(|this| {
                this.scanner = after.part(start..start + length);
                this.item(part, place)?;
                this.parts(rest, after, place)
            })
        };
        if rest.is_empty() {
            return read(self, text.len());
        }
        let longest = self.longest_part(part, text).max(1).min(text.len());
        read(self, longest).or_else(|fault| {
            let mut shorter = (1..longest).rev();
            if shorter.any(|length| read(self, length).is_ok()) { Ok(()) } else { Err(fault) }
        })
    }

    /// How much of the text's start could belong to an item.
    fn longest_part(&self, part: &Item, text: &[u8]) -> usize {
        let run_of = |letters: &[u8]| text.iter().take_while(|byte| letters.contains(byte)).count();
        match part {
            Item::Text(own) => own.len(),
            Item::One(Atom::Word(word)) => {
                let most = self.state.range(word.length).map_or(0, |lengths| lengths.high);
                (run_of(self.model.fields[word.letters].alphabet()) as i128).min(most) as usize
            }
            Item::One(Atom::Value(id)) => match &self.model.fields[*id].kind {
                Kind::Choice(words) => words.iter().map(String::len).max().unwrap_or(0),
                _ => run_of(b"-.0123456789"),
            },
            Item::Array(_) | Item::Joined(_) => text.len(),
        }
    }

    /// Takes back all that `read` did if it fails.
    fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        let scanner = self.scanner;
        let cells = self.tape.cells.len();
        let runs = self.tape.runs.len();
        self.state.mark();
        let result = read(self);
        let Err(fault) = &result else {
            self.state.keep();
            return result;
        };
        self.state.undo();
        self.scanner = scanner;
        self.tape.cells.truncate(cells);
        self.tape.runs.truncate(runs);
        if self.furthest.as_ref().is_none_or(|other| other.offset < fault.offset) {
            self.furthest = Some(fault.clone());
        }
        result
    }
}
