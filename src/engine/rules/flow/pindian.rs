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
        challenger != opponent
            && self.has_pindian_card(challenger)
            && self.has_pindian_card(opponent)
    }

    fn has_pindian_card(&self, seat: Seat) -> bool {
        self.is_alive(seat) && !self.cards_at(Place::Hand(seat)).is_empty()
    }

    /// Puts a card down for a player of a pindian that is starting. It moves at once, so that two
    /// players can each take the top of the draw pile. Returns whether it is their card.
    pub fn supply_pindian_card(&self, id: EventId, seat: Seat, card: CardId) -> Flow<bool> {
        let clashes = |&(pindian, player, supplied): &(EventId, Seat, CardId)| {
            pindian == id && (player == seat || supplied == card)
        };
        if self.run.pindian_supplies.borrow().iter().any(clashes) {
            return Ok(false);
        }
        self.run
            .pindian_supplies
            .borrow_mut()
            .push((id, seat, card));
        let options = MoveOptions {
            unpreventable: true,
            face_down: true,
            ..self.move_options(Reason::Pindian)
        };
        self.move_to(&[card], Place::Processing, options)?;
        let is_down = self.place_of(card) == Place::Processing;
        if is_down {
            self.keep_until(&[card], Some(id));
        }
        Ok(is_down)
    }

    /// The cards that scripts have put down for a pindian, but for any that a skill has taken away.
    fn take_supplied_cards(&self, id: EventId) -> Vec<(Seat, CardId)> {
        let mut supplies = self.run.pindian_supplies.borrow_mut();
        let own = supplies.extract_if(.., |(pindian, ..)| *pindian == id);
        own.map(|(_, seat, card)| (seat, card))
            .filter(|(_, card)| self.place_of(*card) == Place::Processing)
            .collect()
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
            let supplied = self.take_supplied_cards(id);
            let takes_part = |seat: Seat| {
                let is_supplied = supplied_to(&supplied, seat).is_some();
                self.has_pindian_card(seat) || (is_supplied && self.is_alive(seat))
            };
            let mut opponents = opponents.clone();
            opponents.retain(|seat| takes_part(*seat));
            if opponents.is_empty() || !takes_part(challenger) {
                return Ok(None);
            }
            let picked = self.gather_pindian_cards(challenger, &opponents, &supplied)?;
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

    /// Each player's card, the challenger's first. Those who have none `supplied` are asked at once.
    fn gather_pindian_cards(
        &self,
        challenger: Seat,
        opponents: &[Seat],
        supplied: &[(Seat, CardId)],
    ) -> Flow<CardIds> {
        let players = || std::iter::once(&challenger).chain(opponents).copied();
        let rule = SelectionRule::from(CardSelection::new(1, 1, Pool::Own(Zones::HAND, None)));
        let answered = self.gather(Gather::All, || {
            players()
                .filter(|seat| supplied_to(supplied, *seat).is_none())
                .map(|seat| self.mandatory_question(seat, Topic::Pindian, &rule))
                .collect()
        })?;
        let mut chosen = CardIds::new();
        for (_, answer) in answered {
            if let Answer::Take { selection, .. } = answer {
                chosen.extend(selection.cards);
            }
        }
        let mut chosen = chosen.into_iter();
        let card_of = |seat| supplied_to(supplied, seat).or_else(|| chosen.next());
        Ok(players().filter_map(card_of).collect())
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

fn supplied_to(supplied: &[(Seat, CardId)], seat: Seat) -> Option<CardId> {
    let found = supplied.iter().find(|(player, _)| *player == seat);
    found.map(|(_, card)| *card)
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
