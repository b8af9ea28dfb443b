//! Damage, its transfer, and its spread along chains.

use super::health::HpChange;
use crate::base::{Name, Seat};
use crate::engine::content::Element;
use crate::engine::rules::{Flow, Game, LogEvent, Modifier, Query};
use crate::engine::state::{Card, DamageDetail, Detail, Event, EventId, EventKind, State, Timing};

/// The timings at which skills can change or prevent damage, in order.
const TIMINGS_BEFORE_DAMAGE: [Timing; 3] = [
    Timing::DamageCalculating,
    Timing::DealingDamage,
    Timing::TakingDamage,
];

/// Damage that is about to be dealt.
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
    /// Damage from the running script. In a card's effect it has that card and by default its
    /// element, and the aim's modifiers apply.
    pub fn damage_from_script(
        &self,
        source: Option<Seat>,
        target: Seat,
        amount: i32,
        element: Option<Element>,
    ) -> Damage {
        let card = self.card_taking_effect();
        let card_element = card.as_ref().map(|card| self.book.card(card.kind).element);
        let mut damage = Damage {
            source,
            target,
            amount,
            card,
            skill: self.causing_skill(),
            detail: DamageDetail {
                element: element.or(card_element).unwrap_or_default(),
                ..DamageDetail::default()
            },
        };
        if let Some(context) = self.handler_context()
            && let Some(aim) = context.aim
        {
            let modifiers = self.aim_modifiers(aim);
            damage.source = modifiers.damage_source.or(source);
            if self.target_of(aim) == Some(target) {
                damage.detail.aim = Some(aim);
                damage.amount += modifiers.extra_damage;
            }
        }
        damage
    }

    /// Returns the event, if any damage was taken.
    pub fn deal_damage(&self, damage: Damage) -> Flow<Option<EventId>> {
        let Damage { target, detail, .. } = damage;
        if damage.amount <= 0 || !self.is_alive(target) {
            return Ok(None);
        }
        let event = Event {
            source: damage.source,
            amount: damage.amount,
            card: damage.card,
            skill: damage.skill,
            detail: Detail::Damage(detail),
            ..Event::new(EventKind::Damage, target)
        };
        self.during(event, |id| {
            if !self.start_damage(id)? {
                return Ok(None);
            }
            let is_still_dealt = || self.final_amount(id) > 0 && self.has_lived_through(target, id);
            for timing in TIMINGS_BEFORE_DAMAGE {
                if is_still_dealt() {
                    self.fire_damage(timing, id)?;
                }
            }
            // A card that ignores armor does so only until its damage is settled.
            if let Some(aim) = detail.aim {
                self.stop_piercing(aim);
            }
            let is_taken = is_still_dealt();
            let mut breaks_chain = false;
            if is_taken {
                breaks_chain = self.take_damage(id, target)?;
            } else {
                self.stop_event(id);
                self.log(|| LogEvent::Prevented { player: target });
            }
            if breaks_chain {
                self.set_chained(target, false)?;
            }
            self.fire_damage(Timing::DamageFinished, id)?;
            // Damage that came along the chain doesn't spread again.
            if breaks_chain && !detail.chain {
                self.spread_along_chain(id, target)?;
            }
            Ok(is_taken.then_some(id))
        })
    }

    /// Returns whether the damage starts. One that a skill stops this early has no other timings.
    fn start_damage(&self, id: EventId) -> Flow<bool> {
        if !self.is_heeded_at_all(Timing::DamageStarting) {
            return Ok(true);
        }
        self.fire_damage(Timing::DamageStarting, id)?;
        let starts = !self.is_stopped(id);
        if !starts && let Some(aim) = self.damage_detail(id).aim {
            self.stop_piercing(aim);
        }
        Ok(starts)
    }

    fn fire_damage(&self, timing: Timing, id: EventId) -> Flow {
        self.forget_dead_source(id);
        self.fire(timing, id)
    }

    /// If the event is damage and its source has died, it counts as having none.
    pub fn forget_dead_source(&self, id: EventId) {
        let has_dead_source = self.event(id, |event| {
            let has_died = |seat| !self.has_lived_through(seat, id);
            event.as_damage().is_some() && event.source.is_some_and(has_died)
        });
        if has_dead_source {
            self.edit_event(id, |event| event.source = None);
        }
    }

    fn damage_detail(&self, id: EventId) -> DamageDetail {
        self.event(id, |event| event.as_damage().copied().unwrap_or_default())
    }

    /// Takes the damage off the shield and then off hp. Returns whether it was elemental damage to
    /// a chained player.
    fn take_damage(&self, id: EventId, target: Seat) -> Flow<bool> {
        let source = self.event(id, |event| event.source);
        let source = source.filter(|source| self.has_lived_through(*source, id));
        let amount = self.event(id, |event| event.amount);
        let element = self.damage_detail(id).element;
        self.keep_source_details(id, source, target);

        let was_chained = self.is_chained(target);
        let absorbed = self.shield_against(id, source, target).min(amount);
        self.write(|state| state.player_mut(target).shield -= absorbed);
        let log_event = |hp| LogEvent::Damage {
            player: target,
            source,
            amount,
            element,
            hp,
        };
        let hp_lost = amount - absorbed;
        self.change_hp(target, -hp_lost, HpChange::Damage, source, log_event)?;
        if absorbed > 0 && self.has_lived_through(target, id) {
            self.announce_shield(target, -absorbed)?;
        }

        self.fire_damage(Timing::DamageDealt, id)?;
        if self.has_lived_through(target, id) {
            self.fire_damage(Timing::DamageTaken, id)?;
        }
        Ok(was_chained && element != Element::Normal)
    }

    /// The target's shield, or 0 if the source ignores it.
    fn shield_against(&self, id: EventId, source: Option<Seat>, target: Seat) -> i32 {
        let shield = self.read(|state| state.player(target).shield);
        if shield > 0
            && let Some(source) = source
        {
            let card = self.event(id, |event| event.card.clone());
            let query = Query {
                card: card.as_ref(),
                ..Query::between(source, target)
            };
            if self.modifier_applies(Modifier::IgnoreShield, &query) {
                return 0;
            }
        }
        shield
    }

    /// Keeps the source's distance and kingdom as they are before hp drops, since they may change
    /// before skills ask.
    fn keep_source_details(&self, id: EventId, source: Option<Seat>, target: Seat) {
        let distance = source.map(|source| self.distance(source, target));
        let kingdom = source.and_then(|source| self.read(|state| state.player(source).kingdom));
        self.edit_event(id, |event| {
            if let Some(detail) = event.as_damage_mut() {
                detail.distance = distance;
                detail.source_kingdom = kingdom;
            }
        });
    }

    /// The same damage as it now stands, on another player, who is not the card's own target.
    fn copy_damage(&self, id: EventId, target: Seat) -> Damage {
        let DamageDetail { element, chain, .. } = self.damage_detail(id);
        self.event(id, |event| Damage {
            source: event.source,
            target,
            amount: event.amount,
            card: event.card.clone(),
            skill: event.skill,
            detail: DamageDetail {
                element,
                chain,
                ..DamageDetail::default()
            },
        })
    }

    fn spread_along_chain(&self, id: EventId, first_target: Seat) -> Flow {
        for seat in self.read(State::action_order) {
            if seat != first_target && self.is_chained(seat) {
                let mut damage = self.copy_damage(id, seat);
                damage.detail.chain = true;
                self.deal_damage(damage)?;
            }
        }
        Ok(())
    }

    /// Prevents damage, and deals the same to another player.
    pub fn transfer_damage(&self, id: EventId, target: Seat) -> Flow<Option<EventId>> {
        let mut damage = self.copy_damage(id, target);
        damage.detail.transferred = true;
        self.stop_event(id);
        if let Some(aim) = self.damage_detail(id).aim {
            self.stop_piercing(aim);
        }
        self.deal_damage(damage)
    }

    /// The damage that the card of a use has dealt, not counting that of the skills and cards that
    /// were set off meanwhile.
    pub fn damages_of(&self, use_id: EventId) -> Vec<EventId> {
        let mut damages = Vec::new();
        self.read(|state| {
            for (id, event) in state.history.since(use_id) {
                if event.reached.contains(&Timing::DamageDealt)
                    && event.card.is_some()
                    && enclosing_use(state, event) == Some(use_id)
                {
                    damages.push(id);
                }
            }
        });
        damages
    }
}

/// The innermost use of a card during which an event happened.
fn enclosing_use(state: &State, event: &Event) -> Option<EventId> {
    let mut id = event.parent?;
    while state.history.get(id).kind != EventKind::Use {
        id = state.history.get(id).parent?;
    }
    Some(id)
}
