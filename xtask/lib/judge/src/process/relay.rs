//! Carrying one program's output to another's input, and keeping a transcript of it.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use xtask_base::units::Bytes;

/// Past this the transcript starts again, since its end matters most.
const TRANSCRIPT_BYTES: u64 = 16 << 20;
/// A stray process that we cannot kill may hold a pipe for ever, so its end is awaited briefly.
const LAST_WORDS: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Solution,
    Partner,
}

/// A thread that copies one program's stdout to the other's stdin. It holds back the end of the
/// stream until it is released.
pub(crate) struct Relay {
    /// Dropping this lets the end of the stream through.
    hold: Option<Sender<()>>,
    /// Disconnects when all of the stream has been passed on.
    copying: Receiver<()>,
}

impl Relay {
    pub(crate) fn start(
        from: &mut Child,
        to: &mut Child,
        side: Side,
        log: &Transcript,
    ) -> Result<Self> {
        let pipes = from.stdout.take().zip(to.stdin.take());
        let (mut source, mut sink) = pipes.context("a dialogue needs pipes")?;
        let (hold, released) = mpsc::channel();
        let (more_to_come, copying) = mpsc::channel();
        let log = log.clone();
        std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 16 << 10];
            loop {
                match source.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(count) => {
                        // A full disk or a reader that has left must not change the dialogue.
                        _ = log.lock().record(side, &buffer[..count]);
                        _ = sink.write_all(&buffer[..count]);
                    }
                }
            }
            drop(more_to_come);
            _ = released.recv();
        })?;
        Ok(Self { hold: Some(hold), copying })
    }

    /// Whether nothing but the end of the stream is left to pass on.
    pub(crate) fn is_drained(&self) -> bool {
        self.copying.try_recv() == Err(TryRecvError::Disconnected)
    }

    pub(crate) fn is_held(&self) -> bool {
        self.hold.is_some()
    }

    pub(crate) fn release(&mut self) {
        self.hold = None;
    }

    pub(crate) fn finish(mut self) {
        self.release();
        _ = self.copying.recv_timeout(LAST_WORDS);
    }
}

/// What has been said so far, in outline.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub sent_by_solution: Bytes,
    pub partner_spoke: bool,
    /// Who is in the middle of a line.
    pub speaking: Option<Side>,
    pub last_heard: Instant,
    /// The solution's lines that start with `?`, and the others that do not start with `!`.
    marked_queries: u64,
    plain_queries: u64,
    is_at_line_start: bool,
}

impl Progress {
    /// Most problems put `?` before a query and `!` before the answer. In others any line is one.
    pub(crate) fn queries(&self) -> u64 {
        if self.marked_queries > 0 { self.marked_queries } else { self.plain_queries }
    }

    fn count_queries(&mut self, sent: &[u8]) {
        for line in sent.split_inclusive(|&byte| byte == b'\n') {
            let first = line.trim_ascii().first();
            match first.filter(|_| self.is_at_line_start) {
                Some(b'?') => self.marked_queries += 1,
                Some(b'!') | None => {}
                Some(_) => self.plain_queries += 1,
            }
            self.is_at_line_start =
                line.ends_with(b"\n") || (self.is_at_line_start && first.is_none());
        }
    }
}

/// The dialogue as lines: `>` from the solution and `<` to it, as in Kattis's `.interaction`.
#[derive(Clone)]
pub(crate) struct Transcript(Arc<Mutex<Log>>);

impl Transcript {
    pub(crate) fn new(file: File) -> Self {
        let progress = Progress {
            sent_by_solution: Bytes(0),
            partner_spoke: false,
            speaking: None,
            last_heard: Instant::now(),
            marked_queries: 0,
            plain_queries: 0,
            is_at_line_start: true,
        };
        Self(Arc::new(Mutex::new(Log { file: BufWriter::new(file), length: 0, progress })))
    }

    pub(crate) fn progress(&self) -> Progress {
        self.lock().progress
    }

    pub(crate) fn flush(&self) -> io::Result<()> {
        self.lock().file.flush()
    }

    fn lock(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Log {
    file: BufWriter<File>,
    length: u64,
    progress: Progress,
}

impl Log {
    fn record(&mut self, side: Side, bytes: &[u8]) -> io::Result<()> {
        let progress = &mut self.progress;
        progress.last_heard = Instant::now();
        match side {
            Side::Solution => {
                progress.sent_by_solution.0 += bytes.len() as u64;
                progress.count_queries(bytes);
            }
            Side::Partner => progress.partner_spoke = true,
        }
        if self.length > TRANSCRIPT_BYTES {
            self.file.rewind()?;
            self.file.get_ref().set_len(0)?;
            self.file.write_all(b"(the start was dropped)\n")?;
            self.length = 0;
            progress.speaking = None;
        }
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if progress.speaking != Some(side) {
                self.file.write_all(if progress.speaking.is_some() { b"\n" } else { b"" })?;
                self.file.write_all(if side == Side::Solution { b"> " } else { b"< " })?;
            }
            self.file.write_all(line)?;
            self.length += line.len() as u64 + 2;
            progress.speaking = (!line.ends_with(b"\n")).then_some(side);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_are_counted_however_the_writes_are_cut() {
        for (sent, expected) in
            [("? 1\n? ?\n\n! 2\n7\n", 2), ("50\n 25\n\n! 25\n", 2), ("! 1\n", 0)]
        {
            for size in 1..=sent.len() {
                let mut progress = Transcript::new(tempfile::tempfile().unwrap()).progress();
                sent.as_bytes().chunks(size).for_each(|chunk| progress.count_queries(chunk));
                assert_eq!(progress.queries(), expected, "{sent:?} by {size}");
            }
        }
    }
}
