//! Loads small mods from temporary folders, beside the bundled packs.

mod companions;
mod decks;
mod files;
mod images;
mod later;
mod mistakes;
mod overrides;
mod packs;
mod reading;

use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::base::source::{Diagnostic, Location, SourceFile, full_width_help, normalize};
use crate::base::{Lang, Name};

const GENERALS: &str = r#"[general.scout]
name = { en = "Scout", zh = "斥候" }
kingdom = "wei"
gender = "male"
hp = 3
skills = ["forage", "mashu"]

[skill.forage]
name = "Forage"
text = "You may draw {cards}."
params = { cards = 1, suits = ["heart", "club"] }
"#;

const CARDS: &str = r#"[card.longbow]
type = "weapon"
range = 6

[deck.raid]
extends = ["standard"]
remove = ["lightning", "slash spade 7"]
cards = ["longbow heart 5", "3 x peach diamond Q"]
"#;

/// `requires` is the inside of a TOML list.
fn manifest(id: &str, requires: &str) -> String {
    format!("[pack]\nid = \"{id}\"\nversion = \"0.1.0\"\napi = 1\nrequires = [{requires}]\n")
}

/// A mod in a temporary folder.
struct Mod(TempDir);

impl Mod {
    fn empty() -> Mod {
        Mod(TempDir::new().unwrap())
    }

    fn new(id: &str, data: &str) -> Mod {
        Mod::empty()
            .with("data/pack.toml", manifest(id, ""))
            .with("data/main.toml", data)
    }

    /// A sound mod, with a general, a skill, a card and a deck.
    fn raid() -> Mod {
        let pack = Mod::empty().with("data/pack.toml", manifest("raid", "\"standard\""));
        pack.with("data/generals.toml", GENERALS)
            .with("data/cards.toml", CARDS)
            .with("scripts/forage.lua", "-- 屯田\n")
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn with(self, file: &str, contents: impl AsRef<[u8]>) -> Mod {
        let path = self.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path().join(file)).unwrap()
    }

    /// Replaces the first `right` in a file with `wrong`.
    fn edited(self, file: &str, right: &str, wrong: &str) -> Mod {
        let text = self.read(file);
        assert!(text.contains(right), "{file} lacks {right}");
        self.with(file, text.replacen(right, wrong, 1))
    }
}

struct Loaded {
    content: Content,
    /// The diagnostics, rendered in English.
    reports: Vec<String>,
}

fn load(mods: &[&Mod], sets: &[&str]) -> Loaded {
    let sources = Sources {
        mods: mods.iter().map(|folder| folder.path().into()).collect(),
        sets: sets.iter().map(|set| (*set).into()).collect(),
    };
    let (content, diagnostics) = Content::load(&sources);
    let reports = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.render(Lang::En, false))
        .collect();
    Loaded { content, reports }
}

/// Loads a mod whose `data/main.toml` is `data`.
fn load_data(data: &str) -> Loaded {
    load(&[&Mod::new("raid", data)], &[])
}

impl Loaded {
    /// There is exactly one report for each list of words, in order, and it has them all.
    #[track_caller]
    fn reports(self, expected: &[&[&str]]) -> Content {
        let all = self.reports.join("\n");
        assert_eq!(
            self.reports.len(),
            expected.len(),
            "expected {expected:?}, got:\n{all}"
        );
        for (report, words) in self.reports.iter().zip(expected) {
            assert!(
                words.iter().all(|word| report.contains(word)),
                "expected {words:?}, got:\n{report}"
            );
        }
        self.content
    }

    #[track_caller]
    fn clean(self) -> Content {
        self.reports(&[])
    }
}

fn get<'a, T>(catalog: &'a Catalog<T>, id: &str) -> &'a T {
    catalog
        .get(Name::new(id))
        .unwrap_or_else(|| panic!("no {id}"))
}
