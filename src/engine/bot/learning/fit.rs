//! From samples to a profile. Samples are few and noisy, so a feature counts only if it clearly explains them.

use super::trial::{PlayerSample, Sample};
use crate::base::Keyword;
use crate::engine::bot::change::PlayerChange;
use crate::engine::bot::profile::{
    CardDestinations, Feature, Involvement, LinearModel, Outlook, Profile,
};
use crate::engine::content::Suit;

/// The square of the t-value that a feature needs.
const CLEARLY: f32 = 13.0;
const MOST_FEATURES: usize = 2;
/// How far each element of an outlook is expected to be from its expectation.
const OUTLOOK_SPREAD: Outlook = [1.2, 1.2, 1.0, 0.6];
const VERDICT_SPREAD: f32 = 1.5;

pub fn profile(samples: &[Sample], expectation: Outlook) -> Profile {
    let mut profile = Profile::default();
    let rows = || samples.iter().flat_map(|sample| &sample.rows);
    let touches_all = [true, false].into_iter().all(|friends| {
        let bystanders = rows().filter(|row| is_bystander(row) && (row.attitude > 0.0) == friends);
        mean(bystanders.map(|row| f32::from(row.change != PlayerChange::default())))
            .is_none_or(|share| share > 0.45)
    });
    // Each part explains what the player's earlier parts leave over.
    for part in Involvement::ALL
        .into_iter()
        .filter(|part| *part != Involvement::Bystander || touches_all)
    {
        let left_over = |row: &PlayerSample| {
            let earlier = row.parts.iter().filter(|earlier| **earlier != part);
            earlier.fold(row.change, |left, earlier| {
                left - profile.change(*earlier, |feature| row.features[feature as usize])
            })
        };
        let points: Vec<(&PlayerSample, [f32; 4])> = rows()
            .filter(|row| row.parts.last() == Some(&part))
            .map(|row| (row, left_over(row).amounts()))
            .collect();
        if !points.is_empty() {
            profile.changes[part as usize] =
                Some(std::array::from_fn(|amount| line(&points, amount)));
        }
    }
    let rest = |sample: &Sample| {
        let bystanders = sample
            .rows
            .iter()
            .filter(|row| is_bystander(row) && !touches_all);
        sample.later.unwrap_or(0.0)
            + bystanders
                .map(|row| row.attitude * row.change.worth())
                .sum::<f32>()
    };
    let left_traces =
        mean(samples.iter().map(|sample| f32::from(sample.left_traces))).unwrap_or(0.0);
    // Only what comes later can depend on how the rest of the turn will go.
    let terms = if samples.iter().any(|sample| sample.later.is_some()) {
        4
    } else {
        2
    };
    let point = |sample: &Sample| {
        (
            std::array::from_fn(|index| {
                if index < terms {
                    sample.outlook[index]
                } else {
                    0.0
                }
            }),
            rest(sample),
        )
    };
    let points: Vec<(Outlook, f32)> = samples.iter().map(point).collect();
    profile.rest = outlook(&points, expectation.map(|expected| expected * left_traces));
    let share = |of: fn(CardDestinations) -> f32| {
        mean(samples.iter().filter_map(|sample| sample.fate).map(of))
    };
    if let (Some(lost), Some(to_user), Some(to_target)) = (
        share(|fate| fate.lost),
        share(|fate| fate.to_user),
        share(|fate| fate.to_target),
    ) {
        profile.fate = CardDestinations {
            lost,
            to_user,
            to_target,
        };
    }
    profile.leaning = leaning(samples);
    profile
}

fn is_bystander(row: &PlayerSample) -> bool {
    row.parts[..] == [Involvement::Bystander]
}

/// Something that costs nothing is taken unless it did harm, and what hardly ever helped is left alone.
fn leaning(samples: &[Sample]) -> f32 {
    if samples.iter().flat_map(|sample| &sample.rows).any(|row| {
        row.parts
            .iter()
            .any(|part| !matches!(part, Involvement::User | Involvement::Bystander))
    }) {
        return 0.02;
    }
    let count =
        |test: fn(f32) -> bool| samples.iter().filter(|sample| test(sample.worth())).count();
    let (helped, harmed) = (count(|worth| worth > 0.2), count(|worth| worth < -0.2));
    let costs_cards = samples.iter().all(|sample| {
        sample
            .fate
            .is_some_and(|fate| fate.lost > 0.5 && fate.to_user == 0.0)
    });
    if harmed > 4 * helped + 1 || (costs_cards && helped == 0) {
        -1.0
    } else {
        0.02
    }
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn centred(values: Vec<f32>) -> (Vec<f32>, f32) {
    let mean = mean(values.iter().copied()).unwrap_or(0.0);
    (values.into_iter().map(|value| value - mean).collect(), mean)
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f32], times: f32, values: &[f32]) {
    from.iter_mut()
        .zip(values)
        .for_each(|(from, value)| *from -= times * value);
}

fn line(points: &[(&PlayerSample, [f32; 4])], amount: usize) -> LinearModel {
    let values: Vec<f32> = points.iter().map(|(_, amounts)| amounts[amount]).collect();
    let range = values
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), value| {
            (low.min(*value), high.max(*value))
        });
    let (mut left, mean) = centred(values);
    let mut line = LinearModel {
        mean,
        base: mean,
        slopes: Vec::new(),
        range,
    };
    if range.1 - range.0 < 0.01 {
        return line;
    }
    let columns = Feature::ALL.map(|feature| {
        centred(
            points
                .iter()
                .map(|(row, _)| row.features[feature as usize])
                .collect(),
        )
    });
    while line.slopes.len() < MOST_FEATURES {
        let explained = |feature: Feature| {
            let column = &columns[feature as usize].0;
            dot(column, &left) * dot(column, &left) / (dot(column, column) + 1e-3)
        };
        let Some(best) = Feature::ALL
            .into_iter()
            .rev()
            .max_by(|a, b| explained(*a).total_cmp(&explained(*b)))
        else {
            break;
        };
        if explained(best) * (points.len() as f32 - 4.0)
            <= CLEARLY * (dot(&left, &left) - explained(best)) + 0.1
        {
            break;
        }
        line.slopes.push((best, 0.0));
        for _ in 0..4 * line.slopes.len() - 3 {
            for (feature, slope) in line.slopes.iter_mut().rev() {
                let (column, mean) = &columns[*feature as usize];
                let step = dot(column, &left) / dot(column, column);
                subtract(&mut left, step, column);
                (*slope, line.base) = (*slope + step, line.base - step * mean);
            }
        }
    }
    line
}

/// Least squares, drawn towards `expected` the more the noisier the points are.
fn outlook(points: &[(Outlook, f32)], expected: Outlook) -> Outlook {
    if points.iter().all(|(_, worth)| *worth == 0.0) {
        return expected.map(|expected| 0.2 * expected);
    }
    let columns: [Vec<f32>; 4] =
        std::array::from_fn(|index| points.iter().map(|(outlook, _)| outlook[index]).collect());
    let mut left: Vec<f32> = points
        .iter()
        .map(|(outlook, worth)| worth - dot(outlook, &expected))
        .collect();
    let mut shift = [0.0; 4];
    for _ in 0..12 {
        let noise = (dot(&left, &left) + 1.0) / points.len() as f32;
        for ((shift, column), spread) in shift.iter_mut().zip(&columns).zip(OUTLOOK_SPREAD) {
            let pull = noise / (spread * spread);
            let step = (dot(column, &left) - pull * *shift) / (dot(column, column) + pull);
            subtract(&mut left, step, column);
            *shift += step;
        }
    }
    std::array::from_fn(|index| expected[index] + shift[index])
}

/// By suit, how much better than usual that result of a judgement is.
pub fn verdicts<'a>(samples: impl Iterator<Item = &'a Sample>) -> [f32; 4] {
    let (suits, worths): (Vec<Suit>, Vec<f32>) =
        samples.filter_map(|sample| sample.verdict).unzip();
    let (worths, _) = centred(worths);
    let of = |suit: Suit| {
        suits
            .iter()
            .zip(&worths)
            .filter(move |(its, _)| **its == suit)
            .map(|(_, worth)| *worth)
    };
    let means: [f32; 4] = std::array::from_fn(|index| mean(of(Suit::ALL[index])).unwrap_or(0.0));
    let errors = suits
        .iter()
        .zip(&worths)
        .map(|(suit, worth)| worth - means[*suit as usize]);
    let pull =
        mean(errors.map(|error| error * error)).unwrap_or(0.0) / (VERDICT_SPREAD * VERDICT_SPREAD);
    std::array::from_fn(|index| {
        of(Suit::ALL[index]).sum::<f32>() / (of(Suit::ALL[index]).count() as f32 + pull + 1e-3)
    })
}
