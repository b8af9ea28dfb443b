//! Dou Dizhu's bots. Each is given only a [`DealView`], so none can see a hidden card.

mod basic;
mod random;
mod search;
mod split;
mod tactics;

use self::basic::MoveRater;
use super::deal::{DealStage, DealView, Move};
use crate::base::{BotKind, Random};
use crate::engine::content::HouseRules;

/// Chooses moves for any seat and any kind of bot. It keeps only buffers and a cache between moves,
/// and neither affects a choice.
#[derive(Clone)]
pub struct DoudizhuBot {
    pub rules: HouseRules,
    rater: MoveRater,
}

impl DoudizhuBot {
    pub fn new(rules: HouseRules) -> DoudizhuBot {
        DoudizhuBot {
            rules,
            rater: MoveRater::new(),
        }
    }

    pub fn choose(&mut self, kind: BotKind, view: &DealView, random: &mut Random) -> Move {
        let is_auction = view.public.stage == DealStage::Auction;
        let rater = &mut self.rater;
        match kind {
            BotKind::Random | BotKind::Eager if is_auction => random::bid(view, random),
            BotKind::Random | BotKind::Eager => {
                random::play(view, rater.legal_plays(view, &self.rules), random)
            }
            BotKind::Basic | BotKind::Search if is_auction => rater.bid(view),
            BotKind::Basic => rater.best_move(view, &self.rules),
            BotKind::Search => search::best_move(view, &self.rules, rater, random),
        }
    }
}
