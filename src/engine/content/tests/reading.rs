use std::sync::Arc;

use proptest::prelude::*;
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
    let hp = json!({ "type": "integer", "minimum": 1, "maximum": 99, "description": "Max hp." });
    assert_eq!(general["properties"]["hp"], hp);
    assert_eq!(
        general["properties"]["gender"]["enum"],
        json!(["male", "female"])
    );
    assert_eq!(general["additionalProperties"], false);
    assert_eq!(
        general["anyOf"],
        json!([{ "required": ["gender", "hp"] }, { "required": ["override"] }])
    );
}

#[test]
fn the_manual_names_every_key_and_its_example_loads() {
    fn visit(shape: &Shape, manual: &str) {
        let (keys, others) = shape.keys().unwrap_or_default();
        for TomlKey { name, shape, .. } in keys {
            assert!(
                [format!("`{name}`"), format!("`[{name}")]
                    .iter()
                    .any(|form| manual.contains(form)),
                "{name}"
            );
            visit(shape, manual);
        }
        others.into_iter().for_each(|shape| visit(shape, manual));
    }
    let manual = include_str!("../../../../docs/data.md");
    visit(&schema::DATA_FILE, manual);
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
        json!({ "severity": "error", "message": "too low", "path": "a.toml", "line": 2, "column": 5, "help": ["raise it"] })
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_to_a_file_is_reported_with_a_place(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[\\[\\]{}\"'=,.#\n\t\\\\ x0，【”杀]{0,3}"), 1..5),
    ) {
        let mut text: Vec<char> = format!("{GENERALS}{CARDS}").chars().collect();
        for (at, cut, insert) in edits {
            let start = at.index(text.len());
            text.splice(start..(start + cut).min(text.len()), insert.chars());
        }
        for report in load_data(&String::from_iter(text)).reports {
            prop_assert!(report.contains("main.toml:"), "{}", report);
        }
    }
}
