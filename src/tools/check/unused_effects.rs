//! Finding the effects that neither the bot games nor the mod's own scenarios ran.

use super::mod_check::ModCheck;
use crate::base::Name;
use crate::base::source::{Diagnostic, Location};
use crate::engine::rules::{EffectKind, Modifier, Rulebook, ScriptId, ScriptKind, Usage};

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
    /// `usage` counts what ran in the bot games and the scenarios. `had_chance` says, by title,
    /// which scripts those games could have run.
    pub(super) fn unused_effect_warnings(
        &self,
        usage: &Usage,
        had_chance: impl Fn(Name) -> bool,
    ) -> Vec<Diagnostic> {
        // The embedded packs come without their scenarios, and nobody could act on a warning about
        // them.
        if self.mod_folders().is_empty() {
            return Vec::new();
        }
        self.unused_effects(usage)
            .iter()
            .filter(|effect| had_chance(effect.title))
            .take(MAX_WARNINGS)
            .map(UnusedEffect::warning)
            .collect()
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
