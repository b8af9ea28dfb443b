//! Actions on a player's hp, skills, posture and turn.

use super::call::{Call, MemberResult, ok};
use super::member::{Member, action};
use super::player_skills::{arm, disarm, exchange_skills, gain_skill, lose_skill, reset_limit};
use super::timing_warnings::{check_added_phase, check_skipped_phase};
use crate::base::Seat;
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::{Attribute, limits};
use crate::engine::state::{Lasts, PlannedPhase, Value};

pub(super) static MEMBERS: &[Member] = &[
    action("deal_damage")
        .params(params![
            maybe_nil("target", "Player?"),
            optional("amount", "integer"),
            optional("options", "DamageOptions")
        ])
        .returns("DamageEvent?")
        .doc(
            "Deals damage, 1 by default, and returns it if any was taken. In a card's effect it \
             is that card's damage.",
        )
        .code(deal_damage),
    action("take_damage")
        .params(params![
            optional("amount", "integer"),
            optional("options", "DamageOptions")
        ])
        .returns("DamageEvent?")
        .doc("Takes damage that has no source.")
        .code(take_damage),
    action("lose_hp")
        .params(params![optional("amount", "integer")])
        .returns("boolean")
        .doc("Loses hp, 1 by default.")
        .code(lose_hp),
    action("recover")
        .params(params![optional("amount", "integer")])
        .returns("boolean")
        .doc("Recovers hp, 1 by default.")
        .code(recover),
    action("set_hp")
        .params(params![required("hp", "integer")])
        .returns("boolean")
        .doc("Sets hp, which is neither damage, loss nor recovery.")
        .code(set_hp),
    action("add_max_hp")
        .params(params![required("change", "integer")])
        .returns("boolean")
        .doc("Gains max hp, or with a negative change loses it.")
        .code(add_max_hp),
    action("add_shield")
        .params(params![required("change", "integer")])
        .returns("boolean")
        .doc("Gains or loses shield points.")
        .code(add_shield),
    action("start_dying")
        .doc("Starts dying now, if at 0 hp or less.")
        .code(start_dying),
    action("die")
        .params(params![optional("killer", "Player")])
        .returns("boolean")
        .doc("Dies at once, with no rescue.")
        .code(die),
    action("bench")
        .params(params![optional("options", "Lasting")])
        .returns("boolean")
        .doc("Leaves the game with all their cards, for a time or until revived.")
        .code(bench),
    action("revive")
        .params(params![optional("hp", "integer")])
        .returns("boolean")
        .doc("Returns from death or the bench, with at least 1 hp.")
        .code(revive),
    action("substitute")
        .params(params![maybe_nil("general", "string?")])
        .returns("boolean")
        .doc(
            "If they are dead, this general takes their place with an opening hand, and keeps \
             only their role and what lasts as long.",
        )
        .code(substitute),
    action("turn_over")
        .returns("boolean")
        .doc("Turns face down, or face up again.")
        .code(turn_over),
    action("set_chained")
        .params(params![required("chained", "boolean")])
        .returns("boolean")
        .doc("Becomes chained or unchained.")
        .code(set_chained),
    action("become")
        .params(params![required("attributes", "Attributes")])
        .returns("boolean")
        .doc("Changes general, kingdom, gender or role.")
        .code(change_attributes),
    action("set_slots")
        .params(params![
            required("slot", "Slot"),
            required("count", "integer")
        ])
        .returns("boolean")
        .doc("Sets how many cards fit in an equipment slot; 0 disables it.")
        .code(set_slots),
    action("swap_seats")
        .params(params![required("other", "Player")])
        .returns("boolean")
        .doc("Changes places with another player.")
        .code(swap_seats),
    action("gain_skill")
        .params(params![
            maybe_nil("skills", "string|Skill|(string|Skill)[]?"),
            optional("options", "Lasting")
        ])
        .returns("boolean")
        .doc("Gains skills, for good or as a loan.")
        .code(gain_skill),
    action("lose_skill")
        .params(params![
            maybe_nil("skills", "string|Skill|(string|Skill)[]?"),
            optional("options", "Lasting")
        ])
        .returns("boolean")
        .doc(
            "Loses skills, or with `lasts` only their loans of that length. Effects that they \
             armed run their course.",
        )
        .code(lose_skill),
    action("exchange_skills")
        .params(params![
            maybe_nil("lost", "string|Skill|(string|Skill)[]?"),
            maybe_nil("gained", "string|Skill|(string|Skill)[]?"),
            optional("options", "Lasting")
        ])
        .returns("boolean")
        .doc(
            "Does `lose_skill` and `gain_skill` as one step, before any skill reacts. With \
             `lasts` it exchanges loans of that length.",
        )
        .code(exchange_skills),
    action("arm")
        .params(params![
            required("effect", "Skill"),
            optional("options", "ArmOptions")
        ])
        .returns("boolean")
        .doc(
            "Gives them a named effect, in whose handlers they are `me`. Each arming counts \
             separately.",
        )
        .code(arm),
    action("disarm")
        .params(params![required("effect", "Skill")])
        .returns("boolean")
        .doc("Takes every arming of a named effect away.")
        .code(disarm),
    action("reset_limit")
        .params(params![required("skill", "string|Skill")])
        .doc("Forgets their uses of a skill, even a limited one.")
        .code(reset_limit),
    action("skip_phase")
        .params(params![required("phase", "Phase")])
        .returns("boolean")
        .doc("Skips a phase that is still ahead in their turn.")
        .code(skip_phase),
    action("add_phase")
        .params(params![
            required("phase", "Phase"),
            optional("options", "PhaseOptions")
        ])
        .returns("boolean")
        .doc("In their turn: has an extra phase after the present one.")
        .code(add_phase),
    action("add_turn")
        .returns("boolean")
        .doc("Has an extra turn after the present one.")
        .code(add_turn),
    action("go_first")
        .returns("boolean")
        .doc("Before the first turn: rounds start from them. Nobody changes places.")
        .code(go_first),
];

fn deal_damage(call: &Call) -> MemberResult {
    let Some(target) = call.arg(0).optional(Input::player)? else {
        return ok(());
    };
    let options = call.table_arg(2, &tables::DAMAGE_OPTIONS)?;
    damage(call, Some(call.seat()), target, call.arg(1), &options)
}

fn take_damage(call: &Call) -> MemberResult {
    let options = call.table_arg(1, &tables::DAMAGE_OPTIONS)?;
    damage(call, None, call.seat(), call.arg(0), &options)
}

fn damage(
    call: &Call,
    source: Option<Seat>,
    target: Seat,
    amount: Input,
    options: &Fields,
) -> MemberResult {
    let game = call.game;
    let element = options.get("element").optional(Input::keyword)?;
    let damage = game.damage_from_script(source, target, amount.amount()?, element);
    ok(game.deal_damage(damage)?)
}

fn lose_hp(call: &Call) -> MemberResult {
    let amount = call.arg(0).amount()?;
    ok(call.game.lose_hp(call.seat(), amount)?)
}

fn recover(call: &Call) -> MemberResult {
    let amount = call.arg(0).amount()?;
    ok(call.game.recover(call.seat(), amount)?)
}

fn set_hp(call: &Call) -> MemberResult {
    let hp = call.arg(0).signed_amount()?;
    ok(call.game.set_hp(call.seat(), hp)?)
}

fn add_max_hp(call: &Call) -> MemberResult {
    let change = call.arg(0).signed_amount()?;
    ok(call.game.change_max_hp(call.seat(), change)?)
}

fn add_shield(call: &Call) -> MemberResult {
    let change = call.arg(0).signed_amount()?;
    ok(call.game.add_shield(call.seat(), change)?)
}

fn start_dying(call: &Call) -> MemberResult {
    ok(call.game.resolve_dying(call.seat(), None)?)
}

fn die(call: &Call) -> MemberResult {
    let killer = call.arg(0).optional(Input::player)?;
    ok(call.game.kill(call.seat(), killer)?)
}

fn bench(call: &Call) -> MemberResult {
    let options = call.table_arg(0, &tables::LASTING)?;
    let lasts = call.lasts(&options)?.unwrap_or(Lasts::Game);
    ok(call.game.bench(call.seat(), lasts))
}

fn revive(call: &Call) -> MemberResult {
    let hp = call.arg(0).optional(Input::amount)?;
    ok(call.game.revive(call.seat(), hp))
}

fn substitute(call: &Call) -> MemberResult {
    let Some(general) = call.arg(0).optional(Input::general)? else {
        return ok(false);
    };
    if !call.game.is_dead(call.seat()) {
        let message = text!(
            "this player is not dead, so no substitute enters",
            "该角色没有死亡，替补不会登场"
        );
        let help = text!(
            "call it at `death_settled`, or change a living player's general with `become`",
            "请在 `death_settled` 时机调用；要更换存活角色的武将，请用 `become`"
        );
        call.game.warn(message, help);
    }
    ok(call.game.substitute(call.seat(), general)?)
}

fn turn_over(call: &Call) -> MemberResult {
    ok(call.game.turn_over(call.seat())?)
}

fn set_chained(call: &Call) -> MemberResult {
    let chained = call.arg(0).flag()?;
    ok(call.game.set_chained(call.seat(), chained)?)
}

fn change_attributes(call: &Call) -> MemberResult {
    let attributes = read_attributes(call)?;
    let fields = call.arg(0).table(&tables::ATTRIBUTES)?;
    if !fields.get("even_if_dead").flag()? && !call.game.is_alive(call.seat()) {
        return ok(false);
    }
    call.game.set_attributes(call.seat(), &attributes)?;
    ok(true)
}

fn read_attributes(call: &Call) -> Result<Vec<Attribute>> {
    let fields = call.table_arg(0, &tables::ATTRIBUTES)?;
    let mut attributes = Vec::new();
    if fields.has("general") {
        attributes.push(Attribute::General(fields.get("general").general()?));
    }
    let kingdom = fields.get("kingdom");
    match kingdom.value {
        Value::Nil => {}
        Value::Bool(false) => attributes.push(Attribute::Kingdom(None)),
        _ => attributes.push(Attribute::Kingdom(Some(kingdom.kingdom()?))),
    }
    if fields.has("gender") {
        attributes.push(Attribute::Gender(fields.get("gender").keyword()?));
    }
    if fields.has("role") {
        let mode = call.game.book.mode(call.game.read(|state| state.mode));
        let roles = mode.roles.iter().map(|role| role.id);
        attributes.push(Attribute::Role(fields.get("role").name_among(roles)?));
    }
    Ok(attributes)
}

fn set_slots(call: &Call) -> MemberResult {
    let slot = call.arg(0).slot()?;
    let count = call.arg(1).integer(0..=limits::CARDS_IN_SLOT)?;
    ok(call.game.set_slots(call.seat(), slot, count as u8)?)
}

fn swap_seats(call: &Call) -> MemberResult {
    let other = call.arg(0).player()?;
    ok(call.game.swap_seats(call.seat(), other))
}

fn skip_phase(call: &Call) -> MemberResult {
    let phase = call.arg(0).keyword()?;
    let is_skipped = call.game.skip_phase(call.seat(), phase);
    if !is_skipped {
        check_skipped_phase(call, phase);
    }
    ok(is_skipped)
}

fn add_phase(call: &Call) -> MemberResult {
    let phase = call.arg(0).keyword()?;
    let options = call.table_arg(1, &tables::PHASE_OPTIONS)?;
    let planned = PlannedPhase {
        phase,
        extra: true,
        skipped: false,
        unskippable: options.get("unskippable").flag()?,
        at_once: options.get("at_once").flag()?,
    };
    check_added_phase(call);
    ok(call.game.add_phase(call.seat(), planned))
}

fn add_turn(call: &Call) -> MemberResult {
    ok(call.game.add_turn(call.seat()))
}

fn go_first(call: &Call) -> MemberResult {
    if call.game.read(|state| state.turns > 0) {
        let message = text!(
            "the turns have begun, so `go_first` does nothing",
            "回合已经开始，`go_first` 不起作用"
        );
        let help = text!(
            "call it by `game_start`, or give the mode a `next_player`",
            "请不晚于 `game_start` 时机调用，或为模式提供 `next_player`"
        );
        call.game.warn(message, help);
    }
    ok(call.game.go_first(call.seat()))
}
