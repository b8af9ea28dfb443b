//! The function with which the engine's own Lua code warns the script that called it.

use std::rc::Rc;

use mlua::Function;

use crate::base::Text;
use crate::engine::lua::runtime::MachineCore;

/// Makes `warn(message_en, message_zh, help_en, help_zh)`. Scripts can't reach it.
pub fn warn_function(machine: &Rc<MachineCore>) -> mlua::Result<Function> {
    machine.bind(|machine, (en, zh, help_en, help_zh)| {
        let help = Text {
            en: help_en,
            zh: help_zh,
        };
        machine.warn(Text { en, zh }, help);
        Ok(())
    })
}
