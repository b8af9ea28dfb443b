//! The options of a live game, as a record keeps them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::MAX_SEATS;
use crate::base::source::Diagnostic;
use crate::engine::bot::{BotOptions, Bots};
use crate::engine::lua::Program;
use crate::engine::options::{DEAL_STREAM, SimOptions, TableRequest, with_later_packs};
use crate::engine::rules::{GameSetup, Rulebook};
use crate::engine::state::{Opening, State};
use crate::play::games::options::{read_options, write_options};
use crate::play::record::Seed;
use crate::protocol::Options;

pub const DEFAULT_PLAYERS: usize = 5;
/// Begins the key of a table option, which thus can't clash with another setting's.
const OPTION_PREFIX: &str = "option.";

/// The key under which a form and a record have a table option.
pub fn option_key(id: &str) -> String {
    format!("{OPTION_PREFIX}{id}")
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SanguoshaOptions {
    #[serde(flatten)]
    pub sim: SimOptions,
    /// The first seat's general.
    pub general: Option<String>,
    /// Nobody chooses generals. Alone, as in the records of release 0.1.0, it also leaves out the
    /// mode's opening.
    pub random_generals: bool,
    /// The mode's opening is played, and its generals are picked at random.
    pub random_picks: bool,
}

/// Packs that are no list of strings stay as they are, to be refused with the other mistakes.
pub(super) fn with_all_packs_named(mut options: Options) -> Options {
    if let Some(written) = options.get_mut("packs")
        && let Ok(packs) = Vec::deserialize(&*written)
    {
        *written = with_later_packs(packs).into();
    }
    options
}

/// Spells out the players, the deck and the table options, which may have been left to the mode.
pub(super) fn with_mode_defaults(
    written: &Options,
    book: &Rulebook,
) -> Result<Options, Diagnostic> {
    let request = TableRequest {
        table: SanguoshaOptions::read(written)?.sim.table,
        gives_players: written.contains_key("players"),
        gives_deck: written.contains_key("deck"),
    };
    let table = request.complete(book)?;
    let mut stored = written.clone();
    stored.insert("players".into(), table.players.into());
    stored.insert("deck".into(), table.deck.into());
    stored.retain(|key, _| !key.starts_with(OPTION_PREFIX));
    for (id, value) in table.options {
        stored.insert(option_key(&id), value);
    }
    Ok(stored)
}

/// A new game plays its mode's opening even if its generals are random.
pub(super) fn with_opening_played(mut options: Options) -> Options {
    if options.get("random_generals") == Some(&true.into()) {
        options.insert("random_picks".into(), true.into());
    }
    options
}

impl SanguoshaOptions {
    pub fn read(options: &Options) -> Result<SanguoshaOptions, Diagnostic> {
        let mut settings = Options::new();
        let mut table_options = BTreeMap::new();
        for (key, value) in options.clone() {
            match key.strip_prefix(OPTION_PREFIX) {
                Some(id) => table_options.insert(id.into(), value),
                None => settings.insert(key, value),
            };
        }
        let mut defaults = SanguoshaOptions::default().write();
        defaults["players"] = DEFAULT_PLAYERS.into();
        let mut read: SanguoshaOptions = read_options(&settings, defaults)?;
        read.sim.table.options = table_options;
        Ok(read)
    }

    pub fn write(&self) -> Options {
        let mut settings = self.clone();
        let table_options = std::mem::take(&mut settings.sim.table.options);
        let mut written = write_options(&settings);
        for (id, value) in table_options {
            written.insert(option_key(&id), value);
        }
        written
    }

    pub(super) fn resolve(&self, book: &Rulebook) -> Result<GameSetup, Diagnostic> {
        let mut setup = self.sim.table.resolve(book)?;
        if let Some(general) = &self.general {
            setup.seats[0].general = Some(book.content.generals.resolve(general, &[])?);
        }
        setup.opening = match (self.random_picks, self.random_generals) {
            (true, _) => Opening::Random,
            (false, true) => Opening::Skipped,
            (false, false) => Opening::Chosen,
        };
        Ok(setup)
    }

    pub(super) fn deal(&self, book: &Rulebook, seed: Seed) -> Result<State, Diagnostic> {
        let setup = self.resolve(book)?;
        Ok(match seed {
            Seed::Number(seed) => self.sim.deal(&setup, book, seed),
            Seed::Key(_) => setup.deal(book, seed.random(DEAL_STREAM)),
        })
    }

    pub(super) fn bots(&self, program: &Program, seed: Seed) -> Bots {
        let seed = seed.for_bots();
        // The options of a resumed game come from its record, and have not been checked.
        let mut table = self.sim.table.clone();
        table.players = table.players.min(MAX_SEATS);
        let options = BotOptions {
            hints: !self.sim.no_hints,
            ..BotOptions::default()
        };
        Bots::new(program, &table.bots_by_seat(seed), seed, options)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::content::Sources;

    #[test]
    fn random_generals_skip_the_opening_only_in_options_that_an_earlier_release_stored() {
        let (program, _) = Program::load(&Sources::default());
        let opening_of = |options: &Options| {
            let options = SanguoshaOptions::read(options).unwrap();
            options.resolve(&program.book).unwrap().opening
        };
        let written = Options::from_iter([("random_generals".into(), json!(true))]);
        assert_eq!(opening_of(&written), Opening::Skipped);
        assert_eq!(opening_of(&with_opening_played(written)), Opening::Random);
    }
}
