//! Checking that a game goes the same way every time that it is played from the same seed.
//!
//! Saving, rewinding and replaying all rely on that, and a script can break it in two ways. It can
//! keep state in its own Lua variables, which a saved game doesn't hold. Or it can depend on the
//! addresses of tables, as `pairs` does when the keys are tables. So the game is played again on a
//! second Lua machine, whose tables lie at other addresses and whose scripts are reset at every
//! rest point. If the two runs differ, further runs show which of the two causes it is.

use itertools::Itertools;

use super::game::{CheckGame, RunOptions, StateHash};
use super::lint::script_state_help;
use super::mod_check::ModCheck;
use crate::base::source::Diagnostic;
use crate::engine::rules::{Game, Script, ScriptId};

/// How many scripts an error names as its possible cause.
const MAX_SUSPECTS: usize = 3;

impl ModCheck {
    /// Plays the game again on `second_game`, and fails if that run differs from `original`.
    pub(super) fn check_determinism(
        &self,
        check_game: &CheckGame,
        original: &[StateHash],
        second_game: &Game,
    ) -> Result<(), Diagnostic> {
        let options = RunOptions {
            resets_scripts: true,
            ..RunOptions::default()
        };
        let repeated = check_game.play(&self.program, second_game, options);
        match first_difference(original, &repeated.hashes) {
            None => Ok(()),
            Some(divergence) => Err(self.explain_divergence(check_game, original, divergence)),
        }
    }

    /// Plays the game four more times, to find why a second run differed at `divergence`.
    fn explain_divergence(
        &self,
        check_game: &CheckGame,
        original: &[StateHash],
        divergence: usize,
    ) -> Diagnostic {
        // The machines exist together, so that none of them can reuse another's addresses.
        let games: [_; 4] = std::array::from_fn(|_| self.program.game());
        let normal = RunOptions {
            records_usage: true,
            ..RunOptions::default()
        };
        let with_resets = RunOptions {
            resets_scripts: true,
            ..normal
        };
        let play = |game: &Game, options| check_game.play(&self.program, game, options).hashes;
        let baseline = play(&games[0], normal);
        let second = play(&games[1], normal);
        let third = play(&games[2], normal);
        let reset_run = play(&games[3], with_resets);

        // If runs differ even without resets, only their addresses can be the cause.
        for run in [&second, &third, original] {
            if let Some(point) = first_difference(&baseline, run) {
                return table_order_error(&self.suspects(&baseline, run, point));
            }
        }
        let point = first_difference(&baseline, &reset_run).unwrap_or(divergence);
        script_state_error(&self.suspects(&baseline, &reset_run, point))
    }

    /// The examined scripts that ran just before two runs diverged at `point`, the likeliest first.
    fn suspects(&self, one: &[StateHash], other: &[StateHash], point: usize) -> Vec<&Script> {
        let mut ranked = Vec::new();
        for (index, script) in self.program.book.scripts.iter().enumerate() {
            if !self.examines(ScriptId(index as u32)) {
                continue;
            }
            let count = run_count(one, point, index);
            let other_count = run_count(other, point, index);
            if count.unwrap_or(0) == 0 && other_count.unwrap_or(0) == 0 {
                continue;
            }
            // `false` sorts first: scripts that can keep state come first, and then those that ran
            // more often in one run than in the other.
            let is_stateless = self.program.is_stateless(&script.location.file);
            let ran_alike = count == other_count;
            ranked.push(((is_stateless, ran_alike), script));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.truncate(MAX_SUSPECTS);
        ranked.into_iter().map(|(_, script)| script).collect()
    }
}

/// The index of the first hash in which two runs differ.
fn first_difference(one: &[StateHash], other: &[StateHash]) -> Option<usize> {
    one.iter()
        .zip(other)
        .position(|(one, other)| one.hash != other.hash)
}

/// How often a script was offered or ran just before `point`, if the run recorded that.
fn run_count(run: &[StateHash], point: usize, script: usize) -> Option<u64> {
    let usage = run.get(point)?.usage.as_ref()?;
    Some(usage.offered[script] + usage.used[script] + usage.card_scripts[script])
}

fn script_state_error(suspects: &[&Script]) -> Diagnostic {
    let error = Diagnostic::error(text!(
        "the game doesn't repeat: a script keeps state in its own variables",
        "对局无法重现：脚本在自己的变量中保存了状态"
    ));
    name_suspects(error, suspects).help(script_state_help())
}

fn table_order_error(suspects: &[&Script]) -> Diagnostic {
    let error = Diagnostic::error(text!(
        "the game doesn't repeat: a script depends on table order",
        "对局无法重现：脚本依赖于表的遍历顺序"
    ));
    name_suspects(error, suspects).help(text!(
        "`pairs` over keys that are tables or functions, and `tostring` of those, differ between \
         runs; use a list and `ipairs`",
        "以表或函数为键时 `pairs` 的顺序，以及对它们 `tostring` 的结果，每次运行都不同；\
         请使用列表和 `ipairs`"
    ))
}

/// Points the error at the likeliest suspect, and lists them all.
fn name_suspects(error: Diagnostic, suspects: &[&Script]) -> Diagnostic {
    let Some(likeliest) = suspects.first() else {
        return error;
    };
    let ids = suspects
        .iter()
        .map(|script| format!("`{}`", script.id.bare()))
        .join(", ");
    error.at(likeliest.location.clone()).help(text!(
        "two runs first differ where {ids} ran",
        "两次运行最先在 {ids} 运行处出现差异"
    ))
}
