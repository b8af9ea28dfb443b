//! Tells which folders are mods, or were meant to be, and which of their files nothing reads.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::BASE_PACK;
use super::file_roles::{FileRole, SkippedFile, explain_ending, intended_name};
use crate::base::source::{Diagnostic, canonical_path, display_path, has_ignored_name};

pub(super) const MANIFEST: &str = "pack.toml";
/// Where a mod keeps its scenarios.
pub const SCENARIO_FOLDER: &str = "tests/scenarios";
/// The folders of a mod whose files are read.
const SOURCE_FOLDERS: [&str; 3] = ["data", "scripts", SCENARIO_FOLDER];
/// Other tools fill these with more files than are worth searching.
const TOOL_FOLDERS: [&str; 2] = ["node_modules", "target"];
/// Ends the search of a folder that is no mod's, such as a home folder.
const MAX_SEARCHED_FOLDERS: usize = 1000;
/// How far below a mod's folder a misplaced file is looked for.
const MISPLACED_FILE_DEPTH: usize = 3;

/// Whether a folder has `data/pack.toml` or `data/<pack>/pack.toml`.
pub fn is_mod(folder: &Path) -> bool {
    let data = folder.join("data");
    let has_manifest = |folder: &Path| folder.join(MANIFEST).exists();
    has_manifest(&data) || entries(&data).iter().any(|pack| has_manifest(pack))
}

/// Whether a folder is a mod, or would be if its manifest had the right name and place.
pub fn is_meant_as_mod(folder: &Path) -> bool {
    is_mod(folder) || misplaced_manifest(folder).is_some()
}

fn misplaced_manifest(folder: &Path) -> Option<PathBuf> {
    let is_data_folder = |path: &Path| intended_name(path) == "data";
    let mut candidates = Vec::new();
    for data in entries(folder).iter().filter(|path| is_data_folder(path)) {
        for entry in entries(data) {
            candidates.extend(entries(&entry));
            candidates.push(entry);
        }
    }
    if let Some(found) = candidates.iter().find(|path| is_meant_as_manifest(path)) {
        return Some(found.clone());
    }
    // In `data` or `data/NAME`, a manifest is where it belongs, and its mod is further up.
    let resolved = canonical_path(folder);
    if resolved.ancestors().take(2).any(is_data_folder) {
        return None;
    }
    entries(folder)
        .into_iter()
        .find(|path| holds_manifest(path))
}

/// For a file in `data`, where the name is evidence enough.
fn is_meant_as_manifest(path: &Path) -> bool {
    intended_name(path) == MANIFEST || holds_manifest(path)
}

fn holds_manifest(path: &Path) -> bool {
    intended_name(path).starts_with("pack")
        && FileRole::of_contents(path) == Some(FileRole::Manifest)
}

/// The error for a folder that was given as a mod and is none.
pub fn not_a_mod(folder: &Path) -> Diagnostic {
    let path = display_path(folder);
    if !folder.exists() {
        return Diagnostic::error(text!("there is no folder {path}", "文件夹 {path} 不存在"));
    }
    let error = Diagnostic::error(text!(
        "{path} is not a mod: it has no data/pack.toml",
        "{path} 不是扩展：缺少 data/pack.toml"
    ));
    if let Some(manifest) = misplaced_manifest(folder) {
        let found = display_path(&manifest);
        let help = text!(
            "it has {found}: rename that to data/pack.toml",
            "其中有 {found}：请将它改名为 data/pack.toml"
        );
        return explain_ending(error.help(help), &manifest);
    }
    let inner_mod = mods_below(folder, 1).into_iter().next();
    let help = match inner_mod.or_else(|| enclosing_mod(folder)) {
        Some(other) => {
            let other = display_path(&other);
            text!("did you mean the mod {other}?", "是否想指定扩展 {other}？")
        }
        None => text!("`sgs new DIR` starts a mod", "可用 `sgs new DIR` 新建扩展"),
    };
    error.help(help)
}

/// The nearest folder that [is meant as a mod](is_meant_as_mod) and is or holds `path`. It is spelt
/// as `path` is where that can be done.
pub fn enclosing_mod(path: &Path) -> Option<PathBuf> {
    // The ancestors of a path with `..` in it are not the folders that hold it.
    let absolute = match std::path::absolute(path) {
        Ok(absolute) if !absolute.iter().any(|part| part == "..") => absolute,
        _ => canonical_path(path),
    };
    let mod_folder = absolute
        .ancestors()
        .find(|folder| is_meant_as_mod(folder))?;
    let mod_folder = canonical_path(mod_folder);
    for spelling in path.ancestors().chain([Path::new(".")]) {
        if canonical_path(spelling) == mod_folder {
            return Some(spelling.to_owned());
        }
    }
    Some(mod_folder)
}

/// The folders meant as mods that are at most `depth` levels below a folder, nearest first.
pub fn mods_below(folder: &Path, depth: usize) -> Vec<PathBuf> {
    search(folder, depth, &[]).mods
}

/// The files below a folder that seem to be meant for a mod, but for those of the mods in it.
pub fn loose_files(folder: &Path) -> Vec<SkippedFile> {
    files_meant_for_a_mod(folder, &[])
}

/// The files of a mod that seem to be meant for it, and are outside the folders that are read.
pub fn misplaced_files(mod_folder: &Path) -> Vec<SkippedFile> {
    // The folder of the bundled packs is also that of this program, with its tests and templates.
    if mod_folder
        .join("data")
        .join(BASE_PACK)
        .join(MANIFEST)
        .exists()
    {
        return Vec::new();
    }
    // Where letter case makes no difference, this finds `Scripts` too.
    let read_folders = SOURCE_FOLDERS.map(|name| canonical_path(&mod_folder.join(name)));
    files_meant_for_a_mod(mod_folder, &read_folders)
}

fn files_meant_for_a_mod(folder: &Path, left_out: &[PathBuf]) -> Vec<SkippedFile> {
    let mut skipped = Vec::new();
    for path in search(folder, MISPLACED_FILE_DEPTH, left_out).files {
        if let Some(role) = FileRole::of_contents(&path) {
            skipped.push(SkippedFile { path, role });
        }
    }
    skipped
}

#[derive(Default)]
struct SearchResult {
    mods: Vec<PathBuf>,
    /// Those outside the mods.
    files: Vec<PathBuf>,
}

/// Searches level by level, so that one huge folder can't hide what is near. The paths in
/// `left_out` are canonical.
fn search(start: &Path, max_depth: usize, left_out: &[PathBuf]) -> SearchResult {
    let mut found = SearchResult::default();
    let mut queue = VecDeque::from([(start.to_owned(), 0)]);
    for _ in 0..MAX_SEARCHED_FOLDERS {
        let Some((folder, depth)) = queue.pop_front() else {
            break;
        };
        if depth > 0 && is_meant_as_mod(&folder) {
            found.mods.push(folder);
            continue;
        }
        for path in entries(&folder) {
            if !path.is_dir() {
                found.files.push(path);
            } else if depth < max_depth && is_searched(&path, left_out) {
                queue.push_back((path, depth + 1));
            }
        }
    }
    found
}

fn is_searched(folder: &Path, left_out: &[PathBuf]) -> bool {
    let is_of_a_tool = TOOL_FOLDERS.iter().any(|name| folder.ends_with(name));
    !is_of_a_tool && !left_out.contains(&canonical_path(folder))
}

/// What a folder holds that is not hidden, in order. Empty if it can't be read.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !has_ignored_name(path));
    paths.sort();
    paths
}
