//! Shapes, the JSON Schema, full-width text, and how diagnostics are shown.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use serde_json::json;

use super::*;

fn file(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile::new("a.toml", text))
}

#[test]
fn another_format_describes_itself_with_a_shape() {
    const CASE: Shape =
        Shape::Table(&[TomlKey::required("seed", Shape::Integer(0, 9), "The seed.")]);
    const FORMAT: Shape = Shape::Table(&[TomlKey::required("case", Shape::List(&CASE), "Cases.")]);
    let mut diagnostics = Vec::new();
    let root = Node::parse(
        &file("[[case]]\nseed = 4\n[[case]]\nseed = 10\n[[case]]"),
        &FORMAT,
        &mut diagnostics,
    );
    assert_eq!(
        root.list("case")
            .iter()
            .map(|case| case.integer("seed"))
            .collect::<Vec<_>>(),
        [Some(4), None, None]
    );
    let lines: Vec<_> = diagnostics
        .iter()
        .map(|found| found.location.as_ref().unwrap().line())
        .collect();
    assert_eq!(lines, [4, 5]);
    assert_eq!(
        FORMAT.json_schema("cases")["properties"]["case"]["items"]["required"],
        json!(["seed"])
    );
}

#[test]
fn the_schema_says_what_the_loader_checks() {
    let general = &json_schema()["properties"]["general"]["additionalProperties"];
    let hp = json!({ "type": "integer", "minimum": 1, "maximum": 99, "description": "The starting hp." });
    assert_eq!(general["properties"]["hp"], hp);
    assert_eq!(
        general["properties"]["gender"]["enum"],
        json!(["male", "female", "none"])
    );
    assert_eq!(general["additionalProperties"], false);
    assert_eq!(
        general["anyOf"],
        json!([{ "required": ["gender", "hp"] }, { "required": ["override"] }])
    );
}

/// Every fixed key of a shape, at any depth.
fn key_names(shape: &Shape) -> Vec<&'static str> {
    let mut names = Vec::new();
    for key in shape.fixed_keys() {
        names.push(key.name);
        names.extend(key_names(&key.shape));
    }
    if let Some(others) = shape.of_other_keys() {
        names.extend(key_names(others));
    }
    names
}

#[test]
fn the_manual_names_every_key_and_its_example_loads() {
    let manual = include_str!("../../../../docs/data.md");
    let names = key_names(&schema::DATA_FILE);
    assert!(names.contains(&"leader"), "{names:?}");
    for name in names {
        let is_named =
            manual.contains(&format!("`{name}`")) || manual.contains(&format!("`[{name}"));
        assert!(is_named, "{name}");
    }
    let examples: String = manual
        .split("```toml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    let content = load(&[&Mod::empty().with("data/pack.toml", examples)], &[]).clean();
    assert_eq!(get(&content.decks, "night_raid:raid").cards.len(), 109);
}

#[test]
fn full_width_text_is_normalized() {
    assert_eq!(
        normalize("　Ａ ｐｌａｙ  杀－＞b，c、d → e "),
        "A play 杀->b,c,d -> e"
    );
}

#[test]
fn full_width_characters_matter_only_outside_strings_and_comments() {
    for line in [
        "me:draw（1）",
        "if #me.hand ＞ 1 then",
        "a = \"x\"，",
        "a = \"x”",
        "a = “x”",
    ] {
        assert!(
            full_width_help(line).is_some_and(|help| help.en.contains("full-width")),
            "{line}"
        );
    }
    for line in [
        "a = \"“好”，\\\"，\"",
        "a = 1 # 好，",
        "f() -- 好，",
        "a = [[好，]]",
        "斥候 = 1",
    ] {
        assert_eq!(full_width_help(line), None, "{line}");
    }
}

#[test]
fn a_diagnostic_shows_its_place_line_and_help() {
    let place = Location {
        file: file("a = 1\n名 = 0\n"),
        span: 12..13,
    };
    let diagnostic = Diagnostic::error(text!("too low", "太小"))
        .help(text!("raise it", "调高"))
        .at(place);
    let expected =
        "error: too low\n --> a.toml:2:5\n  |\n2 | 名 = 0\n  |      ^\n  |\n  = help: raise it";
    assert_eq!(diagnostic.render(Lang::En, false), expected);
    assert!(diagnostic.render(Lang::Zh, false).starts_with("错误: 太小"));
    assert!(diagnostic.render(Lang::En, true).contains('\x1b'));
    assert_eq!(
        diagnostic.to_json(Lang::En),
        json!({
            "severity": "error", "message": "too low", "help": ["raise it"],
            "path": "a.toml", "line": 2, "column": 5,
        })
    );
}

#[test]
fn a_diagnostic_is_printable_and_short_whatever_it_quotes() {
    let long = format!("{0}\x1b[2J{0}", "长".repeat(100_000));
    let place = Location {
        file: file(&long),
        span: 300_000..long.len(),
    };
    let diagnostic = Diagnostic::error(text!("{long}\x1b", "{long}"))
        .help(text!("\x1b[2J", ""))
        .at(place);
    let rendered = diagnostic.render(Lang::En, false);
    assert!(
        rendered.len() < 1500 && !rendered.contains('\x1b'),
        "{rendered}"
    );
    assert!(rendered.contains("a.toml:1:100001"), "{rendered}");
}

/// An edit at a random place in a file.
#[derive(Debug)]
struct RandomEdit {
    position: Index,
    deleted: usize,
    inserted: String,
}

fn random_edit() -> impl Strategy<Value = RandomEdit> {
    let punctuation = "[\\[\\]{}\"'=,.#\n\t\\\\ x0，【”杀]{0,3}";
    (any::<Index>(), 0..4usize, punctuation).prop_map(|(position, deleted, inserted)| RandomEdit {
        position,
        deleted,
        inserted,
    })
}

fn apply_edits(text: &str, edits: &[RandomEdit]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for edit in edits {
        let start = edit.position.index(characters.len());
        let end = (start + edit.deleted).min(characters.len());
        characters.splice(start..end, edit.inserted.chars());
    }
    String::from_iter(characters)
}

#[test]
fn any_damage_to_a_file_is_reported_with_a_place() {
    let mut runner = TestRunner::new(ProptestConfig {
        cases: 200,
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let report_count = Cell::new(0);
    let result = runner.run(&prop::collection::vec(random_edit(), 1..5), |edits| {
        let damaged = apply_edits(&format!("{GENERALS}{CARDS}"), &edits);
        for report in load_data(&damaged).reports {
            prop_assert!(report.contains("main.toml:"), "{}", report);
            report_count.set(report_count.get() + 1);
        }
        Ok(())
    });
    result.unwrap();
    // An edit may be harmless, but not all of them are.
    assert!(report_count.get() > 0);
}
