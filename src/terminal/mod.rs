//! Front ends for a terminal. They know the protocol and no rules.

mod choice;
mod input;
mod plain;
mod screen;
mod stdio;

use std::time::Duration;

use crate::protocol::{NewsKind, ServerMessage};
use crate::table::Text;
pub use choice::show;
pub use plain::{Plain, PlainOptions};
pub use stdio::relay;

/// How long a front end waits for the table or the keyboard before it looks at the other.
const PATIENCE: Duration = Duration::from_millis(20);

/// How a front end's time at a table ended.
#[derive(Default)]
pub struct Visit {
    /// A script has failed since the content was last loaded.
    pub has_fault: bool,
    /// Why the table could not go on.
    pub error: Option<Text>,
}

impl Visit {
    fn note(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::News(news) if news.kind == NewsKind::Fault => self.has_fault = true,
            ServerMessage::News(news) if news.kind == NewsKind::Reloaded => self.has_fault = false,
            ServerMessage::Ended { error } => self.error.clone_from(error),
            _ => {}
        }
    }
}
