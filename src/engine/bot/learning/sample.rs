//! A sample: the difference that a decision made in one trial.

use strum::EnumCount;

use crate::engine::bot::change::PlayerChange;
use crate::engine::bot::profile::{
    ByIndirectFeature, CardDestinations, Feature, Involvement, Involvements,
};
use crate::engine::content::Suit;

/// Amounts that differ by less than this count as the same.
pub const AMOUNT_TOLERANCE: f32 = 0.01;
/// A sample counts as having helped or harmed only if its value is further than this from 0.
pub const NOTICEABLE_VALUE: f32 = 0.2;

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

/// The result of the subject's pindian in a trial, and the value of the trial to its players.
#[derive(Clone, Copy)]
pub struct PindianSample {
    pub is_won: bool,
    pub to_challenger: f32,
    pub to_opponent: f32,
}

pub struct Sample {
    /// One for each living player.
    pub players: Vec<PlayerSample>,
    /// The further value to the user a turn or a round on. It is measured only if the forks still
    /// differed in ways that can't be counted.
    pub later_value: Option<f32>,
    /// That value was measured a round on.
    pub outlasts_turn: bool,
    /// The decision left marks, effects or cards of its own behind.
    pub left_traces: bool,
    pub indirect_features: ByIndirectFeature,
    /// How many cards were selected.
    pub card_count: usize,
    /// Absent if no card was selected.
    pub destinations: Option<CardDestinations>,
    pub judgement: Option<JudgementSample>,
    pub pindian: Option<PindianSample>,
}

impl Sample {
    /// The value to the user of all that happened.
    pub fn value(&self) -> f32 {
        let immediate: f32 = self.players.iter().map(PlayerSample::value_to_user).sum();
        immediate + self.later_value.unwrap_or(0.0)
    }

    /// What the user gains by where the selected cards went, if each has the given value.
    pub fn value_of_cards(&self, card_value: f32) -> f32 {
        let Some(shares) = self.destinations else {
            return 0.0;
        };
        let mut players = self.players.iter();
        let target = players.find(|player| player.involvements.contains(&Involvement::Target));
        let given = target.map_or(0.0, |target| shares.to_target * target.attitude);
        self.card_count as f32 * card_value * (given + shares.to_user - shares.lost)
    }

    /// Whether a few samples like this one settle what a decision does. If nothing came of its
    /// cards, or luck took part, it may well do something else next time.
    pub fn is_conclusive(&self) -> bool {
        let has_change = self
            .players
            .iter()
            .any(|player| player.change != PlayerChange::NONE);
        let is_wasted = !has_change && self.destinations == Some(CardDestinations::SPENT);
        !is_wasted && self.pindian.is_none()
    }

    pub fn was_fatal_to_user(&self) -> bool {
        self.players.iter().any(|player| {
            player.involvements.contains(&Involvement::User)
                && player.feature(Feature::OnLastHp) > 0.0
                && player.change.hp_lost > 0.0
        })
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
