//! The results of a balance experiment, as its JSON has them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::Name;
use crate::engine::options::SimOptions;
use crate::tools::report::{Estimate, WinCount};
use crate::tools::sim::SimProblems;
use crate::tools::sim::results::DisplayNames;
use crate::tools::sim::saved::{Provenance, Saved};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BalanceFindings {
    pub general: Name,
    #[serde(flatten)]
    pub result: WinRate,
    pub turns: u64,
    pub rank: Ranking,
    /// The other generals in the same seats, and how much higher the general's win rate is.
    pub field: WinRate,
    pub advantage: Difference,
    /// The general without each skill; `difference` is what the skill adds.
    pub skills: Vec<Comparison>,
    /// `difference` is how much more often the general wins than each of these.
    pub against: Vec<Comparison>,
    /// `difference` is what the new value adds.
    pub sweep: Vec<Comparison>,
    pub generals: BTreeMap<Name, WinRate>,
    pub roles: BTreeMap<Name, WinRate>,
    pub seats: Vec<WinRate>,
    /// Every game that was played for all this.
    pub total_games: u64,
    pub errors: u64,
    pub problems: SimProblems,
    #[serde(flatten)]
    pub run: Provenance<SimOptions>,
    pub names: DisplayNames,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WinRate {
    #[serde(flatten)]
    pub record: WinCount,
    pub win_rate: Estimate,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ranking {
    pub place: usize,
    pub of: usize,
    /// The places that noise leaves open: only generals that are clearly stronger, or weaker, narrow them.
    pub best: usize,
    pub worst: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Difference {
    #[serde(flatten)]
    pub estimate: Estimate,
    pub within_noise: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub id: String,
    #[serde(flatten)]
    pub result: WinRate,
    pub turns: u64,
    /// The games that took another course than the general's own.
    pub changed: u64,
    pub difference: Difference,
}

impl Saved for BalanceFindings {
    const FORMAT: &str = "sgs-balance";
    type Options = SimOptions;
    type Counts = WinCount;

    fn run(&mut self) -> &mut Provenance<SimOptions> {
        &mut self.run
    }

    fn games(&self) -> Option<u64> {
        let comparisons = || self.skills.iter().chain(&self.against).chain(&self.sweep);
        let standings = [&self.result, &self.field]
            .into_iter()
            .chain(comparisons().map(|each| &each.result));
        let mut standings = standings
            .chain(self.generals.values())
            .chain(self.roles.values())
            .chain(&self.seats);
        let mut differences = comparisons()
            .map(|each| each.difference)
            .chain([self.advantage]);
        let is_possible = standings
            .all(|standing| standing.record.is_possible() && standing.win_rate.is_possible())
            && differences.all(|difference| difference.estimate.is_possible());
        is_possible.then_some(self.result.record.games)
    }
}

impl From<WinCount> for WinRate {
    fn from(record: WinCount) -> WinRate {
        WinRate {
            record,
            win_rate: record.rate(),
        }
    }
}

impl From<Estimate> for Difference {
    fn from(estimate: Estimate) -> Difference {
        Difference {
            estimate,
            within_noise: estimate.is_noise(),
        }
    }
}

impl Ranking {
    pub fn among<'a>(own: WinCount, others: impl Iterator<Item = &'a WinCount>) -> Ranking {
        let leads: Vec<Estimate> = others
            .map(|other| own.rate().minus(other.rate_over(own.games)))
            .collect();
        let count = |holds: fn(&Estimate) -> bool| leads.iter().filter(|lead| holds(lead)).count();
        let of = leads.len() + 1;
        let (place, best) = (
            1 + count(|lead| lead.value < 0.0),
            1 + count(|lead| lead.high < 0.0),
        );
        Ranking {
            place,
            of,
            best,
            worst: of - count(|lead| lead.low > 0.0),
        }
    }
}
