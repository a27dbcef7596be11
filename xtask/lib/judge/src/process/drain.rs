//! A thread that reads a program's stderr, for back ends that cannot poll a pipe.

use super::tail::Tail;
use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

/// A child of the program may keep the pipe open, so its end is not awaited for long.
const LAST_WORDS: Duration = Duration::from_millis(250);

pub(crate) struct Drain {
    tail: Arc<Mutex<Tail>>,
    /// Disconnects when stderr has been read to its end.
    reading: mpsc::Receiver<()>,
}

impl Drain {
    pub(crate) fn start(child: &mut Child, tail: Tail) -> io::Result<Self> {
        let mut pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (more_to_come, reading) = mpsc::channel();
        let drain = Self { tail: Arc::new(Mutex::new(tail)), reading };
        let tail = Arc::clone(&drain.tail);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 16 << 10];
            while let (Ok(count @ 1..), Ok(mut tail)) = (pipe.read(&mut buffer), tail.lock()) {
                _ = tail.write_all(&buffer[..count]);
            }
            drop(more_to_come);
        })?;
        Ok(drain)
    }

    /// Call it once the program has ended.
    pub(crate) fn finish(&self) -> Tail {
        _ = self.reading.recv_timeout(LAST_WORDS);
        self.tail.lock().map(|mut tail| std::mem::take(&mut *tail)).unwrap_or_default()
    }
}
