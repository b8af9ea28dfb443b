//! The code of a player's actions on skills and named effects, which `player_actions` lists.

use super::call::{Call, MemberResult, ok};
use crate::base::Name;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables;
use crate::engine::rules::limits::SKILLS_PER_PLAYER;
use crate::engine::state::{Lasts, Player, SkillGrant, Value};

pub(super) fn gain_skill(call: &Call) -> MemberResult {
    let gained = call.arg(0).list_of(Input::skill)?;
    exchange(
        call,
        Vec::new(),
        gained,
        &call.table_arg(1, &tables::LASTING)?,
    )
}

pub(super) fn lose_skill(call: &Call) -> MemberResult {
    let lost = call.arg(0).list_of(Input::skill)?;
    exchange(
        call,
        lost,
        Vec::new(),
        &call.table_arg(1, &tables::LASTING)?,
    )
}

pub(super) fn exchange_skills(call: &Call) -> MemberResult {
    let lost = call.arg(0).list_of(Input::skill)?;
    let gained = call.arg(1).list_of(Input::skill)?;
    exchange(call, lost, gained, &call.table_arg(2, &tables::LASTING)?)
}

/// With `lasts`, only the loans of that length are lost, and the new skills are lent for as long.
/// Without it, the skills of a role stay.
fn exchange(call: &Call, lost: Vec<Name>, gained: Vec<Name>, options: &Fields) -> MemberResult {
    let loan_length = call.lasts(options)?;
    for &skill in &gained {
        check_room(call, skill)?;
    }
    let is_lost = |grant: &SkillGrant| {
        let is_meant = match loan_length {
            Some(lasts) => grant.lasts == lasts,
            None => !matches!(grant.lasts, Lasts::Role(_)),
        };
        is_meant && lost.contains(&grant.skill)
    };
    let lasts = loan_length.unwrap_or(Lasts::Game);
    ok(call
        .game
        .exchange_skills(call.seat(), is_lost, &gained, lasts)?)
}

pub(super) fn arm(call: &Call) -> MemberResult {
    let options = call.table_arg(1, &tables::ARM_OPTIONS)?;
    let effect = named_effect(call, call.arg(0))?;
    let lasts = call.lasts(&options)?.unwrap_or(Lasts::Game);
    let data = options.get("data").plain_data()?;
    check_room(call, effect)?;
    ok(call.game.arm(call.seat(), effect, lasts, data))
}

pub(super) fn disarm(call: &Call) -> MemberResult {
    let effect = named_effect(call, call.arg(0))?;
    let is_of_effect = |grant: &SkillGrant| grant.skill == effect;
    ok(call.game.revoke(call.seat(), is_of_effect)?)
}

pub(super) fn reset_limit(call: &Call) -> MemberResult {
    let skill = call.skill_or_named_effect(call.arg(0))?;
    let seat = call.seat();
    call.game
        .write(|state| state.player_mut(seat).forget_uses(skill));
    ok(())
}

fn named_effect(call: &Call, effect: Input) -> Result<Name> {
    if let Value::Word(id) = *effect.value
        && call.game.book.armable.get(id).is_some()
    {
        return Ok(id);
    }
    Err(effect.must_be(text!(
        "what `skill:effect(name)` returned",
        " `skill:effect(name)` 的返回值"
    )))
}

/// Fails if the player holds too much to be given this skill or named effect.
fn check_room(call: &Call, skill: Name) -> Result<()> {
    if !call.player(|player| has_room_for(player, skill)) {
        let message = text!(
            "a player may hold {SKILLS_PER_PLAYER} skills and armed effects",
            "一名角色最多持有 {SKILLS_PER_PLAYER} 个技能和效果"
        );
        let help = text!(
            "give the effect a `lasts` or `once`",
            "请为效果设置 `lasts` 或 `once`"
        );
        return Err(LuaCallError::new(message).help(help).fatal());
    }
    Ok(())
}

/// A skill that the player doesn't hold yet has twice the room, so that a script that arms one
/// effect again and again fails before it makes other scripts fail.
fn has_room_for(player: &Player, skill: Name) -> bool {
    let held = player.skills.len();
    held < SKILLS_PER_PLAYER || (!player.has_skill(skill) && held < 2 * SKILLS_PER_PLAYER)
}
