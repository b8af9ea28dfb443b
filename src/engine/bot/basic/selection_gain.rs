//! What a selection gains, as a whole and for each of its cards and targets.

use super::candidate::CandidateAnswer;
use super::card_value::CardValue;
use super::selector::Selector;
use crate::base::Seat;
use crate::engine::bot::knowledge::NO_EFFECT;
use crate::engine::bot::profile::{IndirectFeature, Involvement, ProposedAction};
use crate::engine::rules::{Aiming, Selection, Topic};
use crate::engine::state::{CardId, SeatList};

/// A card that is given to another player has this value to them, plus the share below of its
/// value in hand.
const GIFT_BASE_VALUE: f32 = 0.5;
const GIFT_VALUE_SHARE: f32 = 0.4;
/// A card in a pile that it can be played from is worth this many times what it was in hand, where
/// it counted against the limit and could be taken.
const STORED_FACTOR: f32 = 1.3;
/// The value in hand of the card that would be drawn if no other were put on top of it.
const DRAWN_CARD_VALUE: f32 = 1.0;

impl Selector<'_> {
    /// Works out the gain of a complete selection.
    pub(super) fn evaluate(&self, selection: Selection) -> CandidateAnswer {
        let targets_are_picked = !selection.targets.is_empty();
        let targets = &if targets_are_picked {
            self.scene.ask.picked_targets(self.offer(), &selection)
        } else {
            self.fixed_targets(&selection)
        };
        let action = ProposedAction {
            parties: &self.parties,
            targets,
            targets_are_picked,
            card_count: selection.cards.len(),
        };
        let first_target = targets.first().copied();
        let from_cards: f32 = selection
            .cards
            .iter()
            .map(|card| self.card_gain(*card, first_target))
            .sum();
        let from_targets: f32 = targets.iter().map(|seat| (self.target_bonus)(*seat)).sum();
        let from_action = self.scene.value_of_action(self.profile, &action);
        CandidateAnswer {
            offer_index: self.offer_index,
            selection,
            gain: from_action + from_cards + from_targets + self.bonus,
        }
    }

    /// The players whom the offer's card affects without being picked. Finding them may run
    /// scripts, so it is skipped where they make no difference.
    fn fixed_targets(&self, selection: &Selection) -> SeatList {
        let Some((aiming, _)) = self.aiming() else {
            return SeatList::new();
        };
        let has_no_effect = std::ptr::eq(self.profile, &*NO_EFFECT);
        if has_no_effect {
            return SeatList::new();
        }
        let ask = self.scene.ask;
        if matches!(aiming, Aiming::User) && ask.question.topic == Topic::Play {
            return SeatList::from_slice(&[self.scene.me]);
        }
        ask.fixed_targets(self.offer(), selection)
    }

    /// What `seat` adds as the last of the selection's targets.
    pub(super) fn target_gain(&self, selection: &Selection, seat: Seat) -> f32 {
        let scene = self.scene;
        let action = ProposedAction {
            parties: &self.parties,
            targets: &selection.targets,
            targets_are_picked: true,
            card_count: selection.cards.len(),
        };
        let mut involvement = Involvement::LaterTarget;
        let mut cards_given = 0.0;
        if selection.targets.len() == 1 {
            involvement = Involvement::Target;
            cards_given = self.destinations.to_target * selection.cards.len() as f32;
        }
        let change = scene.predict_change(self.profile, involvement, &action, seat);
        let direct = scene.value_of_change(change, seat);
        let other_value = self.profile.indirect_value_to_target() + cards_given;
        let by_attack =
            scene.indirect_value_by(IndirectFeature::AttackOnTarget, self.profile, &action);
        direct + by_attack + scene.attitude(seat) * other_value + (self.target_bonus)(seat)
    }

    /// What selecting a card gains by where the card goes. It is negative for a card that is spent.
    pub(super) fn card_gain(&self, card: CardId, target: Option<Seat>) -> f32 {
        let scene = self.scene;
        let destinations = self.destinations;
        let value = CardValue::of(scene, card, self.offer().holder);
        let lost = match value.holder {
            Some(holder) => destinations.lost * value.in_place * scene.attitude(holder),
            None => 0.0,
        };
        let taken = if value.holder == Some(scene.me) {
            0.0
        } else {
            destinations.to_user * value.in_hand
        };
        let given = match target {
            Some(target) if destinations.to_target > 0.0 => {
                let gift_value = GIFT_BASE_VALUE + GIFT_VALUE_SHARE * value.in_hand;
                destinations.to_target * scene.attitude(target) * gift_value
            }
            _ => 0.0,
        };
        let stored = destinations.stored * STORED_FACTOR * value.in_place;
        let drawn = if destinations.to_draw_pile > 0.0 {
            let improvement = value.in_hand - DRAWN_CARD_VALUE;
            destinations.to_draw_pile * scene.attitude(scene.next_to_draw()) * improvement
        } else {
            0.0
        };
        taken + given + stored + drawn - lost + (self.card_bonus)(card)
    }
}
