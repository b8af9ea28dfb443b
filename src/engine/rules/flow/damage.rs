//! Damage, its transfer, and its spread along chains.

use super::health::HpChange;
use crate::base::{Name, Seat};
use crate::engine::content::Element;
use crate::engine::rules::{Flow, Game, LogEvent};
use crate::engine::state::{Card, DamageDetail, Detail, Event, EventId, EventKind, State, Timing};

#[derive(Clone, Debug)]
pub struct Damage {
    pub source: Option<Seat>,
    pub target: Seat,
    pub amount: i32,
    pub card: Option<Card>,
    pub skill: Option<Name>,
    pub detail: DamageDetail,
}

impl Game {
    /// Damage from the running script. In a card's effect it has that card, its element and any bonus.
    pub fn damage_from_script(
        &self,
        source: Option<Seat>,
        target: Seat,
        amount: i32,
        element: Option<Element>,
    ) -> Damage {
        let aim = self.frame().and_then(|frame| frame.aim);
        let card = aim.and_then(|aim| self.event(aim, |aim| aim.card.clone()));
        let element = element
            .or(card.as_ref().map(|card| self.book.card(card.kind).element))
            .unwrap_or_default();
        let source = aim.and_then(|aim| self.terms(aim).damage_source).or(source);
        let aim = aim.filter(|aim| self.event(*aim, |aim| aim.player == Some(target)));
        let amount = amount + aim.map_or(0, |aim| self.terms(aim).extra_damage);
        let detail = DamageDetail {
            element,
            aim,
            ..DamageDetail::default()
        };
        Damage {
            source,
            target,
            amount,
            card,
            skill: self.causing_skill(),
            detail,
        }
    }

    /// Returns the event, if any damage was taken.
    pub fn deal_damage(
        &self,
        Damage {
            source,
            target,
            amount,
            card,
            skill,
            detail,
        }: Damage,
    ) -> Flow<Option<EventId>> {
        if amount <= 0 || !self.is_alive(target) {
            return Ok(None);
        }
        let event = Event {
            source,
            amount,
            card,
            skill,
            detail: Detail::Damage(detail),
            ..Event::new(EventKind::Damage, target)
        };
        self.during(event, |id| {
            let stands = || self.settled_amount(id) > 0 && self.is_alive(target);
            for timing in [
                Timing::DamageCalculating,
                Timing::DealingDamage,
                Timing::TakingDamage,
            ] {
                if stands() {
                    self.fire_damage(timing, id)?;
                }
            }
            detail
                .aim
                .into_iter()
                .for_each(|aim| self.stop_piercing(aim));
            let taken = stands();
            let mut spreads = false;
            if taken {
                spreads = self.take_damage(id, target)?;
            } else {
                self.edit(id, |event| event.stopped = true);
                self.notify(|| LogEvent::Prevented { player: target });
            }
            if spreads {
                self.set_chained(target, false)?;
            }
            self.fire_damage(Timing::DamageFinished, id)?;
            if spreads && !detail.chain {
                self.spread(id, target)?;
            }
            Ok(taken.then_some(id))
        })
    }

    fn fire_damage(&self, timing: Timing, id: EventId) -> Flow {
        self.forget_dead_source(id);
        self.fire(timing, id)
    }

    /// A damage's dead source counts as none.
    pub fn forget_dead_source(&self, id: EventId) {
        if self
            .event(id, |event| event.as_damage().and(event.source))
            .is_some_and(|source| !self.is_alive(source))
        {
            self.edit(id, |event| event.source = None);
        }
    }

    /// Returns whether the damage runs along a chain.
    fn take_damage(&self, id: EventId, target: Seat) -> Flow<bool> {
        let (source, amount) = self.event(id, |event| {
            (
                event.source.filter(|source| self.is_alive(*source)),
                event.amount,
            )
        });
        let element = self
            .event(id, |event| event.as_damage().map(|detail| detail.element))
            .unwrap_or_default();
        let distance = source.map(|source| self.distance(source, target));
        let source_kingdom =
            source.and_then(|source| self.read(|state| state.player(source).kingdom));
        self.edit(id, |event| {
            if let Some(detail) = event.as_damage_mut() {
                (detail.distance, detail.source_kingdom) = (distance, source_kingdom);
            }
        });
        let (chained, absorbed) = self.write(|state| {
            let player = state.player_mut(target);
            let absorbed = player.shield.min(amount);
            player.shield -= absorbed;
            (player.chained, absorbed)
        });
        let notice = |hp| LogEvent::Damage {
            player: target,
            source,
            amount,
            element,
            hp,
        };
        self.change_hp(target, absorbed - amount, HpChange::Damage, source, notice)?;
        self.fire_damage(Timing::DamageDealt, id)?;
        if self.is_alive(target) {
            self.fire_damage(Timing::DamageTaken, id)?;
        }
        Ok(chained && element != Element::Normal)
    }

    /// The same damage as it now stands, on another player who is not the card's own target.
    fn passed_on(&self, id: EventId, target: Seat) -> Damage {
        self.event(id, |event| {
            let DamageDetail { element, chain, .. } =
                event.as_damage().copied().unwrap_or_default();
            let detail = DamageDetail {
                element,
                chain,
                ..DamageDetail::default()
            };
            Damage {
                source: event.source,
                target,
                amount: event.amount,
                card: event.card.clone(),
                skill: event.skill,
                detail,
            }
        })
    }

    fn spread(&self, id: EventId, first: Seat) -> Flow {
        for seat in self.read(State::action_order) {
            if seat != first && self.read(|state| state.player(seat).chained) {
                let mut damage = self.passed_on(id, seat);
                damage.detail.chain = true;
                self.deal_damage(damage)?;
            }
        }
        Ok(())
    }

    /// The damage that the card of a use has dealt, not counting that of skills and cards set off meanwhile.
    pub fn damages_of(&self, id: EventId) -> Vec<EventId> {
        self.read(|state| {
            let get = |id: &EventId| state.history.get(*id);
            let enclosing_use = |event: &Event| {
                std::iter::successors(event.parent, |id| get(id).parent)
                    .find(|id| get(id).kind == EventKind::Use)
            };
            let is_its = |event: &Event| {
                event.reached.contains(&Timing::DamageDealt)
                    && event.card.is_some()
                    && enclosing_use(event) == Some(id)
            };
            state
                .history
                .since(id)
                .filter(|(_, event)| is_its(event))
                .map(|(id, _)| id)
                .collect()
        })
    }

    pub fn transfer_damage(&self, id: EventId, target: Seat) -> Flow<Option<EventId>> {
        let mut damage = self.passed_on(id, target);
        damage.detail.transferred = true;
        self.edit(id, |event| event.stopped = true);
        self.event(id, |event| event.as_damage()?.aim)
            .into_iter()
            .for_each(|aim| self.stop_piercing(aim));
        self.deal_damage(damage)
    }
}
