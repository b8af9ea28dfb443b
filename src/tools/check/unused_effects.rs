//! Finding the effects that neither the bot games nor the mod's own scenarios ran.

use std::path::PathBuf;

use super::mod_check::ModCheck;
use crate::base::source::{Diagnostic, Location};
use crate::base::{Lang, Name};
use crate::engine::rules::{EffectKind, Modifier, Rulebook, ScriptId, ScriptKind, Usage};
use crate::tools::scenario::{ScenarioRunner, Suite};

/// More than this would bury the other problems.
const MAX_WARNINGS: usize = 100;

/// An effect that never ran, or a script of which nothing ran.
pub(super) struct UnusedEffect<'a> {
    /// The skill, card or mode that it belongs to.
    pub title: Name,
    is_whole_script: bool,
    location: &'a Location,
}

impl ModCheck {
    /// `usage` counts what ran in the bot games. `had_chance` says, by title, which scripts those
    /// games could have run.
    pub(super) fn unused_effect_warnings(
        &self,
        mut usage: Usage,
        had_chance: impl Fn(Name) -> bool,
    ) -> Vec<Diagnostic> {
        let folders = self.mod_folders();
        // The embedded packs come without their scenarios, and nobody could act on a warning about
        // them.
        if folders.is_empty() {
            return Vec::new();
        }
        let unused = self.unused_effects(&usage);
        if !unused.iter().any(|effect| had_chance(effect.title)) {
            return Vec::new();
        }
        self.add_scenario_usage(&folders, &mut usage);
        self.unused_effects(&usage)
            .iter()
            .filter(|effect| had_chance(effect.title))
            .take(MAX_WARNINGS)
            .map(UnusedEffect::warning)
            .collect()
    }

    fn mod_folders(&self) -> Vec<PathBuf> {
        let packs = self.program.book.content.packs.iter();
        let mut folders: Vec<PathBuf> = packs
            .filter(|pack| self.packs.contains(&pack.id))
            .filter_map(|pack| pack.root.clone())
            .collect();
        folders.dedup();
        folders
    }

    /// Adds what the mods' scenarios run. A scenario that fails counts for nothing.
    fn add_scenario_usage(&self, folders: &[PathBuf], usage: &mut Usage) {
        let runner = ScenarioRunner::new(&self.program, Lang::En, false);
        for case in &Suite::find(folders).cases {
            let verdict = runner.run(case);
            let scenario_usage = runner.game.take_usage();
            if verdict.passed() {
                usage.add(&scenario_usage, |_| false);
            }
        }
    }

    /// Each examined script that never ran, and of the others each effect that didn't.
    pub(super) fn unused_effects(&self, usage: &Usage) -> Vec<UnusedEffect<'_>> {
        let book = &self.program.book;
        let mut unused = Vec::new();
        for index in 0..book.scripts.len() {
            let id = ScriptId(index as u32);
            if self.examines(id) {
                unused.extend(unused_in_script(book, usage, id));
            }
        }
        unused
    }
}

fn unused_in_script<'a>(book: &'a Rulebook, usage: &Usage, id: ScriptId) -> Vec<UnusedEffect<'a>> {
    let script = book.script(id);
    let mut unused = Vec::new();
    if !has_run(book, usage, script.parent) {
        let has_something_to_run = script.kind == ScriptKind::Card || !script.effects.is_empty();
        if has_something_to_run && !script.is_armable() {
            unused.push(UnusedEffect {
                title: script.title,
                is_whole_script: true,
                location: &script.location,
            });
        }
        return unused;
    }
    let run_counts = &usage.effects[id.0 as usize];
    for (index, effect) in script.effects.iter().enumerate() {
        let has_run = run_counts.get(index).is_some_and(|count| *count > 0);
        // Bots read no rule texts, so an effect that changes one can't be expected to run.
        let changes_text = matches!(effect.kind, EffectKind::Modify(Modifier::SkillText, _));
        if !has_run && !changes_text {
            unused.push(UnusedEffect {
                title: script.title,
                is_whole_script: false,
                location: &effect.location,
            });
        }
    }
    unused
}

fn has_run(book: &Rulebook, usage: &Usage, id: ScriptId) -> bool {
    let index = id.0 as usize;
    if usage.used[index] > 0 || usage.card_scripts[index] > 0 {
        return true;
    }
    match book.script(id).kind {
        ScriptKind::Mode => true,
        ScriptKind::Card => {
            let mut use_counts = book.cards.iter().zip(&usage.cards);
            use_counts.any(|(rules, count)| rules.script == Some(id) && *count > 0)
        }
        _ => false,
    }
}

impl UnusedEffect<'_> {
    fn warning(&self) -> Diagnostic {
        let id = self.title.bare();
        let message = if self.is_whole_script {
            text!(
                "`{id}` never fired in the bot games",
                "`{id}` 在电脑对局中从未发动"
            )
        } else {
            text!(
                "this effect of `{id}` never fired in the bot games",
                "`{id}` 的此效果在电脑对局中从未发动"
            )
        };
        let help = text!(
            "set it up in a scenario: one that passes ends this warning, and `sgs test --trace` \
             says why one doesn't",
            "请为它写一个场景：场景通过后此警告即消失；若未通过，`sgs test --trace` 会说明原因"
        );
        Diagnostic::warning(message)
            .at(self.location.clone())
            .help(help)
    }
}
