//! Items and faces as the protocol sends them, in both languages.

use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::source::Diagnostic;
use crate::base::{Keyword, Name, Text};
use crate::engine::content::Face;
use crate::engine::narration::Narrator;
use crate::engine::rules::Rulebook;
use crate::protocol::{Card, Rule, Term};

pub fn card_face(book: &Rulebook, face: Face) -> Card {
    let definition = book.content.cards.get(face.kind);
    Card {
        id: face.kind.to_string(),
        name: book.title(face.kind),
        corner: face.corner(),
        suit: face.suit.map(|suit| suit.word().into()),
        rank: face.rank,
        color: face.suit.map(|suit| suit.color().word().into()),
        card_type: definition.map(|card| card.card_type.word().into()),
        rule: Some(Rule::key("card", face.kind)),
    }
}

/// The rules of the items that `choose` picks.
pub fn rule_texts(
    book: &Rulebook,
    choose: impl FnOnce(&Reference) -> Result<Vec<ReferenceItem>, Diagnostic>,
) -> Result<Vec<Rule>, Diagnostic> {
    let narrators = Narrator::in_both_languages(book);
    let [english, chinese] = narrators
        .each_ref()
        .map(|narrator| Reference { book, narrator });
    let items = choose(&english)?;
    let rules = items
        .into_iter()
        .map(|item| rule_of(item, english, chinese));
    Ok(rules.collect())
}

fn rule_of(item: ReferenceItem, english: Reference, chinese: Reference) -> Rule {
    let book = english.book;
    let in_english = english.describe(&item);
    let in_chinese = chinese.describe(&item);
    let noun = item.kind.noun();
    let mut rule = Rule {
        key: Rule::key(&noun.en, item.id),
        kind: Term::new(noun.en.clone(), noun),
        id: item.id.to_string(),
        name: item.name,
        facts: Text::from_lists(in_english.facts, in_chinese.facts),
        text: Text {
            en: in_english.lines.join("\n"),
            zh: in_chinese.lines.join("\n"),
        },
        ..Rule::default()
    };
    match item.kind {
        ReferenceKind::Generals => add_general_fields(&mut rule, book, item.id),
        ReferenceKind::Decks => add_deck_cards(&mut rule, book, item.id),
        _ => {}
    }
    rule
}

fn add_general_fields(rule: &mut Rule, book: &Rulebook, id: Name) {
    let Some(general) = book.content.generals.get(id) else {
        return;
    };
    rule.hp = Some(general.hp);
    if general.max_hp != general.hp {
        rule.max_hp = Some(general.max_hp);
    }
    if book.content.is_for_own_mode_only(id) {
        rule.hearts = general.hearts();
    }
    if general.shield > 0 {
        rule.shield = Some(general.shield);
    }
    rule.title.clone_from(&general.title);
    if let Some(kingdom_id) = general.kingdom()
        && let Some(kingdom) = book.content.kingdoms.get(&kingdom_id)
    {
        rule.color = Some(kingdom.color.clone());
    }
    if general.image.is_some() {
        rule.image = Some(format!("/images/{id}"));
    }
    for &skill in book.skills_of(id) {
        rule.skills.push(Term {
            rule: Some(Rule::key("skill", skill)),
            ..Term::new(skill, book.skill_title(skill))
        });
    }
}

fn add_deck_cards(rule: &mut Rule, book: &Rulebook, id: Name) {
    if let Some(deck) = book.content.decks.get(id) {
        rule.cards = deck
            .cards
            .iter()
            .map(|face| card_face(book, *face))
            .collect();
    }
}

impl Reference<'_> {
    /// Every item that a client can show.
    pub fn catalogue(&self) -> Vec<ReferenceItem> {
        let kinds = ReferenceKind::IN_PACKS;
        kinds
            .into_iter()
            .flat_map(|kind| self.items(kind))
            .collect()
    }

    /// The items of the catalogue that have these rule keys, in the catalogue's order.
    pub fn with_keys(&self, keys: &[String]) -> Vec<ReferenceItem> {
        let mut found = Vec::new();
        for kind in ReferenceKind::IN_PACKS {
            let prefix = Rule::key(&kind.noun().en, "");
            let ids: Vec<&str> = keys
                .iter()
                .filter_map(|key| key.strip_prefix(&prefix))
                .collect();
            // Listing a kind takes time, so those that no key names are skipped.
            if ids.is_empty() {
                continue;
            }
            let items = self.items(kind).into_iter();
            found.extend(items.filter(|item| ids.contains(&item.id.as_str())));
        }
        found
    }
}
