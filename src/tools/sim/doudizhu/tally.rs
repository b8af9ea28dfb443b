//! The counts of a run of Dou Dizhu.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::BotKind;
use crate::tools::report::{RunDigest, WinCount};
use crate::tools::sim::tally::{add_count, merge_maps};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DoudizhuTally {
    pub games: u64,
    /// Games that ended because a bot made an illegal move.
    pub errors: u64,
    pub digest: RunDigest,
    pub sides: SideWins,
    /// Bids, plays and passes.
    pub moves: u64,
    /// Deals in which everybody passed.
    pub void_deals: u64,
    /// Bombs and rockets.
    pub bombs: u64,
    pub springs: u64,
    pub landlord_score: i64,
    pub bots: BTreeMap<BotKind, WinCount>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SideWins {
    pub landlord: u64,
    pub peasants: u64,
}

impl DoudizhuTally {
    pub(super) fn merge(&mut self, other: DoudizhuTally) {
        add_count(&mut self.games, other.games);
        add_count(&mut self.errors, other.errors);
        add_count(&mut self.sides.landlord, other.sides.landlord);
        add_count(&mut self.sides.peasants, other.sides.peasants);
        add_count(&mut self.moves, other.moves);
        add_count(&mut self.void_deals, other.void_deals);
        add_count(&mut self.bombs, other.bombs);
        add_count(&mut self.springs, other.springs);
        self.landlord_score = self.landlord_score.saturating_add(other.landlord_score);
        self.digest.merge(other.digest);
        merge_maps(&mut self.bots, other.bots, WinCount::merge);
    }

    /// Whether a run could have counted this. Every game ends in a win for one side or in an error.
    pub(super) fn is_possible(&self) -> bool {
        let endings = [self.sides.landlord, self.sides.peasants, self.errors];
        let ended_games: u128 = endings.into_iter().map(u128::from).sum();
        ended_games == u128::from(self.games) && self.bots.values().all(|count| count.is_possible())
    }
}
