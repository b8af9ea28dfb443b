//! Which generals each player has fielded, for statistics. It holds secrets, and no rule reads it.

use super::{Game, Lineup};
use crate::base::{Name, Seat};
use crate::engine::state::{GeneralPosition, State};

impl Game {
    /// Indexed by seat. It is empty unless this run has played the game's opening to its end.
    pub fn lineups(&self) -> Vec<Lineup> {
        self.run.lineups.borrow().clone()
    }

    pub(super) fn note_starting_generals(&self) {
        let lineup_of = |state: &State, seat| Lineup {
            main: state.player(seat).true_general(),
            deputy: state.player(seat).true_general_at(GeneralPosition::Deputy),
            substitutes: Vec::new(),
            position: state.position(seat),
        };
        let lineups = self.read(|state| state.seats().map(|seat| lineup_of(state, seat)).collect());
        self.run.lineups.replace(lineups);
    }

    /// A mode may say who goes first as late as `game_start`.
    pub(super) fn note_starting_order(&self) {
        let mut lineups = self.run.lineups.borrow_mut();
        for (seat, lineup) in self.read(State::seats).zip(lineups.iter_mut()) {
            lineup.position = self.read(|state| state.position(seat));
        }
    }

    /// A general that is replaced before the first round has not played.
    pub(super) fn note_entry(&self, seat: Seat, general: Name) {
        let mut lineups = self.run.lineups.borrow_mut();
        let Some(lineup) = lineups.get_mut(seat.index()) else {
            return;
        };
        if self.read(|state| state.round == 0) {
            lineup.main = Some(general);
        } else {
            lineup.substitutes.push(general);
        }
    }
}
