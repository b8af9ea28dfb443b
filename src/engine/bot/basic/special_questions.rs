//! The questions that `basic` answers by a rule of their own: choosing a general, arranging the
//! draw pile, a pindian, and sharing out cards.

use super::advisor::Advisor;
use super::candidate::{CandidateAnswer, Candidates};
use super::card_value::CardValue;
use super::selector::Selector;
use crate::base::{Name, Seat};
use crate::engine::bot::knowledge::NO_EFFECT;
use crate::engine::bot::profile::CardDestinations;
use crate::engine::rules::Selection;
use crate::engine::state::{CardId, CardIds};

/// The gain of an answer that isn't weighed against others. It only has to beat declining.
const NOMINAL_GAIN: f32 = 0.1;

/// A card with a lower value isn't kept on top of the draw pile for this seat to draw.
const MIN_VALUE_TO_DRAW: f32 = 0.85;
/// How many cards this seat expects to draw next.
const CARDS_DRAWN: usize = 2;

/// What each step of a card's rank adds to its value in a pindian.
const PINDIAN_VALUE_PER_RANK: f32 = 0.3;

/// What a gift to a friend gains for each card by which their hand would still be the smaller.
const SHARE_GAIN_PER_CARD_BEHIND: f32 = 0.15;
/// Giving a card away costs this much, plus the share below of its value in hand.
const SHARE_BASE_COST: f32 = 0.5;
const SHARE_COST_PER_VALUE: f32 = 0.4;
/// None of a shared card counts as lost, because its cost is worked out from the two numbers above.
const SHARED: CardDestinations = CardDestinations {
    lost: 0.0,
    to_user: 0.0,
    to_target: 1.0,
    stored: 0.0,
};

impl Advisor<'_> {
    /// Learning every general on offer would take too long, so this goes by a rough strength.
    pub(super) fn add_general(&self, index: usize, candidates: &mut Candidates) {
        let generals = self.offer(index).options.iter().copied();
        let Some(strongest) = generals.max_by_key(|general| self.general_strength(*general)) else {
            return;
        };
        candidates.push(CandidateAnswer {
            offer_index: index,
            selection: Selection {
                option: Some(strongest),
                ..Selection::default()
            },
            gain: NOMINAL_GAIN,
        });
    }

    /// A general's hp and shield, plus one for each skill that will work in this seat's role.
    fn general_strength(&self, general: Name) -> i32 {
        let scene = self.scene;
        let book = scene.view.book();
        let role = book.role(scene.view.mode(), scene.player(scene.me).role);
        let is_leader = role.is_some_and(|role| role.leader);
        let skill_count = book
            .skills_of(general)
            .iter()
            .filter(|skill| !book.is_draft(**skill))
            .filter_map(|skill| book.skills.get(*skill))
            .filter(|script| is_leader || !book.script(**script).tags.lord)
            .count();
        let info = book.content.generals.get(general);
        let hp = info.map_or(0, |info| info.hp + info.shield);
        hp + skill_count as i32
    }

    /// Puts the best cards first, or picks those that should go to the bottom of the draw pile.
    pub(super) fn add_arrangement(&self, index: usize, candidates: &mut Candidates) {
        let offer = self.offer(index);
        let option = offer.options.first().copied();
        let mut cards = offer.pool.clone();
        cards.sort_by(|a, b| self.value_in_hand(*b).total_cmp(&self.value_in_hand(*a)));
        if offer.picks_for_pile_bottom() {
            self.remove_cards_for_top(&mut cards);
        }
        if cards.is_empty() {
            return;
        }
        candidates.push(CandidateAnswer {
            offer_index: index,
            selection: Selection {
                option,
                cards,
                ..Selection::default()
            },
            gain: NOMINAL_GAIN,
        });
    }

    /// Takes out of `cards`, which has the best first, those that should stay on top: good cards
    /// for this seat to draw, and after those good cards for a friend or bad ones for an enemy.
    fn remove_cards_for_top(&self, cards: &mut CardIds) {
        let is_good = |card: CardId| self.value_in_hand(card) >= MIN_VALUE_TO_DRAW;
        let best_cards = cards.iter().take(CARDS_DRAWN);
        let own_count = best_cards.filter(|card| is_good(**card)).count();
        let next_player = self.scene.living().nth(1);
        let is_friend_next = next_player.is_some_and(|seat| self.scene.attitude(seat) > 0.0);
        cards.drain(..own_count);
        if own_count < CARDS_DRAWN {
            // This seat would draw any other card that stayed on top, so all go to the bottom.
            return;
        }
        if is_friend_next {
            cards.retain(|card| !is_good(*card));
        } else {
            cards.retain(|card| is_good(*card));
        }
    }

    /// Prefers a card of high rank and low value.
    pub(super) fn add_pindian(&self, index: usize, candidates: &mut Candidates) {
        let rank_bonus = |card: CardId| {
            let rank = self.scene.view.card(card).and_then(|card| card.rank);
            rank.map_or(0.0, |rank| PINDIAN_VALUE_PER_RANK * f32::from(rank))
        };
        let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
        selector.card_bonus = &rank_bonus;
        selector.add_candidates(self.effort, candidates);
    }

    /// Gives cards to a friend when this seat has enough.
    pub(super) fn add_share(&self, index: usize, candidates: &mut Candidates) {
        let card_bonus = |card| -SHARE_BASE_COST - SHARE_COST_PER_VALUE * self.value_in_hand(card);
        let target_bonus = |seat| self.gain_from_evening_hands(seat);
        let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
        selector.destinations = SHARED;
        selector.card_bonus = &card_bonus;
        selector.target_bonus = &target_bonus;
        selector.add_candidates(self.effort, candidates);
    }

    fn gain_from_evening_hands(&self, receiver: Seat) -> f32 {
        let scene = self.scene;
        let own_hand_size = scene.player(scene.me).hand_size as f32;
        let cards_behind = own_hand_size - scene.player(receiver).hand_size as f32 - 1.0;
        scene.attitude(receiver).max(0.0) * (SHARE_GAIN_PER_CARD_BEHIND * cards_behind)
    }

    fn value_in_hand(&self, card: CardId) -> f32 {
        CardValue::of(self.scene, card, None).in_hand
    }
}
