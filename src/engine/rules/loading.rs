//! Making a [`Game`], and loading positions into it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::game::MachineState;
use super::lifetimes::{CallState, LoadedState, RunState};
use super::skills::listeners::ListenerCache;
use super::{Game, Position, Rulebook, Scripts};
use crate::base::{Name, Random, Text};
use crate::engine::state::State;

impl Game {
    /// A game with nothing loaded yet.
    pub fn new(book: Arc<Rulebook>, scripts: Box<dyn Scripts>) -> Rc<Game> {
        Rc::new_cyclic(|game| {
            scripts.attach(game.clone());
            let machine = MachineState::new(&book, scripts);
            let empty_state = State::new(name!(""), 0, Random::new(0, 0));
            Game {
                book,
                settings: Cell::default(),
                state: RefCell::new(empty_state),
                listeners: ListenerCache::default(),
                machine,
                loaded: LoadedState::default(),
                run: RunState::halted(),
                calls: CallState::default(),
            }
        })
    }

    /// Sets up a new game or a saved position. The next [`Game::run`] replays the position's
    /// answers without logging them.
    pub fn load(&self, position: impl Into<Position>) -> Result<(), Text> {
        let position = position.into();
        if let Some(id) = self.missing_content(&position.checkpoint) {
            return Err(text!(
                "this game needs `{id}`, which is not loaded",
                "这局游戏需要 `{id}`，但它没有被加载"
            ));
        }
        self.forget_script_state();
        self.loaded.reset();
        self.restore(position);
        Ok(())
    }

    /// The first kind of card, or else the mode or an option, that the state needs and the rulebook lacks.
    fn missing_content(&self, state: &State) -> Option<Name> {
        let is_missing = |kind: Name| self.book.content.cards.get(kind).is_none();
        for card in state.cards.iter() {
            if is_missing(card.face.kind) {
                return Some(card.face.kind);
            }
            if card.acts_as.is_some_and(is_missing) {
                return card.acts_as;
            }
        }
        if self.book.modes.get(state.mode).is_none() {
            return Some(state.mode);
        }
        let mut options = state.options.iter().map(|(id, _)| *id);
        options.find(|id| self.book.content.options.get(*id).is_none())
    }

    /// Starts a new run from a position of the game that is loaded.
    pub(super) fn restore(&self, position: Position) {
        let Position { checkpoint, steps } = position;
        self.run.reset(&checkpoint, steps);
        self.state.replace(checkpoint);
        self.refresh_listeners();
    }

    /// Makes scripts start afresh, as they do for each game. Faults that nobody has taken stay.
    pub fn forget_script_state(&self) {
        let machine = &self.machine;
        machine.scripts.reset();
        machine.warnings.borrow_mut().clear();
        let taken = machine.faults_taken.take();
        machine.faults.borrow_mut().drain(..taken);
        if let Some(sibling) = &*machine.sibling.borrow() {
            sibling.forget_script_state();
        }
    }
}
