//! Turns merged tables into the model, checking what their shapes alone can't.

use std::collections::BTreeMap;

use super::definitions::{DefinitionKind, Definitions};
use super::image::Image;
use super::order::{Dependency, dependency_order};
use super::params::{hints, params, rule_text};
use super::{
    Beneficiary, CardKind, CardType, Catalog, Gender, General, Kingdom, ModeInfo, Node, Role,
    SkillInfo, SkillPatch, SkillReference, TomlEntry, check_id, suggest,
};
use crate::base::source::{Diagnostic, is_flooded};
use crate::base::{Keyword, MAX_SEATS, Name, Text};

const DEFAULT_COLOR: &str = "#808080";

pub(super) struct Builder<'a> {
    pub definitions: &'a Definitions,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

pub(super) fn display_name(entry: &TomlEntry) -> Text {
    entry
        .node
        .text("name")
        .unwrap_or_else(|| Text::same(&entry.key))
}

impl Builder<'_> {
    pub fn each<T>(
        &mut self,
        kind: DefinitionKind,
        build: impl Fn(&mut Self, Name, &TomlEntry) -> T,
    ) -> Catalog<T> {
        let mut catalog = kind.catalog();
        for (id, entry) in self.definitions.of(kind).iter() {
            catalog.insert(id, build(self, id, entry));
        }
        catalog
    }

    pub fn general(&mut self, id: Name, entry: &TomlEntry) -> General {
        let table = &entry.node;
        let mut skills: Vec<SkillReference> = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for (written, node) in table.strings("skills") {
            if !seen.insert(written) {
                self.diagnostics
                    .push(node.error(text!("`{written}` is listed twice", "`{written}` 重复列出")));
                continue;
            }
            let pack = self.definitions.author(node);
            skills.push(SkillReference {
                written: written.into(),
                pack,
                location: node.location.clone(),
            });
        }
        General {
            id,
            name: display_name(entry),
            kingdom: table.get("kingdom").and_then(|node| self.kingdom_id(node)),
            gender: table.keyword("gender").unwrap_or(Gender::Male),
            hp: table.integer("hp").unwrap_or(1),
            skills,
            hidden: table.flag("hidden").unwrap_or(false),
            image: table.get("image").and_then(|node| {
                node.report(
                    Image::find(self.definitions.root(node), node.as_str()?),
                    self.diagnostics,
                )
            }),
            location: entry.location.clone(),
        }
    }

    fn kingdom_id(&mut self, node: &Node) -> Option<Name> {
        let written = node.as_str().filter(|_| !is_flooded(self.diagnostics))?;
        let found = self
            .definitions
            .of(DefinitionKind::Kingdom)
            .resolve(written, &[])
            .map_err(|mut unknown| {
                let kingdoms: Vec<_> = self
                    .definitions
                    .of(DefinitionKind::Kingdom)
                    .iter()
                    .map(|(id, _)| id.bare().as_str())
                    .collect();
                unknown.help = suggest(written, &kingdoms).into_iter().collect();
                let id = if check_id(written).is_ok() {
                    written
                } else {
                    "ID"
                };
                unknown.help(text!(
                    "to add a kingdom, write a `[kingdom.{id}]` table",
                    "若要新增势力，请写一个 `[kingdom.{id}]` 表"
                ))
            });
        node.report(found, self.diagnostics).map(Name::bare)
    }

    pub fn kingdom(&mut self, _: Name, entry: &TomlEntry) -> Kingdom {
        let table = &entry.node;
        let color = table
            .get("color")
            .and_then(|node| node.report(parse_color(node.as_str()?), self.diagnostics));
        Kingdom {
            name: display_name(entry),
            color: color.unwrap_or_else(|| DEFAULT_COLOR.into()),
            becomes: table
                .list("becomes")
                .iter()
                .filter_map(|node| self.kingdom_id(node))
                .collect(),
        }
    }

    pub fn skill(&mut self, _: Name, entry: &TomlEntry) -> SkillInfo {
        SkillInfo {
            name: display_name(entry),
            text: rule_text(&entry.node, self.diagnostics).unwrap_or_default(),
            params: params(&entry.node),
            hints: hints(&entry.node),
            location: entry.location.clone(),
        }
    }

    pub fn skill_patches(&mut self) -> Vec<SkillPatch> {
        let patch = |(id, entry): (Name, &TomlEntry)| SkillPatch {
            written: entry.key.clone(),
            pack: id.pack().unwrap_or(id),
            name: entry.node.text("name"),
            text: rule_text(&entry.node, self.diagnostics),
            params: params(&entry.node),
            hints: hints(&entry.node),
            location: entry.location.clone(),
        };
        self.definitions.skill_patches.iter().map(patch).collect()
    }

    pub fn cards(&mut self) -> Catalog<CardKind> {
        let families = self.families();
        self.each(DefinitionKind::Card, |builder, id, entry| {
            builder.card(id, entry, &families)
        })
    }

    /// The head of each card's family, by position. A kind of a kind of a card is a kind of that card.
    fn families(&mut self) -> Vec<Name> {
        let cards = self.definitions.of(DefinitionKind::Card);
        let parent = |(id, entry)| {
            let node = Node::get(&(entry as &TomlEntry).node, "family")?;
            let parent = self
                .definitions
                .refer(DefinitionKind::Card, node, self.diagnostics)
                .filter(|parent| *parent != id)?;
            Some((cards.position(parent)?, node))
        };
        let parents: Vec<Vec<Dependency>> = cards.iter().map(parent).map(Vec::from_iter).collect();
        let mut families: Vec<Name> = cards.iter().map(|(id, _)| id).collect();
        for position in dependency_order(&parents, "family", self.diagnostics) {
            if let Some((parent, _)) = parents[position].first() {
                families[position] = families[*parent];
            }
        }
        families
    }

    fn card(&mut self, id: Name, entry: &TomlEntry, families: &[Name]) -> CardKind {
        let (table, definitions) = (&entry.node, self.definitions);
        let family_of = |id| {
            definitions
                .of(DefinitionKind::Card)
                .position(id)
                .map_or(id, |position| families[position])
        };
        let (mut offsets_families, mut offsets_types) = (Vec::new(), Vec::new());
        for (written, node) in table.strings("offsets") {
            // A card comes first, so that a new type of card can't take a mod's word.
            let is_card = || {
                definitions
                    .of(DefinitionKind::Card)
                    .resolve(written, definitions.scope(node))
                    .is_ok()
            };
            if let Some(card_type) = CardType::parse(written).filter(|_| !is_card()) {
                offsets_types.push(card_type);
            } else if let Some(card) =
                definitions.refer(DefinitionKind::Card, node, self.diagnostics)
            {
                let family = family_of(card);
                offsets_families.push(family);
                if family != card {
                    let family = family.bare();
                    self.diagnostics.push(node.error(text!(
                        "`{written}` is not a family: it belongs to `{family}`",
                        "`{written}` 不是一个牌族：它属于 `{family}`"
                    )));
                }
            }
        }
        self.warn_of_idle_keys(table);
        CardKind {
            id,
            name: display_name(entry),
            text: rule_text(table, self.diagnostics).unwrap_or_default(),
            card_type: table.keyword("type").unwrap_or(CardType::Basic),
            family: family_of(id),
            element: table.keyword("element").unwrap_or_default(),
            range: table.integer("range").unwrap_or(1),
            distance: table.integer("distance").unwrap_or(1),
            offsets_families,
            offsets_types,
            offsets_for: table.keyword("offsets_for").unwrap_or(Beneficiary::Oneself),
            rescues: table.keyword("rescues"),
            recastable: table.flag("recastable").unwrap_or(false),
            params: params(table),
            hints: hints(table),
            location: entry.location.clone(),
        }
    }

    fn warn_of_idle_keys(&mut self, card: &Node) {
        let Some(card_type) = card.keyword::<CardType>("type") else {
            return;
        };
        let is_horse = matches!(
            card_type,
            CardType::DefensiveHorse | CardType::OffensiveHorse
        );
        for (key, applies) in [
            ("range", card_type == CardType::Weapon),
            ("distance", is_horse),
        ] {
            if let Some(node) = card.get(key).filter(|_| !applies) {
                let message = text!(
                    "`{key}` does nothing on a card of type `{}`",
                    "`{key}` 对 `{}` 类型的牌不起作用",
                    card_type.word()
                );
                self.diagnostics
                    .push(node.place(Diagnostic::warning(message)));
            }
        }
    }

    pub fn mode(&mut self, _: Name, entry: &TomlEntry) -> ModeInfo {
        let table = &entry.node;
        let roles: Vec<Role> = table
            .table("roles")
            .iter()
            .map(|role| self.role(role))
            .collect();
        let role_ids: Vec<&str> = roles.iter().map(|role| role.id.as_str()).collect();
        let tables: BTreeMap<_, _> = table
            .table("tables")
            .iter()
            .filter_map(|deal| self.deal(deal, &role_ids))
            .collect();
        if !roles.is_empty() && table.get("tables").is_none() {
            let help = text!(
                "for example, `tables.2 = [\"{0}\", \"{0}\"]`",
                "例如 `tables.2 = [\"{0}\", \"{0}\"]`",
                role_ids[0]
            );
            let message = text!(
                "a mode with `roles` needs `tables` to deal them",
                "有 `roles` 的模式需要用 `tables` 分配身份"
            );
            self.diagnostics.push(entry.error(message).help(help));
        }
        ModeInfo {
            name: display_name(entry),
            text: rule_text(table, self.diagnostics).unwrap_or_default(),
            roles,
            tables,
            shuffle_roles: table.flag("shuffle_roles").unwrap_or(true),
            params: params(table),
            location: entry.location.clone(),
        }
    }

    fn role(&mut self, entry: &TomlEntry) -> Role {
        self.diagnostics.extend(
            check_id(&entry.key)
                .err()
                .map(|failure| failure.at(entry.location.clone())),
        );
        let flag = |key| entry.node.flag(key).unwrap_or(false);
        Role {
            id: Name::new(&entry.key),
            name: display_name(entry),
            side: Name::new(entry.node.string("side").unwrap_or(&entry.key)),
            open: flag("open"),
            leader: flag("leader"),
            alone: flag("alone"),
        }
    }

    /// One line of a mode's `tables`.
    fn deal(&mut self, entry: &TomlEntry, roles: &[&str]) -> Option<(usize, Vec<Name>)> {
        let key = &entry.key;
        let Some(players) = key
            .parse()
            .ok()
            .filter(|players| (2..=MAX_SEATS).contains(players))
        else {
            self.diagnostics.push(entry.error(text!(
                "`{key}` is not a number of players from 2 to {MAX_SEATS}",
                "`{key}` 不是 2 到 {MAX_SEATS} 之间的人数"
            )));
            return None;
        };
        let mut dealt = Vec::new();
        for node in entry.node.items() {
            let Some(role) = node.as_str() else { continue };
            if roles.contains(&role) {
                dealt.push(Name::new(role));
            } else {
                let unknown = node.error(text!("unknown role `{role}`", "未知的身份 `{role}`"));
                self.diagnostics.push(unknown.help(suggest(role, roles)));
            }
        }
        let listed = entry.node.items().len();
        if listed != players && entry.node.is_valid() {
            self.diagnostics.push(entry.node.error(text!(
                "{players} players need {players} roles, not {listed}",
                "{players} 名玩家需要 {players} 个身份，而不是 {listed} 个"
            )));
        }
        (dealt.len() == players).then_some((players, dealt))
    }
}

fn parse_color(written: &str) -> Result<String, Diagnostic> {
    match written.strip_prefix('#') {
        Some(digits)
            if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) =>
        {
            Ok(written.to_lowercase())
        }
        _ => Err(Diagnostic::error(text!(
            "`{written}` is not a colour like `#3a6ea5`",
            "`{written}` 不是形如 `#3a6ea5` 的颜色"
        ))),
    }
}
