//! Tests of bots at prepared tables and in whole games, and the helpers that they share.

mod cloning;
mod decisions;
mod learning;
mod secrecy;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use super::{BotKind, BotOptions, Bots};
use crate::base::{Name, Random, Seat};
use crate::engine::content::{Face, Sources, Suit};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, GameSetup, Interrupt, SeatSetup,
};
use crate::engine::state::{Phase, Place, Stage, State};

/// So few simulations keep `search` fast in a debug build.
const NO_HINTS: BotOptions = BotOptions {
    hints: false,
    simulations: 8,
};

static BUNDLED: LazyLock<Program> = LazyLock::new(|| load(&Sources::default()));

fn load(sources: &Sources) -> Program {
    let (program, diagnostics) = Program::load(sources);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    program
}

/// The full id of something in the standard pack.
fn id(written: &str) -> Name {
    let name = Name::new(written);
    if name.pack().is_some() {
        return name;
    }
    Name::qualified(name!("standard"), written)
}

/// Learning and looking ahead play games inside a game, which needs more stack than a test has.
fn on_big_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(crate::base::THREAD_STACK)
        .spawn(test)
        .unwrap()
        .join()
        .unwrap();
}

/// A game with the standard deck, and generals drawn from `pool`.
fn deal(program: &Program, mode: &str, players: usize, pool: &[Name], seed: u64) -> State {
    let deck = program.book.content.decks.get(id("standard")).unwrap();
    let setup = GameSetup {
        mode: id(mode),
        seats: vec![SeatSetup::default(); players],
        cards: deck.cards.clone(),
        general_pool: pool.to_vec(),
        banned_skills: Vec::new(),
        options: Vec::new(),
        opening: crate::engine::state::Opening::Skipped,
    };
    setup.deal(&program.book, Random::new(seed, 0))
}

/// Plays from `state` until the game is over or the controller interrupts it.
fn play(game: &Game, state: State, controller: impl Controller + 'static) {
    game.settings.set(GameSettings {
        keep_position: true,
        ..GameSettings::default()
    });
    game.load(state).unwrap();
    game.run(Rc::new(RefCell::new(controller)));
}

/// A table of soldiers with empty hands, at the start of seat 0's play phase.
struct TestTable {
    state: State,
}

impl TestTable {
    fn new(mode: &str, roles: &[&str]) -> TestTable {
        let mut state = deal(&BUNDLED, mode, roles.len(), &[id("soldier")], 1);
        for (seat, role) in state.seats().zip(roles) {
            BUNDLED.book.seat_role(&mut state, seat, Name::new(role));
        }
        state.order = state.seats().collect();
        TestTable { state }.starting_at(0, Phase::Play)
    }

    fn starting_at(mut self, seat: u8, phase: Phase) -> TestTable {
        self.state.turn.player = Seat(seat);
        self.state.stage = Stage::Prepared(phase);
        self
    }

    fn with_hand(mut self, seat: u8, cards: &[&str]) -> TestTable {
        for card in cards {
            let face = Face {
                kind: id(card),
                suit: Some(Suit::Heart),
                rank: Some(7),
            };
            self.state.create_card(face, Place::Hand(Seat(seat)));
        }
        self
    }

    fn with_hp(mut self, seat: u8, hp: i32) -> TestTable {
        self.state.player_mut(Seat(seat)).hp = hp;
        self
    }

    /// Lets `basic` play every seat until the turn is over.
    fn play_turn(self) -> State {
        let game = BUNDLED.game();
        let controller = BotsForTurns {
            bots: Bots::new(&BUNDLED, &[], 1, NO_HINTS),
            turns_left: 1,
        };
        play(&game, self.state, controller);
        let faults = game.take_faults();
        assert!(faults.is_empty(), "{faults:?}");
        game.state().clone()
    }
}

/// Lets bots play, and interrupts the game at a boundary between turns.
struct BotsForTurns {
    bots: Bots,
    turns_left: u32,
}

impl Controller for BotsForTurns {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if game.state().stage == Stage::BetweenTurns {
            self.turns_left -= 1;
        }
        if self.turns_left == 0 {
            return Err(Interrupt);
        }
        Ok(())
    }
}
