//! Works out each slot's range from the comparisons, in terms of what is read before it.

use crate::binding::{Context, Fact};
use crate::expr::{Comparison, Expr, Function, Operator, Relation, SlotId};

/// Stands for a bound that is not known. No statement's numbers come near it.
const ENDLESS: i128 = 10_i128.pow(36);
/// A bound is followed through so many names, as in `a ≤ b ≤ c ≤ d ≤ n`.
const LONGEST_CHAIN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Low,
    High,
}

/// `low + gap ≤ high`
struct Link {
    low: Expr,
    gap: i128,
    high: Expr,
}

pub(crate) struct Ranges<'a> {
    context: &'a Context<'a>,
    links: Vec<Link>,
    /// The links from a value of the line before.
    pushes: Vec<Link>,
    /// The least and the most that each slot's variable can be.
    spans: Vec<[i128; 2]>,
}

impl<'a> Ranges<'a> {
    pub(crate) fn new(context: &'a Context, facts: &[Fact]) -> Ranges<'a> {
        let all = facts.iter().filter_map(Fact::as_comparison).flat_map(links);
        let (pushes, links): (Vec<Link>, Vec<Link>) =
            all.partition(|it| it.low.has_call(Function::Previous));
        let may_be_empty = |slot| {
            let length = context.variable(slot);
            links
                .iter()
                .any(|link| link.high == length && link.low == Expr::Integer(0) && link.gap == 0)
        };
        let least =
            |slot| if context.is_word(slot) { (!may_be_empty(slot)).into() } else { -ENDLESS };
        let spans = context.slots().map(|slot| [least(slot), ENDLESS]).collect();
        let mut ranges = Ranges { context, links, pushes, spans };
        ranges.narrow();
        ranges.narrow_parts();
        ranges.narrow();
        ranges
    }

    /// Whether the comparison is part of the range of the last slot in it.
    pub(crate) fn hold(&self, comparison: &Comparison) -> bool {
        let Some(last) = comparison.slots().into_iter().max() else { return true };
        if comparison.has_call(Function::Previous) {
            return true;
        }
        let variable = self.context.variable(last);
        let is_bound = |own: &Expr, other: &Expr| *own == variable && self.is_known_at(other, last);
        let is_held = |link: &Link| {
            is_bound(&link.low, &link.high)
                || is_bound(&link.high, &link.low)
                || link.low.leaves().is_empty()
                    && self.span(&link.low)[1] + link.gap <= self.span(&link.high)[0]
        };
        comparison.relation != Relation::Unequal && links(comparison).iter().all(is_held)
    }

    pub(crate) fn constant(&self, slot: SlotId, end: End) -> Option<i128> {
        Some(self.spans[slot][end as usize]).filter(|bound| bound.abs() < ENDLESS / 1_000_000)
    }

    /// The bound of a decimal, and whether it is strict.
    pub(crate) fn real(&self, slot: SlotId, end: End) -> Option<(f64, bool)> {
        let own = self.links.iter().filter(|link| *link.side(end).0 == Expr::Slot(slot));
        own.clone().find_map(|link| Some((link.side(end).1.real()?, link.gap > 0)))
    }

    pub(crate) fn bound(&self, slot: SlotId, end: End) -> Option<Expr> {
        let mut bounds = self.bounds(&self.context.variable(slot), end, slot, LONGEST_CHAIN);
        let limit = self.constant(slot, end);
        // The statement's own spelling, such as 2^30 - 1, is the easiest to check.
        let spelt =
            bounds.iter().find(|bound| limit.is_some() && bound.constant() == limit).cloned();
        bounds.retain(|bound| !bound.leaves().is_empty());
        let mut kept: Vec<Expr> = Vec::new();
        for bound in bounds {
            if !kept.iter().any(|other| self.is_tighter(other, &bound, end, slot)) {
                kept.retain(|other| !self.is_tighter(&bound, other, end, slot));
                kept.push(bound);
            }
        }
        if !kept.iter().any(|bound| Some(self.span(bound)[end as usize]) == limit) {
            kept.extend(spelt.or(limit.map(Expr::Integer)));
        }
        if let Some(push) =
            self.pushes.iter().find(|it| end == End::Low && it.high == Expr::Slot(slot))
        {
            // Where nothing else limits a name, its first `prev` is 0.
            kept.retain(|bound| bound.constant() != Some(push.gap));
            kept.insert(0, push.low.clone().plus(push.gap));
        }
        let tightest = if end == End::Low { Function::Max } else { Function::Min };
        if kept.len() > 1 { Some(Expr::Call(tightest, kept)) } else { kept.pop() }
    }

    fn is_tighter(&self, one: &Expr, other: &Expr, end: End, slot: SlotId) -> bool {
        let (stem, offset) = one.clone().without_offset();
        let (other_stem, other_offset) = other.clone().without_offset();
        let mut beyond = self.bounds(&stem, end, slot, 1);
        beyond.push(stem);
        beyond.into_iter().map(|bound| bound.plus(offset).without_offset()).any(|(stem, offset)| {
            stem == other_stem
                && if end == End::Low { offset >= other_offset } else { offset <= other_offset }
        })
    }

    /// The bounds that are known at a slot. A later name gives way to its own bounds.
    fn bounds(&self, variable: &Expr, end: End, slot: SlotId, depth: usize) -> Vec<Expr> {
        let mut bounds = Vec::new();
        for link in self.links.iter().filter(|link| link.side(end).0 == variable && depth > 0) {
            let other = link.side(end).1;
            let found = if self.is_known_at(other, slot) {
                vec![other.clone()]
            } else {
                self.bounds(other, end, slot, depth - 1)
            };
            bounds.extend(
                found
                    .into_iter()
                    .map(|it| it.plus(if end == End::Low { link.gap } else { -link.gap })),
            );
        }
        bounds
    }

    fn is_known_at(&self, expr: &Expr, slot: SlotId) -> bool {
        let is_seen =
            |earlier| expr.is_aggregate() || self.context.layout.is_visible(earlier, slot);
        expr.slots().into_iter().all(|earlier| earlier < slot && is_seen(earlier))
    }

    fn slot_of(&self, expr: &Expr) -> Option<SlotId> {
        let is_each_element = |slot| {
            let each = |position| Expr::Call(Function::Element, vec![Expr::Slot(slot), position]);
            !self.context.is_word(slot) && [Expr::Position, Expr::Row].map(each).contains(expr)
        };
        expr.slots()
            .pop()
            .filter(|&slot| self.context.variable(slot) == *expr || is_each_element(slot))
    }

    fn narrow(&mut self) {
        for link in std::iter::repeat_n(&self.links, LONGEST_CHAIN).flatten() {
            if let Some(slot) = self.slot_of(&link.low).filter(|&slot| self.binds(link, slot)) {
                self.spans[slot][1] = self.spans[slot][1].min(self.span(&link.high)[1] - link.gap);
            }
            if let Some(slot) = self.slot_of(&link.high).filter(|&slot| self.binds(link, slot)) {
                self.spans[slot][0] = self.spans[slot][0].max(self.span(&link.low)[0] + link.gap);
            }
        }
    }

    /// `u < v ≤ n` says nothing of `n` if there may be no such lines.
    fn binds(&self, link: &Link, slot: SlotId) -> bool {
        let last = link.low.slots().into_iter().chain(link.high.slots()).max().unwrap_or(slot);
        let count =
            self.context.count(last).filter(|&count| Some(count) != self.context.count(slot));
        last == slot || count.is_none_or(|count| self.span(count)[0] > 0)
    }

    /// A limit on `n * m` or on `sum(n)` is one on `n` too, and on the number of tests.
    fn narrow_parts(&mut self) {
        for link in &self.links {
            let is_product = matches!(link.high, Expr::Binary(Operator::Multiply, ..));
            for slot in link.high.slots() {
                if is_product
                    && self.span(&link.low)[0] + link.gap > 0
                    && self.constant(slot, End::Low).is_none()
                {
                    self.spans[slot][0] = 1;
                }
            }
        }
        for link in self.links.iter().filter(|link| link.low.only_grows()) {
            let most = self.span(&link.high)[1] - link.gap;
            for slot in link.low.slots() {
                let least = self.spans[slot][0];
                let tests = self.context.count(slot).filter(|_| link.low.is_aggregate());
                let tests = tests.and_then(|count| self.slot_of(count));
                for (part, most) in [(Some(slot), most), (tests, most / least.max(1))] {
                    if let Some(part) =
                        part.filter(|&part| least >= 0 && self.constant(part, End::High).is_none())
                    {
                        self.spans[part][1] = most;
                    }
                }
            }
        }
    }

    fn span(&self, expr: &Expr) -> [i128; 2] {
        if let Some(slot) = self.slot_of(expr) {
            return self.spans[slot];
        }
        match expr {
            Expr::Integer(number) => [*number.clamp(&-ENDLESS, &ENDLESS); 2],
            Expr::Position | Expr::Row => [1, ENDLESS],
            Expr::Binary(operator, left, right) => {
                let rights = self.span(right);
                let corners = self
                    .span(left)
                    .map(|left| rights.map(|right| operator.saturating(left, right)));
                let corners =
                    corners.as_flattened().iter().map(|corner| *corner.clamp(&-ENDLESS, &ENDLESS));
                [corners.clone().min().unwrap_or(0), corners.max().unwrap_or(0)]
            }
            Expr::Call(function @ (Function::Min | Function::Max), arguments) => {
                [0, 1].map(|end| {
                    let ends = arguments.iter().map(|argument| self.span(argument)[end]);
                    if *function == Function::Min { ends.min() } else { ends.max() }.unwrap_or(0)
                })
            }
            Expr::Call(Function::Element, arguments) => self.span(&arguments[0]),
            Expr::Call(Function::Sum, terms) => {
                let count = self.slot_of(&terms[0]).and_then(|slot| self.context.count(slot));
                let total =
                    count.map(|count| count.clone().with(Operator::Multiply, terms[0].clone()));
                total.map_or([-ENDLESS, ENDLESS], |total| self.span(&total))
            }
            _ => [-ENDLESS, ENDLESS],
        }
    }
}

impl Link {
    /// The side that has a bound at this end, and that bound.
    fn side(&self, end: End) -> (&Expr, &Expr) {
        if end == End::Low { (&self.high, &self.low) } else { (&self.low, &self.high) }
    }
}

fn links(comparison: &Comparison) -> Vec<Link> {
    let link = |low: &Expr, gap: i128, high: &Expr| {
        let split = |side: &Expr| {
            if side.leaves().is_empty() { (side.clone(), 0) } else { side.clone().without_offset() }
        };
        let ((low, added), (high, spare)) = (split(low), split(high));
        Link {
            low,
            gap: gap + added.clamp(-ENDLESS, ENDLESS) - spare.clamp(-ENDLESS, ENDLESS),
            high,
        }
    };
    let Comparison { left, relation, right } = comparison;
    match relation {
        Relation::Below(gap) => vec![link(left, *gap, right)],
        Relation::Equal => vec![link(left, 0, right), link(right, 0, left)],
        Relation::Unequal => Vec::new(),
    }
}
