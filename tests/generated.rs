//! The committed stubs, schemas and reference pages are what `sgs new` writes, and all of the API
//! is translated.
//!
//! `UPDATE_GENERATED=1 cargo test --test generated` rewrites them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// The files that the project keeps under the same path as a new mod does.
const SAME_PATH: [&str; 6] = [
    ".sgs/sgs.lua",
    ".sgs/selene.yml",
    ".sgs/data.schema.json",
    ".sgs/scenario.schema.json",
    ".taplo.toml",
    "selene.toml",
];

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A mod as `sgs new` has just written it.
struct NewMod {
    folder: TempDir,
}

impl NewMod {
    fn in_language(lang: &str) -> NewMod {
        let folder = TempDir::new().unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_sgs"))
            .args(["new", ".", "--lang", lang])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        NewMod { folder }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    /// The titles and descriptions in both schemas.
    fn schema_descriptions(&self) -> Vec<String> {
        let mut descriptions = Vec::new();
        for file in [".sgs/data.schema.json", ".sgs/scenario.schema.json"] {
            let schema = self.read(file);
            let found: Vec<String> = schema.lines().filter_map(schema_description).collect();
            assert!(!found.is_empty(), "{file} describes nothing");
            descriptions.extend(found);
        }
        descriptions
    }
}

/// The text of a line such as `"description": "Current hp.",`.
fn schema_description(line: &str) -> Option<String> {
    let (key, value) = line.trim().split_once(": ")?;
    if key != "\"description\"" && key != "\"title\"" {
        return None;
    }
    serde_json::from_str(value.trim_end_matches(',')).ok()
}

/// The text of a heading in the API's page, unless it is one word and so the name of a type.
fn translatable_heading(line: &str) -> Option<&str> {
    if let Some(heading) = line.strip_prefix("#### ") {
        return Some(heading);
    }
    line.strip_prefix("### ")
        .filter(|heading| heading.contains(' '))
}

/// Compares by lines, because a checkout may have changed their endings.
fn has_text(path: &Path, expected: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|text| text.lines().eq(expected.lines()))
}

#[test]
fn the_committed_copies_are_current() {
    let english = NewMod::in_language("en");
    let chinese = NewMod::in_language("zh");
    let mut copies = vec![
        ("docs/timings.md", english.read(".sgs/timings.md")),
        ("docs/lua-api.md", english.read(".sgs/lua-api.md")),
        ("docs/lua-api.zh.md", chinese.read(".sgs/lua-api.md")),
    ];
    for file in SAME_PATH {
        copies.push((file, english.read(file)));
    }

    let should_update = std::env::var_os("UPDATE_GENERATED").is_some();
    let mut stale = Vec::new();
    for (copy, current_text) in copies {
        let path = project().join(copy);
        if should_update {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, &current_text).unwrap();
        }
        if !has_text(&path, &current_text) {
            stale.push(copy);
        }
    }
    assert!(
        stale.is_empty(),
        "{stale:?} are out of date: run `UPDATE_GENERATED=1 cargo test --test generated`"
    );
}

#[test]
fn every_description_has_a_translation() {
    let chinese = NewMod::in_language("zh");
    let stubs = chinese.read(".sgs/sgs.lua");
    let page = chinese.read(".sgs/lua-api.md");
    let of_schemas = chinese.schema_descriptions();
    let of_stubs: Vec<&str> = stubs
        .lines()
        .filter_map(|line| line.strip_prefix("--- "))
        .collect();
    let headings: Vec<&str> = page.lines().filter_map(translatable_heading).collect();
    assert!(!of_stubs.is_empty(), "the stubs describe nothing");
    assert!(!headings.is_empty(), "the page has no headings");

    let mut descriptions: BTreeSet<&str> = of_schemas.iter().map(String::as_str).collect();
    descriptions.extend(of_stubs);
    descriptions.extend(headings);
    let missing_lines: String = descriptions
        .iter()
        .filter(|description| description.is_ascii())
        .map(|english| format!("{english:?} = \"\"\n"))
        .collect();
    assert!(
        missing_lines.is_empty(),
        "add these lines to src/tools/stubs/zh.toml with the Chinese filled in, \
         then run `UPDATE_GENERATED=1 cargo test --test generated`:\n\n{missing_lines}"
    );
}

#[test]
fn every_translation_is_used() {
    let translations = fs::read_to_string(project().join("src/tools/stubs/zh.toml")).unwrap();
    let translations: toml::Table = translations.parse().unwrap();
    assert!(!translations.is_empty());

    let english = NewMod::in_language("en");
    let mut text = english.read(".sgs/sgs.lua");
    text += &english.read(".sgs/lua-api.md");
    text += &english.schema_descriptions().join("\n");
    let used: BTreeSet<&str> = text
        .lines()
        .map(|line| line.trim_start_matches(['-', '#', ' ']))
        .collect();
    let unused: Vec<&String> = translations
        .keys()
        .filter(|key| !used.contains(key.as_str()))
        .collect();
    assert!(
        unused.is_empty(),
        "delete these from src/tools/stubs/zh.toml, or mend their English: {unused:#?}"
    );
}

#[test]
fn every_modifier_is_described() {
    let page = NewMod::in_language("en").read(".sgs/lua-api.md");
    assert!(page.contains("\n| `hand_limit` |"), "no modifier is listed");
    let blank: Vec<&str> = page.lines().filter(|line| line.ends_with("|  |")).collect();
    assert!(
        blank.is_empty(),
        "describe these, a modifier in a `///` comment on its variant: {blank:#?}"
    );
}
