//! Keeping the counts of a [`Usage`] while games are played.

use super::{Game, Listener, ScriptId, Usage};
use crate::base::Name;

impl Game {
    /// The counts since the last call, over any number of games. Trials aren't counted.
    pub fn take_usage(&self) -> Usage {
        self.machine.usage.replace(Usage::new(&self.book))
    }

    pub(super) fn count_offer(&self, script: ScriptId) {
        self.machine.usage.borrow_mut().offered[script.0 as usize] += 1;
    }

    /// A skill that stays on offer through a play phase counts once, and again after each use.
    pub(super) fn count_standing_offer(&self, script: ScriptId) {
        if !self.run.counted_offers.borrow().contains(&script) {
            self.run.counted_offers.borrow_mut().push(script);
            self.count_offer(script);
        }
    }

    pub(super) fn count_effect(&self, listener: &Listener) {
        listener
            .lender()
            .inspect(|lender| self.count_modifier(lender));
        self.run
            .counted_offers
            .borrow_mut()
            .retain(|script| *script != listener.script);
        let mut usage = self.machine.usage.borrow_mut();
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
        self.machine.usage.borrow_mut().cards[self.book.card_position(kind)] += 1;
    }
}
