//! Grids against nested vectors and brute force.

use common::deque::Cost;
use common::grid::{Cell, Grid};
use common::rng::Rng;

type Table = Vec<Vec<u64>>;

/// A cell that cannot be entered. Any other value is the cost of entering.
const WALL: u64 = 99;

fn random_table(seed: u64, values: &[u64]) -> Table {
    let mut rng = Rng::new(seed);
    let width = rng.range(1..6);
    (0..rng.range(1..6))
        .map(|_| (0..width).map(|_| *rng.choice(values)).collect())
        .collect()
}

fn cells(table: &Table) -> Vec<Cell> {
    (0..table.len())
        .flat_map(|row| (0..table[0].len()).map(move |column| (row, column)))
        .collect()
}

fn rook_distance(a: Cell, b: Cell) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

fn king_distance(a: Cell, b: Cell) -> usize {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))
}

#[test]
fn a_grid_holds_what_nested_vectors_hold() {
    for seed in 0..200 {
        let table = random_table(seed, &[0, 1, 2]);
        let grid = Grid::from_rows(table.clone());
        assert_eq!(
            (grid.height(), grid.width()),
            (table.len(), table[0].len()),
            "seed {seed}"
        );
        assert!(grid.rows().eq(&table), "seed {seed}");

        let mut by_cell = Grid::new(grid.height(), grid.width(), 7);
        let mut by_row = by_cell.clone();
        for (row, column) in cells(&table) {
            by_cell[(row, column)] = table[row][column];
            by_row[row][column] = grid[(row, column)];
        }
        assert_eq!([&by_cell, &by_row], [&grid; 2], "seed {seed}");

        let mut twos = cells(&table);
        twos.retain(|&(row, column)| table[row][column] == 2);
        assert_eq!(grid.find(2), twos.first().copied(), "seed {seed}");
        assert!(grid.find_all(2).eq(twos), "seed {seed}");
    }
}

#[test]
fn neighbours_are_the_cells_at_distance_one() {
    for seed in 0..200 {
        let table = random_table(seed, &[0]);
        let grid = Grid::from_rows(table.clone());
        for cell in cells(&table) {
            let near = |distance: fn(Cell, Cell) -> usize| {
                cells(&table).into_iter().filter(move |&other| distance(cell, other) == 1)
            };
            assert!(grid.neighbours4(cell).eq(near(rook_distance)), "seed {seed}");
            assert!(grid.neighbours8(cell).eq(near(king_distance)), "seed {seed}");
        }
    }
}

/// Compares `search` with Bellman and Ford's method, on mazes of these `costs` and walls.
fn check<D: Copy + Into<u64>>(
    costs: &[u64],
    search: impl Fn(&Grid<u64>, Vec<Cell>) -> Grid<Option<D>>,
) {
    for seed in 0..200 {
        let table = random_table(seed, &[costs, &[WALL]].concat());
        let cells = cells(&table);
        let mut rng = Rng::new(!seed);
        let starts: Vec<_> = (0..rng.range(0..4)).map(|_| *rng.choice(&cells)).collect();

        let mut expected = vec![vec![None; table[0].len()]; table.len()];
        for &(row, column) in &starts {
            expected[row][column] = Some(0);
        }
        for &(row, column) in cells.iter().cycle().take(cells.len().pow(2)) {
            let cost = table[row][column];
            if cost != WALL {
                let beside =
                    cells.iter().filter(|&&from| rook_distance(from, (row, column)) == 1);
                let ways = beside.filter_map(|from| Some(expected[from.0][from.1]? + cost));
                expected[row][column] = ways.chain(expected[row][column]).min();
            }
        }

        let found = search(&Grid::from_rows(table), starts);
        for (row, column) in cells {
            assert_eq!(
                found[row][column].map(D::into),
                expected[row][column],
                "seed {seed}"
            );
        }
    }
}

fn open(maze: &Grid<u64>, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
    maze.neighbours4(cell).filter(|&next| maze[next] != WALL)
}

#[test]
fn distances_match_brute_force() {
    check(&[1, 1, 1], |maze, starts| maze.bfs(starts, |cell| open(maze, cell)));
    check(&[0, 1, 1], |maze, starts| {
        let priced = |next: Cell| (next, [Cost::Free, Cost::Paid][maze[next] as usize]);
        maze.zero_one_bfs(starts, |cell| open(maze, cell).map(priced))
    });
    check(&[0, 2, 9], |maze, starts| {
        maze.dijkstra(starts, |cell| open(maze, cell).map(|next| (next, maze[next])))
    });
}

#[test]
fn a_move_past_the_edge_does_not_wrap_into_the_next_row() {
    let steps = Grid::new(2, 2, ()).bfs([(0, 0)], |(row, column)| [(row, column + 1)]);
    assert!(steps.rows().eq([[Some(0), Some(1)], [None, None]]));
}

#[test]
#[should_panic = "cell (0, 3) is outside a grid of 2 by 3"]
fn a_column_past_the_edge_is_refused() {
    Grid::new(2, 3, 0)[(0, 3)] = 1;
}

#[test]
#[should_panic = "row 2 has width 1, but row 1 has 2"]
fn ragged_rows_are_refused() {
    Grid::from_rows([vec![1, 2], vec![3]]);
}
