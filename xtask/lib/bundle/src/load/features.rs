//! Replacing each test of a feature by its answer, since the bundle is compiled with no features.
//!
//! A test counts in the crate where it ends up. So one in an exported macro takes the features of
//! the macro's caller, and one that is passed to a macro takes those of the crate that passes it.
//! A plain `crate::` in an exported macro is the caller too. Where either makes a difference, the
//! macro's own crate calls a copy.

use super::cfg::Cfg;
use anyhow::Result;
use std::collections::BTreeSet;
use xtask_syntax::{
    Item, Position, Rule, Splice, Tokens, follows_dollar, is_standard_macro, macro_call,
    macro_definitions, rules,
};

const TRUE: &str = "all()";
const FALSE: &str = "any()";
/// For a test that cannot be answered. rustc rejects it, but only if the bundle comes to use it.
const UNANSWERED: &str = "write_out_this_feature_to_bundle_it()";
/// Ends the name of the copy of an exported macro that its own crate calls.
const OWN_COPY: &str = "_in_own_crate";

/// `solution` is `None` for the solution itself.
pub(crate) fn settle(text: &str, own: &Cfg, solution: Option<&Cfg>) -> Result<String> {
    let text = match solution {
        Some(caller) => copy_for_own_calls(text, own, caller)?,
        None => text.to_owned(),
    };
    if own.is_empty() && !text.contains("feature") {
        return Ok(text);
    }
    answer(&text, own, solution.unwrap_or(own))
}

pub(crate) fn is_own_copy(macro_name: &str) -> bool {
    macro_name.ends_with(OWN_COPY)
}

/// The exported macros that mean one thing to a crate with `one` and another to one with `other`.
pub(crate) fn macros_that_differ(text: &str, one: &Cfg, other: &Cfg) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    if !text.contains("macro_export") {
        return Ok(names);
    }
    let exported = exported_macros(&Splice::new(text)?.tokens);
    for definition in &exported {
        let source = &text[definition.bytes()];
        let names_caller = definition.tokens.anywhere(&|tokens, at| {
            tokens.is(at, "crate")
                && tokens.is(at + 1, "::")
                && !follows_dollar(tokens, at, definition)
        });
        if names_caller
            || (one != other && answer(source, one, one)? != answer(source, other, other)?)
        {
            names.extend(definition.name().map(String::from));
        }
    }
    loop {
        let known = names.len();
        for definition in &exported {
            if calls_any(&definition.tokens, &names) {
                names.extend(definition.name().map(String::from));
            }
        }
        if names.len() == known {
            return Ok(names);
        }
    }
}

pub(crate) fn calls_any(tokens: &Tokens, names: &BTreeSet<String>) -> bool {
    tokens.anywhere(&|tokens, at| is_call_of(tokens, at, names))
}

fn is_call_of(tokens: &Tokens, at: Position, names: &BTreeSet<String>) -> bool {
    macro_call(tokens, at).is_some_and(|call| names.contains(call.name))
}

fn exported_macros<'a>(tokens: &Tokens<'a>) -> Vec<Item<'a>> {
    let mut definitions = macro_definitions(tokens);
    definitions.retain(|definition| definition.attribute("macro_export").is_some());
    definitions
}

/// Gives the crate its own copy of each exported macro that means something else to the caller.
fn copy_for_own_calls(text: &str, own: &Cfg, caller: &Cfg) -> Result<String> {
    let names = macros_that_differ(text, own, caller)?;
    if names.is_empty() {
        return Ok(text.to_owned());
    }
    let mut splice = Splice::new(text)?;
    let mut shared = exported_macros(&splice.tokens);
    shared.retain(|definition| definition.name().is_some_and(|name| names.contains(name)));
    splice.tokens.clone().walk(&mut |tokens, at| {
        let name = tokens.bytes(at, at);
        let is_shared = shared.iter().any(|definition| definition.bytes().contains(&name.start));
        if is_call_of(tokens, at, &names) && !is_shared {
            splice.insert(name.end, OWN_COPY);
        }
    });
    for definition in &shared {
        let mut copy = Splice::new(&text[definition.bytes()])?;
        copy.tokens.clone().walk(&mut |tokens, at| {
            if tokens.is(at - 2, "macro_rules") || is_call_of(tokens, at, &names) {
                copy.insert(tokens.bytes(at, at).end, OWN_COPY);
            }
        });
        splice.insert(definition.bytes().end, &format!("\n{}", copy.finish()));
    }
    Ok(splice.finish())
}

fn answer(text: &str, own: &Cfg, caller: &Cfg) -> Result<String> {
    let text = spell_out_variables(text, own, caller)?;
    let splice = Splice::new(&text)?;
    let tokens = splice.tokens.clone();
    let definitions = macro_definitions(&tokens);
    let mut answerer = Answerer { splice, definitions, own, caller };
    answerer.visit(&tokens, Place::Code);
    Ok(answerer.splice.finish())
}

fn cfg_within<'c>(definition: &Item, own: &'c Cfg, caller: &'c Cfg) -> &'c Cfg {
    let is_own_copy = definition.name().is_some_and(is_own_copy);
    if definition.attribute("macro_export").is_some() && !is_own_copy { caller } else { own }
}

/// Where a rule tests `feature = $name`, puts before it one copy for each enabled feature, with
/// that feature for `$name`. Only disabled features then reach the rule itself.
fn spell_out_variables(text: &str, own: &Cfg, caller: &Cfg) -> Result<String> {
    let mut splice = Splice::new(text)?;
    let tokens = splice.tokens.clone();
    for definition in macro_definitions(&tokens) {
        for rule in rules(&definition) {
            let Some(variable) = tested_variable(&rule) else { continue };
            if is_passed_a_variable(&tokens, &definition) {
                continue;
            }
            let source = &text[rule.bytes.clone()];
            for feature in cfg_within(&definition, own, caller).values("feature") {
                let copy = substitute(source, variable, &format!("{feature:?}"))?;
                splice.insert(rule.bytes.start, &format!("{};\n", copy.trim_end_matches(';')));
            }
            rule.body.walk(&mut |tokens, at| {
                if variable_tested_at(tokens, at).is_some() {
                    splice.replace(tokens.bytes(at, at + 3), FALSE);
                }
            });
        }
    }
    Ok(splice.finish())
}

/// The one variable that the rule takes for a feature's name, unless it is matched repeatedly.
fn tested_variable<'a>(rule: &Rule<'a>) -> Option<&'a str> {
    let mut variables = BTreeSet::new();
    rule.body.walk(&mut |tokens, at| variables.extend(variable_tested_at(tokens, at)));
    let variable = variables.pop_first()?;
    let matcher = &rule.matcher;
    let is_single =
        matcher.positions().any(|at| matcher.is(at, "$") && matcher.is(at + 1, variable));
    (is_single && variables.is_empty()).then_some(variable)
}

/// The `name` of a `feature = $name` at `at`.
fn variable_tested_at<'a>(tokens: &Tokens<'a>, at: Position) -> Option<&'a str> {
    let is_test = tokens.is(at, "feature") && tokens.is(at + 1, "=") && tokens.is(at + 2, "$");
    if is_test { tokens.word(at + 3) } else { None }
}

/// What one macro passes on to another no longer matches a rule that spells it out.
fn is_passed_a_variable(tokens: &Tokens, definition: &Item) -> bool {
    tokens.anywhere(&|tokens, at| {
        macro_call(tokens, at)
            .is_some_and(|call| Some(call.name) == definition.name() && call.arguments.has("$"))
    })
}

/// The rule with `literal` for both `$variable:kind` and `$variable`.
fn substitute(rule: &str, variable: &str, literal: &str) -> Result<String> {
    let mut splice = Splice::new(rule)?;
    let matcher_end = splice.tokens.bytes(0, 0).end;
    splice.tokens.clone().walk(&mut |tokens, at| {
        if tokens.is(at, "$") && tokens.is(at + 1, variable) {
            let is_in_matcher = tokens.bytes(at, at).start < matcher_end;
            let last = if is_in_matcher { at + 3 } else { at + 1 };
            splice.replace(tokens.bytes(at, last.min(tokens.end() - 1)), literal);
        }
    });
    Ok(splice.finish())
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    /// The arguments of a macro that may make a condition of them.
    Arguments,
    Condition,
}

struct Answerer<'a> {
    splice: Splice<'a>,
    definitions: Vec<Item<'a>>,
    own: &'a Cfg,
    caller: &'a Cfg,
}

impl<'a> Answerer<'a> {
    fn visit(&mut self, tokens: &Tokens, place: Place) {
        for at in tokens.positions() {
            match tokens.inside(at) {
                Some(_) if tokens.is_stringified(at) => {}
                Some(inside) => self.visit(inside, self.place_inside(tokens, at, place)),
                None if place == Place::Code => {}
                None => self.test(tokens, at, place),
            }
        }
    }

    fn place_inside(&self, tokens: &Tokens, group: Position, outer: Place) -> Place {
        if tokens.is_any(group - 1, &["cfg", "cfg_attr"]) {
            return Place::Condition;
        }
        if tokens.is(group - 1, "#") {
            // As in `#[deprecated(feature = "x")]`, where it is no test.
            return Place::Code;
        }
        match macro_call(tokens, group - 2) {
            Some(call) if call.name == "cfg" => Place::Condition,
            Some(call) if is_standard_macro(call.name) => Place::Code,
            Some(call) if self.matches_the_word_feature(call.name) => Place::Code,
            Some(_) => Place::Arguments,
            None => outer,
        }
    }

    fn matches_the_word_feature(&self, name: &str) -> bool {
        let namesakes = self.definitions.iter().filter(|each| each.name() == Some(name));
        namesakes.flat_map(rules).any(|rule| rule.matcher.has("feature"))
    }

    fn test(&mut self, tokens: &Tokens, at: Position, place: Place) {
        let continues_something = tokens.is_any(at - 1, &[".", "::", "$", "fn", "let", "mut"]);
        if tokens.word(at).is_none() && !tokens.is(at, "$") || continues_something {
            return;
        }
        let cfg = self.cfg_at(tokens.bytes(at, at).start);
        if let Some(test) = cfg.test_at(tokens, at) {
            let goes_on = tokens.is_any(test.last + 1, &[".", "::", ":", "!"]);
            // A disabled feature is false in the bundle too, so an argument can stay as it is.
            if place == Place::Condition || (test.holds && !goes_on) {
                let answer = if test.holds { TRUE } else { FALSE };
                self.splice.replace(tokens.bytes(at, test.last), answer);
            }
        } else if place == Place::Condition
            && let Some(last) = end_of_variable_test(tokens, at)
            && !cfg.values("feature").is_empty()
        {
            self.splice.replace(tokens.bytes(at, last), UNANSWERED);
        }
    }

    fn cfg_at(&self, offset: usize) -> &'a Cfg {
        let earlier = self.definitions.partition_point(|each| each.bytes().start <= offset);
        match self.definitions[..earlier].last() {
            Some(definition) if definition.bytes().contains(&offset) => {
                cfg_within(definition, self.own, self.caller)
            }
            _ => self.own,
        }
    }
}

/// The last position of a `feature = $name` or a `$key = …` that starts at `at`.
fn end_of_variable_test(tokens: &Tokens, at: Position) -> Option<Position> {
    let has_variable_key = tokens.is(at, "$") && tokens.is(at + 2, "=");
    if !has_variable_key && variable_tested_at(tokens, at).is_none() {
        return None;
    }
    (at..tokens.end()).take_while(|&at| !tokens.is(at, ",")).last()
}
