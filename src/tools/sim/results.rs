//! Results as they are saved: the counts, what was run, and the names to show them by.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Tally;
use super::saved::{Additive, Flags, Provenance, Saved};
use crate::base::{Name, Text};
use crate::engine::content::{Catalog, Sources};
use crate::engine::options::SimOptions;
use crate::engine::rules::Rulebook;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimResults {
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(flatten)]
    pub run: Provenance<SimOptions>,
    pub names: DisplayNames,
}

/// By the ids in a [`Tally`], so that a report needs no mods.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DisplayNames {
    pub mode: Text,
    pub sides: BTreeMap<Name, Text>,
    pub roles: BTreeMap<Name, Text>,
    pub generals: BTreeMap<Name, Text>,
    pub skills: BTreeMap<Name, Text>,
    pub cards: BTreeMap<Name, Text>,
}

impl DisplayNames {
    pub fn new(tally: &Tally, mode: Name, book: &Rulebook) -> DisplayNames {
        fn named<'a, T>(
            ids: impl Iterator<Item = &'a Name>,
            catalog: &Catalog<T>,
            name: impl Fn(Name, &T) -> Text,
        ) -> BTreeMap<Name, Text> {
            let entry = |short: &Name| {
                catalog
                    .find(*short, &[])
                    .and_then(|id| Some((*short, name(id, catalog.get(id)?))))
            };
            ids.filter_map(entry).collect()
        }
        let mode = book.mode(mode);
        let roles = || {
            mode.roles
                .iter()
                .filter(|role| tally.roles.contains_key(&role.id))
        };
        let side = |side: Name| {
            let names = |lang| {
                roles()
                    .filter(|role| role.side == side)
                    .map(move |role| role.name.get(lang))
            };
            Text::each(|lang| names(lang).collect::<Vec<_>>().join(lang.pick(" + ", "、")))
        };
        DisplayNames {
            mode: mode.name.clone(),
            sides: tally.sides.keys().map(|id| (*id, side(*id))).collect(),
            roles: roles().map(|role| (role.id, role.name.clone())).collect(),
            generals: named(
                tally.generals.keys(),
                &book.content.generals,
                |_, general| general.name.clone(),
            ),
            skills: named(tally.skills.keys(), &book.skills, |id, _| book.title(id)),
            cards: named(tally.cards.keys(), &book.content.cards, |_, card| {
                card.name.clone()
            }),
        }
    }
}

impl Flags for SimOptions {
    fn words(&self, sources: &Sources) -> Vec<String> {
        self.table
            .arguments(sources)
            .into_iter()
            .chain(self.flags().into_iter().map(String::from))
            .collect()
    }
}

impl Saved for SimResults {
    const FORMAT: &str = "sgs-sim";
    type Options = SimOptions;
    type Counts = Tally;

    fn run(&mut self) -> &mut Provenance<SimOptions> {
        &mut self.run
    }

    fn games(&self) -> Option<u64> {
        self.tally.is_possible().then_some(self.tally.games)
    }
}

impl Additive for SimResults {
    fn add(&mut self, other: SimResults) {
        self.tally.merge(other.tally);
        self.names.skills.extend(other.names.skills);
        self.names.cards.extend(other.names.cards);
    }
}
