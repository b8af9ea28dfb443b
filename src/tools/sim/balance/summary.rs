//! The report of `sgs balance`: its sentences and tables.

use std::collections::BTreeMap;

use super::findings::{BalanceFindings, Comparison, Difference, Ranking};
use super::win_rate::WinRate;
use crate::base::{Lang, Name, Text};
use crate::tools::report::{
    Cell, Chart, Report, ReportColumn, ReportFact, ReportTable, Row, WinCount, format_count,
    format_percent, format_points,
};
use crate::tools::sim::display_names::Labels;
use crate::tools::sim::effect_report::{SkillEffects, effect_table, idle_effects_headline};
use crate::tools::sim::report_parts::{bots_caveat, ranked_rows, seat_table};

/// Differences are drawn beside a line at "no difference".
const DIFFERENCE_CHART: Chart = Chart::Intervals {
    baseline: Some(0.0),
};

impl BalanceFindings {
    pub fn report(&self, lang: Lang) -> Report {
        let noise_note = lang.pick(
            "Differences are in percentage points. One within noise may be chance; \
             four times the --games halves the noise.",
            "差值的单位是百分点。误差范围内的差异可能只是偶然；--games 增至四倍，误差减半。",
        );
        Report {
            title: self.title(lang).get(lang).into(),
            headlines: self.headlines(lang),
            tables: vec![
                self.variant_table(lang),
                self.skill_table(lang),
                self.rival_table(lang),
                self.partner_table(lang),
                self.general_table(lang),
                self.role_table(lang),
                self.seat_table(lang),
                effect_table(self.skill_effects(lang), lang),
            ],
            notes: vec![noise_note.into(), bots_caveat(lang)],
            ..self.provenance.base_report(self.games_fact(lang), lang)
        }
    }

    fn general_name(&self, lang: Lang) -> String {
        Labels::new(&self.names.generals, lang).get(self.general)
    }

    fn title(&self, lang: Lang) -> Text {
        let name = self.general_name(lang);
        let mode = self.names.mode.get(lang);
        let players = self.provenance.options.table.players;
        text!(
            "How strong is {name}? {mode}, {players} players",
            "{name}的强度：{players}人{mode}"
        )
    }

    fn games_fact(&self, lang: Lang) -> ReportFact {
        let name = self.general_name(lang);
        let own = format_count(self.result.count.games);
        let total = format_count(self.total_games);
        let games = text!(
            "{own} with {name}, {total} in all",
            "{name}参加 {own} 局，共 {total} 局"
        );
        ReportFact {
            key: "games",
            label: lang.pick("Games", "局数"),
            value: games.get(lang).into(),
        }
    }

    fn headlines(&self, lang: Lang) -> Vec<String> {
        let sentences = [
            self.win_rate_headline(lang),
            self.advantage_headline(lang),
            self.rank_headline(),
        ];
        sentences
            .iter()
            .map(|sentence| sentence.get(lang).into())
            .chain(self.partner_headlines(lang))
            .chain(idle_effects_headline(self.skill_effects(lang), lang))
            .chain(self.problems.headlines(lang))
            .collect()
    }

    fn partner_headlines(&self, lang: Lang) -> Vec<String> {
        let labels = Labels::new(&self.names.generals, lang);
        let partners = self.partners.as_ref();
        partners.map_or(Vec::new(), |partners| partners.headlines(&labels, lang))
    }

    /// Without partners it has no rows, and isn't shown.
    fn partner_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.generals, lang);
        match &self.partners {
            Some(partners) => partners.table(&labels, self.result, lang),
            None => ReportTable::default(),
        }
    }

    fn skill_effects(&self, lang: Lang) -> Vec<SkillEffects<'_>> {
        let labels = Labels::new(&self.names.skills, lang);
        let mut skills = Vec::new();
        for skill in &self.skills {
            skills.push(SkillEffects {
                id: &skill.id,
                label: labels.get(Name::new(&skill.id)),
                effects: &skill.effects,
            });
        }
        skills
    }

    fn win_rate_headline(&self, lang: Lang) -> Text {
        let name = self.general_name(lang);
        let rate = format_percent(self.result.win_rate.value);
        let low = format_percent(self.result.win_rate.low);
        let high = format_percent(self.result.win_rate.high);
        text!(
            "{name} wins {rate} of games (95% interval {low} to {high}).",
            "{name}的胜率为 {rate}（95% 区间 {low} 至 {high}）。"
        )
    }

    fn advantage_headline(&self, lang: Lang) -> Text {
        let field = format_percent(self.field.win_rate.value);
        let lead = format_points(self.advantage.estimate.value);
        let low = format_points(self.advantage.estimate.low);
        let high = format_points(self.advantage.estimate.high);
        let verdict = match sign_of(self.advantage) {
            DifferenceSign::Positive => lang.pick("clearly stronger", "明显更强"),
            DifferenceSign::Negative => lang.pick("clearly weaker", "明显更弱"),
            DifferenceSign::Unclear => within_noise(lang),
        };
        text!(
            "Other generals in the same seats win {field}. \
             The difference is {lead} points ({low} to {high}): {verdict}.",
            "其他武将在相同座位上的胜率为 {field}。\
             相差 {lead} 个百分点（{low} 至 {high}）：{verdict}。"
        )
    }

    fn rank_headline(&self) -> Text {
        let Ranking {
            place,
            of,
            best,
            worst,
        } = self.rank;
        if best == worst {
            return text!("Rank: {place} of {of}.", "在 {of} 名武将中排第 {place}。");
        }
        text!(
            "Rank: {place} of {of}; anywhere from {best} to {worst} is within noise.",
            "在 {of} 名武将中排第 {place}；第 {best} 至第 {worst} 名都在误差范围内。"
        )
    }

    fn variant_table(&self, lang: Lang) -> ReportTable {
        let mut rows = Vec::new();
        for variant in &self.sweep {
            let verdict = match sign_of(variant.difference) {
                _ if variant.changed == 0 => lang.pick("the same games as now", "与现状的对局相同"),
                DifferenceSign::Positive => lang.pick("stronger", "变强"),
                DifferenceSign::Negative => lang.pick("weaker", "变弱"),
                DifferenceSign::Unclear => within_noise(lang),
            };
            let turns = Cell::mean(variant.turns, variant.result.count.games);
            rows.push(comparison_row(variant, variant.id.clone(), turns, verdict));
        }
        let columns = comparison_columns(
            ReportColumn::new("turns_per_game", lang.pick("Turns a game", "每局回合数")),
            lang.pick("Win rate", "胜率"),
            lang.pick("Change", "变化"),
        );
        comparison_table("sweep", lang.pick("Variants", "变体"), columns, rows)
    }

    fn skill_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.skills, lang);
        let mut rows = Vec::new();
        for skill in &self.skills {
            let verdict = match sign_of(skill.difference) {
                _ if skill.changed == 0 => lang.pick("changed no game", "未改变任何对局"),
                DifferenceSign::Positive => lang.pick("helps", "有益"),
                DifferenceSign::Negative => lang.pick("hurts", "有害"),
                DifferenceSign::Unclear => within_noise(lang),
            };
            let name = labels.get(Name::new(&skill.id));
            rows.push(comparison_row(skill, name, changed_cell(skill), verdict));
        }
        let columns = comparison_columns(
            changed_column(lang),
            lang.pick("Win rate without", "去掉后的胜率"),
            lang.pick("It adds", "技能贡献"),
        );
        comparison_table("skills", lang.pick("Skills", "技能"), columns, rows)
    }

    fn rival_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.generals, lang);
        let mut rows = Vec::new();
        for rival in &self.against {
            let verdict = match sign_of(rival.difference) {
                DifferenceSign::Positive => lang.pick("ahead of it", "强于对方"),
                DifferenceSign::Negative => lang.pick("behind it", "弱于对方"),
                DifferenceSign::Unclear => within_noise(lang),
            };
            let name = labels.get(Name::new(&rival.id));
            rows.push(comparison_row(rival, name, changed_cell(rival), verdict));
        }
        let columns = comparison_columns(
            changed_column(lang),
            lang.pick("Its win rate", "对方胜率"),
            lang.pick("Lead over it", "领先"),
        );
        let title = lang.pick("In the same seats", "同座对比");
        comparison_table("against", title, columns, rows)
    }

    /// Ranks all the generals, beside a line at the average of those that aren't being measured.
    fn general_table(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.generals, lang);
        let mut counts = counts_of(&self.generals);
        let mut rows = ranked_rows(&counts, &labels, self.result.count.games);
        for row in &mut rows {
            row.marked = row.id == self.general.as_str();
        }
        counts.remove(&self.general);
        let others: WinCount = counts.into_values().sum();
        let title = lang.pick("Generals", "武将");
        ReportTable::of_wins("generals", title, rows, Some(others.rate().value), lang)
    }

    fn role_table(&self, lang: Lang) -> ReportTable {
        let name = self.general_name(lang);
        let title = text!("{name} by role", "{name}的各身份");
        let labels = Labels::new(&self.names.roles, lang);
        let rows = ranked_rows(&counts_of(&self.roles), &labels, self.result.count.games);
        ReportTable::of_wins("roles", title.get(lang), rows, None, lang)
    }

    fn seat_table(&self, lang: Lang) -> ReportTable {
        let name = self.general_name(lang);
        let title = text!("{name} by seat", "{name}的各座次");
        let seats: Vec<WinCount> = self.seats.iter().map(|seat| seat.count).collect();
        seat_table(title.get(lang), &seats, self.result.win_rate.value, lang)
    }
}

fn counts_of(rates: &BTreeMap<Name, WinRate>) -> BTreeMap<Name, WinCount> {
    rates.iter().map(|(id, rate)| (*id, rate.count)).collect()
}

enum DifferenceSign {
    Positive,
    Negative,
    /// The difference is within noise.
    Unclear,
}

fn sign_of(difference: Difference) -> DifferenceSign {
    if difference.within_noise {
        DifferenceSign::Unclear
    } else if difference.estimate.value > 0.0 {
        DifferenceSign::Positive
    } else {
        DifferenceSign::Negative
    }
}

fn within_noise(lang: Lang) -> &'static str {
    lang.pick("within noise", "在误差范围内")
}

fn changed_column(lang: Lang) -> ReportColumn {
    ReportColumn::new("changed", lang.pick("Games changed", "改变的对局"))
}

fn changed_cell(comparison: &Comparison) -> Cell {
    Cell::share(comparison.changed, comparison.result.count.games)
}

/// The columns for the cells of [`comparison_row`]. The verdict has no heading.
fn comparison_columns(
    first: ReportColumn,
    rate_heading: &'static str,
    difference_heading: &'static str,
) -> Vec<ReportColumn> {
    vec![
        first,
        ReportColumn::new("win_rate", rate_heading),
        ReportColumn::new("difference", difference_heading),
        ReportColumn::new("text", ""),
    ]
}

fn comparison_row(comparison: &Comparison, name: String, first: Cell, verdict: &str) -> Row {
    let cells = vec![
        first,
        Cell::Share(comparison.result.win_rate.value),
        Cell::Change(comparison.difference.estimate),
        Cell::Text(verdict.into()),
    ];
    Row::new(&comparison.id, name, cells)
}

fn comparison_table(
    key: &'static str,
    title: &str,
    columns: Vec<ReportColumn>,
    rows: Vec<Row>,
) -> ReportTable {
    ReportTable {
        key,
        title: title.into(),
        columns,
        rows,
        chart: DIFFERENCE_CHART,
        ..ReportTable::default()
    }
}
