//! The value that each card in a seat's own hand has to it just now.

use smallvec::SmallVec;

use super::knowledge::{Knowledge, can_offset, is_attack, is_equipment};
use crate::base::{Name, Seat};
use crate::engine::content::{Beneficiary, CardKind, CardType};
use crate::engine::rules::{PlayerStatus, View};
use crate::engine::state::{CardId, Phase, Place};

/// A card's value is multiplied by this for each earlier card of its family in the hand.
const DUPLICATE_SHARE: f32 = 0.72;
/// Further duplicates don't lower a card's value any more.
const MAX_DUPLICATES_COUNTED: usize = 4;
/// With this much hp or less, cards that rescue or offset are multiplied by the factor below.
const LOW_HP: i32 = 2;
const LOW_HP_DEFENCE_FACTOR: f32 = 1.2;
/// The highest value of equipment whose slot already holds something as good.
const SPARE_EQUIPMENT_VALUE: f32 = 0.3;
/// The share of its value that is left to a card which is about to be discarded anyway.
const SURPLUS_SHARE: f32 = 0.25;
/// How likely a hand of 0, 1, 2... cards is to hold an answer, relative to an average hand.
const ANSWER_CHANCE_BY_HAND_SIZE: [f32; 6] = [0.0, 0.45, 0.75, 1.0, 1.15, 1.3];

#[derive(Clone, Copy)]
pub struct HandCard {
    id: CardId,
    family: Name,
    rank: u8,
    pub kind: Name,
    pub value: f32,
}

pub struct Hand {
    cards: SmallVec<[HandCard; 12]>,
    /// How many of the cards are attacks.
    pub attack_count: i32,
    /// How many of them are about to be discarded anyway.
    surplus: usize,
}

impl Hand {
    pub fn new(view: &View, seat: Seat, player: &PlayerStatus, knowledge: &Knowledge) -> Hand {
        let book = view.book();
        let mut hand = Hand {
            cards: SmallVec::new(),
            attack_count: 0,
            surplus: 0,
        };
        for id in view.cards_at(Place::Hand(seat)) {
            let Some(card) = view.card(id) else {
                continue;
            };
            let kind = book.card(card.kind);
            let mut value = hand.discount_duplicate(kind, knowledge.value_in_hand(kind));
            if player.hp <= LOW_HP && (kind.rescues.is_some() || can_offset(book, kind)) {
                value *= LOW_HP_DEFENCE_FACTOR;
            }
            if is_spare_equipment(view, seat, kind, knowledge) {
                value = value.min(SPARE_EQUIPMENT_VALUE);
            }
            if is_attack(book, kind.id) {
                hand.attack_count += 1;
            }
            hand.cards.push(HandCard {
                id,
                family: kind.family,
                rank: card.rank.unwrap_or(0),
                kind: kind.id,
                value,
            });
        }
        // The hand limit may take scripts to work out, so it is asked only when a discard looms.
        if hand.cards.len() as i32 > player.hp
            && view.phase() == Some(Phase::Play)
            && view.current() == Some(seat)
        {
            hand.discount_surplus(view.hand_limit(seat).max(0) as usize);
        }
        hand
    }

    /// Lowers the value of a card that is about to join others of its family. A card that rescues
    /// anyone keeps its value.
    pub fn discount_duplicate(&self, kind: &CardKind, mut value: f32) -> f32 {
        if kind.rescues == Some(Beneficiary::Anyone) {
            return value;
        }
        let duplicates = self.cards.iter().filter(|card| card.family == kind.family);
        for _ in duplicates.take(MAX_DUPLICATES_COUNTED) {
            value *= DUPLICATE_SHARE;
        }
        value
    }

    /// Lowers the value of the worst cards, as many as are over the hand limit.
    fn discount_surplus(&mut self, hand_limit: usize) {
        self.surplus = self.cards.len().saturating_sub(hand_limit);
        self.cards.sort_by(|a, b| a.value.total_cmp(&b.value));
        for card in &mut self.cards[..self.surplus] {
            card.value *= SURPLUS_SHARE;
        }
    }

    /// What it costs to lose some average cards, of which the surplus ones are hardly missed.
    pub fn cost_of_losing(&self, count: f32) -> f32 {
        let spare = count.min(self.surplus as f32);
        SURPLUS_SHARE * spare + (count - spare)
    }

    /// It is `None` if the seat sees no card of its hand.
    pub fn mean_value(&self) -> Option<f32> {
        let total: f32 = self.cards.iter().map(|card| card.value).sum();
        (!self.cards.is_empty()).then(|| total / self.cards.len() as f32)
    }

    /// The highest rank among the cards, or 0.
    pub fn top_rank(&self) -> u8 {
        self.cards.iter().map(|card| card.rank).max().unwrap_or(0)
    }

    pub fn find(&self, id: CardId) -> Option<&HandCard> {
        self.cards.iter().find(|card| card.id == id)
    }
}

/// Whether a card is equipment, and the player has equipped something at least as good in its slot.
fn is_spare_equipment(view: &View, seat: Seat, kind: &CardKind, knowledge: &Knowledge) -> bool {
    if !is_equipment(kind) {
        return false;
    }
    equipped_in_slot(view, seat, kind.card_type).is_some_and(|equipped| {
        knowledge.value_equipped(equipped) >= knowledge.value_equipped(kind)
    })
}

pub fn equipped_in_slot<'a>(view: &View<'a>, seat: Seat, slot: CardType) -> Option<&'a CardKind> {
    view.cards_at(Place::Equipment(seat))
        .into_iter()
        .filter_map(|id| view.card(id))
        .map(|card| view.book().card(card.kind))
        .find(|kind| kind.card_type == slot)
}

/// How likely a hand of some size is to hold an answer to an attack, relative to an average hand.
pub fn relative_answer_chance(hand_size: usize) -> f32 {
    ANSWER_CHANCE_BY_HAND_SIZE[hand_size.min(ANSWER_CHANCE_BY_HAND_SIZE.len() - 1)]
}
