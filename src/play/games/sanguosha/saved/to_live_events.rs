//! From stored events and values to live ones.

use super::to_live::{card_ids, load_all};
use super::v1;
use crate::engine::state::{
    AimDetail, AimModifiers, Card, CardId, DamageDetail, Detail, Event, EventId, Moved, UseDetail,
    Value,
};

impl From<v1::Card> for Card {
    fn from(saved: v1::Card) -> Self {
        Self {
            kind: saved.kind,
            suit: saved.suit,
            color: saved.color,
            rank: saved.rank,
            parts: card_ids(saved.parts),
            via: saved.via,
        }
    }
}

impl From<v1::Event> for Event {
    fn from(saved: v1::Event) -> Self {
        Self {
            kind: saved.kind,
            parent: saved.parent.map(EventId),
            player: saved.player,
            source: saved.source,
            card: saved.card.map(Into::into),
            skill: saved.skill,
            name: saved.name,
            is_secret: saved.secret,
            amount: saved.amount,
            phase: saved.phase,
            turn_of: saved.turn_of,
            reached: saved.reached.into(),
            stopped: saved.stopped,
            finished: saved.finished,
            awaited: saved.awaited,
            detail: saved.detail.into(),
        }
    }
}

impl From<v1::AimModifiers> for AimModifiers {
    fn from(saved: v1::AimModifiers) -> Self {
        Self {
            extra_damage: saved.extra_damage,
            damage_source: saved.damage_source,
            extra_answers: saved.extra_answers,
            cannot_be_offset: saved.cannot_be_offset,
            unanswerable: saved.unanswerable,
            ineffective: saved.ineffective,
        }
    }
}

impl From<v1::Moved> for Moved {
    fn from(saved: v1::Moved) -> Self {
        Self {
            card: CardId(saved.card),
            from: saved.from.into(),
            to: saved.to.into(),
            reason: saved.reason,
            seen_by: saved.seen_by,
            equipping: saved.equipping,
        }
    }
}

impl From<v1::Detail> for Detail {
    fn from(saved: v1::Detail) -> Self {
        match saved {
            v1::Detail::None => Self::None,
            v1::Detail::Extra => Self::Extra,
            v1::Detail::Averted => Self::Averted,
            v1::Detail::Substitution => Self::Substitution,
            v1::Detail::Use {
                aims,
                terms,
                counted,
                rescuing,
                answering,
                repeats,
                former_users,
                direction,
            } => Self::Use(UseDetail {
                aims: aims.into_iter().map(EventId).collect(),
                modifiers: terms.into(),
                counted,
                rescuing,
                answering: answering.map(EventId),
                repeats,
                former_users: former_users.unwrap_or_default(),
                direction,
            }),
            v1::Detail::Aim {
                terms,
                offset,
                victim,
                late,
            } => Self::Aim(AimDetail {
                modifiers: terms.into(),
                offset,
                victim,
                late,
            }),
            v1::Detail::Damage {
                element,
                chain,
                transferred,
                aim,
                distance,
                source_kingdom,
            } => Self::Damage(DamageDetail {
                element,
                chain,
                transferred,
                aim: aim.map(EventId),
                distance,
                source_kingdom,
            }),
            v1::Detail::Move(moves) => Self::Move(load_all(moves)),
            v1::Detail::Need { using, targets } => Self::Need {
                using,
                targets: targets.into(),
            },
            v1::Detail::Pindian {
                more_opponents,
                cards,
                winner,
            } => Self::Pindian {
                more_opponents,
                cards: load_all(cards),
                winner,
            },
            v1::Detail::Skill { targets } => Self::Skill {
                targets: targets.into(),
            },
            v1::Detail::Custom(value) => Self::Custom(value.into()),
        }
    }
}

impl From<v1::Value> for Value {
    fn from(saved: v1::Value) -> Self {
        match saved {
            v1::Value::Nil => Self::Nil,
            v1::Value::Bool(flag) => Self::Bool(flag),
            v1::Value::Number(number) => Self::Number(number),
            v1::Value::Word(word) => Self::Word(word),
            v1::Value::Player(seat) => Self::Player(seat),
            v1::Value::Card(id) => Self::Card(CardId(id)),
            v1::Value::Played(card) => Self::Played(Box::new(card.into())),
            v1::Value::Event(id) => Self::Event(EventId(id)),
            v1::Value::List(items) => Self::List(load_all(items)),
            v1::Value::Record(fields) => {
                let fields = fields.into_iter().map(|(key, value)| (key, value.into()));
                Self::Record(fields.collect())
            }
        }
    }
}
