//! 0-1 breadth-first search.

use crate::deque::{Cost, ZeroOneQueue};

/// The reachable states and their distances when moves cost 0 or 1. O(size + moves); panics
/// unless `size < 2^32`.
///
/// ```
/// use common::deque::Cost::{Free, Paid};
///
/// let mut states = common::search::zero_one_bfs(100, 3, |x| [(x * 2, Free), (x + 1, Paid)]);
/// assert_eq!(states.find(|&(x, _)| x == 25), Some((25, 1)));
/// ```
pub fn zero_one_bfs<I: IntoIterator<Item = (usize, Cost)>>(
    size: usize,
    start: usize,
    mut moves: impl FnMut(usize) -> I,
) -> impl Iterator<Item = (usize, u32)> {
    // A free move may overtake a paid one, so a state rises through these stages.
    let [unseen, paid, free, closed] = [0u8, 1, 2, 3];
    assert!(start < size && u32::try_from(size).is_ok());
    let mut stages = vec![unseen; size];
    let mut queue = ZeroOneQueue::new();
    queue.push(start as u32, Cost::Free);
    std::iter::from_fn(move || {
        loop {
            let (state, distance) = queue.pop()?;
            let state = state as usize;
            if stages[state] != closed {
                stages[state] = closed;
                moves(state).into_iter().for_each(|(next, cost)| {
                    let stage = if cost == Cost::Free { free } else { paid };
                    if next < stages.len() && stages[next] < stage {
                        stages[next] = stage;
                        queue.push(next as u32, cost);
                    }
                });
                return Some((state, distance));
            }
        }
    })
}
