//! Reading patterns, filters and selections, which declarations and questions share.

use super::errors::{LuaCallError, Result};
use super::input::{Fields, Input};
use super::tables;
use crate::base::{Keyword, Name, Seats};
use crate::engine::content::{CardType, suggest};
use crate::engine::rules::{
    CardSelection, Count, Filter, HpChange, Likeness, Pattern, Pool, Reach, SelectionRule,
    TargetRule, limits,
};
use crate::engine::state::{EventKind, Reason, Timing, Value, Zone, Zones};

/// Words for several zones or types at once.
pub const ZONE_GROUPS: [(&str, Zones); 2] = [("cards", Zones::OWNED), ("zones", Zones::HELD)];
pub const TYPE_GROUPS: [(&str, &[CardType]); 2] = [
    ("equipment", &CardType::SLOTS),
    (
        "horse",
        &[CardType::DefensiveHorse, CardType::OffensiveHorse],
    ),
];

impl Input<'_> {
    fn keyword_or_group<K: Keyword, T: Copy>(
        self,
        groups: &[(&'static str, T)],
        single: impl Fn(K) -> T,
    ) -> Result<T> {
        let word = self.word()?.as_str();
        let group = groups
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, group)| *group);
        group.or_else(|| K::parse(word).map(single)).ok_or_else(|| {
            self.unknown(suggest(
                word,
                &K::words()
                    .chain(groups.iter().map(|(name, _)| *name))
                    .collect::<Vec<_>>(),
            ))
        })
    }

    pub fn zones(self) -> Result<Zones> {
        if *self.value == Value::Bool(true) {
            return Ok(Zones::OWNED);
        }
        let zones: Vec<Zones> = self.each(|word| {
            word.keyword_or_group(&ZONE_GROUPS, |zone: Zone| Zones::default().with(zone))
        })?;
        Ok(zones.into_iter().fold(Zones::default(), Zones::union))
    }

    pub fn pattern(self) -> Result<Pattern> {
        match self.value {
            Value::Word(_) | Value::List(_) => Ok(Pattern {
                names: self.each(Input::card_kind)?,
                ..Pattern::default()
            }),
            Value::Record(_) => self.table(&tables::PATTERN)?.pattern(),
            _ => Err(self.wrong(text!(
                "a card's name, a list of names or a pattern",
                "牌名、牌名列表或匹配条件表"
            ))),
        }
    }

    /// A table, or a number that stands for its `count`.
    fn counted<T>(
        self,
        table: &'static tables::TableType,
        read: impl FnOnce(Fields) -> Result<T>,
    ) -> Result<T> {
        match self.value {
            Value::Number(_) => read(
                Input {
                    value: &Value::Record(vec![(name!("count"), self.value.clone())]),
                    ..self
                }
                .table(table)?,
            ),
            _ => read(self.table(table)?),
        }
    }

    pub fn card_selection<T>(
        self,
        table: &'static tables::TableType,
        discard: bool,
        read: impl FnOnce(CardSelection, Fields) -> Result<T>,
    ) -> Result<T> {
        self.counted(table, |fields| {
            read(fields.card_selection(discard)?, fields)
        })
    }

    pub fn target_selection(
        self,
        table: &'static tables::TableType,
    ) -> Result<(Count, TargetRule)> {
        self.counted(table, |fields| {
            fields.exclusive("per_card", "count")?;
            let count = if fields.get("per_card").flag()? {
                Count::PerCard
            } else {
                fields.count()?
            };
            Ok((count, fields.target_rule()?))
        })
    }
}

impl Fields<'_> {
    fn pattern(&self) -> Result<Pattern> {
        let single = |kind: CardType| std::slice::from_ref(&CardType::ALL[kind as usize]);
        let types: Vec<&[CardType]> = self
            .get("type")
            .each(|word| word.keyword_or_group(&TYPE_GROUPS, single))?;
        Ok(Pattern {
            names: self.get("name").each(Input::card_kind)?,
            types: types.into_iter().flatten().copied().collect(),
            elements: self.get("element").each(Input::keyword)?,
            suits: self.get("suit").each(Input::keyword)?,
            color: self.get("color").optional(Input::keyword)?,
            ranks: self
                .get("rank")
                .each(|rank| Ok(rank.integer(1..=13)? as u8))?,
            zones: self.get("zone").optional(Input::zones)?,
            via: self.get("via").optional(Input::skill)?,
            converted: self.get("converted").optional(Input::flag)?,
        })
    }

    pub fn exclusive(&self, one: &'static str, other: &'static str) -> Result<()> {
        if self.has(one) && self.has(other) {
            return Err(LuaCallError::new(text!(
                "`{one}` and `{other}` can't be used together",
                "`{one}` 和 `{other}` 不能同时使用"
            ))
            .word(other));
        }
        Ok(())
    }

    fn count(&self) -> Result<Count> {
        self.exclusive("count", "min")?;
        self.exclusive("count", "max")?;
        if let Value::Function(handler) = self.get("count").value {
            return Ok(Count::Exactly(*handler));
        }
        if !self.has("min") && !self.has("max") {
            let count = self.get("count").amount()? as usize;
            return Ok(Count::Between(count, count));
        }
        let min = self.get("min").amount()?;
        let max = match self.get("max") {
            Input {
                value: Value::Function(handler),
                ..
            } => return Ok(Count::UpTo(min as usize, *handler)),
            Input {
                value: Value::Nil | Value::Number(f64::INFINITY),
                ..
            } => limits::AMOUNT,
            max => max.integer(if self.has("min") { min } else { 0 }..=limits::AMOUNT)?,
        };
        Ok(Count::Between(min.min(max) as usize, max as usize))
    }

    fn card_selection(&self, discard: bool) -> Result<CardSelection> {
        self.exclusive("same", "different")?;
        let (from, pile) = (self.get("from"), self.get("pile").optional(Input::label)?);
        let pool = match from.value.items() {
            _ if !from.is_given() => Pool::Own(
                if pile.is_some() {
                    Zones::default()
                } else {
                    Zones::OWNED
                },
                pile,
            ),
            [Value::Word(_), ..] => Pool::Own(from.zones()?, pile),
            _ => Pool::Listed(from.cards()?),
        };
        let likeness = |key, same| {
            self.get(key).optional(|quality| {
                Ok(Likeness {
                    quality: quality.keyword()?,
                    same,
                })
            })
        };
        Ok(CardSelection {
            count: self.count()?,
            pool,
            pattern: self.pattern()?,
            test: self.get("where").optional(Input::handler)?,
            likeness: likeness("same", true)?.or(likeness("different", false)?),
            discard,
        })
    }

    fn target_rule(&self) -> Result<TargetRule> {
        let range = self.get("range");
        let reach = match range.value {
            Value::Nil => Reach::Anywhere,
            Value::Word(_) => range.one_of(&["attack"]).map(|_| Reach::AttackRange)?,
            _ => Reach::Distance(range.amount()?),
        };
        Ok(TargetRule {
            others: self.get("others").flag()?,
            reach,
            among: self
                .get("among")
                .optional(|among| among.each(Input::player))?
                .unwrap_or(Seats::ALL),
            wounded: self.get("wounded").optional(Input::flag)?,
            gender: self.get("gender").optional(Input::keyword)?,
            holding: self.get("holding").optional(Input::zones)?,
            test: self.get("where").optional(Input::handler)?,
        })
    }

    pub fn selection(&self) -> Result<SelectionRule> {
        self.exclusive("cards", "discard")?;
        let cards = |key, discard| {
            self.get(key).optional(|cards| {
                cards.card_selection(&tables::CARDS, discard, |cards, _| Ok(cards))
            })
        };
        Ok(SelectionRule {
            options: Vec::new(),
            cards: cards("cards", false)?.or(cards("discard", true)?),
            targets: self
                .get("targets")
                .optional(|targets| targets.target_selection(&tables::TARGETS))?,
            valid: self.get("valid").optional(Input::handler)?,
        })
    }

    /// Refuses a key that these timings could never satisfy, which would otherwise silently never fire.
    pub fn filter(&self, timings: &[Timing]) -> Result<Filter> {
        use EventKind::*;
        const APPLIES_TO: &[(&[&str], &[EventKind])] = &[
            (
                &["card"],
                &[
                    Need, Use, Aim, Response, Damage, Recovery, Judgement, Move, Change,
                ],
            ),
            (&["name"], &[Change, Custom, Judgement]),
            (&["element", "direct"], &[Damage]),
            (&["reason"], &[Move, HpChange]),
            (&["lost", "gained", "discarded", "entering"], &[Move]),
        ];
        for (keys, kinds) in APPLIES_TO {
            let misfit = timings
                .iter()
                .find(|timing| !kinds.contains(&timing.event_kind()))
                .map(|timing| timing.word());
            if let Some((timing, key)) =
                misfit.and_then(|timing| Some((timing, keys.iter().find(|key| self.has(key))?)))
            {
                return Err(LuaCallError::new(text!(
                    "`{key}` has no meaning at `{timing}`",
                    "`{key}` 在 `{timing}` 时机没有意义"
                ))
                .word(key));
            }
        }
        let moves = timings.iter().any(|timing| timing.event_kind() == Move);
        let labelled = timings
            .iter()
            .any(|timing| matches!(timing, Timing::MarkChanged | Timing::Raised));
        Ok(Filter {
            phases: self.get("phase").each(Input::keyword)?,
            my_turn: self.get("my_turn").optional(Input::flag)?,
            card: self.get("card").optional(Input::pattern)?.map(Box::new),
            elements: self.get("element").each(Input::keyword)?,
            direct: self.get("direct").optional(Input::flag)?,
            reasons: self.get("reason").each(|word| reason(word, moves))?,
            name: self
                .get("name")
                .optional(if labelled { Input::label } else { Input::word })?,
            skill: self.get("skill").optional(Input::skill)?,
            lost: self.get("lost").optional(Input::zones)?,
            gained: self.get("gained").optional(Input::zones)?,
            discarded: self.get("discarded").optional(Input::zones)?,
            entering: self.get("entering").optional(Input::zones)?,
        })
    }
}

fn reason(word: Input, of_move: bool) -> Result<Name> {
    if of_move {
        word.keyword().map(Reason::name)
    } else {
        word.keyword().map(HpChange::name)
    }
}
