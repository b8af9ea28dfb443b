//! Looking ahead: trying an answer in a copy of the game in which everything that the seat can't
//! see is redealt.

use std::rc::Rc;

use super::trial::Trial;
use crate::base::{Name, Seat};
use crate::engine::rules::{Answer, Ask, Fault, Game, Redeal, SharedController};

impl Ask<'_> {
    /// Gives `answer` in a fork, lets `controller` play on until it interrupts or the game ends,
    /// and returns what `judge` makes of the result. The fork holds nothing that the seat doesn't
    /// know, so both may look at all of it.
    ///
    /// One seed gives one redeal, so answers can be compared on equal terms. Seats whose role is
    /// hidden get theirs from `roles`, a guess for each seat, unless that is empty. The result is
    /// `None` unless the game's settings have `keep_position`.
    pub fn fork_with_roles<T>(
        &self,
        answer: Answer,
        seed: u64,
        roles: &[Name],
        controller: SharedController,
        judge: impl FnOnce(&Game) -> T,
    ) -> Option<T> {
        let redeal = Redeal {
            roles: roles.to_vec(),
            ..Redeal::new(self.question.seat, seed)
        };
        let fork = self.play_fork(answer, redeal, controller)?;
        Some(judge(&fork))
    }

    /// A fork of a training game, in which scripts keep what they remember. Such a game has no
    /// real player's secrets, and a lesson has to measure a skill as it really works.
    pub fn fork_in_training<T>(
        &self,
        answer: Answer,
        seed: u64,
        controller: SharedController,
        judge: impl FnOnce(&Game) -> T,
    ) -> Option<T> {
        let redeal = Redeal {
            keeps_script_values: true,
            ..Redeal::new(self.question.seat, seed)
        };
        let fork = self.play_fork(answer, redeal, controller)?;
        Some(judge(&fork))
    }

    /// The fork where it stopped, or `None` if it never reached the open question.
    fn play_fork(
        &self,
        answer: Answer,
        redeal: Redeal,
        controller: SharedController,
    ) -> Option<Rc<Game>> {
        let game = self.game;
        let position = game.position()?;
        let fork = game.sibling();
        fork.restore(position);
        fork.run.trial.replace(Some(Trial {
            question: game.read(|state| state.questions),
            redeal,
            answer,
            broken: game.loaded.broken_in_trials.borrow().clone(),
        }));
        fork.run(controller);
        game.adopt_faults(&fork);
        match fork.run.trial.take() {
            Some(_never_entered) => None,
            None => Some(fork),
        }
    }

    /// Adds a fault that a bot met elsewhere, such as in a training game, to this game's.
    pub fn report(&self, fault: Fault) {
        self.game.report_fault(fault);
    }
}

impl Game {
    /// The game in which this one's forks are played. It needs a script machine of its own, since a
    /// handler here may be waiting for the answer.
    fn sibling(&self) -> Rc<Game> {
        let mut sibling = self.machine.sibling.borrow_mut();
        let make = || Game::new(self.book.clone(), self.machine.scripts.sibling());
        sibling.get_or_insert_with(make).clone()
    }

    fn adopt_faults(&self, fork: &Game) {
        for fault in fork.take_faults() {
            self.loaded.broken_in_trials.borrow_mut().push(fault.script);
            // A script that fails on a made-up value may have nothing wrong with it.
            if !fork.run.has_guesses.get() {
                self.report_fault(fault);
            }
        }
    }

    /// If a fork's replay has reached the open question, redeals, and returns the seat and the
    /// answer that it tries.
    pub fn enter_trial(&self) -> Option<(Seat, Answer)> {
        let question = self.read(|state| state.questions);
        let is_reached = |trial: &mut Trial| trial.question == question;
        let trial = self.run.trial.borrow_mut().take_if(is_reached)?;
        self.redeal(&trial.redeal);
        self.run.broken_scripts.borrow_mut().extend(trial.broken);
        Some((trial.redeal.viewer, trial.answer))
    }
}
