//! What the rules pass to a script, and what they get back when it fails.

use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Seat, Text};
use crate::engine::rules::{Query, Selection};
use crate::engine::state::{CardId, EventId};

/// An argument of a handler.
#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Flag(bool),
    Player(Seat),
    Card(CardId),
    Event(EventId),
    /// An id, which is spelt as a script of the pack would write it.
    Id {
        id: Name,
        pack: Name,
    },
    Query(&'a Query<'a>),
    /// Who selects, and what they have selected so far.
    Selection(Seat, &'a Selection),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    pub message: Text,
    pub help: Option<Text>,
    pub location: Option<Location>,
}

impl From<Text> for ScriptError {
    fn from(message: Text) -> ScriptError {
        ScriptError {
            message,
            help: None,
            location: None,
        }
    }
}

/// A script's error during a game, with who is to blame and what was going on.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The skill, card or mode.
    pub script: Name,
    pub error: ScriptError,
    /// The events in flight, outermost first.
    pub events: Vec<Text>,
}

impl Fault {
    pub fn diagnostic(&self) -> Diagnostic {
        let error = &self.error;
        let message =
            Text::per_language(|lang| format!("{}: {}", self.script, error.message.get(lang)));
        let mut diagnostic = Diagnostic::error(message);
        diagnostic.location = error.location.clone();
        diagnostic
            .help(error.help.clone())
            .help(self.describe_events())
    }

    fn describe_events(&self) -> Option<Text> {
        if self.events.is_empty() {
            return None;
        }
        Some(Text::per_language(|lang| {
            let label = lang.pick("during: ", "发生于：");
            let events: Vec<&str> = self.events.iter().map(|event| event.get(lang)).collect();
            format!("{label}{}", events.join(" > "))
        }))
    }
}
