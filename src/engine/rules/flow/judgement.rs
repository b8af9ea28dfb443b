//! Judgement and retrial.

use crate::base::Seat;
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions};
use crate::engine::state::{Card, CardId, Event, EventId, EventKind, Place, Reason, Timing};

impl Game {
    /// Returns the final card as the judging player sees it. With `keep` it stays in the processing zone for the caller.
    pub fn judge(&self, seat: Seat, keep: bool) -> Flow<Option<Card>> {
        if !self.is_alive(seat) {
            return Ok(None);
        }
        let cause = self.cause();
        self.scoped(
            Event {
                name: cause,
                skill: self.causing_skill(),
                ..Event::new(EventKind::Judgement, seat)
            },
            |id| {
                self.fire(Timing::JudgeStart, id)?;
                let top = self.top_cards(1)?;
                self.move_to(
                    &top,
                    Place::Processing,
                    MoveOptions {
                        by: Some(seat),
                        unpreventable: true,
                        ..self.how(Reason::Judge)
                    },
                )?;
                self.set_judgement_card(id, top[0], None);
                self.fire(Timing::Judging, id)?;
                self.fix_result(id, seat);
                self.fire(Timing::Judged, id)?;
                let card = self.event(id, |judgement| judgement.card.clone());
                if let Some(card) = card
                    .as_ref()
                    .filter(|card| keep && self.is_in_processing(card))
                {
                    self.keep_until(&card.parts, self.outer_scope());
                }
                Ok(card)
            },
        )
    }

    /// What the card counts as may have changed since it was revealed.
    fn fix_result(&self, id: EventId, seat: Seat) {
        let Some(shown) = self.event(id, |judgement| judgement.card.clone()) else {
            return;
        };
        if let [card] = shown.parts[..]
            && self.seen_through(seat, self.printed(card)) != shown
        {
            self.set_judgement_card(id, card, None);
        }
    }

    fn set_judgement_card(&self, id: EventId, card: CardId, by: Option<Seat>) {
        let (Some(player), cause) = self.event(id, |judgement| (judgement.player, judgement.name))
        else {
            return;
        };
        let card = self.seen_through(player, self.printed(card));
        self.notify(|| LogEvent::Judgement {
            player,
            card: card.face(),
            cause,
            by,
        });
        self.edit(id, |judgement| judgement.card = Some(card));
    }

    /// The replacement is a response. The old card is discarded, or with `take_old` goes to the player who replaced it.
    pub fn replace_judgement(&self, id: EventId, by: Seat, card: CardId, take_old: bool) -> Flow {
        let old = self.event(id, |judgement| judgement.card.clone());
        self.respond(by, &self.card(card), Some(Some(id)))?;
        self.set_judgement_card(id, card, Some(by));
        let Some(old) = old.filter(|old| self.is_in_processing(old) && old.parts[..] != [card])
        else {
            return Ok(());
        };
        let (to, reason) = if take_old {
            (Place::Hand(by), Reason::Take)
        } else {
            (Place::DiscardPile, Reason::Judge)
        };
        self.move_to(&old.parts, to, self.how(reason)).map(drop)
    }
}
