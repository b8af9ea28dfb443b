//! Keeping the counts of a [`Usage`] while games are played.

use super::{Game, Listener, ScriptId, Usage};
use crate::base::Name;

impl Game {
    /// The counts since the last call, over any number of games. Trials aren't counted.
    pub fn take_usage(&self) -> Usage {
        self.machine.usage.replace(Usage::new(&self.book))
    }

    pub(super) fn count_offer(&self, script: ScriptId) {
        self.machine.usage.borrow_mut().offered[script.index()] += 1;
    }

    /// A skill that stays on offer through a play phase counts once, and again after each use.
    pub(super) fn count_play_phase_offer(&self, script: ScriptId) {
        let mut counted = self.run.counted_offers.borrow_mut();
        if !counted.contains(&script) {
            counted.push(script);
            self.count_offer(script);
        }
    }

    /// Counts a run of an effect, and of the modifier that lends the effect, if one does.
    pub(super) fn count_effect(&self, listener: &Listener) {
        if let Some(lender) = listener.lender() {
            self.count_modifier(&lender);
        }
        let mut counted = self.run.counted_offers.borrow_mut();
        counted.retain(|script| *script != listener.script);

        let mut usage = self.machine.usage.borrow_mut();
        let script = listener.script.index();
        usage.used[script] += 1;
        let effect_runs = &mut usage.effects[script];
        effect_runs.resize(self.book.scripts[script].effects.len(), 0);
        effect_runs[usize::from(listener.effect)] += 1;
    }

    /// Nobody is asked about a modifier, so it counts as offered whenever it applies.
    pub(super) fn count_modifier(&self, listener: &Listener) {
        self.count_offer(listener.script);
        self.count_effect(listener);
    }

    pub(super) fn count_card(&self, kind: Name) {
        self.machine.usage.borrow_mut().cards[self.book.card_position(kind)] += 1;
    }

    pub(super) fn count_card_script(&self, script: ScriptId) {
        self.machine.usage.borrow_mut().card_scripts[script.index()] += 1;
    }
}
