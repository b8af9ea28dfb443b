//! A running game, and the two traits through which it reaches scripts and players.
//!
//! The traits are declared here because `Game` holds them and they mention `Game`. Most of the
//! game's methods are in other files, by topic.

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::lifetimes::{CallState, LoadedState, RunState};
use super::skills::listeners::ListenerCache;
use super::witness::Witness;
use super::{Answer, Arg, Fault, LogEntry, Position, Question, Rulebook, ScriptError, Step, Usage};
use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Seat, Text};
use crate::engine::state::{Handler, State, Value};

/// The game is over or its controller has interrupted it, so every flow unwinds.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

/// The result of a piece of the rules that may ask a question or end the game.
pub type Flow<T = ()> = Result<T, Halted>;

/// Work that a game does only if somebody wants the result.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameSettings {
    /// Needed for [`Game::position`] and for forks.
    pub keep_position: bool,
    /// Pass log entries to the controller.
    pub log: bool,
    /// Add timings, and why each skill did or didn't fire, to the log.
    pub trace: bool,
    /// Call [`Controller::passed_over`]. It needs the log.
    pub report_passes: bool,
    /// Check the invariants after every move and at every rest point.
    pub verify: bool,
}

/// Plays one game at a time; [`Game::load`] starts the next on the same script machine.
///
/// Scripts and flows call each other, so flows take `&self`. They reach the state only through
/// short closures, and so never hold it across a handler or a question.
///
/// Whatever is not part of the [`State`] is grouped by how long it lives.
pub struct Game {
    pub book: Arc<Rulebook>,
    pub settings: Cell<GameSettings>,
    pub(super) state: RefCell<State>,
    /// Worked out from the state by [`Game::refresh_listeners`].
    pub(super) listeners: ListenerCache,
    pub(super) machine: MachineState,
    pub(super) loaded: LoadedState,
    pub(super) run: RunState,
    pub(super) calls: CallState,
}

/// What lives as long as the script machine, through any number of games.
pub(super) struct MachineState {
    pub scripts: Box<dyn Scripts>,
    /// Whoever answers questions during [`Game::run`].
    pub controller: RefCell<Option<SharedController>>,
    /// The game in which trials are played. It is made for the first one and then reused.
    pub sibling: RefCell<Option<Rc<Game>>>,
    pub usage: RefCell<Usage>,
    /// Faults stay here after they have been taken, until the next game, so that one that is met
    /// in a trial and then in play is reported only once.
    pub faults: RefCell<Vec<Fault>>,
    /// How many of `faults` have been taken.
    pub faults_taken: Cell<usize>,
    /// The warnings of the game that is loaded, one for each place.
    pub warnings: RefCell<Vec<Diagnostic>>,
}

impl MachineState {
    pub fn new(book: &Rulebook, scripts: Box<dyn Scripts>) -> MachineState {
        MachineState {
            scripts,
            controller: RefCell::default(),
            sibling: RefCell::default(),
            usage: RefCell::new(Usage::new(book)),
            faults: RefCell::default(),
            faults_taken: Cell::default(),
            warnings: RefCell::default(),
        }
    }
}

impl Game {
    /// The last rest point and the answers since, if [`GameSettings::keep_position`] is on.
    pub fn position(&self) -> Option<Position> {
        self.run.position.borrow().clone()
    }

    /// The whole state, hidden parts too. Don't keep it while the game runs on.
    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    /// The scripts that have failed, in that order.
    pub fn broken_scripts(&self) -> Vec<Name> {
        self.run.broken_scripts.borrow().clone()
    }

    /// Turns a script off as if it had failed.
    pub fn break_script(&self, script: Name) {
        let mut broken = self.run.broken_scripts.borrow_mut();
        if !broken.contains(&script) {
            broken.push(script);
        }
    }

    /// The faults that are new since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        let faults = self.machine.faults.borrow();
        let first_new = self.machine.faults_taken.get();
        self.machine.faults_taken.set(faults.len());
        faults[first_new..].to_vec()
    }

    /// The first broken invariant that [`GameSettings::verify`] found.
    pub fn violation(&self) -> Option<String> {
        self.loaded.violation.borrow().clone()
    }

    /// What keeps copies of events at chosen timings.
    pub fn witness(&self) -> &Witness {
        &self.loaded.witness
    }

    /// Reads the state. `look` must not change it, or ask a question.
    #[inline(always)]
    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.state.borrow())
    }

    /// Changes the state. `change` must not call other methods of the game.
    #[inline(always)]
    pub fn write<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.state.borrow_mut())
    }

    #[inline(always)]
    pub fn is_alive(&self, seat: Seat) -> bool {
        self.read(|state| state.player(seat).is_alive())
    }

    pub fn is_halted(&self) -> bool {
        self.run.halted.get()
    }

    /// Fails if the game has stopped, so that `?` unwinds the flow.
    pub fn proceed(&self) -> Flow {
        if self.is_halted() {
            Err(Halted)
        } else {
            Ok(())
        }
    }
}

/// The script machine, as the rules see it.
pub trait Scripts {
    /// Gives the scripts the game that their calls act on.
    fn attach(&self, game: Weak<Game>);

    /// Forgets anything that scripts kept in their own variables.
    fn reset(&self);

    fn call(&self, handler: Handler, args: &[Arg]) -> Result<Value, ScriptError>;

    /// Where in its source file a handler is.
    fn locate(&self, handler: Handler) -> Option<Location>;

    /// The line of a script that is calling the engine, unless it has been given since the last
    /// reset. Finding a line is slow, and a loop may warn a million times.
    fn line_to_warn_at(&self) -> Option<Location>;

    /// The same scripts in a machine of their own. Trials need one, because a handler in this
    /// machine is waiting for the answer that they try out.
    fn sibling(&self) -> Box<dyn Scripts>;
}

/// Stops [`Game::run`]. The controller keeps its own reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupt;

/// How the answers count when several seats are asked at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gather {
    /// Every seat answers, in secret.
    All,
    /// The first in action order who doesn't decline wins, so later answers may be left out.
    First,
}

/// Whatever answers for every seat of a table: a terminal, a bot, a scenario or a record.
pub trait Controller {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt>;

    /// Answers for several seats at once, in action order. With [`Gather::First`] `asks` may be
    /// empty, so that a live table can pause and not give away that nobody holds an answer.
    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        let mut answers = Vec::with_capacity(asks.len());
        for ask in asks {
            let answer = self.answer(ask)?;
            let is_taken = answer != Answer::Decline;
            answers.push(answer);
            if gather == Gather::First && is_taken {
                break;
            }
        }
        Ok(answers)
    }

    /// A seat isn't asked, because it has nothing to answer with. That may be a secret, so a live
    /// table shows others just what it would have shown for a question.
    fn passed_over(&mut self, _game: &Game, _decider: Seat) {}

    /// The answer was illegal. Nothing has changed, and the question comes again.
    fn refused(&mut self, _ask: &Ask, _reason: Text) {}

    /// A step has been accepted; called only while positions are kept.
    fn accepted(&mut self, _step: &Step) {}

    /// Receives what has happened since the last call. The entries hold secrets, so show a seat
    /// only what `View::log_event` gives.
    fn observe(&mut self, _game: &Game, _entries: &[LogEntry]) {}

    /// A rest point: no script is running, and the state is a checkpoint.
    fn rest(&mut self, _game: &Game) -> Result<(), Interrupt> {
        Ok(())
    }
}

pub type SharedController = Rc<RefCell<dyn Controller>>;

/// An open question. Its legal answers are too many to list, so they are explored one pick at a
/// time.
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    pub question: &'a Question,
    pub(super) game: &'a Game,
}
