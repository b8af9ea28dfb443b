//! Plays one bot game after another on one thread.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use smallvec::SmallVec;

use super::SimProblem;
use super::transcript::Transcript;
use crate::base::{Digest, MAX_SEATS, Name};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::engine::rules::{Game, GameSettings, GameSetup, SharedController};
use crate::engine::state::{Ending, State};

/// A player as dealt, whatever they turned into later.
#[derive(Clone, Copy, Debug)]
pub struct Finisher {
    pub general: Option<Name>,
    pub role: Option<Name>,
    pub bot: BotKind,
    /// The place in turn order, from 0.
    pub position: usize,
    pub won: bool,
}

#[derive(Clone, Debug, Default)]
pub struct GameResult {
    /// By seat.
    pub players: SmallVec<[Finisher; MAX_SEATS]>,
    /// Absent if the game could not be finished.
    pub ending: Option<Ending>,
    pub turns: u32,
    pub rounds: u32,
    pub digest: Digest,
    pub problems: Vec<SimProblem>,
}

pub struct GameRunner<'a> {
    program: &'a Program,
    options: &'a SimOptions,
    transcript: Option<Transcript>,
    settings: GameSettings,
    pub(super) game: Rc<Game>,
}

impl<'a> GameRunner<'a> {
    pub fn new(
        program: &'a Program,
        options: &'a SimOptions,
        verify: bool,
        transcript: Option<Transcript>,
    ) -> Self {
        let settings = GameSettings {
            keep_position: options.table.bots.iter().any(|bot| bot.needs_position()),
            log: transcript.is_some(),
            trace: transcript
                .as_ref()
                .is_some_and(|transcript| transcript.trace),
            verify,
        };
        GameRunner {
            program,
            options,
            transcript,
            settings,
            game: program.game(),
        }
    }

    /// A panic is a fault of the engine's, but it costs one game and not the run, and its seed is told.
    pub fn play(&mut self, setup: &GameSetup, seed: u64) -> GameResult {
        let played = catch_unwind(AssertUnwindSafe(|| self.try_play(setup, seed)));
        let played = played.unwrap_or_else(|panic| {
            self.game = self.program.game();
            let words = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(words.unwrap_or("panic").to_string())
        });
        played.unwrap_or_else(|what| GameResult {
            problems: vec![SimProblem::of_engine(&what, seed)],
            ..GameResult::default()
        })
    }

    fn try_play(&self, setup: &GameSetup, seed: u64) -> Result<GameResult, String> {
        let (game, kinds) = (&self.game, self.options.table.bots_by_seat(seed));
        let state = self.options.deal(setup, &game.book, seed);
        let finisher = |(seat, &bot)| {
            let player = state.player(seat);
            Finisher {
                general: player.general,
                role: player.role,
                bot,
                position: state.position(seat),
                won: false,
            }
        };
        let mut players: SmallVec<_> = state.seats().zip(&kinds).map(finisher).collect();
        let bot_options = BotOptions {
            hints: !self.options.no_hints,
            ..BotOptions::default()
        };
        let bots = Bots::new(self.program, &kinds, seed, bot_options);
        let controller: SharedController = match &self.transcript {
            Some(transcript) => Rc::new(RefCell::new(transcript.begin(seed, &state, bots))),
            None => Rc::new(RefCell::new(bots)),
        };
        game.settings.set(self.settings);
        game.load(state).map_err(|reason| reason.en)?;
        let outcome = game
            .run(controller)
            .ok_or("the game stopped before its end")?;

        let mut problems: Vec<_> = game
            .take_faults()
            .iter()
            .map(|fault| SimProblem::of_script(fault, seed))
            .collect();
        problems.extend(
            game.violation()
                .map(|what| SimProblem::of_engine(&what, seed)),
        );
        let State {
            turns,
            round: rounds,
            mut digest,
            ..
        } = *game.state();
        digest.add(turns.into());
        for seat in outcome.winners.iter() {
            digest.add(seat.0.into());
            players
                .get_mut(seat.index())
                .into_iter()
                .for_each(|player: &mut Finisher| player.won = true);
        }
        Ok(GameResult {
            players,
            ending: Some(outcome.ending),
            turns,
            rounds,
            digest,
            problems,
        })
    }
}
