//! Builds the kinds of card from their `[card.ID]` tables.

use super::build::ModelBuilder;
use super::order::{Dependency, dependency_order};
use super::params::{hints, params, rule_text};
use super::{Beneficiary, CardKind, CardType, Catalog, DefinitionKind, Node, TomlEntry};
use crate::base::source::Diagnostic;
use crate::base::{Keyword, Name};

/// A card's `offsets`, sorted into the two things that a word there can name.
#[derive(Default)]
struct OffsetTargets {
    families: Vec<Name>,
    types: Vec<CardType>,
}

impl ModelBuilder<'_> {
    pub(super) fn cards(&mut self) -> Catalog<CardKind> {
        let families = self.families();
        self.build_all(DefinitionKind::Card, |builder, id, entry| {
            builder.card(id, entry, &families)
        })
    }

    /// The head of each card's family, by the card's position. A card whose `family` names a card
    /// that has a `family` itself belongs to the one at the end of that chain.
    fn families(&mut self) -> Vec<Name> {
        let cards = self.definitions.of(DefinitionKind::Card);
        let mut parents: Vec<Vec<Dependency>> = Vec::new();
        for (id, entry) in cards.iter() {
            parents.push(match self.parent(id, entry) {
                Some(parent) => vec![parent],
                None => Vec::new(),
            });
        }
        let mut families: Vec<Name> = cards.ids().collect();
        for position in dependency_order(&parents, "family", self.diagnostics) {
            if let Some(parent) = parents[position].first() {
                families[position] = families[parent.position];
            }
        }
        families
    }

    /// The other card that a card's `family` names.
    fn parent<'a>(&mut self, id: Name, card: &'a TomlEntry) -> Option<Dependency<'a>> {
        let node = card.node.get("family")?;
        let parent = self.resolve_card(node)?;
        if parent == id {
            return None;
        }
        let position = self.definitions.of(DefinitionKind::Card).position(parent)?;
        Some(Dependency { position, node })
    }

    fn resolve_card(&mut self, node: &Node) -> Option<Name> {
        self.definitions
            .resolve(DefinitionKind::Card, node, self.diagnostics)
    }

    fn resolve_pile(&mut self, node: &Node) -> Option<Name> {
        let marks = self.definitions.of(DefinitionKind::Marks);
        let found = marks.resolve(node.as_str()?, self.definitions.scope(node));
        let help = text!(
            "give the pile a name in `[marks]`",
            "请在 `[marks]` 中为该牌堆命名"
        );
        node.report(found.map_err(|error| error.help(help)), self.diagnostics)
    }

    fn family_of(&self, card: Name, families: &[Name]) -> Name {
        let position = self.definitions.of(DefinitionKind::Card).position(card);
        position.map_or(card, |position| families[position])
    }

    fn card(&mut self, id: Name, entry: &TomlEntry, families: &[Name]) -> CardKind {
        let table = &entry.node;
        let offsets = self.offset_targets(table, families);
        self.warn_of_unused_keys(table);
        let has_errors = self.has_errors(table, &offsets);
        let family = self.family_of(id, families);
        CardKind {
            id,
            name: entry.display_name(),
            text: rule_text(table, self.diagnostics).unwrap_or_default(),
            card_type: table.keyword("type").unwrap_or(CardType::Basic),
            family,
            element: table.keyword("element").unwrap_or_default(),
            range: table.integer("range").unwrap_or(1),
            distance: table.integer("distance").unwrap_or(1),
            pile: table.get("pile").and_then(|node| self.resolve_pile(node)),
            offsets_families: offsets.families,
            offsets_types: offsets.types,
            offsets_for: table.keyword("offsets_for").unwrap_or(Beneficiary::Oneself),
            rescues: table.keyword("rescues"),
            recastable: table.flag("recastable").unwrap_or(false),
            damaging: self.is_damaging(table, family),
            has_errors,
            params: params(table),
            hints: hints(table),
            location: entry.location.clone(),
        }
    }

    /// A card that doesn't say goes by the head of its family.
    fn is_damaging(&self, table: &Node, family: Name) -> bool {
        if let Some(damaging) = table.flag("damaging") {
            return damaging;
        }
        let mut cards = self.definitions.of(DefinitionKind::Card).iter();
        cards.any(|(id, head)| id == family && head.node.flag("damaging") == Some(true))
    }

    /// Whether a value is wrong or missing, or names a card that doesn't exist.
    fn has_errors(&self, table: &Node, offsets: &OffsetTargets) -> bool {
        let cards = self.definitions.of(DefinitionKind::Card);
        let has_unknown_family = table.get("family").is_some_and(|node| {
            let written = node.as_str().and_then(Name::existing);
            written.is_none_or(|id| cards.find(id, self.definitions.scope(node)).is_none())
        });
        let known_offsets = offsets.families.len() + offsets.types.len();
        !table.is_valid()
            || table.get("type").is_none()
            || has_unknown_family
            || known_offsets < table.list("offsets").len()
    }

    fn offset_targets(&mut self, table: &Node, families: &[Name]) -> OffsetTargets {
        let cards = self.definitions.of(DefinitionKind::Card);
        let mut targets = OffsetTargets::default();
        for (written, node) in table.strings("offsets") {
            // A card comes before a type, so that a type that a later version adds can't change
            // what a mod's word means.
            if let Some(card_type) = CardType::parse(written)
                && cards
                    .resolve(written, self.definitions.scope(node))
                    .is_err()
            {
                targets.types.push(card_type);
                continue;
            }
            let Some(card) = self.resolve_card(node) else {
                continue;
            };
            let family = self.family_of(card, families);
            targets.families.push(family);
            if family != card {
                let family = family.bare();
                self.diagnostics.push(node.error(text!(
                    "`{written}` is not a family: it belongs to `{family}`",
                    "`{written}` 不是一个牌族：它属于 `{family}`"
                )));
            }
        }
        targets
    }

    fn warn_of_unused_keys(&mut self, table: &Node) {
        let Some(card_type) = table.keyword::<CardType>("type") else {
            return;
        };
        if card_type != CardType::Weapon {
            self.warn_if_given(table, "range", card_type);
        }
        if !matches!(
            card_type,
            CardType::DefensiveHorse | CardType::OffensiveHorse
        ) {
            self.warn_if_given(table, "distance", card_type);
        }
        if card_type.slot().is_none() {
            self.warn_if_given(table, "pile", card_type);
        }
    }

    fn warn_if_given(&mut self, table: &Node, key: &str, card_type: CardType) {
        let Some(node) = table.get(key) else {
            return;
        };
        let card_type = card_type.word();
        let warning = Diagnostic::warning(text!(
            "`{key}` does nothing on a card of type `{card_type}`",
            "`{key}` 对 `{card_type}` 类型的牌不起作用"
        ));
        self.diagnostics.push(node.locate(warning));
    }
}
