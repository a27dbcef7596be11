//! The searches of [`crate::search`], with cells for states.

use super::{Cell, Grid};
use crate::deque::Cost;
use crate::search::{dijkstra_from, distance_table, zero_one_bfs_from};
use std::collections::VecDeque;

/// The state of every cell outside the grid. A search ignores moves to it.
const OUTSIDE: usize = usize::MAX;

impl<T> Grid<T> {
    /// The fewest moves from any of `starts` to each cell, or `None` where there is no way.
    /// A move out of the grid is ignored. O(cells + moves); panics if a start is outside.
    ///
    /// ```
    /// let hall = common::grid::Grid::from_rows(["F..F#.".bytes()]);
    /// let moves = |cell| hall.neighbours4(cell).filter(|&next| hall[next] != b'#');
    /// let minutes = hall.bfs(hall.find_all(b'F'), moves);
    /// assert_eq!(minutes[0], [Some(0), Some(1), Some(1), Some(0), None, None]);
    /// ```
    #[track_caller]
    pub fn bfs<I: IntoIterator<Item = Cell>>(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        mut moves: impl FnMut(Cell) -> I,
    ) -> Grid<Option<u32>> {
        // Mazes are common, and numbering their cells for `search::bfs` doubles the time.
        let mut distances = Grid::new(self.height, self.width, None);
        let mut queue = VecDeque::new();
        for start in starts {
            if distances[start].replace(0).is_none() {
                queue.push_back((start, 0));
            }
        }
        while let Some((cell, distance)) = queue.pop_front() {
            moves(cell).into_iter().for_each(|next| {
                let Some(offset) = self.try_offset(next) else { return };
                if distances.cells[offset].is_none() {
                    distances.cells[offset] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            });
        }
        distances
    }

    /// Like [`bfs`](Self::bfs), when each move costs 0 or 1. O(cells + moves).
    ///
    /// ```
    /// use common::deque::Cost::{Free, Paid};
    ///
    /// let maze = common::grid::Grid::from_rows([".#.#.".bytes()]);
    /// let priced = |next| (next, if maze[next] == b'#' { Paid } else { Free });
    /// let walls = maze.zero_one_bfs([(0, 0)], |cell| maze.neighbours4(cell).map(priced));
    /// assert_eq!(walls[(0, 4)], Some(2));
    /// ```
    #[track_caller]
    pub fn zero_one_bfs<I: IntoIterator<Item = (Cell, Cost)>>(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        mut moves: impl FnMut(Cell) -> I,
    ) -> Grid<Option<u32>> {
        let numbered = |(next, cost)| (self.state(next), cost);
        let moves = |state| moves(self.cell_at(state)).into_iter().map(numbered);
        self.tabulate(zero_one_bfs_from(self.cells.len(), self.start_states(starts), moves))
    }

    /// Like [`bfs`](Self::bfs), for any costs. O(cells + moves * log(moves)).
    ///
    /// ```
    /// let tolls = common::grid::Grid::from_rows([[0, 9], [2, 3]]);
    /// let priced = |next| (next, tolls[next]);
    /// let paid = tolls.dijkstra([(0, 0)], |cell| tolls.neighbours4(cell).map(priced));
    /// assert_eq!(paid[(1, 1)], Some(5));
    /// ```
    #[track_caller]
    pub fn dijkstra<I: IntoIterator<Item = (Cell, u64)>>(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        mut moves: impl FnMut(Cell) -> I,
    ) -> Grid<Option<u64>> {
        let numbered = |(next, cost)| (self.state(next), cost);
        let moves = |state| moves(self.cell_at(state)).into_iter().map(numbered);
        self.tabulate(dijkstra_from(self.cells.len(), self.start_states(starts), moves))
    }

    fn state(&self, cell: Cell) -> usize {
        self.try_offset(cell).unwrap_or(OUTSIDE)
    }

    /// A loop, because a closure would hide the caller's line from a panic.
    #[track_caller]
    fn start_states(&self, starts: impl IntoIterator<Item = Cell>) -> Vec<usize> {
        let mut states = Vec::new();
        for start in starts {
            states.push(self.offset(start));
        }
        states
    }

    fn tabulate<D: Clone>(
        &self,
        found: impl Iterator<Item = (usize, D)>,
    ) -> Grid<Option<D>> {
        Grid::from_cells(self.height, self.width, distance_table(self.cells.len(), found))
    }
}
