//! What a probe has really run. Its last lines and its exit status come from here.

use super::trial::{Coverage, Maker, Probed};
use crate::model::Summary;
use std::time::Duration;
use xtask_base::units::Bytes;
use xtask_judge::Status;

#[derive(Default)]
pub(crate) struct ProbeLog {
    /// An input that was skipped or fell short counts as unchecked.
    pub summary: Summary,
    pub slowest: Option<Record<Duration>>,
    pub largest: Option<Record<Bytes>>,
    pub hungriest: Option<Record<Bytes>>,
    /// Why the limits were not reached, if they were not.
    pub shortfall: Option<Coverage>,
    worst: Option<Status>,
}

/// The input that has the most of something.
pub(crate) struct Record<T> {
    pub amount: T,
    pub maker: Maker,
    pub size: String,
}

impl ProbeLog {
    pub(crate) fn count(&mut self, probed: &Probed) {
        if probed.has_failed() {
            self.summary.failed += 1;
            self.worst = self.worst.max(Some(probed.outcome.verdict().status()));
        } else if probed.coverage == Coverage::Full {
            self.summary.passed += 1;
            Record::contest(&mut self.slowest, probed.time(), probed);
            Record::contest(&mut self.largest, Bytes(probed.bytes), probed);
            if let Some(peak) = probed.outcome.usage.and_then(|usage| usage.peak) {
                Record::contest(&mut self.hungriest, peak, probed);
            }
        } else {
            self.summary.unchecked += 1;
            if probed.maker.is_plain_random() {
                self.shortfall = Some(probed.coverage);
            }
        }
    }

    pub(crate) fn status(&self) -> Status {
        let is_earned = self.summary.passed > 0 && self.shortfall.is_none();
        self.worst.unwrap_or(if is_earned { Status::Success } else { Status::CouldNotJudge })
    }
}

impl<T: Ord> Record<T> {
    fn contest(record: &mut Option<Self>, amount: T, probed: &Probed) {
        if record.as_ref().is_none_or(|record| amount > record.amount) {
            *record = Some(Self { amount, maker: probed.maker.clone(), size: probed.size.clone() });
        }
    }
}
