//! The names that a report shows for ids. They are saved with the results, so that showing those
//! again needs no mods.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::base::{Lang, Name, Text};
use crate::engine::content::{Catalog, Content, Role};
use crate::engine::rules::Rulebook;

/// The keys are the ids in a [`Tally`].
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
        let content = &book.content;
        let mode = book.mode(mode);
        let roles: Vec<&Role> = mode
            .roles
            .iter()
            .filter(|role| tally.roles.contains_key(&role.id))
            .collect();
        let sides = tally.sides.keys();
        DisplayNames {
            mode: mode.name.clone(),
            sides: sides
                .map(|&side| (side, side_name(side, &roles, content)))
                .collect(),
            roles: roles
                .iter()
                .map(|role| (role.id, role.name.clone()))
                .collect(),
            generals: look_up_names(&tally.generals, &content.generals, |_, general| {
                general.name.clone()
            }),
            skills: look_up_names(&tally.skills, &book.skills, |id, _| book.skill_title(id)),
            cards: look_up_names(&tally.cards, &content.cards, |_, card| card.name.clone()),
        }
    }
}

/// A side that is no kingdom has no name of its own, so it is called by its roles, as in "Lord +
/// Loyalist".
fn side_name(side: Name, roles: &[&Role], content: &Content) -> Text {
    if roles.iter().all(|role| role.side != side)
        && let Some(kingdom) = content.kingdoms.get(&side)
    {
        return kingdom.name.clone();
    }
    Text::per_language(|lang| {
        roles
            .iter()
            .filter(|role| role.side == side)
            .map(|role| role.name.get(lang))
            .join(lang.pick(" + ", "、"))
    })
}

/// The name for each key of `counts`. `name_of` is given the full id and the catalog's item.
fn look_up_names<Count, Item>(
    counts: &BTreeMap<Name, Count>,
    catalog: &Catalog<Item>,
    name_of: impl Fn(Name, &Item) -> Text,
) -> BTreeMap<Name, Text> {
    let mut names = BTreeMap::new();
    for &short_id in counts.keys() {
        if let Some(id) = catalog.find(short_id, &[])
            && let Some(item) = catalog.get(id)
        {
            names.insert(short_id, name_of(id, item));
        }
    }
    names
}

/// Names in one language. A name that two ids share is followed by the id.
pub(super) struct Labels(BTreeMap<Name, String>);

impl Labels {
    pub fn new(names: &BTreeMap<Name, Text>, lang: Lang) -> Labels {
        let ids_by_name = names.values().counts_by(|name| name.get(lang));
        let mut labels = BTreeMap::new();
        for (&id, name) in names {
            let name = name.get(lang);
            let label = if ids_by_name[name] > 1 {
                format!("{name} ({id})")
            } else {
                name.to_string()
            };
            labels.insert(id, label);
        }
        Labels(labels)
    }

    /// An id that has no name is its own label.
    pub fn get(&self, id: Name) -> String {
        self.0.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }
}
