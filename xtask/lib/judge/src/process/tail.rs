//! Collecting stderr in little memory: its end stays at hand, and a long one also goes to a file.

use super::Job;
use crate::model::DYING_THREAD;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use xtask_base::units::Bytes;

/// Enough for a panic message and its backtrace.
const TAIL_BYTES: usize = 32 << 10;
/// How much is kept of a dying thread's report, once later text has pushed it out of the end.
const REPORT_BYTES: usize = 8 << 10;
const MOST_SPOOLED: Bytes = Bytes::mib(64);

#[derive(Default)]
pub(crate) struct Tail {
    end: Vec<u8>,
    first_report: String,
    /// Where the spool is to be, until it is needed.
    path: Option<OsString>,
    spool: Option<File>,
    /// How much more the spool may take.
    room: usize,
}

impl Tail {
    pub(crate) fn for_job(job: &Job) -> Self {
        // No file that a launcher writes may pass the output limit.
        let room = MOST_SPOOLED.min(job.limits.output).0 as usize;
        Self { path: job.spool.clone(), room, ..Self::default() }
    }

    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.first_report, String::from_utf8_lossy(&self.end))
    }

    /// Drops all but the end.
    fn trim(&mut self) {
        let cut = self.end.len() - TAIL_BYTES;
        if self.first_report.is_empty() {
            // It looks a little past the cut, which may go through the report's first words.
            let text = String::from_utf8_lossy(&self.end[..cut + REPORT_BYTES]);
            let marks = DYING_THREAD.iter().filter(|mark| text.contains(*mark));
            if let Some(mark) = marks.min_by_key(|mark| text.find(*mark)) {
                let start = self.end.windows(mark.len()).position(|part| part == mark.as_bytes());
                let report = &self.end[start.unwrap_or_default()..][..REPORT_BYTES];
                self.first_report = format!("{}\n…\n", String::from_utf8_lossy(report));
            }
        }
        self.end.drain(..cut);
    }

    pub(crate) fn is_spooled(&self) -> bool {
        self.spool.is_some()
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.end.extend_from_slice(bytes);
        let is_overfull = self.end.len() > 2 * TAIL_BYTES;
        let mut unspooled = bytes;
        if is_overfull && let Some(path) = self.path.take() {
            self.spool = File::create(path).ok();
            unspooled = &self.end;
        }
        if let Some(spool) = &mut self.spool {
            let length = unspooled.len().min(self.room);
            self.room -= length;
            // The spool is only for reading afterwards, so no verdict depends on it.
            _ = spool.write_all(&unspooled[..length]);
        }
        if is_overfull {
            self.trim();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
