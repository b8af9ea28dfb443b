//! The `basic` bot. It makes the move with the lowest cost, which is the burden of the hand that is
//! left (see `split`), adjusted for what the move does at the table (see `tactics`).

use super::split::Splitter;
use super::tactics::{DECISIVE, Tactics};
use crate::doudizhu::deal::{DealView, Move};
use crate::doudizhu::moves::list_plays;
use crate::doudizhu::play::Play;
use crate::engine::content::HouseRules;

/// The greatest burdens of hands that are worth a bid of 1, 2 and 3.
const MAX_BURDEN_BY_BID: [i32; 3] = [270, 210, 150];
/// The cost of a play that empties the hand, which is below that of any other move.
const WINNING_COST: i32 = -3 * DECISIVE;

#[derive(Clone, Copy)]
pub struct RatedMove {
    pub legal_move: Move,
    /// The lower, the better.
    pub cost: i32,
}

/// Rates moves. It keeps its lists between calls only to save allocating them again.
#[derive(Clone)]
pub struct MoveRater {
    splitter: Splitter,
    plays: Vec<Play>,
    rated_moves: Vec<RatedMove>,
}

impl MoveRater {
    pub fn new() -> MoveRater {
        MoveRater {
            splitter: Splitter::new(),
            plays: Vec::new(),
            rated_moves: Vec::new(),
        }
    }

    pub fn bid(&mut self, view: &DealView) -> Move {
        let burden = self.splitter.split(view.hand).burden;
        let affordable_bids = MAX_BURDEN_BY_BID.iter().filter(|max| burden <= **max);
        let stake = affordable_bids.count() as u8;
        if stake > view.public.stake {
            Move::Bid(stake)
        } else {
            Move::Pass
        }
    }

    pub fn best_move(&mut self, view: &DealView, rules: &HouseRules) -> Move {
        self.rate_moves(view, rules)
            .iter()
            .min_by_key(|rated| rated.cost)
            .map_or(Move::Pass, |best| best.legal_move)
    }

    pub fn legal_plays(&mut self, view: &DealView, rules: &HouseRules) -> &[Play] {
        list_plays(view.hand, view.public.last_play(), rules, &mut self.plays);
        &self.plays
    }

    /// Every legal move with its cost. A pass comes first.
    pub fn rate_moves(&mut self, view: &DealView, rules: &HouseRules) -> &mut [RatedMove] {
        list_plays(view.hand, view.public.last_play(), rules, &mut self.plays);
        self.rated_moves.clear();
        let tactics = Tactics::new(view);
        if let Some((last_seat, last_play)) = view.public.last {
            let mut cost = tactics.cost_of_passing(last_seat, last_play);
            // If a pass is the only move, its cost doesn't matter and the split is saved.
            if !self.plays.is_empty() {
                cost += self.splitter.split(view.hand).burden;
            }
            self.rated_moves.push(RatedMove {
                legal_move: Move::Pass,
                cost,
            });
        }
        for &play in &self.plays {
            let rest = self.splitter.split(view.hand - play.cards);
            let cost = if rest.play_count == 0 {
                WINNING_COST
            } else if rest.play_count == 1 && tactics.is_unbeatable(play) {
                // This keeps the lead, and the next play wins.
                rest.burden - DECISIVE
            } else if view.public.last.is_none() {
                rest.burden + tactics.cost_of_leading(play)
            } else {
                rest.burden + tactics.cost_of_following(play, rest.burden)
            };
            self.rated_moves.push(RatedMove {
                legal_move: Move::Play(play),
                cost,
            });
        }
        &mut self.rated_moves
    }
}
