//! What the rules pass to a script, and what they get back when it fails.

use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Seat, Text};
use crate::engine::rules::{Query, Selection};
use crate::engine::state::{CardId, EventId};

#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Player(Seat),
    Card(CardId),
    Event(EventId),
    Query(&'a Query<'a>),
    /// Who selects, and what so far.
    Choice(Seat, &'a Selection),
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
        let Fault {
            script,
            error,
            events,
        } = self;
        let mut diagnostic = Diagnostic::error(Text::each(|lang| {
            format!("{script}: {}", error.message.get(lang))
        }));
        diagnostic.location = error.location.clone();
        let during = Text::each(|lang| {
            let events: Vec<&str> = events.iter().map(|event| event.get(lang)).collect();
            format!(
                "{}{}",
                lang.pick("during: ", "发生于："),
                events.join(" > ")
            )
        });
        diagnostic
            .help(error.help.clone())
            .help((!events.is_empty()).then_some(during))
    }
}
