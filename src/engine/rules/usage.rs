//! Counts of what was offered and used, for statistics and coverage.

use super::{Rulebook, ScriptId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// By [`ScriptId`].
    pub offered: Vec<u64>,
    pub used: Vec<u64>,
    /// Runs of each effect of each script; empty for a script that never ran.
    pub effects: Vec<Vec<u64>>,
    /// Uses and responses, in the order of `Content::cards`.
    pub cards: Vec<u64>,
    /// Runs of a card's own handlers, by [`ScriptId`]. A delayed trick has them without being used.
    pub card_scripts: Vec<u64>,
}

impl Usage {
    pub fn new(book: &Rulebook) -> Usage {
        let scripts = book.scripts.len();
        let cards = vec![0; book.cards.len()];
        Usage {
            offered: vec![0; scripts],
            used: vec![0; scripts],
            effects: vec![Vec::new(); scripts],
            cards,
            card_scripts: vec![0; scripts],
        }
    }

    /// Adds another's counts, and tells whether an effect or card of a `watched` script ran for the first time.
    pub fn add(&mut self, other: &Usage, watched: impl Fn(ScriptId) -> bool) -> bool {
        fn add(totals: &mut Vec<u64>, more: &[u64]) {
            totals.resize(totals.len().max(more.len()), 0);
            totals
                .iter_mut()
                .zip(more)
                .for_each(|(total, more)| *total += more);
        }
        let variety = |usage: &Usage| {
            let scripts =
                (0..usage.effects.len()).filter(|script| watched(ScriptId(*script as u32)));
            let counts = scripts.flat_map(|script| {
                usage.effects[script]
                    .iter()
                    .chain([&usage.card_scripts[script]])
            });
            counts.filter(|runs| **runs > 0).count()
        };
        let before = variety(self);
        add(&mut self.offered, &other.offered);
        add(&mut self.used, &other.used);
        add(&mut self.cards, &other.cards);
        add(&mut self.card_scripts, &other.card_scripts);
        self.effects
            .iter_mut()
            .zip(&other.effects)
            .for_each(|(totals, more)| add(totals, more));
        variety(self) > before
    }
}
