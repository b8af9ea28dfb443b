//! Warnings from a script's own line, whether it runs in a game or at its top level.

use super::machine_core::{MachineCore, MachineMode};
use crate::base::Text;
use crate::base::source::{Diagnostic, Location};
use crate::engine::lua::chunk::find_location;

impl MachineCore {
    /// Warns at the line of the script that is running, which goes on. `help` says what to write
    /// instead.
    pub fn warn(&self, message: Text, help: Text) {
        if let Some(game) = self.current_game() {
            game.warn(message, help);
            return;
        }
        // A game's machine runs top levels again, but they had their warnings when they loaded.
        if let MachineMode::Loading(_) = self.mode
            && let Some(location) = self.line_to_warn_at()
        {
            let warning = Diagnostic::warning(message).help(help).at(location);
            self.warnings.of_loading.borrow_mut().push(warning);
        }
    }

    /// The line of a script that is calling into the engine, the first time that it is asked for.
    pub fn line_to_warn_at(&self) -> Option<Location> {
        let position = self.calling_position()?;
        let mut positions = self.warnings.positions.borrow_mut();
        if positions.contains(&position) {
            return None;
        }
        let location = find_location(&position, &self.chunks);
        positions.insert(position);
        location
    }
}
