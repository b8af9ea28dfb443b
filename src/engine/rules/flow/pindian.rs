//! Pindian: players compare the ranks of secretly picked cards.

use crate::base::{Seat, Seats};
use crate::engine::rules::{
    Answer, CardSelection, Flow, Game, Gather, LogEvent, MoveOptions, Pool, SelectionRule, Topic,
};
use crate::engine::state::{
    Card, CardId, CardIds, Detail, Event, EventId, EventKind, Place, Reason, SeatList, Timing,
    Zones,
};

impl Game {
    pub fn can_pindian(&self, challenger: Seat, opponent: Seat) -> bool {
        let has_card = |seat| self.is_alive(seat) && !self.cards_at(Place::Hand(seat)).is_empty();
        challenger != opponent && has_card(challenger) && has_card(opponent)
    }

    /// Those of the players whom the challenger can have a pindian with, each once.
    fn able_opponents(&self, challenger: Seat, players: &[Seat]) -> SeatList {
        let mut opponents = SeatList::new();
        for &seat in players {
            if self.can_pindian(challenger, seat) && !opponents.contains(&seat) {
                opponents.push(seat);
            }
        }
        opponents
    }

    /// Returns the event, if the pindian took place. The cards stay in the processing zone until
    /// the calling skill ends, so that its outcome can take them.
    ///
    /// The challenger plays one card, however many opponents there are. Unless the pindian
    /// `is_joint`, it has a result against each.
    pub fn pindian(
        &self,
        challenger: Seat,
        opponents: &[Seat],
        is_joint: bool,
    ) -> Flow<Option<EventId>> {
        let opponents = self.able_opponents(challenger, opponents);
        if opponents.is_empty() {
            return Ok(None);
        }
        let event = self.pindian_event(challenger, &opponents, Vec::new());
        self.scoped(event, |id| {
            self.fire(Timing::PindianStart, id)?;
            let opponents = self.able_opponents(challenger, &opponents);
            if opponents.is_empty() {
                return Ok(None);
            }
            let picked = self.ask_pindian_cards(challenger, &opponents)?;
            let cards = picked.iter().map(|card| self.pindian_card(*card)).collect();
            self.edit_event(id, |event| {
                event.player = opponents.first().copied();
                event.detail = undecided(&opponents, cards);
            });
            // What a reveal brings comes after the cards are put down, and before they are seen.
            let is_revealing = self.has_pending_reveals();
            let options = MoveOptions {
                unpreventable: true,
                face_down: is_revealing,
                ..self.move_options(Reason::Pindian)
            };
            self.move_to(&picked, Place::Processing, options)?;
            if is_revealing {
                self.complete_outer_reveals()?;
                self.make_known(&picked, Seats::ALL);
            }
            self.fire(Timing::PindianShown, id)?;
            self.edit_event(id, decide);
            if is_joint || opponents.len() == 1 {
                self.announce_pindian_result(id)?;
            } else {
                for &opponent in &opponents {
                    self.settle_against(id, challenger, opponent)?;
                }
            }
            self.keep_until(&picked, self.outer_scope());
            Ok(Some(id))
        })
    }

    fn pindian_event(&self, challenger: Seat, opponents: &[Seat], cards: Vec<Card>) -> Event {
        Event {
            source: Some(challenger),
            skill: self.causing_skill(),
            detail: undecided(opponents, cards),
            ..Event::new(EventKind::Pindian, opponents.first().copied())
        }
    }

    /// Asks all the players at once for a hand card. The challenger's comes first.
    fn ask_pindian_cards(&self, challenger: Seat, opponents: &[Seat]) -> Flow<CardIds> {
        let rule = SelectionRule::from(CardSelection::new(1, 1, Pool::Own(Zones::HAND, None)));
        let answered = self.gather(Gather::All, || {
            let players = std::iter::once(&challenger).chain(opponents);
            players
                .map(|seat| self.mandatory_question(*seat, Topic::Pindian, &rule))
                .collect()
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

    /// The result against one of several opponents is a pindian of two, so that skills which know
    /// only that kind work with it.
    fn settle_against(&self, whole: EventId, challenger: Seat, opponent: Seat) -> Flow {
        let cards = self.event(whole, |event| {
            let pair = [challenger, opponent].into_iter();
            pair.filter_map(|seat| event.pindian_card(seat).cloned())
                .collect()
        });
        let mut event = self.pindian_event(challenger, &[opponent], cards);
        decide(&mut event);
        self.during(event, |id| self.announce_pindian_result(id))
    }

    fn announce_pindian_result(&self, id: EventId) -> Flow {
        self.event(id, |event| {
            if let Detail::Pindian { cards, winner, .. } = &event.detail {
                self.log(|| LogEvent::Pindian {
                    players: event.contestants().to_vec(),
                    cards: cards.iter().map(Card::face).collect(),
                    winner: *winner,
                });
            }
        });
        self.fire(Timing::PindianDone, id)
    }
}

fn undecided(opponents: &[Seat], cards: Vec<Card>) -> Detail {
    Detail::Pindian {
        more_opponents: opponents.iter().skip(1).copied().collect(),
        cards,
        winner: None,
    }
}

/// Compares the ranks as skills have left them.
fn decide(event: &mut Event) {
    let highest = event.highest_of(&event.contestants());
    if let Detail::Pindian { winner, .. } = &mut event.detail {
        *winner = highest;
    }
}
