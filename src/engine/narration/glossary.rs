//! The names that people read for ids.

use std::collections::BTreeMap;

use crate::base::{Keyword, Name, Text};
use crate::engine::content::{CardType, Color, Element, Gender, ModeInfo, Suit};
use crate::engine::rules::Rulebook;
use crate::engine::state::{Phase, Zone};

type NameTexts = BTreeMap<Name, Text>;

#[derive(Clone, Debug)]
pub(super) struct Glossary {
    /// Terms and marks.
    terms: NameTexts,
    pub(super) generals: NameTexts,
    /// Skills, cards and modes.
    pub(super) titles: NameTexts,
    kingdoms: NameTexts,
    /// Role ids are local to a mode. Of namesakes, this has the first.
    pub(super) roles: NameTexts,
    pub(super) roles_by_mode: BTreeMap<Name, NameTexts>,
}

impl Glossary {
    pub fn new(book: &Rulebook) -> Glossary {
        let content = &book.content;
        let titled = book
            .scripts
            .iter()
            .map(|script| script.title)
            .chain(content.cards.iter().map(|(id, _)| id));
        let roles = |mode: &ModeInfo| -> NameTexts {
            mode.roles
                .iter()
                .map(|role| (role.id, role.name.clone()))
                .collect()
        };
        let mut first_roles = NameTexts::new();
        for (id, name) in content.modes.iter().flat_map(|(_, mode)| roles(mode)) {
            first_roles.entry(id).or_insert(name);
        }
        Glossary {
            terms: content
                .marks
                .iter()
                .chain(content.terms.iter())
                .map(|(id, name)| (id, name.clone()))
                .collect(),
            generals: content
                .generals
                .iter()
                .map(|(id, general)| (id, general.name.clone()))
                .collect(),
            titles: titled.map(|id| (id, book.title(id))).collect(),
            kingdoms: content
                .kingdoms
                .iter()
                .map(|(id, kingdom)| (*id, kingdom.name.clone()))
                .collect(),
            roles: first_roles,
            roles_by_mode: content
                .modes
                .iter()
                .map(|(id, mode)| (id, roles(mode)))
                .collect(),
        }
    }

    /// Scripts write words bare as well as in full, so a bare id is tried too.
    pub(super) fn word(&self, word: Name) -> Option<&Text> {
        let kinds = [
            &self.terms,
            &self.generals,
            &self.titles,
            &self.kingdoms,
            &self.roles,
        ];
        let bare = word.bare();
        let namesake = || {
            kinds
                .iter()
                .flat_map(|names| names.iter())
                .find(|(id, _)| id.bare() == bare)
        };
        let exact = kinds.iter().find_map(|names| names.get(&word));
        exact
            .or_else(|| namesake().map(|(_, name)| name))
            .or_else(|| RULES_WORDS.get(&bare))
    }
}

static RULES_WORDS: std::sync::LazyLock<NameTexts> = std::sync::LazyLock::new(|| {
    fn all<K: Keyword>() -> impl Iterator<Item = (Name, Text)> {
        K::ALL
            .iter()
            .map(|keyword| (keyword.name(), keyword.text()))
    }
    let others = [
        (name!("top"), text!("top", "牌堆顶")),
        (name!("bottom"), text!("bottom", "牌堆底")),
        (name!("general"), text!("general", "武将")),
        (name!("kingdom"), text!("kingdom", "势力")),
        (name!("gender"), text!("gender", "性别")),
        (name!("role"), text!("role", "身份")),
    ];
    let cards = all::<CardType>()
        .chain(all::<Element>())
        .chain(all::<Suit>())
        .chain(all::<Color>());
    all::<Zone>()
        .chain(all::<Gender>())
        .chain(all::<Phase>())
        .chain(cards)
        .chain(others)
        .collect()
});
