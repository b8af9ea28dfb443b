//! Pindian: two players compare the ranks of secretly picked cards.

use std::cmp::Ordering;

use crate::base::Seat;
use crate::engine::rules::{
    Answer, CardSelection, Flow, Game, Gather, LogEvent, MoveOptions, Pool, Topic,
};
use crate::engine::state::{
    Card, CardIds, Detail, Event, EventId, EventKind, Place, Reason, Timing, Zones,
};

impl Game {
    pub fn can_pindian(&self, challenger: Seat, opponent: Seat) -> bool {
        challenger != opponent
            && [challenger, opponent]
                .iter()
                .all(|seat| self.is_alive(*seat) && !self.cards_at(Place::Hand(*seat)).is_empty())
    }

    /// The cards stay in the processing zone until the calling skill ends, so that its outcome can take them.
    pub fn pindian(&self, challenger: Seat, opponent: Seat) -> Flow<Option<EventId>> {
        if !self.can_pindian(challenger, opponent) {
            return Ok(None);
        }
        let seats = [challenger, opponent];
        let detail = Detail::Pindian {
            cards: Vec::new(),
            winner: None,
        };
        let event = Event {
            source: Some(challenger),
            skill: self.causing_skill(),
            detail,
            ..Event::new(EventKind::Pindian, opponent)
        };
        self.scoped(event, |id| {
            self.fire(Timing::PindianStart, id)?;
            if !self.can_pindian(challenger, opponent) {
                return Ok(None);
            }
            let selection = CardSelection::new(1, 1, Pool::Own(Zones::HAND, None)).into();
            let questions = || {
                seats
                    .map(|seat| self.choice_question(seat, Topic::Pindian, &selection, false))
                    .into()
            };
            let picked = |(_, answer)| {
                if let Answer::Take { choice, .. } = answer {
                    choice.cards
                } else {
                    CardIds::new()
                }
            };
            let ids: CardIds = self
                .gather(Gather::All, questions)?
                .into_iter()
                .flat_map(picked)
                .collect();
            let cards: Vec<Card> = ids.iter().map(|id| self.card(*id)).collect();
            self.edit(id, |event| {
                event.detail = Detail::Pindian {
                    cards,
                    winner: None,
                }
            });
            self.move_to(
                &ids,
                Place::Processing,
                MoveOptions {
                    unpreventable: true,
                    ..self.how(Reason::Pindian)
                },
            )?;
            self.fire(Timing::PindianShown, id)?;
            self.edit(id, |event| {
                if let Detail::Pindian { cards, winner } = &mut event.detail
                    && let [first, second] = &cards[..]
                {
                    *winner = match first.rank.cmp(&second.rank) {
                        Ordering::Greater => Some(challenger),
                        Ordering::Less => Some(opponent),
                        Ordering::Equal => None,
                    };
                }
            });
            if let Detail::Pindian { cards, winner } = self.event(id, |event| event.detail.clone())
            {
                self.notify(|| LogEvent::Pindian {
                    players: seats,
                    cards: cards.iter().map(Card::face).collect(),
                    winner,
                });
            }
            self.fire(Timing::PindianDone, id)?;
            self.keep_until(&ids, self.outer_scope());
            Ok(Some(id))
        })
    }
}
