//! The tables that show a run's results.

use std::collections::BTreeMap;

use super::SimResults;
use crate::base::{Keyword, Lang, Name, Text};
use crate::tools::report::{Cell, Chart, Report, ReportTable, Row, WinCount, count_words};

const LENGTH_BINS: u64 = 12;

pub(super) fn bots_caveat(lang: Lang) -> String {
    let words = lang.pick(
        "These are bots' results. People play differently, above all with skills that need planning or teamwork.",
        "以上是电脑对局的结果。真人的打法会有不同，需要规划或配合的技能尤其如此。",
    );
    words.into()
}

/// Names in one language. A name that two ids share is followed by the id.
pub(super) struct Labels(BTreeMap<Name, String>);

impl Labels {
    pub fn new(names: &BTreeMap<Name, Text>, lang: Lang) -> Labels {
        let mut bearers: BTreeMap<&str, usize> = BTreeMap::new();
        names
            .values()
            .for_each(|name| *bearers.entry(name.get(lang)).or_default() += 1);
        let label = |id: Name, name: &str| {
            if bearers[name] > 1 {
                format!("{name} ({id})")
            } else {
                name.into()
            }
        };
        Labels(
            names
                .iter()
                .map(|(id, name)| (*id, label(*id, name.get(lang))))
                .collect(),
        )
    }

    pub fn of(&self, id: Name) -> String {
        self.0.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    /// Highest win rate first.
    pub fn ranked_rows(&self, records: &BTreeMap<Name, WinCount>, seeds: u64) -> Vec<Row> {
        let mut records: Vec<_> = records.iter().collect();
        records.sort_by(|(_, a), (_, b)| b.rate().value.total_cmp(&a.rate().value));
        records
            .into_iter()
            .map(|(id, record)| Row::of_wins_over(id, self.of(*id), *record, seeds))
            .collect()
    }
}

pub(super) fn seat_table(title: &str, seats: &[WinCount], par: f64, lang: Lang) -> ReportTable {
    let row = |(number, record): (usize, &WinCount)| {
        Row::of_wins(
            format!("seat_{number}"),
            text!("Seat {number}", "{number}号位").get(lang),
            *record,
        )
    };
    let rows = (1..).zip(seats).map(row).collect();
    let note = lang.pick("Seat 1 takes the first turn.", "1号位最先行动。");
    ReportTable {
        note: Some(note.into()),
        ..ReportTable::of_wins("seats", title, rows, Some(par), lang)
    }
}

impl SimResults {
    pub fn report(&self, lang: Lang) -> Report {
        let (tally, names) = (&self.tally, &self.names);
        let (games, players, mode) = (
            count_words(tally.games),
            self.run.options.table.players,
            names.mode.get(lang),
        );
        let noun = if tally.games == 1 { "game" } else { "games" };
        let title = text!(
            "{games} bot {noun}: {mode}, {players} players",
            "{games} 局电脑对局：{players}人{mode}"
        );
        let mut tables = self.win_tables(lang);
        tables.extend([
            self.lengths(lang),
            self.endings(lang),
            self.skills(lang),
            self.cards(lang),
        ]);
        let (title, headlines) = (title.get(lang).into(), self.headlines(lang));
        Report {
            title,
            headlines,
            tables,
            notes: vec![bots_caveat(lang)],
            ..self.run.report(tally.digest.fact(lang), lang)
        }
    }

    fn headlines(&self, lang: Lang) -> Vec<String> {
        let (tally, names) = (&self.tally, &self.names);
        let (turns, draws, errors) = (
            tally.turns as f64 / tally.games.max(1) as f64,
            tally.draws,
            tally.errors,
        );
        let [short, median, long] = [0.05, 0.5, 0.95].map(|share| self.rounds_at(share));
        let list = |names, ids: Vec<Name>| {
            let labels = Labels::new(names, lang);
            let names: Vec<String> = ids.into_iter().map(|id| labels.of(id)).collect();
            if names.is_empty() {
                lang.pick("none", "无").into()
            } else {
                names.join(lang.pick(", ", "、"))
            }
        };
        let skills = list(
            &names.skills,
            ids_where(&tally.skills, |uses| uses.used == 0),
        );
        let cards = list(&names.cards, ids_where(&tally.cards, |uses| uses.used == 0));
        let par = self.average_win_rate();
        let strong = list(
            &names.generals,
            ids_where(&tally.generals, |wins| {
                wins.rate_over(tally.games).low > par
            }),
        );
        let weak = list(
            &names.generals,
            ids_where(&tally.generals, |wins| {
                wins.rate_over(tally.games).high < par
            }),
        );
        let sentences = [
            text!(
                "Above average: {strong}. Below: {weak}. (Beyond noise, though chance alone does that to one general in twenty.)",
                "高于平均：{strong}。低于平均：{weak}。（均超出误差范围，但每二十名武将中约有一名会因偶然而上榜。）"
            ),
            text!(
                "A game lasts {turns:.1} turns on average. The median is {median} rounds, and nine in ten take {short} to {long}.",
                "平均每局 {turns:.1} 个回合。轮数的中位数为 {median}，九成对局在 {short} 至 {long} 轮之间。"
            ),
            text!(
                "Draws: {draws}. Errors: {errors}.",
                "平局：{draws}。错误：{errors}。"
            ),
            text!("Skills never used: {skills}.", "从未发动的技能：{skills}。"),
            text!("Cards never used: {cards}.", "从未使用的卡牌：{cards}。"),
        ];
        let problems = tally
            .problems
            .0
            .iter()
            .map(|problem| problem.sentence(lang));
        sentences
            .iter()
            .map(|sentence| sentence.get(lang).into())
            .chain(problems)
            .collect()
    }

    /// The number of rounds within which this share of the games had ended.
    fn rounds_at(&self, share: f64) -> u32 {
        let lengths = &self.tally.lengths;
        let mut left = share
            * lengths
                .iter()
                .map(|length| length.games as f64)
                .sum::<f64>();
        let reached = lengths.iter().find(|length| {
            left -= length.games as f64;
            left <= 0.0
        });
        reached.map_or(0, |length| length.rounds)
    }

    fn average_win_rate(&self) -> f64 {
        self.tally
            .seats
            .iter()
            .copied()
            .sum::<WinCount>()
            .rate()
            .value
    }

    fn win_tables(&self, lang: Lang) -> Vec<ReportTable> {
        let (tally, names, par) = (&self.tally, &self.names, self.average_win_rate());
        let sides = tally
            .sides
            .iter()
            .map(|(id, wins)| {
                (
                    *id,
                    WinCount {
                        games: tally.games,
                        wins: *wins,
                    },
                )
            })
            .collect();
        let bots = tally.bots.iter().filter(|_| tally.bots.len() > 1);
        let bots = bots
            .map(|(bot, record)| Row::of_wins_over(bot.word(), bot.word(), *record, tally.games))
            .collect();
        let table = |key, title, records, names, par| {
            ReportTable::of_wins(
                key,
                title,
                Labels::new(names, lang).ranked_rows(records, tally.games),
                par,
                lang,
            )
        };
        vec![
            table(
                "sides",
                lang.pick("Sides", "阵营"),
                &sides,
                &names.sides,
                None,
            ),
            table(
                "roles",
                lang.pick("Roles", "身份"),
                &tally.roles,
                &names.roles,
                None,
            ),
            table(
                "generals",
                lang.pick("Generals", "武将"),
                &tally.generals,
                &names.generals,
                Some(par),
            ),
            ReportTable::of_wins("bots", lang.pick("Bots", "电脑"), bots, Some(par), lang),
            seat_table(lang.pick("Seats", "座次"), &tally.seats, par, lang),
        ]
    }

    /// Games in bins of equal width, but for the last, which takes the longest hundredth too.
    fn lengths(&self, lang: Lang) -> ReportTable {
        let lengths = || {
            self.tally
                .lengths
                .iter()
                .map(|length| (u64::from(length.rounds), length.games))
        };
        let (shortest, longest) = (
            u64::from(self.rounds_at(0.0)),
            lengths().next_back().map_or(0, |(rounds, _)| rounds),
        );
        let span = u64::from(self.rounds_at(0.99)).saturating_sub(shortest) + 1;
        let width = span.div_ceil(LENGTH_BINS);
        let bins = if self.tally.lengths.is_empty() {
            0
        } else {
            span.div_ceil(width)
        };
        let row = |bin: u64| {
            let (low, high) = (shortest + bin * width, shortest + (bin + 1) * width - 1);
            let is_open = bin + 1 == bins && longest > high;
            let inside =
                lengths().filter(|(rounds, _)| *rounds >= low && (is_open || *rounds <= high));
            let name = match (is_open, width) {
                (true, _) => format!("≥{low}"),
                (_, 1) => low.to_string(),
                _ => format!("{low}–{high}"),
            };
            self.share_row(
                format!("rounds_{low}"),
                name,
                inside.fold(0, |sum, (_, games)| games.saturating_add(sum)),
            )
        };
        let title = lang.pick("Length in rounds", "对局轮数");
        ReportTable {
            chart: Chart::Histogram,
            ..share_table("lengths", title, (0..bins).map(row).collect(), lang)
        }
    }

    fn endings(&self, lang: Lang) -> ReportTable {
        let endings = self.tally.endings.iter();
        let rows = endings.map(|(ending, games)| {
            self.share_row(ending.word().into(), ending.text().get(lang).into(), *games)
        });
        share_table(
            "endings",
            lang.pick("How games ended", "结束方式"),
            rows.collect(),
            lang,
        )
    }

    fn share_row(&self, id: String, name: String, games: u64) -> Row {
        Row::new(
            id,
            name,
            vec![Cell::Count(games), Cell::share(games, self.tally.games)],
        )
    }

    fn skills(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.skills, lang);
        let mut skills: Vec<_> = self.tally.skills.iter().collect();
        skills.sort_by_key(|(_, uses)| std::cmp::Reverse(uses.used));
        let rows = skills.into_iter().map(|(id, uses)| {
            let cells = vec![
                Cell::Count(uses.offered),
                Cell::Count(uses.used),
                Cell::share(uses.used, uses.offered),
            ];
            Row::new(id, labels.of(*id), cells)
        });
        let columns = vec![
            ("offered", lang.pick("Offered", "可发动")),
            ("used", lang.pick("Used", "已发动")),
            ("share", lang.pick("Share", "比例")),
        ];
        use_table(
            "skills",
            lang.pick("Skills", "技能"),
            columns,
            rows.collect(),
        )
    }

    fn cards(&self, lang: Lang) -> ReportTable {
        let labels = Labels::new(&self.names.cards, lang);
        let mut cards: Vec<_> = self.tally.cards.iter().collect();
        cards.sort_by_key(|(_, uses)| std::cmp::Reverse(uses.used));
        let rows = cards.into_iter().map(|(id, uses)| {
            let cells = vec![
                Cell::Count(uses.used),
                Cell::mean(uses.used, self.tally.games),
            ];
            Row::new(id, labels.of(*id), cells)
        });
        let columns = vec![
            ("used", lang.pick("Used", "使用或打出")),
            ("per_game", lang.pick("Per game", "每局")),
        ];
        use_table("cards", lang.pick("Cards", "卡牌"), columns, rows.collect())
    }
}

fn ids_where<T>(counts: &BTreeMap<Name, T>, holds: impl Fn(&T) -> bool) -> Vec<Name> {
    counts
        .iter()
        .filter(|(_, count)| holds(count))
        .map(|(id, _)| *id)
        .collect()
}

fn share_table(key: &'static str, title: &str, rows: Vec<Row>, lang: Lang) -> ReportTable {
    let columns = vec![
        ("games", lang.pick("Games", "局数")),
        ("share", lang.pick("Share", "比例")),
    ];
    ReportTable {
        key,
        title: title.into(),
        columns,
        rows,
        chart: Chart::Bars,
        ..ReportTable::default()
    }
}

fn use_table(
    key: &'static str,
    title: &str,
    columns: Vec<(&'static str, &'static str)>,
    rows: Vec<Row>,
) -> ReportTable {
    ReportTable {
        key,
        title: title.into(),
        columns,
        rows,
        chart: Chart::Bars,
        files_only: true,
        note: None,
    }
}
