//! A problem that is ready to be judged: "this solution, this input" gives an outcome.
//!
//! A command's [`Needs`] say which programs of a [`Setup`] are wanted, and those are built once.
//! Nothing here knows which inputs are worth trying.

mod attend;
mod failed_test;
mod input_shape;
mod keeper;
mod needs;
mod overrides;
mod plain;
pub(crate) mod pool;
mod prepare;
pub(crate) mod series;
mod setup;
mod stamps;

use crate::build::{Built, Executable, Inputs};
use crate::model::{Case, Expectation, SolutionName, Subject, Warning};
use crate::workspace::{Solution, cases};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use xtask_base::cancel::Cancel;
use xtask_base::encoding::{self, LineEnds};
use xtask_judge::process::Program;
use xtask_judge::{
    Cause, Compare, Crash, Crowd, Exit, Hint, History, JuryFault, LastWords, Outcome, Role, Round,
    Rules, Task, Verdict,
};
use xtask_shape::Shape;

pub(crate) use attend::{LiveRun, Manner};
pub(crate) use input_shape::InputShape;
pub(crate) use keeper::Keeper;
pub(crate) use needs::{Needs, Plan, RULING, Recipe};
pub(crate) use overrides::Overrides;
pub(crate) use plain::PlainCase;
pub(crate) use prepare::build_all;
pub(crate) use setup::Setup;
pub(crate) use xtask_judge::{Answer, GeneratedInput, Scratch, Worker, start_of};

pub(crate) struct Testbed {
    pub setup: Arc<Setup>,
    pub solutions: Vec<BuiltSolution>,
    /// Whether an AC comes with its evidence too.
    pub shows_passes: bool,
    pub shape: Option<InputShape>,
    /// What the compilers read to make its programs.
    pub inputs: Inputs,
    /// The problem's shape, once a failure has called for it.
    whole_shape: OnceLock<Option<Shape>>,
    recipe: Recipe,
    jury: BTreeMap<Role, Built>,
    checker_needs_no_answer: bool,
    stored: plain::StoredCases,
    /// The programs that commands name. Unlike those that we build, they cannot be pinned.
    commands: stamps::Stamps,
}

pub(crate) struct BuiltSolution {
    pub name: SolutionName,
    pub expectation: Expectation,
    pub built: Built,
    /// The same with overflow checks, if that was asked for and it can have them.
    pub guarded: Option<Box<BuiltSolution>>,
    history: History,
}

impl BuiltSolution {
    pub(crate) fn new(solution: &Solution, built: Built) -> Self {
        Self {
            name: solution.name.clone(),
            expectation: solution.expectation.clone(),
            built,
            guarded: None,
            history: History::default(),
        }
    }

    pub(crate) fn warnings(&self) -> Vec<Warning> {
        ready(&self.built).map(|executable| executable.warnings.clone()).unwrap_or_default()
    }
}

impl Testbed {
    pub(crate) fn subject(&self, solution: &BuiltSolution) -> Subject {
        Subject { problem: self.setup.name.clone(), solution: solution.name.clone() }
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.jury.contains_key(&role)
    }

    /// Whether anything can tell a right output from a wrong one on this case.
    pub(crate) fn can_check(&self, case: &Case) -> bool {
        self.needs_no_answer() || (case.answer.is_some() && !self.compares_nothing())
    }

    /// Whether the jury can rule on an output by itself.
    pub(crate) fn needs_no_answer(&self) -> bool {
        self.has(Role::Interactor) || self.checker_needs_no_answer
    }

    /// Whether the rules leave every output unchecked.
    pub(crate) fn compares_nothing(&self) -> bool {
        self.setup.rules.compare == Compare::None
            && !self.has(Role::Checker)
            && !self.has(Role::Interactor)
    }

    /// Whether the solution has debug prints that its site's cfgs have switched off.
    pub(crate) fn hides_prints(&self, solution: &BuiltSolution) -> bool {
        let (Some(problem), Some(executable)) = (&self.setup.problem, ready(&solution.built))
        else {
            return false;
        };
        !matches!(self.recipe, Recipe::Local(_)) && executable.prints_under(&problem.site.cfgs())
    }

    /// The CE or FAIL that keeps the solution from being judged. Its own outranks the jury's.
    pub(crate) fn obstacle(&self, solution: &BuiltSolution) -> Option<Outcome> {
        match &solution.built {
            Built::Failed(failure) => Some(self.setup.compile_error(failure)),
            Built::Ready(_) => self.jury_obstacle(),
        }
    }

    /// The FAIL of a jury program that does not compile.
    pub(crate) fn jury_obstacle(&self) -> Option<Outcome> {
        self.jury.iter().find_map(|(&role, built)| match built {
            Built::Failed(failure) => {
                Some(Outcome::jury_fault(role, JuryFault::Unbuilt(failure.clone())))
            }
            Built::Ready(_) => None,
        })
    }

    /// With the limits that its language is allowed.
    pub(crate) fn rules_of(&self, solution: &BuiltSolution) -> Rules {
        self.setup.rules.widened(ready(&solution.built).map_or(1, |it| it.allowance))
    }

    /// Judges the solution on a case that the user keeps.
    pub(crate) fn judge_stored(
        &self,
        worker: &mut Worker,
        solution: &BuiltSolution,
        case: &Case,
    ) -> Result<Outcome> {
        match self.stored.open(case, self.line_ends())? {
            plain::Opened::Plain(plain) => {
                let mut outcome = self.judge(worker, solution, &plain)?;
                if self.was_accepted_by_user(&outcome, case, &plain)? {
                    outcome.cause = Cause::AcceptedByUser;
                    outcome.hints.clear();
                }
                self.name_the_test(worker, solution, &plain, &mut outcome)?;
                Ok(self.question_counterexample(outcome, case, &plain))
            }
            plain::Opened::Unreadable(outcome) => Ok(outcome),
        }
    }

    /// `None` if the case cannot be read.
    pub(crate) fn plain(&self, case: &Case) -> Result<Option<PlainCase>> {
        Ok(match self.stored.open(case, self.line_ends())? {
            plain::Opened::Plain(case) => Some(case),
            plain::Opened::Unreadable(_) => None,
        })
    }

    /// A FAIL, unless the stored case can be read and is legal.
    pub(crate) fn validate_stored(
        &self,
        worker: &mut Worker,
        case: &Case,
    ) -> Result<Option<Outcome>> {
        match self.stored.open(case, self.line_ends())? {
            plain::Opened::Plain(case) => self.validate(worker, &case.input),
            plain::Opened::Unreadable(outcome) => Ok(Some(outcome)),
        }
    }

    pub(crate) fn judge(
        &self,
        worker: &mut Worker,
        solution: &BuiltSolution,
        case: &PlainCase,
    ) -> Result<Outcome> {
        if let Some(obstacle) = self.obstacle(solution) {
            return Ok(obstacle);
        }
        let executable = ready(&solution.built).context("the solution was not built")?;
        let mut rules = self.rules_of(solution);
        rules.answer_optional = self.checker_needs_no_answer;
        let mut outcome = worker.judge(&Task {
            solution: &executable.program,
            has_line_numbers: executable.has_line_numbers,
            history: &solution.history,
            rules: &rules,
            checker: self.program(Role::Checker),
            interactor: self.program(Role::Interactor),
            input: &case.input,
            answer: case.answer.as_deref(),
            saved_answer: case.saved_answer.as_deref(),
            shows_passes: self.shows_passes,
        })?;

        if outcome.verdict() == Verdict::WrongAnswer && executable.mixes_outputs() {
            outcome.hints.push(Hint::MixedOutputs);
        }
        Ok(case.check_unchanged().or_else(|| self.commands.check()).unwrap_or(self.own(outcome)))
    }

    /// The outcome that the solution `usually` has on the case, unless a thread of it dies there
    /// or does so with overflow checks. The time and memory stay the usual ones.
    pub(crate) fn with_hidden_crash(
        &self,
        worker: &mut Worker,
        solution: &BuiltSolution,
        case: &PlainCase,
        usually: Outcome,
    ) -> Result<Outcome> {
        let usually = usually.counting_any_death();
        let has_passed = usually.verdict().is_pass();
        let Some(guarded) = &solution.guarded else { return Ok(usually) };
        if !has_passed && usually.verdict() != Verdict::RuntimeError {
            return Ok(usually);
        }
        let mut checked = self.judge(worker, guarded, case)?.counting_any_death();
        // A hook may even exit with 0, and then only the output shows that it was called.
        let differs = matches!(checked.verdict(), Verdict::WrongAnswer | Verdict::Unchecked)
            && checked.evidence.output != usually.evidence.output;
        if differs && ready(&guarded.built).is_some_and(Executable::has_panic_hook) {
            checked.cause = Cause::Crash(Crash { exit: Exit::SUCCESS, last_words: None });
        }
        let Cause::Crash(Crash { last_words, .. }) = &checked.cause else { return Ok(usually) };
        match last_words {
            Some(LastWords::Panic(panic)) if panic.is_overflow || has_passed => {}
            None if has_passed => checked.hints.push(Hint::SilencedPanic),
            _ => return Ok(usually),
        }
        Ok(Outcome { usage: usually.usage, ..checked })
    }

    /// Lets its hints name the problem.
    fn own(&self, outcome: Outcome) -> Outcome {
        Outcome { problem: self.setup.problem.as_ref().map(|own| own.name.clone()), ..outcome }
    }

    /// An input from the generator.
    pub(crate) fn generate(&self, worker: &mut Worker, round: Round) -> Result<GeneratedInput> {
        let generator = self.program(Role::Generator).context("there is no generator")?;
        match worker.generate(generator, &self.setup.rules, round)? {
            GeneratedInput::Failed(failure) => Ok(GeneratedInput::Failed(self.own(failure))),
            made => self.make_plain(made),
        }
    }

    /// A FAIL, unless the input fits the shape and the validator accepts it, as far as there are any.
    pub(crate) fn validate(&self, worker: &mut Worker, input: &Path) -> Result<Option<Outcome>> {
        if let Some(shape) = &self.shape
            && let Some(mut objection) = shape.objection(input)?
        {
            xtask_judge::show_input(&mut objection, input);
            return Ok(Some(objection));
        }
        self.run_validator(worker, input)
    }

    /// For an input that is known to fit the shape.
    pub(crate) fn run_validator(
        &self,
        worker: &mut Worker,
        input: &Path,
    ) -> Result<Option<Outcome>> {
        let Some(validator) = self.program(Role::Validator) else { return Ok(None) };
        let mut objection = worker.validate(validator, &self.setup.rules, input)?;
        if let Some(outcome) = &mut objection {
            xtask_judge::show_input(outcome, input);
        }
        Ok(objection.map(|outcome| self.own(outcome)))
    }

    /// Runs the reference, for the jury's time unless `patience` is less.
    pub(crate) fn answer(
        &self,
        worker: &mut Worker,
        input: &Path,
        patience: Option<Duration>,
    ) -> Result<Answer> {
        let reference = self.program(Role::Reference).context("there is no reference")?;
        Ok(match worker.answer(reference, &self.setup.rules, input, patience)? {
            Answer::Failed(failure) => Answer::Failed(self.own(failure)),
            given => given,
        })
    }

    /// A command that did not ask for the shape is not told of its mistakes.
    fn any_shape(&self) -> Option<&Shape> {
        let read = || Shape::parse(&encoding::read_text(&self.setup.shape_file()?).ok()?).ok();
        self.whole_shape.get_or_init(read).as_ref()
    }

    fn was_accepted_by_user(
        &self,
        outcome: &Outcome,
        case: &Case,
        plain: &PlainCase,
    ) -> Result<bool> {
        if let (Cause::Mismatch(_), Some(output)) = (&outcome.cause, &outcome.evidence.file) {
            for accepted in cases::accepted::outputs(case, &plain.input)? {
                if xtask_judge::agree(&self.setup.rules, &accepted, output)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A shape that was too loose may have made the case, and been mended since.
    fn question_counterexample(&self, outcome: Outcome, case: &Case, plain: &PlainCase) -> Outcome {
        let is_illegal = |shape: &Shape| {
            std::fs::read(&plain.input).is_ok_and(|input| shape.validate(&input).is_err())
        };
        if !outcome.verdict().is_pass()
            && case.is_counterexample()
            && self.any_shape().is_some_and(is_illegal)
        {
            return outcome.with_hint(Hint::StaleCounterexample(case.files().cloned().collect()));
        }
        outcome
    }

    fn name_the_test(
        &self,
        worker: &mut Worker,
        solution: &BuiltSolution,
        case: &PlainCase,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let Cause::Mismatch(mismatch) = &mut outcome.cause else { return Ok(()) };
        let (Some(shape), Some(answer), Some(output)) =
            (self.any_shape(), &case.answer, &outcome.evidence.file)
        else {
            return Ok(());
        };
        let lines_printed_on = |input: &str| {
            let first_tests = PlainCase::new(worker.write_input(input.as_bytes())?, None);
            let ran = self.judge(worker, solution, &first_tests)?;
            let output = ran.evidence.file.as_ref().filter(|_| ran.verdict().is_pass());
            let output = output.map(std::fs::read_to_string).and_then(Result::ok);
            Ok(output.map(|output| output.lines().count()))
        };
        mismatch.test =
            failed_test::find(shape, mismatch, [&case.input, answer, output], lines_printed_on)?;
        Ok(())
    }

    /// Converts a generated input in place, so that every program sees the same bytes.
    fn make_plain(&self, made: GeneratedInput) -> Result<GeneratedInput> {
        if let GeneratedInput::File(file) = &made
            && !encoding::is_plain(file, self.line_ends())?
        {
            let copy = file.with_extension("plain");
            encoding::copy_plain(file, &copy, self.line_ends())
                .context("cannot read the generator's output")?;
            std::fs::rename(copy, file)?;
        }
        Ok(made)
    }

    fn program(&self, role: Role) -> Option<&Program> {
        Some(&ready(self.jury.get(&role)?)?.program)
    }

    fn line_ends(&self) -> LineEnds {
        if self.setup.rules.compare == Compare::Exact && !self.has(Role::Checker) {
            LineEnds::Keep
        } else {
            LineEnds::Unix
        }
    }
}

fn ready(built: &Built) -> Option<&Executable> {
    match built {
        Built::Ready(executable) => Some(executable),
        Built::Failed(_) => None,
    }
}

/// Gives a way to make `count` workers that share the machine.
fn workers(count: usize) -> impl Fn(&Cancel) -> Result<Worker> + Sync {
    let crowd = Crowd::of(count);
    move |cancel| Worker::new(crowd.clone(), cancel)
}

pub(crate) fn lone_worker(cancel: &Cancel) -> Result<Worker> {
    workers(1)(cancel)
}
