//! Reads filters, which describe events for triggers and for searches of the history.

use super::argument::{Fields, Input};
use crate::base::{Keyword, Name};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::rules::{Filter, HpChange};
use crate::engine::state::{EventKind, Reason, SkillState, Timing};

/// Keys of a filter that only some kinds of event can satisfy.
struct RestrictedKeys {
    keys: &'static [&'static str],
    event_kinds: &'static [EventKind],
}

const RESTRICTED_KEYS: &[RestrictedKeys] = &[
    RestrictedKeys {
        keys: &["card"],
        event_kinds: &[
            EventKind::Need,
            EventKind::Use,
            EventKind::Aim,
            EventKind::Response,
            EventKind::Damage,
            EventKind::Recovery,
            EventKind::Judgement,
            EventKind::Move,
            EventKind::Change,
        ],
    },
    RestrictedKeys {
        keys: &["name"],
        event_kinds: &[EventKind::Change, EventKind::Custom, EventKind::Judgement],
    },
    RestrictedKeys {
        keys: &["element", "direct"],
        event_kinds: &[EventKind::Damage],
    },
    RestrictedKeys {
        keys: &["reason"],
        event_kinds: &[EventKind::Move, EventKind::HpChange],
    },
    RestrictedKeys {
        keys: &["lost", "gained", "discarded", "entering"],
        event_kinds: &[EventKind::Move],
    },
];

impl Fields<'_> {
    /// Reads a filter for events at these timings.
    pub fn filter(&self, timings: &[Timing]) -> Result<Filter> {
        self.check_keys_apply(timings)?;
        Ok(Filter {
            phases: self.get("phase").list_of(Input::keyword)?,
            my_turn: self.get("my_turn").optional(Input::flag)?,
            card: self.get("card").optional(Input::pattern)?.map(Box::new),
            elements: self.get("element").list_of(Input::keyword)?,
            direct: self.get("direct").optional(Input::flag)?,
            reasons: self.get("reason").list_of(|word| reason(word, timings))?,
            name: self
                .get("name")
                .optional(|word| event_name(word, timings))?,
            skill: self.get("skill").optional(Input::skill)?,
            lost: self.get("lost").optional(Input::zones)?,
            gained: self.get("gained").optional(Input::zones)?,
            discarded: self.get("discarded").optional(Input::zones)?,
            entering: self.get("entering").optional(Input::zones)?,
        })
    }

    /// Refuses a key that one of the timings could never satisfy, since the trigger would silently
    /// never fire there.
    fn check_keys_apply(&self, timings: &[Timing]) -> Result<()> {
        for RestrictedKeys { keys, event_kinds } in RESTRICTED_KEYS {
            let is_unsuitable = |timing: &&Timing| !event_kinds.contains(&timing.event_kind());
            if let Some(timing) = timings.iter().find(is_unsuitable)
                && let Some(key) = keys.iter().find(|key| self.has(key))
            {
                let timing = timing.word();
                let message = text!(
                    "`{key}` has no meaning at `{timing}`",
                    "`{key}` 在 `{timing}` 时机没有意义"
                );
                return Err(LuaCallError::new(message).word(key));
            }
        }
        Ok(())
    }
}

/// Why cards move if one of the timings is a move's, and otherwise why hp changes.
fn reason(word: Input, timings: &[Timing]) -> Result<Name> {
    let is_of_move = |timing: &Timing| timing.event_kind() == EventKind::Move;
    if timings.iter().any(is_of_move) {
        Ok(word.keyword::<Reason>()?.name())
    } else {
        Ok(word.keyword::<HpChange>()?.name())
    }
}

/// The names of marks and custom events belong to a pack, and other names are plain words.
fn event_name(word: Input, timings: &[Timing]) -> Result<Name> {
    if timings.contains(&Timing::MarkChanged) || timings.contains(&Timing::Raised) {
        word.label()
    } else if timings == [Timing::SkillStateChanged] {
        Ok(word.keyword::<SkillState>()?.name())
    } else {
        word.word()
    }
}
