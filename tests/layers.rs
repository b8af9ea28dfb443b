//! Imports follow the table of layers in docs/architecture.md, with no loops.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// Each module with its row, counted from the top.
fn rows() -> BTreeMap<String, usize> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `")).take_while(|line| line.starts_with('|'));
    let modules = |line: &str| -> Vec<String> {
        line.split('|').nth(1).unwrap().split(',').map(|name| name.trim().trim_matches('`').to_string()).collect()
    };
    table.enumerate().flat_map(|(row, line)| modules(line).into_iter().map(move |module| (module, row))).collect()
}

/// What each module's code imports. Its unit tests may reach further.
fn imports() -> Imports {
    let mut imports = Imports::new();
    for file in walkdir::WalkDir::new("src").min_depth(2) {
        let path = file.unwrap().into_path();
        let is_test =
            path.iter().any(|part| matches!(Path::new(part).file_stem().unwrap().to_str(), Some("tests" | "fuzz")));
        if is_test || path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let module = path.iter().nth(1).unwrap().to_string_lossy().into_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code =
            text.split("mod tests {").next().unwrap().lines().filter(|line| !line.trim_start().starts_with("//"));
        let used = code.flat_map(|line| line.split("crate::").skip(1));
        let used = used.map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect::<String>());
        imports.entry(module.clone()).or_default().extend(used.filter(|used| *used != module));
    }
    imports
}

#[test]
fn no_module_imports_from_a_higher_row() {
    let rows = rows();
    let row = |module: &String| rows.get(module).unwrap_or_else(|| panic!("`{module}` is missing from the table"));
    for (module, used) in imports() {
        for other in &used {
            assert!(row(other) >= row(&module), "`{module}` imports `{other}`");
        }
    }
}

#[test]
fn imports_form_no_loop() {
    let mut left = imports();
    while let Some(leaf) = left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other))) {
        left.remove(&leaf.0.clone());
    }
    assert!(left.is_empty(), "these are in or above a loop: {:?}", left.keys());
}
