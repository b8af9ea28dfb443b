//! Reads what switches, missions and charge skills declare: their tags, and the keys by which
//! their effects depend on the skill's state and change it.

use crate::base::{Keyword, Name};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables;
use crate::engine::rules::{
    Consent, Effect, EffectKind, Script, ScriptKind, Tags, Transition, limits,
};
use crate::engine::state::{Charge, SkillState, Value};

const KIND_TAGS: [&str; 4] = ["switch", "mission", "charge", "concealed"];
const SWITCH_KEYS: [&str; 3] = ["yang", "yin", "flips"];
const MISSION_KEYS: [&str; 3] = ["success", "failure", "continues"];
/// The keys that take the place of `run`.
pub const HANDLER_KEYS: [&str; 4] = ["yang", "yin", "success", "failure"];

/// Reads the tag `charge`.
pub fn read_charge(charge: Input) -> Result<Charge> {
    let fields = charge.table(&tables::CHARGE)?;
    let max = fields.get("max").integer(0..=limits::AMOUNT)?;
    let start = fields.get("start").optional(|start| start.integer(0..=max));
    Ok(Charge {
        points: start?.unwrap_or(0),
        max,
    })
}

/// Refuses tags that contradict each other, or that such a script can't have.
pub fn check_tags(spec: &Fields, tags: Tags, kind: ScriptKind) -> Result<()> {
    if kind == ScriptKind::Equipment
        && let Some(tag) = KIND_TAGS
            .into_iter()
            .find(|tag| spec.get(tag).value.is_truthy())
    {
        let message = text!(
            "`{tag}` is for a general's skill, not for that of equipment",
            "`{tag}` 只用于武将技能，不能用于装备技能"
        );
        return Err(LuaCallError::new(message).word(tag));
    }
    if tags.mission && (tags.switch || tags.limited || tags.awakening) {
        let message = text!(
            "a mission can't also be a switch, limited or an awakening",
            "使命技不能同时是转换技、限定技或觉醒技"
        );
        let help = text!(
            "split it into two skills, or give one effect `limit = \"game\"`",
            "请拆成两个技能，或为其中一个效果设置 `limit = \"game\"`"
        );
        return Err(LuaCallError::new(message).help(help).word("mission"));
    }
    Ok(())
}

/// Reads one of the states that a skill with these tags has.
pub fn read_state(word: Input, tags: Tags) -> Result<SkillState> {
    let possible: Vec<&str> = tags.states().iter().map(|state| state.word()).collect();
    word.one_of(&possible)?;
    word.keyword()
}

/// Completes an effect with its states and its transition. One that has `yang` and `yin` makes an
/// effect for each.
pub fn read_stateful_effects(tags: Tags, spec: &Fields, mut effect: Effect) -> Result<Vec<Effect>> {
    check_keys_have_their_tag(tags, spec)?;
    effect.states = spec.get("state").list_of(|word| read_state(word, tags))?;
    if tags.switch {
        read_switch_effects(spec, effect)
    } else if tags.mission {
        Ok(vec![read_mission_effect(spec, effect)?])
    } else {
        Ok(vec![effect])
    }
}

fn check_keys_have_their_tag(tags: Tags, spec: &Fields) -> Result<()> {
    let given = |keys: &[&'static str]| keys.iter().copied().find(|key| spec.has(key));
    let (key, needed) = if !tags.switch
        && let Some(key) = given(&SWITCH_KEYS)
    {
        (key, "`switch = true`")
    } else if !tags.mission
        && let Some(key) = given(&MISSION_KEYS)
    {
        (key, "`mission = true`")
    } else if tags.states().is_empty() && spec.has("state") {
        ("state", "`switch = true` / `mission = true`")
    } else {
        return Ok(());
    };
    let message = text!(
        "`{key}` is only for the effects of a skill that has the tag {needed}",
        "`{key}` 只能用于带有 {needed} 标签的技能的效果"
    );
    let help = text!(
        "add the tag to `sgs.skill`; a named effect has no state, and reads `me:skill_state`",
        "请在 `sgs.skill` 中加上该标签；具名效果没有状态，请读取 `me:skill_state`"
    );
    Err(LuaCallError::new(message).help(help).word(key))
}

fn read_switch_effects(spec: &Fields, mut effect: Effect) -> Result<Vec<Effect>> {
    if matches!(effect.kind, EffectKind::Modify(..)) {
        return Ok(vec![effect]);
    }
    let has_halves = spec.has("yang") || spec.has("yin");
    let flips = match spec.get("flips").optional(Input::flag)? {
        Some(flips) => flips,
        None if effect.silent => false,
        None if has_halves || spec.has("state") => true,
        None => return Err(flip_is_unclear()),
    };
    if flips {
        effect.transition = Some(Transition::Flip);
    }
    if !has_halves {
        return Ok(vec![effect]);
    }
    let mut halves = Vec::new();
    for &state in SkillState::OF_SWITCH {
        spec.refuse_both(state.word(), "run")?;
        spec.refuse_both(state.word(), "state")?;
        halves.push(Effect {
            states: vec![state],
            run: Some(spec.get(state.word()).handler()?),
            ..effect.clone()
        });
    }
    Ok(halves)
}

/// A plain `run` would find the state flipped already, so it could only guess at its half.
fn flip_is_unclear() -> LuaCallError {
    let message = text!(
        "this effect of a switch doesn't say which half it is",
        "转换技的这个效果没有说明属于哪一面"
    );
    let help = text!(
        "write `yang` and `yin` in place of `run`, or add `state = \"yang\"` or `\"yin\"`; \
         for one that is the same in both, add `flips = true` or `false`",
        "请用 `yang` 和 `yin` 代替 `run`，或加上 `state = \"yang\"` 或 `\"yin\"`；\
         两面相同的效果请加上 `flips = true` 或 `false`"
    );
    LuaCallError::new(message).help(help)
}

fn read_mission_effect(spec: &Fields, mut effect: Effect) -> Result<Effect> {
    if effect.states.is_empty() {
        effect.states.push(SkillState::Open);
    }
    if spec.has("continues") && !spec.has("failure") {
        let message = text!(
            "`continues` goes with `failure`",
            "`continues` 须与 `failure` 一起使用"
        );
        return Err(LuaCallError::new(message).word("continues"));
    }
    spec.refuse_both("success", "failure")?;
    let (key, transition) = if spec.has("success") {
        ("success", Transition::End(SkillState::Succeeded))
    } else if spec.get("continues").flag()? {
        ("failure", Transition::FailAndGoOn)
    } else if spec.has("failure") {
        ("failure", Transition::End(SkillState::Failed))
    } else {
        return Ok(effect);
    };
    // A clause is compulsory and public, and works while the mission is open.
    for other in ["run", "ask", "silent", "state"] {
        spec.refuse_both(key, other)?;
    }
    if let EffectKind::Trigger(trigger) = &mut effect.kind {
        trigger.consent = Consent::Compulsory;
    }
    let clause = spec.get(key);
    effect.run = match *clause.value {
        Value::Function(handler) => Some(handler),
        Value::Bool(true) => None,
        _ => return Err(clause.must_be(text!("a function or true", "函数或 true"))),
    };
    effect.transition = Some(transition);
    Ok(effect)
}

/// Fails for a mission that could never end.
pub fn check_has_clause(script: &Script) -> Result<()> {
    let mut effects = script.effects.iter();
    if !script.tags.mission || effects.any(|effect| effect.transition.is_some()) {
        return Ok(());
    }
    let id = script.id.bare();
    let message = text!(
        "the mission `{id}` has no clause for success or failure",
        "使命技 `{id}` 没有成功或失败的条款"
    );
    let help = text!(
        "add a trigger that has `success` or `failure` in place of `run`",
        "请添加一个以 `success` 或 `failure` 代替 `run` 的触发效果"
    );
    Err(LuaCallError::new(message).help(help))
}

/// Borrowed effects go by the borrower's state, so it must have the lender's states.
pub fn check_may_borrow(borrower: Tags, lender: Tags, lender_id: Name) -> Result<()> {
    if lender.states().is_empty() || lender.states() == borrower.states() {
        return Ok(());
    }
    let tag = if lender.switch { "switch" } else { "mission" };
    let id = lender_id.bare();
    let message = text!(
        "only a skill with `{tag} = true` can borrow `{id}`, whose effects depend on its state",
        "`{id}` 的效果取决于其状态，只有带 `{tag} = true` 的技能才能借用它"
    );
    let help = text!(
        "add the tag, or give the player the skill with `gain_skill`",
        "请加上该标签，或用 `gain_skill` 让角色获得该技能"
    );
    Err(LuaCallError::new(message).help(help))
}
