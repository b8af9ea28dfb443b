//! When an armor is ignored. That is a relation between two players: the armor does nothing while
//! a card, skill or damage of the one who ignores it is resolved, and works at all other times.

use super::listeners::{Hook, Listener};
use crate::base::Seat;
use crate::engine::rules::{Game, Modifier, Query};
use crate::engine::state::{Card, Event, EventId, EventKind};

/// The card, skill or damage against which an armor is about to work.
struct Occasion {
    /// Whose it is. Damage may have no source, and a delayed trick that comes up has no user.
    actor: Option<Seat>,
    card: Option<Card>,
    /// The aim that is resolved, or that deals the damage.
    aim: Option<EventId>,
}

impl Game {
    /// Lets the user of a card ignore the target's armor, until the card is offset or ineffective
    /// for that target or its damage is settled.
    pub fn pierce_armor(&self, aim: EventId) {
        self.run.piercing_aims.borrow_mut().push(aim);
    }

    pub(in crate::engine::rules) fn stop_piercing(&self, aim: EventId) {
        let mut aims = self.run.piercing_aims.borrow_mut();
        aims.retain(|piercing| *piercing != aim);
    }

    /// Whether an effect of `wearer`'s armor does nothing just now. `query` is what it is asked
    /// about, if it is a modifier.
    pub(super) fn is_armor_ignored(
        &self,
        listener: &Listener,
        wearer: Seat,
        query: Option<&Query>,
    ) -> bool {
        // An effect that makes armor be ignored is exempt from its own kind, or testing it would
        // never end.
        if listener.listens_for(Hook::Modifier(Modifier::ArmorIgnored)) {
            return false;
        }
        if self.modifier_applies(Modifier::ArmorIgnored, &Query::about(wearer)) {
            return true;
        }
        if listener.listens_for(Hook::Modifier(Modifier::IgnoreArmor)) || !self.may_ignore_armor() {
            return false;
        }
        let occasion = occasion_of_query(listener, query).or_else(|| self.occasion_in_flight());
        occasion.is_some_and(|occasion| {
            self.is_pierced(wearer, &occasion) || self.actor_ignores_armor(wearer, &occasion)
        })
    }

    /// Mostly nobody does, and then the events in flight needn't be searched.
    fn may_ignore_armor(&self) -> bool {
        let hook = Hook::Modifier(Modifier::IgnoreArmor);
        !self.run.piercing_aims.borrow().is_empty() || !self.listeners().of(hook).is_empty()
    }

    /// The innermost card, skill or damage decides. So an armor works within its wearer's Jink,
    /// though that is used within the Slash that ignores the armor.
    fn occasion_in_flight(&self) -> Option<Occasion> {
        let id = self.find_in_flight(is_occasion)?;
        Some(self.event(id, |event| {
            let actor = match event.kind {
                EventKind::Response => event.player,
                _ => event.source,
            };
            let aim = match event.kind {
                EventKind::Aim => Some(id),
                _ => event.as_damage().and_then(|damage| damage.aim),
            };
            Occasion {
                actor,
                card: event.card.clone(),
                aim,
            }
        }))
    }

    /// Whether an aim at the wearer pierces their armor, and the occasion is that aim's or its
    /// user's.
    fn is_pierced(&self, wearer: Seat, occasion: &Occasion) -> bool {
        let aims = self.run.piercing_aims.borrow();
        aims.iter().any(|&id| {
            self.event(id, |aim| {
                let is_users = aim.source.is_some() && aim.source == occasion.actor;
                aim.player == Some(wearer) && (is_users || occasion.aim == Some(id))
            })
        })
    }

    fn actor_ignores_armor(&self, wearer: Seat, occasion: &Occasion) -> bool {
        let Some(actor) = occasion.actor else {
            return false;
        };
        let query = Query {
            card: occasion.card.as_ref(),
            ..Query::between(actor, wearer)
        };
        actor != wearer && self.modifier_applies(Modifier::IgnoreArmor, &query)
    }
}

fn is_occasion(event: &Event) -> bool {
    matches!(
        event.kind,
        EventKind::Use
            | EventKind::Aim
            | EventKind::Response
            | EventKind::Skill
            | EventKind::Damage
    )
}

/// Targets and distances are tested before their card or skill is in flight, so for an armor that
/// changes those, the query says whom it would work against.
fn occasion_of_query(listener: &Listener, query: Option<&Query>) -> Option<Occasion> {
    let query = query?;
    let is_against_other = listener.listens_for(Hook::Modifier(Modifier::CannotBeTargeted))
        || listener.listens_for(Hook::Modifier(Modifier::DistanceFromOthers));
    is_against_other.then(|| Occasion {
        actor: query.other,
        card: query.card.cloned(),
        aim: None,
    })
}
