//! The mods that a command finds by itself, around and below the current folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::base::source::{Diagnostic, canonical_path, display_path};
use crate::base::{Text, shell_line};
use crate::engine::content::{FileRole, enclosing_mod, is_mod, loose_files, mods_below, not_a_mod};

/// Enough for `mods/my_mod/my_mod`, as unpacking an archive leaves it.
const SEARCH_DEPTH: usize = 3;
/// The folders of a mod from which its author may run a command.
const MOD_SUBFOLDERS: [&str; 4] = ["data", "scripts", "tests", "scenarios"];

fn current_folder() -> &'static Path {
    Path::new(".")
}

/// The folder meant as a mod that is or holds the current folder. It is left out if one of `named`
/// is that folder or is inside it, since then the user has said which is meant.
pub fn surrounding_mod(named: &[PathBuf]) -> Option<PathBuf> {
    let folder = enclosing_mod(current_folder())?;
    let resolved = canonical_path(&folder);
    let is_inside = |path: &PathBuf| canonical_path(path).starts_with(&resolved);
    (!named.iter().any(is_inside)).then_some(folder)
}

/// The mods below the current folder, with a note that names them.
pub fn find_mods_below() -> Option<(Vec<PathBuf>, Text)> {
    let mods = mods_below(current_folder(), SEARCH_DEPTH);
    if mods.is_empty() {
        return None;
    }
    let names = mods.iter().map(|path| display_path(path)).join(", ");
    let note = text!(
        "This folder is not a mod, so those in it are used: {names}",
        "当前文件夹不是扩展，因此使用其中的扩展：{names}"
    );
    Some((mods, note))
}

/// The folder around the user that has a mod's data or scripts, but no manifest of any kind.
pub fn mod_without_manifest() -> Option<PathBuf> {
    let here = canonical_path(current_folder());
    let files = loose_files(above_mod_subfolders(&here));
    // Scenarios need no mod.
    let source = files.iter().find(|file| file.role != FileRole::Scenarios)?;
    Some(above_mod_subfolders(source.path.parent()?).to_owned())
}

fn above_mod_subfolders(folder: &Path) -> &Path {
    let is_subfolder = |path: &Path| MOD_SUBFOLDERS.iter().any(|name| path.ends_with(name));
    let mut ancestors = folder.ancestors();
    ancestors.find(|path| !is_subfolder(path)).unwrap_or(folder)
}

/// Warns of a mod that the user may take to be loaded: the `surrounding` one, or if none is loaded,
/// one directly below the current folder.
pub fn unloaded_mod_warning(surrounding: Option<&Path>, loaded: &[PathBuf]) -> Option<Diagnostic> {
    let folder = match surrounding {
        Some(folder) if loaded.iter().any(|path| path == folder) => return None,
        Some(folder) => folder.to_owned(),
        None if loaded.is_empty() => mods_below(current_folder(), 1).into_iter().next()?,
        None => return None,
    };
    if !is_mod(&folder) {
        return Some(not_a_mod(&folder).into_warning());
    }
    let path = display_path(&folder);
    let flag = shell_line(["--mod", &path]);
    let warning = Diagnostic::warning(text!(
        "the mod {path} is not loaded",
        "扩展 {path} 未被加载"
    ));
    Some(warning.help(text!("`{flag}` loads it", "加上 `{flag}` 即可加载")))
}
