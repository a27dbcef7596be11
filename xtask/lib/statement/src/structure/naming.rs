//! The fourth step: gives the statement's names to a line's values, in order of mention, and says
//! how badly they suit.

use super::layout::{Cursor, Layout, Width};
use crate::expr::{Comparison, Expr, Name, Operator, Relation, SlotId};
use crate::reading::{Mention, Outline, Sort};
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

/// How many mentions may be passed over at once, and how many namings of a line are kept.
const REACH: usize = 6;
const KEPT: usize = 2;

const UNNAMED: u32 = 3;
const PASSED_OVER: u32 = 3;
const OUT_OF_RANGE: u32 = 5;
const WRONG_COUNT: u32 = 4;
const WRONG_ROWS: u32 = 3;
const WRONG_LINE: u32 = 2;
const SLIGHTLY_ODD: u32 = 1;

/// What the statement says of its names.
pub(crate) struct Glossary<'a> {
    pub outline: &'a Outline,
    /// The comparisons that it states, and its equations, which may define a name.
    pub stated: Vec<Comparison>,
    equations: Vec<Comparison>,
    /// The values that each mention's constant bounds allow.
    allowed: Vec<RangeInclusive<i128>>,
}

#[derive(Clone)]
pub(crate) struct Naming {
    pub layout: Layout,
    /// The first mention that is neither used nor passed over.
    pub next: usize,
    pub cost: u32,
}

/// A sample's cursor after a line, and the words that each slot of the line took.
pub(crate) type Seen<'a> = (Cursor<'a>, Vec<&'a [&'a str]>);

/// The best few ways to name the last line.
pub(crate) fn name_line(
    start: Naming,
    slots: Range<SlotId>,
    seen: &[Seen],
    glossary: &Glossary,
) -> Vec<Naming> {
    let mentions = &glossary.outline.mentions;
    // Only earlier lines can count this one's rows, so each mention is looked up once.
    let unnamed = start.layout.clone();
    let mut heights = HashMap::new();
    let mut namings = vec![start];
    for slot in slots.clone() {
        let mut options = Vec::new();
        for (which, naming) in namings.iter().enumerate() {
            let layout = &naming.layout;
            let before = (slot > slots.start).then(|| layout.slots[slot - 1].mention).flatten();
            // "Then n pairs" stands for all that its line has.
            let shared = before.filter(|&before| mentions[before].name.is_none());
            let follows_unnamed = slot > slots.start && before.is_none();
            let cost = if shared.is_some() || follows_unnamed { SLIGHTLY_ODD } else { UNNAMED };
            options.push((naming.cost + cost, which, shared));
            for at in naming.next..mentions.len().min(naming.next + REACH) {
                let mention = &mentions[at];
                let heights = heights.entry(at).or_insert_with(|| {
                    [&mention.rows, &mention.count].map(|it| glossary.count(&unnamed, it.as_ref()?))
                });
                let cost = cost_of_passing(&mentions[naming.next..at])
                    + cost_of_place(layout, slot, mention, mentions)
                    + glossary.cost_of_rows(layout, slot, mention, heights)
                    + glossary.cost_of_values(layout, slot, slot - slots.start, at, seen);
                options.push((naming.cost + cost, which, Some(at)));
            }
        }
        options.sort_by_key(|&(cost, which, mention)| {
            let next = mention.map_or(namings[which].next, |at| at + 1);
            cost + if slot + 1 == slots.end { cost_of_rest_of_line(mentions, next) } else { 0 }
        });
        let named = options.into_iter().take(KEPT).map(|(cost, which, mention)| {
            let mut naming = Naming { cost, ..namings[which].clone() };
            naming.next = mention.map_or(naming.next, |at| at + 1);
            naming.layout.slots[slot].mention = mention;
            naming.layout.slots[slot].name = mention.and_then(|at| mentions[at].name.clone());
            naming
        });
        namings = named.collect();
    }
    namings
}

pub(crate) fn cost_of_passing(mentions: &[Mention]) -> u32 {
    let cost = |mention: &Mention| match mention.name {
        _ if mention.is_aside => 0,
        Some(_) => PASSED_OVER,
        None => SLIGHTLY_ODD * u32::from(mention.rows.is_some() || mention.count.is_some()),
    };
    mentions.iter().map(cost).sum()
}

/// What it would cost to pass over those that are said to share a line with the last one used.
fn cost_of_rest_of_line(mentions: &[Mention], next: usize) -> u32 {
    let (used, rest) = mentions.split_at(next);
    let Some(last) = used.last() else { return 0 };
    cost_of_passing(&rest[..rest.iter().take_while(|it| it.line == last.line).count()])
}

/// Whether the lines break where the statement says.
fn cost_of_place(layout: &Layout, slot: SlotId, mention: &Mention, mentions: &[Mention]) -> u32 {
    let aside = SLIGHTLY_ODD * u32::from(mention.is_aside || mention.name.is_none());
    let before = layout.slots[..slot].last();
    let Some((before, Some(earlier))) = before.map(|it| (it, it.mention)) else { return aside };
    match (before.step == layout.slots[slot].step, mentions[earlier].line == mention.line) {
        (true, false) => aside + WRONG_LINE,
        (false, true) => aside + SLIGHTLY_ODD,
        _ => aside,
    }
}

impl<'a> Glossary<'a> {
    pub(crate) fn new(
        outline: &'a Outline,
        stated: Vec<Comparison>,
        mut implied: Vec<Comparison>,
    ) -> Self {
        let allowed = outline.mentions.iter().map(|mention| allowed(mention, &stated)).collect();
        // In passing, "v is 1" is said of one case, and defines nothing.
        let defines = |it: &Comparison| it.right.constant().is_none() || stated.contains(it);
        implied.retain(|it| it.relation == Relation::Equal && defines(it));
        Glossary { outline, stated, equations: implied, allowed }
    }

    pub(crate) fn allowed(&self, mention: usize) -> &RangeInclusive<i128> {
        &self.allowed[mention]
    }

    /// One part of each of the next few mentions, in terms of the layout's slots.
    pub(crate) fn coming(
        &self,
        layout: &Layout,
        next: usize,
        part: fn(&Mention) -> Option<&Expr>,
    ) -> Vec<Expr> {
        let coming = self.outline.mentions[next..].iter().take(REACH);
        coming.filter_map(|mention| self.count(layout, part(mention)?)).collect()
    }

    /// The count in terms of slots, if all its names have been read.
    pub(crate) fn count(&self, layout: &Layout, count: &Expr) -> Option<Expr> {
        let latest = |name: &Name| named(layout, name).pop();
        let in_slots = |count: &Expr| {
            let slot =
                |leaf: &Expr| leaf.as_name().and_then(latest).map_or(leaf.clone(), Expr::Slot);
            Some(count.replaced(&slot)).filter(|count| count.names().is_empty())
        };
        in_slots(count).or_else(|| in_slots(&self.spelt_out(layout, count)))
    }

    /// Replaces each name that no slot has: `nm` by a product, and `L` by what it is said to be.
    pub(crate) fn spelt_out(&self, layout: &Layout, expr: &Expr) -> Expr {
        let is_slot = |name: &Name| !named(layout, name).is_empty();
        let factors = |leaf: &Expr| {
            let Some(name) = leaf.as_name().filter(|name| !is_slot(name)) else {
                return leaf.clone();
            };
            let letters = name.base.chars().map(|letter| Name::plain(&letter.to_string()));
            let product =
                letters.clone().map(Expr::Name).reduce(|a, b| a.with(Operator::Multiply, b));
            product.filter(|_| letters.clone().all(|it| is_slot(&it))).unwrap_or(leaf.clone())
        };
        let defined = |leaf: &Expr| {
            if leaf.as_name().is_none_or(|name| is_slot(name) || name.is_position()) {
                return leaf.clone();
            }
            let meaning = self.equations.iter().find_map(|it| match () {
                _ if it.left == *leaf => Some(&it.right),
                _ => (it.right == *leaf).then_some(&it.left),
            });
            meaning.unwrap_or(leaf).clone()
        };
        expr.replaced(&factors).replaced(&defined)
    }

    /// `rows` and `count` are the mention's, in terms of slots.
    fn cost_of_rows(
        &self,
        layout: &Layout,
        slot: SlotId,
        mention: &Mention,
        [rows, count]: &[Option<Expr>; 2],
    ) -> u32 {
        let blocks = &layout.slots[slot].blocks;
        let counts: Vec<&Expr> =
            blocks.iter().filter_map(|&block| layout.count_of(block)).collect();
        let is_down_rows = layout.slots[slot].width == Width::One
            && count.as_ref().is_some_and(|count| counts.last() == Some(&count));
        let tests = usize::from(self.outline.has_tests && counts.first() == Some(&&Expr::Slot(0)));
        // Rows that were announced apart come one block after the other.
        let joins_others = layout.slots[..slot].last().is_some_and(|before| {
            let other = before.mention.map(|at| &self.outline.mentions[at]);
            before.blocks == *blocks
                && other.is_some_and(|it| it.rows.is_some() && it.group != mention.group)
        });
        match rows {
            Some(_) if joins_others => WRONG_ROWS,
            Some(rows) if counts.contains(&rows) => 0,
            Some(_) => WRONG_ROWS,
            None if mention.rows.is_some() || is_down_rows => 0,
            None => SLIGHTLY_ODD * u32::from(counts.len() > tests),
        }
    }

    fn cost_of_values(
        &self,
        layout: &Layout,
        slot: SlotId,
        column: usize,
        at: usize,
        seen: &[Seen],
    ) -> u32 {
        let mention = &self.outline.mentions[at];
        let words = || seen.iter().flat_map(|(_, shares)| shares[column].iter().take(16));
        let count = mention.count.as_ref().and_then(|count| self.count(layout, count));
        let is_length = |count: &Expr| {
            seen.iter().all(|(cursor, shares)| cursor.count(count) == Some(shares[column][0].len()))
        };
        let own_rows = layout.slots[slot].blocks.last().and_then(|&block| layout.count_of(block));
        let is_lone = mention.name.as_ref().is_some_and(|name| {
            name.index.is_empty() || name.last.is_none() && name.key() != name.base
        });
        let is_beside = |other: SlotId| layout.slots[other].step == layout.slots[slot].step;
        let of_count = match (&layout.slots[slot].width, &count) {
            (Width::Array(own), Some(count)) if own == count || own.has(&Expr::Row) => 0,
            (Width::Array(_), Some(_)) => WRONG_COUNT,
            (Width::Array(_), None) if is_lone && !mention.is_aside => WRONG_LINE,
            (Width::Array(own), None)
                if mention.count.is_none() && own.slots().into_iter().any(is_beside) =>
            {
                WRONG_LINE
            }
            (Width::One, Some(count)) if is_length(count) => {
                SLIGHTLY_ODD * u32::from(mention.sort != Some(Sort::Word))
            }
            (Width::One, Some(count)) if own_rows == Some(count) => SLIGHTLY_ODD,
            (Width::One, Some(_)) => WRONG_COUNT,
            _ => 0,
        };
        let fits = |word: &&str| match word.parse::<i64>() {
            // It often stands for "none", beside the range.
            Ok(-1) => true,
            Ok(number) => self.allowed[at].contains(&number.into()),
            Err(_) => mention.sort != Some(Sort::Number) || word.parse::<f64>().is_ok(),
        };
        let is_word = mention.sort == Some(Sort::Word)
            || count.is_some() && layout.slots[slot].width == Width::One;
        of_count + OUT_OF_RANGE * u32::from(!is_word && !words().all(fits))
    }
}

fn allowed(mention: &Mention, stated: &[Comparison]) -> RangeInclusive<i128> {
    let key = mention.name.as_ref().map(Name::key);
    let is_own = |side: &Expr| side.as_name().is_some_and(|name| Some(name.key()) == key);
    let (mut low, mut high) = (i128::MIN, i128::MAX);
    for it in stated {
        let Relation::Below(gap) = it.relation else { continue };
        match (it.left.constant(), it.right.constant()) {
            (Some(least), _) if is_own(&it.right) => low = low.max(least.saturating_add(gap)),
            (_, Some(most)) if is_own(&it.left) => high = high.min(most.saturating_sub(gap)),
            _ => {}
        }
    }
    low..=high
}

/// The slots that go by a name: `x_1` is one slot if there is such, and `x_i` is any `x`.
pub(crate) fn named(layout: &Layout, name: &Name) -> Vec<SlotId> {
    let all = layout.slots.iter().enumerate().filter_map(|(at, it)| Some((at, it.name.as_ref()?)));
    let near: Vec<_> = all.filter(|(_, own)| own.base.eq_ignore_ascii_case(&name.base)).collect();
    if near.is_empty() {
        return Vec::new();
    }
    let those = |is_meant: &dyn Fn(&Name) -> bool| -> Vec<SlotId> {
        near.iter().filter(|(_, own)| is_meant(own)).map(|(slot, _)| *slot).collect()
    };
    let key = name.key();
    let has_key = |own: &Name| own.base == name.base && own.key() == key;
    let is_alike = |own: &Name| has_key(own) && own.index.is_empty() == name.index.is_empty();
    // `c_{2,i}` is one of `c_{2,1}, …, c_{2,n}`.
    let is_same_row = |own: &Name| {
        own.base == name.base
            && own.indices().len() == 2
            && own.indices().first() == name.indices().first()
    };
    // The sequence `A` may have the elements `a_i`.
    let is_whole = |own: &Name| {
        name.index.is_empty() && !own.index.is_empty() && own.base == name.base.to_lowercase()
    };
    let has_base = |own: &Name| own.base == name.base;
    let choices: [&dyn Fn(&Name) -> bool; 5] =
        [&is_alike, &has_key, &is_same_row, &has_base, &is_whole];
    choices.into_iter().map(those).find(|slots| !slots.is_empty()).unwrap_or_default()
}
