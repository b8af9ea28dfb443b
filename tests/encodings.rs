//! `sgs check` warns of every file of a mod that was not read as UTF-8, and its advice works.

mod support;

use encoding_rs::{BIG5, Encoding, GB18030, SHIFT_JIS, WINDOWS_1252};
use serde_json::Value;
use support::commands::Sandbox;

const DATA_FILE: &str = "m/data/hero.toml";
const SCENARIO_FILE: &str = "m/tests/scenarios/hero.toml";
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A general whose name is on line 4, from column 9.
fn general_named(name: &str) -> String {
    format!("[general.hero]\ngender = \"male\"\nhp = 4\nname = \"{name}\"\n")
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, has_unmappable) = encoding.encode(text);
    assert!(!has_unmappable, "{text} in {}", encoding.name());
    bytes.into()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn mod_with_file(path: &str, bytes: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with_mod("m", "", "");
    sandbox.write(path, bytes);
    sandbox
}

/// What `check` finds, which must not make it fail.
fn problems(sandbox: &Sandbox) -> Vec<Value> {
    let result = sandbox.json("check m --games 0");
    result["problems"].as_array().unwrap().clone()
}

#[track_caller]
fn only_warning(sandbox: &Sandbox) -> Value {
    let mut problems = problems(sandbox);
    assert_eq!(problems.len(), 1, "{problems:?}");
    let warning = problems.remove(0);
    assert_eq!(warning["severity"], "warning");
    warning
}

fn read_as(encoding: &str) -> String {
    format!("this file was read as {encoding}, not as UTF-8")
}

/// The general's name as another command shows it, which must not warn.
fn shown_name(sandbox: &Sandbox) -> String {
    let (out, errors) = sandbox.run("show hero --mod m --json", 0);
    assert_eq!(errors, "");
    let objects: Value = serde_json::from_str(&out).unwrap();
    objects[0]["name"].as_str().unwrap().into()
}

#[test]
fn utf8_gets_no_warning() {
    for name in ["Hero", "赵云", "Général Müller", "Lǚ Bù"] {
        for mark in ["", BYTE_ORDER_MARK] {
            let sandbox = mod_with_file(DATA_FILE, format!("{mark}{}", general_named(name)));
            assert_eq!(shown_name(&sandbox), name);
            assert!(problems(&sandbox).is_empty(), "{name}");
        }
    }
}

#[test]
fn utf16_and_gb18030_are_read_rightly_and_named() {
    for mark in ["", BYTE_ORDER_MARK] {
        let text = format!("{mark}{}", general_named("赵云"));
        for (encoding, bytes) in [
            ("UTF-16 LE", utf16(&text, u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&text, u16::to_be_bytes)),
            ("GB18030", encode(GB18030, &text)),
        ] {
            let sandbox = mod_with_file(DATA_FILE, bytes);
            assert_eq!(shown_name(&sandbox), "赵云");
            let warning = only_warning(&sandbox);
            assert_eq!(warning["message"], read_as(encoding));
            assert_eq!(warning["path"], DATA_FILE);
            assert_eq!(warning["line"], 4);
            assert_eq!(warning["column"], 9);
        }
    }
}

#[test]
fn a_file_with_only_ascii_text_is_located_at_its_start() {
    let sandbox = mod_with_file(DATA_FILE, utf16(&general_named("Hero"), u16::to_le_bytes));
    assert_eq!(only_warning(&sandbox)["line"], 1);
}

#[test]
fn another_encoding_is_shown_as_it_was_garbled_with_how_to_save_it() {
    for (encoding, name) in [
        (BIG5, "常山趙雲在此"),
        (WINDOWS_1252, "Général Müller"),
        (SHIFT_JIS, "趙雲しりゅう"),
    ] {
        let sandbox = mod_with_file(DATA_FILE, encode(encoding, &general_named(name)));
        let garbled = shown_name(&sandbox);
        assert_ne!(garbled, name);
        let (_, errors) = sandbox.run("check m --games 0", 0);
        for words in [
            &read_as("GB18030"),
            "hero.toml:4",
            &garbled,
            "Notepad",
            "VS Code",
        ] {
            assert!(errors.contains(words), "{words}:\n{errors}");
        }
        let (_, errors) = sandbox.run("check m --games 0 --lang zh", 0);
        for words in ["此文件按 GB18030 而非 UTF-8 读取", "记事本", "VS Code"] {
            assert!(errors.contains(words), "{words}:\n{errors}");
        }
    }
}

#[test]
fn utf8_that_is_taken_for_gb18030_is_mended_by_a_byte_order_mark() {
    let text = general_named("Sun Ce, ž");
    let sandbox = mod_with_file(DATA_FILE, &text);
    let warning = only_warning(&sandbox);
    assert_eq!(warning["message"], read_as("GB18030"));
    assert!(
        warning["help"][0]
            .as_str()
            .unwrap()
            .contains("UTF-8 with BOM")
    );

    sandbox.write(DATA_FILE, format!("{BYTE_ORDER_MARK}{text}"));
    assert_eq!(shown_name(&sandbox), "Sun Ce, ž");
    assert!(problems(&sandbox).is_empty());
}

#[test]
fn gb18030_that_is_also_valid_utf8_is_read_rightly_and_has_advice_of_its_own() {
    let bytes = encode(GB18030, &general_named("杀"));
    assert!(std::str::from_utf8(&bytes).is_ok());
    let sandbox = mod_with_file(DATA_FILE, bytes);
    assert_eq!(shown_name(&sandbox), "杀");
    let warning = only_warning(&sandbox);
    assert!(
        warning["help"][1]
            .as_str()
            .unwrap()
            .contains("open the file as GB18030")
    );
}

#[test]
fn manifests_scripts_and_scenarios_are_examined_too() {
    let manifest = "[pack]\nid = \"trial\"\nversion = \"1\"\napi = 1\n# 赵云\n";
    for (path, text, line) in [
        ("m/data/pack.toml", manifest, 5),
        ("m/scripts/skills.lua", "\n-- 赵云\n", 2),
        (
            SCENARIO_FILE,
            "[[scenario]]\nplayers = [{}, {}]\nname = '赵云'\n",
            3,
        ),
    ] {
        let warning = only_warning(&mod_with_file(path, encode(GB18030, text)));
        assert_eq!(warning["message"], read_as("GB18030"));
        assert_eq!(warning["path"], path);
        assert_eq!(warning["line"], line);
    }
}

#[test]
fn a_file_that_cannot_be_decoded_is_an_error_unless_it_is_a_scenario() {
    // In GB18030 the byte of `é` starts a character, which a line break can't finish.
    let bytes = encode(WINDOWS_1252, "# Café\n");
    let (_, errors) = mod_with_file(DATA_FILE, &bytes).run("check m --games 0", 1);
    assert!(errors.contains("save it as UTF-8"), "{errors}");

    let warning = only_warning(&mod_with_file(SCENARIO_FILE, &bytes));
    assert_eq!(warning["help"][0], "save it as UTF-8");
}
