//! A sample: the difference that a decision made in one trial.

use strum::EnumCount;

use crate::engine::bot::change::PlayerChange;
use crate::engine::bot::profile::{
    ByIndirectFeature, CardDestinations, Feature, Involvement, Involvements,
};
use crate::engine::content::Suit;

/// Amounts that differ by less than this count as the same.
pub const AMOUNT_TOLERANCE: f32 = 0.01;

/// What happened to one player.
pub struct PlayerSample {
    pub involvements: Involvements,
    /// The value of each [`Feature`] before the decision, at the index `feature as usize`.
    pub features: [f32; Feature::COUNT],
    pub change: PlayerChange,
    /// The user's attitude to this player.
    pub attitude: f32,
}

impl PlayerSample {
    pub fn feature(&self, feature: Feature) -> f32 {
        self.features[feature as usize]
    }

    pub fn is_bystander(&self) -> bool {
        self.involvements[..] == [Involvement::Bystander]
    }

    /// The value to the user of what happened to this player.
    pub fn value_to_user(&self) -> f32 {
        self.attitude * self.change.value()
    }
}

/// The result of the subject's judgement in a trial.
#[derive(Clone, Copy)]
pub struct JudgementSample {
    pub suit: Suit,
    /// The value of the whole trial to the player who judged.
    pub value: f32,
}

pub struct Sample {
    /// One for each living player.
    pub players: Vec<PlayerSample>,
    /// The further value to the user a turn or a round on. It is measured only if the forks still
    /// differed in ways that can't be counted.
    pub later_value: Option<f32>,
    /// The decision left marks, effects or cards of its own behind.
    pub left_traces: bool,
    pub indirect_features: ByIndirectFeature,
    /// Absent if no card was selected.
    pub destinations: Option<CardDestinations>,
    pub judgement: Option<JudgementSample>,
}

impl Sample {
    /// The value to the user of all that happened.
    pub fn value(&self) -> f32 {
        let immediate: f32 = self.players.iter().map(PlayerSample::value_to_user).sum();
        immediate + self.later_value.unwrap_or(0.0)
    }

    /// Whether the same happened to the user, and to all the players together.
    pub fn agrees_with(&self, other: &Sample) -> bool {
        are_alike(self.total_change(), other.total_change())
            && are_alike(self.change_to_user(), other.change_to_user())
    }

    fn total_change(&self) -> PlayerChange {
        let mut total = PlayerChange::NONE;
        for player in &self.players {
            total += player.change;
        }
        total
    }

    fn change_to_user(&self) -> PlayerChange {
        self.players
            .iter()
            .find(|player| player.involvements.contains(&Involvement::User))
            .map_or(PlayerChange::NONE, |player| player.change)
    }
}

fn are_alike(one: PlayerChange, other: PlayerChange) -> bool {
    let differences = (one - other).amounts();
    differences
        .iter()
        .all(|amount| amount.abs() < AMOUNT_TOLERANCE)
}
