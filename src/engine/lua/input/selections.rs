//! Reads the rules of what a player selects: how many cards and targets, and which.

use super::argument::{Fields, Input};
use crate::engine::lua::errors::Result;
use crate::engine::lua::tables::{self, TableType};
use crate::engine::rules::{
    CardSelection, Count, Likeness, Pool, Reach, Relation, SelectionRule, TargetRule, limits,
};
use crate::engine::state::{Value, Zones};

/// What the engine does with the cards that a player has selected.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterSelection {
    Leave,
    Discard,
}

impl Input<'_> {
    /// Passes a table to `read`. A number alone stands for a table with that `count`.
    pub fn with_table_or_count<T>(
        self,
        table_type: &'static TableType,
        read: impl FnOnce(Fields) -> Result<T>,
    ) -> Result<T> {
        if let Value::Number(_) = self.value {
            let table = Value::Record(vec![(name!("count"), self.value.clone())]);
            return read(self.with_value(&table).table(table_type)?);
        }
        read(self.table(table_type)?)
    }

    pub fn target_selection(self, table_type: &'static TableType) -> Result<(Count, TargetRule)> {
        self.with_table_or_count(table_type, |fields| {
            let count = fields.target_count()?;
            Ok((count, fields.target_rule()?))
        })
    }

    fn card_selection(self, after: AfterSelection) -> Result<CardSelection> {
        self.with_table_or_count(&tables::CARDS, |fields| fields.card_selection(after))
    }
}

impl Fields<'_> {
    /// Reads the keys `cards`, `discard`, `targets` and `valid`.
    pub fn selection_rule(&self) -> Result<SelectionRule> {
        self.refuse_both("cards", "discard")?;
        let cards = if self.has("cards") {
            Some(self.get("cards").card_selection(AfterSelection::Leave)?)
        } else {
            self.get("discard")
                .optional(|cards| cards.card_selection(AfterSelection::Discard))?
        };
        let targets = self
            .get("targets")
            .optional(|targets| targets.target_selection(&tables::TARGETS))?;
        Ok(SelectionRule {
            options: Vec::new(),
            cards,
            targets,
            valid: self.get("valid").optional(Input::handler)?,
            default: None,
            even_if_dead: false,
        })
    }

    pub fn card_selection(&self, after: AfterSelection) -> Result<CardSelection> {
        self.refuse_both("same", "different")?;
        let pool = self.card_pool()?;
        Ok(CardSelection {
            count: self.count()?,
            pool,
            game_pile: self.get("game_pile").optional(Input::label)?,
            pattern: self.pattern()?,
            test: self.get("where").optional(Input::handler)?,
            likeness: self.likeness()?,
            discard: after == AfterSelection::Discard,
            playable: self.get("playable").optional(Input::flag)?,
        })
    }

    /// Reads the keys `from` and `pile`.
    fn card_pool(&self) -> Result<Pool> {
        let pile = self.get("pile").optional(Input::label)?;
        let from = self.get("from");
        if !from.is_given() {
            // A pile takes the place of the default zones.
            let names_a_pile = pile.is_some() || self.has("game_pile");
            let zones = if names_a_pile {
                Zones::default()
            } else {
                Zones::OWNED
            };
            return Ok(Pool::Own(zones, pile));
        }
        if let Value::Function(handler) = *from.value {
            self.refuse_both("from", "pile")?;
            return Ok(Pool::Computed(handler));
        }
        match from.value.items().first() {
            Some(Value::Word(_)) => Ok(Pool::Own(from.zones()?, pile)),
            _ => Ok(Pool::Listed(from.cards()?)),
        }
    }

    /// Reads the key `same` or `different`.
    fn likeness(&self) -> Result<Option<Likeness>> {
        let same = self.has("same");
        let key = if same { "same" } else { "different" };
        let quality = self.get(key).optional(Input::keyword)?;
        Ok(quality.map(|quality| Likeness { quality, same }))
    }

    /// Reads the key `count`, or the keys `min` and `max`.
    fn count(&self) -> Result<Count> {
        self.refuse_both("count", "min")?;
        self.refuse_both("count", "max")?;
        if self.has("min") || self.has("max") {
            return self.count_range();
        }
        let count = self.get("count");
        if let Value::Function(handler) = *count.value {
            return Ok(Count::Exactly(handler));
        }
        let count = count.amount()? as usize;
        Ok(Count::Between(count, count))
    }

    fn count_range(&self) -> Result<Count> {
        let min = self.get("min").amount()?;
        // A `max` of 0 is allowed when `min` is left out, and then lowers its default of 1.
        let lowest_max = if self.has("min") { min } else { 0 };
        let max = self.get("max");
        let max = match *max.value {
            Value::Function(handler) => return Ok(Count::UpTo(min as usize, handler)),
            Value::Nil | Value::Number(f64::INFINITY) => limits::AMOUNT,
            _ => max.integer(lowest_max..=limits::AMOUNT)?,
        };
        Ok(Count::Between(min.min(max) as usize, max as usize))
    }

    fn target_count(&self) -> Result<Count> {
        self.refuse_both("per_card", "count")?;
        if self.get("per_card").flag()? {
            Ok(Count::PerCard)
        } else {
            self.count()
        }
    }

    /// Reads the key `allies` or `enemies`.
    fn relation(&self) -> Result<Option<Relation>> {
        self.refuse_both("allies", "enemies")?;
        if self.get("allies").flag()? {
            return Ok(Some(Relation::Ally));
        }
        Ok(self.get("enemies").flag()?.then_some(Relation::Enemy))
    }

    fn target_rule(&self) -> Result<TargetRule> {
        let reach = reach(self.get("range"))?;
        Ok(TargetRule {
            others: self.get("others").flag()?,
            relation: self.relation()?,
            reach,
            among: self.get("among").players_or_everyone()?,
            wounded: self.get("wounded").optional(Input::flag)?,
            gender: self.get("gender").optional(Input::keyword)?,
            holding: self.get("holding").optional(Input::zones)?,
            test: self.get("where").optional(Input::handler)?,
        })
    }
}

fn reach(range: Input) -> Result<Reach> {
    match range.value {
        Value::Nil => Ok(Reach::Anywhere),
        Value::Word(_) => {
            range.one_of(&["attack"])?;
            Ok(Reach::AttackRange)
        }
        _ => Ok(Reach::Distance(range.amount()?)),
    }
}
