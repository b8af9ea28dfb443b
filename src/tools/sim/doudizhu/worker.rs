//! Plays and counts one thread's games of Dou Dizhu.

use super::DoudizhuSimOptions;
use super::tally::DoudizhuTally;
use crate::base::{BotKind, Digest, Random, Seat};
use crate::doudizhu::{Deal, DealStage, DoudizhuBot, PLAYERS};
use crate::tools::report::Worker;

/// The shuffles and the bots draw from separate streams of the seed, so that a change of bots
/// leaves the cards the same.
const SHUFFLE_STREAM: u64 = 0;
const BOT_STREAM: u64 = 100;

pub(super) struct DealWorker<'a> {
    pub options: &'a DoudizhuSimOptions,
    pub bot: DoudizhuBot,
    pub tally: DoudizhuTally,
}

impl DealWorker<'_> {
    fn bots_by_seat(&self, deal: &Deal, seed: u64) -> [BotKind; PLAYERS] {
        let mut rotation = BotKind::cycle_by_seat(&self.options.bots, seed);
        std::array::from_fn(|seat| {
            let bot_of_seat = rotation.next().unwrap_or_default();
            let bot_of_side = if seat == deal.public.landlord.index() {
                self.options.landlord
            } else {
                self.options.peasants
            };
            bot_of_side.unwrap_or(bot_of_seat)
        })
    }

    /// Plays until the deal ends, or until a bot makes an illegal move.
    fn play_deal(
        &mut self,
        deal: &mut Deal,
        bots: [BotKind; PLAYERS],
        random: &mut Random,
        digest: &mut Digest,
    ) {
        while deal.is_running() {
            let kind = bots[deal.public.turn.index()];
            let chosen = self.bot.choose(kind, &deal.view(), random);
            if !deal.allows(chosen) {
                return;
            }
            deal.apply(chosen);
            chosen.add_to_digest(digest);
            self.tally.moves += 1;
        }
    }

    fn count_finished_deal(&mut self, deal: &Deal, bots: [BotKind; PLAYERS]) {
        let tally = &mut self.tally;
        let public = &deal.public;
        if public.has_won(public.landlord) {
            tally.sides.landlord += 1;
        } else {
            tally.sides.peasants += 1;
        }
        tally.bombs += u64::from(public.bombs + public.rockets);
        if public.is_spring() {
            tally.springs += 1;
        }
        let score = public.scores(&self.bot.rules)[public.landlord.index()];
        tally.landlord_score = tally.landlord_score.saturating_add(score);
        for (seat, bot) in Seat::first(PLAYERS).zip(bots) {
            tally.bots.entry(bot).or_default().add(public.has_won(seat));
        }
    }
}

impl Worker for DealWorker<'_> {
    type Counts = DoudizhuTally;

    fn play(&mut self, seed: u64) {
        let mut shuffle_random = Random::new(seed, SHUFFLE_STREAM);
        let mut bot_random = Random::new(seed, BOT_STREAM);
        let mut digest = Digest::default();
        loop {
            let mut deal = Deal::shuffled(&mut shuffle_random);
            if self.options.skips_auction() {
                deal.skip_auction();
            }
            let bots = self.bots_by_seat(&deal, seed);
            self.play_deal(&mut deal, bots, &mut bot_random, &mut digest);
            match deal.public.stage {
                DealStage::Void => self.tally.void_deals += 1,
                DealStage::Over => {
                    self.count_finished_deal(&deal, bots);
                    break;
                }
                DealStage::Auction | DealStage::Playing => {
                    self.tally.errors += 1;
                    break;
                }
            }
        }
        self.tally.games += 1;
        self.tally.digest.add_game(seed, digest);
    }

    fn finish(self) -> DoudizhuTally {
        self.tally
    }
}
