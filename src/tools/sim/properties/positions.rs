//! A position, which is a checkpoint and the answers since, is all that a game needs to go on.

use std::cell::RefCell;
use std::rc::Rc;

use super::probe::{MAX_QUESTIONS, Probe, play_with_probe};
use super::tables::{PROGRAM, for_all_tables};
use crate::base::Random;
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, Position, Step};
use crate::engine::state::State;
use crate::play::games::through_json;

/// About this many snapshots are taken in a game that lasts until it is cut off.
const SNAPSHOTS_PER_GAME: usize = 8;

/// A game as it was at one question.
struct QuestionSnapshot {
    position: Position,
    state: State,
    /// How many steps the game had taken by then.
    step_count: usize,
}

/// Keeps all the steps of a game, and snapshots of random questions.
#[derive(Default)]
struct SnapshotProbe {
    snapshots: Vec<QuestionSnapshot>,
    steps: Vec<Step>,
}

impl Probe for SnapshotProbe {
    fn probe(&mut self, ask: &Ask, random: &mut Random) -> Option<Answer> {
        let game = ask.game_with_secrets();
        let is_sampled = random.below(MAX_QUESTIONS / SNAPSHOTS_PER_GAME) == 0;
        if is_sampled {
            self.snapshots.push(QuestionSnapshot {
                position: game.position().unwrap(),
                state: game.state().clone(),
                step_count: self.steps.len(),
            });
        }
        None
    }

    fn accepted(&mut self, step: &Step) {
        self.steps.push(step.clone());
    }
}

/// Stops the game at the first question that it is asked, and keeps the state.
#[derive(Default)]
struct StopAtQuestion {
    state: Option<State>,
}

impl Controller for StopAtQuestion {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.state = Some(ask.game_with_secrets().state().clone());
        Err(Interrupt)
    }
}

/// The state at the first question that the position has no answer for.
fn replay(game: &Game, position: Position) -> State {
    let controller = Rc::new(RefCell::new(StopAtQuestion::default()));
    game.load(position).unwrap();
    game.run(controller.clone());
    controller
        .take()
        .state
        .expect("the replay reaches a question")
}

#[test]
fn a_checkpoint_and_the_answers_since_give_the_same_state() {
    for_all_tables(|table, game| {
        let SnapshotProbe { snapshots, steps } =
            play_with_probe(table, game, SnapshotProbe::default());
        for snapshot in &snapshots {
            let replayed = replay(game, snapshot.position.clone());
            let question = snapshot.state.questions;
            assert!(replayed == snapshot.state, "question {question} differs");
        }
        if let Some(last) = snapshots.last() {
            let early = &snapshots[snapshots.len() / 3];
            check_saved_game_goes_on(early, last, &steps);
        }
        snapshots.len()
    });
}

/// Going on from an early position to the last, through JSON and on a fresh Lua machine, shows
/// that the position holds all that matters later.
fn check_saved_game_goes_on(early: &QuestionSnapshot, last: &QuestionSnapshot, steps: &[Step]) {
    let mut position = through_json(&early.position);
    assert!(position == early.position, "JSON changed the position");

    let later_steps = &steps[early.step_count..last.step_count];
    position.steps.extend_from_slice(later_steps);
    let replayed = replay(&PROGRAM.game(), position);
    assert!(
        replayed == last.state,
        "a fresh machine played another game"
    );
}
