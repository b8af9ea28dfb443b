//! Looking up what is loaded: generals, skills, cards and the rest, as rows, pages and JSON.

mod deck;
mod json;
mod pages;
pub mod rule_texts;
pub mod timings;

use super::Narrator;
use crate::base::source::{Diagnostic, normalize};
use crate::base::{Keyword, Name, Text, did_you_mean};
use crate::engine::content::Catalog;
use crate::engine::rules::{Rulebook, ScriptKind};
use crate::engine::state::Timing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ReferenceKind {
    #[value(alias = "general")]
    Generals,
    #[value(alias = "skill")]
    Skills,
    #[value(alias = "card")]
    Cards,
    #[value(alias = "deck")]
    Decks,
    #[value(alias = "mode")]
    Modes,
    #[value(alias = "pack")]
    Packs,
    #[value(alias = "timing")]
    Timings,
}

impl ReferenceKind {
    fn noun(self) -> Text {
        let en = ["general", "skill", "card", "deck", "mode", "pack", "timing"][self as usize];
        let zh = ["武将", "技能", "卡牌", "牌堆", "模式", "扩展包", "时机"][self as usize];
        Text {
            en: en.into(),
            zh: zh.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct ReferenceItem {
    pub kind: ReferenceKind,
    pub id: Name,
    /// Bare wherever that is unique.
    short_id: Name,
    name: Text,
}

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub book: &'a Rulebook,
    pub narrator: &'a Narrator,
}

impl Reference<'_> {
    pub fn items(&self, kind: ReferenceKind) -> Vec<ReferenceItem> {
        fn listed<T>(
            kind: ReferenceKind,
            catalog: &Catalog<T>,
            name: impl Fn(Name, &T) -> Text,
        ) -> Vec<ReferenceItem> {
            let item = |(id, definition)| ReferenceItem {
                kind,
                id,
                short_id: catalog.short_id(id),
                name: name(id, definition),
            };
            catalog.iter().map(item).collect()
        }
        let (book, content) = (self.book, &self.book.content);
        let global = |id, name| ReferenceItem {
            kind,
            id,
            short_id: id,
            name,
        };
        match kind {
            ReferenceKind::Generals => {
                listed(kind, &content.generals, |_, general| general.name.clone())
            }
            ReferenceKind::Skills => {
                let mut skills = listed(kind, &book.skills, |id, _| book.title(id));
                // An equipment card's skill is told with the card.
                skills.retain(|item| {
                    book.holdable(item.id)
                        .is_some_and(|id| book.script(id).kind == ScriptKind::Skill)
                });
                skills
            }
            ReferenceKind::Cards => listed(kind, &content.cards, |_, card| card.name.clone()),
            ReferenceKind::Decks => listed(kind, &content.decks, |_, deck| deck.name.clone()),
            ReferenceKind::Modes => listed(kind, &content.modes, |_, mode| mode.name.clone()),
            ReferenceKind::Packs => content
                .packs
                .iter()
                .map(|pack| global(pack.id, pack.name.clone()))
                .collect(),
            ReferenceKind::Timings => Timing::ALL
                .iter()
                .map(|timing| global(timing.name(), timing.text()))
                .collect(),
        }
    }

    /// Everything with this id or, failing that, with this name in either language.
    pub fn find(&self, written: &str) -> Result<Vec<ReferenceItem>, Diagnostic> {
        let kinds = <ReferenceKind as clap::ValueEnum>::value_variants().iter();
        let all: Vec<ReferenceItem> = kinds.flat_map(|kind| self.items(*kind)).collect();
        let ids = |item: &ReferenceItem| [item.id.as_str(), item.id.bare().as_str()];
        let wanted = normalize(written).to_lowercase();
        let is_wanted = |word: &&str| normalize(word).to_lowercase() == wanted;
        let mut found: Vec<ReferenceItem> = all
            .iter()
            .filter(|item| ids(item).iter().any(is_wanted))
            .cloned()
            .collect();
        if found.is_empty() {
            let named = |item: &&ReferenceItem| {
                [item.name.en.as_str(), item.name.zh.as_str()]
                    .iter()
                    .any(is_wanted)
            };
            found.extend(all.iter().filter(named).cloned());
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let names = all.iter().map(|item| item.name.get(self.narrator.lang));
        let suggestion = did_you_mean(&wanted, all.iter().flat_map(ids))
            .or_else(|| did_you_mean(&wanted, names));
        let unknown = text!(
            "nothing has the id or name `{written}`",
            "没有 id 或名称为 `{written}` 的内容"
        );
        Err(Diagnostic::error(unknown).help(suggestion))
    }

    fn tags(&self, skill: Name) -> Vec<Text> {
        let tags = self
            .book
            .holdable(skill)
            .map(|script| self.book.script(script).tags)
            .unwrap_or_default();
        let all = [
            (tags.lord, text!("lord", "主公技")),
            (tags.compulsory, text!("compulsory", "锁定技")),
            (tags.limited, text!("limited", "限定技")),
            (tags.awakening, text!("awakening", "觉醒技")),
        ];
        all.into_iter()
            .filter_map(|(holds, tag)| holds.then_some(tag))
            .collect()
    }

    /// The rule of a skill, card or mode, or when a timing comes.
    fn rule(&self, kind: ReferenceKind, id: Name) -> &str {
        let content = &self.book.content;
        let text = match kind {
            ReferenceKind::Skills => content.skills.get(id).map(|skill| &skill.text),
            ReferenceKind::Cards => content.cards.get(id).map(|card| &card.text),
            ReferenceKind::Modes => content.modes.get(id).map(|mode| &mode.text),
            ReferenceKind::Timings => {
                return Timing::parse(id.as_str()).map_or("", |timing| {
                    timings::description(timing, self.narrator.lang)
                });
            }
            ReferenceKind::Generals | ReferenceKind::Decks | ReferenceKind::Packs => None,
        };
        text.map_or("", |text| text.get(self.narrator.lang))
    }

    fn generals_with(&self, skill: Name) -> impl Iterator<Item = Name> {
        let generals = self.book.content.generals.iter().map(|(id, _)| id);
        generals.filter(move |general| self.book.skills_of(*general).contains(&skill))
    }
}
