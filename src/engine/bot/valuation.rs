//! The value of an action to one seat: a profile's predictions for the table as it stands, with
//! each player's gain or loss weighted by the seat's attitude to them.

use strum::VariantArray;

use super::change::PlayerChange;
use super::profile::{Feature, IndirectFeature, Involvement, Profile, ProposedAction};
use super::scene::Scene;
use crate::base::{Seat, Seats};
use crate::engine::state::Place;

/// [`IndirectFeature::CanAttack`] is this, or its negative, so that it is near 0 on average.
const CAN_ATTACK_LEVEL: f32 = 0.5;
/// [`IndirectFeature::HandSize`] is 0 for a hand of this size, and about 1 or -1 for one that is
/// larger or smaller by the spread. Cards beyond the maximum don't count.
const TYPICAL_HAND_SIZE: f32 = 4.0;
const HAND_SIZE_SPREAD: f32 = 3.0;
const MAX_COUNTED_HAND_SIZE: usize = 8;

/// What dying by one's own action costs, on top of the hp.
const SUICIDE_COST: f32 = 10.0;
/// An expected loss of hp above this is more likely to happen than not.
const LIKELY_HP_LOSS: f32 = 0.6;
/// A likely loss counts as fatal if it is expected to leave less hp than this.
const FATAL_HP_LEFT: f32 = 0.4;

/// A change that takes more than these amounts, but less than a whole point of hp and a whole card,
/// is read as an attack that the player may answer with a card.
const MIN_ANSWERABLE_HP_LOSS: f32 = 0.15;
const MIN_ANSWERABLE_CARD_LOSS: f32 = 0.1;
/// How likely a hand of 0, 1, 2... cards is to hold an answer, relative to an average hand.
const ANSWER_CHANCE_BY_HAND_SIZE: [f32; 6] = [0.0, 0.45, 0.75, 1.0, 1.15, 1.3];
/// No hand is certain to hold an answer.
const MAX_ANSWER_CHANCE: f32 = 0.9;
/// A player can't lose more than this much for each card that they own.
const MAX_LOSS_PER_CARD: f32 = 1.3;

impl Scene<'_> {
    /// The value of an action to this seat, leaving out the selected cards.
    pub fn value_of_action(&self, profile: &Profile, action: &ProposedAction) -> f32 {
        let mut value = profile.bias + self.indirect_value(profile, action);
        let affected = affected_seats(profile, action);
        for seat in Seat::first(self.player_count()) {
            if !affected.contains(seat) || !self.is_alive(seat) {
                continue;
            }
            let mut change = PlayerChange::NONE;
            for involvement in action.involvements(seat) {
                change += self.predict_change(profile, involvement, action, seat);
            }
            value += self.value_of_change(change, seat);
        }
        value
    }

    /// What an action does to a player through one way in which they are involved.
    pub fn predict_change(
        &self,
        profile: &Profile,
        involvement: Involvement,
        action: &ProposedAction,
        seat: Seat,
    ) -> PlayerChange {
        profile.predict_change(involvement, |feature| self.measure(feature, action, seat))
    }

    /// Measures a feature of an action, for the player in `seat`.
    pub fn measure(&self, feature: Feature, action: &ProposedAction, seat: Seat) -> f32 {
        let player = self.player(seat);
        let hand_size = player.hand_size as i32;
        let count = match feature {
            Feature::SelectedCards => action.card_count as i32,
            Feature::Targets => action.targets.len() as i32,
            Feature::Wounded => i32::from(player.hp < player.max_hp),
            Feature::LostHp => player.max_hp - player.hp,
            Feature::HasCards => i32::from(hand_size > 0),
            Feature::HandSize => hand_size,
            Feature::CardsAboveHp => (hand_size - player.hp).max(0),
            Feature::CardsBelowMaxHp => (player.max_hp - hand_size).max(0),
            Feature::HandSizeGap => {
                let other_target = action.targets.iter().find(|target| **target != seat);
                let other = other_target.copied().unwrap_or(self.me);
                self.player(other).hand_size as i32 - hand_size
            }
            Feature::FaceDown => i32::from(player.face_down),
            Feature::Chained => i32::from(player.chained),
            Feature::UserLostHp => {
                let user = self.player(self.me);
                user.max_hp - user.hp
            }
            Feature::UserAttacks => self.hand().attack_count,
            Feature::Amount => action.parties.amount,
        };
        count as f32
    }

    /// A feature whose weight is 0 isn't measured, since measuring may run scripts.
    fn indirect_value(&self, profile: &Profile, action: &ProposedAction) -> f32 {
        IndirectFeature::VARIANTS
            .iter()
            .zip(&profile.indirect_weights)
            .filter(|(_, weight)| **weight != 0.0)
            .map(|(feature, weight)| weight * self.measure_indirect(*feature, action))
            .sum()
    }

    pub fn measure_indirect(&self, feature: IndirectFeature, action: &ProposedAction) -> f32 {
        match feature {
            IndirectFeature::Constant => 1.0,
            IndirectFeature::TargetAttitude => self.attitude_to_targets(action),
            IndirectFeature::CanAttack if self.can_attack() => CAN_ATTACK_LEVEL,
            IndirectFeature::CanAttack => -CAN_ATTACK_LEVEL,
            IndirectFeature::HandSize => {
                let hand_size = self.player(self.me).hand_size.min(MAX_COUNTED_HAND_SIZE);
                (hand_size as f32 - TYPICAL_HAND_SIZE) / HAND_SIZE_SPREAD
            }
        }
    }

    /// An action with no targets is taken to be aimed at the player who is most closely involved.
    fn attitude_to_targets(&self, action: &ProposedAction) -> f32 {
        if action.targets.is_empty() {
            let parties = action.parties;
            let closest = parties.player.or(parties.source).or(parties.owner);
            return closest.map_or(0.0, |seat| self.attitude(seat));
        }
        action.targets.iter().map(|seat| self.attitude(*seat)).sum()
    }

    /// The value to this seat of a change to the player in `seat`.
    pub fn value_of_change(&self, change: PlayerChange, seat: Seat) -> f32 {
        if change == PlayerChange::NONE {
            return 0.0;
        }
        if seat == self.me {
            return self.value_of_own_change(change);
        }
        let change = self.adjust_to_cards_held(change, seat);
        self.attitude(seat) * change.value_to(self.player(seat))
    }

    fn value_of_own_change(&self, mut change: PlayerChange) -> f32 {
        let player = self.player(self.me);
        if change.hp_lost > 0.0 && change.cards < 0.0 {
            // Losing both hp and cards suggests a contest, which is paid for from the hand. The
            // card that starts it can't be lost again.
            change.cards = change.cards.max(1.0 - player.hand_size.max(1) as f32);
        }
        let hp = (player.hp + player.shield) as f32;
        let is_fatal = change.hp_lost > LIKELY_HP_LOSS
            && change.hp_lost - change.hp_healed > hp - FATAL_HP_LEFT;
        let value = change.value_to(player);
        if is_fatal {
            value - SUICIDE_COST
        } else {
            value
        }
    }

    /// Adjusts a change to an average player for how many cards this other player has.
    fn adjust_to_cards_held(&self, mut change: PlayerChange, seat: Seat) -> PlayerChange {
        let hand_size = self.player(seat).hand_size;
        let cards_lost = -change.cards;
        let is_answerable = change.hp_lost > MIN_ANSWERABLE_HP_LOSS
            && change.hp_lost < 1.0
            && cards_lost > MIN_ANSWERABLE_CARD_LOSS
            && cards_lost < 1.0;
        if is_answerable {
            // The player loses either hp or a card, depending on whether they hold an answer.
            let largest = ANSWER_CHANCE_BY_HAND_SIZE.len() - 1;
            let relative_chance = ANSWER_CHANCE_BY_HAND_SIZE[hand_size.min(largest)];
            let answer_chance = (cards_lost * relative_chance).min(MAX_ANSWER_CHANCE);
            change.hp_lost = (change.hp_lost + cards_lost - answer_chance).max(0.0);
            change.cards = -answer_chance;
        } else if cards_lost > 0.0 {
            let owned = hand_size + self.view.count_at(Place::Equipment(seat));
            change.cards = change.cards.max(-MAX_LOSS_PER_CARD * owned as f32);
        }
        change
    }
}

/// The players whom an action may change.
fn affected_seats(profile: &Profile, action: &ProposedAction) -> Seats {
    if profile.covers(Involvement::Bystander) {
        return Seats::ALL;
    }
    let parties = action.parties;
    let mut seats: Seats = action.targets.iter().copied().collect();
    for party in [parties.owner, parties.source, parties.player]
        .iter()
        .flatten()
    {
        seats = seats.with(*party);
    }
    seats.with(parties.user)
}
