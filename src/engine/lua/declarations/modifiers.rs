//! Reads the arguments of `skill:modify`.

use crate::base::Keyword;
use crate::engine::content::Suit;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input, RANKS};
use crate::engine::rules::{Computed, EffectKind, Modifier, limits};
use crate::engine::state::Value;

pub fn read_modifier(name: Input, spec: &Fields) -> Result<EffectKind> {
    let modifier: Modifier = name.keyword()?;
    if let Some(key) = meaningless_key(modifier, spec) {
        let modifier = modifier.word();
        let message = text!(
            "`{key}` has no meaning for `{modifier}`",
            "`{key}` 对 `{modifier}` 没有意义"
        );
        return Err(LuaCallError::new(message).word(key));
    }

    let value = spec.get("value");
    // A function's false only says that this effect doesn't open the hand to that viewer.
    if modifier == Modifier::HandVisible && *value.value == Value::Bool(false) {
        return Ok(EffectKind::Modify(
            Modifier::HandHidden,
            Computed::Fixed(true.into()),
        ));
    }
    let computed = match *value.value {
        Value::Function(handler) if may_be_computed(modifier) => Computed::By(handler),
        _ => Computed::Fixed(read_fixed_value(modifier, value)?),
    };
    Ok(EffectKind::Modify(modifier, computed))
}

/// A key of the spec that this modifier would ignore.
fn meaningless_key(modifier: Modifier, spec: &Fields) -> Option<&'static str> {
    let is_about_skill = matches!(
        modifier,
        Modifier::SkillDisabled | Modifier::SkillLimit | Modifier::SkillText
    );
    if spec.has("card") && !is_about_card(modifier) {
        Some("card")
    } else if spec.has("skill") && !is_about_skill {
        Some("skill")
    } else if spec.has("when") && modifier == Modifier::DefaultEquipment {
        Some("when")
    } else {
        None
    }
}

fn is_about_card(modifier: Modifier) -> bool {
    matches!(
        modifier,
        Modifier::OutsideHandLimit
            | Modifier::CardRange
            | Modifier::UseLimit
            | Modifier::ExtraTargets
            | Modifier::ExtraTargetsAmong
            | Modifier::CannotUse
            | Modifier::CannotRespond
            | Modifier::CannotAnswer
            | Modifier::IgnoreShield
            | Modifier::CannotDiscard
            | Modifier::CannotBeDiscarded
            | Modifier::CannotTarget
            | Modifier::CannotBeTargeted
            | Modifier::IgnoreArmor
            | Modifier::CardName
            | Modifier::CardSuit
            | Modifier::CardRank
    )
}

/// Whether a function may give the modifier's value.
fn may_be_computed(modifier: Modifier) -> bool {
    !matches!(modifier, Modifier::DefaultEquipment | Modifier::PileAsHand)
}

fn read_fixed_value(modifier: Modifier, value: Input) -> Result<Value> {
    Ok(match modifier {
        Modifier::HandLimit
        | Modifier::HandLimitBase
        | Modifier::DistanceToOthers
        | Modifier::DistanceFromOthers
        | Modifier::AttackRange
        | Modifier::SkillLimit
        | Modifier::CardRange
        | Modifier::UseLimit
        | Modifier::ExtraTargets
        | Modifier::ExtraTargetsAmong => read_amount(value)?.into(),
        Modifier::DefaultEquipment | Modifier::CardName => value.card_kind()?.into(),
        Modifier::PileAsHand => value.label()?.into(),
        Modifier::SkillText => value.id(&value.scope.content.terms)?.into(),
        Modifier::CardSuit => value.keyword::<Suit>()?.name().into(),
        Modifier::CardRank => value.integer(RANKS)?.into(),
        Modifier::DecidedBy => {
            let wanted = text!("a function that returns a player", "返回角色的函数");
            return Err(value.must_be(wanted));
        }
        // The others are yes or no, and declaring one without a value means yes.
        _ => value.optional(Input::flag)?.unwrap_or(true).into(),
    })
}

/// `math.huge` stands for the largest amount.
fn read_amount(value: Input) -> Result<i32> {
    match *value.value {
        Value::Number(f64::INFINITY) => Ok(limits::AMOUNT),
        Value::Number(f64::NEG_INFINITY) => Ok(-limits::AMOUNT),
        _ => value.signed_amount(),
    }
}
