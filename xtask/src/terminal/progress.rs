//! One live line on stderr. It shows only on a terminal, and only once work has taken a moment.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use xtask_base::text;

const DELAY: Duration = Duration::from_millis(200);

static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The line goes away when this is dropped. One that starts while another lives shows nothing.
#[must_use]
pub(crate) struct Busy(Option<ProgressBar>);

impl Busy {
    pub(crate) fn with(activity: impl AsRef<str>) -> Self {
        if !std::io::stderr().is_terminal() || current().is_some() {
            return Self(None);
        }
        let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
        let bar = ProgressBar::hidden().with_style(style);
        *current() = Some(bar.clone());
        let waiting = bar.downgrade();
        std::thread::spawn(move || {
            std::thread::sleep(DELAY);
            let _printing = current();
            if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let busy = Self(Some(bar));
        busy.update(activity);
        busy
    }

    pub(crate) fn update(&self, activity: impl AsRef<str>) {
        if let Some(bar) = &self.0 {
            bar.set_message(text::escape(activity.as_ref()));
        }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        let mut current = current();
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
            *current = None;
        }
    }
}

/// Takes the line off the screen while `print` runs.
pub(super) fn hidden<T>(print: impl FnOnce() -> T) -> T {
    match &*current() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}
