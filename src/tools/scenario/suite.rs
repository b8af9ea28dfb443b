//! From paths to scenarios and the mods that they need. Nothing here needs loaded content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::format::SCENARIO_FILE;
use crate::base::source::{Diagnostic, Location, SourceFile, find_files, has_extension};
use crate::engine::content::{Node, is_mod};

const MOD_SCENARIOS: &str = "tests/scenarios";

/// One scenario as written, or a file that can't be read as scenarios.
pub struct ScenarioSource {
    pub name: String,
    pub path: PathBuf,
    /// The mod that the file is in.
    pub(super) home: Option<PathBuf>,
    pub(super) body: Result<Node, Vec<Diagnostic>>,
    pub location: Option<Location>,
}

#[derive(Default)]
pub struct Suite {
    pub cases: Vec<ScenarioSource>,
    pub mods: Vec<PathBuf>,
    /// The files and folders that scenarios are read from.
    pub places: Vec<PathBuf>,
    /// Paths that are missing or can't be searched.
    pub problems: Vec<Diagnostic>,
}

impl Suite {
    /// Each path is a file, a folder of files, or a mod.
    pub fn find(paths: &[PathBuf]) -> Suite {
        let (mut suite, mut seen) = (Suite::default(), rustc_hash::FxHashSet::default());
        for path in paths {
            for file in suite.files_of(path) {
                if seen.insert(identity(&file)) {
                    let home = mod_around(&file);
                    suite.need(home.as_deref());
                    suite
                        .cases
                        .extend(read_cases(&file, SourceFile::read(&file), home));
                }
            }
        }
        suite
    }

    fn need(&mut self, folder: Option<&Path>) {
        self.mods.extend(
            folder
                .filter(|folder| !self.mods.iter().any(|known| known == folder))
                .map(Path::to_owned),
        );
    }

    fn files_of(&mut self, path: &Path) -> Vec<PathBuf> {
        let folder = if is_mod(path) {
            path.join(MOD_SCENARIOS)
        } else {
            path.into()
        };
        self.places.push(folder.clone());
        if !path.exists() {
            let path = path.display();
            self.problems.push(Diagnostic::error(text!(
                "there is no file or folder {path}",
                "{path} 不存在"
            )));
            return Vec::new();
        }
        if !path.is_dir() {
            return vec![path.into()];
        }
        let home = mod_around(path);
        self.need(home.as_deref());
        let mut files = if folder.exists() {
            find_files(&folder, &mut self.problems)
        } else {
            Vec::new()
        };
        // Of a mod further down, only the scenarios are wanted, and not its data.
        let is_scenario = |file: &Path| {
            let inner = mod_around(file).filter(|inner| Some(inner) != home.as_ref());
            inner.is_none_or(|inner| file.starts_with(inner.join(MOD_SCENARIOS)))
        };
        files.retain(|file| has_extension(file, "toml") && is_scenario(file));
        files
    }
}

pub(super) fn identity(path: &Path) -> PathBuf {
    // It may be shown, and on Windows the standard library's would start with `\\?\`.
    dunce::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// The nearest mod that is or holds `path`, spelt as `path` is where that can be done.
fn mod_around(path: &Path) -> Option<PathBuf> {
    let home = std::path::absolute(path)
        .ok()
        .filter(|path| !path.iter().any(|part| part == ".."));
    let home = home
        .unwrap_or_else(|| identity(path))
        .ancestors()
        .find(|folder| is_mod(folder))
        .map(identity)?;
    let mut spellings = path.ancestors().chain([Path::new(".")]);
    Some(
        spellings
            .find(|folder| identity(folder) == home)
            .map_or_else(|| home.clone(), Path::to_owned),
    )
}

/// A mistake fails the scenario that it is in, and leaves the others to run.
fn read_cases(
    path: &Path,
    file: Result<Arc<SourceFile>, Diagnostic>,
    home: Option<PathBuf>,
) -> Vec<ScenarioSource> {
    let case = |name: Option<&str>, location, body| {
        let name = name.map_or_else(|| path.display().to_string(), str::to_owned);
        ScenarioSource {
            name,
            path: path.into(),
            home: home.clone(),
            body,
            location,
        }
    };
    let (mut mistakes, mut cases) = (Vec::new(), Vec::new());
    match file {
        Ok(file) => {
            let document = Node::parse(&file, &SCENARIO_FILE, &mut mistakes);
            Diagnostic::sort(&mut mistakes);
            for node in document.list("scenario").iter().rev() {
                let start = node.location.span.start;
                let inside = |mistake: &mut Diagnostic| {
                    mistake
                        .location
                        .as_ref()
                        .is_some_and(|at| at.span.start >= start)
                };
                let own: Vec<_> = mistakes.extract_if(.., inside).collect();
                let body = if own.is_empty() {
                    Ok(node.clone())
                } else {
                    Err(own)
                };
                cases.push(case(node.string("name"), Some(node.location.clone()), body));
            }
        }
        Err(unreadable) => mistakes.push(unreadable),
    }
    if let Some(first) = mistakes.first() {
        cases.push(case(None, first.location.clone(), Err(mistakes)));
    }
    cases.reverse();
    cases
}

impl ScenarioSource {
    pub(super) fn from_text(path: &str, text: &str) -> Vec<ScenarioSource> {
        read_cases(
            Path::new(path),
            SourceFile::decode(path.into(), text.as_bytes()),
            None,
        )
    }

    /// Whether the name contains `text` or the file is called so, in any letter case.
    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let file = self.path.file_stem().unwrap_or_default().to_string_lossy();
        self.name.to_lowercase().contains(&text) || file.to_lowercase() == text
    }
}
