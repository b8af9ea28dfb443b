//! The value of an action to one seat: a profile's predictions for the table as it stands, with
//! each player's gain or loss weighted by the seat's attitude to them.

use strum::VariantArray;

use super::change::PlayerChange;
use super::hand::relative_answer_chance;
use super::profile::{IndirectFeature, Involvement, Profile, ProposedAction};
use super::scene::Scene;
use crate::base::{Seat, Seats};
use crate::engine::state::Place;

/// What dying by one's own action costs, on top of the hp.
const SUICIDE_COST: f32 = 10.0;
/// What the death of a leader costs their side, on top of the hp.
const LEADERS_DEATH_COST: f32 = 6.0;
/// An expected loss of hp above this is more likely to happen than not.
const LIKELY_HP_LOSS: f32 = 0.6;
/// A likely loss counts as fatal if it is expected to leave less hp than this.
const FATAL_HP_LEFT: f32 = 0.4;

/// A change that takes more than these amounts, but less than a whole point of hp and a whole card,
/// is read as an attack that the player may answer with a card.
const MIN_ANSWERABLE_HP_LOSS: f32 = 0.15;
const MIN_ANSWERABLE_CARD_LOSS: f32 = 0.1;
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

    fn indirect_value(&self, profile: &Profile, action: &ProposedAction) -> f32 {
        let features = IndirectFeature::VARIANTS.iter();
        features
            .map(|feature| self.indirect_value_by(*feature, profile, action))
            .sum()
    }

    /// A feature whose weight is 0 isn't measured, since measuring may run scripts.
    pub fn indirect_value_by(
        &self,
        feature: IndirectFeature,
        profile: &Profile,
        action: &ProposedAction,
    ) -> f32 {
        let weight = profile.indirect_weights[feature as usize];
        if weight == 0.0 {
            return 0.0;
        }
        weight * self.measure_indirect(feature, action)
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
        let mut value = change.value_to(self.player(seat));
        if self.is_likely_fatal(change, seat) && self.is_leader(seat) {
            value -= LEADERS_DEATH_COST;
        }
        self.attitude(seat) * value
    }

    fn is_likely_fatal(&self, change: PlayerChange, seat: Seat) -> bool {
        let player = self.player(seat);
        let hp = (player.hp + player.shield) as f32;
        change.hp_lost > LIKELY_HP_LOSS && change.hp_lost - change.hp_healed > hp - FATAL_HP_LEFT
    }

    fn value_of_own_change(&self, mut change: PlayerChange) -> f32 {
        let player = self.player(self.me);
        if change.hp_lost > 0.0 && change.cards < 0.0 {
            // Losing both hp and cards suggests a contest, which is paid for from the hand. The
            // card that starts it can't be lost again.
            change.cards = change.cards.max(1.0 - player.hand_size.max(1) as f32);
        } else if change.cards < 0.0 {
            change.cards = -self.hand().cost_of_losing(-change.cards);
        }
        let value = change.value_to(player);
        if self.is_likely_fatal(change, self.me) {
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
            let relative_chance = relative_answer_chance(hand_size);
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
