//! The loop that takes a game from one rest point to the next, until it ends.

use super::{Flow, Game, Halted, LogEvent, SharedController};
use crate::base::Seats;
use crate::engine::state::{Ending, Outcome, Stage, State};

impl Game {
    /// Plays until the game ends or the controller interrupts it. To go on after that, load [`Game::position`].
    pub fn run(&self, controller: SharedController) -> Option<Outcome> {
        self.machine.controller.replace(Some(controller));
        while self.rest().and_then(|()| self.advance()).is_ok() {}
        self.sync_state();
        self.verify(false);
        self.flush_log();
        self.machine.controller.take();
        self.run.outcome.get()
    }

    fn rest(&self) -> Flow {
        self.proceed()?;
        self.calls.steps.set(0);
        self.sync_state();
        self.verify(true);
        self.checkpoint();
        if self.run.steps_to_replay.borrow().is_empty() && self.run.trial.borrow().is_none() {
            self.flush_log();
            self.with_controller(|controller| controller.rest(self))?;
        }
        self.proceed()
    }

    fn sync_state(&self) {
        self.write(|state| {
            state.broken.clone_from(&self.run.broken_scripts.borrow());
            state.outcome = self.run.outcome.get();
        });
    }

    fn checkpoint(&self) {
        if self.settings.get().keep_position {
            self.run
                .position
                .replace(Some(self.read(State::clone).into()));
        }
    }

    fn advance(&self) -> Flow {
        match self.read(|state| state.stage) {
            Stage::Setup { choose_generals } => self.set_up(choose_generals),
            Stage::Prepared(phase) => self.start_prepared(phase),
            Stage::BetweenTurns => self.next_turn(),
            Stage::BetweenPhases => self.next_phase(),
            Stage::Playing => self.next_play(),
        }
    }

    /// Ends the game on the spot.
    pub fn finish(&self, ending: Ending, winners: Seats) -> Halted {
        if !self.run.halted.replace(true) {
            let outcome = Outcome { ending, winners };
            self.run.outcome.set(Some(outcome));
            self.notify(|| {
                let roles =
                    self.read(|state| state.players.iter().map(|player| player.role).collect());
                LogEvent::GameOver {
                    ending,
                    winners: winners.iter().collect(),
                    roles,
                }
            });
        }
        Halted
    }
}
