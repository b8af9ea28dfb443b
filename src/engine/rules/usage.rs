//! Counts of what was offered and used, for statistics and coverage.

use super::skills::listeners::Listener;
use super::{Game, Rulebook, ScriptId};
use crate::base::Name;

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

impl Game {
    /// The counts since the last call, over any number of games. Trials aren't counted.
    pub fn take_usage(&self) -> Usage {
        self.usage.replace(Usage::new(&self.book))
    }

    pub(super) fn count_offer(&self, script: ScriptId) {
        self.usage.borrow_mut().offered[script.0 as usize] += 1;
    }

    /// A skill that stays on offer through a play phase counts once, and again after each use.
    pub(super) fn count_standing_offer(&self, script: ScriptId) {
        if !self.on_offer.borrow().contains(&script) {
            self.on_offer.borrow_mut().push(script);
            self.count_offer(script);
        }
    }

    pub(super) fn count_effect(&self, listener: &Listener) {
        listener
            .lender()
            .inspect(|lender| self.count_modifier(lender));
        self.on_offer
            .borrow_mut()
            .retain(|script| *script != listener.script);
        let mut usage = self.usage.borrow_mut();
        let script = listener.script.0 as usize;
        usage.used[script] += 1;
        usage.effects[script].resize(self.book.scripts[script].effects.len(), 0);
        usage.effects[script][usize::from(listener.effect)] += 1;
    }

    pub(super) fn count_modifier(&self, listener: &Listener) {
        self.count_offer(listener.script);
        self.count_effect(listener);
    }

    pub(super) fn count_card(&self, kind: Name) {
        self.usage.borrow_mut().cards[self.book.card_position(kind)] += 1;
    }
}
