//! The ways in which a layout can go on, each with its cost.

use super::forms;
use super::layout::{Cursor, Layout, Line, Passes, Slot, Step, Width};
use super::naming::{self, Glossary, Naming};
use crate::expr::{Expr, Operator};
use crate::reading::{Form, Mention};

const MOST_DEPTH: usize = 3;
/// In lines, and the starts and ends of blocks.
const LONGEST_LAYOUT: usize = 40;
/// A longer line is an array, and so is a longer run of lines.
const MOST_SINGLES: usize = 12;
/// Only the latest values are tried as counts.
const MOST_COUNTERS: usize = 8;

/// An earlier value, just as it is. If no other fits the samples as well, that is no guess.
const PLAIN_COUNT: u32 = 1;
const UNTOLD_BLOCK: u32 = 2;
const UNTOLD_END: u32 = 5;
const EVIDENT_FORMS: u32 = 4;
const UNTOLD_FORMS: u32 = 7;
const FORMS_IGNORED: u32 = 3;
const TESTS_IGNORED: u32 = 3;
const FREE_TEXT: u32 = 9;

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub layout: Layout,
    pub cost: u32,
    /// The first mention that is neither used nor passed over.
    pub next: usize,
    pub is_guess: bool,
    pub is_finished: bool,
}

/// A count that might govern a block or an array. One that the statement gives costs nothing.
struct Count {
    expr: Expr,
    cost: u32,
}

pub(crate) fn from(node: &Node, cursors: &[Cursor], glossary: &Glossary) -> Vec<Node> {
    let blocks = node.layout.open_blocks();
    let active: Vec<&Cursor> = cursors.iter().filter(|cursor| !cursor.is_idle).collect();
    let has_just_opened = matches!(node.layout.steps.last(), Some(Step::Open(_)));
    let mut nodes = Vec::new();
    if blocks.is_empty() && cursors.iter().all(|cursor| cursor.rest.is_empty()) {
        nodes.push(finished(node, glossary));
    }
    if !blocks.is_empty() && !has_just_opened {
        nodes.push(node.then(Step::Close, 0));
    }
    if node.layout.steps.len() >= LONGEST_LAYOUT {
        return nodes;
    }
    if blocks.len() < MOST_DEPTH {
        nodes.extend(openings(node, &active, glossary));
    }
    if has_just_opened {
        nodes.push(one_of(node, &active, glossary));
    }
    for (widths, cost) in lines(node, &active, glossary) {
        nodes.extend(with_line(node, widths, cost, &active, glossary));
    }
    nodes
}

impl Node {
    fn then(&self, step: Step, cost: u32) -> Node {
        let mut node = self.clone();
        node.layout.steps.push(step);
        node.cost += cost;
        node.is_guess |= cost > PLAIN_COUNT + UNTOLD_BLOCK;
        node
    }
}

fn finished(node: &Node, glossary: &Glossary) -> Node {
    let mut cost = node.cost + naming::cost_of_passing(&glossary.outline.mentions[node.next..]);
    let tests = Expr::Slot(0);
    let is_in_tests = |slot: &Slot| {
        slot.width == Width::Array(tests.clone())
            || slot.blocks.first().is_some_and(|&block| node.layout.count_of(block) == Some(&tests))
    };
    if glossary.outline.has_tests && !node.layout.slots.iter().skip(1).all(is_in_tests) {
        cost += TESTS_IGNORED;
    }
    Node { cost, is_finished: true, ..node.clone() }
}

/// The counts that the statement gives next, and then those that earlier values suggest.
fn counts(layout: &Layout, told: Vec<Expr>) -> Vec<Count> {
    let blocks = layout.open_blocks();
    let is_counter = |slot: &Slot| slot.width == Width::One && blocks.starts_with(&slot.blocks);
    let slots = (0..layout.slots.len()).rev().filter(|&slot| is_counter(&layout.slots[slot]));
    let counters: Vec<Expr> = slots.take(MOST_COUNTERS).map(Expr::Slot).collect();

    let mut all: Vec<(Expr, u32)> = told.into_iter().map(|expr| (expr, 0)).collect();
    for (at, counter) in counters.iter().enumerate() {
        let two = || Expr::Integer(2);
        all.extend([
            (counter.clone(), PLAIN_COUNT),
            (counter.clone().plus(-1), 2),
            (counter.clone().plus(1), 4),
            (two().with(Operator::Multiply, counter.clone()), 4),
            (two().with(Operator::Power, counter.clone()), 5),
        ]);
        for earlier in counters.iter().skip(at).take(2) {
            all.push((earlier.clone().with(Operator::Multiply, counter.clone()), 5));
        }
    }
    let mut counts: Vec<Count> = Vec::new();
    for (expr, cost) in all {
        if counts.iter().all(|count| count.expr != expr) {
            counts.push(Count { expr, cost });
        }
    }
    counts
}

fn openings(node: &Node, active: &[&Cursor], glossary: &Glossary) -> Vec<Node> {
    let layout = &node.layout;
    let blocks = layout.open_blocks();
    let outline = &glossary.outline;
    let mut told = glossary.coming(layout, node.next, |it| it.rows.as_ref().or(it.count.as_ref()));
    told.retain(|count| {
        blocks.last().is_none_or(|&last| {
            last + 1 < layout.steps.len() || layout.count_of(last) != Some(count)
        })
    });
    if outline.has_tests && layout.steps.len() == 1 {
        told.push(Expr::Slot(0));
    }
    let has_just_opened = matches!(layout.steps.last(), Some(Step::Open(_)));
    let mut nodes = Vec::new();
    for Count { expr, cost } in counts(layout, told) {
        let fits = |cursor: &&Cursor| cursor.count(&expr).is_some_and(|it| it <= cursor.rest.len());
        // Within a block only its first pass is seen, and a later one may show the repetition.
        let repeats = |cursor: &&Cursor| cursor.count(&expr) > Some(usize::from(blocks.is_empty()));
        if active.iter().all(fits) && (cost == 0 || active.iter().any(repeats) && !has_just_opened)
        {
            let cost = if cost == 0 { 0 } else { cost + UNTOLD_BLOCK };
            nodes.push(node.then(Step::Open(Passes::Counted(expr)), cost));
        }
    }

    let Some(first) = active.first().filter(|_| blocks.is_empty()) else { return nodes };
    let Some(last) = first.rest.last() else { return nodes };
    if active.iter().any(|cursor| cursor.rest.is_empty()) {
        return nodes;
    }
    let cost = if outline.has_end_line { 1 } else { UNTOLD_END };
    let ends_alike = |cursor: &&Cursor| cursor.rest.last().is_some_and(|it| it.words == last.words);
    let is_marker = |word: &&str| word.parse::<f64>().ok().is_none_or(|number| number <= 0.0);
    if active.iter().all(ends_alike) && last.words.iter().all(is_marker) && first.rest.len() > 1 {
        nodes.push(node.then(Step::Open(Passes::Until(Some(last.words.join(" ")))), cost));
    }
    let lines = first.rest.len();
    if lines > 2 && active.iter().all(|cursor| cursor.rest.len() == lines) {
        let all = Passes::Counted(Expr::Integer(lines as i128));
        nodes.push(node.then(Step::Open(all), UNTOLD_END + 1));
    }
    nodes.push(node.then(Step::Open(Passes::Until(None)), cost + UNTOLD_BLOCK + 1));
    nodes
}

/// A block of lines that their first words tell apart.
fn one_of(node: &Node, active: &[&Cursor], glossary: &Glossary) -> Node {
    let cost = if has_told_forms(node, active, glossary) {
        0
    } else if forms::look_like_queries(first_passes(node, active).map(|line| &line.words[..])) {
        EVIDENT_FORMS
    } else {
        UNTOLD_FORMS
    };
    let mut next = node.then(Step::OneOf(Vec::new()), cost).then(Step::Close, 0);
    let mentions = &glossary.outline.mentions[node.next..];
    let (own, later) =
        mentions.split_at(count_of_query_mentions(mentions, &glossary.outline.forms));
    next.next += own.len();
    // Edges may look like queries, but then the queries are still to come.
    if later.iter().any(|it| it.rows.is_some()) {
        next.cost += naming::cost_of_passing(own);
    }
    next
}

/// How many of the next mentions are the queries' own. Each kind may be told in a later sentence:
/// "If op is 1, it is followed by s."
fn count_of_query_mentions(mentions: &[Mention], forms: &[Form]) -> usize {
    let is_in_block = |it: &Mention| it.line == mentions[0].line && it.rows.is_some();
    let is_in_form = |it: &Mention| forms.iter().any(|form| form.sentence == it.sentence);
    let before_next_block = mentions.iter().take_while(|it| is_in_block(it) || it.rows.is_none());
    let own = before_next_block.zip(1..).filter(|(it, _)| is_in_block(it) || is_in_form(it));
    own.last().map_or(0, |(_, count)| count)
}

/// The lines of the block that has just been opened, if each pass is one line.
fn first_passes<'a>(node: &Node, active: &[&Cursor<'a>]) -> impl Iterator<Item = &'a Line<'a>> {
    active.iter().flat_map(|cursor| {
        let count = match node.layout.steps.last() {
            Some(Step::Open(Passes::Counted(count))) => cursor.count(count).unwrap_or(1),
            Some(Step::Open(_)) => 1,
            _ => 0,
        };
        cursor.rest.iter().take(count)
    })
}

/// Whether that block has the statement's kinds of query.
fn has_told_forms(node: &Node, active: &[&Cursor], glossary: &Glossary) -> bool {
    let forms = &glossary.outline.forms;
    let told = first_passes(node, active).filter_map(|line| {
        let Some(form) = forms.iter().find(|form| form.tag == line.words[0]) else {
            // A kind with no values may have gone unnoticed, but not many kinds.
            return line.words[0]
                .parse::<usize>()
                .is_ok_and(|tag| tag > forms.len() + 1)
                .then_some(false);
        };
        let has_run = form.names.iter().any(|name| name.last.is_some());
        Some(has_run || form.names.len() + 1 == line.words.len())
    });
    forms.len() > 1 && told.reduce(|all, fits| all && fits) == Some(true)
}

/// What the next line may be made of: single values, and then perhaps an array or free text.
fn lines(node: &Node, active: &[&Cursor], glossary: &Glossary) -> Vec<(Vec<Width>, u32)> {
    let lengths = active.iter().map(|it| it.rest.first().map_or(0, |line| line.words.len()));
    let (Some(fewest), Some(most)) = (lengths.clone().min(), lengths.max()) else {
        // No sample has the line in its first test, so later tests must decide.
        return (1..=4).map(|singles| (vec![Width::One; singles], 0)).collect();
    };
    let mut lines = Vec::new();
    if fewest == most && (1..=MOST_SINGLES).contains(&most) {
        lines.push((vec![Width::One; most], 0));
    }
    if fewest == most && most > 2 {
        lines.push((vec![Width::Array(Expr::Integer(most as i128))], UNTOLD_END));
    }
    if fewest > 0 {
        lines.push((vec![Width::Text], FREE_TEXT));
    }
    if matches!(node.layout.steps.last(), Some(Step::Open(_))) {
        lines.extend(
            triangles(node, glossary).map(|count| (vec![Width::Array(count)], PLAIN_COUNT)),
        );
    }
    for singles in 0..=fewest.min(3) {
        let mut layout = node.layout.clone();
        add_line(&mut layout, vec![Width::One; singles]);
        let own: Vec<Expr> =
            (node.layout.slots.len()..layout.slots.len()).map(Expr::Slot).collect();
        let told = glossary.coming(&layout, node.next, |mention| mention.count.as_ref());
        for Count { expr, cost } in counts(&layout, told) {
            let is_own = own.iter().any(|slot| expr.has(slot));
            // Most counts are wrong, and this tells far sooner than a trial.
            let is_refuted = |cursor: &&Cursor| {
                let words = cursor.rest.first().map(|line| line.words.len());
                cursor
                    .count(&expr)
                    .is_some_and(|it| it + singles > 0 && words != Some(it + singles))
            };
            if !is_own && active.iter().any(is_refuted) {
                continue;
            }
            // With no count of its own before it, only the statement can tell a head from an array.
            let is_named = expr == Expr::Slot(layout.slots.len().wrapping_sub(1));
            let cost = cost + if singles > 0 && !is_own && cost > 0 { UNTOLD_BLOCK } else { 0 };
            let cost = if is_own && is_named { 0 } else { cost };
            lines.push(([vec![Width::One; singles], vec![Width::Array(expr)]].concat(), cost));
        }
    }
    lines
}

/// The lengths of rows that grow or shrink by one, from the first row's, or to or from one value.
fn triangles(node: &Node, glossary: &Glossary) -> impl Iterator<Item = Expr> {
    let layout = &node.layout;
    let rows = layout.count_of(layout.steps.len() - 1).cloned();
    let told =
        glossary.coming(layout, node.next, |mention| mention.count.as_ref()).into_iter().next();
    let shrinking = |first: Expr| {
        let (stem, offset) = first.without_offset();
        stem.with(Operator::Subtract, Expr::Row).plus(offset + 1)
    };
    let mut firsts = Vec::from_iter(told);
    firsts.extend(rows.filter(|rows| !firsts.contains(rows)));
    firsts.into_iter().map(shrinking).chain([Expr::Row])
}

fn add_line(layout: &mut Layout, widths: Vec<Width>) {
    let (blocks, step, first) = (layout.open_blocks(), layout.steps.len(), layout.slots.len());
    for width in widths {
        let blocks = blocks.clone();
        layout.slots.push(Slot { width, blocks, step, form: None, name: None, mention: None });
    }
    layout.steps.push(Step::Line(first..layout.slots.len()));
}

/// The node with one more line, once for each likely way to name it.
fn with_line(
    node: &Node,
    widths: Vec<Width>,
    mut cost: u32,
    active: &[&Cursor],
    glossary: &Glossary,
) -> Vec<Node> {
    let mut layout = node.layout.clone();
    add_line(&mut layout, widths);
    let slots = node.layout.slots.len()..layout.slots.len();
    let mut seen = Vec::new();
    for &cursor in active {
        let mut cursor = cursor.clone();
        cursor.values.resize(layout.slots.len(), None);
        let words = cursor.rest.first().map_or(&[][..], |line| &line.words);
        let empty = cursor.share(&layout, slots.clone(), &[]);
        match empty.or_else(|| cursor.share(&layout, slots.clone(), words)) {
            Some(shares) => seen.push((cursor, shares)),
            None => return Vec::new(),
        }
    }
    let is_guess = node.is_guess || cost > PLAIN_COUNT;
    cost += FORMS_IGNORED * u32::from(has_told_forms(node, active, glossary));
    let start = Naming { layout, next: node.next, cost: node.cost + cost };
    let namings = naming::name_line(start, slots, &seen, glossary).into_iter();
    namings
        .map(|Naming { layout, next, cost }| Node {
            layout,
            cost,
            next,
            is_guess,
            is_finished: false,
        })
        .collect()
}
