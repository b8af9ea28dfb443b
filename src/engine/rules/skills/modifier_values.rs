//! Gathering the values of passive modifiers.

use std::ops::ControlFlow;

use super::listeners::{Hook, Listener};
use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::rules::{Arg, Computed, EffectKind, Filter, Game, Modifier, Query};
use crate::engine::state::{Handler, State, Value};

/// One modifier's value, with the function that gave it.
struct Contribution<'a> {
    value: &'a Value,
    listener: &'a Listener,
    me: Seat,
    handler: Option<Handler>,
}

impl Game {
    /// Most modifiers are asked about far more often than anyone has them, so that test is inlined.
    #[inline(always)]
    fn contributions(
        &self,
        modifier: Modifier,
        query: &Query,
        mut take: impl FnMut(Contribution) -> ControlFlow<()>,
    ) {
        if self.hears(Hook::Modifier(modifier), query.player.into()) {
            self.gather_contributions(modifier, query, &mut take);
        }
    }

    fn gather_contributions(
        &self,
        modifier: Modifier,
        query: &Query,
        take: &mut dyn FnMut(Contribution) -> ControlFlow<()>,
    ) {
        for listener in self.listeners().of(Hook::Modifier(modifier)) {
            let (effect, me) = (
                self.effect(listener),
                listener.owner.unwrap_or(query.player),
            );
            let EffectKind::Modify(_, amount) = &effect.kind else {
                continue;
            };
            let args = [Arg::Player(me), Arg::Query(query)];
            let applies = effect.whose.admits(me, query.player.into())
                && self.is_alive(me)
                && self.admits_card(&effect.filter, query.card).is_ok()
                && self.admits_now(&effect.filter, me)
                && effect
                    .filter
                    .skill
                    .is_none_or(|skill| query.skill == Some(skill))
                && self.is_working(listener).is_ok()
                && self.passes(listener.frame(me), effect.when, &args);
            if !applies {
                continue;
            }
            let (value, handler) = match amount {
                Computed::Fixed(value) => (value, None),
                Computed::By(handler) => (
                    &self.evaluate(listener.frame(me), *handler, &args),
                    Some(*handler),
                ),
            };
            if value.is_truthy() && *value != Value::Number(0.0) {
                self.count_modifier(listener);
                if take(Contribution {
                    value,
                    listener,
                    me,
                    handler,
                })
                .is_break()
                {
                    return;
                }
            }
        }
    }

    pub fn admits_now(&self, filter: &Filter, me: Seat) -> bool {
        self.read(|state| filter.admits_time(me, state.turn.phase, state.current()))
            .is_ok()
    }

    #[inline]
    pub fn applies(&self, modifier: Modifier, query: &Query) -> bool {
        let mut applies = false;
        self.contributions(modifier, query, |_| {
            applies = true;
            ControlFlow::Break(())
        });
        applies
    }

    #[inline]
    pub fn total(&self, modifier: Modifier, query: &Query) -> i32 {
        let mut total = 0;
        self.contributions(
            modifier,
            query,
            |Contribution {
                 value,
                 listener,
                 me,
                 handler,
             }| {
                total += match (handler, value) {
                    (Some(handler), _) => self.whole_number(listener.frame(me), handler, value),
                    (None, Value::Number(number)) => *number as i32,
                    (None, _) => 0,
                };
                ControlFlow::Continue(())
            },
        );
        total
    }

    /// Every value given, read by `parse` with the pack of the script that gave it.
    #[inline]
    pub fn values<T>(
        &self,
        modifier: Modifier,
        query: &Query,
        parse: impl Fn(&Value, Name) -> Option<T>,
    ) -> Vec<T> {
        let mut values = Vec::new();
        self.contributions(
            modifier,
            query,
            |Contribution {
                 value,
                 listener,
                 me,
                 handler,
             }| {
                match (
                    parse(value, self.book.script(listener.script).pack),
                    handler,
                ) {
                    (Some(value), _) => values.push(value),
                    (None, Some(handler)) => {
                        let word = modifier.word();
                        let wanted =
                            text!("a value for `{word}`, or nil", "适用于 `{word}` 的值或 nil");
                        self.fail_result(listener.frame(me), handler, wanted);
                    }
                    (None, None) => {}
                }
                ControlFlow::Continue(())
            },
        );
        values
    }

    pub fn hand_limit(&self, seat: Seat) -> i32 {
        let hp = self.read(|state| state.player(seat).hp.max(0));
        (hp + self.total(Modifier::HandLimit, &Query::about(seat))).max(0)
    }

    /// The players whose hands `viewer` sees, their own included.
    pub fn open_hands(&self, viewer: Seat) -> Seats {
        if !self.hears(Hook::Modifier(Modifier::HandVisible), Seats::ALL) {
            return viewer.into();
        }
        let seats = self.read(State::seats);
        seats
            .filter(|seat| {
                *seat == viewer
                    || self.applies(Modifier::HandVisible, &Query::between(*seat, viewer))
            })
            .collect()
    }

    /// The term that has replaced the rule text of a player's skill.
    pub fn skill_text(&self, seat: Seat, skill: Name) -> Option<Name> {
        let content = &self.book.content;
        let term = |value: &Value, pack| match value {
            Value::Word(word) => content.terms.find(*word, content.scopes.of(pack)),
            _ => None,
        };
        self.values(
            Modifier::SkillText,
            &Query {
                skill: Some(skill),
                ..Query::about(seat)
            },
            term,
        )
        .pop()
    }

    /// Who answers a player's questions.
    pub fn decider(&self, seat: Seat) -> Seat {
        let player = |value: &Value, _| {
            if let Value::Player(seat) = value {
                Some(*seat)
            } else {
                None
            }
        };
        let deciders = self.values(Modifier::DecidedBy, &Query::about(seat), player);
        deciders
            .into_iter()
            .rfind(|decider| self.is_alive(*decider))
            .unwrap_or(seat)
    }
}
