//! Plays a fork on for a while.

use std::cell::RefCell;
use std::rc::Rc;

use super::basic::Basic;
use crate::base::Seats;
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, SharedController};
use crate::engine::state::{Stage, State};

/// More than most turns draw.
const CARDS_PER_TURN: usize = 7;

pub struct Rollout {
    basic: Basic,
    turns_left: u32,
    rested: bool,
}

impl Rollout {
    /// Stops once `turns` turns have ended, or with 0 at the first rest point.
    pub fn lasting(turns: u32, basic: &Basic) -> SharedController {
        Rc::new(RefCell::new(Rollout {
            basic: basic.clone(),
            turns_left: turns,
            rested: false,
        }))
    }
}

impl Controller for Rollout {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        Ok(self.basic.answer(ask))
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        let between_turns = game.read(|state| state.stage == Stage::BetweenTurns);
        self.turns_left = self.turns_left.saturating_sub(between_turns.into());
        if self.turns_left == 0 {
            return Err(Interrupt);
        }
        if !std::mem::replace(&mut self.rested, true) || between_turns {
            game.write(align_draws);
        }
        Ok(())
    }
}

/// Brings unseen cards up from the bottom of the draw pile. Trials of one seed then draw the same cards in each turn,
/// whatever they drew before, so that luck doesn't drown the difference between them.
fn align_draws(state: &mut State) {
    let is_seen = |card: &&crate::engine::state::CardId| state.card(**card).seen_by != Seats::NONE;
    let first = state.draw_pile.iter().take_while(is_seen).count();
    let end = state.draw_pile.len() - state.draw_pile.iter().rev().take_while(is_seen).count();
    if end > first + CARDS_PER_TURN {
        state.draw_pile[first..end].rotate_left(CARDS_PER_TURN);
    }
}
