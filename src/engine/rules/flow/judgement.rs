//! Judgement, and the replacing of its card.

use super::card_use::AfterResponse;
use crate::base::Seat;
use crate::engine::rules::{Flow, Game, LogEvent, MoveOptions};
use crate::engine::state::{Card, CardId, Event, EventId, EventKind, Place, Reason, Timing};

impl Game {
    /// Returns the final card as the judging player sees it. With `keep` it stays in the
    /// processing zone for the caller.
    pub fn judge(&self, seat: Seat, keep: bool) -> Flow<Option<Card>> {
        if !self.is_alive(seat) {
            return Ok(None);
        }
        let event = Event {
            name: self.cause(),
            skill: self.causing_skill(),
            ..Event::new(EventKind::Judgement, seat)
        };
        self.scoped(event, |id| {
            self.fire(Timing::JudgeStart, id)?;
            self.reveal_judgement_card(id, seat)?;
            self.fire(Timing::Judging, id)?;
            self.refresh_judgement_card(id, seat);
            self.fire(Timing::Judged, id)?;
            let result = self.judgement_card(id);
            if keep
                && let Some(card) = &result
                && self.is_in_processing(card)
            {
                self.keep_until(&card.parts, self.outer_scope());
            }
            Ok(result)
        })
    }

    fn judgement_card(&self, id: EventId) -> Option<Card> {
        self.event(id, |judgement| judgement.card.clone())
    }

    fn reveal_judgement_card(&self, id: EventId, seat: Seat) -> Flow {
        let top = self.top_cards(1)?;
        let options = MoveOptions {
            by: Some(seat),
            unpreventable: true,
            ..self.move_options(Reason::Judge)
        };
        self.move_to(&top, Place::Processing, options)?;
        self.set_judgement_card(id, top[0], None);
        Ok(())
    }

    /// What the card counts as may have changed since it was revealed.
    fn refresh_judgement_card(&self, id: EventId, seat: Seat) {
        if let Some(revealed) = self.judgement_card(id)
            && let [card] = revealed.parts[..]
            && self.card_as_seen_by(seat, card) != revealed
        {
            self.set_judgement_card(id, card, None);
        }
    }

    fn set_judgement_card(&self, id: EventId, card: CardId, replaced_by: Option<Seat>) {
        let Some(player) = self.event(id, |judgement| judgement.player) else {
            return;
        };
        let card = self.card_as_seen_by(player, card);
        self.log(|| LogEvent::Judgement {
            player,
            card: card.face(),
            cause: self.event(id, |judgement| judgement.name),
            by: replaced_by,
        });
        self.edit_event(id, |judgement| judgement.card = Some(card));
    }

    /// Playing the replacement counts as a response. The old card is discarded, or with `take_old`
    /// goes to the player who replaced it.
    pub fn replace_judgement(&self, id: EventId, by: Seat, card: CardId, take_old: bool) -> Flow {
        let old = self.judgement_card(id);
        self.respond(by, &self.card(card), AfterResponse::KeepUntil(Some(id)))?;
        self.set_judgement_card(id, card, Some(by));
        if let Some(old) = old
            && self.is_in_processing(&old)
            && old.parts[..] != [card]
        {
            if take_old {
                self.move_to(&old.parts, Place::Hand(by), self.move_options(Reason::Take))?;
            } else {
                self.move_to(
                    &old.parts,
                    Place::DiscardPile,
                    self.move_options(Reason::Judge),
                )?;
            }
        }
        Ok(())
    }
}
