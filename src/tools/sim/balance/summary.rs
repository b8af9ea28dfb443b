//! What a balance experiment found, in sentences and tables.

use std::collections::BTreeMap;

use super::findings::{BalanceFindings, Comparison, Difference, Ranking, WinRate};
use crate::base::{Lang, Name, Text};
use crate::tools::report::{
    Cell, Chart, Report, ReportFact, ReportTable, Row, WinCount, count_words, percent, points,
};
use crate::tools::sim::summary::{Labels, bots_caveat, seat_table};

impl BalanceFindings {
    pub fn report(&self, lang: Lang) -> Report {
        let (name, players, mode) = (
            self.name(lang),
            self.run.options.table.players,
            self.names.mode.get(lang),
        );
        let title = text!(
            "How strong is {name}? {mode}, {players} players",
            "{name}的强度：{players}人{mode}"
        );
        let (own, total) = (
            count_words(self.result.record.games),
            count_words(self.total_games),
        );
        let games = text!(
            "{own} with {name}, {total} in all",
            "{name}参加 {own} 局，共 {total} 局"
        );
        let games = ReportFact {
            key: "games",
            label: lang.pick("Games", "局数"),
            value: games.get(lang).into(),
        };
        let noise = lang.pick(
            "Differences are in percentage points. One within noise may be chance; four times the --games halves the noise.",
            "差值的单位是百分点。误差范围内的差异可能只是偶然；--games 增至四倍，误差减半。",
        );
        let problems = self.problems.0.iter().map(|problem| problem.sentence(lang));
        Report {
            title: title.get(lang).into(),
            headlines: self
                .headlines(lang)
                .map(|sentence| sentence.get(lang).into())
                .into_iter()
                .chain(problems)
                .collect(),
            tables: [self.sweep(lang), self.skills(lang), self.against(lang)]
                .into_iter()
                .chain(self.win_tables(lang))
                .collect(),
            notes: vec![noise.into(), bots_caveat(lang)],
            ..self.run.report(games, lang)
        }
    }

    fn name(&self, lang: Lang) -> String {
        Labels::new(&self.names.generals, lang).of(self.general)
    }

    fn headlines(&self, lang: Lang) -> [Text; 3] {
        let (name, field, rate, lead) = (
            self.name(lang),
            percent(self.field.win_rate.value),
            self.result.win_rate,
            self.advantage.estimate,
        );
        let [rate, least, most] = [rate.value, rate.low, rate.high].map(percent);
        let [lead, low, high] = [lead.value, lead.low, lead.high].map(points);
        let verdict = reading(
            self.advantage,
            lang,
            ["clearly stronger", "明显更强"],
            ["clearly weaker", "明显更弱"],
        );
        let Ranking {
            place,
            of,
            best,
            worst,
        } = self.rank;
        [
            text!(
                "{name} wins {rate} of games (95% interval {least} to {most}).",
                "{name}的胜率为 {rate}（95% 区间 {least} 至 {most}）。"
            ),
            text!(
                "Other generals in the same seats win {field}. The difference is {lead} points ({low} to {high}): {verdict}.",
                "其他武将在相同座位上的胜率为 {field}。相差 {lead} 个百分点（{low} 至 {high}）：{verdict}。"
            ),
            match best == worst {
                true => text!("Rank: {place} of {of}.", "在 {of} 名武将中排第 {place}。"),
                false => text!(
                    "Rank: {place} of {of}; anywhere from {best} to {worst} is within noise.",
                    "在 {of} 名武将中排第 {place}；第 {best} 至第 {worst} 名都在误差范围内。"
                ),
            },
        ]
    }

    fn skills(&self, lang: Lang) -> ReportTable {
        let row = |skill: &Comparison| {
            let verdict = match skill.changed {
                0 => lang.pick("changed no game", "未改变任何对局"),
                _ => reading(skill.difference, lang, ["helps", "有益"], ["hurts", "有害"]),
            };
            let changed = Cell::share(skill.changed, skill.result.record.games);
            comparison_row(
                skill,
                Labels::new(&self.names.skills, lang).of(Name::new(&skill.id)),
                changed,
                verdict,
            )
        };
        let headings = [
            lang.pick("Win rate without", "去掉后的胜率"),
            lang.pick("It adds", "技能贡献"),
        ];
        let rows = self.skills.iter().map(row).collect();
        comparison_table(
            "skills",
            lang.pick("Skills", "技能"),
            headings,
            changed_column(lang),
            rows,
        )
    }

    fn against(&self, lang: Lang) -> ReportTable {
        let row = |rival: &Comparison| {
            let verdict = reading(
                rival.difference,
                lang,
                ["ahead of it", "强于对方"],
                ["behind it", "弱于对方"],
            );
            let changed = Cell::share(rival.changed, rival.result.record.games);
            comparison_row(
                rival,
                Labels::new(&self.names.generals, lang).of(Name::new(&rival.id)),
                changed,
                verdict,
            )
        };
        let headings = [
            lang.pick("Its win rate", "对方胜率"),
            lang.pick("Lead over it", "领先"),
        ];
        let rows = self.against.iter().map(row).collect();
        comparison_table(
            "against",
            lang.pick("In the same seats", "同座对比"),
            headings,
            changed_column(lang),
            rows,
        )
    }

    fn sweep(&self, lang: Lang) -> ReportTable {
        let row = |variant: &Comparison| {
            let verdict = match variant.changed {
                0 => lang.pick("the same games as now", "与现状的对局相同"),
                _ => reading(
                    variant.difference,
                    lang,
                    ["stronger", "变强"],
                    ["weaker", "变弱"],
                ),
            };
            comparison_row(
                variant,
                variant.id.clone(),
                Cell::mean(variant.turns, variant.result.record.games),
                verdict,
            )
        };
        let headings = [lang.pick("Win rate", "胜率"), lang.pick("Change", "变化")];
        let turns = ("turns_per_game", lang.pick("Turns a game", "每局回合数"));
        comparison_table(
            "sweep",
            lang.pick("Variants", "变体"),
            headings,
            turns,
            self.sweep.iter().map(row).collect(),
        )
    }

    fn win_tables(&self, lang: Lang) -> [ReportTable; 3] {
        let rows = |standings: &BTreeMap<Name, WinRate>, names| {
            let records = standings
                .iter()
                .map(|(id, standing)| (*id, standing.record))
                .collect();
            Labels::new(names, lang).ranked_rows(&records, self.result.record.games)
        };
        let mut generals = rows(&self.generals, &self.names.generals);
        generals
            .iter_mut()
            .for_each(|row| row.marked = row.id == self.general.as_str());
        let others = self.generals.iter().filter(|(id, _)| **id != self.general);
        let par = others
            .map(|(_, standing)| standing.record)
            .sum::<WinCount>()
            .rate()
            .value;
        let (name, seats) = (
            self.name(lang),
            self.seats
                .iter()
                .map(|seat| seat.record)
                .collect::<Vec<_>>(),
        );
        let (by_role, by_seat) = (
            text!("{name} by role", "{name}的各身份"),
            text!("{name} by seat", "{name}的各座次"),
        );
        [
            ReportTable::of_wins(
                "generals",
                lang.pick("Generals", "武将"),
                generals,
                Some(par),
                lang,
            ),
            ReportTable::of_wins(
                "roles",
                by_role.get(lang),
                rows(&self.roles, &self.names.roles),
                None,
                lang,
            ),
            seat_table(by_seat.get(lang), &seats, self.result.win_rate.value, lang),
        ]
    }
}

/// `above` and `below` are in English and Chinese.
fn reading(
    difference: Difference,
    lang: Lang,
    above: [&'static str; 2],
    below: [&'static str; 2],
) -> &'static str {
    let [en, zh] = match difference {
        Difference {
            within_noise: true, ..
        } => ["within noise", "在误差范围内"],
        Difference { estimate, .. } if estimate.value > 0.0 => above,
        _ => below,
    };
    lang.pick(en, zh)
}

fn changed_column(lang: Lang) -> (&'static str, &'static str) {
    ("changed", lang.pick("Games changed", "改变的对局"))
}

fn comparison_row(comparison: &Comparison, name: String, detail: Cell, verdict: &str) -> Row {
    let (rate, change) = (
        comparison.result.win_rate.value,
        comparison.difference.estimate,
    );
    Row::new(
        &comparison.id,
        name,
        vec![
            detail,
            Cell::Share(rate),
            Cell::Change(change),
            Cell::Text(verdict.into()),
        ],
    )
}

fn comparison_table(
    key: &'static str,
    title: &str,
    [rate, difference]: [&'static str; 2],
    detail: (&'static str, &'static str),
    rows: Vec<Row>,
) -> ReportTable {
    let columns = vec![
        detail,
        ("win_rate", rate),
        ("difference", difference),
        ("text", ""),
    ];
    ReportTable {
        key,
        title: title.into(),
        columns,
        rows,
        chart: Chart::Intervals(Some(0.0)),
        ..ReportTable::default()
    }
}
