//! Pindian: two players compare the ranks of secretly picked cards.

use std::cmp::Ordering;

use crate::base::Seat;
use crate::engine::rules::{
    Answer, CardSelection, Flow, Game, Gather, LogEvent, MoveOptions, Pool, SelectionRule, Topic,
};
use crate::engine::state::{
    Card, CardId, CardIds, Detail, Event, EventId, EventKind, Place, Reason, Timing, Zones,
};

impl Game {
    pub fn can_pindian(&self, challenger: Seat, opponent: Seat) -> bool {
        let has_card = |seat| self.is_alive(seat) && !self.cards_at(Place::Hand(seat)).is_empty();
        challenger != opponent && has_card(challenger) && has_card(opponent)
    }

    /// Returns the event, if the pindian took place. The cards stay in the processing zone until
    /// the calling skill ends, so that its outcome can take them.
    pub fn pindian(&self, challenger: Seat, opponent: Seat) -> Flow<Option<EventId>> {
        if !self.can_pindian(challenger, opponent) {
            return Ok(None);
        }
        let event = Event {
            source: Some(challenger),
            skill: self.causing_skill(),
            detail: undecided(Vec::new()),
            ..Event::new(EventKind::Pindian, opponent)
        };
        self.scoped(event, |id| {
            self.fire(Timing::PindianStart, id)?;
            if !self.can_pindian(challenger, opponent) {
                return Ok(None);
            }
            let picked = self.ask_pindian_cards(challenger, opponent)?;
            let cards = picked.iter().map(|card| self.pindian_card(*card)).collect();
            self.edit_event(id, |event| event.detail = undecided(cards));
            let options = MoveOptions {
                unpreventable: true,
                ..self.move_options(Reason::Pindian)
            };
            self.move_to(&picked, Place::Processing, options)?;
            self.fire(Timing::PindianShown, id)?;
            self.decide_pindian(id, challenger, opponent);
            self.fire(Timing::PindianDone, id)?;
            self.keep_until(&picked, self.outer_scope());
            Ok(Some(id))
        })
    }

    /// Asks both players at once for a hand card. The challenger's comes first.
    fn ask_pindian_cards(&self, challenger: Seat, opponent: Seat) -> Flow<CardIds> {
        let rule = SelectionRule::from(CardSelection::new(1, 1, Pool::Own(Zones::HAND, None)));
        let answered = self.gather(Gather::All, || {
            vec![
                self.mandatory_question(challenger, Topic::Pindian, &rule),
                self.mandatory_question(opponent, Topic::Pindian, &rule),
            ]
        })?;
        let mut picked = CardIds::new();
        for (_, answer) in answered {
            if let Answer::Take { selection, .. } = answer {
                picked.extend(selection.cards);
            }
        }
        Ok(picked)
    }

    /// A picked card as it will be revealed. That is outside its owner's hand, so it has its printed
    /// name and suit. It competes with the rank that it counts as having for its owner.
    fn pindian_card(&self, id: CardId) -> Card {
        Card {
            rank: self.card(id).rank,
            ..self.printed_card(id)
        }
    }

    /// Compares the ranks as skills have left them, and logs the result.
    fn decide_pindian(&self, id: EventId, challenger: Seat, opponent: Seat) {
        self.edit_event(id, |event| {
            if let Detail::Pindian { cards, winner } = &mut event.detail
                && let [challengers_card, opponents_card] = &cards[..]
            {
                *winner = match challengers_card.rank.cmp(&opponents_card.rank) {
                    Ordering::Greater => Some(challenger),
                    Ordering::Less => Some(opponent),
                    Ordering::Equal => None,
                };
            }
        });
        self.event(id, |event| {
            if let Detail::Pindian { cards, winner } = &event.detail {
                self.log(|| LogEvent::Pindian {
                    players: [challenger, opponent],
                    cards: cards.iter().map(Card::face).collect(),
                    winner: *winner,
                });
            }
        });
    }
}

fn undecided(cards: Vec<Card>) -> Detail {
    Detail::Pindian {
        cards,
        winner: None,
    }
}
