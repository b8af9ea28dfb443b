//! The report of `sgs sim`: its sentences and tables.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::SimResults;
use super::display_names::Labels;
use super::effect_report::{
    SkillEffects, effect_table, idle_effects_headline, idle_effects_remark,
};
use super::lengths::{length_bins, rounds_quantile};
use super::report_parts::{bot_table, bots_caveat, ranked_rows, seat_table};
use super::skill_uses::SkillUses;
use crate::base::{Keyword, Lang, Name, Text};
use crate::tools::report::{
    Cell, Chart, Report, ReportColumn, ReportTable, Row, WinCount, format_count, format_percent,
};

/// Nine games in ten lie between the short and the long quantile.
const SHORT_QUANTILE: f64 = 0.05;
const MEDIAN_QUANTILE: f64 = 0.5;
const LONG_QUANTILE: f64 = 0.95;

impl SimResults {
    pub fn report(&self, lang: Lang) -> Report {
        let tally = &self.tally;
        let average = self.average_win_rate();
        let tables = vec![
            self.side_table(lang),
            self.role_table(lang),
            self.general_table(lang),
            bot_table(&tally.bots, tally.games, Some(average), lang),
            seat_table(lang.pick("Seats", "座次"), &tally.seats, average, lang),
            self.length_table(lang),
            self.ending_table(lang),
            self.skill_table(lang),
            self.card_table(lang),
            ReportTable {
                files_only: true,
                ..effect_table(self.skill_effects(lang, |_| true), lang)
            },
        ];
        Report {
            title: self.title(lang).get(lang).into(),
            headlines: self.headlines(lang),
            tables,
            notes: vec![bots_caveat(lang)],
            ..self
                .provenance
                .base_report(tally.digest.to_fact(lang), lang)
        }
    }

    fn title(&self, lang: Lang) -> Text {
        let games = format_count(self.tally.games);
        let noun = if self.tally.games == 1 {
            "game"
        } else {
            "games"
        };
        let mode = self.names.mode.get(lang);
        let players = self.provenance.options.table.players;
        text!(
            "{games} bot {noun}: {mode}, {players} players",
            "{games} 局电脑对局：{players}人{mode}"
        )
    }

    fn headlines(&self, lang: Lang) -> Vec<String> {
        let SimResults { tally, names, .. } = self;
        let draws = tally.draws;
        let errors = tally.errors;
        let skills = list_matching(&tally.skills, &names.skills, lang, SkillUses::never_ran);
        let partly_used = self.skill_effects(lang, |uses| !uses.never_ran());
        let cards = list_matching(&tally.cards, &names.cards, lang, |uses| uses.used == 0);
        let sentences = [
            self.strength_headline(lang),
            self.length_headline(),
            text!(
                "Draws: {draws}. Errors: {errors}.",
                "平局：{draws}。错误：{errors}。"
            ),
            text!("Skills never used: {skills}.", "从未发动的技能：{skills}。"),
            text!("Cards never used: {cards}.", "从未使用的卡牌：{cards}。"),
        ];
        sentences
            .iter()
            .map(|sentence| sentence.get(lang).into())
            .chain(idle_effects_headline(partly_used, lang))
            .chain(tally.problems.headlines(lang))
            .collect()
    }

    fn skill_effects(
        &self,
        lang: Lang,
        is_wanted: fn(&SkillUses) -> bool,
    ) -> Vec<SkillEffects<'_>> {
        let labels = Labels::new(&self.names.skills, lang);
        let mut skills = Vec::new();
        for (&id, uses) in &self.tally.skills {
            if is_wanted(uses) {
                skills.push(SkillEffects {
                    id: id.as_str(),
                    label: labels.get(id),
                    effects: &uses.effects,
                });
            }
        }
        skills
    }

    /// Names the generals whose whole interval lies above the average, or below it.
    fn strength_headline(&self, lang: Lang) -> Text {
        let SimResults { tally, names, .. } = self;
        let average = self.average_of_generals();
        let strong = list_matching(&tally.generals, &names.generals, lang, |count| {
            count.rate_over(tally.games).low > average
        });
        let weak = list_matching(&tally.generals, &names.generals, lang, |count| {
            count.rate_over(tally.games).high < average
        });
        text!(
            "Above average: {strong}. Below: {weak}. \
             (Beyond noise, though chance alone does that to one general in twenty.)",
            "高于平均：{strong}。低于平均：{weak}。\
             （均超出误差范围，但每二十名武将中约有一名会因偶然而上榜。）"
        )
    }

    fn length_headline(&self) -> Text {
        let tally = &self.tally;
        let turns = tally.turns as f64 / tally.games.max(1) as f64;
        let short = rounds_quantile(&tally.lengths, SHORT_QUANTILE);
        let median = rounds_quantile(&tally.lengths, MEDIAN_QUANTILE);
        let long = rounds_quantile(&tally.lengths, LONG_QUANTILE);
        text!(
            "A game lasts {turns:.1} turns on average. \
             The median is {median} rounds, and nine in ten take {short} to {long}.",
            "平均每局 {turns:.1} 个回合。\
             轮数的中位数为 {median}，九成对局在 {short} 至 {long} 轮之间。"
        )
    }

    fn average_win_rate(&self) -> f64 {
        let all_seats: WinCount = self.tally.seats.iter().copied().sum();
        all_seats.rate().value
    }

    /// This is below the seats' average if losers field more generals than winners do.
    fn average_of_generals(&self) -> f64 {
        let all_generals: WinCount = self.tally.generals.values().copied().sum();
        all_generals.rate().value
    }

    fn side_table(&self, lang: Lang) -> ReportTable {
        let games = self.tally.games;
        let mut counts = BTreeMap::new();
        for (&side, &wins) in &self.tally.sides {
            counts.insert(side, WinCount { games, wins });
        }
        let rows = ranked_rows(&counts, &Labels::new(&self.names.sides, lang), games);
        ReportTable::of_wins("sides", lang.pick("Sides", "阵营"), rows, None, lang)
    }

    fn role_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.roles, lang);
        let rows = ranked_rows(&self.tally.roles, &labels, self.tally.games);
        ReportTable::of_wins("roles", lang.pick("Roles", "身份"), rows, None, lang)
    }

    fn general_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.generals, lang);
        let rows = ranked_rows(&self.tally.generals, &labels, self.tally.games);
        let title = lang.pick("Generals", "武将");
        let baseline = Some(self.average_of_generals());
        ReportTable {
            note: self.lineup_note(lang),
            ..ReportTable::of_wins("generals", title, rows, baseline, lang)
        }
    }

    /// Only if players fielded more than one general each.
    fn lineup_note(&self, lang: Lang) -> Option<String> {
        let generals: WinCount = self.tally.generals.values().copied().sum();
        let seats: WinCount = self.tally.seats.iter().copied().sum();
        if generals.games <= seats.games {
            return None;
        }
        let average = format_percent(self.average_of_generals());
        let note = text!(
            "A game counts for every general that a player fielded. The average general wins {average}.",
            "一局游戏计入该角色出场过的每一名武将。武将的平均胜率为 {average}。"
        );
        Some(note.get(lang).into())
    }

    fn length_table(&self, lang: Lang) -> ReportTable {
        let rows = length_bins(&self.tally.lengths)
            .iter()
            .map(|bin| self.share_row(&format!("rounds_{}", bin.low), &bin.label(), bin.games))
            .collect();
        ReportTable {
            key: "lengths",
            title: lang.pick("Length in rounds", "对局轮数").into(),
            columns: share_columns(lang),
            rows,
            chart: Chart::Histogram,
            ..ReportTable::default()
        }
    }

    fn ending_table(&self, lang: Lang) -> ReportTable {
        let mut rows = Vec::new();
        for (ending, &games) in &self.tally.endings {
            rows.push(self.share_row(ending.word(), ending.text().get(lang), games));
        }
        ReportTable {
            key: "endings",
            title: lang.pick("How games ended", "结束方式").into(),
            columns: share_columns(lang),
            rows,
            chart: Chart::Bars,
            ..ReportTable::default()
        }
    }

    /// A row with a number of games, and their share of all games.
    fn share_row(&self, id: &str, name: &str, games: u64) -> Row {
        let cells = vec![Cell::Count(games), Cell::share(games, self.tally.games)];
        Row::new(id, name, cells)
    }

    fn skill_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.skills, lang);
        let mut skills: Vec<_> = self.tally.skills.iter().collect();
        skills.sort_by_key(|(_, uses)| Reverse(uses.used));
        let mut rows = Vec::new();
        for (&id, uses) in skills {
            let remark = idle_effects_remark(&uses.effects, lang);
            let cells = vec![
                Cell::Count(uses.offered),
                Cell::Count(uses.used),
                Cell::Text(remark.unwrap_or_default()),
                Cell::share(uses.used, uses.offered),
            ];
            rows.push(Row::new(id, labels.get(id), cells));
        }
        ReportTable {
            key: "skills",
            title: lang.pick("Skills", "技能").into(),
            columns: vec![
                ReportColumn::new("offered", lang.pick("Offered", "可发动")),
                ReportColumn::new("used", lang.pick("Used", "已发动")),
                ReportColumn::new("text", ""),
                ReportColumn::new("share", lang.pick("Share", "比例")),
            ],
            rows,
            chart: Chart::Bars,
            note: None,
            files_only: true,
        }
    }

    fn card_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.cards, lang);
        let mut cards: Vec<_> = self.tally.cards.iter().collect();
        cards.sort_by_key(|(_, uses)| Reverse(uses.used));
        let mut rows = Vec::new();
        for (&id, uses) in cards {
            let cells = vec![
                Cell::Count(uses.used),
                Cell::mean(uses.used, self.tally.games),
            ];
            rows.push(Row::new(id, labels.get(id), cells));
        }
        ReportTable {
            key: "cards",
            title: lang.pick("Cards", "卡牌").into(),
            columns: vec![
                ReportColumn::new("used", lang.pick("Used", "使用或打出")),
                ReportColumn::new("per_game", lang.pick("Per game", "每局")),
            ],
            rows,
            chart: Chart::Bars,
            note: None,
            files_only: true,
        }
    }
}

fn share_columns(lang: Lang) -> Vec<ReportColumn> {
    vec![
        ReportColumn::new("games", lang.pick("Games", "局数")),
        ReportColumn::new("share", lang.pick("Share", "比例")),
    ]
}

/// Lists the names of the ids whose counts match, or says "none".
fn list_matching<Count>(
    counts: &BTreeMap<Name, Count>,
    names: &BTreeMap<Name, Text>,
    lang: Lang,
    matches: impl Fn(&Count) -> bool,
) -> String {
    let labels = Labels::new(names, lang);
    let matching: Vec<String> = counts
        .iter()
        .filter(|(_, count)| matches(count))
        .map(|(id, _)| labels.get(*id))
        .collect();
    if matching.is_empty() {
        lang.pick("none", "无").into()
    } else {
        matching.join(lang.pick(", ", "、"))
    }
}
