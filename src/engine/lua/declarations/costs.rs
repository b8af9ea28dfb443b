//! Reads what an effect costs, and how often an effect or a card may be used.

use crate::engine::lua::errors::Result;
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables;
use crate::engine::rules::{Cost, Limit};
use crate::engine::state::Value;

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
