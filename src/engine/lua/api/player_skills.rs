//! The code of a player's actions on skills and named effects, which `player_actions` lists.

use super::call::{Call, MemberResult, ok};
use crate::base::Name;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::tables;
use crate::engine::rules::limits::SKILLS_PER_PLAYER;
use crate::engine::state::{Lasts, Player, SkillGrant, Value};

pub(super) fn gain_skill(call: &Call) -> MemberResult {
    let skills: Vec<Name> = call.arg(0).list_of(Input::skill)?;
    let options = call.table_arg(1, &tables::LASTING)?;
    let lasts = call.lasts(&options)?;
    let mut gained_any = false;
    for skill in skills {
        gained_any |= grant(call, skill, lasts, Value::Nil)?;
    }
    ok(gained_any)
}

pub(super) fn lose_skill(call: &Call) -> MemberResult {
    let skills: Vec<Name> = call.arg(0).list_of(Input::skill)?;
    let options = call.table_arg(1, &tables::LASTING)?;
    let loan_length = call.lasts(&options)?;
    let is_lost = |grant: &SkillGrant| {
        skills.contains(&grant.skill) && loan_length.is_none_or(|lasts| grant.lasts == lasts)
    };
    ok(call.game.revoke(call.seat(), is_lost)?)
}

pub(super) fn arm(call: &Call) -> MemberResult {
    let options = call.table_arg(1, &tables::ARM_OPTIONS)?;
    let effect = named_effect(call, call.arg(0))?;
    let lasts = call.lasts(&options)?;
    let data = options.get("data").plain_data()?;
    ok(grant(call, effect, lasts, data)?)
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

/// Gives the player a skill or a named effect, for the whole game unless `lasts` says otherwise.
fn grant(call: &Call, skill: Name, lasts: Option<Lasts>, data: Value) -> Result<bool> {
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
    let lasts = lasts.unwrap_or(Lasts::Game);
    Ok(call.game.gain_skill(call.seat(), skill, lasts, data)?)
}

/// A skill that the player doesn't hold yet has twice the room, so that a script that arms one
/// effect again and again fails before it makes other scripts fail.
fn has_room_for(player: &Player, skill: Name) -> bool {
    let held = player.skills.len();
    held < SKILLS_PER_PLAYER || (!player.has_skill(skill) && held < 2 * SKILLS_PER_PLAYER)
}
