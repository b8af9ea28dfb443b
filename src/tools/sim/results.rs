//! The results of `sgs sim` as they are saved: the counts, what was run, and the names to show.

use serde::{Deserialize, Serialize};

use super::Tally;
use super::display_names::DisplayNames;
use super::provenance::{Provenance, ToFlags};
use super::saved::{MergeableResults, SavedResults};
use crate::base::Name;
use crate::engine::content::Sources;
use crate::engine::options::SimOptions;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimResults {
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(flatten)]
    pub provenance: Provenance<SimOptions>,
    pub names: DisplayNames,
}

impl ToFlags for SimOptions {
    fn to_flags(&self, sources: &Sources, mods: &[Name]) -> Vec<String> {
        let mut words = self.table.as_typed_today(mods).arguments(sources);
        words.extend(self.flags().into_iter().map(String::from));
        words
    }
}

impl SavedResults for SimResults {
    const FORMAT: &str = "sgs-sim";
    type Options = SimOptions;
    type Counts = Tally;

    fn provenance(&self) -> &Provenance<SimOptions> {
        &self.provenance
    }

    fn games(&self) -> u64 {
        self.tally.games
    }

    fn is_possible(&self) -> bool {
        self.tally.is_possible()
    }
}

impl MergeableResults for SimResults {
    fn merge(&mut self, other: SimResults) {
        self.tally.merge(other.tally);
        self.provenance.add_seeds(other.provenance.seeds);
        // What a script brings into play is named only by the runs that saw it.
        self.names.sides.extend(other.names.sides);
        self.names.roles.extend(other.names.roles);
        self.names.generals.extend(other.names.generals);
        self.names.skills.extend(other.names.skills);
        self.names.cards.extend(other.names.cards);
    }
}
