//! Bots at prepared tables and in whole games.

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
use crate::engine::state::{EventKind, Phase, Place, Stage, State};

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

fn id(bare: &str) -> Name {
    Name::qualified(name!("standard"), bare)
}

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
    let setup = GameSetup {
        mode: id(mode),
        seats: vec![SeatSetup::default(); players],
        cards: program
            .book
            .content
            .decks
            .get(id("standard"))
            .unwrap()
            .cards
            .clone(),
        general_pool: pool.to_vec(),
        banned_skills: Vec::new(),
        choose_generals: false,
    };
    setup.deal(&program.book, Random::new(seed, 0))
}

fn play(game: &Game, state: State, controller: impl Controller + 'static) {
    game.settings.set(GameSettings {
        keep_position: true,
        ..GameSettings::default()
    });
    game.load(state).unwrap();
    game.run(Rc::new(RefCell::new(controller)));
}

/// Soldiers with empty hands, about to play seat 0's play phase.
struct TestTable(State);

impl TestTable {
    fn new(mode: &str, roles: &[&str]) -> TestTable {
        let mut state = deal(&BUNDLED, mode, roles.len(), &[id("soldier")], 1);
        for (seat, role) in state.seats().zip(roles) {
            BUNDLED.book.seat_role(&mut state, seat, Name::new(role));
        }
        (state.order, state.turn.player) = (state.seats().collect(), Seat(0));
        state.stage = Stage::Prepared(Phase::Play);
        TestTable(state)
    }

    fn hand(mut self, seat: u8, cards: &[&str]) -> TestTable {
        for card in cards {
            let face = Face {
                kind: id(card),
                suit: Some(Suit::Heart),
                rank: Some(7),
            };
            self.0.create_card(face, Place::Hand(Seat(seat)));
        }
        self
    }

    fn hp(mut self, seat: u8, hp: i32) -> TestTable {
        self.0.player_mut(Seat(seat)).hp = hp;
        self
    }

    /// Lets `basic` play the turn out.
    fn played(self) -> State {
        let game = BUNDLED.game();
        play(
            &game,
            self.0,
            ForTurns(1, Bots::new(&BUNDLED, &[], 1, NO_HINTS)),
        );
        game.state().clone()
    }
}

struct ForTurns(u32, Bots);

impl Controller for ForTurns {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.1.answer(ask)
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.0 -= u32::from(game.state().stage == Stage::BetweenTurns);
        if self.0 == 0 { Err(Interrupt) } else { Ok(()) }
    }
}

fn hand(state: &State, seat: u8) -> Vec<&'static str> {
    state
        .player(Seat(seat))
        .hand
        .iter()
        .map(|card| state.card(*card).face.kind.bare().as_str())
        .collect()
}
