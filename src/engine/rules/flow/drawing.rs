//! The draw pile: drawing from it, and reshuffling when it runs short.

use crate::base::{Seat, Seats};
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions};
use crate::engine::state::{
    CardId, CardIds, Detail, Ending, Event, EventId, EventKind, Place, Reason, Timing,
};

impl Game {
    /// The top cards, first on top, after a reshuffle if there are too few. If even that fails, the game is a draw.
    pub fn top_cards(&self, count: usize) -> Flow<CardIds> {
        let short = || self.read(|state| state.draw_pile.len() < count);
        while short()
            && self.read(|state| state.draw_pile.len() + state.discard_pile.len() >= count)
        {
            self.reshuffle()?;
        }
        if short() {
            return Err(self.finish(Ending::OutOfCards, Seats::NONE));
        }
        Ok(self.read(|state| state.draw_pile.iter().rev().take(count).copied().collect()))
    }

    fn reshuffle(&self) -> Flow {
        self.write(|state| {
            let mut cards = std::mem::take(&mut state.discard_pile);
            state.random.shuffle(&mut cards);
            for &id in &cards {
                let card = state.card_mut(id);
                (card.place, card.seen_by) = (Place::DrawPile, Seats::NONE);
            }
            state.draw_pile.splice(0..0, cards);
        });
        self.notify(|| LogEvent::Reshuffle);
        self.announce(Timing::Reshuffled, Event::new(EventKind::Moment, None))
            .map(drop)
    }

    pub fn draw(&self, seat: Seat, mut count: i32) -> Flow<CardIds> {
        let event = Event {
            amount: count,
            skill: self.causing_skill(),
            ..Event::new(EventKind::Draw, seat)
        };
        if count > 0 && self.is_alive(seat) && self.is_awaited(Timing::Drawing, &event) {
            count = self.settled_amount(self.announce(Timing::Drawing, event)?);
        }
        if count <= 0 || !self.is_alive(seat) {
            return Ok(CardIds::new());
        }
        let cards = self.top_cards(count as usize)?;
        self.move_to(
            &cards,
            Place::Hand(seat),
            MoveOptions {
                by: Some(seat),
                ..self.how(Reason::Draw)
            },
        )
    }

    /// Where a skill at `cards_moving` took cards that were about to be drawn, as by judging, the next ones are drawn.
    pub fn make_up_draw(&self, id: EventId) -> Flow {
        let drawn: CardIds = self.event(id, |event| {
            event
                .moves()
                .iter()
                .filter(|moved| moved.from == Place::DrawPile)
                .map(|moved| moved.card)
                .collect()
        });
        let is_gone = |card: &CardId| self.read(|state| state.card(*card).place != Place::DrawPile);
        if self.is_stopped(id) || !drawn.iter().any(is_gone) {
            return Ok(());
        }
        let mut spare = self
            .top_cards(drawn.len())?
            .into_iter()
            .filter(|card| !drawn.contains(card));
        let gone: CardIds = drawn.iter().copied().filter(is_gone).collect();
        self.edit(id, |event| {
            if let Detail::Move(moves) = &mut event.detail {
                for moved in moves.iter_mut().filter(|moved| gone.contains(&moved.card)) {
                    moved.card = spare.next().unwrap_or(moved.card);
                }
            }
        });
        Ok(())
    }
}
