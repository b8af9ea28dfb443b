//! How the rules call scripts, and what happens when one fails.

use std::cell::RefCell;

use crate::base::{Keyword, Name, Seats, Text};
use crate::engine::rules::{
    Arg, Fault, Game, HandlerContext, LogEvent, ScriptError, ScriptId, ScriptKind, limits,
};
use crate::engine::state::{Ending, EventId, EventKind, Handler, Value};

impl Game {
    pub fn frame(&self) -> Option<HandlerContext> {
        self.calls.handlers.borrow().last().copied()
    }

    /// The skill, card or mode whose handler is running.
    pub fn cause(&self) -> Option<Name> {
        self.frame()
            .map(|frame| self.book.script(frame.script).title)
    }

    /// The skill whose handler is running, unless a card's own effect or a mode is.
    pub fn causing_skill(&self) -> Option<Name> {
        let script = self.book.script(self.frame()?.script);
        matches!(script.kind, ScriptKind::Skill | ScriptKind::Equipment).then_some(script.title)
    }

    pub fn is_broken(&self, script: ScriptId) -> bool {
        let broken = self.run.broken_scripts.borrow();
        !broken.is_empty() && broken.contains(&self.book.script(script).title)
    }

    /// Counts steps for the running handler, and tells whether it may go on.
    pub fn spend_steps(&self, steps: u64) -> bool {
        self.calls.steps.set(self.calls.steps.get() + steps);
        self.calls.steps.get() <= limits::STEPS
    }

    /// Runs a handler. `None` means that it failed, now or earlier.
    pub fn call(&self, frame: HandlerContext, handler: Handler, args: &[Arg]) -> Option<Value> {
        if self.is_broken(frame.script) {
            return None;
        }
        if self.calls.handlers.borrow().len() >= limits::NESTING {
            self.fail_nesting(&self.calls.handlers, frame, handler);
            return None;
        }
        self.calls.handlers.borrow_mut().push(frame);
        let outer_steps = self.calls.steps.replace(0);
        let result = self.machine.scripts.call(handler, args);
        self.calls.handlers.borrow_mut().pop();
        let spent = self.calls.steps.get();
        let value = match result {
            Ok(value) => Some(value),
            // Once the game has stopped, actions return nil, which a handler needn't expect.
            Err(_) if self.is_halted() || self.is_broken(frame.script) => None,
            Err(error) => {
                // A card's effect that runs away is turned off as a condition is, or a loop could use it for hours.
                self.fail(
                    HandlerContext {
                        read_only: frame.read_only || spent > limits::STEPS,
                        ..frame
                    },
                    handler,
                    error,
                );
                None
            }
        };
        // What is now off can't run away again, so it isn't charged to the handler that set it off.
        self.calls.steps.set(
            outer_steps
                + if value.is_none() && self.is_broken(frame.script) {
                    0
                } else {
                    spent
                },
        );
        value
    }

    /// Runs a handler that may only look.
    pub fn evaluate(&self, frame: HandlerContext, handler: Handler, args: &[Arg]) -> Value {
        self.call(
            HandlerContext {
                read_only: true,
                ..frame
            },
            handler,
            args,
        )
        .unwrap_or_default()
    }

    pub fn passes(&self, frame: HandlerContext, test: Option<Handler>, args: &[Arg]) -> bool {
        test.is_none_or(|test| self.evaluate(frame, test, args).is_truthy())
    }

    /// A handler's result as a whole number; nil is 0 and `math.huge` is more than any game needs.
    pub fn whole_number(&self, frame: HandlerContext, handler: Handler, value: &Value) -> i32 {
        match value {
            Value::Nil | Value::Bool(false) => 0,
            Value::Number(number) if number.is_infinite() || number.fract() == 0.0 => {
                (*number as i32).clamp(-limits::AMOUNT, limits::AMOUNT)
            }
            _ => {
                self.fail_result(frame, handler, text!("a whole number", "整数"));
                0
            }
        }
    }

    pub fn fail_result(&self, frame: HandlerContext, handler: Handler, wanted: Text) {
        let Text { en, zh } = wanted;
        let error = text!("this function must return {en}", "此函数必须返回{zh}");
        self.fail(
            HandlerContext {
                read_only: true,
                ..frame
            },
            handler,
            error.into(),
        );
    }

    /// Blames the script that fills most of the stack, since the last straw may be an innocent one.
    pub fn fail_nesting(
        &self,
        stack: &RefCell<Vec<HandlerContext>>,
        frame: HandlerContext,
        handler: Handler,
    ) {
        let frames = stack.borrow().clone();
        let share = |suspect: &&HandlerContext| {
            let count = frames
                .iter()
                .filter(|frame| frame.script == suspect.script)
                .count();
            (
                count > 1 && self.book.script(suspect.script).kind != ScriptKind::Card,
                count,
            )
        };
        let culprit = *frames.iter().max_by_key(share).unwrap_or(&frame);
        let limit = limits::NESTING;
        let error = ScriptError {
            message: text!(
                "handlers are nested {limit} deep",
                "处理函数嵌套达到 {limit} 层"
            ),
            help: Some(text!(
                "skills may be setting each other off for ever; add a `when` or a `limit`",
                "技能可能在无休止地互相触发；请加上 `when` 或 `limit`"
            )),
            location: (culprit.script != frame.script)
                .then(|| self.book.script(culprit.script).location.clone()),
        };
        self.fail(culprit, handler, error);
    }

    fn fail(&self, frame: HandlerContext, handler: Handler, mut error: ScriptError) {
        let script = self.book.script(frame.script);
        error.location = error
            .location
            .or_else(|| self.machine.scripts.locate(handler));
        // A card whose effect fails loses only that use.
        if (script.kind != ScriptKind::Card || frame.read_only || script.is_armable())
            && !self.is_broken(frame.script)
        {
            self.run.broken_scripts.borrow_mut().push(script.title);
        }
        if script.kind == ScriptKind::Mode {
            self.finish(Ending::ModeFault, Seats::NONE);
        }
        let fault = Fault {
            script: script.title,
            error,
            events: self.describe_stack(),
        };
        self.notify(|| LogEvent::Fault {
            script: script.title,
        });
        self.report(fault);
    }

    pub fn report(&self, fault: Fault) {
        let mut faults = self.machine.faults.borrow_mut();
        if !faults.iter().any(|known| {
            known.script == fault.script && known.error.location == fault.error.location
        }) {
            faults.push(fault);
        }
    }

    fn describe_stack(&self) -> Vec<Text> {
        const SHOWN: usize = 12;
        let stack = self.run.event_stack.borrow();
        let describe = |id: &EventId| {
            self.event(*id, |event| {
                let what = event
                    .reached
                    .last()
                    .map_or(event.kind.word(), |timing| timing.word());
                let about = event.card.as_ref().map(|card| card.kind).or(event.skill);
                let about = about.or(event
                    .phase
                    .filter(|_| event.kind == EventKind::Phase)
                    .map(Keyword::name));
                Text::same(about.map_or(what.to_string(), |about| {
                    format!("{what}({})", about.bare())
                }))
            })
        };
        let cut = (stack.len() > SHOWN).then(|| Text::same("..."));
        stack.iter().take(SHOWN).map(describe).chain(cut).collect()
    }
}
