//! From the deal to the first turn: generals, kingdoms and opening hands.

use super::setup::{OPENING_HAND, draw_general};
use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{
    Answer, Flow, Game, Gather, HandlerContext, LogEvent, Question, SelectionRule, Topic,
};
use crate::engine::state::{Event, EventKind, Place, Reason, Stage, Timing};

/// How many generals each player chooses from, unless the mode has its own way.
const GENERALS_OFFERED: usize = 3;

/// The generals that one player chooses from.
struct GeneralOffer {
    seat: Seat,
    options: Vec<Name>,
    /// The first option, until the player picks another.
    picked: Option<Name>,
}

impl Game {
    pub fn set_up(&self, choose_generals: bool) -> Flow {
        let order = self.read(|state| state.order.clone());
        if choose_generals {
            self.let_players_choose_generals(&order)?;
        }
        // Whoever still has no general is offered just one, and so gets it without being asked.
        self.offer_generals(&order, &[], 1)?;
        for &seat in &order {
            self.reveal_general(seat)?;
        }
        let moment = || Event::new(EventKind::Moment, None);
        self.announce(Timing::GeneralsRevealed, moment())?;
        for &seat in &order {
            self.deal_opening_hand(seat)?;
        }
        self.write(|state| state.stage = Stage::BetweenTurns);
        self.announce(Timing::GameStart, moment())?;
        Ok(())
    }

    fn let_players_choose_generals(&self, order: &[Seat]) -> Flow {
        if let Some((script, handler)) = self.read(|state| self.book.general_chooser(state)) {
            self.call(HandlerContext::new(script, order[0]), handler, &[]);
        } else {
            self.offer_generals(order, &[], GENERALS_OFFERED)?;
        }
        self.proceed()
    }

    pub(super) fn reveal_general(&self, seat: Seat) -> Flow {
        if self.is_concealed(seat) {
            self.log(|| LogEvent::Concealment {
                player: seat,
                concealed: true,
            });
            return Ok(());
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
        let cards = self.top_cards(self.final_amount(id) as usize)?;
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

    /// The generals in play that no seat has, openly or concealed.
    pub fn unused_generals(&self) -> Vec<Name> {
        self.read(|state| {
            let mut generals = state.general_pool.to_vec();
            for player in &state.players {
                generals.retain(|general| player.true_general() != Some(*general));
            }
            generals
        })
    }

    /// Those of `seats` who have no general yet pick one in secret, each from `always` and up to
    /// `count` random others.
    pub fn offer_generals(&self, seats: &[Seat], always: &[Name], count: usize) -> Flow {
        let mut seats = seats.to_vec();
        seats.retain(|seat| self.read(|state| state.player(*seat).true_general().is_none()));
        if seats.is_empty() {
            return Ok(());
        }
        let mut offers = self.deal_general_offers(&seats, always, count);
        let answered = self.gather(Gather::All, || self.general_questions(&offers))?;
        for (question, answer) in answered {
            if let Answer::Take { selection, .. } = answer
                && let Some(offer) = offers.iter_mut().find(|offer| offer.seat == question.seat)
            {
                offer.picked = selection.option;
            }
        }
        for offer in offers {
            if let Some(general) = offer.picked {
                self.write(|state| self.book.deal_general(state, offer.seat, general, None));
            }
        }
        self.refresh_listeners();
        Ok(())
    }

    fn deal_general_offers(
        &self,
        seats: &[Seat],
        always: &[Name],
        count: usize,
    ) -> Vec<GeneralOffer> {
        let mut bag = self.unused_generals();
        bag.retain(|general| !always.contains(general));
        // Everybody gets as many as the others, and at least one option even if generals repeat.
        let mut count = count.min(bag.len() / seats.len());
        if always.is_empty() {
            count = count.max(1);
        }
        let mut offers = Vec::new();
        for &seat in seats {
            let mut options = always.to_vec();
            for _ in 0..count {
                let drawn = self
                    .write(|state| draw_general(&mut bag, &state.general_pool, &mut state.random));
                if let Some(general) = drawn {
                    options.push(general);
                }
            }
            offers.push(GeneralOffer {
                seat,
                picked: options.first().copied(),
                options,
            });
        }
        offers
    }

    /// A question for each player who has more than one option.
    fn general_questions(&self, offers: &[GeneralOffer]) -> Vec<Question> {
        let mut questions = Vec::new();
        for offer in offers {
            if offer.options.len() > 1 {
                let rule = SelectionRule {
                    options: offer.options.clone(),
                    ..SelectionRule::default()
                };
                questions.push(self.mandatory_question(offer.seat, Topic::General, &rule));
            }
        }
        questions
    }
}
