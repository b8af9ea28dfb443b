//! Running a mod's own scenarios, which reach what bots seldom do.

use std::path::PathBuf;

use super::mod_check::ModCheck;
use crate::base::Lang;
use crate::base::source::Diagnostic;
use crate::engine::rules::Usage;
use crate::tools::scenario::{ScenarioRunner, Suite};

impl ModCheck {
    /// Adds what the passing scenarios run to `usage`, and returns what scripts were warned of in
    /// any of them.
    pub(super) fn run_scenarios(&self, usage: &mut Usage) -> Vec<Diagnostic> {
        let folders = self.mod_folders();
        if folders.is_empty() {
            return Vec::new();
        }
        let runner = ScenarioRunner::new(&self.program, Lang::En, false);
        let mut warnings = Vec::new();
        for case in &Suite::find(&folders).cases {
            let verdict = runner.run(case);
            warnings.extend(runner.game.warnings());
            let scenario_usage = runner.game.take_usage();
            if verdict.passed() {
                usage.add(&scenario_usage, |_| false);
            }
        }
        warnings
    }

    pub(super) fn mod_folders(&self) -> Vec<PathBuf> {
        let packs = self.program.book.content.packs.iter();
        let mut folders: Vec<PathBuf> = packs
            .filter(|pack| self.packs.contains(&pack.id))
            .filter_map(|pack| pack.root.clone())
            .collect();
        folders.dedup();
        folders
    }
}
