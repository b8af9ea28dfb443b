//! How long games last: quantiles, and the bins of a histogram.

use super::tally::{Length, add_count};

const MAX_BINS: u64 = 12;
/// The bins are sized for this share of the games, so that a few very long ones don't squeeze the
/// rest into one bin.
const BINNED_SHARE: f64 = 0.99;

/// The games that lasted from `low` to `high` rounds.
pub(super) struct LengthBin {
    pub low: u64,
    /// Absent for a last bin that takes all longer games too.
    pub high: Option<u64>,
    pub games: u64,
}

impl LengthBin {
    pub fn label(&self) -> String {
        let low = self.low;
        match self.high {
            None => format!("≥{low}"),
            Some(high) if high == low => low.to_string(),
            Some(high) => format!("{low}–{high}"),
        }
    }
}

/// The number of rounds within which `share` of the games had ended. `lengths` are shortest first.
pub(super) fn rounds_quantile(lengths: &[Length], share: f64) -> u32 {
    let total: f64 = lengths.iter().map(|length| length.games as f64).sum();
    let mut games_left = share * total;
    for length in lengths {
        games_left -= length.games as f64;
        if games_left <= 0.0 {
            return length.rounds;
        }
    }
    0
}

/// Sorts the games into bins of equal width, of which the last also takes any longer games.
pub(super) fn length_bins(lengths: &[Length]) -> Vec<LengthBin> {
    let (Some(shortest), Some(longest)) = (lengths.first(), lengths.last()) else {
        return Vec::new();
    };
    let shortest = u64::from(shortest.rounds);
    let longest = u64::from(longest.rounds);
    let span = u64::from(rounds_quantile(lengths, BINNED_SHARE)).saturating_sub(shortest) + 1;
    let width = span.div_ceil(MAX_BINS);
    let bin_count = span.div_ceil(width);

    let mut bins = Vec::new();
    for index in 0..bin_count {
        let low = shortest + index * width;
        let high = low + width - 1;
        let is_open_ended = index + 1 == bin_count && longest > high;
        let high = if is_open_ended { None } else { Some(high) };
        let games = games_between(lengths, low, high.unwrap_or(longest));
        bins.push(LengthBin { low, high, games });
    }
    bins
}

fn games_between(lengths: &[Length], low: u64, high: u64) -> u64 {
    let mut games = 0;
    for length in lengths {
        if (low..=high).contains(&u64::from(length.rounds)) {
            add_count(&mut games, length.games);
        }
    }
    games
}
