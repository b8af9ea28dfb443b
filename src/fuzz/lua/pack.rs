//! The data of the pack that the random scripts belong to. It is the same in every case.

use std::fs;
use std::sync::LazyLock;

use crate::engine::content::{Content, Sources};

pub const SKILL_COUNT: usize = 25;
pub const CARDS: [&str; 4] = ["odd_basic", "odd_trick", "odd_delayed", "odd_answer"];
pub const EQUIPMENT: [&str; 2] = ["odd_weapon", "odd_armor"];
pub const GENERALS: [&str; 4] = ["odd_a", "odd_b", "odd_c", "odd_d"];
pub const MODE: &str = "odd_mode";

const DATA: &str = r#"
pack = { id = "odd", version = "1.0.0", api = 1, requires = ["standard", "maneuvering"] }
card.odd_basic = { type = "basic", rescues = "anyone" }
card.odd_trick = { type = "trick", recastable = true }
card.odd_delayed = { type = "delayed_trick" }
card.odd_answer = { type = "trick", offsets = ["slash", "trick"], offsets_for = "anyone" }
card.odd_weapon = { type = "weapon", range = 2 }
card.odd_armor = { type = "armor" }
marks.slash = "Mark"
terms.slash = "Term"
mode.odd_mode = {}

[deck.odd]
extends = ["standard", "maneuvering"]
cards = [
  "4 x odd_basic heart 2", "4 x odd_trick spade 3", "4 x odd_delayed club 4", "4 x odd_answer heart 9",
  "4 x odd_weapon diamond 5", "4 x odd_armor club K",
]
"#;

/// The bundled packs, and after them this one, with no scripts yet.
pub static CONTENT: LazyLock<Content> = LazyLock::new(load_content);

pub fn skill_id(index: usize) -> String {
    format!("skill_{index:02}")
}

fn load_content() -> Content {
    let mut data = DATA.to_string();
    // The skills are shared out among the generals in turn.
    for (index, id) in GENERALS.iter().enumerate() {
        let skills: Vec<String> = (index..SKILL_COUNT)
            .step_by(GENERALS.len())
            .map(skill_id)
            .collect();
        data += &format!("[general.{id}]\ngender = \"male\"\nhp = 4\nskills = {skills:?}\n");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/pack.toml"), data).unwrap();
    let (content, problems) = Content::load(&Sources {
        mods: vec![folder.path().into()],
        ..Sources::default()
    });
    assert_eq!(problems, []);
    content
}
