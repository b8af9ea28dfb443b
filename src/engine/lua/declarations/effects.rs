//! Reads the effects that `on`, `active`, `convert`, `modify` and `borrow` add to a script.

use super::costs::{read_cost, read_limit, read_target_limit};
use super::factory_call::FactoryCall;
use super::kinds::{HANDLER_KEYS, check_may_borrow, read_stateful_effects};
use super::modifiers::read_modifier;
use super::warnings::effect_warnings;
use crate::base::source::Diagnostic;
use crate::engine::content::{CardType, Content};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::factories::Factory;
use crate::engine::lua::input::{Fields, Input, Scope};
use crate::engine::lua::limits::MOST_EFFECTS;
use crate::engine::lua::tables;
use crate::engine::rules::{
    Consent, Conversion, Cost, Cue, Each, Effect, EffectKind, Pattern, Script, ScriptKind,
    SelectionRule, Trigger, Whose,
};
use crate::engine::state::{SkillState, Timing, Value};

/// Reads an effect, and adds every mistake in it to `errors`. An effect with a mistake may still be
/// returned, if all its parts could be read. The two halves of a switch are returned as two.
pub fn read_effect(
    scope: Scope,
    script: &Script,
    call: &FactoryCall,
    errors: &mut Vec<LuaCallError>,
    warnings: &mut Vec<Diagnostic>,
) -> Option<Vec<Effect>> {
    let (table_type, mut argument) = match call.factory {
        Factory::On => (&tables::TRIGGER_SPEC, call.arg(scope, 1, "spec")),
        Factory::Active => (&tables::ACTIVE_SPEC, call.arg(scope, 0, "spec")),
        Factory::Convert => (&tables::CONVERT_SPEC, call.arg(scope, 0, "spec")),
        _ => (&tables::MODIFIER_SPEC, call.arg(scope, 1, "value")),
    };
    // A modifier's value alone is short for `{ value = ... }`.
    let value_as_spec;
    let is_table = matches!(argument.value, Value::Record(_) | Value::List(_));
    if call.factory == Factory::Modify && !is_table {
        value_as_spec = Value::Record(vec![(name!("value"), argument.value.clone())]);
        argument = argument.with_value(&value_as_spec);
    }
    let spec = ok_or_report(argument.table_with_any_keys(table_type), errors)?;

    // A key that seems to be missing may only be misspelt, and is then not reported again.
    let has_typo = spec.unknown_keys().next().is_some();
    errors.extend(spec.unknown_keys());
    if has_typo && call.factory == Factory::Convert && !spec.has("into") {
        return None;
    }
    let effect = read_parts(script, call, &spec, errors);
    if !has_typo && let Err(error) = check_usable(script, call.factory, &spec) {
        errors.push(error);
    }
    let effect = effect?;
    warnings.extend(effect_warnings(&effect, &spec, call));
    if has_typo {
        return Some(vec![effect]);
    }
    ok_or_report(read_stateful_effects(script.tags, &spec, effect), errors)
}

/// Reads each part on its own, so that one run reports every mistake in a spec.
fn read_parts(
    script: &Script,
    call: &FactoryCall,
    spec: &Fields,
    errors: &mut Vec<LuaCallError>,
) -> Option<Effect> {
    let kind = ok_or_report(read_kind(script, call, spec), errors);
    let timings: &[Timing] = match &kind {
        Some(EffectKind::Trigger(trigger)) => &trigger.timings,
        _ => &[],
    };
    let filter = ok_or_report(spec.filter(timings), errors);
    let selection = ok_or_report(read_selection(call.factory, spec), errors);
    let cost = ok_or_report(read_cost(spec), errors);
    let limit = ok_or_report(spec.get("limit").optional(read_limit), errors);
    let whose = ok_or_report(spec.get("whose").optional(Input::keyword), errors);
    let when = ok_or_report(spec.get("when").optional(Input::handler), errors);
    let pay = ok_or_report(spec.get("pay").optional(Input::handler), errors);
    let cue = ok_or_report(spec.get("reveal_at").optional(read_cue), errors);
    let run = ok_or_report(spec.get("run").optional(Input::handler), errors);
    let silent = ok_or_report(spec.get("silent").flag(), errors);
    let once = ok_or_report(spec.get("once").flag(), errors);
    let prompt = ok_or_report(spec.get("prompt").optional(Input::term), errors);

    let default_whose = if is_mode_itself(script) {
        Whose::Any
    } else {
        Whose::Own
    };
    let is_unasked_mode_trigger =
        script.kind == ScriptKind::Mode && call.factory == Factory::On && !spec.has("ask");
    let kind = kind?;
    let whose = whose?.unwrap_or(default_whose);
    let target_limit = ok_or_report(read_target_limit(spec, &kind, whose), errors);
    Some(Effect {
        kind,
        whose,
        filter: filter?,
        when: when?,
        limit: limit?,
        target_limit: target_limit?,
        cost: cost?,
        selection: selection?,
        pay: pay?,
        run: run?,
        cue: cue?,
        prompt: prompt?,
        silent: silent? || is_unasked_mode_trigger,
        once: once?,
        states: Vec::new(),
        transition: None,
        location: call.location.clone(),
    })
}

fn read_cue(cue: Input) -> Result<Cue> {
    let fields = cue.table(&tables::REVEAL_AT)?;
    Ok(Cue {
        timing: fields.get("timing").keyword()?,
        when: fields.get("when").optional(Input::handler)?,
    })
}

/// The cards of a conversion are used or responded with, unless they are only its cost.
fn read_selection(factory: Factory, spec: &Fields) -> Result<SelectionRule> {
    let mut selection = spec.selection_rule()?;
    if factory == Factory::Convert
        && let Some(cards) = &mut selection.cards
    {
        cards.playable.get_or_insert(!cards.discard);
    }
    Ok(selection)
}

fn ok_or_report<T>(result: Result<T>, errors: &mut Vec<LuaCallError>) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(error) => {
            errors.push(error);
            None
        }
    }
}

/// Whether it is a mode, and not one of a mode's named effects.
fn is_mode_itself(script: &Script) -> bool {
    script.kind == ScriptKind::Mode && !script.is_armable()
}

fn read_kind(script: &Script, call: &FactoryCall, spec: &Fields) -> Result<EffectKind> {
    match call.factory {
        Factory::On => {
            let timing = call.arg(spec.scope, 0, "timing");
            Ok(EffectKind::Trigger(read_trigger(script, timing, spec)?))
        }
        Factory::Active => Ok(EffectKind::Active),
        Factory::Convert => Ok(EffectKind::Convert(read_conversion(spec)?)),
        _ => read_modifier(call.arg(spec.scope, 0, "modifier"), spec),
    }
}

/// Refuses declarations that are well formed but could never do anything.
fn check_usable(script: &Script, factory: Factory, spec: &Fields) -> Result<()> {
    if script.kind == ScriptKind::Card && !script.is_armable() {
        return Err(LuaCallError::new(text!(
            "a card has no owner to hold this; put it in a named effect, or for equipment use \
             `sgs.skill`",
            "卡牌没有持有此效果的角色；请放入具名效果，装备请使用 `sgs.skill`"
        )));
    }
    let needs_run = matches!(factory, Factory::On | Factory::Active)
        && !spec.has("instead")
        && !spec.has("reveals");
    let has_run = spec.has("run") || HANDLER_KEYS.iter().any(|key| spec.has(key));
    if needs_run && !has_run {
        return Err(LuaCallError::new(text!("`run` is missing", "缺少 `run`")));
    }
    if spec.has("once") && !script.is_armable() {
        return Err(LuaCallError::new(text!(
            "`once` is for named effects; a skill takes `limit`",
            "`once` 只用于具名效果；技能请使用 `limit`"
        )));
    }
    if spec.has("whose") && is_mode_itself(script) {
        return Err(LuaCallError::new(text!(
            "a mode's effects take no `whose`: they work for every player, and `me` is whoever's \
             event it is",
            "模式的效果不接受 `whose`：它们对所有角色生效，事件属于谁，`me` 就是谁"
        )));
    }
    if factory != Factory::Convert {
        return spec.refuse_both("silent", "limit");
    }
    if spec.has("targets") {
        return Err(LuaCallError::new(text!(
            "a conversion's targets are those of the card that it makes",
            "转化的目标由转化出的牌决定"
        )));
    }
    spec.refuse_both("virtual", "face_down")?;
    spec.refuse_both("discard", "face_down")
}

fn read_trigger(script: &Script, timing: Input, spec: &Fields) -> Result<Trigger> {
    let timings: Vec<Timing> = timing.list_of(Input::keyword)?;
    if timings.is_empty() {
        return Err(timing.must_be(text!("a timing", "时机名")));
    }
    if spec.has("instead") && timings != [Timing::PhaseStart] {
        let message = text!(
            "`instead` works only at `phase_start`",
            "`instead` 只能用于 `phase_start`"
        );
        return Err(LuaCallError::new(message).word("instead"));
    }
    let consent = read_consent(script, spec)?;
    let each = read_each(spec.get("each"))?;
    let priority = spec.get("priority").optional(Input::signed_amount)?;
    Ok(Trigger {
        timings,
        priority: priority.unwrap_or(0) as i16,
        consent,
        each,
        reveals: spec.get("reveals").optional(Input::keyword)?,
    })
}

/// Who is asked whether a trigger runs.
fn read_consent(script: &Script, spec: &Fields) -> Result<Consent> {
    let ask = spec.get("ask");
    match *ask.value {
        Value::Nil => Ok(default_consent(script, spec)),
        Value::Bool(true) => Ok(Consent::Owner),
        Value::Bool(false) => Ok(Consent::Automatic),
        Value::Function(who_is_asked) => Ok(Consent::Other(who_is_asked)),
        _ => Err(ask.must_be(text!(
            "true, false or a function that returns a player",
            " true、false 或返回角色的函数"
        ))),
    }
}

fn default_consent(script: &Script, spec: &Fields) -> Consent {
    let is_silent = spec.get("silent").value.is_truthy();
    if spec.has("reveals") {
        Consent::Owner
    } else if is_silent || script.is_armable() || script.kind == ScriptKind::Mode {
        Consent::Automatic
    } else if script.tags.compulsory || script.tags.awakening {
        Consent::Compulsory
    } else {
        Consent::Owner
    }
}

/// How many times a trigger runs for one event.
fn read_each(each: Input) -> Result<Each> {
    match *each.value {
        Value::Nil => Ok(Each::Once),
        Value::Function(times) => Ok(Each::Computed(times)),
        _ => {
            each.one_of(&["point"])?;
            Ok(Each::Point)
        }
    }
}

fn read_conversion(spec: &Fields) -> Result<Conversion> {
    let into = spec.get("into").pattern()?;
    if names_equipment(&into, spec.scope.content) {
        let message = text!("a conversion can't make equipment", "转化不能得到装备牌");
        let help = text!(
            "use the `default_equipment` modifier, or `game:create_card`",
            "请使用 `default_equipment` 修正，或 `game:create_card`"
        );
        return Err(LuaCallError::new(message).help(help).word("into"));
    }
    Ok(Conversion {
        named: !into.names.is_empty(),
        into,
        attempt: spec.get("attempt").optional(Input::handler)?,
        is_virtual: spec.get("virtual").flag()?,
        on_owner: spec.get("on_owner").flag()?,
        face_down: spec.get("face_down").flag()?,
        at_will: spec.get("at_will").flag()?,
    })
}

/// Whether a pattern lists a card or a type that is equipment.
fn names_equipment(pattern: &Pattern, content: &Content) -> bool {
    let is_equipment = |card_type: &CardType| card_type.slot().is_some();
    let mut named_cards = pattern.names.iter().filter_map(|id| content.cards.get(*id));
    named_cards.any(|card| is_equipment(&card.card_type)) || pattern.types.iter().any(is_equipment)
}

/// The copies of another skill's effects that `borrow` adds. `earlier_scripts` are those whose
/// effects have been read.
pub fn read_borrowed_effects(
    scope: Scope,
    script: &Script,
    call: &FactoryCall,
    earlier_scripts: &[Script],
) -> Result<Vec<Effect>> {
    let id = call.arg(scope, 0, "skill").skill()?;
    let options = call.arg(scope, 1, "options");
    let options = options.table(&tables::BORROW_OPTIONS)?;
    check_usable(script, call.factory, &options)?;
    let extra_cost = read_cost(&options)?;

    let lender_id = scope.skills.get(id);
    let Some(lender) = lender_id.and_then(|lender| earlier_scripts.get(lender.0 as usize)) else {
        let message = text!(
            "`{id}` is loaded after this skill",
            "`{id}` 在此技能之后才加载"
        );
        let help = text!("`require` its script first", "请先 `require` 它的脚本");
        return Err(LuaCallError::new(message).help(help));
    };
    check_may_borrow(script.tags, lender.tags, id)?;
    let has_too_many = script.effects.len() + lender.effects.len() > MOST_EFFECTS;
    let refuses_cost = options.has("cost") && !lender.effects.iter().all(can_take_extra_cost);
    if has_too_many || refuses_cost {
        return Err(LuaCallError::new(text!(
            "`{id}` can't be borrowed: it has too many effects, or one that can't take this cost",
            "不能借用 `{id}`：它的效果太多，或有效果不能附加此消耗"
        )));
    }

    let mut borrowed = Vec::new();
    for effect in &lender.effects {
        let cost = Cost {
            hp: effect.cost.hp + extra_cost.hp,
            charge: effect.cost.charge + extra_cost.charge,
            mark: extra_cost.mark.or(effect.cost.mark),
            ..effect.cost
        };
        let mut states = effect.states.clone();
        if script.tags.mission && states.is_empty() {
            states.push(SkillState::Open);
        }
        borrowed.push(Effect {
            cost,
            states,
            prompt: Some(id),
            location: call.location.clone(),
            ..effect.clone()
        });
    }
    Ok(borrowed)
}

/// A modifier is never paid for, and a cost has room for only one mark.
fn can_take_extra_cost(effect: &Effect) -> bool {
    !matches!(effect.kind, EffectKind::Modify(..)) && effect.cost.mark.is_none()
}
