//! Learning one card, skill or mode: seeded training games in which each of its decisions is tried
//! on forks.
//!
//! `table` sets up a game, `trainer` plays it and starts a `trial` at each of the subject's
//! decisions, each trial gives a `sample`, and `fit` turns the samples into profiles. Everything
//! but the subject is played by assumption, so no lesson depends on another.

mod close_calls;
mod destinations;
mod fit;
mod measure;
mod regression;
mod sample;
mod subject;
mod table;
mod trainer;
mod trial;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use self::subject::LessonSubject;
use self::trainer::Trainer;
use super::lesson::Lesson;
use crate::base::Name;
use crate::engine::lua::Program;
use crate::engine::rules::{Fault, Game, GameSettings};
use crate::engine::state::State;

/// Training stops between these numbers of games, as soon as it has enough samples.
const MIN_GAMES: u64 = 2;
const MAX_GAMES: u64 = 14;
/// Training games are cut short, so that the samples come from many tables.
const TURNS_PER_GAME: u32 = 8;

thread_local! {
    /// The game that this thread last trained in. It is kept because making a script machine costs
    /// as much as several lessons.
    static IDLE_GAME: RefCell<Option<Rc<Game>>> = const { RefCell::new(None) };
}

/// Learns a card, skill or mode. Returns `None` if there is nothing to learn.
pub fn learn(program: &Program, id: Name) -> Option<Lesson> {
    let subject = LessonSubject::new(&program.book, id)?;
    let game = take_training_game(program);
    let trainer = Rc::new(RefCell::new(Trainer::new(program.book.clone(), subject)));
    let mut faults: Vec<Fault> = Vec::new();
    for seed in 0..MAX_GAMES {
        let mut state = trainer.borrow_mut().begin_game(seed);
        state.broken_scripts = faults.iter().map(|fault| fault.script).collect();
        play_training_game(&game, state, &trainer);
        faults.extend(game.take_faults());

        let mut trainer = trainer.borrow_mut();
        trainer.note_doubts();
        let is_subject_broken = faults.iter().any(|fault| fault.script == id);
        let games_played = seed + 1;
        if is_subject_broken || (games_played >= MIN_GAMES && trainer.has_enough_samples()) {
            break;
        }
        trainer.apply_lesson_so_far();
    }
    IDLE_GAME.set(Some(game));
    let mut lesson = trainer.borrow().lesson();
    lesson.faults = faults;
    Some(lesson)
}

fn take_training_game(program: &Program) -> Rc<Game> {
    let game = IDLE_GAME
        .take()
        .filter(|game| Arc::ptr_eq(&game.book, &program.book))
        .unwrap_or_else(|| program.game());
    game.settings.set(GameSettings {
        keep_position: true,
        ..GameSettings::default()
    });
    game
}

fn play_training_game(game: &Game, state: State, trainer: &Rc<RefCell<Trainer>>) {
    // It pauses once the opening hands are dealt, to make them less alike.
    let can_go_on = play_turns(game, state, 0, trainer);
    if can_go_on {
        let mut state = game.state().clone();
        table::thin_hands(&mut state);
        play_turns(game, state, TURNS_PER_GAME, trainer);
    }
}

/// Plays some whole turns from `state`. Returns false if the game is over, or couldn't be loaded.
fn play_turns(game: &Game, state: State, turns: u32, trainer: &Rc<RefCell<Trainer>>) -> bool {
    trainer.borrow_mut().turns_left = turns;
    let Ok(()) = game.load(state) else {
        return false;
    };
    let outcome = game.run(trainer.clone());
    outcome.is_none()
}
