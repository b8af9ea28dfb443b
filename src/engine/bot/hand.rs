//! What each of a seat's own cards is worth to it just now.

use smallvec::SmallVec;

use super::knowledge::{Knowledge, is_answer};
use crate::base::{Name, Seat};
use crate::engine::content::{Beneficiary, CardKind, CardType};
use crate::engine::rules::{Aiming, PlayerStatus, Rulebook, View};
use crate::engine::state::{CardId, Phase, Place};

/// The share of its worth that each further card of a family has.
const DUPLICATE: f32 = 0.72;
/// The share that is left to a card which is about to be discarded anyway.
const DOOMED: f32 = 0.25;
/// Equipment whose slot holds something as good.
const SPARE: f32 = 0.3;

#[derive(Clone, Copy)]
struct HandCard {
    id: CardId,
    kind: Name,
    family: Name,
    worth: f32,
}

pub struct Hand {
    cards: SmallVec<[HandCard; 12]>,
    pub attacks: i32,
}

impl Hand {
    pub fn new(view: &View, seat: Seat, player: &PlayerStatus, knowledge: &Knowledge) -> Hand {
        let book = view.book();
        let mut hand = Hand {
            cards: SmallVec::new(),
            attacks: 0,
        };
        for id in view.cards_at(Place::Hand(seat)) {
            let Some(kind) = view.card(id).map(|card| book.card(card.kind)) else {
                continue;
            };
            let mut worth = knowledge.keep(kind);
            if kind.rescues != Some(Beneficiary::Anyone) {
                let copies = hand
                    .cards
                    .iter()
                    .filter(|held| held.family == kind.family)
                    .take(4);
                worth = copies.fold(worth, |worth, _| worth * DUPLICATE);
            }
            if player.hp <= 2 && (kind.rescues.is_some() || is_answer(kind)) {
                worth *= 1.2;
            }
            if kind.card_type.slot().is_some()
                && worn(view, seat, kind.card_type)
                    .is_some_and(|worn| knowledge.worn(worn) >= knowledge.worn(kind))
            {
                worth = worth.min(SPARE);
            }
            hand.attacks += i32::from(is_attack(book, kind.id));
            hand.cards.push(HandCard {
                id,
                kind: kind.id,
                family: kind.family,
                worth,
            });
        }
        if hand.cards.len() as i32 > player.hp
            && view.phase() == Some(Phase::Play)
            && view.current() == Some(seat)
        {
            let surplus = hand
                .cards
                .len()
                .saturating_sub(view.hand_limit(seat).max(0) as usize);
            hand.cards.sort_by(|a, b| a.worth.total_cmp(&b.worth));
            hand.cards[..surplus]
                .iter_mut()
                .for_each(|held| held.worth *= DOOMED);
        }
        hand
    }

    /// A card's kind and worth.
    pub fn find(&self, card: CardId) -> Option<(Name, f32)> {
        self.cards
            .iter()
            .find(|held| held.id == card)
            .map(|held| (held.kind, held.worth))
    }
}

/// A card that is aimed at players and limited in number: the one that weapons and many skills are about.
pub fn is_attack(book: &Rulebook, kind: Name) -> bool {
    let rules = book.card_rules(kind);
    rules.limit.is_some() && matches!(rules.aiming, Some((Aiming::Picked(_), _)))
}

/// What a player has in one slot.
pub fn worn<'a>(view: &View<'a>, seat: Seat, slot: CardType) -> Option<&'a CardKind> {
    let cards = view.cards_at(Place::Equipment(seat)).into_iter();
    cards
        .filter_map(|id| Some(view.book().card(view.card(id)?.kind)))
        .find(|kind| kind.card_type == slot)
}
