//! Two games that differ only in a secret send the same to everybody who may not know it.
//!
//! Every bundled general plays a turn. The turn is then played again in twins of the game, each
//! with one secret changed and with the same answers, for as long as those are legal.

mod comparing;
mod concealed;
mod drafts;
mod hidden;
mod recording;
mod streams;
mod twins;
mod unseen;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::rc::Rc;

use self::comparing::{Compared, TwinComparison};
use self::recording::{record_turn, replay_turn};
use self::twins::{SecretKind, Twin};
use crate::base::{Name, Random, Seat, THREAD_STACK};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::rules::{Answer, Ask, Controller, Game, GameSetup, Interrupt, SeatSetup};
use crate::engine::state::{Opening, Stage, State};

const PLAYERS: usize = 5;
/// Few enough for a debug build, and enough for `search` to compare answers.
const BOT_OPTIONS: BotOptions = BotOptions {
    hints: true,
    simulations: 4,
};

/// `eager` uses skills whenever it can, which is what gives them the chance to leak something.
fn eager_bots(program: &Program) -> Bots {
    Bots::new(program, &[BotKind::Eager; PLAYERS], 1, BOT_OPTIONS)
}

/// The state just before a player's turn.
#[derive(Clone)]
struct TurnStart {
    seat: Seat,
    state: State,
}

/// Plays the first round, and keeps the start of each turn.
struct FirstRound {
    bots: Bots,
    between_turns: Option<State>,
    turns: Vec<TurnStart>,
}

impl Controller for FirstRound {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.bots.answer(ask)
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        let state = game.state();
        if state.round > 1 {
            return Err(Interrupt);
        }
        if state.stage == Stage::BetweenTurns {
            self.between_turns = Some(state.clone());
        } else if let Some(state_before) = self.between_turns.take() {
            self.turns.push(TurnStart {
                seat: state.turn.player,
                state: state_before,
            });
        }
        Ok(())
    }
}

/// The bundled content with a mod of one data file and one script.
fn program_with(data: &str, script: &str) -> Program {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("data/pack.toml", data), ("scripts/skills.lua", script)] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let (program, diagnostics) = Program::load(&Sources {
        mods: vec![folder.path().into()],
        sets: Vec::new(),
    });
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    program
}

fn first_round(program: &Program, game: &Game, generals: &[Name], seed: u64) -> Vec<TurnStart> {
    let content = &program.book.content;
    let decks = content.decks.iter().map(|(_, deck)| &deck.cards);
    let seat_setup = |general: &Name| SeatSetup {
        general: Some(*general),
        skills: None,
    };
    let setup = GameSetup {
        mode: name!("standard:identity"),
        seats: generals.iter().map(seat_setup).collect(),
        cards: decks.max_by_key(|cards| cards.len()).unwrap().clone(),
        general_pool: all_generals(program),
        banned_skills: Vec::new(),
        options: Vec::new(),
        opening: Opening::Skipped,
    };
    let controller = Rc::new(RefCell::new(FirstRound {
        bots: eager_bots(program),
        between_turns: None,
        turns: Vec::new(),
    }));
    let state = setup.deal(&program.book, Random::new(seed, 0));
    game.settings.set(Default::default());
    game.load(state).unwrap();
    game.run(controller.clone());
    std::mem::take(&mut controller.borrow_mut().turns)
}

fn all_generals(program: &Program) -> Vec<Name> {
    let generals = program.book.content.generals.iter();
    generals.map(|(id, _)| id).collect()
}

/// Compares a turn with each of its twins.
fn check_turn(
    program: &Program,
    game: &Game,
    turn: &TurnStart,
    totals: &mut BTreeMap<SecretKind, Compared>,
) {
    let general = turn.state.player(turn.seat).general.unwrap();
    let real = Rc::new(record_turn(program, game, turn));
    let mut updates = 0;
    for kind in SecretKind::ALL {
        let Some(twin) = Twin::new(kind, turn) else {
            continue;
        };
        let replayed = replay_turn(program, game, twin, real.clone());
        let compared = totals.entry(kind).or_default();
        let updates_before = compared.updates;
        let label = format!("{kind:?} in the turn of {general}");
        TwinComparison::new(label, compared).compare(&real, &replayed);
        updates += compared.updates - updates_before;
    }
    assert!(updates > 0, "nothing was compared for {general}");
}

fn check_every_general() -> BTreeMap<SecretKind, Compared> {
    let (program, diagnostics) = Program::load(&Sources::default());
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    let game = program.game();
    let generals = all_generals(&program);
    let mut waiting = generals.clone();
    let mut totals = BTreeMap::new();
    // A general who dies before their turn sits down again at the next table.
    for seed in 0..generals.len() as u64 {
        let others = generals.iter().filter(|id| !waiting.contains(id));
        let seated: Vec<Name> = waiting
            .iter()
            .chain(others)
            .copied()
            .take(PLAYERS)
            .collect();
        for turn in first_round(&program, &game, &seated, seed) {
            let general = seated[turn.seat.index()];
            if waiting.contains(&general) {
                waiting.retain(|other| *other != general);
                check_turn(&program, &game, &turn, &mut totals);
            }
        }
        if waiting.is_empty() {
            return totals;
        }
    }
    panic!("these generals never had a turn: {waiting:?}");
}

#[test]
fn a_secret_changes_nothing_for_those_who_may_not_know_it() {
    // Looking ahead plays games inside a game, which needs more stack than a test has.
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
    let totals = thread.spawn(check_every_general).unwrap().join().unwrap();
    println!("{totals:#?}");
    for kind in SecretKind::ALL {
        let compared = &totals[&kind];
        assert!(compared.updates > 0 && compared.questions > 0, "{kind:?}");
        assert!(compared.look_aheads > 0, "{kind:?}");
        assert!(compared.noticed_by_knower > 0, "{kind:?}");
    }
    assert!(totals[&SecretKind::DrawPileOrder].secret_events > 0);
}
