//! # DSLR (<https://www.acmicpc.net/problem/9019>)
//!
//! To learn the problem, read `rivals/bfs.rs` first: one plain BFS for each query is enough to
//! pass. This solution shows how much faster it can be made.
//!
//! Search backwards from 128 targets at once. Each target has one bit, its *lane*, in a row of 128.
//! `levels[k][x]` holds the targets that `x` reaches in exactly `k` commands, which is the OR of
//! four rows of level `k - 1`, one for each command. A path is read off by taking a command that
//! leads into the next lower level.
//!
//! That is the whole method. Five tricks make it fast, and each is explained where it is used:
//! sparse levels, fixed strides, meeting the top level, walking in step and choosing by bits.
//!
//! Time O(10^4 * TOP) per 128 distinct targets, plus O(4^(distance - TOP)) per query, where no
//! distance exceeds 14. Memory 1.3 MB + O(T).
//!
//! To paste: `cargo xtask submit dslr`

use common::io::Io;

const STATES: usize = 10_000;
const LANES: usize = 128;
/// The highest level. One more would cost more to fill than it saves in forward searches.
const TOP: usize = 7;
/// The lowest level that is filled row by row. `for_sparse_rows` handles the three below it.
const DENSE: usize = 3;

type Level = [Row; STATES];
/// Where D, S, L and R lead from each state.
type Moves = [[u16; 4]];

/// A query on its way to the target in its `lane`.
#[derive(Clone, Copy)]
struct Walker {
    query: u32,
    path: Path,
    state: u16,
    lane: u8,
    /// The level that it starts to walk down from.
    level: u8,
}

fn main() {
    let mut io = Io::stdio();
    let mut queries = Vec::new();
    for _ in 0..io.read::<usize>() {
        queries.push((io.read_in(0..STATES as u16), io.read_in(0..STATES as u16)));
    }
    for path in solve(&queries) {
        io.write_line(path.spell(&mut [0; 16]));
    }
}

/// A shortest path for each `(start, target)`.
pub fn solve(queries: &[(u16, u16)]) -> Vec<Path> {
    // Number the distinct targets. Each 128 of them, with their queries, make a batch.
    let mut targets = Vec::new();
    let mut numbers = vec![None; STATES];
    let mut batches = vec![Vec::new(); STATES.div_ceil(LANES)];
    for (query, &(state, target)) in (0..).zip(queries) {
        let number = *numbers[target as usize].get_or_insert_with(|| {
            targets.push(target);
            targets.len() as u16 - 1
        }) as usize;
        let lane = (number % LANES) as u8;
        batches[number / LANES].push(Walker { query, path: Path::EMPTY, state, lane, level: 0 });
    }

    let moves: Vec<_> = (0..STATES as u16).map(after).collect();
    let mut levels = vec![[Row::EMPTY; STATES]; TOP + 1];
    let mut paths = vec![Path::EMPTY; queries.len()];
    for (targets, mut walkers) in targets.chunks(LANES).zip(batches) {
        for_sparse_rows(&mut levels, &moves, targets, Row::insert);
        for k in DENSE..=TOP {
            let (lower, upper) = levels.split_at_mut(k);
            fill(&mut upper[0], &lower[k - 1]);
        }
        enter_levels(&mut walkers, &levels, &moves);
        walk_down(&mut walkers, &levels, &moves);
        for walker in walkers {
            paths[walker.query as usize] = walker.path;
        }
        for_sparse_rows(&mut levels, &moves, targets, |row, _| *row = Row::EMPTY);
    }
    paths
}

/// Where D, S, L and R lead from `x`.
fn after(x: u16) -> [u16; 4] {
    [x * 2 % 10_000, (x + 9999) % 10_000, x % 1000 * 10 + x / 1000, x % 10 * 1000 + x / 10]
}

/// The states that lead to `x`. An odd one has no halves, so another entry is repeated for them.
fn before(x: u16, moves: &Moves) -> [u16; 5] {
    let [_, _, left, right] = moves[x as usize];
    let [low_half, high_half] = if x % 2 == 0 { [x / 2, x / 2 + 5000] } else { [left, left] };
    [low_half, high_half, (x + 1) % 10_000, left, right]
}

/// **Sparse levels.** A target is in at most 1 + 5 + 25 rows of the levels below `DENSE`. Visiting
/// just those, to set its lane and later to clear it, is far less work than 30,000 rows.
fn for_sparse_rows(
    levels: &mut [Level],
    moves: &Moves,
    targets: &[u16],
    visit: impl Fn(&mut Row, u8),
) {
    for (lane, &target) in (0..).zip(targets) {
        visit(&mut levels[0][target as usize], lane);
        for one_away in before(target, moves) {
            visit(&mut levels[1][one_away as usize], lane);
            for two_away in before(one_away, moves) {
                visit(&mut levels[2][two_away as usize], lane);
            }
        }
    }
}

/// **Fixed strides.** This sets `level[x]` to the union of `below[y]` for each `y` in `after(x)`.
/// With `x` written as the digits `a bc d`, L gives `bc d a` and R gives `d a bc`, so looping over
/// the digits needs no division and no table.
///
/// `x` and `x + 5000` double to the same state, so they are filled together. `less` is the row of
/// `x - 1`, carried along because only the first `x` can wrap round to 9999.
#[inline(never)]
fn fill(level: &mut Level, below: &Level) {
    for bc in 0..100 {
        for a in 0..5 {
            let first = a * 1000 + bc * 10;
            let mut less = below[(first + STATES - 1) % STATES];
            for d in 0..10 {
                let x = first + d;
                let left = bc * 100 + d * 10 + a;
                let right = d * 1000 + a * 100 + bc;
                level[x] = less.union(below, [x * 2, left, right]);
                level[x + 5000] = below[x + 4999].union(below, [x * 2, left + 5, right + 500]);
                less = below[x];
            }
        }
    }
}

/// Puts each walker on the lowest level that holds it, or else takes it to the top one.
///
/// **Meeting the top level.** Distances go up to 14, but few are much above `TOP`. So a start that
/// is in no level searches forwards, by a BFS so shallow that repeated states do no harm.
fn enter_levels(walkers: &mut [Walker], levels: &[Level], moves: &Moves) {
    let mut queue = Vec::new();
    for walker in walkers {
        let holds = |level: &Level| level[walker.state as usize].contains(walker.lane);
        // `LR` changes nothing, so whatever is in any level is in one of the top two.
        if holds(&levels[TOP]) | holds(&levels[TOP - 1]) {
            walker.level = first_where(levels, holds) as u8;
            continue;
        }
        walker.level = TOP as u8;
        queue.clear();
        for head in 0.. {
            let next = &moves[walker.state as usize];
            if let command @ 0..=3 = first_inside(&levels[TOP], next, walker.lane) {
                walker.path = walker.path.then(command);
                walker.state = next[command];
                break;
            }
            queue.extend_from_slice(&[0, 1, 2, 3].map(|each| (walker.path.then(each), next[each])));
            (walker.path, walker.state) = queue[head];
        }
    }
}

/// **Walking in step.** All walkers go down one level before any takes the next. A step must wait
/// for the memory that the one before it read, but the steps of different walkers can overlap.
fn walk_down(walkers: &mut [Walker], levels: &[Level], moves: &Moves) {
    for k in (0..TOP).rev() {
        for walker in walkers.iter_mut().filter(|walker| walker.level as usize > k) {
            let next = &moves[walker.state as usize];
            // If D, S and L all fail, it must be R.
            let command = first_inside(&levels[k], &next[..3], walker.lane);
            walker.path = walker.path.then(command);
            walker.state = next[command];
        }
    }
}

/// The index of the first of `states` whose row in `level` has `lane`, or else their number.
fn first_inside(level: &Level, states: &[u16], lane: u8) -> usize {
    first_where(states, |&x| level[x as usize].contains(lane))
}

/// **Choosing by bits.** This is `position`, with the length for "none". Which item passes is as
/// good as random, so a loop that stopped there would keep mispredicting its branch. Instead each
/// item sets one bit, and the lowest is the answer.
fn first_where<T>(items: &[T], test: impl Fn(&T) -> bool) -> usize {
    let mut bits = 1u32;
    for item in items.iter().rev() {
        bits = bits * 2 + u32::from(test(item));
    }
    bits.trailing_zeros() as usize
}

/// A set of lanes. It is bytes and not a `u128`, because a loop over them becomes one vector
/// instruction, even on Rust 1.73.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Row([u8; LANES / 8]);

impl Row {
    const EMPTY: Self = Self([0; LANES / 8]);

    fn insert(&mut self, lane: u8) {
        self.0[lane as usize / 8] |= 1 << (lane % 8);
    }

    /// The `% LANES` changes nothing, but shows the compiler that the index is in bounds.
    fn contains(&self, lane: u8) -> bool {
        self.0[lane as usize % LANES / 8] & (1 << (lane % 8)) != 0
    }

    /// This row, and three rows of `level`.
    #[inline(always)]
    fn union(mut self, level: &Level, [p, q, r]: [usize; 3]) -> Self {
        for i in 0..LANES / 8 {
            self.0[i] |= level[p].0[i] | level[q].0[i] | level[r].0[i];
        }
        self
    }
}

/// Commands as the digits of a number in base 4, after a leading 1 that marks where they start.
#[derive(Clone, Copy)]
pub struct Path(u32);

impl Path {
    const EMPTY: Self = Self(1);

    fn then(self, command: usize) -> Self {
        Self(self.0 * 4 + command as u32)
    }

    /// Turns all 16 digits into letters, and gives those after the leading 1.
    pub fn spell(self, letters: &mut [u8; 16]) -> &[u8] {
        *letters = std::array::from_fn(|i| b"DSLR"[(self.0 >> (30 - 2 * i)) as usize % 4]);
        let length = self.0.ilog2() as usize / 2;
        &letters[16 - length..]
    }
}
