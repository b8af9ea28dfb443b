//! Plays one bot game after another on one thread.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::SimProblem;
use super::transcript::Transcript;
use crate::base::{Digest, Name, Seats};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::engine::rules::{Game, GameSettings, GameSetup, Lineup, SharedController};
use crate::engine::state::{Ending, State};

/// How one player did. The role and the side are those with which they won or lost.
#[derive(Clone, Debug)]
pub struct PlayerResult {
    pub lineup: Lineup,
    pub role: Option<Name>,
    pub side: Option<Name>,
    pub bot: BotKind,
    pub won: bool,
}

#[derive(Clone, Debug, Default)]
pub struct GameResult {
    /// One for each seat, or none if the game could not be finished.
    pub players: Vec<PlayerResult>,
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
            report_passes: false,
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

    /// A panic is a fault in the engine. It costs one game and not the whole run, and becomes a
    /// problem with that game's seed.
    pub fn play(&mut self, setup: &GameSetup, seed: u64) -> GameResult {
        let failure = match catch_unwind(AssertUnwindSafe(|| self.try_play(setup, seed))) {
            Ok(Ok(result)) => return result,
            Ok(Err(failure)) => failure,
            Err(panic) => {
                // The panic may have left the Lua machine in the middle of a call.
                self.game = self.program.game();
                panic_message(&*panic).to_string()
            }
        };
        GameResult {
            problems: vec![SimProblem::from_engine_fault(&failure, seed)],
            ..GameResult::default()
        }
    }

    fn try_play(&self, setup: &GameSetup, seed: u64) -> Result<GameResult, String> {
        let game = &self.game;
        let bots = self.options.table.bots_by_seat(seed);
        let state = self.options.deal(setup, &game.book, seed);
        let controller = self.controller(&bots, &state, seed);
        game.settings.set(self.settings);
        game.load(state).map_err(|reason| reason.en)?;
        let outcome = game
            .run(controller)
            .ok_or("the game stopped before its end")?;

        let problems = self.take_problems(seed);
        let State {
            turns,
            round,
            mut digest,
            ..
        } = *game.state();
        digest.add(turns.into());
        for seat in outcome.winners.iter() {
            digest.add(seat.0.into());
        }
        Ok(GameResult {
            players: player_results(game, &bots, outcome.winners),
            ending: Some(outcome.ending),
            turns,
            rounds: round,
            digest,
            problems,
        })
    }

    fn controller(&self, kinds: &[BotKind], state: &State, seed: u64) -> SharedController {
        let options = BotOptions {
            hints: !self.options.no_hints,
            ..BotOptions::default()
        };
        let bots = Bots::new(self.program, kinds, seed, options);
        match &self.transcript {
            Some(transcript) => Rc::new(RefCell::new(transcript.begin_game(seed, state, bots))),
            None => Rc::new(RefCell::new(bots)),
        }
    }

    /// The script faults and the broken invariant, if any, of the game that has just ended.
    fn take_problems(&self, seed: u64) -> Vec<SimProblem> {
        let faults = self.game.take_faults();
        let mut problems: Vec<_> = faults
            .iter()
            .map(|fault| SimProblem::from_script_fault(fault, seed))
            .collect();
        if let Some(violation) = self.game.violation() {
            problems.push(SimProblem::from_engine_fault(&violation, seed));
        }
        problems
    }
}

fn player_results(game: &Game, bots: &[BotKind], winners: Seats) -> Vec<PlayerResult> {
    let state = game.state();
    let mut lineups = game.lineups().into_iter();
    let mut players = Vec::new();
    for (seat, &bot) in state.seats().zip(bots) {
        // A game that ends in its opening has no line-ups.
        let lineup = lineups.next().unwrap_or_else(|| Lineup {
            position: state.position(seat),
            ..Lineup::default()
        });
        players.push(PlayerResult {
            lineup,
            role: state.player(seat).role,
            side: game.side_of(seat).map(|side| side.id),
            bot,
            won: winners.contains(seat),
        });
    }
    players
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    match panic.downcast_ref::<String>() {
        Some(message) => message,
        None => panic.downcast_ref::<&str>().unwrap_or(&"panic"),
    }
}
