//! Beliefs about sides, kept up with who has helped or harmed whom in the public history.

use super::change::HP;
use super::knowledge::Knowledge;
use super::sides::Sides;
use crate::base::Seat;
use crate::engine::rules::{Aiming, PlayerStatus, PublicEvent, View};
use crate::engine::state::{EventId, EventKind};

/// No single deed settles a player's side.
const STRONGEST: f32 = 1.5;

/// Holds only what every seat knows.
#[derive(Clone, Default)]
pub struct Beliefs {
    sides: Option<Sides>,
    /// The first event that has not been read.
    unread: EventId,
}

impl Beliefs {
    /// Reads what has happened since the last call, if it matters to this viewer.
    pub fn catch_up(
        &mut self,
        view: &View,
        players: &[PlayerStatus],
        knowledge: &Knowledge,
    ) -> &mut Sides {
        let sides = self
            .sides
            .get_or_insert_with(|| Sides::new(view.book().mode(view.mode()), players.len()));
        if players.iter().any(|player| player.role.is_some())
            && players.iter().any(|player| player.role.is_none())
        {
            read(view, self.unread, knowledge, sides);
            self.unread = view.history_end();
        }
        sides
    }
}

/// Notes the deeds among the events from `first` on. It reads only what is fixed as an event begins.
fn read(view: &View, first: EventId, knowledge: &Knowledge, sides: &mut Sides) {
    let mut note = |actor: Option<Seat>, target: Option<Seat>, worth: f32| {
        if let Some((actor, target)) = actor.zip(target) {
            sides.note(actor, target, (worth / HP).clamp(-STRONGEST, STRONGEST));
        }
    };
    let end = view.history_end();
    for (id, kind) in view.events_of(&[EventKind::Use, EventKind::Skill], first) {
        match kind {
            EventKind::Use => {
                let aims = (id.0 + 1..end.0)
                    .map(EventId)
                    .take_while(|aim| view.event_kind(*aim) == EventKind::Aim);
                let event = view.event(id);
                if let Some(aim) = event.answering {
                    let (aim, stands) = first_aim(view, aim);
                    if aim.player != event.source {
                        let worth = aim
                            .card
                            .map_or(0.0, |card| knowledge.use_of(card.kind).target_worth());
                        note(
                            event.source,
                            aim.player,
                            if stands { -worth } else { worth },
                        );
                    }
                } else if let Some(worth) = chosen_worth(view, &event, knowledge) {
                    aims.for_each(|aim| note(event.source, view.event(aim).player, worth));
                }
            }
            EventKind::Skill => {
                let event = view.event(id);
                if let Some(skill) = event.skill.filter(|_| !event.targets.is_empty()) {
                    let worth = knowledge
                        .lesson(skill)
                        .map_or(0.0, |lesson| lesson.target_worth());
                    event
                        .targets
                        .iter()
                        .for_each(|target| note(event.source, Some(*target), worth));
                }
            }
            _ => {}
        }
    }
}

/// What a card is worth to its target, if its user chose that target freely.
fn chosen_worth(view: &View, event: &PublicEvent, knowledge: &Knowledge) -> Option<f32> {
    let kind = event.card?.kind;
    match view.event_kind(event.parent?) {
        EventKind::Dying => Some(STRONGEST * HP),
        EventKind::Phase
            if matches!(
                view.book().card_rules(kind).aiming,
                Some((Aiming::Picked(_), _))
            ) =>
        {
            Some(knowledge.use_of(kind).target_worth())
        }
        _ => None,
    }
}

/// The aim at the root of a chain of answers, and whether it takes effect unless `aim` is answered.
pub fn first_aim(view: &View, aim: EventId) -> (PublicEvent, bool) {
    let (mut aim, mut stands) = (view.event(aim), true);
    while let Some(answered) = aim
        .parent
        .filter(|_| aim.player.is_none())
        .and_then(|id| view.event(id).answering)
    {
        (aim, stands) = (view.event(answered), !stands);
    }
    (aim, stands)
}
