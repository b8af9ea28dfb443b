//! Turns merged tables into the model, checking what their shapes alone can't.
//!
//! Generals, kingdoms and skills are built here. Cards, modes and decks have files of their own.

use rustc_hash::FxHashSet;

use super::definitions::Definitions;
use super::image::Image;
use super::params::{hints, params, rule_text, warn_if_too_long};
use super::{
    Catalog, DefinitionKind, Gender, General, Kingdom, Node, SkillInfo, SkillPatch, SkillReference,
    TomlEntry, check_id, suggest,
};
use crate::base::source::{Diagnostic, has_too_many_problems};
use crate::base::{Name, Text};

/// Grey.
const DEFAULT_COLOR: &str = "#808080";

/// Where a value is missing or wrong it uses a default, so that loading can go on to find other
/// problems.
pub(super) struct ModelBuilder<'a> {
    pub definitions: &'a Definitions,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl ModelBuilder<'_> {
    /// Builds every definition of a kind, from its full id and its table.
    pub fn build_all<T>(
        &mut self,
        kind: DefinitionKind,
        build: impl Fn(&mut Self, Name, &TomlEntry) -> T,
    ) -> Catalog<T> {
        let later_packs = self.definitions.scopes.later_packs();
        let mut catalog = kind.catalog().with_later_packs(later_packs);
        for (id, entry) in self.definitions.of(kind).iter() {
            let built = build(self, id, entry);
            catalog.insert(id, built);
        }
        catalog
    }

    pub fn general(&mut self, id: Name, entry: &TomlEntry) -> General {
        let table = &entry.node;
        General {
            id,
            name: entry.display_name(),
            skills: self.skill_references(table),
            kingdom: table.get("kingdom").and_then(|node| self.kingdom_id(node)),
            gender: table.keyword("gender").unwrap_or(Gender::Male),
            hp: table.integer("hp").unwrap_or(1),
            hidden: table.flag("hidden").unwrap_or(false),
            image: table.get("image").and_then(|node| self.image(node)),
            location: entry.location.clone(),
        }
    }

    fn skill_references(&mut self, general: &Node) -> Vec<SkillReference> {
        let mut references = Vec::new();
        let mut seen = FxHashSet::default();
        for (written, node) in general.strings("skills") {
            if seen.contains(written) {
                let message = text!("`{written}` is listed twice", "`{written}` 重复列出");
                self.diagnostics.push(node.error(message));
                continue;
            }
            seen.insert(written);
            references.push(SkillReference {
                written: written.into(),
                pack: self.definitions.author(node),
                location: node.location.clone(),
            });
        }
        references
    }

    fn image(&mut self, node: &Node) -> Option<Image> {
        let image = Image::find(self.definitions.mod_folder(node), node.as_str()?);
        node.report(image, self.diagnostics)
    }

    /// The bare id of the kingdom that a string names.
    fn kingdom_id(&mut self, node: &Node) -> Option<Name> {
        if has_too_many_problems(self.diagnostics) {
            return None;
        }
        let kingdoms = self.definitions.of(DefinitionKind::Kingdom);
        let written = node.as_str()?;
        match kingdoms.resolve(written, &[]) {
            Ok(id) => Some(id.bare()),
            Err(unknown) => {
                let error = node.error(unknown.message);
                self.diagnostics
                    .push(add_kingdom_help(error, written, kingdoms));
                None
            }
        }
    }

    pub fn kingdom(&mut self, _: Name, entry: &TomlEntry) -> Kingdom {
        let table = &entry.node;
        let color = table.get("color").and_then(|node| self.color(node));
        let becomes = table.list("becomes").iter();
        Kingdom {
            name: entry.display_name(),
            color: color.unwrap_or_else(|| DEFAULT_COLOR.into()),
            becomes: becomes.filter_map(|node| self.kingdom_id(node)).collect(),
            location: entry.location.clone(),
        }
    }

    fn color(&mut self, node: &Node) -> Option<String> {
        let written = node.as_str()?;
        if is_hex_color(written) {
            return Some(written.to_lowercase());
        }
        self.diagnostics.push(node.error(text!(
            "`{written}` is not a colour like `#3a6ea5`",
            "`{written}` 不是形如 `#3a6ea5` 的颜色"
        )));
        None
    }

    pub fn skill(&mut self, _: Name, entry: &TomlEntry) -> SkillInfo {
        SkillInfo {
            name: entry.display_name(),
            text: rule_text(&entry.node, self.diagnostics).unwrap_or_default(),
            params: params(&entry.node),
            hints: hints(&entry.node),
            location: entry.location.clone(),
        }
    }

    pub fn skill_patches(&mut self) -> Vec<SkillPatch> {
        let mut patches = Vec::new();
        for (id, entry) in self.definitions.skill_patches.iter() {
            patches.push(SkillPatch {
                written: entry.key.clone(),
                pack: id.pack().unwrap_or(id),
                name: entry.node.text("name"),
                text: rule_text(&entry.node, self.diagnostics),
                params: params(&entry.node),
                hints: hints(&entry.node),
                location: entry.location.clone(),
            });
        }
        patches
    }

    /// An entry of `[marks]` or `[terms]`.
    pub fn plain_text(&mut self, _: Name, entry: &TomlEntry) -> Text {
        let text = entry.node.as_text().unwrap_or_default();
        // A script can show a term as a rule text.
        for words in [&text.en, &text.zh] {
            warn_if_too_long(words, &entry.node, self.diagnostics);
        }
        text
    }
}

fn add_kingdom_help(error: Diagnostic, written: &str, kingdoms: &Catalog<TomlEntry>) -> Diagnostic {
    let known: Vec<&str> = kingdoms.ids().map(|id| id.bare().as_str()).collect();
    let id = if check_id(written).is_ok() {
        written
    } else {
        "ID"
    };
    error.help(suggest(written, &known)).help(text!(
        "to add a kingdom, write a `[kingdom.{id}]` table",
        "若要新增势力，请写一个 `[kingdom.{id}]` 表"
    ))
}

/// Whether it has the form `#rrggbb`.
fn is_hex_color(written: &str) -> bool {
    let Some(digits) = written.strip_prefix('#') else {
        return false;
    };
    let mut red_green_blue = [0; 3];
    hex::decode_to_slice(digits, &mut red_green_blue).is_ok()
}
