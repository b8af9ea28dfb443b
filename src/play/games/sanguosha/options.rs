//! The options of a live game, as a record keeps them.

use serde::{Deserialize, Serialize};

use crate::base::MAX_SEATS;
use crate::base::source::Diagnostic;
use crate::engine::bot::{BotOptions, Bots};
use crate::engine::lua::Program;
use crate::engine::options::{DEAL_STREAM, SimOptions, with_later_packs};
use crate::engine::rules::{GameSetup, Rulebook};
use crate::engine::state::State;
use crate::play::games::options::{read_options, write_options};
use crate::play::record::Seed;
use crate::protocol::Options;

pub const DEFAULT_PLAYERS: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SanguoshaOptions {
    #[serde(flatten)]
    pub sim: SimOptions,
    /// The first seat's general.
    pub general: Option<String>,
    /// Generals are dealt, and not chosen.
    pub random_generals: bool,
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

impl SanguoshaOptions {
    pub fn read(options: &Options) -> Result<SanguoshaOptions, Diagnostic> {
        let mut defaults = SanguoshaOptions::default().write();
        defaults["players"] = DEFAULT_PLAYERS.into();
        read_options(options, defaults)
    }

    pub fn write(&self) -> Options {
        write_options(self)
    }

    pub(super) fn resolve(&self, book: &Rulebook) -> Result<GameSetup, Diagnostic> {
        let mut setup = self.sim.table.resolve(book)?;
        if let Some(general) = &self.general {
            setup.seats[0].general = Some(book.content.generals.resolve(general, &[])?);
        }
        setup.choose_generals = !self.random_generals;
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
