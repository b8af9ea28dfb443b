//! Runs scripts and sessions on a stack that is large enough for them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use corosensei::stack::DefaultStack;

use super::Error;
use crate::base::{THREAD_STACK, Text};
use crate::play::session::Session;

/// Scripts may need a larger stack than the caller's thread has.
pub(super) struct ScriptStack(DefaultStack);

impl ScriptStack {
    pub fn new() -> Result<ScriptStack, Error> {
        match DefaultStack::new(THREAD_STACK) {
            Ok(stack) => Ok(ScriptStack(stack)),
            Err(error) => Err(Error::new(text!(
                "no memory for scripts: {error}",
                "没有可供脚本使用的内存：{error}"
            ))),
        }
    }

    /// A panic is a fault of the engine's, and costs the caller only this game.
    pub fn run<T>(&mut self, work: impl FnOnce() -> Result<T, Text>) -> Result<T, Error> {
        let done = catch_unwind(AssertUnwindSafe(|| corosensei::on_stack(&mut self.0, work)));
        let result = done.unwrap_or_else(|_| Err(text!("the engine has failed", "引擎出错")));
        result.map_err(Error::new)
    }
}

/// A session with the stack that it runs on.
pub(super) struct SessionRunner {
    session: Session,
    stack: ScriptStack,
}

impl SessionRunner {
    pub fn start(start: impl FnOnce() -> Result<Session, Text>) -> Result<SessionRunner, Error> {
        let mut stack = ScriptStack::new()?;
        let session = stack.run(start)?;
        Ok(SessionRunner { session, stack })
    }

    pub fn copy(&self) -> Result<SessionRunner, Error> {
        SessionRunner::start(|| self.session.copy())
    }

    pub fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Session) -> Result<T, Text>,
    ) -> Result<T, Error> {
        self.stack.run(|| work(&mut self.session))
    }
}
