//! Parallel work whose results are taken in order, so that nothing depends on the number of jobs.

use super::Worker;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use xtask_base::cancel::Cancel;

/// Does `work` for each index below `count` on up to `jobs` workers, and hands the results to
/// `take` by index. The first break or error ends the work that is still running.
pub(crate) fn in_order<T: Send>(
    jobs: usize,
    count: usize,
    cancel: &Cancel,
    work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
    take: impl FnMut(usize, T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let jobs = jobs.min(count).min(xtask_judge::process::most_runners());
    Pool { jobs, make_worker: super::workers(jobs) }.run(count, cancel, work, take)
}

/// `make_worker` makes each thread's worker.
struct Pool<H> {
    jobs: usize,
    make_worker: H,
}

impl<W, H: Fn(&Cancel) -> Result<W> + Sync> Pool<H> {
    fn run<T: Send>(
        &self,
        count: usize,
        cancel: &Cancel,
        work: impl Fn(&mut W, usize) -> Result<T> + Sync,
        take: impl FnMut(usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let cancel = cancel.child();
        let next = AtomicUsize::new(0);
        let queue = Mutex::new(Queue { waiting: BTreeMap::new(), due: 0, take, ending: None });
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        let shifts = threads.broadcast(|_| {
            let mut worker = (self.make_worker)(&cancel).inspect_err(|_| cancel.set())?;
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= count {
                    return anyhow::Ok(());
                }
                let result = match cancel.check() {
                    Ok(()) => work(&mut worker, index),
                    Err(cancelled) => Err(cancelled.into()),
                };
                let failed = result.is_err();
                if queue.lock().expect("no worker panics").put(index, result).is_break() {
                    cancel.set();
                }
                if failed {
                    return Ok(());
                }
            }
        });
        shifts.into_iter().collect::<Result<()>>()?;
        queue.into_inner().expect("no worker panics").ending.unwrap_or(Ok(()))
    }
}

/// Holds results that came early.
struct Queue<T, F> {
    waiting: BTreeMap<usize, Result<T>>,
    due: usize,
    take: F,
    ending: Option<Result<()>>,
}

impl<T, F: FnMut(usize, T) -> Result<ControlFlow<()>>> Queue<T, F> {
    fn put(&mut self, index: usize, result: Result<T>) -> ControlFlow<()> {
        self.waiting.insert(index, result);
        while self.ending.is_none() {
            let Some(result) = self.waiting.remove(&self.due) else {
                return ControlFlow::Continue(());
            };
            match result.and_then(|result| (self.take)(self.due, result)) {
                Ok(ControlFlow::Continue(())) => self.due += 1,
                Ok(ControlFlow::Break(())) => self.ending = Some(Ok(())),
                Err(error) => self.ending = Some(Err(error)),
            }
        }
        ControlFlow::Break(())
    }
}

/// One for each core.
pub(crate) fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// Of 40 tasks, where early ones are slow, `expected` are taken, and perhaps an error follows.
    #[track_caller]
    fn check(fail_at: Option<usize>, stop_at: Option<usize>, expected: usize, error: Option<&str>) {
        for jobs in [1, 2, 8] {
            let work = |(): &mut (), index: usize| {
                std::thread::sleep(Duration::from_millis(3_u64.saturating_sub(index as u64)));
                anyhow::ensure!(fail_at.is_none_or(|first| index < first), "task {index}");
                Ok(index * index)
            };
            let mut taken = Vec::new();
            let take = |index, square| {
                taken.push(square);
                Ok(if stop_at == Some(index) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            };
            let result = Pool { jobs, make_worker: |_: &Cancel| Ok(()) }.run(
                40,
                &Cancel::default(),
                work,
                take,
            );
            assert!(taken.into_iter().eq((0..expected).map(|index| index * index)), "{jobs} jobs");
            assert_eq!(result.err().map(|error| error.to_string()).as_deref(), error);
        }
    }

    #[test]
    fn results_come_in_order_up_to_the_first_break_or_error() {
        check(None, None, 40, None);
        check(None, Some(5), 6, None);
        check(Some(2), None, 2, Some("task 2"));
        check(Some(3), Some(1), 2, None);
    }
}
