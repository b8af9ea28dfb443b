//! Counts of what was offered and used, for statistics and coverage.

use super::{Rulebook, ScriptId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// How often each script was on offer, by [`ScriptId`].
    pub offered: Vec<u64>,
    /// How often any effect of each script ran, by [`ScriptId`].
    pub used: Vec<u64>,
    /// Runs of each effect of each script; empty for a script that never ran.
    pub effects: Vec<Vec<u64>>,
    /// Uses and responses, in the order of `Content::cards`.
    pub cards: Vec<u64>,
    /// Runs of a card's own handlers, by [`ScriptId`]. They are counted apart from `cards`
    /// because a delayed trick's handlers run without the card being used.
    pub card_scripts: Vec<u64>,
}

impl Usage {
    pub fn new(book: &Rulebook) -> Usage {
        let script_count = book.scripts.len();
        Usage {
            offered: vec![0; script_count],
            used: vec![0; script_count],
            effects: vec![Vec::new(); script_count],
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
        for (totals, counts) in self.effects.iter_mut().zip(&other.effects) {
            add_counts(totals, counts);
        }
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

fn add_counts(totals: &mut Vec<u64>, counts: &[u64]) {
    if totals.len() < counts.len() {
        totals.resize(counts.len(), 0);
    }
    for (total, count) in totals.iter_mut().zip(counts) {
        *total += count;
    }
}
