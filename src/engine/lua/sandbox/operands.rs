//! The hooks that a rewritten script indexes by an operand, and that give the operand back.

use std::rc::Rc;

use mlua::{Table, Value};

use crate::base::Text;
use crate::engine::lua::hooks::{DIVISOR, FLOAT_AS_TEXT, HUGE_INTEGER, OPERAND};
use crate::engine::lua::limits::OPERAND_BYTES_PER_STEP;
use crate::engine::lua::runtime::MachineCore;

/// Lua 5.4 writes a float with this many digits.
const FLOAT_DIGITS: usize = 14;
/// Finding the line to warn at takes as long as several steps.
const STEPS_PER_WARNING: u64 = 4;

type Inspection = fn(&MachineCore, &Value);

pub fn add_operand_hooks(machine: &Rc<MachineCore>, globals: &Table) -> mlua::Result<()> {
    let hooks: [(&str, Inspection); 4] = [
        (OPERAND, charge_for_string),
        (DIVISOR, check_divisor),
        (FLOAT_AS_TEXT, check_float_as_text),
        (HUGE_INTEGER, warn_of_huge_integer),
    ];
    for (name, inspect) in hooks {
        let on_index = machine.bind(move |machine, (_, operand): (Value, Value)| {
            inspect(machine, &operand);
            Ok(operand)
        })?;
        let metatable = machine.lua.create_table()?;
        metatable.set("__index", on_index)?;
        metatable.set("__metatable", false)?;
        let hook = machine.lua.create_table()?;
        hook.set_metatable(Some(metatable))?;
        hook.set_readonly(true);
        globals.set(name, hook)?;
    }
    Ok(())
}

fn charge_for_string(machine: &MachineCore, operand: &Value) {
    if let Value::String(string) = operand {
        let steps = string.as_bytes().len() / OPERAND_BYTES_PER_STEP;
        machine.spend_steps(steps as u64);
    }
}

fn check_divisor(machine: &MachineCore, divisor: &Value) {
    charge_for_string(machine, divisor);
    if as_number(divisor) == Some(0.0) {
        let message = text!(
            "`//` or `%` by zero gives `inf` or `nan` here, not an error",
            "`//` 或 `%` 的除数为零时，此处得到 `inf` 或 `nan`，而不会报错"
        );
        let help = text!("test for zero first", "请先判断除数是否为零");
        warn(machine, message, help);
    }
}

fn check_float_as_text(machine: &MachineCore, value: &Value) {
    let Some(number) = as_number(value) else {
        return;
    };
    let rounded = format!("{number:.*e}", FLOAT_DIGITS - 1);
    let has_more_digits = rounded.parse() != Ok(number);
    if number.is_finite() && (number.fract() == 0.0 || has_more_digits) {
        let message = text!(
            "this number is written as `{number}`, where Lua 5.4 would add `.0` or round it",
            "此数会写作 `{number}`，而 Lua 5.4 会加上 `.0` 或将其舍入"
        );
        let help = text!(
            "say which you want, with `math.floor(x)` or `string.format(\"%.1f\", x)`",
            "请用 `math.floor(x)` 或 `string.format(\"%.1f\", x)` 写明所需的形式"
        );
        warn(machine, message, help);
    }
}

fn warn_of_huge_integer(machine: &MachineCore, _: &Value) {
    let message = text!(
        "whole numbers are exact only up to 2^53, and don't wrap round",
        "整数只在 2^53 以内是精确的，也不会回绕"
    );
    let help = text!(
        "use a smaller number, or `math.huge` for no limit",
        "请改用较小的数；表示没有上限请用 `math.huge`"
    );
    warn(machine, message, help);
}

fn warn(machine: &MachineCore, message: Text, help: Text) {
    machine.spend_steps(STEPS_PER_WARNING);
    machine.warn(message, help);
}

fn as_number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}
