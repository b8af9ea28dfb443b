//! Guesses what a file that is not read was meant to be, so that it can be named.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DefinitionKind, Node};
use crate::base::Keyword;
use crate::base::source::{Diagnostic, SourceFile, at_start_of, normalize};

/// What Notepad and other editors add to a name that has an extension already.
const ADDED_ENDINGS: [&str; 4] = [".txt", ".rtf", ".doc", ".docx"];
/// A file with no extension, or with one of these, may be a source file that was saved wrongly.
const VAGUE_EXTENSIONS: [&str; 4] = ["txt", "tml", "tom", "ini"];
/// The calls with which a script defines something.
const DEFINING_CALLS: [&str; 4] = ["sgs.skill(", "sgs.card(", "sgs.mode(", "sgs.option("];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileRole {
    Manifest,
    Data,
    Script,
    Scenarios,
}

/// A file that seems to be meant for a mod, and that nothing reads.
pub struct SkippedFile {
    pub path: PathBuf,
    pub role: FileRole,
}

/// A file's name in lower case and ASCII punctuation, without what an editor added to it.
pub(super) fn intended_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut name = normalize(&name).to_lowercase();
    while let Some(ending) = ADDED_ENDINGS.iter().find(|ending| name.ends_with(**ending)) {
        name.truncate(name.len() - ending.len());
    }
    name.trim_end_matches(['.', ' ']).into()
}

impl FileRole {
    /// For a file among a mod's sources, whose name is evidence enough. TOML gets `toml_role`.
    pub fn among_sources(path: &Path, toml_role: FileRole) -> Option<FileRole> {
        let name = intended_name(path);
        if name.ends_with(".toml") {
            Some(FileRole::of_contents(path).unwrap_or(toml_role))
        } else if is_lua_name(&name) {
            Some(FileRole::Script)
        } else {
            FileRole::of_contents(path)
        }
    }

    /// For a file anywhere else, where other tools keep TOML and Lua of their own.
    pub fn of_contents(path: &Path) -> Option<FileRole> {
        let name = intended_name(path);
        let is_vague = match name.split_once('.') {
            Some((_, extension)) => VAGUE_EXTENSIONS.contains(&extension),
            None => true,
        };
        if !is_vague && !name.ends_with(".toml") && !is_lua_name(&name) {
            return None;
        }
        let file = SourceFile::read(path).ok()?;
        // Notes may quote a table or a call, but they aren't TOML or Lua from the first line on.
        if is_vague && !starts_as_source(&file.text) {
            return None;
        }
        if DEFINING_CALLS.iter().any(|call| has_code(&file.text, call)) {
            return Some(FileRole::Script);
        }
        role_of_toml(&file)
    }
}

fn is_lua_name(name: &str) -> bool {
    name.ends_with(".lua") || name.ends_with(".luau")
}

/// The lines that are neither empty nor comments, in TOML or Lua.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("--"))
}

fn starts_as_source(text: &str) -> bool {
    let first_line = code_lines(text).next().unwrap_or_default();
    let starts = ["[", "local ", "sgs.", "return "];
    starts.iter().any(|start| first_line.starts_with(start))
}

fn has_code(text: &str, code: &str) -> bool {
    code_lines(text).any(|line| line.contains(code))
}

fn role_of_toml(file: &Arc<SourceFile>) -> Option<FileRole> {
    let document = Node::parse_unchecked(file);
    if document
        .get("pack")
        .is_some_and(|pack| pack.get("id").is_some())
    {
        return Some(FileRole::Manifest);
    }
    if !document.list("scenario").is_empty() {
        return Some(FileRole::Scenarios);
    }
    // Other tools have a `[general]` too, but it holds values where ours holds tables.
    let mut sections = DefinitionKind::ALL
        .iter()
        .map(|kind| document.table(kind.word()));
    let has_definition =
        sections.any(|section| section.iter().any(|entry| !entry.node.entries().is_empty()));
    has_definition.then_some(FileRole::Data)
}

impl SkippedFile {
    pub fn warning(&self) -> Diagnostic {
        let place = match self.role {
            FileRole::Manifest => text!(
                "a mod's manifest is data/pack.toml, in lower case",
                "扩展的清单文件应为 data/pack.toml（全部小写）"
            ),
            FileRole::Data => text!(
                "data files end in .toml and go in data/",
                "数据文件应以 .toml 结尾，并放在 data/ 中"
            ),
            FileRole::Script => text!(
                "scripts end in .lua and go in scripts/",
                "脚本应以 .lua 结尾，并放在 scripts/ 中"
            ),
            FileRole::Scenarios => text!(
                "scenario files end in .toml and go in tests/scenarios/",
                "场景文件应以 .toml 结尾，并放在 tests/scenarios/ 中"
            ),
        };
        let warning = Diagnostic::warning(text!("this file is not loaded", "此文件不会被加载"));
        at_start_of(&self.path, explain_ending(warning.help(place), &self.path))
    }
}

/// Windows hides an ending that an editor added, so its user sees a name that looks right.
pub(super) fn explain_ending(diagnostic: Diagnostic, path: &Path) -> Diagnostic {
    let name = path.to_string_lossy().to_lowercase();
    let Some(ending) = ADDED_ENDINGS.iter().find(|ending| name.ends_with(**ending)) else {
        return diagnostic;
    };
    diagnostic.help(text!(
        "its name ends in {ending}, which File Explorer shows only with View > File name extensions",
        "它的文件名以 {ending} 结尾；在资源管理器中勾选“查看 > 文件扩展名”才能看到"
    ))
}
