//! What the reference says of a mode's own table, and of table options.

use serde_json::{Value, json};

use super::Reference;
use crate::base::Name;
use crate::engine::content::{OptionKind, TableOption};

impl Reference<'_> {
    /// The players, deck and pool that a mode names, and the options that only some modes offer.
    pub(super) fn table_lines(&self, mode: Name) -> Vec<String> {
        let narrator = self.narrator;
        let content = &self.book.content;
        let table = &self.book.mode(mode).table;
        let mut lines = Vec::new();
        if let Some(players) = table.players {
            lines.push(say!(narrator, "Players: {players}", "人数：{players}"));
        }
        if let Some(deck) = table.deck {
            let deck = self.deck_name(deck);
            lines.push(say!(narrator, "Deck: {deck}", "牌堆：{deck}"));
        }
        if table.has_own_pool() {
            let count = content.pool_of(mode).len();
            lines.push(say!(narrator, "Generals: {count}", "将池：{count}名"));
        }
        let own_options = content
            .options_of(mode)
            .filter(|option| option.modes.is_some());
        let options = narrator.list(own_options.map(|option| {
            let name = option.name.get(narrator.lang);
            let id = content.options.short_id(option.id);
            say!(narrator, "{name} ({id})", "{name}（{id}）")
        }));
        if !options.is_empty() {
            lines.push(say!(narrator, "Options: {options}", "选项：{options}"));
        }
        lines
    }

    fn deck_name(&self, id: Name) -> &str {
        let deck = self.book.content.decks.get(id);
        deck.map_or(id.as_str(), |deck| deck.name.get(self.narrator.lang))
    }

    /// Its values, its default and its modes.
    pub(super) fn option_row(&self, option: &TableOption) -> Vec<String> {
        let narrator = self.narrator;
        let all_modes = &self.book.content.modes;
        let modes = match &option.modes {
            Some(ids) => narrator.list(ids.iter().map(|id| all_modes.short_id(*id).to_string())),
            None => say!(narrator, "any mode", "所有模式"),
        };
        let default = option.default;
        vec![
            option.kind.describe().get(narrator.lang).into(),
            say!(narrator, "{default} by default", "默认 {default}"),
            modes,
        ]
    }

    /// A line for each choice of an option.
    pub(super) fn choice_lines(&self, option: Name) -> Vec<String> {
        let narrator = self.narrator;
        let option = self.book.content.options.get(option);
        let mut lines = Vec::new();
        for choice in option.map_or(&[][..], |option| option.kind.choices()) {
            let id = choice.id;
            let name = choice.name.get(narrator.lang);
            let deck = choice.deck.map_or("", |deck| self.deck_name(deck));
            let deck = narrator.in_brackets_if_any(deck);
            lines.push(say!(narrator, "{id}: {name}{deck}", "{id}：{name}{deck}"));
        }
        lines
    }

    /// Adds a mode's table and options to its JSON fields.
    pub(super) fn add_table_fields(&self, fields: &mut Value, mode: Name) {
        let content = &self.book.content;
        let table = &self.book.mode(mode).table;
        let pool = content.pool_of(mode).into_iter();
        let generals: Vec<Name> = pool.map(|id| content.generals.short_id(id)).collect();
        let options = content.options_of(mode);
        let options: Vec<Name> = options
            .map(|option| content.options.short_id(option.id))
            .collect();
        fields["players"] = json!(table.players);
        fields["deck"] = json!(table.deck.map(|id| content.decks.short_id(id)));
        fields["generals"] = json!(generals);
        fields["options"] = json!(options);
    }

    pub(super) fn option_fields(&self, id: Name) -> Option<Value> {
        let content = &self.book.content;
        let option = content.options.get(id)?;
        let offering = content
            .modes
            .ids()
            .filter(|mode| option.is_offered_by(*mode));
        let modes: Vec<Name> = offering.map(|mode| content.modes.short_id(mode)).collect();
        let mut fields = json!({
            "text": option.text.get(self.narrator.lang),
            "modes": modes,
            "default": option.default.to_json(),
            "params": option.params,
        });
        match &option.kind {
            OptionKind::Flag => fields["type"] = "flag".into(),
            OptionKind::Number { min, max } => {
                fields["type"] = "number".into();
                fields["min"] = json!(min);
                fields["max"] = json!(max);
            }
            OptionKind::Choice(choices) => {
                let ids: Vec<Name> = choices.iter().map(|choice| choice.id).collect();
                fields["type"] = "choice".into();
                fields["choices"] = json!(ids);
            }
        }
        Some(fields)
    }
}
