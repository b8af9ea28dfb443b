//! Bot games of Dou Dizhu, and what they show. A game is one deal, dealt again as long as everybody passes.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::saved::{Additive, Flags, Provenance, Saved};
use crate::base::{BotKind, Digest, Lang, Random, Seat};
use crate::doudizhu::{Deal, DealStage, DoudizhuBot, PLAYERS};
use crate::engine::content::{Content, Sources};
use crate::engine::options::{bot_list, flag_words};
use crate::tools::report::{
    Batch, Report, ReportTable, Row, RunDigest, WinCount, Worker, count_words, percent,
};

const BOT_STREAM: u64 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoudizhuSimOptions {
    pub bots: Vec<BotKind>,
    /// With either of these there is no auction, and `bots` plays a side that has none.
    pub landlord: Option<BotKind>,
    pub peasants: Option<BotKind>,
}

impl Flags for DoudizhuSimOptions {
    fn words(&self, sources: &Sources) -> Vec<String> {
        let [landlord, peasants] = [&self.landlord, &self.peasants].map(bot_list);
        flag_words(
            sources,
            [
                ("--bot", bot_list(&self.bots)),
                ("--landlord", landlord),
                ("--peasants", peasants),
            ],
        )
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DoudizhuTally {
    games: u64,
    /// Games that ended because a bot made an illegal move.
    pub errors: u64,
    digest: RunDigest,
    sides: SideWins,
    /// Bids, plays and passes.
    moves: u64,
    /// Deals in which everybody passed.
    void_deals: u64,
    /// Bombs and rockets.
    bombs: u64,
    springs: u64,
    landlord_score: i64,
    bots: BTreeMap<BotKind, WinCount>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct SideWins {
    landlord: u64,
    peasants: u64,
}

impl DoudizhuTally {
    fn merge(&mut self, other: DoudizhuTally) {
        let counts = [
            (&mut self.games, other.games),
            (&mut self.errors, other.errors),
            (&mut self.sides.landlord, other.sides.landlord),
            (&mut self.sides.peasants, other.sides.peasants),
            (&mut self.moves, other.moves),
            (&mut self.void_deals, other.void_deals),
            (&mut self.bombs, other.bombs),
            (&mut self.springs, other.springs),
        ];
        counts
            .into_iter()
            .for_each(|(sum, more)| *sum = sum.saturating_add(more));
        self.landlord_score = self.landlord_score.saturating_add(other.landlord_score);
        self.digest.merge(other.digest);
        other
            .bots
            .into_iter()
            .for_each(|(bot, record)| self.bots.entry(bot).or_default().merge(record));
    }
}

struct DealWorker<'a> {
    options: &'a DoudizhuSimOptions,
    player: DoudizhuBot,
    tally: DoudizhuTally,
}

impl DealWorker<'_> {
    /// Seats the bots, and skips the auction if their sides are fixed.
    fn seat_bots(&self, deal: &mut Deal, seed: u64) -> [BotKind; PLAYERS] {
        let DoudizhuSimOptions {
            bots,
            landlord,
            peasants,
        } = self.options;
        if landlord.or(*peasants).is_some() {
            deal.skip_auction();
        }
        let mut bots = BotKind::round_the_table(bots, seed);
        std::array::from_fn(|seat| {
            let fixed = if seat == deal.public.landlord.index() {
                landlord
            } else {
                peasants
            };
            fixed.or(bots.next()).unwrap_or_default()
        })
    }

    fn count(&mut self, deal: &Deal, bots: [BotKind; PLAYERS]) {
        let (tally, public) = (&mut self.tally, &deal.public);
        *if public.has_won(public.landlord) {
            &mut tally.sides.landlord
        } else {
            &mut tally.sides.peasants
        } += 1;
        tally.bombs += u64::from(public.bombs + public.rockets);
        tally.springs += u64::from(public.is_spring());
        let score = public.scores(&self.player.rules)[public.landlord.index()];
        tally.landlord_score = tally.landlord_score.saturating_add(score);
        for (seat, bot) in Seat::first(PLAYERS).zip(bots) {
            tally.bots.entry(bot).or_default().add(public.has_won(seat));
        }
    }
}

impl Worker for DealWorker<'_> {
    type Counts = DoudizhuTally;

    fn play(&mut self, seed: u64) {
        let (mut shuffles, mut choices) = (Random::new(seed, 0), Random::new(seed, BOT_STREAM));
        let mut course = Digest::default();
        loop {
            let mut deal = Deal::shuffled(&mut shuffles);
            let bots = self.seat_bots(&mut deal, seed);
            while deal.is_running() {
                let chosen =
                    self.player
                        .choose(bots[deal.public.turn.index()], &deal.sight(), &mut choices);
                if !deal.allows(chosen) {
                    break;
                }
                deal.apply(chosen);
                chosen.add_to(&mut course);
                self.tally.moves += 1;
            }
            match deal.public.stage {
                DealStage::Void => self.tally.void_deals += 1,
                DealStage::Over => break self.count(&deal, bots),
                DealStage::Auction | DealStage::Playing => break self.tally.errors += 1,
            }
        }
        self.tally.games += 1;
        self.tally.digest.add_game(seed, course);
    }

    fn finish(self) -> DoudizhuTally {
        self.tally
    }
}

#[derive(Serialize, Deserialize)]
pub struct DoudizhuResults {
    #[serde(flatten)]
    pub tally: DoudizhuTally,
    #[serde(flatten)]
    run: Provenance<DoudizhuSimOptions>,
}

impl Saved for DoudizhuResults {
    const FORMAT: &str = "sgs-doudizhu-sim";
    type Options = DoudizhuSimOptions;
    type Counts = DoudizhuTally;

    fn run(&mut self) -> &mut Provenance<DoudizhuSimOptions> {
        &mut self.run
    }

    fn games(&self) -> Option<u64> {
        let DoudizhuTally {
            games,
            errors,
            sides,
            bots,
            ..
        } = &self.tally;
        let ended = sides
            .landlord
            .checked_add(sides.peasants)?
            .checked_add(*errors)?;
        (ended == *games && bots.values().all(|record| record.is_possible())).then_some(ended)
    }
}

impl Additive for DoudizhuResults {
    fn add(&mut self, other: DoudizhuResults) {
        self.tally.merge(other.tally);
    }
}

impl DoudizhuResults {
    pub fn simulate(
        content: &Content,
        sources: &Sources,
        options: &DoudizhuSimOptions,
        batch: &Batch,
    ) -> io::Result<DoudizhuResults> {
        let dealer = || DealWorker {
            options,
            player: DoudizhuBot::new(content.house_rules),
            tally: DoudizhuTally::default(),
        };
        let (seeds, shares) = batch.run(dealer)?;
        let mut tally = DoudizhuTally::default();
        shares.into_iter().for_each(|share| tally.merge(share));
        Ok(DoudizhuResults {
            tally,
            run: Provenance::new(
                DoudizhuResults::FORMAT,
                content,
                sources,
                options.clone(),
                seeds,
            ),
        })
    }

    pub fn report(&self, lang: Lang) -> Report {
        let DoudizhuTally {
            games,
            errors,
            void_deals,
            ref sides,
            ..
        } = self.tally;
        let sums = [
            self.tally.moves as f64,
            self.tally.bombs as f64,
            self.tally.landlord_score as f64,
        ];
        let [moves, bombs, score] = sums.map(|sum| sum / games.max(1) as f64);
        let springs = percent(self.tally.springs as f64 / games.max(1) as f64);
        let headlines = [
            text!(
                "On average a game has {moves:.1} moves and {bombs:.2} bombs or rockets, and the landlord scores {score:+.2}.",
                "平均每局行动 {moves:.1} 次、打出 {bombs:.2} 个炸弹或王炸，地主得 {score:+.2} 分。"
            ),
            text!(
                "Springs: {springs}. Deals that all passed: {void_deals}. Errors: {errors}.",
                "春天：{springs}。无人叫分而重发：{void_deals} 次。错误：{errors}。"
            ),
        ];
        let sides = vec![
            Row::of_wins(
                "landlord",
                lang.pick("Landlord", "地主"),
                WinCount {
                    games,
                    wins: sides.landlord,
                },
            ),
            Row::of_wins(
                "peasants",
                lang.pick("Peasants", "农民"),
                WinCount {
                    games,
                    wins: sides.peasants,
                },
            ),
        ];
        let bots = self.tally.bots.iter().filter(|_| self.tally.bots.len() > 1);
        let bots = bots
            .map(|(bot, record)| Row::of_wins_over(bot.word(), bot.word(), *record, games))
            .collect();
        let tables = vec![
            ReportTable::of_wins("sides", lang.pick("Sides", "阵营"), sides, None, lang),
            ReportTable::of_wins("bots", lang.pick("Bots", "电脑"), bots, None, lang),
        ];
        let (count, noun) = (
            count_words(games),
            if games == 1 { "game" } else { "games" },
        );
        let title = text!(
            "{count} bot {noun} of Dou Dizhu",
            "{count} 局斗地主电脑对局"
        )
        .get(lang)
        .into();
        let headlines = headlines.map(|line| line.get(lang).into()).into();
        Report {
            title,
            headlines,
            tables,
            ..self.run.report(self.tally.digest.fact(lang), lang)
        }
    }
}
