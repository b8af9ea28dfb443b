//! Moving and showing cards. A move is planned here and shown to skills, which may change it,
//! before `move_execution` carries it out.

use smallvec::SmallVec;

use crate::base::{Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions};
use crate::engine::state::{
    Card, CardId, CardIds, Detail, Event, EventId, EventKind, Lasts, Moved, Place, Reason, State,
    Timing,
};

impl Game {
    /// The options for a move that the running script causes.
    pub fn move_options(&self, reason: Reason) -> MoveOptions {
        MoveOptions {
            by: self.acting_player(),
            skill: self.causing_skill(),
            ..MoveOptions::new(reason)
        }
    }

    /// Like [`Game::move_cards`], for cards that all go to one place.
    pub fn move_to(&self, cards: &[CardId], to: Place, options: MoveOptions) -> Flow<CardIds> {
        match cards {
            [] => Ok(CardIds::new()),
            [card] => self.move_cards(&[(*card, to)], options),
            _ => {
                let moves: SmallVec<[_; 8]> = cards.iter().map(|card| (*card, to)).collect();
                self.move_cards(&moves, options)
            }
        }
    }

    /// Moves cards as one event, leaving out those that can't go, and returns those that went.
    pub fn move_cards(&self, moves: &[(CardId, Place)], options: MoveOptions) -> Flow<CardIds> {
        let scope = self.innermost_scope();
        let mut planned = self.write(|state| plan_moves(state, moves, options, scope));
        if planned.is_empty() {
            return Ok(CardIds::new());
        }
        let replaced = self.plan_replacements(&mut planned);
        let event = Event {
            source: options.by,
            skill: options.skill,
            detail: Detail::Move(planned),
            ..Event::new(EventKind::Move, None)
        };
        self.during(event, |id| {
            if !options.unpreventable {
                self.fire(Timing::CardsMoving, id)?;
            }
            if options.reason == Reason::Draw {
                self.refill_draw(id, options.from_bottom)?;
            }
            let executed = self.execute_move(id, &replaced, options, scope);
            if !executed.cards.is_empty() {
                self.fire(Timing::CardsMoved, id)?;
            }
            for (seat, card) in executed.unequipped {
                self.announce_unequipped(seat, card)?;
            }
            Ok(executed.cards)
        })
    }

    /// Puts at the front of the plan the equipment that it would replace, so that skills see that
    /// go and can send it elsewhere. Returns those cards.
    fn plan_replacements(&self, planned: &mut Vec<Moved>) -> CardIds {
        let mut replaced = CardIds::new();
        for position in 0..planned.len() {
            // Each insertion has pushed the original moves back by one.
            let moved = &planned[position + replaced.len()];
            if let Some(removal) = self.removal_for(moved)
                && !is_planned(planned, removal.card)
            {
                planned.insert(0, removal);
                replaced.push(removal.card);
            }
        }
        replaced
    }

    fn announce_unequipped(&self, seat: Seat, card: CardId) -> Flow {
        let card = self.printed_card(card);
        let lost_listeners = self.listeners_of_lost_equipment(seat, card.kind);
        let event = Event {
            card: Some(card),
            ..Event::new(EventKind::Change, seat)
        };
        self.during(event, |id| {
            self.fire_with(Timing::Unequipped, id, &lost_listeners)
        })
    }

    /// Puts equipment in its slot or a delayed trick in the judgement zone, and returns whether it
    /// arrived.
    pub fn place_card(&self, seat: Seat, card: &Card, options: MoveOptions) -> Flow<bool> {
        let to = match self.book.card(card.kind).card_type {
            CardType::DelayedTrick => Place::Delayed(seat),
            _ => Place::Equipment(seat),
        };
        // Of a trick that is made of several cards, the first stands for it.
        let Some(&first_part) = card.parts.first() else {
            return Ok(false);
        };
        let options = MoveOptions {
            acts_as: Some(card.kind),
            ..options
        };
        let moved = self.move_to(&[first_part], to, options)?;
        Ok(!moved.is_empty())
    }

    /// Both hands first leave face down, so that their loss triggers skills, and are then
    /// delivered.
    pub fn swap_hands(&self, one: Seat, other: Seat) -> Flow<bool> {
        if one == other || !self.is_alive(one) || !self.is_alive(other) {
            return Ok(false);
        }
        let mut deliveries = Vec::new();
        for (from, to) in [(one, other), (other, one)] {
            for card in self.cards_at(Place::Hand(from)) {
                deliveries.push((card, Place::Hand(to)));
            }
        }
        let options = MoveOptions {
            face_down: true,
            ..self.move_options(Reason::Swap)
        };
        let cards: CardIds = deliveries.iter().map(|(card, _)| *card).collect();
        self.move_to(&cards, Place::Processing, options)?;
        deliveries.retain(|(card, _)| self.place_of(*card) == Place::Processing);
        self.move_cards(&deliveries, options)?;
        Ok(true)
    }

    /// Lets players know cards where they lie, without an entry in the log.
    pub fn make_known(&self, cards: &[CardId], viewers: Seats) {
        self.write(|state| {
            for &id in cards {
                let card = state.card_mut(id);
                card.seen_by = card.seen_by.union(viewers);
            }
        });
    }

    /// Lays those of the cards that are in a player's hand face up, until they leave it or `lasts`
    /// is over. Returns whether any wasn't face up yet.
    pub fn turn_face_up(&self, seat: Seat, cards: &[CardId], lasts: Lasts) -> bool {
        let mut turned = CardIds::from_slice(cards);
        turned.retain(|card| self.place_of(*card) == Place::Hand(seat));
        turned.retain(|card| !self.read(|state| state.is_face_up(*card)));
        if turned.is_empty() || self.read(|state| state.has_lapsed(lasts)) {
            return false;
        }
        let lasts = self.register_expiry(lasts);
        for &card in &turned {
            self.write(|state| state.turn_face_up(card, lasts));
        }
        self.show(Some(seat), &turned, Seats::ALL);
        true
    }

    /// Shows cards where they lie. `seat` is the player who shows them.
    pub fn show(&self, seat: Option<Seat>, cards: &[CardId], seen_by: Seats) {
        self.make_known(cards, seen_by);
        self.log(|| LogEvent::Show {
            player: seat,
            count: cards.len(),
            cards: self.printed_faces(cards),
            seen_by,
        });
    }
}

/// Plans the moves that make sense. A card that is in the processing zone already and is sent
/// there doesn't move, but is handed over to `scope` at once.
fn plan_moves(
    state: &mut State,
    moves: &[(CardId, Place)],
    options: MoveOptions,
    scope: Option<EventId>,
) -> Vec<Moved> {
    let mut planned = Vec::with_capacity(moves.len());
    for &(card, to) in moves {
        let from = state.card(card).place;
        if from == Place::Processing && to == Place::Processing {
            let card = state.card_mut(card);
            card.kept_by = scope;
            if !options.face_down {
                card.seen_by = Seats::ALL;
            }
            continue;
        }
        // A card can move within the draw pile, to its top or bottom.
        let goes_somewhere = to != from || to == Place::DrawPile;
        let can_receive = to.holder().is_none_or(|seat| state.player(seat).is_alive());
        if goes_somewhere && can_receive && !is_planned(&planned, card) {
            planned.push(Moved {
                card,
                from,
                to,
                reason: options.reason,
                seen_by: Seats::NONE,
                equipping: options.equipping,
            });
        }
    }
    planned
}

fn is_planned(planned: &[Moved], card: CardId) -> bool {
    planned.iter().any(|moved| moved.card == card)
}
