//! Running a mode's bids and drafts, at the end of which every player has a general.

use crate::base::Seat;
use crate::engine::rules::{Flow, Game, HandlerContext};
use crate::engine::state::{GeneralPileKey, Opening};

/// How many generals each player chooses from, unless the mode has its own way.
const GENERALS_OFFERED: usize = 3;

impl Game {
    pub(super) fn choose_generals(&self, opening: Opening, order: &[Seat]) -> Flow {
        match opening {
            Opening::Chosen => self.play_opening(order)?,
            Opening::Random => self.play_opening_on_the_side(order)?,
            Opening::Skipped => {}
        }
        // Whoever still has no general is offered just one, and so gets it without being asked.
        self.offer_generals(order, &[], 1)?;
        self.put_away_general_piles();
        Ok(())
    }

    /// With a generator of its own, so that however much chance the opening uses up, the game that
    /// follows has the same luck.
    fn play_opening_on_the_side(&self, order: &[Seat]) -> Flow {
        let game_random = self.read(|state| state.random.clone());
        self.write(|state| state.random = state.random.split());
        self.play_opening(order)?;
        if !self.run.is_redealt.get() {
            self.write(|state| state.random = game_random);
        }
        Ok(())
    }

    fn play_opening(&self, order: &[Seat]) -> Flow {
        let Some((script, handler)) = self.read(|state| self.book.general_chooser(state)) else {
            return self.offer_generals(order, &[], GENERALS_OFFERED);
        };
        let mode = self.book.modes.get(self.read(|state| state.mode));
        let starts_unseated = mode.is_some_and(|mode| mode.starts_unseated);
        let mut fixed = self.read(|state| self.book.fixed_generals(state));
        if starts_unseated {
            for general in &mut fixed {
                self.unseat(general);
            }
        }
        self.call(HandlerContext::new(script, order[0]), handler, &[]);
        self.proceed()?;
        for &seat in order {
            self.seat_from_pile(seat, GeneralPileKey::starting(seat));
        }
        // Where people choose, a `choose_generals` has the last word on a general that it finds.
        let is_binding = starts_unseated || self.picks_at_random();
        if is_binding && !self.run.is_redealt.get() {
            for general in &fixed {
                self.reseat(general);
            }
        }
        Ok(())
    }
}
