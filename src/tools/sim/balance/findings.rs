//! The results of a balance experiment, as its JSON has them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::partners::Partners;
use super::win_rate::WinRate;
use crate::base::Name;
use crate::engine::options::SimOptions;
use crate::tools::report::{Estimate, WinCount};
use crate::tools::sim::SimProblems;
use crate::tools::sim::display_names::DisplayNames;
use crate::tools::sim::provenance::Provenance;
use crate::tools::sim::saved::SavedResults;
use crate::tools::sim::skill_uses::EffectUses;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BalanceFindings {
    pub general: Name,
    #[serde(flatten)]
    pub result: WinRate,
    pub turns: u64,
    pub rank: Ranking,
    /// The other generals in the same seats.
    pub field: WinRate,
    /// How much higher the general's win rate is than the field's.
    pub advantage: Difference,
    /// The general without each skill; `difference` is what the skill adds.
    pub skills: Vec<Comparison>,
    /// `difference` is how much more often the general wins than each of these.
    pub against: Vec<Comparison>,
    /// `difference` is what the new value adds.
    pub sweep: Vec<Comparison>,
    pub generals: BTreeMap<Name, WinRate>,
    /// Only in a mode with two generals on a seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partners: Option<Partners>,
    /// The general's own games by role.
    pub roles: BTreeMap<Name, WinRate>,
    /// The general's own games by place in turn order.
    pub seats: Vec<WinRate>,
    /// Every game that was played for all this.
    pub total_games: u64,
    pub errors: u64,
    pub problems: SimProblems,
    #[serde(flatten)]
    pub provenance: Provenance<SimOptions>,
    pub names: DisplayNames,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ranking {
    pub place: usize,
    /// The number of generals that are ranked.
    pub of: usize,
    /// The best place that noise leaves open, which is behind only the clearly stronger generals.
    pub best: usize,
    /// The worst place that noise leaves open, which is ahead of only the clearly weaker ones.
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
    /// The games that went differently from the general's own game of that seed.
    pub changed: u64,
    pub difference: Difference,
    /// For a skill, its effects in the general's own games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<EffectUses>,
}

impl SavedResults for BalanceFindings {
    const FORMAT: &str = "sgs-balance";
    type Options = SimOptions;
    type Counts = WinCount;

    fn provenance(&self) -> &Provenance<SimOptions> {
        &self.provenance
    }

    fn games(&self) -> u64 {
        self.result.count.games
    }

    fn is_possible(&self) -> bool {
        let mut comparisons = self.skills.iter().chain(&self.against).chain(&self.sweep);
        let mut partners = self
            .partners
            .iter()
            .flat_map(|partners| partners.generals.values());
        self.result.is_possible()
            && partners.all(WinRate::is_possible)
            && self.field.is_possible()
            && self.advantage.estimate.is_possible()
            && comparisons.all(Comparison::is_possible)
            && self.generals.values().all(WinRate::is_possible)
            && self.roles.values().all(WinRate::is_possible)
            && self.seats.iter().all(WinRate::is_possible)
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

impl Comparison {
    fn is_possible(&self) -> bool {
        self.result.is_possible() && self.difference.estimate.is_possible()
    }
}

impl Ranking {
    pub fn among<'a>(own: WinCount, others: impl Iterator<Item = &'a WinCount>) -> Ranking {
        let leads: Vec<Estimate> = others
            .map(|other| own.rate().minus(other.rate_over(own.games)))
            .collect();
        let stronger = leads.iter().filter(|lead| lead.value < 0.0).count();
        let clearly_stronger = leads.iter().filter(|lead| lead.high < 0.0).count();
        let clearly_weaker = leads.iter().filter(|lead| lead.low > 0.0).count();
        let ranked = leads.len() + 1;
        Ranking {
            place: 1 + stronger,
            of: ranked,
            best: 1 + clearly_stronger,
            worst: ranked - clearly_weaker,
        }
    }
}
