//! Every play that a hand can make.

use super::cards::{BLACK_JOKER, Cards, Rank};
use super::play::{Play, PlayKind, neighbours};
use crate::base::Keyword;
use crate::engine::content::HouseRules;

/// Replaces `plays` with those that beat `last`, or that can be led. The order is by kind, length and rank.
pub fn list_plays(hand: Cards, last: Option<Play>, rules: &HouseRules, plays: &mut Vec<Play>) {
    plays.clear();
    let mut lister = Lister { hand, rules, plays };
    match last {
        None => PlayKind::ALL[..PlayKind::Rocket as usize]
            .iter()
            .for_each(|kind| lister.add_kind(*kind)),
        Some(Play {
            kind: PlayKind::Rocket,
            ..
        }) => return,
        Some(Play {
            kind, length, low, ..
        }) => {
            lister.add_bodies(kind, length, low + 1);
            if kind != PlayKind::Bomb {
                lister.add_bodies(PlayKind::Bomb, 1, 0);
            }
        }
    }
    if hand.contains(Cards::JOKERS) {
        plays.push(Play::ROCKET);
    }
}

struct Lister<'a> {
    hand: Cards,
    rules: &'a HouseRules,
    plays: &'a mut Vec<Play>,
}

impl Lister<'_> {
    fn add_kind(&mut self, kind: PlayKind) {
        let form = kind.form();
        for length in form.shortest..=form.longest {
            if !self.add_bodies(kind, length, 0) {
                break;
            }
        }
    }

    /// False if the hand has no such body, and so no longer one.
    fn add_bodies(&mut self, kind: PlayKind, length: u8, lowest: Rank) -> bool {
        let form = kind.form();
        let starts = self.hand.run_starts(form.width, length).starting_at(lowest);
        for low in starts.ranks().filter(|_| kind.is_allowed(self.rules)) {
            let body = Play {
                kind,
                length,
                low,
                cards: Cards::run(low, length).times(form.width),
            };
            let rest = self.hand.without_ranks(body.cards);
            match form.kicker_width {
                0 => self.plays.push(body),
                1 => {
                    let pool = rest.capped(self.rules.kicker_copies);
                    let edge_trios = pool.with_at_least(3)
                        - pool.with_at_least(3).beyond(neighbours(low, length));
                    self.add_kickers(body, pool - edge_trios, 1, form.kickers * length);
                }
                _ => self.add_kickers(body, rest.with_at_least(2), 2, form.kickers * length),
            }
        }
        !starts.is_empty()
    }

    /// `pool` has one card for each kicker that may still be taken.
    fn add_kickers(&mut self, play: Play, pool: Cards, width: u8, wanted: u8) {
        for rank in pool.ranks() {
            let cards = play.cards + Cards::one(rank).times(width);
            if cards.starting_at(BLACK_JOKER).len() > self.rules.kicker_jokers.into() {
                break;
            } else if wanted == 1 {
                self.plays.push(Play { cards, ..play });
            } else {
                self.add_kickers(
                    Play { cards, ..play },
                    pool.starting_at(rank) - Cards::one(rank),
                    width,
                    wanted - 1,
                );
            }
        }
    }
}
