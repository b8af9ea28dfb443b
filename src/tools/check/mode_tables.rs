//! The tables at which a mod's modes and options are tried, and its generals in the modes that they
//! enter.

use super::mod_check::ModCheck;
use super::trial_table::TrialTable;
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::content::{DefinitionKind, OptionKind, OptionValue, TableOption};
use crate::engine::options::{GameOptions, TableRequest};

impl ModCheck {
    /// For each mode its own table, and that table with each value of each option that it offers.
    pub(super) fn mode_tables(&self, defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut tables = Vec::new();
        for (mode, rules) in book.modes.iter() {
            if !self.touches(DefinitionKind::Mode, mode, Some(rules.script)) {
                continue;
            }
            tables.push(self.table_of_mode(mode, None, defaults));
            for option in book.content.options_of(mode) {
                // An option that every mode offers is tried with this one only if it is the mod's.
                if option.modes.is_some() || self.touches_option(option) {
                    for value in values_to_try(option) {
                        tables.push(self.table_of_mode(mode, Some((option.id, value)), defaults));
                    }
                }
            }
        }
        tables
    }

    /// Tables for the options, in the first mode that offers each and has no tables yet.
    pub(super) fn option_tables(&self, defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut tables = Vec::new();
        for (id, option) in book.content.options.iter() {
            let mut modes = book.modes.iter();
            let untried = modes.find(|(mode, rules)| {
                option.is_offered_by(*mode)
                    && !self.touches(DefinitionKind::Mode, *mode, Some(rules.script))
            });
            if self.touches_option(option)
                && let Some((mode, _)) = untried
            {
                let mut values = values_to_try(option);
                if option.default.is_on() {
                    values.push(option.default);
                }
                for value in values {
                    tables.push(self.table_of_mode(mode, Some((id, value)), defaults));
                }
            }
        }
        tables
    }

    /// Tables for those of `generals` that a key enters in a mode of another pack.
    pub(super) fn entrant_tables(
        &self,
        generals: &[Name],
        defaults: &GameOptions,
    ) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut tables = Vec::new();
        for (mode, info) in book.content.modes.iter() {
            let Some(entrants) = &info.table.entrants else {
                continue;
            };
            let mut entered = generals.to_vec();
            entered.retain(|general| entrants.generals.contains_key(general));
            let own_table = self.table_of_mode(mode, None, defaults);
            for group in entered.chunks(own_table.options.table.players) {
                let mut table = own_table.clone();
                table.seated = group.to_vec();
                for general in group {
                    table.subjects.extend(book.skills_of(*general));
                }
                tables.push(table);
            }
        }
        tables
    }

    /// An error for each reason why the table of a mode or an option can't start.
    pub(super) fn refused_tables(&self, tables: &[TrialTable]) -> Vec<Diagnostic> {
        let book = &self.program.book;
        let content = &book.content;
        let mut errors: Vec<Diagnostic> = Vec::new();
        for table in tables {
            let mut latest_first = table.subjects.iter().rev();
            let place = latest_first.find_map(|id| match content.options.get(*id) {
                Some(option) => Some(&option.location),
                None => content.modes.get(*id).map(|mode| &mode.location),
            });
            if let Some(place) = place
                && let Err(refusal) = table.options.table.resolve(book)
                && errors.iter().all(|known| known.message != refusal.message)
            {
                // Its help is about flags, which the author has not given.
                errors.push(Diagnostic::error(refusal.message).at(place.clone()));
            }
        }
        errors
    }

    fn touches_option(&self, option: &TableOption) -> bool {
        let rules = self.program.book.options.get(option.id);
        self.touches(
            DefinitionKind::TableOption,
            option.id,
            rules.map(|rules| rules.script),
        )
    }

    /// It has the mode's own size unless another was asked for, and then the nearest that is allowed.
    fn table_of_mode(
        &self,
        mode: Name,
        option: Option<(Name, OptionValue)>,
        defaults: &GameOptions,
    ) -> TrialTable {
        let book = &self.program.book;
        let info = book.mode(mode);
        let wanted_size = self
            .players
            .or(info.table.players)
            .unwrap_or(defaults.players);
        let sizes = info.tables.keys().copied();
        let nearest_size = sizes.min_by_key(|size| size.abs_diff(wanted_size));
        let mut request = TableRequest {
            table: GameOptions {
                players: nearest_size.unwrap_or(wanted_size),
                mode: book.modes.short_id(mode).to_string(),
                ..defaults.clone()
            },
            gives_players: true,
            gives_deck: false,
        };
        let mut subjects = vec![mode];
        if let Some((id, value)) = option {
            request
                .table
                .options
                .insert(id.to_string(), value.to_json());
            subjects.push(id);
        }
        let mut table = TrialTable::new(request.complete(book).unwrap_or(request.table));
        table.subjects = subjects;
        table
    }
}

/// Each value but the default. Of a range, only its ends.
fn values_to_try(option: &TableOption) -> Vec<OptionValue> {
    let mut values = match &option.kind {
        OptionKind::Flag => vec![OptionValue::Flag(false), OptionValue::Flag(true)],
        OptionKind::Number { min, max } => {
            vec![OptionValue::Number(*min), OptionValue::Number(*max)]
        }
        OptionKind::Choice(choices) => choices
            .iter()
            .map(|choice| OptionValue::Choice(choice.id))
            .collect(),
    };
    values.retain(|value| *value != option.default);
    values
}
