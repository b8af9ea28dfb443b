//! Reads what an effect costs, and how often an effect or a card may be used.

use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables;
use crate::engine::rules::{Cost, Counted, EffectKind, Limit, TargetLimit, Whose};
use crate::engine::state::{EventKind, Timing, Value};

/// Reads the keys `cost` and `instead` of a spec.
pub fn read_cost(spec: &Fields) -> Result<Cost> {
    let cost = spec.get("cost").table(&tables::COST)?;
    let hp = cost.get("hp").optional(Input::amount)?.unwrap_or(0);
    let mark = match cost.get("mark").optional(Input::label)? {
        Some(mark) => Some((mark, cost.get("count").amount()?)),
        None => None,
    };
    Ok(Cost {
        hp,
        mark,
        charge: cost.get("charge").optional(Input::amount)?.unwrap_or(0),
        phase_body: spec.get("instead").flag()?,
    })
}

/// A table, or a window alone, which means once in it.
pub fn read_limit(limit: Input) -> Result<Limit> {
    if let Value::Record(_) = limit.value {
        return read_limit_table(&limit.table(&tables::LIMIT)?);
    }
    Ok(Limit {
        count: 1,
        per: limit.keyword()?,
    })
}

fn read_limit_table(fields: &Fields) -> Result<Limit> {
    Ok(Limit {
        count: fields.get("count").amount()?,
        per: fields.get("per").keyword()?,
    })
}

/// Reads the key `target_limit` of a spec, and settles whom it counts.
pub fn read_target_limit(
    spec: &Fields,
    kind: &EffectKind,
    whose: Whose,
) -> Result<Option<TargetLimit>> {
    if let EffectKind::Modify(..) = kind {
        return Ok(None);
    }
    let written = spec.get("target_limit");
    let (limit, named) = match written.value {
        Value::Nil => return Ok(None),
        Value::Record(_) => {
            let fields = written.table(&tables::TARGET_LIMIT)?;
            let named = fields.get("of").optional(Input::handler)?;
            (read_limit_table(&fields)?, named)
        }
        _ => (read_limit(written)?, None),
    };
    let counted = match (kind, named) {
        (EffectKind::Trigger(_), Some(handler)) => Counted::Named(handler),
        (_, None) if spec.has("targets") => Counted::Targets,
        (EffectKind::Trigger(_), None) if whose != Whose::Own => Counted::Subject,
        (EffectKind::Trigger(trigger), None) if trigger.timings.iter().all(has_two_sides) => {
            Counted::OtherParty
        }
        _ => return Err(nobody_to_count(kind)),
    };
    spec.refuse_both("silent", "target_limit")?;
    Ok(Some(TargetLimit { limit, counted }))
}

/// Whether the events of a timing are done by one player to another.
fn has_two_sides(timing: &Timing) -> bool {
    use EventKind::{Aim, Damage, Death, Move, Pindian, Recovery};
    matches!(
        timing.event_kind(),
        Aim | Damage | Death | Move | Pindian | Recovery
    )
}

fn nobody_to_count(kind: &EffectKind) -> LuaCallError {
    let message = text!(
        "`target_limit` can't tell which player a use counts against",
        "`target_limit` 无法确定每次发动计在哪名角色上"
    );
    let help = match kind {
        EffectKind::Trigger(_) => text!(
            "name them: `target_limit = {{ per = \"turn\", of = function(me, event) ... end }}`",
            "请指明角色：`target_limit = {{ per = \"turn\", of = function(me, event) ... end }}`"
        ),
        EffectKind::Convert(_) => text!(
            "write an `active` with `targets` that calls `use_card`",
            "请改写为带 `targets` 的 `active`，并在其中调用 `use_card`"
        ),
        _ => text!(
            "it counts the `targets`, and only a trigger takes `of`",
            "它按 `targets` 计数，只有触发技才能使用 `of`"
        ),
    };
    LuaCallError::new(message).help(help).word("target_limit")
}
