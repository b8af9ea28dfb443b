//! The value of any one card that a question offers, wherever it is and whether or not it is seen.

use crate::base::Seat;
use crate::engine::bot::scene::Scene;
use crate::engine::state::{CardId, Place};

/// The value of a card that this seat can't see.
const UNSEEN_CARD_VALUE: f32 = 1.0;
/// Players keep their best cards, so those in a hand of this size or less have a higher value.
const SMALL_HAND_SIZE: usize = 2;
const SMALL_HAND_CARD_VALUE: f32 = 1.25;
/// The share of its value in hand that a card has in a player's pile.
const PILED_SHARE: f32 = 0.5;

pub struct CardValue {
    pub holder: Option<Seat>,
    /// Its value to the holder, where it is now.
    pub in_place: f32,
    /// Its value to a player who gets it into their hand.
    pub in_hand: f32,
}

impl CardValue {
    /// `holder_if_unseen` is the player who is taken to hold the card if this seat can't see it.
    pub fn of(scene: &Scene, id: CardId, holder_if_unseen: Option<Seat>) -> CardValue {
        if let Some(card) = scene.hand().find(id) {
            return CardValue {
                holder: Some(scene.me),
                in_place: card.value,
                in_hand: card.value,
            };
        }
        if let Some(place) = scene.view.place(id)
            && let Some(card) = scene.view.card(id)
        {
            let knowledge = scene.knowledge;
            let kind = scene.view.book().card(card.kind);
            let in_hand = knowledge.value_in_hand(kind);
            let in_place = match place {
                Place::Equipment(_) => knowledge.value_equipped(kind),
                Place::Delayed(_) => knowledge.value_delayed(kind.id),
                Place::Pile(..) | Place::GamePile(_) => PILED_SHARE * in_hand,
                _ => in_hand,
            };
            return CardValue {
                holder: place.holder(),
                in_place,
                in_hand,
            };
        }
        CardValue::unseen(scene, holder_if_unseen)
    }

    fn unseen(scene: &Scene, holder: Option<Seat>) -> CardValue {
        let in_place = match holder {
            Some(seat) if scene.player(seat).hand_size <= SMALL_HAND_SIZE => SMALL_HAND_CARD_VALUE,
            _ => UNSEEN_CARD_VALUE,
        };
        CardValue {
            holder,
            in_place,
            in_hand: UNSEEN_CARD_VALUE,
        }
    }
}
