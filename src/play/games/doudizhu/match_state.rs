//! Where a match stands.

use serde::{Deserialize, Serialize};

use crate::base::Seat;
use crate::doudizhu::{Cards, Deal, DealStage, Move, PLAYERS, Play};
use crate::engine::content::HouseRules;
use crate::play::record::Seed;

/// An answer as a record keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordedMove {
    Pass,
    Bid(u8),
    Play(Cards),
    /// For the next deal.
    Ready,
}

impl From<Move> for RecordedMove {
    fn from(chosen: Move) -> RecordedMove {
        match chosen {
            Move::Pass => RecordedMove::Pass,
            Move::Bid(stake) => RecordedMove::Bid(stake),
            Move::Play(play) => RecordedMove::Play(play.cards),
        }
    }
}

impl RecordedMove {
    /// The move, if it is legal.
    pub fn in_deal(self, deal: &Deal, rules: &HouseRules) -> Option<Move> {
        let chosen = match self {
            RecordedMove::Pass => Move::Pass,
            RecordedMove::Bid(stake) => Move::Bid(stake),
            RecordedMove::Play(cards) => Move::Play(Play::read(cards, rules).ok()?),
            RecordedMove::Ready => return None,
        };
        deal.allows(chosen).then_some(chosen)
    }
}

/// With the table's seed, this gives the whole position. It is what a checkpoint holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MatchState {
    /// The deals before this one: those played out, and those that everybody passed.
    pub played: u8,
    pub void: u32,
    pub scores: [i64; PLAYERS],
    pub moves: Vec<RecordedMove>,
}

impl MatchState {
    /// Each deal is shuffled by a stream of its own.
    pub fn stream(&self) -> u64 {
        u64::from(self.played) + u64::from(self.void)
    }
}

/// A match with its current deal played out so far.
#[derive(Clone)]
pub struct Match {
    pub state: MatchState,
    pub deal: Deal,
    /// This deal's moves, and who made them.
    pub moves: Vec<(Seat, Move)>,
    /// How many of them were the auction's, once it is over.
    pub auction_length: usize,
}

impl Match {
    /// `None` if the moves don't fit the deal.
    pub fn at(state: MatchState, seed: Seed) -> Option<Match> {
        let deal = Deal::shuffled(&mut seed.random(state.stream()));
        let start = MatchState {
            moves: Vec::new(),
            ..state
        };
        let mut replayed = Match {
            state: start,
            deal,
            moves: Vec::new(),
            auction_length: 0,
        };
        for recorded in state.moves {
            // The house rules may have been others when the move was made.
            replayed.apply(recorded.in_deal(&replayed.deal, &HouseRules::MOST_PERMISSIVE)?);
        }
        Some(replayed)
    }

    pub fn apply(&mut self, chosen: Move) {
        let was_bidding = self.deal.public.stage == DealStage::Auction;
        self.state.moves.push(chosen.into());
        self.moves.push((self.deal.public.turn, chosen));
        self.deal.apply(chosen);
        if was_bidding && self.deal.public.stage == DealStage::Playing {
            self.auction_length = self.moves.len();
        }
    }

    /// The number of this deal, from 1.
    pub fn number(&self) -> u32 {
        u32::from(self.state.played) + 1
    }

    /// The running scores, which include this deal's once it is over.
    pub fn scores(&self, rules: &HouseRules) -> [i64; PLAYERS] {
        let mut scores = self.state.scores;
        let public = &self.deal.public;
        if public.stage == DealStage::Over {
            for (score, won) in scores.iter_mut().zip(public.scores(rules)) {
                *score = score.saturating_add(won);
            }
        }
        scores
    }

    /// The start of the next deal.
    pub fn next(&self, rules: &HouseRules) -> MatchState {
        let mut next = MatchState {
            scores: self.scores(rules),
            moves: Vec::new(),
            ..self.state
        };
        if self.deal.public.stage == DealStage::Void {
            next.void = next.void.wrapping_add(1);
        } else {
            next.played = next.played.saturating_add(1);
        }
        next
    }
}
