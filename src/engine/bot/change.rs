//! What happens to a player, and its value. An average card in hand has the value 1.

use std::ops::{Add, AddAssign, Sub};

use crate::base::Seat;
use crate::engine::rules::PlayerStatus;
use crate::engine::state::State;

/// The value of a point of hp, where nothing is known of the player.
pub const HP_VALUE: f32 = 2.0;
/// The value of a whole turn, gained or lost.
pub const TURN_VALUE: f32 = 2.8;
/// The value of each point of hp that a dying player lacks.
pub const DYING_HP_VALUE: f32 = 6.0;
/// The value of a player's first point of hp, which keeps them alive, of their second, and so on.
/// The last also stands for every higher point.
const HP_POINT_VALUES: [f32; 5] = [4.5, 2.7, 2.1, 1.8, 1.6];
/// The value of each point of damage beyond what brings a player down to no hp.
const OVERKILL_VALUE: f32 = 1.0;
/// Points of hp are added up one by one only this far, since a script may give any amount.
const MAX_COUNTED_HP: i32 = 10;

/// Expected changes to one player. The amounts are kept apart, because the value of each depends
/// on the player's state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerChange {
    /// Negative if a loss is averted.
    pub hp_lost: f32,
    pub hp_healed: f32,
    /// Cards gained, or if negative, lost.
    pub cards: f32,
    /// The value of everything else, such as turns and max hp.
    pub other: f32,
}

impl PlayerChange {
    /// How many amounts a change has.
    pub const AMOUNTS: usize = 4;
    pub const NONE: PlayerChange = PlayerChange::from_amounts([0.0; PlayerChange::AMOUNTS]);

    /// A loss of hp and nothing else.
    pub const fn damage(hp_lost: f32) -> PlayerChange {
        PlayerChange {
            hp_lost,
            ..PlayerChange::NONE
        }
    }

    pub const fn from_amounts(amounts: [f32; PlayerChange::AMOUNTS]) -> PlayerChange {
        let [hp_lost, hp_healed, cards, other] = amounts;
        PlayerChange {
            hp_lost,
            hp_healed,
            cards,
            other,
        }
    }

    /// The fields as an array, for code that treats them all alike.
    pub fn amounts(self) -> [f32; PlayerChange::AMOUNTS] {
        [self.hp_lost, self.hp_healed, self.cards, self.other]
    }

    /// The value to an average player.
    pub fn value(self) -> f32 {
        HP_VALUE * (self.hp_healed - self.hp_lost) + self.cards + self.other
    }

    /// The value to this player, whose hp counts for more the less of it they have.
    pub fn value_to(self, player: &PlayerStatus) -> f32 {
        let hp_healed = self.hp_healed.min((player.max_hp - player.hp) as f32);
        let gained = value_of_gaining_hp(player.hp, hp_healed);
        let lost = value_of_losing_hp(player.hp + player.shield, self.hp_lost);
        gained - lost + self.cards + self.other
    }
}

impl Add for PlayerChange {
    type Output = PlayerChange;

    fn add(self, right: PlayerChange) -> PlayerChange {
        PlayerChange {
            hp_lost: self.hp_lost + right.hp_lost,
            hp_healed: self.hp_healed + right.hp_healed,
            cards: self.cards + right.cards,
            other: self.other + right.other,
        }
    }
}

impl AddAssign for PlayerChange {
    fn add_assign(&mut self, right: PlayerChange) {
        *self = *self + right;
    }
}

impl Sub for PlayerChange {
    type Output = PlayerChange;

    fn sub(self, right: PlayerChange) -> PlayerChange {
        PlayerChange {
            hp_lost: self.hp_lost - right.hp_lost,
            hp_healed: self.hp_healed - right.hp_healed,
            cards: self.cards - right.cards,
            other: self.other - right.other,
        }
    }
}

/// The value of `points` more to a player who has `hp`.
pub fn value_of_gaining_hp(hp: i32, points: f32) -> f32 {
    value_of_hp_points(hp + 1, 1, points)
}

/// What losing `points` costs a player who has `hp`.
fn value_of_losing_hp(hp: i32, points: f32) -> f32 {
    value_of_hp_points(hp, -1, points)
}

/// Adds up `points` points of hp, which may be a fraction or negative. It starts at the player's
/// `first` point, and goes up or down from there by `step`.
fn value_of_hp_points(first: i32, step: i32, points: f32) -> f32 {
    if points.abs() <= 1.0 {
        return points * value_of_hp_point(first);
    }
    let mut points_left = points.abs();
    let mut hp = first;
    let mut value = 0.0;
    while points_left > 1.0 && (1..=MAX_COUNTED_HP).contains(&hp) {
        points_left -= 1.0;
        value += value_of_hp_point(hp);
        hp += step;
    }
    let is_overkill = hp < 1 && hp != first;
    let point_value = if is_overkill {
        OVERKILL_VALUE
    } else {
        value_of_hp_point(hp)
    };
    value += points_left.min(1.0) * point_value;
    // Any points beyond that one have at most the average value.
    value += (points_left - 1.0).max(0.0) * point_value.min(HP_VALUE);
    value.copysign(points)
}

/// The value of a player's `hp`th point.
fn value_of_hp_point(hp: i32) -> f32 {
    if hp < 1 {
        return DYING_HP_VALUE;
    }
    HP_POINT_VALUES[(hp as usize).min(HP_POINT_VALUES.len()) - 1]
}

/// The extra turns that a player has coming, less the turn that they miss if they are face down.
pub fn net_extra_turns(state: &State, seat: Seat) -> f32 {
    let extra_turns = state.extra_turns.iter().filter(|owner| **owner == seat);
    let count = extra_turns.count() as f32;
    if state.player(seat).face_down {
        count - 1.0
    } else {
        count
    }
}
