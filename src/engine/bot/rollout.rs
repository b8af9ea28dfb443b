//! Rollouts: `basic` plays every seat of a fork for a while, to see what an answer leads to.

use std::cell::RefCell;
use std::rc::Rc;

use super::basic::Basic;
use crate::base::Seats;
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, SharedController};
use crate::engine::state::{CardId, Stage, State};

/// More cards than most turns draw.
const CARDS_PER_TURN: usize = 7;

pub struct Rollout {
    basic: Basic,
    turns_left: u32,
    has_aligned_draws: bool,
}

impl Rollout {
    /// A controller that stops once `turns` turns have ended, or with 0 at the first rest point.
    pub fn for_turns(turns: u32, basic: &Basic) -> SharedController {
        Rc::new(RefCell::new(Rollout {
            basic: basic.clone(),
            turns_left: turns,
            has_aligned_draws: false,
        }))
    }
}

impl Controller for Rollout {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        Ok(self.basic.answer(ask))
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        let is_between_turns = game.read(|state| state.stage == Stage::BetweenTurns);
        if is_between_turns {
            self.turns_left = self.turns_left.saturating_sub(1);
        }
        if self.turns_left == 0 {
            return Err(Interrupt);
        }
        if is_between_turns || !self.has_aligned_draws {
            self.has_aligned_draws = true;
            game.write(align_draws);
        }
        Ok(())
    }
}

/// Brings unseen cards up from the bottom of the draw pile. Trials of one seed then draw the same
/// cards in each turn, whatever they drew before, so that luck doesn't drown the difference between
/// them. Cards at either end that somebody has seen stay where they are.
fn align_draws(state: &mut State) {
    let is_seen = |card: &&CardId| state.card(**card).seen_by != Seats::NONE;
    let seen_at_start = state.draw_pile.iter().take_while(is_seen).count();
    let seen_at_end = state.draw_pile.iter().rev().take_while(is_seen).count();
    let unseen = seen_at_start..state.draw_pile.len() - seen_at_end;
    if unseen.len() > CARDS_PER_TURN {
        state.draw_pile[unseen].rotate_left(CARDS_PER_TURN);
    }
}
