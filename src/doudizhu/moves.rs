//! Lists every play that a hand can make.

use super::cards::{Cards, Rank, THREE};
use super::kind::{PlayKind, SINGLE, TRIO};
use super::play::{Play, neighbours_of_run};
use crate::engine::content::HouseRules;

/// Replaces `plays` with the plays that beat `last`, or with all that can be led if there is none.
/// They are ordered by kind, length and rank.
pub fn list_plays(hand: Cards, last: Option<Play>, rules: &HouseRules, plays: &mut Vec<Play>) {
    plays.clear();
    let mut lister = PlayLister { hand, rules, plays };
    match last {
        None => {
            for kind in PlayKind::all_but_rocket() {
                lister.add_every_length(*kind);
            }
        }
        Some(last) if last.kind == PlayKind::Rocket => return,
        Some(last) => {
            lister.add_from_rank(last.kind, last.length, last.low + 1);
            if last.kind != PlayKind::Bomb {
                lister.add_from_rank(PlayKind::Bomb, 1, THREE);
            }
        }
    }
    if hand.contains(Cards::JOKERS) {
        plays.push(Play::ROCKET);
    }
}

struct PlayLister<'a> {
    hand: Cards,
    rules: &'a HouseRules,
    plays: &'a mut Vec<Play>,
}

impl PlayLister<'_> {
    fn add_every_length(&mut self, kind: PlayKind) {
        let shape = kind.shape();
        for length in shape.min_length..=shape.max_length {
            let starts = self.hand.run_starts(shape.width, length);
            // A hand with no body of this length has no longer one either.
            if starts.is_empty() {
                break;
            }
            self.add_bodies(kind, length, starts);
        }
    }

    /// Adds the plays of a kind and length whose body starts at `min_rank` or above.
    fn add_from_rank(&mut self, kind: PlayKind, length: u8, min_rank: Rank) {
        let starts = self.hand.run_starts(kind.shape().width, length);
        self.add_bodies(kind, length, starts.starting_at(min_rank));
    }

    /// Adds the body that begins at each rank of `starts`, with every choice of kickers.
    fn add_bodies(&mut self, kind: PlayKind, length: u8, starts: Cards) {
        if !kind.is_allowed(self.rules) {
            return;
        }
        let shape = kind.shape();
        for low in starts.ranks() {
            let body = Play {
                kind,
                length,
                low,
                cards: Cards::run(low, length).times(shape.width),
            };
            if shape.kickers_per_rank == 0 {
                self.plays.push(body);
            } else {
                let pool = self.kicker_pool(body, shape.kicker_width);
                self.add_kickers(
                    body,
                    pool,
                    shape.kicker_width,
                    shape.kickers_per_rank * length,
                );
            }
        }
    }

    /// One card for each kicker that could go with a body.
    fn kicker_pool(&self, body: Play, kicker_width: u8) -> Cards {
        let other_ranks = self.hand.without_ranks(body.cards);
        if kicker_width != SINGLE {
            return other_ranks.with_at_least(kicker_width);
        }
        // Three kickers of a rank next to the body would be part of it, so only two are offered.
        let pool = other_ranks.capped(self.rules.kicker_copies);
        let trios = pool.with_at_least(TRIO);
        let distant_trios = trios.without_ranks(neighbours_of_run(body.low, body.length));
        let adjacent_trios = trios - distant_trios;
        pool - adjacent_trios
    }

    /// Adds every way to complete a play with `count` more kickers of `width` cards each. `pool`
    /// has one card for each kicker that may still be taken.
    fn add_kickers(&mut self, play: Play, pool: Cards, width: u8, count: u8) {
        for rank in pool.ranks() {
            let longer = Play {
                cards: play.cards + Cards::one(rank).times(width),
                ..play
            };
            if longer.cards.joker_count() > usize::from(self.rules.kicker_jokers) {
                break;
            }
            if count == 1 {
                self.plays.push(longer);
            } else {
                // Kickers are taken in rising order, so that each set is listed once.
                let rest = pool.starting_at(rank) - Cards::one(rank);
                self.add_kickers(longer, rest, width, count - 1);
            }
        }
    }
}
