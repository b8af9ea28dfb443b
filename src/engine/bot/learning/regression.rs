//! The regressions that profiles are fitted with. Samples are few and noisy, so both are cautious.

use strum::VariantArray;

use super::sample::{AMOUNT_TOLERANCE, PlayerSample};
use crate::engine::bot::profile::{ByIndirectFeature, Feature, LinearModel};

/// The most features that one amount may depend on.
const MAX_FEATURES: usize = 2;
/// The square of the t-value that a feature needs to be accepted.
const MIN_T_SQUARED: f32 = 15.0;
/// Taken off the number of samples in that test, so that very few samples prove nothing.
const LOST_DEGREES_OF_FREEDOM: f32 = 4.0;
/// Added to the threshold of that test, so that a perfect fit of rounding errors doesn't pass.
const SIGNIFICANCE_MARGIN: f32 = 0.1;
/// Added to a divisor that may be 0.
pub const DIVISION_GUARD: f32 = 1e-3;
/// One sweep of coordinate descent fits one feature exactly. Each further feature takes this many
/// more, since features are correlated.
const SWEEPS_PER_EXTRA_FEATURE: usize = 4;

/// The sweeps of coordinate descent in a ridge regression.
const RIDGE_SWEEPS: usize = 12;
/// Added to the squared errors when the noise is estimated, so that the prior always has a pull.
const MIN_SQUARED_ERROR: f32 = 1.0;

/// Returns `None` if there are no values.
pub fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut sum = 0.0;
    let mut count = 0;
    for value in values {
        sum += value;
        count += 1;
    }
    (count > 0).then(|| sum / count as f32)
}

/// Values as their mean, and the deviation of each from it.
pub struct Centred {
    pub mean: f32,
    pub deviations: Vec<f32>,
}

impl Centred {
    pub fn new(mut values: Vec<f32>) -> Centred {
        let mean = mean(values.iter().copied()).unwrap_or(0.0);
        for value in &mut values {
            *value -= mean;
        }
        Centred {
            mean,
            deviations: values,
        }
    }
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// Takes `factor` times each value of `column` off the residuals.
fn subtract_scaled(residuals: &mut [f32], column: &[f32], factor: f32) {
    for (residual, value) in residuals.iter_mut().zip(column) {
        *residual -= factor * value;
    }
}

/// Fits a model that predicts `amounts` from the features of `players`, by forward stepwise
/// regression: it adds the feature that explains the most, for as long as one clearly matters.
pub fn stepwise_regression(players: &[&PlayerSample], amounts: Vec<f32>) -> LinearModel {
    let min = amounts.iter().copied().fold(f32::MAX, f32::min);
    let max = amounts.iter().copied().fold(f32::MIN, f32::max);
    let amounts = Centred::new(amounts);
    let mut model = LinearModel {
        mean: amounts.mean,
        intercept: amounts.mean,
        slopes: Vec::new(),
        min,
        max,
    };
    if max - min < AMOUNT_TOLERANCE {
        return model;
    }
    let mut columns = Vec::new();
    for feature in Feature::VARIANTS {
        let values = players.iter().map(|player| player.feature(*feature));
        columns.push(Centred::new(values.collect()));
    }
    let mut residuals = amounts.deviations;
    while model.slopes.len() < MAX_FEATURES {
        let Some(feature) = most_significant_feature(&columns, &residuals) else {
            break;
        };
        model.slopes.push((feature, 0.0));
        refit_slopes(&mut model, &columns, &mut residuals);
    }
    model
}

/// The first of the features that explain the most of the residuals, if that is more than chance
/// would. `columns` holds the values of each feature.
fn most_significant_feature(columns: &[Centred], residuals: &[f32]) -> Option<Feature> {
    let mut best_feature = None;
    let mut best_explained = f32::NEG_INFINITY;
    for (feature, column) in Feature::VARIANTS.iter().zip(columns) {
        let column = &column.deviations;
        let covariance = dot(column, residuals);
        let explained = covariance * covariance / (dot(column, column) + DIVISION_GUARD);
        if explained > best_explained {
            best_feature = Some(*feature);
            best_explained = explained;
        }
    }
    let unexplained = dot(residuals, residuals) - best_explained;
    let degrees_of_freedom = residuals.len() as f32 - LOST_DEGREES_OF_FREEDOM;
    if best_explained * degrees_of_freedom <= MIN_T_SQUARED * unexplained + SIGNIFICANCE_MARGIN {
        return None;
    }
    best_feature
}

/// Fits the model's slopes by coordinate descent, the newest first, and updates the residuals.
fn refit_slopes(model: &mut LinearModel, columns: &[Centred], residuals: &mut [f32]) {
    let sweeps = 1 + SWEEPS_PER_EXTRA_FEATURE * (model.slopes.len() - 1);
    for _ in 0..sweeps {
        for (feature, slope) in model.slopes.iter_mut().rev() {
            let column = &columns[*feature as usize];
            let deviations = &column.deviations;
            let step = dot(deviations, residuals) / dot(deviations, deviations);
            subtract_scaled(residuals, deviations, step);
            *slope += step;
            model.intercept -= step * column.mean;
        }
    }
}

/// The indirect value that one sample showed, and what it may depend on.
pub struct IndirectObservation {
    pub features: ByIndirectFeature,
    pub value: f32,
}

/// Fits weights by ridge regression: least squares, drawn towards `prior` more strongly if the
/// observations are noisy. `spreads` is how far each weight is expected to be from its prior.
pub fn ridge_regression(
    observations: &[IndirectObservation],
    prior: ByIndirectFeature,
    spreads: ByIndirectFeature,
) -> ByIndirectFeature {
    let mut columns = vec![Vec::new(); prior.len()];
    let mut residuals = Vec::new();
    for observation in observations {
        for (column, value) in columns.iter_mut().zip(observation.features) {
            column.push(value);
        }
        residuals.push(observation.value - dot(&observation.features, &prior));
    }
    // How far each weight has moved from its prior.
    let mut shifts = ByIndirectFeature::default();
    for _ in 0..RIDGE_SWEEPS {
        let noise = (dot(&residuals, &residuals) + MIN_SQUARED_ERROR) / observations.len() as f32;
        for (index, column) in columns.iter().enumerate() {
            let penalty = noise / (spreads[index] * spreads[index]);
            let gradient = dot(column, &residuals) - penalty * shifts[index];
            let step = gradient / (dot(column, column) + penalty);
            subtract_scaled(&mut residuals, column, step);
            shifts[index] += step;
        }
    }
    std::array::from_fn(|index| prior[index] + shifts[index])
}
