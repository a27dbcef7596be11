//! What `list` prints.

use crate::report::json;
use crate::terminal::style::{BOLD, DIM, pad, paint, widest};
use anstyle::Style;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;
use xtask_base::text;
use xtask_base::units::show_duration;
use xtask_judge::{Role, Rules};

const GAP: &str = "  ";
/// A column that would have to be cut below this says nothing, and is left out instead.
const LEAST_CUT_WIDTH: usize = 10;

pub(crate) struct ListedProblem {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub folder: PathBuf,
    pub tests: PathBuf,
    pub rules: Rules,
    pub cases: usize,
    pub jury: Vec<Role>,
    pub has_shape: bool,
    pub rivals: Vec<String>,
}

struct Column {
    /// The heading, and then one for each problem.
    cells: Vec<String>,
    width: usize,
    can_be_cut: bool,
}

/// `COLUMNS`, or else the width of the terminal on stdout. A pipe has no limit.
pub(crate) fn terminal_width() -> Option<usize> {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    stated.filter(|&columns| columns > 0).or_else(measured)
}

pub(crate) fn write_table(
    out: &mut dyn Write,
    problems: &[ListedProblem],
    width: Option<usize>,
) -> io::Result<()> {
    let columns = fit(columns(problems), width.unwrap_or(usize::MAX));
    for line in 0..=problems.len() {
        let mut cells = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let mut cell = cut(&column.cells[line], column.width);
            if index + 1 < columns.len() {
                cell = pad(&cell, column.width);
            }
            let style = match (line, index) {
                (0, _) => DIM,
                (_, 0) => BOLD,
                _ => Style::new(),
            };
            cells.push(paint(style, cell));
        }
        writeln!(out, "{}", cells.join(GAP))?;
    }
    Ok(())
}

pub(crate) fn write_rows(out: &mut dyn Write, problems: &[ListedProblem]) -> io::Result<()> {
    for problem in problems {
        let fields = [
            ("problem", json!(problem.name)),
            ("title", json!(problem.title)),
            ("url", json!(problem.url)),
            ("folder", json!(problem.folder.to_string_lossy())),
            ("tests", json!(problem.tests.to_string_lossy())),
            ("time_limit_ms", json!(problem.rules.time_limit.as_micros() as f64 / 1000.0)),
            ("memory_limit_kib", json!(problem.rules.memory_limit.0 >> 10)),
            ("cases", json!(problem.cases)),
            ("jury", json!(jury(problem))),
            ("rivals", json!(problem.rivals)),
        ];
        json::write_row(out, "problem", &fields)?;
    }
    Ok(())
}

fn columns(problems: &[ListedProblem]) -> Vec<Column> {
    const MOST_TITLE_CHARACTERS: usize = 40;
    let whole = |heading: &str, cell: &dyn Fn(&ListedProblem) -> String| {
        let or_dash = |text: String| if text.is_empty() { "-".into() } else { text::escape(text) };
        let mut cells = vec![heading.to_owned()];
        cells.extend(problems.iter().map(cell).map(or_dash));
        Column { width: widest(&cells), cells, can_be_cut: false }
    };
    let cuttable = |column| Column { can_be_cut: true, ..column };
    vec![
        whole("problem", &|problem| problem.name.clone()),
        cuttable(whole("title", &|problem| {
            text::clip(problem.title.as_deref().unwrap_or_default(), MOST_TITLE_CHARACTERS)
        })),
        whole("limits", &|problem| {
            format!("{}, {}", show_duration(problem.rules.time_limit), problem.rules.memory_limit)
        }),
        whole("cases", &|problem| format!("{:>5}", problem.cases)),
        cuttable(whole("jury", &|problem| jury(problem).join(" "))),
        cuttable(whole("rivals", &|problem| problem.rivals.join(" "))),
    ]
}

fn jury(problem: &ListedProblem) -> Vec<&str> {
    let programs = problem.jury.iter().map(|role| role.stem());
    programs.chain(problem.has_shape.then_some("shape")).collect()
}

/// Leaves out columns from the right until the rest can fit, and then narrows the widest of them.
/// The names always stay whole.
fn fit(mut columns: Vec<Column>, width: usize) -> Vec<Column> {
    let total = |columns: &[Column], width_of: fn(&Column) -> usize| {
        columns.iter().map(width_of).sum::<usize>() + GAP.len() * (columns.len() - 1)
    };
    while columns.len() > 1 && total(&columns, Column::least_width) > width {
        columns.pop();
    }
    while total(&columns, |column| column.width) > width {
        let roomy = columns.iter_mut().filter(|column| column.width > column.least_width());
        let Some(widest) = roomy.max_by_key(|column| column.width) else { break };
        widest.width -= 1;
    }
    columns
}

impl Column {
    fn least_width(&self) -> usize {
        if self.can_be_cut { self.width.min(LEAST_CUT_WIDTH) } else { self.width }
    }
}

/// At most `width` columns of the terminal, with the mark among them.
fn cut(cell: &str, width: usize) -> String {
    if cell.width() <= width {
        return cell.to_owned();
    }
    let starts = cell.char_indices().map(|(end, _)| &cell[..end]);
    let longest = starts.take_while(|start| start.width() + text::CUT.width() <= width).last();
    format!("{}{}", longest.unwrap_or_default(), text::CUT)
}
