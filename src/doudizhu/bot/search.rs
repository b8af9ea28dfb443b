//! The `search` bot: it guesses the hidden hands many times, and plays each likely move out as `basic` would.

use super::DoudizhuBot;
use crate::base::Random;
use crate::doudizhu::deal::{DealView, Move};

/// Deals played to their end for one decision.
const SIMULATIONS: usize = 400;
const MAX_CANDIDATES: usize = 8;
/// After each round the worse half of the moves is dropped.
const ROUNDS: usize = 3;

impl DoudizhuBot {
    pub(super) fn search(&mut self, sight: &DealView, random: &mut Random) -> Move {
        let mut candidates: Vec<(usize, Move)> = self
            .candidates(sight)
            .into_iter()
            .map(|it| (0, it))
            .collect();
        for _ in 0..ROUNDS {
            if candidates.len() < 2 {
                break;
            }
            for _ in 0..SIMULATIONS / ROUNDS / candidates.len() {
                // Every move meets the same guess, so that luck cancels out.
                let guess = sight.imagine(random);
                for (wins, first) in &mut candidates {
                    let mut deal = guess;
                    deal.apply(*first);
                    while deal.is_running() {
                        deal.apply(self.best_move(&deal.sight()));
                    }
                    *wins += usize::from(deal.public.has_won(sight.public.turn));
                }
            }
            candidates.sort_by_key(|(wins, _)| std::cmp::Reverse(*wins));
            candidates.truncate(candidates.len().div_ceil(2).max(2));
        }
        candidates.first().map_or(Move::Pass, |(_, best)| *best)
    }

    /// The moves that `basic` likes best, with one choice of kickers for each body.
    fn candidates(&mut self, sight: &DealView) -> Vec<Move> {
        self.rate_moves(sight);
        self.rated.sort_by_key(|(cost, _)| *cost);
        let body = |of: Move| {
            if let Move::Play(play) = of {
                Some((play.kind, play.length, play.low))
            } else {
                None
            }
        };
        let mut candidates: Vec<Move> = Vec::new();
        for &(_, candidate) in &self.rated {
            let has_room = candidates.len() < MAX_CANDIDATES || candidate == Move::Pass;
            if has_room
                && candidates
                    .iter()
                    .all(|other| body(*other) != body(candidate))
            {
                candidates.push(candidate);
            }
        }
        candidates
    }
}
