//! Timing two racers side by side.

use crate::racer::Racer;
use anyhow::Result;
use std::time::{Duration, Instant};

/// A race ends once it has had the turns and the time of either pair. So a quick job gets many
/// turns, and a slow one does not take minutes.
const ENOUGH: [(usize, Duration); 2] = [(10, Duration::from_secs(1)), (4, Duration::from_secs(6))];

/// The wall-clock times of one run of each racer.
#[derive(Clone, Copy)]
pub struct Turn {
    pub ours: Duration,
    pub yardstick: Duration,
}

/// Checks both racers, which also warms them up, and then times them in turns.
///
/// A slow spell of the machine falls on both sides of a turn. They alternate at going first, so
/// neither always finds the caches as the other left them.
pub fn race(ours: &mut Racer, yardstick: &mut Racer) -> Result<Vec<Turn>> {
    ours.check()?;
    yardstick.check()?;
    let started = Instant::now();
    let mut turns = Vec::new();
    while !ENOUGH.iter().any(|&(count, time)| turns.len() >= count && started.elapsed() >= time) {
        let first = lap(ours)?;
        turns.push(Turn { ours: first, yardstick: lap(yardstick)? });
        let first = lap(yardstick)?;
        turns.push(Turn { yardstick: first, ours: lap(ours)? });
    }
    Ok(turns)
}

fn lap(racer: &mut Racer) -> Result<Duration> {
    std::thread::sleep(racer.pause);
    time(|| racer.run())
}

pub fn time<T>(job: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let started = Instant::now();
    job()?;
    Ok(started.elapsed())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    #[test]
    fn racers_are_checked_and_then_take_turns_at_going_first() {
        let order = RefCell::new(String::new());
        let racer = |letter: char| {
            let order = &order;
            Racer::function(letter, move || {
                order.borrow_mut().push(letter);
                std::thread::sleep(Duration::from_millis(10));
                Ok(())
            })
        };
        let turns = race(&mut racer('a'), &mut racer('b')).unwrap();
        assert!(turns.len() >= 4);
        assert_eq!(*order.borrow(), format!("ab{}", "abba".repeat(turns.len() / 2)));
    }
}
