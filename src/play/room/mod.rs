//! A live table of any game, on a thread of its own, which talks in [protocol](crate::protocol) messages.
//!
//! Whoever owns a table (a terminal, a server) holds a [`LiveTable`]. A game implements [`Hosted`] and [`Asking`], and
//! plays in a [`Room`], which does the rest: viewers, secrecy, clocks, pacing, the record and resuming from it.

mod asking;
mod audience;
mod handle;
mod journal;
mod news;
mod reloads;
mod room;
#[cfg(test)]
mod tests;
mod verify;

use std::cell::RefCell;
use std::rc::Rc;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::play::record::Checkpoint;
use crate::protocol::{GameInfo, Options, Rule};
pub use asking::{Asking, Manner, Reply};
pub use audience::Viewer;
pub use handle::{Launch, LiveTable, Start, Status, ViewerId};
pub use reloads::watch;
pub use room::{Room, Stopped};
pub use verify::{Verified, verify};

/// A game that tables can play.
pub trait Hosted: Sync {
    fn id(&self) -> &'static str;

    /// Its name, and the form that sets it up.
    fn info(&self, program: &Program) -> GameInfo;

    /// Checks options, which may come from anybody, and says how many seats they give.
    fn seats(&self, program: &Program, options: &Options) -> Result<usize, Diagnostic>;

    /// Only [`RuleQuery::Named`] may fail.
    fn rules(&self, program: &Program, wanted: RuleQuery) -> Result<Vec<Rule>, Diagnostic>;

    /// Plays from `room.setup`, or from a checkpoint that it gave to [`Room::checkpoint`], until the game is over or
    /// the room has stopped. The same answers must give the same calls of the room, which is how a game is resumed.
    ///
    /// The room is shared only so that a callback can own it; `&mut *room.borrow_mut()` will do otherwise.
    fn play(&self, room: &Rc<RefCell<Room>>, checkpoint: Option<Checkpoint>) -> Result<(), Text>;
}

#[derive(Clone, Copy)]
pub enum RuleQuery<'a> {
    /// The catalogue.
    All,
    Keys(&'a [String]),
    /// An id or name as a person typed it.
    Named(&'a str),
}
