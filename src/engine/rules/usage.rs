//! Counts of what was offered and used, for statistics and coverage.

use super::{Rulebook, ScriptId};
use crate::base::Seat;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// How often a question offered each script, by [`ScriptId`].
    pub offered: Vec<u64>,
    /// How often any effect of each script ran, by [`ScriptId`].
    pub used: Vec<u64>,
    /// Runs of each effect of each script. A modifier runs whenever it gives a value, whoever asks.
    pub effects: Vec<Vec<u64>>,
    /// The chances of each effect of each script. For a modifier these are the turns in which the
    /// rules asked it, since they ask many times in each.
    pub effect_offers: Vec<Vec<u64>>,
    /// How many of those chances were taken.
    pub effect_uses: Vec<Vec<u64>>,
    /// Uses and responses, in the order of `Content::cards`.
    pub cards: Vec<u64>,
    /// Runs of a card's own handlers, by [`ScriptId`]. They are counted apart from `cards`
    /// because a delayed trick's handlers run without the card being used.
    pub card_scripts: Vec<u64>,
}

/// A modifier of one player that has been counted in a turn.
pub(super) struct CountedModifier {
    pub script: ScriptId,
    pub effect: u16,
    pub owner: Option<Seat>,
    /// The last turn in which it was counted as offered.
    pub offered_in: Option<u32>,
    /// The last turn in which it was counted as used.
    pub used_in: Option<u32>,
}

impl Usage {
    pub fn new(book: &Rulebook) -> Usage {
        let script_count = book.scripts.len();
        let scripts = book.scripts.iter();
        let no_runs: Vec<Vec<u64>> = scripts
            .map(|script| vec![0; script.effects.len()])
            .collect();
        Usage {
            offered: vec![0; script_count],
            used: vec![0; script_count],
            effects: no_runs.clone(),
            effect_offers: no_runs.clone(),
            effect_uses: no_runs,
            cards: vec![0; book.cards.len()],
            card_scripts: vec![0; script_count],
        }
    }

    /// Adds another's counts, and returns whether an effect or card of a `watched` script ran for
    /// the first time.
    pub fn add(&mut self, other: &Usage, watched: impl Fn(ScriptId) -> bool) -> bool {
        let covered_before = self.covered(&watched);
        add_counts(&mut self.offered, &other.offered);
        add_counts(&mut self.used, &other.used);
        add_counts(&mut self.cards, &other.cards);
        add_counts(&mut self.card_scripts, &other.card_scripts);
        add_effect_counts(&mut self.effects, &other.effects);
        add_effect_counts(&mut self.effect_offers, &other.effect_offers);
        add_effect_counts(&mut self.effect_uses, &other.effect_uses);
        self.covered(&watched) > covered_before
    }

    /// How many effects and cards of the `watched` scripts have run at all.
    fn covered(&self, watched: impl Fn(ScriptId) -> bool) -> usize {
        let mut covered = 0;
        for (script, effect_runs) in self.effects.iter().enumerate() {
            if !watched(ScriptId(script as u32)) {
                continue;
            }
            covered += effect_runs.iter().filter(|runs| **runs > 0).count();
            if self.card_scripts[script] > 0 {
                covered += 1;
            }
        }
        covered
    }
}

fn add_effect_counts(totals: &mut [Vec<u64>], counts: &[Vec<u64>]) {
    for (totals, counts) in totals.iter_mut().zip(counts) {
        add_counts(totals, counts);
    }
}

fn add_counts(totals: &mut Vec<u64>, counts: &[u64]) {
    if totals.len() < counts.len() {
        totals.resize(counts.len(), 0);
    }
    for (total, count) in totals.iter_mut().zip(counts) {
        *total += count;
    }
}
