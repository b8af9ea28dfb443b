//! Letting players give their hands back for new ones.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{Action, Answer, Flow, Game, Gather, LogEvent, Offer, Question, Topic};
use crate::engine::state::{Place, Reason, SeatList};

impl Question {
    pub fn redraw_prompt() -> Name {
        name!("redraw_hand")
    }

    /// Whether it asks if the player gives their hand back for a new one.
    pub fn is_redraw(&self) -> bool {
        self.topic == Topic::Confirm && self.prompt == Some(Question::redraw_prompt())
    }
}

impl Game {
    /// Asks those of `seats` who have a hand, all at once, whether to redraw it, and returns those
    /// who did. Like the deal it is no move event, so it triggers no skill about moving cards.
    pub fn offer_redraw(&self, seats: Seats) -> Flow<SeatList> {
        let answered = self.gather(Gather::All, || self.redraw_questions(seats))?;
        let mut returned_counts = Vec::new();
        for (question, answer) in answered {
            if answer != Answer::Decline {
                returned_counts.push((question.seat, self.return_hand(question.seat)));
            }
        }
        if !returned_counts.is_empty() {
            self.shuffle_draw_pile();
        }
        for &(seat, count) in &returned_counts {
            self.deal_cards(seat, count)?;
        }
        Ok(returned_counts.iter().map(|(seat, _)| *seat).collect())
    }

    fn redraw_questions(&self, seats: Seats) -> Vec<Question> {
        let Some(context) = self.handler_context() else {
            return Vec::new();
        };
        let mut questions = Vec::new();
        for seat in self.read(|state| state.action_order()) {
            if seats.contains(seat) && !self.cards_at(Place::Hand(seat)).is_empty() {
                let offers = vec![Offer::new(Action::Confirm(context.script))];
                questions.push(Question {
                    prompt: Some(Question::redraw_prompt()),
                    ..self.question(seat, Topic::Confirm, offers)
                });
            }
        }
        questions
    }

    /// Puts a hand in the draw pile, and returns how many cards it had.
    fn return_hand(&self, seat: Seat) -> usize {
        let cards = self.cards_at(Place::Hand(seat));
        self.write(|state| {
            for &card in &cards {
                state.relocate(card, Place::DrawPile);
            }
        });
        self.log(|| LogEvent::Move {
            from: Place::Hand(seat),
            to: Place::DrawPile,
            reason: Reason::Swap,
            by: Some(seat),
            bottom: false,
            is_scripted: false,
            count: cards.len(),
            cards: Vec::new(),
            seen_by: Seats::NONE,
        });
        cards.len()
    }

    fn shuffle_draw_pile(&self) {
        self.write(|state| {
            let mut cards = std::mem::take(&mut state.draw_pile);
            state.random.shuffle(&mut cards);
            for &card in &cards {
                state.card_mut(card).seen_by = Seats::NONE;
            }
            state.draw_pile = cards;
        });
    }
}
