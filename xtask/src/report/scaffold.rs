//! What was added to the workspace, and the next steps.

use crate::model::{Addition, FileOrigin, NewProblem, Role, ScaffoldEvent};
use crate::terminal::{help, result, say, warning};
use crate::text::{self, show_path};

pub fn print(event: &ScaffoldEvent) -> anyhow::Result<()> {
    match event {
        ScaffoldEvent::Created(problem) => print_created(problem),
        ScaffoldEvent::AlreadyHere { name, samples: 0 } => {
            result(format!("{name} is already here; nothing was changed"))
        }
        ScaffoldEvent::AlreadyHere { name, samples } => {
            result(format!("{name} is already here; added {}", text::count(*samples, "sample")))
        }
        ScaffoldEvent::InArchive { name, folder } => {
            result(format!("{name} is archived, in {}; nothing was changed", show_path(folder)))?;
            help(format!("`{} archive --restore {name}` brings it back", text::invocation()));
            Ok(())
        }
        ScaffoldEvent::Added { problem, addition, file, origin } => {
            result(show_path(file))?;
            let first = match origin {
                FileOrigin::Template => "write it, then run",
                FileOrigin::Copy => "run",
                FileOrigin::WasThere => "it was there already and is now registered; run",
            };
            say(format!("next: {first} `{}`", command_that_uses(addition, problem)));
            Ok(())
        }
        ScaffoldEvent::ShapeStarted { problem, file } => {
            result(show_path(file))?;
            let tool = text::invocation();
            say(format!(
                "next: write it, then run `{tool} probe {problem}` or `{tool} stress {problem}`"
            ));
            Ok(())
        }
        ScaffoldEvent::Stored(file) => result(show_path(file)),
        ScaffoldEvent::CasesAdded { folder, added, without_answer, known } => {
            let mut line =
                format!("added {} to {}", text::count(*added, "case"), show_path(folder));
            if *without_answer > 0 {
                line += &format!(", {without_answer} without an answer");
            }
            if *known > 0 {
                line += &format!("; it had {known} already");
            }
            result(line)
        }
        ScaffoldEvent::Archived(problems) => print_moved("archived", problems),
        ScaffoldEvent::Restored(problems) => print_moved("restored", problems),
    }
}

fn print_moved(verb: &str, problems: &[(String, std::path::PathBuf)]) -> anyhow::Result<()> {
    for (name, folder) in problems {
        result(format!("{verb} {name} to {}", show_path(folder)))?;
    }
    Ok(())
}

fn command_that_uses(addition: &Addition, problem: &str) -> String {
    let tool = text::invocation();
    match addition {
        Addition::Jury(Role::Generator) | Addition::Rival { is_reference: true, .. } => {
            format!("{tool} stress {problem}")
        }
        Addition::Jury(Role::Validator) | Addition::Rival { .. } => {
            format!("{tool} judge {problem} --rivals")
        }
        Addition::Jury(_) => format!("{tool} judge {problem}"),
    }
}

fn print_created(problem: &NewProblem) -> anyhow::Result<()> {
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
    result(format!("next:\n  {}", next_steps(problem).join("\n  ")))
}

fn next_steps(problem: &NewProblem) -> Vec<String> {
    let NewProblem { name, folder, .. } = problem;
    let tool = text::invocation();
    let mut steps = vec![format!("write {}", show_path(&folder.join("src").join("main.rs")))];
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
            "answers have decimals: if the statement allows an error, \
             set compare = \"float:1e-6\" in {}",
            show_path(&folder.join("Cargo.toml")),
        ));
    }
    if problem.needs_cases {
        steps.push(format!("{tool} add {name} case"));
    }
    steps.push(format!("{tool} judge {name}"));
    steps.push(format!("{tool} bundle {name} --copy"));
    steps
}
