//! The draw pile: drawing from it, and reshuffling when it runs short.

use crate::base::{Seat, Seats};
use crate::engine::rules::{Flow, Game, LogEvent, Modifier, MoveOptions, Query};
use crate::engine::state::{
    CardIds, Detail, Ending, Event, EventId, EventKind, Place, Reason, Timing,
};

impl Game {
    /// The top cards of the draw pile, topmost first, after a reshuffle if there are too few. If
    /// the discard pile can't make up the number either, the game is a draw.
    pub fn top_cards(&self, count: usize) -> Flow<CardIds> {
        self.stock_draw_pile(count)?;
        Ok(self.read(|state| state.draw_pile.iter().rev().take(count).copied().collect()))
    }

    /// The cards that a draw takes, in the order in which it takes them.
    fn cards_to_draw(&self, count: usize, from_bottom: bool) -> Flow<CardIds> {
        if !from_bottom {
            return self.top_cards(count);
        }
        self.stock_draw_pile(count)?;
        Ok(self.read(|state| state.draw_pile.iter().take(count).copied().collect()))
    }

    fn stock_draw_pile(&self, count: usize) -> Flow {
        // Skills that are set off by a reshuffle can take cards, so one may not be enough.
        while self.read(|state| state.draw_pile.len()) < count {
            let available = self.read(|state| state.draw_pile.len() + state.discard_pile.len());
            if available < count {
                return Err(self.finish(Ending::OutOfCards, Seats::NONE));
            }
            self.reshuffle()?;
        }
        Ok(())
    }

    /// Shuffles the discard pile and puts it under the draw pile.
    fn reshuffle(&self) -> Flow {
        self.write(|state| {
            let mut cards = std::mem::take(&mut state.discard_pile);
            state.random.shuffle(&mut cards);
            for &id in &cards {
                let card = state.card_mut(id);
                card.place = Place::DrawPile;
                card.seen_by = Seats::NONE;
            }
            state.draw_pile.splice(0..0, cards);
        });
        self.log(|| LogEvent::Reshuffle);
        self.announce(Timing::Reshuffled, Event::new(EventKind::Moment, None))?;
        Ok(())
    }

    /// Returns the cards that were drawn. Skills may change how many.
    pub fn draw(&self, seat: Seat, count: i32) -> Flow<CardIds> {
        let from_bottom = false;
        self.draw_from_end(seat, count, from_bottom)
    }

    /// Like [`Game::draw`]. A modifier may have them draw from the bottom in any case.
    pub fn draw_from_end(&self, seat: Seat, mut count: i32, from_bottom: bool) -> Flow<CardIds> {
        let event = Event {
            amount: count,
            skill: self.causing_skill(),
            ..Event::new(EventKind::Draw, seat)
        };
        if count > 0 && self.is_alive(seat) && self.could_trigger(Timing::Drawing, &event) {
            let id = self.announce(Timing::Drawing, event)?;
            count = self.final_amount(id);
        }
        if count <= 0 || !self.is_alive(seat) {
            return Ok(CardIds::new());
        }
        let from_bottom =
            from_bottom || self.modifier_applies(Modifier::DrawsFromBottom, &Query::about(seat));
        let cards = self.cards_to_draw(count as usize, from_bottom)?;
        let options = MoveOptions {
            by: Some(seat),
            from_bottom,
            ..self.move_options(Reason::Draw)
        };
        self.move_to(&cards, Place::Hand(seat), options)
    }

    /// A skill at `cards_moving` may take cards that were about to be drawn, as by judging. This
    /// puts the next cards of the draw pile in their place in the move.
    pub(super) fn refill_draw(&self, id: EventId, from_bottom: bool) -> Flow {
        if self.is_stopped(id) {
            return Ok(());
        }
        let planned: CardIds = self.event(id, |event| {
            let moves = event.moves().iter();
            moves
                .filter(|moved| moved.from == Place::DrawPile)
                .map(|moved| moved.card)
                .collect()
        });
        let is_there = |card| self.place_of(card) == Place::DrawPile;
        if planned.iter().all(|card| is_there(*card)) {
            return Ok(());
        }

        let next = self.cards_to_draw(planned.len(), from_bottom)?;
        let mut substitutes = next.into_iter().filter(|card| !planned.contains(card));
        // This is worked out only now, because a reshuffle may have brought cards back.
        let mut missing = planned.clone();
        missing.retain(|card| !is_there(*card));
        self.edit_event(id, |event| {
            let Detail::Move(moves) = &mut event.detail else {
                return;
            };
            for moved in moves {
                if missing.contains(&moved.card) {
                    moved.card = substitutes.next().unwrap_or(moved.card);
                }
            }
        });
        Ok(())
    }
}
