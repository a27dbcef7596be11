//! Writes a layout and some facts as a shape. What the facts leave open comes from the samples.

use super::super::expr::{Expr, Function, SlotId, quoted};
use super::super::structure::{Passes, Step, Width};
use super::column::Kind;
use super::fact::{Context, Fact};
use super::graphs::Graph;
use super::letters;
use super::ranges::{End, Ranges};

const INDENT: &str = "  ";
/// A block with no count is given this many passes at most, or as many as a sample has lines.
const USUAL_PASSES: usize = 100;

pub(crate) struct Written {
    pub text: String,
    /// A slot for each end of a range, and each set of letters, that only the samples gave.
    pub gaps: Vec<SlotId>,
}

/// None if there is no way to write one of the facts.
pub(crate) fn write(context: &Context, facts: &[Fact], names: &[String]) -> Option<Written> {
    let ranges = Ranges::new(context, facts);
    let graphs: Vec<Graph> =
        (0..context.layout.steps.len()).filter_map(|block| Graph::of(block, facts)).collect();
    let mut requires = Vec::new();
    for fact in facts {
        let slots = fact.slots();
        match graphs.iter().find(|graph| graph.edges.ends.iter().any(|end| slots.contains(end))) {
            Some(graph) if !graph.implies(fact) => return None,
            Some(_) => {}
            None if fact.as_comparison().is_some_and(|comparison| ranges.hold(comparison)) => {}
            None => requires.extend(require(context, fact, names)),
        }
    }
    let written = Written { text: String::new(), gaps: Vec::new() };
    let mut writer = Writer { context, facts, names, ranges, graphs, requires, depth: 0, written };
    writer.steps();
    Some(writer.written)
}

struct Require {
    condition: String,
    /// The step that it follows, and the last slot in it.
    place: (usize, SlotId),
    has_position: bool,
}

fn require(context: &Context, fact: &Fact, names: &[String]) -> Option<Require> {
    let layout = context.layout;
    let after = |slot: SlotId, block: Option<&usize>| {
        (block.and_then(|&block| layout.end_of(block)).unwrap_or(layout.slots[slot].step), slot)
    };
    let (condition, places, has_position) = match fact {
        Fact::Distinct(slots) => {
            let listed: Vec<&str> = slots.iter().map(|&slot| &*names[slot]).collect();
            let places = slots.iter().map(|&slot| after(slot, layout.slots[slot].blocks.last()));
            (format!("distinct({})", listed.join(", ")), places.collect(), false)
        }
        Fact::Either(options) => {
            let mut places = Vec::new();
            let sides = options.iter().flat_map(|option| [&option.left, &option.right]);
            for (side, slot) in sides
                .clone()
                .flat_map(|side| side.slots().into_iter().map(move |slot| (side, slot)))
            {
                let blocks = &layout.slots[slot].blocks;
                let is_whole = context.is_array(slot)
                    || side.has_call(Function::Count) && context.rows(slot).is_none();
                places.push(after(
                    slot,
                    match () {
                        _ if side.has_call(Function::Total) => blocks.first(),
                        _ if side.is_aggregate() && !is_whole => blocks.last(),
                        _ => None,
                    },
                ));
            }
            let shown: Vec<String> = options.iter().map(|option| option.show(names)).collect();
            (shown.join(" or "), places, sides.clone().any(Expr::has_position))
        }
        _ => return None,
    };
    Some(Require { condition, place: places.into_iter().max()?, has_position })
}

struct Writer<'a> {
    context: &'a Context<'a>,
    facts: &'a [Fact],
    names: &'a [String],
    ranges: Ranges<'a>,
    graphs: Vec<Graph<'a>>,
    requires: Vec<Require>,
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
        let mut conditions: Vec<String> = Vec::new();
        for Require { condition, .. } in
            self.requires.extract_if(.., |require| is_due(require.place))
        {
            if !conditions.contains(&condition) {
                conditions.push(condition);
            }
        }
        conditions.iter().for_each(|condition| self.line(&format!("require {condition}")));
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
        let is_required =
            |slot| self.requires.iter().any(|it| it.has_position && it.place.1 == slot);
        let has_position = own
            .any(|slot| !context.is_array(slot) && (self.has_position(slot) || is_required(slot)));
        self.line(&format!("repeat {count}{}:", self.position(has_position)));
        self.depth += 1;
    }

    fn has_position(&self, slot: SlotId) -> bool {
        [End::Low, End::High]
            .into_iter()
            .any(|end| self.ranges.bound(slot, end).is_some_and(|it| it.has_position()))
    }

    fn position(&self, is_used: bool) -> String {
        if is_used { format!(" as {}", Expr::Position.show(self.names)) } else { String::new() }
    }

    fn items(&mut self, start: Option<String>, slots: std::ops::Range<SlotId>) {
        let items: Vec<String> =
            start.into_iter().chain(slots.map(|slot| self.item(slot))).collect();
        self.line(&items.join(", "));
    }

    fn item(&mut self, slot: SlotId) -> String {
        let mut item = self.names[slot].clone();
        if let Width::Array(count) = &self.context.layout.slots[slot].width {
            item +=
                &format!("[{}{}]", count.show(self.names), self.position(self.has_position(slot)));
        }
        let mut traits: Vec<&str> = self
            .facts
            .iter()
            .filter_map(|fact| match fact {
                Fact::Trait(own, word) if *own == slot => Some(*word),
                _ => None,
            })
            .collect();
        if traits.contains(&"increasing") || traits.contains(&"decreasing") {
            traits.retain(|word| !["distinct", "sorted", "descending"].contains(word));
        }
        let traits: String = traits.into_iter().map(|word| format!("{word} ")).collect();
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
                    && !self.names.contains(option);
                let word = if is_plain { option.clone() } else { quoted(option) };
                shown.extend((!shown.contains(&word)).then_some(word));
            }
        }
        shown.join(" | ")
    }

    /// The stated bound, or else this one from the samples.
    fn bound(&mut self, slot: SlotId, end: End, seen: i128) -> String {
        let bound = self.ranges.bound(slot, end).unwrap_or_else(|| {
            self.written.gaps.push(slot);
            Expr::Integer(seen)
        });
        bound.show(self.names)
    }

    fn integers(&mut self, slot: SlotId) -> String {
        let values = self.context.columns[slot].integers();
        let floor = self.ranges.constant(slot, End::Low).unwrap_or(1);
        let (least, most) = (values.clone().min().unwrap_or(floor), values.max().unwrap_or(floor));
        let range = format!(
            "{}..{}",
            self.bound(slot, End::Low, least.min(1)),
            self.bound(slot, End::High, most)
        );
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
                self.written.gaps.push(slot);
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
        self.written.gaps.extend(stated.is_none().then_some(slot));
        let is_well_seen = column.words().nth(if stated.is_some() { 1 } else { 2 }).is_some();
        let mut letters = stated.unwrap_or_else(|| letters::seen(column.words()));
        letters.extend(is_text.then_some(' '));
        let class = letters::class(&letters);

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
