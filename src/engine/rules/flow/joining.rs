//! Players who join a use that is in flight, as a further target or as its new user.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{
    Count, Flow, Game, LogEvent, Pattern, Purpose, Request, Selection, SelectionRule, TargetRule,
    Topic, limits,
};
use crate::engine::state::{Card, EventId, SeatList, State};

/// How a target is added to a use.
#[derive(Clone, Copy, Default)]
pub struct Joining {
    /// If the card names a victim, the user names one for this target. Otherwise it shares the
    /// first target's.
    pub own_victim: bool,
    /// It has none of the timings at which targets can still change.
    pub late: bool,
}

impl Game {
    /// Whether the card of a use could legally have this target too, with a victim if it needs one.
    pub fn can_add_target(&self, use_id: EventId, target: Seat, ignore_range: bool) -> bool {
        let Some((user, card)) = self.user_and_card(use_id) else {
            return false;
        };
        let nothing_selected = Selection::default();
        let is_legal = self.with_cards_spent(&card.parts, || {
            self.is_legal_target(user, &card, target, ignore_range, &nothing_selected)
        });
        is_legal
            && (!self.names_victim(card.kind) || self.victims(user, &card, target) != Seats::NONE)
    }

    /// Adds a target to a use, and returns whether it did.
    pub fn add_target(&self, use_id: EventId, target: Seat, joining: Joining) -> Flow<bool> {
        let Some((user, card)) = self.user_and_card(use_id) else {
            return Ok(false);
        };
        if self.aim_count(use_id) >= limits::REPEATS || !self.is_alive(target) {
            return Ok(false);
        }
        let mut victim = self.first_victim(use_id);
        if joining.own_victim && self.names_victim(card.kind) {
            victim = self.ask_for_victim(user, &card, target)?;
            if victim.is_none() {
                return Ok(false);
            }
        }
        let aim = self.add_aim(use_id, Some(target), victim);
        self.edit_event(aim, |aim| {
            if let Some(detail) = aim.as_aim_mut() {
                detail.late = joining.late;
            }
        });
        self.log(|| LogEvent::Target {
            player: target,
            card: card.kind,
            added: true,
        });
        Ok(true)
    }

    /// Makes a player the user of a use and of its aims, and returns whether it did.
    pub fn replace_user(&self, use_id: EventId, user: Seat) -> bool {
        let Some((former, card)) = self.user_and_card(use_id) else {
            return false;
        };
        if user == former || !self.is_alive(user) {
            return false;
        }
        for aim in self.aims_of(use_id) {
            self.edit_event(aim, |aim| aim.source = Some(user));
        }
        self.edit_event(use_id, |card_use| {
            card_use.source = Some(user);
            if let Some(detail) = card_use.as_use_mut() {
                detail.former_users = detail.former_users.with(former);
                // The former user's allowance stays spent, and the new one has none to get back.
                detail.counted = false;
            }
        });
        self.log(|| LogEvent::Use {
            player: user,
            card: self.played_card(&card),
            targets: self.targets_of(use_id).to_vec(),
            victim: self.first_victim(use_id),
        });
        true
    }

    fn user_and_card(&self, use_id: EventId) -> Option<(Seat, Card)> {
        self.event(use_id, |card_use| {
            card_use.source.zip(card_use.card.clone())
        })
    }

    fn names_victim(&self, kind: Name) -> bool {
        self.book.card_rules(kind).victim.is_some()
    }

    /// Those whom the user of a card could name as the victim that goes with a target.
    fn victims(&self, user: Seat, card: &Card, target: Seat) -> Seats {
        let request = Request::new(Purpose::Use, Pattern::default());
        let so_far = Selection {
            targets: SeatList::from_slice(&[target]),
            ..Selection::default()
        };
        let may_be_named = |victim: &Seat| {
            *victim != target && self.may_pick(user, card, &request, &so_far, *victim)
        };
        self.read(State::seats).filter(may_be_named).collect()
    }

    fn ask_for_victim(&self, user: Seat, card: &Card, target: Seat) -> Flow<Option<Seat>> {
        let candidates = TargetRule {
            among: self.victims(user, card, target),
            ..TargetRule::default()
        };
        let rule = SelectionRule {
            targets: Some((Count::Between(1, 1), candidates)),
            ..SelectionRule::default()
        };
        let optional = false;
        let selection = self.choose(user, Topic::Choose, &rule, optional, None)?;
        Ok(selection.and_then(|selection| selection.targets.first().copied()))
    }
}
