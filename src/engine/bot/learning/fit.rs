//! Turns the samples of a decision into its profile.

use strum::VariantArray;

use super::close_calls::BestCases;
use super::regression::{
    Centred, DIVISION_GUARD, IndirectObservation, mean, ridge_regression, stepwise_regression,
};
use super::sample::{NOTICEABLE_VALUE, PindianSample, PlayerSample, Sample};
use crate::engine::bot::change::PlayerChange;
use crate::engine::bot::lesson::{BySuit, Decision, PindianStakes};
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
/// A decision hardly ever helped if it harmed more than this many times as often, with one more
/// sample allowed for bad luck.
const MAX_HARM_TO_HELP_RATIO: usize = 4;
/// A decision costs its cards if more than this share of them is lost.
const MIN_SHARE_LOST_AS_COST: f32 = 0.5;

/// `prior` is what the indirect weights are expected to be if the decision leaves something behind.
pub fn profile(decision: Decision, samples: &[Sample], prior: ByIndirectFeature) -> Profile {
    let mut profile = Profile::default();
    let affects_everybody = affects_everybody(samples);
    for &involvement in Involvement::VARIANTS {
        if involvement != Involvement::Bystander || affects_everybody {
            profile.changes[involvement as usize] = change_model(samples, involvement, &profile);
        }
    }
    profile.indirect_weights = indirect_weights(samples, prior, &profile);
    profile.destinations = mean_destinations(samples).unwrap_or_default();
    profile.bias = bias(decision, samples, &profile);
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

/// How long it mostly takes for all of a decision's effects to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Horizon {
    AtOnce,
    ThisTurn,
    LaterTurns,
}

impl Horizon {
    pub fn of(samples: &[Sample]) -> Horizon {
        let lasting_count = samples.iter().filter(|sample| sample.outlasts_turn).count();
        let later_count = samples
            .iter()
            .filter_map(|sample| sample.later_value)
            .count();
        if 2 * lasting_count > later_count {
            Horizon::LaterTurns
        } else if later_count > 0 {
            Horizon::ThisTurn
        } else {
            Horizon::AtOnce
        }
    }

    /// Only what comes later can depend on how the turn will go. Over a whole round, the finer
    /// points of that drown in luck.
    fn depends_on(self, feature: IndirectFeature) -> bool {
        match feature {
            IndirectFeature::Constant | IndirectFeature::TargetAttitude => true,
            IndirectFeature::CanAttack | IndirectFeature::HandSize => self != Horizon::AtOnce,
            _ => self == Horizon::ThisTurn,
        }
    }
}

/// Fits the value that the change models of `profile` don't account for.
fn indirect_weights(
    samples: &[Sample],
    prior: ByIndirectFeature,
    profile: &Profile,
) -> ByIndirectFeature {
    let share_with_traces = share_of(samples.iter(), |sample| sample.left_traces).unwrap_or(0.0);
    let horizon = Horizon::of(samples);
    let has_pindian = samples.iter().any(|sample| sample.pindian.is_some());
    let is_relevant = |index: usize| match IndirectFeature::VARIANTS[index] {
        IndirectFeature::TopRank | IndirectFeature::TopRankByAttitude => has_pindian,
        feature => horizon.depends_on(feature),
    };
    let keep_relevant = |numbers: ByIndirectFeature| -> ByIndirectFeature {
        std::array::from_fn(|index| {
            if is_relevant(index) {
                numbers[index]
            } else {
                0.0
            }
        })
    };
    let prior = keep_relevant(prior.map(|weight| weight * share_with_traces));
    let mut observations = Vec::new();
    for sample in samples {
        let features = keep_relevant(sample.indirect_features);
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
        IndirectFeature::CanAttack | IndirectFeature::HitChance => 1.0,
        IndirectFeature::AttackOnTarget | IndirectFeature::HasDelayed => 0.8,
        IndirectFeature::TopRank | IndirectFeature::TopRankByAttitude => 0.8,
        IndirectFeature::HandSize | IndirectFeature::SpareAttacks | IndirectFeature::Surplus => 0.6,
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
        to_draw_pile: mean(observed().map(|shares| shares.to_draw_pile))?,
        exchanged: mean(observed().map(|shares| shares.exchanged))?,
    })
}

/// Something that costs nothing is taken unless it did harm, and what hardly ever helped, even at
/// its best, is left alone.
fn bias(decision: Decision, samples: &[Sample], profile: &Profile) -> f32 {
    if decision != Decision::Use
        && let Some(benefit) = BestCases::of(samples, profile).benefit_of_doubt()
    {
        return BIAS_TO_TAKE + benefit;
    }
    if hardly_ever_helped(samples) {
        BIAS_TO_AVOID
    } else {
        BIAS_TO_TAKE
    }
}

/// Whether a decision mostly did harm, or cost cards and never did any good.
fn hardly_ever_helped(samples: &[Sample]) -> bool {
    // Trials aim at random, so their harm says nothing against a decision that involves others.
    let involves_others = all_players(samples)
        .flat_map(|player| &player.involvements)
        .any(|involvement| !matches!(involvement, Involvement::User | Involvement::Bystander));
    if involves_others {
        return false;
    }
    // Nor does that of a trial which took its user's last hp, since `basic` knows better.
    let survived = || samples.iter().filter(|sample| !sample.was_fatal_to_user());
    let values = || survived().map(Sample::value);
    let times_helped = values().filter(|value| *value > NOTICEABLE_VALUE).count();
    let times_harmed = values().filter(|value| *value < -NOTICEABLE_VALUE).count();
    let mostly_harms = times_harmed > MAX_HARM_TO_HELP_RATIO * times_helped + 1;
    let wastes_cards = times_helped == 0 && samples.iter().all(costs_cards);
    mostly_harms || wastes_cards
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

/// It is `None` unless the samples have both a pindian that was won and one that wasn't.
pub fn pindian_stakes<'a>(samples: impl Iterator<Item = &'a Sample>) -> Option<PindianStakes> {
    let pindians = samples.filter_map(|sample| sample.pindian);
    let (won, lost): (Vec<_>, Vec<_>) = pindians.partition(|pindian| pindian.is_won);
    let gain_by_winning = |value: fn(&PindianSample) -> f32| {
        Some(mean(won.iter().map(value))? - mean(lost.iter().map(value))?)
    };
    Some(PindianStakes {
        to_challenger: gain_by_winning(|pindian| pindian.to_challenger)?,
        to_opponent: gain_by_winning(|pindian| pindian.to_opponent)?,
    })
}
