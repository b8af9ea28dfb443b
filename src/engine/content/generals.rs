//! Builds the generals from their `[general.ID]` tables.

use rustc_hash::FxHashSet;

use super::build::ModelBuilder;
use super::image::Image;
use super::node::text_from_either;
use super::params::warn_if_too_long;
use super::{Catalog, DefinitionKind, Gender, General, Node, SkillReference, TomlEntry, TomlValue};
use crate::base::{Name, Text};

impl ModelBuilder<'_> {
    pub(super) fn generals(&mut self) -> Catalog<General> {
        let mut generals = self.build_all(DefinitionKind::General, Self::general);
        make_companions_mutual(&mut generals);
        generals
    }

    fn general(&mut self, id: Name, entry: &TomlEntry) -> General {
        let table = &entry.node;
        let hp = table.integer("hp").unwrap_or(1);
        General {
            id,
            name: entry.display_name(),
            title: self.caption(table, "title"),
            designer: self.caption(table, "designer"),
            illustrator: self.caption(table, "illustrator"),
            skills: self.skill_references(table),
            kingdoms: self.general_kingdoms(table),
            gender: table.keyword("gender").unwrap_or(Gender::Male),
            hp,
            max_hp: self.max_hp(table, hp),
            shield: table.integer("shield").unwrap_or(0),
            companions: self.listed_companions(id, table),
            hidden: table.flag("hidden").unwrap_or(false),
            image: table.get("image").and_then(|node| self.image(node)),
            location: entry.location.clone(),
        }
    }

    /// A text of one line. A blank one, as a filled-in form may have, counts as left out.
    fn caption(&mut self, general: &Node, key: &str) -> Option<Text> {
        let node = general.get(key)?;
        let written = node.as_text()?;
        let [en, zh] = [written.en, written.zh].map(|words| {
            let words: Vec<&str> = words.split_whitespace().collect();
            words.join(" ")
        });
        let longer = std::cmp::max_by_key(&en, &zh, |words| words.len());
        warn_if_too_long(longer, node, self.diagnostics);
        let unless_blank = |words| Some(words).filter(|words: &&str| !words.is_empty());
        text_from_either(unless_blank(en.as_str()), unless_blank(zh.as_str()))
    }

    fn max_hp(&mut self, general: &Node, hp: i32) -> i32 {
        let max_hp = general.integer("max_hp").unwrap_or(hp);
        if hp > max_hp
            && let Some(node) = general.get("hp")
        {
            let message = text!(
                "`hp` is {hp}, which is more than the `max_hp` of {max_hp}",
                "`hp` 为 {hp}，超过了 `max_hp` 的 {max_hp}"
            );
            let help = text!(
                "`hp` is the starting hp: lower it, or raise `max_hp`",
                "`hp` 是初始体力：请降低它，或提高 `max_hp`"
            );
            self.diagnostics.push(node.error(message).help(help));
        }
        max_hp.max(hp)
    }

    fn general_kingdoms(&mut self, general: &Node) -> Vec<Name> {
        let Some(written) = general.get("kingdom") else {
            return Vec::new();
        };
        let nodes = match &written.value {
            TomlValue::List(items) => items.as_slice(),
            _ => std::slice::from_ref(written),
        };
        let mut kingdoms = Vec::new();
        for node in nodes {
            let Some(id) = self.kingdom_id(node) else {
                continue;
            };
            if kingdoms.contains(&id) {
                let message = text!("`{id}` is listed twice", "`{id}` 重复列出");
                self.diagnostics.push(node.error(message));
            } else {
                kingdoms.push(id);
            }
        }
        kingdoms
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

    fn listed_companions(&mut self, own_id: Name, general: &Node) -> Option<Vec<Name>> {
        let mut companions = Vec::new();
        for node in general.get("companions")?.items() {
            let kind = DefinitionKind::General;
            let Some(id) = self.definitions.resolve(kind, node, self.diagnostics) else {
                continue;
            };
            let written = node.as_str().unwrap_or_default();
            if id == own_id {
                let message = text!(
                    "a general can't be its own companion",
                    "武将不能与自己珠联璧合"
                );
                self.diagnostics.push(node.error(message));
            } else if companions.contains(&id) {
                let message = text!("`{written}` is listed twice", "`{written}` 重复列出");
                self.diagnostics.push(node.error(message));
            } else {
                companions.push(id);
            }
        }
        Some(companions)
    }

    fn image(&mut self, node: &Node) -> Option<Image> {
        let image = Image::find(self.definitions.mod_folder(node), node.as_str()?);
        node.report(image, self.diagnostics)
    }
}

/// Adds each general to the lists of those that it lists. One that lacks the key stays without.
fn make_companions_mutual(generals: &mut Catalog<General>) {
    let mut pairs = Vec::new();
    for (id, general) in generals.iter() {
        let listed = general.companions.iter().flatten();
        pairs.extend(listed.map(|companion| (id, *companion)));
    }
    for (lister, listed) in pairs {
        if let Some(general) = generals.get_mut(listed)
            && let Some(companions) = &mut general.companions
            && !companions.contains(&lister)
        {
            companions.push(lister);
        }
    }
}
