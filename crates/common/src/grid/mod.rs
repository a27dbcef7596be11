//! Rectangles of cells, with their neighbours and shortest paths.
//!
//! ```
//! let mut io = common::io::Io::new(&b"2 3\nS#G\n...\n"[..], std::io::sink());
//! let (height, width) = io.read();
//! let maze = io.read_grid(height, width);
//! let moves = |cell| maze.neighbours4(cell).filter(|&next| maze[next] != b'#');
//! let steps = maze.bfs(maze.find(b'S'), moves);
//! assert_eq!(steps[maze.find(b'G').unwrap()], Some(4));
//! ```

mod distances;
mod neighbours;

use std::ops::{Index, IndexMut};

pub use neighbours::Neighbours;

/// A row and a column, each counted from 0.
///
/// ```
/// let cell: common::grid::Cell = (1, 0);
/// assert_eq!(common::grid::Grid::from_rows([[1, 2], [3, 4]])[cell], 3);
/// ```
pub type Cell = (usize, usize);

/// A rectangle of values in one allocation. `grid[(row, column)]` is a cell and `grid[row]` is a
/// row, so `grid[row][column]` works too. An index outside the grid panics.
///
/// ```
/// let mut grid = common::grid::Grid::new(2, 3, 0);
/// grid[(0, 1)] = 7;
/// grid[0][2] = 8;
/// assert_eq!(grid[0], [0, 7, 8]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    height: usize,
    width: usize,
    /// Row after row.
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell. O(height * width).
    ///
    /// ```
    /// assert_eq!(common::grid::Grid::new(2, 3, '.')[1], ['.', '.', '.']);
    /// ```
    pub fn new(height: usize, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        let count = height.checked_mul(width).expect("a grid has too many cells");
        Self::from_cells(height, width, vec![value; count])
    }

    /// A grid of these rows. O(height * width). Panics unless all have the same width.
    ///
    /// ```
    /// let grid = common::grid::Grid::from_rows(["a b", " c "].map(str::bytes));
    /// assert_eq!(grid[(1, 1)], b'c');
    /// ```
    #[track_caller]
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let mut grid = Self::from_cells(0, 0, Vec::new());
        for row in rows {
            let before = grid.cells.len();
            grid.cells.extend(row);
            let width = grid.cells.len() - before;
            if grid.height == 0 {
                grid.width = width;
            }
            grid.height += 1;
            let Self { height: number, width: first, .. } = grid;
            assert!(
                width == first,
                "row {number} has width {width}, but row 1 has {first}"
            );
        }
        grid
    }

    /// There must be `height * width` cells.
    pub(crate) fn from_cells(height: usize, width: usize, cells: Vec<T>) -> Self {
        Self { height, width, cells }
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(common::grid::Grid::new(2, 3, 0).height(), 2);
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(common::grid::Grid::new(2, 3, 0).width(), 3);
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows, from the top.
    ///
    /// ```
    /// let grid = common::grid::Grid::from_rows([[1, 2], [3, 4]]);
    /// assert!(grid.rows().map(|row| row[0] + row[1]).eq([3, 7]));
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(|row| &self[row])
    }

    /// The first cell that holds `value`, in reading order. O(height * width).
    ///
    /// ```
    /// let grid = common::grid::Grid::from_rows([[0, 5], [5, 0]]);
    /// assert_eq!((grid.find(5), grid.find(6)), (Some((0, 1)), None));
    /// ```
    pub fn find(&self, value: T) -> Option<Cell>
    where
        T: PartialEq,
    {
        self.find_all(value).next()
    }

    /// Every cell that holds `value`, in reading order. O(height * width).
    ///
    /// ```
    /// let grid = common::grid::Grid::from_rows([[0, 5], [5, 0]]);
    /// assert!(grid.find_all(5).eq([(0, 1), (1, 0)]));
    /// ```
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Cell> + '_
    where
        T: PartialEq,
    {
        let offsets =
            (0..self.cells.len()).filter(move |&offset| self.cells[offset] == value);
        offsets.map(|offset| self.cell_at(offset))
    }

    fn cell_at(&self, offset: usize) -> Cell {
        (offset / self.width, offset % self.width)
    }

    /// Where the cell is in `cells`, or `None` if it is outside.
    fn try_offset(&self, (row, column): Cell) -> Option<usize> {
        (row < self.height && column < self.width).then(|| row * self.width + column)
    }

    #[track_caller]
    fn offset(&self, cell: Cell) -> usize {
        let Some(offset) = self.try_offset(cell) else {
            panic!("cell {cell:?} is outside a grid of {} by {}", self.height, self.width)
        };
        offset
    }

    #[track_caller]
    fn span(&self, row: usize) -> std::ops::Range<usize> {
        assert!(row < self.height, "row {row} is outside a grid of height {}", self.height);
        row * self.width..(row + 1) * self.width
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.cells[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.cells[offset]
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.cells[self.span(row)]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.cells[span]
    }
}
