//! From live events and values to stored ones.

use super::from_live::{card_ids, save_all};
use super::v1;
use crate::base::Seats;
use crate::engine::state::{
    AimDetail, AimModifiers, Card, DamageDetail, Detail, Event, Moved, UseDetail, Value,
};

impl From<&Card> for v1::Card {
    fn from(card: &Card) -> Self {
        let Card {
            kind,
            suit,
            color,
            rank,
            parts,
            via,
        } = card;
        Self {
            kind: *kind,
            suit: *suit,
            color: *color,
            rank: *rank,
            parts: card_ids(parts),
            via: *via,
        }
    }
}

impl From<&Event> for v1::Event {
    fn from(event: &Event) -> Self {
        let Event {
            kind,
            parent,
            player,
            source,
            card,
            skill,
            name,
            is_secret,
            amount,
            phase,
            turn_of,
            reached,
            stopped,
            finished,
            awaited,
            detail,
        } = event;
        Self {
            kind: *kind,
            parent: parent.map(|id| id.0),
            player: *player,
            source: *source,
            card: card.as_ref().map(Into::into),
            skill: *skill,
            name: *name,
            secret: *is_secret,
            amount: *amount,
            phase: *phase,
            turn_of: *turn_of,
            reached: reached.to_vec(),
            stopped: *stopped,
            finished: *finished,
            awaited: *awaited,
            detail: detail.into(),
        }
    }
}

impl From<&AimModifiers> for v1::AimModifiers {
    fn from(modifiers: &AimModifiers) -> Self {
        let AimModifiers {
            extra_damage,
            damage_source,
            extra_answers,
            cannot_be_offset,
            unanswerable,
            ineffective,
        } = modifiers;
        Self {
            extra_damage: *extra_damage,
            damage_source: *damage_source,
            extra_answers: *extra_answers,
            cannot_be_offset: *cannot_be_offset,
            unanswerable: *unanswerable,
            ineffective: *ineffective,
        }
    }
}

impl From<&Moved> for v1::Moved {
    fn from(moved: &Moved) -> Self {
        let Moved {
            card,
            from,
            to,
            reason,
            seen_by,
            equipping,
        } = moved;
        Self {
            card: card.0,
            from: from.into(),
            to: to.into(),
            reason: *reason,
            seen_by: *seen_by,
            equipping: *equipping,
        }
    }
}

impl From<&Detail> for v1::Detail {
    fn from(detail: &Detail) -> Self {
        match detail {
            Detail::None => Self::None,
            Detail::Extra => Self::Extra,
            Detail::Averted => Self::Averted,
            Detail::Substitution => Self::Substitution,
            Detail::Use(UseDetail {
                aims,
                modifiers,
                counted,
                rescuing,
                answering,
                repeats,
                former_users,
                direction,
            }) => Self::Use {
                aims: aims.iter().map(|id| id.0).collect(),
                terms: modifiers.into(),
                counted: *counted,
                rescuing: *rescuing,
                answering: answering.map(|id| id.0),
                repeats: *repeats,
                former_users: (*former_users != Seats::NONE).then_some(*former_users),
                direction: *direction,
            },
            Detail::Aim(AimDetail {
                modifiers,
                offset,
                victim,
                late,
            }) => Self::Aim {
                terms: modifiers.into(),
                offset: *offset,
                victim: *victim,
                late: *late,
            },
            Detail::Damage(DamageDetail {
                element,
                chain,
                transferred,
                aim,
                distance,
                source_kingdom,
            }) => Self::Damage {
                element: *element,
                chain: *chain,
                transferred: *transferred,
                aim: aim.map(|id| id.0),
                distance: *distance,
                source_kingdom: *source_kingdom,
            },
            Detail::Move(moves) => Self::Move(save_all(moves)),
            Detail::Need { using, targets } => Self::Need {
                using: *using,
                targets: targets.to_vec(),
            },
            Detail::Pindian {
                more_opponents,
                cards,
                winner,
            } => Self::Pindian {
                more_opponents: more_opponents.clone(),
                cards: save_all(cards),
                winner: *winner,
            },
            Detail::Skill { targets } => Self::Skill {
                targets: targets.to_vec(),
            },
            Detail::Custom(value) => Self::Custom(value.into()),
        }
    }
}

impl From<&Value> for v1::Value {
    fn from(value: &Value) -> Self {
        match value {
            // The bindings keep functions out of the state.
            Value::Nil | Value::Function(_) => Self::Nil,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(*number),
            Value::Word(word) => Self::Word(*word),
            Value::Player(seat) => Self::Player(*seat),
            Value::Card(id) => Self::Card(id.0),
            Value::Played(card) => Self::Played(card.as_ref().into()),
            Value::Event(id) => Self::Event(id.0),
            Value::List(items) => Self::List(save_all(items)),
            Value::Record(fields) => {
                let fields = fields.iter().map(|(key, value)| (*key, value.into()));
                Self::Record(fields.collect())
            }
        }
    }
}
