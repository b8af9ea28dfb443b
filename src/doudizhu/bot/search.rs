//! The `search` bot. It guesses the hidden hands many times, and plays each likely move out as
//! `basic` would.

use std::cmp::Reverse;

use super::basic::MoveRater;
use crate::base::Random;
use crate::doudizhu::deal::{Deal, DealView, Move};
use crate::engine::content::HouseRules;

/// How many deals are played to their end for one decision.
const SIMULATIONS: usize = 400;
/// The most moves that are tried, though a pass is tried in any case.
const MAX_MOVES: usize = 8;
/// After each round the worse half of the moves is dropped, but never so many that the next round
/// has nothing to compare.
const ROUNDS: usize = 3;
const MIN_MOVES_TO_COMPARE: usize = 2;

struct TriedMove {
    first_move: Move,
    wins: usize,
}

pub fn best_move(
    view: &DealView,
    rules: &HouseRules,
    rater: &mut MoveRater,
    random: &mut Random,
) -> Move {
    let mut moves = promising_moves(view, rules, rater);
    for _ in 0..ROUNDS {
        if moves.len() < MIN_MOVES_TO_COMPARE {
            break;
        }
        for _ in 0..SIMULATIONS / ROUNDS / moves.len() {
            // Every move meets the same guess, so that luck cancels out.
            let guess = view.guess_deal(random);
            for tried in &mut moves {
                let end = play_out(guess, tried.first_move, rules, rater);
                if end.public.has_won(view.public.turn) {
                    tried.wins += 1;
                }
            }
        }
        moves.sort_by_key(|tried| Reverse(tried.wins));
        moves.truncate(moves.len().div_ceil(2).max(MIN_MOVES_TO_COMPARE));
    }
    moves.first().map_or(Move::Pass, |best| best.first_move)
}

/// Makes a move, and then lets `basic` play every seat until the deal is over.
fn play_out(mut deal: Deal, first_move: Move, rules: &HouseRules, rater: &mut MoveRater) -> Deal {
    deal.apply(first_move);
    while deal.is_running() {
        let next_move = rater.best_move(&deal.view(), rules);
        deal.apply(next_move);
    }
    deal
}

/// The moves that `basic` likes best, with one choice of kickers for each body.
fn promising_moves(view: &DealView, rules: &HouseRules, rater: &mut MoveRater) -> Vec<TriedMove> {
    let rated_moves = rater.rate_moves(view, rules);
    rated_moves.sort_by_key(|rated| rated.cost);
    let mut moves: Vec<TriedMove> = Vec::new();
    for rated in rated_moves {
        let first_move = rated.legal_move;
        let has_room = moves.len() < MAX_MOVES || first_move == Move::Pass;
        let is_repeat = moves
            .iter()
            .any(|known| have_same_body(known.first_move, first_move));
        if has_room && !is_repeat {
            moves.push(TriedMove {
                first_move,
                wins: 0,
            });
        }
    }
    moves
}

fn have_same_body(one: Move, other: Move) -> bool {
    let (Move::Play(one), Move::Play(other)) = (one, other) else {
        return false;
    };
    one.kind == other.kind && one.length == other.length && one.low == other.low
}
