//! No bot's answer depends on what its seat can't see.
//!
//! These tests change all secrets at once with a redeal. Those of the Sanguosha adapter change one
//! at a time by hand, and so also catch a secret that the redeal doesn't know of.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{BUNDLED, NO_HINTS, deal, deal_mode, on_big_stack, play};
use crate::base::{Name, Seat};
use crate::engine::bot::{BotKind, Bots};
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, Redeal};
use crate::engine::state::{Stage, State};

const PLAYERS: usize = 5;
/// How many positions are tried with `search`, which is slow.
const CHECKPOINTS: usize = 12;

fn bots(kind: BotKind) -> Bots {
    Bots::new(&BUNDLED, &[kind; PLAYERS], 7, NO_HINTS)
}

fn standard_game(seed: u64) -> State {
    let generals = BUNDLED.book.content.generals.iter().map(|(id, _)| id);
    let pool: Vec<Name> = generals
        .filter(|general| general.pack() == Some(name!("standard")))
        .collect();
    deal(&BUNDLED, "identity", PLAYERS, &pool, seed)
}

/// Calls `look` while the game's secrets are others than they really are.
fn with_other_secrets<T>(game: &Game, viewer: Seat, look: impl FnOnce() -> T) -> T {
    let real = game.state().clone();
    game.redeal(&Redeal::new(viewer, real.questions.into()));
    // Late in a game, the viewer may know where every card is.
    let is_redealt = game.state().cards != real.cards;
    assert!(is_redealt || real.round > 1, "nothing was redealt");
    let result = look();
    game.write(|state| *state = real);
    game.refresh_listeners();
    result
}

/// Plays as `basic`, and calls a function before each answer.
struct QuestionSpy<F> {
    bots: Bots,
    on_question: F,
}

impl<F: FnMut(&Ask) -> Result<(), Interrupt>> Controller for QuestionSpy<F> {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        (self.on_question)(ask)?;
        self.bots.answer(ask)
    }
}

fn watch(
    game: &Game,
    state: State,
    on_question: impl FnMut(&Ask) -> Result<(), Interrupt> + 'static,
) {
    let bots = bots(BotKind::Basic);
    play(game, state, QuestionSpy { bots, on_question });
}

#[test]
fn swapping_secrets_under_an_open_question_changes_no_answer() {
    on_big_stack(|| {
        let hegemony = deal_mode("hegemony:hegemony", PLAYERS, 1);
        for state in [standard_game(0), standard_game(1), hegemony] {
            let checked = Rc::new(Cell::new(0));
            let counter = checked.clone();
            watch(&BUNDLED.game(), state, move |ask| {
                let kinds = [BotKind::Random, BotKind::Eager, BotKind::Basic];
                let answers = || kinds.map(|kind| bots(kind).answer(ask));
                let before = answers();
                let after = with_other_secrets(ask.game_with_secrets(), ask.question.seat, answers);
                assert_eq!(after, before);
                counter.set(counter.get() + 1);
                Ok(())
            });
            assert!(checked.get() > 0, "nobody was asked");
        }
    });
}

/// A checkpoint, and the same with other secrets.
struct CheckpointPair {
    real: State,
    swapped: State,
}

/// A pair for each play-phase question of one game that has several offers.
fn checkpoint_pairs(game: &Game) -> Vec<CheckpointPair> {
    let pairs = Rc::new(RefCell::new(Vec::new()));
    let found = pairs.clone();
    watch(game, standard_game(4), move |ask| {
        let game = ask.game_with_secrets();
        let position = game.position().unwrap();
        let real = position.checkpoint;
        let is_at_checkpoint = position.steps.is_empty() && real.stage == Stage::Playing;
        if is_at_checkpoint && ask.question.offers.len() > 1 {
            let mut swapped = with_other_secrets(game, ask.question.seat, || game.state().clone());
            // The open question has been counted since the checkpoint.
            swapped.questions = real.questions;
            found.borrow_mut().push(CheckpointPair { real, swapped });
        }
        Ok(())
    });
    pairs.take()
}

fn first_answer(game: &Game, state: &State, kind: BotKind) -> Answer {
    let answer = Rc::new(RefCell::new(None));
    let given = answer.clone();
    watch(game, state.clone(), move |ask| {
        given.replace(Some(bots(kind).answer(ask)?));
        Err(Interrupt)
    });
    answer.take().unwrap()
}

/// Forks replay from a checkpoint, so for `search` the secrets have to be swapped there.
#[test]
fn swapping_secrets_at_a_checkpoint_changes_no_answer() {
    on_big_stack(|| {
        let game = BUNDLED.game();
        let pairs = checkpoint_pairs(&game);
        assert!(pairs.len() > 10);
        let pairs = &pairs[..pairs.len().min(CHECKPOINTS)];
        let mut with_other_roles = pairs.iter();
        assert!(with_other_roles.any(|pair| pair.real.players != pair.swapped.players));
        for pair in pairs {
            for kind in [
                BotKind::Random,
                BotKind::Eager,
                BotKind::Basic,
                BotKind::Search,
            ] {
                let real = first_answer(&game, &pair.real, kind);
                let swapped = first_answer(&game, &pair.swapped, kind);
                assert_eq!(real, swapped, "{kind:?}");
            }
        }
    });
}
