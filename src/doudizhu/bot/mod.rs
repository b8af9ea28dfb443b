//! The bots. Each is given a [`Sight`], so none can see a hidden card.

mod basic;
mod burden;
mod search;

use super::deal::{MAX_BID, Move, Sight, Stage};
use super::moves::list_plays;
use super::play::Play;
use crate::base::{BotKind, Random};
use crate::engine::content::HouseRules;
use burden::Splitter;

/// Room to think in, for any seat and bot. Nothing that it keeps affects a choice.
pub struct Player {
    pub rules: HouseRules,
    splitter: Splitter,
    plays: Vec<Play>,
    rated: Vec<(i32, Move)>,
}

impl Player {
    pub fn new(rules: HouseRules) -> Player {
        Player { rules, splitter: Splitter::new(), plays: Vec::new(), rated: Vec::new() }
    }

    pub fn choose(&mut self, bot: BotKind, sight: &Sight, random: &mut Random) -> Move {
        match (bot, sight.public.stage) {
            (BotKind::Random | BotKind::Eager, Stage::Auction) => {
                match random.below(usize::from(MAX_BID - sight.public.stake) + 1) {
                    0 => Move::Pass,
                    raise => Move::Bid(sight.public.stake + raise as u8),
                }
            }
            (_, Stage::Auction) => self.bid(sight),
            (BotKind::Random | BotKind::Eager, _) => {
                list_plays(sight.hand, sight.public.last_play(), &self.rules, &mut self.plays);
                let index = random.below(self.plays.len() + usize::from(sight.public.may_pass()));
                self.plays.get(index).copied().map_or(Move::Pass, Move::Play)
            }
            (BotKind::Basic, _) => self.best_move(sight),
            (BotKind::Search, _) => self.search(sight, random),
        }
    }
}
