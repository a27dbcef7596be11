//! The third step: finds the layout that fits the samples and departs least from the outline.
//!
//! The search is cheapest first. Each move adds one step to a layout, and `naming` prices a new
//! line by how well the statement's next names suit it. A layout that is just as the statement
//! tells it costs nothing, and so is found at once.

mod forms;
mod layout;
mod moves;
mod naming;

pub(crate) use layout::{Cursor, Layout, Line, Passes, Slot, Step, Width, lines};
pub(crate) use naming::{Glossary, named};

use moves::Node;
use std::collections::{BTreeMap, HashMap};

/// Of the layouts that come to the same situation, only the cheapest few go on.
const MOST_VISITS: usize = 3;
/// In a block, its later passes may rule out many of the cheapest.
const MOST_VISITS_IN_BLOCK: usize = 24;

/// The work that the search may take. Reading a line of a sample is one step. No clock is asked, so
/// a busy machine comes to the same draft.
const MOST_STEPS: usize = 350_000;
const STEPS_PER_NODE: usize = 40;
/// Trying the moves from a layout takes longer with each slot that it has.
const STEPS_PER_SLOT: usize = 30;

pub(crate) struct Found {
    pub layout: Layout,
    /// Whether the statement leaves it open, so that the samples had to decide.
    pub is_guess: bool,
}

/// The furthest line that any layout reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unexplained {
    /// Its index among the samples.
    pub sample: usize,
    /// Counted from 1.
    pub line: usize,
}

pub(crate) fn find<'a>(
    samples: &'a [Vec<Line<'a>>],
    glossary: &Glossary,
) -> Result<Found, Unexplained> {
    // Of nodes that cost the same, the newest comes first.
    let mut queue = BTreeMap::from([((0, usize::MAX), Node::default())]);
    let mut best: Option<(u32, Found)> = None;
    let mut furthest = (0, Unexplained { sample: 0, line: 1 });
    let mut made = 0;
    let mut steps = 0;
    let mut visits = HashMap::new();
    while let Some(((cost, _), node)) = queue.pop_first()
        && best.as_ref().is_none_or(|(least, _)| cost <= *least)
    {
        // Once the budget is spent, only the layouts that are whole are still in the running.
        let is_late = steps >= MOST_STEPS;
        if is_late && !node.is_finished {
            continue;
        }
        let read = samples.iter().map(|sample| node.layout.read(sample, &mut |_, _| steps += 1));
        let Some(cursors) = read.collect::<Option<Vec<Cursor>>>() else { continue };
        let unread = cursors.iter().enumerate().find_map(|(at, it)| Some((at, it.rest.first()?)));
        let done = samples.iter().zip(&cursors).map(|(all, it)| all.len() - it.rest.len()).sum();
        if let Some((sample, line)) = unread.filter(|_| done > furthest.0) {
            furthest = (done, Unexplained { sample, line: line.number });
        }

        if node.is_finished {
            let Some(layout) = forms::fill(node.layout, samples, glossary) else { continue };
            match &mut best {
                Some((_, found)) => found.is_guess |= !are_alike(&found.layout, &layout),
                None => best = Some((cost, Found { layout, is_guess: node.is_guess || is_late })),
            }
            continue;
        }
        let is_outermost = node.layout.open_blocks().is_empty();
        if is_outermost && forms::fill(node.layout.clone(), samples, glossary).is_none() {
            continue;
        }
        let visits = visits.entry(situation(&node, &cursors)).or_insert(0);
        *visits += 1;
        if *visits > if is_outermost { MOST_VISITS } else { MOST_VISITS_IN_BLOCK } {
            continue;
        }
        steps += STEPS_PER_SLOT * node.layout.slots.len();
        for next in moves::from(&node, &cursors, glossary) {
            made += 1;
            steps += STEPS_PER_NODE;
            queue.insert((next.cost, usize::MAX - made), next);
        }
    }
    best.map(|(_, found)| found).ok_or(furthest.1)
}

/// How far the samples and the outline have been used up, and inside which blocks.
fn situation(node: &Node, cursors: &[Cursor]) -> (Vec<usize>, usize, Vec<Step>) {
    let layout = &node.layout;
    let unread = cursors.iter().map(|cursor| cursor.rest.len()).collect();
    let mut steps: Vec<Step> =
        layout.open_blocks().into_iter().map(|block| layout.steps[block].clone()).collect();
    // Later passes of an open block are still to be read, and may tell two last lines apart.
    if !steps.is_empty() {
        steps.extend(layout.steps.last().cloned());
    }
    (unread, node.next, steps)
}

fn are_alike(one: &Layout, other: &Layout) -> bool {
    one.steps == other.steps && one.slots.iter().zip(&other.slots).all(|(a, b)| a.width == b.width)
}
