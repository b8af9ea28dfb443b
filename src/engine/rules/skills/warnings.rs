//! Warnings: a script does something that can't mean what its author expects, and goes on.
//!
//! `sgs check` reports them, and a trace shows them. They never change the course of a game.

use crate::base::Text;
use crate::base::source::{Diagnostic, Location};
use crate::engine::rules::{Game, LogEvent};

impl Game {
    /// Warns at the line of the script that is calling the engine, once in a game for each line.
    /// `help` says what to write instead.
    pub fn warn(&self, message: Text, help: Text) {
        if let Some(location) = self.machine.scripts.line_to_warn_at() {
            self.warn_at(location, message, help);
        }
    }

    /// Warns at a place in a script, such as an effect's declaration, once in a game for each.
    pub fn warn_at(&self, location: Location, message: Text, help: Text) {
        let mut warnings = self.machine.warnings.borrow_mut();
        let is_here = |known: &Diagnostic| known.location.as_ref() == Some(&location);
        if warnings.iter().any(is_here) {
            return;
        }
        self.trace(|| LogEvent::Warning {
            place: location.to_string(),
            message: message.clone(),
            help: help.clone(),
        });
        warnings.push(Diagnostic::warning(message).help(help).at(location));
    }

    /// The warnings since the game was loaded.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.machine.warnings.borrow().clone()
    }
}
