//! What `new` and `listen` say of a problem that they made, and the next steps.

use super::create::NewProblem;
use crate::terminal::{result, warning};
use xtask_base::text::{self, show_path};

pub(crate) fn created(problem: &NewProblem) -> anyhow::Result<()> {
    let title = match &problem.title {
        Some(title) => format!(" ({})", text::clip(&text::escape(title), 80)),
        None => String::new(),
    };
    result(format!(
        "created {}{title}, with {} in {}",
        show_path(&problem.folder),
        text::count(problem.samples, "sample"),
        show_path(&problem.tests),
    ))?;
    for oddity in &problem.oddities {
        warning(format!("{}: {}", problem.name, oddity));
    }
    own_steps(problem).iter().try_for_each(|step| result(format!("  {step}")))
}

/// These are the same for each problem of a contest, and so are said only of its first.
pub(crate) fn usual_steps(problem: &NewProblem) -> anyhow::Result<()> {
    let NewProblem { name, folder, .. } = problem;
    let tool = text::invocation();
    let mut steps = Vec::new();
    if problem.samples > 0 && !problem.is_interactive {
        steps.push(format!("copy the problem's page (Ctrl-A, Ctrl-C), and run `{tool} draft`"));
    }
    steps.push(format!("write {}", show_path(&folder.join("src").join("main.rs"))));
    steps.push(format!("{tool} judge {name}"));
    let or_by_hand = if problem.is_standalone { ", or paste main.rs as it is" } else { "" };
    steps.push(format!("{tool} submit {name}{or_by_hand}"));
    result(format!("next:\n  {}", steps.join("\n  ")))
}

fn own_steps(problem: &NewProblem) -> Vec<String> {
    let name = &problem.name;
    let tool = text::invocation();
    let mut steps = Vec::new();
    if !problem.named_files.is_empty() {
        let files = problem.named_files.join(" and ");
        steps.push(format!("keep to the named files ({files}): the judge uses them too"));
    }
    if problem.is_interactive {
        let tests = show_path(&problem.tests);
        steps.push(format!(
            "it is interactive: `{tool} add {name} interact`, and write the judge's side"
        ));
        steps.push(format!(
            "samples show a dialogue: in {tests}, make each .in what your interactor reads"
        ));
    } else if problem.may_need_tolerance {
        steps.push(format!(
            "answers have decimals: if the statement allows an error, `{}`",
            text::set_command(name, "compare", "float:1e-6"),
        ));
    }
    if problem.needs_cases {
        steps.push(format!("it needs a case: `{tool} add {name} case`"));
    }
    steps
}
