//! What a host needs of whatever shows the game to people.

use std::time::Duration;

use super::Aid;
use crate::content::Diagnostic;
use crate::rules::{Answer, Ask, Entry, Fault, Game};
use crate::table::Text;

pub trait FrontEnd {
    fn wants_trace(&self) -> bool;

    /// A position has been loaded: the first, or one after a reload, a rewind or an aid.
    fn begin(&mut self, game: &Game);

    /// Show a seat only what [`Notice::seen_by`](crate::rules::Notice::seen_by) gives.
    fn observe(&mut self, game: &Game, entries: &[Entry]);

    /// Opens a question, or returns its answer if there is nothing to decide.
    fn pose(&mut self, ask: &Ask) -> Option<Answer>;

    /// Takes input for the open question, for about as long as `patience`. It is called until the question closes.
    fn wait(&mut self, ask: &Ask, patience: Duration) -> Option<Reply>;

    fn hear(&mut self, news: News);

    /// Asked when the game is over but its last action could be taken back.
    fn rewinds_after_the_end(&mut self) -> bool;
}

pub enum Reply {
    Answer(Answer),
    Order(Order),
}

/// What people may ask of the host instead of answering.
pub enum Order {
    Quit,
    Reload,
    Rewind,
    Aid(Aid),
}

pub enum News {
    Note(Text),
    /// A problem in edited files.
    Problem(Diagnostic),
    Fault(Fault),
    /// New content is in play; the lines say what that means for this game.
    Reloaded(Vec<Text>),
}
