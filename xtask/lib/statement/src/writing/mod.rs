//! The last step: from a layout and the statement's claims to a shape that owns up to its guesses.
//!
//! `findings` puts the claims in terms of the layout. Each is then tried in turn, and kept only if
//! the shape that `text` writes with it still fits every sample. So a misread sentence costs a
//! `# check:` comment, and not the draft.

mod column;
mod comparisons;
mod fact;
mod findings;
mod graphs;
mod letters;
mod names;
mod ranges;
mod text;

use super::expr::{Comparison, Expr, Function, Relation};
use super::page::Part;
use super::reading::{Promise, Reading, Says};
use super::structure::{Found, Glossary, Line, Passes, Step};
use column::Kind;
use fact::{Context, Fact, Finding, Standing};
use std::collections::HashSet;
use std::time::Instant;
use text::Written;
use xtask_shape::{Halt, Shape};

const MOST_QUOTED: usize = 160;

/// The shape's lines, and what its user should check. None if no shape can hold the samples.
pub(crate) fn write<'a>(
    found: &'a Found,
    samples: &'a [Vec<Line<'a>>],
    reading: &'a Reading,
    glossary: &'a Glossary,
    deadline: Instant,
) -> Option<(String, Vec<String>)> {
    let layout = &found.layout;
    let mut context = Context { layout, columns: column::read(layout, samples), reading, glossary };
    findings::settle_kinds(&mut context);
    let (findings, mut unheld) = findings::gather(&context);
    let inputs =
        samples.iter().map(|lines| lines.iter().map(|line| line.words.join(" ") + "\n").collect());
    let trial =
        Trial { context: &context, names: names::choose(&context), inputs: inputs.collect() };

    let mut draft = Draft { kept: Vec::new(), written: trial.run(&[])? };
    let mut held = Vec::new();
    for finding in &findings {
        if Instant::now() < deadline && draft.add(finding, &trial) {
            held.extend(finding.claim);
        } else if finding.standing == Standing::Stated {
            unheld.extend(finding.claim);
        }
    }
    for (number, claim) in reading.claims.iter().enumerate() {
        let was_tried = findings.iter().any(|it| it.claim == Some(number));
        let is_needed = match &claim.says {
            // Parents that are drawn freely make no tree.
            Says::Is(_, Promise::Parent) => reading.sentences[claim.sentence].part == Part::Input,
            Says::Is(_, Promise::Tree) => was_tried,
            // With no subject it was tried on every value, and may have suited none.
            _ => {
                was_tried && !claim.is_weak && claim.as_comparison().is_some_and(Comparison::has_it)
            }
        };
        if is_needed && !held.contains(&number) {
            unheld.push(number);
        }
    }
    let obstacle = draft.make_usable(&trial, &mut unheld);

    let mut checks = Vec::new();
    if found.is_guess {
        checks
            .push("the order and the counts of the lines were worked out from the samples".into());
    }
    checks.extend(draft.guesses(&trial));
    let mut sentences: Vec<usize> =
        unheld.into_iter().map(|claim| reading.claims[claim].sentence).collect();
    sentences.extend(&reading.unexplained);
    sentences.sort_unstable();
    sentences.dedup();
    checks.extend(sentences.into_iter().map(|sentence| quote(&reading.sentences[sentence].text)));
    checks.extend(obstacle);
    Some((draft.written.text, checks))
}

struct Trial<'a> {
    context: &'a Context<'a>,
    names: Vec<String>,
    inputs: Vec<String>,
}

impl Trial<'_> {
    /// The shape with these findings, if it fits every sample.
    fn run(&self, findings: &[Finding]) -> Option<Written> {
        let facts: Vec<Fact> = findings.iter().map(|finding| finding.fact.clone()).collect();
        let written = text::write(self.context, &facts, &self.names)?;
        let shape = Shape::parse(&written.text).ok()?;
        self.inputs.iter().all(|input| shape.validate(input.as_bytes()).is_ok()).then_some(written)
    }
}

struct Draft {
    kept: Vec<Finding>,
    written: Written,
}

impl Draft {
    fn has(&self, fact: &Fact) -> bool {
        self.kept.iter().any(|kept| kept.fact == *fact)
    }

    /// Whether the draft holds the finding now.
    fn add(&mut self, finding: &Finding, trial: &Trial) -> bool {
        if self.has(&finding.fact) {
            return true;
        }
        self.kept.push(finding.clone());
        let is_wanted = |written: &Written| match &finding.fact {
            _ if finding.standing == Standing::Stated => true,
            Fact::Either(_)
                if finding.standing == Standing::Implied && is_exact_length(&finding.fact) =>
            {
                true
            }
            Fact::Either(_) if is_total(&finding.fact) || is_parent_bound(&finding.fact) => {
                written.text != self.written.text
            }
            Fact::Either(_) | Fact::Options(..) | Fact::Letters(..) => {
                written.gaps.len() < self.written.gaps.len()
            }
            Fact::Graph(..) if finding.standing == Standing::Implied => true,
            Fact::Distinct(slots) => !self.kept.iter().any(|kept| is_narrower(&kept.fact, slots)),
            _ => written.text != self.written.text,
        };
        let written = trial.run(&self.kept);
        let is_implied = written.as_ref().is_some_and(|written| written.text == self.written.text);
        match written.filter(is_wanted) {
            Some(written) => {
                self.written = written;
                true
            }
            None => {
                self.kept.pop();
                is_implied
            }
        }
    }

    /// Sees that inputs can be made, by a limit on the tests' total or else by leaving out a
    /// condition. Gives what is still in the way.
    fn make_usable(&mut self, trial: &Trial, unheld: &mut Vec<usize>) -> Option<String> {
        let obstacle = |written: &Written| match Shape::parse(&written.text).ok()?.check() {
            Err(Halt::Fault(mistake)) => Some(mistake),
            _ => None,
        };
        let first = obstacle(&self.written)?;
        let line = self.written.text.lines().nth(first.line - 1).unwrap_or_default().trim();
        let mut changes: Vec<(Vec<Finding>, Option<usize>)> = Vec::new();
        if line.starts_with("require") {
            for at in (0..self.kept.len()).rev() {
                let mut fewer = self.kept.clone();
                let claim = fewer.remove(at).claim;
                if trial.run(&fewer).is_some_and(|written| !written.text.contains(line)) {
                    changes.push((fewer, claim));
                }
            }
        } else if let Some(total) = self.total_of_tests(trial.context) {
            changes.push(([&self.kept[..], &[total]].concat(), None));
        }
        for (kept, claim) in changes.into_iter().take(1) {
            if let Some(written) = trial.run(&kept).filter(|written| obstacle(written).is_none()) {
                *self = Draft { kept, written };
                unheld.extend(claim);
                return None;
            }
        }
        Some(format!("{}: {}", first.message, first.help))
    }

    /// That all tests together are no larger than one may be.
    fn total_of_tests(&self, context: &Context) -> Option<Finding> {
        let is_size = |slot: &usize| {
            context.is_word(*slot)
                || context.layout.counts().any(|count| count.slots().contains(slot))
        };
        let size = context
            .slots()
            .filter(|&slot| !context.layout.slots[slot].blocks.is_empty())
            .find(is_size)?;
        let facts: Vec<Fact> = self.kept.iter().map(|finding| finding.fact.clone()).collect();
        let most = ranges::Ranges::new(context, &facts).constant(size, ranges::End::High)?;
        Some(
            Fact::at_most(context.variable(size).inside(Function::Total), Expr::Integer(most))
                .found(Standing::Guessed),
        )
    }

    fn guesses(&self, trial: &Trial) -> Vec<String> {
        let Trial { context, names, .. } = trial;
        let listed = |mut slots: Vec<usize>| {
            slots.sort_unstable();
            let mut listed: Vec<&str> = slots.into_iter().map(|slot| &*names[slot]).collect();
            let mut seen = HashSet::new();
            listed.retain(|name| seen.insert(*name));
            listed.join(", ")
        };
        let mut guesses = Vec::new();
        if !self.written.gaps.is_empty() {
            guesses.push(format!(
                "only the samples gave the range of {}",
                listed(self.written.gaps.clone())
            ));
        }
        let mut facts = Vec::new();
        for finding in self.kept.iter().filter(|finding| finding.standing == Standing::Guessed) {
            let slots = listed(finding.fact.slots());
            let guess = match &finding.fact {
                Fact::Either(options) => options[0].show(names),
                Fact::Trait(_, word) => format!("that {slots} is {word}"),
                Fact::Distinct(_) => format!("distinct({slots})"),
                Fact::Options(..) | Fact::Letters(..) => format!("what {slots} is made of"),
                Fact::Also(_, value) => format!("that {slots} may be {value}"),
                Fact::Graph(..) => "the tree".into(),
            };
            if !facts.contains(&guess) {
                facts.push(guess);
            }
        }
        if !facts.is_empty() {
            guesses.push(format!("guessed from the samples: {}", facts.join("; ")));
        }
        let decimals: Vec<usize> = context
            .slots()
            .filter(|&slot| matches!(context.columns[slot].kind, Kind::Decimal { .. }))
            .collect();
        if !decimals.is_empty() && findings::stated_places(context).is_none() {
            guesses
                .push(format!("only the samples gave the decimal places of {}", listed(decimals)));
        }
        if context.layout.steps.iter().any(|step| matches!(step, Step::Open(Passes::Until(_)))) {
            guesses.push("the number of passes of the `repeat` with a range is a guess".into());
        }
        guesses
    }
}

/// "Of length n" says more than any range of lengths.
fn is_exact_length(fact: &Fact) -> bool {
    fact.as_comparison().is_some_and(|it| {
        it.relation == Relation::Equal
            && matches!(it.left, Expr::Call(Function::Length, _))
            && !it.right.slots().is_empty()
    })
}

/// Whether fewer of these slots are distinct already.
fn is_narrower(fact: &Fact, slots: &[usize]) -> bool {
    matches!(fact, Fact::Distinct(own) if own.len() < slots.len() && own.iter().all(|it| slots.contains(it)))
}

fn is_total(fact: &Fact) -> bool {
    fact.as_comparison().is_some_and(|it| it.left.has_call(Function::Total))
}

fn is_parent_bound(fact: &Fact) -> bool {
    fact.as_comparison().is_some_and(|it| it.right.has_position())
}

fn quote(sentence: &str) -> String {
    let shown: String = sentence.chars().take(MOST_QUOTED).collect();
    format!("\"{shown}{}\"", if shown.len() < sentence.len() { "…" } else { "" })
}
