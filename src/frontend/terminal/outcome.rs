//! What a front end reports when it leaves a table, which decides the program's exit status.

use crate::base::Text;
use crate::protocol::{NewsKind, ServerMessage};

/// How a front end's time at a table ended.
#[derive(Default)]
pub struct FrontEndOutcome {
    /// A script has failed since the content was last loaded.
    pub has_fault: bool,
    /// Why the table could not go on.
    pub error: Option<Text>,
}

impl FrontEndOutcome {
    /// A front end calls this with every message from the table.
    pub(super) fn update(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::News(news) if news.kind == NewsKind::Fault => self.has_fault = true,
            ServerMessage::News(news) if news.kind == NewsKind::Reloaded => self.has_fault = false,
            ServerMessage::Ended { error } => self.error.clone_from(error),
            _ => {}
        }
    }
}
