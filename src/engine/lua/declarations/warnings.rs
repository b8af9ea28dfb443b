//! Warnings about declarations that load, but of which some part can never do anything.

use crate::base::source::Diagnostic;
use crate::base::{Keyword, Text};
use crate::engine::content::CardType;
use crate::engine::lua::errors::LuaCallError;
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables::{self, TableType};
use crate::engine::rules::{Each, Effect, EffectKind, Trigger};
use crate::engine::state::{EventKind, Phase, Timing};

use super::factory_call::FactoryCall;

/// The timings at which it is nobody's turn.
const BETWEEN_TURNS: &[Timing] = &[
    Timing::TableSet,
    Timing::GeneralsRevealed,
    Timing::InitialCards,
    Timing::HandsDealt,
    Timing::GameStart,
    Timing::RoundStart,
    Timing::RoundEnd,
    Timing::BeforeTurn,
    Timing::AfterTurn,
];

/// The changes to a player that have a `name`.
const NAMED_CHANGES: &[Timing] = &[
    Timing::AttributeChanged,
    Timing::MarkChanged,
    Timing::ChoiceMade,
    Timing::SkillStateChanged,
    Timing::SlotsChanged,
];

/// A key that does nothing, and what to do about it.
struct IdleKey {
    key: &'static str,
    message: Text,
    help: Text,
}

impl IdleKey {
    fn into_warning(self, call: &FactoryCall) -> Diagnostic {
        let problem = LuaCallError::new(self.message)
            .help(self.help)
            .word(self.key);
        Diagnostic::from(problem.at(Some(call.location.clone()))).into_warning()
    }
}

/// The warnings about an effect that has been read from `spec`.
pub fn effect_warnings(effect: &Effect, spec: &Fields, call: &FactoryCall) -> Vec<Diagnostic> {
    let mut idle = Vec::new();
    match &effect.kind {
        EffectKind::Trigger(trigger) => idle.extend(unsatisfiable_key(effect, trigger)),
        EffectKind::Active => idle.extend(outside_play_phase(effect)),
        EffectKind::Convert(_) | EffectKind::Modify(..) => {}
    }
    if has_key(spec.get("cost"), &tables::COST, "count") && effect.cost.mark.is_none() {
        idle.push(IdleKey {
            key: "count",
            message: text!(
                "a cost's `count` does nothing without `mark`",
                "消耗中的 `count` 没有 `mark` 时不起作用"
            ),
            help: text!(
                "name the mark; an amount of hp is `hp = 2`, and of cards `discard = 2`",
                "请写明标记；失去体力写作 `hp = 2`，弃牌写作 `discard = 2`"
            ),
        });
    }
    let is_per_card = has_key(spec.get("targets"), &tables::TARGETS, "per_card");
    if is_per_card && effect.selection.cards.is_none() {
        idle.push(IdleKey {
            key: "per_card",
            message: text!(
                "`per_card` counts the selected cards, and this selects none",
                "`per_card` 按所选的牌计数，但这里不选择牌"
            ),
            help: text!("add `cards` or `discard`", "请加上 `cards` 或 `discard`"),
        });
    }
    idle.into_iter().map(|key| key.into_warning(call)).collect()
}

/// Whether the value is a table in which the key is neither nil nor false.
fn has_key(table: Input, table_type: &'static TableType, key: &'static str) -> bool {
    let fields = table.table(table_type);
    fields.is_ok_and(|fields| fields.get(key).value.is_truthy())
}

/// A key that keeps a trigger from ever firing at one of its timings.
fn unsatisfiable_key(effect: &Effect, trigger: &Trigger) -> Option<IdleKey> {
    trigger.timings.iter().find_map(|&timing| {
        let (key, help) = key_that_fails_at(timing, effect, trigger)?;
        let timing = timing.word();
        let message = text!(
            "with this `{key}`, the trigger never fires at `{timing}`",
            "有了这个 `{key}`，触发技在 `{timing}` 时机永远不会触发"
        );
        Some(IdleKey { key, message, help })
    })
}

fn key_that_fails_at(
    timing: Timing,
    effect: &Effect,
    trigger: &Trigger,
) -> Option<(&'static str, Text)> {
    let filter = &effect.filter;
    let kind = timing.event_kind();
    let is_between_turns = BETWEEN_TURNS.contains(&timing);
    if !filter.phases.is_empty() && (is_between_turns || kind == EventKind::Turn) {
        let help = text!(
            "this timing is in no phase; use `phase_start` or `phase_end`",
            "此时机不在任何阶段内；请使用 `phase_start` 或 `phase_end`"
        );
        return Some(("phase", help));
    }
    if filter.my_turn == Some(true) && is_between_turns {
        let help = text!(
            "it is nobody's turn then; leave `my_turn` out",
            "此时不是任何角色的回合；请去掉 `my_turn`"
        );
        return Some(("my_turn", help));
    }
    if matches!(trigger.each, Each::Point) && !has_amount(timing) {
        let help = text!(
            "the event has no amount; give `each` a function that returns a count",
            "此事件没有数量；请给 `each` 一个返回次数的函数"
        );
        return Some(("each", help));
    }
    let is_change = kind == EventKind::Change;
    let lacks_card = timing == Timing::JudgeStart || (is_change && timing != Timing::Unequipped);
    if filter.card.is_some() && lacks_card {
        let help = text!("the event has no card then", "此时事件没有牌");
        return Some(("card", help));
    }
    if filter.name.is_some() && is_change && !NAMED_CHANGES.contains(&timing) {
        let help = text!(
            "the event has no name; a skill is named with `skill`, and a card with `card`",
            "此事件没有名称；技能请用 `skill` 指定，牌请用 `card` 指定"
        );
        return Some(("name", help));
    }
    None
}

fn has_amount(timing: Timing) -> bool {
    match timing.event_kind() {
        EventKind::Damage
        | EventKind::HpLoss
        | EventKind::Recovery
        | EventKind::HpChange
        | EventKind::Draw => true,
        _ => matches!(
            timing,
            Timing::MaxHpChanged
                | Timing::MarkChanged
                | Timing::ChargeChanged
                | Timing::ShieldChanged
                | Timing::SlotsChanged
        ),
    }
}

fn outside_play_phase(effect: &Effect) -> Option<IdleKey> {
    let phases = &effect.filter.phases;
    if phases.is_empty() || phases.contains(&Phase::Play) {
        return None;
    }
    Some(IdleKey {
        key: "phase",
        message: text!(
            "an active skill is offered only in the play phase, so this one never is",
            "主动技只能在出牌阶段发动，因此它永远无法发动"
        ),
        help: text!(
            "make it a trigger at `phase_start`",
            "请改为 `phase_start` 时机的触发技"
        ),
    })
}

/// The warnings about the handlers in a card's spec that a card of its type never runs.
pub fn card_warnings(card_type: CardType, spec: &Fields, call: &FactoryCall) -> Vec<Diagnostic> {
    let (idle_keys, help): (&[&'static str], Text) = if card_type.slot().is_some() {
        let help = text!(
            "what equipment does goes in the `sgs.skill` that has its id",
            "装备的效果请写在与它同 id 的 `sgs.skill` 中"
        );
        (&["prepare", "affects", "effect", "missed", "finish"], help)
    } else if card_type == CardType::DelayedTrick {
        (
            &["prepare", "finish"],
            text!("do it in `effect`", "请写在 `effect` 中"),
        )
    } else {
        return Vec::new();
    };
    let mut warnings = Vec::new();
    for &key in idle_keys.iter().filter(|key| spec.has(key)) {
        let message = text!(
            "`{key}` is never called for a card of this type",
            "此类型的牌永远不会调用 `{key}`"
        );
        let help = help.clone();
        warnings.push(IdleKey { key, message, help }.into_warning(call));
    }
    warnings
}
