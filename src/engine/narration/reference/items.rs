//! The items of the reference: listing those of a kind, and finding them by id or name.

use strum::VariantArray;

use super::tags::tag_names;
use super::timings::describe_timing;
use crate::base::source::{Diagnostic, normalize};
use crate::base::{Keyword, Name, Text, did_you_mean};
use crate::engine::content::{Catalog, Pack};
use crate::engine::narration::Narrator;
use crate::engine::rules::Rulebook;
use crate::engine::state::Timing;

// This has no doc comments, because clap would print them as help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ReferenceKind {
    #[cfg_attr(feature = "cli", value(alias = "general"))]
    Generals,
    #[cfg_attr(feature = "cli", value(alias = "skill"))]
    Skills,
    #[cfg_attr(feature = "cli", value(alias = "card"))]
    Cards,
    #[cfg_attr(feature = "cli", value(alias = "deck"))]
    Decks,
    #[cfg_attr(feature = "cli", value(alias = "mode"))]
    Modes,
    #[cfg_attr(feature = "cli", value(alias = "option"))]
    Options,
    #[cfg_attr(feature = "cli", value(alias = "pack"))]
    Packs,
    #[cfg_attr(feature = "cli", value(alias = "timing"))]
    Timings,
}

impl ReferenceKind {
    /// The kinds of item that packs define.
    pub(super) const IN_PACKS: [ReferenceKind; 6] = [
        ReferenceKind::Generals,
        ReferenceKind::Skills,
        ReferenceKind::Cards,
        ReferenceKind::Decks,
        ReferenceKind::Modes,
        ReferenceKind::Options,
    ];

    /// What one item of this kind is called.
    pub(super) fn noun(self) -> Text {
        match self {
            ReferenceKind::Generals => text!("general", "武将"),
            ReferenceKind::Skills => text!("skill", "技能"),
            ReferenceKind::Cards => text!("card", "卡牌"),
            ReferenceKind::Decks => text!("deck", "牌堆"),
            ReferenceKind::Modes => text!("mode", "模式"),
            ReferenceKind::Options => text!("option", "选项"),
            ReferenceKind::Packs => text!("pack", "扩展包"),
            ReferenceKind::Timings => text!("timing", "时机"),
        }
    }
}

/// One general, skill, card, deck, mode, option, pack or timing.
#[derive(Clone, Debug)]
pub struct ReferenceItem {
    pub kind: ReferenceKind,
    pub id: Name,
    /// The id without its pack, wherever that means this item.
    pub(super) short_id: Name,
    pub(super) name: Text,
}

impl ReferenceItem {
    /// An item whose id has no pack in it.
    fn global(kind: ReferenceKind, id: Name, name: Text) -> ReferenceItem {
        ReferenceItem {
            kind,
            id,
            short_id: id,
            name,
        }
    }

    /// The full id and the bare one.
    fn ids(&self) -> [&str; 2] {
        [self.id.as_str(), self.id.bare().as_str()]
    }

    fn names(&self) -> [&str; 2] {
        [&self.name.en, &self.name.zh]
    }
}

/// Describes what a rulebook has, in the narrator's language.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub book: &'a Rulebook,
    pub narrator: &'a Narrator,
}

impl Reference<'_> {
    pub fn items(&self, kind: ReferenceKind) -> Vec<ReferenceItem> {
        let book = self.book;
        let content = &book.content;
        match kind {
            ReferenceKind::Generals => {
                catalog_items(kind, &content.generals, |_, general| general.name.clone())
            }
            ReferenceKind::Skills => {
                let mut skills = catalog_items(kind, &book.skills, |id, _| book.skill_title(id));
                // An equipment card's skill is described with the card.
                skills.retain(|item| book.is_standalone_skill(item.id));
                skills
            }
            ReferenceKind::Cards => {
                catalog_items(kind, &content.cards, |_, card| card.name.clone())
            }
            ReferenceKind::Decks => {
                catalog_items(kind, &content.decks, |_, deck| deck.name.clone())
            }
            ReferenceKind::Modes => {
                catalog_items(kind, &content.modes, |_, mode| mode.name.clone())
            }
            ReferenceKind::Options => {
                catalog_items(kind, &content.options, |_, option| option.name.clone())
            }
            ReferenceKind::Packs => content
                .packs
                .iter()
                .map(|pack| ReferenceItem::global(kind, pack.id, pack.name.clone()))
                .collect(),
            ReferenceKind::Timings => Timing::ALL
                .iter()
                .map(|timing| ReferenceItem::global(kind, timing.name(), timing.text()))
                .collect(),
        }
    }

    /// Everything with this id or, failing that, with this name in either language. The later
    /// packs are searched only if nothing else has it.
    pub fn find(&self, written: &str) -> Result<Vec<ReferenceItem>, Diagnostic> {
        let kinds = ReferenceKind::VARIANTS;
        let all: Vec<ReferenceItem> = kinds.iter().flat_map(|kind| self.items(*kind)).collect();
        let wanted = search_key(written);
        let (later, earlier): (Vec<_>, Vec<_>) = all.iter().partition(|item| self.is_later(item));
        for items in [earlier, later] {
            for words_of in [ReferenceItem::ids, ReferenceItem::names] {
                let found = matching(&items, &wanted, words_of);
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        let ids = all.iter().flat_map(ReferenceItem::ids);
        let names = all.iter().map(|item| item.name.get(self.narrator.lang));
        let suggestion = did_you_mean(&wanted, ids).or_else(|| did_you_mean(&wanted, names));
        let unknown = text!(
            "nothing has the id or name `{written}`",
            "没有 id 或名称为 `{written}` 的内容"
        );
        Err(Diagnostic::error(unknown).help(suggestion))
    }

    fn is_later(&self, item: &ReferenceItem) -> bool {
        let scopes = &self.book.content.scopes;
        match item.kind {
            ReferenceKind::Packs => scopes.later_packs().contains(&item.id),
            _ => scopes.is_later(item.id),
        }
    }

    pub(super) fn pack(&self, id: Name) -> Option<&Pack> {
        self.book.content.packs.iter().find(|pack| pack.id == id)
    }

    pub(super) fn skill_tags(&self, skill: Name) -> Vec<Text> {
        if self.book.is_draft(skill) {
            return vec![text!("draft", "草稿")];
        }
        let Some(script) = self.book.skill_or_named_effect(skill) else {
            return Vec::new();
        };
        tag_names(self.book.script(script).tags)
    }

    /// The rule of a skill, card, mode or option, or when a timing comes. It is empty for other kinds.
    pub(super) fn rule_text(&self, kind: ReferenceKind, id: Name) -> &str {
        let content = &self.book.content;
        let lang = self.narrator.lang;
        let text = match kind {
            ReferenceKind::Skills => content.skills.get(id).map(|skill| skill.text.get(lang)),
            ReferenceKind::Cards => content.cards.get(id).map(|card| card.text.get(lang)),
            ReferenceKind::Modes => content.modes.get(id).map(|mode| mode.text.get(lang)),
            ReferenceKind::Options => content.options.get(id).map(|option| option.text.get(lang)),
            ReferenceKind::Timings => {
                Timing::parse(id.as_str()).map(|timing| describe_timing(timing, lang))
            }
            ReferenceKind::Generals | ReferenceKind::Decks | ReferenceKind::Packs => None,
        };
        text.unwrap_or_default()
    }

    pub(super) fn generals_with(&self, skill: Name) -> impl Iterator<Item = Name> {
        let generals = self.book.content.generals.iter().map(|(id, _)| id);
        generals.filter(move |general| self.book.skills_of(*general).contains(&skill))
    }
}

fn catalog_items<T>(
    kind: ReferenceKind,
    catalog: &Catalog<T>,
    name_of: impl Fn(Name, &T) -> Text,
) -> Vec<ReferenceItem> {
    let mut items = Vec::new();
    for (id, definition) in catalog.iter() {
        items.push(ReferenceItem {
            kind,
            id,
            short_id: catalog.short_id(id),
            name: name_of(id, definition),
        });
    }
    items
}

/// The form in which words are compared, so that case and the width of letters don't matter.
fn search_key(word: &str) -> String {
    normalize(word).to_lowercase()
}

/// The items for which one of `words_of` has the search key `wanted`.
fn matching(
    items: &[&ReferenceItem],
    wanted: &str,
    words_of: fn(&ReferenceItem) -> [&str; 2],
) -> Vec<ReferenceItem> {
    let mut found = Vec::new();
    for &item in items {
        if words_of(item).iter().any(|word| search_key(word) == wanted) {
            found.push(item.clone());
        }
    }
    found
}
