//! Reads the specs of `sgs.card`, `sgs.mode` and `sgs.option`.

use super::costs::read_limit;
use super::factory_call::FactoryCall;
use super::warnings::card_warnings;
use crate::base::source::Diagnostic;
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::{Input, Scope};
use crate::engine::lua::tables;
use crate::engine::rules::{Aiming, CardRules, ModeRules, OptionRules, Script, TargetRule};
use crate::engine::state::Value;

pub fn read_card(
    scope: Scope,
    script: &Script,
    call: &FactoryCall,
    warnings: &mut Vec<Diagnostic>,
) -> Result<CardRules> {
    let spec = call.arg(scope, 1, "spec").table(&tables::CARD_SPEC)?;
    if let Some(kind) = scope.content.cards.get(script.id) {
        warnings.extend(card_warnings(kind.card_type, &spec, call));
    }
    Ok(CardRules {
        script: Some(script.parent),
        aiming: spec.get("targets").optional(read_targets)?,
        victim: spec.get("victim").optional(Input::handler)?,
        limit: spec.get("limit").optional(read_limit)?,
        declared: spec.get("declared").optional(Input::handler)?,
        prepare: spec.get("prepare").optional(Input::handler)?,
        affects: spec.get("affects").optional(Input::handler)?,
        effect: spec.get("effect").optional(Input::handler)?,
        missed: spec.get("missed").optional(Input::handler)?,
        finish: spec.get("finish").optional(Input::handler)?,
        offsetters: Default::default(),
    })
}

fn read_targets(targets: Input) -> Result<(Aiming, TargetRule)> {
    if let Value::Word(_) = targets.value {
        return Ok((read_automatic_aiming(targets)?, TargetRule::default()));
    }
    let (count, rule) = targets.target_selection(&tables::CARD_TARGETS)?;
    // A number alone is no table, and so has no `auto`.
    if let Ok(fields) = targets.table(&tables::CARD_TARGETS)
        && fields.has("auto")
    {
        return Ok((read_automatic_aiming(fields.get("auto"))?, rule));
    }
    Ok((Aiming::Picked(count), rule))
}

fn read_automatic_aiming(word: Input) -> Result<Aiming> {
    match word.one_of(&["self", "all"])? {
        "self" => Ok(Aiming::User),
        _ => Ok(Aiming::Everyone),
    }
}

pub fn read_option(scope: Scope, script: &Script, call: &FactoryCall) -> Result<OptionRules> {
    let spec = call.arg(scope, 1, "spec").table(&tables::OPTION_SPEC)?;
    Ok(OptionRules {
        script: script.parent,
        choose_generals: spec.get("choose_generals").optional(Input::handler)?,
    })
}

pub fn read_mode(scope: Scope, script: &Script, call: &FactoryCall) -> Result<ModeRules> {
    let spec = call.arg(scope, 1, "spec").table(&tables::MODE_SPEC)?;
    spec.refuse_both("opening", "choose_generals")?;
    let opening = spec.get("opening").optional(Input::handler)?;
    let choose_generals = spec.get("choose_generals").optional(Input::handler)?;
    let choose_generals = choose_generals.or(opening);
    Ok(ModeRules {
        script: script.parent,
        choose_generals,
        starts_unseated: opening.is_some(),
        deals_evenly: spec.get("deals_evenly").flag()? || choose_generals.is_none(),
        winners: spec.get("winners").handler()?,
        next_player: spec.get("next_player").optional(Input::handler)?,
        score: spec.get("score").optional(Input::handler)?,
        stacks_skills: spec.get("stacks_skills").flag()?,
        could_have: spec.get("could_have").optional(Input::handler)?,
        kingdom_on_reveal: spec.get("kingdom_on_reveal").optional(Input::handler)?,
    })
}
