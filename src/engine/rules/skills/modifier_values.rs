//! Gathering the values of passive modifiers.

use std::ops::ControlFlow;

use super::listeners::{Hook, Listener};
use super::modifiers::{as_player, as_word};
use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::rules::{Arg, Computed, Effect, EffectKind, Game, Modifier, Query, ScriptId};
use crate::engine::state::{Handler, State, Value};

/// The value that one effect gives for a modifier.
struct Contribution<'a> {
    value: &'a Value,
    /// The effect's number among those of its modifier.
    source: usize,
    script: ScriptId,
    /// The function that returned the value, unless it is a constant.
    handler: Option<Handler>,
}

impl Game {
    /// Whether any effect says yes to a modifier that is a yes or no.
    #[inline]
    pub fn modifier_applies(&self, modifier: Modifier, query: &Query) -> bool {
        let mut applies = false;
        self.visit_contributions(modifier, query, |_| {
            applies = true;
            ControlFlow::Break(())
        });
        applies
    }

    /// Whether any effect could give a player's value, for a query that is costly to build.
    #[inline]
    pub fn is_modified_at_all(&self, modifier: Modifier, seat: Seat) -> bool {
        self.has_listeners(Hook::Modifier(modifier), seat.into())
    }

    /// The sum of the values of a modifier that is a number.
    #[inline]
    pub fn modifier_total(&self, modifier: Modifier, query: &Query) -> i32 {
        let mut total = 0;
        self.visit_numbers(modifier, query, |number| total += number);
        total
    }

    /// Calls `visit` with each value of a modifier that is a number.
    #[inline]
    pub fn visit_numbers(&self, modifier: Modifier, query: &Query, mut visit: impl FnMut(i32)) {
        self.visit_numbers_by_source(modifier, query, |_, number| visit(number));
    }

    /// Like [`Game::visit_numbers`], and first passes a number that tells the effects apart.
    #[inline]
    pub fn visit_numbers_by_source(
        &self,
        modifier: Modifier,
        query: &Query,
        mut visit: impl FnMut(usize, i32),
    ) {
        self.visit_contributions(modifier, query, |contribution| {
            if let Some(handler) = contribution.handler {
                let number = self.whole_number(contribution.script, handler, contribution.value);
                visit(contribution.source, number);
            } else if let Value::Number(number) = contribution.value {
                visit(contribution.source, *number as i32);
            }
            ControlFlow::Continue(())
        });
    }

    /// Every value of a modifier, as read by `parse`, which is also given the pack of the script
    /// that gave the value. A function that returns what `parse` refuses is at fault.
    #[inline]
    pub fn modifier_values<T>(
        &self,
        modifier: Modifier,
        query: &Query,
        parse: impl Fn(&Value, Name) -> Option<T>,
    ) -> Vec<T> {
        let mut values = Vec::new();
        self.visit_contributions(modifier, query, |contribution| {
            let pack = self.book.script(contribution.script).pack;
            if let Some(value) = parse(contribution.value, pack) {
                values.push(value);
            } else if let Some(handler) = contribution.handler {
                let word = modifier.word();
                let wanted = text!("a value for `{word}`, or nil", "适用于 `{word}` 的值或 nil");
                self.fail_result(contribution.script, handler, wanted);
            }
            ControlFlow::Continue(())
        });
        values
    }

    /// For a modifier that replaces something, the last of [`Game::modifier_values`] wins.
    #[inline]
    pub fn last_modifier_value<T>(
        &self,
        modifier: Modifier,
        query: &Query,
        parse: impl Fn(&Value, Name) -> Option<T>,
    ) -> Option<T> {
        self.modifier_values(modifier, query, parse).pop()
    }

    /// Calls `visit` with each value that isn't nil, false or an added 0, until it breaks.
    ///
    /// Most modifiers are asked about far more often than anyone has them, so the test for that
    /// is inlined and the rest is not.
    #[inline(always)]
    fn visit_contributions(
        &self,
        modifier: Modifier,
        query: &Query,
        mut visit: impl FnMut(Contribution) -> ControlFlow<()>,
    ) {
        if self.has_listeners(Hook::Modifier(modifier), query.player.into()) {
            self.evaluate_modifiers(modifier, query, &mut visit);
        }
    }

    fn evaluate_modifiers(
        &self,
        modifier: Modifier,
        query: &Query,
        visit: &mut dyn FnMut(Contribution) -> ControlFlow<()>,
    ) {
        for (source, listener) in self
            .listeners()
            .of(Hook::Modifier(modifier))
            .iter()
            .enumerate()
        {
            let effect = self.effect(listener);
            let EffectKind::Modify(_, computed) = &effect.kind else {
                continue;
            };
            let me = listener.owner.unwrap_or(query.player);
            if !effect.whose.admits(me, query.player.into()) || !self.is_alive(me) {
                continue;
            }
            if self.is_dormant(listener) {
                continue;
            }
            if !self.is_in_force(listener, effect, me, query) {
                let applies = false;
                self.count_modifier(listener, modifier, applies);
                continue;
            }
            let (value, handler) = match computed {
                Computed::Fixed(value) => (value, None),
                Computed::By(handler) => {
                    let args = [Arg::Player(me), Arg::Query(query)];
                    let context = listener.context(me);
                    (&self.evaluate(context, *handler, &args), Some(*handler))
                }
            };
            let adds_nothing = *value == Value::Number(0.0) && modifier != Modifier::HandLimitBase;
            let applies = value.is_truthy() && !adds_nothing;
            self.count_modifier(listener, modifier, applies);
            if !applies {
                continue;
            }
            self.note_reliance(listener);
            let next = visit(Contribution {
                value,
                source,
                script: listener.script,
                handler,
            });
            if next.is_break() {
                return;
            }
        }
    }

    /// Whether all the conditions of a modifier's effect hold. The cheap ones are tested first.
    fn is_in_force(&self, listener: &Listener, effect: &Effect, me: Seat, query: &Query) -> bool {
        let filter = &effect.filter;
        let args = [Arg::Player(me), Arg::Query(query)];
        self.filter_admits_card(filter, query.card)
            && self.check_present_time(filter, me).is_ok()
            && filter.skill.is_none_or(|skill| query.skill == Some(skill))
            && self.check_working(listener, Some(query)).is_ok()
            && self.passes(listener.context(me), effect.when, &args)
    }

    pub fn hand_limit(&self, seat: Seat) -> i32 {
        let query = Query::about(seat);
        let mut base = self.hp(seat);
        self.visit_numbers(Modifier::HandLimitBase, &query, |number| base = number);
        let bonus = self.modifier_total(Modifier::HandLimit, &query);
        (base.max(0) + bonus).max(0)
    }

    /// The players whose hands `viewer` sees, their own included unless it is hidden from them.
    pub fn open_hands(&self, viewer: Seat) -> Seats {
        let shared = self.hands_opened_by(Modifier::HandShared, viewer);
        self.hands_open_to_picks(viewer).union(shared)
    }

    /// The open hands from which `viewer` doesn't pick blind.
    pub fn hands_open_to_picks(&self, viewer: Seat) -> Seats {
        let open = self.hands_opened_by(Modifier::HandVisible, viewer);
        if self.is_hand_hidden(viewer) {
            open
        } else {
            open.with(viewer)
        }
    }

    /// The other players for whom a modifier holds towards `viewer`.
    #[inline]
    pub fn hands_opened_by(&self, modifier: Modifier, viewer: Seat) -> Seats {
        let mut open = Seats::NONE;
        if !self.has_listeners(Hook::Modifier(modifier), Seats::ALL) {
            return open;
        }
        for seat in self.read(State::seats) {
            let query = Query::between(seat, viewer);
            if seat != viewer && self.modifier_applies(modifier, &query) {
                open = open.with(seat);
            }
        }
        open
    }

    /// Whether a player can't see their own hand.
    #[inline]
    pub fn is_hand_hidden(&self, seat: Seat) -> bool {
        self.modifier_applies(Modifier::HandHidden, &Query::between(seat, seat))
    }

    /// The players who can't see their own hands.
    #[inline]
    pub fn blind_players(&self) -> Seats {
        if !self.has_listeners(Hook::Modifier(Modifier::HandHidden), Seats::ALL) {
            return Seats::NONE;
        }
        let seats = self.read(State::seats);
        seats.filter(|seat| self.is_hand_hidden(*seat)).collect()
    }

    /// The term that has replaced the rule text of a player's skill.
    pub fn skill_text(&self, seat: Seat, skill: Name) -> Option<Name> {
        let content = &self.book.content;
        let query = Query {
            skill: Some(skill),
            ..Query::about(seat)
        };
        self.last_modifier_value(Modifier::SkillText, &query, |value, pack| {
            content
                .terms
                .find(as_word(value)?, content.scopes.known_to(pack))
        })
    }

    /// Who answers a player's questions.
    pub fn decider(&self, seat: Seat) -> Seat {
        let query = Query::about(seat);
        self.modifier_values(Modifier::DecidedBy, &query, |value, _| as_player(value))
            .into_iter()
            .rfind(|decider| self.is_alive(*decider))
            .unwrap_or(seat)
    }
}
