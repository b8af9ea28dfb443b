//! Moves that a script asks for by naming where the cards go.
//!
//! A card that is sent to where it lies doesn't move, but the script may still mean something by
//! that: to keep the card from leaving, or to turn it face up.

use crate::base::Seats;
use crate::engine::rules::events::has_card_part;
use crate::engine::rules::{Flow, Game, MoveOptions};
use crate::engine::state::{
    CardId, CardIds, Detail, EventId, EventKind, Holder, Lasts, Note, NoteKey, Place, Reason,
    Timing, Value,
};

impl Game {
    /// Like [`Game::move_cards`]. Returns whether any card moved, or was kept from leaving.
    pub fn move_for_script(&self, moves: &[(CardId, Place)], options: MoveOptions) -> Flow<bool> {
        let mut is_any_kept = false;
        let mut turned_up = CardIds::new();
        for &(card, to) in moves {
            if self.place_of(card) != to {
                continue;
            }
            if to.holder().is_some() {
                is_any_kept |= self.withdraw_from_move(card) || self.withdraw_from_use(card);
            } else if to == Place::Processing && !options.face_down && self.is_hidden(card) {
                turned_up.push(card);
            }
        }
        if !turned_up.is_empty() {
            self.show(None, &turned_up, Seats::ALL);
        }
        let options = MoveOptions {
            is_scripted: true,
            ..options
        };
        let mut moves = moves.to_vec();
        if options.reason == Reason::Discard
            && let Some(discarder) = options.by
        {
            moves.retain(|(card, _)| !self.is_guarded_from(discarder, *card));
        }
        let moved = self.move_cards(&moves, options)?;
        Ok(is_any_kept || !moved.is_empty())
    }

    fn is_hidden(&self, card: CardId) -> bool {
        self.read(|state| state.card(card).seen_by != Seats::ALL)
    }

    /// The innermost event of a kind, if it is at this timing just now.
    fn event_at(&self, kind: EventKind, timing: Timing) -> Option<EventId> {
        let id = self.enclosing_event(kind)?;
        let is_at_timing = self.event(id, |event| event.reached.last() == Some(&timing));
        is_at_timing.then_some(id)
    }

    /// Takes a card out of a move that is about to happen, and returns whether it was in one.
    fn withdraw_from_move(&self, card: CardId) -> bool {
        let Some(id) = self.event_at(EventKind::Move, Timing::CardsMoving) else {
            return false;
        };
        let mut was_planned = false;
        self.edit_event(id, |event| {
            if let Detail::Move(moves) = &mut event.detail {
                was_planned = moves.iter().any(|moved| moved.card == card);
                moves.retain(|moved| moved.card != card);
            }
        });
        was_planned
    }

    /// Keeps a card from being spent by a use that is only declared as yet, and returns whether it
    /// is part of one. The use goes on without it.
    fn withdraw_from_use(&self, card: CardId) -> bool {
        let Some(id) = self.event_at(EventKind::Use, Timing::CardDeclared) else {
            return false;
        };
        if !self.event(id, |card_use| has_card_part(card_use, card)) {
            return false;
        }
        let key = withdrawn_parts_key(id);
        let mut parts = self.read(|state| state.recall(key)).items().to_vec();
        if !parts.contains(&Value::Card(card)) {
            parts.push(Value::Card(card));
        }
        let note = Note {
            key,
            value: Value::List(parts),
            lasts: self.register_expiry(Lasts::Event(id)),
            seen_by: Seats::NONE,
        };
        self.write(|state| state.remember(note));
        true
    }

    /// Whether a script has kept this part from being spent by a use.
    pub(super) fn is_withdrawn(&self, use_id: EventId, part: CardId) -> bool {
        // Few uses have any note, and those that do are marked as awaited.
        if !self.event(use_id, |card_use| card_use.awaited) {
            return false;
        }
        let parts = self.read(|state| state.recall(withdrawn_parts_key(use_id)));
        parts.items().contains(&Value::Card(part))
    }
}

/// Scripts can't name this note, because their names have a pack.
fn withdrawn_parts_key(use_id: EventId) -> NoteKey {
    NoteKey {
        holder: Holder::Event(use_id),
        name: name!("withdrawn"),
        about: None,
        is_mark: false,
    }
}
