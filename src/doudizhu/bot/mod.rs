//! The bots. Each is given a [`DealView`], so none can see a hidden card.

mod basic;
mod burden;
mod search;

use super::deal::{DealStage, DealView, MAX_BID, Move};
use super::moves::list_plays;
use super::play::Play;
use crate::base::{BotKind, Random};
use crate::engine::content::HouseRules;
use burden::Splitter;

/// Room to think in, for any seat and bot. Nothing that it keeps affects a choice.
#[derive(Clone)]
pub struct DoudizhuBot {
    pub rules: HouseRules,
    splitter: Splitter,
    plays: Vec<Play>,
    rated: Vec<(i32, Move)>,
}

impl DoudizhuBot {
    pub fn new(rules: HouseRules) -> DoudizhuBot {
        DoudizhuBot {
            rules,
            splitter: Splitter::new(),
            plays: Vec::new(),
            rated: Vec::new(),
        }
    }

    pub fn choose(&mut self, bot: BotKind, sight: &DealView, random: &mut Random) -> Move {
        match (bot, sight.public.stage) {
            (BotKind::Random | BotKind::Eager, DealStage::Auction) => {
                match random.below(usize::from(MAX_BID - sight.public.stake) + 1) {
                    0 => Move::Pass,
                    raise => Move::Bid(sight.public.stake + raise as u8),
                }
            }
            (_, DealStage::Auction) => self.bid(sight),
            (BotKind::Random | BotKind::Eager, _) => {
                list_plays(
                    sight.hand,
                    sight.public.last_play(),
                    &self.rules,
                    &mut self.plays,
                );
                let index = random.below(self.plays.len() + usize::from(sight.public.may_pass()));
                self.plays
                    .get(index)
                    .copied()
                    .map_or(Move::Pass, Move::Play)
            }
            (BotKind::Basic, _) => self.best_move(sight),
            (BotKind::Search, _) => self.search(sight, random),
        }
    }
}
