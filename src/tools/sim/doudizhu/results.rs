//! The results of `sgs doudizhu sim`: how they are made, saved and reported.

use std::io;

use serde::{Deserialize, Serialize};

use super::DoudizhuSimOptions;
use super::tally::DoudizhuTally;
use super::worker::DealWorker;
use crate::base::{Lang, Text};
use crate::doudizhu::DoudizhuBot;
use crate::engine::content::{Content, Sources};
use crate::tools::report::{
    Batch, Report, ReportTable, Row, WinCount, format_count, format_percent,
};
use crate::tools::sim::provenance::Provenance;
use crate::tools::sim::report_parts::bot_table;
use crate::tools::sim::saved::{MergeableResults, SavedResults};

#[derive(Serialize, Deserialize)]
pub struct DoudizhuResults {
    #[serde(flatten)]
    pub tally: DoudizhuTally,
    #[serde(flatten)]
    provenance: Provenance<DoudizhuSimOptions>,
}

impl SavedResults for DoudizhuResults {
    const FORMAT: &str = "sgs-doudizhu-sim";
    type Options = DoudizhuSimOptions;
    type Counts = DoudizhuTally;

    fn provenance(&self) -> &Provenance<DoudizhuSimOptions> {
        &self.provenance
    }

    fn games(&self) -> u64 {
        self.tally.games
    }

    fn is_possible(&self) -> bool {
        self.tally.is_possible()
    }
}

impl MergeableResults for DoudizhuResults {
    fn merge(&mut self, other: DoudizhuResults) {
        self.tally.merge(other.tally);
        self.provenance.add_seeds(other.provenance.seeds);
    }
}

impl DoudizhuResults {
    pub fn simulate(
        content: &Content,
        sources: &Sources,
        options: &DoudizhuSimOptions,
        batch: &Batch,
    ) -> io::Result<DoudizhuResults> {
        let (seeds, thread_tallies) = batch.run(|| DealWorker {
            options,
            bot: DoudizhuBot::new(content.house_rules),
            tally: DoudizhuTally::default(),
        })?;
        let mut tally = DoudizhuTally::default();
        for thread_tally in thread_tallies {
            tally.merge(thread_tally);
        }
        let provenance = Provenance::new(Self::FORMAT, content, sources, options.clone(), seeds);
        Ok(DoudizhuResults { tally, provenance })
    }

    pub fn report(&self, lang: Lang) -> Report {
        let tally = &self.tally;
        Report {
            title: self.title().get(lang).into(),
            headlines: vec![
                self.averages_headline().get(lang).into(),
                self.rare_events_headline().get(lang).into(),
            ],
            tables: vec![
                self.side_table(lang),
                bot_table(&tally.bots, tally.games, None, lang),
            ],
            ..self
                .provenance
                .base_report(tally.digest.to_fact(lang), lang)
        }
    }

    fn title(&self) -> Text {
        let games = format_count(self.tally.games);
        let noun = if self.tally.games == 1 {
            "game"
        } else {
            "games"
        };
        text!(
            "{games} bot {noun} of Dou Dizhu",
            "{games} 局斗地主电脑对局"
        )
    }

    fn per_game(&self, total: f64) -> f64 {
        total / self.tally.games.max(1) as f64
    }

    fn averages_headline(&self) -> Text {
        let moves = self.per_game(self.tally.moves as f64);
        let bombs = self.per_game(self.tally.bombs as f64);
        let score = self.per_game(self.tally.landlord_score as f64);
        text!(
            "On average a game has {moves:.1} moves and {bombs:.2} bombs or rockets, \
             and the landlord scores {score:+.2}.",
            "平均每局行动 {moves:.1} 次、打出 {bombs:.2} 个炸弹或王炸，地主得 {score:+.2} 分。"
        )
    }

    fn rare_events_headline(&self) -> Text {
        let springs = format_percent(self.per_game(self.tally.springs as f64));
        let void_deals = self.tally.void_deals;
        let errors = self.tally.errors;
        text!(
            "Springs: {springs}. Deals that all passed: {void_deals}. Errors: {errors}.",
            "春天：{springs}。无人叫分而重发：{void_deals} 次。错误：{errors}。"
        )
    }

    fn side_table(&self, lang: Lang) -> ReportTable {
        let games = self.tally.games;
        let sides = &self.tally.sides;
        let row = |id, name, wins| Row::of_wins(id, name, WinCount { games, wins });
        let rows = vec![
            row("landlord", lang.pick("Landlord", "地主"), sides.landlord),
            row("peasants", lang.pick("Peasants", "农民"), sides.peasants),
        ];
        ReportTable::of_wins("sides", lang.pick("Sides", "阵营"), rows, None, lang)
    }
}
