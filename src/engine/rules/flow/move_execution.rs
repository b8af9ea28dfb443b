//! Carrying out a planned move of cards, and working out who sees each card go. No script runs
//! meanwhile.

use crate::base::{Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::{Game, LogEvent, MoveOptions};
use crate::engine::state::{
    CardId, CardIds, CardState, Detail, EventId, Lasts, Moved, Place, Reason, State, Zone,
};

/// What came of a planned move.
pub(super) struct ExecutedMove {
    /// The cards that moved as they were asked to, without the equipment that they replaced.
    pub cards: CardIds,
    /// Each card that left an equipment zone, with the player who had it.
    pub unequipped: Vec<(Seat, CardId)>,
}

impl Game {
    /// Carries out the plan of a move event, and leaves in the event what really happened.
    /// `replaced` is the equipment that was added to the plan to make room.
    pub(super) fn execute_move(
        &self,
        id: EventId,
        replaced: &[CardId],
        options: MoveOptions,
        scope: Option<EventId>,
    ) -> ExecutedMove {
        let options = MoveOptions {
            blind: self.blind_players(),
            ..options
        };
        let mut planned = self.take_plan(id);
        // Replaced equipment leaves only if the new card does arrive, so its moves are set aside.
        let planned_removals: Vec<Moved> = planned
            .extract_if(.., |moved| replaced.contains(&moved.card))
            .collect();

        let mut done = Vec::with_capacity(planned.len());
        let mut cards = CardIds::new();
        for moved in planned {
            if !self.can_arrive(&moved, options) {
                continue;
            }
            if let Some(mut removal) = self.removal_for(&moved) {
                removal.to = self.removal_destination(removal.card, &planned_removals, options);
                done.push(self.write(|state| move_card(state, removal, options, scope)));
            }
            done.push(self.write(|state| move_card(state, moved, options, scope)));
            cards.push(moved.card);
        }
        for carried in self.carried_moves(&done) {
            done.push(self.write(|state| move_carried_card(state, carried)));
        }
        self.write(|state| order_draw_pile(state, &done, options));
        self.log_moves(&done, options);

        if done.iter().any(changes_equipment) {
            self.refresh_listeners();
        }
        let mut unequipped = Vec::new();
        for moved in &done {
            if let Place::Equipment(seat) = moved.from {
                unequipped.push((seat, moved.card));
            }
        }
        self.edit_event(id, |event| {
            event.stopped = done.is_empty();
            event.detail = Detail::Move(done);
        });
        self.verify();
        ExecutedMove { cards, unequipped }
    }

    /// Takes the planned moves out of the event. There are none if a skill stopped it.
    fn take_plan(&self, id: EventId) -> Vec<Moved> {
        let mut planned = Vec::new();
        self.edit_event(id, |event| {
            if !event.stopped
                && let Detail::Move(moves) = &mut event.detail
            {
                planned = std::mem::take(moves);
            }
        });
        planned
    }

    /// Skills have run since the move was planned, so the card may be gone, its receiver may be
    /// dead, or it may have been sent where it doesn't belong.
    fn can_arrive(&self, moved: &Moved, options: MoveOptions) -> bool {
        if self.place_of(moved.card) != moved.from {
            return false;
        }
        if moved.to.holder().is_some_and(|seat| !self.is_alive(seat)) {
            return false;
        }
        match moved.to {
            Place::Equipment(seat) => {
                let kind = self.printed_card(moved.card).kind;
                self.type_of(moved.card).slot().is_some()
                    && self.book.card(kind).card_type.slot().is_some()
                    && self.has_place_for(seat, kind)
            }
            Place::Delayed(seat) => {
                let kind = options
                    .acts_as
                    .unwrap_or(self.printed_card(moved.card).kind);
                self.book.card(kind).card_type == CardType::DelayedTrick
                    && self.has_place_for(seat, kind)
            }
            _ => true,
        }
    }

    /// If `moved` puts equipment into a full slot, the move that discards the oldest card there.
    pub(super) fn removal_for(&self, moved: &Moved) -> Option<Moved> {
        let Place::Equipment(seat) = moved.to else {
            return None;
        };
        let card_type = self.type_of(moved.card);
        let slot = card_type.slot()?;
        let capacity = self.read(|state| state.player(seat).slots[slot]);
        let equipped = self.cards_in_slot(seat, card_type);
        if equipped.len() < usize::from(capacity) {
            return None;
        }
        Some(Moved {
            card: *equipped.first()?,
            from: moved.to,
            to: Place::DiscardPile,
            reason: Reason::Put,
            ..*moved
        })
    }

    /// Where replaced equipment goes: where a skill has sent it, if it can go there without
    /// replacing anything in its turn, and otherwise to the discard pile.
    fn removal_destination(&self, card: CardId, planned: &[Moved], options: MoveOptions) -> Place {
        if let Some(removal) = planned.iter().find(|removal| removal.card == card)
            && self.can_arrive(removal, options)
            && self.removal_for(removal).is_none()
        {
            removal.to
        } else {
            Place::DiscardPile
        }
    }

    /// Neighbouring cards that moved in the same way share an entry.
    fn log_moves(&self, moves: &[Moved], options: MoveOptions) {
        if !self.is_logging() {
            return;
        }
        for batch in moves.chunk_by(moved_alike) {
            let first = batch[0];
            let cards: CardIds = batch.iter().map(|moved| moved.card).collect();
            self.log(|| LogEvent::Move {
                from: first.from,
                to: first.to,
                reason: first.reason,
                by: options.by,
                bottom: options.bottom && first.to == Place::DrawPile,
                is_scripted: options.is_scripted,
                count: cards.len(),
                cards: self.printed_faces(&cards),
                seen_by: first.seen_by,
            });
        }
    }
}

fn moved_alike(a: &Moved, b: &Moved) -> bool {
    a.from == b.from && a.to == b.to && a.reason == b.reason && a.seen_by == b.seen_by
}

fn changes_equipment(moved: &Moved) -> bool {
    moved.from.zone() == Zone::Equipment || moved.to.zone() == Zone::Equipment
}

/// Moves one card, and returns the move with who saw it filled in.
fn move_card(
    state: &mut State,
    mut moved: Moved,
    options: MoveOptions,
    scope: Option<EventId>,
) -> Moved {
    moved.seen_by = who_sees(state, &moved, options);
    let before = *state.card(moved.card);
    // Only in a judgement zone does a card count as the delayed trick that it was converted into.
    let acts_as = match moved.to {
        Place::Delayed(_) => options.acts_as.or(before.acts_as),
        _ => None,
    };
    state.relocate(moved.card, moved.to);
    *state.card_mut(moved.card) = CardState {
        face: before.face,
        place: moved.to,
        seen_by: moved.seen_by,
        acts_as: acts_as.filter(|kind| *kind != before.face.kind),
        kept_by: scope,
    };
    if options.face_up && moved.to.zone() == Zone::Hand {
        state.turn_face_up(moved.card, Lasts::Game);
    }
    forget_remaining_cards(state, &moved);
    state.digest.add(digest_value(&moved));
    moved
}

/// Only the holder of a piece of equipment may look under it.
fn move_carried_card(state: &mut State, moved: Moved) -> Moved {
    state.card_mut(moved.card).seen_by = Seats::NONE;
    let options = MoveOptions {
        face_down: true,
        ..MoveOptions::new(moved.reason)
    };
    move_card(state, moved, options, None)
}

/// Everybody sees a card that arrives face up. Otherwise it is seen by those whom the options name,
/// and unless they hide it, by those who knew it and by its receiver.
fn who_sees(state: &State, moved: &Moved, options: MoveOptions) -> Seats {
    let arrives_face_up = match moved.to {
        Place::Hand(_) => options.face_up,
        Place::DrawPile => false,
        Place::Processing | Place::Pile(..) | Place::GamePile(_) => !options.face_down,
        _ => true,
    };
    if arrives_face_up {
        return Seats::ALL;
    }
    let known_to = match moved.from {
        _ if options.hidden => Seats::NONE,
        Place::Hand(_) if state.is_face_up(moved.card) => Seats::ALL,
        Place::Hand(owner) if options.blind.contains(owner) => Seats::NONE,
        Place::Hand(owner) => owner.into(),
        Place::DrawPile => Seats::NONE,
        _ => state.card(moved.card).seen_by,
    };
    let viewers = known_to.union(options.seen_by);
    match moved.to {
        Place::Hand(receiver) if !options.blind.contains(receiver) => viewers.with(receiver),
        Place::Pile(receiver, _) if !options.hidden => viewers.with(receiver),
        _ => viewers,
    }
}

/// Whoever didn't see which card left a hand or a player's pile can no longer tell which of the
/// cards that they knew are still there. A pile's holder can, and a face-up card stays in sight.
fn forget_remaining_cards(state: &mut State, moved: &Moved) {
    let still_knowing = match moved.from {
        Place::Hand(_) => moved.seen_by,
        Place::Pile(holder, _) => moved.seen_by.with(holder),
        _ => return,
    };
    if still_knowing == Seats::ALL {
        return;
    }
    for id in CardIds::from_slice(state.cards_at(moved.from)) {
        if !state.is_face_up(id) {
            let card = state.card_mut(id);
            card.seen_by = card.seen_by.intersection(still_knowing);
        }
    }
}

/// Packs a move into one number for the game's digest: the card, then a byte for its new zone, then
/// a byte for its new holder, counted from 1.
fn digest_value(moved: &Moved) -> u64 {
    let card = u64::from(moved.card.0);
    let zone = moved.to.zone() as u64;
    let holder = moved.to.holder().map_or(0, |seat| u64::from(seat.0) + 1);
    card << 16 | zone << 8 | holder
}

/// The cards that have just entered the draw pile lie on top, with the last highest. This puts the
/// first highest, and then takes them to the bottom if the options say so.
fn order_draw_pile(state: &mut State, moves: &[Moved], options: MoveOptions) {
    let count = moves
        .iter()
        .filter(|moved| moved.to == Place::DrawPile)
        .count();
    let first = state.draw_pile.len() - count;
    state.draw_pile[first..].reverse();
    if options.bottom {
        state.draw_pile.rotate_right(count);
    }
}
