//! The options that a mode offers: finding one, and what their values make of a table.

use itertools::Itertools;

use super::catalog::quoted_list;
use super::table_option::is_name;
use super::{Content, OptionValue, TableOption, suggest};
use crate::base::Name;
use crate::base::source::{Diagnostic, normalize};

/// Options by their full ids, each with its value.
pub type OptionValues = Vec<(Name, OptionValue)>;

impl Content {
    pub fn options_of(&self, mode: Name) -> impl Iterator<Item = &TableOption> {
        let all = self.options.iter().map(|(_, option)| option);
        all.filter(move |option| option.is_offered_by(mode))
    }

    /// Reads one option of a mode and its value, as somebody has typed them.
    pub fn read_option(
        &self,
        mode: Name,
        option: &str,
        value: &str,
    ) -> Result<(Name, OptionValue), Diagnostic> {
        let found = self.find_option(mode, option)?;
        Ok((found.id, found.kind.read(option, value)?))
    }

    /// By id, or else by name. Those of later packs give way.
    fn find_option(&self, mode: Name, written: &str) -> Result<&TableOption, Diagnostic> {
        let offered = self.options_of(mode);
        let mut found = offered
            .filter(|option| is_spelling_of(written, option))
            .collect_vec();
        if found.iter().any(|option| !self.scopes.is_later(option.id)) {
            found.retain(|option| !self.scopes.is_later(option.id));
        }
        if found.iter().any(|option| is_id_of(written, option)) {
            found.retain(|option| is_id_of(written, option));
        }
        match found[..] {
            [] => Err(self.option_not_offered(mode, written)),
            [only] => Ok(only),
            _ => {
                let ids = quoted_list(&found.iter().map(|option| option.id).collect_vec());
                let message = text!(
                    "several packs have the option `{written}`",
                    "多个扩展包都有选项 `{written}`"
                );
                let help = text!("write one of {ids}", "请写成 {ids} 之一");
                Err(Diagnostic::error(message).help(help))
            }
        }
    }

    fn option_not_offered(&self, mode: Name, written: &str) -> Diagnostic {
        let mode_id = mode.bare();
        let error = Diagnostic::error(text!(
            "the mode `{mode_id}` has no option `{written}`",
            "模式 `{mode_id}` 没有选项 `{written}`"
        ));
        let mut other_modes = Vec::new();
        for (_, option) in self.options.iter() {
            if is_spelling_of(written, option) {
                let modes = option.modes.iter().flatten();
                other_modes.extend(modes.map(|id| self.modes.short_id(*id)));
            }
        }
        if !other_modes.is_empty() {
            let modes = quoted_list(&other_modes);
            return error.help(text!("it is an option of {modes}", "它是 {modes} 的选项"));
        }
        let offered = self.options_of(mode);
        let ids = offered.map(|option| self.options.short_id(option.id).as_str());
        error.help(suggest(written, &ids.collect_vec()))
    }

    /// Every option of a mode, with its chosen value or else its default.
    pub fn option_values(&self, mode: Name, chosen: &[(Name, OptionValue)]) -> OptionValues {
        let mut values = Vec::new();
        for option in self.options_of(mode) {
            let choice = chosen.iter().rfind(|(id, _)| *id == option.id);
            values.push(choice.copied().unwrap_or((option.id, option.default)));
        }
        values
    }

    /// The deck that these values bring, or else the mode's, if it has one.
    pub fn deck_of(&self, mode: Name, values: &[(Name, OptionValue)]) -> Option<Name> {
        let mut latest_first = values.iter().rev();
        let brought = latest_first.find_map(|(id, value)| self.options.get(*id)?.deck_with(*value));
        brought.or(self.modes.get(mode)?.table.deck)
    }
}

/// Those that a game keeps, so that an option which is off leaves no trace in it.
pub fn options_that_are_on(mut values: OptionValues) -> OptionValues {
    values.retain(|(_, value)| value.is_on());
    values
}

fn is_id_of(written: &str, option: &TableOption) -> bool {
    let normalized = normalize(written);
    let ids = [option.id.as_str(), option.id.bare().as_str()];
    ids.contains(&written) || ids.iter().any(|id| id.eq_ignore_ascii_case(&normalized))
}

fn is_spelling_of(written: &str, option: &TableOption) -> bool {
    is_id_of(written, option) || is_name(written, &option.name)
}
