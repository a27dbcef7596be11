//! Searches from several starts at once.
//!
//! Each adds one state, the *source*, whose moves lead to the starts, and searches from there. The
//! source is numbered `size`. It is settled first, so a move to `size` is still ignored.

use super::{bfs, bfs_path, dijkstra, zero_one_bfs};
use crate::deque::Cost;

/// Like [`bfs`], with each distance counted from the nearest of `starts`. Starts may repeat, and
/// with none nothing is reached.
///
/// ```
/// let mut states = common::search::bfs_from(100, [10, 50], |x| [x + 1]);
/// assert_eq!(states.find(|&(x, _)| x == 53), Some((53, 3)));
/// ```
pub fn bfs_from<I: IntoIterator<Item = usize>>(
    size: usize,
    starts: impl IntoIterator<Item = usize>,
    moves: impl FnMut(usize) -> I,
) -> impl Iterator<Item = (usize, u32)> {
    let moves = with_source(size, starts, |start| start, moves);
    bfs(size + 1, size, moves).skip(1).map(|(state, distance)| (state, distance - 1))
}

/// Like [`bfs_path`], from whichever of `starts` is nearest to a goal. Among equals it takes the
/// start listed first.
///
/// ```
/// let path = common::search::bfs_path_from(100, [10, 50], |x| x == 52, |x| [x + 1]);
/// assert_eq!(path, Some(vec![50, 51, 52]));
/// ```
pub fn bfs_path_from<I: IntoIterator<Item = usize>>(
    size: usize,
    starts: impl IntoIterator<Item = usize>,
    mut is_goal: impl FnMut(usize) -> bool,
    moves: impl FnMut(usize) -> I,
) -> Option<Vec<usize>> {
    let moves = with_source(size, starts, |start| start, moves);
    let mut path =
        bfs_path(size + 1, size, |state| state != size && is_goal(state), moves)?;
    path.remove(0);
    Some(path)
}

/// Like [`zero_one_bfs`], with each distance counted from the nearest of `starts`.
///
/// ```
/// use common::deque::Cost::{Free, Paid};
///
/// let moves = |x| [(x * 2, Free), (x + 1, Paid)];
/// let mut states = common::search::zero_one_bfs_from(100, [3, 5], moves);
/// assert_eq!(states.find(|&(x, _)| x == 41), Some((41, 1)));
/// ```
pub fn zero_one_bfs_from<I: IntoIterator<Item = (usize, Cost)>>(
    size: usize,
    starts: impl IntoIterator<Item = usize>,
    moves: impl FnMut(usize) -> I,
) -> impl Iterator<Item = (usize, u32)> {
    let moves = with_source(size, starts, |start| (start, Cost::Free), moves);
    zero_one_bfs(size + 1, size, moves).skip(1)
}

/// Like [`dijkstra`], with each distance counted from the nearest of `starts`.
///
/// ```
/// let mut states = common::search::dijkstra_from(100, [10, 50], |x| [(x + 1, 7)]);
/// assert_eq!(states.find(|&(x, _)| x == 52), Some((52, 14)));
/// ```
pub fn dijkstra_from<I: IntoIterator<Item = (usize, u64)>>(
    size: usize,
    starts: impl IntoIterator<Item = usize>,
    moves: impl FnMut(usize) -> I,
) -> impl Iterator<Item = (usize, u64)> {
    let moves = with_source(size, starts, |start| (start, 0), moves);
    dijkstra(size + 1, size, moves).skip(1)
}

/// The `moves` of the graph with its source, which has a `move_to` each start.
fn with_source<M, I: IntoIterator<Item = M>>(
    size: usize,
    starts: impl IntoIterator<Item = usize>,
    move_to: impl Fn(usize) -> M,
    mut moves: impl FnMut(usize) -> I,
) -> impl FnMut(usize) -> Moves<I::IntoIter> {
    let mut to_starts = Vec::new();
    for start in starts {
        assert!(start < size, "start {start} is not among the states 0..{size}");
        to_starts.push(move_to(start));
    }
    move |state| {
        if state == size {
            Moves::OfSource(std::mem::take(&mut to_starts).into_iter())
        } else {
            Moves::OfState(moves(state).into_iter())
        }
    }
}

enum Moves<I: Iterator> {
    OfSource(std::vec::IntoIter<I::Item>),
    OfState(I),
}

impl<I: Iterator> Iterator for Moves<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        match self {
            Self::OfSource(moves) => moves.next(),
            Self::OfState(moves) => moves.next(),
        }
    }

    /// It picks the variant once, and not for each move.
    #[inline]
    fn for_each<F: FnMut(I::Item)>(self, visit: F) {
        match self {
            Self::OfSource(moves) => moves.for_each(visit),
            Self::OfState(moves) => moves.for_each(visit),
        }
    }
}
