//! Losing hp, recovery and max hp.

use crate::base::{Keyword, Seat};
use crate::engine::rules::{Flow, Game, LogEvent, limits};
use crate::engine::state::{Detail, Event, EventKind, Timing};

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
    /// Changes hp and resolves any dying. `notice` is given the new hp.
    pub fn change_hp(
        &self,
        seat: Seat,
        change: i32,
        reason: HpChange,
        killer: Option<Seat>,
        notice: impl FnOnce(i32) -> LogEvent,
    ) -> Flow {
        if change == 0 {
            self.notify(|| notice(self.hp(seat)));
            return Ok(());
        }
        let event = Event {
            source: killer,
            amount: change,
            name: Some(reason.name()),
            ..Event::new(EventKind::HpChange, seat)
        };
        let (id, was_safe) = self.during(event, |id| {
            self.fire(Timing::HpChanging, id)?;
            let was_safe = self.hp(seat) > 0;
            let hp = self.write(|state| {
                let player = state.player_mut(seat);
                player.hp = (player.hp + change).clamp(-limits::AMOUNT, player.max_hp);
                let hp = player.hp;
                state.digest.add((hp as u64) << 8 | u64::from(seat.0));
                hp
            });
            self.notify(|| notice(hp));
            self.fire(Timing::HpChanged, id).map(|()| (id, was_safe))
        })?;
        if change > 0 {
            return Ok(());
        }
        // A player who was rescued is done with that dying, even while its event is in flight.
        if was_safe {
            self.outlive_dying(seat);
        }
        match self.event(id, |event| event.detail == Detail::Averted) {
            true => Ok(()),
            false if was_safe => self.resolve_new_dying(seat, killer),
            false => self.resolve_dying(seat, killer),
        }
    }

    pub fn hp(&self, seat: Seat) -> i32 {
        self.read(|state| state.player(seat).hp)
    }

    pub fn lose_hp(&self, seat: Seat, amount: i32) -> Flow<bool> {
        if amount <= 0 || !self.is_alive(seat) {
            return Ok(false);
        }
        self.during(
            Event {
                amount,
                skill: self.causing_skill(),
                ..Event::new(EventKind::HpLoss, seat)
            },
            |id| {
                self.fire(Timing::LosingHp, id)?;
                let amount = self.settled_amount(id);
                if amount == 0 || !self.is_alive(seat) {
                    return Ok(false);
                }
                self.change_hp(seat, -amount, HpChange::Loss, None, |hp| LogEvent::HpLoss {
                    player: seat,
                    amount,
                    hp,
                })?;
                self.fire(Timing::HpLost, id).map(|()| true)
            },
        )
    }

    /// The running script's player is the source, and in a card's effect that is the card.
    pub fn recover(&self, seat: Seat, amount: i32) -> Flow<bool> {
        let wound = || self.read(|state| state.player(seat).max_hp - state.player(seat).hp);
        if amount <= 0 || !self.is_alive(seat) || wound() <= 0 {
            return Ok(false);
        }
        let frame = self.frame();
        let card = frame.and_then(|frame| self.event(frame.aim?, |aim| aim.card.clone()));
        let (source, skill) = (frame.map(|frame| frame.actor), self.causing_skill());
        self.during(
            Event {
                source,
                amount,
                card,
                skill,
                ..Event::new(EventKind::Recovery, seat)
            },
            |id| {
                self.fire(Timing::Recovering, id)?;
                let amount = self.settled_amount(id).min(wound());
                if amount <= 0 || !self.is_alive(seat) {
                    return Ok(false);
                }
                self.edit(id, |event| event.amount = amount);
                self.change_hp(seat, amount, HpChange::Recovery, None, |hp| {
                    LogEvent::Recovery {
                        player: seat,
                        amount,
                        hp,
                    }
                })?;
                self.fire(Timing::Recovered, id).map(|()| true)
            },
        )
    }

    /// Neither damage, loss nor recovery.
    pub fn set_hp(&self, seat: Seat, hp: i32) -> Flow<bool> {
        let (old, max_hp) = self.read(|state| (state.player(seat).hp, state.player(seat).max_hp));
        let alive = self.is_alive(seat);
        if alive {
            self.change_hp(seat, hp.min(max_hp) - old, HpChange::Set, None, |hp| {
                LogEvent::Hp {
                    player: seat,
                    hp,
                    max_hp,
                }
            })?;
        }
        Ok(alive)
    }

    pub fn change_max_hp(&self, seat: Seat, change: i32) -> Flow<bool> {
        if change == 0 || !self.is_alive(seat) {
            return Ok(false);
        }
        let (hp, max_hp) = self.write(|state| {
            let player = state.player_mut(seat);
            player.max_hp = (player.max_hp + change).clamp(0, limits::AMOUNT);
            player.hp = player.hp.min(player.max_hp);
            (player.hp, player.max_hp)
        });
        self.notify(|| LogEvent::Hp {
            player: seat,
            hp,
            max_hp,
        });
        if max_hp == 0 {
            self.kill(seat, None)?;
        } else {
            self.announce(
                Timing::MaxHpChanged,
                Event {
                    amount: change,
                    ..Event::new(EventKind::Change, seat)
                },
            )?;
        }
        Ok(true)
    }

    pub fn add_shield(&self, seat: Seat, change: i32) -> bool {
        let alive = self.is_alive(seat);
        if alive {
            let shield = self.write(|state| {
                let player = state.player_mut(seat);
                player.shield = (player.shield + change).clamp(0, limits::AMOUNT);
                player.shield
            });
            self.notify(|| LogEvent::Shield {
                player: seat,
                shield,
            });
        }
        alive
    }
}
