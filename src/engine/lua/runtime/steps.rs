//! Counts the steps that a script takes, so that no loop runs for ever.

use super::machine_core::MachineCore;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::rules::limits::STEPS;

/// The least that a step costs once the game has stopped. It leaves a handler a few hundred steps
/// to return by itself, which is far cheaper than unwinding it with an error.
const STEP_COST_AFTER_HALT: u64 = STEPS / 500;

impl MachineCore {
    /// Charges the running script, and returns whether it may go on. Once the steps are spent this
    /// keeps failing, so no script can catch the error and continue.
    pub fn spend_steps(&self, steps: u64) -> bool {
        match self.current_game() {
            Some(game) if game.is_halted() => game.spend_steps(steps.max(STEP_COST_AFTER_HALT)),
            Some(game) => game.spend_steps(steps),
            None => {
                let spent = self.loading_steps.get() + steps;
                self.loading_steps.set(spent);
                spent <= STEPS
            }
        }
    }

    /// Charges the running script, and fails if it may not go on.
    pub fn charge(&self, steps: u64) -> Result<()> {
        let may_go_on = self.spend_steps(steps);
        if may_go_on {
            Ok(())
        } else {
            Err(out_of_steps())
        }
    }

    /// The steps of the running handler or top level so far.
    pub(super) fn steps_taken(&self) -> u64 {
        match self.current_game() {
            Some(game) => game.steps_taken(),
            None => self.loading_steps.get(),
        }
    }
}

pub fn out_of_steps() -> LuaCallError {
    let message = text!(
        "the script took more than {STEPS} steps",
        "脚本运行超过了 {STEPS} 步"
    );
    let help = text!(
        "look for a loop that never ends",
        "请检查是否有不会结束的循环"
    );
    LuaCallError::new(message).help(help).fatal()
}
