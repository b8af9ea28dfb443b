//! Keeping the counts of a [`Usage`] while games are played.

use super::usage::CountedModifier;
use super::{Game, Listener, Modifier, ScriptId, Usage};
use crate::base::Name;

impl Game {
    /// The counts since the last call, over any number of games. Trials aren't counted.
    pub fn take_usage(&self) -> Usage {
        self.machine.usage.replace(Usage::new(&self.book))
    }

    pub(super) fn count_offer(&self, listener: &Listener) {
        let mut usage = self.machine.usage.borrow_mut();
        usage.offered[listener.script.index()] += 1;
        usage.effect_offers[listener.script.index()][usize::from(listener.effect)] += 1;
    }

    /// A skill that stays on offer through a play phase counts once, and again after each use.
    pub(super) fn count_play_phase_offer(&self, listener: &Listener) {
        self.count_offer_once(listener, &mut self.run.counted_offers.borrow_mut());
    }

    /// Counts an effect and its script as offered, unless they are among those `counted` already.
    pub(super) fn count_offer_once(&self, listener: &Listener, counted: &mut Vec<(ScriptId, u16)>) {
        let Listener { script, effect, .. } = *listener;
        if counted.contains(&(script, effect)) {
            return;
        }
        let mut usage = self.machine.usage.borrow_mut();
        usage.effect_offers[script.index()][usize::from(effect)] += 1;
        if !counted.iter().any(|(other, _)| *other == script) {
            usage.offered[script.index()] += 1;
        }
        counted.push((script, effect));
    }

    /// Counts a run of an effect, and of the modifier that lends the effect, if one does.
    pub(super) fn count_effect(&self, listener: &Listener) {
        self.count_lender(listener);
        let mut counted = self.run.counted_offers.borrow_mut();
        counted.retain(|(script, _)| *script != listener.script);

        self.count_run(listener);
        let mut usage = self.machine.usage.borrow_mut();
        usage.effect_uses[listener.script.index()][usize::from(listener.effect)] += 1;
    }

    /// Counts a query of a modifier. For the statistics, all those of one turn are one, and those
    /// of bots and views are none, unless showing something is all that the modifier does.
    pub(super) fn count_modifier(&self, listener: &Listener, modifier: Modifier, applies: bool) {
        // A hidden general's is only being tried out.
        if self.hidden_position(listener).is_some() {
            return;
        }
        if applies {
            self.count_lender(listener);
            self.count_run(listener);
        }
        if !self.is_controller_running() || modifier.is_for_views() {
            self.count_turn_of_modifier(listener, applies);
        }
    }

    fn count_lender(&self, listener: &Listener) {
        if let Some(lender) = listener.lender() {
            let applies = true;
            self.count_modifier(&lender, Modifier::DefaultEquipment, applies);
        }
    }

    fn count_run(&self, listener: &Listener) {
        let mut usage = self.machine.usage.borrow_mut();
        let script = listener.script.index();
        usage.used[script] += 1;
        usage.effects[script][usize::from(listener.effect)] += 1;
    }

    /// The controller is borrowed for as long as it is being called.
    fn is_controller_running(&self) -> bool {
        let controller = self.machine.controller.borrow();
        controller
            .as_ref()
            .is_some_and(|shared| shared.try_borrow().is_err())
    }

    fn count_turn_of_modifier(&self, listener: &Listener, applies: bool) {
        let Listener {
            script,
            effect,
            owner,
            ..
        } = *listener;
        let mut counted = self.run.counted_modifiers.borrow_mut();
        let known = counted.iter().position(|other| {
            other.script == script && other.effect == effect && other.owner == owner
        });
        let position = known.unwrap_or(counted.len());
        if known.is_none() {
            counted.push(CountedModifier {
                script,
                effect,
                owner,
                offered_in: None,
                used_in: None,
            });
        }

        let modifier = &mut counted[position];
        let turn = Some(self.read(|state| state.turns));
        let mut usage = self.machine.usage.borrow_mut();
        if modifier.offered_in != turn {
            modifier.offered_in = turn;
            usage.effect_offers[script.index()][usize::from(effect)] += 1;
        }
        if applies && modifier.used_in != turn {
            modifier.used_in = turn;
            usage.effect_uses[script.index()][usize::from(effect)] += 1;
        }
    }

    pub(super) fn count_card(&self, kind: Name) {
        self.machine.usage.borrow_mut().cards[self.book.card_position(kind)] += 1;
    }

    pub(super) fn count_card_script(&self, script: ScriptId) {
        self.machine.usage.borrow_mut().card_scripts[script.index()] += 1;
    }
}
