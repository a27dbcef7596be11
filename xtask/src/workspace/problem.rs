//! One problem's crate: its main, its jury programs and its rivals.

use super::cargo::{Dependency, Package};
use super::problem_settings::{self, Expectations};
use super::programs::{Found, Programs, Seat};
use super::{Site, Source, Workspace};
use crate::model::{Expectation, Settings, SolutionName};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};
use xtask_judge::Role;

#[derive(Clone)]
pub(crate) struct Problem {
    pub name: String,
    pub folder: PathBuf,
    /// Where its cases are read from. [`Problem::own_tests`] is where they may be written.
    pub tests: PathBuf,
    pub settings: Settings,
    expectations: Expectations,
    pub site: Site,
    /// The packages that its manifest names.
    pub dependencies: Vec<Dependency>,
    pub main: Solution,
    /// In natural order.
    pub rivals: Vec<Solution>,
    programs: Programs,
}

/// The main, a rival, or a command that stands in for them.
#[derive(Clone)]
pub(crate) struct Solution {
    pub name: SolutionName,
    pub source: Source,
    pub expectation: Expectation,
}

impl Solution {
    pub(crate) fn command(command: &str) -> Self {
        Self {
            name: SolutionName::Command(command.into()),
            source: Source::Command(command.into()),
            expectation: Expectation::default(),
        }
    }
}

impl Problem {
    pub(super) fn load(workspace: &Workspace, package: &Package) -> Result<Self> {
        Self::read(workspace, package, &package.metadata)
            .with_context(|| format!("in {}", show_path(&package.manifest_path)))
    }

    pub(super) fn read(workspace: &Workspace, package: &Package, metadata: &Value) -> Result<Self> {
        let (settings, expectations) = problem_settings::read(metadata)?;
        let folder = package.folder().to_owned();
        let programs = Programs::find(package, &workspace.settings.languages);
        let rival = |found: &Found| {
            let Seat::Rival(name) = &found.seat else { return None };
            Some(Solution {
                name: SolutionName::Rival(name.clone()),
                source: found.source.clone()?,
                expectation: expectations.get(name).cloned().unwrap_or_default(),
            })
        };
        let mut rivals: Vec<_> = programs.found.iter().filter_map(rival).collect();
        rivals.sort_by(|a, b| alphanumeric_sort::compare_str(a.name.as_str(), b.name.as_str()));
        let main = Solution {
            name: SolutionName::Main,
            source: Source::Target(package.main().context("the crate has no binary")?.clone()),
            expectation: Expectation::default(),
        };
        Ok(Self {
            name: package.name.clone(),
            folder,
            tests: match &settings.tests {
                Some(path) => workspace.root.join(path),
                None => workspace.tests_folder(&package.name),
            },
            site: workspace.settings.sites.of(settings.site.as_deref(), settings.url.as_deref())?,
            dependencies: package.dependencies.clone(),
            settings,
            expectations,
            main,
            rivals,
            programs,
        })
    }

    pub(crate) fn solution(&self, name: &SolutionName) -> Result<&Solution> {
        if let SolutionName::Rival(name) = name {
            self.source_of(&Seat::Rival(name.clone()))?;
        }
        let mut all = std::iter::once(&self.main).chain(&self.rivals);
        if let Some(solution) = all.find(|solution| solution.name == *name) {
            return Ok(solution);
        }
        self.mention_strays("rivals");
        if Path::new(name.as_str()).is_file() {
            return Err(fixable(
                format!("`{}` is a file, and not the name of a rival", name.as_str()),
                "`judge`, `stress` and `probe` take a file with --command",
            ));
        }
        let rivals = self.rivals.iter().map(|rival| rival.name.as_str());
        Err(text::unknown("rival", name.as_str(), rivals))
    }

    /// Fails if the setting `tests` names a place that is not there.
    pub(crate) fn check_tests_exist(&self) -> Result<()> {
        if self.settings.tests.is_none() || self.tests.exists() {
            return Ok(());
        }
        let cause =
            format!("{}'s `tests` is {}, which does not exist", self.name, show_path(&self.tests));
        let command = text::set_command(&self.name, "tests", "PATH");
        Err(fixable(cause, format!("put the cases there, or run `{command}`")))
    }

    /// The folder that cases are written to. Fails if the setting `tests` has put them elsewhere.
    pub(crate) fn own_tests(&self) -> Result<&Path> {
        if self.settings.tests.is_none() {
            return Ok(&self.tests);
        }
        let place = show_path(&self.tests);
        let cause = format!("{}'s cases lie in {place}, where nothing is ever written", self.name);
        let command = text::set_command(&self.name, "tests", "");
        Err(fixable(cause, format!("`{command}` goes back to those in testdata/")))
    }

    /// The solution whose answers are trusted.
    pub(crate) fn reference(&self) -> Result<Option<&Solution>> {
        let name = self.settings.reference.as_deref().map(SolutionName::parse);
        let reference = name.map(|name| self.solution(&name)).transpose();
        reference.with_context(|| format!("in {}", show_path(&self.manifest())))
    }

    /// For a command that takes them all: fails if one would be passed over, or if the settings
    /// name one that does not exist.
    pub(crate) fn all_rivals(&self) -> Result<&[Solution]> {
        self.mention_strays("rivals");
        for found in &self.programs.found {
            if matches!(found.seat, Seat::Rival(_)) {
                self.source_of(&found.seat)?;
            }
        }
        self.check_rival_names()?;
        Ok(&self.rivals)
    }

    /// Fails if the settings name a rival that does not exist.
    pub(crate) fn check_rival_names(&self) -> Result<()> {
        let mut names = self.expectations.keys().chain(&self.settings.reference);
        let checked =
            names.try_for_each(|name| self.solution(&SolutionName::parse(name)).map(drop));
        checked.with_context(|| format!("in {}", show_path(&self.manifest())))
    }

    /// Warns of the files in `jury` or `rivals` that are not used.
    pub(crate) fn mention_strays(&self, folder: &str) {
        self.programs.mention_strays(&self.folder.join(folder));
    }

    pub(crate) fn jury(&self, role: Role) -> Result<Option<Source>> {
        if role == Role::Reference {
            return Ok(self.reference()?.map(|reference| reference.source.clone()));
        }
        self.source_of(&Seat::Jury(role))
    }

    /// The file of the program in this seat, even if it cannot be used yet.
    pub(crate) fn file_of(&self, seat: &Seat) -> Result<Option<&Path>> {
        Ok(self.occupant(seat)?.map(|found| found.path.as_path()))
    }

    /// Whether the manifest lists the file as a jury program or a rival.
    pub(crate) fn registers(&self, file: &Path) -> bool {
        let is_target = |found: &Found| matches!(found.source, Some(Source::Target(_)));
        self.programs.found.iter().any(|found| found.path == file && is_target(found))
    }

    pub(crate) fn main_file(&self) -> Option<&Path> {
        match &self.main.source {
            Source::Target(target) => Some(&target.src_path),
            Source::File(_) | Source::Command(_) => None,
        }
    }

    /// It need not exist.
    pub(crate) fn shape_file(&self) -> PathBuf {
        self.folder.join("jury").join("input.shape")
    }

    /// A file with nothing but comments, as `add shape` writes it, is no shape yet.
    pub(crate) fn has_shape(&self) -> bool {
        let file = self.shape_file();
        let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let text = super::source_file::read_text(&file);
        // One that cannot be read is left for its reader to complain of.
        file.exists() && (text.is_empty() || !text.lines().all(is_blank))
    }

    pub(crate) fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    /// A program that cannot be built is an error: ignoring it could give a false verdict.
    fn source_of(&self, seat: &Seat) -> Result<Option<Source>> {
        let Some(found) = self.occupant(seat)? else { return Ok(None) };
        if found.source.is_none() {
            let addition = match seat {
                Seat::Jury(role) => role.stem().to_owned(),
                Seat::Rival(name) => format!("rival {}", text::quote(name)),
            };
            let command = format!("{} add {} {addition}", text::invocation(), self.name);
            let file = show_path(&found.path);
            let cause = format!("{file} uses a library, but is not in the manifest");
            return Err(fixable(cause, format!("`{command}` registers it as it is")));
        }
        Ok(found.source.clone())
    }

    fn occupant(&self, seat: &Seat) -> Result<Option<&Found>> {
        let mut all = self.programs.found.iter().filter(|found| found.seat == *seat);
        let Some(first) = all.next() else { return Ok(None) };
        if let Some(second) = all.next() {
            let (one, other) = (show_path(&first.path), show_path(&second.path));
            let seat = match seat {
                Seat::Jury(role) => role.to_string(),
                Seat::Rival(name) => format!("rival `{name}`"),
            };
            let cause = format!("{one} and {other} are both the {seat}");
            return Err(fixable(cause, "delete one, or put `_` before its name to set it aside"));
        }
        Ok(Some(first))
    }
}
