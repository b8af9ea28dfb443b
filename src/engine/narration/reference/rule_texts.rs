//! Items and faces as the protocol sends them, in both languages.

use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::source::Diagnostic;
use crate::base::{Keyword, Name, Text};
use crate::engine::content::Face;
use crate::engine::narration::Narrator;
use crate::engine::rules::Rulebook;
use crate::protocol::{Card, Rule, Term};

const CATALOGUED: [ReferenceKind; 5] = [
    ReferenceKind::Generals,
    ReferenceKind::Skills,
    ReferenceKind::Cards,
    ReferenceKind::Decks,
    ReferenceKind::Modes,
];

pub fn card_face(book: &Rulebook, face: Face) -> Card {
    Card {
        id: face.kind.to_string(),
        name: book.title(face.kind),
        corner: face.corner(),
        suit: face.suit.map(|suit| suit.word().into()),
        rank: face.rank,
        color: face.suit.map(|suit| suit.color().word().into()),
        card_type: book
            .content
            .cards
            .get(face.kind)
            .map(|card| card.card_type.word().into()),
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
    let rule = |item: ReferenceItem| {
        let [(en_facts, en_body), (zh_facts, zh_body)] =
            [english, chinese].map(|it| it.facts_and_body(&item));
        let ReferenceItem { kind, id, name, .. } = item;
        let general = book
            .content
            .generals
            .get(id)
            .filter(|_| kind == ReferenceKind::Generals);
        let deck = book
            .content
            .decks
            .get(id)
            .filter(|_| kind == ReferenceKind::Decks);
        let skill = |id: &Name| Term {
            rule: Some(Rule::key("skill", id)),
            ..Term::new(id, book.title(*id))
        };
        Rule {
            key: Rule::key(&kind.noun().en, id),
            kind: Term::new(kind.noun().en, kind.noun()),
            id: id.to_string(),
            name,
            facts: Text::pair_up(en_facts, zh_facts),
            text: Text {
                en: en_body.join("\n"),
                zh: zh_body.join("\n"),
            },
            color: general.and_then(|general| {
                Some(book.content.kingdoms.get(&general.kingdom?)?.color.clone())
            }),
            hp: general.map(|general| general.hp),
            image: general
                .and_then(|general| general.image.as_ref())
                .map(|_| format!("/images/{id}")),
            skills: general
                .into_iter()
                .flat_map(|_| book.skills_of(id))
                .map(skill)
                .collect(),
            cards: deck
                .into_iter()
                .flat_map(|deck| &deck.cards)
                .map(|face| card_face(book, *face))
                .collect(),
        }
    };
    Ok(choose(&english)?.into_iter().map(rule).collect())
}

impl Reference<'_> {
    pub fn catalogue(&self) -> Vec<ReferenceItem> {
        CATALOGUED
            .into_iter()
            .flat_map(|kind| self.items(kind))
            .collect()
    }

    pub fn with_keys(&self, keys: &[String]) -> Vec<ReferenceItem> {
        let of_kind = |kind: ReferenceKind| {
            let prefix = Rule::key(&kind.noun().en, "");
            let ids: Vec<&str> = keys
                .iter()
                .filter_map(|key| key.strip_prefix(&prefix))
                .collect();
            let items = if ids.is_empty() {
                Vec::new()
            } else {
                self.items(kind)
            };
            items
                .into_iter()
                .filter(move |item| ids.contains(&item.id.as_str()))
        };
        CATALOGUED.into_iter().flat_map(of_kind).collect()
    }
}
