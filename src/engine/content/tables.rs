//! Builds what sets up a table: a mode's players, deck and pool, and the `[option.ID]` tables.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::build::ModelBuilder;
use super::mode_table::Entrants;
use super::params::{params, rule_text};
use super::schema::general_keys;
use super::{
    DefinitionKind, ModeTable, Node, OptionChoice, OptionKind, OptionValue, TableOption, TomlEntry,
    check_id, suggest,
};
use crate::base::Name;
use crate::base::source::Diagnostic;

impl ModelBuilder<'_> {
    /// `sizes` are the numbers of players that the mode has roles for.
    pub(super) fn mode_table(&mut self, mode: &Node, sizes: &[usize]) -> ModeTable {
        if let Some(node) = mode.get("generals")
            && mode.get("packs").is_some()
        {
            self.diagnostics.push(node.error(text!(
                "`generals` is the whole pool, so it can't go with `packs`",
                "`generals` 就是整个将池，不能与 `packs` 同用"
            )));
        }
        ModeTable {
            players: self.default_players(mode, sizes),
            deck: self.deck_named_in(mode),
            packs: mode.get("packs").map(|list| self.pack_ids(list)),
            generals: self.ids(DefinitionKind::General, mode.list("generals")),
            entrants: mode.get("generals_with").and_then(|key| self.entrants(key)),
            is_exclusive: mode.flag("exclusive").unwrap_or(false),
            min_generals: mode.integer("min_generals").unwrap_or(0),
            min_generals_per_player: mode.integer("min_generals_per_player").unwrap_or(0),
        }
    }

    fn default_players(&mut self, mode: &Node, sizes: &[usize]) -> Option<usize> {
        let players = mode.integer("players")?;
        // A line that is there and wrong has been reported.
        let has_line = mode.keys_of("tables").contains(&&*format!("{players}"));
        if !sizes.is_empty() && !sizes.contains(&players) && !has_line {
            let sizes = sizes.iter().join(", ");
            let error = mode.get("players")?.error(text!(
                "`players` is {players}, but `tables` has roles only for {sizes}",
                "`players` 为 {players}，但 `tables` 只为 {sizes} 人分配了身份"
            ));
            self.diagnostics.push(error);
        }
        Some(players)
    }

    fn deck_named_in(&mut self, table: &Node) -> Option<Name> {
        self.definitions
            .resolve(DefinitionKind::Deck, table.get("deck")?, self.diagnostics)
    }

    fn ids(&mut self, kind: DefinitionKind, nodes: &[Node]) -> Vec<Name> {
        let mut ids = Vec::new();
        for node in nodes {
            ids.extend(self.definitions.resolve(kind, node, self.diagnostics));
        }
        ids
    }

    fn pack_ids(&mut self, list: &Node) -> Vec<Name> {
        let mut packs = Vec::new();
        for node in list.items() {
            let Some(written) = node.as_str() else {
                continue;
            };
            let id = Name::new(written);
            let scope = self.definitions.scope(node);
            let is_loaded = !self.definitions.scopes.of(id).is_empty();
            if is_loaded && (scope.is_empty() || scope.contains(&id)) {
                packs.push(id);
                continue;
            }
            let help = if is_loaded {
                Some(text!("add it to `requires`", "请把它加入 `requires`"))
            } else {
                suggest(written, &scope.iter().map(|id| id.as_str()).collect_vec())
            };
            let message = text!("unknown pack `{written}`", "未知的扩展包 `{written}`");
            self.diagnostics.push(node.error(message).help(help));
        }
        packs
    }

    fn entrants(&mut self, node: &Node) -> Option<Entrants> {
        let key = node.as_str()?;
        let keys = general_keys();
        if !keys.contains(&key) {
            let message = text!("a general has no key `{key}`", "武将没有 `{key}` 这个键");
            self.diagnostics
                .push(node.error(message).help(suggest(key, &keys)));
            return None;
        }
        let mut generals = FxHashMap::default();
        for (id, general) in self.definitions.of(DefinitionKind::General).iter() {
            if let Some(value) = general.node.get(key) {
                generals.insert(id, self.definitions.author(value));
            }
        }
        Some(Entrants {
            key: key.into(),
            generals,
        })
    }

    pub(super) fn table_option(&mut self, id: Name, entry: &TomlEntry) -> TableOption {
        let table = &entry.node;
        let kind = self.option_kind(table);
        let modes = table.get("modes");
        TableOption {
            id,
            name: entry.display_name(),
            text: rule_text(table, self.diagnostics).unwrap_or_default(),
            modes: modes.map(|list| self.ids(DefinitionKind::Mode, list.items())),
            default: self
                .named_default(entry, &kind)
                .unwrap_or(kind.first_value()),
            kind,
            min_generals_per_player: table.integer("min_generals_per_player").unwrap_or(0),
            params: params(table),
            location: entry.location.clone(),
        }
    }

    fn named_default(&mut self, option: &TomlEntry, kind: &OptionKind) -> Option<OptionValue> {
        // After a mistake in the table, the kind may not be the one that was meant.
        if !option.node.is_valid() {
            return None;
        }
        let node = option.node.get("default")?;
        let value = kind.read(&option.key, &node.as_typed()?);
        let value = value.map_err(|error| with_kind_help(error, kind));
        node.report(value, self.diagnostics)
    }

    fn option_kind(&mut self, option: &Node) -> OptionKind {
        let bound = option.get("max").or(option.get("min"));
        match (option.get("choices"), bound) {
            (Some(choices), Some(bound)) => {
                self.diagnostics.push(bound.error(text!(
                    "an option has either `choices`, or `min` and `max`",
                    "选项要么有 `choices`，要么有 `min` 和 `max`，不能兼有"
                )));
                self.choice_kind(choices)
            }
            (Some(choices), None) => self.choice_kind(choices),
            (None, Some(bound)) => self.number_kind(option, bound),
            (None, None) => OptionKind::Flag,
        }
    }

    fn number_kind(&mut self, option: &Node, bound: &Node) -> OptionKind {
        let min = option.integer("min").unwrap_or(0);
        let max = option.integer("max").unwrap_or(min);
        if option.get("max").is_none() {
            self.diagnostics.push(bound.error(text!(
                "an option with `min` needs `max`",
                "有 `min` 的选项还需要 `max`"
            )));
        } else if max < min {
            self.diagnostics.push(bound.error(text!(
                "`max` is {max}, which is less than the `min` of {min}",
                "`max` 为 {max}，小于 `min` 的 {min}"
            )));
        }
        OptionKind::Number { min, max }
    }

    fn choice_kind(&mut self, table: &Node) -> OptionKind {
        if table.is_valid() && table.entries().is_empty() {
            self.diagnostics
                .push(table.error(text!("`choices` is empty", "`choices` 是空的")));
        }
        let mut choices = Vec::new();
        for entry in table.entries() {
            if let Err(error) = check_id(&entry.key) {
                self.diagnostics.push(error.at(entry.location.clone()));
            }
            choices.push(OptionChoice {
                id: Name::new(&entry.key),
                name: entry.display_name(),
                deck: self.deck_named_in(&entry.node),
            });
        }
        OptionKind::Choice(choices)
    }
}

/// A default that no flag can have suggests that the option was meant to be of another kind.
fn with_kind_help(error: Diagnostic, kind: &OptionKind) -> Diagnostic {
    match kind {
        OptionKind::Flag => error.help(text!(
            "for a number add `max`, and for a choice `choices`",
            "数值选项请加上 `max`，多选一的选项请加上 `choices`"
        )),
        _ => error,
    }
}
