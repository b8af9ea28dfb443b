//! The loop that takes a game from one rest point to the next, until it ends.
//!
//! At a rest point no script is running, so the state alone is enough to go on from.

use super::{Flow, Game, Halted, LogEvent, Position, SharedController};
use crate::base::Seats;
use crate::engine::state::{Ending, Outcome, Stage, State};

impl Game {
    /// Plays until the game ends or the controller interrupts it. To go on after an interruption,
    /// load [`Game::position`].
    pub fn run(&self, controller: SharedController) -> Option<Outcome> {
        self.machine.controller.replace(Some(controller));
        self.play_until_halted();
        if self.run.outcome.get().is_some() {
            self.write(|state| {
                for seat in state.seats() {
                    self.put_all_face_up(state, seat);
                }
            });
        }
        self.sync_state();
        self.verify();
        self.flush_log();
        self.machine.controller.replace(None);
        self.run.outcome.get()
    }

    fn play_until_halted(&self) {
        loop {
            let Ok(()) = self.rest() else { return };
            let Ok(()) = self.advance() else { return };
            let Ok(()) = self.settle_deaths() else { return };
        }
    }

    /// What is done at each rest point.
    fn rest(&self) -> Flow {
        self.proceed()?;
        self.calls.steps.set(0);
        self.run.recent_deaths.borrow_mut().clear();
        self.sync_state();
        self.verify_at_rest();
        if self.settings.get().keep_position {
            let checkpoint = self.read(State::clone);
            self.run.position.replace(Some(Position::from(checkpoint)));
        }
        // The controller is left out until a replay or a trial has caught up with the real game.
        let has_caught_up =
            self.run.steps_to_replay.borrow().is_empty() && self.run.trial.borrow().is_none();
        if has_caught_up {
            self.flush_log();
            self.with_controller(|controller| controller.rest(self))?;
        }
        self.proceed()
    }

    /// Plays on to the next rest point.
    fn advance(&self) -> Flow {
        match self.read(|state| state.stage) {
            Stage::Setup { opening } => self.set_up(opening),
            Stage::Prepared(phase) => self.start_prepared(phase),
            Stage::BetweenTurns => self.next_turn(),
            Stage::BetweenPhases => self.next_phase(),
            Stage::Playing => self.next_play(),
        }
    }

    /// Copies into the state the two facts that are kept outside it while flows run.
    fn sync_state(&self) {
        self.write(|state| {
            state
                .broken_scripts
                .clone_from(&self.run.broken_scripts.borrow());
            state.outcome = self.run.outcome.get();
        });
    }

    /// Checks the invariants that hold at any time, if the settings ask for it.
    pub(super) fn verify(&self) {
        let at_rest = false;
        self.note_violation(|state| state.check_invariants(at_rest));
    }

    /// Like [`Game::verify`], with the further invariants of a rest point.
    fn verify_at_rest(&self) {
        let at_rest = true;
        self.note_violation(|state| state.check_invariants(at_rest));
    }

    fn note_violation(&self, check: impl FnOnce(&State) -> Result<(), String>) {
        let first_violation = &self.loaded.violation;
        if self.settings.get().verify
            && first_violation.borrow().is_none()
            && let Err(violation) = self.read(check)
        {
            first_violation.replace(Some(violation));
        }
    }

    /// Ends the game on the spot, unless it has stopped already.
    pub fn finish(&self, ending: Ending, winners: Seats) -> Halted {
        // The mode's script works them out, so it may fail and end the game itself.
        let scores = match ending {
            Ending::Victory => self.final_scores(winners),
            _ => None,
        };
        if self.is_halted() {
            return Halted;
        }
        self.run.halted.set(true);
        self.run.outcome.set(Some(Outcome {
            ending,
            winners,
            scores,
        }));
        for (player, score) in self.read(State::seats).zip(scores.into_iter().flatten()) {
            self.log(|| LogEvent::Score { player, score });
        }
        // The state may be borrowed just now, so it is `run` that turns these generals up.
        for seat in self.read(State::seats) {
            self.log_shown_generals(seat);
        }
        self.log(|| LogEvent::GameOver {
            ending,
            winners: winners.iter().collect(),
            roles: self.read(|state| state.players.iter().map(|player| player.role).collect()),
        });
        Halted
    }
}
