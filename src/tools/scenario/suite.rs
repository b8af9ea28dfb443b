//! Finding scenarios, and the mods that they need, from paths. Nothing here needs loaded content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::format::SCENARIO_FILE;
use crate::base::source::{
    Diagnostic, Location, SourceFile, at_start_of, canonical_path, find_files, has_extension,
};
use crate::engine::content::{
    FileRole, Node, SCENARIO_FOLDER, SkippedFile, enclosing_mod, is_meant_as_mod, misplaced_files,
};

/// One test case: a scenario as written, or a file that can't be read as scenarios.
pub struct ScenarioSource {
    pub name: String,
    pub path: PathBuf,
    /// The mod that the file is in.
    pub(super) mod_folder: Option<PathBuf>,
    /// The `[[scenario]]` table, or the mistakes in its form.
    pub(super) body: Result<Node, Vec<Diagnostic>>,
    pub location: Option<Location>,
}

/// The scenarios that were found under some paths.
#[derive(Default)]
pub struct Suite {
    pub cases: Vec<ScenarioSource>,
    /// The mods that must be loaded to run them.
    pub mods: Vec<PathBuf>,
    /// The files and folders that scenarios are read from.
    pub searched_paths: Vec<PathBuf>,
    /// Paths that are missing or can't be searched.
    pub problems: Vec<Diagnostic>,
    /// Files that seem to be meant for the mods or the suite, and add nothing to them.
    pub warnings: Vec<Diagnostic>,
}

impl Suite {
    /// Each path is a file, a folder of files, or a mod.
    pub fn find(paths: &[PathBuf]) -> Suite {
        let mut suite = Suite::default();
        let mut seen_files = FxHashSet::default();
        let mut skipped_files = Vec::new();
        for path in paths {
            for file in suite.scenario_files(path, &mut skipped_files) {
                let is_new = seen_files.insert(canonical_path(&file));
                if is_new {
                    suite.add_file(&file);
                }
            }
        }
        for skipped in skipped_files {
            // Another of the paths may have led to it, and then it is read or named already.
            let is_new = seen_files.insert(canonical_path(&skipped.path));
            if is_new {
                suite.warnings.push(skipped.warning());
            }
        }
        suite
    }

    /// The text of the files that the scenarios are in.
    pub fn text(&self) -> String {
        let locations = self.cases.iter().filter_map(|case| case.location.as_ref());
        let files = locations.map(|location| &location.file);
        let mut texts = files
            .dedup_by(|a, b| Arc::ptr_eq(a, b))
            .map(|file| &file.text);
        texts.join("\n")
    }

    fn add_file(&mut self, file: &Path) {
        let mod_folder = enclosing_mod(file);
        if let Some(folder) = &mod_folder {
            self.add_mod(folder);
        }
        let cases = read_cases(file, SourceFile::read(file), mod_folder);
        if cases.is_empty() {
            let message = text!(
                "this file has no `[[scenario]]`",
                "此文件中没有 `[[scenario]]`"
            );
            self.warnings
                .push(at_start_of(file, Diagnostic::warning(message)));
        }
        self.cases.extend(cases);
    }

    fn add_mod(&mut self, folder: &Path) {
        if !self.mods.iter().any(|known| known == folder) {
            self.mods.push(folder.to_owned());
        }
    }

    /// The files that a path stands for. It also records the path's mod, and any problem with it.
    fn scenario_files(&mut self, path: &Path, skipped: &mut Vec<SkippedFile>) -> Vec<PathBuf> {
        let folder = if is_meant_as_mod(path) {
            skipped.extend(misplaced_files(path));
            path.join(SCENARIO_FOLDER)
        } else {
            path.into()
        };
        self.searched_paths.push(folder.clone());
        if !path.exists() {
            let path = path.display();
            let message = text!("there is no file or folder {path}", "{path} 不存在");
            self.problems.push(Diagnostic::error(message));
            return Vec::new();
        }
        if !path.is_dir() {
            return vec![path.into()];
        }
        let mod_folder = enclosing_mod(path);
        if let Some(mod_folder) = &mod_folder {
            self.add_mod(mod_folder);
        }
        if !folder.exists() {
            return Vec::new();
        }
        let mut files = Vec::new();
        for file in find_files(&folder, &mut self.problems) {
            if has_extension(&file, "toml") {
                if is_among_scenarios(&file, mod_folder.as_deref()) {
                    files.push(file);
                }
            } else if let Some(role) = FileRole::among_sources(&file, FileRole::Scenarios)
                && is_among_scenarios(&file, mod_folder.as_deref())
            {
                skipped.push(SkippedFile { path: file, role });
            }
        }
        files
    }
}

/// `searched_mod` is the mod around the folder in which the file was found.
fn is_among_scenarios(file: &Path, searched_mod: Option<&Path>) -> bool {
    match enclosing_mod(file) {
        // Of a mod further down, only the scenarios are wanted, and not its data.
        Some(inner_mod) if Some(inner_mod.as_path()) != searched_mod => {
            file.starts_with(inner_mod.join(SCENARIO_FOLDER))
        }
        _ => true,
    }
}

/// A mistake fails the scenario that it is in, and leaves the others to run. Mistakes that are in
/// no scenario become a failing case of their own, which is named after the file.
fn read_cases(
    path: &Path,
    file: Result<Arc<SourceFile>, Diagnostic>,
    mod_folder: Option<PathBuf>,
) -> Vec<ScenarioSource> {
    let mut mistakes = Vec::new();
    let mut cases = Vec::new();
    match file {
        Ok(file) => {
            let document = Node::parse(&file, &SCENARIO_FILE, &mut mistakes);
            Diagnostic::sort(&mut mistakes);
            // From the last to the first, each scenario takes the mistakes that follow its start.
            for node in document.list("scenario").iter().rev() {
                cases.push(ScenarioSource {
                    name: match node.string("name") {
                        Some(name) => name.to_owned(),
                        None => path.display().to_string(),
                    },
                    path: path.into(),
                    mod_folder: mod_folder.clone(),
                    body: take_body(node, &mut mistakes),
                    location: Some(node.location.clone()),
                });
            }
        }
        Err(unreadable) => mistakes.push(unreadable),
    }
    if let Some(first) = mistakes.first() {
        cases.push(ScenarioSource {
            name: path.display().to_string(),
            path: path.into(),
            mod_folder,
            location: first.location.clone(),
            body: Err(mistakes),
        });
    }
    cases.reverse();
    cases
}

/// The scenario, or else the mistakes from its start onward, which are removed from `mistakes`.
fn take_body(scenario: &Node, mistakes: &mut Vec<Diagnostic>) -> Result<Node, Vec<Diagnostic>> {
    let start = scenario.location.span.start;
    let is_inside = |mistake: &mut Diagnostic| {
        let location = mistake.location.as_ref();
        location.is_some_and(|location| location.span.start >= start)
    };
    let own_mistakes: Vec<Diagnostic> = mistakes.extract_if(.., is_inside).collect();
    if own_mistakes.is_empty() {
        Ok(scenario.clone())
    } else {
        Err(own_mistakes)
    }
}

impl ScenarioSource {
    pub(super) fn from_text(path: &str, text: &str) -> Vec<ScenarioSource> {
        let file = SourceFile::decode(path.into(), text.as_bytes());
        read_cases(Path::new(path), file, None)
    }

    /// Whether the name contains `text` or the file is called so, in any letter case.
    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let file = self.path.file_stem().unwrap_or_default().to_string_lossy();
        self.name.to_lowercase().contains(&text) || file.to_lowercase() == text
    }
}
