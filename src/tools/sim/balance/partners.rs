//! How a general does with each deputy, in a mode with two generals on a seat.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::win_rate::WinRate;
use crate::base::{Lang, Name};
use crate::tools::report::{ReportTable, WinCount, format_percent};
use crate::tools::sim::display_names::Labels;
use crate::tools::sim::report_parts::ranked_rows;

/// How many are named as the best, and as the worst.
const PARTNERS_NAMED: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Partners {
    /// The general's own games by deputy.
    pub generals: BTreeMap<Name, WinRate>,
    /// Of those above the average, the ones whose intervals begin highest, so that a few lucky
    /// games don't lead the list.
    pub best: Vec<Name>,
    /// Of those below it, the ones whose intervals end lowest.
    pub worst: Vec<Name>,
    /// Whether chance alone could have put so many partners so far apart.
    pub within_noise: bool,
}

impl Partners {
    /// `None` if the general never had a deputy.
    pub(super) fn new(counts: BTreeMap<Name, WinCount>) -> Option<Partners> {
        if counts.is_empty() {
            return None;
        }
        let rate_of = |id: &Name| counts[id].rate();
        let named = PARTNERS_NAMED.min(counts.len() / 2);
        let overall = counts.values().copied().sum::<WinCount>().rate().value;
        let mut best: Vec<Name> = counts.keys().copied().collect();
        let mut worst = best.clone();
        best.retain(|id| rate_of(id).value >= overall);
        best.sort_by(|a, b| rate_of(b).low.total_cmp(&rate_of(a).low));
        best.truncate(named);
        worst.retain(|id| rate_of(id).value <= overall && !best.contains(id));
        worst.sort_by(|a, b| rate_of(a).high.total_cmp(&rate_of(b).high));
        worst.truncate(named);

        let pairs = counts.len() * (counts.len() - 1) / 2;
        let within_noise = best
            .first()
            .zip(worst.first())
            .is_none_or(|(best, worst)| rate_of(best).minus(rate_of(worst)).is_noise_among(pairs));
        let generals = counts.iter().map(|(id, count)| (*id, (*count).into()));
        Some(Partners {
            generals: generals.collect(),
            best,
            worst,
            within_noise,
        })
    }

    pub(super) fn headlines(&self, labels: &Labels, lang: Lang) -> Vec<String> {
        if self.best.is_empty() {
            return Vec::new();
        }
        let best = self.list(&self.best, labels, lang);
        let worst = self.list(&self.worst, labels, lang);
        let count = self.generals.len();
        let verdict = if self.within_noise {
            text!(
                "Among {count} partners, chance alone could open this gap; more --games would tell.",
                "在 {count} 名搭档中，这样的差距可能只是偶然；增加 --games 才能确定。"
            )
        } else {
            text!(
                "The gap between the best and the worst is beyond noise, even among {count} partners.",
                "即使考虑到搭档有 {count} 名，最佳与最差之间的差距也超出误差范围。"
            )
        };
        let sentences = [
            text!("Best partners: {best}.", "最佳搭档：{best}。"),
            text!("Worst partners: {worst}.", "最差搭档：{worst}。"),
            verdict,
        ];
        let in_language = sentences.iter().map(|sentence| sentence.get(lang).into());
        in_language.collect()
    }

    fn list(&self, ids: &[Name], labels: &Labels, lang: Lang) -> String {
        let mut entries = Vec::new();
        for id in ids {
            let Some(result) = self.generals.get(id) else {
                continue;
            };
            let name = labels.get(*id);
            let rate = format_percent(result.win_rate.value);
            let low = format_percent(result.win_rate.low);
            let high = format_percent(result.win_rate.high);
            let entry = text!(
                "{name} {rate} ({low} to {high})",
                "{name} {rate}（{low} 至 {high}）"
            );
            entries.push(entry.get(lang).to_string());
        }
        entries.join(lang.pick(", ", "、"))
    }

    /// The partners are drawn beside a line at the general's rate with any of them.
    pub(super) fn table(&self, labels: &Labels, overall: WinRate, lang: Lang) -> ReportTable {
        let counts = self.generals.iter().map(|(id, rate)| (*id, rate.count));
        let rows = ranked_rows(&counts.collect(), labels, overall.count.games);
        let title = lang.pick("Partners", "搭档");
        let baseline = Some(overall.win_rate.value);
        let note = lang.pick(
            "The general is always the main one, and its partner the deputy.",
            "该武将总是主将，搭档为副将。",
        );
        ReportTable {
            note: Some(note.into()),
            ..ReportTable::of_wins("partners", title, rows, baseline, lang)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry is wins and games. The partners are `p00`, `p01` and so on.
    fn partners(results: &[(u64, u64)]) -> Partners {
        let mut counts = BTreeMap::new();
        for (index, &(wins, games)) in results.iter().enumerate() {
            counts.insert(Name::new(&format!("p{index:02}")), WinCount { games, wins });
        }
        Partners::new(counts).unwrap()
    }

    #[test]
    fn one_game_makes_a_partner_neither_the_best_nor_the_worst() {
        let found = partners(&[(1, 1), (0, 1), (60, 100), (20, 100)]);
        assert_eq!(found.best[0], name!("p02"));
        assert_eq!(found.worst[0], name!("p03"));
    }

    #[test]
    fn a_gap_that_is_clear_between_two_may_be_noise_among_many() {
        let mut results = vec![(60, 100), (40, 100)];
        assert!(!partners(&results).within_noise);
        results.extend([(50, 100); 12]);
        assert!(partners(&results).within_noise);
    }
}
