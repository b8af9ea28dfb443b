//! Turns the samples of a decision into its profile.

use strum::VariantArray;

use super::regression::{
    Centred, DIVISION_GUARD, IndirectObservation, mean, ridge_regression, stepwise_regression,
};
use super::sample::{PlayerSample, Sample};
use crate::engine::bot::change::PlayerChange;
use crate::engine::bot::lesson::BySuit;
use crate::engine::bot::profile::{
    ByIndirectFeature, CardDestinations, ChangeModel, IndirectFeature, Involvement, Profile,
};

/// A decision is taken to affect everybody if it changed more than this share of the friendly
/// bystanders, and of the hostile ones.
const MIN_SHARE_OF_BYSTANDERS: f32 = 0.45;
/// The share of the prior that is kept if no sample showed any indirect value.
const UNCONFIRMED_PRIOR_SHARE: f32 = 0.2;
/// How far the value of one result of a judgement is expected to be from the mean of all.
const JUDGEMENT_VALUE_SPREAD: f32 = 1.5;

/// The bias that gets a decision taken when nothing speaks against it.
const BIAS_TO_TAKE: f32 = 0.02;
/// The bias against a decision that hardly ever helped.
const BIAS_TO_AVOID: f32 = -1.0;
/// A sample counts as having helped or harmed only if its value is further than this from 0.
const NOTICEABLE_VALUE: f32 = 0.2;
/// A decision hardly ever helped if it harmed more than this many times as often, with one more
/// sample allowed for bad luck.
const MAX_HARM_TO_HELP_RATIO: usize = 4;
/// A decision costs its cards if more than this share of them is lost.
const MIN_SHARE_LOST_AS_COST: f32 = 0.5;

/// `prior` is what the indirect weights are expected to be if the decision leaves something behind.
pub fn profile(samples: &[Sample], prior: ByIndirectFeature) -> Profile {
    let mut profile = Profile::default();
    let affects_everybody = affects_everybody(samples);
    for &involvement in Involvement::VARIANTS {
        if involvement != Involvement::Bystander || affects_everybody {
            profile.changes[involvement as usize] = change_model(samples, involvement, &profile);
        }
    }
    profile.indirect_weights = indirect_weights(samples, prior, &profile);
    profile.destinations = mean_destinations(samples).unwrap_or_default();
    profile.bias = bias(samples);
    profile
}

fn all_players(samples: &[Sample]) -> impl Iterator<Item = &PlayerSample> {
    samples.iter().flat_map(|sample| &sample.players)
}

/// The share of the items that pass a test. Returns `None` if there are no items.
fn share_of<T>(items: impl Iterator<Item = T>, test: impl Fn(T) -> bool) -> Option<f32> {
    mean(items.map(|item| if test(item) { 1.0 } else { 0.0 }))
}

/// Whether bystanders are changed whatever their side. If only one side's are, they were most
/// likely picked in a follow-up question.
fn affects_everybody(samples: &[Sample]) -> bool {
    let bystanders = || all_players(samples).filter(|player| player.is_bystander());
    let friends = bystanders().filter(|player| player.attitude > 0.0);
    let enemies = bystanders().filter(|player| player.attitude <= 0.0);
    are_often_changed(friends) && are_often_changed(enemies)
}

fn are_often_changed<'a>(players: impl Iterator<Item = &'a PlayerSample>) -> bool {
    let share = share_of(players, |player| player.change != PlayerChange::NONE);
    share.is_none_or(|share| share > MIN_SHARE_OF_BYSTANDERS)
}

/// Fits the model of one involvement to the players for whom it is the last. It explains what is
/// left over by their earlier involvements, whose models `profile` must already have.
fn change_model(
    samples: &[Sample],
    involvement: Involvement,
    profile: &Profile,
) -> Option<ChangeModel> {
    let mut players = Vec::new();
    let mut unexplained_changes = Vec::new();
    for player in all_players(samples) {
        if let [earlier_involvements @ .., last] = &player.involvements[..]
            && *last == involvement
        {
            let mut change = player.change;
            for earlier in earlier_involvements {
                change =
                    change - profile.predict_change(*earlier, |feature| player.feature(feature));
            }
            players.push(player);
            unexplained_changes.push(change.amounts());
        }
    }
    if players.is_empty() {
        return None;
    }
    Some(std::array::from_fn(|index| {
        let amounts = unexplained_changes.iter().map(|amounts| amounts[index]);
        stepwise_regression(&players, amounts.collect())
    }))
}

/// Fits the value that the change models of `profile` don't account for.
fn indirect_weights(
    samples: &[Sample],
    prior: ByIndirectFeature,
    profile: &Profile,
) -> ByIndirectFeature {
    let share_with_traces = share_of(samples.iter(), |sample| sample.left_traces).unwrap_or(0.0);
    let prior = prior.map(|weight| weight * share_with_traces);
    let has_later_effects = samples.iter().any(|sample| sample.later_value.is_some());
    let mut observations = Vec::new();
    for sample in samples {
        let mut features = sample.indirect_features;
        if !has_later_effects {
            // Only what comes later can depend on how the rest of the turn will go.
            features[IndirectFeature::CanAttack as usize] = 0.0;
            features[IndirectFeature::HandSize as usize] = 0.0;
        }
        let mut value = sample.later_value.unwrap_or(0.0);
        if !profile.covers(Involvement::Bystander) {
            let bystanders = sample.players.iter().filter(|player| player.is_bystander());
            value += bystanders.map(PlayerSample::value_to_user).sum::<f32>();
        }
        observations.push(IndirectObservation { features, value });
    }
    if observations.iter().all(|observed| observed.value == 0.0) {
        return prior.map(|weight| UNCONFIRMED_PRIOR_SHARE * weight);
    }
    let spreads = std::array::from_fn(|index| weight_spread(IndirectFeature::VARIANTS[index]));
    ridge_regression(&observations, prior, spreads)
}

/// How far the weight of a feature is expected to be from its prior.
fn weight_spread(feature: IndirectFeature) -> f32 {
    match feature {
        IndirectFeature::Constant | IndirectFeature::TargetAttitude => 1.2,
        IndirectFeature::CanAttack => 1.0,
        IndirectFeature::HandSize => 0.6,
    }
}

/// Returns `None` if no sample selected a card.
fn mean_destinations(samples: &[Sample]) -> Option<CardDestinations> {
    let observed = || samples.iter().filter_map(|sample| sample.destinations);
    Some(CardDestinations {
        lost: mean(observed().map(|shares| shares.lost))?,
        to_user: mean(observed().map(|shares| shares.to_user))?,
        to_target: mean(observed().map(|shares| shares.to_target))?,
        stored: mean(observed().map(|shares| shares.stored))?,
    })
}

/// Something that costs nothing is taken unless it did harm, and what hardly ever helped is left
/// alone.
fn bias(samples: &[Sample]) -> f32 {
    // Trials aim at random, so their harm says nothing against a decision that involves others.
    let involves_others = all_players(samples)
        .flat_map(|player| &player.involvements)
        .any(|involvement| !matches!(involvement, Involvement::User | Involvement::Bystander));
    if involves_others {
        return BIAS_TO_TAKE;
    }
    let values = || samples.iter().map(Sample::value);
    let times_helped = values().filter(|value| *value > NOTICEABLE_VALUE).count();
    let times_harmed = values().filter(|value| *value < -NOTICEABLE_VALUE).count();
    let mostly_harms = times_harmed > MAX_HARM_TO_HELP_RATIO * times_helped + 1;
    let wastes_cards = times_helped == 0 && samples.iter().all(costs_cards);
    if mostly_harms || wastes_cards {
        BIAS_TO_AVOID
    } else {
        BIAS_TO_TAKE
    }
}

fn costs_cards(sample: &Sample) -> bool {
    sample.destinations.is_some_and(|shares| {
        shares.lost - shares.stored > MIN_SHARE_LOST_AS_COST && shares.to_user == 0.0
    })
}

/// For each suit, how much better than usual that result of the subject's judgement is. The mean of
/// a suit is drawn towards 0 if its samples are few or noisy.
pub fn judgement_values<'a>(samples: impl Iterator<Item = &'a Sample>) -> BySuit {
    let mut suit_indexes = Vec::new();
    let mut values = Vec::new();
    for judgement in samples.filter_map(|sample| sample.judgement) {
        suit_indexes.push(judgement.suit as usize);
        values.push(judgement.value);
    }
    let deviations = Centred::new(values).deviations;

    let mut sums = BySuit::default();
    let mut counts = BySuit::default();
    for (&suit, deviation) in suit_indexes.iter().zip(&deviations) {
        sums[suit] += deviation;
        counts[suit] += 1.0;
    }
    let mut squared_errors = Vec::new();
    for (&suit, deviation) in suit_indexes.iter().zip(&deviations) {
        let error = deviation - sums[suit] / counts[suit];
        squared_errors.push(error * error);
    }
    let noise = mean(squared_errors.into_iter()).unwrap_or(0.0);
    let penalty = noise / (JUDGEMENT_VALUE_SPREAD * JUDGEMENT_VALUE_SPREAD);
    std::array::from_fn(|suit| sums[suit] / (counts[suit] + penalty + DIVISION_GUARD))
}
