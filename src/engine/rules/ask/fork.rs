//! Looking ahead: trying an answer in a copy of the game in which everything that the seat can't see is redealt.

use super::trial::Trial;
use crate::base::{Name, Random, Seat};
use crate::engine::rules::{Answer, Ask, Fault, Game, SharedController};

impl Ask<'_> {
    /// Gives `answer` in a fork, lets `controller` play on until it interrupts or the game ends, and returns what
    /// `judge` makes of the result. The fork holds nothing that the seat doesn't know, so both may look at all of it.
    ///
    /// Needs [`Settings::keep_position`](crate::engine::rules::Settings::keep_position). One seed gives one redeal, so answers can be
    /// compared on equal terms.
    pub fn fork<T>(
        &self,
        answer: Answer,
        seed: u64,
        controller: SharedController,
        judge: impl FnOnce(&Game) -> T,
    ) -> Option<T> {
        self.fork_with_roles(answer, seed, &[], controller, judge)
    }

    /// Like [`Ask::fork`], but seats whose role is hidden get theirs from `roles`, a guess for each seat.
    pub fn fork_with_roles<T>(
        &self,
        answer: Answer,
        seed: u64,
        roles: &[Name],
        controller: SharedController,
        judge: impl FnOnce(&Game) -> T,
    ) -> Option<T> {
        let game = self.game;
        let position = game.position()?;
        let sibling = game
            .machine
            .sibling
            .borrow_mut()
            .get_or_insert_with(|| Game::new(game.book.clone(), game.machine.scripts.sibling()))
            .clone();
        sibling.restore(position);
        let (question, broken) = (
            game.read(|state| state.questions),
            game.loaded.broken_in_trials.borrow().clone(),
        );
        sibling.run.trial.replace(Some(Trial {
            question,
            seat: self.question.seat,
            seed,
            roles: roles.to_vec(),
            answer,
            broken,
        }));
        sibling.run(controller);
        for fault in sibling.take_faults() {
            game.loaded.broken_in_trials.borrow_mut().push(fault.script);
            game.report(fault);
        }
        sibling.run.trial.take().is_none().then(|| judge(&sibling))
    }

    /// Adds a fault that a bot met elsewhere, such as in a training game, to this game's.
    pub fn report(&self, fault: Fault) {
        self.game.report(fault);
    }
}

impl Game {
    /// If the replay has reached the open question, redeals and returns the answer to try.
    pub fn enter_trial(&self) -> Option<(Seat, Answer)> {
        let question = self.read(|state| state.questions);
        let Trial {
            seat,
            seed,
            roles,
            answer,
            broken,
            ..
        } = self
            .run
            .trial
            .borrow_mut()
            .take_if(|trial| trial.question == question)?;
        let open_hands = self.open_hands(seat);
        self.write(|state| state.redeal(seat, open_hands, Random::new(seed, 0)));
        self.write(|state| state.assume_roles(seat, &roles));
        self.run.broken_scripts.borrow_mut().extend(broken);
        Some((seat, answer))
    }
}
