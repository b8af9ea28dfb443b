//! Reads from the public history who has helped or harmed whom, which is the evidence for who is
//! on whose side.

use super::change::HP_VALUE;
use super::knowledge::{Knowledge, has_picked_targets};
use super::sides::Sides;
use crate::base::Seat;
use crate::engine::rules::{PlayerStatus, PublicEvent, View};
use crate::engine::state::{EventId, EventKind};

/// The most help or harm, in points of hp, that one action counts as. It keeps a single action from
/// settling a player's side.
const MAX_HELP: f32 = 1.5;

/// Beliefs about sides, kept up to date with the history. They hold only what every seat knows, so
/// one value serves all seats.
#[derive(Clone, Default)]
pub struct Beliefs {
    /// Absent until it is first needed.
    sides: Option<Sides>,
    first_unread: EventId,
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
            .get_or_insert_with(|| Sides::new(view, players.len()));
        if sides.needs_evidence(players) {
            let mut reader = HistoryReader {
                view,
                knowledge,
                sides,
            };
            reader.read_from(self.first_unread);
            self.first_unread = view.history_end();
        }
        sides
    }
}

/// It reads only what is fixed as an event begins, so it doesn't matter whether an event is over
/// when it is read.
struct HistoryReader<'a> {
    view: &'a View<'a>,
    knowledge: &'a Knowledge,
    sides: &'a mut Sides,
}

impl HistoryReader<'_> {
    fn read_from(&mut self, first: EventId) {
        let kinds = [EventKind::Use, EventKind::Skill, EventKind::Change];
        for (id, kind) in self.view.events_of(&kinds, first) {
            if kind == EventKind::Change {
                if let Some(seat) = self.view.turned_up_in(id) {
                    self.sides.record_reveal(seat);
                }
                continue;
            }
            let event = self.view.event(id);
            if kind == EventKind::Skill {
                self.read_skill(&event);
            } else if let Some(aim) = event.answering {
                self.read_offset(&event, aim);
            } else {
                self.read_card_use(id, &event);
            }
        }
    }

    fn read_skill(&mut self, event: &PublicEvent) {
        let Some(skill) = event.skill else {
            return;
        };
        if event.targets.is_empty() {
            return;
        }
        let lesson = self.knowledge.lesson(skill);
        let value = lesson.map_or(0.0, |lesson| lesson.value_to_target());
        for target in &event.targets {
            self.record(event.source, Some(*target), value);
        }
    }

    /// Offsetting a card takes its effect away from its target, and offsetting that answer in turn
    /// gives the effect back.
    fn read_offset(&mut self, event: &PublicEvent, answered_aim: EventId) {
        let root = RootAim::behind(self.view, answered_aim);
        if root.aim.player == event.source {
            return;
        }
        let effect_value = match root.aim.card {
            Some(card) => self.knowledge.card_profile(card.kind).value_to_target(),
            None => 0.0,
        };
        let value = root.value_of_answering(effect_value);
        self.record(event.source, root.aim.player, value);
    }

    fn read_card_use(&mut self, use_id: EventId, event: &PublicEvent) {
        let Some(value) = self.value_to_chosen_target(event) else {
            return;
        };
        // In the history, a use is followed directly by an aim for each of its targets.
        for id in (use_id.0 + 1..self.view.history_end().0).map(EventId) {
            if self.view.event_kind(id) != EventKind::Aim {
                break;
            }
            self.record(event.source, self.view.event(id).player, value);
        }
    }

    /// The value of a used card to its target, if its user chose that target freely.
    fn value_to_chosen_target(&self, event: &PublicEvent) -> Option<f32> {
        let kind = event.card?.kind;
        match self.view.event_kind(event.parent?) {
            // A rescue is the greatest help there is.
            EventKind::Dying => Some(MAX_HELP * HP_VALUE),
            EventKind::Phase if has_picked_targets(self.view.book(), kind) => {
                Some(self.knowledge.card_profile(kind).value_to_target())
            }
            _ => None,
        }
    }

    fn record(&mut self, actor: Option<Seat>, target: Option<Seat>, value: f32) {
        if let Some(actor) = actor
            && let Some(target) = target
        {
            let help = (value / HP_VALUE).clamp(-MAX_HELP, MAX_HELP);
            self.sides.record_help(actor, target, help);
        }
    }
}

/// The start of a chain of answers, in which each card offsets the one before it.
pub struct RootAim {
    /// The aim of the first card at a player.
    pub aim: PublicEvent,
    /// Whether that aim takes effect if the chain ends here.
    takes_effect: bool,
}

impl RootAim {
    /// Follows the chain back from its last aim.
    pub fn behind(view: &View, last_aim: EventId) -> RootAim {
        let mut aim = view.event(last_aim);
        let mut takes_effect = true;
        // An answer is aimed at a card, and so at no player.
        while aim.player.is_none()
            && let Some(card_use) = aim.parent
            && let Some(answered) = view.event(card_use).answering
        {
            aim = view.event(answered);
            takes_effect = !takes_effect;
        }
        RootAim { aim, takes_effect }
    }

    /// The value of adding one more answer to the chain, given that of the first card's effect.
    pub fn value_of_answering(&self, effect_value: f32) -> f32 {
        if self.takes_effect {
            -effect_value
        } else {
            effect_value
        }
    }
}
