//! Tests of bots at prepared tables and in whole games, and the helpers that they share.

mod cloning;
mod conditions;
mod decisions;
mod learning;
mod modes;
mod secrecy;

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;
use std::sync::LazyLock;

use super::{BotKind, BotOptions, Bots};
use crate::base::{Name, Random, Seat};
use crate::engine::content::{Face, Sources, Suit, options_that_are_on};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, GameSetup, Interrupt, SeatSetup,
};
use crate::engine::state::{EventId, EventKind, Opening, Phase, Place, Stage, State};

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

/// A program with a mod whose id is `new`.
fn program_of_mod(data: &str, script: &str) -> Program {
    let data = format!("[pack]\nid = \"new\"\nversion = \"1.0.0\"\napi = 1\n{data}");
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("data/pack.toml", &data[..]),
        ("scripts/skills.lua", script),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    load(&Sources {
        mods: vec![folder.path().into()],
        sets: Vec::new(),
    })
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
        opening: Opening::Skipped,
    };
    setup.deal(&program.book, Random::new(seed, 0))
}

/// A game of a mode with its own generals, before its opening.
fn deal_mode(mode: &str, players: usize, seed: u64) -> State {
    let content = &BUNDLED.book.content;
    let deck = content.decks.get(id("standard")).unwrap();
    let setup = GameSetup {
        mode: id(mode),
        seats: vec![SeatSetup::default(); players],
        cards: deck.cards.clone(),
        general_pool: content.pool_of(id(mode)),
        banned_skills: Vec::new(),
        options: options_that_are_on(content.option_values(id(mode), &[])),
        opening: Opening::Chosen,
    };
    setup.deal(&BUNDLED.book, Random::new(seed, 0))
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
    program: &'static Program,
    state: State,
}

impl TestTable {
    fn new(mode: &str, roles: &[&str]) -> TestTable {
        TestTable::of(&BUNDLED, mode, roles)
    }

    fn of(program: &'static Program, mode: &str, roles: &[&str]) -> TestTable {
        let mut state = deal(program, mode, roles.len(), &[id("soldier")], 1);
        for (seat, role) in state.seats().zip(roles) {
            program.book.seat_role(&mut state, seat, Name::new(role));
        }
        state.order = state.seats().collect();
        TestTable { program, state }.starting_at(0, Phase::Play)
    }

    fn starting_at(mut self, seat: u8, phase: Phase) -> TestTable {
        self.state.turn.player = Seat(seat);
        self.state.stage = Stage::Prepared(phase);
        self
    }

    fn with_hand(self, seat: u8, cards: &[&str]) -> TestTable {
        self.with_cards(Place::Hand(Seat(seat)), cards, 7)
    }

    fn with_cards(mut self, place: Place, cards: &[&str], rank: u8) -> TestTable {
        for card in cards {
            let face = Face {
                kind: id(card),
                suit: Some(Suit::Heart),
                rank: Some(rank),
            };
            self.state.create_card(face, place);
        }
        self
    }

    fn with_hp(mut self, seat: u8, hp: i32) -> TestTable {
        self.state.player_mut(Seat(seat)).hp = hp;
        self
    }

    /// Lets `basic` play every seat until the turn is over.
    fn play_turn(self) -> State {
        let game = self.program.game();
        let controller = BotsForTurns {
            bots: Bots::new(self.program, &[], 1, NO_HINTS),
            turns_left: 1,
        };
        play(&game, self.state, controller);
        let faults = game.take_faults();
        assert!(faults.is_empty(), "{faults:?}");
        game.state().clone()
    }
}

/// The seats that cards of a kind were aimed at, in order.
fn targets_of(state: &State, card: &str) -> Vec<u8> {
    let mut targets = Vec::new();
    for (_, event) in state.history.since(EventId(0)) {
        if event.kind == EventKind::Aim
            && event.card.as_ref().unwrap().kind == id(card)
            && let Some(target) = event.player
        {
            targets.push(target.0);
        }
    }
    targets
}

fn hand(state: &State, seat: u8) -> Vec<&'static str> {
    let cards = state.player(Seat(seat)).hand.iter();
    cards
        .map(|card| state.card(*card).face.kind.bare().as_str())
        .collect()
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
