//! The mod that `sgs new` writes. In its files `{{english|中文}}` stands for one of the two.

use super::GeneratedFile;
use crate::base::Lang;
use crate::engine::content::{Content, MAX_ID_LENGTH, Sources};

macro_rules! templates {
    ($($path:literal),+) => {
        [$(($path, include_str!(concat!("template/", $path)))),+]
    };
}

pub fn starter_files(pack_id: &str, lang: Lang) -> Vec<GeneratedFile> {
    let templates = templates![
        "data/pack.toml",
        "data/generals.toml",
        "data/cards.toml",
        "scripts/forage.lua",
        "scripts/supply_drop.lua",
        "tests/scenarios/forage.toml",
        "tests/scenarios/supply_drop.toml"
    ];
    templates
        .map(|(path, text)| {
            GeneratedFile::new(path, in_language(text, lang).replace("PACK_ID", pack_id))
        })
        .into()
}

fn in_language(template: &str, lang: Lang) -> String {
    let choose = |part: &str| {
        let (choice, rest) = part.split_once("}}")?;
        choice
            .split_once('|')
            .map(|(en, zh)| format!("{}{rest}", lang.pick(en, zh)))
    };
    template
        .split("{{")
        .map(|part| choose(part).unwrap_or_else(|| part.into()))
        .collect()
}

/// A valid id that resembles a folder's name, and that no bundled pack has.
pub fn pack_id(folder_name: &str) -> String {
    let name = folder_name.to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let id: String = words.join("_").chars().take(MAX_ID_LENGTH).collect();
    let (bundled, _) = Content::load(&Sources::default());
    match id.as_str() {
        "" => "my_mod".into(),
        _ if bundled.packs.iter().any(|pack| pack.id.as_str() == id) => format!("my_{id}"),
        _ => id,
    }
}
