//! Passive modifiers, and the gathering of their values.

use std::ops::ControlFlow;

use super::listeners::{Hook, Listener};
use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::rules::{Arg, Computed, EffectKind, Filter, Game};
use crate::engine::state::{Card, Handler, State, Value};

keywords! {
    // The comments are what editors and the reference show.
    pub enum Modifier {
        /// A number added to the hand limit.
        HandLimit = "hand_limit" "手牌上限",
        /// Yes or no: `query.card` doesn't count towards the hand limit.
        OutsideHandLimit = "outside_hand_limit" "不计入手牌上限",
        /// A number added to the player's distance to `query.other`.
        DistanceToOthers = "distance_to_others" "你与其他角色的距离",
        /// A number added to the distance from `query.other` to the player.
        DistanceFromOthers = "distance_from_others" "其他角色与你的距离",
        /// A number added to the attack range.
        AttackRange = "attack_range" "攻击范围",
        /// A number added to how far `query.card` reaches towards `query.other`; `math.huge` lifts the limit.
        CardRange = "card_range" "使用牌的距离限制",
        /// A number added to how often `query.card` may be used; `math.huge` lifts the limit.
        UseLimit = "use_limit" "使用次数上限",
        /// A number added to how many targets `query.card` may have.
        ExtraTargets = "extra_targets" "额外目标数",
        /// Yes or no: the player can't use `query.card`.
        CannotUse = "cannot_use" "不能使用",
        /// Yes or no: the player can't respond with `query.card`.
        CannotRespond = "cannot_respond" "不能打出",
        /// Yes or no: the player can't choose to discard `query.card`.
        CannotDiscard = "cannot_discard" "不能弃置",
        /// Yes or no: the player can't target `query.other` with `query.card`.
        CannotTarget = "cannot_target" "不能指定目标",
        /// Yes or no: `query.card` can't target the player. `query.other` is its user, if it has one.
        CannotBeTargeted = "cannot_be_targeted" "不能成为目标",
        /// Yes or no: the player's armor has no effect.
        ArmorIgnored = "armor_ignored" "防具无效",
        /// Yes or no: the player's `query.skill` has no effect.
        SkillDisabled = "skill_disabled" "技能失效",
        /// The term that the table shows as the present rule text of the player's `query.skill`.
        SkillText = "skill_text" "技能描述",
        /// The id of the card that `query.card` counts as.
        CardName = "card_name" "牌名视为",
        /// The suit that `query.card` counts as having.
        CardSuit = "card_suit" "花色视为",
        /// The rank, from 1 to 13, that `query.card` counts as having.
        CardRank = "card_rank" "点数视为",
        /// The id of a card whose skill the player has while its slot is empty. It can't be a function.
        DefaultEquipment = "default_equipment" "视为装备着",
        /// The name of a pile whose cards the player may use and respond with like hand cards. It can't be a function.
        PileAsHand = "pile_as_hand" "如手牌般使用或打出",
        /// Yes or no: `query.other` sees the player's hand.
        HandVisible = "hand_visible" "手牌可见",
        /// A function that returns who answers the player's questions, or nil.
        DecidedBy = "decided_by" "由他人代为决定",
    }
}

/// What a modifier is asked about.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// Whose value it is.
    pub player: Seat,
    /// The far end of a distance, a card's target or user, or whoever looks at a hand.
    pub other: Option<Seat>,
    pub card: Option<&'a Card>,
    pub skill: Option<Name>,
}

impl<'a> Query<'a> {
    pub fn about(player: Seat) -> Query<'a> {
        Query {
            player,
            other: None,
            card: None,
            skill: None,
        }
    }

    pub fn between(player: Seat, other: Seat) -> Query<'a> {
        Query {
            other: Some(other),
            ..Query::about(player)
        }
    }

    pub fn with(self, card: &'a Card) -> Query<'a> {
        Query {
            card: Some(card),
            ..self
        }
    }
}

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
