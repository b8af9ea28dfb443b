//! Decisions that are worth about as much as they cost.
//!
//! Luck decides on which side of 0 such a lesson falls, and with it whether the skill is ever used.
//! A designer means a skill to be worth using at least where it is at its best. So unless the trials
//! rule that out, the profile is raised until it is used there.

use strum::VariantArray;

use super::regression::mean;
use super::sample::{NOTICEABLE_VALUE, Sample};
use crate::engine::bot::profile::{IndirectFeature, Involvement, Profile};

/// The share of the samples that count as a decision's best cases.
const BEST_SHARE: f32 = 0.15;
/// Trials aim at random, and in a game the best target is picked, so then fewer samples count.
const BEST_SHARE_IF_AIMED: f32 = 0.05;
/// Trials rule out what is further than this many standard errors from their result.
const STANDARD_ERRORS_OF_DOUBT: f32 = 2.0;
/// Sampling goes on for longer, since what a gain depends on shows only in many samples.
const STANDARD_ERRORS_TO_GIVE_UP: f32 = 4.0;
/// A decision gets no benefit of the doubt unless it helped in this share of its best cases.
const MIN_SHARE_HELPED: f32 = 0.15;
/// Trials pay with any cards, but in a game the worst will do, whose value is about this.
const SPARE_CARD_VALUE: f32 = 0.7;

/// The samples of a decision for which its profile predicts the most.
pub struct BestCases {
    /// The least that it predicts for any of them.
    predicted: f32,
    /// How far luck may have put that prediction from the truth.
    standard_error: f32,
    share_helped: f32,
}

impl BestCases {
    /// There has to be at least one sample.
    pub fn of(samples: &[Sample], profile: &Profile) -> BestCases {
        let mut predictions = Vec::new();
        let mut squared_errors = Vec::new();
        for sample in samples {
            let value = predicted_value(sample, profile);
            let error = sample.value() - value;
            squared_errors.push(error * error);
            predictions.push(value + sample.value_of_cards(SPARE_CARD_VALUE));
        }
        let mut best_first = predictions.clone();
        best_first.sort_by(|a, b| b.total_cmp(a));
        let is_aimed = profile.covers(Involvement::Target);
        let share = if is_aimed {
            BEST_SHARE_IF_AIMED
        } else {
            BEST_SHARE
        };
        let predicted = best_first[(samples.len() as f32 * share) as usize];

        let mut count = 0.0;
        let mut times_helped = 0.0;
        for (sample, prediction) in samples.iter().zip(predictions) {
            if prediction >= predicted {
                let value = sample.value() + sample.value_of_cards(SPARE_CARD_VALUE);
                count += 1.0;
                times_helped += f32::from(value > NOTICEABLE_VALUE);
            }
        }
        let noise = mean(squared_errors.into_iter()).unwrap_or(0.0);
        BestCases {
            predicted,
            standard_error: (noise / count).sqrt(),
            share_helped: times_helped / count,
        }
    }

    /// Whether more samples might change what is decided in these cases.
    pub fn need_more_samples(&self) -> bool {
        let standard_errors = -self.predicted / self.standard_error;
        (-STANDARD_ERRORS_OF_DOUBT..STANDARD_ERRORS_TO_GIVE_UP).contains(&standard_errors)
    }

    /// What has to be added to the profile for the decision to be taken in these cases, if it
    /// deserves that.
    pub fn benefit_of_doubt(&self) -> Option<f32> {
        let is_ruled_out = -self.predicted > STANDARD_ERRORS_OF_DOUBT * self.standard_error;
        let is_deserved = !is_ruled_out && self.share_helped >= MIN_SHARE_HELPED;
        is_deserved.then_some((-self.predicted).max(0.0))
    }
}

/// What a profile predicts for [`Sample::value`].
fn predicted_value(sample: &Sample, profile: &Profile) -> f32 {
    let mut value = 0.0;
    for player in &sample.players {
        for involvement in &player.involvements {
            let change = profile.predict_change(*involvement, |feature| player.feature(feature));
            value += player.attitude * change.value();
        }
    }
    for feature in IndirectFeature::VARIANTS {
        let index = *feature as usize;
        value += profile.indirect_weights[index] * sample.indirect_features[index];
    }
    value
}
