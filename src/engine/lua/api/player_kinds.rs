//! A player's members for switches, missions, charge skills and concealed generals.

use super::call::{Call, MemberResult, ok};
use super::member::{Member, action, field, query};
use crate::base::{Keyword, Name};
use crate::engine::lua::declarations::read_state;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;

pub(super) static MEMBERS: &[Member] = &[
    query("skill_state")
        .params(params![required("skill", "string|Skill")])
        .returns("SkillState?")
        .doc("The state of their switch or mission; nil if they lack that skill.")
        .code(skill_state),
    action("set_skill_state")
        .params(params![
            required("skill", "string|Skill"),
            required("state", "SkillState")
        ])
        .returns("boolean")
        .doc("Puts their switch or mission in a state. No half or clause runs.")
        .code(set_skill_state),
    action("flip_skill")
        .params(params![required("skill", "string|Skill")])
        .returns("boolean")
        .doc("Turns their switch to its other half, without invoking it.")
        .code(flip_skill),
    field("charge", "integer")
        .doc("Their charge points.")
        .code(|call| ok(call.game.charge(call.seat()).points)),
    field("max_charge", "integer")
        .doc("The most charge points that they can hold.")
        .code(|call| ok(call.game.charge(call.seat()).max)),
    action("add_charge")
        .params(params![optional("change", "integer")])
        .returns("integer")
        .doc(
            "Gains charge points, 1 by default, or with a negative change spends them. Returns \
             the real change, since points stay between 0 and the maximum.",
        )
        .code(add_charge),
    action("add_max_charge")
        .params(params![required("change", "integer")])
        .returns("boolean")
        .doc("Raises or lowers the maximum of their charge points.")
        .code(add_max_charge),
    field("concealed", "boolean")
        .doc("Whether their general has yet to enter.")
        .code(|call| ok(call.game.is_concealed(call.seat()))),
    action("enter")
        .returns("boolean")
        .doc("Their concealed general enters now.")
        .code(enter),
    action("conceal")
        .returns("boolean")
        .doc("Their general is concealed, with the skills that aren't lent, until it next enters.")
        .code(conceal),
];

fn skill_state(call: &Call) -> MemberResult {
    let skill = skill_with_state(call, call.arg(0))?;
    ok(call.game.skill_state(call.seat(), skill).map(Keyword::name))
}

fn set_skill_state(call: &Call) -> MemberResult {
    let skill = skill_with_state(call, call.arg(0))?;
    let state = read_state(call.arg(1), call.game.book.tags_of(skill))?;
    ok(call.game.set_skill_state(call.seat(), skill, state)?)
}

fn flip_skill(call: &Call) -> MemberResult {
    let skill = call.arg(0).skill()?;
    if !call.game.book.tags_of(skill).switch {
        let id = skill.bare();
        let message = text!("`{id}` is not a switch", "`{id}` 不是转换技");
        return Err(LuaCallError::new(message));
    }
    let Some(state) = call.game.skill_state(call.seat(), skill) else {
        return ok(false);
    };
    let flipped = state.flipped();
    ok(call.game.set_skill_state(call.seat(), skill, flipped)?)
}

fn skill_with_state(call: &Call, skill: Input) -> Result<Name> {
    let skill = skill.skill()?;
    if call.game.book.tags_of(skill).states().is_empty() {
        let id = skill.bare();
        return Err(LuaCallError::new(text!(
            "`{id}` is neither a switch nor a mission, so it has no state",
            "`{id}` 既不是转换技也不是使命技，没有状态"
        )));
    }
    Ok(skill)
}

fn add_charge(call: &Call) -> MemberResult {
    let change = call.arg(0).optional(Input::signed_amount)?.unwrap_or(1);
    ok(call.game.add_charge(call.seat(), change)?)
}

fn add_max_charge(call: &Call) -> MemberResult {
    let change = call.arg(0).signed_amount()?;
    ok(call.game.add_max_charge(call.seat(), change)?)
}

fn enter(call: &Call) -> MemberResult {
    ok(call.game.enter_general(call.seat())?)
}

fn conceal(call: &Call) -> MemberResult {
    ok(call.game.conceal_general(call.seat())?)
}
