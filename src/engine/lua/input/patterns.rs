//! Reads patterns, which describe cards.

use super::argument::{Fields, Input};
use crate::base::Keyword;
use crate::engine::content::CardType;
use crate::engine::lua::errors::Result;
use crate::engine::lua::tables;
use crate::engine::rules::Pattern;
use crate::engine::state::Value;

const HORSES: &[CardType] = &[CardType::DefensiveHorse, CardType::OffensiveHorse];

/// Words for several types of card at once.
pub const TYPE_GROUPS: [(&str, &[CardType]); 2] =
    [("equipment", &CardType::SLOTS), ("horse", HORSES)];

impl Input<'_> {
    pub fn pattern(self) -> Result<Pattern> {
        match self.value {
            Value::Word(_) | Value::List(_) => Ok(Pattern {
                names: self.list_of(Input::card_kind)?,
                ..Pattern::default()
            }),
            Value::Record(_) => self.table(&tables::PATTERN)?.pattern(),
            _ => Err(self.must_be(text!(
                "a card's name, a list of names or a pattern",
                "牌名、牌名列表或匹配条件表"
            ))),
        }
    }
}

impl Fields<'_> {
    pub(super) fn pattern(&self) -> Result<Pattern> {
        let type_groups: Vec<&[CardType]> = self
            .get("type")
            .list_of(|word| word.keyword_or_group(&TYPE_GROUPS, only_type))?;
        Ok(Pattern {
            names: self.get("name").list_of(Input::card_kind)?,
            types: type_groups.into_iter().flatten().copied().collect(),
            elements: self.get("element").list_of(Input::keyword)?,
            damaging: self.get("damaging").optional(Input::flag)?,
            suits: self.get("suit").list_of(Input::keyword)?,
            color: self.get("color").optional(Input::keyword)?,
            ranks: self.get("rank").list_of(Input::rank)?,
            zones: self.get("zone").optional(Input::zones)?,
            via: self.get("via").optional(Input::skill)?,
            converted: self.get("converted").optional(Input::flag)?,
            face_up: self.get("face_up").optional(Input::flag)?,
        })
    }
}

/// A group of one. It borrows from the list of all types, to live as long as the other groups.
fn only_type(card_type: CardType) -> &'static [CardType] {
    std::slice::from_ref(&CardType::ALL[card_type as usize])
}
