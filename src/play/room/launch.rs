//! The settings with which a table is started, and what it reports to its owner.

use std::sync::Arc;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::play::session::LoadedGame;
use crate::protocol::NewsKind;

pub struct Launch {
    pub content: Arc<dyn LoadedGame>,
    /// Let hosts use design aids.
    pub aids: bool,
    /// Send hosts the tree of events.
    pub trace: bool,
    /// Go on showing the last view after the game, until the table is stopped.
    pub lingers: bool,
    /// Send what happens between two pauses or questions as one update, for viewers that don't pace
    /// it themselves.
    pub merges_updates: bool,
    /// Its people take turns at one screen.
    pub has_one_screen: bool,
    /// How many games these seats have played before, whose questions' ids are not used again.
    pub earlier_games: u32,
    /// Called on the table's thread, so it must not block.
    pub on_status: Box<dyn FnMut(Status) + Send>,
    /// Gets the problems and faults that hosts are told. It must not block either.
    pub on_report: Box<dyn Fn(NewsKind, Diagnostic) + Send>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The game has a result, and its record is complete.
    Over,
    /// A rewind has taken the result back.
    Playing,
    /// The thread is ending, with an error if the game could not go on.
    Ended(Option<Text>),
}

impl Launch {
    pub fn new(content: Arc<dyn LoadedGame>) -> Launch {
        Launch {
            content,
            aids: false,
            trace: false,
            lingers: false,
            merges_updates: false,
            has_one_screen: false,
            earlier_games: 0,
            on_status: Box::new(|_| ()),
            on_report: Box::new(|_, _| ()),
        }
    }
}
