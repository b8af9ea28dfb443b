//! The frozen files, and what it means for today's output to agree with them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::support::commands::Sandbox;

fn folder(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/frozen")
        .join(version)
}

/// Each file's path within the folder, written with `/`, and its contents.
fn files(version: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let entries = WalkDir::new(folder(version))
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(move |entry| {
            let path = entry
                .path()
                .strip_prefix(folder(version))
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/");
            (path, fs::read(entry.path()).unwrap())
        })
}

/// A copy of all of them, in which `user/` has become the data folder. Those of version 2
/// are in `v2/`.
pub fn copy() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, bytes) in files("v1") {
        sandbox.write(&path.replace("user/", ".data/"), bytes);
    }
    for (path, bytes) in files("v2") {
        sandbox.write(&format!("v2/{path}"), bytes);
    }
    sandbox
}

/// There must be at least one line, so that no loop over them passes by doing nothing.
pub fn json_lines(text: &str) -> Vec<Value> {
    assert!(!text.is_empty(), "there are no lines");
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Later releases may add fields and items and change wording. A frozen `"*"` stands for any value.
pub fn covers(today: &Value, frozen: &Value) -> bool {
    match frozen {
        _ if frozen == "*" => true,
        Value::Object(words) if words.keys().eq(["en", "zh"]) => {
            today["en"].is_string() && today["zh"].is_string()
        }
        Value::Object(fields) => fields
            .iter()
            .all(|(key, old)| today.get(key).is_some_and(|new| covers(new, old))),
        Value::Array(items) => today
            .as_array()
            .is_some_and(|today| first_missing(today, items).is_none()),
        _ => today == frozen,
    }
}

/// The first frozen item that today's don't have, in that order.
pub fn first_missing<'a>(
    today: &[Value],
    frozen: impl IntoIterator<Item = &'a Value>,
) -> Option<&'a Value> {
    let mut today = today.iter();
    frozen
        .into_iter()
        .find(|old| !today.any(|new| covers(new, old)))
}

#[test]
fn the_frozen_files_are_unchanged() {
    let mut hasher = Sha256::new();
    for (path, bytes) in files("v1") {
        hasher.update(format!("{path} {}\n", bytes.len()));
        hasher.update(bytes);
    }
    let sum: String = hasher
        .finalize()
        .iter()
        .take(16)
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert_eq!(
        sum, "76706a7e9cf941c5239af7669569e1db",
        "mend the engine, not the fixture"
    );
}

#[test]
fn output_may_grow_and_be_reworded_but_not_lose_or_change_a_value() {
    let frozen =
        json!({ "hp": 3, "name": { "en": "a", "zh": "b" }, "seats": [0, 2], "token": "*" });
    let today = json!({ "hp": 3, "name": { "en": "c", "zh": "d" }, "seats": [0, 1, 2], "token": 7, "new": 1 });
    assert!(covers(&today, &frozen));
    for (key, value) in [
        ("hp", json!("3")),
        ("name", json!("a")),
        ("seats", json!([2, 0])),
    ] {
        let mut changed = today.clone();
        changed[key] = value;
        assert!(!covers(&changed, &frozen), "{key}");
    }
    let mut shorter = today;
    shorter.as_object_mut().unwrap().remove("token");
    assert!(!covers(&shorter, &frozen));
}
