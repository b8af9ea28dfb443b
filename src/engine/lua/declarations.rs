//! Reading the specs of effects, cards and modes.

use super::errors::{LuaCallError, Result};
use super::factories::Factory;
use super::input::{Fields, Input, Scope};
use super::registry::{MOST_EFFECTS, Spec};
use super::tables;
use crate::base::Keyword;
use crate::engine::content::Suit;
use crate::engine::rules::{
    Aiming, CardRules, Computed, Consent, Conversion, Cost, Each, Effect, EffectKind, Limit,
    ModeRules, Modifier, Script, ScriptKind, TargetRule, Trigger, Whose, limits,
};
use crate::engine::state::{Timing, Value};

/// Reads each part on its own, so that one run reports every mistake in a spec.
pub(super) fn effect(
    scope: Scope,
    script: &Script,
    spec: &Spec,
    errors: &mut Vec<LuaCallError>,
) -> Option<Effect> {
    let argument = |index, name| Input::argument(scope, &spec.args, index, name);
    let (table, input) = match spec.factory {
        Factory::On => (&tables::TRIGGER_SPEC, argument(1, "spec")),
        Factory::Active => (&tables::ACTIVE_SPEC, argument(0, "spec")),
        Factory::Convert => (&tables::CONVERT_SPEC, argument(0, "spec")),
        _ => (&tables::MODIFIER_SPEC, argument(1, "value")),
    };
    let lone_value = Value::Record(vec![(name!("value"), input.value.clone())]);
    let is_lone = spec.factory == Factory::Modify
        && !matches!(input.value, Value::Record(_) | Value::List(_));
    let fields = keep(
        if is_lone {
            Input {
                value: &lone_value,
                ..input
            }
        } else {
            input
        }
        .unchecked_table(table),
        errors,
    )?;
    errors.extend(fields.unknown_keys());
    let has_typo = !errors.is_empty();

    let kind = match spec.factory {
        Factory::On => trigger(argument(0, "timing"), &fields, script).map(EffectKind::Trigger),
        Factory::Active => Ok(EffectKind::Active),
        Factory::Convert if has_typo && !fields.has("into") => return None,
        Factory::Convert => conversion(&fields).map(EffectKind::Convert),
        _ => modifier(argument(0, "modifier"), &fields),
    };
    let kind = keep(kind, errors);
    let timings = if let Some(EffectKind::Trigger(trigger)) = &kind {
        &trigger.timings[..]
    } else {
        &[]
    };
    let filter = keep(fields.filter(timings), errors);
    let selection = keep(fields.selection(), errors);
    let cost = keep(cost(&fields), errors);
    let limit = keep(fields.get("limit").optional(limit), errors);
    let whose = keep(fields.get("whose").optional(Input::keyword), errors);
    let [when, run] =
        ["when", "run"].map(|key| keep(fields.get(key).optional(Input::handler), errors));
    let [silent, once] = ["silent", "once"].map(|key| keep(fields.get(key).flag(), errors));
    let prompt = keep(fields.get("prompt").optional(Input::term), errors);
    if !has_typo {
        keep(check_sense(script, spec.factory, &fields), errors);
    }
    Some(Effect {
        kind: kind?,
        whose: whose?.unwrap_or(if script.kind == ScriptKind::Mode && !script.is_armable() {
            Whose::Any
        } else {
            Whose::Own
        }),
        filter: filter?,
        when: when?,
        limit: limit?,
        cost: cost?,
        selection: selection?,
        run: run?,
        prompt: prompt?,
        silent: silent?
            || script.kind == ScriptKind::Mode && spec.factory == Factory::On && !fields.has("ask"),
        once: once?,
        location: spec.location.clone(),
    })
}

/// `earlier` are the scripts whose effects have been read.
pub(super) fn borrowed(
    scope: Scope,
    script: &Script,
    spec: &Spec,
    earlier: &[Script],
) -> Result<Vec<Effect>> {
    let id = Input::argument(scope, &spec.args, 0, "skill").skill()?;
    let options =
        Input::argument(scope, &spec.args, 1, "options").table(&tables::BORROW_OPTIONS)?;
    check_sense(script, spec.factory, &options)?;
    let price = cost(&options)?;
    let Some(lender) = scope
        .skills
        .get(id)
        .and_then(|lender| earlier.get(lender.0 as usize))
    else {
        let help = text!("`require` its script first", "请先 `require` 它的脚本");
        return Err(LuaCallError::new(text!(
            "`{id}` is loaded after this skill",
            "`{id}` 在此技能之后才加载"
        ))
        .help(help));
    };
    let priced = |effect: &Effect| {
        !matches!(effect.kind, EffectKind::Modify(..)) && effect.cost.mark.is_none()
    };
    if script.effects.len() + lender.effects.len() > MOST_EFFECTS
        || (options.has("cost") && !lender.effects.iter().all(priced))
    {
        return Err(LuaCallError::new(text!(
            "`{id}` can't be borrowed: it has too many effects, or one that can't take this cost",
            "不能借用 `{id}`：它的效果太多，或有效果不能附加此消耗"
        )));
    }
    let borrow = |effect: &Effect| {
        let cost = Cost {
            hp: effect.cost.hp + price.hp,
            mark: price.mark.or(effect.cost.mark),
            ..effect.cost
        };
        Effect {
            cost,
            prompt: Some(id),
            location: spec.location.clone(),
            ..effect.clone()
        }
    };
    Ok(lender.effects.iter().map(borrow).collect())
}

fn keep<T>(result: Result<T>, errors: &mut Vec<LuaCallError>) -> Option<T> {
    result.map_err(|error| errors.push(error)).ok()
}

/// Refuses declarations that are well formed but could never do anything.
fn check_sense(script: &Script, factory: Factory, fields: &Fields) -> Result<()> {
    let problem = if script.kind == ScriptKind::Card && !script.is_armable() {
        text!(
            "a card has no owner to hold this; put it in a named effect, or for equipment use `sgs.skill`",
            "卡牌没有持有此效果的角色；请放入具名效果，装备请使用 `sgs.skill`"
        )
    } else if matches!(factory, Factory::On | Factory::Active)
        && !fields.has("run")
        && !fields.has("instead")
    {
        text!("`run` is missing", "缺少 `run`")
    } else if fields.has("once") && !script.is_armable() {
        text!(
            "`once` is for named effects; a skill takes `limit`",
            "`once` 只用于具名效果；技能请使用 `limit`"
        )
    } else if fields.has("whose") && script.kind == ScriptKind::Mode && !script.is_armable() {
        text!(
            "a mode's effects take no `whose`: they work for every player, and `me` is whoever's event it is",
            "模式的效果不接受 `whose`：它们对所有角色生效，事件属于谁，`me` 就是谁"
        )
    } else if factory == Factory::Convert && fields.has("targets") {
        text!(
            "a conversion's targets are those of the card that it makes",
            "转化的目标由转化出的牌决定"
        )
    } else {
        return if factory == Factory::Convert {
            fields.exclusive("discard", "face_down")
        } else {
            fields.exclusive("silent", "limit")
        };
    };
    Err(LuaCallError::new(problem))
}

fn trigger(timing: Input, fields: &Fields, script: &Script) -> Result<Trigger> {
    let timings: Vec<Timing> = timing.each(Input::keyword)?;
    if timings.is_empty() {
        return Err(timing.wrong(text!("a timing", "时机名")));
    }
    if fields.has("instead") && timings != [Timing::PhaseStart] {
        return Err(LuaCallError::new(text!(
            "`instead` works only at `phase_start`",
            "`instead` 只能用于 `phase_start`"
        ))
        .word("instead"));
    }
    let (ask, each) = (fields.get("ask"), fields.get("each"));
    let consent = match ask.value {
        Value::Function(who) => Consent::Other(*who),
        Value::Nil
            if fields.has("silent") || script.is_armable() || script.kind == ScriptKind::Mode =>
        {
            Consent::Automatic
        }
        Value::Nil if script.tags.compulsory || script.tags.awakening => Consent::Compulsory,
        Value::Nil | Value::Bool(true) => Consent::Owner,
        Value::Bool(false) => Consent::Automatic,
        _ => {
            return Err(ask.wrong(text!(
                "true, false or a function that returns a player",
                " true、false 或返回角色的函数"
            )));
        }
    };
    let each = match each.value {
        Value::Nil => Each::Once,
        Value::Function(times) => Each::Computed(*times),
        _ => each.one_of(&["point"]).map(|_| Each::Point)?,
    };
    let priority = fields.get("priority").optional(Input::change)?.unwrap_or(0) as i16;
    Ok(Trigger {
        timings,
        priority,
        consent,
        each,
    })
}

fn conversion(fields: &Fields) -> Result<Conversion> {
    let into = fields.get("into").pattern()?;
    let named = into
        .names
        .iter()
        .filter_map(|name| fields.get("into").scope.content.cards.get(*name));
    if named
        .map(|kind| &kind.card_type)
        .chain(&into.types)
        .any(|card_type| card_type.slot().is_some())
    {
        return Err(LuaCallError::new(text!(
            "a conversion can't make equipment",
            "转化不能得到装备牌"
        ))
        .help(text!(
            "use the `default_equipment` modifier, or `game:create_card`",
            "请使用 `default_equipment` 修正，或 `game:create_card`"
        ))
        .word("into"));
    }
    Ok(Conversion {
        named: !into.names.is_empty(),
        into,
        attempt: fields.get("attempt").optional(Input::handler)?,
        face_down: fields.get("face_down").flag()?,
    })
}

fn modifier(name: Input, fields: &Fields) -> Result<EffectKind> {
    use Modifier::*;
    let (modifier, value) = (name.keyword()?, fields.get("value"));
    let about_card = matches!(
        modifier,
        OutsideHandLimit | CardRange | UseLimit | ExtraTargets | CannotUse | CannotRespond
    ) || matches!(
        modifier,
        CannotDiscard | CannotTarget | CannotBeTargeted | CardName | CardSuit | CardRank
    );
    let about_skill = matches!(modifier, SkillDisabled | SkillText);
    let misfits = [
        ("card", !about_card),
        ("skill", !about_skill),
        ("when", modifier == DefaultEquipment),
    ];
    if let Some((key, _)) = misfits
        .iter()
        .find(|(key, misfit)| *misfit && fields.has(key))
    {
        let modifier = modifier.word();
        return Err(LuaCallError::new(text!(
            "`{key}` has no meaning for `{modifier}`",
            "`{key}` 对 `{modifier}` 没有意义"
        ))
        .word(key));
    }
    let fixed = match (modifier, value.value) {
        (DefaultEquipment, _) => value.card_kind()?.into(),
        (PileAsHand, _) => value.label()?.into(),
        (_, Value::Function(handler)) => {
            return Ok(EffectKind::Modify(modifier, Computed::By(*handler)));
        }
        (
            HandLimit | DistanceToOthers | DistanceFromOthers | AttackRange | CardRange | UseLimit
            | ExtraTargets,
            amount,
        ) => match amount {
            Value::Number(amount) if amount.is_infinite() => {
                (amount.signum() as i32 * limits::AMOUNT).into()
            }
            _ => value.change()?.into(),
        },
        (SkillText, _) => value.id(&value.scope.content.terms)?.into(),
        (CardName, _) => value.card_kind()?.into(),
        (CardSuit, _) => value.keyword::<Suit>()?.name().into(),
        (CardRank, _) => value.integer(1..=13)?.into(),
        (DecidedBy, _) => {
            return Err(value.wrong(text!("a function that returns a player", "返回角色的函数")));
        }
        _ => value.optional(Input::flag)?.unwrap_or(true).into(),
    };
    Ok(EffectKind::Modify(modifier, Computed::Fixed(fixed)))
}

fn limit(limit: Input) -> Result<Limit> {
    if let Value::Record(_) = limit.value {
        let fields = limit.table(&tables::LIMIT)?;
        return Ok(Limit {
            count: fields.get("count").amount()?,
            per: fields.get("per").keyword()?,
        });
    }
    Ok(Limit {
        count: 1,
        per: limit.keyword()?,
    })
}

fn cost(spec: &Fields) -> Result<Cost> {
    let fields = spec.get("cost").table(&tables::COST)?;
    Ok(Cost {
        hp: fields.get("hp").optional(Input::amount)?.unwrap_or(0),
        mark: fields
            .get("mark")
            .optional(|mark| Ok((mark.label()?, fields.get("count").amount()?)))?,
        phase_body: spec.get("instead").flag()?,
    })
}

pub(super) fn card(scope: Scope, script: &Script, args: &[Value]) -> Result<CardRules> {
    let fields = Input::argument(scope, args, 1, "spec").table(&tables::CARD_SPEC)?;
    let handler = |key| fields.get(key).optional(Input::handler);
    Ok(CardRules {
        script: Some(script.parent),
        aiming: fields.get("targets").optional(aiming)?,
        victim: handler("victim")?,
        limit: fields.get("limit").optional(limit)?,
        prepare: handler("prepare")?,
        affects: handler("affects")?,
        effect: handler("effect")?,
        missed: handler("missed")?,
        offsetters: Default::default(),
    })
}

fn aiming(targets: Input) -> Result<(Aiming, TargetRule)> {
    let automatic = |word: Input| {
        Ok(if word.one_of(&["self", "all"])? == "self" {
            Aiming::User
        } else {
            Aiming::Everyone
        })
    };
    if let Value::Word(_) = targets.value {
        return Ok((automatic(targets)?, TargetRule::default()));
    }
    let (count, rule) = targets.target_selection(&tables::CARD_TARGETS)?;
    let auto = targets
        .table(&tables::CARD_TARGETS)
        .map_or(Ok(None), |fields| fields.get("auto").optional(automatic))?;
    Ok((auto.unwrap_or(Aiming::Picked(count)), rule))
}

pub(super) fn mode(scope: Scope, script: &Script, args: &[Value]) -> Result<ModeRules> {
    let fields = Input::argument(scope, args, 1, "spec").table(&tables::MODE_SPEC)?;
    let choose_generals = fields.get("choose_generals").optional(Input::handler)?;
    Ok(ModeRules {
        script: script.parent,
        winners: fields.get("winners").handler()?,
        choose_generals,
    })
}
