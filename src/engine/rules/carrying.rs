//! Piles that lie under a piece of equipment. Such a pile is its holder's, follows the equipment to
//! another player, and goes to the discard pile when the equipment leaves in any other way.

use super::Game;
use crate::base::{Name, Seat, Seats};
use crate::engine::state::{CardId, Detail, EventId, Moved, Place, Reason};

impl Game {
    /// The name of the pile that a card has under it while it is equipped.
    fn pile_under(&self, card: CardId) -> Option<Name> {
        let kind = self.read(|state| state.card(card).face.kind);
        self.book.card(kind).pile
    }

    pub(super) fn lies_under(&self, card: CardId, equipment: CardId) -> bool {
        let Place::Pile(holder, pile) = self.place_of(card) else {
            return false;
        };
        self.place_of(equipment) == Place::Equipment(holder)
            && self.pile_under(equipment) == Some(pile)
    }

    /// Whether a card lies under any piece of equipment.
    pub(super) fn is_carried(&self, card: CardId) -> bool {
        let Place::Pile(holder, _) = self.place_of(card) else {
            return false;
        };
        let equipped = self.cards_at(Place::Equipment(holder));
        equipped
            .iter()
            .any(|equipment| self.lies_under(card, *equipment))
    }

    /// Where the cards go that lay under those that have just made the moves in `done`.
    pub(super) fn carried_moves(&self, done: &[Moved]) -> Vec<Moved> {
        let mut moves: Vec<Moved> = Vec::new();
        for carrier in done {
            let Some((from, to)) = self.route_of_pile(carrier, done) else {
                continue;
            };
            if moves.iter().any(|moved| moved.from == from) {
                continue;
            }
            for card in self.cards_at(from) {
                moves.push(Moved {
                    card,
                    from,
                    to,
                    reason: Reason::Put,
                    seen_by: Seats::NONE,
                    equipping: false,
                });
            }
        }
        moves
    }

    /// Where the pile under a moved card is and where it goes, if there is one and it has to move.
    fn route_of_pile(&self, carrier: &Moved, done: &[Moved]) -> Option<(Place, Place)> {
        let pile = self.pile_under(carrier.card)?;
        // A swap leads through the processing zone, and the pile waits to see where it ends.
        if carrier.to == Place::Processing && carrier.reason == Reason::Swap {
            return None;
        }
        let holder = match carrier.from {
            Place::Equipment(holder) => holder,
            Place::Processing => self.holder_before_swap(carrier.card)?,
            _ => return None,
        };
        if self.has_other_carrier(holder, pile, done) {
            return None;
        }
        let from = Place::Pile(holder, pile);
        let to = match carrier.to {
            Place::Equipment(receiver) => Place::Pile(receiver, pile),
            _ => Place::DiscardPile,
        };
        (from != to).then_some((from, to))
    }

    /// Who had a card equipped, if its last move before the present one was the start of a swap.
    fn holder_before_swap(&self, card: CardId) -> Option<Seat> {
        let last_move = self.read(|state| {
            let mut newest_first = state.history.since(EventId(0)).rev();
            newest_first.find_map(|(_, event)| match &event.detail {
                Detail::Move(moves) => moves.iter().find(|moved| moved.card == card).copied(),
                _ => None,
            })
        })?;
        match (last_move.from, last_move.reason) {
            (Place::Equipment(holder), Reason::Swap) => Some(holder),
            _ => None,
        }
    }

    /// A player with a wider slot may have two cards over one pile. It stays with the one that does.
    fn has_other_carrier(&self, holder: Seat, pile: Name, done: &[Moved]) -> bool {
        let mut staying = self.cards_at(Place::Equipment(holder));
        staying.retain(|card| done.iter().all(|moved| moved.card != *card));
        staying
            .iter()
            .any(|card| self.pile_under(*card) == Some(pile))
    }
}
