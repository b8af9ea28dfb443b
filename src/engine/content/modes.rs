//! Builds the game modes from their `[mode.ID]` tables.

use std::collections::BTreeMap;

use super::build::ModelBuilder;
use super::params::{params, rule_text};
use super::{ModeInfo, Node, Role, TomlEntry, TomlValue, check_id, suggest};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Name};

impl ModelBuilder<'_> {
    pub(super) fn mode(&mut self, _: Name, entry: &TomlEntry) -> ModeInfo {
        let table = &entry.node;
        let role_entries = table.table("roles").iter();
        let roles: Vec<Role> = role_entries.map(|role| self.role(role)).collect();
        let tables = self.roles_by_player_count(table);
        if let Some(first_role) = roles.first()
            && table.get("tables").is_none()
        {
            self.diagnostics.push(missing_tables(entry, first_role.id));
        }
        let sizes: Vec<usize> = tables.keys().copied().collect();
        ModeInfo {
            name: entry.display_name(),
            text: rule_text(table, self.diagnostics).unwrap_or_default(),
            table: self.mode_table(table, &sizes),
            roles,
            tables,
            shuffle_roles: table.flag("shuffle_roles").unwrap_or(true),
            lord_skills: table.flag("lord_skills").unwrap_or(true),
            kingdom_sides: table.flag("kingdom_sides").unwrap_or(false),
            lone_kingdoms: self.kingdom_ids(table, "lone_kingdoms"),
            params: params(table),
            location: entry.location.clone(),
        }
    }

    fn role(&mut self, entry: &TomlEntry) -> Role {
        if let Err(error) = check_id(&entry.key) {
            self.diagnostics.push(error.at(entry.location.clone()));
        }
        let table = &entry.node;
        Role {
            id: Name::new(&entry.key),
            name: entry.display_name(),
            side: Name::new(table.string("side").unwrap_or(&entry.key)),
            open: table.flag("open").unwrap_or(false),
            leader: table.flag("leader").unwrap_or(false),
            alone: table.flag("alone").unwrap_or(false),
        }
    }

    /// Reads a mode's `tables`, leaving out the lines that are wrong.
    fn roles_by_player_count(&mut self, mode: &Node) -> BTreeMap<usize, Vec<Name>> {
        let known_roles = mode.keys_of("roles");
        let mut tables = BTreeMap::new();
        // Every role would seem to be unknown.
        if mode
            .get("roles")
            .is_some_and(|roles| matches!(roles.value, TomlValue::Invalid))
        {
            return tables;
        }
        for line in mode.table("tables") {
            let Some(players) = self.player_count(line) else {
                continue;
            };
            let roles = self.dealt_roles(&line.node, &known_roles);
            self.check_role_count(&line.node, players);
            if roles.len() == players {
                tables.insert(players, roles);
            }
        }
        tables
    }

    fn player_count(&mut self, line: &TomlEntry) -> Option<usize> {
        let key = &line.key;
        if let Ok(players @ 2..=MAX_SEATS) = key.parse() {
            return Some(players);
        }
        self.diagnostics.push(line.error(text!(
            "`{key}` is not a number of players from 2 to {MAX_SEATS}",
            "`{key}` 不是 2 到 {MAX_SEATS} 之间的人数"
        )));
        None
    }

    fn dealt_roles(&mut self, list: &Node, known_roles: &[&str]) -> Vec<Name> {
        let mut roles = Vec::new();
        for node in list.items() {
            let Some(role) = node.as_str() else { continue };
            if known_roles.contains(&role) {
                roles.push(Name::new(role));
            } else {
                let error = node.error(text!("unknown role `{role}`", "未知的身份 `{role}`"));
                self.diagnostics
                    .push(error.help(suggest(role, known_roles)));
            }
        }
        roles
    }

    fn check_role_count(&mut self, list: &Node, players: usize) {
        let listed = list.items().len();
        if listed != players && list.is_valid() {
            self.diagnostics.push(list.error(text!(
                "{players} players need {players} roles, not {listed}",
                "{players} 名玩家需要 {players} 个身份，而不是 {listed} 个"
            )));
        }
    }
}

fn missing_tables(mode: &TomlEntry, role: Name) -> Diagnostic {
    let message = text!(
        "a mode with `roles` needs `tables` to deal them",
        "有 `roles` 的模式需要用 `tables` 分配身份"
    );
    let help = text!(
        "for example, `tables.2 = [\"{role}\", \"{role}\"]`",
        "例如 `tables.2 = [\"{role}\", \"{role}\"]`"
    );
    mode.error(message).help(help)
}
