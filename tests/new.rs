//! `sgs new`, run as an author runs it.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

/// The most characters that a pack's id may have.
const MAX_ID_LENGTH: usize = 64;

/// Runs a command that must end with `status`, and returns all that it prints.
fn sgs(folder: &Path, args: &[&str], status: i32) -> String {
    let run = Command::new(env!("CARGO_BIN_EXE_sgs"))
        .args(args)
        .env("LC_ALL", "C")
        .current_dir(folder)
        .assert();
    let output = run.code(status).get_output().clone();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

#[test]
fn a_new_mod_passes_check_and_test_in_either_language() {
    for (lang, comment) in [("en", "The engine asks"), ("zh", "引擎先询问")] {
        let home = TempDir::new().unwrap();
        sgs(home.path(), &["new", "a/my mod", "--lang", lang], 0);
        let folder = home.path().join("a/my mod");
        assert!(read(&folder, "scripts/forage.lua").contains(comment));

        let test_report = sgs(&folder, &["test", "--lang", "en"], 0);
        assert_eq!(test_report.trim(), "3 passed, 0 failed");

        let check_report = sgs(&folder, &["check", "--lang", "en"], 0);
        assert!(!check_report.contains("warning:"), "{check_report}");
        assert!(!check_report.contains(" 0 games played"), "{check_report}");
    }
}

#[test]
fn the_id_comes_from_the_folder() {
    let long_name = "x".repeat(80);
    let cases = [
        ("Night-Raid 2", "night_raid_2"),
        ("夜袭", "夜袭"),
        ("standard", "my_standard"),
        ("+++", "my_mod"),
        (&long_name, &long_name[..MAX_ID_LENGTH]),
    ];
    for (name, id) in cases {
        let home = TempDir::new().unwrap();
        sgs(home.path(), &["new", name], 0);
        let manifest = read(&home.path().join(name), "data/pack.toml");
        assert!(manifest.contains(&format!("id = \"{id}\"")), "{name}");
        sgs(home.path(), &["test", name], 0);
    }
}

#[test]
fn nothing_is_overwritten() {
    let home = TempDir::new().unwrap();
    let folder = home.path();
    let script = folder.join("scripts/forage.lua");
    fs::create_dir(folder.join("scripts")).unwrap();
    fs::write(&script, "mine").unwrap();
    assert!(sgs(folder, &["new", ".", "--lang", "en"], 1).contains("forage.lua exists"));
    assert_eq!(read(folder, "scripts/forage.lua"), "mine");
    assert!(!folder.join("data").exists());

    // An editor's settings are kept, and don't stop the mod from being written.
    fs::rename(&script, folder.join(".luarc.json")).unwrap();
    sgs(folder, &["new", "."], 0);
    assert_eq!(read(folder, ".luarc.json"), "mine");

    assert!(sgs(folder, &["new", "."], 1).contains("--refresh"));
    assert!(sgs(folder, &["new", ".luarc.json", "--lang", "en"], 1).contains("can't write"));
}

#[test]
fn refreshing_rewrites_only_what_is_generated() {
    let home = TempDir::new().unwrap();
    let folder = home.path();
    assert!(sgs(folder, &["new", "--refresh"], 1).contains("data/pack.toml"));

    sgs(folder, &["new", "."], 0);
    let stubs = read(folder, ".sgs/sgs.lua");
    for file in [".sgs/sgs.lua", ".luarc.json", "scripts/forage.lua"] {
        fs::write(folder.join(file), "edited").unwrap();
    }
    fs::remove_file(folder.join("data/cards.toml")).unwrap();
    fs::remove_file(folder.join(".taplo.toml")).unwrap();

    sgs(folder, &["new", "--refresh"], 0);
    assert_eq!(read(folder, ".sgs/sgs.lua"), stubs);
    assert_eq!(read(folder, ".luarc.json"), "edited");
    assert_eq!(read(folder, "scripts/forage.lua"), "edited");
    assert!(folder.join(".taplo.toml").exists());
    assert!(!folder.join("data/cards.toml").exists());
}
