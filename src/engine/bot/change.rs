//! What happens to a player, and its worth. The unit of worth is an average card in hand.

use std::ops::{Add, Sub};

use crate::engine::rules::PlayerStatus;

/// A point of hp, where nothing is known of the player.
pub const HP: f32 = 2.0;
/// A whole turn, gained or lost.
pub const TURN: f32 = 2.8;

/// The worth of a player's first, second... point of hp. The first is their life.
const HP_PRICES: [f32; 5] = [4.5, 2.7, 2.1, 1.8, 1.6];
/// The worth of each point that a dying player lacks.
const DYING_PRICE: f32 = 6.0;

/// Expected changes to one player. They are kept apart because their worth depends on the player's state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerChange {
    /// Hp lost; negative if a loss is averted.
    pub hurt: f32,
    pub healed: f32,
    pub cards: f32,
    /// The worth of everything else, such as turns and max hp.
    pub other: f32,
}

impl From<[f32; 4]> for PlayerChange {
    fn from([hurt, healed, cards, other]: [f32; 4]) -> PlayerChange {
        PlayerChange {
            hurt,
            healed,
            cards,
            other,
        }
    }
}

impl PlayerChange {
    pub fn amounts(self) -> [f32; 4] {
        [self.hurt, self.healed, self.cards, self.other]
    }

    /// The worth to an average player.
    pub fn worth(self) -> f32 {
        HP * (self.healed - self.hurt) + self.cards + self.other
    }

    pub fn worth_to(self, player: &PlayerStatus) -> f32 {
        let healed = self.healed.min((player.max_hp - player.hp) as f32);
        hp_worth(player.hp + 1, 1, healed) - hp_worth(player.hp + player.shield, -1, self.hurt)
            + self.cards
            + self.other
    }
}

impl Add for PlayerChange {
    type Output = PlayerChange;

    fn add(self, other: PlayerChange) -> PlayerChange {
        PlayerChange::from(std::array::from_fn(|index| {
            self.amounts()[index] + other.amounts()[index]
        }))
    }
}

impl Sub for PlayerChange {
    type Output = PlayerChange;

    fn sub(self, other: PlayerChange) -> PlayerChange {
        PlayerChange::from(std::array::from_fn(|index| {
            self.amounts()[index] - other.amounts()[index]
        }))
    }
}

/// The worth of a player's `hp`th point.
pub fn hp_price(hp: i32) -> f32 {
    if hp < 1 {
        DYING_PRICE
    } else {
        HP_PRICES[(hp as usize).min(HP_PRICES.len()) - 1]
    }
}

/// The worth of `points` points, counting from the `first` in steps of `step`. Overkill is worth little.
pub fn hp_worth(first: i32, step: i32, points: f32) -> f32 {
    if points.abs() <= 1.0 {
        return points * hp_price(first);
    }
    let (mut left, mut hp, mut worth) = (points.abs(), first, 0.0);
    while left > 1.0 && (1..=HP_PRICES.len() as i32 * 2).contains(&hp) {
        (left, worth) = (left - 1.0, worth + hp_price(hp));
        hp += step;
    }
    let price = if hp < 1 && hp != first {
        1.0
    } else {
        hp_price(hp)
    };
    (worth + left.min(1.0) * price + (left - 1.0).max(0.0) * price.min(HP)).copysign(points)
}
