//! How the rules call the handlers of scripts.

use super::faults::CardPenalty;
use crate::base::{Name, Seat};
use crate::engine::rules::{Arg, Game, HandlerContext, ScriptError, ScriptId, ScriptKind, limits};
use crate::engine::state::{Handler, Value};

impl Game {
    /// The context of the innermost handler that is running.
    pub fn handler_context(&self) -> Option<HandlerContext> {
        self.calls.handlers.borrow().last().copied()
    }

    /// The `me` of the running handler.
    pub fn acting_player(&self) -> Option<Seat> {
        Some(self.handler_context()?.actor)
    }

    /// The skill, card or mode whose handler is running.
    pub fn cause(&self) -> Option<Name> {
        let script = self.book.script(self.handler_context()?.script);
        Some(script.title)
    }

    /// The skill whose handler is running, unless a card's own effect or a mode is.
    pub fn causing_skill(&self) -> Option<Name> {
        let script = self.book.script(self.handler_context()?.script);
        match script.kind {
            ScriptKind::Skill | ScriptKind::Equipment => Some(script.title),
            ScriptKind::Card | ScriptKind::Mode => None,
        }
    }

    /// Whether the running handler is that of the mode or of a table option.
    pub fn is_mode_acting(&self) -> bool {
        let context = self.handler_context();
        context.is_some_and(|context| self.book.script(context.script).kind == ScriptKind::Mode)
    }

    /// Whether the script has been turned off because it failed.
    pub fn is_broken(&self, script: ScriptId) -> bool {
        let broken = self.run.broken_scripts.borrow();
        // The list is nearly always empty, and then the script needn't be looked up.
        !broken.is_empty() && broken.contains(&self.book.script(script).title)
    }

    /// Counts steps for the running handler, and returns whether it may go on.
    pub fn spend_steps(&self, steps: u64) -> bool {
        let total = self.calls.steps.get() + steps;
        self.calls.steps.set(total);
        total <= limits::STEPS
    }

    /// The steps of the running handler so far.
    pub fn steps_taken(&self) -> u64 {
        self.calls.steps.get()
    }

    /// Runs a handler. `None` means that it failed, now or earlier.
    pub fn call(&self, context: HandlerContext, handler: Handler, args: &[Arg]) -> Option<Value> {
        if self.is_broken(context.script) {
            return None;
        }
        let calls = &self.calls;
        if calls.handlers.borrow().len() >= limits::NESTING {
            self.fail_nesting(&calls.handlers, context, handler);
            return None;
        }

        calls.handlers.borrow_mut().push(context);
        let outer_steps = calls.steps.replace(0);
        let result = self.machine.scripts.call(handler, args);
        calls.leave_handler();
        let own_steps = calls.steps.get();
        calls.steps.set(outer_steps + own_steps);

        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.handle_error(context, handler, error, own_steps);
                // A script that is now off can't run away again, so its steps aren't charged to
                // the handler that set it off.
                if self.is_broken(context.script) {
                    calls.steps.set(outer_steps);
                }
                None
            }
        }
    }

    /// Does the engine's own work for a script, which is then the cause of what happens.
    pub(super) fn on_behalf_of<T>(&self, context: HandlerContext, work: impl FnOnce() -> T) -> T {
        self.calls.handlers.borrow_mut().push(context);
        let result = work();
        self.calls.leave_handler();
        result
    }

    fn handle_error(
        &self,
        context: HandlerContext,
        handler: Handler,
        error: ScriptError,
        steps: u64,
    ) {
        // Once the game has stopped or the script is off, its actions return nil. A handler
        // needn't expect that, so the errors that follow are not its fault.
        if self.is_halted() || self.is_broken(context.script) || self.is_bookkeeping_stopped() {
            return;
        }
        // A card whose effect runs away is turned off, or a loop could use it again for hours.
        let penalty = if steps > limits::STEPS {
            CardPenalty::TurnOff
        } else {
            CardPenalty::for_handler(context)
        };
        self.fail(context.script, handler, error, penalty);
    }

    /// Runs a handler that may not change the game. If it fails, the result is nil.
    pub fn evaluate(&self, context: HandlerContext, handler: Handler, args: &[Arg]) -> Value {
        let context = HandlerContext {
            read_only: true,
            ..context
        };
        self.call(context, handler, args).unwrap_or_default()
    }

    /// Evaluates a condition. One that is absent holds.
    pub fn passes(&self, context: HandlerContext, test: Option<Handler>, args: &[Arg]) -> bool {
        match test {
            Some(test) => self.evaluate(context, test, args).is_truthy(),
            None => true,
        }
    }

    /// Evaluates a handler that must return a whole number.
    pub fn evaluate_number(&self, context: HandlerContext, handler: Handler, args: &[Arg]) -> i32 {
        let value = self.evaluate(context, handler, args);
        self.whole_number(context.script, handler, &value)
    }

    /// Reads a handler's result as a whole number. Nil is 0, and `math.huge` is more than any game
    /// needs.
    pub fn whole_number(&self, script: ScriptId, handler: Handler, value: &Value) -> i32 {
        match value {
            Value::Nil | Value::Bool(false) => 0,
            Value::Number(number) if number.is_infinite() || number.fract() == 0.0 => {
                (*number as i32).clamp(-limits::AMOUNT, limits::AMOUNT)
            }
            _ => {
                self.fail_result(script, handler, text!("a whole number", "整数"));
                0
            }
        }
    }
}
