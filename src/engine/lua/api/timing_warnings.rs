//! Warnings about actions that come too early or too late to change anything.
//!
//! Each function warns only if its slip has been made. Dead players are no slips.

use super::call::Call;
use crate::engine::state::{Event, EventId, EventKind, Phase, State, Timing};

/// What an action changes about a card's effect on its targets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AimChange {
    /// Whether the card takes effect, which is settled before its effect begins.
    Outcome,
    /// What its effect does.
    Effect,
}

/// Only a phase that is still ahead in the player's own turn can be skipped.
pub(super) fn check_skipped_phase(call: &Call, phase: Phase) {
    if !is_in_own_turn(call) {
        return;
    }
    // A delayed trick may come up in an extra judge phase, with no phase left to skip.
    let is_by_skill = call.game.causing_skill().is_some();
    let present = call.game.read(|state| state.turn.phase);
    if is_by_skill && present.is_some_and(|present| present as usize >= phase as usize) {
        let message = text!(
            "this phase has begun or is over, so it is not skipped",
            "该阶段已经开始或结束，不会被跳过"
        );
        let help = text!(
            "end the present phase with `game:end_phase()`, or `arm` an effect for the next turn",
            "结束当前阶段请用 `game:end_phase()`；要影响下个回合，请 `arm` 一个具名效果"
        );
        call.game.warn(message, help);
    }
}

/// A phase can be added only to the player's own turn, before that ends.
pub(super) fn check_added_phase(call: &Call) {
    let game = call.game;
    let turn = game.read(|state| state.turn.event);
    let is_ending = turn.is_some_and(|turn| is_at(call, turn, Timing::TurnEnd));
    if is_in_own_turn(call) && is_ending {
        let message = text!(
            "the turn is ending, so the phase is never played",
            "回合正在结束，该阶段不会被执行"
        );
        let help = text!(
            "add it at `phase_end` of the finish phase",
            "请在结束阶段的 `phase_end` 时机添加"
        );
        game.warn(message, help);
    }
}

/// Whether it is the turn of the player, who is alive. It warns if only the turn is wrong.
fn is_in_own_turn(call: &Call) -> bool {
    if !call.game.is_alive(call.seat()) || is_cut_short(call) {
        return false;
    }
    if call.game.read(State::current) == Some(call.seat()) {
        return true;
    }
    let message = text!(
        "it is not this player's turn, so their phases don't change",
        "当前不是该角色的回合，其阶段不会改变"
    );
    let help = text!(
        "`arm` an effect on them that does this at `turn_start`",
        "请为其 `arm` 一个具名效果，在 `turn_start` 时机执行"
    );
    call.game.warn(message, help);
    false
}

pub(super) fn check_in_phase(call: &Call) {
    if call.game.read(|state| state.turn.phase.is_none()) && !is_cut_short(call) {
        let message = text!(
            "no phase is under way, so `end_phase` does nothing",
            "当前不在任何阶段内，`end_phase` 不起作用"
        );
        let help = text!(
            "at `phase_changing`, call the event's `skip`",
            "在 `phase_changing` 时机，请调用事件的 `skip`"
        );
        call.game.warn(message, help);
    }
}

pub(super) fn check_in_turn(call: &Call) {
    if call.game.read(State::current).is_none() && !is_cut_short(call) {
        let message = text!(
            "it is nobody's turn, so `end_turn` does nothing",
            "当前不是任何角色的回合，`end_turn` 不起作用"
        );
        let help = text!(
            "at `before_turn`, call the event's `skip`",
            "在 `before_turn` 时机，请调用事件的 `skip`"
        );
        call.game.warn(message, help);
    }
}

/// A turn is over once its player has died, which a script needn't foresee.
fn is_cut_short(call: &Call) -> bool {
    call.game.read(State::is_turn_cut_short)
}

/// A use or an aim can be changed only until the card has got that far.
pub(super) fn check_aim_change(call: &Call, change: AimChange) {
    let id = call.event_id();
    let is_too_late = match call.event(|event| event.kind) {
        EventKind::Use => is_at(call, id, Timing::CardFinished),
        _ => is_aim_past(call, id, change),
    };
    if is_too_late {
        let message = text!(
            "the card has got too far for this to change anything",
            "此牌的结算已经过了可以这样改变的时机"
        );
        let help = text!(
            "do it by `card_effecting`; later, change the damage itself or call `undo_offset`",
            "请不晚于 `card_effecting` 时机调用；之后请直接修改伤害，或调用 `undo_offset`"
        );
        call.game.warn(message, help);
    }
}

fn is_aim_past(call: &Call, aim: EventId, change: AimChange) -> bool {
    let game = call.game;
    // A card that takes effect again would heed the change then.
    let repeats = |event: &Event| event.as_use().is_some_and(|detail| detail.repeats > 0);
    let parent = call.event(|aim| aim.parent);
    if parent.is_some_and(|parent| game.event(parent, repeats)) {
        return false;
    }
    let is_its_damage = |event: &Event| event.as_damage().is_some_and(|it| it.aim == Some(aim));
    let damage = game.enclosing_event(EventKind::Damage);
    is_at(call, aim, Timing::CardEffected)
        || damage.is_some_and(|damage| game.event(damage, is_its_damage))
        || (change == AimChange::Outcome && is_at(call, aim, Timing::CardOffset))
}

fn is_at(call: &Call, id: EventId, timing: Timing) -> bool {
    call.game
        .event(id, |event| event.reached.last() == Some(&timing))
}
