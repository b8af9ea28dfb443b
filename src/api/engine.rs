//! Loading content, and starting games with it.

use std::path::PathBuf;

use itertools::Itertools;

use super::runner::{ScriptStack, SessionRunner};
use super::{Controller, Error, Game, Setup};
use crate::base::Seat;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::games::{find_game, with_content};
use crate::play::record::{RecordFile, Seed, TableSetup};
use crate::play::session::{GameFeatures, RuleTexts, Session, Start};
use crate::protocol::Outcome;

/// The bundled packs and some mods, ready for any number of games on any number of threads.
#[derive(Clone)]
pub struct Engine {
    program: Program,
    sources: Sources,
}

/// How a game went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// `None` if the controller quit.
    pub outcome: Option<Outcome>,
    /// What didn't stop the game: scripts that failed and were switched off, or a record that
    /// couldn't be written.
    pub problems: Vec<Error>,
}

impl Engine {
    /// Loads the mods in these folders. The error lists every problem that keeps them from being
    /// played.
    pub fn load(mods: &[PathBuf]) -> Result<Engine, Error> {
        let sources = Sources {
            mods: mods.into(),
            sets: Vec::new(),
        };
        let (program, mut problems) = ScriptStack::new()?.run(|| Ok(Program::load(&sources)))?;
        problems.retain(Diagnostic::is_error);
        if !problems.is_empty() {
            return Err(Error::of(&problems));
        }
        Ok(Engine { program, sources })
    }

    /// Deals a game, and plays it as far as the first question for one of the setup's seats.
    pub fn start(&self, setup: &Setup) -> Result<Game, Error> {
        let game = find_game(&setup.game).map_err(Error::new)?;
        let seats: Vec<Seat> = setup.seats.iter().copied().unique().collect();
        check_seats(&seats, self.table_size(setup)?)?;
        let file = match &setup.record {
            Some(path) => Some(RecordFile::create(path).map_err(Error::new)?),
            None => None,
        };
        let table = TableSetup::new(
            game.id(),
            game.options_to_store(&self.program, setup.options.clone()),
            Seed::Number(setup.seed),
            seats.clone(),
        );
        let content = with_content(game, self.program.clone(), self.sources.clone());
        let features = GameFeatures {
            hides_passes: true,
            ..GameFeatures::default()
        };
        let runner = SessionRunner::start(|| {
            let opening = Start::New(table, file).open(content.as_ref())?;
            Session::start(RuleTexts::new(content), opening, features)
        })?;
        Game::new(runner, &seats)
    }

    /// Plays one game, in which the controller answers for the setup's seats.
    pub fn play(&self, setup: &Setup, controller: &mut dyn Controller) -> Result<Played, Error> {
        let mut game = self.start(setup)?;
        loop {
            for update in game.take_updates() {
                controller.observe(&update.events, &update.view);
            }
            let Some(ask) = game.ask() else { break };
            let answer = controller.answer(&ask);
            game.answer(&answer)?;
        }
        Ok(Played {
            outcome: game.outcome().cloned(),
            problems: game.problems().to_vec(),
        })
    }

    /// How many seats the setup's options give, if they are sound.
    pub(super) fn table_size(&self, setup: &Setup) -> Result<usize, Error> {
        let game = find_game(&setup.game).map_err(Error::new)?;
        let options = game.options_to_store(&self.program, setup.options.clone());
        let size = game.seats(&self.program, &options);
        size.map_err(|problem| Error::of(&[problem]))
    }
}

fn check_seats(seats: &[Seat], count: usize) -> Result<(), Error> {
    match seats.iter().find(|seat| seat.index() >= count) {
        Some(Seat(seat)) => Err(Error::new(text!(
            "there is no seat {seat}: the table has {count}, counted from 0",
            "没有座位 {seat}：牌桌共有 {count} 个座位，从 0 开始编号"
        ))),
        None => Ok(()),
    }
}
