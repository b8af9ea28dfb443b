//! Every name that the stubs and schemas offer is mentioned by a frozen mod, so that what a release adds gets a fixture.
//!
//! Only names are compared: a member that shares its name with another object's passes unnoticed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn generated(file: &str) -> String {
    fs::read_to_string(project().join(".sgs").join(file)).unwrap()
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Lua or TOML source, without its lines of comment.
struct Source(String);

impl Source {
    /// The files with this extension that lie under a folder of this name, in any frozen mod.
    fn frozen(folder: &str, extension: &str) -> Source {
        let root = project().join("tests/frozen");
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|its| its == extension)
                && path
                    .strip_prefix(&root)
                    .unwrap()
                    .iter()
                    .any(|part| part == folder)
        };
        let paths = WalkDir::new(&root)
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(is_wanted);
        let texts: Vec<_> = paths
            .map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned())
            .collect();
        Source::new(&texts.join("\n"))
    }

    fn new(text: &str) -> Source {
        let is_code = |line: &&str| {
            !["--", "# "]
                .iter()
                .any(|opening| line.trim_start().starts_with(opening))
        };
        Source(text.lines().filter(is_code).collect::<Vec<_>>().join("\n"))
    }

    /// Whether the whole name stands somewhere between two texts that pass a test.
    fn has(&self, name: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
        self.0.match_indices(name).any(|(start, _)| {
            let (before, after) = (&self.0[..start], &self.0[start + name.len()..]);
            !before.ends_with(is_in_name) && !after.starts_with(is_in_name) && fits(before, after)
        })
    }

    /// As a member, or as a key of a table.
    fn has_key(&self, name: &str) -> bool {
        self.has(name, |before, after| {
            before.ends_with(['.', ':'])
                || after.starts_with(" = ")
                || after.starts_with(['.', ']'])
        })
    }

    /// As a string, or as a key that a script passes on as one.
    fn has_word(&self, name: &str) -> bool {
        self.has(name, |before, after| {
            before.ends_with('"') && after.starts_with('"') || after.starts_with(" = ")
        })
    }
}

/// The names of one generated file.
#[derive(Default)]
struct Offered {
    keys: BTreeSet<String>,
    words: BTreeSet<String>,
}

impl Offered {
    fn by_stubs(stubs: &str) -> Offered {
        let mut offered = Offered::default();
        for line in stubs.lines() {
            let field = line.strip_prefix("---@field ");
            offered.keys.extend(
                field
                    .and_then(|rest| rest.split([' ', '?']).next())
                    .map(String::from),
            );
            if line.starts_with("---@") || line.starts_with("---|") {
                offered
                    .words
                    .extend(line.split('"').skip(1).step_by(2).map(String::from));
            }
        }
        offered
    }

    fn by_schema(file: &str) -> Offered {
        let mut offered = Offered::default();
        offered.add_schema(&serde_json::from_str(&generated(file)).unwrap());
        offered
    }

    fn add_schema(&mut self, schema: &Value) {
        let properties = schema["properties"].as_object().into_iter().flatten();
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        self.keys
            .extend(properties.clone().map(|(key, _)| key.clone()));
        self.words
            .extend(list("enum").filter_map(Value::as_str).map(String::from));
        let inner = properties.map(|(_, inner)| inner).chain(list("anyOf"));
        for inner in inner
            .chain([&schema["items"], &schema["additionalProperties"]])
            .filter(|it| it.is_object())
        {
            self.add_schema(inner);
        }
    }

    fn missing_from(&self, source: &Source) -> Vec<&str> {
        assert!(
            !self.keys.is_empty() && !self.words.is_empty(),
            "the generated file has changed its form"
        );
        let keys = self.keys.iter().filter(|key| !source.has_key(key));
        keys.chain(self.words.iter().filter(|word| !source.has_word(word)))
            .map(String::as_str)
            .collect()
    }

    fn assert_used_in(&self, source: &Source) {
        let missing = self.missing_from(source);
        assert!(
            missing.is_empty(),
            "no frozen mod uses {missing:?}; add one that does, and leave the old ones alone"
        );
    }
}

#[test]
fn every_member_key_modifier_timing_and_word_of_the_lua_api_is_used() {
    Offered::by_stubs(&generated("sgs.lua")).assert_used_in(&Source::frozen("scripts", "lua"));
}

#[test]
fn every_key_and_word_of_a_data_file_is_used() {
    Offered::by_schema("data.schema.json").assert_used_in(&Source::frozen("data", "toml"));
}

#[test]
fn every_key_and_word_of_a_scenario_is_used() {
    Offered::by_schema("scenario.schema.json").assert_used_in(&Source::frozen("scenarios", "toml"));
}

#[test]
fn a_comment_a_variable_or_part_of_a_name_is_not_a_use() {
    let stubs = "---@field draw fun()\n---@field hp? integer\n---@field seat integer\n---| \"dying\"\n---| \"death\"";
    let source = Source::new("-- me.seat\nme:draw(seat, me.hp_lost, dying, \"death\")");
    assert_eq!(
        Offered::by_stubs(stubs).missing_from(&source),
        ["hp", "seat", "dying"]
    );
}
