//! Runs the rules one step at a time.
//!
//! The rules ask their questions from deep inside flows and Lua handlers, and expect the answer as
//! a return value. So they run as a coroutine, on a stack of their own, which is suspended wherever
//! they call their controller. Meanwhile the caller may look at the game and explore its questions.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};
use mlua::{Function, Lua, LuaOptions, StdLib};

use crate::base::{Seat, THREAD_STACK, Text};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, Gather, Interrupt, LogEntry, Position, Question,
};

/// Where the rules have been suspended.
pub(super) enum Pause {
    /// These things have happened.
    Log(Vec<LogEntry>),
    RestPoint,
    Questions(Vec<Question>, Gather),
    PassedOver(Seat),
    Over,
}

pub(super) struct Stepper {
    pub game: Rc<Game>,
    mailbox: Rc<RefCell<Mailbox>>,
    coroutine: Coroutine<(), (), ()>,
}

/// What the two stacks pass to each other.
#[derive(Default)]
struct Mailbox {
    pause: Option<Pause>,
    answers: Vec<Answer>,
    /// The game is to unwind, and not to be suspended again.
    is_cancelled: bool,
}

impl Stepper {
    pub fn new(
        program: &Program,
        position: Position,
        settings: GameSettings,
    ) -> Result<Stepper, Text> {
        let game = program.game();
        game.load(position)?;
        game.settings.set(settings);
        let stack = DefaultStack::new(THREAD_STACK).map_err(cannot_start)?;
        let lender = Lua::new_with(StdLib::NONE, LuaOptions::new()).map_err(cannot_start)?;
        let mailbox = Rc::new(RefCell::new(Mailbox::default()));
        let coroutine = Coroutine::with_stack(stack, {
            let game = game.clone();
            let mailbox = mailbox.clone();
            move |yielder: &Yielder<(), ()>, ()| run(&game, mailbox, yielder, &lender)
        });
        Ok(Stepper {
            game,
            mailbox,
            coroutine,
        })
    }

    /// Plays on to the next pause. `answers` are for the questions of the last one, if it had any.
    pub fn step(&mut self, answers: Vec<Answer>) -> Pause {
        self.mailbox.borrow_mut().answers = answers;
        if !self.coroutine.done() {
            self.coroutine.resume(());
        }
        self.mailbox
            .borrow_mut()
            .pause
            .take()
            .unwrap_or(Pause::Over)
    }
}

/// The rules unwind by returning, as they do when any controller interrupts them.
impl Drop for Stepper {
    fn drop(&mut self) {
        if !self.coroutine.started() || self.coroutine.done() {
            return;
        }
        self.mailbox.borrow_mut().is_cancelled = true;
        // After a panic the game may be in a bad state, and a second one must not leave `drop`.
        catch_unwind(AssertUnwindSafe(|| self.coroutine.resume(()))).ok();
    }
}

fn cannot_start(error: impl std::fmt::Display) -> Text {
    text!("can't start a game: {error}", "无法开始游戏：{error}")
}

/// A game owns its controller, so the controller can't borrow the yielder. A scoped Lua function
/// can, and is itself an owned value. That is all that `lender` is for, and it saves us `unsafe`.
fn run(game: &Game, mailbox: Rc<RefCell<Mailbox>>, yielder: &Yielder<(), ()>, lender: &Lua) {
    let played = lender.scope(|scope| {
        let suspend = scope.create_function(|_, ()| {
            yielder.suspend(());
            Ok(())
        })?;
        game.run(Rc::new(RefCell::new(Suspender { mailbox, suspend })));
        Ok(())
    });
    played.expect("an empty Lua state can make one function");
}

/// The controller that suspends the rules at each call.
struct Suspender {
    mailbox: Rc<RefCell<Mailbox>>,
    suspend: Function,
}

impl Suspender {
    fn pause(&mut self, pause: Pause) -> Result<(), Interrupt> {
        self.check_not_cancelled()?;
        self.mailbox.borrow_mut().pause = Some(pause);
        self.suspend.call::<()>(()).map_err(|_| Interrupt)?;
        self.check_not_cancelled()
    }

    /// A game that is cancelled here stops at its next question or rest point.
    fn pause_without_stopping(&mut self, pause: Pause) {
        self.pause(pause).ok();
    }

    fn check_not_cancelled(&self) -> Result<(), Interrupt> {
        if self.mailbox.borrow().is_cancelled {
            Err(Interrupt)
        } else {
            Ok(())
        }
    }
}

impl Controller for Suspender {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let mut answers = self.answer_together(&[*ask], Gather::All)?;
        answers.pop().ok_or(Interrupt)
    }

    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        let questions = asks.iter().map(|ask| ask.question.clone()).collect();
        self.pause(Pause::Questions(questions, gather))?;
        Ok(std::mem::take(&mut self.mailbox.borrow_mut().answers))
    }

    fn passed_over(&mut self, _: &Game, decider: Seat) {
        self.pause_without_stopping(Pause::PassedOver(decider));
    }

    fn observe(&mut self, _: &Game, entries: &[LogEntry]) {
        self.pause_without_stopping(Pause::Log(entries.to_vec()));
    }

    fn rest(&mut self, _: &Game) -> Result<(), Interrupt> {
        self.pause(Pause::RestPoint)
    }
}
