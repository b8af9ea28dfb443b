//! The starter mod that `sgs new` writes. Its files are in `template/`. In them, `PACK_ID` stands
//! for the pack's id, and `{{english|中文}}` for one of the two.

use itertools::Itertools;

use super::files::GeneratedFile;
use crate::base::Lang;
use crate::engine::content::{Content, MAX_ID_LENGTH, Sources};

/// A path in the mod, and the text of its template.
macro_rules! template {
    ($path:literal) => {
        ($path, include_str!(concat!("template/", $path)))
    };
}

const TEMPLATES: &[(&str, &str)] = &[
    template!("data/pack.toml"),
    template!("data/generals.toml"),
    template!("data/cards.toml"),
    template!("scripts/forage.lua"),
    template!("scripts/supply_drop.lua"),
    template!("tests/scenarios/forage.toml"),
    template!("tests/scenarios/supply_drop.toml"),
];

pub fn starter_files(pack_id: &str, lang: Lang) -> Vec<GeneratedFile> {
    let mut files = Vec::new();
    for (path, template) in TEMPLATES {
        let text = in_language(template, lang).replace("PACK_ID", pack_id);
        files.push(GeneratedFile::new(path, text));
    }
    files
}

/// Replaces each `{{english|中文}}` with one of its halves.
fn in_language(template: &str, lang: Lang) -> String {
    let mut text = String::new();
    for part in template.split("{{") {
        if let Some((both, rest)) = part.split_once("}}")
            && let Some((english, chinese)) = both.split_once('|')
        {
            text += lang.pick(english, chinese);
            text += rest;
        } else {
            text += part;
        }
    }
    text
}

/// A valid id that resembles a folder's name, and that no bundled pack has.
pub fn pack_id(folder_name: &str) -> String {
    let words = folder_name
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .join("_");
    let id: String = words.chars().take(MAX_ID_LENGTH).collect();
    if id.is_empty() {
        return "my_mod".into();
    }
    let (bundled, _) = Content::load(&Sources::default());
    if bundled.packs.iter().any(|pack| pack.id.as_str() == id) {
        return format!("my_{id}");
    }
    id
}
