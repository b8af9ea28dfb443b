//! The command lines with which an author plays one of the check's games again.

use super::game::CheckGame;
use super::mod_check::ModCheck;
use crate::base::shell_line;
use crate::engine::options::flag_arguments;
use crate::engine::state::Opening;

impl ModCheck {
    /// An `sgs sim` command if its options can describe the game, and otherwise `sgs check`.
    pub(super) fn replay_command(&self, check_game: &CheckGame) -> String {
        let table = &check_game.table;
        if table.is_plain() && check_game.setup.opening == Opening::Random {
            let seed = check_game.seed;
            table.options.command_line(&["sim"], &self.sources, seed)
        } else {
            self.check_command(check_game)
        }
    }

    /// The `sgs check` command that plays only this game.
    pub(super) fn check_command(&self, check_game: &CheckGame) -> String {
        let mut words = vec!["sgs", "check"];
        let mut sources = self.sources.clone();
        // The mod that was named is the argument, so it needs no `--mod`.
        if let Some(folder) = &self.folder {
            words.push(folder);
            sources
                .mods
                .retain(|path| path.display().to_string() != *folder);
        }
        // A flag whose value is empty is left out.
        let players = match self.players {
            Some(players) => players.to_string(),
            None => String::new(),
        };
        let seed = check_game.seed.to_string();
        let flags = flag_arguments(&sources, [("--players", players), ("--seed", seed)]);
        words.extend(flags.iter().map(String::as_str));
        shell_line(words)
    }
}
