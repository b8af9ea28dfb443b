//! Changes of hp, max hp and shields. Damage has a file of its own.

use crate::base::{Keyword, Seat};
use crate::engine::rules::{Flow, Game, LogEvent, limits};
use crate::engine::state::{Event, EventKind, State, Timing};

keywords! {
    /// Why hp changes.
    pub enum HpChange {
        Damage = "damage" "伤害",
        Loss = "loss" "失去体力",
        Recovery = "recovery" "回复",
        Set = "set" "调整",
    }
}

impl Game {
    pub fn hp(&self, seat: Seat) -> i32 {
        self.read(|state| state.player(seat).hp)
    }

    fn max_hp(&self, seat: Seat) -> i32 {
        self.read(|state| state.player(seat).max_hp)
    }

    fn missing_hp(&self, seat: Seat) -> i32 {
        self.max_hp(seat) - self.hp(seat)
    }

    /// Changes hp and resolves any dying. `log_event` is given the new hp.
    pub(super) fn change_hp(
        &self,
        seat: Seat,
        change: i32,
        reason: HpChange,
        source: Option<Seat>,
        log_event: impl FnOnce(i32) -> LogEvent,
    ) -> Flow {
        if change == 0 {
            self.log(|| log_event(self.hp(seat)));
            return Ok(());
        }
        let id = self.begin_event(Event {
            source,
            amount: change,
            name: Some(reason.name()),
            ..Event::new(EventKind::HpChange, seat)
        });
        self.fire(Timing::HpChanging, id)?;
        let had_hp = self.hp(seat) > 0;
        self.write(|state| add_hp(state, seat, change));
        self.log(|| log_event(self.hp(seat)));
        self.fire(Timing::HpChanged, id)?;
        self.end_event(id)?;

        if change > 0 {
            return Ok(());
        }
        // The general that enters has hp of its own, so this loss leaves nobody dying.
        if self.enter_general(seat)? {
            return Ok(());
        }
        // A player who had hp may be in the middle of a dying from which they were just rescued.
        // That one is over for them and must not end in death. This loss may start a new one.
        if had_hp {
            self.avert_death(seat);
        }
        // A skill may have averted, at `hp_changed`, the dying that this loss would start.
        if self.is_averted(id) {
            Ok(())
        } else if had_hp {
            self.start_dying(seat, source)
        } else {
            self.resolve_dying(seat, source)
        }
    }

    /// Returns whether any hp was lost.
    pub fn lose_hp(&self, seat: Seat, amount: i32) -> Flow<bool> {
        if amount <= 0 || !self.is_alive(seat) {
            return Ok(false);
        }
        let event = Event {
            amount,
            skill: self.causing_skill(),
            ..Event::new(EventKind::HpLoss, seat)
        };
        self.during(event, |id| {
            self.fire(Timing::LosingHp, id)?;
            let amount = self.final_amount(id);
            if amount == 0 || !self.has_lived_through(seat, id) {
                return Ok(false);
            }
            let log_event = |hp| LogEvent::HpLoss {
                player: seat,
                amount,
                hp,
            };
            self.change_hp(seat, -amount, HpChange::Loss, None, log_event)?;
            self.fire(Timing::HpLost, id)?;
            Ok(true)
        })
    }

    /// Returns whether any hp was recovered. The source is the running script's player, and in a
    /// card's effect the event has that card.
    pub fn recover(&self, seat: Seat, amount: i32) -> Flow<bool> {
        if amount <= 0 || !self.is_alive(seat) || self.missing_hp(seat) <= 0 {
            return Ok(false);
        }
        let event = Event {
            source: self.acting_player(),
            amount,
            card: self.card_taking_effect(),
            skill: self.causing_skill(),
            ..Event::new(EventKind::Recovery, seat)
        };
        self.during(event, |id| {
            self.fire(Timing::Recovering, id)?;
            let amount = self.final_amount(id).min(self.missing_hp(seat));
            if amount <= 0 || !self.has_lived_through(seat, id) {
                return Ok(false);
            }
            self.edit_event(id, |event| event.amount = amount);
            let log_event = |hp| LogEvent::Recovery {
                player: seat,
                amount,
                hp,
            };
            self.change_hp(seat, amount, HpChange::Recovery, None, log_event)?;
            self.fire(Timing::Recovered, id)?;
            Ok(true)
        })
    }

    /// Sets hp in a way that counts as neither damage, loss nor recovery.
    pub fn set_hp(&self, seat: Seat, hp: i32) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let max_hp = self.max_hp(seat);
        let change = hp.min(max_hp) - self.hp(seat);
        let log_event = |hp| LogEvent::Hp {
            player: seat,
            hp,
            max_hp,
        };
        self.change_hp(seat, change, HpChange::Set, None, log_event)?;
        Ok(true)
    }

    /// A player whose max hp falls to 0 dies.
    pub fn change_max_hp(&self, seat: Seat, change: i32) -> Flow<bool> {
        if change == 0 || !self.is_alive(seat) {
            return Ok(false);
        }
        if self.defer_max_hp(seat, change) {
            return Ok(true);
        }
        let hp_before = self.hp(seat);
        self.write(|state| {
            let player = state.player_mut(seat);
            player.max_hp = (player.max_hp + change).clamp(0, limits::AMOUNT);
            player.hp = player.hp.min(player.max_hp);
        });
        self.log_hp(seat);
        if self.hp(seat) < hp_before && self.enter_general(seat)? {
            return Ok(true);
        }
        if self.max_hp(seat) == 0 {
            self.kill(seat, None)?;
        } else {
            let event = Event {
                amount: change,
                ..Event::new(EventKind::Change, seat)
            };
            self.announce(Timing::MaxHpChanged, event)?;
        }
        Ok(true)
    }

    pub(super) fn log_hp(&self, seat: Seat) {
        self.log(|| LogEvent::Hp {
            player: seat,
            hp: self.hp(seat),
            max_hp: self.max_hp(seat),
        });
    }

    pub fn add_shield(&self, seat: Seat, change: i32) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let before = self.read(|state| state.player(seat).shield);
        let shield = (before + change).clamp(0, limits::AMOUNT);
        self.write(|state| state.player_mut(seat).shield = shield);
        self.log(|| LogEvent::Shield {
            player: seat,
            shield,
        });
        self.announce_shield(seat, shield - before)?;
        Ok(true)
    }

    pub(super) fn announce_shield(&self, seat: Seat, change: i32) -> Flow {
        if change == 0 {
            return Ok(());
        }
        let event = Event {
            amount: change,
            skill: self.causing_skill(),
            ..Event::new(EventKind::Change, seat)
        };
        if self.could_trigger(Timing::ShieldChanged, &event) {
            self.announce(Timing::ShieldChanged, event)?;
        }
        Ok(())
    }
}

fn add_hp(state: &mut State, seat: Seat, change: i32) {
    let player = state.player_mut(seat);
    let hp = (player.hp + change).clamp(-limits::AMOUNT, player.max_hp);
    player.hp = hp;
    // The digest gets the new hp, with the seat in the lowest byte.
    state.digest.add((hp as u64) << 8 | u64::from(seat.0));
}
