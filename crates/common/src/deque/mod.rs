//! Two uses of a double-ended queue: shortest paths with costs 0 and 1, and sliding windows.

mod monotonic;

use std::collections::VecDeque;

pub use monotonic::{MonotonicDeque, window_max, window_min};

/// What a move costs in a 0-1 search.
///
/// ```
/// use common::deque::Cost::{Free, Paid};
///
/// let mut states = common::search::zero_one_bfs(3, 0, |x| [(x + 1, Free), (x + 2, Paid)]);
/// assert!(states.all(|(_, distance)| distance == 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Costs 0.
    Free,
    /// Costs 1.
    Paid,
}

/// A priority queue for distances that grow by 0 or 1: free items go to the front of a deque
/// and paid ones to the back, which keeps it sorted. Every operation is amortised O(1).
///
/// ```
/// use common::deque::{Cost, ZeroOneQueue};
///
/// let mut queue = ZeroOneQueue::new();
/// queue.push('a', Cost::Paid);
/// queue.push('b', Cost::Free);
/// assert_eq!(queue.pop(), Some(('b', 0)));
/// assert_eq!(queue.pop(), Some(('a', 1)));
/// queue.push('c', Cost::Paid);
/// assert_eq!(queue.pop(), Some(('c', 2)));
/// assert_eq!(queue.pop(), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct ZeroOneQueue<T> {
    // The first `near` items are at `distance`, and the rest are one further.
    items: VecDeque<T>,
    near: usize,
    distance: u32,
}

impl<T> ZeroOneQueue<T> {
    /// An empty queue at distance 0.
    ///
    /// ```
    /// assert_eq!(common::deque::ZeroOneQueue::<u8>::new().pop(), None);
    /// ```
    pub fn new() -> Self {
        Self { items: VecDeque::new(), near: 0, distance: 0 }
    }

    /// Adds an item that is `cost` further than the one popped last.
    ///
    /// ```
    /// use common::deque::{Cost, ZeroOneQueue};
    ///
    /// let mut queue = ZeroOneQueue::new();
    /// queue.push('a', Cost::Paid);
    /// assert_eq!(queue.pop(), Some(('a', 1)));
    /// ```
    pub fn push(&mut self, item: T, cost: Cost) {
        match cost {
            Cost::Free => {
                self.items.push_front(item);
                self.near += 1;
            }
            Cost::Paid => self.items.push_back(item),
        }
    }

    /// Removes a nearest item, and gives it with its distance.
    ///
    /// ```
    /// use common::deque::{Cost, ZeroOneQueue};
    ///
    /// let mut queue = ZeroOneQueue::new();
    /// queue.push('a', Cost::Paid);
    /// queue.push('b', Cost::Free);
    /// assert_eq!(queue.pop(), Some(('b', 0)));
    /// ```
    pub fn pop(&mut self) -> Option<(T, u32)> {
        let item = self.items.pop_front()?;
        if self.near == 0 {
            self.near = self.items.len() + 1;
            self.distance += 1;
        }
        self.near -= 1;
        Some((item, self.distance))
    }
}
