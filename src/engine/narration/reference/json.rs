//! Items as `--json` prints them.

use serde_json::{Value, json};

use super::tags::tag_word;
use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::{Keyword, Name};
use crate::engine::content::CardType;
use crate::engine::state::Timing;

impl Reference<'_> {
    pub fn json(&self, items: &[ReferenceItem]) -> Value {
        items.iter().map(|item| self.item_json(item)).collect()
    }

    /// The fields that every item has, followed by those of its kind.
    fn item_json(&self, item: &ReferenceItem) -> Value {
        let pack = if item.kind == ReferenceKind::Packs {
            Some(item.id)
        } else {
            item.id.pack()
        };
        let mut object = json!({
            "id": item.short_id,
            "pack": pack,
            "kind": item.kind.noun().en,
            "name": item.name.get(self.narrator.lang),
        });
        if let Some(Value::Object(fields)) = self.fields_of_kind(item) {
            for (key, value) in fields {
                object[key] = value;
            }
        }
        object
    }

    fn fields_of_kind(&self, item: &ReferenceItem) -> Option<Value> {
        match item.kind {
            ReferenceKind::Generals => self.general_fields(item.id),
            ReferenceKind::Skills => self.skill_fields(item.id),
            ReferenceKind::Cards => self.card_fields(item.id),
            ReferenceKind::Decks => self.deck_fields(item.id),
            ReferenceKind::Modes => self.mode_fields(item.id),
            ReferenceKind::Options => self.option_fields(item.id),
            ReferenceKind::Packs => self.pack_fields(item.id),
            ReferenceKind::Timings => self.timing_fields(item.id),
        }
    }

    fn general_fields(&self, id: Name) -> Option<Value> {
        let book = self.book;
        let lang = self.narrator.lang;
        let general = book.content.generals.get(id)?;
        let skills: Vec<Name> = book
            .skills_of(id)
            .iter()
            .map(|skill| book.skills.short_id(*skill))
            .collect();
        let companions = general.companions.iter().flatten();
        let companions: Vec<Name> = companions
            .map(|companion| book.content.generals.short_id(*companion))
            .collect();
        Some(json!({
            "hp": general.hp,
            "max_hp": general.max_hp,
            "shield": general.shield,
            "kingdom": general.kingdom(),
            "kingdoms": general.kingdoms,
            "title": general.title.as_ref().map(|text| text.get(lang)),
            "designer": general.designer.as_ref().map(|text| text.get(lang)),
            "illustrator": general.illustrator.as_ref().map(|text| text.get(lang)),
            "gender": general.gender,
            "skills": skills,
            "companions": companions,
            "hearts": general.hearts(),
            "hidden": general.hidden,
        }))
    }

    fn skill_fields(&self, id: Name) -> Option<Value> {
        let book = self.book;
        let script = book.script(book.skill_or_named_effect(id)?);
        let tag_names = self.skill_tags(id);
        let tags: Vec<&str> = tag_names.iter().map(|tag| tag_word(&tag.en)).collect();
        let generals: Vec<Name> = self
            .generals_with(id)
            .map(|general| book.content.generals.short_id(general))
            .collect();
        Some(json!({
            "text": self.rule_text(ReferenceKind::Skills, id),
            "tags": tags,
            "draft": book.is_draft(id),
            "params": script.params,
            "generals": generals,
        }))
    }

    fn card_fields(&self, id: Name) -> Option<Value> {
        let cards = &self.book.content.cards;
        let card = cards.get(id)?;
        let mut fields = json!({
            "text": self.rule_text(ReferenceKind::Cards, id),
            "type": card.card_type,
            "family": cards.short_id(card.family),
            "element": card.element,
            "params": card.params,
        });
        match card.card_type {
            CardType::Weapon => fields["range"] = card.range.into(),
            CardType::DefensiveHorse | CardType::OffensiveHorse => {
                fields["distance"] = card.distance.into();
            }
            _ => {}
        }
        Some(fields)
    }

    fn deck_fields(&self, id: Name) -> Option<Value> {
        let content = &self.book.content;
        let mut cards = Vec::new();
        for face in &content.decks.get(id)?.cards {
            cards.push(json!({
                "card": content.cards.short_id(face.kind),
                "suit": face.suit,
                "rank": face.rank,
            }));
        }
        Some(json!({ "cards": cards }))
    }

    fn mode_fields(&self, id: Name) -> Option<Value> {
        let mode = self.book.content.modes.get(id)?;
        let roles: Vec<Name> = mode.roles.iter().map(|role| role.id).collect();
        let mut fields = json!({
            "text": self.rule_text(ReferenceKind::Modes, id),
            "roles": roles,
            "tables": mode.tables,
            "params": mode.params,
        });
        self.add_table_fields(&mut fields, id);
        Some(fields)
    }

    fn pack_fields(&self, id: Name) -> Option<Value> {
        let pack = self.pack(id)?;
        Some(json!({
            "version": pack.version,
            "requires": pack.requires,
            "bundled": pack.is_bundled(),
        }))
    }

    fn timing_fields(&self, id: Name) -> Option<Value> {
        let timing = Timing::parse(id.as_str())?;
        Some(json!({
            "text": self.rule_text(ReferenceKind::Timings, id),
            "event": timing.event_kind(),
        }))
    }
}
