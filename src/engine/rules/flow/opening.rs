//! From the deal to the first turn: generals, kingdoms and opening hands.

use super::setup::OPENING_HAND;
use crate::base::{Seat, Seats};
use crate::engine::rules::{Flow, Game, LogEvent};
use crate::engine::state::{Event, EventKind, Opening, Place, Reason, Stage, Timing};

impl Game {
    pub fn set_up(&self, opening: Opening) -> Flow {
        let order = self.read(|state| state.order.clone());
        self.choose_generals(opening, &order)?;
        self.note_starting_generals();
        self.set_table()?;
        for &seat in &order {
            self.reveal_general(seat)?;
        }
        let moment = || Event::new(EventKind::Moment, None);
        self.announce(Timing::GeneralsRevealed, moment())?;
        for &seat in &order {
            self.deal_opening_hand(seat)?;
        }
        if self.is_heeded_at_all(Timing::HandsDealt) {
            self.announce(Timing::HandsDealt, moment())?;
        }
        // Handlers may have made more since the generals were chosen.
        self.put_away_general_piles();
        self.write(|state| state.stage = Stage::BetweenTurns);
        self.announce(Timing::GameStart, moment())?;
        self.note_starting_order();
        Ok(())
    }

    pub(super) fn reveal_general(&self, seat: Seat) -> Flow {
        if self.is_concealed(seat) {
            self.log(|| LogEvent::Concealment {
                player: seat,
                concealed: true,
            });
            return Ok(());
        }
        if self.read(|state| state.player(seat).has_deputy_or_hidden()) {
            self.log_pair(seat);
            return self.settle_kingdom(seat);
        }
        self.log(|| LogEvent::Attribute {
            player: seat,
            attribute: name!("general"),
            value: self.read(|state| state.player(seat).general),
        });
        self.settle_kingdom(seat)
    }

    /// Asks which kingdom a player counts as, if their general has several, or one that becomes
    /// another.
    pub(super) fn settle_kingdom(&self, seat: Seat) -> Flow {
        let content = &self.book.content;
        let own_kingdom = self.read(|state| state.player(seat).kingdom);
        let general = self.read(|state| content.generals.get(state.player(seat).general?));
        let choices = match (own_kingdom, general) {
            (Some(kingdom), _) => content.kingdom_choices(&[kingdom]),
            (None, Some(general)) => content.kingdom_choices(&general.kingdoms),
            (None, None) => Vec::new(),
        };
        if choices == own_kingdom.as_slice() {
            return Ok(());
        }
        let optional = false;
        let secret = false;
        if let Some(chosen) = self.choose_option(seat, choices, optional, secret, None)? {
            self.write(|state| state.player_mut(seat).kingdom = Some(chosen));
        }
        Ok(())
    }

    /// The deal is no move event, so it triggers no skill about moving cards.
    pub(super) fn deal_opening_hand(&self, seat: Seat) -> Flow {
        let event = Event {
            amount: OPENING_HAND,
            ..Event::new(EventKind::Draw, seat)
        };
        let id = self.announce(Timing::InitialCards, event)?;
        if self.is_dead(seat) {
            return Ok(());
        }
        self.deal_cards(seat, self.final_amount(id) as usize)
    }

    pub(super) fn deal_cards(&self, seat: Seat, count: usize) -> Flow {
        let cards = self.top_cards(count)?;
        self.write(|state| {
            for &card in &cards {
                state.relocate(card, Place::Hand(seat));
            }
        });
        let seen_by = if self.is_hand_hidden(seat) {
            Seats::NONE
        } else {
            seat.into()
        };
        self.make_known(&cards, seen_by);
        self.log(|| LogEvent::Move {
            from: Place::DrawPile,
            to: Place::Hand(seat),
            reason: Reason::Draw,
            by: Some(seat),
            bottom: false,
            is_scripted: false,
            count: cards.len(),
            cards: self.printed_faces(&cards),
            seen_by,
        });
        Ok(())
    }
}
