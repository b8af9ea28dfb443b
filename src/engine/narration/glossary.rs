//! The names that people read for ids.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::base::{Keyword, Name, Text};
use crate::engine::content::{CardType, Color, Element, Gender, Suit};
use crate::engine::rules::Rulebook;
use crate::engine::state::{Phase, Zone};

type NamesById = BTreeMap<Name, Text>;

#[derive(Clone, Debug, Default)]
pub(super) struct Glossary {
    /// Terms and marks.
    terms: NamesById,
    pub(super) generals: NamesById,
    /// Without those of equipment, which go by their card's name.
    pub(super) skills: NamesById,
    /// Cards, skills and modes. Where they share an id, the first of these has it.
    pub(super) titles: NamesById,
    kingdoms: NamesById,
    /// Role ids are local to a mode. Where modes share an id, this has the first mode's name for
    /// it, until [`Glossary::prefer_roles_of`] is called.
    pub(super) roles: NamesById,
    roles_by_mode: BTreeMap<Name, NamesById>,
}

impl Glossary {
    pub(super) fn new(book: &Rulebook) -> Glossary {
        let content = &book.content;
        let mut glossary = Glossary::default();
        for (id, name) in content.marks.iter().chain(content.terms.iter()) {
            glossary.terms.insert(id, name.clone());
        }
        for (id, general) in content.generals.iter() {
            glossary.generals.insert(id, general.name.clone());
        }
        for script in &book.scripts {
            glossary
                .titles
                .insert(script.title, book.title(script.title));
        }
        for id in book.skills.ids().filter(|id| book.is_standalone_skill(*id)) {
            glossary.skills.insert(id, book.skill_title(id));
        }
        for (id, _) in content.cards.iter() {
            glossary.titles.insert(id, book.title(id));
        }
        for (id, kingdom) in &content.kingdoms {
            glossary.kingdoms.insert(*id, kingdom.name.clone());
        }
        for (mode_id, mode) in content.modes.iter() {
            let mut roles = NamesById::new();
            for role in &mode.roles {
                roles.insert(role.id, role.name.clone());
                glossary
                    .roles
                    .entry(role.id)
                    .or_insert_with(|| role.name.clone());
            }
            glossary.roles_by_mode.insert(mode_id, roles);
        }
        glossary
    }

    pub(super) fn prefer_roles_of(&mut self, mode: Name) {
        if let Some(roles) = self.roles_by_mode.remove(&mode) {
            self.roles.extend(roles);
        }
    }

    /// Looks up an id of any kind. Scripts write ids bare as well as in full, so a bare id is
    /// tried too. Skills come early, because marks and piles are often named after them.
    pub(super) fn word(&self, word: Name) -> Option<&Text> {
        let sections = [
            &self.terms,
            &self.skills,
            &self.generals,
            &self.titles,
            &self.kingdoms,
            &self.roles,
        ];
        for section in sections {
            if let Some(name) = section.get(&word) {
                return Some(name);
            }
        }
        let bare = word.bare();
        for (id, name) in sections.into_iter().flatten() {
            if id.bare() == bare {
                return Some(name);
            }
        }
        BUILT_IN_WORDS.get(&bare)
    }
}

/// The words that the rules themselves use as options, which no pack defines.
static BUILT_IN_WORDS: LazyLock<NamesById> = LazyLock::new(|| {
    let mut words = NamesById::new();
    add_keywords::<Zone>(&mut words);
    add_keywords::<Gender>(&mut words);
    add_keywords::<Phase>(&mut words);
    add_keywords::<CardType>(&mut words);
    add_keywords::<Element>(&mut words);
    add_keywords::<Suit>(&mut words);
    add_keywords::<Color>(&mut words);
    words.extend([
        (name!("top"), text!("top", "牌堆顶")),
        (name!("bottom"), text!("bottom", "牌堆底")),
        (name!("general"), text!("general", "武将")),
        (name!("kingdom"), text!("kingdom", "势力")),
        (name!("gender"), text!("gender", "性别")),
        (name!("role"), text!("role", "身份")),
    ]);
    words
});

fn add_keywords<K: Keyword>(words: &mut NamesById) {
    for keyword in K::ALL {
        words.insert(keyword.name(), keyword.text());
    }
}
