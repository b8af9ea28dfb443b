//! Items as `--json` prints them.

use serde_json::{Value, json};

use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::{Keyword, Name};
use crate::engine::content::{CardType, Face};
use crate::engine::state::Timing;

impl Reference<'_> {
    pub fn json(&self, items: &[ReferenceItem]) -> Value {
        items.iter().map(|item| self.object(item)).collect()
    }

    fn object(&self, item: &ReferenceItem) -> Value {
        let pack = if item.kind == ReferenceKind::Packs {
            Some(item.id)
        } else {
            item.id.pack()
        };
        let name = item.name.get(self.narrator.lang);
        let mut object =
            json!({ "id": item.short_id, "pack": pack, "kind": item.kind.noun().en, "name": name });
        if let (Some(fields), Some(Value::Object(more))) =
            (object.as_object_mut(), self.own_fields(item))
        {
            fields.extend(more);
        }
        object
    }

    fn own_fields(&self, &ReferenceItem { kind, id, .. }: &ReferenceItem) -> Option<Value> {
        let (book, content, text) = (self.book, &self.book.content, self.rule(kind, id));
        Some(match kind {
            ReferenceKind::Generals => {
                let general = content.generals.get(id)?;
                let skills: Vec<Name> = book
                    .skills_of(id)
                    .iter()
                    .map(|skill| book.skills.short_id(*skill))
                    .collect();
                json!({
                    "hp": general.hp,
                    "kingdom": general.kingdom,
                    "gender": general.gender,
                    "skills": skills,
                    "hidden": general.hidden,
                })
            }
            ReferenceKind::Skills => {
                let tags: Vec<String> = self.tags(id).into_iter().map(|tag| tag.en).collect();
                let generals: Vec<Name> = self
                    .generals_with(id)
                    .map(|id| content.generals.short_id(id))
                    .collect();
                let params = &book.script(book.holdable(id)?).params;
                json!({ "text": text, "tags": tags, "params": params, "generals": generals })
            }
            ReferenceKind::Cards => {
                let card = content.cards.get(id)?;
                let mut fields = json!({
                    "text": text,
                    "type": card.card_type,
                    "family": content.cards.short_id(card.family),
                    "element": card.element,
                    "params": card.params,
                });
                match card.card_type {
                    CardType::Weapon => fields["range"] = card.range.into(),
                    CardType::DefensiveHorse | CardType::OffensiveHorse => {
                        fields["distance"] = card.distance.into()
                    }
                    _ => {}
                }
                fields
            }
            ReferenceKind::Decks => {
                let card = |face: &Face| json!({ "card": content.cards.short_id(face.kind), "suit": face.suit, "rank": face.rank });
                json!({ "cards": content.decks.get(id)?.cards.iter().map(card).collect::<Value>() })
            }
            ReferenceKind::Modes => {
                let mode = content.modes.get(id)?;
                let roles: Vec<Name> = mode.roles.iter().map(|role| role.id).collect();
                json!({ "text": text, "roles": roles, "tables": mode.tables, "params": mode.params })
            }
            ReferenceKind::Packs => {
                let pack = content.packs.iter().find(|pack| pack.id == id)?;
                json!({ "version": pack.version, "requires": pack.requires, "bundled": pack.is_bundled() })
            }
            ReferenceKind::Timings => {
                let timing = Timing::parse(id.as_str())?;
                json!({ "text": text, "event": timing.event_kind() })
            }
        })
    }
}
