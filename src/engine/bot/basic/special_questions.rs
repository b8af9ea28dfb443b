//! The questions that `basic` answers by a rule of their own: arranging the draw pile, a pindian,
//! and sharing out cards.

use super::advisor::Advisor;
use super::candidate::{CandidateAnswer, Candidates, NOMINAL_GAIN};
use super::card_value::CardValue;
use super::selector::Selector;
use crate::base::Seat;
use crate::engine::bot::knowledge::NO_EFFECT;
use crate::engine::bot::lesson::PindianStakes;
use crate::engine::bot::profile::CardDestinations;
use crate::engine::rules::Selection;
use crate::engine::state::{CardId, CardIds};

/// A card with a lower value isn't kept on top of the draw pile for this seat to draw.
const MIN_VALUE_TO_DRAW: f32 = 0.85;
/// How many cards this seat expects to draw next.
const CARDS_DRAWN: usize = 2;

/// What each step of a card's rank adds to its value in a pindian.
const PINDIAN_VALUE_PER_RANK: f32 = 0.3;
/// What winning a pindian is taken to gain the challenger later, besides what it is seen to at once.
const LATER_VALUE_OF_WINNING: f32 = 0.7;
/// Ranks count in full where at least this much is at stake.
const FULL_PINDIAN_STAKE: f32 = 0.3;

/// What a gift to a friend gains for each card by which their hand would still be the smaller.
const SHARE_GAIN_PER_CARD_BEHIND: f32 = 0.15;
/// Giving a card away costs this much, plus the share below of its value in hand.
const SHARE_BASE_COST: f32 = 0.5;
const SHARE_COST_PER_VALUE: f32 = 0.4;
/// None of a shared card counts as lost, because its cost is worked out from the two numbers above.
const SHARED: CardDestinations = CardDestinations {
    lost: 0.0,
    to_target: 1.0,
    ..CardDestinations::SPENT
};

impl Advisor<'_> {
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

    /// Prefers a card of low value, and of high rank unless it is better to lose.
    pub(super) fn add_pindian(&self, index: usize, candidates: &mut Candidates) {
        let stake = self.value_of_winning().unwrap_or(FULL_PINDIAN_STAKE);
        let value_per_rank = PINDIAN_VALUE_PER_RANK * (stake / FULL_PINDIAN_STAKE).clamp(-1.0, 1.0);
        let rank_bonus = |card: CardId| {
            let rank = self.scene.view.card(card).and_then(|card| card.rank);
            rank.map_or(0.0, |rank| value_per_rank * f32::from(rank))
        };
        let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
        selector.card_bonus = &rank_bonus;
        selector.add_candidates(self.effort, candidates);
    }

    /// How much better it is for this seat to win the open pindian than to lose it.
    fn value_of_winning(&self) -> Option<f32> {
        let scene = self.scene;
        let pindian = scene.view.event(scene.ask.question.event?);
        let challenger = pindian.source?;
        let lesson = pindian
            .skill
            .and_then(|skill| scene.knowledge.lesson(skill));
        let stakes = lesson.map_or(PindianStakes::default(), |lesson| lesson.pindian_stakes);
        let to_challenger = stakes.to_challenger + LATER_VALUE_OF_WINNING;
        let through_challenger = scene.attitude(challenger) * to_challenger;
        if scene.me == challenger {
            Some(through_challenger + scene.attitude(pindian.player?) * stakes.to_opponent)
        } else {
            Some(-through_challenger - stakes.to_opponent)
        }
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
