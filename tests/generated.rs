//! The committed stubs, schemas and reference pages are what `sgs new` writes, and all of the API is translated.
//!
//! `UPDATE_GENERATED=1 cargo test --test generated` rewrites them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// The language, the file in a new mod, and the project's copy.
const COPIES: &[(&str, &str, &str)] = &[
    ("en", ".sgs/sgs.lua", ".sgs/sgs.lua"),
    ("en", ".sgs/selene.yml", ".sgs/selene.yml"),
    ("en", ".sgs/data.schema.json", ".sgs/data.schema.json"),
    (
        "en",
        ".sgs/scenario.schema.json",
        ".sgs/scenario.schema.json",
    ),
    ("en", ".taplo.toml", ".taplo.toml"),
    ("en", "selene.toml", "selene.toml"),
    ("en", ".sgs/timings.md", "docs/timings.md"),
    ("en", ".sgs/lua-api.md", "docs/lua-api.md"),
    ("zh", ".sgs/lua-api.md", "docs/lua-api.zh.md"),
];

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn generated(lang: &str, file: &str) -> String {
    let folder = TempDir::new().unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_sgs"))
        .args(["new", ".", "--lang", lang])
        .current_dir(&folder)
        .output();
    assert!(run.as_ref().unwrap().status.success(), "{run:?}");
    fs::read_to_string(folder.path().join(file)).unwrap()
}

fn schema_descriptions(lang: &str) -> Vec<String> {
    let schemas =
        generated(lang, ".sgs/data.schema.json") + &generated(lang, ".sgs/scenario.schema.json");
    let description = |line: &str| {
        let quoted = ["\"description\": ", "\"title\": "]
            .iter()
            .find_map(|key| line.trim().strip_prefix(key))?;
        serde_json::from_str(quoted.trim_end_matches(',')).ok()
    };
    schemas.lines().filter_map(description).collect()
}

#[test]
fn the_committed_copies_are_current() {
    let mut stale = Vec::new();
    for (lang, file, copy) in COPIES {
        let (current, path) = (generated(lang, file), project().join(copy));
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, current).unwrap();
        } else if !fs::read_to_string(path).is_ok_and(|text| text.lines().eq(current.lines())) {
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
    let stubs = generated("zh", ".sgs/sgs.lua");
    let page = generated("zh", ".sgs/lua-api.md");
    let headings = page.lines().filter_map(|line| {
        line.strip_prefix("#### ").or(line
            .strip_prefix("### ")
            .filter(|heading| heading.contains(' ')))
    });
    let of_schemas = schema_descriptions("zh");
    let descriptions = stubs
        .lines()
        .filter_map(|line| line.strip_prefix("--- "))
        .chain(headings);
    let descriptions = descriptions.chain(of_schemas.iter().map(String::as_str));
    let missing: BTreeSet<String> = descriptions
        .filter(|text| text.is_ascii())
        .map(|english| format!("{english:?} = \"\"\n"))
        .collect();
    let lines = String::from_iter(missing);
    assert!(
        lines.is_empty(),
        "add these lines to src/tools/stubs/zh.toml with the Chinese filled in, \
         then run `UPDATE_GENERATED=1 cargo test --test generated`:\n\n{lines}"
    );
}

#[test]
fn every_translation_is_used() {
    let translations: toml::Table = fs::read_to_string(project().join("src/tools/stubs/zh.toml"))
        .unwrap()
        .parse()
        .unwrap();
    let text = generated("en", ".sgs/sgs.lua")
        + &generated("en", ".sgs/lua-api.md")
        + &schema_descriptions("en").join("\n");
    let used: BTreeSet<&str> = text
        .lines()
        .map(|line| line.trim_start_matches(['-', '#', ' ']))
        .collect();
    let unused: Vec<&String> = translations
        .keys()
        .filter(|english| !used.contains(english.as_str()))
        .collect();
    assert!(
        unused.is_empty(),
        "delete these from src/tools/stubs/zh.toml, or mend their English: {unused:#?}"
    );
}

#[test]
fn every_modifier_is_described() {
    let page = generated("en", ".sgs/lua-api.md");
    let blank: Vec<&str> = page.lines().filter(|line| line.ends_with("|  |")).collect();
    assert!(
        blank.is_empty(),
        "describe these, a modifier in a `///` comment on its variant: {blank:#?}"
    );
}
