//! The names that people read for ids.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::base::{Keyword, Name, Text};
use crate::engine::content::{CardType, Color, Content, Element, Gender, Suit};
use crate::engine::rules::{Question, Rulebook};
use crate::engine::state::{GeneralPosition, Phase, Zone};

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
    later_packs: Vec<Name>,
    /// The terms and marks of later packs whose bare ids are words of a mod's own.
    terms_giving_way: Vec<Name>,
}

impl Glossary {
    pub(super) fn new(book: &Rulebook) -> Glossary {
        let content = &book.content;
        let mut glossary = Glossary {
            later_packs: content.scopes.later_packs().to_vec(),
            ..Glossary::default()
        };
        for (id, name) in content.marks.iter().chain(content.terms.iter()) {
            glossary.terms.insert(id, name.clone());
            if content.scopes.is_later(id) && is_word_of_a_mod(content, id) {
                glossary.terms_giving_way.push(id);
            }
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
        let mut from_later_pack = None;
        for (id, name) in sections.into_iter().flatten() {
            if id.bare() != bare {
                continue;
            }
            if !self.is_later(*id) {
                return Some(name);
            }
            if !self.terms_giving_way.contains(id) {
                from_later_pack.get_or_insert(name);
            }
        }
        // Another pack's own mark is not named after what a later pack has.
        let may_be_later = word.pack().is_none() || self.is_later(word);
        let last_resort = if may_be_later { from_later_pack } else { None };
        BUILT_IN_WORDS.get(&bare).or(last_resort)
    }

    fn is_later(&self, id: Name) -> bool {
        id.pack()
            .is_some_and(|pack| self.later_packs.contains(&pack))
    }
}

/// Whether the bare id of a later pack's term is quoted by a mod that doesn't know that pack.
fn is_word_of_a_mod(content: &Content, term: Name) -> bool {
    let mut mods = content.packs.iter().filter(|pack| !pack.is_bundled());
    mods.any(|pack| {
        content.scopes.gives_way(term, Some(pack.id)) && pack.quotes(term.bare().as_str())
    })
}

/// The words that the rules themselves use as options, which no pack defines.
static BUILT_IN_WORDS: LazyLock<NamesById> = LazyLock::new(|| {
    let mut words = NamesById::new();
    add_keywords::<Zone>(&mut words);
    add_keywords::<Gender>(&mut words);
    add_keywords::<GeneralPosition>(&mut words);
    add_keywords::<Phase>(&mut words);
    add_keywords::<CardType>(&mut words);
    add_keywords::<Element>(&mut words);
    add_keywords::<Suit>(&mut words);
    add_keywords::<Color>(&mut words);
    words.extend([
        (name!("face_up"), text!("face up", "明置")),
        (name!("top"), text!("top", "牌堆顶")),
        (name!("bottom"), text!("bottom", "牌堆底")),
        (
            Question::redraw_prompt(),
            text!(
                "Shuffle your hand back, and be dealt a new one?",
                "是否将手牌洗回牌堆，重新发牌？"
            ),
        ),
        (name!("general"), text!("general", "武将")),
        (name!("kingdom"), text!("kingdom", "势力")),
        (name!("gender"), text!("gender", "性别")),
        (name!("role"), text!("role", "身份")),
        // Piles of generals, and the prompts of picks.
        (name!("starting"), text!("Starting", "出场武将")),
        (name!("reserves"), text!("Reserves", "替补武将")),
        (name!("fixed"), text!("Fixed", "指定武将")),
        (name!("stacked"), text!("To be dealt", "待发武将")),
        (name!("offer"), text!("Offer", "候选武将")),
        (name!("draft"), text!("Draft", "待选武将")),
        (name!("picks"), text!("Picks", "已选武将")),
        (
            name!("pick_general"),
            text!("Pick a general", "请选择一名武将"),
        ),
        (
            name!("pick_deputy"),
            text!("Choose your deputy", "请选择副将"),
        ),
        (
            name!("pick_reserve"),
            text!("Choose your next reserve", "请选择下一名替补武将"),
        ),
    ]);
    words
});

fn add_keywords<K: Keyword>(words: &mut NamesById) {
    for keyword in K::ALL {
        words.insert(keyword.name(), keyword.text());
    }
}
