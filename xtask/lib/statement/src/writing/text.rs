//! Writes a layout and some facts as a shape. What the facts leave open comes from the samples.

use super::graph::Graph;
use super::ranges::{End, Ranges};
use crate::binding::{Context, Fact, Kind, Trait};
use crate::expr::{Comparison, Expr, Function, Names, Relation, SlotId, quoted};
use crate::rules::letters_seen;
use crate::structure::{Passes, Step, Width};

const INDENT: &str = "  ";
/// A block with no count is given this many passes at most, or as many as a sample has lines.
const USUAL_PASSES: usize = 100;

#[derive(Default)]
pub(crate) struct Written {
    pub text: String,
    pub names: Names,
    /// What only the samples gave.
    pub gaps: Vec<(SlotId, Gap)>,
    /// The line of each slot, and of each fact that became a `require`. They count from 0.
    pub line_of_slot: Vec<usize>,
    pub requires: Vec<(usize, Fact)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Least,
    Most,
    Letters,
}

impl Gap {
    fn at(end: End) -> Gap {
        if end == End::Low { Gap::Least } else { Gap::Most }
    }
}

/// None if there is no way to write one of the facts.
pub(crate) fn write(context: &Context, facts: &[Fact], names: &Names) -> Option<Written> {
    let ranges = Ranges::new(context, facts);
    let graphs: Vec<Graph> =
        (0..context.layout.steps.len()).filter_map(|block| Graph::of(block, facts)).collect();
    let mut requires = Vec::new();
    for fact in facts {
        let slots = fact.slots();
        match graphs.iter().find(|graph| graph.edges.ends.iter().any(|end| slots.contains(end))) {
            _ if *fact == Fact::Unsayable => return None,
            Some(graph) if !graph.implies(fact) => return None,
            Some(_) => {}
            None if fact.as_comparison().is_some_and(|comparison| ranges.hold(comparison)) => {}
            None if is_implied_by_order(fact, facts) => {}
            None => requires.extend(place_of(context, fact).map(|place| Require { fact, place })),
        }
    }
    // The first name of a position goes to the rows, if they need one.
    let mut names = names.clone();
    if !facts.iter().any(|fact| has(fact, &Expr::Row))
        && !context.layout.counts().any(|it| it.has(&Expr::Row))
    {
        names.position = names.row.clone();
    }
    let line_of_slot = vec![0; context.columns.len()];
    let written = Written { line_of_slot, names: names.clone(), ..Written::default() };
    let mut writer =
        Writer { context, facts, names: &names, ranges, graphs, requires, depth: 0, written };
    writer.steps();
    Some(writer.written)
}

fn has(fact: &Fact, part: &Expr) -> bool {
    matches!(fact, Fact::Either(options) if options.iter().any(|option| option.has(part)))
}

/// Whether it says that values differ, where a strict order or a narrower `distinct` says so already.
fn is_implied_by_order(fact: &Fact, facts: &[Fact]) -> bool {
    if let Some(Comparison { left, relation: Relation::Unequal, right }) = fact.as_comparison() {
        let is_below = |low: &Expr, high: &Expr| {
            facts.contains(&Fact::holds(low.clone(), Relation::Below(1), high.clone()))
        };
        return is_below(left, right) || is_below(right, left);
    }
    let Fact::Distinct(slots) = fact else { return false };
    facts.iter().any(|other| match other {
        Fact::Trait(slot, Trait::Increasing | Trait::Decreasing) => slots.contains(slot),
        Fact::Distinct(fewer) => {
            fewer.len() < slots.len() && fewer.iter().all(|it| slots.contains(it))
        }
        _ => false,
    })
}

struct Require<'a> {
    fact: &'a Fact,
    /// The step that it follows, and the last slot in it.
    place: (usize, SlotId),
}

/// `None` for a fact that is written in some slot's item.
fn place_of(context: &Context, fact: &Fact) -> Option<(usize, SlotId)> {
    let layout = context.layout;
    let after = |slot: SlotId, block: Option<&usize>| {
        (block.and_then(|&block| layout.end_of(block)).unwrap_or(layout.slots[slot].step), slot)
    };
    let place_in = |side: &Expr, slot: SlotId| {
        let blocks = &layout.slots[slot].blocks;
        let is_in_one_line = if side.has_call(Function::Count) {
            context.rows(slot).is_none()
        } else {
            !side.is_aggregate() || context.is_array(slot) || side.has_call(Function::CountInLine)
        };
        match (side.has_call(Function::Total), is_in_one_line) {
            (true, _) => after(slot, blocks.first()),
            (false, true) => after(slot, None),
            (false, false) => after(slot, blocks.last()),
        }
    };
    match fact {
        Fact::Distinct(slots) => {
            slots.iter().map(|&slot| after(slot, layout.slots[slot].blocks.last())).max()
        }
        Fact::Either(options) => {
            let sides = options.iter().flat_map(|option| [&option.left, &option.right]);
            sides.flat_map(|side| side.slots().into_iter().map(|slot| place_in(side, slot))).max()
        }
        // The step after a `one of` closes its block.
        Fact::Occurs { step, .. } => Some((step + 1, 0)),
        _ => None,
    }
}

fn condition(fact: &Fact, names: &Names) -> String {
    match fact {
        Fact::Either(options) => {
            options.iter().map(|it| it.show(names)).collect::<Vec<_>>().join(" or ")
        }
        Fact::Occurs { tag, .. } => format!("count({}) >= 1", quoted(tag)),
        _ => {
            let listed: Vec<&str> =
                fact.slots().into_iter().map(|slot| &*names.slots[slot]).collect();
            format!("distinct({})", listed.join(", "))
        }
    }
}

struct Writer<'a> {
    context: &'a Context<'a>,
    facts: &'a [Fact],
    names: &'a Names,
    ranges: Ranges<'a>,
    graphs: Vec<Graph<'a>>,
    requires: Vec<Require<'a>>,
    depth: usize,
    written: Written,
}

impl Writer<'_> {
    fn steps(&mut self) {
        let layout = self.context.layout;
        let mut end_lines = Vec::new();
        for (at, step) in layout.steps.iter().enumerate() {
            let graph = self
                .graphs
                .iter()
                .find(|graph| (graph.edges.block..graph.edges.block + 3).contains(&at));
            match (step, graph) {
                (Step::Line(slots), Some(graph)) => {
                    let count =
                        layout.count_of(graph.edges.block).map(|count| count.show(self.names));
                    let start = graph.show(&count.unwrap_or_default(), self.names);
                    self.written.line_of_slot[slots.clone()]
                        .fill(self.written.text.lines().count());
                    self.items(Some(start), slots.start + 2..slots.end);
                }
                (_, Some(_)) => {}
                (Step::Line(slots), None) => self.items(None, slots.clone()),
                (Step::OneOf(forms), None) => {
                    self.line("one of:");
                    for (tag, slots) in forms {
                        self.depth += 1;
                        self.items(Some(quoted(tag)), slots.clone());
                        self.depth += 1;
                        self.requires(|place| place.0 == at && slots.contains(&place.1));
                        self.depth -= 2;
                    }
                }
                (Step::Open(passes), None) => {
                    self.open(at, passes);
                    end_lines.push(if let Passes::Until(end) = passes {
                        end.as_deref()
                    } else {
                        None
                    });
                }
                (Step::Close, None) => {
                    self.depth -= 1;
                    if let Some(end) = end_lines.pop().flatten() {
                        self.line(&quoted(end));
                    }
                }
            }
            self.requires(|place| place.0 == at);
        }
    }

    fn line(&mut self, line: &str) {
        self.written.text += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }

    fn requires(&mut self, is_due: impl Fn((usize, SlotId)) -> bool) {
        let due: Vec<Require> =
            self.requires.extract_if(.., |require| is_due(require.place)).collect();
        let mut conditions: Vec<String> = Vec::new();
        for Require { fact, .. } in due {
            let condition = condition(fact, self.names);
            if !conditions.contains(&condition) {
                self.written.requires.push((self.written.text.lines().count(), fact.clone()));
                self.line(&format!("require {condition}"));
                conditions.push(condition);
            }
        }
    }

    fn open(&mut self, block: usize, passes: &Passes) {
        let context = self.context;
        let mut own = context
            .slots()
            .filter(|&slot| context.layout.slots[slot].blocks.last() == Some(&block));
        let count = match passes {
            Passes::Counted(count) => count.show(self.names),
            Passes::Until(_) => {
                let lines = own.clone().map(|slot| context.columns[slot].lines.len()).max();
                format!("1..{}", lines.unwrap_or(0).max(USUAL_PASSES))
            }
        };
        let uses_row = |slot: SlotId| {
            let in_facts =
                |fact: &Fact| has(fact, &Expr::Row) && fact.slots().into_iter().max() == Some(slot);
            let in_width = matches!(&context.layout.slots[slot].width, Width::Array(count) if count.has(&Expr::Row));
            in_width || self.facts.iter().any(in_facts)
        };
        let position =
            if own.any(uses_row) { format!(" as {}", self.names.row) } else { String::new() };
        self.line(&format!("repeat {count}{position}:"));
        self.depth += 1;
    }

    fn items(&mut self, start: Option<String>, slots: std::ops::Range<SlotId>) {
        self.written.line_of_slot[slots.clone()].fill(self.written.text.lines().count());
        let items: Vec<String> =
            start.into_iter().chain(slots.map(|slot| self.item(slot))).collect();
        self.line(&items.join(", "));
    }

    fn exception(&self, slot: SlotId) -> Option<&Expr> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Except(own, value) if *own == slot => Some(value),
            _ => None,
        })
    }

    fn item(&mut self, slot: SlotId) -> String {
        let mut item = self.names.slots[slot].clone();
        if let Width::Array(count) = &self.context.layout.slots[slot].width {
            let bounds = [End::Low, End::High].map(|end| self.ranges.bound(slot, end));
            let uses_position = bounds
                .iter()
                .flatten()
                .chain(self.exception(slot))
                .any(|it| it.has(&Expr::Position));
            let position =
                if uses_position { format!(" as {}", self.names.position) } else { String::new() };
            item += &format!("[{}{position}]", count.show(self.names));
        }
        let has = |own| self.facts.contains(&Fact::Trait(slot, own));
        let orders = [
            (
                Trait::Increasing,
                has(Trait::Increasing) || has(Trait::Sorted) && has(Trait::Distinct),
            ),
            (
                Trait::Decreasing,
                has(Trait::Decreasing) || has(Trait::Descending) && has(Trait::Distinct),
            ),
            (Trait::Sorted, has(Trait::Sorted)),
            (Trait::Descending, has(Trait::Descending)),
            (Trait::Distinct, has(Trait::Distinct)),
        ];
        let order = orders.into_iter().find(|it| it.1).map(|it| it.0);
        let forms =
            [Trait::Symmetric, Trait::Balanced, Trait::Prime].into_iter().filter(|&it| has(it));
        let traits: String = order.into_iter().chain(forms).map(|it| it.word() + " ").collect();
        let options = self.facts.iter().find_map(|fact| match fact {
            Fact::Options(own, options) if *own == slot => Some(options),
            _ => None,
        });
        let values = match (options, self.context.columns[slot].kind) {
            (Some(options), _) => self.options(slot, options),
            (None, Kind::Integer) => self.integers(slot),
            (None, Kind::Decimal { places }) => self.decimals(slot, places),
            (None, Kind::Word) => self.word(slot),
        };
        format!("{item}: {traits}{values}")
    }

    fn options(&self, slot: SlotId, options: &[String]) -> String {
        let mut numbers: Vec<i128> =
            options.iter().filter_map(|option| option.parse().ok()).collect();
        let mut shown = Vec::new();
        if self.context.is_integer(slot) {
            let [low, high] = [End::Low, End::High].map(|end| self.ranges.constant(slot, end));
            numbers.retain(|&number| {
                low.is_none_or(|low| low <= number) && high.is_none_or(|high| number <= high)
            });
            numbers.sort_unstable();
            numbers.dedup();
            if let [first, .., last] = numbers[..]
                && last - first + 1 == numbers.len() as i128
            {
                return format!("{first}..{last}");
            }
            shown.extend(numbers.iter().map(i128::to_string));
        } else {
            for option in options {
                let is_plain = option.bytes().all(|byte| byte.is_ascii_alphabetic())
                    && !self.names.slots.contains(option);
                let word = if is_plain { option.clone() } else { quoted(option) };
                shown.extend((!shown.contains(&word)).then_some(word));
            }
        }
        shown.join(" | ")
    }

    /// The stated bound, or else this one from the samples.
    fn bound(&mut self, slot: SlotId, end: End, seen: i128) -> String {
        let bound = self.ranges.bound(slot, end).unwrap_or_else(|| {
            self.written.gaps.push((slot, Gap::at(end)));
            Expr::Integer(seen)
        });
        bound.show(self.names)
    }

    fn integers(&mut self, slot: SlotId) -> String {
        let values = self.context.columns[slot].integers();
        let floor = self.ranges.constant(slot, End::Low).unwrap_or(1);
        let (least, most) = (values.clone().min().unwrap_or(floor), values.max().unwrap_or(floor));
        let (low, high) =
            (self.bound(slot, End::Low, least.min(1)), self.bound(slot, End::High, most));
        let range = match self.exception(slot) {
            Some(hole) => {
                let [below, above] = [-1, 1].map(|step| hole.clone().plus(step).show(self.names));
                format!("{low}..{below} | {above}..{high}")
            }
            None => format!("{low}..{high}"),
        };
        let [low, high] = [End::Low, End::High].map(|end| self.ranges.constant(slot, end));
        let others = self.facts.iter().filter_map(|fact| match *fact {
            Fact::Also(own, value)
                if own == slot && (low > Some(value) || high.is_some_and(|high| high < value)) =>
            {
                Some(value.to_string())
            }
            _ => None,
        });
        others.chain([range]).collect::<Vec<_>>().join(" | ")
    }

    fn decimals(&mut self, slot: SlotId, places: usize) -> String {
        let values = self.context.columns[slot].words().filter_map(|word| word.parse::<f64>().ok());
        let step = 0.1_f64.powi(places as i32);
        let ends = [
            (End::Low, step, values.clone().fold(f64::MAX, f64::min).floor()),
            (End::High, -step, values.fold(f64::MIN, f64::max).ceil()),
        ];
        let [low, high] = ends.map(|(end, inwards, seen)| match self.ranges.real(slot, end) {
            Some((bound, is_strict)) => bound + if is_strict { inwards } else { 0.0 },
            None => {
                self.written.gaps.push((slot, Gap::at(end)));
                seen
            }
        });
        format!("{low:.places$}..{high:.places$}")
    }

    fn word(&mut self, slot: SlotId) -> String {
        let column = &self.context.columns[slot];
        let is_text = self.context.layout.slots[slot].width == Width::Text;
        let stated = self.facts.iter().find_map(|fact| match fact {
            Fact::Letters(own, letters) if *own == slot => Some(letters.clone()),
            _ => None,
        });
        self.written.gaps.extend(stated.is_none().then_some((slot, Gap::Letters)));
        let is_well_seen = column.words().nth(if stated.is_some() { 1 } else { 2 }).is_some();
        let mut letters = stated.unwrap_or_else(|| letters_seen(column.words()));
        letters.extend(is_text.then_some(' '));
        let class = class(&letters);
        let exact = self.facts.iter().filter_map(Fact::as_comparison).find(|it| {
            let is_known =
                it.right.slots().iter().all(|&other| other < slot) && !it.right.leaves().is_empty();
            it.relation == Relation::Equal && it.left == self.context.variable(slot) && is_known
        });
        if let Some(exact) = exact {
            return format!("{class}{{{}}}", exact.right.show(self.names));
        }

        let longest = if is_text {
            column.lines.iter().map(|(words, _)| words.join(" ").len()).max()
        } else {
            column.words().map(str::len).max()
        };
        if longest == Some(1) && self.ranges.bound(slot, End::High).is_none() && is_well_seen {
            return class;
        }
        let low = self.ranges.bound(slot, End::Low).unwrap_or(Expr::Integer(1)).show(self.names);
        let high = self.bound(slot, End::High, longest.unwrap_or(1) as i128);
        match (low == high, high == "1") {
            (true, true) => class,
            (true, false) => format!("{class}{{{high}}}"),
            (false, _) => format!("{class}{{{low}..{high}}}"),
        }
    }
}

/// Such as `[a-z?]`.
fn class(letters: &[char]) -> String {
    let mut letters = letters.to_vec();
    letters.sort_unstable();
    letters.dedup();
    let mut class = String::from("[");
    let follows = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && *a as u32 + 1 == *b as u32
    };
    for run in letters.chunk_by(follows) {
        match run {
            [first, _, _, .., last] => class.extend([*first, '-', *last]),
            [sign @ ('\\' | '[' | ']' | '-' | '^')] => class.extend(['\\', *sign]),
            _ => class.extend(run),
        }
    }
    class + "]"
}
